package consoles

import (
	"maps"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// In returns a copy whose messages are filled in.
func (r Result) In(lang words.Lang) Result {
	r.Consoles = maps.Clone(r.Consoles)
	for engine, console := range r.Consoles {
		console.Message = console.advice(engine, r.Site, lang)
		console.Sitemaps = slices.Clone(console.Sitemaps)
		for i, sitemap := range console.Sitemaps {
			console.Sitemaps[i].Explanation = sitemap.explain(engine).In(lang)
		}
		r.Consoles[engine] = console
	}
	return r
}

func (c Console) advice(engine report.Engine, site string, lang words.Lang) string {
	if c.State == OK {
		return ""
	}
	key := "consoles.cause." + string(c.Cause)
	if slices.Contains([]Cause{NoSuchSite, Unverified, BadCredential, NoPermission}, c.Cause) {
		key += "." + string(engine)
	}
	advice := lang.Say(key, words.Text("site", site), words.Text("account", c.Account), words.Text("detail", c.Detail))
	if c.Detail == "" || c.Cause == OtherAddress {
		return advice
	}
	return advice + " (" + c.Detail + ")"
}

func (s Sitemap) explain(engine report.Engine) words.Message {
	switch {
	case s.Note == "":
		return words.Message{}
	case s.Note == Lacking && engine == report.Google:
		return words.New("consoles.note.lacking-in-google")
	case s.Note == OnlyInConsole && s.HasErrors():
		return words.New("consoles.note.only-in-console-failing")
	case s.Note == OlderVersion && s.URLs != nil && *s.URLs != s.Entries && *s.URLs > 0:
		return words.New("consoles.note.other-count", words.Count(*s.URLs), words.Number("ours", s.Entries))
	}
	return words.New("consoles.note."+string(s.Note), words.Text("rule", s.Rule))
}

// Conclusion has a sentence for each kind of trouble. It names each console once, with its most serious trouble.
func (r Result) Conclusion() words.Message {
	isUnread := func(s Sitemap) bool { return s.TopLevel && s.Known && s.Errors == nil }
	hasNoneOfOurs := func(c Console) bool { return c.State == OK && !has(func(s Sitemap) bool { return s.Ours })(c) }
	var conclusion words.Message
	var named []report.Engine
	for _, part := range []struct {
		key  string
		test func(Console) bool
	}{
		{"consoles.conclusion.errors", has(Sitemap.HasErrors)},
		{"consoles.conclusion.lacking", has(Sitemap.IsLacking)},
		{"consoles.conclusion.unanswered", func(c Console) bool { return c.State != OK }},
		{"consoles.conclusion.disagrees", has(Sitemap.Disagrees)},
		{"consoles.conclusion.unread", has(isUnread)},
		{"consoles.conclusion.no-sitemap", hasNoneOfOurs},
	} {
		engines := slices.DeleteFunc(r.where(part.test), func(engine report.Engine) bool { return slices.Contains(named, engine) })
		if len(engines) == 0 {
			continue
		}
		named = append(named, engines...)
		sentence := about(part.key, engines, r.filesWithErrors())
		if conclusion.Key != "" {
			sentence = words.New("consoles.conclusion.joined", words.Nested("first", conclusion), words.Nested("second", sentence))
		}
		conclusion = sentence
	}
	if conclusion.Key == "" {
		return about("consoles.conclusion.sound", r.where(func(Console) bool { return true }))
	}
	return conclusion
}

// filesWithErrors names the one sitemap in which some console reports errors, or counts them.
func (r Result) filesWithErrors() words.Arg {
	var urls []string
	for _, console := range r.Consoles {
		for _, sitemap := range console.Sitemaps {
			if sitemap.HasErrors() {
				urls = append(urls, sitemap.URL)
			}
		}
	}
	slices.Sort(urls)
	urls = slices.Compact(urls)
	if len(urls) == 1 {
		return words.Text("files", urls[0])
	}
	return words.Nested("files", words.New("consoles.conclusion.files", words.Count(len(urls))))
}

func about(key string, engines []report.Engine, more ...words.Arg) words.Message {
	var names []string
	for _, engine := range engines {
		brand, _, _ := strings.Cut(Name(engine), " ")
		names = append(names, brand)
	}
	subject := words.Text("names", strings.Join(names, ""))
	if last := len(names) - 1; last > 0 {
		subject = words.Nested("names", words.New("common.and", words.Text("first", strings.Join(names[:last], ", ")), words.Text("last", names[last])))
	}
	return words.New(key, append(more, subject, words.Count(len(engines)))...)
}
