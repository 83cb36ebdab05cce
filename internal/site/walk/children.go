package walk

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
	"github.com/sitemapctl/sitemapctl/report"
)

// The limits of a walk.
const (
	MaxDepth = 5
	MaxFiles = 100_000
)

func fileKey(address weburl.URL) string {
	key, _, _ := strings.Cut(address.Key(), "#")
	return key
}

// noteChild keeps the address in an entry of an index, if it is valid or can be mended.
func (f *File) noteChild(e *parse.Entry) {
	loc := e.UsableLoc()
	// An index that goes on past the size limit is rejected anyway, and may hold a gigabyte of addresses.
	if loc == nil || len(f.relations.Children) > MaxFiles || loc.TextSpan.Offset > entry.MaxBytes {
		f.skipChild(e.Span)
		return
	}
	written := strings.Clone(loc.Text)
	var address weburl.URL
	problem := f.reading.childURLs.Parse(written, &address)
	usable := problem == weburl.None
	if !usable {
		address, usable = weburl.Mend(written, problem, f.facts.URL)
	}
	if !usable {
		f.skipChild(loc.TextSpan)
		return
	}
	child := fetched.Child{URL: address, Entry: f.entries, Span: loc.TextSpan, Mended: problem != weburl.None}
	f.relations.Children = append(f.relations.Children, child)
}

// skipChild counts an entry of an index that leads to no file.
func (f *File) skipChild(at xmlscan.Span) {
	if f.relations.Skipped == 0 || at.Offset < f.relations.FirstSkipped.Offset {
		f.relations.FirstSkipped = at
	}
	f.relations.Skipped++
}

// enqueue puts the files whose addresses are new at the head of the walk, and
// reports whether there was room for them all.
func (w *Walk) enqueue(files ...*File) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	first, hasRoom := len(w.pending), true
	for _, f := range files {
		key := fileKey(f.facts.URL)
		if w.named[key] != nil {
			continue
		}
		if w.total == MaxFiles {
			hasRoom = false
			break
		}
		w.total++
		w.named[key] = f
		w.pending = append(w.pending, f)
	}
	slices.Reverse(w.pending[first:])
	return hasRoom
}

// noteFinalAddress keeps a file that has moved from being read again under its new address.
func (w *Walk) noteFinalAddress(f *File) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if key := fileKey(f.facts.Final); !f.facts.Final.IsZero() && w.named[key] == nil {
		w.named[key] = f
	}
}

// namedElsewhere returns the other file of the walk that has f's final address, or nil. If f was redirected, it first
// waits until all earlier files have been merged, because one of them may lead to the same address.
func (w *Walk) namedElsewhere(ctx context.Context, f *File) *File {
	key := fileKey(f.facts.Final)
	if key == fileKey(f.facts.URL) || f.task != nil && f.WaitUntilNext(ctx) != nil {
		return nil
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.named[key]
}

// expand enqueues the children of an index.
func (w *Walk) expand(ctx context.Context, index *File) {
	children := index.relations.Children
	if len(children) == 0 {
		return
	}
	if index.depth() > MaxDepth {
		index.relations.OverLimit = &fetched.Trouble{Reason: fetched.OverLimit, Cause: "index-depth"}
		return
	}
	series := seriesOf(children)
	files := make([]*File, 0, len(children))
	for i, child := range children {
		if known := w.named[fileKey(child.URL)]; known != nil {
			// A robots.txt often names both the index and its children.
			known.relations.InIndex = true
			known.relations.Series = cmp.Or(known.relations.Series, series[i])
			continue
		}
		f := index.newChild(child, series[i])
		if w.locate(ctx, f) {
			files = append(files, f)
		} else {
			children[i].LeadsTo = fetched.AbsentFile
			index.skipChild(child.Span)
		}
	}
	if !w.enqueue(files...) {
		index.relations.OverLimit = &fetched.Trouble{Reason: fetched.OverLimit, Cause: "files"}
	}
}

func (f *File) newChild(child fetched.Child, series *fetched.Series) *File {
	return &File{
		parent:       f,
		spanInParent: child.Span,
		relations:    fetched.Relations{InIndex: true, Series: series},
		facts: fetched.File{Source: child.URL.Raw, URL: child.URL, Parent: &f.facts, ParentEntry: child.Entry, Hosts: slices.Clip(f.facts.Hosts),
			Guessed: child.Mended, Inferred: f.facts.Inferred || f.facts.URL.IsZero()},
	}
}

// relationsOf records where each child leads, which is known only when the walk has ended.
func (w *Walk) relationsOf(files []*File) []*fetched.Relations {
	all := make([]*fetched.Relations, len(files))
	for i, f := range files {
		for j := range f.relations.Children {
			if child := &f.relations.Children[j]; child.LeadsTo != fetched.AbsentFile {
				child.LeadsTo = w.destinationOf(child.URL, f)
			}
		}
		all[i] = &f.relations
	}
	return all
}

func (w *Walk) destinationOf(address weburl.URL, index *File) fetched.Destination {
	f := w.named[fileKey(address)]
	if f == nil {
		return fetched.NotFollowed
	}
	f = cmp.Or(f.aliasOf, f)
	switch {
	case f == index:
		return fetched.SameIndex
	case f.facts.Format == report.Index:
		return fetched.OtherIndex
	}
	return fetched.OtherFile
}
