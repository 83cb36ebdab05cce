package incident

import (
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/report"
)

// faultID identifies a fault from run to run.
type faultID struct{ file, rule, cause string }

func idOf(fault model.Fault) faultID {
	if fault.Unread {
		return faultID{file: fault.File}
	}
	return faultID{fault.File, fault.Rule, fault.Cause}
}

// problemOf is the name under which a fault's reappearances are counted. A server that
// fails for a different file each time counts as one problem.
func problemOf(fault model.Fault) string {
	if fault.Failing {
		return "failing"
	}
	id := idOf(fault)
	return strings.Join([]string{id.rule, id.cause, id.file}, " ")
}

// Faults has the findings of the run, in the report's order.
func (o Observation) Faults() (faults []model.Fault) {
	places := map[faultID]int{}
	for i := range o.report().Files {
		file := &o.report().Files[i]
		for _, finding := range file.Findings {
			fault := o.faultOf(file, finding)
			place, isKnown := places[idOf(fault)]
			if !isKnown {
				place = len(faults)
				places[idOf(fault)] = place
				faults = append(faults, fault)
			} else if !fault.Unread {
				faults[place].Count += fault.Count
			}
			if fault.File == "" {
				for _, example := range finding.Examples {
					o.rememberPage(&faults[place], pageOf(example), file.Source)
				}
			}
		}
	}
	return faults
}

func (o Observation) faultOf(file *report.File, finding report.Finding) model.Fault {
	rule := catalogue.Of(finding.Rule)
	fault := model.Fault{FindingKey: keyOf(finding), File: file.Source, Count: finding.Count, Ignores: o.ignoresOf(rule.ID)}
	for _, engine := range catalogue.Engines {
		if finding.Engines[engine] == finding.Severity {
			fault.Engines = append(fault.Engines, engine)
		}
	}
	switch {
	case rule.NeedsPages() && !rule.OfSite:
		fault.File = ""
	case o.isUnread(file) && finding.Severity == report.Error && rule.Cost == catalogue.CostsFile && !rule.FileStillRead:
		fault.Unread = true
		fault.Failing = o.Files[file.Source].Failing
	}
	return fault
}

// ignoresOf lists the site's settings that ignore a rule, wholly or for some paths.
func (o Observation) ignoresOf(rule string) (ignores []string) {
	for _, text := range o.Site.Settings.Ignore {
		if id, _, _ := strings.Cut(text, ":"); strings.TrimSpace(id) == rule {
			ignores = append(ignores, text)
		}
	}
	return ignores
}

func keyOf(finding report.Finding) model.FindingKey {
	return model.FindingKey{Rule: finding.Rule, Cause: finding.Cause, Severity: finding.Severity}
}

func withKey(keys []model.FindingKey, key model.FindingKey) []model.FindingKey {
	if slices.Contains(keys, key) {
		return keys
	}
	return append(keys, key)
}

// isHiddenBySettings reports whether a change of settings would keep a fault out of the report.
func (r *review) isHiddenBySettings(old model.Fault) bool {
	isNew := func(ignore string) bool { return !slices.Contains(old.Ignores, ignore) }
	isJudged := func(engine report.Engine) bool { return slices.Contains(r.seen.report().Engines, engine) }
	return slices.ContainsFunc(r.seen.ignoresOf(old.Rule), isNew) ||
		len(old.Engines) > 0 && !slices.ContainsFunc(old.Engines, isJudged) ||
		old.File == "" && r.seen.Site.Settings.Sample == 0
}

// couldNotSee reports whether the run could not read something that it needs to tell whether a fault is still there.
func (r *review) couldNotSee(old model.Fault) bool {
	isUnread := func(source string) bool { return r.next.Files[source].UnreadSince != 0 }
	rule := catalogue.Of(old.Rule)
	switch {
	case r.listsAnotherSite && r.isNoLongerListed(old):
		return true // The file will be listed again, with its fault, when the site's address is put right.
	case isUnread(old.File):
		// A run can see that robots.txt blocks a file, even if it cannot read the file.
		_, isListed := r.seen.Files[old.File]
		return !isListed || rule.Evidence != catalogue.InRobots || !rule.FileStillRead || r.couldNotSeeRobots()
	case rule.Evidence == catalogue.InRobots:
		return r.couldNotSeeRobots()
	case rule == catalogue.SiteNoindex:
		return !r.seen.Home.WasRead
	case rule == catalogue.SiteUnlisted:
		return !r.seen.report().Summary.Complete && !r.seen.Pages.ListsOwn
	case old.File == "":
		return r.seen.Pages.Sample == 0 || r.mayStillHave(old)
	case old.File == r.seen.Robots.Source:
		return r.seen.ReadNothing() || r.couldNotSeeRobots() && rule != catalogue.RobotsUnreachable
	}
	return false
}

// isNoLongerListed reports whether a fault is in a sitemap that nothing led to in this run.
func (r *review) isNoLongerListed(old model.Fault) bool {
	_, isListed := r.seen.Files[old.File]
	return !isListed && old.File != "" && old.File != r.seen.Robots.Source
}

// hasOnlyForeignURLs reports whether all the site's sitemaps list another site, as they do when its address is set to a staging host.
func (o Observation) hasOnlyForeignURLs() bool {
	return slices.ContainsFunc(o.report().Files, func(file report.File) bool {
		return slices.ContainsFunc(file.Findings, func(f report.Finding) bool {
			isOfSite := f.Rule == catalogue.SiteUnlisted.ID || f.Rule == catalogue.URLOtherHost.ID && f.Cause == "whole-site"
			return isOfSite && f.Severity == report.Error
		})
	})
}

func (r *review) couldNotSeeRobots() bool {
	incident := r.incident(model.RobotsIncident)
	return incident != nil && incident.State == model.Open && r.seen.Robots.Trouble != nil ||
		slices.ContainsFunc(r.seen.report().Files, func(file report.File) bool { return file.Format == report.Robots && !file.Complete })
}

// hasPassedItsLimit reports whether a file is no longer near its limit because it has passed it.
func (r *review) hasPassedItsLimit(old model.Fault) bool {
	return old.Rule == catalogue.NearLimit.ID && r.seen.isOverLimit(old.File)
}
