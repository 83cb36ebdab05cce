package migration

import (
	"math"
	"strconv"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/compare/redirects"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// Conclusion says in one sentence, without its full stop, how the migration stands.
func Conclusion(r *redirects.Result) words.Message { return conclusionOf(r, r.Summary()) }

func conclusionOf(r *redirects.Result, s redirects.Summary) words.Message {
	others := s.All.URLs - s.Safe.URLs
	total := words.Number("total", s.All.URLs)
	var m words.Message
	switch {
	case s.All.URLs == 0:
		return words.New("redirects.conclusion.nothing")
	case others == 0:
		m = words.New("redirects.conclusion.all-safe", words.Count(s.All.URLs))
	case s.Safe.URLs == 0 && s.Worst() == "":
		m = words.New("redirects.conclusion.all-in-doubt", words.Count(s.All.URLs))
	case s.Safe.URLs == 0:
		m = words.New("redirects.conclusion.none-safe", words.Count(s.All.URLs))
	default:
		rest := words.New("redirects.conclusion.others", words.Count(others))
		if s.All.Clicks > 0 {
			rest = words.New("redirects.conclusion.others-clicks", words.Count(others), percentOf(s.All.Clicks-s.Safe.Clicks, s.All.Clicks))
		}
		m = words.New("redirects.conclusion.some-safe", words.Count(s.Safe.URLs), total, words.Nested("others", rest))
	}
	if unverified := s.ByOutcome[redirects.Unverified].URLs; unverified == s.All.URLs {
		m = words.New("redirects.conclusion.none-verified", words.Count(unverified))
	}
	switch {
	case r.Unchecked > 0:
		return words.New("redirects.conclusion.interrupted", words.Count(r.Unchecked), words.Nested("conclusion", m))
	case r.MayBeOneSite:
		return words.New("redirects.conclusion.one-site", words.Nested("conclusion", m))
	case (r.HasCaveat || r.HasWarning) && s.Safe.URLs > 0:
		m = words.New("redirects.conclusion.caveat", words.Nested("conclusion", m))
	}
	return words.New("redirects.conclusion.whole", words.Nested("conclusion", m))
}

// toneOf is the colour of the conclusion. A run that proves little is never green.
func toneOf(r *redirects.Result, s redirects.Summary) report.Severity {
	if s.Worst() == "" && (s.Safe != s.All || r.Unchecked > 0 || r.MayBeOneSite || r.HasCaveat) {
		return report.Warning
	}
	return s.Worst()
}

// percentOf never rounds a part to nothing, or to the whole.
func percentOf(part, whole int) words.Arg {
	percent := strconv.Itoa(int(math.Round(100 * float64(part) / float64(whole))))
	switch {
	case percent == "0" && part > 0:
		return words.Nested("percent", words.New("redirects.under-one-percent"))
	case percent == "100" && part < whole:
		percent = "99"
	}
	return words.Nested("percent", words.New("grid.percent", words.Text("percent", percent)))
}

func outcomeLabel(o redirects.Outcome) words.Message {
	return words.New("redirects.outcome." + string(o))
}

func levelLabel(level report.Severity) words.Message {
	return words.New("report.severity." + string(level))
}

// faultText is the title or the remedy of a fault.
func faultText(o redirects.Outcome, cause redirects.Cause, part string) words.Message {
	if cause.IsAstray() {
		o = redirects.Unlisted
	}
	name := string(o)
	if cause != "" {
		name += "-" + string(cause)
	}
	return words.New("redirects.fault." + name + "." + part)
}

// sizeOf counts URLs and, if there are any, their share of the clicks.
func sizeOf(t, all redirects.Tally) words.Message {
	urls := words.New("report.urls", words.Count(t.URLs))
	if all.Clicks == 0 {
		return urls
	}
	return words.New("redirects.urls-and-clicks", words.Nested("urls", urls), percentOf(t.Clicks, all.Clicks))
}

// patternLine names a group, and where its URLs end.
func patternLine(g redirects.Group, lang words.Lang) string {
	switch {
	case g.Pattern == "":
		return lang.Say("redirects.no-pattern")
	case g.Leads == "":
		return g.Pattern
	}
	return g.Pattern + " → " + g.Leads
}

// wayOf spells the hops after the URL itself, as in "301 → /a 302 → /b 200". An address
// on the host of the one before it is only a path.
func wayOf(u *redirects.URL) string {
	var parts []string
	for i, hop := range u.Hops {
		if i > 0 {
			parts = append(parts, "→", relativeTo(u.Hops[i-1].URL, hop.URL))
		}
		switch {
		case hop.Refresh:
			parts = append(parts, "refresh")
		case hop.Status != 0:
			parts = append(parts, strconv.Itoa(hop.Status))
		}
	}
	return strings.Join(parts, " ")
}

func relativeTo(base, address string) string {
	parts := strings.SplitN(base, "/", 4)
	if len(parts) == 4 {
		if path, sameHost := strings.CutPrefix(address, strings.TrimSuffix(base, parts[3])); sameHost {
			return "/" + path
		}
	}
	return address
}

// notesOf says what else is known of a URL that is not safe.
func notesOf(u *redirects.URL, lang words.Lang) []string {
	var notes []string
	if u.Detail != nil {
		notes = append(notes, u.Detail.In(lang))
	}
	if u.Expected != "" && u.Expected != u.Final() {
		notes = append(notes, lang.Say("redirects.expected", words.Text("url", u.Expected)))
	}
	if u.Suggestion != "" && u.Suggestion != u.Expected {
		notes = append(notes, lang.Say("redirects.suggested", words.Text("url", u.Suggestion)))
	}
	return notes
}
