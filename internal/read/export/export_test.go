package export

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/testkit/captest"
	"github.com/sitemapctl/sitemapctl/internal/testkit/workbooktest"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

const site = "https://example.com"

// files are the contents of a download by name. In them, ~ stands for the site.
type files map[string]string

func expand(text string) string { return strings.ReplaceAll(text, "~/", site+"/") }

func (f files) zipped(t testing.TB) string {
	t.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		member, err := archive.Create(name)
		if err != nil {
			t.Fatal(err)
		}
		content := f[name]
		if !strings.HasPrefix(content, "PK") {
			content = expand(content)
		}
		fmt.Fprint(member, content)
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func (f files) folder() fstest.MapFS {
	folder := fstest.MapFS{}
	for name, content := range f {
		folder[name] = &fstest.MapFile{Data: []byte(expand(content))}
	}
	return folder
}

// describe puts all that exports say on one line.
func describe(exports []Export, err error) string {
	if err != nil {
		return "error: " + words.Explain(err, words.English)
	}
	var parts []string
	for _, e := range exports {
		parts = append(parts, fmt.Sprintf("%s %s %d/%d", e.Engine, e.Kind, e.Rows, e.Clicks))
		for _, page := range e.Pages {
			parts = append(parts, describePage(page))
		}
		for _, remark := range e.Remarks {
			parts = append(parts, "!"+strings.TrimPrefix(remark.Key, "export."))
		}
	}
	return strings.Join(parts, "; ")
}

func describePage(page Page) string {
	text := strings.TrimPrefix(page.URL.Raw, site)
	if page.Clicks+page.Impressions > 0 {
		text += fmt.Sprintf(" %d of %d", page.Clicks, page.Impressions)
	}
	if !page.LastCrawl.IsZero() {
		text += " " + page.LastCrawl.Format(time.DateOnly)
	}
	return text + [...]string{Unknown: "", InIndex: " in", OutOfIndex: " out: " + page.Reason}[page.Indexing]
}

func expect(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestOneTable(t *testing.T) {
	const twoPages = "google performance 2/1220; /a 1200 of 9000; /b 20 of 50"
	const yandexHeading = "updateDate,url,httpCode,status,target,lastAccess,title,event\n"
	for name, c := range map[string]struct{ table, want string }{
		"English":           {"Top pages,Clicks,Impressions,CTR,Position\n~/a,1200,9000,13.33%,3.2\n~/b,20,50,40%,1", twoPages},
		"Russian":           {"Популярные страницы,Kлики,Показы,CTR,Позиция\n~/a,1200,9000,13.33%,3.2\n~/b,20,50,40%,1", twoPages},
		"any language":      {"ก,ข,ค,ง,จ\n~/a,1200,9000,13.33%,3.2\n~/b,20,50,40%,1", twoPages},
		"no heading":        {"~/a,1200,9000,13.33%,3.2\n~/b,20,50,40%,1", twoPages},
		"saved in Spain":    {"Informe\r\n\r\nP\xe1ginas;Clics;Impresiones;CTR;Posici\xf3n\r\n~/a;1.200;9.000;13,33 %;3,2\r\n~/b;20;50;40,00 %;1\r\n;;;;\r\n", twoPages},
		"columns moved":     {"n,b,c,d,e,f\n1,9000,~/a,3.2,13.33%,1200\n2,50,~/b,1,40%,20", twoPages},
		"without a rate":    {"a,b,c\n~/a,1200,9000\n~/b,20,50", twoPages},
		"a total":           {"a,b,c,d,e\n~/a,1200,9000,13.33%,3.2\n~/b,20,50,40%,1\nTotal,1220,9050,,", twoPages + "; !skipped"},
		"joined":            {"a,b,c,d,e\n~/a,1200,9000,13.33%,3.2\na,b,c,d,e\n~/b,20,50,40%,1", twoPages},
		"comparison":        {"a,b,c,d,e,f,g,h,i\n~/a,1200,7,9000,70,13.33%,10%,3.2,2\n~/b,20,30,50,60,40%,50%,1,1", twoPages + "; !comparison"},
		"short comparison":  {"Top pages,Last 7 days Clicks,Previous 7 days Clicks,Last 7 days Impressions,Previous 7 days Impressions\n~/a,1200,1300,9000,7000\n~/b,20,30,50,60", twoPages + "; !comparison"},
		"no clicks yet":     {"a,b,c,d,e\n~/a,0,9,0%,3\n~/b,0,5,0%,1", "google performance 2/0; /a 0 of 9; /b 0 of 5"},
		"only impressions":  {"Top pages,Last 6 months Impressions,Previous 6 months Impressions\n~/a,10,20", "google performance 1/0; /a 0 of 10; !no-clicks"},
		"clicks like codes": {"a,b,c,d,e\n~/a,404,808,50%,1\n~/b,200,45000,0.44%,1", "google performance 2/604; /a 404 of 808; /b 200 of 45000"},
		"odd URLs": {
			"a,b,c,d,e\n~/niño y más,4,8,50%,1\n~/ni%C3%B1o%20y%20m%C3%A1s#talla,2,4,50%,1\n~/50%,1,2,50%,1\n\"~/a,\nb\",1,2,50%,1\nhttp://example.org/,1,2,50%,1\nandroid-app://com.example/a,1,2,50%,1",
			"google performance 6/10; /ni%C3%B1o%20y%20m%C3%A1s 6 of 12; /50%25 1 of 2; /a,%0Ab 1 of 2; http://example.org/ 1 of 2; !skipped",
		},
		"bad clicks":     {"a,b,c,d,e\n~/a,4,8,50%,1\n~/b,2,4,50%,1\n~/c,1.2K,2400,50%,1", "error: line 4 has “1.2K” where a whole number of clicks should be"},
		"unclosed quote": {"a,b\n~/a,2026-03-01\n~/b,2026-03-01\n\"~/c,2026-03-01\n~/d,2026-03-01", "error: a quote on line 4 is never closed, so the rows after it cannot be read; download the table again"},

		"indexing":        {"URL,Último rastreo\n~/a,2026-03-01\n~/b,1970-01-01\n~/a,2026-03-04", "google pages 3/0; /a 2026-03-04; /b; !cannot-tell"},
		"never crawled":   {"URL,Last crawled\n~/a,N/A", "google pages 1/0; /a; !cannot-tell"},
		"dates resaved":   {"URL;Fecha\n~/a;01/03/2026\n~/b;25/03/2026", "google pages 2/0; /a 2026-03-01; /b 2026-03-25; !cannot-tell"},
		"ambiguous dates": {"URL;Fecha\n~/a;01/03/2026", "google pages 1/0; /a; !cannot-tell; !ambiguous-date"},

		"Yandex changes": {
			yandexHeading + `"14.07.2026","~/a","404","HTTP_ERROR","","09.07.2026","","DELETE"` + "\n" +
				`"03.07.2026","~/b","301","REDIRECT_NOTSEARCHABLE","~/c","02.07.2026","B","DELETE"` + "\n" +
				`"01.07.2026","~/a","200","SEARCHABLE","","01.07.2026","A","ADD"` + "\n" +
				`"05.07.2026","~/b","200","SEARCHABLE","","04.07.2026","B","ADD"` + "\n" +
				`"01.07.2026","~/d","0","NEW_CODE","","","","DELETE"`,
			"yandex pages 5/0; /a 2026-07-09 out: HTTP_ERROR; /b 2026-07-04 in; /d out: NEW_CODE",
		},
		"Yandex pages": {
			"url,httpCode,status,lastAccess,redirTarget,relCanonical,title,metaDescription\n~/a,200,SEARCHABLE,01.07.2026,,~/a,A,\n~/b,200,OTHER,02.07.2026,,~/a,B,",
			"yandex pages 2/0; /a 2026-07-01 in; /b 2026-07-02 out: OTHER",
		},
		"Yandex crawls": {"a,b,c,d\n01.07.2026,~/a,200,404\n01.07.2026,~/b,0,200", "yandex pages 2/0; /a 2026-07-01; /b 2026-07-01; !crawls-only"},
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, describe(Read("table.csv", strings.NewReader(expand(c.table)))), c.want)
		})
	}
}

