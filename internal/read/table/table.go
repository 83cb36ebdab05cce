package table

import (
	"iter"
	"slices"
	"strconv"
	"strings"
	"time"
)

const maxSampleRows = 200

// Table is one sheet of a workbook, or a text divided by one separator.
type Table struct {
	// Sheet is the name of the sheet. It is empty for a text.
	Sheet string
	// Separator is what divides the cells of a text. It is NoSeparator for a sheet.
	Separator Separator
	// CodePage names the encoding in which cells that are not UTF-8 are read.
	CodePage string
	// Sample holds the first 200 rows that have data, or as many as fit in the first MiB of a text.
	Sample []Row

	rows iter.Seq2[*Row, error]
	// daysFrom1904 says that day numbers count as in old Mac workbooks.
	daysFrom1904 bool
}

// Rows yields every row from the first, including those without data. A row is
// valid until the next one, but its strings may be kept. An error ends the rows.
func (t *Table) Rows() iter.Seq2[*Row, error] { return t.rows }

// ConvertDayNumber turns a spreadsheet's day number into YYYY-MM-DD, and leaves
// any other cell as it is. The fraction is dropped, since it is a time with no zone.
func (t *Table) ConvertDayNumber(cell string) string {
	whole, fraction, _ := strings.Cut(strings.Replace(cell, ",", ".", 1), ".")
	if len(whole) != len("45356") || strings.Trim(whole+fraction, "0123456789") != "" {
		return cell
	}
	days, _ := strconv.Atoi(whole)
	if t.daysFrom1904 {
		return time.Date(1904, time.January, 1+days, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
	}
	return time.Date(1899, time.December, 30+days, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
}

func sampleOf(rows iter.Seq2[*Row, error]) ([]Row, error) {
	var sample []Row
	for row, err := range rows {
		if err != nil {
			return nil, err
		}
		if !row.HasData() {
			continue
		}
		kept := *row
		kept.Cells = slices.Clone(row.Cells)
		kept.lines = nil
		kept.stored = slices.Clone(row.stored)
		sample = append(sample, kept)
		if len(sample) == maxSampleRows {
			break
		}
	}
	return sample, nil
}
