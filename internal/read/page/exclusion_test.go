package page

import (
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

func TestExclusionByName(t *testing.T) {
	address, _ := weburl.Parse("https://example.com/")
	for name, c := range map[string]struct{ onDisk, live Exclusion }{
		"404.html":                     {ErrorPage, ErrorPage},
		"es-mx/404/index.html":         {ErrorPage, ErrorPage},
		"errors/503.html":              {ErrorPage, ErrorPage},
		"500/index.html":               {ErrorPage, NotExcluded},
		"comics/404.html":              {NotExcluded, NotExcluded},
		"zoom/50x/index.html":          {ErrorPage, NotExcluded},
		"about":                        {NotAPage, NotExcluded},
		"blog/page/404/index.html":     {NotExcluded, NotExcluded},
		"404-errors-explained.html":    {NotExcluded, NotExcluded},
		"wiki/.htaccess.html":          {NotAPage, NotExcluded},
		"yandex_0123456789abcdef.html": {NotAPage, NotAPage},
	} {
		for onDisk, want := range map[bool]Exclusion{true: c.onDisk, false: c.live} {
			site := Site{OnDisk: onDisk, Has: func(name string) bool { return name == "comics/399.html" }}
			if got := site.ExclusionOf(name, address, &Facts{HTML: true}); got != want {
				t.Errorf("%s, on disk %v: got %d, want %d", name, onDisk, got, want)
			}
		}
	}
}
