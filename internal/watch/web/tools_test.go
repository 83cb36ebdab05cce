package web

import (
	"bytes"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/sitemapctl/sitemapctl/internal/testkit/watchtest"
)

// sendForm takes pairs of name and value. A name such as "old:list.txt" is a field and its file's name.
func (s *service) sendForm(path string, fields ...string) reply {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for i := 0; i < len(fields); i += 2 {
		if field, name, isFile := strings.Cut(fields[i], ":"); isFile {
			watchtest.Must(io.WriteString(watchtest.Must(form.CreateFormFile(field, name))(s.t), fields[i+1]))(s.t)
		} else {
			watchtest.Check(s.t, form.WriteField(field, fields[i+1]))
		}
	}
	watchtest.Check(s.t, form.Close())
	return s.finished(s.send("POST", path, &body, "Accept", "text/html", "Content-Type", form.FormDataContentType()))
}

func workbookText(r reply) string {
	book := watchtest.Must(excelize.OpenReader(strings.NewReader(r.is(200).body)))(r.t)
	defer book.Close()
	var text strings.Builder
	for _, sheet := range book.GetSheetList() {
		fmt.Fprintln(&text, watchtest.Must(book.GetRows(sheet))(r.t))
	}
	return text.String()
}

// migratedSite has moved /old-chair to /chair, and has forgotten /shop/oak-table.html.
func migratedSite(t *testing.T) *watchtest.Site {
	site := watchtest.NewSite(t, 0)
	site.Handle(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/sitemap.xml":
			fmt.Fprint(w, watchtest.Sitemap(site.URL+"/chair", site.URL+"/oak-table"))
		case "/old-chair":
			http.Redirect(w, r, "/chair", http.StatusMovedPermanently)
		case "/", "/chair", "/oak-table":
			fmt.Fprintf(w, "<!doctype html><title>%s</title>", r.URL.Path)
		default:
			w.WriteHeader(http.StatusNotFound)
		}
	})
	return site
}

func googlebotLog(paths ...string) (log string) {
	for _, path := range paths {
		log += `66.249.66.1 - - [20/Feb/2026:10:00:00 +0000] "GET ` + path + ` HTTP/1.1" 200 512 "-" "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)"` + "\n"
	}
	return log
}

func TestRedirectsAreCheckedFromFilesAndPastedLines(t *testing.T) {
	s := start(t)
	site := migratedSite(t)
	result := s.sendForm("/redirects", "new", site.URL, "old:old.xml", watchtest.Sitemap(site.URL+"/old-chair"), "old-text", "/shop/oak-table.html",
		"map:map.csv", "old,new\n/old-chair,/oak-table\n").is(200, "1 suggested redirect", "/shop/oak-table.html").lacks(" --")
	hasAll(t, result.body, "/old-chair")
	hasAll(t, workbookText(s.page(result.path+"/suggestions.xlsx")), site.URL+"/shop/oak-table.html "+site.URL+"/oak-table")
	hasAll(t, workbookText(s.page(result.path+"/report.xlsx?lang=es")), "URL antigua", site.URL+"/old-chair")
	s.page(result.path+"/report.html?lang=es").is(200, `<html lang="es">`, "/old-chair")
	s.page("/checks/" + strings.TrimPrefix(result.path, "/redirects/")).is(404)
	watchtest.Same(t, "uploads kept", len(s.jobs.list(s.Now())[0].files), 0)
}

func TestRedirectsSayWhatIsWrongWithTheirInput(t *testing.T) {
	s := start(t)
	site := migratedSite(t)
	s.sendForm("/redirects", "new", site.URL).is(400, site.URL, "Choose a file with the old URLs")
	s.sendForm("/redirects", "new", "", "old:a.txt", "/a").is(400, "choose them again")
	s.sendForm("/redirects", "new", site.URL, "old:cut.xml", watchtest.Sitemap(site.URL+"/a", site.URL+"/b")[:150]).is(422, "cut.xml", "/redirects?url=").lacks("<li>-")
	s.sendForm("/redirects", "new", site.URL, "old:stock.csv", "name,price\nchair,5\n").is(422, "stock.csv").lacks(" --")
	s.sendForm("/redirects", "new", site.URL+"/none.xml", "old-text", "/a").is(422, "/none.xml", "404").lacks("sitemapctl urls", "NEW")
	s.sendForm("/redirects", "new", site.URL+"/none.xml", "old-text", "/old-chair", "new-list:new.txt", site.URL+"/chair").is(200, "banner good")
}

func TestCoverageJoinsLogsAndExports(t *testing.T) {
	s := start(t)
	site := migratedSite(t)
	result := s.sendForm("/coverage", "target", site.URL, "logs:access.log", googlebotLog("/chair"), "logs:access.log.1", googlebotLog("/cart"),
		"exports:Pages.csv", "Top pages,Clicks,Impressions,CTR,Position\n"+site.URL+"/guide,4321,9000,1%,3\n").is(200, "Google", "/oak-table").lacks("66.249.66.1", " --")
	hasAll(t, result.body, "/guide", "4,321", "/cart")
	hasAll(t, workbookText(s.page(result.path+"/report.xlsx")), site.URL+"/oak-table")
	s.page(result.path+"/report.html?lang=es").is(200, `<html lang="es">`, "/oak-table")
	s.sendForm("/coverage", "target", site.URL).is(400, "at least one log")
	s.sendForm("/coverage", "target", site.URL, "logs:notes.txt", "Dear Ana,\nhere they are.\n").is(422, "notes.txt")
}

func TestTheToolsReadNoPathAndFetchNoPrivateAddress(t *testing.T) {
	s := start(t, func(s *Server) { s.Fetch.AllowPrivate = false })
	private := watchtest.NewSite(t, 0)
	private.Handle(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("%s was fetched", r.URL) })
	for _, target := range []string{private.URL, "openapi.json", "./assets", "-"} {
		s.sendForm("/redirects", "new", target, "old-text", "/a").is(400, `id="new"`, "aria-invalid")
		s.sendForm("/redirects", "new", "example.com", "old-site", target).is(400, `id="old-site"`, "aria-invalid")
		s.sendForm("/coverage", "target", target, "logs:a.log", googlebotLog("/")).is(400, `id="target"`, "aria-invalid")
	}
}

// publicSite answers for example.com, and sends any other request on to loopback.
type publicSite struct{ redirectTo string }

func (p publicSite) RoundTrip(r *http.Request) (*http.Response, error) {
	if r.URL.Host != "example.com" {
		return http.DefaultTransport.RoundTrip(r)
	}
	w := httptest.NewRecorder()
	switch r.URL.Path {
	case "/sitemap.xml":
		fmt.Fprint(w, watchtest.Sitemap("https://example.com/"))
	case "/away":
		http.Redirect(w, r, p.redirectTo, http.StatusMovedPermanently)
	default:
		w.WriteHeader(http.StatusNotFound)
	}
	return w.Result(), nil
}

func TestAnOldURLLeadsToNoPrivateAddress(t *testing.T) {
	private := watchtest.NewSite(t, 0)
	private.Handle(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("%s was fetched", r.URL) })
	s := start(t, func(s *Server) {
		s.Fetch.AllowPrivate = false
		s.Fetch.Rate = 0
		s.Fetch.Transport = publicSite{private.URL + "/hop"}
	})
	result := s.sendForm("/redirects", "new", "example.com", "old-text", "https://example.com/away\n"+private.URL+"/listed").is(200)
	hasAll(t, result.body, "it was not fetched", "to allow private addresses")
}
