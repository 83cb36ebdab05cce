package walk

import (
	"strconv"
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

func TestFileLimitJustBelowAndAbove(t *testing.T) {
	root, _ := weburl.Parse("https://shop.example/")
	for count, want := range map[int]Limit{MaxFiles: NoLimit, MaxFiles + 1: FileLimit} {
		children := make([]Child, count)
		for i := range children {
			children[i].URL = root.WithRest("/" + strconv.Itoa(i))
		}
		w, index := &Walk{Kind: WebSitemap, named: map[string]*File{}}, &File{URL: root}
		w.expand(t.Context(), index, children)
		if index.Limit != want || w.Total() != MaxFiles {
			t.Errorf("%d children: limit %d, %d files", count, index.Limit, w.Total())
		}
	}
}
