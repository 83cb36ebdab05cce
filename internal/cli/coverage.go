package cli

import (
	"context"
	"io"
	"net"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/sitemapctl/sitemapctl/internal/compare/coverage"
	"github.com/sitemapctl/sitemapctl/internal/engines/crawlers"
	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/read/accesslog"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/render"
	"github.com/sitemapctl/sitemapctl/internal/render/coverageview"
	"github.com/sitemapctl/sitemapctl/internal/render/grid"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

type coverageFlags struct {
	inventory     inventory.Options
	logs, exports []string
	verify        bool
	ranges        []rangesFile
	result        *resultFlags
}

type rangesFile struct {
	engine accesslog.Engine
	path   string
}

func (a *app) coverageCommand() *cobra.Command {
	flags := &coverageFlags{inventory: inventory.Defaults()}
	cmd := a.newCommand("coverage", 1, unlimited, func(ctx context.Context, args []string) error {
		if len(args) > 1 { // A shell expands --log access.log* into several arguments.
			return misuse("coverage.extra-file", words.Text("value", args[1]))
		}
		return a.coverage(ctx, args[0], flags)
	})
	cmd.Flags().StringArrayVar(&flags.logs, "log", nil, "")
	cmd.Flags().StringArrayVar(&flags.exports, "export", nil, "")
	cmd.Flags().BoolVar(&flags.verify, "verify", false, "")
	repeatedFlag(cmd, "ranges", flags.addRanges)
	flags.result = addResultFlags(cmd, tableFormats...)
	cmd.Flags().StringVar(&flags.inventory.URL, "url", "", "")
	fetchFlags(cmd, &flags.inventory.Fetch)
	return cmd
}

func (f *coverageFlags) addRanges(text string) error {
	name, path, _ := strings.Cut(text, "=")
	for engine := range accesslog.Engines {
		if strings.EqualFold(name, string(engine.ID())) && path != "" {
			f.ranges = append(f.ranges, rangesFile{engine, path})
			return nil
		}
	}
	return words.Fail("coverage.bad-ranges", words.Text("value", text))
}

func (a *app) coverage(ctx context.Context, target string, flags *coverageFlags) error {
	inputs := slices.Concat([]string{target}, flags.logs, flags.exports)
	if readsStdinTwice(inputs) {
		return misuse("coverage.stdin-twice")
	}
	for _, file := range flags.ranges {
		inputs = append(inputs, file.path)
	}
	options, err := a.coverageOptions(flags)
	if err != nil {
		return err
	}
	out, err := a.prepareResult(flags.result, inputs...)
	if err != nil {
		return err
	}
	defer a.collectSooner()()
	stop := a.showCoverageProgress(&options)
	result, err := coverage.Run(ctx, target, options)
	stop()
	if err != nil {
		return err
	}
	sheets := func() []grid.Table { return coverageview.Sheets(result, a.lang) }
	err = out.writeTables(coverageview.Summary(result, a.lang), sheets, func(w io.Writer, format render.Format, options render.Options) error {
		return coverageview.Write(w, result, format, options)
	})
	if err != nil {
		return err
	}
	if out.format == render.CSV { // CSV has no place for the period and the remarks.
		for _, sentence := range coverageview.Sentences(result, a.lang) {
			printLine(a.stderr, sentence)
		}
	} else {
		a.nameGaps(result.Gaps)
	}
	if len(result.Gaps) > 0 {
		return errTold
	}
	return nil
}

func (a *app) coverageOptions(flags *coverageFlags) (coverage.Options, error) {
	options := coverage.Options{Inventory: flags.inventory, Logs: a.coverageInputs(flags.logs), Exports: a.coverageInputs(flags.exports)}
	options.Inventory.Stdin = a.stdin
	if flags.verify {
		options.Resolver = net.DefaultResolver
	}
	for _, file := range flags.ranges {
		ranges, err := readRanges(file.path)
		if err != nil {
			return options, words.Wrap(err, "coverage.cannot-read", words.Text("file", file.path))
		}
		options.Ranges[file.engine] = append(options.Ranges[file.engine], ranges...)
	}
	return options, nil
}

func (a *app) coverageInputs(names []string) []coverage.Input {
	var inputs []coverage.Input
	for _, name := range names {
		input := coverage.Input{Name: name}
		if name == "-" {
			input = coverage.Input{Name: a.lang.Say("coverage.stdin"), Reader: a.stdin}
		}
		inputs = append(inputs, input)
	}
	return inputs
}

func readRanges(path string) (crawlers.Ranges, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return crawlers.ReadRanges(file)
}

// showCoverageProgress shows how far the sitemaps have been read, and then the logs.
func (a *app) showCoverageProgress(options *coverage.Options) (stop func()) {
	sitemaps := &progressMeter{lang: a.lang}
	var logs atomic.Pointer[coverage.Progress]
	options.Inventory.OnProgress = func(p fetched.Progress) { sitemaps.update(p, time.Now()) }
	options.OnProgress = func(p coverage.Progress) { logs.Store(&p) }
	return a.showLine(func(now time.Time) string {
		p := logs.Load()
		if p == nil {
			return sitemaps.line(now)
		}
		return a.lang.Say("coverage.progress", words.Number("file", p.File), words.Number("files", p.Files), words.Number("lines", p.Lines))
	})
}
