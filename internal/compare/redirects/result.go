package redirects

import (
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// Result is what became of the old URLs. It holds no password.
type Result struct {
	// Home is the new site's address.
	Home string
	// URLs have the most clicks first, and are otherwise in the order given.
	URLs []URL
	// HasClicks says that the old URLs came with their clicks.
	HasClicks bool
	// Unchecked counts the old URLs that an interruption left out of URLs.
	Unchecked int
	// Remarks are what a reader must know before trusting the outcomes.
	Remarks []words.Message
	// HasCaveat says that a remark puts URLs in doubt that count as safe.
	HasCaveat bool
	// HasWarning says that a remark is as grave as a warning, such as a robots.txt that keeps some engine from redirects.
	HasWarning bool
	// MayBeOneSite says that every old URL is in the new sitemap, and that none
	// redirects. The old list may then have come from the new site.
	MayBeOneSite bool
}

// URL is an old URL and its outcome.
type URL struct {
	URL     string
	Clicks  int
	Outcome Outcome
	Cause   Cause
	// Hops begin with the URL itself. They are empty if it is no valid address.
	Hops []Hop
	// Detail explains the outcome, such as why the last hop did not answer. It may be nil.
	Detail *words.Message
	// Expected is where the map sends the URL, if it names it. It is 404 or 410 for a page that is to be removed.
	Expected string
	// Suggestion is the listed page that a lost URL most likely became, if one stands out.
	Suggestion string
	Confidence float64
	// isSiteWide says that most of the old URLs have this one's fault.
	isSiteWide bool
}

// Hop is one address on the way, and its answer.
type Hop struct {
	URL string `json:"url"`
	// Status is 0 if there was no answer, or the address was not asked for.
	Status int `json:"status"`
	// Refresh says that the page leads on by a meta tag or a Refresh header.
	Refresh bool `json:"refresh,omitempty"`
}

// Final is the last address that the URL led to.
func (u *URL) Final() string {
	if len(u.Hops) == 0 {
		return u.URL
	}
	return u.Hops[len(u.Hops)-1].URL
}

// Tally is a number of URLs, and their clicks.
type Tally struct{ URLs, Clicks int }

func (t *Tally) add(u *URL) {
	t.URLs++
	t.Clicks += u.Clicks
}

// Summary adds up a result. A redirect whose target is in doubt counts only in All and ByOutcome.
type Summary struct {
	All, Safe, Errors, Warnings Tally
	ByOutcome                   map[Outcome]Tally
	Suggestions                 int
	// Levels has, for each outcome, the gravest level among its URLs. A note does not count.
	Levels     map[Outcome]report.Severity
	hasWarning bool
}

// Summary adds up the URLs.
func (r *Result) Summary() Summary {
	s := Summary{ByOutcome: map[Outcome]Tally{}, Levels: map[Outcome]report.Severity{}, hasWarning: r.HasWarning}
	for i := range r.URLs {
		u := &r.URLs[i]
		s.All.add(u)
		level := u.Level()
		if level.AtLeast(report.Warning) && level.AtLeast(s.Levels[u.Outcome]) {
			s.Levels[u.Outcome] = level
		}
		switch level {
		case report.Error:
			s.Errors.add(u)
		case report.Warning:
			s.Warnings.add(u)
		case "":
			s.Safe.add(u)
		}
		tally := s.ByOutcome[u.Outcome]
		tally.add(u)
		s.ByOutcome[u.Outcome] = tally
		if u.Suggestion != "" {
			s.Suggestions++
		}
	}
	return s
}

// Worst is the gravest level of any outcome, or empty if none is a fault.
func (s Summary) Worst() report.Severity {
	switch {
	case s.Errors.URLs > 0:
		return report.Error
	case s.Warnings.URLs > 0, s.hasWarning:
		return report.Warning
	}
	return ""
}
