package web

import (
	"archive/zip"
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/testkit/watchtest"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

// broken has a fault that can be repaired, and seven entries that cannot.
func broken() string {
	return watchtest.Sitemap(append(slices.Repeat([]string{"None"}, 7), "https://example.com/?a=1&b=2")...)
}

func TestAnUploadGivesItsReportAndDownloads(t *testing.T) {
	s := start(t)
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	watchtest.Must(io.WriteString(w, broken()))(t)
	watchtest.Check(t, w.Close())
	path := s.finished(s.upload("<b>año.xml.gz", &zipped)).is(200, "findings.xlsx?lang=en", `id="repair"`, "&lt;b&gt;año.xml.gz", "xml-bare-ampersand").lacks("sitemapctl fix -").path

	html := s.page(path+"/report.html?lang=es").is(200, `<html lang="es">`, "xml-bare-ampersand")
	watchtest.Same(t, "name", html.header.Get("Content-Disposition"), "attachment; filename*=utf-8''b-a%C3%B1o.xml.gz-2026-03-01.html")
	watchtest.Same(t, "every occurrence in the CSV", strings.Count(s.page(path+"/findings.csv").is(200).body, "url-invalid"), 7)

	s.page(path+"/repair").is(200, "1 written", "7 rejected", "<li>b-ano.xml</li>", "not of the site&#39;s index").lacks("Sitemap: ")
	watchtest.Same(t, "rejected entries and a header", strings.Count(s.page(path+"/rejected.csv").is(200).body, "\n"), 8)
	body := s.page(path + "/repaired.zip").is(200).body
	archive := watchtest.Must(zip.NewReader(strings.NewReader(body), int64(len(body))))(t)
	watchtest.Same(t, "files", len(archive.File), 1)
	s.finished(s.upload("again.zip", strings.NewReader(body))).is(200, "do not open a ZIP", "1 URL", "No errors or warnings")

	// The link's language outweighs that of the cookie, which another tab may have set.
	s.page("/?lang=en")
	if text := workbookText(s.page(path + "/findings.xlsx?lang=es")); !strings.Contains(text, "Dónde se publica") || strings.Contains(text, "--url") {
		t.Errorf("the workbook says %s", text)
	}
	if text := workbookText(s.page(path + "/rejected.xlsx?lang=es")); !strings.Contains(text, "Motivo") || strings.Count(text, "<b>año.xml.gz") != 7 {
		t.Errorf("the rejected entries are %s", text)
	}
}

func TestAPasteIsJudgedWhereItIsPublishedAndNothingIsRead(t *testing.T) {
	s := start(t)
	site := watchtest.NewSite(t, 0)
	site.Handle(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("%s was fetched", r.URL) })
	paste := func(text, published string) reply {
		return s.finished(s.submit("/checks?from=paste", "text", text, "published", published, "sample", "5"))
	}
	paste(watchtest.Sitemap(site.URL+"/a"), site.URL+"/maps/sitemap.xml").is(200, "url-outside-location")
	// The children's names are those of files in the server's working directory.
	index := `<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><sitemap><loc>` + site.URL + `/openapi.json</loc></sitemap></sitemapindex>`
	for _, published := range []string{"", site.URL + "/index.xml"} {
		path := paste(index, published).is(200, "child-not-read", "comes without its files").lacks("format-unknown", `id="repair"`).path
		s.page(path + "/repaired.zip").is(404)
	}
	paste(watchtest.Sitemap("http://example.com/a"), "").is(200, "One thing was not checked")
	paste(watchtest.Sitemap("http://example.com/a"), "https://example.com/a.xml").is(200, "url-other-scheme").lacks("One thing was not checked")
	paste("kept <text>", "nowhere").is(400, "kept &lt;text&gt;", "nowhere")
	paste(" ", "").is(400, "Paste the text")
}

func TestChecksInFlightAreCappedAndCanBeStopped(t *testing.T) {
	s := start(t)
	site := watchtest.NewSite(t, 0)
	site.Hang()
	var path string
	for i := range maxChecks {
		path = s.submit("/checks", "target", fmt.Sprintf("%s/%d.xml", site.URL, i)).is(200, "<progress").path
	}
	s.page("/").is(200, "Running and recent", `href="`+path+`"`, "Running")
	watchtest.Same(t, "the same check, sent again", s.submit("/checks", "target", fmt.Sprintf("%s/%d.xml", site.URL, maxChecks-1)).is(200).path, path)
	s.page(path + "/findings.csv").is(404)
	watchtest.Same(t, "Retry-After", s.api("POST", "/checks", `{"target": "`+site.URL+`"}`).is(429).header.Get("Retry-After"), "10")
	s.submit(path+"/stop").is(200, "this result is partial")
	s.finished(s.upload("a.xml", strings.NewReader(broken()))).is(200)
}

