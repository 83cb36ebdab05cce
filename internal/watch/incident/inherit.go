package incident

import (
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/report"
)

// Inherit upgrades a state of format 1, from the report of the last run that format 1 made. It
// opens that run's incidents without alerts, because format 1 has sent those. The report does not
// say whether a server was failing, so that is taken from the present run.
func Inherit(before State, last, present Observation) Result {
	last.Files = map[string]File{}
	last.Robots = Robots{Source: present.Robots.Source}
	last.Limits = map[string]Limit{}
	isFailing := present.ReadNothing() && present.isFailing()
	for _, file := range last.report().Files {
		if file.Format == report.Robots {
			continue
		}
		facts := present.Files[file.Source]
		last.Files[file.Source] = File{Failing: !file.Complete && (isFailing || facts.Failing), Series: facts.Series, Skipped: facts.Skipped}
		if file.Complete && !file.Shard {
			last.Limits[file.Source] = Limit{Size: model.Size{Entries: file.Entries, Bytes: file.Bytes}}
		}
	}
	last.Robots.Failing = isFailing
	if last.hasRobotsError() {
		last.Robots.Trouble = new(words.New("alert.robots-fails"))
	}
	result := Next(before, last)
	result.Alerts = nil

	// A report holds no hash of the content, and does not say whether there was a robots.txt.
	memory := &result.State.Memory
	memory.Reported = before.Reported
	memory.ContentHash, memory.ChangedOn, memory.Stale = before.ContentHash, before.ChangedOn, before.Stale
	memory.Robots = before.Robots
	for source := range before.LimitWarnedOn {
		if _, isNear := memory.NearLimit[source]; isNear {
			memory.NearLimit[source] = model.FullInAWeek // Format 1 has already sent an alert about this forecast, so a nearer forecast sends none.
		}
	}
	if !present.report().Summary.Complete {
		memory.ContentHash = ""
	}
	return result
}

// NamedIn lists the sitemaps that robots.txt named, going by a report.
func NamedIn(found *report.Report) (named []string) {
	isSitemap := map[string]bool{}
	for _, file := range found.Files {
		if file.Parent != "" && !isSitemap[file.Parent] {
			named = append(named, file.Source)
		}
		isSitemap[file.Source] = file.Format != report.Robots
	}
	return named
}

// wasReported reports whether format 1 had raised an alert for a fault. The cause
// is not compared, because this release may use other causes.
func (r *review) wasReported(fault model.Fault) bool {
	const filesKept = 10
	return slices.ContainsFunc(r.before.Reported, func(old model.ReportedFinding) bool {
		isAnywhere := fault.File == "" || len(old.Files) == 0 || len(old.Files) >= filesKept || catalogue.Of(old.Rule).OfSite
		return old.Rule == fault.Rule && old.Severity.AtLeast(fault.Severity) && (isAnywhere || slices.Contains(old.Files, fault.File))
	})
}
