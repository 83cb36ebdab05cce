package coverageview

import (
	"strings"
	"testing"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/compare/coverage"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// The whole output is tested with the command, in coverage.txtar.

func TestAShareIsNeverAllWhileAPageIsMissing(t *testing.T) {
	v := view{lang: words.English}
	for want, parts := range map[string][2]int{"99.9%": {99_999, 100_000}, "100%": {7, 7}, "18.2%": {2, 11}, "0.1%": {1, 100_000}, "29%": {29, 100}, "0%": {0, 0}} {
		if got := v.percent(parts[0], parts[1]).In(v.lang); got != want {
			t.Errorf("%v: got %s, want %s", parts, got, want)
		}
	}
}

func TestALongPeriodHasSeveralDaysInABar(t *testing.T) {
	from := time.Date(2024, time.January, 1, 0, 0, 0, 0, time.UTC)
	e := coverage.Engine{VisitsByDay: make([]int, 3*maxBars)}
	e.VisitsByDay[0] = 1
	e.VisitsByDay[31] = 1000
	c := view{&coverage.Result{Logs: &coverage.Logs{From: from}}, words.English}.chartOf(&e)
	if c.Slots != maxBars || len(c.Bars) != 2 || c.Bars[0].Height != 2 || c.Bars[1] != (bar{At: 10, Height: 100, Label: "1 Feb 2024: 1,000 visits"}) {
		t.Errorf("got %+v", c)
	}
}

func TestTheConclusionCountsTheTroublesOfEveryEngineTogether(t *testing.T) {
	day := time.Date(2026, time.March, 1, 0, 0, 0, 0, time.UTC)
	result := &coverage.Result{Listed: 5, Logs: &coverage.Logs{Lines: 100, Unread: 40, From: day, To: day.AddDate(0, 1, 0)}, Engines: []coverage.Engine{
		{Engine: 0, Method: coverage.ByAgent, Visits: 9, Crawled: 5, Failing: 2, Redirected: 1, Fake: 2},
		{Engine: 1, Method: coverage.ByAgent, Visits: 9, Crawled: 5, Fake: 1},
	}}
	got := strings.Join(Sentences(result, words.English), "\n")
	for _, want := range []string{"2 of them gave an error and 1 gave a redirect.", "left out: 2 for Google and 1 for Bing.", "40% of the lines could not be read"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
}

func TestALogWithNoCrawlerShowsNoShare(t *testing.T) {
	day := time.Date(2026, time.March, 1, 0, 0, 0, 0, time.UTC)
	result := &coverage.Result{Listed: 5, Logs: &coverage.Logs{Lines: 100, From: day, To: day}, Engines: []coverage.Engine{{Method: coverage.ByAgent}}}
	body, err := HTMLBody(result, words.English)
	if err != nil || strings.Contains(string(body), "0%") || !strings.Contains(string(body), "no visit") {
		t.Errorf("got %v and\n%s", err, body)
	}
}
