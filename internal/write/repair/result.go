package repair

import (
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/write/publish"
	"github.com/sitemapctl/sitemapctl/report"
)

// Schema is the version of the JSON form of a [Result].
const Schema = 1

// Result is what `fix --format json` prints. Read is always Written + Merged + Rejected.
type Result struct {
	Schema   int `json:"schema"`
	Read     int `json:"read"`
	Written  int `json:"written"`
	Merged   int `json:"merged"`
	Rejected int `json:"rejected"`
	// Complete says that every file was read to its end. Unread names the others.
	Complete bool     `json:"complete"`
	Unread   []Unread `json:"unread"`
	// LacksFiles says that the input has several files and was not read completely.
	// The site may then still serve pages that the result lacks, so the result must not be published.
	LacksFiles bool `json:"-"`
	// IsNeedless says that nothing was repaired, rewritten or lost. To publish such a copy would only freeze the sitemap.
	IsNeedless bool `json:"-"`
	// Sections counts the separate sitemaps that were joined into the result. A numbered series counts as one.
	Sections int `json:"-"`
	// PublishAt is the address of Files[0]. Both are empty if no entry was left.
	PublishAt string   `json:"publish_at"`
	Files     []string `json:"files"`
	// MovedFrom is the old sitemap's address, if it is known and not PublishAt.
	MovedFrom string `json:"moved_from,omitempty"`
	// Repairs are the faults that the result no longer has, LeftOut included.
	Repairs []RuleCount `json:"repairs"`
	// LeftOut are values that were dropped from entries that were written.
	LeftOut    []Loss `json:"left_out"`
	Rejections []Loss `json:"rejections"`
	// Remaining are the errors and warnings that rewriting the file cannot repair.
	Remaining []RuleCount `json:"remaining"`
	// Origin is the site's, and Elsewhere counts the entries that were rejected for being on each other origin.
	Origin    weburl.Origin         `json:"-"`
	Elsewhere map[weburl.Origin]int `json:"-"`
}

// Unread is a file that may list more pages than were read.
type Unread struct {
	Source string `json:"source"`
	Reason string `json:"reason"`
	// Why is Reason before it is put into a language.
	Why words.Message `json:"-"`
}

// RuleCount is how often a rule was broken.
type RuleCount struct {
	Rule  string `json:"rule"`
	Count int    `json:"count"`
}

// Loss is the values or entries that one rule cost, with the first of them.
type Loss struct {
	Rule     string    `json:"rule"`
	Count    int       `json:"count"`
	Examples []Example `json:"examples"`
}

// Example is one value or entry that was lost.
type Example struct {
	Source string `json:"source"`
	Line   int    `json:"line"`
	Value  string `json:"value"`
	Reason string `json:"reason"`
	// Why is Reason before it is put into a language.
	Why words.Message `json:"-"`
}

func (r *repairer) result(found *report.Report, inv *inventory.Inventory) *Result {
	result := &Result{
		Schema: Schema, Read: len(r.held), Written: r.set.Len(), Merged: r.merged, Rejected: r.rejected,
		Unread: []Unread{}, Files: []string{}, Repairs: []RuleCount{}, LeftOut: r.leftOut, Rejections: r.rejections, Remaining: []RuleCount{},
		Sections: r.duplicates.countLists(), Origin: r.origin, Elsewhere: r.elsewhere,
	}
	for _, gap := range inv.Gaps {
		result.Unread = append(result.Unread, Unread{gap.Source, gap.Message().In(r.Lang), gap.Message()})
	}
	result.Complete = inv.Complete()
	result.LacksFiles = !inv.Complete() && (len(inv.Files) > 1 || len(inv.Gaps) > 1 || inv.Files == nil || inv.Files[0].Trouble == nil)
	if result.Written == 0 {
		return result
	}
	seen := countFindings(found)
	for _, rule := range catalogue.All() {
		repaired, remaining := r.repairs.Of(rule), r.suspicions.Of(rule)
		switch count := seen[rule.ID]; {
		case rule == catalogue.LastmodInvalid:
			// A W3C date is a fault in RSS. Converting the feed to XML repairs that, though the value does not change.
			repaired = max(count.all-r.rejected, repaired)
		case rule.MendedByValue:
		case rule.Fixable:
			repaired = max(count.all-r.rejectedFor(rule), repaired)
		case rule == catalogue.URLDevHost && (r.origin != r.oldOrigin || count.all <= r.rejectedFor(catalogue.URLOtherHost)):
		case !isToldAsLoss(rule):
			remaining = count.grave
		}
		if repaired > 0 {
			result.Repairs = append(result.Repairs, RuleCount{rule.ID, repaired})
		}
		if remaining > 0 && !slices.Contains(r.Audit.Ignore, catalogue.Ignore{Rule: rule}) {
			result.Remaining = append(result.Remaining, RuleCount{rule.ID, remaining})
		}
	}
	result.IsNeedless = result.Complete && len(result.Repairs)+len(result.LeftOut)+result.Rejected == 0 && !r.tidier.HasRewritten
	return result
}

// MayBeOnStaging reports whether the copy's URLs seem to be on a development or staging host.
func (r *Result) MayBeOnStaging() bool {
	return r.Written > 0 && (weburl.IsDevHost(r.Origin.Host()) || weburl.HasStagingName(r.Origin.Host()))
}

// occurrences are those of one rule in all files. The grave ones are the errors and warnings.
type occurrences struct{ all, grave int }

func countFindings(found *report.Report) map[string]occurrences {
	counts := map[string]occurrences{}
	for _, file := range found.Files {
		for _, finding := range file.Findings {
			count := counts[finding.Rule]
			count.all += finding.Count
			if finding.Severity.AtLeast(report.Warning) {
				count.grave += finding.Count
			}
			counts[finding.Rule] = count
		}
	}
	return counts
}

func (l *ledger) rejectedFor(rule *catalogue.Rule) int {
	if i := slices.IndexFunc(l.rejections, func(loss Loss) bool { return loss.Rule == rule.ID }); i >= 0 {
		return l.rejections[i].Count
	}
	return 0
}

// isToldAsLoss reports whether the result tells of the rule already, as a rejection or as a file that was not read.
func isToldAsLoss(rule *catalogue.Rule) bool {
	return rule.RejectedByFix || rule.Cost == catalogue.CostsFile && !rule.FileStillRead
}

func (r *Result) setPublished(published *publish.Result, oldAddress string) {
	r.PublishAt = published.Address
	if oldAddress != r.PublishAt {
		r.MovedFrom = oldAddress
	}
	for _, file := range published.Files {
		r.Files = append(r.Files, file.Name)
	}
}
