package checks

import (
	"net/http"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/crawl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// PageFault is what is wrong with a listed page. It is kept until all pages
// are in, and then added for each entry that lists the page.
type PageFault struct {
	rule   *catalogue.Rule
	cause  string
	spares catalogue.EngineSet
	note   words.Message
	// Instead is the address that should be listed in its place, or empty.
	Instead string
	// Guess says that the fault holds only if the crawler spots missing pages.
	Guess bool
}

// JudgePage gives the faults of a listed page.
func JudgePage(p *crawl.Page) []PageFault {
	switch p.Outcome {
	case crawl.Found:
		return judgeContent(p)
	case crawl.Redirects:
		return []PageFault{judgeRedirect(p)}
	case crawl.Missing:
		return []PageFault{{rule: catalogue.PageMissing, cause: missingCause(p), note: p.Trouble()}}
	case crawl.Refused:
		return []PageFault{{rule: catalogue.PageUnverified, cause: refusalCause(p), note: p.Trouble()}}
	default:
		cause := "server-error"
		if p.Failure != nil {
			cause = "no-answer"
		}
		return []PageFault{{rule: catalogue.PageFailed, cause: cause, note: p.Trouble()}}
	}
}

func missingCause(p *crawl.Page) string {
	switch {
	case p.Failure != nil:
		return "no-file"
	case p.Status == http.StatusNotFound, p.Status == http.StatusGone:
		return "not-found"
	default:
		return "client-error"
	}
}

func refusalCause(p *crawl.Page) string {
	switch {
	case p.Failure != nil:
		return "not-read"
	case p.Status == http.StatusUnauthorized:
		return "password"
	case p.Status == http.StatusTooManyRequests:
		return "rate-limit"
	default:
		return "forbidden"
	}
}

func judgeContent(p *crawl.Page) (faults []PageFault) {
	var excluded catalogue.EngineSet
	for i, agent := range Agents {
		if p.Facts.NoIndex.For(agent) {
			excluded |= 1 << i
		}
	}
	if excluded != 0 {
		faults = append(faults, PageFault{rule: catalogue.PageNoindex, cause: causeOfEngines(excluded, catalogue.AllEngines), spares: ^excluded,
			note: words.New("pages.note.directive", words.Text("directive", keepShort(p.Facts.NoIndexBy)))})
	}
	if canonical, other := p.Facts.CanonicalOtherThan(p.URL); other {
		faults = append(faults, PageFault{rule: catalogue.PageNotCanonical, cause: pattern(p.URL, canonical), Instead: keepLong(canonical.Raw),
			note: words.New("pages.note.canonical", words.Text("url", keepShort(canonical.Raw)))})
	}
	switch {
	case len(faults) > 0: // a fact says more than a guess
	case p.Status == http.StatusNoContent, p.Facts.Empty:
		faults = append(faults, PageFault{rule: catalogue.PageSoft404, cause: "empty"})
	case p.LooksMissing:
		faults = append(faults, PageFault{rule: catalogue.PageSoft404, cause: "lookalike", Guess: true})
	}
	return faults
}

func judgeRedirect(p *crawl.Page) PageFault {
	if p.Location.Origin == "" {
		return PageFault{rule: catalogue.PageRedirects, cause: "nowhere", note: p.Trouble()}
	}
	to := words.Text("url", keepShort(p.Location.Raw))
	fault := PageFault{rule: catalogue.PageRedirects, cause: pattern(p.URL, p.Location), Instead: keepLong(p.Location.Raw),
		note: words.New("pages.note.redirect", words.Number("status", p.Status), to)}
	if p.Status < http.StatusMultipleChoices {
		fault.note = words.New("pages.note.refresh", to)
	}
	if p.Location.Key() == p.URL.Key() {
		fault.cause = "loop"
	}
	return fault
}

// pattern names the difference between a listed address and the one that the
// site prefers. One setting of the generator is behind all of a pattern.
func pattern(listed, preferred weburl.URL) string {
	from, to := listed.CleanPath(), preferred.CleanPath()
	sameQuery := weburl.Normalize(listed.Query()) == weburl.Normalize(preferred.Query())
	switch {
	case !fetch.SameSite(listed.Origin, preferred.Origin):
		return "other-site"
	case to == "/" && from != "/" && preferred.Query() == "":
		return "home"
	case listed.Origin.HostPort() != preferred.Origin.HostPort():
		return "www"
	case listed.Origin != preferred.Origin:
		return preferred.Origin.Scheme()
	case from == to && !sameQuery:
		return "query"
	case !sameQuery, from == to:
		return "other"
	case to == from+"/":
		return "add-slash"
	case to+"/" == from:
		return "drop-slash"
	case strings.EqualFold(from, to):
		return "case"
	default:
		return "other"
	}
}

// AddPageFault counts a fault against an entry that lists the page.
func (s *Sheet) AddPageFault(listing Listing, fault PageFault) {
	hit := listing.Hit(fault.rule, fault.cause)
	hit.Spares = fault.spares
	s.Add(hit).Note(fault.note.Key, fault.note.Args...)
}

// AddOrphan counts an entry whose page a whole crawl never came to.
func (s *Sheet) AddOrphan(listing Listing) { s.Add(listing.Hit(catalogue.PageOrphan, "unlinked")) }

// AddUnlisted counts an indexable page that no sitemap lists. The referrer is empty for the home page.
func (s *Sheet) AddUnlisted(address, referrer string) {
	hit := &Hit{Rule: catalogue.PageNotListed, Cause: "linked", Value: address, Page: address}
	if isPaginated(address) {
		hit.Cause = "paginated"
	}
	if added := s.Add(hit); referrer != "" {
		added.Note("pages.note.linked-from", words.Text("url", referrer))
	}
}

// isPaginated tells the later pages of a list, such as "/page/2/" and "?page=2".
func isPaginated(address string) bool {
	address = strings.TrimSuffix(address, "/")
	stem := strings.TrimRight(address, "0123456789")
	if stem == address || !strings.HasSuffix(stem, "/") && !strings.HasSuffix(stem, "=") {
		return false
	}
	stem = stem[:len(stem)-1]
	switch stem[strings.LastIndexAny(stem, "/?&")+1:] {
	case "page", "paged", "pagina":
		return true
	default:
		return false
	}
}
