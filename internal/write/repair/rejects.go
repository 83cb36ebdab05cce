package repair

import (
	"encoding/csv"
	"io"
	"strconv"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// RejectColumns are the headings of a table of rejected entries.
var RejectColumns = []string{"sitemap", "line", "loc", "rule", "reason"}

// RejectsCSV writes rejected entries as CSV that is safe to open in a spreadsheet.
type RejectsCSV struct {
	table *csv.Writer
	lang  words.Lang
}

// NewRejectsCSV writes the headings. Call Flush at the end, which reports any write that failed.
func NewRejectsCSV(w io.Writer, lang words.Lang) *RejectsCSV {
	table := csv.NewWriter(w)
	_ = table.Write(RejectColumns)
	return &RejectsCSV{table, lang}
}

// Add writes one entry. It can serve as [Options.OnReject].
func (r *RejectsCSV) Add(rule string, e Example) {
	row := []string{e.Source, "", e.Value, rule, e.Why.In(r.lang)}
	if e.Line != 0 {
		row[1] = strconv.Itoa(e.Line)
	}
	for i, cell := range row {
		row[i] = safetext.Cell(weburl.Redact(cell))
	}
	_ = r.table.Write(row)
}

// Flush writes what is buffered.
func (r *RejectsCSV) Flush() error {
	r.table.Flush()
	return r.table.Error()
}
