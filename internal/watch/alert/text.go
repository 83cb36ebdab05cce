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

func inEachLanguage(describe func(words.Lang) []string) model.Texts {
	texts := model.Texts{}
	for _, lang := range words.Langs {
		lines := describe(lang)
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

func (o Observation) describeAppeared(lang words.Lang, keys []model.FindingKey) []string {
	return append([]string{lang.Say("alert.appeared", o.site(), words.Count(len(keys)))}, o.describeFindings(lang, keys)...)
}

// describeFindings quotes the first finding with each key.
func (o Observation) describeFindings(lang words.Lang, keys []model.FindingKey) (lines []string) {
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

func (o Observation) describeCleared(lang words.Lang, keys []model.FindingKey, left int) []string {
	lines := []string{lang.Say("alert.cleared-all", o.site())}
	if left > 0 {
		lines[0] = lang.Say("alert.cleared-some", o.site(), words.Count(len(keys)), words.Number("left", left))
	}
	for _, key := range keys {
		line := lang.Say("alert.resolved", words.Text("title", RuleTitle(key.Rule, lang)), words.Text("rule", key.Rule))
		if !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines
}

// RuleTitle is the title of a rule, or its id if this release does not know it,
// which can happen with stored data.
func RuleTitle(ruleID string, lang words.Lang) string {
	if rule, ok := catalogue.Lookup(ruleID); ok {
		return rule.Title().In(lang)
	}
	return ruleID
}

func (o Observation) describeDropped(lang words.Lang) []string {
	return []string{
		lang.Say("alert.dropped", o.site(), words.Count(o.Removed), words.Number("before", o.Before),
			words.Number("percent", o.Removed*100/o.Before)),
		lang.Say("alert.dropped-advice"),
	}
}

func (o Observation) describeApproaching(lang words.Lang, near []model.FindingKey, soon []string) []string {
	lines := append([]string{lang.Say("alert.approaching", o.site())}, o.describeFindings(lang, near)...)
	for _, file := range soon {
		prediction := o.Predictions[file]
		key := "alert.reaches-count"
		if prediction.BySize {
			key = "alert.reaches-size"
		}
		lines = append(lines, lang.Say(key, words.Text("file", file), words.Nested("date", words.Date(prediction.Date))))
	}
	return append(lines, lang.Say("alert.approaching-advice"))
}

func (o Observation) describeStale(lang words.Lang, days int) []string {
	return []string{lang.Say("alert.stale", o.site(), words.Number("days", days)), lang.Say("alert.stale-advice")}
}
