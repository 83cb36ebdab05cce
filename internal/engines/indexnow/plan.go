// Package indexnow tells the search engines that take part in IndexNow which pages have changed.
package indexnow

import (
	"maps"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// maxBatch is the most URLs that IndexNow takes in a request.
const maxBatch = 10_000

// Key proves to the engines that the sender controls a host.
type Key struct {
	Value string
	// Location is the key's file. If it is zero, or on another host than a
	// batch, the engines look for /VALUE.txt on the batch's host.
	Location weburl.URL
}

// CheckKey says what is wrong with a key, without quoting it.
func CheckKey(value string) error {
	const shortest, longest = 8, 128
	allowed := func(r rune) bool {
		return r == '-' || '0' <= r && r <= '9' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
	}
	if len(value) < shortest || len(value) > longest || strings.TrimFunc(value, allowed) != "" {
		return words.Fail("indexnow.bad-key")
	}
	return nil
}

// Batch is the body of one IndexNow request.
type Batch struct {
	Host        string   `json:"host"`
	Key         string   `json:"key"`
	KeyLocation string   `json:"keyLocation,omitempty"`
	URLs        []string `json:"urlList"`
}

// Plan is the requests that announce some pages.
type Plan struct {
	// Batches are in the order of their hosts.
	Batches []Batch
	// Invalid are the values that are left out, since they are no URLs.
	Invalid []string
	// Uncovered are the URLs outside the directory of the key's file. The key does not cover them, but they are sent anyway.
	Uncovered []string
}

// NewPlan sorts locs into batches, each of one host.
func NewPlan(locs []string, key Key) Plan {
	var plan Plan
	byHost := map[string][]string{}
	keyHost, keyDir := "", ""
	if !key.Location.IsZero() {
		keyHost = key.Location.Origin.Host()
		keyDir = key.Location.Dir()
	}
	for _, loc := range locs {
		address, problem := weburl.Parse(loc)
		if problem != weburl.None {
			plan.Invalid = append(plan.Invalid, loc)
			continue
		}
		host := address.Origin.Host()
		byHost[host] = append(byHost[host], address.String())
		if host == keyHost && !strings.HasPrefix(address.CleanPath(), keyDir) {
			plan.Uncovered = append(plan.Uncovered, loc)
		}
	}
	for _, host := range slices.Sorted(maps.Keys(byHost)) {
		for urls := range slices.Chunk(byHost[host], maxBatch) {
			batch := Batch{Host: host, Key: key.Value, URLs: urls}
			if host == keyHost {
				batch.KeyLocation = key.Location.String()
			}
			plan.Batches = append(plan.Batches, batch)
		}
	}
	return plan
}

// Size counts the URLs of all batches.
func (p Plan) Size() int {
	size := 0
	for _, batch := range p.Batches {
		size += len(batch.URLs)
	}
	return size
}
