package render

import (
	"cmp"
	"strconv"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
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
		Lang                 words.Lang
		Title, Date, Version string
		Interrupted          bool
		Sites                []siteView
	}
	siteView struct {
		Lang                          words.Lang
		ID, Name, Date                string
		Contents, URLs, Result, Class string
		PageAudit                     []string
		Verdicts                      []verdictView
		Owners                        []ownerView
		Notes                         []issueView
		Files                         filesView
	}
	verdictView struct {
		Engine, Label, Share string
		Status               report.Status
		BarWidth             string
		Reasons              []string
	}
	// ownerView is the section with one owner's errors and warnings. It can be read
	// without the rest of the report.
	ownerView struct {
		ID, Heading, Intro, Counts, Class string
		Issues                            []issueView
		Repair, Command                   string
	}
	issueView struct {
		Lang                        words.Lang
		Severity                    report.Severity
		Label, Rule, Title, Engines string
		Known, Fixable              bool
		Frequency, File, Message    string
		Examples                    []exampleView
		More, Why, Help             string
		AlsoIn                      string
		Others                      []otherFileView
	}
	exampleView struct {
		report.Excerpt
		Position, Note, Page string
	}
	otherFileView struct{ Source, Count string }
)

func documentViewOf(r *report.Report, opts Options) documentView {
	l := localizer{opts.Lang}
	document := documentView{Lang: opts.Lang, Version: opts.Version, Interrupted: r.Summary.Interrupted}
	if !opts.Date.IsZero() {
		document.Date = opts.Date.Format(time.DateOnly)
	}
	for i, s := range sitesOf(r) {
		document.Sites = append(document.Sites, l.siteView(s, "site-"+strconv.Itoa(i+1), document.Date))
	}
	if len(document.Sites) > 0 {
		document.Title = document.Sites[0].Name
	}
	if others := len(document.Sites) - 1; others > 0 {
		document.Title += " " + l.Say("report.more", words.Count(others))
	}
	return document
}

func (l localizer) siteView(s *site, id, date string) siteView {
	view := siteView{
		Lang: l.Lang, ID: id, Name: safetext.Line(s.Target.Target), Date: date,
		Contents: l.contents(s), URLs: l.Number(s.Summary.URLs), Result: l.result(s), Class: severityClass(s.worstSeverity()),
		PageAudit: l.pageAudit(s.Pages),
		Notes:     l.issueViews(s, s.notes()),
		Files:     l.filesView(s),
	}
	for _, v := range s.verdicts() {
		view.Verdicts = append(view.Verdicts, l.verdictView(s, v))
	}
	for _, owner := range []report.Owner{report.Server, report.Generator} {
		if issues := s.issuesFor(owner); len(issues) > 0 {
			view.Owners = append(view.Owners, l.ownerView(s, id, owner, issues))
		}
	}
	return view
}

// severityClass returns the CSS class for the worst severity of a site or section.
func severityClass(worst report.Severity) string { return cmp.Or(string(worst), "good") }

func (l localizer) verdictView(s *site, v siteVerdict) verdictView {
	view := verdictView{Engine: l.engine(v.engine), Status: v.status, Label: l.status(v.status)}
	if v.total > 0 {
		view.Share = l.Say("report.usable", words.Number("usable", v.usable), words.Count(v.total))
		view.BarWidth = barWidth(float64(v.usable) / float64(v.total))
	}
	for _, reason := range l.reasons(s, v) {
		view.Reasons = append(view.Reasons, safetext.Line(reason))
	}
	return view
}

func (l localizer) ownerView(s *site, siteID string, owner report.Owner, issues []*issue) ownerView {
	counts := countIssues(issues)
	view := ownerView{
		ID: siteID + "-" + string(owner), Heading: l.owner(owner), Intro: l.Say("html.intro." + string(owner)),
		Counts: l.counts(counts, true), Class: severityClass(counts.worst()), Issues: l.issueViews(s, issues),
	}
	if ids := s.fixableRules(issues); len(ids) > 0 {
		view.Repair = l.Say("report.repair", words.Text("rules", l.List(ids)))
		view.Command = safetext.Line(s.FixCommand)
	}
	return view
}

func (l localizer) issueViews(s *site, issues []*issue) []issueView {
	views := make([]issueView, len(issues))
	for n, i := range issues {
		view := issueView{
			Lang: l.Lang, Severity: i.Severity, Label: l.severity(i.Severity), Rule: i.Rule, Title: safetext.Line(i.Message),
			Engines: l.affectedEngines(i.Finding, s.engines), Known: i.Known, Fixable: i.Fixable && s.FixCommand != "",
			File: safetext.Line(i.perFile[0].file.Source), Help: safetext.Line(i.Help),
			Examples: l.exampleViews(i.Examples),
		}
		if i.concernsSite() {
			view.File = safetext.Line(i.perFile[0].file.Target)
		}
		if rule, ok := catalogue.Lookup(i.Rule); ok {
			view.Why = rule.Why().In(l.Lang)
		}
		if more := i.Count - len(i.Examples); more > 0 && len(i.Examples) > 0 {
			view.More = l.Say("report.more", words.Count(more))
		}
		if others := i.perFile[1:]; len(others) > 0 {
			view.Title, view.Message = l.title(i.Rule), view.Title
			view.Frequency = l.frequency(i)
			view.AlsoIn = l.Say("html.also-in", words.Count(len(others)))
			for _, other := range others {
				view.Others = append(view.Others, otherFileView{safetext.Line(other.file.Source), l.Number(other.finding.Count)})
			}
		}
		views[n] = view
	}
	return views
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
