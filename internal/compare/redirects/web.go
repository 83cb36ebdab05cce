package redirects

import (
	"context"
	"sync"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
)

// web holds the answer of every address that was asked for, so that each is asked for once.
type web struct {
	site   *Site
	survey *survey
	now    time.Time
	// strangers fetches from the hosts that are not the new site's. It sends none of the user's
	// headers, and reaches no private address even if the new site is at one.
	strangers fetch.Site

	mu      sync.Mutex
	answers map[string]*answer
	hosts   map[weburl.Origin]*host
}

func newWeb(site *Site, survey *survey, now time.Time) *web {
	options := site.options
	options.Header = nil
	options.Untrusted = true
	return &web{
		site: site, survey: survey, now: now,
		strangers: fetch.NewClient(site.Home, options),
		answers:   map[string]*answer{},
		hosts:     map[weburl.Origin]*host{},
	}
}

func (w *web) close() { _ = w.strangers.Close() }

// follow fetches an address and what it leads to. It returns the first answer, or nil if ctx ended before the last.
func (w *web) follow(ctx context.Context, address weburl.URL) *answer {
	first := w.answerAt(address)
	current := first
	for range fetch.MaxRedirects + 1 {
		current.once.Do(func() { w.ask(ctx, current) })
		if !current.known {
			return nil
		}
		if current.next == nil {
			break
		}
		current = current.next
	}
	return first
}

// answerAt is the one answer for an address, which may not be known yet. A server may tell
// two spellings of a URL apart, so each has its own.
func (w *web) answerAt(address weburl.URL) *answer {
	request := address.WithoutFragment().String()
	if request == address.Raw {
		// The two strings are equal, and sharing one saves memory.
		request = address.Raw
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	a := w.answers[request]
	if a == nil {
		a = &answer{url: request}
		w.answers[request] = a
	}
	return a
}

// leadsInwards reports whether a hop goes from a third party's public site to a private address. The
// dialer refuses that too, unless the new site is itself private.
func (w *web) leadsInwards(from, to weburl.Origin) bool {
	return !w.site.options.AllowPrivate && weburl.IsPrivateHost(to.Host()) &&
		!weburl.IsPrivateHost(from.Host()) && !w.isNewHost(from) && !w.isNewHost(to)
}

func (w *web) isNewHost(origin weburl.Origin) bool {
	return weburl.SameSite(origin, w.site.Home.Origin)
}
