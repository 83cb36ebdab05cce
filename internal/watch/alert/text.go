package alert

import (
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/report"
)

// A text is a headline and a few lines. These bounds keep it within Telegram's
// 4,096 characters, and each line within SMTP's 998 bytes.
const (
	maxDetails   = 6
	maxLineBytes = 480
)

func inEachLanguage(tell func(words.Lang) []string) model.Texts {
	texts := model.Texts{}
	for _, lang := range words.Langs {
		lines := tell(lang)
		if left := len(lines) - 1 - maxDetails; left > 0 {
			lines = append(lines[:1+maxDetails], lang.Say("alert.more", words.Count(left)))
		}
		for i, line := range lines {
			lines[i] = safetext.Line(weburl.Redact(line))
			if len(lines[i]) > maxLineBytes {
				lines[i] = strings.ToValidUTF8(lines[i][:maxLineBytes], "") + "…"
			}
		}
		texts[lang.String()] = strings.Join(lines, "\n")
	}
	return texts
}

func (o Observation) site() words.Arg { return words.Text("site", o.Site.URL) }

func (o Observation) tellAppeared(lang words.Lang, keys []model.FindingKey) []string {
	return append([]string{lang.Say("alert.appeared", o.site(), words.Count(len(keys)))}, o.tellFindings(lang, keys)...)
}

// tellFindings quotes the first finding with each key.
func (o Observation) tellFindings(lang words.Lang, keys []model.FindingKey) (lines []string) {
	for _, key := range keys {
		for _, file := range o.Reports[lang].Files {
			if i := slices.IndexFunc(file.Findings, func(f report.Finding) bool { return keyOf(f) == key }); i >= 0 {
				lines = append(lines, lang.Say("alert.finding",
					words.Text("message", file.Findings[i].Message), words.Text("rule", key.Rule), words.Text("file", file.Source)))
				break
			}
		}
	}
	return lines
}

func (o Observation) tellCleared(lang words.Lang, keys []model.FindingKey, left int) []string {
	lines := []string{lang.Say("alert.cleared-all", o.site())}
	if left > 0 {
		lines[0] = lang.Say("alert.cleared-some", o.site(), words.Count(len(keys)), words.Number("left", left))
	}
	for _, key := range keys {
		line := lang.Say("alert.resolved", words.Text("title", Title(key.Rule, lang)), words.Text("rule", key.Rule))
		if !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines
}

// Title names a rule, which in stored data may be one that this release lacks.
func Title(ruleID string, lang words.Lang) string {
	if rule, ok := catalogue.Lookup(ruleID); ok {
		return rule.Title().In(lang)
	}
	return ruleID
}

func (o Observation) tellDropped(lang words.Lang) []string {
	return []string{
		lang.Say("alert.dropped", o.site(), words.Count(o.Removed), words.Number("before", o.Before),
			words.Number("percent", o.Removed*100/o.Before)),
		lang.Say("alert.dropped-advice"),
	}
}

func (o Observation) tellApproaching(lang words.Lang, near []model.FindingKey, soon []string) []string {
	lines := append([]string{lang.Say("alert.approaching", o.site())}, o.tellFindings(lang, near)...)
	for _, file := range soon {
		reach := o.Reaches[file]
		key := "alert.reaches-count"
		if reach.BySize {
			key = "alert.reaches-size"
		}
		lines = append(lines, lang.Say(key, words.Text("file", file), words.Nested("date", words.Date(reach.Date))))
	}
	return append(lines, lang.Say("alert.approaching-advice"))
}

func (o Observation) tellStale(lang words.Lang, days int) []string {
	return []string{lang.Say("alert.stale", o.site(), words.Number("days", days)), lang.Say("alert.stale-advice")}
}
