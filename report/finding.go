package report

// Finding is one cause of one rule in one file, however often it occurs.
type Finding struct {
	// Rule is an id that `sitemapctl rules` explains.
	Rule string `json:"rule"`
	// Cause is a short stable word that tells a rule's findings apart.
	Cause string `json:"cause"`
	// Severity is the highest level in Engines.
	Severity Severity `json:"severity"`
	Owner    Owner    `json:"owner"`
	// Fixable says that `sitemapctl fix` repairs it.
	Fixable bool `json:"fixable"`
	// Known says that the baseline report has this finding too, so it cannot fail the run.
	Known bool `json:"known,omitempty"`
	// Engines has a level for each chosen engine that objects.
	Engines map[Engine]Severity `json:"engines"`
	Count   int                 `json:"count"`
	// Message says what is wrong, and Help what to do next.
	Message string `json:"message"`
	Help    string `json:"help"`
	// SharedMessage is a Message that counts this finding in all the files of the target. It is empty
	// if only one file has the finding, or if no one sentence fits them all.
	SharedMessage string `json:"shared_message,omitempty"`
	// PlatformHelp says where to correct the fault on the site's platform, if that is known.
	PlatformHelp string `json:"platform_help,omitempty"`
	// Examples are the first occurrences. A finding with no place has none.
	Examples []Example `json:"examples"`
}

// Example is one occurrence of a finding.
type Example struct {
	// Line and Column count from 1, columns in characters. They are 0 for a
	// page that no sitemap lists.
	Line   int `json:"line"`
	Column int `json:"column"`
	// Value is what is at fault. Passwords are masked and long values cut.
	Value string `json:"value"`
	// Page is the URL of the entry that the occurrence is in.
	Page string `json:"page,omitempty"`
	// Note is what is known of this occurrence alone, such as the right value.
	Note    string   `json:"note,omitempty"`
	Excerpt *Excerpt `json:"excerpt,omitempty"`
}

// Excerpt is the part of a line around a fault, as the file has it.
type Excerpt struct {
	Before string `json:"before"`
	Fault  string `json:"fault"`
	After  string `json:"after"`
}

// Severity is how much a finding matters.
type Severity string

// The severities, from the lowest.
const (
	Note    Severity = "note"
	Warning Severity = "warning"
	Error   Severity = "error"
)

// AtLeast reports whether s is as severe as other, or more severe.
func (s Severity) AtLeast(other Severity) bool { return s.rank() >= other.rank() }

func (s Severity) rank() int {
	switch s {
	case Note:
		return 1
	case Warning:
		return 2
	case Error:
		return 3
	}
	return 0
}

// Owner is who must act on a finding.
type Owner string

// The owners.
const (
	// Server is whoever administers the web server.
	Server Owner = "server"
	// Generator is whoever runs the program that writes the sitemap.
	Generator Owner = "generator"
)
