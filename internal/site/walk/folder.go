package walk

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// placeholderHome stands in for a folder's address while that is unknown. It must not be reported.
func placeholderHome() weburl.URL {
	home, _ := weburl.Parse("https://folder.invalid/")
	return home
}

func (w *Walk) startFolder(ctx context.Context, dir string, published weburl.URL) error {
	w.Kind = LocalFolder
	w.ownFolder = dir
	if err := w.openFolder(dir, weburl.URL{}); err != nil {
		return err
	}
	root := placeholderHome()
	address, _ := root.Resolve("robots.txt")
	robots := fetch.GetRobots(ctx, w.Site, address, w.options.Fetch.IgnoreRobots)
	robots.Source = filepath.Join(dir, "robots.txt")
	robots.Failure = nil

	var home weburl.URL
	if published.IsZero() {
		inferred, first := w.inferHome(ctx, dir, robots, root)
		if inferred == nil {
			return w.startWithoutAddress(ctx, robots, first)
		}
		home = *inferred
	} else {
		home = published.WithRest(strings.TrimSuffix(published.CleanPath(), "/") + "/")
	}
	if err := w.openFolder(dir, home); err != nil {
		return err
	}
	if home.Path() != "/" {
		robots.Rules = nil // engines read only the robots.txt at the root
	}
	w.Home = home
	robots.Inferred = published.IsZero()
	w.adopt(robots, home.Origin)
	w.discover(ctx)
	return nil
}

// HasPagesOnDisk reports whether the target is a folder with an HTML file at its top or one folder down.
func (w *Walk) HasPagesOnDisk() bool {
	return w.Kind == LocalFolder && slices.ContainsFunc([]string{"*.html", "*/*.html"}, func(pattern string) bool {
		names, _ := fs.Glob(os.DirFS(w.ownFolder), pattern) // The pattern is valid.
		return len(names) > 0
	})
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

// setFallback takes the fallback page by its name within the folder, or by its path from the working directory.
func (w *Walk) setFallback(dir string) error {
	name := words.Text("file", w.options.Fallback)
	if w.Kind != LocalFolder {
		return words.Fail("pages.fallback-needs-folder", name)
	}
	within, _ := filepath.Rel(dir, w.options.Fallback)
	if !w.folder.SetFallback(strings.TrimPrefix(w.options.Fallback, "/")) && !w.folder.SetFallback(filepath.ToSlash(within)) {
		return words.Fail("pages.fallback-missing", name, words.Text("folder", dir))
	}
	return nil
}

// startWithoutAddress reads a folder in which no valid URL stands, as a lone file is read.
// The first sitemap is nil if the folder has none.
func (w *Walk) startWithoutAddress(ctx context.Context, robots *fetched.Robots, first *weburl.URL) error {
	robots.URL, robots.BadLines = weburl.URL{}, robots.Sitemaps
	w.Robots = robots
	if first == nil {
		robots.Discovery = fetched.NoneFound
		return nil
	}
	response, err := w.folder.Get(ctx, *first, fetch.File)
	if err != nil {
		return err
	}
	f := &File{facts: fetched.File{Source: response.Path}}
	f.startReading(ctx, response.Body, true)
	w.takenPaths[filepath.Clean(response.Path)] = true
	w.enqueue(f)
	return nil
}
