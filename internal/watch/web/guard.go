package web

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

const (
	securityPolicy = "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; " +
		"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

	// maxBody bounds every request but an upload.
	maxBody    = 1 << 20
	lingerTime = 30 * time.Second

	sessionCookie = "sitemapctl_session"
	sessionLife   = 30 * 24 * time.Hour
)

// guarded lets a request reach its route only if it comes from a rightful user.
func (s *Server) guarded(handle handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", securityPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Referrer-Policy", "same-origin") // with no-referrer, our own forms would have a null Origin
		header.Set("Cache-Control", "no-store")
		limit := int64(maxBody)
		if r.Pattern == "POST /checks" {
			limit = maxUpload
		}
		body := r.Body
		r.Body = http.MaxBytesReader(w, body, limit)
		err := s.admit(w, r)
		if err == nil && r.ContentLength > limit {
			err = &http.MaxBytesError{Limit: limit}
		}
		if err == nil {
			err = handle(w, r)
		}
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			w.Header().Set("Connection", "close")
			defer linger(w, body)
		}
		if err != nil {
			s.fail(w, r, err)
		}
	})
}

// linger sends the reply and drops what still arrives, for a while. Browsers
// and many libraries read no reply until they have sent all, and would see
// only a broken connection.
func linger(w http.ResponseWriter, body io.Reader) {
	connection := http.NewResponseController(w)
	if connection.Flush() == nil && connection.SetReadDeadline(time.Now().Add(lingerTime)) == nil {
		_, _ = io.Copy(io.Discard, body) // however it ends, the connection is closed
	}
}

func (s *Server) admit(w http.ResponseWriter, r *http.Request) error {
	// A page elsewhere can point its own name at 127.0.0.1, and so share our origin.
	if s.Token == "" && !weburl.IsLoopbackHost((&url.URL{Host: r.Host}).Hostname()) {
		return refuse(http.StatusForbidden, "web.error.host")
	}
	if isCrossSite(r) {
		return refuse(http.StatusForbidden, "web.error.cross-site")
	}
	switch r.Pattern {
	case "GET /healthz", "GET /sign-in", "POST /sign-in", "GET /assets/{name}":
		return nil
	}
	if !s.isSignedIn(r) {
		w.Header().Set("WWW-Authenticate", "Bearer")
		return refuse(http.StatusUnauthorized, "web.error.token")
	}
	return nil
}

// isCrossSite lets another site link to a page, and nothing more. It is
// stricter than http.CrossOriginProtection, which passes every GET.
func isCrossSite(r *http.Request) bool {
	switch r.Header.Get("Sec-Fetch-Site") {
	case "same-origin": // the browser's word holds behind a proxy that rewrites Host
		return false
	case "cross-site", "same-site":
		if r.Method != http.MethodGet || r.Header.Get("Sec-Fetch-Mode") != "navigate" {
			return true
		}
	}
	origin := r.Header.Get("Origin")
	_, host, _ := strings.Cut(origin, "://")
	return origin != "" && !strings.EqualFold(host, r.Host)
}

func (s *Server) isSignedIn(r *http.Request) bool {
	if s.Token == "" {
		return true
	}
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return s.isToken(token)
	}
	cookie, err := r.Cookie(sessionCookie)
	if err != nil {
		return false
	}
	expiry, _, _ := strings.Cut(cookie.Value, ".")
	until, _ := strconv.ParseInt(expiry, 10, 64)
	return s.Now().Unix() < until && hmac.Equal([]byte(cookie.Value), []byte(s.session(until)))
}

// isToken compares digests, so that its time tells nothing of the token's length either.
func (s *Server) isToken(text string) bool {
	got, want := sha256.Sum256([]byte(strings.TrimSpace(text))), sha256.Sum256([]byte(s.Token))
	return hmac.Equal(got[:], want[:])
}

// session is signed with the token: it outlives a restart, and ends when the token is changed.
func (s *Server) session(until int64) string {
	expiry := strconv.FormatInt(until, 10)
	mac := hmac.New(sha256.New, []byte(s.Token))
	mac.Write([]byte("session until " + expiry))
	return expiry + "." + hex.EncodeToString(mac.Sum(nil))
}

type signInView struct {
	Next  string
	Wrong bool
}

func (s *Server) signInPage(w http.ResponseWriter, r *http.Request) error {
	if s.isSignedIn(r) {
		return seeOther(w, r, "/")
	}
	return s.show(w, r, http.StatusOK, "sign-in", signInView{Next: "/"})
}

func (s *Server) signIn(w http.ResponseWriter, r *http.Request) error {
	next := localPath(r.PostFormValue("next"))
	if !s.isToken(r.PostFormValue("token")) {
		s.Log.Warn("sign-in refused", "from", r.RemoteAddr)
		return s.show(w, r, http.StatusUnauthorized, "sign-in", signInView{Next: next, Wrong: true})
	}
	setCookie(w, r, sessionCookie, s.session(s.Now().Add(sessionLife).Unix()), sessionLife)
	return seeOther(w, r, next)
}

func (s *Server) signOut(w http.ResponseWriter, r *http.Request) error {
	setCookie(w, r, sessionCookie, "", -time.Second)
	return seeOther(w, r, "/sign-in")
}

func setCookie(w http.ResponseWriter, r *http.Request, name, value string, life time.Duration) {
	http.SetCookie(w, &http.Cookie{
		Name: name, Value: value, Path: "/", MaxAge: int(life.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: isHTTPS(r),
	})
}

// isHTTPS reports whether a proxy in front of us speaks https to the browser.
func isHTTPS(r *http.Request) bool {
	return r.Header.Get("X-Forwarded-Proto") == "https" || strings.HasPrefix(r.Header.Get("Origin"), "https:")
}

// returnPath is a page to come back to: this one, unless it answers a form.
func returnPath(r *http.Request) string {
	if r.Method == http.MethodGet {
		return localPath(r.URL.RequestURI())
	}
	if from, err := url.Parse(r.Referer()); err == nil {
		return localPath(from.RequestURI())
	}
	return "/"
}

// localPath is path if no browser would read it as another site's, else the home page.
func localPath(path string) string {
	if !strings.HasPrefix(path, "/") || strings.HasPrefix(path, "//") || strings.ContainsAny(path, "\\\t\r\n") {
		return "/"
	}
	return path
}
