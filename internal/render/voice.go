package render

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// voice has the phrases that the formats share. They are not yet escaped.
type voice struct{ words.Lang }

// title is a rule's title, or its id if the report came from a later release.
func (v voice) title(id string) string {
	if rule, ok := catalogue.Lookup(id); ok {
		return rule.Title().In(v.Lang)
	}
	return id
}

func (v voice) severity(s report.Severity) string { return v.Say("report.severity." + string(s)) }
func (v voice) status(s report.Status) string     { return v.Say("report.status." + string(s)) }
func (v voice) engine(e report.Engine) string     { return v.Say("report.engine." + string(e)) }
func (v voice) owner(o report.Owner) string       { return v.Say("report.owner." + string(o)) }

// headline is an issue in one phrase.
func (v voice) headline(i *issue) string {
	if len(i.sightings) == 1 {
		return i.Message
	}
	return v.title(i.Rule) + " (" + v.spread(i) + ")"
}

// spread says how often an issue of several files occurs.
func (v voice) spread(i *issue) string {
	files := words.Number("files", len(i.sightings))
	if i.total == len(i.sightings) {
		return v.Say("report.in-files", files)
	}
	return v.Say("report.times-in-files", words.Number("times", i.total), files)
}

// scope says which engines object, or nothing if they all do alike.
func (v voice) scope(f *report.Finding, chosen []report.Engine) string {
	at := map[report.Severity][]string{}
	silent := 0
	for _, engine := range chosen {
		switch level := f.Engines[engine]; {
		case level == "":
			if engine != report.Protocol || len(f.Engines) == 1 {
				silent++
			}
		case engine == report.Protocol:
			at[level] = append(at[level], v.Say("report.the-protocol"))
		default:
			at[level] = append(at[level], v.engine(engine))
		}
	}
	if len(at) == 1 && silent > 0 {
		return v.Say("report.only", words.Text("engines", v.List(at[f.Severity])))
	}
	var parts []string
	// Where most engines agree, only the exception needs saying.
	mostAgree := silent == 0 && 2*len(at[f.Severity]) > len(f.Engines)
	for _, level := range []report.Severity{report.Error, report.Warning, report.Note} {
		if len(at[level]) > 0 && (level != f.Severity || !mostAgree) {
			parts = append(parts, v.Say("report.level-for",
				words.Text("level", v.severity(level)), words.Text("engines", v.List(at[level]))))
		}
	}
	return strings.Join(parts, ", ")
}

// contents says what a site's files hold.
func (v voice) contents(s *site) string {
	switch len(s.sitemaps) {
	case 0:
		return v.Say("report.no-sitemap")
	case 1:
		return v.fileContents(s.sitemaps[0])
	}
	var bytes int64
	for _, file := range s.sitemaps {
		bytes += file.Bytes
	}
	return joinSaid(", ", v.Say("report.files", words.Count(len(s.sitemaps))),
		v.Say("report.urls", words.Count(s.Summary.URLs)), v.Size(bytes))
}

func (v voice) fileContents(file *report.File) string {
	switch {
	case file.Format != report.UnknownFormat:
		return joinSaid(", ", v.format(file.Format), v.entries(file), v.Size(file.Bytes))
	case file.Bytes > 0:
		return v.format(file.Format) + ", " + v.Size(file.Bytes)
	}
	return v.Say("report.nothing-read")
}

func (v voice) format(f report.Format) string { return v.Say("report.format." + string(f)) }

func (v voice) entries(file *report.File) string {
	if file.Format == report.Index {
		return v.Say("report.sitemaps", words.Count(file.Entries))
	}
	return v.Say("report.urls", words.Count(file.Entries))
}

// tally spells a tally. A run that did not see everything is never called clean.
func (v voice) tally(t tally, complete bool) string {
	var parts []string
	add := func(key string, n int) {
		if n > 0 {
			parts = append(parts, v.Say(key, words.Count(n)))
		}
	}
	add("report.errors", t.errors)
	add("report.warnings", t.warnings)
	switch {
	case len(parts) > 0:
	case t.known > 0:
		parts = append(parts, v.Say("report.nothing-new"))
	case complete:
		parts = append(parts, v.Say("report.clean"))
	default:
		parts = append(parts, v.Say("report.clean-so-far"))
	}
	add("report.known-count", t.known)
	add("report.notes", t.notes)
	return strings.Join(parts, ", ")
}

// result is a site's tally, marked if it is not the whole story.
func (v voice) result(s *site) string {
	result := v.tally(tallyOf(s.issues), whole(s.Summary))
	if !whole(s.Summary) && len(s.sitemaps) > 0 {
		return v.Say("report.incomplete-result", words.Text("result", result))
	}
	return result
}

func whole(s report.Summary) bool { return s.Complete && !s.Interrupted }

// coverage says how far the audit of the listed pages went.
func (v voice) coverage(pages *report.Pages) []string {
	if pages == nil {
		return nil
	}
	lines := []string{v.Say("report.pages", words.Number("checked", pages.Checked), words.Count(pages.Listed))}
	switch crawl := pages.Crawl; {
	case crawl == nil:
	case crawl.Complete:
		lines = append(lines, v.Say("report.crawl-whole", words.Count(crawl.Reached)))
	default:
		lines = append(lines, v.Say("report.crawl-partial", words.Count(crawl.Reached)))
	}
	for _, remark := range pages.Remarks {
		lines = append(lines, safetext.Line(remark))
	}
	return lines
}

// position is "line:column", or nothing for an example with no place in the file.
func position(e report.Example) string {
	switch {
	case e.Line == 0:
		return ""
	case e.Column == 0:
		return strconv.Itoa(e.Line)
	}
	return strconv.Itoa(e.Line) + ":" + strconv.Itoa(e.Column)
}

// unseenPage is the example's page, unless what is shown of the example has it already.
func unseenPage(e report.Example, shown string) string {
	if e.Page == e.Value || strings.Contains(shown, e.Page) {
		return ""
	}
	return e.Page
}

// said drops the empty phrases.
func said(phrases ...string) []string {
	return slices.DeleteFunc(phrases, func(s string) bool { return s == "" })
}

func joinSaid(separator string, phrases ...string) string {
	return strings.Join(said(phrases...), separator)
}
