package inventory

import (
	"context"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
	"github.com/sitemapctl/sitemapctl/internal/site/walk"
)

// Entry is an entry of a sitemap, with the place where it stands. It may be kept.
type Entry struct {
	entry.Entry
	File *fetched.File
	Line int

	// The fields below say how far the values can be trusted, which a repair must know.

	parse.Ambiguities
	// ReadAsLatin1 says that the file declares a Western encoding, and was decoded from it.
	ReadAsLatin1 bool
}

// maxReadAhead is how many bytes of a file are read while earlier files are still to be merged.
const maxReadAhead = 2 << 20

// entryQueue holds one file's entries until those of every earlier file have gone to OnEntry.
type entryQueue struct {
	file    *walk.File
	onEntry func(Entry) error
	waiting []Entry
	// isNext says that no earlier file is left, so entries need not wait.
	isNext bool
	err    error
}

func (q *entryQueue) entryAt(span xmlscan.Span) Entry {
	return Entry{File: q.file.Facts(), Line: int(span.Line), ReadAsLatin1: q.file.Reader().Stream().FromWindows1252}
}

// add reports whether reading should go on.
func (q *entryQueue) add(ctx context.Context, parsed *parse.Entry) bool {
	e := q.entryAt(parsed.Span)
	e.Entry, e.Ambiguities = parsed.Copy()
	if e.Doubt == parse.Hollow {
		return true
	}
	e.Line = parsed.Line()
	return q.push(ctx, e, parsed.Span)
}

func (q *entryQueue) addLoose(ctx context.Context, loc string, at xmlscan.Span, doubt parse.Doubt) {
	e := q.entryAt(at)
	e.Loc = loc
	e.Doubt = doubt
	q.push(ctx, e, at) // A failure is reported again at the next entry, or in the last flush.
}

func (q *entryQueue) push(ctx context.Context, e Entry, at xmlscan.Span) bool {
	q.waiting = append(q.waiting, e)
	if !q.isNext && (at.Offset > maxReadAhead || q.file.IsNext()) {
		if q.file.WaitUntilNext(ctx) != nil {
			return false
		}
		q.isNext = true
	}
	return !q.isNext || q.flush() == nil
}

func (q *entryQueue) flush() error {
	for _, e := range q.waiting {
		if q.err == nil {
			q.err = q.onEntry(e)
		}
	}
	q.waiting = q.waiting[:0]
	return q.err
}
