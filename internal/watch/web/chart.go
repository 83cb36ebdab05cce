package web

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/forecast"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/internal/watch/store"
)

const (
	// Below a fifth of the limit, a line drawn against it would lie flat on the floor.
	limitInViewFrom = entry.MaxEntries / 5
	// A forecast is drawn if it falls within as many days as the history may have.
	projectedDays = store.KeepDays
	// maxMarks bounds the runs that can be pointed at, and maxDots those drawn as dots.
	maxMarks = 120
	maxDots  = 31
)

// chart is a site's URL count over time. Its coordinates are percentages, so
// that the drawing stretches to any screen while its text keeps its size.
type chart struct {
	// Total is the line of all URLs. Fullest is that of the fullest file, if it differs.
	Total, Area, Fullest string
	Marks, Outages       []mark
	Dotted               bool
	Rows, Columns        []mark
	// Limit is nil if it is not drawn. LimitTooHigh then says that it is far above the
	// line; otherwise the site has only shards, and no limit applies.
	Limit        *mark
	LimitTooHigh bool
	// Projection leads from the last run to LimitReached.
	Projection   string
	LimitReached *mark
	Summary      string
}

type mark struct {
	X, Y  float64
	Label string
}

type scale struct {
	from, to time.Time
	top      int
}

func (s scale) at(t time.Time, count int, label string) mark {
	x := 50.0
	if s.to.After(s.from) {
		x = 100 * float64(t.Sub(s.from)) / float64(s.to.Sub(s.from))
	}
	y := 100 - 100*float64(count)/float64(s.top)
	return mark{X: math.Round(x*100) / 100, Y: math.Round(y*100) / 100, Label: label}
}

func polyline(marks ...mark) string {
	var points strings.Builder
	for _, m := range marks {
		fmt.Fprintf(&points, "%g,%g ", m.X, m.Y)
	}
	return points.String()
}

// newChart takes runs newest first, and the fullest file's forecast if there
// is one. Without a complete run there is no chart.
func newChart(runs []model.Run, prediction *forecast.Prediction, lang words.Lang, zone *time.Location) *chart {
	runs = slices.DeleteFunc(slices.Clone(runs), func(run model.Run) bool { return run.State != model.Done })
	slices.Reverse(runs)
	complete := slices.DeleteFunc(slices.Clone(runs), func(run model.Run) bool { return !run.Complete })
	if len(complete) == 0 {
		return nil
	}
	first, last := complete[0], complete[len(complete)-1]
	highest := slices.MaxFunc(complete, func(a, b model.Run) int { return a.URLs - b.URLs }).URLs
	limited := last.Fullest.Entries > 0
	projected := prediction != nil && !prediction.BySize && prediction.Days <= projectedDays && prediction.Date.After(last.FinishedAt)
	limitInView := limited && (highest >= limitInViewFrom || projected)

	s := scale{from: runs[0].FinishedAt, to: runs[len(runs)-1].FinishedAt}
	if limitInView {
		highest = max(highest, entry.MaxEntries)
	}
	if projected && prediction.Date.After(s.to) {
		s.to = prediction.Date
	}
	step := gridStep(highest)
	s.top = highest + max(highest/8, 1)

	c := &chart{LimitTooHigh: limited && !limitInView, Dotted: len(complete) <= maxDots}
	c.Summary = lang.Say("web.chart.summary", words.Number("first", first.URLs), words.Text("from", dateTime(first.FinishedAt.In(zone), lang)),
		words.Number("last", last.URLs), words.Text("to", dateTime(last.FinishedAt.In(zone), lang)))
	for count := 0; count < s.top; count += step {
		c.Rows = append(c.Rows, s.at(s.from, count, lang.Number(count)))
	}
	c.Columns = columns(s, lang, zone)
	c.drawRuns(s, complete, lang, zone)
	for _, run := range runs {
		if !run.Complete && len(c.Outages) < maxMarks {
			c.Outages = append(c.Outages, s.at(run.FinishedAt, 0, dateTime(run.FinishedAt.In(zone), lang)))
		}
	}
	if limitInView {
		c.Limit = new(s.at(s.from, entry.MaxEntries, ""))
	}
	if projected {
		c.LimitReached = new(s.at(prediction.Date, entry.MaxEntries, words.Date(prediction.Date).In(lang)))
		c.Projection = polyline(s.at(last.FinishedAt, last.Fullest.Entries, ""), *c.LimitReached)
	}
	return c
}

func (c *chart) drawRuns(s scale, complete []model.Run, lang words.Lang, zone *time.Location) {
	var total, fullest []mark
	stride := (len(complete) + maxMarks - 1) / maxMarks
	for i, run := range complete {
		point := s.at(run.FinishedAt, run.URLs, "")
		total = append(total, point)
		fullest = append(fullest, s.at(run.FinishedAt, run.Fullest.Entries, ""))
		if (len(complete)-1-i)%stride == 0 {
			point.Label = dateTime(run.FinishedAt.In(zone), lang) + " · " + lang.Say("report.urls", words.Count(run.URLs))
			c.Marks = append(c.Marks, point)
		}
	}
	c.Total = polyline(total...)
	c.Area = polyline(mark{X: total[0].X, Y: 100}) + c.Total + polyline(mark{X: total[len(total)-1].X, Y: 100})
	if last := complete[len(complete)-1]; last.Fullest.Entries > 0 && last.Fullest.Entries < last.URLs {
		c.Fullest = polyline(fullest...)
	}
}

// gridStep is a round number that goes into highest at most five times.
func gridStep(highest int) int {
	for magnitude := 1; ; magnitude *= 10 {
		for _, digit := range []int{1, 2, 5} {
			if step := digit * magnitude; step*6 > highest {
				return step
			}
		}
	}
}

func columns(s scale, lang words.Lang, zone *time.Location) (marks []mark) {
	const parts = 3
	span := s.to.Sub(s.from)
	for i := range parts + 1 {
		t := s.from.Add(span * time.Duration(i) / parts).In(zone)
		label := words.DayOfYear(t).In(lang)
		if span < 24*time.Hour {
			label = t.Format("15:04")
		}
		if len(marks) == 0 || marks[len(marks)-1].Label != label {
			marks = append(marks, s.at(t, 0, label))
		}
	}
	return marks
}
