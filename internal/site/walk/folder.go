package walk

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/report"
)

// nowhere stands in for a folder's address until that is known. It is never reported.
const nowhere = "https://folder.invalid/"

func (w *Walk) startFolder(ctx context.Context, dir string, published weburl.URL) error {
	w.Kind = LocalFolder
	if err := w.openFolder(dir, weburl.URL{}); err != nil {
		return err
	}
	root, _ := weburl.Parse(nowhere)
	address, _ := root.Resolve("robots.txt")
	robots := w.getRobots(ctx, address)
	robots.Source, robots.Failure = filepath.Join(dir, "robots.txt"), nil

	home, first := published, weburl.URL{}
	if home.Origin == "" {
		home, first = w.inferHome(ctx, dir, robots, root)
	} else {
		home, _ = weburl.Parse(string(home.Origin) + strings.TrimSuffix(home.CleanPath(), "/") + "/")
	}
	if home.Origin == "" {
		return w.startHomeless(ctx, robots, first)
	}
	if err := w.openFolder(dir, home); err != nil {
		return err
	}
	if home.Path() != "/" {
		robots.Rules = nil // engines read only the robots.txt at the root
	}
	w.Home = home
	w.adopt(robots, home.Origin)
	w.discover(ctx)
	return nil
}

func (w *Walk) openFolder(dir string, base weburl.URL) error {
	folder, err := fetch.OpenFolder(dir, base)
	if err != nil {
		return err
	}
	if w.folder != nil {
		_ = w.folder.Close()
	}
	w.folder, w.Site = folder, folder
	return nil
}

// startHomeless reads a folder in which no valid URL stands, as a lone file is read.
func (w *Walk) startHomeless(ctx context.Context, robots *Robots, first weburl.URL) error {
	robots.URL, robots.BadLines = weburl.URL{}, robots.sitemaps
	w.Robots = robots
	if first.Origin == "" {
		robots.Outcome = NotFound
		return nil
	}
	response, err := w.folder.Get(ctx, first, fetch.File)
	if err != nil {
		return err
	}
	f := &File{Source: response.Path}
	f.read(ctx, response.Body)
	w.onDisk[filepath.Clean(f.Source)] = true
	w.enqueue(f)
	return nil
}

// inferHome takes the folder's address from its robots.txt or its first URL.
// It also returns the first sitemap on disk, under root.
func (w *Walk) inferHome(ctx context.Context, dir string, robots *Robots, root weburl.URL) (home, first weburl.URL) {
	var candidates []string
	var named weburl.URL
	for _, line := range robots.sitemaps {
		address, problem := weburl.Parse(line.Value)
		if problem != weburl.None {
			candidates = append(candidates, line.Value)
		} else if home, onDisk := w.homeOf(dir, address); onDisk {
			return home, first
		} else if named.Origin == "" {
			named = home
		}
	}
	for _, name := range append(candidates, UsualNames[:]...) {
		address, problem := root.Resolve(name)
		if problem != weburl.None {
			continue
		}
		if listed, format := w.firstURL(ctx, address); format != report.UnknownFormat {
			home, first = named, address
			if listed.Origin != "" {
				home, _ = listed.Resolve("/")
			}
			// A missing child with the index's own name would be taken for the index.
			if listed.Origin != "" && format == report.Index && !strings.HasSuffix(listed.Path(), address.Path()) {
				home, _ = w.homeOf(dir, listed)
			}
			return home, first
		}
	}
	return named, first
}

// homeOf is the address of the folder if a file in it has this address, as when
// "/docs/sitemap.xml" is its "sitemap.xml". Otherwise it is the origin's root.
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

func (w *Walk) firstURL(ctx context.Context, address weburl.URL) (weburl.URL, report.Format) {
	response, err := w.folder.Get(ctx, address, fetch.File)
	if err != nil {
		return weburl.URL{}, report.UnknownFormat
	}
	defer func() { _ = response.Body.Close() }()
	reader := parse.Open(cancellable{ctx, response.Body}, parse.Options{})
	defer reader.Close()
	for e := reader.Next(); e != nil; e = reader.Next() {
		if loc := e.Field(parse.Loc); loc != nil {
			if listed, problem := weburl.Parse(strings.Clone(loc.Text)); problem == weburl.None {
				return listed, reader.Format
			}
		}
	}
	return weburl.URL{}, reader.Format
}