func TestWhatIsNoExport(t *testing.T) {
	for name, content := range map[string]string{
		"empty":     "",
		"list":      "~/a\n~/b\n",
		"headed":    "url\n~/a\n~/b\n",
		"sitemap":   "<urlset><url><loc>~/a</loc></url></urlset>",
		"redirects": "old,new\n~/a,~/b",
		"crawl":     "url,status,bytes\n~/a,200,5120\n~/b,200,900",
		"stock":     "url,id,stock\n~/a,1,50\n~/b,2,70",
		"links":     "Target page,Incoming links,Linking sites\n~/a,50,3\n~/b,7,2",
		"queries":   "Top queries,Clicks,Impressions,CTR,Position\nmesa,7,70,10%,2",
		"overview":  files{"Critical issues.csv": "Reason,Source,Validation,Pages\nSoft 404,Website,Not Started,3", "Metadata.csv": "Property,Value\nSitemap,All known pages"}.zipped(t),
	} {
		if got, err := Read(name, strings.NewReader(expand(content))); !errors.Is(err, ErrNoExport) {
			t.Errorf("%s: %s", name, describe(got, err))
		}
	}
}

func TestMetadataSaysWhatATableIs(t *testing.T) {
	const indexed = "google indexed 1/0; /a 2026-03-01 in"
	const notIndexed = "google not-indexed 1/0; /a 2026-03-01 out: "
	for name, c := range map[string]struct{ metadata, want string }{
		"indexed":          {"Property,Value\nSitemap,All known pages", indexed},
		"of one sitemap":   {"Property,Value\nSitemap,~/sitemap.xml", indexed},
		"indexed in Greek": {"Ιδιότητα,Τιμή\nΧάρτης ιστοτόπου,Όλες οι γνωστές σελίδες", indexed},
		"issue":            {"Property,Value\nSitemap,All known pages\nIssue,\"Duplicate, Google chose different canonical than user\"", notIndexed + "Duplicate, Google chose different canonical than user"},
		"issue first":      {"Propiedad,Valor\nTipo,Página con redirección\nSitemap,Todas las páginas conocidas", notIndexed + "Página con redirección"},
		"issue alone":      {"Property,Value\nIssue,Page with redirect", notIndexed + "Page with redirect"},
		"unknown label":    {"Egenskap,Värde\nFel,Sida med omdirigering\nSitemap,Alla kända sidor", notIndexed + "Sida med omdirigering"},
		"unknown labels":   {"Ιδιότητα,Τιμή\nΖήτημα,Δεν βρέθηκε (404)\nΧάρτης,Όλες", notIndexed + "Δεν βρέθηκε (404)"},
		"blocked":          {"Property,Value\nIssue,Blocked by robots.txt", notIndexed + "Blocked by robots.txt"},
		"though blocked":   {"Property,Value\nIssue,\"Indexed, though blocked by robots.txt\"", indexed + "; !indexed-with-issue"},
		"without content":  {"Propiedad,Valor\nTipo,Página indexada sin contenido", indexed + "; !indexed-with-issue"},
	} {
		t.Run(name, func(t *testing.T) {
			download := files{"1.csv": "Date,Affected pages\n2026-03-01,1", "2.csv": c.metadata, "3.csv": "URL,Last crawled\n~/a,2026-03-01"}
			expect(t, describe(ReadFolder("download", download.folder())), c.want)
			expect(t, describe(Read("download.zip", strings.NewReader(download.zipped(t)))), c.want)
		})
	}
}

