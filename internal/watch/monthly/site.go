package monthly

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/render"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/report"
)

func (r *Report) siteOf(kept model.SiteMonth) Site {
	site := Site{
		ID: kept.Site.ID, Name: kept.Site.Name, URL: weburl.MaskTokens(kept.Site.URL), CheckedAt: kept.LastRun.FinishedAt,
		Figures: r.figuresOf(kept), ToDo: []render.Action{}, Incidents: []Incident{},
	}
	start := r.month.Start(r.now.Location())
	then := model.Site{LastRun: kept.LastRun, LastDone: kept.LastRun}
	for _, incident := range kept.Incidents {
		incident = r.atMonthEnd(incident)
		then.Incidents = append(then.Incidents, incident)
		site.Incidents = append(site.Incidents, Incident{
			ID: incident.ID, Kind: incident.Kind, State: incident.State, Text: model.Capitalized(incident.Texts.Headline(r.lang)), OpenedAt: incident.OpenedAt, ClosedAt: incident.ClosedAt,
		})
		if !incident.OpenedAt.Before(start) {
			site.IncidentsOpened++
		}
		if incident.State == model.Closed {
			site.IncidentsClosed++
		}
	}
	site.Health = then.Health()
	if r.InProgress {
		site.Health = kept.Site.Health()
	} else if site.Runs == 0 && site.Health == model.OK {
		site.Health = model.Unknown // Nobody looked at it during the whole month.
	}
	return site
}

// atMonthEnd undoes what happened to an incident in later months.
func (r *Report) atMonthEnd(incident model.Incident) model.Incident {
	end := r.month.Add(1).Start(r.now.Location())
	switch {
	case !incident.ClosedAt.IsZero() && incident.ClosedAt.Before(end):
		return incident
	case !incident.AcknowledgedAt.IsZero() && incident.AcknowledgedAt.Before(end):
		incident.State = model.Acknowledged
	default:
		incident.State = model.Open
	}
	incident.ClosedAt = time.Time{}
	return incident
}

// figuresOf carries the count of URLs over the days on which nothing was read.
func (r *Report) figuresOf(kept model.SiteMonth) Figures {
	figures := Figures{URLs: kept.URLsBefore, Days: []Day{}}
	counts := map[int]*int{}
	lastDay := r.lastDay()
	for _, tally := range kept.Days {
		figures.Runs += tally.Runs
		figures.Gained += tally.Added
		figures.Lost += tally.Removed
		// A day that was stored in another time zone may lie ahead of ours.
		day := min(tally.Day, lastDay)
		counts[day] = cmp.Or(tally.URLs, counts[day])
	}
	for day := 1; day <= lastDay; day++ {
		figures.URLs = cmp.Or(counts[day], figures.URLs)
		if figures.URLs != nil {
			figures.Days = append(figures.Days, Day{day, *figures.URLs})
		}
	}
	return figures
}

// advise fills in what is still to do: what the month's last report asks for, and the open incidents that no report shows.
func (r *Report) advise(ctx context.Context, source Source, site *Site, kept model.SiteMonth) error {
	if kept.LastRun.ID != 0 && kept.LastRun.Health() != model.OK {
		found, err := source.Report(ctx, kept.LastRun.ID, r.lang)
		switch {
		case errors.Is(err, model.ErrDamaged), errors.Is(err, model.ErrNotFound):
			site.Conclusion = r.lang.Say("monthly.damaged")
		case err != nil:
			return err
		default:
			advice := render.AdviceOf(ForClient(found, r.lang), r.lang)
			if kept.LastRun.Health().Rank() <= site.Health.Rank() { // Otherwise the report's conclusion would hide a graver incident.
				site.Conclusion = advice.Conclusion
			}
			site.ToDo = append(site.ToDo, advice.Actions...)
		}
	}
	isExplained := len(site.ToDo) > 0
	for i, incident := range site.Incidents {
		if incident.State != model.Open {
			continue
		}
		action := render.Action{Severity: report.Warning, Title: incident.Text, Remedy: r.lang.Say("monthly.remedy.unsettled")}
		switch incident.Kind {
		case model.HomeIncident, model.DropIncident, model.LimitIncident, model.StaleIncident, model.PagesIncident, model.FailureIncident:
			action.Remedy = r.lang.Say("monthly.remedy." + string(incident.Kind))
		default:
			if isExplained {
				continue
			}
		}
		if kept.Incidents[i].Health == model.Critical {
			action.Severity = report.Error
			site.ToDo = slices.Insert(site.ToDo, 0, action)
		} else {
			site.ToDo = append(site.ToDo, action)
		}
	}
	if site.Health == model.Unknown && site.Conclusion == "" {
		site.Conclusion = r.lang.Say("monthly.unchecked")
	}
	return nil
}
