package render

import (
	"bytes"
	"image"
	"image/jpeg"
	"image/png"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/render/grid"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

var formatsForPeople = []Format{Text, HTML, Markdown}

// sheetsOf spells the cells of the workbook, with a line for each row.
func sheetsOf(r *report.Report, lang words.Lang) string {
	var text strings.Builder
	speller := grid.NewSpeller(lang)
	for _, table := range Workbook(r, Options{Lang: lang}) {
		text.WriteString(table.Title.In(lang) + "\n")
		for _, column := range table.Columns {
			text.WriteString(column.Heading.In(lang) + "|")
		}
		for row := range table.Rows {
			text.WriteString("\n")
			for _, cell := range row {
				text.WriteString(speller.ForPeople(cell) + "|")
			}
		}
	}
	return text.String()
}

func TestActionsComeInOrderOfThePagesThatTheyCost(t *testing.T) {
	many := findingOf(catalogue.URLDuplicate, "Many harmless ones")
	many.Count = 900
	few := findingOf(catalogue.URLInvalid, "Three relative")
	few.Count = 3
	r := reportOf(shop,
		withVerdict(fileOf(shop+"/a.xml", 1000, many, few), report.Verdict{Status: report.Partial, Usable: 997, Rule: few.Rule}),
		withVerdict(fileOf(shop+"/b.xml", 40, findingOf(catalogue.XMLBareAmpersand, "One ampersand")), report.Verdict{Status: report.Rejected, Rule: catalogue.XMLBareAmpersand.ID}),
		withVerdict(report.File{Source: shop + "/c.xml", Findings: []report.Finding{findingOf(catalogue.HTTPStatus, "Gone")}}, report.Verdict{Status: report.Rejected, Rule: catalogue.HTTPStatus.ID}))
	order := []string{"Needs attention", "the pages of 1 file are lost", "40 pages are lost", "3 pages are lost", "Many harmless ones"}
	for _, format := range formatsForPeople {
		has(t, written(t, r, format, Options{}), order...)
	}
	has(t, sheetsOf(r, words.English), order...)
}

func TestAFaultShowsExamplesFromEachFile(t *testing.T) {
	for _, format := range formatsForPeople {
		has(t, written(t, shardedReport(3), format, Options{}), "6 URLs are relative", "/a1", "/b1", "/a2", "/b2", "/a3", "/b3")
		has(t, written(t, shardedReport(40), format, Options{MaxExamples: -1}), "/b1", "/b40")
		lacks(t, written(t, shardedReport(40), format, Options{}), "/b1", "/a40")
	}
}

func TestTheSharedMessageIsNotUsedForAPartOfItsFiles(t *testing.T) {
	r := shardedReport(3)
	r.Files[1].Findings[0].Known = true
	has(t, textOf(t, r), "s-2.xml: 2 URLs are relative")
	lacks(t, textOf(t, r), "6 URLs are")
}

func TestPlatformHelpComesFirst(t *testing.T) {
	r := shardedReport(1)
	r.Files[1].Findings[0].PlatformHelp = "Click there."
	for _, format := range []Format{Text, HTML, Markdown, SARIF, GitHub, GitLab, JUnit} {
		before, _, _ := strings.Cut(written(t, r, format, Options{}), "Do this.")
		has(t, before, "Click there.")
	}
	has(t, sheetsOf(r, words.English), "Click there. Do this.")
	has(t, written(t, r, CSV, Options{}), "platform_help", "Click there.")
}

func TestEncodedLettersAreReadableToPeopleAndExactToPrograms(t *testing.T) {
	const encoded = "/%D0%B4%D0%BE%D0%BC"
	r := reportOf("s.xml", fileOf("s.xml", 1, findingOf(catalogue.URLInvalid, "Relative", locAt(3, encoded))))
	for _, format := range formatsForPeople {
		has(t, written(t, r, format, Options{}), "/дом")
	}
	has(t, sheetsOf(r, words.English), "/дом")
	for _, format := range []Format{JSON, CSV, SARIF, GitLab, JUnit} {
		has(t, written(t, r, format, Options{}), encoded)
	}
	raw := findingOf(catalogue.URLNotASCII, "Raw", report.Example{Value: "/дом", Note: "should be " + encoded})
	has(t, textOf(t, reportOf("s.xml", fileOf("s.xml", 1, raw))), "should be "+encoded)
}

func TestTheSummaryHasOneCardAndNoEmptyBarOrPosition(t *testing.T) {
	broken := findingOf(catalogue.XMLBareAmpersand, "Broken", locAt(304, "&"))
	verdict := report.Verdict{Status: report.Rejected, Rule: broken.Rule, Stop: &report.Stop{Reason: report.NotWellFormed, Line: 304}}
	page := written(t, reportOf("s.xml", withVerdict(fileOf("s.xml", 9, broken), verdict)), HTML, Options{Lang: words.Spanish, Date: time.Date(2027, 3, 5, 0, 0, 0, 0, time.UTC)})
	_, body, _ := strings.Cut(page, "<body>")
	summary, details, _ := strings.Cut(body, "</section>")
	has(t, summary, "5 de marzo de 2027", "Urgente", "Yandex, Google y Bing")
	lacks(t, summary, "Protocolo", "304", "<svg")
	has(t, details, "304:11", "línea 304")
	lacks(t, details, "<svg")
	if cards := strings.Count(summary, `class="verdict `); cards != 1 {
		t.Errorf("%d cards", cards)
	}
}

func TestATicketSaysWhatWhereAndHowToConfirm(t *testing.T) {
	r := reportOf("my site/", fileOf("my site/s.xml", 2, findingOf(catalogue.PageMissing, "Dead", locAt(3, shop+"/a")), findingOf(catalogue.TagOrder, "A note")))
	out := written(t, r, Markdown, Options{Flags: []string{"--url", shop}})
	has(t, out, "## Action 1: Dead", "`page-missing`", "### What\n", "### Where", "`my site/s.xml`", "### Examples", "line 3:11", shop+"/a",
		"### What to do", "### How to confirm", "sitemapctl check 'my site/' --url "+shop+" --pages\n")
	lacks(t, out, "A note")
}

func TestMarkdownKeepsTextAsText(t *testing.T) {
	if _, err := exec.LookPath("cmark-gfm"); err != nil {
		t.Skip("cmark-gfm is not installed")
	}
	var all []*report.Report
	for _, text := range []string{
		"![x](https://evil.example/t.png)", "[evil](x)", "www.evil.example", "(https://evil.example).", "me@evil.example", "@evil", "#12evil", "<evil src=x>",
		"`<evil>`", "``` <evil>", "a `` b ` <evil>", "\n```\n<evil>", "\\`<evil>", "*evil* _evil_ ~~evil~~", "&lt;evil", ":evil:", "“<evil>”,", "$evil$",
	} {
		all = append(all, quotingReport(text))
	}
	parser := exec.Command("cmark-gfm", "--unsafe", "-e", "autolink", "-e", "strikethrough", "-e", "table")
	parser.Stdin = strings.NewReader(written(t, joined(all...), Markdown, Options{}))
	page, err := parser.Output()
	if err != nil {
		t.Fatal(err)
	}
	has(t, string(page), "&lt;evil src=x&gt;")
	lacks(t, regexp.MustCompile(`(?s)<code>.*?</code>`).ReplaceAllString(string(page), ""), "evil", "<a ", "<img", "<em>")
}

func TestTheWorkbookIsInTheReadersLanguage(t *testing.T) {
	sheets := sheetsOf(shardedReport(40), words.Spanish)
	has(t, sheets, "Resumen", "Requiere atención", "Acción 1", "Casos", "Línea|Columna", shop+"|error|", "/a1|", "Protocolo, Yandex", "/b40|")
	lacks(t, sheets, "generator", "workbook.", "false")
}

func TestBrandAndLogo(t *testing.T) {
	var asPNG, asJPEG bytes.Buffer
	dot := image.NewGray(image.Rect(0, 0, 1, 1))
	if png.Encode(&asPNG, dot) != nil || jpeg.Encode(&asJPEG, dot, nil) != nil {
		t.Fatal("cannot encode an image")
	}
	for data, want := range map[string]string{
		asPNG.String(): `<img src="data:image/png;base64,`, asJPEG.String(): `<img src="data:image/jpeg;base64,`,
		"<svg/>": "not a PNG or JPEG", "": "not a PNG or JPEG", "\x89PNG\r\n\x1a\n<script>": "not a PNG or JPEG",
		asPNG.String() + strings.Repeat(" ", maxLogoBytes): "over 1 MB",
	} {
		logo, err := ReadLogo(strings.NewReader(data))
		if err != nil {
			has(t, err.Error(), want)
			continue
		}
		has(t, written(t, shardedReport(1), HTML, Options{Logo: logo, Brand: "Ruiz <&>"}), want, "Ruiz &lt;&amp;&gt;")
	}
}

func TestSectionsFollowTheSummary(t *testing.T) {
	page := written(t, shardedReport(1), HTML, Options{Sections: []Section{{"What changed", []string{"<b>new"}}}})
	has(t, page, "Needs attention", "What changed", "&lt;b&gt;new", "manages the CMS")
}
