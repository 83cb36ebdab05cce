package monitor

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/watch/incident"
	"github.com/sitemapctl/sitemapctl/internal/watch/listing"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/internal/watch/store"
	"github.com/sitemapctl/sitemapctl/report"
)

// maxURLBytes bounds the text of one site's URLs, because a run that removes them all holds them all in memory.
// It is about five million URLs. A larger site is checked, but its URLs are not compared.
const maxURLBytes = 384 << 20

// urlCollector gathers the URLs of a run. They arrive one file after another.
type urlCollector struct {
	builder listing.Builder
	keyer   inventory.Keyer
	bytes   int
	// hashes adds up the hashes of each file's entries, so their order does not matter.
	hashes map[*fetched.File]uint64

	// origins has the first few origins of the URLs, each with its slash. lastOrigin is the origin of the last URL.
	origins    []string
	lastOrigin string

	// sought has the keys of the few pages that lists may be asked about, and whether each was found.
	sought map[string]*bool

	file *fetched.File
	name string
}

func newURLCollector(sought []string) *urlCollector {
	c := &urlCollector{hashes: map[*fetched.File]uint64{}, sought: map[string]*bool{}}
	for _, page := range sought {
		c.sought[strings.Clone(c.keyer.Key(page))] = new(false)
	}
	return c
}

// lists reports whether a sitemap lists one of the pages that were sought.
func (c *urlCollector) lists(page string) bool {
	isFound := c.sought[c.keyer.Key(page)]
	return isFound != nil && *isFound
}

func (c *urlCollector) add(e inventory.Entry) {
	if e.Loc == "" {
		return
	}
	if e.File != c.file {
		c.file, c.name = e.File, e.File.Name()
	}
	key := c.keyer.Key(e.Loc)
	c.noteOrigin(key)
	if isFound := c.sought[key]; isFound != nil {
		*isFound = true
	}
	var hash xxhash.Digest
	hash.Reset()
	_, _ = hash.WriteString(key) // a hash takes every write
	_, _ = hash.WriteString(e.LastMod)
	c.hashes[e.File] += hash.Sum64()

	c.bytes += len(key)
	if c.overflowed() {
		c.builder = listing.Builder{}
		return
	}
	c.builder.Add(c.name, key, isTemporary(e))
}

func (c *urlCollector) noteOrigin(key string) {
	const mostOrigins = 100
	if c.lastOrigin != "" && strings.HasPrefix(key, c.lastOrigin) || len(c.origins) == mostOrigins {
		return
	}
	c.lastOrigin = originOf(key)
	if c.lastOrigin != "" && !slices.Contains(c.origins, c.lastOrigin) {
		c.origins = append(c.origins, c.lastOrigin)
	}
}

// originOf is empty if the text is not a URL.
func originOf(text string) string {
	if address, problem := weburl.Parse(text); problem == weburl.None {
		return string(address.Origin) + "/"
	}
	return ""
}

// isTemporary reports whether an entry is meant to leave after a while, as those of feeds and news sitemaps are.
func isTemporary(e inventory.Entry) bool {
	return e.File.Format == report.RSS || e.File.Format == report.Atom ||
		slices.ContainsFunc(e.Extensions, func(tag entry.Element) bool { return tag.Space == entry.NewsSpace })
}

func (c *urlCollector) overflowed() bool { return c.bytes > maxURLBytes }

// compareURLs gives nil if there is nothing to compare with, so that this run's URLs are the new baseline.
func (m *Monitor) compareURLs(ctx context.Context, run *store.ActiveRun, urls *urlCollector, kept map[string]bool, state *incident.State) (*listing.Comparison, error) {
	stored, err := m.Store.LastURLs(ctx, run)
	if errors.Is(err, model.ErrNotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	kept[listing.UnknownFile] = len(kept) > 0
	if stored.Listing == nil {
		// Format 1 stored the URLs of complete runs only. If a file has been dead for months, the stored list is months old too.
		if !run.Site.LastDone.Complete && run.Site.LastDone.URLs > 0 && kept[listing.UnknownFile] {
			return nil, nil
		}
		keys, wasOutdated := stored.Unfiled.WithCurrentKeys()
		if wasOutdated {
			// The stored hash is of the outdated keys, so it would differ although nothing has changed.
			state.ContentHash = ""
		}
		var unfiled listing.Builder
		for key := range keys.Keys() {
			unfiled.Add(listing.UnknownFile, key, false)
		}
		stored.Listing = unfiled.Stored()
	}
	comparison, err := urls.builder.Compare(stored.Listing, kept)
	if err != nil {
		return nil, err
	}
	return comparison, nil
}
