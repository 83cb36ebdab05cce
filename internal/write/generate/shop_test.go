package generate

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/sitemapctl/sitemapctl/internal/testkit/proptest"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/write/source"
)

// described gives each entry as its path, date and alternates, sorted.
func described(t rapid.TB, options Options, result *Result) string {
	t.Helper()
	var lines []string
	for _, e := range readBack(t, options, result) {
		line := strings.TrimSpace(e.Loc + " " + e.LastMod)
		for _, version := range e.Alternates() {
			line += " " + version.Hreflang + "=" + version.Href
		}
		lines = append(lines, strings.ReplaceAll(line, site, ""))
	}
	slices.Sort(lines)
	return strings.Join(lines, " | ")
}

func sectionsOf(result *Result) string {
	var names []string
	for _, file := range result.Published.Files[1:] {
		names = append(names, fmt.Sprint(strings.TrimSuffix(strings.TrimPrefix(file.Name, "sitemap-"), ".xml"), ":", file.Pages))
	}
	return strings.Join(names, " ")
}

// failure is all that a run says which must write nothing.
func failure(t *testing.T, options Options, data string) string {
	t.Helper()
	options.Source.Stdin = strings.NewReader(strings.ReplaceAll(data, "~", site))
	result, err := Run(t.Context(), []string{"-"}, options)
	if files, _ := os.ReadDir(options.Publish.Dir); len(files) > 0 {
		t.Errorf("%q wrote %v", data, files)
	}
	if err != nil {
		return words.Explain(err, words.English)
	}
	return told(result)
}

func TestSectionsHaveNamesOfTheirOwn(t *testing.T) {
	rows := []string{"~/1,Niños", "~/2,Ninos", "~/3,NIÑOS", "~/4,Книги", "~/5,", "~/6,../x", "~/7,Other"}
	var first string
	for range 2 {
		options := defaults(t)
		options.SplitBy = "seccion"
		got := sectionsOf(generate(t, options, "url,Sección\n"+strings.Join(rows, "\n")))
		if first == "" {
			first = got
		}
		if got != first || got != "ninos:1 ninos-shnxat:2 other:1 other-qyvged:1 section-trqlkg:1 x:1" {
			t.Errorf("got %s", got)
		}
		slices.Reverse(rows)
	}
}

func TestSectionsByPath(t *testing.T) {
	options := defaults(t)
	options.SplitBy = ByPath
	options.Source.Folder, _ = ParseFolder(site + "/es/")
	result := generate(t, options, "~/es/\n~/es/blog/\n~/es/legal/\n~/es/blog/a\n~/es/ni%C3%B1os/a\n~/es/niños/b\n~/es/7-mesa.html\n")
	if got := sectionsOf(result); got != "blog:2 ninos:2 pages:3" {
		t.Errorf("got %s", got)
	}
}

