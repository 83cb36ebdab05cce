package publish

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// plan is what the folder is to hold.
type plan struct {
	// files begin with the one that search engines are given.
	files []*planned
	// passing files are temporary: they are live only during the replacement.
	passing          []*planned
	stale, abandoned []string
}

// steps are all the files that may be moved into place.
func (plan *plan) steps() []*planned { return slices.Concat(plan.files, plan.passing) }

// planned is a file of the plan.
type planned struct {
	File
	phase     phase
	newest    string
	render    func(io.Writer) error
	isPassing bool
}

// stagedName keeps a passing index apart from the final one, which has the same name.
func (file *planned) stagedName() string {
	if file.isPassing && file.IsIndex {
		return ".passing-index"
	}
	return file.Name
}

// phase is when a file goes live. In this order, a page that is in both the old and the new sitemap is listed at every moment.
type phase uint8

const (
	// receiving files keep all their surviving pages, and may gain more.
	receiving phase = iota
	// indexing names the new shards, which by now exist.
	indexing
	// evicting files give up pages, which by now are listed elsewhere.
	evicting
	// settling is when the final index replaces a passing one.
	settling
)

func (p *publisher) plan(ctx context.Context, old oldIndex) (*plan, error) {
	lone := p.fitsOneFile()
	if lone && p.set.format != XML && !old.publishes(p.set.format) {
		old = oldIndex{} // An XML sitemap in the same folder is a different sitemap, and is left alone.
	}
	layOut := p.planShards
	if lone {
		layOut = p.planLone
	}
	result, err := layOut(ctx, old)
	if err != nil {
		return nil, err
	}
	wanted := map[string]bool{}
	for _, file := range result.files {
		wanted[file.Name] = true
		if p.KeepExisting && p.exists(file.Name) {
			return nil, &ExistsError{p.path(file.Name)}
		}
	}
	for _, name := range old.names {
		switch {
		case wanted[name] || !p.exists(name):
		case p.isOwnShard(name, old):
			result.stale = append(result.stale, name)
		default:
			result.abandoned = append(result.abandoned, name)
		}
	}
	if name := p.loneName(); !wanted[name] && p.exists(name) && !old.named[name] {
		result.abandoned = append(result.abandoned, name)
	}
	return result, p.countUnadopted(ctx, old, result)
}

func (p *publisher) planLone(ctx context.Context, old oldIndex) (*plan, error) {
	only := &shard{}
	if old.names == nil || p.set.format != XML {
		if err := p.adopt(ctx, p.loneName(), only); err != nil {
			return nil, err
		}
	}
	if _, err := p.fill([]*shard{only}, nil); err != nil {
		return nil, err
	}
	file, err := p.planFile(p.loneName(), ownMark, only)
	if err != nil || old.names == nil || p.set.format == XML {
		return &plan{files: []*planned{file}}, err
	}
	// The sitemap once needed an index, and search engines know that address, so the index is kept up to date.
	index, err := p.planIndex([]*planned{file})
	return &plan{files: []*planned{file, index}}, err
}

func (p *publisher) planFile(name, mark string, s *shard) (*planned, error) {
	head := heading{mark: mark, folder: p.URL, self: p.address(name)}
	newest := p.set.record(s.pages[0])
	for _, id := range s.pages {
		r := p.set.record(id)
		head.spaces |= r.spaces
		if r.modified > newest.modified {
			newest = r
		}
	}
	e, err := p.set.load(newest)
	head.newest = strings.Clone(e.LastMod)
	render := func(w io.Writer) error { return p.set.render(w, head, s.pages) }
	return &planned{File: File{Name: name, Pages: len(s.pages)}, newest: head.newest, render: render}, err
}

func (p *publisher) planIndex(files []*planned) (*planned, error) {
	children := make([]child, len(files))
	for i, file := range files {
		children[i] = child{p.address(file.Name), file.newest}
	}
	content := appendIndex(nil, children)
	if len(children) > entry.MaxEntries || len(content) > XML.maxBytes() {
		return nil, words.Fail("publish.index-too-large", words.Count(len(children)))
	}
	render := func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	}
	return &planned{File: File{Name: p.indexName(), IsIndex: true}, phase: indexing, render: render}, nil
}
