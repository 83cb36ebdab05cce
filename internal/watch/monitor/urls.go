package monitor

import (
	"strconv"

	"github.com/cespare/xxhash/v2"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
)

const (
	// maxURLBytes bounds the URLs that one run holds in memory, some four
	// million of the usual length. A larger site is checked, but not compared.
	maxURLBytes = 384 << 20
	// bytesPerURL is about what a URL takes beside its text.
	bytesPerURL = 16
	// entriesPerProgress is high enough that a server which drips entries is not making progress.
	entriesPerProgress = 256
)

// urlCollector gathers the URLs of a run.
type urlCollector struct {
	onProgress func()

	builder        inventory.URLSetBuilder
	entries, bytes int
	// hashSum adds up the entries' hashes, so their order and files do not matter.
	hashSum uint64
}

func newURLCollector(onProgress func()) *urlCollector {
	return &urlCollector{onProgress: onProgress, builder: inventory.URLSetBuilder{KeysOnly: true}}
}

func (c *urlCollector) add(e inventory.Entry) error {
	c.entries++
	if c.entries%entriesPerProgress == 0 {
		c.onProgress()
	}
	key := c.builder.Add(e.Loc, e.LastMod)
	if key == "" {
		return nil
	}
	var hash xxhash.Digest
	hash.Reset()
	_, _ = hash.WriteString(key) // a hash takes every write
	_, _ = hash.WriteString(e.LastMod)
	c.hashSum += hash.Sum64()

	c.bytes += len(key) + bytesPerURL
	if c.overflowed() {
		c.builder.Clear()
	}
	return nil
}

func (c *urlCollector) overflowed() bool { return c.bytes > maxURLBytes }

// contentHash changes when a URL or a lastmod does.
func (c *urlCollector) contentHash() string { return strconv.FormatUint(c.hashSum, 16) }