func TestSeveralSources(t *testing.T) {
	dir := t.TempDir()
	var targets []string
	for i, content := range []string{"id;fecha\n1;05/03/2024\n2;25/03/2024\n", "url,date\n/b,05/03/2024\n/c,03/25/2024\n", "# nothing\n"} {
		targets = append(targets, filepath.Join(dir, fmt.Sprint("pages.", i)))
		if err := os.WriteFile(targets[i], []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	options := defaults(t)
	options.SplitBy = BySource
	options.Source.Folder, _ = ParseFolder(site)
	options.Template, _ = source.ParseTemplate("/p/{id}")
	if result, err := Run(t.Context(), targets, options); err != nil || result.Published != nil || !strings.Contains(told(result), "pages.2 lists no pages") {
		t.Fatalf("with an empty source: %v", err)
	}
	result, err := Run(t.Context(), targets[:2], options)
	if err != nil {
		t.Fatal(err)
	}
	if got := described(t, options, result); got != "/b 2024-05-03 | /c 2024-03-25 | /p/1 2024-03-05 | /p/2 2024-03-25" || len(result.Published.Files) != 3 {
		t.Errorf("got %s in %s", got, sectionsOf(result))
	}
}

func TestLanguages(t *testing.T) {
	const both = " en=/b es=/a x-default=/a"
	for data, want := range map[string]string{
		"sku,lang,url,fecha\n7,ES,~/a,05/03/2024\n8,es,~/c,25/03/2024\n7,English,~/b,\n7,es,~/a,\n": "/a 2024-03-05" + both + " | /b" + both + " | /c 2024-03-25",
		`{"url":"~/a","sku":7,"locale":"es_ES"}` + "\n" + `{"sku":7,"url":"~/b","locale":"en_UK"}`:  "/a en-GB=/b es-ES=/a x-default=/a | /b en-GB=/b es-ES=/a x-default=/a",
		"url,hreflang_es,hreflang_en\n~/a,/a,/b\n~/b,,\n":                                           "/a" + both + " | /b" + both,
		"url,hreflang_es,hreflang_en\n~/a,,/b\n~/b,/a,\n":                                           "/a" + both + " | /b" + both,
		"url,idioma,hreflang_en\n~/a,es,/b\n":                                                       "/a" + both,
		"sku,lang,url,hreflang_x-default\n7,es,/a,/a\n7,en,/b,/a\n":                                 "/a" + both + " | /b" + both,
		"hreflang_es;hreflang_en\n~/a;~/b\n~/c;\n":                                                  "/a" + both + " | /b" + both + " | /c",
		"url,hreflang_es,hreflang_x_default\n~/a,/a,/\n~/b,/b,/\n~/,,\n":                            "/ | /a es=/a x-default=/ | /b es=/b x-default=/",
		"sku,lang,url\n7,es,~/a\n7,en,https://example.org/b\n":                                      "/a en=https://example.org/b es=/a x-default=/a",
	} {
		options := defaults(t)
		options.DefaultLanguage = "es"
		options.Source.Folder, _ = ParseFolder(site)
		if strings.Contains(data, "sku") {
			options.TranslationKey = "SKU"
		}
		if got := described(t, options, generate(t, options, data)); got != want {
			t.Errorf("%q\ngave %s\nwant %s", data, got, want)
		}
	}
}

// Whatever the rows claim, in whatever conflict, the result has no fault of hreflang.
func TestAnyClaimsGiveAResultThatPassesCheck(outer *testing.T) {
	outer.Parallel()
	page := rapid.SampledFrom([]string{"/a", "/b", "/c", "/d", "/e", "/f"})
	maybe := rapid.OneOf(rapid.Just(""), rapid.Just(""), page)
	proptest.Check(outer, func(t *rapid.T) {
		data := "url,sku,lang,hreflang_es,hreflang_en,hreflang_x-default\n~/,home,es,,,\n"
		for range rapid.IntRange(1, 7).Draw(t, "rows") {
			data += strings.Join([]string{page.Draw(t, "url"), rapid.SampledFrom([]string{"", "1", "2"}).Draw(t, "sku"),
				rapid.SampledFrom([]string{"", "es", "en", "fr"}).Draw(t, "lang"), maybe.Draw(t, "es"), maybe.Draw(t, "en"), maybe.Draw(t, "default")}, ",") + "\n"
		}
		options := defaults(outer)
		options.TranslationKey, options.DefaultLanguage, options.SkipInvalid = "sku", "es", true
		readBack(t, options, generate(t, options, data))
	})
}

func TestWhatLanguagesAreRefused(t *testing.T) {
	for data, want := range map[string]string{
		"sku,lang,url\n7,es,~/a\n7,es,~/b\n":                  "both are in the language es",
		"sku,lang,url\n7,,~/a\n":                              "-:2: the row has a translation key and no language",
		"sku,lang,url\n7,klingon,~/a\n":                       "-:2: “klingon” is not a valid hreflang code",
		"sku,url\n7,~/a\n":                                    "needs a column with the language",
		"ref,lang,url\n7,es,~/a\n":                            "The columns are: ref, lang, url",
		"sku,lang,url\n7,fr,~/a\n7,en,~/b\n":                  "languages in the source: en, fr",
		"sku,lang,url,hreflang_en\n,,~/a,/b\n":                "-:2: “" + site + "/a” has translations",
		"sku,lang,url\n7,es,~/a\n7,en,http://example.com/b\n": "is not under",
	} {
		options := defaults(t)
		options.Source.Folder, _ = ParseFolder(site)
		options.TranslationKey, options.DefaultLanguage = "sku", "es"
		if got := failure(t, options, data); !strings.Contains(got, want) {
			t.Errorf("%q gave %s", data, got)
		}
	}
}

func TestAddressesFromATemplate(t *testing.T) {
	for _, c := range []struct{ template, data, want string }{
		{"/producto/{Nombre|slug}/", "ID,Tipo,Nombre,Publicado\n1,variable,Sol &amp; Año,1\n2,variation,Sol - Rojo,1\n3,simple,Borrador,'-1\n4,simple,Men's 1.5,1\n5,simple,Otro,2\n", "/producto/mens-1-5/ | /producto/sol-ano/"},
		{"{categoria|slug}/{product id}-{name | slug}.html", "Productos\nProduct ID;Name;Categoría;Status\n7;Mesa, 2;Salón;1\n8;Vieja;Salón;0\n", "/salon/7-mesa-2.html"},
		{"/{a}/x?q={b}", "a\tb\n/es/why?#/\t1&2\n", "/es/why%3F%23/x?q=1%262"},
		{"/{ID}-{name|slug}", "ID,name,Published\n7.0,<b>Sol</b>,1.0\n8.0,Luna,-1.0\n", "/7-sol"},
		{"/p/{id}", `[{"id":7},{"id":"ñ"}]`, "/p/%C3%B1 | /p/7"},
	} {
		options := defaults(t)
		options.Source.Folder, _ = ParseFolder(site)
		options.Template, _ = source.ParseTemplate(c.template)
		if got := described(t, options, generate(t, options, c.data)); got != c.want {
			t.Errorf("%s gave %s, want %s", c.template, got, c.want)
		}
	}
	for data, want := range map[string]string{
		"id,name\n1,A\n,B\n":     "-:3: the column “id” has no value",
		"id,name\n#N/A,B\n":      "-:2: the column “id” has no value",
		"id,name\n1,???\n":       "-:2: “???” in the column “name”",
		"id;name\n8,41E+12;A\n":  "a spreadsheet has rounded",
		"id,name\n..,A\n":        "-:2: “..” in the column “id”",
		"Shop\nid;título\n1;A\n": "“name”, which is not there. The columns are: id, título",
		`{"id":1}`:               "The columns are: id",
	} {
		options := defaults(t)
		options.Template, _ = source.ParseTemplate(site + "/{id}/{name|slug}")
		if got := failure(t, options, data); !strings.Contains(got, want) {
			t.Errorf("%q gave %s", data, got)
		}
	}
	for _, template := range []string{"/a", "/{a", "/a}/{b}", "/{}", "/{a|upper}"} {
		if _, err := source.ParseTemplate(template); err == nil {
			t.Errorf("%q was taken", template)
		}
	}
}

func TestWhatATemplateCannotKnowIsSaid(t *testing.T) {
	const export = "ID,Type,Name,Published\n45,simple,Hoodie,1\n46,simple,Hoodie,1\n"
	options := defaults(t)
	if got := failure(t, options, export); !strings.Contains(got, "--url-template '/product/{Name|slug}/'") {
		t.Errorf("with no template: %s", got)
	}
	options.Template, _ = source.ParseTemplate(site + "/product/{Name|slug}/")
	if got := told(generate(t, options, export)); !strings.Contains(got, "-:3") || !strings.Contains(got, "check --pages") {
		t.Errorf("got %s", got)
	}
}

func TestASourceIsNotReplacedByPartOfItself(t *testing.T) {
	options := defaults(t)
	options.SkipInvalid = true
	own := filepath.Join(options.Publish.Dir, "sitemap.xml")
	if err := os.WriteFile(own, []byte(site+"/a\nbad\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	if result, err := Run(t.Context(), []string{own}, options); err != nil || result.Published != nil {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestDatesFromTheContentOfRows(t *testing.T) {
	options := defaults(t)
	options.Source.Dates = source.ContentDates
	options.State = filepath.Join(t.TempDir(), "state.txt")
	options.SkipInvalid = true
	for day, run := range []struct{ data, want string }{
		{"url,name,price,lastmod\n~/a,A,1,\n~/b,B,2,2023-01-01\n", "/a | /b 2023-01-01"},
		{"Price;URL;Name;lastmod\n2;~/b;B;2023-06-01\n1;~/a;A;\n", "/a | /b 2023-06-01"},
		{"url,name,price\n~/a,A,1\n~/b,B,3\n~/c,C,1\n", "/a | /b 2024-03-03 | /c 2024-03-03"},
		{"url,name,price\nbroken,A,1\n~/b,B,3\n~/c,1,C\n", "/b 2024-03-03 | /c 2024-03-04"},
		{"url,name,price\n~/a,A,1\n~/b,B,3\n", "/a | /b 2024-03-03"},
	} {
		options.Source.Now = func() time.Time { return time.Date(2024, 3, 1+day, 12, 0, 0, 0, time.UTC) }
		if got := described(t, options, generate(t, options, run.data)); got != run.want {
			t.Errorf("run %d gave %s, want %s", day+1, got, run.want)
		}
	}
	// State files hold the hash, so another would date every page of every user.
	if state, _ := os.ReadFile(options.State); !strings.Contains(string(state), "/a\t65d39ea58b164b90\t-\n") {
		t.Errorf("the state is %s", state)
	}
}
