package checks_test

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/audit"
	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// The manual tells the truth: each rule's bad example breaks it, and its good one breaks nothing.
func TestTheManualsExamples(t *testing.T) {
	for _, rule := range catalogue.All() {
		options := audit.Defaults()
		options.Pages = rule.NeedsPages()
		options.Crawl = rule.Evidence == catalogue.InLinks
		t.Run(rule.ID, func(t *testing.T) {
			t.Parallel()
			bad := findings(t, parseScene(rule.Bad).check(t, options))
			if !slices.ContainsFunc(bad, func(f report.Finding) bool { return f.Rule == rule.ID }) {
				t.Errorf("the bad example does not break the rule:\n%s", describe(bad))
			}
			for _, f := range findings(t, parseScene(rule.Good).check(t, options)) {
				if f.Rule == rule.ID || f.Severity != report.Note {
					t.Errorf("the good example gives %s", describe([]report.Finding{f}))
				}
			}
		})
	}
}

// findings are those of every file, in English. It fails unless all is in words, in each language.
func findings(t *testing.T, result *audit.Result) []report.Finding {
	t.Helper()
	var found [len(words.Langs)][]report.Finding
	for _, lang := range words.Langs {
		for _, file := range result.Report(lang).Files {
			found[lang] = append(found[lang], file.Findings...)
		}
		t.Log("\n" + describe(found[lang]))
		for _, text := range sayings(found[lang]) {
			if strings.Contains(text, "<no value>") || bareKey.MatchString(text) {
				t.Errorf("not in words, in %s: %s", lang, text)
			}
		}
	}
	for i, english := range found[words.English] {
		if spanish := found[words.Spanish][i]; english.Message == spanish.Message || english.Help == spanish.Help {
			t.Errorf("%s/%s is the same in both languages", english.Rule, english.Cause)
		}
	}
	return found[words.English]
}

var bareKey = regexp.MustCompile(`\b(finding|rule|fetch|pages)\.[a-z-]+\.?[a-z-]*`)

func sayings(found []report.Finding) []string {
	var texts []string
	for _, f := range found {
		texts = append(texts, f.Message, f.Help)
		for _, example := range f.Examples {
			if example.Note != "" {
				texts = append(texts, example.Note)
			}
		}
	}
	return texts
}

func describe(found []report.Finding) string {
	var lines []string
	for _, f := range found {
		lines = append(lines, label(f)+"  "+strings.Join(sayings([]report.Finding{f}), " | "))
	}
	return strings.Join(lines, "\n")
}

// label spells a finding as a case does.
func label(f report.Finding) string {
	text := f.Rule + "/" + f.Cause
	if f.Count > 1 {
		text += "×" + strconv.Itoa(f.Count)
	}
	return text
}
