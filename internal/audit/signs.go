package audit

import (
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/judge/platform"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/report"
)

const (
	// maxChildrenSeen is how many addresses of an index are looked at for signs.
	maxChildrenSeen = 200
	// The first entryStride entries of a file are looked at, and then one in every
	// entryStride, until maxTagsSeen tags have been kept.
	entryStride = 64
	maxTagsSeen = 200
)

// signReader gathers the signs of a file's writer while the file is read.
type signReader struct {
	file    *fetched.File
	reader  *parse.Reader
	entries int
	facts   platform.Facts
}

// fileSigns is what a file shows of its writer.
type fileSigns struct {
	platform.Match
	// namesWriter says that a comment credits some program, known or not.
	namesWriter bool
}

// newSignReader returns nil if there is nothing to recognise. The methods of a nil signReader do nothing.
func newSignReader(file *fetched.File, reader *parse.Reader, choice platform.Choice) *signReader {
	if !file.HoldsSitemap || choice != (platform.Choice{}) {
		return nil
	}
	return &signReader{file: file, reader: reader}
}

func (s *signReader) entry(e *parse.Entry) {
	if s == nil {
		return
	}
	s.entries++
	switch {
	case s.file.Format == report.Index:
		if loc := e.Field(parse.Loc); loc != nil && s.entries <= maxChildrenSeen {
			s.facts[platform.Child] = append(s.facts[platform.Child], "/"+loc.Text)
		}
	case s.entries > entryStride && s.entries%entryStride != 0:
	case len(s.facts[platform.Entry]) < maxTagsSeen && slices.ContainsFunc(e.Tags, isUnusual):
		for i := range e.Tags[:min(len(e.Tags), maxTagsSeen)] {
			s.facts[platform.Entry] = append(s.facts[platform.Entry], describeTag(&e.Tags[i]))
		}
	}
}

// isUnusual reports whether a tag may show which program wrote it. Ordinary entries look the
// same from every program, so they are skipped without an allocation.
func isUnusual(tag parse.Tag) bool {
	return tag.Role == parse.Foreign || tag.Role == parse.Loc && strings.Contains(tag.Text, "?")
}

func describeTag(tag *parse.Tag) string {
	name := "loc"
	if tag.Name != nil {
		name = tag.Name.Local
	}
	parts := []string{name}
	for _, attr := range tag.Attrs {
		parts = append(parts, attr.Name.Raw+"="+attr.Value)
	}
	return weburl.Redact(strings.Join(append(parts, tag.Text), " "))
}

func (s *signReader) end() fileSigns {
	if s == nil {
		return fileSigns{}
	}
	imprint := s.reader.Imprint()
	for _, comment := range imprint.Comments {
		s.facts[platform.Comment] = append(s.facts[platform.Comment], comment.Text)
	}
	for _, attr := range imprint.RootAttrs {
		if !strings.HasPrefix(attr.Name, "xmlns") {
			s.facts[platform.Attribute] = append(s.facts[platform.Attribute], attr.Name+"="+attr.Value)
		}
	}
	if imprint.Stylesheet != nil {
		s.facts[platform.Stylesheet] = []string{rooted(weburl.Redact(imprint.Stylesheet.Href))}
	}
	s.facts[platform.Name] = []string{pathOf(s.file)}
	s.facts[platform.ReplyHeader] = headerLines(s.file.Reply.Header)
	return fileSigns{platform.Recognise(&s.facts), s.facts.NamesWriter()}
}

// rooted puts a slash before a bare name, so that a pattern that begins with a slash matches it too.
func rooted(address string) string {
	if strings.HasPrefix(address, "/") {
		return address
	}
	return "/" + address
}

// pathOf is the path and query at which a file is published or, if that is unknown, its path on disk.
func pathOf(file *fetched.File) string {
	switch {
	case !file.Final.IsZero():
		return file.Final.Rest
	case !file.URL.IsZero():
		return file.URL.Rest
	}
	return "/" + filepath.Base(file.Source)
}

func headerLines(header http.Header) []string {
	var lines []string
	for name, values := range header {
		for _, value := range values {
			lines = append(lines, name+": "+value)
		}
	}
	slices.Sort(lines)
	return lines
}

var htmlComment = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s)<!--.*?-->`) })

// siteSigns gathers the signs of the site itself. For a sitemap's URL there is no home page,
// but its host's robots.txt and its own reply have some.
func siteSigns(inv *inventory.Inventory, home *fetched.Home) *platform.Facts {
	facts := new(platform.Facts)
	robots := inv.Robots
	if len(inv.Files) > 0 && robots == nil {
		first := inv.Files[0]
		robots = first.RobotsOf(first.URL.Origin)
		facts[platform.Header] = headerLines(first.Reply.Header)
	}
	if robots != nil {
		for line := range strings.Lines(robots.Text) {
			facts[platform.Robots] = append(facts[platform.Robots], strings.Trim(line, "\ufeff \t\r\n"))
		}
	}
	if home != nil {
		facts[platform.Header] = headerLines(home.Header)
		facts[platform.PageComment] = htmlComment().FindAllString(string(home.Markup), -1)
		if home.Facts != nil {
			facts[platform.Generator] = home.Facts.Generators
		}
	}
	return facts
}
