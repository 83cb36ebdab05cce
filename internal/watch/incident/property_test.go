package incident_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sitemapctl/sitemapctl/internal/testkit/proptest"
	"github.com/sitemapctl/sitemapctl/internal/watch/incident"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

const pagesPerFile = 40

// enoughGoodRuns is the most runs that a flapping problem must stay away for.
const enoughGoodRuns = 24

func soundFiles(isSeries bool) map[string]*sitemap {
	files := map[string]*sitemap{}
	for i := range 3 {
		files[fmt.Sprint(i)] = &sitemap{first: 100 * i, end: 100*i + pagesPerFile, faults: map[string]int{}, series: pick(isSeries, 1, 0)}
	}
	return files
}

// randomPast gives a site that has been through some changes, with a run after each.
func randomPast(t *rapid.T) *site {
	s := newSite()
	isSeries := rapid.Bool().Draw(t, "series")
	s.files = soundFiles(isSeries)
	s.check()
	statuses := rapid.SampledFrom([]int{0, 0, 0, 404, 502, 503})
	for range rapid.IntRange(0, 25).Draw(t, "runs") {
		name := fmt.Sprint(rapid.IntRange(0, 2).Draw(t, "file"))
		if s.files[name] == nil {
			s.files[name] = soundFiles(isSeries)[name]
		}
		file := s.files[name]
		switch rapid.IntRange(0, 8).Draw(t, "change") {
		case 0:
			s.status = statuses.Draw(t, "index")
		case 1:
			s.robots = statuses.Draw(t, "robots.txt")
		case 2:
			file.status = statuses.Draw(t, "status")
		case 3:
			file.end = file.first + rapid.IntRange(0, pagesPerFile).Draw(t, "pages")
		case 4, 5:
			file.faults[rapid.SampledFrom([]string{foreign, ampersand, fragment}).Draw(t, "fault")] = rapid.IntRange(0, 15).Draw(t, "count")
		case 6:
			delete(s.files, name)
		case 7:
			s.acknowledge()
		case 8:
			s.home = rapid.SampledFrom([]incident.HomeAnswer{incident.HomeWorks, incident.HomeWorks, incident.HomeDoubtful, incident.HomeGone, incident.HomeFails}).Draw(t, "home page")
		}
		s.check()
	}
	return s
}

func TestAnUnchangedSiteNeverAlerts(t *testing.T) {
	t.Parallel()
	proptest.Check(t, func(t *rapid.T) {
		s := randomPast(t)
		for range enoughGoodRuns {
			// The only alerts that are owed say how a problem that was flapping has settled: it has gone, or it has stayed.
			owed := s.owedEvents()
			isOwed := func(event string) bool { return owed[event] }
			if events := s.check(); len(slices.DeleteFunc(strings.Fields(events), isOwed)) > 0 || s.removed != 0 {
				t.Fatalf("got %q, with %d URLs removed: %v", events, s.removed, s.last.Alerts)
			}
		}
		if events := s.check(); events != "" {
			t.Fatalf("a settled site gave %q: %v", events, s.last.Alerts)
		}
	})
}

func (s *site) owedEvents() map[string]bool {
	owed := map[string]bool{}
	note := func(episode model.Episode, badNews string) {
		owed[cleared] = owed[cleared] || episode.GoodRuns > 0
		owed[badNews] = owed[badNews] || episode.BadRuns > 0
	}
	for _, fault := range s.state.Faults {
		note(fault.Episode, appeared)
		owed[cleared] = owed[cleared] || fault.LowRuns > 0
	}
	for kind, episode := range s.state.Episodes {
		if kind == model.DropIncident {
			note(episode, dropped)
		} else {
			note(episode, appeared)
		}
	}
	return owed
}

func TestAHomePageThatFailsIsAlwaysACriticalIncident(t *testing.T) {
	t.Parallel()
	proptest.Check(t, func(t *rapid.T) {
		s := randomPast(t)
		s.home = incident.HomeFails
		s.check()
		if !slices.ContainsFunc(s.state.Incidents, func(i model.Incident) bool {
			return i.Kind == model.HomeIncident && i.Health == model.Critical || i.Kind == model.OutageIncident
		}) {
			t.Fatalf("the incidents are %+v", s.state.Incidents)
		}
	})
}

func (s *site) usable() (usable int) {
	for _, file := range s.files {
		usable += max(file.end-file.first-file.faults[foreign]-file.faults[ampersand], 0)
	}
	return usable
}

func TestEveryLossOfUsableURLsPastTheThresholdAlerts(t *testing.T) {
	losses := 0
	t.Parallel()
	proptest.Check(t, func(t *rapid.T) {
		s := randomPast(t)
		// The site answers again, with all its faults and perhaps a dead file, and nothing flaps any more.
		s.status = 0
		for _, file := range s.files {
			file.status = 0
		}
		s.check()
		// The dead file comes a run later. Otherwise it may be the new name of a file that has left, whose URLs would still count.
		s.files["dead"] = &sitemap{status: 404}
		s.check()
		if rapid.Bool().Draw(t, "no dead file") {
			delete(s.files, "dead")
		}
		s.check()
		s.checkUntilSteady()
		before := s.usable()
		for _, name := range slices.Sorted(maps.Keys(s.files)) {
			if file := s.files[name]; name != "dead" {
				file.end = max(file.first, file.end-rapid.IntRange(0, 8).Draw(t, "removed"))
				file.faults[foreign] += rapid.IntRange(0, 8).Draw(t, "costlier")
			}
		}
		if events := s.check(); (before-s.usable())*10 > before {
			losses++
			if !strings.Contains(events, appeared) && !strings.Contains(events, dropped) {
				t.Fatalf("from %d usable URLs to %d gave %q", before, s.usable(), events)
			}
		}
	})
	if losses < 20 {
		t.Errorf("only %d histories ended in a loss", losses)
	}
}

func TestEveryIncidentClosesWhenItsCauseHasGone(t *testing.T) {
	t.Parallel()
	proptest.Check(t, func(t *rapid.T) {
		s := randomPast(t)
		s.status, s.robots, s.home, s.files = 0, 0, incident.HomeWorks, soundFiles(false)
		s.check()
		for _, open := range s.state.Incidents {
			wasFlapping := s.state.Episodes[open.Kind].Flapping || slices.ContainsFunc(s.state.Faults, func(f model.Fault) bool { return f.Flapping })
			if !wasFlapping && !s.state.Episodes[model.OutageIncident].Flapping {
				t.Fatalf("%s is still open", open.Kind)
			}
		}
		for run := 0; run < enoughGoodRuns && len(s.state.Incidents)+len(s.state.Faults) > 0; run++ {
			s.check()
		}
		if s.incidents() != "" || len(s.state.Faults) > 0 {
			t.Fatalf("left: %q, %v", s.incidents(), s.state.Faults)
		}
	})
}
