package source

import (
	"bufio"
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/words"
)

var separators = [...]string{"\t", ";", ",", "|"}

// text reads a list, or a table with any of the separators.
func (r *reader) text(in *bufio.Reader) error {
	head, _ := in.Peek(in.Buffered())
	t := &table{reader: r, source: r.name, cleaner: cleaner{legacy: legacyEncoding(head)}}
	if len(head) == headSize {
		head = head[:bytes.LastIndexAny(head, "\r\n")+1]
	}
	samples := map[string][]record{}
	for _, separator := range append(separators[:], "") {
		samples[separator] = sampleOf(&delimited{lines: newLines(bytes.NewReader(head)), separator: separator}, &t.cleaner)
	}
	separator, found := t.findHeader(samples)
	if !found {
		var err error
		if separator, err = t.findColumns(samples); err != nil {
			return r.unreadable(err)
		}
	}
	return t.read(&delimited{lines: newLines(in), separator: separator})
}

// findHeader picks the separator under which the most columns have known names.
func (t *table) findHeader(samples map[string][]record) (separator string, found bool) {
	for _, candidate := range append(separators[:], "") {
		// With one column there is nothing to separate, and a comma is part of the URL.
		l, ok := namedLayout(samples[candidate])
		if ok && (l.width > 1 || candidate == "") && (!found || l.named > t.layout.named) {
			t.layout, separator, found = l, candidate, true
		}
	}
	return separator, found
}

// findColumns tells a table without known names from a list, whose URLs may hold any separator but the tab.
func (t *table) findColumns(samples map[string][]record) (separator string, err error) {
	for _, candidate := range separators {
		sample := samples[candidate]
		l, ok := bareLayout(sample)
		if !ok || l.width == 1 {
			continue
		}
		rows := slices.DeleteFunc(slices.Clone(sample), func(row record) bool { return row.line < l.firstLine })
		trailing := !slices.ContainsFunc(rows, func(row record) bool { return !isBlank(row.cells[1:]) })
		valued := l.columns[lastModColumn]+l.columns[changeFreqColumn]+l.columns[priorityColumn] > 0
		if candidate == "\t" || l.header != nil || l.columns[locColumn] > 1 || valued || trailing || startsApart(samples[""], l.firstLine, candidate) {
			t.layout = l
			return candidate, nil
		}
		if err == nil && strings.EqualFold(filepath.Ext(t.name), ".csv") && !slices.ContainsFunc(rows, func(row record) bool { return len(row.cells) == 1 }) {
			err = words.Fail("source.list-or-table", words.Text("separator", candidate))
		}
	}
	t.layout = layout{columns: [roleCount]int{locColumn: 1}, width: 1}
	return "", err
}

// startsApart reports whether every line sets its first cell apart, by quotes or
// by a space after the separator, as no URL would.
func startsApart(lines []record, firstLine int, separator string) bool {
	return !slices.ContainsFunc(lines, func(row record) bool {
		_, after, _ := strings.Cut(row.cells[0], separator)
		return row.line >= firstLine && !strings.HasPrefix(row.cells[0], `"`) && !strings.HasPrefix(after, " ") && !strings.HasPrefix(after, `"`)
	})
}
