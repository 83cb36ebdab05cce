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
	// The limit is drawn only if the site has at least a fifth of the URLs that it
	// allows. A smaller site's line would be flat at the bottom.
	limitInViewFrom = entry.MaxEntries / 5
	// A forecast is drawn only if it is no further ahead than the history can go back.
	projectedDays = store.KeepDays
	// maxMarks bounds the runs that can be pointed at, and maxDots those drawn as dots.
	maxMarks = 120
	maxDots  = 31
)

// chart is a site's URL count over time. Its coordinates are percentages, so
// that the drawing stretches to any screen while its text keeps its size.
type chart struct {
	// Total is the line of all URLs. Fullest is the line of the fullest file, if that differs. If another file
	// will reach the limit sooner, Fullest is that file's line, and Projected is its name.
	Total, Area, Fullest, Projected string
	Marks, Outages                  []mark
	Dotted                          bool
	Rows, Columns                   []mark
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

// newChart takes runs newest first, and the file that will reach a limit first, which may be nil.
// Without a run that read some sitemap there is no chart.
func newChart(runs []model.Run, soonest *fileRow, lang words.Lang, zone *time.Location) *chart {
	var prediction *forecast.Prediction
	if soonest != nil {
		prediction = soonest.Prediction
	}
	runs = slices.DeleteFunc(slices.Clone(runs), func(run model.Run) bool { return run.State != model.Done })
	slices.Reverse(runs)
	var counted, outages []model.Run
	for _, run := range runs {
		urls, isKnown := run.Known()
		run.URLs = urls
		if isKnown {
			counted = append(counted, run)
		} else {
			outages = append(outages, run)
		}
	}
	if len(counted) == 0 {
		return nil
	}
	first, last := counted[0], counted[len(counted)-1]
	highest := slices.MaxFunc(counted, func(a, b model.Run) int { return a.URLs - b.URLs }).URLs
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

	c := &chart{LimitTooHigh: limited && !limitInView, Dotted: len(counted) <= maxDots}
	c.Summary = lang.Say("web.chart.summary", words.Number("first", first.URLs), words.Text("from", dateTime(first.FinishedAt.In(zone), lang)),
		words.Number("last", last.URLs), words.Text("to", dateTime(last.FinishedAt.In(zone), lang)))
	for count := 0; count < s.top; count += step {
		c.Rows = append(c.Rows, s.at(s.from, count, lang.Number(count)))
	}
	c.Columns = columns(s, lang, zone)
	c.drawRuns(s, counted, lang, zone)
	for _, run := range outages[max(len(outages)-maxMarks, 0):] {
		c.Outages = append(c.Outages, s.at(run.FinishedAt, 0, dateTime(run.FinishedAt.In(zone), lang)))
	}
	if limitInView {
		c.Limit = new(s.at(s.from, entry.MaxEntries, ""))
	}
	if projected {
		c.LimitReached = new(s.at(prediction.Date, entry.MaxEntries, words.Date(prediction.Date).In(lang)))
		c.Projection = polyline(s.at(last.FinishedAt, soonest.Size.Entries, ""), *c.LimitReached)
		if soonest.Size != last.Fullest {
			c.drawFile(s, soonest, last.FinishedAt)
		}
	}
	return c
}

func (c *chart) drawRuns(s scale, counted []model.Run, lang words.Lang, zone *time.Location) {
	var total, fullest []mark
	stride := (len(counted) + maxMarks - 1) / maxMarks
	for i, run := range counted {
		point := s.at(run.FinishedAt, run.URLs, "")
		total = append(total, point)
		fullest = append(fullest, s.at(run.FinishedAt, run.Fullest.Entries, ""))
		if (len(counted)-1-i)%stride == 0 {
			point.Label = dateTime(run.FinishedAt.In(zone), lang) + " · " + lang.Say("report.urls", words.Count(run.URLs))
			c.Marks = append(c.Marks, point)
		}
	}
	c.Total = polyline(total...)
	c.Area = polyline(mark{X: total[0].X, Y: 100}) + c.Total + polyline(mark{X: total[len(total)-1].X, Y: 100})
	if last := counted[len(counted)-1]; last.Fullest.Entries > 0 && last.Fullest.Entries < last.URLs {
		c.Fullest = polyline(fullest...)
	}
}

// drawFile draws a file's daily measures in place of the fullest file. The last of them was taken at end.
func (c *chart) drawFile(s scale, file *fileRow, end time.Time) {
	var line []mark
	for _, point := range file.History {
		if at := end.AddDate(0, 0, point.Day-model.Day(end)); !at.Before(s.from) {
			line = append(line, s.at(at, int(point.Value), ""))
		}
	}
	c.Fullest, c.Projected = polyline(line...), file.Name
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
