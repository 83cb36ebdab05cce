package checks_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
)

// unreached are the texts that would take a gigabyte, a quarter of an hour or a failing disk.
var unreached = []string{"read-limit.size", "read-limit.files", "read-limit.failure", "connection-lost.unreadable"}

// requireEveryText finds a text that no check says. A mistyped cause would
// otherwise go unseen, since a finding falls back on its rule's title.
func requireEveryText(t *testing.T, said []string) {
	t.Helper()
	argument := regexp.MustCompile(`\\{\\{.*?\\}\\}`)
	for id, table := range findingTexts(t) {
		// The page rules are tested with the page audit.
		if id == "problem" || catalogue.Of(id).NeedsPages() {
			continue
		}
		for name, text := range table {
			if plural, ok := text.(map[string]any); ok {
				text = fmt.Sprint(plural["one"], "\n", plural["other"])
			}
			forms := strings.ReplaceAll(regexp.QuoteMeta(fmt.Sprint(text)), "\n", "|")
			pattern := regexp.MustCompile("^(" + argument.ReplaceAllString(forms, ".+") + ")$")
			if !slices.ContainsFunc(said, pattern.MatchString) && !slices.Contains(unreached, id+"."+strings.TrimSuffix(name, ".help")) {
				t.Errorf("no case says finding.%s.%s", id, name)
			}
		}
	}
}

// findingTexts reads the English texts of findings. It has a table for each
// rule, and the shared tables "note" and "problem".
func findingTexts(t *testing.T) map[string]map[string]any {
	t.Helper()
	const topic = "../../text/words/locales/en/finding"
	tables := readTOML[map[string]map[string]any](t, topic+".toml")
	files, err := os.ReadDir(topic)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		id := strings.TrimSuffix(file.Name(), ".toml")
		tables[id] = readTOML[map[string]any](t, topic+"/"+file.Name())
	}
	return tables
}

func readTOML[T any](t *testing.T, path string) T {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var document T
	if err := toml.Unmarshal(data, &document); err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	return document
}
