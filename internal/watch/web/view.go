package web

import (
	"bytes"
	"embed"
	"html/template"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/language"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

//go:embed templates assets
var embedded embed.FS

const langCookie = "sitemapctl_lang"

// layoutView is what every page is given. Its own data is Page.
type layoutView struct {
	Page any
	Now  time.Time
	// Section is the entry of the menu that the page belongs to.
	Section string
	// Menu and SignOut say what the visitor may be offered.
	Menu, SignOut bool
	// OtherLang is the address of this page in the other language.
	OtherLang string
	Version   string
	Notices   []notice
}

// pages has each page's template in each language, parsed when first shown.
var pages sync.Map

func pageTemplate(name string, lang words.Lang) (*template.Template, error) {
	key := lang.String() + name
	if cached, ok := pages.Load(key); ok {
		page, _ := cached.(*template.Template)
		return page, nil
	}
	page, err := template.New("layout.html").Funcs(functions(lang)).
		ParseFS(embedded, "templates/layout.html", "templates/*parts.html", "templates/"+name+".html")
	if err == nil {
		pages.Store(key, page)
	}
	return page, err
}

// show sends a page. A refused form goes back as it was typed.
func (s *Server) show(w http.ResponseWriter, r *http.Request, status int, name string, data any) error {
	if r.Method == http.MethodPost {
		return s.showTyped(w, r, status, name, data)
	}
	body, err := s.renderPage(w, r, name, data)
	if err != nil {
		return err
	}
	return send(w, status, htmlType, body)
}

// showTyped sends a page without masking any ?token=. It is for a form that holds what its visitor typed and will send again.
func (s *Server) showTyped(w http.ResponseWriter, r *http.Request, status int, name string, data any) error {
	body, err := s.renderPage(w, r, name, data)
	if err != nil {
		return err
	}
	return sendAsItIs(w, status, htmlType, body)
}

// renderPage renders into a buffer, so that a template error sends no partial page.
func (s *Server) renderPage(w http.ResponseWriter, r *http.Request, name string, data any) ([]byte, error) {
	lang := s.lang(r)
	page, err := pageTemplate(name, lang)
	if err != nil {
		return nil, err
	}
	if r.URL.Query().Get("lang") == lang.String() {
		setCookie(w, r, langCookie, lang.String(), 365*24*time.Hour)
	}
	signedIn := s.isSignedIn(r)
	view := layoutView{
		Page: data, Now: s.Now(), Section: sectionOf(r.URL.Path), Version: s.Version, Notices: takeNotices(w, r),
		Menu: signedIn, SignOut: signedIn && s.Token != "", OtherLang: inOtherLang(returnPath(r), lang),
	}
	var body bytes.Buffer
	err = page.Execute(&body, view)
	return body.Bytes(), err
}

func sectionOf(path string) string {
	first, _, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/")
	switch first {
	case "", "checks", "redirects", "coverage":
		return "check"
	case "incidents", "clients":
		return first
	}
	return "sites"
}

func otherLang(lang words.Lang) words.Lang { return words.Langs[(int(lang)+1)%len(words.Langs)] }

func inOtherLang(page string, lang words.Lang) string {
	path, rawQuery, _ := strings.Cut(page, "?")
	query, _ := url.ParseQuery(rawQuery) // what cannot be read is dropped
	query.Set("lang", otherLang(lang).String())
	return path + "?" + query.Encode()
}

// lang picks the language from the query, then the visitor's last choice, then the browser.
func (s *Server) lang(r *http.Request) words.Lang {
	preferences := []string{r.URL.Query().Get("lang")}
	if cookie, err := r.Cookie(langCookie); err == nil {
		preferences = append(preferences, cookie.Value)
	}
	const longestList = 256
	accepted := r.Header.Get("Accept-Language")
	tags, _, _ := language.ParseAcceptLanguage(accepted[:min(len(accepted), longestList)]) // none, if it is malformed
	for _, tag := range tags {
		preferences = append(preferences, tag.String())
	}
	for _, preference := range preferences {
		if lang, ok := words.ParseLang(preference); ok {
			return lang
		}
	}
	return s.Lang
}

func (s *Server) explain(r *http.Request, err error) string {
	return safetext.Line(weburl.Redact(words.Explain(err, s.lang(r).OnPage())))
}

// asSentence gives the text of an error a capital and a full stop. A host name keeps its case.
func asSentence(clause string) string {
	clause = model.Capitalized(clause)
	if strings.HasSuffix(clause, "?") {
		return clause
	}
	return strings.TrimSuffix(clause, ".") + "."
}
