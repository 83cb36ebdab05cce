package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
)

// No key that the TOML decoder sees is lost, and each setting has a line of the file.
func FuzzReadSettings(f *testing.F) {
	f.Add("lang = 'es'\nignore = [\"a\", 1_000]\n\n[check]\nrate = 1.5\npages = true\n")
	f.Add("check.ignore = []\ngenerate = { 'base-url' = \"\"\"a\nb\"\"\", gzip = false }\n[[fix]]\n[a.b]\nc = 2026-01-01")
	path := filepath.Join(f.TempDir(), usualSettingsFile)
	f.Fuzz(func(t *testing.T, text string) {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		settings, err := readSettings(path)
		var decoded map[string]any
		if err != nil || toml.Unmarshal([]byte(text), &decoded) != nil {
			return
		}
		var keys []string
		for _, s := range settings {
			keys = append(keys, s.name, s.command+"."+s.name)
			if s.line < 1 || s.line > 1+strings.Count(text, "\n") {
				t.Errorf("%+v is on no line of the file", s)
			}
		}
		for _, key := range keysOfValues("", decoded) {
			if !slices.Contains(keys, key) {
				t.Errorf("%q is not among %+v", key, settings)
			}
		}
	})
}

func keysOfValues(prefix string, table map[string]any) (keys []string) {
	for name, value := range table {
		switch value := value.(type) {
		case map[string]any:
			keys = append(keys, keysOfValues(prefix+name+".", value)...)
		case []any: // It may be a list of tables, which have only headings.
		default:
			keys = append(keys, prefix+name)
		}
	}
	return keys
}
