package consoles

import (
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/report"
)

// compare gives a row for each of the site's sitemaps, in their order, and then for those that only the console knows.
func compare(engine report.Engine, site Site, known []listed) []Sitemap {
	// Of two records of one file, the later reading counts.
	byKey := map[string]listed{}
	for _, record := range known {
		key := keyOf(record.url)
		if kept, recurs := byKey[key]; !recurs || record.lastRead.After(kept.lastRead) {
			byKey[key] = record
		}
	}
	hasFaultyChild := map[string]bool{}
	for _, own := range site.Sitemaps {
		if own.file.Verdicts[engine].Status != report.Accepted || own.hasErrorFor(engine) {
			hasFaultyChild[own.file.Parent] = true
		}
	}
	rows := []Sitemap{}
	shown := map[string]bool{}
	for _, own := range site.Sitemaps {
		verdict := own.file.Verdicts[engine]
		row := Sitemap{URL: own.file.URL, Ours: true, TopLevel: own.topLevel, Predicted: verdict.Status, Rule: verdict.Rule, Entries: own.file.Entries}
		row.Note = own.whyUnknown(verdict)
		keys := own.keys()
		if at := slices.IndexFunc(keys, func(key string) bool { return byKey[key].url != "" }); at >= 0 {
			record := byKey[keys[at]]
			shown[keys[at]] = true
			row.take(record)
			row.judge(own, record, own.hasErrorFor(engine) || hasFaultyChild[own.file.Source])
			// The verdict is on the address that redirects, which is not the one that the console read.
			if at > 0 && verdict.Status != report.Accepted && !row.HasErrors() {
				row.Note = KnownElsewhere
				row.Agrees = nil
			}
		}
		rows = append(rows, row)
	}
	for _, record := range known {
		key := keyOf(record.url)
		if !shown[key] {
			shown[key] = true
			row := Sitemap{URL: record.url, Note: OnlyInConsole}
			row.take(byKey[key])
			rows = append(rows, row)
		}
	}
	return rows
}

func (o *Own) hasErrorFor(engine report.Engine) bool {
	return slices.ContainsFunc(o.file.Findings, func(f report.Finding) bool { return f.Engines[engine] == report.Error })
}

// whyUnknown gives the note for a file that the console does not know. Only a file that gets Lacking may be submitted.
func (o *Own) whyUnknown(verdict report.Verdict) Note {
	switch {
	case !o.topLevel:
		return ChildNotListed
	case o.unseen:
		return LackingUnseen
	case verdict.Status == report.Rejected || verdict.Status == report.Stopped && verdict.Usable == 0:
		return LackingUnsound
	default:
		return Lacking
	}
}

func (s *Sitemap) take(record listed) {
	s.Known = true
	s.Status = record.status
	s.Warnings = record.warnings
	if !record.lastRead.IsZero() {
		s.LastRead = new(record.lastRead.UTC())
	}
	if record.hasVerdict() {
		s.Errors = new(record.errors)
		s.URLs = new(record.urls)
	}
}

// hasVerdict is true also for a file that the console tried, and could not download.
func (l listed) hasVerdict() bool { return !l.lastRead.IsZero() || l.errors > 0 || l.urls > 0 }

// judge says whether the console agrees with our verdict. A console may report errors on a file that we
// accept if they cost no entry, or if it adds up those of an index's children.
func (s *Sitemap) judge(own Own, record listed, mayHaveErrors bool) {
	if !record.hasVerdict() {
		s.Note = NotReadYet
		return
	}
	if s.Predicted == report.Unknown || s.Predicted == "" {
		s.Note = NotPredicted
		return
	}
	isAccepted := s.Predicted == report.Accepted
	switch {
	case record.errors > 0 && (!isAccepted || mayHaveErrors):
		s.Note = BothSeeErrors
	case record.errors == 0 && isAccepted && !own.countDiffers(record):
		s.Note = ""
	case own.countDiffers(record) || own.changedSince(record):
		s.Note = OlderVersion
	case record.errors > 0:
		s.Note = SeesMore
	default:
		s.Note = NotNoticed
	}
	s.Agrees = new(s.Note == "" || s.Note == BothSeeErrors)
}

// countDiffers allows for a console that does not count faulty or repeated
// entries. The count of an index means something else in each console.
func (o *Own) countDiffers(record listed) bool {
	if o.file.Format == report.Index || !o.file.Complete || record.urls == 0 && record.errors > 0 {
		return false
	}
	doubtful := record.errors
	for _, finding := range o.file.Findings {
		if finding.Severity == report.Error || finding.Rule == catalogue.URLDuplicate.ID {
			doubtful += finding.Count
		}
	}
	return record.urls > o.file.Entries || record.urls < o.file.Entries-doubtful
}

func (o *Own) changedSince(record listed) bool {
	return !record.lastRead.IsZero() && o.modified.After(record.lastRead)
}
