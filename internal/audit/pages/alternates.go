package pages

import (
	"context"

	"github.com/sitemapctl/sitemapctl/internal/judge/checks"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// fetchAlternates fetches the pages that the hreflang links of the checked pages lead to.
func (a *auditor) fetchAlternates(ctx context.Context) {
	var addresses []string
	seen, dropped := map[string]bool{}, 0
	for _, file := range a.files {
		dropped += file.References.DroppedAlternates
		for logged := range file.Log.All() {
			links := file.References.AlternatesOf(logged)
			if len(links) == 0 || a.listed.stateOf(requestFor(pageOf(logged.URL))) != checked {
				continue
			}
			for _, link := range links {
				if !seen[link.URL] {
					seen[link.URL] = true
					addresses = append(addresses, link.URL)
				}
			}
		}
	}
	due, forbidden := a.stillToFetch(ctx, addresses)
	a.probe(ctx, due, checks.AnswerOf)
	if notTried := dropped + forbidden; notTried > 0 {
		a.remark("pages.alternates-left", words.Count(notTried))
	}
}

// checkAlternates leaves out an entry's link to itself, since that page has its own findings.
func (a *auditor) checkAlternates(file listingFile, logged checks.LoggedEntry, page *weburl.URL) {
	for _, link := range file.References.AlternatesOf(logged) {
		if target := pageOf(link.URL); target.Hash() != page.Hash() {
			file.CheckAlternate(link, a.answers.unusable[requestFor(target)])
		}
	}
}
