package incident_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/forecast"
	"github.com/sitemapctl/sitemapctl/internal/watch/incident"
	"github.com/sitemapctl/sitemapctl/internal/watch/listing"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/report"
)

// Faults are written "severity rule/cause".
const (
	foreign   = "error url-invalid/relative"
	ampersand = "error xml-bare-ampersand/bare"
	blocked   = "error url-blocked/all"
	noindex   = "error page-noindex/all"
	unseen    = "warning page-unverified/refused"
	fragment  = "warning url-fragment/fragment"
	near      = "warning near-limit/count"
	tooMany   = "error too-many-urls/count"
)

// sitemap is a child of a pretend site's index.
type sitemap struct {
	// It lists the pages from first up to, but without, end.
	first, end int
	// status is 0 for 200.
	status int
	// faults has the count of each. Those that are errors cost as many of its entries.
	faults map[string]int
	// lost counts the entries that it loses beyond those.
	lost   int
	series int
	// entries replaces the count of its pages, for a file too large to list in a test.
	entries int
	// fullInDays is its forecast, if that is not 0.
	fullInDays int
	version    uint64
	isFeed     bool
}

// site is a pretend site, with all that the watcher keeps of it.
type site struct {
	files map[string]*sitemap
	// status is that of the index, and robots that of robots.txt. They are 0 for 200.
	status, robots int
	home           incident.HomeAnswer
	settings       model.Settings
	every          time.Duration

	state   incident.State
	stored  []byte
	run     int64
	last    incident.Result
	removed int
}

func newSite() *site {
	return &site{every: time.Hour, home: incident.HomeWorks, files: map[string]*sitemap{
		"products": {end: 300, faults: map[string]int{}},
		"blog":     {first: 9000, end: 9020, faults: map[string]int{}},
	}}
}

func (s *site) now() time.Time {
	return time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC).Add(time.Duration(s.run) * s.every)
}

func (s *site) engines() []report.Engine {
	if len(s.settings.Engines) > 0 {
		return s.settings.Engines
	}
	return []report.Engine{report.Yandex, report.Google}
}

// finding is an error for Yandex alone if its cause is "yandex".
func (s *site) finding(text string, count int) report.Finding {
	severity, key, _ := strings.Cut(text, " ")
	rule, cause, _ := strings.Cut(key, "/")
	f := report.Finding{Rule: rule, Cause: cause, Severity: report.Severity(severity), Count: count,
		Message: fmt.Sprint(count, " of ", rule), Engines: map[report.Engine]report.Severity{}, Examples: []report.Example{{Page: "/page"}}}
	for _, engine := range s.engines() {
		if cause != "yandex" || engine == report.Yandex {
			f.Engines[engine] = f.Severity
		}
	}
	return f
}

func (s *site) unread(name, parent string, status int) report.File {
	return report.File{Source: name, Parent: parent, Format: report.UnknownFormat, Findings: []report.Finding{s.finding(fmt.Sprint("error http-status/", status), 1)}}
}

func (s *site) read(name string, file *sitemap) report.File {
	read := report.File{Source: name, Parent: "index", Format: report.URLSet, Complete: true, Shard: file.series != 0,
		Entries: cmp.Or(file.entries, file.end-file.first), Verdicts: map[report.Engine]report.Verdict{}}
	lost := map[report.Engine]int{}
	for _, text := range slices.Sorted(maps.Keys(file.faults)) {
		finding := s.finding(text, file.faults[text])
		if finding.Count == 0 || len(finding.Engines) == 0 || text == blocked && s.robots != 0 {
			continue
		}
		for engine, level := range finding.Engines {
			if level == report.Error {
				lost[engine] += finding.Count
			}
		}
		if !slices.ContainsFunc(s.settings.Ignore, func(ignore string) bool { return strings.HasPrefix(ignore, finding.Rule) }) {
			read.Findings = append(read.Findings, finding)
		}
	}
	for _, engine := range s.engines() {
		verdict := report.Verdict{Status: report.Accepted, Usable: max(read.Entries-lost[engine]-file.lost, 0)}
		if lost[engine] > 0 {
			verdict.Status = report.Partial
		}
		read.Verdicts[engine] = verdict
	}
	return read
}

