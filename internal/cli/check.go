package cli

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sitemapctl/sitemapctl/internal/audit"
	"github.com/sitemapctl/sitemapctl/internal/compare/baseline"
	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/render"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// failNever is the value of --fail-on that no finding reaches.
const failNever report.Severity = "never"

type checkFlags struct {
	audit            audit.Options
	format           render.Format
	output, baseline string
	failOn           report.Severity
}

func (a *app) checkCommand() *cobra.Command {
	f := checkFlags{audit: audit.Defaults(), format: render.Text, failOn: report.Error}
	var cmd *cobra.Command
	cmd = a.newCommand("check", 1, unlimited, func(ctx context.Context, targets []string) error {
		f.settle(cmd)
		return a.check(ctx, targets, f)
	})
	flags := cmd.Flags()
	flags.StringVar(&f.audit.URL, "url", "", "")
	engineFlag(cmd, &f.audit.Engines)
	enumFlag(cmd, &f.format, "format", render.Formats()...)
	flags.StringVar(&f.output, "output", "", "")
	enumFlag(cmd, &f.failOn, "fail-on", report.Error, report.Warning, failNever)
	repeatedFlag(cmd, "ignore", eachOfList(func(text string) error {
		ignore, err := catalogue.ParseIgnore(text)
		f.audit.Ignore = append(f.audit.Ignore, ignore)
		return err
	}))
	flags.StringVar(&f.baseline, "baseline", "", "")
	intFlag(cmd, &f.audit.MaxExamples, "max-examples", 0)
	flags.BoolVar(&f.audit.NoChildren, "no-children", false, "")
	flags.BoolVar(&f.audit.Pages, "pages", false, "")
	intFlag(cmd, &f.audit.Sample, "sample", 0)
	flags.BoolVar(&f.audit.Crawl, "crawl", false, "")
	intFlag(cmd, &f.audit.MaxPages, "max-pages", 1)
	fetchFlags(cmd, &f.audit.Fetch)
	return cmd
}

func engineFlag(cmd *cobra.Command, target *catalogue.EngineSet) {
	names := choiceNames(catalogue.Engines[:])
	var chosen catalogue.EngineSet
	cmd.Flags().Var(&flagValue{choices: names, repeatable: true, set: eachOfList(func(name string) error {
		engine := catalogue.SetOf(report.Engine(strings.ToLower(name)))
		if engine == 0 {
			return notAChoice(name, names)
		}
		chosen |= engine
		*target = chosen
		return nil
	})}, "engine", "")
}

// eachOfList lets one value of a flag hold several, with commas between.
func eachOfList(add func(string) error) func(string) error {
	return func(list string) error {
		for item := range strings.SplitSeq(list, ",") {
			item = strings.TrimSpace(item)
			if item == "" {
				continue
			}
			if err := add(item); err != nil {
				return err
			}
		}
		return nil
	}
}

// settle works out what one flag implies for another.
func (f *checkFlags) settle(cmd *cobra.Command) {
	extension := render.Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(f.output), ".")))
	if !cmd.Flag("format").Changed && slices.Contains(render.Formats(), extension) {
		f.format = extension
	}
	if f.format == render.CSV {
		f.audit.MaxExamples = 0
	}
	f.audit.Pages = f.audit.Pages || f.audit.Crawl || isTyped(cmd, "sample")
}

func (a *app) check(ctx context.Context, targets []string, f checkFlags) error {
	known, err := readBaseline(f.baseline)
	if err != nil {
		return err
	}
	var out *outputFile
	if f.output != "" && f.output != "-" && !isStream(f.output, a.stdout) {
		out, err = prepareOutput(f.output, targets)
		if err != nil {
			return err
		}
	}
	reports, failures := a.auditAll(ctx, targets, f.audit)
	for _, err := range failures {
		a.complain(err)
	}
	if len(reports) == 0 {
		return cmp.Or(ctx.Err(), errTold)
	}
	joined := audit.Join(reports...)
	if known != nil {
		baseline.Mark(joined, known)
	}
	switch err := a.writeReport(joined, f, out); {
	case err != nil:
		return err
	case ctx.Err() != nil:
		return ctx.Err()
	case len(failures) > 0:
		return errTold
	case fails(joined, f.failOn):
		return errFindings
	}
	return nil
}

func fails(r *report.Report, failOn report.Severity) bool {
	return failOn != failNever && slices.ContainsFunc(r.Files, func(file report.File) bool {
		return slices.ContainsFunc(file.Findings, func(finding report.Finding) bool {
			return !finding.Known && finding.Severity.AtLeast(failOn)
		})
	})
}

// writeReport writes to standard output if out is nil.
func (a *app) writeReport(r *report.Report, f checkFlags, out *outputFile) error {
	options := render.Options{Lang: a.lang, Version: currentVersion(), Date: f.audit.Now()}
	if f.failOn != failNever {
		options.FailOn = f.failOn
	}
	content := func(w io.Writer) error { return render.Write(w, r, f.format, options) }
	if out == nil {
		options.Color = a.hasColor(a.stdout)
		options.Width = terminalWidth(a.stdout)
		return content(a.stdout)
	}
	if err := out.write(content); err != nil {
		return err
	}
	a.warn(words.New("check.written", words.Text("file", out.name), words.Text("summary", render.IssueSummary(r, a.lang))))
	return nil
}
