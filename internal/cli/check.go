package cli

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sitemapctl/sitemapctl/internal/audit"
	"github.com/sitemapctl/sitemapctl/internal/compare/baseline"
	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/platform"
	"github.com/sitemapctl/sitemapctl/internal/render"
	"github.com/sitemapctl/sitemapctl/report"
)

// failNever is the value of --fail-on that no finding reaches.
const failNever report.Severity = "never"

type checkFlags struct {
	audit                 audit.Options
	result                *resultFlags
	baseline, brand, logo string
	failOn                report.Severity
}

func (a *app) checkCommand() *cobra.Command {
	f := checkFlags{audit: audit.Defaults(), failOn: report.Error}
	var cmd *cobra.Command
	cmd = a.newCommand("check", 1, unlimited, func(ctx context.Context, targets []string) error {
		f.applyImplied(cmd)
		return a.check(ctx, targets, f)
	})
	flags := cmd.Flags()
	flags.StringVar(&f.audit.URL, "url", "", "")
	engineFlag(cmd, &f.audit.Engines)
	platformFlag(cmd, &f.audit.Platform)
	f.result = addResultFlags(cmd, append(render.Formats(), workbookFormat)...)
	flags.StringVar(&f.brand, "brand", "", "")
	flags.StringVar(&f.logo, "logo", "", "")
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
	flags.StringVar(&f.audit.Fallback, "fallback", "", "")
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

// platformFlag adds --platform. Shell completion offers its values, which are too many for --help.
func platformFlag(cmd *cobra.Command, target *platform.Choice) {
	parsedFlag(cmd, "platform", func(text string) (err error) {
		*target, err = platform.ParseChoice(text)
		return err
	})
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc("platform", func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		return append(platform.IDs(), platform.None), cobra.ShellCompDirectiveNoFileComp
	})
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

// applyImplied sets the options that other flags imply.
func (f *checkFlags) applyImplied(cmd *cobra.Command) {
	if format := f.result.chosenFormat(); format == render.CSV || format == workbookFormat {
		f.audit.MaxExamples = 0
	}
	f.audit.Pages = f.audit.Pages || f.audit.Crawl || isTyped(cmd, "sample")
}

func (a *app) check(ctx context.Context, targets []string, f checkFlags) error {
	known, err := readBaseline(f.baseline)
	if err != nil {
		return err
	}
	out, err := a.prepareReport(f, targets)
	if err != nil {
		return err
	}
	if f.audit.MaxExamples == 0 {
		defer a.limitGarbage(20)() // Every occurrence is kept, and there may be millions.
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
	switch err := writeReport(joined, out); {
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
