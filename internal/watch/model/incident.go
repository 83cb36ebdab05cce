package model

import "time"

// IncidentKind is the kind of thing that went wrong.
type IncidentKind string

// The kinds.
const (
	OutageIncident  IncidentKind = "outage"
	ErrorsIncident  IncidentKind = "errors"
	DropIncident    IncidentKind = "urls-dropped"
	RobotsIncident  IncidentKind = "robots"
	HomeIncident    IncidentKind = "home-page"
	PagesIncident   IncidentKind = "pages-unverified"
	LimitIncident   IncidentKind = "limit-approaching"
	StaleIncident   IncidentKind = "sitemap-stale"
	FailureIncident IncidentKind = "watch-failed"
)

// IncidentState says whether an incident needs action.
type IncidentState string

// The states.
const (
	Open         IncidentState = "open"
	Acknowledged IncidentState = "acknowledged"
	Closed       IncidentState = "closed"
)

// IncidentKey identifies an incident within its site, even before it has an id.
// A run opens at most one incident of each kind.
type IncidentKey struct {
	Kind     IncidentKind
	FirstRun int64
}

// Incident is one thing that went wrong with a site, from its beginning to its end.
type Incident struct {
	IncidentKey
	ID, SiteID int64
	SiteURL    string
	State      IncidentState
	// Health is the best health that the site can have while the incident is open.
	Health Health
	// Texts says what is wrong. Its first line is a headline.
	Texts Texts
	// WorsenedAt is when it opened or last grew.
	OpenedAt, WorsenedAt, AcknowledgedAt, ClosedAt time.Time
}

// Change is what a run did to an incident.
type Change string

// The changes. An incident that grows is open again, even if it was acknowledged.
const (
	Opened Change = "opened"
	Grew   Change = "grew"
	Eased  Change = "eased"
	// Returned is for a problem that keeps coming and going.
	Returned Change = "returned"
	Ended    Change = "ended"
	// Restated only brings the incident's summary up to date, and is not kept in its history.
	Restated Change = "restated"
)

// Step is one entry in the history of an incident.
type Step struct {
	IncidentKey
	Change Change
	RunID  int64
	At     time.Time
	Texts  Texts
	// Health and Summary replace the incident's Health and Texts, unless it has ended.
	Health  Health
	Summary Texts
}
