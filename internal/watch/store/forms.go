package store

import (
	"net/http"
	"time"

	"github.com/sitemapctl/sitemapctl/report"
)

// The types of this file are stored as JSON. A field may be added; none may be
// renamed or given another meaning.

// Settings say how a site is checked.
type Settings struct {
	// Engines is empty for all of them.
	Engines []report.Engine `json:"engines,omitempty"`
	// Ignore has the values of --ignore.
	Ignore []string    `json:"ignore,omitempty"`
	Header http.Header `json:"header,omitempty"`
	// Sample is how many listed pages are fetched.
	Sample int `json:"sample,omitempty"`
}

// Outcome is what lists and charts show of a run, without opening its report.
type Outcome struct {
	Complete bool `json:"complete,omitempty"`
	URLs     int  `json:"urls,omitempty"`
	Errors   int  `json:"errors,omitempty"`
	Warnings int  `json:"warnings,omitempty"`
	// Added and Removed compare a complete run with the last complete one.
	Added   int `json:"added,omitempty"`
	Removed int `json:"removed,omitempty"`
	// Verdicts has each engine's worst status over the files.
	Verdicts map[report.Engine]report.Status `json:"verdicts,omitempty"`
	// Fullest is the file nearest to a limit, shards aside.
	Fullest Size `json:"fullest,omitzero"`
	// LimitAt is the first day on which a file is forecast to reach a limit.
	LimitAt time.Time `json:"limit_at,omitzero"`
	// Stale says that the sitemap used to change and has stopped.
	Stale    bool  `json:"stale,omitempty"`
	New      []Key `json:"new,omitempty"`
	Resolved []Key `json:"resolved,omitempty"`
}

// Size is how much a file holds.
type Size struct {
	Entries int   `json:"entries"`
	Bytes   int64 `json:"bytes"`
}

// Key is a finding as it is compared from run to run, whatever its file or line.
type Key struct {
	Rule     string          `json:"rule"`
	Cause    string          `json:"cause"`
	Severity report.Severity `json:"severity"`
}

// Memory is what one run must know of those before it to tell what changed.
type Memory struct {
	Open []OpenFinding `json:"open,omitempty"`
	// Warned has the day on which each file was last forecast to reach a limit soon.
	Warned map[string]int `json:"warned,omitempty"`
	// Content stands for the URLs and their lastmod values.
	Content string `json:"content,omitempty"`
	// ChangedOn has the last few days on which Content changed.
	ChangedOn []int `json:"changed_on,omitempty"`
	Stale     bool  `json:"stale,omitempty"`
}

// OpenFinding is a finding that has not been seen to go.
type OpenFinding struct {
	Key
	// Files are the first few sitemaps that had it. There are none for a site's own.
	Files []string `json:"files,omitempty"`
	// Pages are the first few that had it, if it was found by fetching them.
	Pages []string `json:"pages,omitempty"`
}

// Texts has one text in each language, by two-letter code. Words are stored
// rather than message keys, which later releases are thus free to change.
type Texts map[string]string
