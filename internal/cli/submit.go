package cli

import (
	"bufio"
	"context"

	"github.com/spf13/cobra"

	"github.com/sitemapctl/sitemapctl/internal/compare/diff"
	"github.com/sitemapctl/sitemapctl/internal/engines/indexnow"
	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// submission is the flags of submit.
type submission struct {
	options  inventory.Options
	since    string
	key      indexnow.Key
	endpoint weburl.URL
	dryRun   bool
}

func (a *app) submitCommand() *cobra.Command {
	s := submission{options: inventory.Defaults()}
	s.endpoint, _ = weburl.Parse(indexnow.SharedEndpoint)
	cmd := a.newCommand("submit", 1, 1, func(ctx context.Context, args []string) error { return a.submit(ctx, args[0], s) })
	parsedFlag(cmd, "since", func(target string) error {
		if target == "" { // An unset shell variable must not send the whole site.
			return words.Fail("indexnow.empty-since")
		}
		s.since = target
		return nil
	})
	parsedFlag(cmd, "key", func(value string) error {
		s.key.Value = value
		return indexnow.CheckKey(value)
	})
	requireFlag(cmd, "key")
	addressFlag(cmd, &s.key.Location, "key-location")
	addressFlag(cmd, &s.endpoint, "endpoint")
	cmd.Flags().BoolVar(&s.dryRun, "dry-run", false, "")
	cmd.Flags().StringVar(&s.options.URL, "url", "", "")
	fetchFlags(cmd, &s.options.Fetch)
	return cmd
}

// addressFlag accepts an absolute http(s) URL. Its default is what target holds.
func addressFlag(cmd *cobra.Command, target *weburl.URL, name string) {
	cmd.Flags().Var(&flagValue{initial: target.Raw, set: func(text string) error {
		address, problem := weburl.Parse(text)
		if problem != weburl.None {
			return words.Fail("indexnow.bad-url", words.Text("value", text))
		}
		*target = address
		return nil
	}}, name, "")
}

func (a *app) submit(ctx context.Context, target string, s submission) error {
	changes, err := a.changesSince(ctx, target, s)
	if err != nil {
		return err
	}
	plan := indexnow.NewPlan(changes.Touched(), s.key)
	if len(plan.Invalid) > 0 {
		a.warn(words.New("indexnow.invalid", words.Count(len(plan.Invalid)), words.Text("value", plan.Invalid[0])))
	}
	if len(plan.Uncovered) > 0 {
		a.warn(words.New("indexnow.uncovered", words.Count(len(plan.Uncovered)), words.Text("value", plan.Uncovered[0])))
	}
	switch {
	case len(plan.Batches) == 0:
		a.say(words.New("indexnow.nothing"))
		return nil
	case s.dryRun:
		return a.printPlan(plan, s.endpoint)
	}
	received, err := indexnow.Submit(ctx, s.endpoint, plan.Batches, s.options.Fetch, a.printReply)
	if received == plan.Size() {
		return nil
	}
	a.warn(words.New("indexnow.shortfall", words.Number("received", received), words.Count(plan.Size())))
	if err != nil {
		return err
	}
	return errFindings
}

// changesSince counts every page as added when there is nothing to compare with.
func (a *app) changesSince(ctx context.Context, target string, s submission) (diff.Result, error) {
	if s.since != "" {
		return a.compare(ctx, s.since, target, s.options)
	}
	urls, _, err := a.readList(ctx, target, s.options)
	if err != nil {
		return diff.Result{}, err
	}
	return diff.Compare(nil, urls), nil
}

func (a *app) printPlan(plan indexnow.Plan, endpoint weburl.URL) error {
	out := bufio.NewWriter(a.stdout)
	for _, batch := range plan.Batches {
		for _, url := range batch.URLs {
			printLine(out, url)
		}
	}
	printLine(out, a.lang.Say("indexnow.dry-run", words.Count(plan.Size()), words.Text("endpoint", endpoint.String()),
		words.Nested("requests", words.New("indexnow.requests", words.Count(len(plan.Batches))))))
	return out.Flush()
}

func (a *app) printReply(reply indexnow.Reply) {
	if reply.Received() {
		a.say(reply.Message())
		return
	}
	a.warn(reply.Message())
	if reply.Detail != "" {
		a.warn(words.New("indexnow.detail", words.Text("detail", reply.Detail)))
	}
}
