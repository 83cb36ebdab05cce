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
	"github.com/sitemapctl/sitemapctl/internal/write/source"
)

// diffSchema is the version of diff's JSON.
const diffSchema = 1

func (a *app) diffCommand() *cobra.Command {
	options := inventory.Defaults()
	format, maxRemoved := render.Text, math.Inf(1)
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
	defer a.collectSooner()()
	before, oldListing, err := a.readList(ctx, oldTarget, options)
	if err != nil {
		return diff.Result{}, err
	}
	after, newListing, err := a.readList(ctx, newTarget, options)
	if err != nil {
		return diff.Result{}, err
	}
	changes := diff.Compare(before, after)
	if (oldListing.Undated || newListing.Undated) && len(changes.Changed) > 0 {
		a.warn(words.New("diff.undated"))
		changes.Unchanged += len(changes.Changed)
		changes.Changed = []string{}
	}
	return changes, nil
}

// readList reads a target, list or table. If it cannot read all of it, it names the files and rows, and fails.
func (a *app) readList(ctx context.Context, target string, options inventory.Options) (*inventory.URLSet, *source.Listing, error) {
	update, stop := a.showProgress()
	options.Stdin, options.OnProgress = a.stdin, update
	var urls inventory.URLSetBuilder
	listing, err := source.List(ctx, target, source.ListOptions{Options: options, AsGenerated: true}, func(page source.Listed) {
		urls.Add(page.Loc, page.LastMod)
	})
	stop()
	if err != nil {
		return nil, nil, err
	}
	for _, note := range listing.Notes {
		a.warn(source.Place{Source: target}.Problem(note))
	}
	for _, problem := range listing.Problems {
		a.warn(problem)
	}
	if !listing.Complete() {
		return nil, nil, words.Fail("diff.not-whole", words.Text("target", target))
	}
	return urls.Build(), listing, nil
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
