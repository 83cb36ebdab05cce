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
	// Overview is nil for a run of format 1, until its report has been read again.
	Overview *Overview
}

// Overview is what a run's report says of the site, in the report's own counts.
type Overview struct {
	// Errors and Warnings count a fault that several files share once.
	Errors   int                             `json:"errors,omitempty"`
	Warnings int                             `json:"warnings,omitempty"`
	Verdicts map[report.Engine]report.Status `json:"verdicts,omitempty"`
	Level    report.ConclusionLevel          `json:"level"`
}

// Shown is the run's Overview. For a run that has none yet, it is estimated from the Outcome.
func (r Run) Shown() Overview {
	if r.Overview != nil {
		return *r.Overview
	}
	shown := Overview{Errors: r.Errors, Warnings: r.Warnings, Verdicts: r.Verdicts, Level: report.ConclusionUnknown}
	if r.Errors+r.Warnings > 0 {
		shown.Level = report.ConclusionAttention
	} else if r.Complete {
		shown.Level = report.ConclusionOK
	}
	return shown
}

// Known is how many URLs the site had, with those of unread files carried forward. ok is false for a run that
// read nothing. A run of format 1 carried nothing forward. Only such a run has Verdicts.
func (o Outcome) Known() (urls int, ok bool) {
	return o.URLs + o.Carried, o.Complete || o.Partial || o.Verdicts != nil && o.URLs > 0
}

// Round counts the pages that the samples have checked since they last began again from the first page.
type Round struct {
	Checked int `json:"checked"`
	Pages   int `json:"pages"`
}

// Outcome is what lists and charts show of a run, without opening its report.
type Outcome struct {
	Complete bool `json:"complete,omitempty"`
	URLs     int  `json:"urls,omitempty"`
	Errors   int  `json:"errors,omitempty"`
	Warnings int  `json:"warnings,omitempty"`
	// Partial says that some sitemaps were read, though not all. Carried counts
	// the entries that the others had when they were last read.
	Partial bool `json:"partial,omitempty"`
	Carried int  `json:"carried,omitempty"`
	// Added and Removed compare each file that was read with its last reading.
	Added   int `json:"added,omitempty"`
	Removed int `json:"removed,omitempty"`
	// Verdicts has each engine's worst status over the files. Only format 1 wrote it.
	Verdicts map[report.Engine]report.Status `json:"verdicts,omitempty"`
	// Fullest is the size of the file that is nearest to a limit. Shards do not count.
	Fullest Size `json:"fullest,omitzero"`
	// Outgrowing are the files that are named like shards, but grow without being split.
	Outgrowing []string `json:"outgrowing,omitempty"`
	Round      Round    `json:"round,omitzero"`
	// LimitAt is the first day on which a file is forecast to reach a limit.
	LimitAt time.Time `json:"limit_at,omitzero"`
	// HomeDown says that the home page was down, which a report gives only as a note.
	HomeDown bool `json:"home_down,omitempty"`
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
