package checks_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/sitemapctl/sitemapctl/internal/audit"
	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/checks"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/report"
)

// TestCases runs testdata/*.txtar. Each case is a scene, whose heading says what it must give:
//
//	-- RULE/CAUSE×COUNT@LINE:COLUMN ...; TEXT; TEXT --
//	-- clean --
//
// The findings are exactly those, but for notes that are not named; "no-RULE" forbids a note.
// The count is 1 unless given, the place is optional, and each text must be said in English.
func TestCases(t *testing.T) {
	names, _ := filepath.Glob("testdata/*.txtar")
	var mu sync.Mutex
	said := map[string]bool{}
	ran, total := 0, 0
	t.Cleanup(func() {
		if ran == total {
			requireEveryText(t, slices.Collect(maps.Keys(said)))
		}
	})
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		total += len(archive.Files)
		for _, c := range archive.Files {
			expected := strings.Split(c.Name, "; ")
			t.Run(expected[0], func(t *testing.T) {
				t.Parallel()
				found := findings(t, parseScene(string(c.Data)).check(t, audit.Defaults()))
				if !agree(found, strings.Fields(expected[0]), expected[1:]) {
					t.Errorf("%s: the findings are not “%s” for:\n%s", name, c.Name, c.Data)
				}
				mu.Lock()
				defer mu.Unlock()
				ran++
				for _, text := range sayings(found) {
					said[text] = true
				}
			})
		}
	}
}

func agree(found []report.Finding, labels, texts []string) bool {
	if slices.ContainsFunc(found, func(f report.Finding) bool { return slices.Contains(labels, "no-"+f.Rule) }) {
		return false
	}
	labels = slices.DeleteFunc(labels, func(l string) bool { return l == "clean" || strings.HasPrefix(l, "no-") })
	for _, f := range found {
		spellings := []string{label(f)}
		if len(f.Examples) > 0 {
			spellings = append(spellings, fmt.Sprintf("%s@%d:%d", label(f), f.Examples[0].Line, f.Examples[0].Column))
		}
		if i := slices.IndexFunc(labels, func(l string) bool { return slices.Contains(spellings, l) }); i >= 0 {
			labels = slices.Delete(labels, i, i+1)
		} else if f.Severity != report.Note {
			return false
		}
	}
	said := strings.Join(sayings(found), "\n")
	return len(labels) == 0 && !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(said, text) })
}

// What fix is about to write must be judged as check would judge it.
func TestAnUnprefixedTagSpoilsAnExtension(t *testing.T) {
	page, _ := weburl.Parse(site + "/a")
	image := entry.Image(site + "/i.jpg")
	image.Children = append(image.Children, entry.Element{Space: entry.SitemapSpace, Name: "title", Text: "T"})
	if found := checks.JudgeExtension(image, page, time.Time{}); found == nil || found.Rule != catalogue.TagUnexpected {
		t.Errorf("got %+v, want tag-unexpected", found)
	}
}
