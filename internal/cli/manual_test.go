package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestTheManualShowsRealOutput runs each console block of docs/PAGE.md in
// testdata/manual/PAGE. UPDATE_SCRIPTS=1 rewrites the page.
func TestTheManualShowsRealOutput(t *testing.T) {
	block := regexp.MustCompile("(?s)(```console\n\\$ sitemapctl ([^\n]*)\n).*?```")
	pages, err := os.ReadDir("testdata/manual")
	if err != nil {
		t.Fatal(err)
	}
	for _, page := range pages {
		t.Run(page.Name(), func(t *testing.T) {
			t.Chdir(filepath.Join("testdata/manual", page.Name()))
			path := "../../../../../docs/" + page.Name() + ".md"
			shown, err := os.ReadFile(path)
			if err != nil || !block.Match(shown) {
				t.Fatalf("%s has no console block (%v)", path, err)
			}
			current := block.ReplaceAllStringFunc(string(shown), func(old string) string {
				parts := block.FindStringSubmatch(old)
				var out strings.Builder
				a := &app{stdin: strings.NewReader(""), stdout: &out, stderr: &out, getenv: func(string) string { return "" }}
				a.run(t.Context(), strings.Fields(parts[2]))
				return parts[1] + out.String() + "```"
			})
			switch {
			case current == string(shown):
			case os.Getenv("UPDATE_SCRIPTS") == "":
				t.Errorf("docs/%s.md is stale: run UPDATE_SCRIPTS=1 go test ./internal/cli", page.Name())
			default:
				if err := os.WriteFile(path, []byte(current), 0o666); err != nil {
					t.Error(err)
				}
			}
		})
	}
}
