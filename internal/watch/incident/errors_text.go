package incident

import (
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/report"
)

// byKind groups the faults that have one rule and cause, as a report does.
func byKind(faults []model.Fault) (kinds [][]model.Fault) {
	for _, fault := range faults {
		i := slices.IndexFunc(kinds, func(kind []model.Fault) bool { return kind[0].FindingKey == fault.FindingKey })
		if i < 0 {
			i = len(kinds)
			kinds = append(kinds, nil)
		}
		kinds[i] = append(kinds[i], fault)
	}
	return kinds
}

func filesOf(faults []model.Fault) (files []string) {
	for _, fault := range faults {
		files = append(files, fault.File)
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// describe gives a line for each kind of fault, with its count over all its files. The map,
// which may be nil, has the earlier counts of the faults that grew.
func (r *review) describe(faults []model.Fault, was map[faultID]int) text {
	return func(lang words.Lang) (lines []string) {
		for _, kind := range byKind(faults) {
			count, earlier := countOf(kind), 0
			for _, fault := range kind {
				earlier += was[idOf(fault)]
			}
			what := r.seen.describeKind(lang, kind)
			if earlier > 0 && earlier < count {
				what = lang.Say("alert.up-from", words.Text("what", what), words.Number("earlier", earlier))
			} else if earlier > 0 {
				what = lang.Say("alert.costs-more", words.Text("what", what))
			}
			lines = append(lines, bullet(lang, what, kind))
		}
		return lines
	}
}

func countOf(kind []model.Fault) (count int) {
	for _, fault := range kind {
		count += fault.Count
	}
	return count
}

// titleOf is the title of a kind of fault, with its count or, if it occurs once, its file.
func (o Observation) titleOf(lang words.Lang, kind []model.Fault) string {
	first, count := kind[0], countOf(kind)
	title := words.Text("title", RuleTitle(first.Rule, lang))
	targets := o.report().Targets
	if first.File == "" && len(targets) > 0 && targets[0].Pages != nil && count <= targets[0].Pages.Checked {
		checked := words.Count(targets[0].Pages.Checked)
		if message := o.messageOfPages(lang, first); message != "" {
			return lang.Say("alert.of-checked", words.Text("message", message), checked)
		}
		return lang.Say("alert.on-pages", title, words.Number("failed", count), checked)
	}
	if address, problem := weburl.Parse(first.File); count == 1 && problem == weburl.None && !catalogue.Of(first.Rule).OfSite {
		return lang.Say("alert.in-file", title, words.Text("file", address.RequestURI()))
	}
	return lang.Say("alert.times", title, words.Count(count))
}

// messageOfPages is the report's sentence for a fault of the sampled pages, with its count over all files. It may be empty.
func (o Observation) messageOfPages(lang words.Lang, fault model.Fault) string {
	for _, file := range o.Reports[lang].Files {
		for _, finding := range file.Findings {
			if keyOf(finding) == fault.FindingKey && finding.Count == fault.Count {
				return finding.Message
			}
			if keyOf(finding) == fault.FindingKey {
				return finding.SharedMessage
			}
		}
	}
	return ""
}

// describeKind quotes the report if one of its messages has the count for exactly these files. Otherwise it gives a title.
func (o Observation) describeKind(lang words.Lang, kind []model.Fault) string {
	first := kind[0]
	finding, filesWithIt := o.findingOf(lang, first)
	switch {
	case filesWithIt == 0:
	case len(kind) == 1 || first.Unread:
		return finding.Message
	case len(kind) == filesWithIt && finding.SharedMessage != "":
		return finding.SharedMessage
	}
	return o.titleOf(lang, kind)
}

// findingOf gives the report's finding for a fault, and counts the files that have the same
// kind of finding. The count is 0 if the report does not have the fault.
func (o Observation) findingOf(lang words.Lang, fault model.Fault) (finding report.Finding, files int) {
	isFound := false
	for _, file := range o.Reports[lang].Files {
		i := slices.IndexFunc(file.Findings, func(f report.Finding) bool { return keyOf(f) == fault.FindingKey })
		if i < 0 {
			continue
		}
		files++
		if file.Source == fault.File {
			finding, isFound = file.Findings[i], true
		}
	}
	if !isFound {
		return finding, 0
	}
	return finding, files
}

// bullet is one line of an alert: what is wrong, and then its rule and its files.
func bullet(lang words.Lang, what string, kind []model.Fault) string {
	first := kind[0]
	message, rule, file := words.Text("message", what), words.Text("rule", first.Rule), words.Text("file", first.File)
	switch {
	case first.File == "" || catalogue.Of(first.Rule).OfSite:
		return lang.Say("alert.on-site", message, rule)
	case len(kind) > 1:
		return lang.Say("alert.in-files", message, rule, file, words.Count(len(kind)-1))
	}
	return lang.Say("alert.finding", message, rule, file)
}

func (r *review) listResolved(cleared []model.Fault) text {
	return func(lang words.Lang) (lines []string) {
		for _, kind := range byKind(cleared) {
			key := "alert.resolved"
			if _, isListed := r.next.Files[kind[0].File]; !isListed && r.before.Files[kind[0].File].Parent != "" {
				key = "alert.unlisted"
			} else if slices.ContainsFunc(r.next.Faults, func(f model.Fault) bool { return f.Rule == kind[0].Rule && f.File == kind[0].File }) {
				key = "alert.partly-resolved"
			}
			lines = append(lines, bullet(lang, lang.Say(key, words.Text("title", RuleTitle(kind[0].Rule, lang))), kind))
		}
		return lines
	}
}

// describeLeft sums up an incident by the errors that it still has.
func (r *review) describeLeft(left []model.Fault) text {
	return func(lang words.Lang) []string {
		kinds := byKind(left)
		headline := r.seen.titleOf(lang, kinds[0])
		if catalogue.Of(kinds[0][0].Rule).Evidence == catalogue.InRobots {
			headline = r.seen.describeKind(lang, kinds[0]) // Only the report's message says whether the whole site is closed.
		}
		if len(kinds) > 1 {
			headline = lang.Say("alert.and-others", words.Text("title", headline), words.Count(len(kinds)-1))
		}
		lines := append([]string{headline}, r.describe(left, nil)(lang)...)
		if slices.ContainsFunc(left, func(f model.Fault) bool { return f.Flapping }) {
			lines = append(lines, lang.Say("alert.flapping"))
		}
		return lines
	}
}

// hasOtherErrors reports whether the site has errors outside its incidents of errors, such as those that it ignores.
func (o Observation) hasOtherErrors() bool {
	return o.hasRobotsError() || slices.ContainsFunc(o.report().Files, func(file report.File) bool {
		for _, verdict := range file.Verdicts {
			if verdict.Status != report.Accepted {
				return true
			}
		}
		return false
	})
}
