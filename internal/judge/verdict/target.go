package verdict

import (
	"cmp"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/report"
)

// Target is all that decides the verdicts on a target as a whole.
type Target struct {
	// Site has the errors of the site itself and of its robots.txt. It is nil for a target that is no site.
	Site *Ledger
	// Files has each index before its children.
	Files []File
	// Unfinished says that some of the site was not read, even if every file in Files was.
	Unfinished bool
}

// File is one sitemap of a [Target].
type File struct {
	Ledger  *Ledger
	Entries int
	IsIndex bool
	// ParentEntry is the entry that leads here from Files[Parent]. It is 0 if no index led here.
	Parent, ParentEntry int
}

// Verdicts predicts what each of the engines makes of the target.
func (t *Target) Verdicts(engines catalogue.EngineSet) report.TargetVerdicts {
	verdicts := report.TargetVerdicts{}
	for _, file := range t.Files {
		file.Ledger.sortErrors()
	}
	for i, engine := range catalogue.Engines {
		if engines&(1<<i) != 0 {
			verdicts[engine] = t.verdict(i)
		}
	}
	return verdicts
}

func (t *Target) verdict(engine int) report.TargetVerdict {
	sum := t.addFiles(engine)
	verdict := sum.verdict()
	switch {
	case t.Site != nil && t.Site.siteLostBy[engine] != nil:
		return report.TargetVerdict{Status: report.Rejected, Lost: sum.usable + sum.lost + sum.unverified, Rule: t.Site.siteLostBy[engine].ID}
	case t.Site != nil && len(t.Files) == 0:
		if ofRobots := t.Site.verdict(engine, 0); ofRobots.Status != report.Accepted {
			return report.TargetVerdict{Status: ofRobots.Status, Rule: ofRobots.Rule}
		}
		verdict.Status = report.Unknown
	case verdict.Status != report.Accepted:
	case sum.usable == 0 && sum.unverified > 0:
		verdict.Status = report.Unknown
		verdict.Rule = catalogue.PageUnverified.ID
	case t.Unfinished:
		verdict.Status = report.Unknown
	}
	return verdict
}

// total adds up what one engine makes of the files.
type total struct {
	usable, lost, unverified int
	statuses                 map[report.Status]bool
	// costliest is the verdict of the file that loses most entries, and unknownRule is that of the first file that was refused.
	costliest     report.Verdict
	costliestLoss int
	unknownRule   string
}

func (t *Target) addFiles(engine int) *total {
	sum := &total{statuses: map[report.Status]bool{}}
	// An engine may stop partway through an index, and then never reads the children that come later.
	entriesRead := make([]int, len(t.Files))
	for i, file := range t.Files {
		if file.ParentEntry > 0 && !t.Files[file.Parent].Ledger.uses(engine, file.ParentEntry, entriesRead[file.Parent]) {
			if !file.IsIndex {
				sum.lost += file.Entries
			}
			continue
		}
		verdict := file.Ledger.verdict(engine, file.Entries)
		entriesRead[i] = file.Ledger.entriesRead(engine, verdict.Status, file.Entries)
		sum.add(file, verdict, file.Ledger.countUnverified(engine, entriesRead[i]))
	}
	return sum
}

func (t *total) add(file File, verdict report.Verdict, unverified int) {
	// An accepted index does not count, so that a site whose children are all rejected is rejected.
	if file.IsIndex && verdict.Status == report.Accepted {
		return
	}
	t.statuses[verdict.Status] = true
	if verdict.Status == report.Unknown {
		t.unknownRule = cmp.Or(t.unknownRule, verdict.Rule)
		return
	}
	loss := file.Entries - verdict.Usable
	if !file.IsIndex {
		t.usable += verdict.Usable - unverified
		t.unverified += unverified
		t.lost += loss
	}
	if verdict.Status != report.Accepted && (t.costliest.Rule == "" || loss > t.costliestLoss) {
		t.costliest = verdict
		t.costliestLoss = loss
	}
}

func (t *total) verdict() report.TargetVerdict {
	verdict := report.TargetVerdict{Status: report.Accepted, Usable: t.usable, Lost: t.lost, Rule: cmp.Or(t.costliest.Rule, t.unknownRule)}
	isUnknown := t.statuses[report.Unknown]
	switch {
	case t.costliest.Rule == "" && isUnknown:
		verdict.Status = report.Unknown
	case t.costliest.Rule == "":
	case len(t.statuses) == 1:
		verdict.Status = t.costliest.Status
	case t.usable+t.unverified == 0 && !isUnknown:
		verdict.Status = report.Rejected
	default:
		verdict.Status = report.Partial
	}
	return verdict
}

// entriesRead is how many of the file's first entries the engine comes to.
func (l *Ledger) entriesRead(engine int, status report.Status, entries int) int {
	switch status {
	case report.Rejected:
		return 0
	case report.Stopped:
		_, at := l.stop(engine)
		return at.entriesBefore
	default:
		return entries
	}
}

func (l *Ledger) uses(engine, entry, entriesRead int) bool {
	return entry <= entriesRead && (entry > len(l.lost) || l.lost[entry-1]&(1<<engine) == 0)
}

// countUnverified counts the entries that the engine could use, and whose pages were not seen.
func (l *Ledger) countUnverified(engine, entriesRead int) int {
	count := 0
	for _, entry := range l.unverified {
		if l.uses(engine, int(entry), entriesRead) {
			count++
		}
	}
	return count
}
