package walk

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
)

// locate decides where a local target has f. It reports false if the file is absent
// and that is no fault: only a whole built site must hold the files at its own address.
func (w *Walk) locate(ctx context.Context, f *File) bool {
	switch {
	case !w.IsLocal():
		return true
	case w.folder == nil:
		return false
	case !w.Home.IsZero():
		response, err := w.folder.Get(ctx, f.facts.URL, fetch.File)
		if err == nil {
			_ = response.Body.Close()
			return true
		}
		if failure, ok := errors.AsType[*fetched.Failure](err); !ok || failure.Cause != "elsewhere" {
			return w.Kind == LocalFolder
		}
	}
	return w.locateByTail(f)
}

// locateByTail takes a file whose path is the end of the address, unless it has
// been taken already: "/es/sitemap.xml" is not the index "sitemap.xml".
func (w *Walk) locateByTail(f *File) bool {
	address := f.facts.URL
	response, err := w.folder.Beside(address)
	if err != nil {
		return false
	}
	_ = response.Body.Close()
	path := filepath.Clean(response.Path)
	if path == w.ownFile && address.Dir() == "/" && f.parent.parent == nil && f.parent.facts.URL.IsZero() {
		// The target's own index lists itself.
		w.mu.Lock()
		defer w.mu.Unlock()
		w.named[fileKey(address)] = f.parent
		return true
	}
	if w.takenPaths[path] {
		return false
	}
	w.takenPaths[path] = true
	f.foundByTail = true
	return true
}
