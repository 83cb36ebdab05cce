package monitor

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/forecast"
	"github.com/sitemapctl/sitemapctl/internal/watch/incident"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/internal/watch/store"
)

// measure records the sizes of a site's files, and forecasts those that a limit applies to. Shards
// are measured too, because a file may later turn out not to be a real shard.
func (m *Monitor) measure(ctx context.Context, files map[string]model.FileState, seen *incident.Observation, result *store.Result) error {
	outcome := &result.Outcome
	outcome.Outgrowing = incident.Outgrowing(files, *seen)
	sizes := map[string]model.Size{}
	seen.Limits = map[string]incident.Limit{}
	for _, file := range seen.Reports[words.English].Files {
		size, ok := forecast.SizeOf(file)
		if !ok {
			continue
		}
		sizes[file.Source] = size
		if forecast.Applies(file, outcome.Outgrowing) {
			seen.Limits[file.Source] = incident.Limit{Size: size}
		}
	}
	if len(sizes) == 0 {
		return nil
	}
	urgency := func(source string) float64 {
		return forecast.Fullness(seen.Limits[source].Size) + forecast.Fullness(sizes[source])/100 // Shards come last.
	}
	fullest := slices.SortedFunc(maps.Keys(sizes), func(a, b string) int { return cmp.Or(cmp.Compare(urgency(b), urgency(a)), cmp.Compare(a, b)) })
	for _, source := range fullest[min(len(fullest), forecast.MaxFiles):] {
		delete(sizes, source)
	}
	result.Sizes = sizes

	history, err := m.Store.Sizes(ctx, seen.Site.ID)
	if err != nil {
		return err
	}
	today := model.Day(seen.At)
	history = slices.DeleteFunc(history, func(day model.DaySizes) bool { return day.Day >= today })
	history = append(history, model.DaySizes{Day: today, Files: sizes})
	for _, source := range fullest {
		limit, applies := seen.Limits[source]
		if forecast.Fullness(limit.Size) > forecast.Fullness(outcome.Fullest) {
			outcome.Fullest = limit.Size
		}
		if _, isKept := sizes[source]; !applies || !isKept {
			continue
		}
		if prediction, ok := forecast.ForFile(history, source); ok {
			seen.Limits[source] = incident.Limit{Size: limit.Size, Prediction: &prediction}
			if outcome.LimitAt.IsZero() || prediction.Date.Before(outcome.LimitAt) {
				outcome.LimitAt = prediction.Date
			}
		}
	}
	return nil
}
