package cli

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/sitemapctl/sitemapctl/internal/compare/redirects"
	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/render"
	"github.com/sitemapctl/sitemapctl/internal/render/grid"
	"github.com/sitemapctl/sitemapctl/internal/render/migration"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

type redirectsFlags struct {
	inventory            inventory.Options
	oldURL               string
	mapFile, suggestFile string
	result               *resultFlags
	failOn               report.Severity
}

func (a *app) redirectsCommand() *cobra.Command {
	f := redirectsFlags{inventory: inventory.Defaults(), failOn: report.Error}
	cmd := a.newCommand("redirects", 2, 2, func(ctx context.Context, args []string) error {
		return a.redirects(ctx, args[0], args[1], f)
	})
	cmd.Flags().StringVar(&f.mapFile, "map", "", "")
	cmd.Flags().StringVar(&f.suggestFile, "suggest", "", "")
	f.result = addResultFlags(cmd, tableFormats...)
	enumFlag(cmd, &f.failOn, "fail-on", report.Error, report.Warning, failNever)
	cmd.Flags().StringVar(&f.oldURL, "url", "", "")
	fetchFlags(cmd, &f.inventory.Fetch)
	return cmd
}

func (a *app) redirects(ctx context.Context, oldTarget, newTarget string, f redirectsFlags) error {
	if err := f.checkFiles(oldTarget, newTarget); err != nil {
		return err
	}
	out, err := a.prepareResult(f.result, oldTarget, newTarget, f.mapFile)
	if err != nil {
		return err
	}
	var suggestions *outputFile
	if f.suggestFile != "" {
		suggestions, err = prepareOutput(f.suggestFile, []string{oldTarget, newTarget, f.mapFile})
		if err != nil {
			return err
		}
	}
	result, err := a.checkRedirects(ctx, oldTarget, newTarget, f)
	if err != nil {
		return err
	}
	sheets := func() []grid.Table { return migration.Sheets(result, a.lang) }
	err = out.writeTables(migration.Conclusion(result).In(a.lang), sheets, func(w io.Writer, format render.Format, options render.Options) error {
		return migration.Write(w, result, format, options)
	})
	// CSV has no place for the remarks, and a file may never be opened.
	if out.format == render.CSV || out.file != nil {
		for _, remark := range result.Remarks {
			a.warn(remark)
		}
	}
	if err := cmp.Or(a.writeSuggestions(result, suggestions), err, ctx.Err()); err != nil {
		return err
	}
	if worst := result.Summary().Worst(); worst != "" && f.failOn != failNever && worst.AtLeast(f.failOn) {
		return errFindings
	}
	return nil
}

// checkFiles refuses a file, or standard input, that is named for two purposes.
func (f *redirectsFlags) checkFiles(oldTarget, newTarget string) error {
	inputs := []string{oldTarget, newTarget, f.mapFile}
	if readsStdinTwice(inputs) {
		return misuse("redirects.stdin-twice")
	}
	if f.suggestFile == "-" {
		return misuse("redirects.suggest-needs-file")
	}
	if err := refuseSameFile("--output", f.result.output, inputs); err != nil {
		return err
	}
	return refuseSameFile("--suggest", f.suggestFile, append(inputs, f.result.output))
}

// refuseSameFile goes by the names, so it also sees two outputs that do not exist yet.
func refuseSameFile(flag, file string, others []string) error {
	path, err := filepath.Abs(file)
	if file == "" || file == "-" || err != nil {
		return nil
	}
	for _, other := range others {
		if otherPath, _ := filepath.Abs(other); otherPath == path {
			return misuse("redirects.same-file", words.Text("file", file), words.Text("flag", flag))
		}
	}
	return nil
}

func (a *app) checkRedirects(ctx context.Context, oldTarget, newTarget string, f redirectsFlags) (*redirects.Result, error) {
	f.inventory.Stdin = a.stdin
	site, err := a.openNewSite(ctx, newTarget, f.inventory)
	if err != nil {
		return nil, err
	}
	defer site.Close()
	options := redirects.Options{Now: time.Now()}
	options.Map, err = a.readMap(f.mapFile, site)
	if err != nil {
		return nil, err
	}
	f.inventory.URL = f.oldURL
	old, err := a.readOld(ctx, oldTarget, site, f.inventory)
	if err != nil {
		return nil, err
	}
	defer a.collectFor(old.Len())()
	update, stop := a.showProgress()
	defer stop()
	options.OnProgress = update
	return redirects.Check(ctx, old, site, options), nil
}

// collectFor tunes the garbage collector for the number of old URLs, whose requests
// leave much garbage. A small run collects less often to save time, and a large run more often to save memory.
func (a *app) collectFor(urls int) (restore func()) {
	const large = 20_000
	if urls < large {
		return a.limitGarbage(200)
	}
	return a.limitGarbage(25)
}
