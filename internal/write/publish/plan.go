package publish

import (
	"cmp"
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
	files            []*planned
	stale, abandoned []string
}

// planned is a file of the plan.
type planned struct {
	File
	phase  phase
	newest string
	render func(io.Writer) error
}

// phase is when a file goes live. In this order no surviving page is ever unlisted.
type phase uint8

const (
	// receiving files keep all their surviving pages, and may gain more.
	receiving phase = iota
	// indexing names the new shards, which by now exist.
	indexing
	// evicting files give up pages, which by now are listed elsewhere.
	evicting
)

func (p *publisher) plan(ctx context.Context, old oldIndex) (*plan, error) {
	for id := range pageID(p.set.count) {
		p.set.record(id).placed = false
	}
	lone := p.fitsOneFile()
	if lone && p.set.format != XML && !old.publishes(p.set.format) {
		old = oldIndex{} // an XML sitemap beside this one is none of its business
	}
	layOut := p.planShards
	if lone {
		layOut = p.planLone
	}
	files, err := layOut(ctx, old)
	if err != nil {
		return nil, err
	}
	result, wanted := &plan{files: files}, map[string]bool{}
	for _, file := range files {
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
	return result, nil
}

func (p *publisher) planLone(ctx context.Context, old oldIndex) ([]*planned, error) {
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
		return []*planned{file}, err
	}
	// The engines know the index of the days when it was larger, so that stays true.
	index, err := p.planIndex([]*planned{file})
	return []*planned{file, index}, err
}

func (p *publisher) planShards(ctx context.Context, old oldIndex) ([]*planned, error) {
	shards, err := p.adoptShards(ctx, old)
	if err != nil {
		return nil, err
	}
	used, last := map[int]bool{}, 0
	for _, s := range shards {
		used[s.number] = true
	}
	shards, err = p.fill(shards, func() (int, error) {
		for last++; used[last] || !p.isFree(p.shardName(last), old); last++ {
			if p.KeepExisting {
				return 0, &ExistsError{p.path(p.shardName(last))}
			}
		}
		return last, nil
	})
	if err != nil {
		return nil, err
	}
	slices.SortFunc(shards, func(a, b *shard) int { return cmp.Compare(a.number, b.number) })
	files := make([]*planned, len(shards))
	for i, s := range shards {
		name := p.shardName(s.number)
		files[i], err = p.planFile(name, shardMark(name), s)
		if err != nil {
			return nil, err
		}
		if s.evicts && old.named[name] {
			files[i].phase = evicting
		}
	}
	index, err := p.planIndex(files)
	return append([]*planned{index}, files...), err
}

// adoptShards gives each surviving page the shard that it has in the folder.
func (p *publisher) adoptShards(ctx context.Context, old oldIndex) ([]*shard, error) {
	var shards []*shard
	numbers := map[int]bool{}
	for _, name := range old.names {
		s := &shard{number: p.shardNumber(name)}
		// Under another format or compression the shard keeps its number, if that name is free.
		if next := p.shardName(s.number); s.number == 0 || numbers[s.number] || next != name && !p.isFree(next, old) {
			continue
		}
		if err := p.adopt(ctx, name, s); err != nil {
			return nil, err
		}
		if len(s.pages) > 0 || s.evicts || p.isOwnShard(name, old) {
			shards = append(shards, s)
			numbers[s.number] = true
		}
	}
	return shards, nil
}

// isFree reports whether a new shard may take the name.
func (p *publisher) isFree(name string, old oldIndex) bool {
	return !p.exists(name) || !p.KeepExisting && !old.named[name] && p.hasMark(name, shardMark(name))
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
	e, err := p.set.spool.Get(newest.ref())
	head.newest = strings.Clone(e.LastMod)
	render := func(w io.Writer) error { return p.set.render(w, head, s.pages) }
	return &planned{File: File{Name: name}, newest: head.newest, render: render}, err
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
