package check_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"strings"
	"testing"

	"github.com/sitemapctl/sitemapctl/check"
	"github.com/sitemapctl/sitemapctl/report"
)

func ExampleRun() {
	const products = `<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <url><loc>https://shop.example/mesa</loc></url>
  <url><loc>/silla</loc></url>
</urlset>`
	result, err := check.Run(context.Background(), "-", check.Options{
		Stdin: strings.NewReader(products),
		URL:   "https://shop.example/sitemap.xml",
	})
	if err != nil {
		log.Fatal(err)
	}
	file := result.Files[0]
	for _, finding := range file.Findings {
		fmt.Println(finding.Severity, finding.Rule, "at line", finding.Examples[0].Line)
	}
	google := file.Verdicts[report.Google]
	fmt.Println("Google:", google.Status, google.Usable, "of", file.Entries)
	// Output:
	// error url-invalid at line 4
	// Google: partial 1 of 2
}

func TestWrongOptionsAreNamed(t *testing.T) {
	for wrong, options := range map[string]check.Options{
		"altavista": {Engines: []report.Engine{"altavista"}},
		"tlh":       {Language: "tlh"},
		"no-such":   {Ignore: []string{"no-such"}},
		"/relative": {URL: "/relative"},
	} {
		options.Stdin = strings.NewReader("https://a.example/")
		if _, err := check.Run(t.Context(), "-", options); err == nil || !strings.Contains(err.Error(), wrong) {
			t.Errorf("got %v, want an error that names %q", err, wrong)
		}
	}
}

func TestMissingFileIsAnError(t *testing.T) {
	if _, err := check.Run(t.Context(), "absent.xml", check.Options{}); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}

func TestUntrustedTargetIsNeverAPath(t *testing.T) {
	if result, err := check.Run(t.Context(), "check.go", check.Options{Untrusted: true}); err == nil {
		t.Errorf("read %s", result.Files[0].Source)
	}
}

func TestMaxExamples(t *testing.T) {
	for most, want := range map[int]int{0: 5, 2: 2, -1: 8} {
		list := "https://a.example/\n" + strings.Repeat("/relative\n", 8)
		result, err := check.Run(t.Context(), "-", check.Options{Stdin: strings.NewReader(list), MaxExamples: most})
		if err != nil {
			t.Fatal(err)
		}
		if finding := result.Files[0].Findings[0]; finding.Count != 8 || len(finding.Examples) != want {
			t.Errorf("MaxExamples %d: %d examples of %d, want %d of 8", most, len(finding.Examples), finding.Count, want)
		}
	}
}