func TestDownloads(t *testing.T) {
	const table = "URL,Last crawled\n~/a,2026-03-01"
	const soft404 = "Property,Value\nSitemap,All known pages\nIssue,Soft 404"
	const unknown = "google pages 1/0; /a 2026-03-01; "
	for name, c := range map[string]struct {
		files files
		want  string
	}{
		"performance": {
			files{"Queries.csv": "a,b,c,d,e\nmesa,7,70,10%,2\n~/a,1,10,10%,1", "Pages.csv": "a,b,c,d,e\n~/a,8,80,10%,1", "Filters.csv": "Filter,Value\nPage,~/a", "Chart.csv": "a,b,c,d,e\n2026-03-01,8,80,10%,1"},
			"google performance 1/8; /a 8 of 80",
		},
		"validation": {
			files{"Table.csv": "URL,Last crawled,Status\n~/a,2026-03-01,Failed\n~/b,2026-03-01,Passed\n~/c,2026-03-01,Other", "Metadata.csv": soft404},
			"google not-indexed 3/0; /a 2026-03-01 out: Soft 404; /b 2026-03-01; /c 2026-03-01 out: Soft 404; !passed",
		},
		"rich results":                                 {files{"Table.csv": "URL,Item name,Last crawled\n~/a,Mesa,2026-03-01", "Metadata.csv": "Property,Value\nIssue,Missing field"}, unknown + "!other-report"},
		"example.com-Https-Drilldown-2026-03-08":       {files{"Table.csv": table, "Metadata.csv": "Property,Value\nIssue,HTTPS not evaluated"}, unknown + "!other-report"},
		"example.com-Coverage-Valid-2026-03-08":        {files{"Table.csv": table}, "google indexed 1/0; /a 2026-03-01 in"},
		"example.com-Coverage-Validation-2026-03-08":   {files{"Table.csv": table}, unknown + "!cannot-tell"},
		"two downloads unpacked into the same folder":  {files{"Table.csv": table, "Table (1).csv": table, "Metadata.csv": soft404}, unknown + "!cannot-tell; " + unknown + "!cannot-tell"},
		"two downloads unpacked into their own folder": {files{"a/Table.csv": table, "a/Metadata.csv": soft404, "b/Table.csv": table}, "google not-indexed 1/0; /a 2026-03-01 out: Soft 404; " + unknown + "!cannot-tell"},
		"packed again on a Mac":                        {files{"a/Table.csv": table, "__MACOSX/a/._Table.csv": table, "a/logo.png": "\x89PNG"}, unknown + "!cannot-tell"},
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, describe(ReadFolder(name, c.files.folder())), c.want)
			expect(t, describe(Read(name+".zip", strings.NewReader(c.files.zipped(t)))), c.want)
		})
	}
}

