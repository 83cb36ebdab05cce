package audit

import (
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/audit/pages"
	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/checks"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// Result is what a run found, not yet in any language.
type Result struct {
	// Inventory says which files were read, and which were not read whole.
	Inventory *inventory.Inventory
	// Home is the home page of a site or a folder. It is nil if that was not asked for.
	Home *fetched.Home

	target  report.Target
	engines catalogue.EngineSet
	files   []resultFile
	// ofSite has the findings of the site as a whole, which are listed under its
	// robots.txt. It is nil unless the target is a site or a folder.
	ofSite *findings.Collector
	// fixCommand is offered if some finding is fixable.
	fixCommand string
	// remarks are those of target.Pages.
	remarks   []words.Message
	platforms platforms
}

// resultFile is a file of the report whose findings are not yet in words.
type resultFile struct {
	report.File
	findings *findings.Collector
}

// newResult lists each sitemap after the robots.txt files that apply to it.
// The checked files are in the order of the inventory's.
func newResult(target string, inv *inventory.Inventory, checked []*checks.Checked, policy *findings.Policy) *Result {
	target = weburl.Redact(target)
	summary := report.Summary{Complete: inv.Complete(), Files: len(inv.Files), URLs: inv.URLs()}
	result := &Result{Inventory: inv, engines: policy.Engines, target: report.Target{Target: target, Summary: summary}}
	answered := map[weburl.Origin]bool{}
	for _, file := range inv.Files {
		if file.Format != report.UnknownFormat {
			answered[file.Final.Origin] = true
		}
	}
	added := map[*fetched.Robots]bool{}
	addRobots := func(host *fetched.Robots) {
		if host != nil && !added[host] {
			added[host] = true
			result.addRobots(host, checks.CheckRobots(host, policy, answered[host.URL.Origin]))
		}
	}
	if inv.Robots != nil {
		addRobots(inv.Robots)
		result.ofSite = result.files[0].findings
	}
	for i, file := range inv.Files {
		for _, host := range file.Hosts {
			addRobots(host)
		}
		result.addSitemap(file, checked[i].Findings)
	}
	return result
}

func (r *Result) addRobots(host *fetched.Robots, found *findings.Collector) {
	file := report.File{Target: r.target.Target, Source: host.Source, URL: host.URL.Raw, Format: report.Robots,
		Complete: host.Failure == nil && !host.IsUnavailable(), Bytes: int64(host.Bytes), Verdicts: map[report.Engine]report.Verdict{}}
	r.files = append(r.files, resultFile{file, found})
}

func (r *Result) addSitemap(f inventory.File, found *findings.Collector) {
	file := report.File{Target: r.target.Target, Source: f.Name(), URL: weburl.Redact(f.URL.Raw), Complete: f.Complete(), Format: f.Format,
		Bytes: f.Bytes, Entries: f.Entries, Shard: f.Series != nil, Verdicts: found.Ledger.Verdicts(r.engines, f.Entries)}
	switch {
	case f.Parent != nil:
		file.Parent = f.Parent.Name()
	case f.NamedBy != nil:
		file.Parent = f.NamedBy.Source
	}
	r.files = append(r.files, resultFile{file, found})
}

// addPages adds the unlisted pages and the broken links. They concern the whole site, so they are
// listed under its robots.txt or, if the target is a sitemap, under that.
func (r *Result) addPages(audited *pages.Result) {
	r.target.Pages = &audited.Summary
	r.remarks = audited.Remarks
	ofSite := slices.IndexFunc(r.files, func(f resultFile) bool { return r.Inventory.Robots != nil || f.Format != report.Robots })
	for _, page := range audited.Unlisted {
		checks.AddUnlisted(r.files[ofSite].findings, page.URL, page.Referrer)
	}
	for _, page := range audited.Dead {
		checks.AddBrokenLink(r.files[ofSite].findings, page.URL, page.Referrer)
	}
}

func fixCommand(target string, isLocal bool, options Options) string {
	command := []string{"sitemapctl", "fix", safetext.ShellTarget(target)}
	if isLocal && options.URL != "" {
		command = append(command, "--url", safetext.ShellWord(weburl.Redact(options.URL)))
	}
	for _, remap := range options.Fetch.Remaps {
		command = append(command, "--remap", safetext.ShellWord(weburl.Redact(remap.From.Raw)+"="+weburl.Redact(remap.To.Raw)))
	}
	return strings.Join(command, " ") + " --out fixed/"
}
