package web

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

const (
	sessionCookie   = "sitemapctl_session"
	sessionLifetime = 30 * 24 * time.Hour
)

func (s *Server) isSignedIn(r *http.Request) bool {
	if s.Token == "" {
		return true
	}
	if token, ok := bearerOf(r); ok {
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

// isToken compares digests, so that the time that it takes does not reveal even the token's length.
func (s *Server) isToken(text string) bool {
	got, want := sha256.Sum256([]byte(strings.TrimSpace(text))), sha256.Sum256([]byte(s.Token))
	return hmac.Equal(got[:], want[:])
}

// session is the value of a session cookie. It is signed with the token, so it
// outlives a restart, and ends when the token is changed.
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
	setCookie(w, r, sessionCookie, s.session(s.Now().Add(sessionLifetime).Unix()), sessionLifetime)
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
