// Package monthly makes what an agency hands to a client: the report of a month, and the page of a link.
package monthly

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/render"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/report"
)

// Source is the stored data of one client.
type Source interface {
	Client(ctx context.Context) (model.Client, error)
	Month(ctx context.Context, month model.Month, zone *time.Location) ([]model.SiteMonth, error)
	Report(ctx context.Context, runID int64, lang words.Lang) (*report.Report, error)
}

// Report is one client's month. Its JSON is part of the API.
type Report struct {
	Month  string `json:"month"`
	Client struct {
		ID   int64  `json:"id"`
		Name string `json:"name"`
	} `json:"client"`
	// InProgress says that the month has not ended.
	InProgress bool              `json:"in_progress"`
	Conclusion report.Conclusion `json:"conclusion"`
	Totals     Figures           `json:"totals"`
	// Sites has the worst first.
	Sites []Site `json:"sites"`

	month model.Month
	lang  words.Lang
	now   time.Time
}

// Figures are the counts of a site, or of all of them.
type Figures struct {
	Runs int `json:"runs"`
	// URLs is the last known count. It is nil if no sitemap was ever read.
	URLs *int `json:"urls"`
	// Gained and Lost add up the runs, so a URL that left and came back is in both.
	Gained          int `json:"gained"`
	Lost            int `json:"lost"`
	IncidentsOpened int `json:"incidents_opened"`
	IncidentsClosed int `json:"incidents_closed"`
	// Days has the count of URLs on each day from the first on which it is known.
	Days []Day `json:"days"`
}

// Day is the count of URLs at the end of a day of the month.
type Day struct {
	Day  int `json:"day"`
	URLs int `json:"urls"`
}

// Site is one site as it was at the end of the month.
type Site struct {
	ID     int64        `json:"id"`
	Name   string       `json:"name"`
	URL    string       `json:"url"`
	Health model.Health `json:"health"`
	// CheckedAt is the time of the run that Conclusion and ToDo come from.
	CheckedAt time.Time `json:"checked_at,omitzero"`
	Figures
	Conclusion string          `json:"conclusion"`
	ToDo       []render.Action `json:"to_do"`
	Incidents  []Incident      `json:"incidents"`
}

// Incident is one that was open at some time of the month, in the state that it had at the month's end.
type Incident struct {
	ID       int64               `json:"id"`
	Kind     model.IncidentKind  `json:"kind"`
	State    model.IncidentState `json:"state"`
	Text     string              `json:"text"`
	OpenedAt time.Time           `json:"opened_at"`
	ClosedAt time.Time           `json:"closed_at,omitzero"`
}

// Build makes the report of a month of now's time zone.
func Build(ctx context.Context, source Source, month model.Month, now time.Time, lang words.Lang) (*Report, error) {
	client, err := source.Client(ctx)
	if err != nil {
		return nil, err
	}
	present := model.MonthOf(now)
	r := &Report{Month: month.String(), InProgress: month >= present, Sites: []Site{}, month: month, lang: lang, now: now}
	r.Client.ID, r.Client.Name = client.ID, client.Name
	var stored []model.SiteMonth
	if month <= present && month >= present.Add(-model.KeepMonths) {
		stored, err = source.Month(ctx, month, now.Location())
	}
	if err != nil {
		return nil, err
	}
	for _, kept := range stored {
		site := r.siteOf(kept)
		if err := r.advise(ctx, source, &site, kept); err != nil {
			return nil, err
		}
		r.Sites = append(r.Sites, site)
	}
	slices.SortStableFunc(r.Sites, worstFirst)
	r.Totals = r.totals()
	r.Conclusion = conclude(r.Sites, lang)
	if len(r.Sites) > 0 {
		r.Conclusion.Text += " " + r.activity()
	}
	return r, nil
}

func worstFirst(a, b Site) int {
	return cmp.Or(cmp.Compare(a.Health.Rank(), b.Health.Rank()), cmp.Compare(strings.ToLower(a.Label()), strings.ToLower(b.Label())))
}

// Label is the site's name, or else its address.
func (s Site) Label() string { return cmp.Or(s.Name, s.Address()) }

// Address is the site's address as people say it.
func (s Site) Address() string { return weburl.Spoken(s.URL) }

func (r *Report) lastDay() int {
	if r.InProgress {
		return r.now.Day()
	}
	return r.month.Days()
}

func (r *Report) totals() Figures {
	total := Figures{Days: []Day{}}
	byDay := map[int]int{}
	for _, site := range r.Sites {
		total.Runs += site.Runs
		total.Gained += site.Gained
		total.Lost += site.Lost
		total.IncidentsOpened += site.IncidentsOpened
		total.IncidentsClosed += site.IncidentsClosed
		for _, day := range site.Days {
			byDay[day.Day] += day.URLs
		}
	}
	for _, day := range slices.Sorted(maps.Keys(byDay)) {
		total.Days = append(total.Days, Day{day, byDay[day]})
		total.URLs = new(byDay[day])
	}
	return total
}
