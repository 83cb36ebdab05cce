package checks_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"net/http"
	"regexp"
	"strconv"
	"strings"
)

// The manual's examples and the cases in testdata share a notation, which
// leaves out whatever does not matter:
//
//	$ sitemapctl check TARGET --url URL   the command, if the usual one will not do
//	URL → 200                             a reply: then its headers, then its body
//	URL = 12 MB                           a text sitemap of that size
//	TEXT × 20                             a line repeated, with a new URL for each …
//	TEXT = 3 KB                           a line whose … is padded to that size
//	gzip(TEXT)                            compressed, and cut short without its ")"
//	deflate(TEXT)                         compressed for Content-Encoding: deflate
//	␣ and \xF1                            a space and a byte
//
// Tags of an entry are given their entry, and entries their root. With no reply,
// the text is a local file.

// scene is an example, spelt out.
type scene struct {
	args    []string
	local   string
	replies []reply
}

type reply struct {
	url string
	// status is a number, or the name of a failure.
	status string
	header http.Header
	body   string
}

const (
	site        = "https://example.com"
	declaration = `<?xml version="1.0" encoding="UTF-8"?>`
	namespace   = ` xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"`
	extensions  = ` xmlns:image="http://www.google.com/schemas/sitemap-image/1.1"` +
		` xmlns:video="http://www.google.com/schemas/sitemap-video/1.1"` +
		` xmlns:news="http://www.google.com/schemas/sitemap-news/0.9"` +
		` xmlns:xhtml="http://www.w3.org/1999/xhtml"`
	goodLoc   = "<loc>" + site + "/a</loc>"
	goodEntry = "<url>" + goodLoc + "</url>"
)

var (
	replyLine  = regexp.MustCompile(`^(https?://\S+) → (.+)$`)
	headerLine = regexp.MustCompile(`^(Location|Content-[A-Za-z]+|X-Robots-Tag|Age|Vary|Set-Cookie): (.+)$`)
	sizedLine  = regexp.MustCompile(`^(.+) = (\d+) ([KM])B$`)
	entryTag   = regexp.MustCompile(`^<((?i:loc|lastmod|changefreq|priority)>|(image|video|news|xhtml):)`)
	rawByte    = regexp.MustCompile(`\\x[0-9A-F]{2}`)
)

func parseScene(text string) scene {
	s := scene{replies: []reply{{}}} // the first stands for the local file
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\r\n")
		last := &s.replies[len(s.replies)-1]
		if args, ok := strings.CutPrefix(line, "$ sitemapctl check "); ok {
			s.args = strings.Fields(args)
		} else if m := replyLine.FindStringSubmatch(line); m != nil {
			s.replies = append(s.replies, reply{url: m[1], status: m[2], header: http.Header{}})
		} else if m := headerLine.FindStringSubmatch(line); m != nil && last.header != nil && last.body == "" {
			last.header.Add(m[1], m[2])
		} else if m := sizedLine.FindStringSubmatch(line); m != nil && strings.HasPrefix(line, site) {
			long := site + "/" + strings.Repeat("x", 980) + "…"
			s.replies = append(s.replies, reply{url: m[1], status: "200", body: repeat(long, size(m)/len(long))})
		} else {
			last.body += expand(line) + "\n"
		}
	}
	for i := range s.replies {
		s.replies[i].body = spellOut(strings.TrimRight(s.replies[i].body, "\n"))
	}
	s.local, s.replies = s.replies[0].body, s.replies[1:]
	return s
}

func size(sized []string) int {
	n, _ := strconv.Atoi(sized[2])
	if sized[3] == "M" {
		return n << 20
	}
	return n << 10
}

func expand(line string) string {
	if text, times, ok := strings.Cut(line, " × "); ok {
		n, _ := strconv.Atoi(times)
		return repeat(strings.NewReplacer(
			"<url>…", "<url><loc>"+site+"/…</loc>",
			"<sitemap>…", "<sitemap><loc>"+site+"/….xml</loc>",
			"<news:news>…", "<news:news><news:publication><news:name>Example</news:name><news:language>es</news:language>"+
				"</news:publication><news:publication_date>"+today+"</news:publication_date><news:title>T</news:title>",
		).Replace(text), n)
	}
	m := sizedLine.FindStringSubmatch(line)
	switch {
	case m == nil:
		return line
	case m[1] == "<urlset>…</urlset>":
		comment := "<!--" + strings.Repeat(" ", 1016) + "-->\n"
		return goodEntry + strings.Repeat(comment, size(m)/len(comment))
	}
	return strings.Replace(m[1], "…", strings.Repeat("x", size(m)), 1)
}

func repeat(line string, times int) string {
	parts := strings.Split(line, "…")
	var text strings.Builder
	text.Grow(times * (len(line) + len(parts)*len("00000")))
	for i := range times {
		for _, part := range parts[:len(parts)-1] {
			text.WriteString(part)
			text.WriteString(strconv.Itoa(i))
		}
		text.WriteString(parts[len(parts)-1])
		text.WriteByte('\n')
	}
	return strings.TrimSuffix(text.String(), "\n")
}

func spellOut(body string) string {
	if inner, ok := strings.CutPrefix(body, "gzip("); ok {
		inner, whole := strings.CutSuffix(inner, ")")
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		_, _ = w.Write([]byte(spellOut(inner))) // a buffer does not fail
		_ = w.Close()
		if !whole {
			packed.Truncate(packed.Len() - 12)
		}
		return packed.String()
	}
	if instruction, rest, _ := strings.Cut(body, "\n"); strings.HasPrefix(instruction, "<?xml-stylesheet") {
		return strings.Replace(spellOut(rest), "\n", "\n"+instruction+"\n", 1)
	}
	if inner, ok := strings.CutPrefix(body, "deflate("); ok {
		var packed bytes.Buffer
		w := zlib.NewWriter(&packed)
		_, _ = w.Write([]byte(spellOut(strings.TrimSuffix(inner, ")"))))
		_ = w.Close()
		return packed.String()
	}
	if entryTag.MatchString(body) {
		if !strings.HasPrefix(body, "<loc>") {
			body = goodLoc + body
		}
		body = "<url>" + body + "</url>"
	}
	switch {
	case strings.HasPrefix(body, "<url>"):
		body = declaration + "\n<urlset" + namespace + extensions + ">\n" + body + "\n</urlset>\n"
	case strings.HasPrefix(body, "<sitemap>"):
		body = declaration + "\n<sitemapindex" + namespace + ">\n" + body + "\n</sitemapindex>\n"
	case strings.HasPrefix(body, "<urlset>…"):
		body = declaration + "\n" + body
	}
	body = strings.Replace(body, "<urlset>…", "<urlset"+namespace+">"+goodEntry, 1)
	body = strings.ReplaceAll(body, "␣", " ")
	if !strings.Contains(body, `\x`) {
		return body
	}
	return rawByte.ReplaceAllStringFunc(body, func(escape string) string {
		b, _ := strconv.ParseUint(escape[2:], 16, 8)
		return string([]byte{byte(b)})
	})
}