func (s *site) observe() (incident.Observation, *listing.Builder) {
	found := &report.Report{Engines: s.engines(), Targets: []report.Target{{Pages: &report.Pages{Checked: s.settings.Sample}}}}
	seen := incident.Observation{
		Site: model.Site{URL: "https://example.com", Settings: s.settings}, Run: s.run, At: s.now(),
		Reports: map[words.Lang]*report.Report{words.English: found, words.Spanish: found},
		Files:   map[string]incident.File{"index": {Failing: s.status >= 500}}, Limits: map[string]incident.Limit{},
		Robots: incident.Robots{Source: "robots.txt", Named: []string{"index"}}, Pages: incident.Pages{Sample: s.settings.Sample, ListsOwn: true},
	}
	seen.Home = incident.Home{Answer: s.home, URL: "https://example.com/", WasRead: s.home == incident.HomeWorks}
	if s.home > incident.HomeWorks {
		seen.Home.Why = words.New("pages.home.empty")
	}
	if s.robots != 0 {
		seen.Robots = incident.Robots{Source: "robots.txt", Trouble: new(words.New("alert.robots-fails")), Failing: s.robots >= 500}
	}
	if s.robots >= 500 {
		found.Files = append(found.Files, report.File{Source: "robots.txt", Format: report.Robots, Findings: []report.Finding{s.finding("error robots-unreachable/server-error", 1)}})
	}
	var urls listing.Builder
	if s.status != 0 {
		found.Files = append(found.Files, s.unread("index", "robots.txt", s.status))
		return seen, &urls
	}
	found.Files = append(found.Files, report.File{Source: "index", Parent: "robots.txt", Format: report.Index, Complete: true, Entries: len(s.files)})
	for _, name := range slices.Sorted(maps.Keys(s.files)) {
		file := s.files[name]
		seen.Files[name] = incident.File{Failing: file.status >= 500, Series: file.series, Hash: file.version}
		if file.status != 0 {
			found.Files = append(found.Files, s.unread(name, "index", file.status))
			continue
		}
		found.Files = append(found.Files, s.read(name, file))
		for page := file.first; page < file.end; page++ {
			urls.Add(name, "/"+strconv.Itoa(page), file.isFeed)
		}
	}
	return seen, &urls
}

// check makes a run as the monitor does, and gives its events.
func (s *site) check() string {
	s.run++
	seen, urls := s.observe()
	files := incident.NextFiles(s.state.Files, seen)
	for _, file := range seen.Reports[words.English].Files {
		if size, ok := forecast.SizeOf(file); ok && forecast.Applies(file, incident.Outgrowing(files, seen)) {
			limit := incident.Limit{Size: size}
			if days := s.files[file.Source].fullInDays; days != 0 {
				limit.Prediction = &forecast.Prediction{Days: days}
			}
			seen.Limits[file.Source] = limit
		}
	}
	var comparison *listing.Comparison
	s.removed = 0
	if !seen.ReadNothing() {
		comparison = must(urls.Compare(s.stored, incident.KeptFiles(s.state.Files, files, seen)))
		seen.URLs = &incident.URLs{Before: comparison.Before, Now: comparison.Now, Removed: comparison.Lost, Missing: comparison.Missing}
		s.removed = comparison.Removed.Len()
	}
	s.take(seen)
	if comparison != nil {
		s.stored = comparison.Stored(s.last.KeepsMissing, s.last.Dropped)
	}
	return s.events()
}

// checkUntilSteady makes runs until the site's past no longer counts towards flapping.
func (s *site) checkUntilSteady() {
	for len(s.state.Endings) > 0 {
		s.check()
	}
}

// take passes the memory through its stored form, and holds Next to leaving its argument alone.
func (s *site) take(seen incident.Observation) {
	before, incidents := must(json.Marshal(s.state.Memory)), slices.Clone(s.state.Incidents)
	s.last = incident.Next(s.state, seen)
	if !bytes.Equal(must(json.Marshal(s.state.Memory)), before) || !reflect.DeepEqual(s.state.Incidents, incidents) {
		panic("Next changed the state that it was given")
	}
	s.state.Incidents = slices.Clone(s.last.State.Incidents)
	if after := must(json.Marshal(s.last.State.Memory)); !bytes.Equal(after, before) {
		s.state.Memory = model.Memory{}
		must(0, json.Unmarshal(after, &s.state.Memory))
	}
}

func (s *site) events() string {
	var events []string
	for _, alert := range s.last.Alerts {
		events = append(events, string(alert.Event))
	}
	return strings.Join(events, " ")
}

// incidents lists the kinds of those that are not closed. An acknowledged one is in brackets.
func (s *site) incidents() string {
	var kinds []string
	for _, i := range s.state.Incidents {
		if i.State == model.Acknowledged {
			kinds = append(kinds, "("+string(i.Kind)+")")
		} else {
			kinds = append(kinds, string(i.Kind))
		}
	}
	return strings.Join(kinds, " ")
}

func (s *site) acknowledge() {
	for i := range s.state.Incidents {
		s.state.Incidents[i].State = model.Acknowledged
		s.state.Incidents[i].AcknowledgedAt = s.now()
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
