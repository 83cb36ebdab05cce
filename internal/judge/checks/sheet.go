package checks

import (
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// Policy is what a run asks of every file.
type Policy struct {
	Engines catalogue.EngineSet
	Ignore  []catalogue.Ignore
	// MaxExamples is 0 for all.
	MaxExamples int
	Now         time.Time
}

// Sheet gathers the findings of one file, and what they cost each engine.
type Sheet struct {
	policy *Policy
	// path is the file's own, for the ignored rules that concern no page.
	path     string
	findings []*Finding
	examples int
	costs
}

// NewSheet starts the sheet of the file at address, which may be zero.
func NewSheet(policy *Policy, address weburl.URL) *Sheet {
	return &Sheet{policy: policy, path: address.Path()}
}

// Hit is one occurrence of a fault. Its strings may be borrowed.
type Hit struct {
	Rule *catalogue.Rule
	// Cause tells the rule's findings apart, for good: it is part of the JSON.
	Cause string
	// Wording names the message, where several causes share one.
	Wording string
	// Spares are the engines that do not object this time.
	Spares catalogue.EngineSet
	// Level, if set, replaces the rule's levels that are errors, or all of them if there are none.
	Level report.Severity
	// NoRepair says that fix cannot repair this cause, though the rule is fixable.
	NoRepair bool
	// InLoc says that the fault concerns <loc>.
	InLoc bool
	// Entry counts from 1, and is 0 outside entries.
	Entry int
	// Span is zero for a fault with no place.
	Span  xmlscan.Span
	Value string
	// Page is the URL of the entry.
	Page string
}

// Added is what became of a hit. Words are built only where they will be shown.
type Added struct {
	finding *Finding // if the hit began it
	example *Example // if the hit is kept
}

// Add counts a hit.
func (s *Sheet) Add(hit *Hit) Added {
	f := s.findingOf(hit)
	objectors := f.objectors &^ hit.Spares
	if objectors == 0 {
		return Added{}
	}
	if errs := f.errors & objectors; errs != 0 {
		s.charge(hit, f, errs)
	}
	if len(s.policy.Ignore) > 0 && s.ignores(hit) {
		return Added{}
	}
	var added Added
	f.engines |= objectors
	f.Count++
	if f.Count == 1 {
		added.finding = f
	}
	if (hit.Span.Line > 0 || hit.Value != "") && s.hasRoom(f) {
		s.examples++
		added.example = f.keep(hit)
	}
	return added
}

// maxExamples bounds a file's examples even where all are asked for: ten for each entry that it may hold.
const maxExamples = 10 * maxEntries

func (s *Sheet) hasRoom(f *Finding) bool {
	most := s.policy.MaxExamples
	return (most == 0 || len(f.examples) < most) && (s.examples < maxExamples || len(f.examples) == 0)
}

func (s *Sheet) findingOf(hit *Hit) *Finding {
	for _, f := range s.findings {
		if f.Rule == hit.Rule && f.Cause == hit.Cause {
			return f
		}
	}
	f := newFinding(hit, s.policy.Engines)
	s.findings = append(s.findings, f)
	return f
}

func (s *Sheet) ignores(hit *Hit) bool {
	for _, ignore := range s.policy.Ignore {
		if ignore.Rule == hit.Rule && (ignore.Paths == nil || ignore.Paths.Match(s.pathOf(hit))) {
			return true
		}
	}
	return false
}

func (s *Sheet) pathOf(hit *Hit) string {
	if hit.Page == "" {
		return s.path
	}
	if page, problem := weburl.Parse(hit.Page); problem == weburl.None {
		return page.Path()
	}
	path, _, _ := strings.Cut(hit.Page, "?")
	return path
}

// Shown reports whether any words of the hit will be shown.
func (a Added) Shown() bool { return a.finding != nil || a.example != nil }

// With gives the finding's message its arguments, if this is its first hit.
// The message has "count" and, from that hit, "value" without being told.
func (a Added) With(args ...words.Arg) Added {
	if a.finding != nil {
		a.finding.args = append(a.finding.args, words.MapText(args, keepShort)...)
	}
	return a
}

// Note says what is known of this occurrence alone.
func (a Added) Note(key string, args ...words.Arg) Added {
	if a.example != nil {
		a.example.note = words.New(key, words.MapText(args, keepShort)...)
	}
	return a
}

// Excerpt shows the occurrence in its line.
func (a Added) Excerpt(excerpt *xmlscan.Excerpt) Added {
	if a.example != nil && excerpt != nil {
		a.example.Excerpt = trimExcerpt(excerpt)
	}
	return a
}
