package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestTheManualShowsRealOutput runs each console block of docs/PAGE.md in
// testdata/manual/PAGE, and those that use examples/ beside a copy of it.
// UPDATE_SCRIPTS=1 rewrites the page.
func TestTheManualShowsRealOutput(t *testing.T) {
	const root = "../.."
	scratch := t.TempDir()
	if err := os.CopyFS(filepath.Join(scratch, "examples"), os.DirFS(root+"/examples")); err != nil {
		t.Fatal(err)
	}
	folders := map[string]string{"README.md": scratch, "docs/inicio.md": scratch, "docs/fix.md": scratch, "docs/generate.md": scratch}
	pages, err := os.ReadDir("testdata/manual")
	if err != nil {
		t.Fatal(err)
	}
	for _, page := range pages {
		folders["docs/"+page.Name()+".md"] = filepath.Join("testdata/manual", page.Name())
	}
	for page, folder := range folders {
		t.Run(page, func(t *testing.T) {
			path, err := filepath.Abs(filepath.Join(root, page))
			if err != nil {
				t.Fatal(err)
			}
			t.Chdir(folder)
			refreshConsoleBlocks(t, path)
		})
	}
}

func refreshConsoleBlocks(t *testing.T, path string) {
	t.Helper()
	block := regexp.MustCompile("(?s)(```console\n\\$ (?:go run ./cmd/)?sitemapctl ([^\n]*)\n).*?```")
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
		t.Errorf("%s is stale: run UPDATE_SCRIPTS=1 go test ./internal/cli", path)
	default:
		if err := os.WriteFile(path, []byte(current), 0o666); err != nil {
			t.Error(err)
		}
	}
}
