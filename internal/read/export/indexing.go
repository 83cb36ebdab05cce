package export

import (
	"path"
	"regexp"
	"slices"
	"sync"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// downloadName matches PROPERTY-REPORT-YYYY-MM-DD, in which the report's name is never translated.
var downloadName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`-([A-Za-z ]+)-(Drilldown|Valid|Validation)-\d{4}-\d\d-\d\d`)
})

func (d *download) describeIndexing(t *pageTable) {
	t.Engine = report.Google
	t.Kind = Pages
	d.noteCap(t)
	name := downloadName().FindStringSubmatch(path.Base(d.name))
	about := d.soleMetadata()
	switch {
	case t.layout.shape == otherReportShape || name != nil && name[1] != "Coverage":
		t.remark("export.other-report")
	case about == nil && name != nil && name[2] == "Valid":
		t.markIndexed()
	case about == nil:
		t.remark("export.cannot-tell")
	case about.issue() == "" && t.layout.validation != noColumn && !about.isLabelled():
		t.remark("export.cannot-tell")
	case about.issue() == "":
		t.markIndexed()
	case isIssueOfIndexedPages(about.issue()):
		t.markIndexed()
		for i := range t.Pages {
			t.Pages[i].Warning = about.issue()
		}
		t.remark("export.indexed-with-issue", words.Text("issue", about.issue()))
	default:
		t.markNotIndexed(about.issue())
	}
}

// noteCap marks a table that Google cut at its limit. Such a table may be a few rows short of
// the limit, so the total in the download's chart counts as evidence too.
func (d *download) noteCap(t *pageTable) {
	const nearLimit = googleRowLimit - 10
	switch {
	case t.Rows >= nearLimit && t.Rows <= googleRowLimit && len(d.tables) == 1 && len(d.totals) == 1 && d.totals[0] > googleRowLimit:
		t.Capped = true
		t.remark("export.capped-of", words.Number("limit", googleRowLimit), words.Number("total", d.totals[0]))
	case t.Rows == googleRowLimit:
		t.Capped = true
		t.remark("export.capped", words.Number("limit", googleRowLimit))
	}
}

// soleMetadata is the metadata that describes the download's table. It is nil if there is
// none. It is also nil if several downloads were unpacked into one folder, because
// nothing then shows which metadata belongs to which table.
func (d *download) soleMetadata() metadata {
	candidates := slices.DeleteFunc(slices.Clone(d.metadata), func(m metadata) bool { return !m.isLabelled() })
	// In a language whose labels we do not know, the filters of a Performance export look like metadata too.
	if len(candidates) == 0 && len(d.tables) == 1 {
		candidates = d.metadata
	}
	if len(candidates) != 1 || d.count(indexingShape) != 1 {
		return nil
	}
	return candidates[0]
}

func (t *pageTable) markIndexed() {
	t.Kind = Indexed
	for i := range t.Pages {
		t.Pages[i].Indexing = InIndex
	}
}

func (t *pageTable) markNotIndexed(reason string) {
	t.Kind = NotIndexed
	t.Reason = reason
	passed := 0
	for i := range t.Pages {
		if t.facts[i].passed {
			passed++
			continue
		}
		t.Pages[i].Indexing = OutOfIndex
		t.Pages[i].Reason = reason
	}
	if passed > 0 {
		t.remark("export.passed", words.Count(passed))
	}
}
