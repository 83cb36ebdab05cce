package web

import (
	"archive/zip"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/testkit/watchtest"
)

// repair sends the form of a check's repair, and gives its page and the text of the files in its ZIP.
func (s *service) repair(check string, fields ...string) (page reply, files string) {
	page = s.finished(s.submit(check+"/repair", fields...)).is(200)
	body := s.page(strings.TrimSuffix(page.path, "/repair") + "/repaired.zip").is(200).body
	for _, file := range watchtest.Must(zip.NewReader(strings.NewReader(body), int64(len(body))))(s.t).File {
		files += file.Name + "\n" + string(watchtest.Must(io.ReadAll(watchtest.Must(file.Open())(s.t)))(s.t))
	}
	return page, files
}

func (s *service) paste(text string, fields ...string) reply {
	return s.finished(s.submit("/checks?from=paste", append(fields, "text", text)...)).is(200)
}

func hasAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in %.2000s", part, text)
		}
	}
}

func urlset(prolog string, entries ...string) string {
	return prolog + `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><url>` + strings.Join(entries, "</url><url>") + "</url></urlset>"
}

func TestPastedTextIsDecodedOnce(t *testing.T) {
	s := start(t)
	for _, c := range [][3]string{
		{"ISO-8859-1", "Ávila", "%C3%81vila"}, {"ISO-8859-1", "чай", "%D1%87%D0%B0%D0%B9"}, {"windows-1251", "чай", "%D1%87%D0%B0%D0%B9"},
	} {
		check := s.paste(urlset(`<?xml version="1.0" encoding="`+c[0]+`"?>`, "<loc>https://example.com/"+c[1]+"</loc>")).is(200, c[0], "must be UTF-8")
		_, files := s.repair(check.path)
		hasAll(t, files, "sitemap-repaired.xml\n", "<loc>https://example.com/"+c[2]+"</loc>")
	}
}

func TestARepairMovesURLsAndReadsDatesWhenTold(t *testing.T) {
	s := start(t)
	check := s.paste(urlset("", "<loc>https://example.com/a</loc><lastmod>05/03/2024</lastmod>", "<loc>http://example.com/b</loc>"),
		"published", "https://example.com/products.xml")
	page, _ := s.repair(check.path)
	page.is(200, "1 rejected", "Publish it at https://example.com/products.xml", `value="http://example.com=https://example.com"`, "keeps 1 URL").lacks("--rewrite", "--date-order")
	s.page(page.path+"?lang=es").is(200, "en «Mover URLs»")
	_, files := s.repair(check.path, "move", "http://example.com=https://example.com", "dates", "dmy")
	hasAll(t, files, "https://example.com/b", "2024-03-05")
	s.submit(check.path+"/repair", "from", "example.org").is(400)
}

func TestARepairAdvisesPublishingOnlyWithItsWarnings(t *testing.T) {
	s := start(t)
	page, _ := s.repair(s.paste(urlset(`<?xml version="1.0" encoding="UTF-8"?>`, "<loc>https://example.com/a</loc>")).path)
	page.is(200, "Nothing was repaired", "does not look at the pages").lacks("Put it in the place", "staging host", "--pages")
	page, _ = s.repair(s.paste(urlset("", "<loc>https://staging.example.com/a#top</loc>")).path)
	page.is(200, "staging host", "will not update", "Put it in the place").lacks("Nothing was repaired", "--rewrite")
}

func TestARepairLeavesIgnoredRulesAlone(t *testing.T) {
	s := start(t)
	check := s.paste(urlset("", "<loc>https://example.com/faq/a#one</loc><lastmod>2030-01-01</lastmod>", "<loc>https://example.com/b#two</loc><priority>9</priority>",
		"<loc>https://example.com/50%2520off</loc>"), "ignore", "url-fragment:/faq/** lastmod-future url-double-escaped priority-invalid:/b")
	page, files := s.repair(check.path)
	page.is(200, "You ignore priority-invalid,")
	hasAll(t, files, "/faq/a#one<", "2030-01-01", "/b<", "/50%2520off<")
}

func TestARepairThatLacksAFileSaysSoAndIsNotKeptForTheNext(t *testing.T) {
	s := start(t, func(s *Server) { s.Fetch.Retries = 0 })
	site := watchtest.NewSite(t, 0)
	var isDown atomic.Bool
	site.Handle(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == "/index.xml":
			fmt.Fprintf(w, `<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><sitemap><loc>%s/a.xml</loc></sitemap><sitemap><loc>%[1]s/b.xml</loc></sitemap></sitemapindex>`, site.URL)
		case r.URL.Path == "/b.xml" && isDown.Load():
			w.WriteHeader(http.StatusServiceUnavailable)
		case strings.HasSuffix(r.URL.Path, ".xml"):
			fmt.Fprint(w, watchtest.Sitemap(site.URL+r.URL.Path[:2]+"#top"))
		default:
			w.WriteHeader(http.StatusNotFound)
		}
	})
	check := s.finished(s.submit("/checks", "target", site.URL+"/index.xml")).path
	isDown.Store(true)
	page, _ := s.repair(check)
	page.is(200, "do not publish it", "/b.xml", "503", "Try again", "Incomplete repair").lacks("Publish it at")
	s.page(check+"/repaired.zip").is(502, "would lack their pages")
	isDown.Store(false)
	s.page(check+"/repair").is(200, "2 written", "2 separate sitemaps").lacks("incomplete")
}

func TestTheZipOfALargeRepairCanBeChecked(t *testing.T) {
	s := start(t)
	var list strings.Builder
	for i := range 50_001 {
		fmt.Fprintf(&list, "https://example.com/%d\n", i)
	}
	check := s.finished(s.upload("products.txt", strings.NewReader(list.String()))).path
	s.page(check+"/repair").is(200, "<li>products.xml</li>", "<li>products-")
	zipped := s.page(check + "/repaired.zip").is(200).body
	s.finished(s.upload("repaired.zip", strings.NewReader(zipped))).is(200, "50,001 URLs", "No errors or warnings")

	var partial strings.Builder
	w := zip.NewWriter(&partial)
	for _, file := range watchtest.Must(zip.NewReader(strings.NewReader(zipped), int64(len(zipped))))(t).File[:2] {
		watchtest.Check(t, w.Copy(file))
	}
	watchtest.Check(t, w.Close())
	s.upload("partial.zip", strings.NewReader(partial.String())).is(400, "which the ZIP lacks")
}
