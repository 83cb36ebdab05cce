package render

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/report"
)

// site is one target, arranged for reading.
type site struct {
	report.Target
	engines []report.Engine
	// sitemaps are its files but robots.txt.
	sitemaps []*report.File
	// root is the directory that all the sitemaps share, with its last slash.
	root string
	// issues are in the order in which to tackle them.
	issues []*issue
}

// issue is one finding, in all the files of a site that have it.
type issue struct {
	// Finding is that of the first file.
	*report.Finding
	sightings []sighting
	// total counts the occurrences in all files.
	total int
}

// sighting is a finding with the file that has it.
type sighting struct {
	file    *report.File
	finding *report.Finding
}

// issueKey is what findings must share to be told as one.
type issueKey struct {
	target, rule, cause string
	levels              catalogue.Levels
	known               bool
}

func keyOf(file *report.File, finding *report.Finding) issueKey {
	key := issueKey{target: file.Target, rule: finding.Rule, cause: finding.Cause, known: finding.Known}
	for i, engine := range catalogue.Engines {
		key.levels[i] = finding.Engines[engine]
	}
	return key
}

// sitesOf arranges a report by target, in one pass over its files.
func sitesOf(r *report.Report) []*site {
	var sites []*site
	byTarget := map[string]*site{}
	siteOf := func(target report.Target) *site {
		if byTarget[target.Target] == nil {
			byTarget[target.Target] = &site{Target: target, engines: r.Engines}
			sites = append(sites, byTarget[target.Target])
		}
		return byTarget[target.Target]
	}
	for _, target := range r.Targets {
		siteOf(target)
	}
	issues := map[issueKey]*issue{}
	for i := range r.Files {
		file := &r.Files[i]
		s := siteOf(report.Target{Target: file.Target})
		if file.Format != report.Robots {
			s.sitemaps = append(s.sitemaps, file)
		}
		for j := range file.Findings {
			finding := &file.Findings[j]
			key := keyOf(file, finding)
			if issues[key] == nil {
				issues[key] = &issue{Finding: finding}
				s.issues = append(s.issues, issues[key])
			}
			issues[key].sightings = append(issues[key].sightings, sighting{file, finding})
			issues[key].total += finding.Count
		}
	}
	for _, s := range sites {
		s.root = rootOf(s.sitemaps)
		slices.SortStableFunc(s.issues, func(a, b *issue) int { return byUrgency(a.Finding, b.Finding) })
	}
	return sites
}

func rootOf(files []*report.File) string {
	if len(files) == 0 {
		return ""
	}
	root, _, _ := strings.Cut(files[0].Source, "?")
	root = folderOf(root)
	for _, file := range files {
		for root != "" && (file.Source == root || !strings.HasPrefix(file.Source, root)) {
			root = folderOf(root[:len(root)-1])
		}
	}
	if strings.HasSuffix(root, ":/") || strings.HasSuffix(root, "://") {
		return "" // several hosts
	}
	return root
}

func folderOf(path string) string { return path[:strings.LastIndexAny(path, `/\`)+1] }

// nameOf is the shortest path that tells a file from the others of its site.
func (s *site) nameOf(file *report.File) string { return strings.TrimPrefix(file.Source, s.root) }

func byUrgency(a, b *report.Finding) int {
	return cmp.Or(
		findings.TrueFirst(catalogue.Of(a.Rule).ShownFirst, catalogue.Of(b.Rule).ShownFirst),
		findings.TrueFirst(!a.Known, !b.Known),
		findings.TrueFirst(!b.Severity.AtLeast(a.Severity), !a.Severity.AtLeast(b.Severity)),
	)
}

// where lists the issues for which keep holds.
func (s *site) where(keep func(*issue) bool) []*issue {
	return slices.DeleteFunc(slices.Clone(s.issues), func(i *issue) bool { return !keep(i) })
}

// tasksOf lists the errors and warnings that owner must act on.
func (s *site) tasksOf(owner report.Owner) []*issue {
	return s.where(func(i *issue) bool { return i.Owner == owner && i.Severity != report.Note })
}

func (s *site) notes() []*issue {
	return s.where(func(i *issue) bool { return i.Severity == report.Note })
}

// repairable names the rules of the errors and warnings that the site's
// FixCommand repairs. A note alone is no reason to publish a snapshot.
func (s *site) repairable(issues []*issue) []string {
	var ids []string
	for _, i := range issues {
		if s.FixCommand != "" && i.Fixable && i.Severity != report.Note && !slices.Contains(ids, i.Rule) {
			ids = append(ids, i.Rule)
		}
	}
	return ids
}

// tally counts issues, as the reader sees them: a fault that 500 files share is one.
type tally struct{ errors, warnings, notes, known int }

func tallyOf(issues []*issue) tally {
	var t tally
	for _, i := range issues {
		switch {
		case i.Severity == report.Note:
			t.notes++
		case i.Known:
			t.known++
		case i.Severity == report.Error:
			t.errors++
		default:
			t.warnings++
		}
	}
	return t
}

// worst is the severity that colours the tally, or empty if nothing needs doing.
func (t tally) worst() report.Severity {
	switch {
	case t.errors > 0:
		return report.Error
	case t.warnings > 0:
		return report.Warning
	}
	return ""
}

// gravity is the worst that a site has, or empty if all is well. Unfinished is never well.
func (s *site) gravity() report.Severity {
	worst := tallyOf(s.issues).worst()
	if worst == "" && !whole(s.Summary) {
		return report.Warning
	}
	return worst
}

// isOfSite reports whether the issue is no fault of the file that holds it.
func (i *issue) isOfSite() bool { return catalogue.Of(i.Rule).OfSite }
