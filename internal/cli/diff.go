package cli

import (
	"bufio"
	"context"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sitemapctl/sitemapctl/internal/compare/diff"
	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/render"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// diffSchema is the version of diff's JSON.
const diffSchema = 1

func (a *app) diffCommand() *cobra.Command {
	options, format, maxRemoved := inventory.Defaults(), render.Text, math.Inf(1)
	cmd := a.newCommand("diff", 2, 2, func(ctx context.Context, args []string) error {
		changes, err := a.compare(ctx, args[0], args[1], options)
		if err != nil {
			return err
		}
		if err := a.printDiff(changes, format); err != nil {
			return err
		}
		if !changes.RemovesOver(maxRemoved) {
			return nil
		}
		a.warn(words.New("diff.too-many-removed", words.Count(len(changes.Removed)), words.Number("before", changes.Before()),
			words.Text("percent", a.lang.Decimal(math.Ceil(10*changes.RemovedPercent())/10)),
			words.Text("limit", strconv.FormatFloat(maxRemoved, 'f', -1, 64))))
		return errFindings
	})
	enumFlag(cmd, &format, "format", render.Text, render.JSON)
	parsedFlag(cmd, "max-removed", func(text string) error {
		percent, ok := parseAmount(strings.Replace(strings.TrimSpace(strings.TrimSuffix(text, "%")), ",", ".", 1))
		if !ok || percent > 100 {
			return words.Fail("diff.bad-percent", words.Text("value", text))
		}
		maxRemoved = percent
		return nil
	})
	cmd.Flags().StringVar(&options.URL, "url", "", "")
	fetchFlags(cmd, &options.Fetch)
	return cmd
}

func (a *app) compare(ctx context.Context, oldTarget, newTarget string, options inventory.Options) (diff.Result, error) {
	if oldTarget == "-" && newTarget == "-" {
		return diff.Result{}, misuse("diff.stdin-twice")
	}
	before, err := a.readURLs(ctx, oldTarget, options)
	if err != nil {
		return diff.Result{}, err
	}
	after, err := a.readURLs(ctx, newTarget, options)
	if err != nil {
		return diff.Result{}, err
	}
	return diff.Compare(before, after), nil
}

// readURLs reads target whole, or names the files that it could not.
func (a *app) readURLs(ctx context.Context, target string, options inventory.Options) (*inventory.URLSet, error) {
	update, stop := a.showProgress()
	options.Stdin, options.OnProgress = a.stdin, update
	urls, gaps, err := inventory.ReadURLs(ctx, target, options)
	stop()
	if len(gaps) == 0 {
		return urls, err
	}
	a.nameGaps(gaps)
	return nil, words.Fail("diff.not-whole", words.Text("target", target))
}

// nameGaps says on standard error which files could not be read whole, and why.
func (a *app) nameGaps(gaps []inventory.Gap) {
	const mostNamed = 10
	for _, gap := range gaps[:min(len(gaps), mostNamed)] {
		printLine(a.stderr, gap.Source+": "+gap.Message().In(a.lang))
	}
	if len(gaps) > mostNamed {
		a.warn(words.New("diff.more-gaps", words.Count(len(gaps)-mostNamed)))
	}
}

func (a *app) printDiff(changes diff.Result, format render.Format) error {
	if format == render.JSON {
		return render.WriteJSON(a.stdout, struct {
			Schema int `json:"schema"`
			diff.Result
		}{diffSchema, changes})
	}
	out := bufio.NewWriter(a.stdout)
	list := func(sign string, urls []string) {
		for _, url := range urls {
			printLine(out, sign+" "+url)
		}
	}
	list("+", changes.Added)
	list("~", changes.Changed)
	list("-", changes.Removed)
	printLine(out, a.lang.Say("diff.summary", words.Number("added", len(changes.Added)), words.Number("changed", len(changes.Changed)),
		words.Number("removed", len(changes.Removed)), words.Number("unchanged", changes.Unchanged)))
	return out.Flush()
}
