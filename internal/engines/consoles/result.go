package consoles

import (
	"slices"
	"time"

	"github.com/sitemapctl/sitemapctl/report"
)

const schema = 1

// Result is plain data, which can be stored as JSON and put into words later by [Result.In].
type Result struct {
	Schema int    `json:"schema"`
	Site   string `json:"site"`
	// Consoles leaves out those that have no credential.
	Consoles map[report.Engine]Console `json:"consoles"`
}

// State is how asking a console went.
type State string

// The states.
const (
	OK          State = "ok"
	NotVerified State = "not-verified"
	Refused     State = "refused"
	Failed      State = "failed"
)

// Console is one console's answer.
type Console struct {
	State State `json:"state"`
	// Property is the console's name for the site, and Account is the address of Google's service account.
	Property string `json:"property,omitempty"`
	Account  string `json:"account,omitempty"`
	// Cause is a short, stable word for any State but OK. Detail quotes the console or the network.
	Cause  Cause  `json:"cause,omitempty"`
	Detail string `json:"detail,omitempty"`
	// Message says what to do.
	Message string `json:"message,omitempty"`
	// Sitemaps are the site's own, and then those that only the console knows.
	Sitemaps []Sitemap `json:"sitemaps"`
}

// Sitemap has what a console says of one file, and our verdict on it. A value that is not known is nil.
type Sitemap struct {
	URL   string `json:"url"`
	Known bool   `json:"known"`
	// Ours says that the site names the file today, and TopLevel that no index of the site does.
	Ours     bool `json:"on_site"`
	TopLevel bool `json:"top_level"`

	LastRead *time.Time `json:"last_read"`
	Errors   *int       `json:"errors"`
	Warnings int        `json:"warnings,omitempty"`
	URLs     *int       `json:"urls"`
	// Status is Bing's word for a failure.
	Status string `json:"status,omitempty"`

	Predicted report.Status `json:"predicted,omitempty"`
	// Rule is the one that weighs most in the prediction.
	Rule string `json:"rule,omitempty"`
	// Entries is our own count.
	Entries   int   `json:"entries,omitempty"`
	Agrees    *bool `json:"agrees"`
	Submitted bool  `json:"submitted,omitempty"`
	// Note is empty when both sides find the file sound. Explanation puts it into words.
	Note        Note   `json:"reason,omitempty"`
	Explanation string `json:"message,omitempty"`
}

// Note is what there is to say about a sitemap.
type Note string

// The notes.
const (
	// The two sides disagree, for this likely reason.
	OlderVersion Note = "older-version"
	SeesMore     Note = "sees-more"
	NotNoticed   Note = "not-noticed"

	BothSeeErrors  Note = "both-see-errors"
	NotReadYet     Note = "not-read-yet"
	NotPredicted   Note = "not-predicted"
	KnownElsewhere Note = "known-elsewhere"
	OnlyInConsole  Note = "only-in-console"

	// The console does not know the file.
	Lacking        Note = "lacking"
	LackingUnsound Note = "lacking-unsound"
	LackingUnseen  Note = "lacking-unseen"
	ChildNotListed Note = "child-not-listed"
	JustSubmitted  Note = "submitted"
	SubmitFailed   Note = "submit-failed"
)

// HasErrors reports whether the console reports any.
func (s Sitemap) HasErrors() bool { return s.Errors != nil && *s.Errors > 0 }

// IsLacking is true for a top-level sitemap that the console does not know.
func (s Sitemap) IsLacking() bool { return s.TopLevel && !s.Known }

func (s Sitemap) Disagrees() bool { return s.Agrees != nil && !*s.Agrees }

// AllAnswered reports whether every State is OK.
func (r Result) AllAnswered() bool {
	return len(r.where(func(c Console) bool { return c.State != OK })) == 0
}

// HasFaults reports whether a console reports errors or lacks a top-level sitemap.
func (r Result) HasFaults() bool {
	return len(r.where(has(Sitemap.HasErrors))) > 0 || len(r.where(has(Sitemap.IsLacking))) > 0
}

// where lists the engines whose consoles were asked and pass the test.
func (r Result) where(test func(Console) bool) []report.Engine {
	return slices.DeleteFunc(slices.Clone(Engines), func(engine report.Engine) bool {
		console, asked := r.Consoles[engine]
		return !asked || !test(console)
	})
}

func has(test func(Sitemap) bool) func(Console) bool {
	return func(c Console) bool { return slices.ContainsFunc(c.Sitemaps, test) }
}

// failedBy records why asking the console failed. Only the first problem is kept.
func (c Console) failedBy(p *problemError) Console {
	if c.State == OK {
		c.State = p.cause.state()
		c.Cause = p.cause
		c.Detail = p.detail
	}
	return c
}
