package checks_test

import (
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
)

// unreached are the texts that would take a gigabyte, a quarter of an hour or a failing disk.
var unreached = []string{"limit.size", "limit.files", "read-limit.failure", "connection-lost.unreadable", "connection-lost.any"}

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
			// Most texts have no argument, and are found without the pattern.
			if !slices.Contains(said, fmt.Sprint(text)) && !slices.ContainsFunc(said, pattern.MatchString) && !slices.Contains(unreached, id+"."+strings.TrimSuffix(name, ".help")) {
				t.Errorf("no case says finding.%s.%s", id, name)
			}
		}
	}
}

// findingTexts reads the English texts of findings. It has a table for each
// rule, the shared tables "note" and "problem", and those that say why a file is unread.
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
	for name, text := range readTOML[map[string]any](t, path.Dir(topic)+"/unread.toml") {
		if table, ok := text.(map[string]any); ok && table["other"] == nil {
			tables[name] = table
		}
	}
	return tables
}

func readTOML[T any](t *testing.T, name string) T {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	var document T
	if err := toml.Unmarshal(data, &document); err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return document
}
