// Package tidy turns values as people and programs write them into values that
// pass the rules. It changes only what has one right answer, and says what it
// changed and what it had to leave out. generate and fix share it.
package tidy

import (
	"slices"
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/checks"
	"github.com/sitemapctl/sitemapctl/internal/read/date"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// Fault is a value that has no certain repair.
type Fault struct {
	Rule  *catalogue.Rule
	Value string
	// Why is a clause that names the value.
	Why words.Message
}

// MayHidePage reports whether the fault is in the structure of the file, so that the entry may stand for a real page.
func (f Fault) MayHidePage() bool {
	switch f.Why.Key {
	case "tidy.several-urls", "tidy.tag-in-url", "tidy.markup-in-url", "tidy.break-in-url", "tidy.broken-off", "tidy.ran-on", "tidy.swallowed",
		"tidy.after-markup", "tidy.cut-off", "tidy.loose-url", "tidy.loose-link", "tidy.url-mentioned", "tidy.guessed", "tidy.needs-url",
		"tidy.second-value", "tidy.wrapped":
		return true
	}
	return false
}

// Shown is a value as a message quotes it: cut short, and with no password.
func Shown(value string) string {
	const longest = 200
	value = weburl.Redact(value)
	if len(value) > longest {
		return strings.ToValidUTF8(value[:longest], "") + "…"
	}
	return strings.Clone(value)
}

// Value is the argument by which a message quotes a value.
func Value(value string) words.Arg { return words.Text("value", Shown(value)) }

// Tidier tidies one entry after another.
type Tidier struct {
	// Origin completes a path. If it is empty, only whole URLs pass.
	Origin weburl.Origin
	// Dir completes a path that does not begin with a slash. If it is empty, none passes.
	Dir string
	// Typos allows a mistyped scheme to be mended.
	Typos    bool
	Rewrites []Rewrite
	Order    date.Order
	Now      time.Time
	// Ignore has the rules that the user ignores. Their faults stay as they are, if [KeepsIgnored] is true of the rule.
	Ignore []catalogue.Ignore

	// Mended has the rule of each repair to the current entry.
	Mended []*catalogue.Rule
	// LeftOut are the values that were taken out of the current entry.
	LeftOut []Fault
	// SuspectMedia counts the addresses of images and videos so far that still look wrong.
	SuspectMedia int
	// HasRewritten says that one of the Rewrites has fitted some URL so far.
	HasRewritten bool

	parser     weburl.Parser
	validCodes map[string]bool
}

func (t *Tidier) mended(rule *catalogue.Rule) { t.Mended = append(t.Mended, rule) }

// KeepsIgnored reports whether the faults of a rule stay as they are when the rule is ignored.
// These are the rules about values that a valid file can hold, and that the user may have meant.
func KeepsIgnored(rule *catalogue.Rule) bool {
	switch rule {
	case catalogue.URLTracking, catalogue.URLFragment, catalogue.URLDoubleEscaped, catalogue.ImageURLSuspect,
		catalogue.LastmodPlaceholder, catalogue.LastmodFuture:
		return true
	}
	return false
}

func (t *Tidier) ignores(rule *catalogue.Rule, page *weburl.URL) bool {
	return slices.ContainsFunc(t.Ignore, func(i catalogue.Ignore) bool {
		return i.Rule == rule && (i.Paths == nil || i.Paths.Match(page.Path()))
	})
}

func (t *Tidier) leaveOut(rule *catalogue.Rule, value, key string) {
	t.LeftOut = append(t.LeftOut, Fault{rule, value, words.New(key, Value(value))})
}

// Values tidies all of the entry but its Loc, for which it takes the page that [Tidier.Loc] gave.
func (t *Tidier) Values(e *entry.Entry, page *weburl.URL) {
	e.Loc = page.Raw
	if e.LastMod != "" {
		e.LastMod = t.lastMod(e.LastMod, page)
	}
	if e.ChangeFreq != "" {
		e.ChangeFreq = t.value(e.ChangeFreq, ChangeFreq, catalogue.ChangefreqInvalid, "tidy.changefreq")
	}
	if e.Priority != "" {
		e.Priority = t.value(e.Priority, Priority, catalogue.PriorityInvalid, "tidy.priority")
	}
	if len(e.Extensions) > 0 {
		e.Extensions = t.extensions(e.Extensions, page)
	}
}

func (t *Tidier) value(written string, read func(string) (string, bool), rule *catalogue.Rule, key string) string {
	value, ok := read(written)
	switch {
	case !ok:
		t.leaveOut(rule, written, key)
		return ""
	case value != written && !checks.ValidPriority(written): // A valid priority is only shortened, which is no repair.
		t.mended(rule)
	}
	return value
}
