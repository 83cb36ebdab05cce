package cli

import (
	"io"
	"os"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/audit"
	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/render"
	"github.com/sitemapctl/sitemapctl/internal/render/grid"
	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// prepareReport finds out now, before a long run, whether the report can be written.
func (a *app) prepareReport(f checkFlags, targets []string) (*resultOutput, error) {
	out, err := a.prepareResult(f.result, targets...)
	if err != nil {
		return nil, err
	}
	out.options.Date = f.audit.Now()
	out.options.Brand = f.brand
	out.options.Flags = flagsToRepeat(f.audit)
	out.options.MaxExamples = f.audit.MaxExamples
	if f.audit.MaxExamples == 0 {
		out.options.MaxExamples = -1
	}
	if f.failOn != failNever {
		out.options.FailOn = f.failOn
	}
	if f.logo != "" {
		out.options.Logo, err = readLogo(f.logo)
		if err != nil {
			return nil, words.Wrap(err, "logo.refused", words.Text("file", f.logo))
		}
	}
	return out, nil
}

func readLogo(path string) (render.Logo, error) {
	file, err := os.Open(path)
	if err != nil {
		return render.Logo{}, err
	}
	defer file.Close()
	return render.ReadLogo(file)
}

// flagsToRepeat are the flags that a second check needs in order to check the same thing. Headers are
// left out, because they may hold secrets and a ticket is shared with others.
func flagsToRepeat(options audit.Options) []string {
	var flags []string
	add := func(name, value string) {
		if value != "" {
			flags = append(flags, name, safetext.ShellWord(value))
		}
	}
	add("--url", weburl.Redact(options.URL))
	add("--fallback", options.Fallback)
	for _, remap := range options.Fetch.Remaps {
		add("--remap", weburl.Redact(remap.From.Raw)+"="+weburl.Redact(remap.To.Raw))
	}
	if options.Engines != catalogue.AllEngines {
		add("--engine", strings.Join(choiceNames(options.Engines.List()), ","))
	}
	if options.Fetch.UserAgent != audit.Defaults().Fetch.UserAgent {
		add("--user-agent", options.Fetch.UserAgent)
	}
	if options.Fetch.IgnoreRobots {
		flags = append(flags, "--ignore-robots")
	}
	if options.Fetch.AllowPrivate {
		flags = append(flags, "--allow-private")
	}
	return flags
}

func writeReport(r *report.Report, out *resultOutput) error {
	summary := ""
	if out.file != nil {
		summary = render.IssueSummary(r, out.options.Lang)
	}
	sheets := func() []grid.Table { return render.Workbook(r, out.options) }
	return out.writeTables(summary, sheets, func(w io.Writer, format render.Format, options render.Options) error {
		return render.Write(w, r, format, options)
	})
}