func TestABodyPastTheLimitIsRefusedSoThatTheSenderHearsIt(t *testing.T) {
	s := start(t)
	// post reads nothing until it has written all, as a browser does.
	post := func(path string, declared, sent int) reply {
		conn := watchtest.Must(net.Dial("tcp", strings.TrimPrefix(s.base, "http://")))(t)
		defer conn.Close()
		watchtest.Must(fmt.Fprintf(conn, "POST %s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n", path, declared))(t)
		watchtest.Must(conn.Write(make([]byte, sent)))(t)
		response := watchtest.Must(http.ReadResponse(bufio.NewReader(conn), nil))(t)
		defer response.Body.Close()
		return reply{t: t, path: path, status: response.StatusCode, body: string(watchtest.Must(io.ReadAll(response.Body))(t))}
	}
	post("/checks?from=upload", maxUpload+1, 0).is(413, "over 100")
	post("/api/v1/sites", 16*maxBody, 16*maxBody).is(413, "over 1.0 MB")

	padding := strings.Repeat(" ", maxBody+1)
	s.send("POST", "/api/v1/sites", io.MultiReader(strings.NewReader(padding))).is(413, "over 1.0 MB") // of no declared length
	s.finished(s.upload("padded.xml", strings.NewReader(broken()+padding))).is(200)
}

func TestAResultIsKeptForItsHourHoweverManyFollow(t *testing.T) {
	s := start(t)
	paste := func() string {
		return s.finished(s.submit("/checks?from=paste", "text", "https://example.com/")).is(200).path
	}
	first, second := paste(), paste()
	for range 25 {
		paste()
	}
	s.page(first).is(200, "It will be removed in 1 hour")
	s.page("/").is(200, "19 older", first)
	s.submit(second + "/remove").is(200).lacks(second)
	s.submit(second + "/remove").is(200)

	file := s.jobs.list(s.Now())[0].files[0].file
	if _, err := os.Stat(file.Name()); err == nil && runtime.GOOS != "windows" {
		t.Errorf("a kill would leave %s behind", file.Name())
	}
	s.day.Add(1)
	s.page(first).is(404, "no longer kept")
	if _, err := file.Stat(); !errors.Is(err, os.ErrClosed) {
		t.Errorf("the upload is still open: %v", err)
	}
}

func TestAStartRemovesOnlyTheFoldersThatNoProcessUses(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	abandoned := filepath.Join(os.TempDir(), scratchPrefix+"killed")
	watchtest.Check(t, os.Mkdir(abandoned, 0o700))
	watchtest.Check(t, os.WriteFile(filepath.Join(abandoned, inUseFile), nil, 0o600))
	watchtest.Check(t, inScratchFolder(func(folder string) error {
		removeAbandonedFolders()
		return os.Mkdir(folder, 0o700)
	}))
	if _, err := os.Stat(abandoned); err == nil {
		t.Errorf("%s is still there", abandoned)
	}
}

func TestAWorkbookListsMoreOccurrencesThanACheckKeeps(t *testing.T) {
	s := start(t)
	site := watchtest.NewSite(t, 0)
	var locs []string
	for _, page := range site.Pages(0, keptExamples+20) {
		locs = append(locs, page+"#top")
	}
	site.List(locs...)
	path := s.finished(s.submit("/checks", "target", site.URL)).is(200).lacks("/p/99#top").path
	watchtest.Same(t, "rows", strings.Count(workbookText(s.page(path+"/findings.xlsx")), "url-fragment"), len(locs))
	site.Handle(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) })
	s.page(path+"/findings.xlsx").is(502, "could not be read completely")
}

func TestAdviceNamesFieldsAndWatchingKeepsTheSettings(t *testing.T) {
	s := start(t)
	site := watchtest.NewSite(t, 3)
	s.finished(s.submit("/checks", "target", site.URL, "sample", "2", "ignore", "url-fragment", "headers", "X-Key: secret")).
		is(200, "/add?ignore=url-fragment&amp;sample=2&amp;url=").lacks("secret")
	site.List(site.URL + "/a#top")
	path := s.finished(s.submit("/checks", "target", site.URL+"/sitemap.xml?token=hunter2hunter2")).is(200).path
	s.page(path+"/findings.csv").is(200, "url-fragment").lacks("hunter2")
	site.Handle(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) })
	s.finished(s.submit("/checks", "target", site.URL+"/sitemap.xml")).is(200, "“User name”").lacks("--header")
}

func TestAPanicFailsOnlyItsCheckAndIsLoggedWithItsStack(t *testing.T) {
	s := start(t)
	s.page("/").is(200) // the server has made s.jobs by the time it answers
	site := watchtest.NewSite(t, 1)
	options := watchtest.Must(s.auditOptions(model.Settings{}))(t)
	options.Fetch.Transport = watchtest.PanickingTransport{URL: site.URL + "/sitemap.xml"}
	c := newJob(checkJob, "site", "", &check{target: site.URL, options: options})
	watchtest.Must(s.jobs.startOrJoin(httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/checks", nil), c, s.Now))(t)
	<-c.done
	s.page("/checks/" + c.ID).is(500).lacks(watchtest.ParserPanic)
	for _, want := range []string{`msg="check panicked" panic="` + watchtest.ParserPanic, "parse.Open(", "audit.Run("} {
		if !strings.Contains(s.log.String(), want) {
			t.Errorf("the log lacks %q", want)
		}
	}
	s.finished(s.upload("a.xml", strings.NewReader(broken()))).is(200)
}
