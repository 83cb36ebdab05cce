package checks

import (
	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// Run judges what takes more than one file.
type Run struct {
	policy *findings.Policy
	// keepLogs keeps each file's Log for the page audit.
	keepLogs bool
	files    []*Checked
	// tables has the URLs of each series that has shards still to come.
	tables map[*fetched.Series]*seriesTable
}

// NewRun starts a run. With keepLogs, each merged file keeps its Log.
func NewRun(policy *findings.Policy, keepLogs bool) *Run {
	return &Run{policy: policy, keepLogs: keepLogs, tables: map[*fetched.Series]*seriesTable{}}
}

// Files are those merged so far, in order.
func (r *Run) Files() []*Checked { return r.files }

// Merge takes the next file in discovery order. The series is nil unless the file is a shard.
func (r *Run) Merge(c *Checked, series *fetched.Series) {
	r.files = append(r.files, c)
	r.checkDuplicates(c, series)
	if !r.keepLogs {
		c.Log.release()
		c.Log = nil
	}
}

// End judges what needs the whole run. The relations are those of the merged files, in the same order.
func (r *Run) End(relations []*fetched.Relations) {
	hasXML := false
	for i, c := range r.files {
		// An index stands for XML sitemaps unless its children were read and show what they are.
		hasXML = hasXML || c.file.Format == report.URLSet || isUnexploredIndex(relations[i])
	}
	for i, c := range r.files {
		c.checkFullness(relations[i])
		switch c.file.Format {
		case report.RSS, report.Atom:
			c.checkFeed(hasXML, r.policy.Engines)
		case report.Index:
			c.checkChildren(relations[i])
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

func (c *Checked) checkChildren(relations *fetched.Relations) {
	for _, child := range relations.Children {
		o := findings.Occurrence{Entry: child.Entry, Span: child.Span, Value: child.URL.Raw, Page: child.URL.Raw}
		switch child.LeadsTo {
		case fetched.AbsentFile:
			o.Rule, o.Cause = catalogue.ChildNotRead, "absent"
		case fetched.SameIndex:
			o.Rule, o.Cause = catalogue.IndexNested, "itself"
		case fetched.OtherIndex:
			o.Rule, o.Cause = catalogue.IndexNested, "index"
		default:
			continue
		}
		c.Findings.Add(&o)
	}
	if relations.OverLimit != nil {
		addTrouble(c.Findings, relations.OverLimit)
	}
}
