package render

import (
	"cmp"
	"io"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

const (
	toolName    = "sitemapctl"
	sarifSchema = "https://json.schemastore.org/sarif-2.1.0.json"
	// GitHub shows 5,000 results of a run, and takes 1,024 characters in a description.
	maxSARIFResults     = 5000
	maxSARIFDescription = 1024
)

// The part of SARIF 2.1.0 that GitHub reads.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		Invocations []sarifInvocation `json:"invocations"`
		ColumnKind  string            `json:"columnKind"`
		Results     []sarifResult     `json:"results"`
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version,omitempty"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID               string    `json:"id"`
		ShortDescription sarifText `json:"shortDescription"`
		FullDescription  sarifText `json:"fullDescription"`
		Help             sarifText `json:"help"`
		HelpURI          string    `json:"helpUri,omitempty"`
	}
	sarifInvocation struct {
		ExecutionSuccessful bool          `json:"executionSuccessful"`
		Notifications       []sarifNotice `json:"toolExecutionNotifications,omitempty"`
	}
	sarifNotice struct {
		Message sarifText `json:"message"`
	}
	sarifResult struct {
		RuleID        string            `json:"ruleId"`
		RuleIndex     int               `json:"ruleIndex"`
		Level         report.Severity   `json:"level"`
		Message       sarifText         `json:"message"`
		Locations     []sarifLocation   `json:"locations"`
		Fingerprints  map[string]string `json:"partialFingerprints"`
		BaselineState string            `json:"baselineState,omitempty"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				StartLine   int `json:"startLine"`
				StartColumn int `json:"startColumn,omitempty"`
			} `json:"region"`
		} `json:"physicalLocation"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
)

// sarifTextOf doubles each brace, because a single one marks a placeholder.
func sarifTextOf(text string) sarifText {
	return sarifText{strings.ReplaceAll(strings.ReplaceAll(text, "{", "{{"), "}", "}}")}
}

func writeSARIF(out io.Writer, r *report.Report, opts Options) error {
	l, fingerprints := localizer{opts.Lang}, fingerprinter{}
	annotations, omitted := l.annotationsOf(sitesOf(r), maxSARIFResults)
	run := sarifRun{
		Invocations: []sarifInvocation{l.sarifInvocation(r.Summary.Interrupted, omitted)},
		ColumnKind:  "unicodeCodePoints",
		Results:     make([]sarifResult, len(annotations)),
	}
	driver := sarifDriver{Name: toolName, Version: opts.Version, Rules: []sarifRule{}}
	ruleIndex := map[string]int{}
	for i, a := range annotations {
		id := a.finding.Rule
		if _, listed := ruleIndex[id]; !listed {
			ruleIndex[id] = len(driver.Rules)
			driver.Rules = append(driver.Rules, l.sarifRule(id))
		}
		run.Results[i] = sarifResultOf(a, l.describe(a), fingerprints.of(a))
		run.Results[i].RuleIndex = ruleIndex[id]
	}
	run.Tool.Driver = driver
	return WriteJSON(out, sarifLog{Schema: sarifSchema, Version: "2.1.0", Runs: []sarifRun{run}})
}

func (l localizer) sarifInvocation(interrupted bool, omitted int) sarifInvocation {
	invocation := sarifInvocation{ExecutionSuccessful: !interrupted}
	if interrupted {
		invocation.Notifications = append(invocation.Notifications, sarifNotice{sarifText{l.Say("report.interrupted")}})
	}
	if omitted > 0 {
		invocation.Notifications = append(invocation.Notifications, sarifNotice{sarifText{l.Say("report.omitted", words.Count(omitted))}})
	}
	return invocation
}

func (l localizer) sarifRule(id string) sarifRule {
	described := sarifRule{ID: id, ShortDescription: sarifText{id}, FullDescription: sarifText{id}, Help: sarifText{id}}
	rule, ok := catalogue.Lookup(id)
	if !ok {
		return described
	}
	why := rule.Why().In(l.Lang)
	described.ShortDescription = sarifTextOf(truncate(l.title(id), maxSARIFDescription))
	described.FullDescription = sarifTextOf(truncate(why, maxSARIFDescription))
	described.Help = sarifTextOf(why + "\n\n" + rule.Remedy().In(l.Lang))
	if len(rule.Sources) > 0 {
		described.HelpURI = rule.Sources[0]
	}
	return described
}

func sarifResultOf(a annotation, lines []string, fingerprint string) sarifResult {
	var location sarifLocation
	location.Physical.Artifact.URI = (&url.URL{Path: a.path}).String()
	location.Physical.Region.StartLine = max(1, a.example.Line)
	location.Physical.Region.StartColumn = a.example.Column
	// In a SARIF message, "[text](address)" is a link.
	text := strings.ReplaceAll(strings.Join(lines, "\n"), "](", `\]\(`)
	result := sarifResult{
		RuleID:    a.finding.Rule,
		Level:     a.finding.Severity,
		Message:   sarifTextOf(cmp.Or(text, a.finding.Rule)),
		Locations: []sarifLocation{location},
		// GitHub reads only primaryLocationLineHash. Without it, GitHub would merge
		// all the faults of a one-line file.
		Fingerprints: map[string]string{toolName + "/v1": fingerprint, "primaryLocationLineHash": fingerprint},
	}
	if a.finding.Known {
		result.Level, result.BaselineState = report.Note, "unchanged"
	}
	return result
}

// truncate cuts s to at most limit characters.
func truncate(s string, limit int) string {
	if utf8.RuneCountInString(s) <= limit {
		return s
	}
	return string([]rune(s)[:limit-1]) + ellipsis
}
