package walk

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/report"
)

// File is a sitemap that the target leads to.
type File struct {
	// Source is the path or URL that is read.
	Source string
	// URL is the address that named it, and Final the one after redirects.
	// They are zero for a local file whose address is unknown.
	URL, Final weburl.URL
	// Parent is the index that named it, and NamedBy the robots.txt that did.
	Parent  *File
	NamedBy *Robots
	// InIndex says that some index lists it, and Series is set for a shard. A later
	// index may set them, so they are not to be read while the file is.
	InIndex bool
	Series  *Series
	// Hosts are the robots.txt files of the site and of every host on the way to the file.
	Hosts []*Robots
	// Guessed says that no one named its address as it stands.
	Guessed bool
	// Inferred says that a folder's address was taken from its own files.
	Inferred bool

	// Failure is why there is no content: a *fetch.Failure, ErrNoURL or the context's error.
	Failure error
	// Response is nil for the target's own file or standard input.
	Response *fetch.Response
	// Reader is open while the file is visited, unless there is a Failure or SameAs.
	Reader *parse.Reader
	Format report.Format
	// SameAs is the file that this one redirects to, where the run names that too.
	SameAs *File

	// Absent are the children of a local index that are not on disk.
	Absent []weburl.URL
	// Unread says that some of its children could not be read.
	Unread bool
	// Limit is the limit that kept some of its children from being read.
	Limit Limit

	beside bool // it is found on disk by the tail of its address
	opened bool
	body   io.Closer
	slots  chan struct{}
	turn   chan struct{}
	done   chan struct{}
	visit  Visit
}

// Limit is a bound on a walk.
type Limit uint8

// The limits.
const (
	NoLimit Limit = iota
	DepthLimit
	FileLimit
)

// The values of the limits.
const (
	MaxDepth = 5
	MaxFiles = 100_000
)

// Addresses are those by which the file is known: none, one or two.
func (f *File) Addresses() []weburl.URL {
	switch {
	case f.URL.Origin == "":
		return nil
	case f.Final.Origin == "" || f.Final.Key() == f.URL.Key():
		return []weburl.URL{f.URL}
	}
	return []weburl.URL{f.URL, f.Final}
}

// RobotsOf is the robots.txt of an origin among Hosts, or nil.
func (f *File) RobotsOf(origin weburl.Origin) *Robots {
	if i := slices.IndexFunc(f.Hosts, func(r *Robots) bool { return r.URL.Origin == origin }); i >= 0 {
		return f.Hosts[i]
	}
	return nil
}

// Vouched reports whether the robots.txt of origin names the file or an index above it.
func (f *File) Vouched(origin weburl.Origin) bool {
	robots := f.RobotsOf(origin)
	for file := f; robots != nil && file != nil; file = file.Parent {
		for _, address := range file.Addresses() {
			if robots.names[address.Key()] {
				return true
			}
		}
	}
	return false
}

// InTurn reports whether every earlier file has been merged.
func (f *File) InTurn() bool {
	select {
	case <-f.turn:
		return true
	default:
		return false
	}
}

// AwaitTurn waits until every earlier file has been merged. Others may be read meanwhile.
func (f *File) AwaitTurn(ctx context.Context) error {
	<-f.slots
	defer func() { f.slots <- struct{}{} }()
	select {
	case <-f.turn:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (f *File) depth() int {
	if f.Parent == nil {
		return 1
	}
	return 1 + f.Parent.depth()
}

// HoldsSitemap reports whether the open file is a sitemap, whatever its status.
// An error page may pass for a broken one, so that takes a good status, and a
// list without one valid URL also takes someone's word that it is a sitemap.
func (f *File) HoldsSitemap() bool {
	switch r := f.Reader; {
	case r == nil || !r.IsSitemap():
		return false
	case f.Response == nil || f.Response.Path != "":
		return true
	case f.Response.Status != http.StatusOK:
		return r.Format != report.UnknownFormat && !r.LacksURLs()
	default:
		return !f.Guessed || !r.LacksURLs()
	}
}

// open gets the file and tells its format.
func (w *Walk) open(ctx context.Context, f *File) {
	f.opened, f.Format = true, report.UnknownFormat
	w.addHost(ctx, f, f.URL.Origin)
	if f.beside {
		f.Response, f.Failure = w.folder.Beside(f.URL)
	} else {
		f.Response, f.Failure = w.Site.Get(ctx, f.URL, fetch.File)
	}
	if f.Failure != nil {
		return
	}
	f.Final = f.Response.URL
	if f.Response.Path != "" {
		f.Source = f.Response.Path
	}
	f.SameAs = w.namedElsewhere(ctx, f)
	if f.SameAs != nil {
		_ = f.Response.Body.Close()
		return
	}
	w.addHost(ctx, f, f.Final.Origin)
	f.read(ctx, f.Response.Body)
}

func (f *File) read(ctx context.Context, body io.ReadCloser) {
	f.opened, f.body = true, body
	address := f.Final
	if address.Origin == "" {
		address = f.URL
	}
	f.Reader = parse.Open(cancellable{ctx, body}, parse.Options{Address: address.Raw})
	f.Format = f.Reader.Format
}

func (f *File) close() {
	if f.Reader != nil {
		f.Reader.Close()
		_ = f.body.Close()
	}
	f.Reader, f.body, f.Response = nil, nil, nil
}

// cancellable lets Ctrl-C stop the reading of a large local file.
type cancellable struct {
	ctx context.Context
	src io.Reader
}

func (c cancellable) Read(p []byte) (int, error) {
	n, err := c.src.Read(p)
	return n, cmp.Or(c.ctx.Err(), err)
}
