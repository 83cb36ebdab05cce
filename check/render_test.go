package check_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"slices"
	"strings"
	"testing"

	"github.com/sitemapctl/sitemapctl/check"
	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/render"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

func ExampleRender() {
	sitemap := strings.NewReader("https://shop.example/mesa#top\n")
	result, err := check.Run(context.Background(), "-", check.Options{Stdin: sitemap, URL: "https://shop.example/sitemap.txt"})
	if err != nil {
		log.Fatal(err)
	}
	var tickets strings.Builder
	if err := check.Render(&tickets, result, check.RenderOptions{Format: check.Markdown}); err != nil {
		log.Fatal(err)
	}
	title, _, _ := strings.Cut(tickets.String(), "\n")
	fmt.Println(title)
	// Output: # Sitemap report: `-`
}

func TestEveryFormatOfTheCommandIsRendered(t *testing.T) {
	result, err := check.Run(t.Context(), "-", check.Options{Stdin: strings.NewReader("https://shop.example/#a"), Language: "es"})
	if err != nil {
		t.Fatal(err)
	}
	formats := []check.Format{check.Text, check.JSON, check.CSV, check.HTML, check.SARIF, check.GitHub, check.GitLab, check.JUnit, check.Markdown}
	if fmt.Sprint(formats) != fmt.Sprint(render.Formats()) {
		t.Errorf("the command has the formats %v", render.Formats())
	}
	for _, format := range formats {
		var got, want strings.Builder
		err := errors.Join(check.Render(&got, result, check.RenderOptions{Format: format, Language: "es-MX"}),
			render.Write(&want, result, render.Format(format), render.Options{Lang: words.Spanish}))
		if err != nil || got.String() != want.String() || !strings.Contains(got.String(), "url-fragment") {
			t.Errorf("%s: %v\n%s", format, err, &got)
		}
	}
}

func TestWrongRenderOptionsAreNamed(t *testing.T) {
	for wrong, options := range map[string]check.RenderOptions{"pdf": {Format: "pdf"}, "tlh": {Language: "tlh"}, "fatal": {FailOn: "fatal"}} {
		if err := check.Render(io.Discard, &report.Report{}, options); err == nil || !strings.Contains(err.Error(), wrong) {
			t.Errorf("got %v, want an error that names %q", err, wrong)
		}
	}
}

func TestRules(t *testing.T) {
	rules, err := check.Rules("es")
	if err != nil || len(rules) != len(catalogue.All()) {
		t.Fatalf("%d rules, %v", len(rules), err)
	}
	rule := rules[slices.IndexFunc(rules, func(rule check.Rule) bool { return rule.ID == "html-page" })]
	if !strings.Contains(rule.Title, "página HTML") || rule.Owner != report.Server || rule.Engines[report.Google] != report.Error || len(rule.Sources) == 0 {
		t.Errorf("got %+v", rule)
	}
	if _, err := check.Rules("tlh"); err == nil {
		t.Error("an unknown language was taken")
	}
}
