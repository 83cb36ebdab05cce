package model

import (
	"time"

	"github.com/sitemapctl/sitemapctl/report"
)

// State is how far a run has come.
type State string

// A run is Done whatever it found. It is Failed only by a fault of the service itself.
const (
	Queued  State = "queued"
	Running State = "running"
	Done    State = "done"
	Failed  State = "failed"
)

// Run is one check of a watched site.
type Run struct {
	ID, SiteID           int64
	State                State
	QueuedAt, FinishedAt time.Time
	Outcome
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
	// Fullest is the size of the file that is nearest to a limit. Shards do not count.
	Fullest Size `json:"fullest,omitzero"`
	// LimitAt is the first day on which a file is forecast to reach a limit.
	LimitAt time.Time `json:"limit_at,omitzero"`
	// Stale says that the sitemap used to change and has stopped.
	Stale    bool         `json:"stale,omitempty"`
	New      []FindingKey `json:"new,omitempty"`
	Resolved []FindingKey `json:"resolved,omitempty"`
}

// Backlog is the unfinished work of all the processes that share a database.
type Backlog struct {
	// Queued and Running count runs.
	Queued, Running int
	// Unsent counts the deliveries of alerts that are still to be made.
	Unsent int
	// Workers counts the processes that take jobs.
	Workers int
}
