package walk

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
)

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
		if w.named[key] != nil {
			continue
		}
		room = w.total < MaxFiles
		if !room {
			break
		}
		w.total++
		w.named[key] = f
		w.pending = append(w.pending, f)
	}
	slices.Reverse(w.pending[first:])
	return room
}

// namedElsewhere is the other file that has f's final address. A file that has
// moved waits for its turn, since an earlier one may yet lead to the same place.
func (w *Walk) namedElsewhere(ctx context.Context, f *File) *File {
	key := fileKey(f.Final)
	if key == fileKey(f.URL) || f.turn != nil && f.AwaitTurn(ctx) != nil {
		return nil
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.named[key]
}

func (w *Walk) expand(ctx context.Context, index *File, children []Child) {
	if index.depth() > MaxDepth {
		index.Limit, index.Unread = DepthLimit, true
		return
	}
	series := seriesOf(children)
	files := make([]*File, 0, len(children))
	for i, child := range children {
		if known := w.named[fileKey(child.URL)]; known != nil {
			// Many a robots.txt names the index and its children too.
			known.InIndex, known.Series = true, cmp.Or(known.Series, series[i])
			continue
		}
		f := &File{Source: child.URL.Raw, URL: child.URL, Parent: index, InIndex: true, Series: series[i],
			Hosts: slices.Clip(index.Hosts), Guessed: child.Mended, Inferred: index.Inferred || index.URL.Origin == ""}
		if w.locate(ctx, f) {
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
		w.named[fileKey(f.URL)] = f.Parent
		return true
	}
	if w.onDisk[path] {
		return false
	}
	w.onDisk[path], f.beside = true, true
	return true
}
