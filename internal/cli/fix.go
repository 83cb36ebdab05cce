package cli

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/sitemapctl/sitemapctl/internal/audit"
	"github.com/sitemapctl/sitemapctl/internal/render"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/write/publish"
	"github.com/sitemapctl/sitemapctl/internal/write/repair"
	"github.com/sitemapctl/sitemapctl/internal/write/tidy"
)

type fixOptions struct {
	repair.Options
	rejectsFile, format string
}

func (a *app) fixCommand() *cobra.Command {
	options := fixOptions{Options: repair.Options{Audit: audit.Defaults()}, format: "text"}
	cmd := a.newCommand("fix", 1, 1, func(ctx context.Context, args []string) error { return a.fix(ctx, args[0], options) })
	outFlag(cmd, &options.Dir)
	cmd.Flags().StringVar(&options.Audit.URL, "url", "", "")
	nameFlag(cmd, &options.Name)
	cmd.Flags().BoolVar(&options.Force, "force", false, "")
	repeatedFlag(cmd, "rewrite", func(text string) error {
		rewrite, err := tidy.ParseRewrite(text)
		options.Rewrites = append(options.Rewrites, rewrite)
		return err
	})
	cmd.Flags().StringVar(&options.rejectsFile, "rejects", "", "")
	dateOrderFlag(cmd, &options.Order)
	cmd.Flags().BoolVar(&options.DryRun, "dry-run", false, "")
	enumFlag(cmd, &options.format, "format", "text", "json")
	fetchFlags(cmd, &options.Audit.Fetch)
	return cmd
}

func (a *app) fix(ctx context.Context, target string, options fixOptions) error {
	rejectsFile, err := prepareRejects(target, options)
	if err != nil {
		return err
	}
	var rejects bytes.Buffer
	rejectsTable := repair.NewRejectsCSV(&rejects, a.lang)
	if rejectsFile != nil {
		options.OnReject = rejectsTable.Add
	}
	defer a.collectSooner()()
	update, stop := a.showProgress()
	options.Audit.Stdin = a.stdin
	options.Audit.OnProgress = update
	options.Lang = a.lang
	options.OnWait = a.onWait(options.Dir, stop)
	result, err := repair.Run(ctx, target, options.Options)
	stop()
	if exists, ok := errors.AsType[*publish.ExistsError](err); ok {
		return words.Fail("fix.exists", words.Text("path", exists.Path))
	}
	if err == nil && rejectsFile != nil {
		err = rejectsFile.write(func(w io.Writer) error {
			if err := rejectsTable.Flush(); err != nil {
				return err
			}
			_, err := rejects.WriteTo(w)
			return err
		})
	}
	if err != nil {
		return err
	}
	if options.format == "json" {
		err = render.WriteJSON(a.stdout, result)
	} else {
		_, err = io.WriteString(a.stdout, a.fixReport(result, options))
	}
	if err == nil && (result.Rejected > 0 || !result.Complete || result.Written == 0) {
		return errFindings
	}
	return err
}

// prepareRejects gives nil if no such file is to be written.
func prepareRejects(target string, options fixOptions) (*outputFile, error) {
	if options.rejectsFile == "" || options.DryRun {
		return nil, nil
	}
	// The file may be meant for the output folder, which does not exist yet.
	if filepath.Dir(options.rejectsFile) == filepath.Clean(options.Dir) {
		_ = os.MkdirAll(options.Dir, 0o777) // If this fails, prepareOutput says why.
	}
	file, err := prepareOutput(options.rejectsFile, []string{target})
	if err == nil && file.old != nil && file.old.Mode().IsRegular() && !options.Force {
		err = words.Fail("fix.exists", words.Text("path", options.rejectsFile))
	}
	return file, err
}
