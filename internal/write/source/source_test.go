package source

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

const site = "https://example.com"

// transcript writes down what a source gives, with "~" for the site.
type transcript struct{ rows, notes []string }

func (t *transcript) Row(row *Row) error {
	line := strings.Join(strings.Fields(strings.Join(append([]string{row.Loc, row.LastMod, row.ChangeFreq, row.Priority}, row.Images()...), " ")), " ")
	if row.Fault.Key != "" {
		line = fmt.Sprintf("line %d %s", row.Place.Line, strings.TrimPrefix(row.Fault.Key, "source."))
	}
	t.rows = append(t.rows, strings.ReplaceAll(line, site, "~"))
	return nil
}

func (t *transcript) Omit(why Omission) {
	t.rows = append(t.rows, "-"+strings.TrimPrefix(filepath.Ext(string(why)), "."))
}
func (t *transcript) Note(m words.Message)                   { t.notes = append(t.notes, m.In(words.English)) }
func (t *transcript) Gap(words.Message)                      { t.rows = append(t.rows, "gap") }
func (t *transcript) PlainLines(text string) (string, error) { return text, nil }

func (t *transcript) BlindSpots(BlindSpots) {}
func (t *transcript) Withhold(Withheld)     {}
func (t *transcript) String() string        { return strings.Join(t.rows, " | ") }

func read(data string) (*transcript, error) {
	options, got := Defaults(), new(transcript)
	options.Stdin = strings.NewReader(data)
	return got, Read(context.Background(), "-", options, got)
}

func expect(t *testing.T, want string, inputs ...string) {
	t.Helper()
	for _, input := range inputs {
		data := input
		if !strings.Contains(input, "\x00") {
			data = strings.ReplaceAll(input, "~", site)
		}
		if got, err := read(data); err != nil || got.String() != want {
			t.Errorf("%.300q\ngave %s, %v\nwant %s", input, got, err, want)
		}
	}
}

func encode(e encoding.Encoding, text string) string {
	encoded, _ := e.NewEncoder().String(strings.ReplaceAll(text, "~", site))
	return encoded
}

func zipped(text string) string {
	var data bytes.Buffer
	w := gzip.NewWriter(&data)
	fmt.Fprint(w, strings.ReplaceAll(text, "~", site))
	w.Close()
	return data.String()
}

func TestOneTableSavedInManyWays(t *testing.T) {
	const plain = "url,lastmod,priority,título\n~/,2024-03-05,0.8,Café\n~/niño,2024-03-25,,x\n"
	expect(t, "~/ 2024-03-05 0.8 | ~/niño 2024-03-25",
		plain, "\ufeff"+plain, zipped(plain), "```csv\n"+plain+"```\n", "sep=,\n"+plain, plain+"Total,2,,\n,,,\n\x1a",
		"Pages\n\nSite,~\nExported,2024-01-01\n"+plain,
		strings.ReplaceAll(plain, "\n", "\r"), strings.ReplaceAll(plain, "\n", ",\r\n"), strings.ReplaceAll(plain, ",", " ; "), strings.ReplaceAll(plain, ",", "|"),
		strings.Replace(plain, "~/niño", "\ufeffurl,lastmod,priority,título\n\u00a0~/nin\u0303o\u200b", 1),
		encode(charmap.Windows1252, plain), encode(charmap.Macintosh, plain), encode(charmap.CodePage850, plain),
		encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), plain), encode(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), plain),
		"Página\tPRIORIDAD\tFecha\tÚltima modificación (ISO)\tEnlace\n5\" de inicio\t0.8\t2020-01-01\t2024-03-05\t~/\n\"a\nb\t\"\"c\"\"\"\tNULL\t\t45376\t~/niño\n",
		"\"Roble\" mesa,~/,2024-03-05,0.8\nSilla,~/niño,2024-03-25,\n",
		"~/;2024-03-05;0.8\n~/niño;2024-03-25;\n",
		"destino,lastmod,priority\n~/,2024-03-05,0.8\n~/niño,2024-03-25,n/a",
		`{"loc":"~/","lastmod":"2024-03-05","priority":0.8}`+"\n\n"+`{"URL":"~/niño","updated_at":"2024-03-25","date":"2020-01-01","priority":null},`,
		"// pages\n[\n"+`{"loc":"~/","lastmod":"2024-03-05","priority":0.8},`+"\n"+`{"loc":"~/ni\u00f1o","lastmod":"2024-03-25"}]`,
		"{\n"+`"loc":"~/","lastmod":"2024-03-05","priority":0.8}`+"\n{\n"+`"loc":"~/niño","lastmod":"2024-03-25"}`,
		"Notice: x\n<urlset><url><loc>~/</loc><lastmod>2024-03-05</lastmod><priority>0.8</priority></url><url><loc>~/niño</loc><lastmod>2024-03-25</lastmod></url></urlset>",
	)
}

