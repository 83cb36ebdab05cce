package incident

import (
	"maps"
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/forecast"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

const (
	imminentDays = 7
	// A file stays in the incident until it is clearly away from its limit, so that a file
	// which goes just above and below a threshold raises only one alert.
	stillSoonDays   = 2 * forecast.SoonDays
	stillNearlyFull = forecast.NearlyFull - 0.02
	// A forecast that went away alerts again only after rewarnDays.
	rewarnDays = 14
)

// reviewLimits keeps one incident for the files that are nearing a limit.
func (r *review) reviewLimits() {
	near, nearer := r.measureNearness()
	r.next.NearLimit = near
	incident := r.incident(model.LimitIncident)
	all := r.describeLimits(slices.Sorted(maps.Keys(near)))
	switch {
	case len(near) == 0 && incident == nil:
	case len(near) == 0:
		r.countEnding(string(model.LimitIncident))
		r.close(incident.IncidentKey, r.describeLimitEnd())
	case incident == nil:
		key := r.open(model.LimitIncident, model.Attention, all)
		if len(nearer) > 0 && !r.flaps(string(model.LimitIncident)) {
			r.announce(model.LimitApproaching, all, key)
		}
	case len(nearer) > 0:
		r.record(incident.IncidentKey, model.Grew, model.Attention, r.describeLimits(nearer), all)
		r.announce(model.LimitApproaching, r.describeLimits(nearer), incident.IncidentKey)
	}
}

// measureNearness gives the files that are near a limit, and those of them that have come nearer and so need an alert.
func (r *review) measureNearness() (near map[string]model.Nearness, nearer []string) {
	near = map[string]model.Nearness{}
	today := r.seen.today()
	warned := map[string]int{}
	maps.Copy(warned, r.before.LimitWarnedOn)
	maps.DeleteFunc(warned, func(_ string, day int) bool { return today-day >= rewarnDays })
	for source, was := range r.before.NearLimit {
		if r.next.Files[source].UnreadSince != 0 && !r.seen.ignoresLimitOf(source) {
			near[source] = was
		}
	}
	for _, source := range slices.Sorted(maps.Keys(r.seen.Limits)) {
		limit, was := r.seen.Limits[source], r.before.NearLimit[source]
		now := nearnessOf(limit)
		if r.seen.isOverLimit(source) || r.seen.ignoresLimitOf(source) || now == model.FarFromLimit && (was == model.FarFromLimit || !isStillNear(limit)) {
			continue
		}
		near[source] = max(now, was)
		_, wasWarned := warned[source]
		if now > was && (!wasWarned || was != model.FarFromLimit || now == model.NearlyFull) {
			nearer = append(nearer, source)
		}
		if limit.Prediction != nil && limit.Prediction.Days <= forecast.SoonDays {
			warned[source] = today
		}
	}
	r.next.LimitWarnedOn = warned
	return near, nearer
}

func nearnessOf(limit Limit) model.Nearness {
	switch {
	case limit.Prediction != nil && limit.Prediction.Days <= imminentDays:
		return model.FullInAWeek
	case forecast.Fullness(limit.Size) >= forecast.NearlyFull:
		return model.NearlyFull
	case limit.Prediction != nil && limit.Prediction.Days <= forecast.SoonDays:
		return model.FullInAMonth
	}
	return model.FarFromLimit
}

func isStillNear(limit Limit) bool {
	return forecast.Fullness(limit.Size) >= stillNearlyFull || limit.Prediction != nil && limit.Prediction.Days <= stillSoonDays
}

func (o Observation) isOverLimit(source string) bool {
	return forecast.Fullness(o.Limits[source].Size) > 1
}

func (o Observation) ignoresLimitOf(source string) bool {
	return slices.ContainsFunc(o.ignoresOf(catalogue.NearLimit.ID), func(text string) bool {
		address, _ := weburl.Parse(source)
		ignore, err := catalogue.ParseIgnore(text)
		return err == nil && (ignore.Paths == nil || ignore.Paths.Match(address.Path()))
	})
}

func (r *review) describeLimits(sources []string) text {
	what := say("alert.approaching")
	for _, source := range sources {
		limit, isMeasured := r.seen.Limits[source]
		file := words.Text("file", source)
		switch prediction := limit.Prediction; {
		case !isMeasured:
		case prediction == nil:
			what = what.and(say("alert.holds", file, words.Number("entries", limit.Size.Entries), words.Size("size", limit.Size.Bytes)))
		case prediction.BySize:
			what = what.and(say("alert.reaches-size", file, words.Nested("date", words.Date(prediction.Date))))
		default:
			what = what.and(say("alert.reaches-count", file, words.Nested("date", words.Date(prediction.Date))))
		}
	}
	return what.and(say("alert.approaching-advice"))
}

func (r *review) describeLimitEnd() text {
	sources := slices.Collect(maps.Keys(r.before.NearLimit))
	switch {
	case slices.ContainsFunc(sources, r.seen.isOverLimit):
		return say("alert.limit-passed")
	case slices.ContainsFunc(sources, r.seen.ignoresLimitOf):
		return say("alert.ignored")
	}
	return say("alert.limit-away")
}
