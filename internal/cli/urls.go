package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/sitemapctl/sitemapctl/internal/audit"
	"github.com/sitemapctl/sitemapctl/internal/change"
	"github.com/sitemapctl/sitemapctl/internal/render/urllist"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

func (a *app) urlsCommand() *cobra.Command {
	options, format := audit.Defaults(), urllist.Text
	cmd := a.newCommand("urls", 1, 1, func(ctx context.Context, args []string) error {
		return a.urls(ctx, args[0], format, options)
	})
	enumFlag(cmd, &format, "format", urllist.Text, urllist.CSV, urllist.JSONLines)
	cmd.Flags().StringVar(&options.URL, "url", "", "")
	fetchFlags(cmd, &options.Fetch)
	return cmd
}

func (a *app) urls(ctx context.Context, target string, format urllist.Format, options audit.Options) error {
	list := urllist.NewWriter(a.stdout, format, terminalWidth(a.stdout) > 0)
	options.Stdin, options.MaxExamples = a.stdin, 1
	options.OnEntry = func(listed audit.Listed) error { return list.Write(listed.Entry, listed.Source) }
	stop := func() {}
	// What goes into a pipe may well come out on the terminal, among the progress.
	if info := statOf(a.stdout); info != nil && info.Mode().IsRegular() {
		options.OnProgress, stop = a.showProgress()
	}
	result, err := audit.Run(ctx, target, options)
	stop()
	if err != nil {
		return err
	}
	if err := list.Flush(); err != nil {
		return err
	}
	r := result.Report(a.lang)
	if r.Summary.Interrupted {
		return context.Canceled
	}
	gaps := change.Gaps(r)
	if len(gaps) == 0 {
		return nil
	}
	a.nameGaps(gaps)
	a.warn(words.New("urls.incomplete"))
	return errFindings
}
