package walk

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
)

// locate finds f on disk, for a local target. It reports false if the file is absent and that is no fault.
// Only in a built site is it a fault when a file at the site's own address is absent.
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

// locateByTail looks for a file on disk whose path is the end of f's address. It skips a file that already stands
// for another address, so that "/es/sitemap.xml" is not taken to be the index "sitemap.xml".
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
