package walk

import (
	"context"
	"errors"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
)

// naming is a file under one of its addresses, and when that became known.
type naming struct {
	file  *File
	batch int
}

func fileKey(address weburl.URL) string {
	key, _, _ := strings.Cut(address.Key(), "#")
	return key
}

func (w *Walk) parallelism() int {
	if w.Kind == LocalFile || w.Kind == LocalFolder {
		return min(runtime.GOMAXPROCS(0), 8)
	}
	return max(w.options.Fetch.Concurrency, 1)
}

// enqueue puts the files whose addresses are new at the head of the walk, and
// reports whether there was room for them all.
func (w *Walk) enqueue(files ...*File) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	first, room := len(w.pending), true
	for _, f := range files {
		key := fileKey(f.URL)
		if w.named[key].file != nil {
			continue
		}
		if room = w.total < MaxFiles; !room {
			break
		}
		w.total++
		f.batch, w.named[key] = w.batch, naming{f, w.batch}
		w.pending = append(w.pending, f)
	}
	slices.Reverse(w.pending[first:])
	return room
}

// namedElsewhere is the other file that has f's final address, if that was known when f was named.
func (w *Walk) namedElsewhere(f *File) *File {
	w.mu.Lock()
	defer w.mu.Unlock()
	if other := w.named[fileKey(f.Final)]; other.file != f && other.batch <= f.batch {
		return other.file
	}
	return nil
}

func (w *Walk) expand(ctx context.Context, index *File, children []Child) {
	if index.depth() > MaxDepth {
		index.Limit, index.Unread = DepthLimit, true
		return
	}
	series := seriesOf(children)
	files := make([]*File, 0, len(children))
	for i, child := range children {
		f := &File{Source: child.URL.Raw, URL: child.URL, Parent: index, Series: series[i], Hosts: slices.Clip(index.Hosts),
			Guessed: child.Mended, Inferred: index.Inferred || index.URL.Origin == ""}
		if w.named[fileKey(f.URL)].file != nil || w.locate(ctx, f) {
			files = append(files, f)
		} else {
			index.Absent, index.Unread = append(index.Absent, f.URL), true
		}
	}
	if !w.enqueue(files...) {
		index.Limit, index.Unread = FileLimit, true
	}
}

// locate decides where a local target has f, and reports false if it is absent
// and that is no fault: only a whole built site must hold the files at its own address.
func (w *Walk) locate(ctx context.Context, f *File) bool {
	switch {
	case w.Kind == WebSite || w.Kind == WebSitemap:
		return true
	case w.folder == nil:
		return false
	case w.Home.Origin != "":
		response, err := w.folder.Get(ctx, f.URL, fetch.File)
		if err == nil {
			_ = response.Body.Close()
			return true
		}
		if failure, ok := errors.AsType[*fetch.Failure](err); !ok || failure.Cause != "elsewhere" {
			return w.Kind == LocalFolder
		}
	}
	return w.locateBeside(f)
}

// locateBeside takes a file with the tail of the address for its name, unless
// it has been taken already: "/es/sitemap.xml" is not the index "sitemap.xml".
func (w *Walk) locateBeside(f *File) bool {
	response, err := w.folder.Beside(f.URL)
	if err != nil {
		return false
	}
	_ = response.Body.Close()
	path := filepath.Clean(response.Path)
	if path == w.ownFile && f.URL.Dir() == "/" && f.Parent.Parent == nil && f.Parent.URL.Origin == "" {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.named[fileKey(f.URL)] = naming{f.Parent, w.batch}
		return true
	}
	if w.onDisk[path] {
		return false
	}
	w.onDisk[path], f.beside = true, true
	return true
}
