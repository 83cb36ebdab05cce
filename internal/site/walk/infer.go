package walk

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/report"
)

// inferHome takes the folder's address from its robots.txt or from the first URLs of a sitemap. If neither gives
// an address, home is nil, and first is the address under root of the first sitemap on disk.
func (w *Walk) inferHome(ctx context.Context, dir string, robots *fetched.Robots, root weburl.URL) (home, first *weburl.URL) {
	var names []string
	for _, line := range robots.Sitemaps {
		address, problem := weburl.Parse(line.Value)
		if problem != weburl.None {
			names = append(names, line.Value)
			continue
		}
		named, onDisk := w.homeOf(dir, address)
		if onDisk {
			return &named, nil
		}
		home = cmp.Or(home, &named)
	}
	for _, name := range append(names, fetched.UsualNames[:]...) {
		address, problem := root.Resolve(name)
		if problem != weburl.None {
			continue
		}
		listed, format := w.firstURLs(ctx, address)
		switch {
		case format == report.UnknownFormat:
			continue
		case len(listed) == 0:
		// If the first child has the index's own name and is missing from the disk, the index would be mistaken for it.
		case format == report.Index && !strings.HasSuffix(listed[0].Path(), address.Path()):
			ofChild, _ := w.homeOf(dir, listed[0])
			home = &ofChild
		default:
			home = new(listed[0].WithRest(w.pathOfPages(ctx, root, listed)))
		}
		return home, &address
	}
	return home, nil
}

// homeOf works out the folder's address from the address of a file in it. If
// "/docs/sitemap.xml" is the folder's "sitemap.xml", the folder is "/docs/". If the file
// is not on disk, the folder is taken to be the origin's root.
func (w *Walk) homeOf(dir string, address weburl.URL) (home weburl.URL, onDisk bool) {
	path := "/"
	response, err := w.folder.Beside(address)
	if err == nil {
		_ = response.Body.Close()
		tail, _ := filepath.Rel(dir, response.Path)
		segments := strings.SplitAfter(address.CleanPath(), "/")
		path = strings.Join(segments[:len(segments)-1-strings.Count(filepath.ToSlash(tail), "/")], "")
	}
	home, _ = weburl.Parse(string(address.Origin) + path)
	return home, err == nil
}

// pathOfPages is the path under which the folder is published, as far as the listed pages show it.
// It is "/manual/" if they all begin so, and the folder has them only without that part.
func (w *Walk) pathOfPages(ctx context.Context, root weburl.URL, listed []weburl.URL) string {
	common := listed[0].Dir()
	for _, address := range listed {
		common = weburl.CommonDir(common, strings.TrimSuffix(address.CleanPath(), "/")+"/")
	}
	for end := 1; end <= len(common); end++ {
		if common[end-1] != '/' {
			continue
		}
		for _, address := range listed {
			// Every folder has a home page, so only another page shows where it is published.
			name, _ := strings.CutPrefix(address.CleanPath(), common[:end])
			if name != "" && name != "index.html" && w.hasPage(ctx, root.WithRest("/"+strings.TrimPrefix(name, "/"))) {
				return common[:end]
			}
		}
	}
	return "/"
}

func (w *Walk) hasPage(ctx context.Context, address weburl.URL) bool {
	response, err := w.folder.Get(ctx, address, fetch.Page)
	if err == nil {
		_ = response.Body.Close()
	}
	return err == nil
}

// firstURLs are the first few valid URLs in a file of the folder.
func (w *Walk) firstURLs(ctx context.Context, address weburl.URL) (urls []weburl.URL, format report.Format) {
	const few = 20
	response, err := w.folder.Get(ctx, address, fetch.File)
	if err != nil {
		return nil, report.UnknownFormat
	}
	defer func() { _ = response.Body.Close() }()
	reader := parse.Open(cancellable{ctx, response.Body}, parse.Options{})
	defer reader.Close()
	for e := reader.Next(); e != nil && len(urls) < few; e = reader.Next() {
		if loc := e.Field(parse.Loc); loc != nil {
			if listed, problem := weburl.Parse(strings.Clone(loc.Text)); problem == weburl.None {
				urls = append(urls, listed)
			}
		}
	}
	return urls, reader.Format
}
