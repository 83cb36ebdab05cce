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

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// annotation is one occurrence of a finding, which a CI system shows beside a line of the file.
type annotation struct {
	*annotated
	example *report.Example
}

// annotated is what the annotations of one finding share.
type annotated struct {
	fileFinding
	// path is the file's, as a CI system knows it.
	path string
	// scope says which engines object, if they differ.
	scope string
}

// annotationsOf lists at most limit occurrences and counts the others. CI systems show only the first few, so the list
// begins with one occurrence of every issue. The other occurrences follow, those of the most urgent issues first. Among
// equally urgent issues, the first example of each file comes before the second of any.
func (l localizer) annotationsOf(sites []*site, limit int) (kept []annotation, omitted int) {
	var issues []*issue
	scopes := map[*issue]string{}
	for _, s := range sites {
		for _, i := range s.filterIssues((*issue).needsChange) {
			issues = append(issues, i)
			scopes[i] = l.affectedEngines(i.Finding, s.engines)
		}
	}
	slices.SortStableFunc(issues, func(a, b *issue) int { return byUrgency(a.Finding, b.Finding) })
	var repeats []annotation
	// byNumber has the repeats of the issues of one urgency, by their number within their file.
	var byNumber [][]annotation
	for n, i := range issues {
		for nthFile, found := range i.perFile {
			shared := &annotated{found, ciPath(found.file), scopes[i]}
			examples := examplesOrBlank(found.finding)
			byNumber = append(byNumber, make([][]annotation, max(0, len(examples)-len(byNumber)))...)
			for nth := range examples {
				if nthFile == 0 && nth == 0 {
					kept = append(kept, annotation{shared, &examples[nth]})
				} else {
					byNumber[nth] = append(byNumber[nth], annotation{shared, &examples[nth]})
				}
			}
		}
		if n == len(issues)-1 || byUrgency(i.Finding, issues[n+1].Finding) != 0 {
			repeats = append(repeats, slices.Concat(byNumber...)...)
			byNumber = nil
		}
	}
	kept = append(kept, repeats...)
	limit = min(limit, len(kept))
	return kept[:limit], len(kept) - limit
}

func byUrgency(a, b *report.Finding) int {
	return cmp.Or(
		findings.TrueFirst(catalogue.Of(a.Rule).ShownFirst, catalogue.Of(b.Rule).ShownFirst),
		findings.TrueFirst(!a.Known, !b.Known),
		gravestFirst(a.Severity, b.Severity),
	)
}

// describe returns the lines of an annotation's message. They can be understood
// without the rest of the report.
func (l localizer) describe(a annotation) []string {
	message := a.finding.Message
	if a.scope != "" {
		message += " (" + a.scope + ")"
	}
	lines := []string{message, l.occurrence(*a.example)}
	if !inRepository(a.file) {
		lines = append(lines, joinNonEmpty(":", a.file.Source, position(*a.example)))
	}
	lines = nonEmpty(append(lines, a.finding.PlatformHelp, a.finding.Help)...)
	for i, line := range lines {
		lines[i] = safetext.Line(line)
	}
	return lines
}

// occurrence joins an example's value, note and page in one line.
func (l localizer) occurrence(e report.Example) string {
	page := pageIfNotShown(e, e.Value)
	if page != "" {
		page = l.Say("report.on-page", words.Text("page", page))
	}
	return joinNonEmpty(" · ", e.Value, e.Note, page)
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

// fingerprinter gives each annotation a distinct id, and counts identical ones to
// tell them apart. An id does not depend on the line or the language, so it stays
// the same when entries are added above the fault.
type fingerprinter map[string]int

func (seen fingerprinter) of(a annotation) string {
	identity := fmt.Sprintf("%q", []string{a.path, a.finding.Rule, a.finding.Cause, a.example.Page, a.example.Value})
	seen[identity]++
	sum := sha256.Sum256(fmt.Append(nil, identity, seen[identity]))
	return hex.EncodeToString(sum[:16])
}
