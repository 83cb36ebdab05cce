package checks

import (
	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// seriesTable has the URLs of the shards of one series that were merged so far.
type seriesTable struct {
	hashTable
	shards int
}

// tableFor is the table that a file shares with its sibling shards, with room for its entries.
func (r *Run) tableFor(entries int, series *fetched.Series) *hashTable {
	const mostForeseen = 1 << 20
	shared := r.tables[series]
	if shared == nil {
		shared = new(seriesTable)
	}
	if series != nil {
		// Room for the shards to come is made in a few large steps, as the old table and the new one must both fit in memory.
		if !shared.hasRoom(entries) {
			shared.reserve(min(entries*(series.Size-shared.shards), max(mostForeseen, 3*shared.count)))
		}
		r.tables[series] = shared
		shared.shards++
		if shared.shards == series.Size {
			delete(r.tables, series)
		}
	}
	shared.reserve(entries)
	return &shared.hashTable
}

// checkDuplicates finds the URLs that stand twice in a file, or in two shards of
// one series. Two other files may list the same page, as two sections of a site do.
func (r *Run) checkDuplicates(c *Checked, series *fetched.Series) {
	rows := c.Log.rows
	table := r.tableFor(len(rows), series)
	own := int32(len(r.files) - 1)
	for i := range rows {
		const batch = 64
		if i%batch == 0 {
			table.warm(rows[i:min(i+batch, len(rows))])
		}
		row := &rows[i]
		if row.hash == 0 {
			continue
		}
		first, isNew := table.add(row.hash, position{own, row.line})
		switch line := words.Number("line", int(first.row)); {
		case isNew || row.pastRoot:
		case first.file == own:
			c.Findings.Add(c.Log.entry(i).occurrence(catalogue.URLDuplicate, "repeated")).Note("finding.note.first-at", line)
		default:
			c.Findings.Add(c.Log.entry(i).occurrence(catalogue.URLDuplicate, "across-shards")).
				Note("finding.note.first-in", line, words.Text("file", r.files[first.file].file.Source))
		}
	}
}
