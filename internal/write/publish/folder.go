package publish

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"

	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// oldIndex is the index that a run finds in the folder. The zero value is none.
type oldIndex struct {
	// names are the last segments of its children's addresses.
	names []string
	named map[string]bool
	// own says that this package wrote it.
	own bool
}

// publishes reports whether the index is one that was written for the format.
func (o oldIndex) publishes(format Format) bool {
	return o.own && slices.ContainsFunc(o.names, func(name string) bool {
		return strings.HasSuffix(strings.TrimSuffix(name, ".gz"), "."+string(format))
	})
}

func (p *publisher) readIndex(ctx context.Context) (oldIndex, error) {
	old := oldIndex{named: map[string]bool{}, own: p.hasMark(p.indexName(), ownMark)}
	err := p.eachLoc(ctx, p.indexName(), true, func(u *weburl.URL) {
		if name := strings.Clone(weburl.Unescape(path.Base(u.Path()))); !old.named[name] && !strings.ContainsAny(name, `/\`) && name[0] != '.' {
			old.names = append(old.names, name)
			old.named[name] = true
		}
	})
	return old, err
}

// adopt puts in s the surviving pages that the named file lists, as far as they still fit.
// A page survives if it is in the new set too.
func (p *publisher) adopt(ctx context.Context, name string, s *shard) error {
	room := p.capacity()
	p.counted[name] = true
	return p.eachLoc(ctx, name, false, func(u *weburl.URL) {
		id, survives := p.set.find(u.Key())
		p.previous.Add(u, survives)
		switch {
		case !survives || p.set.record(id).placed:
			s.reorder = true
		case p.set.sectionOf(id) != s.section:
			s.reorder, s.releases = true, true
		case s.take(id, p.set.record(id), room):
			p.set.record(id).placed = true
		default:
			s.reorder, s.evicts = true, true
		}
	})
}

// eachLoc visits the URLs of a file, if it exists and is of the wanted kind: an index, or a list of pages.
// Search engines could not read a damaged part of it either, so only a failure of the disk is an error.
func (p *publisher) eachLoc(ctx context.Context, name string, index bool, visit func(*weburl.URL)) error {
	file, err := openRegular(p.path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return words.Wrap(err, "publish.cannot-read", words.Text("path", p.path(name)))
	}
	defer file.Close()
	reader := parse.Open(file, parse.Options{})
	defer reader.Close()
	if (reader.Format == report.Index) != index {
		return nil
	}
	var parser weburl.Parser
	var u weburl.URL
	for e := reader.Next(); e != nil; e = reader.Next() {
		if loc := e.Field(parse.Loc); loc != nil && parser.Parse(loc.Text, &u) == weburl.None {
			visit(&u)
		}
	}
	if failed, ok := errors.AsType[*fs.PathError](reader.Err()); ok {
		return words.Wrap(failed, "publish.cannot-read", words.Text("path", p.path(name)))
	}
	return ctx.Err()
}

// isOwnShard reports whether a file that the old index names was written by this package.
func (p *publisher) isOwnShard(name string, old oldIndex) bool {
	if strings.HasSuffix(strings.TrimSuffix(name, ".gz"), "."+string(Text)) {
		return old.own && p.isShardName(name) // A text sitemap cannot hold a comment.
	}
	return p.isMarkedShard(name)
}

func (p *publisher) isMarkedShard(name string) bool {
	label := p.labelOf(name)
	return numberOf(label) != 0 && p.hasMark(name, shardMark(name)) || label != "" && p.hasMark(name, p.sectionMark(name))
}

func (p *publisher) hasMark(name, mark string) bool {
	file, err := p.open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	const headSize = 2048
	head, _ := io.ReadAll(io.LimitReader(file, headSize))
	return strings.Contains(string(head), strings.TrimSpace(mark)) // Git may have changed the line ends.
}

func (p *publisher) exists(name string) bool {
	_, err := os.Lstat(p.path(name))
	return err == nil
}

// open gives a file's content, unpacked if its name says that it is packed.
func (p *publisher) open(name string) (io.ReadCloser, error) {
	file, err := openRegular(p.path(name))
	if err != nil {
		return nil, err
	}
	if !strings.HasSuffix(name, ".gz") {
		return file, nil
	}
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return struct {
		io.Reader
		io.Closer
	}{unpacked, file}, nil
}

// openRegular refuses a folder, because a rename cannot replace it, and a pipe, because reading it could block for ever.
func openRegular(path string) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, words.Fail("publish.not-a-file")
	}
	return os.Open(path)
}
