package source

import (
	"bufio"
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// separators end with that of a list, which has none.
var separators = [...]string{"\t", ";", ",", "|", ""}

// text reads a list, or a table with any of the separators.
func (r *reader) text(in *bufio.Reader) error {
	head, _ := in.Peek(in.Buffered())
	t := &table{reader: r, source: r.name, cleaner: cleaner{legacy: legacyEncoding(head)}}
	if len(head) == headSize {
		head = head[:bytes.LastIndexAny(head, "\r\n")+1]
	}
	samples := map[string][]record{}
	for _, separator := range append(separators[:], " ") {
		samples[separator] = sampleOf(&delimited{lines: newLines(bytes.NewReader(head)), separator: separator}, &t.cleaner)
	}
	separator, err := t.findLayout(samples)
	if err != nil {
		return r.unreadable(err)
	}
	return t.read(&delimited{lines: newLines(in), separator: separator})
}

func (t *table) findLayout(samples map[string][]record) (separator string, err error) {
	if separator, found := t.findHeader(samples, isAddress); found {
		return separator, nil
	}
	if separator, found := t.findColumns(samples); found {
		return separator, nil
	}
	isList := count(samples[""], 0, isAddress) > 0
	if separator, found := t.findHeader(samples, isAnything); found && !isList {
		return separator, nil
	}
	for _, candidate := range separators {
		rows := samples[candidate]
		switch alwaysSplit := len(rows) > 0 && !slices.ContainsFunc(rows, func(row record) bool { return len(row.cells) == 1 }); {
		case alwaysSplit && !isList:
			return "", words.Fail("source.no-url-column")
		case alwaysSplit && strings.EqualFold(filepath.Ext(t.name), ".csv"):
			return "", words.Fail("source.list-or-table", words.Text("separator", candidate))
		}
	}
	t.layout = layout{columns: [roleCount]int{locColumn: 1}, width: 1}
	return "", nil
}

// findHeader picks the separator under which the most columns have known names.
func (t *table) findHeader(samples map[string][]record, isLoc func(string) bool) (separator string, found bool) {
	for _, candidate := range separators {
		// With one column there is nothing to separate, and a comma is part of the URL.
		l, ok := namedLayout(samples[candidate], isLoc)
		if ok && (l.width > 1 && !isTitleOfList(&l, samples[candidate]) || candidate == "") && (!found || l.named > t.layout.named) {
			t.layout, separator, found = l, candidate, true
		}
	}
	return separator, found
}

// isTitleOfList is true of "Pages, March 2024" above URLs of which only a few hold a comma.
func isTitleOfList(l *layout, sample []record) bool {
	rows := sample[l.preamble+1:]
	return l.named == 1 && commonWidth(rows) == 1 && slices.ContainsFunc(rows, func(row record) bool { return len(row.cells) > 1 })
}

// findColumns tells a table without known names from a list, whose URLs may hold any separator but the tab.
func (t *table) findColumns(samples map[string][]record) (separator string, found bool) {
	for _, candidate := range append(separators[:], " ") {
		sample := samples[candidate]
		l, ok := bareLayout(sample)
		if !ok || l.width == 1 {
			continue
		}
		rows := slices.DeleteFunc(slices.Clone(sample), func(row record) bool { return row.line < l.firstLine })
		trailing := !slices.ContainsFunc(rows, func(row record) bool { return !isBlank(row.cells[1:]) })
		valued := l.columns[lastModColumn]+l.columns[changeFreqColumn]+l.columns[priorityColumn] > 0
		if candidate == " " {
			found = l.columns[lastModColumn] > 0 && l.preamble == 0 // anything else may be part of a file's name
		} else {
			found = candidate == "\t" || l.header != nil || l.columns[locColumn] > 1 || l.rivals || valued || trailing ||
				startsApart(samples[""], l.firstLine, candidate)
		}
		if found {
			t.layout = l
			return candidate, true
		}
	}
	return "", false
}

// startsApart reports whether every line sets its first cell apart, by quotes or
// by a space after the separator, as no URL would.
func startsApart(lines []record, firstLine int, separator string) bool {
	return !slices.ContainsFunc(lines, func(row record) bool {
		_, after, _ := strings.Cut(row.cells[0], separator)
		return row.line >= firstLine && !strings.HasPrefix(row.cells[0], `"`) && !strings.HasPrefix(after, " ") && !strings.HasPrefix(after, `"`)
	})
}
