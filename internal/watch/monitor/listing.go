package monitor

import (
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/sitemapctl/sitemapctl/internal/audit"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
)

const (
	// maxListingBytes bounds the URLs that one run holds in memory, some four
	// million of the usual length. A larger site is checked, but not compared.
	maxListingBytes = 384 << 20
	stringBytes     = 16
	// progressEntries is enough that a server which drips them is not making progress.
	progressEntries = 256
)

// listing gathers the URLs of a run.
type listing struct {
	progress func()

	parser         weburl.Parser
	urls           []string
	entries, bytes int
	overflowed     bool
	// sum adds up the entries' hashes, so their order and files do not matter.
	sum uint64
}

func (l *listing) add(listed audit.Listed) error {
	l.entries++
	if l.entries%progressEntries == 0 {
		l.progress()
	}
	if listed.Loc == "" {
		return nil
	}
	key := l.key(listed.Loc)
	var hash xxhash.Digest
	hash.Reset()
	_, _ = hash.WriteString(key) // a hash takes every write
	_, _ = hash.WriteString(listed.LastMod)
	l.sum += hash.Sum64()

	l.bytes += len(key) + stringBytes
	if l.bytes > maxListingBytes {
		l.urls, l.overflowed = nil, true
	} else {
		l.urls = append(l.urls, strings.Clone(key))
	}
	return nil
}

// key is the same for two spellings of a URL. It holds no password and no control character.
func (l *listing) key(loc string) string {
	var url weburl.URL
	if l.parser.Parse(loc, &url) == weburl.None {
		return weburl.Redact(url.Key())
	}
	return safetext.Line(weburl.Redact(loc))
}

// content changes when a URL or a lastmod does.
func (l *listing) content() string { return strconv.FormatUint(l.sum, 16) }
