package fetch

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/page"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// Folder is a built site on disk. Nothing outside it is ever opened, whatever
// an address or a symbolic link says.
type Folder struct {
	root *os.Root
	base weburl.URL
	// fallback is the file that stands for a page that has none, or empty.
	fallback string
}

// OpenFolder opens dir, which is published in the directory of base. With a
// zero base it stands for the root of any origin.
func OpenFolder(dir string, base weburl.URL) (*Folder, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	return &Folder{root: root, base: base}, nil
}

// Close releases the folder.
func (f *Folder) Close() error { return f.root.Close() }

// Get implements [Site]. As on a static host, the query is ignored, and the
// page "/a" may be a.html or a/index.html.
func (f *Folder) Get(ctx context.Context, address weburl.URL, kind Kind) (*Response, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	name, covered := strings.CutPrefix(address.CleanPath(), f.base.Dir())
	if kind == Page && address.CleanPath()+"/" == f.base.Dir() {
		name, covered = "", true
	}
	if !covered || !f.base.IsZero() && address.Origin != f.base.Origin {
		return nil, fail(fetched.NotOnDisk, "elsewhere", f.root.Name()).At(address)
	}
	if kind == File {
		return f.openFirst(address, kind, name)
	}
	return f.openPage(address, name)
}

// SetFallback names the file that the folder's host serves for a page that has none.
// It reports false if the folder has no such file.
func (f *Folder) SetFallback(name string) bool {
	file, _ := f.open(name)
	if file == nil {
		return false
	}
	_ = file.Close()
	f.fallback = name
	return true
}

func (f *Folder) openPage(address weburl.URL, name string) (*Response, error) {
	names := []string{name, name + ".html", name + "/index.html", name + "/index.htm"}
	if name == "" || strings.HasSuffix(name, "/") {
		names = []string{name + "index.html", name + "index.htm"}
	}
	response, err := f.openFirst(address, Page, names...)
	if err == nil || f.fallback == "" || address.IsAsset() || address.IsDocument() {
		return response, err
	}
	file, _ := f.open(f.fallback)
	if file == nil {
		return nil, err
	}
	response = f.respond(address, Page, f.fallback, file)
	response.URL, response.IsFallback = address, true
	return response, nil
}

// Beside finds a file where it is not known which directory the folder stands
// for. It tries the address's path, then each shorter tail of it.
func (f *Folder) Beside(address weburl.URL) (*Response, error) {
	const maxDepth = 64
	segments := strings.Split(address.CleanPath()[1:], "/")
	var tails []string
	for i := max(0, len(segments)-maxDepth); i < len(segments); i++ {
		tails = append(tails, strings.Join(segments[i:], "/"))
	}
	return f.openFirst(address, File, tails...)
}

// openFirst opens the first of the escaped names that is a file.
func (f *Folder) openFirst(address weburl.URL, kind Kind, names ...string) (*Response, error) {
	failure := fail(fetched.NotOnDisk, "missing", f.pathOf(weburl.Unescape(names[0])))
	for _, escaped := range names {
		name := weburl.Unescape(escaped)
		if strings.Contains(escaped, "%2F") || strings.ContainsAny(name, "\\\x00") || !filepath.IsLocal(name) {
			continue
		}
		file, cause := f.open(name)
		if file != nil {
			return f.respond(address, kind, name, file), nil
		}
		if cause != "missing" {
			failure = fail(fetched.NotOnDisk, cause, f.pathOf(name))
		}
	}
	return nil, failure.At(address)
}

// open returns a regular file, or the cause why there is none.
func (f *Folder) open(name string) (*os.File, string) {
	// Without O_NONBLOCK, a named pipe would wait for a writer.
	file, err := f.root.OpenFile(filepath.FromSlash(name), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR), errors.Is(err, syscall.ENAMETOOLONG):
		return nil, "missing"
	case err != nil:
		return nil, "unreadable"
	}
	info, err := file.Stat()
	if err == nil && info.Mode().IsRegular() {
		return file, ""
	}
	_ = file.Close()
	if err == nil && info.IsDir() {
		return nil, "missing"
	}
	return nil, "not-a-file"
}

func (f *Folder) pathOf(name string) string {
	return filepath.Join(f.root.Name(), filepath.FromSlash(name))
}

func (f *Folder) respond(address weburl.URL, kind Kind, name string, file *os.File) *Response {
	response := &Response{URL: address, Path: f.pathOf(name), Name: name, Status: http.StatusOK, Header: http.Header{}}
	if kind == Page {
		// A static host redirects to the address with a final slash, and the page's relative links depend on that.
		if !strings.HasSuffix(address.Path(), "/") && strings.HasPrefix(path.Base(name), "index.htm") &&
			!slices.Contains([]string{"index", path.Base(name)}, path.Base(address.Path())) {
			response.URL = address.WithRest(address.Path() + "/")
		}
		switch {
		case page.IsHTMLName(name):
			response.Header.Set("Content-Type", "text/html")
		case path.Ext(name) == "": // told by its content
		default:
			response.Header.Set("Content-Type", "application/octet-stream")
		}
	}
	response.Body = diskBody{file, response}
	return response
}

// diskBody turns a file's errors into a *fetched.Failure, as [Site] promises.
type diskBody struct {
	io.ReadCloser
	response *Response
}

func (b diskBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = fail(fetched.NotOnDisk, "unreadable", b.response.Path).At(b.response.URL)
	}
	return n, err
}
