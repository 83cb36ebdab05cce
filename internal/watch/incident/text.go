package incident

import (
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

// These bounds keep a text, with a link, within Telegram's 4,096 characters.
const (
	maxDetails   = 6
	maxLineBytes = 480
)

// text is a headline and a few lines, in any language. The headline is a clause, which follows the site's address in an alert.
type text func(words.Lang) []string

func say(key string, args ...words.Arg) text {
	return func(lang words.Lang) []string { return []string{lang.Say(key, args...)} }
}

func (t text) and(more text) text {
	return func(lang words.Lang) []string { return append(t(lang), more(lang)...) }
}

// afterBadNews adds to the headline of good news that the same run found a new problem.
func (t text) afterBadNews() text { return t.inHeadline("alert.after-bad-news") }

// paused adds to the headline of a flapping problem that the last run did not find it.
func (t text) paused() text { return t.inHeadline("alert.paused") }

// lasting adds to the headline of a problem that it no longer comes and goes.
func (t text) lasting() text { return t.inHeadline("alert.lasting") }

// inHeadline puts the headline inside the message under key.
func (t text) inHeadline(key string) text {
	return func(lang words.Lang) []string {
		lines := t(lang)
		lines[0] = lang.Say(key, words.Text("news", lines[0]))
		return lines
	}
}

// stored is a text that has been put into words already.
func stored(texts model.Texts) text {
	return func(lang words.Lang) []string { return strings.Split(texts.In(lang), "\n") }
}

// inEachLanguage joins texts, each of which begins with the site's address unless that is empty.
func inEachLanguage(site string, parts ...text) model.Texts {
	texts := model.Texts{}
	for _, lang := range words.Langs {
		var lines []string
		for _, part := range parts {
			more := shortened(lang, part(lang), maxDetails/len(parts))
			if site != "" {
				more[0] = site + ": " + more[0]
			}
			lines = append(lines, more...)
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

func shortened(lang words.Lang, lines []string, details int) []string {
	if left := len(lines) - 1 - details; left > 1 {
		return append(lines[:1+details], lang.Say("alert.more", words.Count(left)))
	}
	return lines
}

// Duration says roughly how long something has lasted.
func Duration(d time.Duration) words.Message {
	const day = 24 * time.Hour
	switch {
	case d < time.Hour:
		return words.New("web.time.minutes", words.Count(int(max(d/time.Minute, 1))))
	case d < 2*day:
		return words.New("web.time.hours", words.Count(int(d.Round(time.Hour)/time.Hour)))
	}
	return words.New("web.time.days", words.Count(int(d.Round(day)/day)))
}

// RuleTitle is the title of a rule, or its id if this release does not know it,
// which can happen with stored data.
func RuleTitle(ruleID string, lang words.Lang) string {
	if rule, ok := catalogue.Lookup(ruleID); ok {
		return rule.Title().In(lang)
	}
	return ruleID
}
