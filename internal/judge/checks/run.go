package checks

import (
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
	"github.com/sitemapctl/sitemapctl/internal/site/walk"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// Run settles what takes more than one file to judge.
type Run struct {
	// KeepLogs keeps each file's Log for the page audit.
	KeepLogs bool
	// Files are those merged so far.
	Files  []*Checked
	series map[*walk.Series]*seriesSeen
}

type seriesSeen struct {
	seen
	merged int
}

// Merge takes the next file in discovery order.
func (r *Run) Merge(c *Checked) {
	r.Files = append(r.Files, c)
	r.checkDuplicates(c)
	if !r.KeepLogs {
		c.Log.release()
		c.Log = nil
	}
}

// seenFor is the table that the file shares with its sibling shards, with room for its entries.
func (r *Run) seenFor(c *Checked) *seen {
	const mostForeseen = 1 << 20
	rows, series := len(c.Log.rows), c.File.Series
	shared := r.series[series]
	if shared == nil {
		shared = new(seriesSeen)
	}
	if series != nil {
		if r.series == nil {
			r.series = map[*walk.Series]*seriesSeen{}
		}
		// Room for the shards to come, in a few large steps: the old table and the new one must both fit in memory.
		if !shared.hasRoom(rows) {
			shared.reserve(min(rows*(series.Size-shared.merged), max(mostForeseen, 3*shared.count)))
		}
		r.series[series] = shared
		shared.merged++
		if shared.merged == series.Size {
			delete(r.series, series)
		}
	}
	shared.reserve(rows)
	return &shared.seen
}

func (r *Run) checkDuplicates(c *Checked) {
	table, own := r.seenFor(c), int32(len(r.Files)-1)
	for i := range c.Log.rows {
		const batch = 64
		if i%batch == 0 {
			table.warm(c.Log.rows[i:min(i+batch, len(c.Log.rows))])
		}
		row := &c.Log.rows[i]
		if row.hash == 0 {
			continue
		}
		first, isNew := table.add(row.hash, sighting{own, row.line})
		switch line := words.Number("line", int(first.row)); {
		case isNew || row.pastRoot:
		case first.file == own:
			c.Add(c.Log.listing(i).Hit(catalogue.URLDuplicate, "repeated")).Note("finding.note.first-at", line)
		default:
			c.Add(c.Log.listing(i).Hit(catalogue.URLDuplicate, "across-shards")).
				Note("finding.note.first-in", line, words.Text("file", r.Files[first.file].File.Source))
		}
	}
}

// Settle judges what needs the whole run.
func (r *Run) Settle(w *walk.Walk) {
	hasXML := slices.ContainsFunc(r.Files, func(c *Checked) bool {
		// An index counts for itself unless its children tell what it stands for.
		return c.File.Format == report.URLSet || c.File.Format == report.Index && len(c.children) > 0 && w.Lookup(c.children[0].URL) == nil
	})
	for _, c := range r.Files {
		c.checkFullness()
		switch c.File.Format {
		case report.RSS, report.Atom:
			c.checkFeed(hasXML)
		case report.Index:
			c.checkChildren(w)
		default:
		}
	}
	r.checkReturnLinks()
}

// listedChild is an entry of an index.
type listedChild struct {
	walk.Child
	entry int
	span  xmlscan.Span
}

func (c *checker) addChild(child walk.Child, loc *parse.Tag) {
	// An index that goes on past the size limit is rejected anyway, and may hold a gigabyte of addresses.
	if len(c.children) <= walk.MaxFiles && loc.TextSpan.Offset <= entry.MaxBytes {
		c.children = append(c.children, listedChild{child, c.number, loc.TextSpan})
	}
}

// Children are the files that an index names.
func (c *Checked) Children() []walk.Child {
	children := make([]walk.Child, len(c.children))
	for i, child := range c.children {
		children[i] = child.Child
	}
	return children
}

// SkipsChildren reports whether an index has entries that lead to no file which could be read.
func (c *Checked) SkipsChildren() bool {
	return c.File.Unread || c.File.Format == report.Index && len(c.children) < c.Entries
}

func (c *Checked) checkChildren(w *walk.Walk) {
	absent := make(map[string]bool, len(c.File.Absent))
	for _, address := range c.File.Absent {
		absent[address.Raw] = true
	}
	for _, child := range c.children {
		hit := Hit{Rule: catalogue.IndexNested, Cause: "index", Entry: child.entry, Span: child.span, Value: child.URL.Raw, Page: child.URL.Raw}
		switch file := w.Lookup(child.URL); {
		case absent[child.URL.Raw]:
			hit.Rule, hit.Cause = catalogue.ChildNotRead, "absent"
		case file == c.File:
			hit.Cause = "itself"
		case file == nil || file.Format != report.Index:
			continue
		}
		c.Add(&hit)
	}
	if cause := [...]string{walk.DepthLimit: "index-depth", walk.FileLimit: "files"}[c.File.Limit]; cause != "" {
		c.flagFile(catalogue.ReadLimit, cause)
		c.GiveUp(catalogue.ReadLimit)
	}
}
