package web

import (
	"context"
	"errors"
	"iter"
	"net/http"
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/audit"
	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/internal/watch/monitor"
	"github.com/sitemapctl/sitemapctl/report"
)

const (
	// keptExamples is how many occurrences of a finding a check keeps. A download that needs more reads the target again.
	keptExamples = 500

	uploadTarget = "-"
)

// check is the task of one check made from the form.
type check struct {
	target   string
	options  audit.Options
	settings model.Settings
	// isWatched says that the check is of a watched site.
	isWatched bool
	// sent is what was pasted or uploaded, or nil.
	sent *sentSitemap

	reports map[words.Lang]*report.Report
	// canRepair says that a repair would change something, and has pages to write.
	canRepair bool
}

// optionsToRead are the options that read the check's target from its start.
func (c *check) optionsToRead() (audit.Options, error) {
	options := c.options
	if c.sent == nil {
		return options, nil
	}
	return options, c.sent.supply(&options)
}

// audit reads the check's target, and keeps up to the given number of examples of each finding.
func (c *check) audit(ctx context.Context, examples int, onProgress func(fetched.Progress)) (*audit.Result, error) {
	options, err := c.optionsToRead()
	if err != nil {
		return nil, err
	}
	options.MaxExamples = examples
	options.OnProgress = onProgress
	return audit.Run(ctx, c.target, options)
}

// auditForRequest is for a request that waits for the audit, and has no job.
func (c *check) auditForRequest(ctx context.Context, budget *monitor.Budget, examples int) (result *audit.Result, err error) {
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	err = budget.Read(ctx, func(ctx context.Context, onProgress func(fetched.Progress)) (err error) {
		result, err = c.audit(ctx, examples, onProgress)
		return err
	})
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, refuse(http.StatusServiceUnavailable, "tools.error.too-long")
	}
	return result, err
}

func (c *check) run(ctx context.Context, j *job) error {
	var result *audit.Result
	err := j.readInBudget(ctx, "", func(ctx context.Context, onProgress func(fetched.Progress)) (err error) {
		result, err = c.audit(ctx, keptExamples, onProgress)
		return err
	})
	if err != nil {
		return err
	}
	c.reports = map[words.Lang]*report.Report{}
	for _, lang := range words.Langs {
		found := result.Report(lang.OnPage())
		c.canRepair = canRepair(found)
		c.reports[lang] = c.adapt(found, lang)
	}
	return refusePrivateTarget(c.reports[words.English], c.target)
}

func (c *check) rows() (rows int) {
	for _, found := range c.reports {
		for finding := range findingsOf(found) {
			rows += 1 + len(finding.Examples)
		}
	}
	return rows
}

func findingsOf(found *report.Report) iter.Seq[*report.Finding] {
	return func(yield func(*report.Finding) bool) {
		for _, file := range found.Files {
			for i := range file.Findings {
				if !yield(&file.Findings[i]) {
					return
				}
			}
		}
	}
}

// canRepair is false for an index that came without its files, since a repair writes pages.
func canRepair(found *report.Report) bool {
	canMove := false
	for finding := range findingsOf(found) {
		canMove = canMove || slices.Contains([]string{
			catalogue.URLOtherScheme.ID, catalogue.URLOtherHost.ID, catalogue.URLMixedOrigins.ID, catalogue.URLDevHost.ID,
		}, finding.Rule)
	}
	return found.Summary.URLs > 0 && (found.Targets[0].FixCommand != "" || canMove)
}

// withoutCommands takes out of a report the command that repairs it, for which a page has a button.
func withoutCommands(found *report.Report) *report.Report {
	for i := range found.Targets {
		found.Targets[i].FixCommand = ""
	}
	return found
}

// adapt prepares a report for the pages. It names an upload where the report has "-",
// masks any ?token=, and replaces the advice that does not fit the form.
func (c *check) adapt(found *report.Report, lang words.Lang) *report.Report {
	withoutCommands(found)
	name := weburl.MaskTokens(found.Targets[0].Target)
	if c.sent != nil {
		name = c.sent.name
	}
	found.Targets[0].Target = name
	for i := range found.Files {
		file := &found.Files[i]
		file.Target = name
		file.Source = c.sourceName(file.Source)
		file.Parent = c.sourceName(file.Parent)
		file.URL = weburl.MaskTokens(file.URL)
	}
	for finding := range findingsOf(found) {
		if c.sent != nil && finding.Rule == catalogue.ChildNotRead.ID {
			finding.Help = lang.Say("web.check.by-address")
		}
	}
	return found
}

func (c *check) sourceName(source string) string {
	if c.sent != nil && source == uploadTarget {
		return c.sent.name
	}
	return weburl.MaskTokens(source)
}

// refusePrivateTarget refuses a target whose own name turned out to be a private address.
func refusePrivateTarget(found *report.Report, target string) error {
	address, _ := weburl.Parse(target)
	refused := false
	for _, file := range found.Files {
		if file.Bytes > 0 {
			return nil // the site answered, and only points somewhere private
		}
		refused = refused || slices.ContainsFunc(file.Findings, func(f report.Finding) bool { return f.Rule == catalogue.AddressRefused.ID })
	}
	if refused {
		return refuse(http.StatusBadRequest, "web.error.leads-private", words.Text("host", address.Origin.Host()))
	}
	return nil
}
