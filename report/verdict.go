package report

// Engine is a search engine, or the sitemap protocol, whose published rules are applied.
type Engine string

// The engines. Protocol is the text of sitemaps.org.
const (
	Protocol Engine = "protocol"
	Yandex   Engine = "yandex"
	Google   Engine = "google"
	Bing     Engine = "bing"
)

// Verdict predicts, from published rules, what an engine makes of a file.
type Verdict struct {
	Status Status `json:"status"`
	// Usable counts the entries that the engine can use.
	Usable int `json:"usable"`
	// Rule is the rule that weighs most in any status but Accepted.
	Rule string `json:"rule,omitempty"`
	Stop *Stop  `json:"stop,omitempty"`
}

// TargetVerdicts has a verdict for each chosen engine. A [Target] holds a
// pointer to it, so that targets can be compared with ==.
type TargetVerdicts map[Engine]TargetVerdict

// TargetVerdict predicts what an engine makes of all the files and pages of a target.
type TargetVerdict struct {
	Status Status `json:"status"`
	// Usable counts the entries that the engine can use. It leaves out the
	// files that were not read, and the pages that an audit did not check.
	Usable int `json:"usable"`
	// Lost counts the entries that the engine is known not to use.
	Lost int `json:"lost"`
	// Rule is the rule that weighs most in any status but Accepted.
	Rule string `json:"rule,omitempty"`
}

// Status is the outcome of a verdict.
type Status string

// The statuses.
const (
	// Accepted: every entry is usable.
	Accepted Status = "accepted"
	// Partial: errors cost some entries.
	Partial Status = "partial"
	// Stopped: the engine gives up before the end.
	Stopped Status = "stopped"
	// Rejected: errors cost the file, or all its entries.
	Rejected Status = "rejected"
	// Unknown: this tool was refused or gave up. The engine may still be able to read the file.
	Unknown Status = "unknown"
)

// Stop is the first place where an engine quits reading.
type Stop struct {
	Reason StopReason `json:"reason"`
	Line   int        `json:"line"`
	// Hidden counts the errors that the engine's own report would not show.
	Hidden int `json:"hidden"`
}

// StopReason is why an engine quits reading.
type StopReason string

// The reasons to stop.
const (
	NotWellFormed      StopReason = "not-well-formed"
	LeadingInvalidURLs StopReason = "leading-invalid-urls"
	TooManyErrors      StopReason = "too-many-errors"
)
