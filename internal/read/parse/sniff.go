package parse

import (
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/decode"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
)

// Content is what a file holds in place of a sitemap, in a short stable word.
type Content string

// The contents.
const (
	Nothing   Content = "nothing"
	HTML      Content = "html"
	OtherRoot Content = "root"
	JSON      Content = "json"
	Zip       Content = "zip"
	PDF       Content = "pdf"
	JPEG      Content = "jpeg"
	PNG       Content = "png"
	GIF       Content = "gif"
	WebP      Content = "webp"
	// OtherImage is an AVIF, HEIC, TIFF or icon.
	OtherImage Content = "image"
	// Media is video or sound.
	Media Content = "media"
	Font  Content = "font"
	// OldOffice is an .xls or a .doc.
	OldOffice Content = "office"
	// OtherPacking is a compression that is not gzip, or gzip after junk.
	OtherPacking Content = "compressed"
	Binary       Content = "binary"
	Robots       Content = "robots"
	Prose        Content = "prose"

	markup Content = "markup"
	lines  Content = "lines"
	// nearLines is text in which some line looks like a URL, but no line is a valid one.
	nearLines Content = "near-lines"
)

var signatures = [...]struct {
	at      int
	prefix  string
	content Content
}{
	{0, "PK\x03\x04", Zip}, {0, "PK\x05\x06", Zip}, {0, "%PDF-", PDF}, {0, "BZh", OtherPacking}, {0, "\xfd7zXZ", OtherPacking},
	{0, "\x28\xb5\x2f\xfd", OtherPacking}, {0, "7z\xbc\xaf", OtherPacking}, {0, "Rar!\x1a", OtherPacking}, {0, "\x1f\x8b\x08", OtherPacking},
	{0, "\xff\xd8\xff", JPEG}, {0, "\x89PNG", PNG}, {0, "GIF87a", GIF}, {0, "GIF89a", GIF}, {8, "WEBPVP8", WebP},
	{0, "II*\x00", OtherImage}, {0, "MM\x00*", OtherImage}, {0, "\x00\x00\x01\x00", OtherImage}, {4, "ftypavif", OtherImage}, {4, "ftypheic", OtherImage},
	{4, "ftyp", Media}, {0, "\x1a\x45\xdf\xa3", Media}, {0, "OggS\x00", Media}, {0, "ID3\x03", Media}, {0, "ID3\x04", Media},
	{0, "wOFF", Font}, {0, "wOF2", Font}, {0, "\xd0\xcf\x11\xe0", OldOffice},
}

func isRoot(local string) bool {
	return local == "urlset" || local == "sitemapindex" || local == "rss" || local == "feed" || local == "RDF"
}

// sniff decides whether a file holds markup, a list of URLs or something else.
func sniff(stream *decode.Stream) Content {
	head := xmlscan.TrimSpace(stream.Head)
	for _, signature := range signatures {
		if len(head) > signature.at && strings.HasPrefix(head[signature.at:], signature.prefix) {
			return signature.content
		}
	}
	if _, problem := weburl.Parse(firstLine(head)); problem == weburl.None &&
		!strings.Contains(head, "<?xml") && !strings.Contains(head, "xmlns") {
		return lines
	}
	if strings.HasPrefix(head, "<?xml") {
		return markup
	}
	window := stream.Peek(xmlscan.MaxJunk)
	head = xmlscan.TrimSpace(strings.TrimLeft(window, "\ufeff"))
	switch {
	case head == "" && len(window) < xmlscan.MaxJunk:
		return Nothing
	case head == "":
		return markup // Only the scanner can skip any amount of white space.
	case head[0] == '{' || head[0] == '[' && strings.IndexAny(xmlscan.TrimSpace(head[1:]), `{"]`) == 0:
		// In a JSON string, a line end or a quote would be escaped.
		if !strings.Contains(head, "\n<?xml") && !strings.Contains(head, `<?xml version="`) {
			return JSON
		}
		return markup
	case xmlscan.FindRoot(head, isRoot) >= 0:
		return markup
	}
	content := sniffText(head)
	// Notices may stand before a list of URLs too.
	if head[0] == '<' && !strings.HasPrefix(head, "<http") && (content != lines || !endsInURLs(head)) {
		return markup
	}
	return content
}

// endsInURLs reports whether the line after the last tag is a URL.
func endsInURLs(head string) bool {
	_, problem := weburl.Parse(firstLine(xmlscan.TrimSpace(head[strings.LastIndexByte(head, '>')+1:])))
	return problem == weburl.None
}

func sniffText(head string) Content {
	const sample = 4096
	start := strings.ToLower(head[:min(len(head), sample)])
	switch {
	case isBinary(start):
		return Binary
	case strings.HasPrefix(start, "user-agent:") || strings.Contains(start, "\nuser-agent:") || strings.HasPrefix(start, "sitemap: http"):
		return Robots
	case strings.Contains(start, "<html") || strings.Contains(start, "<body") || strings.Contains(start, "<!doctype html"):
		return HTML
	}
	return sniffLines(head)
}

func isBinary(start string) bool {
	controls := 0
	for i := range len(start) {
		if c := start[i]; c < ' ' && c != '\t' && c != '\n' && c != '\r' {
			controls++
		}
	}
	return controls > 2 && controls*20 > len(start)
}

// sniffLines tells whether some line is a URL, or at least looks like one.
func sniffLines(text string) Content {
	content := Prose
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		line = strings.Trim(line, " \t\"'<>\u00a0\u200b")
		switch _, problem := weburl.Parse(line); problem {
		case weburl.None:
			return lines
		case weburl.NoScheme, weburl.SchemeTypo, weburl.BadHost, weburl.NoHost, weburl.BadPort:
			content = nearLines
		case weburl.Relative:
			if line[0] == '/' && !strings.Contains(line, " ") {
				content = nearLines
			}
		default:
		}
	}
	return content
}

func firstLine(text string) string {
	if end := strings.IndexAny(text, "\r\n"); end >= 0 {
		return text[:end]
	}
	return text
}
