package checks

import (
	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// Run has the checks that need more than one file.
type Run struct {
	policy *findings.Policy
	// home is the address of the target's site. It is zero where unknown.
	home weburl.URL
	// auditsPages keeps each file's Log and References for the audit of the pages.
	auditsPages bool
	// alternates counts the hreflang links that the References of all files hold.
	alternates int
	files      []*Checked
	// tables has the URLs of each series that has shards still to come.
	tables map[*fetched.Series]*seriesTable
}

// NewRun starts a run for the site at home, which may be zero.
func NewRun(policy *findings.Policy, home weburl.URL, auditsPages bool) *Run {
	return &Run{policy: policy, home: home, auditsPages: auditsPages, tables: map[*fetched.Series]*seriesTable{}}
}

// Files are those merged so far, in order.
func (r *Run) Files() []*Checked { return r.files }

// Merge takes the next file in discovery order. The series is nil unless the file is a shard.
func (r *Run) Merge(c *Checked, series *fetched.Series) {
	r.files = append(r.files, c)
	r.checkDuplicates(c, series)
	if r.auditsPages {
		r.alternates += c.References.limitAlternates(maxAlternates - r.alternates)
		return
	}
	if c.links == nil || c.links.pages != c.Log {
		c.Log.release()
	}
	c.Log = nil
}

// End judges what needs the whole run. The relations are those of the merged files, in the same order.
func (r *Run) End(relations []*fetched.Relations) {
	hasXML := false
	for i, c := range r.files {
		// An index whose children were not read is assumed to list XML sitemaps.
		hasXML = hasXML || c.file.Format == report.URLSet || isUnexploredIndex(relations[i])
	}
	files := r.filesByAddress()
	for i, c := range r.files {
		c.checkFullness(relations[i])
		switch c.file.Format {
		case report.RSS, report.Atom:
			c.checkFeed(hasXML, r.policy.Engines)
		case report.Index:
			c.checkChildren(relations[i])
			c.compareChildren(relations[i].Children, files)
		default:
		}
	}
	r.checkReturnLinks()
}

func isUnexploredIndex(relations *fetched.Relations) bool {
	if len(relations.Children) == 0 {
		return false
	}
	first := relations.Children[0].LeadsTo
	return first == fetched.NotFollowed || first == fetched.AbsentFile
}

func (c *Checked) checkFullness(relations *fetched.Relations) {
	const nearPercent = 90
	entries, bytes := c.content.Entries, c.content.Bytes
	switch {
	case c.isEmpty && relations.InIndex:
		c.Findings.Add(&findings.Occurrence{Rule: catalogue.SitemapEmpty, Cause: "child", Level: report.Warning})
	case c.isEmpty:
		c.Findings.AddToFile(catalogue.SitemapEmpty, "empty")
	case !c.content.Complete() || entries > entry.MaxEntries || bytes > entry.MaxBytes || relations.Series != nil:
	case entries*100 >= entry.MaxEntries*nearPercent:
		cause := catalogue.Cause("count")
		if c.file.Format == report.Index {
			cause = "index"
		}
		c.Findings.AddToFile(catalogue.NearLimit, cause).With(words.Number("entries", entries), words.Number("left", entry.MaxEntries-entries))
	case bytes*100 >= entry.MaxBytes*nearPercent:
		c.Findings.AddToFile(catalogue.NearLimit, "size").With(words.Size("size", bytes))
	}
}

func (c *Checked) checkFeed(hasXML bool, engines catalogue.EngineSet) {
	o := findings.Occurrence{Rule: catalogue.FeedUnsupported, Cause: "feed"}
	switch {
	case hasXML:
		o.Cause, o.Level = "beside-xml", report.Note
	case engines == catalogue.Yandex:
		o.Level = report.Error
	}
	c.Findings.Add(&o)
	c.Findings.Ledger.Reject(catalogue.FeedUnsupported, catalogue.Yandex)
	c.Findings.AddToFile(catalogue.FeedRecentOnly, "feed")
}
