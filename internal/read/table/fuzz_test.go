package table

import (
	"archive/zip"
	"bytes"
	"io"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzText(f *testing.F) {
	for _, seed := range []string{
		"url,title\r\n/a,\"b,\"\"c\"\"\nd\"\r\n", "sep=;\nDirecci\xf3n;Fecha\r/a;1/2/24\r", "\xff\xfea\x00\t\x00b\x00\n\x00", "\ufeffa|b\n\n\"c", "a  b\n=\"c\" d",
	} {
		for candidate := range uint8(4) {
			f.Add(seed, candidate)
		}
	}
	f.Fuzz(proveRows)
}

// FuzzWorkbook changes the XML inside the archive, since a change to the archive itself only fails its checksum.
func FuzzWorkbook(f *testing.F) {
	f.Add(`<sheetData><row r="1"><c r="A1" t="s"><v>0</v></c><c r="C1"><v>45356.5</v></c></row>`+
		`<row r="3" hidden="1"><c r="A3" t="str"><f>HYPERLINK("https://example.com/a","A")</f><v>A</v></c><c t="inlineStr"><is><t>ñ</t></is></c><c><f>A1</f></c></row>`+
		`</sheetData><hyperlinks><hyperlink ref="A1:B2" r:id="link"/></hyperlinks>`, `<si><r><t>u</t></r><r><t>rl_x000D_</t></r></si>`)
	f.Fuzz(func(t *testing.T, sheet, sharedStrings string) {
		const (
			kinds  = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
			spaces = ` xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" xmlns:r="` + kinds + `">`
		)
		relation := func(id, kind, target string) string {
			return `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="` +
				id + `" Type="` + kinds + "/" + kind + `" Target="` + target + `"/></Relationships>`
		}
		var file bytes.Buffer
		archive := zip.NewWriter(&file)
		for _, part := range [][2]string{
			{"_rels/.rels", relation("book", "officeDocument", "xl/workbook.xml")},
			{"xl/workbook.xml", "<workbook" + spaces + `<sheets><sheet name="A" sheetId="1" r:id="sheet"/></sheets></workbook>`},
			{"xl/_rels/workbook.xml.rels", relation("sheet", "worksheet", "worksheets/sheet1.xml")},
			{"xl/worksheets/_rels/sheet1.xml.rels", relation("link", "hyperlink", "https://example.com/b")},
			{"xl/worksheets/sheet1.xml", "<worksheet" + spaces + sheet + "</worksheet>"},
			{"xl/sharedStrings.xml", "<sst" + spaces + sharedStrings + "</sst>"},
		} {
			stored, _ := archive.CreateHeader(&zip.FileHeader{Name: part[0]}) // A buffer does not fail.
			_, _ = io.WriteString(stored, part[1])
		}
		_ = archive.Close()
		proveRows(t, file.String(), 0)
	})
}

// proveRows checks that a table which can be read has its rows in order and
// in UTF-8, and that its sample is the start of those rows.
func proveRows(t *testing.T, content string, candidate uint8) {
	file, err := Open(strings.NewReader(content))
	if err != nil {
		return
	}
	defer file.Close()
	candidates, err := file.Tables()
	if err != nil || len(candidates) == 0 {
		return
	}
	chosen := candidates[int(candidate)%len(candidates)]
	sample, lastLine := chosen.Sample, 0
	for row, err := range chosen.Rows() {
		if err != nil {
			return
		}
		if row.Line <= lastLine {
			t.Fatalf("line %d follows line %d", row.Line, lastLine)
		}
		lastLine = row.Line
		for column, cell := range row.Cells {
			if !utf8.ValidString(cell) || !utf8.ValidString(row.Address(column)) {
				t.Fatalf("line %d has %q, which is not UTF-8", row.Line, cell)
			}
		}
		if !row.HasData() || len(sample) == 0 {
			continue
		}
		if sample[0].Line != row.Line || !slices.Equal(sample[0].Cells, row.Cells) {
			t.Fatalf("line %d is %q, and the sample has line %d as %q", row.Line, row.Cells, sample[0].Line, sample[0].Cells)
		}
		sample = sample[1:]
	}
	if len(sample) > 0 {
		t.Fatalf("only the sample has %q", sample[0].Cells)
	}
}
