package parse

import (
	"cmp"
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
	"github.com/sitemapctl/sitemapctl/report"
)

// A loose address is one that belongs to no entry. The reader finds them, so that a repair can name every address that it does not write.

func pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}

// These find addresses in input that could not be read as XML.
var (
	locPattern      = pattern(`<loc>\s*(?:<!\[CDATA\[\s*)?([^<\s][^<]*)`)
	rssLinkPattern  = pattern(`<link>\s*(?:<!\[CDATA\[\s*)?([^<\s][^<]*)`)
	atomLinkPattern = pattern(`<link\s+(?:(?:rel=.alternate.|(?:type|title|hreflang)=(?:"[^"<]*"|'[^'<]*'))\s+)*href=["']([^"'<]+)`)
	// spacedLocPattern finds an entry whose tags have spaces in them, and so were read as text.
	spacedLocPattern = pattern(`<\s*loc\s*>\s*(https?://[^\s<>"]+)`)
	urlPattern       = pattern(`https?://[^\s<>"]+`)
)

// HasLostURLs reports whether some address so far is in no entry, or in one that the next has broken off.
func (r *Reader) HasLostURLs() bool { return r.looseURLs > 0 || r.brokeOff }

func (r *Reader) loose(loc string, at xmlscan.Span, doubt Doubt) {
	r.looseURLs++
	if r.OnLoose != nil {
		r.OnLoose(strings.Clone(loc), at, doubt)
	}
}

// skipped looks for entries in what the scanner passed over.
func (r *Reader) skipped(skipped xmlscan.Skipped) {
	if !r.started {
		if r.earlyBytes+len(skipped.Text) <= xmlscan.MaxToken {
			r.earlyBytes += len(skipped.Text) + len("<>")
			skipped.Text = strings.Clone(skipped.Text)
			r.earlySkipped = append(r.earlySkipped, skipped)
		}
		return
	}
	before := r.looseURLs
	for loc, at := range r.addressesIn(skipped) {
		if skipped.Opener == "" {
			r.loose(loc, at, Outside)
			continue
		}
		r.loose(loc, at, Swallowed)
		r.ranOver = skipped.Opener
		if skipped.WellFormed && r.Observer != nil {
			r.Observer.Stray(&Tag{Role: Loc, Text: loc, TextSpan: at})
		}
	}
	if skipped.Opener == "" {
		r.findPastedURLs(skipped)
	}
	if r.InEntry() && (r.looseURLs > before || skipped.Opener == "<![CDATA[") {
		r.entryRanOn = true
	}
}

// findPastedURLs looks around the root for lines that hold nothing but URLs, as someone adds them by hand.
func (r *Reader) findPastedURLs(skipped xmlscan.Skipped) {
	at, previous := skipped.Span, ""
	for line := range strings.Lines(skipped.Text) {
		text := xmlscan.TrimSpace(line)
		// One that follows an opening tag is an entry's, and has been found as that.
		isTagged := strings.HasSuffix(previous, "<loc>") || strings.HasSuffix(previous, "<link>") || strings.HasSuffix(previous, "CDATA[")
		if strings.HasPrefix(text, "http") && !isTagged && !strings.ContainsAny(text, "<>") {
			for _, url := range bareURLs(text) {
				r.loose(url, at, Outside)
			}
		}
		previous = cmp.Or(text, previous)
		at = at.After(line, 0)
	}
}

// urlsBetweenEntries are those of a text that stands where an entry should.
func urlsBetweenEntries(text string) []string {
	urls := bareURLs(text)
	if urls == nil && strings.Contains(text, "://") {
		for _, match := range spacedLocPattern().FindAllStringSubmatch(text, -1) {
			urls = append(urls, match[1])
		}
	}
	return urls
}

// addressesIn yields the address of each entry in a skipped text, with its place.
func (r *Reader) addressesIn(skipped xmlscan.Skipped) iter.Seq2[string, xmlscan.Span] {
	find := locPattern
	switch r.Format {
	case report.RSS:
		find = rssLinkPattern
	case report.Atom:
		find = atomLinkPattern
	}
	return func(yield func(string, xmlscan.Span) bool) {
		text, at := skipped.Text, skipped.Span
		// A page of HTML has links that look like Atom's.
		if r.Format == report.Atom && skipped.Opener == "" && !strings.Contains(text, "entry>") {
			return
		}
		for match := find().FindStringSubmatchIndex(text); match != nil; match = find().FindStringSubmatchIndex(text) {
			loc, _, _ := strings.Cut(text[match[2]:match[3]], "]]")
			loc = xmlscan.TrimSpace(loc)
			at = at.After(text[:match[2]], len(loc))
			text = text[match[2]:]
			if !yield(strings.ReplaceAll(loc, "&amp;", "&"), at) {
				return
			}
		}
	}
}

// bareURLs are the addresses in a text between tags that holds nothing else, but for the rest of a tag before them.
func bareURLs(text string) []string {
	before, _, found := strings.Cut(text, "://")
	if !found {
		return nil
	}
	words := strings.Fields(text[strings.LastIndexByte(before, '>')+1:])
	if slices.ContainsFunc(words, func(word string) bool { return !strings.HasPrefix(word, "http") }) {
		return nil
	}
	return words
}

// urlsIn are the first few that stand anywhere in some raw input.
func urlsIn(raw string) []string {
	const most = 8
	var urls []string
	for _, url := range urlPattern().FindAllString(raw, most) {
		url, _, _ = strings.Cut(url, "]]")
		if url = strings.ReplaceAll(url, "&amp;", "&"); !slices.Contains(urls, url) {
			urls = append(urls, strings.Clone(url))
		}
	}
	return urls
}

// finish completes an entry with what only the reader knows.
func (r *Reader) finish(e *Entry) *Entry {
	e.ranOn, r.entryRanOn = r.entryRanOn, false
	e.raw = r.scanner.Held()
	if e.CutShort {
		_, doubt := e.Address()
		r.brokeOff = r.brokeOff || doubt.IsGrave()
	}
	return e
}
