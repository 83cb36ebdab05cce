package render

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// htmlExcerptWidth is the greatest width of an excerpt in the HTML report, in cells.
const htmlExcerptWidth = 180

// The views hold the texts that the template prints. The template escapes them as
// HTML. Invisible characters are escaped when a view is built.
type (
	documentView struct {
		Lang        words.Lang
		Title       string
		Interrupted bool
		Sites       []siteView
	}
	siteView struct {
		Lang             words.Lang
		ID, Name, Date   string
		Contents, Result string
		Platform         string
		Stops            []string
		Summary          summaryView
		Sections         []Section
		Owners           []ownerView
		Notes            []issueView
		Files            filesView
	}
	// ownerView is the section with one owner's errors and warnings. It can be read
	// without the rest of the report.
	ownerView struct {
		ID, Heading, Intro, Counts, Class string
		Issues                            []issueView
		Repair, Command                   string
	}
	issueView struct {
		Lang                            words.Lang
		Severity                        report.Severity
		ID, Label, Rule, Title, Engines string
		Known, Fixable                  bool
		Spread, Why, AlsoIn             string
		Advice                          []string
		Evidence                        []evidenceView
		Others                          []otherFileView
	}
	evidenceView struct {
		File, Message, More string
		Examples            []exampleView
	}
	exampleView struct {
		report.Excerpt
		Position, Note, Page string
	}
	otherFileView struct{ Source, Count string }
)

// siteViewer builds the view of one site.
type siteViewer struct {
	localizer
	site        *site
	id          string
	maxExamples int
}

func documentViewOf(r *report.Report, opts Options) documentView {
	l := localizer{opts.Lang}
	document := documentView{Lang: opts.Lang, Interrupted: r.Summary.Interrupted}
	for i, s := range sitesOf(r) {
		view := siteViewer{l, s, "site-" + strconv.Itoa(i+1), opts.MaxExamples}.view()
		if !opts.Date.IsZero() {
			view.Date = words.LongDate(opts.Date).In(opts.Lang)
		}
		document.Sites = append(document.Sites, view)
	}
	if len(document.Sites) > 0 {
		first := &document.Sites[0]
		document.Title = first.Name
		for _, section := range opts.Sections {
			first.Sections = append(first.Sections, Section{safetext.Line(section.Title), safeLines(section.Lines)})
		}
	}
	if others := len(document.Sites) - 1; others > 0 {
		document.Title += " " + l.Say("report.more", words.Count(others))
	}
	return document
}

func safeLines(lines []string) []string {
	safe := make([]string, len(lines))
	for i, line := range lines {
		safe[i] = safetext.Line(line)
	}
	return safe
}

func (v siteViewer) view() siteView {
	s := v.site
	view := siteView{
		Lang: v.Lang, ID: v.id, Name: safetext.Line(s.Target.Target), Contents: v.contents(s), Result: v.result(s),
		Platform: v.platformEvidence(s), Stops: safeLines(v.stops(s)),
		Summary: v.summaryView(), Notes: v.issueViews(s.notes()), Files: v.filesView(s),
	}
	for _, owner := range []report.Owner{report.Server, report.Generator} {
		if issues := s.issuesFor(owner); len(issues) > 0 {
			view.Owners = append(view.Owners, v.ownerView(owner, issues))
		}
	}
	return view
}

func (v siteViewer) idOf(i *issue) string {
	return v.id + "-issue-" + strconv.Itoa(slices.Index(v.site.issues, i)+1)
}

func (v siteViewer) ownerView(owner report.Owner, issues []*issue) ownerView {
	counts := countIssues(issues)
	view := ownerView{
		ID: v.id + "-" + string(owner), Heading: v.owner(owner), Intro: v.Say("html.intro." + string(owner)),
		Counts: v.counts(counts, true), Class: cmp.Or(string(counts.worst()), "good"), Issues: v.issueViews(issues),
	}
	if ids := v.site.fixableRules(issues); len(ids) > 0 {
		view.Repair = v.Say("report.repair", words.Text("rules", v.List(ids)))
		view.Command = safetext.Line(v.site.FixCommand)
	}
	return view
}

func (v siteViewer) issueViews(issues []*issue) []issueView {
	views := make([]issueView, len(issues))
	for n, i := range issues {
		view := issueView{
			Lang: v.Lang, Severity: i.Severity, ID: v.idOf(i), Label: v.severity(i.Severity), Rule: i.Rule, Title: safetext.Line(v.headline(i)),
			Engines: v.affectedEngines(i.Finding, v.site.engines), Known: i.Known, Fixable: i.Fixable && v.site.FixCommand != "",
			Spread: v.spread(i), Why: v.why(i.Rule), Advice: safeLines(i.advice()),
		}
		shown, others := i.evidence(v.maxExamples)
		for _, e := range shown {
			view.Evidence = append(view.Evidence, v.evidenceView(i, e))
		}
		for _, other := range others {
			view.Others = append(view.Others, otherFileView{safetext.Line(readableSource(other.file)), v.Number(other.finding.Count)})
		}
		if len(others) > 0 {
			view.AlsoIn = v.Say("report.also-in", words.Count(len(others)))
		}
		views[n] = view
	}
	return views
}

func (l localizer) evidenceView(i *issue, e fileEvidence) evidenceView {
	view := evidenceView{File: safetext.Line(i.placeOf(e.file)), Message: safetext.Line(e.message), Examples: l.exampleViews(e.examples)}
	if e.omitted > 0 {
		view.More = l.Say("report.more", words.Count(e.omitted))
	}
	return view
}

func (l localizer) exampleViews(examples []report.Example) []exampleView {
	views := make([]exampleView, len(examples))
	for n, e := range examples {
		x := printableExcerpt(e)
		if e.Excerpt != nil {
			x = fitExcerpt(x, htmlExcerptWidth)
		}
		views[n] = exampleView{Excerpt: x, Position: position(e), Note: safetext.Line(e.Note)}
		if page := pageIfNotShown(e, x.Before+x.Fault+x.After); page != "" {
			views[n].Page = safetext.Line(l.Say("report.on-page", words.Text("page", page)))
		}
	}
	return views
}
