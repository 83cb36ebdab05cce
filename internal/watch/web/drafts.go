package web

import (
	"crypto/rand"
	"net/url"
	"slices"
	"sync"
	"time"
)

const (
	draftLifetime = time.Hour
	// maxDraftBytes bounds all the drafts together. The oldest make room.
	maxDraftBytes = 32 << 20
	// draftOverhead is the memory that even an empty draft takes.
	draftOverhead = 256
)

// drafts keeps in memory what one page passes to the next but must not appear in the page or its address. That is
// the secrets of a refused form, a list that waits to be confirmed, or a link that was just made.
type drafts struct {
	mu    sync.Mutex
	kept  []draft
	bytes int
}

type draft struct {
	id, encoded string
	at          time.Time
}

// keep returns the id under which values can be found.
func (d *drafts) keep(values url.Values, now time.Time) string {
	d.mu.Lock()
	defer d.mu.Unlock()
	added := draft{rand.Text(), values.Encode(), now}
	d.kept = append(d.kept, added)
	d.bytes += len(added.encoded) + draftOverhead
	for d.bytes > maxDraftBytes || len(d.kept) > 0 && now.Sub(d.kept[0].at) > draftLifetime {
		d.bytes -= len(d.kept[0].encoded) + draftOverhead
		d.kept = slices.Delete(d.kept, 0, 1)
	}
	return added.id
}

// find gives nil once a draft has expired, or the service has restarted.
func (d *drafts) find(id string, now time.Time) url.Values {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, kept := range d.kept {
		if kept.id == id && now.Sub(kept.at) <= draftLifetime {
			values, _ := url.ParseQuery(kept.encoded) // It was encoded here.
			return values
		}
	}
	return nil
}
