package web

import (
	"archive/zip"
	"io"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/audit"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// maxZipped bounds the files of a ZIP that are looked at.
const maxZipped = 2000

// sentSitemap is a sitemap that was pasted or uploaded. Nothing is ever fetched for it.
type sentSitemap struct {
	// name is what pages call it, and fileName the name that its file had, which a paste lacks.
	name, fileName string
	file           *scratchFile
	// zipped has the files of a ZIP by their names without folders, and top is the one to start from.
	zipped map[string]*zip.File
	top    *zip.File
	// index is the address of top, if that is an index.
	index string
}

// supply makes options read the sitemap.
func (s *sentSitemap) supply(options *audit.Options) (err error) {
	switch {
	case s.index != "":
		// The transport answers every request from the ZIP, so any address may be asked for.
		options.Fetch.Transport = s
		options.Fetch.AllowPrivate = true
		options.Fetch.Remaps = nil
		options.FilesOnly = true
	case s.top != nil:
		options.Stdin, err = s.top.Open()
	default:
		options.Stdin = s.file.open()
	}
	return err
}

// RoundTrip serves the files of the ZIP as if they were published.
func (s *sentSitemap) RoundTrip(r *http.Request) (*http.Response, error) {
	response := &http.Response{Request: r, StatusCode: http.StatusNotFound, Header: http.Header{}, Body: http.NoBody}
	file := s.zipped[path.Base(r.URL.Path)]
	if file == nil {
		return response, nil
	}
	content, err := file.Open()
	if err != nil {
		return nil, err
	}
	response.StatusCode = http.StatusOK
	response.Header.Set("Content-Type", "application/xml")
	response.ContentLength = -1
	response.Body = content
	return response, nil
}

// unzip looks into a ZIP of sitemaps, such as a repair gives: one file, or an index and its files.
// Any other upload stays as it is, to be judged for what it is.
func (s *sentSitemap) unzip(published weburl.URL) error {
	archive, err := zip.NewReader(s.file.open(), s.file.size)
	if err != nil || slices.ContainsFunc(archive.File, func(f *zip.File) bool { return f.Name == "[Content_Types].xml" }) {
		return nil
	}
	files := slices.DeleteFunc(archive.File, func(f *zip.File) bool {
		return strings.HasPrefix(path.Base(f.Name), ".") || !slices.Contains([]string{".xml", ".gz"}, strings.ToLower(path.Ext(f.Name)))
	})
	if len(files) == 0 {
		return nil
	}
	if len(files) > maxZipped {
		return words.Fail("tools.zip.too-many", words.Count(maxZipped))
	}
	s.zipped = map[string]*zip.File{}
	for _, file := range files {
		s.zipped[path.Base(file.Name)] = file
	}
	for _, file := range files {
		if len(files) == 1 {
			s.setTop(file)
			return nil
		}
		if children := childrenOf(file); len(children) > 0 && len(s.zipped) == len(files) {
			s.setTop(file)
			return s.locateIndex(children, published)
		}
	}
	return words.Fail("tools.zip.no-index")
}

func (s *sentSitemap) setTop(file *zip.File) {
	s.top = file
	s.fileName = safetext.Line(path.Base(file.Name))
}

// locateIndex works out the address of the index. If the form gave none, the
// index is assumed to be in the folder of its first file.
func (s *sentSitemap) locateIndex(children []weburl.URL, published weburl.URL) error {
	named := map[string]bool{path.Base(s.top.Name): true}
	for _, child := range children {
		name := weburl.Unescape(path.Base(child.Path()))
		if s.zipped[name] == nil {
			return words.Fail("tools.zip.lacks", words.Text("file", name))
		}
		named[name] = true
	}
	if len(named) < len(s.zipped) {
		return words.Fail("tools.zip.no-index")
	}
	if published.IsZero() {
		published = children[0]
	}
	s.index = string(published.Origin) + published.Dir() + weburl.Escape(path.Base(s.top.Name))
	return nil
}

// childrenOf gives the addresses in an index, and none for any other file.
func childrenOf(file *zip.File) (children []weburl.URL) {
	const largestIndex = 1 << 20
	content, err := file.Open()
	if err != nil {
		return nil
	}
	defer content.Close()
	reader := parse.Open(io.LimitReader(content, largestIndex), parse.Options{})
	defer reader.Close()
	for reader.Format == report.Index && len(children) <= maxZipped {
		next := reader.Next()
		if next == nil {
			break
		}
		entry, _ := next.Copy()
		if address, problem := weburl.Parse(entry.Loc); problem == weburl.None {
			children = append(children, address)
		}
	}
	return children
}
