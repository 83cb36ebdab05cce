package walk

import (
	"cmp"
	"context"
	"io"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/report"
)

// File is a sitemap on its way through the walk.
type File struct {
	facts fetched.File
	// relations may change until the walk ends.
	relations fetched.Relations
	// parent is the index that named the file, at spanInParent.
	parent       *File
	spanInParent xmlscan.Span
	// aliasOf is the file that this one redirects to, where the walk reads that too.
	aliasOf *File
	// foundByTail says that the file is looked for on disk by the end of its address.
	foundByTail bool
	opened      bool
	entries     int
	// trouble is set once the file has been read, unless it was read whole.
	trouble *fetched.Trouble
	// isGivenUp says that the file was not asked for, because its host had stopped answering.
	isGivenUp bool

	// reading is nil except while the file has content to read.
	reading *reading
	// task is nil except between the start of the file's reading and its merge.
	task *task
}

type reading struct {
	*parse.Reader
	body io.Closer
	// childURLs lets the children of an index share the text of their origin.
	childURLs weburl.Parser
}

// Facts say how the file was found and what came of asking for it.
func (f *File) Facts() *fetched.File { return &f.facts }

// Reader is that of the file's content, or nil if there is none. Take the entries
// from [File.Next], which also notes the children of an index.
func (f *File) Reader() *parse.Reader {
	if f.reading == nil {
		return nil
	}
	return f.reading.Reader
}

// Next returns the next entry, or nil at the end. A file that holds no sitemap has no entries.
func (f *File) Next() *parse.Entry {
	if !f.facts.HoldsSitemap {
		return nil
	}
	e := f.reading.Next()
	if e == nil {
		return nil
	}
	f.entries++
	if f.facts.Format == report.Index {
		f.noteChild(e)
	}
	return e
}

// Finish says what was read. Call it once, after the last entry.
func (f *File) Finish() fetched.Content {
	content := fetched.Content{Entries: f.entries, Trouble: fetched.TroubleOfFile(&f.facts, f.Reader())}
	if f.reading != nil && (f.facts.HoldsSitemap || !f.facts.Reply.HasBadStatus()) {
		content.Bytes = f.reading.Stream().Size()
	}
	if content.Trouble != nil && content.Trouble.Garbles() {
		f.relations.Children = nil
	}
	f.trouble = content.Trouble
	return content
}

func (f *File) depth() int {
	if f.parent == nil {
		return 1
	}
	return 1 + f.parent.depth()
}

// open gets the file and tells its format.
func (w *Walk) open(ctx context.Context, f *File) {
	facts := &f.facts
	f.opened = true
	facts.Format = report.UnknownFormat
	w.addHost(ctx, facts, facts.URL.Origin)
	response, err := w.get(ctx, f)
	if err != nil {
		facts.Failure = err
		return
	}
	facts.Final = response.URL
	facts.Source = cmp.Or(response.Path, facts.Source)
	facts.Reply = fetched.Reply{Status: response.Status, RedirectStatus: response.RedirectStatus,
		ContentType: response.Header.Get("Content-Type"), Encoded: response.Encoded,
		UnaskedEncoding: response.UnaskedEncoding(), CacheAge: response.CacheAge()}
	if f.parent == nil {
		facts.Reply.Header = response.Header
	}
	f.aliasOf = w.namedElsewhere(ctx, f)
	if f.aliasOf != nil {
		facts.IsAlias = true
		_ = response.Body.Close()
		return
	}
	w.addHost(ctx, facts, facts.Final.Origin)
	f.startReading(ctx, response.Body, response.Path != "")
}

func (w *Walk) get(ctx context.Context, f *File) (*fetch.Response, error) {
	if f.foundByTail {
		return w.folder.Beside(f.facts.URL)
	}
	return w.Site.Get(ctx, f.facts.URL, fetch.File)
}

// startReading reads as far as it takes to tell the format.
func (f *File) startReading(ctx context.Context, body io.ReadCloser, isLocal bool) {
	address := cmp.Or(f.facts.Final.Raw, f.facts.URL.Raw)
	f.opened = true
	f.reading = &reading{body: body}
	f.reading.Reader = parse.Open(cancellable{ctx, body}, parse.Options{Address: address})
	f.facts.Format = f.reading.Format
	f.facts.HoldsSitemap = f.reading.IsSitemap() && (isLocal || !f.mayBeErrorPage())
}

// mayBeErrorPage reports whether a reply that looks like a broken sitemap is more likely
// the server's error page. That is so for unclear content under a bad status, and for a
// list without one valid URL at an address that was guessed.
func (f *File) mayBeErrorPage() bool {
	if f.facts.Reply.HasBadStatus() {
		return f.reading.Format == report.UnknownFormat || f.reading.LacksURLs()
	}
	return f.facts.Guessed && f.reading.LacksURLs()
}

func (f *File) close() {
	if f.reading == nil {
		return
	}
	if f.reading.Reader != nil { // It is nil after a panic in parse.Open.
		f.reading.Close()
	}
	_ = f.reading.body.Close()
	f.reading = nil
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
