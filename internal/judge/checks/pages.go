package checks

import (
	"net/http"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// PageFault is what is wrong with a listed page. It is kept until all pages
// are in, and then added for each entry that lists the page.
type PageFault struct {
	rule   *catalogue.Rule
	cause  catalogue.Cause
	exempt catalogue.EngineSet
	note   words.Message
	// Instead is the address that should be listed in its place, or empty.
	Instead string
	// IsGuess says that the fault holds only if the crawler can tell a soft 404 on this site.
	IsGuess bool
}

// JudgePage gives the faults of a listed page.
func JudgePage(p *fetched.Page) []PageFault {
	switch p.Outcome {
	case fetched.Found:
		return judgeContent(p)
	case fetched.Redirects:
		return []PageFault{judgeRedirect(p)}
	case fetched.Missing:
		return []PageFault{{rule: catalogue.PageMissing, cause: missingCause(p), note: p.Explanation()}}
	case fetched.Refused:
		return []PageFault{{rule: catalogue.PageUnverified, cause: refusalCause(p), note: p.Explanation()}}
	default:
		cause := catalogue.Cause("server-error")
		if p.Failure != nil {
			cause = "no-answer"
		}
		return []PageFault{{rule: catalogue.PageFailed, cause: cause, note: p.Explanation()}}
	}
}

func missingCause(p *fetched.Page) catalogue.Cause {
	switch {
	case p.Failure != nil:
		return "no-file"
	case p.Status == http.StatusNotFound, p.Status == http.StatusGone:
		return "not-found"
	default:
		return "client-error"
	}
}

func refusalCause(p *fetched.Page) catalogue.Cause {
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

func judgeContent(p *fetched.Page) (faults []PageFault) {
	var excluded catalogue.EngineSet
	for i, agent := range agents {
		if p.Facts.NoIndex.For(agent) {
			excluded |= 1 << i
		}
	}
	if excluded != 0 {
		faults = append(faults, PageFault{rule: catalogue.PageNoindex, cause: causeOfEngines(excluded, catalogue.AllEngines), exempt: ^excluded,
			note: words.New("pages.note.directive", words.Text("directive", findings.Short(p.Facts.NoIndexBy)))})
	}
	if canonical, other := p.Facts.CanonicalOtherThan(p.URL); other {
		faults = append(faults, PageFault{rule: catalogue.PageNotCanonical, cause: pattern(p.URL, canonical), Instead: findings.Long(canonical.Raw),
			note: words.New("pages.note.canonical", words.Text("url", findings.Short(canonical.Raw)))})
	}
	switch {
	case len(faults) > 0: // a fact says more than a guess
	case p.Status == http.StatusNoContent, p.Facts.Empty:
		faults = append(faults, PageFault{rule: catalogue.PageSoft404, cause: "empty"})
	case p.LooksMissing:
		faults = append(faults, PageFault{rule: catalogue.PageSoft404, cause: "lookalike", IsGuess: true})
	}
	return faults
}

func judgeRedirect(p *fetched.Page) PageFault {
	if p.Location == nil {
		return PageFault{rule: catalogue.PageRedirects, cause: "nowhere", note: p.Explanation()}
	}
	to := words.Text("url", findings.Short(p.Location.Raw))
	fault := PageFault{rule: catalogue.PageRedirects, cause: pattern(p.URL, *p.Location), Instead: findings.Long(p.Location.Raw),
		note: words.New("pages.note.redirect", words.Number("status", p.Status), to)}
	if p.Status < http.StatusMultipleChoices {
		fault.note = words.New("pages.note.refresh", to)
	}
	if p.Location.String() == p.URL.String() {
		fault.cause = "loop"
	}
	return fault
}

// pattern names the difference between a listed address and the one that the
// site prefers. One setting of the generator is behind all of a pattern.
func pattern(listed, preferred weburl.URL) catalogue.Cause {
	from, to := listed.CleanPath(), preferred.CleanPath()
	sameQuery := weburl.Normalize(listed.Query()) == weburl.Normalize(preferred.Query())
	switch {
	case !weburl.SameSite(listed.Origin, preferred.Origin):
		return "other-site"
	case to == "/" && from != "/" && preferred.Query() == "":
		return "home"
	case listed.Origin.HostPort() != preferred.Origin.HostPort():
		return "www"
	case listed.Origin != preferred.Origin:
		return catalogue.Cause(preferred.Origin.Scheme())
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
func (c *Checked) AddPageFault(logged LoggedEntry, fault PageFault) {
	o := logged.occurrence(fault.rule, fault.cause)
	o.Exempt = fault.exempt
	c.Findings.Add(o).Note(fault.note.Key, fault.note.Args...)
}

// AddOrphan counts an entry whose page a whole crawl never came to.
func (c *Checked) AddOrphan(logged LoggedEntry) {
	c.Findings.Add(logged.occurrence(catalogue.PageOrphan, "unlinked"))
}

// AddUnlisted counts an indexable page that no sitemap lists. The referrer is empty for the home page.
func AddUnlisted(found *findings.Collector, address, referrer string) {
	o := &findings.Occurrence{Rule: catalogue.PageNotListed, Cause: "linked", Value: address, Page: address}
	if isPaginated(address) {
		o.Cause = "paginated"
	}
	if record := found.Add(o); referrer != "" {
		record.Note("pages.note.linked-from", words.Text("url", referrer))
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
