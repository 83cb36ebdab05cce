package render

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// annotation is one occurrence, as a CI system pins it to a line.
type annotation struct {
	sighting
	example report.Example
	// repeat is 0 for the first of an issue, 1 for the first in another file, and so on.
	repeat int
}

// annotationsOf lists at most limit occurrences and counts the others. CI
// systems show only the first few, so every issue comes once before any repeats.
func annotationsOf(sites []*site, limit int) (kept []annotation, omitted int) {
	for _, s := range sites {
		for _, i := range s.issues {
			for nthFile, seen := range i.sightings {
				for nth, example := range examplesOrBlank(seen.finding) {
					repeat := nth + 1
					if nthFile == 0 && nth == 0 {
						repeat = 0
					}
					kept = append(kept, annotation{seen, example, repeat})
				}
			}
		}
	}
	slices.SortStableFunc(kept, func(a, b annotation) int {
		return cmp.Or(findings.TrueFirst(a.repeat == 0, b.repeat == 0), byUrgency(a.finding, b.finding), a.repeat-b.repeat)
	})
	limit = min(limit, len(kept))
	return kept[:limit], len(kept) - limit
}

// describe tells an annotation in lines that need nothing around them.
func (v voice) describe(a annotation, engines []report.Engine) []string {
	message := a.finding.Message
	if scope := v.scope(a.finding, engines); scope != "" {
		message += " (" + scope + ")"
	}
	lines := []string{message, v.occurrence(a.example)}
	if !inRepository(a.file) {
		lines = append(lines, joinSaid(":", a.file.Source, position(a.example)))
	}
	lines = said(append(lines, a.finding.Help)...)
	for i, line := range lines {
		lines[i] = safetext.Line(line)
	}
	return lines
}

// occurrence is an example's value with all that is known of it.
func (v voice) occurrence(e report.Example) string {
	page := unseenPage(e, e.Value)
	if page != "" {
		page = v.Say("report.on-page", words.Text("page", page))
	}
	return joinSaid(" · ", e.Value, e.Note, page)
}

// inRepository reports whether a CI system may have the file among its sources.
func inRepository(file *report.File) bool {
	return file.Source != "-" && !strings.Contains(file.Source, "://")
}

// ciPath is a file's path from the working directory, with forward slashes. A
// remote file gets a made-up one, since GitHub refuses a log with an https URI.
func ciPath(file *report.File) string {
	source := file.Source
	if source == "-" || source == "" {
		return "stdin"
	}
	if _, address, remote := strings.Cut(source, "://"); remote {
		return cmp.Or(path.Clean("/" + strings.NewReplacer(":", "_", "?", "_").Replace(safetext.Line(address)))[1:], "_")
	}
	if here, err := filepath.Abs("."); err == nil && filepath.IsAbs(source) {
		if relative, err := filepath.Rel(here, source); err == nil {
			source = relative
		}
	}
	return path.Clean(filepath.ToSlash(source))
}

// fingerprints tells annotations apart. A print does not depend on the line or
// the language, so it lasts while entries are added above the fault.
type fingerprints map[string]int

func (seen fingerprints) of(a annotation) string {
	identity := fmt.Sprintf("%q", []string{ciPath(a.file), a.finding.Rule, a.finding.Cause, a.example.Page, a.example.Value})
	seen[identity]++
	sum := sha256.Sum256(fmt.Append(nil, identity, seen[identity]))
	return hex.EncodeToString(sum[:16])
}
