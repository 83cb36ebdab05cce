package model

import (
	"time"

	"github.com/sitemapctl/sitemapctl/report"
)

// Memory is what a run needs from the earlier runs of its site to tell what has
// changed. It is stored in the column sites.memory. Days are counted by [Day].
type Memory struct {
	// ByFile is false until a site has had a run that compared file by file, which format 1 did not.
	ByFile bool `json:"by_file,omitempty"`
	// Reported has the findings for which format 1 had sent an alert. The first run that reads the site empties it.
	Reported []ReportedFinding `json:"open,omitempty"`

	// WasRead says that some run has read a sitemap of the site.
	WasRead bool                 `json:"was_read,omitempty"`
	Files   map[string]FileState `json:"files,omitempty"`
	Faults  []Fault              `json:"faults,omitempty"`
	Robots  RobotsState          `json:"robots,omitzero"`
	Drop    Drop                 `json:"drop,omitzero"`
	// Peak is the highest recent count of URLs, reached on PeakOn.
	Peak   int `json:"peak,omitempty"`
	PeakOn int `json:"peak_on,omitempty"`

	// Episodes has the present episode of each kind of incident. Errors are not here, because each fault has its own.
	Episodes map[IncidentKind]Episode `json:"spells,omitempty"`
	// Endings counts how often each problem has ended lately, so that one which keeps returning can be recognised.
	Endings map[string]Endings `json:"endings,omitempty"`

	// NearLimit has how near each file of the limit incident has come.
	NearLimit map[string]Nearness `json:"near_limit,omitempty"`
	// LimitWarnedOn has the day on which each file was last forecast to reach a limit soon.
	LimitWarnedOn map[string]int `json:"warned,omitempty"`

	// ContentHash is a hash of the URLs and their lastmod values.
	ContentHash string `json:"content,omitempty"`
	// ChangedOn has the last few days on which ContentHash changed.
	ChangedOn []int `json:"changed_on,omitempty"`
	Stale     bool  `json:"stale,omitempty"`

	// HomeWorked says that some run has seen the site's real home page.
	HomeWorked bool `json:"home_worked,omitempty"`
	// PagesWereVerified says that some run could verify at least three quarters of its sample.
	PagesWereVerified bool `json:"pages_were_verified,omitempty"`
	// Sampled has, for each file, the hash of the last page that this round of samples took.
	Sampled map[string]uint64 `json:"sampled,omitempty"`
}

// FileState is a sitemap as it was when it was last read whole.
type FileState struct {
	Parent string `json:"parent,omitempty"`
	// Entries is 0 for an index, and Skipped counts its entries that led to no file.
	Entries int `json:"entries,omitempty"`
	Skipped int `json:"skipped,omitempty"`
	// Lost counts, for each engine that was judged for, the entries that the file's errors cost it.
	Lost map[report.Engine]int `json:"lost,omitempty"`
	// Hash adds up the hashes of its URLs and their lastmod values.
	Hash uint64 `json:"hash,omitempty"`

	// UnreadSince is 0 if the last run read the file whole.
	UnreadSince int `json:"unread_since,omitempty"`
	// Behind is set for a file that nothing names any more. It is the address of an unread index or robots.txt that may still name it.
	Behind string `json:"behind,omitempty"`

	// SeriesSize is how many shards its series had. The shard's growth is measured
	// from BaseEntries, and GrewOn is the day on which it last grew.
	SeriesSize  int `json:"series_size,omitempty"`
	BaseEntries int `json:"mark,omitempty"`
	GrewOn      int `json:"grew_on,omitempty"`
}

// FindingKey identifies a finding from run to run, whatever its file or line.
type FindingKey struct {
	Rule     string          `json:"rule"`
	Cause    string          `json:"cause"`
	Severity report.Severity `json:"severity"`
}

// ReportedFinding is a finding as format 1 kept it.
type ReportedFinding struct {
	FindingKey
	// Files are the first ten sitemaps that had it. A finding about the site as a whole has none.
	Files []string `json:"files,omitempty"`
}

// Fault is a finding in one file that no run has yet shown to be resolved.
type Fault struct {
	FindingKey
	// File is empty for a fault of the listed pages, which are sampled across all files.
	File string `json:"file,omitempty"`
	// Unread says that the fault is the reason why the file cannot be read. When the reason changes, it is still
	// the same fault. Failing says that the server gave no answer, or an error that may pass.
	Unread  bool `json:"unread,omitempty"`
	Failing bool `json:"failing,omitempty"`
	// Count is how often it occurs, and BaseCount is the count from which its growth is measured.
	Count     int `json:"count"`
	BaseCount int `json:"told,omitempty"`
	// FallsBackAt is the count at which a high count that was announced has fallen back, or 0.
	// LowRuns counts the runs in a row in which the count was that low.
	FallsBackAt int `json:"falls_back_at,omitempty"`
	LowRuns     int `json:"low_runs,omitempty"`
	// Pages are the first few pages that were seen to have it, and PageFiles the files that list them.
	Pages     []string `json:"pages,omitempty"`
	PageFiles []string `json:"page_files,omitempty"`
	// Engines are those for which it has its severity, and Ignores are the
	// settings that ignored its rule for some paths when it was last seen.
	Engines []report.Engine `json:"engines,omitempty"`
	Ignores []string        `json:"ignores,omitempty"`
	// Incident is the first run of the incident that it belongs to. Only errors have one.
	Incident int64 `json:"incident,omitempty"`
	Episode
}

// Episode is the time during which a problem counts as present. A problem is
// a fault, or the cause of any other kind of incident.
type Episode struct {
	// Flapping says that the problem keeps returning, so that one good run does not end it.
	Flapping bool `json:"flapping,omitempty"`
	// GoodRuns counts the runs without the problem since GoodSince.
	GoodRuns  int       `json:"calm,omitempty"`
	GoodSince time.Time `json:"calm_since,omitzero"`
	// BadRuns counts the runs with a flapping problem since BadSince.
	BadRuns  int       `json:"bad_runs,omitempty"`
	BadSince time.Time `json:"bad_since,omitzero"`
}

// Endings records how one problem has come and gone in recent runs.
type Endings struct {
	Count int `json:"count"`
	// Episodes counts its flapping episodes, and Age the runs since the last change.
	Episodes int `json:"spells,omitempty"`
	Age      int `json:"age,omitempty"`
}

// RobotsState is what is remembered of the last robots.txt that could be read and was not empty.
type RobotsState struct {
	Seen  bool     `json:"seen,omitempty"`
	Named []string `json:"named,omitempty"`
	// Unread says that the last run could not read robots.txt, and so counted the URLs that it blocks as usable.
	Unread bool `json:"unread,omitempty"`
}

// Drop is a loss of URLs. Its incident stays open until they return.
type Drop struct {
	// Lost counts the URLs that left, out of Before.
	Lost   int `json:"lost"`
	Before int `json:"before"`
	// Floor is the count that a site which shrank little by little must reach again.
	Floor int `json:"floor,omitempty"`
}

// Nearness is how near a file has come to a limit.
type Nearness uint8

// The degrees of nearness.
const (
	FarFromLimit Nearness = iota
	FullInAMonth
	NearlyFull
	FullInAWeek
)

// RobotsVersion is a robots.txt as one run found it.
type RobotsVersion struct {
	At   time.Time
	Text string
}
