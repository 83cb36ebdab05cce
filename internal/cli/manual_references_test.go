package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

var (
	fencedBlock     = regexp.MustCompile("(?ms)^```.*?^```")
	markdownHeading = regexp.MustCompile(`(?m)^#+ (.+)$`)
	notInAnchor     = regexp.MustCompile(`[^\pL\pN _-]`)
	markdownLink    = regexp.MustCompile(`\]\(([^)\s]+)\)|<img src="([^"]+)"`)
	commandExample  = regexp.MustCompile("(?m)(?:^ *|`|\\$ |run: |- )sitemapctl ([a-z]+) ((?:\\\\\n|[^`\n])*)")
	flagInExample   = regexp.MustCompile(`(?:^|[\s\[])--([a-z][a-z-]*)`)
)

// manualPages maps the path of each page to its text.
func manualPages(t *testing.T) map[string]string {
	t.Helper()
	pages := map[string]string{}
	for _, pattern := range []string{"../../*.md", "../../docs/*.md"} {
		paths, err := filepath.Glob(pattern)
		if err != nil || len(paths) == 0 {
			t.Fatalf("no page matches %s (%v)", pattern, err)
		}
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			pages[path] = strings.ReplaceAll(string(text), "\r\n", "\n")
		}
	}
	return pages
}

// anchorsOf gives the anchors that GitHub makes of a page's headings.
func anchorsOf(page string) []string {
	var anchors []string
	for _, match := range markdownHeading.FindAllStringSubmatch(fencedBlock.ReplaceAllString(page, ""), -1) {
		title := notInAnchor.ReplaceAllString(strings.ToLower(match[1]), "")
		anchors = append(anchors, strings.ReplaceAll(title, " ", "-"))
	}
	return anchors
}

func TestTheManualHasNoBrokenLink(t *testing.T) {
	t.Parallel()
	pages := manualPages(t)
	anchors := map[string][]string{}
	for path, page := range pages {
		anchors[path] = anchorsOf(page)
	}
	for path, page := range pages {
		for _, match := range markdownLink.FindAllStringSubmatch(fencedBlock.ReplaceAllString(page, ""), -1) {
			link := match[1] + match[2]
			if strings.Contains(link, "://") {
				continue
			}
			file, anchor, hasAnchor := strings.Cut(link, "#")
			target := path
			if file != "" {
				target = filepath.Join(filepath.Dir(path), file)
			}
			if _, err := os.Stat(target); err != nil || hasAnchor && !slices.Contains(anchors[target], anchor) {
				t.Errorf("%s: the link to %s is broken", path, link)
			}
		}
	}
}

func TestTheManualNamesOnlyRealFlags(t *testing.T) {
	t.Parallel()
	commands := map[string]*cobra.Command{}
	for _, command := range (&app{}).root().Commands() {
		commands[command.Name()] = command
	}
	examples := 0
	for path, page := range manualPages(t) {
		for _, match := range commandExample.FindAllStringSubmatch(page, -1) {
			command := commands[match[1]]
			if command == nil {
				continue // A sentence may begin with the program's name.
			}
			examples++
			for _, flag := range flagInExample.FindAllStringSubmatch(match[2], -1) {
				if command.Flag(flag[1]) == nil && flag[1] != "help" {
					t.Errorf("%s: %s has no flag --%s", path, match[1], flag[1])
				}
			}
		}
	}
	if examples == 0 {
		t.Error("no example of a command was found")
	}
}