func TestAListKeepsItsSeparators(t *testing.T) {
	expect(t, "~/a,b;c | ~/map/@40.4,-3.7", "~/a,b;c\n~/map/@40.4,-3.7", "URL\n~/a,b;c\n\"~/map/@40.4,-3.7\"\n", "# mine\n~/a,b;c \r\n\r\n~/map/@40.4,-3.7\r\n",
		`["~/a,b;c", "~/map/@40.4,-3.7"]`)
	expect(t, "~/a | ~/b", "~/a,\n~/b,\n", "~/a\tx\n~/b\ty\n", "~/a, A page\n~/b, Another\n", "Destino;Nombre\n~/a;A\n~/b;B\n")
	expect(t, "~/a | ~/b", "Nombre,Foto,Destino\nA,~/a.jpg,~/a\nB,~/b.png?w=1,~/b\n")
	expect(t, "~/a 2024-01-01 | ~/b 2024-13-45", "~/a,2024-01-01\n~/b,2024-13-45\n", "~/a 2024-01-01\n~/b 2024-13-45\n")
	expect(t, "./mesa | /silla", "slug,stock\nmesa,1\n/silla,2\n")
	expect(t, "~/a | -error-page", "url,status\n~/a,200\n~/b,404\n")
	expect(t, "Pages, March | ~/a | ~/b | ~/c,d", "Pages, March\n~/a\n~/b\n~/c,d\n")
	expect(t, "None", "url,title\nNone,A\n")
	expect(t, "~/a | url | ~/b", "~/a\nurl\n~/b\n")
	expect(t, "/links | /pages", "/links\n/pages\n")

	file := filepath.Join(t.TempDir(), "pages.csv")
	if err := os.WriteFile(file, []byte(site+"/a,Mesa\n"+site+"/b,Silla\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := Read(t.Context(), file, Defaults(), new(transcript)); err == nil || !strings.Contains(err.Error(), "Add a first line") {
		t.Errorf("an ambiguous file gave %v", err)
	}
}

func TestExports(t *testing.T) {
	expect(t, "~/ Tue, 05 Mar 2024 10:00:00 GMT | -redirect | -error-page | -not-a-page | -not-indexable | ~/a.pdf", `"Internal - All"
"Address","Content Type","Status Code","Status","Indexability","Canonical Link Element 1","Last Modified","Crawl Timestamp"
"~/","text/html; charset=UTF-8","200","OK","Indexable","~/","Tue, 05 Mar 2024 10:00:00 GMT","2024-04-01 10:00:00"
"~/old","text/html","301","Moved Permanently","Non-Indexable","","",""
"~/down","","0","Connection Timeout","Non-Indexable","","",""
"~/app.css","text/css","200","OK","Indexable","","",""
"~/copy","text/html","200","OK","Non-Indexable","~/","",""
"~/a.pdf","application/pdf","200","OK","Indexable","","",""`)
	expect(t, "products/mesa ~/1.jpg | products/mesa ~/2.jpg | -unpublished | -unpublished", `Handle,Title,Body (HTML),Published,Image Src,Status
mesa,Mesa,"<p>a,
b</p>",TRUE,~/1.jpg,active
mesa,,,,~/2.jpg,
silla,Silla,,TRUE,~/3.jpg,draft
silla,,,,~/4.jpg,`)
	expect(t, "~/a ~/w_1,h_2/1.jpg /2.jpg | ~/c | -unpublished", "Publicado,Imágenes,Permalink\n1,\"~/w_1,h_2/1.jpg, /2.jpg\",~/a\n1,3.jpg,~/c\n-1,,~/b\n")
}

func TestConversionsAreNoted(t *testing.T) {
	const legacy, composed = "The file is not UTF-8, and was read as Windows 1252.", "1 entry had accents as separate characters"
	for data, want := range map[string]string{
		"/ni\xf1o\n":                    legacy,
		"# P\xe1ginas\n/a\n":            legacy,
		"{\"loc\":\"/ni\xf1o\"}\n":      legacy,
		"/nin\u0303o\n/niño\n":          composed,
		"{\"loc\":\"/nin\u0303o\"}\n":   composed,
		"url,title\n/a,Caf\xe9\n/niño,": "Used only the column url.",
	} {
		got, err := read(data)
		if err != nil || len(got.notes) != 1 || !strings.HasPrefix(got.notes[0], want) {
			t.Errorf("%q gave %q, %v, want %q", data, got.notes, err, want)
		}
	}
}

func TestBadRowsAreNamed(t *testing.T) {
	expect(t, "line 2 extra-cells | ~/b 0.5", "url,priority\n~/a,0,8\n~/b,0.5\n")
	expect(t, "~/a | line 3 unclosed-quote", "url,title\n~/a,A\n~/b,\"B\n~/c,C\n", "url,title\n~/a,A\n~/b,\"B\n~/c,\"C\"\n")
	expect(t, "line 1 unclosed-quote | ~/b", "url,\"title\n~/a,\"A\"\n~/b,B\n")
	expect(t, "line 2 swallowed-row | /d", "url,name\n/a,\"TV 32\n/b,Radio\n/c,TV 40\"\n/d,x\n")
	expect(t, "/a", "url,text\n/a,\"See\n~/b\nand, too, ~/c\"\n")
	expect(t, "line 2 control-character", "url,title\n\"~/a\n~/b\",A\n")
	expect(t, "~/a | line 2 unknown-encoding", encode(charmap.Windows1251, "~/a\n~/каталог\n"))
	expect(t, "line 1 not-json | line 2 entry.json-shape", `{"loc":"~/a"`+"\n"+`{"loc":"~/b","images":[1]}`)
	expect(t, "~/a | gap", "<urlset><url><loc>~/a</loc></url><url><loc>~/b")
}

func TestACutGzipIsAGapAndItsStumpNoRow(t *testing.T) {
	for _, text := range []string{"~/a\n~/produ", "url,title\n~/a,A\n~/produ", `{"loc":"~/a"}` + "\n" + `{"loc":"~/pro`, `["~/a","~/pro`} {
		packed := zipped(text)
		expect(t, "~/a | gap", packed[:len(packed)-4])
	}
}

func TestTheDayOfAVisitIsNoDate(t *testing.T) {
	expect(t, "/a", "Date,Page,Views\n2026-03-05,/a,7\n", "Fecha;Página;Sesiones\n05/03/2026;/a;7\n")
	expect(t, "/a", "Date,Page path and screen class,Active users\n20260305,/a,7\n", `{"date":"2026-03-05","page":"/a","pageViews":7}`)
	expect(t, "/a 2026-03-05", "Date,Page,Reviews\n2026-03-05,/a,7\n", "Date,Page\n2026-03-05,/a\n", "Last modified,Page,Views\n2026-03-05,/a,7\n")
}

func TestWhatCannotBeRead(t *testing.T) {
	for data, want := range map[string]string{
		"\xd0\xcf\x11\xe0\xa1\xb1":   ".xlsx",
		"PK\x03\x04 cut":             "damaged",
		"From,To\n/old,/new\n":       "several columns",
		"Name,Images\nMesa,/1.jpg\n": "no column holds",
		`shop 200 "GET /a HTTP/2" "Mozilla/5.0 (compatible; Googlebot/2.1)"`: "access log",
		"%PDF-1.7": "not a list",
		`192.0.2.1 - - [05/Mar/2026:10:00:00 +0000] "GET /a HTTP/1.1" 200 5 "-" "Googlebot/2.1"`:                                                                        "access log",
		"#Fields: date time cs-method cs-uri-stem sc-status\n2026-03-05 10:00:00 GET /a 200\n":                                                                          "access log",
		`{"ts":1772704800.5,"msg":"handled request","request":{"remote_ip":"192.0.2.1","method":"GET","uri":"/a","headers":{"User-Agent":["Googlebot"]}},"status":404}`: "access log",
		"[\n\"/a\",\n\"/b": "line 3",
	} {
		if _, err := read(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q gave %v, want %q", data, err, want)
		}
	}
}

// Whatever stands above them, the rows that end a table are read, or the reader says that something is wrong.
func FuzzNoRowIsLostInSilence(f *testing.F) {
	for _, seed := range []string{"", "url,title\n", "Páginas\n\nDirección;Fecha\r/a;1/2/24\r", "\"a\nb\",/c\n", "{\"loc\":\"/a\"}\n", "sep=;\n/a\t/b\n", "loc,\"a", "[\"/a\"]"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, start string) {
		got, err := read(start + "\n" + site + "/last")
		if err == nil && len(got.rows) == 0 && !mayBeUTF16(start) {
			t.Errorf("%q gave nothing", start)
		}
	})
}

// mayBeUTF16 is true of a start after which the ASCII that follows is read as other characters.
func mayBeUTF16(start string) bool {
	first := start[:min(len(start), 4)]
	return strings.Contains(first, "\x00") || strings.HasPrefix(first, "\xff\xfe") || strings.HasPrefix(first, "\xfe\xff")
}
