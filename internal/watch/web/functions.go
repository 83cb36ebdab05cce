package web

import (
	"fmt"
	"html/template"
	"math"
	"strings"
	"sync"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/forecast"
	"github.com/sitemapctl/sitemapctl/internal/watch/incident"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/internal/watch/monitor"
	"github.com/sitemapctl/sitemapctl/internal/watch/monthly"
	"github.com/sitemapctl/sitemapctl/internal/watch/notify"
	"github.com/sitemapctl/sitemapctl/report"
)

// functions are what the templates may call.
func functions(lang words.Lang) template.FuncMap {
	var fixed sync.Map // the texts without arguments, which a long table repeats
	return template.FuncMap{
		// t says a key, given pairs of an argument's name and value.
		"t": func(key string, pairs ...any) (any, error) {
			if text, ok := fixed.Load(key); ok {
				return text, nil
			}
			if !words.Has(key) || len(pairs)%2 != 0 {
				return nil, fmt.Errorf("no text %q with %d names and values", key, len(pairs))
			}
			text := lang.Say(key, argsOf(pairs)...)
			if len(pairs) == 0 {
				fixed.Store(key, text)
			}
			return text, nil
		},
		"lang":      lang.String,
		"otherLang": func() words.Lang { return otherLang(lang) },
		"asset":     assetPath,
		"number":    lang.Number,
		"size":      lang.Size,
		"date":      func(t time.Time) string { return words.Date(t).In(lang) },
		"day":       func(t time.Time) string { return words.DayOfYear(t).In(lang) },
		"dateTime":  func(now, t time.Time) string { return dateTime(t.In(now.Location()), lang) },
		"relative":  func(now, t time.Time) string { return relative(t.Sub(now)).In(lang) },
		"every":     func(every time.Duration) string { return everyLabel(every).In(lang) },
		"siteName":  weburl.Spoken,
		"siteLabel": siteLabel,
		"reason":    func(reason string) string { return notify.ReasonIn(lang, reason) },
		"recipient": func(to model.Recipient) string { return strings.TrimPrefix(notify.Shown(to), "mailto:") },
		"month":     func(month model.Month) string { return titleOf(monthly.Name(month).In(lang)) },
		"due":       func(now, t time.Time) string { return relative(max(t.Sub(now), time.Minute)).In(lang) },
		"readable":  readable,
		"ruleTitle": func(id string) string { return incident.RuleTitle(id, lang) },
		"safeLine":  func(text string) string { return safetext.Line(weburl.Redact(text)) },
		"verdicts":  verdictsOf,
		"gauge":     gaugeOf,
		"tone":      model.Health.Tone,
		"runStatus": statusOfRun,
		"isToday":   isToday,
		"lasted":    func(from, to time.Time) string { return incident.Duration(to.Sub(from)).In(lang) },
		// at gives a shared template the present time beside its data.
		"at":    func(now time.Time, page any) layoutView { return layoutView{Now: now, Page: page} },
		"title": func(texts model.Texts) string { return titleOf(texts.Headline(lang)) },
		// alertTitle drops the site's address, with which an alert begins.
		"alertTitle": func(a model.Alert) string { return titleOf(strings.TrimPrefix(a.Texts.Headline(lang), a.SiteURL+": ")) },
		"details":    func(texts model.Texts) []string { return strings.Split(texts.In(lang), "\n")[1:] },
		"value":      func(n *int) int { return *n },
		"list":       lang.List,
	}
}

// titleOf gives a headline a capital, and no full stop.
func titleOf(headline string) string { return strings.TrimSuffix(model.Capitalized(headline), ".") }

func argsOf(pairs []any) []words.Arg {
	var args []words.Arg
	for i := 0; i < len(pairs); i += 2 {
		name := fmt.Sprint(pairs[i])
		if n, isNumber := pairs[i+1].(int); isNumber {
			args = append(args, words.Number(name, n))
		} else {
			args = append(args, words.Text(name, fmt.Sprint(pairs[i+1])))
		}
	}
	return args
}

func dateTime(t time.Time, lang words.Lang) string {
	return words.Date(t).In(lang) + ", " + t.Format("15:04")
}

// relative says how long ago something was, or how soon it will be.
func relative(d time.Duration) words.Message {
	key := "web.time.in"
	span := d.Abs()
	if d <= 0 {
		key = "web.time.ago"
	}
	if span < time.Minute && d <= 0 {
		return words.New("web.time.now")
	}
	return words.New(key, words.Nested("time", incident.Duration(span)))
}

func everyLabel(every time.Duration) words.Message {
	const day = 24 * time.Hour
	switch {
	case every == 7*day:
		return words.New("web.every.week")
	case every%day == 0:
		return words.New("web.every.days", words.Count(int(every/day)))
	case every%time.Hour == 0:
		return words.New("web.every.hours", words.Count(int(every/time.Hour)))
	case every%time.Minute == 0:
		return words.New("web.every.minutes", words.Count(int(every/time.Minute)))
	}
	return words.New("web.every.odd", words.Text("time", monitor.FormatEvery(every)))
}

// readable shows the letters of an address as people read them.
func readable(address string) string { return safetext.Line(safetext.Readable(address)) }

type engineStatus struct {
	Engine report.Engine
	Status report.Status
}

func verdictsOf(run model.Run) (verdicts []engineStatus) {
	for _, engine := range catalogue.Engines {
		if status, judged := run.Shown().Verdicts[engine]; judged {
			verdicts = append(verdicts, engineStatus{engine, status})
		}
	}
	return verdicts
}

// gauge is how full a file is.
type gauge struct {
	// Used is a percentage, at most 100, and Free what remains.
	Used, Free int
	Tone       string
	Over       bool
}

func gaugeOf(size model.Size, fullSoon bool) gauge {
	share := forecast.Fullness(size)
	g := gauge{Used: min(int(math.Round(share*100)), 100), Tone: "good"}
	g.Free = 100 - g.Used
	if share > 1 {
		g.Tone = "error"
		g.Over = true
	} else if share >= forecast.NearlyFull || fullSoon {
		g.Tone = "warning"
	}
	return g
}
