// Package baseline tells the findings that an earlier report already held from
// those that are new or have grown.
package baseline

import (
	"path/filepath"
	"strings"
	"unicode"

	"github.com/sitemapctl/sitemapctl/report"
)

// Mark sets Known on each finding of current that is no worse than in old.
//
// Two files are the same if they have the same published address or the same source. The shards of a series are
// also compared as one file, because a faulty URL moves from shard to shard as a site grows.
func Mark(current, old *report.Report) {
	before, now := extentsOf(old), extentsOf(current)
	for _, file := range current.Files {
		for i, finding := range file.Findings {
			for _, place := range placesOf(file) {
				key := kind{place, finding.Rule, finding.Cause}
				if was, ok := before[key]; ok && was.covers(now[key]) {
					file.Findings[i].Known = true
				}
			}
		}
	}
}

// place is a name under which a file's findings are counted. One field is set.
type place struct{ url, source, series string }

func placesOf(file report.File) []place {
	source := cleanSource(file.Source)
	places := []place{{source: source}}
	if file.URL != "" {
		places = append(places, place{url: file.URL})
	}
	if file.Shard {
		unnumbered := strings.Join(strings.FieldsFunc(source, unicode.IsDigit), "")
		places = append(places, place{series: cleanSource(file.Parent) + "\n" + unnumbered})
	}
	return places
}

// cleanSource makes a path the same however it was typed, and on whichever system.
func cleanSource(source string) string {
	if strings.Contains(source, "://") {
		return source
	}
	return filepath.ToSlash(filepath.Clean(strings.ReplaceAll(source, `\`, "/")))
}

// kind identifies a finding across runs. It leaves out lines and values, which change with every build.
type kind struct {
	place       place
	rule, cause string
}

type extent struct {
	count    int
	severity report.Severity
}

func (e extent) covers(other extent) bool {
	return e.count >= other.count && e.severity.AtLeast(other.severity)
}

func extentsOf(r *report.Report) map[kind]extent {
	extents := map[kind]extent{}
	seen := map[string]bool{} // two targets may lead to one file
	for _, file := range r.Files {
		if seen[cleanSource(file.Source)] {
			continue
		}
		seen[cleanSource(file.Source)] = true
		for _, place := range placesOf(file) {
			for _, finding := range file.Findings {
				key := kind{place, finding.Rule, finding.Cause}
				sum := extents[key]
				sum.count += finding.Count
				if finding.Severity.AtLeast(sum.severity) {
					sum.severity = finding.Severity
				}
				extents[key] = sum
			}
		}
	}
	return extents
}
