package table

import (
	"slices"
	"strings"
	"testing"
)

func TestARowTellsHowEachCellWasStored(t *testing.T) {
	table := divided(t, "a,niño,nin\u0303o,ni\xf1o, b\na,b\n", Comma)
	encodings := func(row *Row) []Encoding {
		var all []Encoding
		for column := -1; column <= len(row.Cells); column++ {
			all = append(all, row.Encoding(column))
		}
		return all
	}
	want := [][]Encoding{
		{PlainASCII, PlainASCII, ComposedUTF8, DecomposedUTF8, LegacyCodePage, ComposedUTF8, PlainASCII},
		{PlainASCII, PlainASCII, PlainASCII, PlainASCII},
	}
	got := [][]Encoding{encodings(&table.Sample[0]), encodings(&table.Sample[1])}
	for row, err := range table.Rows() {
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, encodings(row))
	}
	if !slices.EqualFunc(got, slices.Concat(want, want), slices.Equal) || table.CodePage != "Windows 1252" {
		t.Errorf("the sample and the rows gave %v in %s", got, table.CodePage)
	}
}

func TestPlainASCIIIsToldAtEveryPosition(t *testing.T) {
	const length = 19
	for position := range length {
		for c := range 256 {
			text := []byte(strings.Repeat("a", length))
			text[position] = byte(c)
			want := c > ' ' && c <= '~' || c == ' ' && position > 0 && position < length-1
			if isPlainASCII(string(text)) != want {
				t.Errorf("%q: want %t", text, want)
			}
		}
	}
}

func TestPlausibleLetters(t *testing.T) {
	for text, want := range map[string]bool{"/niño": true, "/¿qué-5€": true, "/ação": true, "/êàòàëîã": false, "/ni¤o": false, "/aŠb": false} {
		if HasPlausibleLetters(text) != want {
			t.Errorf("%s: want %t", text, want)
		}
	}
}

func TestFold(t *testing.T) {
	for name, want := range map[string]string{"Última modificación": "ultimamodificacion", "updated_at": "updatedat", "Option1 Name": "option1name", "Адрес": "адрес"} {
		if got := Fold(name); got != want {
			t.Errorf("%s gave %s", name, got)
		}
	}
}

func TestMeansEmpty(t *testing.T) {
	for cell, want := range map[string]bool{"": true, "NULL": true, `\N`: true, "N/A": true, "—": true, "undefined": true, "0": false, "nada": false} {
		if MeansEmpty(cell) != want {
			t.Errorf("%q: want %t", cell, want)
		}
	}
}

func TestDayNumbers(t *testing.T) {
	table := divided(t, "", Comma)
	for cell, want := range map[string]string{"45356": "2024-03-05", "45356.99": "2024-03-05", "45356,5": "2024-03-05", "2024": "2024", "20240305": "20240305", "5-3-4": "5-3-4"} {
		if got := table.ConvertDayNumber(cell); got != want {
			t.Errorf("%s gave %s", cell, got)
		}
	}
}

func TestTheShapeOfRows(t *testing.T) {
	rows := divided(t, "title\na,b\nc,,\nd,e\nf,,g\n", Comma).Sample
	if got := CommonWidth(rows[:4]); got != 2 {
		t.Errorf("the common width is %d", got)
	}
	if got := CommonWidth(rows); got != 3 {
		t.Errorf("on a tie the common width is %d", got)
	}
	for i, want := range []bool{true, false, true, false, false} {
		if rows[i].IsBlankFrom(1) != want {
			t.Errorf("%s is blank after its first cell: want %t", describe(&rows[i]), want)
		}
	}
}
