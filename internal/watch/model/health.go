package model

import (
	"maps"
	"slices"

	"github.com/sitemapctl/sitemapctl/report"
)

// Health says whether a site needs action.
type Health string

// The kinds of health.
const (
	Critical  Health = "critical"
	Attention Health = "attention"
	Unknown   Health = "unknown"
	OK        Health = "ok"
)

// Healths lists every health, in the order in which sites are shown.
var Healths = []Health{Critical, Attention, Unknown, OK}

// Rank is the place of h in [Healths].
func (h Health) Rank() int { return slices.Index(Healths, h) }

// Tone is the CSS class that colours h, and the value of the overview's filter that shows it.
func (h Health) Tone() string {
	switch h {
	case Critical:
		return "error"
	case Attention:
		return "warning"
	case OK:
		return "good"
	}
	return "unknown"
}

// worse counts Unknown as worse than Attention, as a report does. An old fault must not hide that the site cannot be checked.
func worse(a, b Health) Health {
	for _, health := range []Health{Critical, Unknown, Attention} {
		if a == health || b == health {
			return health
		}
	}
	return OK
}

// Health is the worst of what the site's last report and its open incidents say.
func (s Site) Health() Health {
	health := s.LastRun.Health()
	if s.LastRun.State == Failed && s.LastDone.Health() == Critical {
		health = Critical
	}
	for _, incident := range s.Incidents {
		if incident.State == Open {
			health = worse(health, incident.Health)
		}
	}
	return health
}

// Health is what the run's report says. It is never better than the verdicts,
// which count the errors that are ignored too.
func (r Run) Health() Health {
	if r.State != Done {
		return Unknown
	}
	overview := r.Shown()
	health := Health(overview.Level)
	if !slices.Contains(Healths, health) {
		health = Unknown
	}
	// When the failure of a file is ignored, the report's conclusion is unknown, but its verdicts still say which URLs are lost.
	statuses := slices.Collect(maps.Values(overview.Verdicts))
	if health == Unknown && r.Partial && slices.Contains(statuses, report.Partial) && !slices.Contains(statuses, report.Unknown) {
		return Attention
	}
	switch {
	case health != OK:
		return health
	case slices.Contains(statuses, report.Unknown):
		return Unknown
	case r.HomeDown, slices.ContainsFunc(statuses, func(status report.Status) bool { return status != report.Accepted }):
		return Attention
	}
	return OK
}
