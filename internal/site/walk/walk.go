// Package walk goes from a target to its sitemap files. It opens them side by
// side and has them merged in discovery order, so that no result depends on timing.
package walk

import (
	"io"
	"sync"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
)

// Options say how to walk.
type Options struct {
	// URL is where a local file or folder is published.
	URL        string
	NoChildren bool
	Fetch      fetch.Options
	Stdin      io.Reader
	// LastNamed are the sitemaps that the site's robots.txt named earlier. They are read if it now says nothing.
	LastNamed []string
	// Fallback is the file of a folder that its host serves for a page that has none, or empty.
	Fallback string
}

// Kind is the kind of a target.
type Kind uint8

// The kinds.
const (
	WebSite Kind = iota
	WebSitemap
	LocalFile
	LocalFolder
)

// Walk is one pass over one target.
type Walk struct {
	Kind Kind
	// Site is where files and pages come from. It is nil for standard input.
	Site fetch.Site
	// Home is the site's address, ending in a slash. It is zero where unknown.
	Home weburl.URL
	// Asked is the origin by which a WebSite was named, before it redirected to https or www.
	Asked weburl.Origin
	// Robots is the robots.txt of a site or folder, with what came of looking for its sitemaps.
	Robots *fetched.Robots

	options Options
	folder  *fetch.Folder
	// ownFile is the path of a LocalFile target, and ownFolder that of a LocalFolder target.
	ownFile, ownFolder string
	// pending are the files still to be merged. The next one is last.
	pending []*File
	// takenPaths are the files on disk that already stand for some address.
	takenPaths map[string]bool
	// unservedInARow counts, for each origin, the latest merged files that it would not serve.
	unservedInARow map[weburl.Origin]int

	mu       sync.Mutex
	named    map[string]*File // by fileKey
	total    int
	robotsOf map[weburl.Origin]func() *fetched.Robots
}

// IsLocal reports whether the target is on disk or on standard input.
func (w *Walk) IsLocal() bool { return w.Kind == LocalFile || w.Kind == LocalFolder }

// Total is how many files have been discovered so far.
func (w *Walk) Total() int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.total
}

// Close releases the site.
func (w *Walk) Close() {
	for _, f := range w.pending {
		f.close()
	}
	if w.Site != nil {
		_ = w.Site.Close()
	}
}
