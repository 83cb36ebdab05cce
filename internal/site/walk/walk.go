// Package walk goes from a target to its sitemap files. It opens them side by
// side and has them merged in discovery order, so that no result depends on timing.
package walk

import (
	"context"
	"io"
	"slices"
	"sync"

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
	// Robots is the robots.txt of a site or folder, with what came of looking for its sitemaps.
	Robots *Robots

	options Options
	folder  *fetch.Folder
	// ownFile is the path of a LocalFile target.
	ownFile string
	pending []*File // the next is last
	onDisk  map[string]bool

	mu       sync.Mutex
	named    map[string]*File // by fileKey
	total    int
	robotsOf map[weburl.Origin]func() *Robots
}

// Visit is what was learnt from one file.
type Visit interface {
	// Children are the files that an index names.
	Children() []Child
	// Merge is called for one file at a time, in discovery order.
	Merge() error
}

// Child is an address in an index.
type Child struct {
	URL weburl.URL
	// Mended says that the index has it in an invalid form, so it is only tried.
	Mended bool
}

// Run calls read for each file, several at once.
func (w *Walk) Run(ctx context.Context, read func(context.Context, *File) Visit) error {
	ctx, cancel := context.WithCancel(ctx)
	defer w.drain()
	defer cancel()
	slots := make(chan struct{}, w.parallelism())
	// A little more is started than can run, so that one slow file does not idle the rest.
	window := cap(slots) + cap(slots)/2
	for first := true; len(w.pending) > 0 && (first || ctx.Err() == nil); first = false {
		for _, f := range slices.Backward(w.pending[max(0, len(w.pending)-window):]) {
			if f.done == nil {
				f.slots, f.turn, f.done = slots, make(chan struct{}), make(chan struct{})
				go w.visit(ctx, f, read)
			}
		}
		f := w.pending[len(w.pending)-1]
		w.pending = w.pending[:len(w.pending)-1]
		close(f.turn)
		<-f.done
		if err := w.merge(ctx, f); err != nil {
			return err
		}
	}
	return nil
}

func (w *Walk) visit(ctx context.Context, f *File, read func(context.Context, *File) Visit) {
	defer close(f.done)
	f.slots <- struct{}{}
	defer func() { <-f.slots }()
	defer f.close()
	if !f.opened {
		w.open(ctx, f)
	}
	if f.Parent == nil || !f.Guessed || f.HoldsSitemap() {
		f.visit = read(ctx, f)
	}
}

func (w *Walk) merge(ctx context.Context, f *File) error {
	visit := f.visit
	f.visit, f.slots, f.turn, f.done = nil, nil, nil, nil
	if visit == nil {
		f.Parent.Unread = true
		return nil
	}
	w.mu.Lock()
	if key := fileKey(f.Final); f.Final.Origin != "" && w.named[key] == nil {
		w.named[key] = f
	}
	w.mu.Unlock()
	if children := visit.Children(); len(children) > 0 && !w.options.NoChildren {
		w.expand(ctx, f, children)
	}
	return visit.Merge()
}

// drain waits for the files that were started and will not be merged.
func (w *Walk) drain() {
	for _, f := range w.pending {
		if f.done != nil {
			<-f.done
		}
	}
}

// Total is how many files have been discovered so far.
func (w *Walk) Total() int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.total
}

// Lookup is the file that an address leads to, if the run has read it. Call it after Run.
func (w *Walk) Lookup(address weburl.URL) *File {
	f := w.named[fileKey(address)]
	if f != nil && f.SameAs != nil {
		return f.SameAs
	}
	return f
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
