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

func (h *handover) listedAt(span xmlscan.Span) Listed {
	return Listed{Source: weburl.Redact(h.file.Source), URL: weburl.Redact(h.file.URL.Raw), Format: h.file.Format, Line: int(span.Line),
		Western: h.file.Reader.Stream().Western}
}

// add reports whether reading should go on.
func (h *handover) add(ctx context.Context, e *parse.Entry) bool {
	listed := h.listedAt(e.Span)
	listed.Entry, listed.Doubts = e.Copy()
	if loc := e.Field(parse.Loc); loc != nil {
		listed.Line, listed.Guessed = int(loc.Place().Line), loc.Flaws&xmlscan.Guessed != 0
	}
	return h.give(ctx, listed, e.Span)
}

func (h *handover) addLoose(ctx context.Context, loc string, at xmlscan.Span) {
	listed := h.listedAt(at)
	listed.Loc, listed.Loose = loc, true
	h.give(ctx, listed, at) // a failure shows again at the next entry, or in the last flush
}

func (h *handover) give(ctx context.Context, listed Listed, at xmlscan.Span) bool {
	h.waiting = append(h.waiting, listed)
	if !h.inTurn && (at.Offset > maxWaitingBytes || h.file.InTurn()) {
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
