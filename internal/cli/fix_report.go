package cli

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/write/repair"
)

// fixPage lays out the text report of fix.
type fixPage struct{ *helpPage }

// detailIndent puts what is said of a rule under its title, past the count.
const detailIndent = 11

func (a *app) fixReport(result *repair.Result, options fixOptions) string {
	p := fixPage{a.newHelpPage()}
	p.fill(0, p.lang.Say("fix.summary", words.Count(result.Read),
		words.Number("written", result.Written), words.Number("merged", result.Merged), words.Number("rejected", result.Rejected)))
	if len(result.Unread) > 0 {
		p.heading(words.New("fix.heading.unread"))
		for _, file := range result.Unread {
			p.fill(2, strings.TrimSuffix(file.Source+": "+file.Reason, ": "))
		}
	}
	p.counts(words.New("fix.heading.repairs"), result.Repairs)
	p.losses(words.New("fix.heading.left-out"), result.LeftOut)
	p.losses(words.New("fix.heading.rejections"), result.Rejections)
	if result.Rejected > 0 && options.rejectsFile == "" {
		p.fill(2, p.lang.Say("fix.rejects-hint"))
	} else if result.Rejected > 0 && !options.DryRun {
		p.fill(2, p.lang.Say("fix.rejects-file", words.Text("path", options.rejectsFile)))
	}
	p.counts(words.New("fix.heading.remaining"), result.Remaining)
	p.outcome(result, options)
	return p.text.String()
}

func (p fixPage) fill(indent int, text string) {
	for _, line := range wrap(safetext.Line(weburl.Redact(text)), p.width-indent) {
		fmt.Fprintf(&p.text, "%*s%s\n", indent, "", line)
	}
}

func (p fixPage) heading(m words.Message) {
	p.text.WriteString("\n")
	p.fill(0, m.In(p.lang))
}

func (p fixPage) ruleLine(id string, count int) *catalogue.Rule {
	rule, _ := catalogue.Lookup(id)
	fmt.Fprintf(&p.text, "%*s  %s   %s\n", detailIndent-2, p.lang.Number(count), rule.Title().In(p.lang), id)
	return rule
}

func (p fixPage) counts(heading words.Message, counts []repair.RuleCount) {
	if len(counts) > 0 {
		p.heading(heading)
	}
	for _, count := range counts {
		rule := p.ruleLine(count.Rule, count.Count)
		remedy := rule.Remedy()
		if rule == catalogue.TextName {
			remedy = words.New("fix.text-became-xml")
		}
		p.fill(detailIndent, remedy.In(p.lang))
	}
}

func (p fixPage) losses(heading words.Message, losses []repair.Loss) {
	if len(losses) > 0 {
		p.heading(heading)
	}
	for _, loss := range losses {
		p.ruleLine(loss.Rule, loss.Count)
		for _, example := range loss.Examples {
			// The line is not wrapped, so that a flag in the reason can be copied.
			line := fmt.Sprintf("%s:%d: %s", example.Source, example.Line, example.Reason)
			if example.Line == 0 {
				line = example.Reason
			}
			fmt.Fprintf(&p.text, "%*s%s\n", detailIndent, "", safetext.Line(line))
		}
		if more := loss.Count - len(loss.Examples); more > 0 {
			p.fill(detailIndent, p.lang.Say("fix.more", words.Count(more)))
		}
	}
}

func (p fixPage) outcome(result *repair.Result, options fixOptions) {
	if len(result.Files) == 0 {
		p.heading(words.New("fix.nothing-left"))
		return
	}
	path, files := words.Text("path", filepath.Join(options.Dir, result.Files[0])), words.Count(len(result.Files))
	if options.DryRun {
		p.heading(words.New("fix.would-write", path, files))
	} else {
		p.heading(words.New("fix.wrote", path, files))
	}
	if result.IsNeedless {
		p.fill(0, p.lang.Say("fix.needless"))
	}
	p.fill(0, p.lang.Say("fix.pages-unseen"))
	if result.MayBeOnStaging() {
		p.fill(0, p.lang.Say("fix.staging", words.Text("site", string(result.Origin))))
	}
	if result.IsNeedless {
		return
	}
	if result.Sections > 1 {
		p.fill(0, p.lang.Say("fix.joined", words.Number("sections", result.Sections)))
	}
	if result.LacksFiles {
		p.fill(0, p.lang.Say("fix.hold-back", words.Text("address", result.PublishAt)))
		return
	}
	if !result.Complete {
		p.fill(0, p.lang.Say("fix.stopgap"))
	}
	p.heading(words.New("fix.frozen"))
	p.fill(0, p.lang.Say("fix.publish", files, words.Text("address", result.PublishAt)))
	if result.MovedFrom != "" {
		p.fill(0, p.lang.Say("fix.moved", words.Text("old", result.MovedFrom)))
	} else {
		p.fill(0, p.lang.Say("generate.robots"))
	}
	p.text.WriteString("Sitemap: " + safetext.Line(result.PublishAt) + "\n")
}
