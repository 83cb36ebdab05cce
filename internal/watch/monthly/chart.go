package monthly

import (
	"slices"
	"strconv"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// chart has a bar for each day, from zero. Its coordinates are percentages, so that it stretches to any page.
type chart struct {
	Bars []bar
	// Highest is the count that reaches the top.
	Highest     int
	First, Last string
	Summary     string
}

type bar struct{ X, Y, Width, Height, Label string }

// chartOf gives nil if no count is known.
func (r *Report) chartOf(days []Day) *chart {
	if len(days) == 0 {
		return nil
	}
	start := r.month.Start(time.UTC)
	length := r.month.Days()
	date := func(day int) string { return words.DayOfYear(start.AddDate(0, 0, day-1)).In(r.lang) }
	percent := func(share float64) string { return strconv.FormatFloat(100*share, 'f', 1, 64) + "%" }
	first, last := days[0], days[len(days)-1]
	c := &chart{First: date(1), Last: date(length), Highest: slices.MaxFunc(days, func(a, b Day) int { return a.URLs - b.URLs }).URLs}
	c.Summary = r.lang.Say("monthly.chart.summary", words.Number("first", first.URLs), words.Text("from", date(first.Day)), words.Number("last", last.URLs), words.Text("to", date(last.Day)))
	const gap = 0.2
	slot := 1 / float64(length)
	for _, day := range days {
		height := float64(day.URLs) / float64(max(c.Highest, 1))
		c.Bars = append(c.Bars, bar{
			X: percent((float64(day.Day-1) + gap/2) * slot), Width: percent((1 - gap) * slot), Y: percent(1 - height), Height: percent(height),
			Label: date(day.Day) + ": " + r.lang.Number(day.URLs),
		})
	}
	return c
}
