package monitor

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/internal/testkit/captest"
	"github.com/sitemapctl/sitemapctl/internal/testkit/watchtest"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/forecast"
	"github.com/sitemapctl/sitemapctl/internal/watch/incident"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/internal/watch/store"
	"github.com/sitemapctl/sitemapctl/report"
)

func TestLargeSitesAreComparedUpToTheLimitOfURLText(t *testing.T) {
	captest.Large(t)
	captest.Cap{MB: 500, CPU: time.Minute}.Test(t, func() {
		const length = 128
		urls, file := newURLCollector(nil), &fetched.File{}
		add := func(n int) {
			urls.add(inventory.Entry{File: file, Entry: entry.Entry{Loc: fmt.Sprintf("https://example.com/%0*d", length-len("https://example.com/"), n)}})
		}
		for n := range maxURLBytes / length {
			add(n)
		}
		watchtest.Same(t, "overflow at the limit", urls.overflowed(), false)
		add(0)
		watchtest.Same(t, "overflow past it, and bytes held", []any{urls.overflowed(), len(urls.builder.Stored())}, []any{true, 0})
	})
}

func TestOnlyTheFullestFilesAreForecast(t *testing.T) {
	t.Parallel()
	m := &Monitor{Store: watchtest.Open(t, watchtest.SQLite(t))}
	for _, files := range []int{forecast.MaxFiles, forecast.MaxFiles + 1} {
		found := &report.Report{}
		for i := range files {
			found.Files = append(found.Files, report.File{Source: fmt.Sprint(i), Format: report.URLSet, Complete: true, Entries: 1 + i})
		}
		var result store.Result
		seen := incident.Observation{Reports: map[words.Lang]*report.Report{words.English: found}}
		watchtest.Check(t, m.measure(t.Context(), nil, &seen, &result))
		_, hasEmptiest := result.Sizes["0"]
		watchtest.Same(t, "files measured, and the emptiest", []any{len(result.Sizes), hasEmptiest}, []any{forecast.MaxFiles, files == forecast.MaxFiles})
	}
}

// slowIndex serves an index of so many files, each of which takes ten minutes.
type slowIndex struct{ files int }

func (s slowIndex) RoundTrip(r *http.Request) (*http.Response, error) {
	status, body := http.StatusOK, watchtest.Sitemap("https://example.com/page"+r.URL.RawQuery)
	switch r.URL.Path {
	case "/index.xml":
		body = `<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`
		for i := range s.files {
			body += fmt.Sprintf("<sitemap><loc>https://example.com/pages.xml?%d</loc></sitemap>", i)
		}
		body += "</sitemapindex>"
	case "/pages.xml":
		select {
		case <-time.After(10*time.Minute - time.Second):
		case <-r.Context().Done():
			return nil, r.Context().Err()
		}
	default:
		status = http.StatusNotFound
	}
	return &http.Response{Request: r, StatusCode: status, Header: http.Header{}, Body: io.NopCloser(strings.NewReader(body))}, nil
}

func TestARunIsCutShortAfterAnHourWithWhatItHasRead(t *testing.T) {
	for files, isCut := range map[int]bool{6: false, 7: true} {
		synctest.Test(t, func(t *testing.T) {
			slow := fetch.Defaults()
			slow.Transport, slow.Timeout, slow.Concurrency = slowIndex{files}, time.Hour, 1
			r := &reader{lease: newReadSlots().acquire(t.Context()), claim: &claim{budget: new(Budget)}, isCrowded: func() bool { return false }}
			defer r.release()
			options := watchtest.Must(AuditOptions(model.Settings{}, slow))(t)
			summary := watchtest.Must(r.read(t.Context(), model.Site{URL: "https://example.com/index.xml"}, model.Memory{}, options))(t).Report(words.English).Summary
			watchtest.Same(t, "cut short, and URLs", []any{summary.Interrupted, summary.URLs}, []any{isCut, 6})
		})
	}
}
