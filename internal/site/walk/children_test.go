package walk

import (
	"strconv"
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

func TestFileLimitJustBelowAndAbove(t *testing.T) {
	root, _ := weburl.Parse("https://shop.example/")
	for count, wantOver := range map[int]bool{MaxFiles: false, MaxFiles + 1: true} {
		index := &File{facts: fetched.File{URL: root}}
		for i := range count {
			index.relations.Children = append(index.relations.Children, fetched.Child{URL: root.WithRest("/" + strconv.Itoa(i))})
		}
		w := &Walk{Kind: WebSitemap, named: map[string]*File{}}
		w.expand(t.Context(), index)
		if limit := index.relations.OverLimit; (limit != nil) != wantOver || w.Total() != MaxFiles {
			t.Errorf("%d children: limit %+v, %d files", count, limit, w.Total())
		}
	}
}
