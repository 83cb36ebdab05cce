package redirects

import "github.com/sitemapctl/sitemapctl/report"

// Outcome is what became of an old URL.
type Outcome string

// The outcomes.
const (
	Unverified   Outcome = "unverified"
	Loop         Outcome = "loop"
	Failed       Outcome = "failed"
	Gone         Outcome = "gone"
	Lost         Outcome = "lost"
	WrongTarget  Outcome = "wrong-target"
	ToHome       Outcome = "to-home"
	NotIndexable Outcome = "not-indexable"
	Temporary    Outcome = "temporary"
	Chain        Outcome = "chain"
	Unlisted     Outcome = "unlisted"
	Moved        Outcome = "moved"
	Kept         Outcome = "kept"
)

// Outcomes are in the order in which they are tried. A URL gets the first that applies.
var Outcomes = [...]Outcome{Unverified, Loop, Failed, Gone, Lost, WrongTarget, ToHome, NotIndexable, Temporary, Chain, Unlisted, Moved, Kept}

// level is empty for an outcome that is no fault.
func (o Outcome) level() report.Severity {
	switch o {
	case Loop, Failed, Lost, WrongTarget, ToHome, NotIndexable:
		return report.Error
	case Unverified, Gone, Temporary, Chain, Unlisted:
		return report.Warning
	}
	return ""
}

// Cause tells apart the reasons for one outcome, where they need different advice.
type Cause string

// The causes. An outcome that needs no further reason has no cause.
const (
	// These lead to Unverified.
	Refused        Cause = "refused"
	ClosedToUs     Cause = "robots"
	ClosedToAll    Cause = "robots-engines"
	InvalidAddress Cause = "invalid-address"
	PrivateURL     Cause = "private-url"
	GaveUp         Cause = "gave-up"
	// These lead to Loop.
	Circle      Cause = "circle"
	TooManyHops Cause = "too-many-hops"
	// These lead to Failed.
	ServerError Cause = "server-error"
	NoAnswer    Cause = "no-answer"
	BadLocation Cause = "bad-location"
	PrivateHop  Cause = "private-hop"
	// These go with Gone.
	Planned    Cause = "planned"
	AgainstMap Cause = "against-map"
	// These lead to Lost.
	NoRedirect    Cause = "no-redirect"
	TargetMissing Cause = "target-missing"
	Soft404       Cause = "soft-404"
	ShowsHome     Cause = "shows-home"
	Placeholder   Cause = "placeholder"
	CatchAll      Cause = "catch-all"
	// These lead to NotIndexable.
	NoIndex        Cause = "noindex"
	ClosedToEngine Cause = "closed-to-engine"
	// These lead to Temporary.
	TemporaryStatus Cause = "status"
	Refresh         Cause = "refresh"
	// These lead to Unlisted.
	NotInSitemap       Cause = "not-in-sitemap"
	LeftBehind         Cause = "left-behind"
	OtherSite          Cause = "other-site"
	NotCanonical       Cause = "not-canonical"
	CanonicalHome      Cause = "canonical-home"
	CanonicalElsewhere Cause = "canonical-other-site"
	// These go with Moved. The redirect works, but its target is in doubt. SameName also goes with Gone.
	StillListed  Cause = "still-listed"
	SameName     Cause = "same-name"
	SharedTarget Cause = "shared-target"
)

// IsAstray is true of the causes of Unlisted that also go with Temporary and Chain. They say that the way ends in the wrong place.
func (c Cause) IsAstray() bool {
	return c == OtherSite || c == CanonicalHome || c == CanonicalElsewhere
}