func TestWorkbooks(t *testing.T) {
	heading := []any{"a", "b", "c", "d", "e"}
	performance := workbooktest.Of(t, false,
		workbooktest.Sheet{Name: "Consultas", Rows: [][]any{heading, {"mesa", 7, 70, 0.1, 2}}},
		workbooktest.Sheet{Name: "Páginas", Rows: [][]any{heading, {site + "/a", "73.0", "730.0", 0.1, 2.5}}})
	exports, err := Read("all.zip", strings.NewReader(files{"marzo/a.xlsx": performance}.zipped(t)))
	expect(t, describe(exports, err), "google performance 1/73; /a 73 of 730")
	expect(t, exports[0].Source, "all.zip/marzo/a.xlsx/Páginas")

	indexing := workbooktest.Of(t, false,
		workbooktest.Sheet{Name: "Tabla", Rows: [][]any{heading[:2], {site + "/a", time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC)}, {site + "/b", time.Unix(0, 0).UTC()}}},
		workbooktest.Sheet{Name: "Metadatos", Rows: [][]any{heading[:2], {"Sitemap", "Todas"}, {"Tipo", "Soft 404"}}})
	expect(t, describe(Read("a.xlsx", strings.NewReader(indexing))), "google not-indexed 2/0; /a 2026-03-01 out: Soft 404; /b out: Soft 404")
}

