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

// excerptCells is how much of a line the page shows.
const excerptCells = 180

// The views are a report in words, for the template. It escapes them as HTML;
// invisible characters are spelt out here.
type (
	pageView struct {
		Lang                 words.Lang
		Title, Date, Version string
		Interrupted          bool
		Sites                []siteView
	}
	siteView struct {
		Lang                         words.Lang
		ID, Name, Date               string
		Contents, URLs, Result, Tone string
		Coverage                     []string
		Verdicts                     []verdictView
		Parts                        []partView
		Notes                        []issueView
		Files                        filesView
	}
	verdictView struct {
		Engine, Label, Share string
		Status               report.Status
		Usable               string
		Reasons              []string
	}
	// partView is all that one owner must do. It can be read without the rest.
	partView struct {
		ID, Heading, Intro, Tally, Tone string
		Issues                          []issueView
		Repair, Command                 string
	}
	issueView struct {
		Lang                      words.Lang
		Severity                  report.Severity
		Label, Rule, Title, Scope string
		Known, Fixable            bool
		Spread, File, Message     string
		Examples                  []exampleView
		More, Why, Help           string
		AlsoIn                    string
		Others                    []otherFileView
	}
	exampleView struct {
		report.Excerpt
		Position, Note, Page string
	}
	otherFileView struct{ Source, Count string }
)

func pageOf(r *report.Report, opts Options) pageView {
	v := voice{opts.Lang}
	page := pageView{Lang: opts.Lang, Version: opts.Version, Interrupted: r.Summary.Interrupted}
	if !opts.Date.IsZero() {
		page.Date = opts.Date.Format(time.DateOnly)
	}
	for i, s := range sitesOf(r) {
		page.Sites = append(page.Sites, v.siteView(s, "site-"+strconv.Itoa(i+1), page.Date))
	}
	if len(page.Sites) > 0 {
		page.Title = page.Sites[0].Name
	}
	if others := len(page.Sites) - 1; others > 0 {
		page.Title += " " + v.Say("report.more", words.Count(others))
	}
	return page
}

func (v voice) siteView(s *site, id, date string) siteView {
	view := siteView{
		Lang: v.Lang, ID: id, Name: safetext.Line(s.Target.Target), Date: date,
		Contents: v.contents(s), URLs: v.Number(s.Summary.URLs), Result: v.result(s), Tone: tone(s.gravity()),
		Coverage: v.coverage(s.Pages),
		Notes:    v.issueViews(s, s.notes()),
		Files:    v.filesView(s),
	}
	for _, o := range s.outlooks() {
		view.Verdicts = append(view.Verdicts, v.verdictView(s, o))
	}
	for _, owner := range []report.Owner{report.Server, report.Generator} {
		if tasks := s.tasksOf(owner); len(tasks) > 0 {
			view.Parts = append(view.Parts, v.partView(s, id, owner, tasks))
		}
	}
	return view
}

// tone is the CSS class for a gravity.
func tone(gravity report.Severity) string { return cmp.Or(string(gravity), "good") }

func (v voice) verdictView(s *site, o outlook) verdictView {
	view := verdictView{Engine: v.engine(o.engine), Status: o.status, Label: v.status(o.status)}
	if o.judged > 0 {
		view.Share = v.Say("report.usable", words.Number("usable", o.usable), words.Count(o.judged))
		view.Usable = barWidth(float64(o.usable) / float64(o.judged))
	}
	for _, reason := range v.reasons(s, o) {
		view.Reasons = append(view.Reasons, safetext.Line(reason))
	}
	return view
}

func (v voice) partView(s *site, siteID string, owner report.Owner, tasks []*issue) partView {
	t := tallyOf(tasks)
	part := partView{
		ID: siteID + "-" + string(owner), Heading: v.owner(owner), Intro: v.Say("html.intro." + string(owner)),
		Tally: v.tally(t, true), Tone: tone(t.worst()), Issues: v.issueViews(s, tasks),
	}
	if ids := s.repairable(tasks); len(ids) > 0 {
		part.Repair, part.Command = v.Say("report.repair", words.Text("rules", v.List(ids))), safetext.Line(s.FixCommand)
	}
	return part
}

func (v voice) issueViews(s *site, issues []*issue) []issueView {
	views := make([]issueView, len(issues))
	for n, i := range issues {
		view := issueView{
			Lang: v.Lang, Severity: i.Severity, Label: v.severity(i.Severity), Rule: i.Rule, Title: safetext.Line(i.Message),
			Scope: v.scope(i.Finding, s.engines), Known: i.Known, Fixable: i.Fixable && s.FixCommand != "",
			File: safetext.Line(i.sightings[0].file.Source), Help: safetext.Line(i.Help),
			Examples: v.exampleViews(i.Examples),
		}
		if i.isOfSite() {
			view.File = safetext.Line(i.sightings[0].file.Target)
		}
		if rule, ok := catalogue.Lookup(i.Rule); ok {
			view.Why = rule.Why().In(v.Lang)
		}
		if more := i.Count - len(i.Examples); more > 0 && len(i.Examples) > 0 {
			view.More = v.Say("report.more", words.Count(more))
		}
		if others := i.sightings[1:]; len(others) > 0 {
			view.Title, view.Message = v.title(i.Rule), view.Title
			view.Spread, view.AlsoIn = v.spread(i), v.Say("html.also-in", words.Count(len(others)))
			for _, other := range others {
				view.Others = append(view.Others, otherFileView{safetext.Line(other.file.Source), v.Number(other.finding.Count)})
			}
		}
		views[n] = view
	}
	return views
}

func (v voice) exampleViews(examples []report.Example) []exampleView {
	views := make([]exampleView, len(examples))
	for n, e := range examples {
		x := readable(e)
		if e.Excerpt != nil {
			x = fit(x, excerptCells)
		}
		views[n] = exampleView{Excerpt: x, Position: position(e), Note: safetext.Line(e.Note)}
		if page := unseenPage(e, x.Before+x.Fault+x.After); page != "" {
			views[n].Page = safetext.Line(v.Say("report.on-page", words.Text("page", page)))
		}
	}
	return views
}
