package publish

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// Previous compares the sitemap that was in the folder with the new one.
type Previous struct {
	// Pages counts the URLs of the previous sitemap, and Gone those of them that the new one lacks.
	Pages, Gone int
	FirstGone   string
}

// Add counts one URL of the previous sitemap.
func (p *Previous) Add(u *weburl.URL, survives bool) {
	p.Pages++
	if survives {
		return
	}
	p.Gone++
	if p.Gone == 1 {
		p.FirstGone = strings.Clone(u.Raw)
	}
}

// countUnadopted counts the files of the previous sitemap that planning had no reason to read.
func (p *publisher) countUnadopted(ctx context.Context, old oldIndex, plan *plan) error {
	for _, name := range slices.Concat(old.names, []string{plan.files[0].Name}) {
		if p.counted[name] {
			continue
		}
		p.counted[name] = true
		err := p.eachLoc(ctx, name, false, func(u *weburl.URL) {
			_, survives := p.set.find(u.Key())
			p.previous.Add(u, survives)
		})
		// The count is only for the report, so a file that cannot be read does not stop the run.
		if err != nil && ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return nil
}

// EachListed visits the pages of the sitemap that is now in the folder. The URL is borrowed.
func EachListed(ctx context.Context, options Options, format Format, visit func(*weburl.URL)) error {
	p := &publisher{Options: options, set: NewSet(format)}
	old, err := p.readIndex(ctx)
	if !old.named[p.loneName()] {
		old.names = append(old.names, p.loneName())
	}
	for _, name := range old.names {
		err = errors.Join(err, p.eachLoc(ctx, name, false, visit))
	}
	return err
}