func TestATableThatStopsAtTheLimit(t *testing.T) {
	for _, c := range []struct {
		rows        int
		chart, want string
	}{{999, "999", ""}, {1000, "", "limit of 1,000 rows, so"}, {999, "3684", "counts 3,684 pages"}, {1001, "1001", ""}} {
		var table strings.Builder
		for i := range c.rows {
			fmt.Fprintf(&table, "~/%d,2026-03-01\n", i)
		}
		download := files{"Table.csv": table.String(), "Metadata.csv": "a,b\nSitemap,All", "Chart.csv": "a,b\n2026-02-28,5\n2026-03-01," + c.chart}
		exports, err := ReadFolder("download", download.folder())
		if err != nil {
			t.Fatal(err)
		}
		got := exports[0]
		if got.Capped != (c.want != "") || got.Capped && !strings.Contains(got.Remarks[0].In(words.English), c.want) {
			t.Errorf("%d rows of %q: capped is %v, with %v", c.rows, c.chart, got.Capped, got.Remarks)
		}
	}
}

func TestBadArchives(t *testing.T) {
	captest.Cap{MB: 300, CPU: 20 * time.Second}.Test(t, func() { readBadArchives(t) })
}

func readBadArchives(t *testing.T) {
	withHeader := func(header zip.FileHeader) string {
		var data bytes.Buffer
		archive := zip.NewWriter(&data)
		_, err := archive.CreateRaw(&header)
		if err := errors.Join(err, archive.Close()); err != nil {
			t.Fatal(err)
		}
		return data.String()
	}
	nested := files{"Table.csv": "~/a,2026-03-01"}.zipped(t)
	cut := nested[:len(nested)-30]
	for range maxDepth {
		nested = files{"a.zip": nested}.zipped(t)
	}
	for content, want := range map[string]string{
		withHeader(zip.FileHeader{Name: "Table.csv", UncompressedSize64: 1 << 40}):       "limit of 256.0 MB",
		withHeader(zip.FileHeader{Name: "xl/workbook.xml", UncompressedSize64: 1 << 29}): "limit of 256.0 MB",
		withHeader(zip.FileHeader{Name: "Table.csv", Flags: 1}):                          "has a password",
		nested: "within one another",
		cut:    "damaged or incomplete",
	} {
		if got := describe(Read("a.zip", strings.NewReader(content))); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWhatGzipUnpacksIsCounted(t *testing.T) {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	fmt.Fprint(writer, strings.Repeat(site+"/"+strings.Repeat("a", 1000)+",2026-03-01\n", 3000))
	writer.Close()
	in := newInput()
	in.allowance.bytes = 2 << 20
	if err := in.readFile(in.download("a"), "a", &packed); !errors.Is(err, errTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestYandexCodesAreExplained(t *testing.T) {
	expect(t, Page{Reason: "DUPLICATE"}.ExplainReason(words.Spanish), "Duplicado de otra página (DUPLICATE)")
	expect(t, Page{Reason: "Soft 404"}.ExplainReason(words.Spanish), "Soft 404")
}

func FuzzRead(f *testing.F) {
	f.Add(expand("a,b,c,d,e\n~/a,4,8,50%,1\n~/a#b,2,4,50%,1"))
	f.Add(expand("01.07.2026,~/a,200,SEARCHABLE,,01.07.2026,A,ADD"))
	f.Add(files{"a.csv": "a,b\n~/a,2026-03-01", "b.csv": "a,b\nIssue,c"}.zipped(f))
	f.Fuzz(func(t *testing.T, content string) {
		exports, _ := Read("a", strings.NewReader(content))
		for _, e := range exports {
			if len(e.Pages) > e.Rows || slices.ContainsFunc(e.Pages, func(p Page) bool { return p.URL.IsZero() || p.Clicks > e.Clicks }) {
				t.Error(describe(exports, nil))
			}
		}
	})
}
