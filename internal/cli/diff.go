package cli

import (
	"bufio"
	"context"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sitemapctl/sitemapctl/internal/audit"
	"github.com/sitemapctl/sitemapctl/internal/change"
	"github.com/sitemapctl/sitemapctl/internal/render"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// diffSchema is the version of diff's JSON.
const diffSchema = 1

func (a *app) diffCommand() *cobra.Command {
	options, format, maxRemoved := audit.Defaults(), render.Text, math.Inf(1)
	cmd := a.newCommand("diff", 2, 2, func(ctx context.Context, args []string) error {
		diff, err := a.compare(ctx, args[0], args[1], options)
		if err != nil {
			return err
		}
		if err := a.printDiff(diff, format); err != nil {
			return err
		}
		if !diff.RemovesOver(maxRemoved) {
			return nil
		}
		a.warn(words.New("change.too-many-removed", words.Count(len(diff.Removed)), words.Number("before", diff.Before()),
			words.Text("percent", a.lang.Decimal(math.Ceil(10*diff.RemovedPercent())/10)),
			words.Text("limit", strconv.FormatFloat(maxRemoved, 'f', -1, 64))))
		return errFindings
	})
	enumFlag(cmd, &format, "format", render.Text, render.JSON)
	parsedFlag(cmd, "max-removed", func(text string) error {
		percent, ok := parseAmount(strings.Replace(strings.TrimSpace(strings.TrimSuffix(text, "%")), ",", ".", 1))
		if !ok || percent > 100 {
			return words.Fail("change.bad-percent", words.Text("value", text))
		}
		maxRemoved = percent
		return nil
	})
	cmd.Flags().StringVar(&options.URL, "url", "", "")
	fetchFlags(cmd, &options.Fetch)
	return cmd
}

func (a *app) compare(ctx context.Context, oldTarget, newTarget string, options audit.Options) (change.Diff, error) {
	if oldTarget == "-" && newTarget == "-" {
		return change.Diff{}, misuse("change.stdin-twice")
	}
	before, err := a.snapshot(ctx, oldTarget, options)
	if err != nil {
		return change.Diff{}, err
	}
	after, err := a.snapshot(ctx, newTarget, options)
	if err != nil {
		return change.Diff{}, err
	}
	return change.Compare(before, after), nil
}

// snapshot reads target whole, or names the files that it could not.
func (a *app) snapshot(ctx context.Context, target string, options audit.Options) (*change.Snapshot, error) {
	update, stop := a.showProgress()
	options.Stdin, options.OnProgress = a.stdin, update
	snapshot, gaps, err := change.Read(ctx, target, options, a.lang)
	stop()
	if len(gaps) == 0 {
		return snapshot, err
	}
	a.nameGaps(gaps)
	return nil, words.Fail("change.not-whole", words.Text("target", target))
}

// nameGaps says on standard error which files could not be read whole, and why.
func (a *app) nameGaps(gaps []change.Gap) {
	const mostNamed = 10
	for _, gap := range gaps[:min(len(gaps), mostNamed)] {
		printLine(a.stderr, strings.TrimSuffix(gap.Source+": "+gap.Why, ": "))
	}
	if len(gaps) > mostNamed {
		a.warn(words.New("change.more-gaps", words.Count(len(gaps)-mostNamed)))
	}
}

func (a *app) printDiff(diff change.Diff, format render.Format) error {
	if format == render.JSON {
		return render.WriteJSON(a.stdout, struct {
			Schema int `json:"schema"`
			change.Diff
		}{diffSchema, diff})
	}
	out := bufio.NewWriter(a.stdout)
	list := func(sign string, urls []string) {
		for _, url := range urls {
			printLine(out, sign+" "+url)
		}
	}
	list("+", diff.Added)
	list("~", diff.Changed)
	list("-", diff.Removed)
	printLine(out, a.lang.Say("change.summary", words.Number("added", len(diff.Added)), words.Number("changed", len(diff.Changed)),
		words.Number("removed", len(diff.Removed)), words.Number("unchanged", diff.Unchanged)))
	return out.Flush()
}
