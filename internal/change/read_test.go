package change

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/audit"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

func TestReadGivesASnapshotOrItsGaps(t *testing.T) {
	const (
		open   = `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`
		closed = "User-agent: *\nDisallow: /\n"
	)
	for name, c := range map[string]struct {
		robotsStatus    int
		robots, sitemap string
		gap, why        string
	}{
		"no entries":           {http.StatusNotFound, "", open + "</urlset>", "", ""},
		"blocked, yet read":    {http.StatusOK, closed, open + "</urlset>", "", ""},
		"blocked and cut":      {http.StatusOK, closed, open, "/sitemap.xml", "cut short"},
		"robots.txt is ailing": {http.StatusServiceUnavailable, "", open + "</urlset>", "/robots.txt", "503"},
		"no sitemap":           {http.StatusNotFound, "", "", "/robots.txt", "No sitemap"},
	} {
		site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			switch {
			case r.URL.Path == "/robots.txt":
				w.WriteHeader(c.robotsStatus)
				_, _ = io.WriteString(w, c.robots)
			case r.URL.Path == "/sitemap.xml" && c.sitemap != "":
				_, _ = io.WriteString(w, c.sitemap)
			default:
				http.NotFound(w, r)
			}
		}))
		opts := audit.Defaults()
		opts.Fetch.Retries = 0
		snapshot, gaps, err := Read(t.Context(), site.URL, opts, words.English)
		site.Close()
		switch {
		case err != nil || (snapshot != nil) != (c.gap == ""):
			t.Errorf("%s: snapshot %v, gaps %v, error %v", name, snapshot, gaps, err)
		case c.gap != "" && (len(gaps) != 1 || gaps[0].Source != site.URL+c.gap || !strings.Contains(gaps[0].Why, c.why)):
			t.Errorf("%s: gaps %v", name, gaps)
		}
	}
}

func TestAnInterruptedReadGivesNoSnapshot(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	opts := audit.Defaults()
	opts.Stdin = strings.NewReader("https://example.com/\n")
	if snapshot, _, err := Read(ctx, "-", opts, words.English); snapshot != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("snapshot %v, error %v", snapshot, err)
	}
}
