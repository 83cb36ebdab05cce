package audit

import (
	"context"

	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
	"github.com/sitemapctl/sitemapctl/internal/site/walk"
)

// maxWaitingBytes is how much of a file is read ahead of its turn.
const maxWaitingBytes = 2 << 20

// handover gives one file's entries to OnEntry, once those of every earlier file have been given.
type handover struct {
	file    *walk.File
	onEntry func(Listed) error
	waiting []Listed
	inTurn  bool
	err     error
}

// add reports whether reading should go on.
func (h *handover) add(ctx context.Context, e *parse.Entry) bool {
	listed := Listed{Source: weburl.Redact(h.file.Source), URL: weburl.Redact(h.file.URL.Raw), Format: h.file.Format, Line: int(e.Span.Line)}
	listed.Entry, listed.OtherLocs = e.Copy()
	if loc := e.Field(parse.Loc); loc != nil {
		listed.Line, listed.Guessed = int(loc.Place().Line), loc.Flaws&xmlscan.Guessed != 0
	}
	h.waiting = append(h.waiting, listed)
	if !h.inTurn && (e.Span.Offset > maxWaitingBytes || h.file.InTurn()) {
		if h.file.AwaitTurn(ctx) != nil {
			return false
		}
		h.inTurn = true
	}
	return !h.inTurn || h.flush() == nil
}

func (h *handover) flush() error {
	for _, listed := range h.waiting {
		if h.err == nil {
			h.err = h.onEntry(listed)
		}
	}
	h.waiting = h.waiting[:0]
	return h.err
}
