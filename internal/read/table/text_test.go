package table

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

func divided(t *testing.T, data string, separator Separator) *Table {
	t.Helper()
	tables := tablesOf(t, open(t, data))
	return tables[slices.IndexFunc(tables, func(table *Table) bool { return table.Separator == separator })]
}

func TestOneTextSavedInManyWays(t *testing.T) {
	const plain = "name,note\nniño,Café\n"
	for way, data := range map[string]string{
		"plain":           plain,
		"no final LF":     strings.TrimSuffix(plain, "\n"),
		"CRLF":            strings.ReplaceAll(plain, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(plain, "\n", "\r"),
		"gzip":            gzipped(plain),
		"marks":           "\ufeff\"name\",note\n\ufeff\"niño\",Café\n",
		"padded":          " name , \"note\" \n\u00a0niño\u200b,Café\n,\n\x1a",
		"decomposed":      "name,note\nnin\u0303o,Cafe\u0301\n",
		"Windows-1252":    encode(t, charmap.Windows1252, plain),
		"Mac":             encode(t, charmap.Macintosh, plain),
		"MS-DOS":          encode(t, charmap.CodePage850, plain),
		"mixed":           "name,note\nniño,Caf\xe9\n",
		"UTF-16":          encode(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), plain),
		"UTF-16, no mark": encode(t, unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), plain),
		"UTF-32":          encode(t, utf32.UTF32(utf32.BigEndian, utf32.UseBOM), plain),
	} {
		if got := dataOf(t, divided(t, data, Comma)); got != "1[name¦note] 2[niño¦Café]" {
			t.Errorf("%s gave %s", way, got)
		}
	}
}

func TestQuotesAndRemarks(t *testing.T) {
	for _, c := range []struct {
		separator  Separator
		data, want string
	}{
		{Comma, `"a,b","say ""hi""",`, `1[a,b¦say "hi"¦]`},
		{Comma, "\"a\r\nb\",c\r\nd,e", "1[a\nb¦c] 3[d¦e]"},
		{Semicolon, `5" nail;"Roble" table`, `1[5" nail¦"Roble" table]`},
		{Comma, "a,b\nc,\"d\ne,f\n", "1[a¦b] 2[c¦d\ne,f]!"},
		{Comma, "a,\"b\nc,\"d\"\ne,f\n", "1[a¦\"b\nc,\"d\"]! 3[e¦f]"},
		{NoSeparator, "\"a\nb,c\n", "1[a]! 2[b,c]"},
		{Comma, "sep=,\n```csv\n# note\n// note,\n\n#\n## note\na,b\n```\n", "8[a¦b]"},
		{Comma, "#,name\n#1,\n//host/a,\n", "1[#¦name] 2[#1¦] 3[//host/a¦]"},
	} {
		if got := dataOf(t, divided(t, c.data, c.separator)); got != c.want {
			t.Errorf("%q gave %q, want %q", c.data, got, c.want)
		}
	}
}

func TestEachSeparatorHasItsSample(t *testing.T) {
	var got []string
	for _, table := range tablesOf(t, open(t, "```\na\tb;c,d|e f\n")) {
		got = append(got, describe(&table.Sample[0]))
	}
	want := []string{"2[a¦b;c,d|e f]", "2[a\tb¦c,d|e f]", "2[a\tb;c¦d|e f]", "2[a\tb;c,d¦e f]", "2[a\tb;c,d|e f]", "2[a\tb;c,d|e¦f]"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestRowsGoOnPastTheSample(t *testing.T) {
	const rows = 300
	for cellSize, wantSample := range map[int]int{1: 200, 10_000: 104} {
		table := divided(t, strings.Repeat(strings.Repeat("x", cellSize)+",end\n", rows), Comma)
		if got := len(table.Sample); got != wantSample || table.Sample[got-1].Cell(1) != "end" {
			t.Errorf("cells of %d bytes gave a sample of %d rows, want %d whole ones", cellSize, got, wantSample)
		}
		if got := strings.Count(dataOf(t, table), "¦end]"); got != rows {
			t.Errorf("cells of %d bytes gave %d rows", cellSize, got)
		}
	}
}

func TestLimitsOfARow(t *testing.T) {
	wide := divided(t, strings.Repeat("x,", maxColumns)+"y,z", Comma).Sample[0]
	if len(wide.Cells) != maxColumns+1 || wide.Cell(maxColumns) != "y,z" {
		t.Errorf("a wide row has %d cells, and ends in %q", len(wide.Cells), wide.Cell(maxColumns))
	}

	var last error
	for _, err := range divided(t, "a\n"+strings.Repeat("x", maxRowSize+1), Comma).Rows() {
		last = err
	}
	if last == nil || !strings.Contains(last.Error(), "line 2 is longer than the limit") {
		t.Errorf("a long line gave %v", last)
	}
}

func TestLineEndsAcrossBlocks(t *testing.T) {
	lines := newLineReader(iotest.OneByteReader(strings.NewReader("a\r\n\r\nb\r\rc\n\rd\r")))
	var got []string
	for line, ok := lines.next(); ok; line, ok = lines.next() {
		got = append(got, line)
	}
	if strings.Join(got, "|") != "a||b||c||d" {
		t.Errorf("got %q", got)
	}
}

func TestTextWithoutCells(t *testing.T) {
	text, err := open(t, "// note\n\n {\"a\":\"Caf\x82\"} \r\n```\n\"b\"\n").Text()
	if err != nil {
		t.Fatal(err)
	}
	first, offset := FirstLine(text.Head())
	if first != "{\"a\":\"Caf\x82\"}" || offset != 9 {
		t.Errorf("the first line is %q at %d", first, offset)
	}
	var got []string
	for line, err := range text.Lines() {
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, fmt.Sprint(line.Number, " ", text.Clean(line.Text)))
	}
	if !slices.Equal(got, []string{`3 {"a":"Café"}`, `5 "b"`}) || text.CodePage() != "IBM Code Page 850" {
		t.Errorf("got %q in %s", got, text.CodePage())
	}
}
