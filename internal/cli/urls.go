package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/render/urllist"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

func (a *app) urlsCommand() *cobra.Command {
	options, format := inventory.Defaults(), urllist.Text
	cmd := a.newCommand("urls", 1, 1, func(ctx context.Context, args []string) error {
		return a.urls(ctx, args[0], format, options)
	})
	enumFlag(cmd, &format, "format", urllist.Text, urllist.CSV, urllist.JSONLines)
	cmd.Flags().StringVar(&options.URL, "url", "", "")
	fetchFlags(cmd, &options.Fetch)
	return cmd
}

func (a *app) urls(ctx context.Context, target string, format urllist.Format, options inventory.Options) error {
	list := urllist.NewWriter(a.stdout, format, terminalWidth(a.stdout) > 0)
	options.Stdin = a.stdin
	options.OnEntry = func(e inventory.Entry) error { return list.Write(e.Entry, e.File.Name()) }
	stop := func() {}
	// Progress is shown only if the output is a file. What goes into a pipe may end up on the terminal, mixed with the progress.
	if info := statOf(a.stdout); info != nil && info.Mode().IsRegular() {
		options.OnProgress, stop = a.showProgress()
	}
	inv, err := inventory.Read(ctx, target, options)
	stop()
	// After Ctrl-C, what was read is still listed.
	if err == nil || ctx.Err() != nil {
		err = cmp.Or(list.Flush(), err)
	}
	if err != nil || inv.Complete() {
		return err
	}
	a.nameGaps(inv.Gaps)
	a.warn(words.New("urls.incomplete"))
	return errFindings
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
