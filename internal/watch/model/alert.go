package model

import (
	"time"

	"github.com/sitemapctl/sitemapctl/report"
)

// Event is a kind of change that raises an alert.
type Event string

// The events.
const (
	ErrorsAppeared   Event = "errors-appeared"
	ErrorsCleared    Event = "errors-cleared"
	URLsDropped      Event = "urls-dropped"
	LimitApproaching Event = "limit-approaching"
	SitemapStale     Event = "sitemap-stale"
)

// Alert tells of one change. In a [Result] it has only its Event and Texts,
// and the store fills in the rest.
type Alert struct {
	// ID is the same in every delivery of the alert.
	ID            string
	Event         Event
	Texts         Texts
	SiteID, RunID int64
	SiteURL       string
	RaisedAt      time.Time
}

// AlertState is what a run needs from the earlier runs of its site to tell what
// has changed. It is stored in the column sites.memory. Days are counted by [Day].
type AlertState struct {
	OpenFindings []OpenFinding `json:"open,omitempty"`
	// LimitWarnedOn has the day on which each file was last forecast to reach a limit soon.
	LimitWarnedOn map[string]int `json:"warned,omitempty"`
	// ContentHash is a hash of the URLs and their lastmod values.
	ContentHash string `json:"content,omitempty"`
	// ChangedOn has the last few days on which ContentHash changed.
	ChangedOn []int `json:"changed_on,omitempty"`
	Stale     bool  `json:"stale,omitempty"`
}

// FindingKey identifies a finding from run to run, whatever its file or line.
type FindingKey struct {
	Rule     string          `json:"rule"`
	Cause    string          `json:"cause"`
	Severity report.Severity `json:"severity"`
}

// OpenFinding is a finding that no run has yet shown to be resolved.
type OpenFinding struct {
	FindingKey
	// Files are the first few sitemaps that had it. A finding about the site as a whole has none.
	Files []string `json:"files,omitempty"`
	// Pages are the first few pages that had it, if it was found by fetching them.
	Pages []string `json:"pages,omitempty"`
}
