package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sitemapctl/sitemapctl/internal/audit"
	"github.com/sitemapctl/sitemapctl/internal/listing"
	"github.com/sitemapctl/sitemapctl/internal/rules"
	"github.com/sitemapctl/sitemapctl/internal/words"
	"github.com/sitemapctl/sitemapctl/report"
)

func (a *app) urlsCommand() *cobra.Command {
	options, format := audit.Defaults(), listing.Text
	cmd := a.newCommand("urls", 1, 1, func(ctx context.Context, args []string) error {
		return a.urls(ctx, args[0], format, options)
	})
	enumFlag(cmd, &format, "format", listing.Text, listing.CSV, listing.JSONLines)
	cmd.Flags().StringVar(&options.URL, "url", "", "")
	fetchFlags(cmd, &options.Fetch)
	return cmd
}

func (a *app) urls(ctx context.Context, target string, format listing.Format, options audit.Options) error {
	list := listing.NewWriter(a.stdout, format, terminalWidth(a.stdout) > 0)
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
	switch {
	case r.Summary.Interrupted:
		return context.Canceled
	case r.Summary.Complete:
		return nil
	}
	for _, file := range r.Files {
		if cause, found := whyUnread(file); found && (!file.Complete || file.Format == report.Robots) {
			a.warn(words.New("urls.unread-since", words.Text("file", file.Source), words.Text("cause", cause.Message), words.Text("rule", cause.Rule)))
		} else if !file.Complete {
			a.warn(words.New("urls.unread", words.Text("file", file.Source)))
		}
	}
	a.warn(words.New("urls.incomplete"))
	return errFindings
}

// whyUnread is the finding that best explains why a file was not read to its end.
func whyUnread(file report.File) (report.Finding, bool) {
	i := slices.IndexFunc(file.Findings, func(finding report.Finding) bool {
		rule, known := rules.Lookup(finding.Rule)
		return known && (rule.Cost == rules.CostsFile || rule.Owner == report.Server && finding.Severity == report.Error)
	})
	if i < 0 {
		return report.Finding{}, false
	}
	return file.Findings[i], true
}
