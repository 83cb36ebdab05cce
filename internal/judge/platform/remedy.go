package platform

import (
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// Remedy says where a platform mends one kind of fault. Its key is a topic, a rule's
// id, "RULE/CAUSE", or [Uneditable].
type Remedy struct {
	English string `toml:"en"`
	Spanish string `toml:"es"`
	// NotInherited says that plugins do not get this remedy, because it is about the base's own sitemap.
	NotInherited bool `toml:"not-inherited"`
	// ThenInherited adds the base's remedy after this one, which otherwise replaces it.
	ThenInherited bool `toml:"then-inherited"`
	// ThenTopic adds the remedy of the fault's topic after this one, which is for a rule or a cause.
	ThenTopic bool `toml:"then-topic"`
}

// Uneditable is the key of the advice for a fault that has no advice of its
// own, in a file that the site's owner cannot change.
const Uneditable = "uneditable"

// Remedies are those of the platform's own file, by key.
func (p *Platform) Remedies() map[string]Remedy { return p.remedies() }

// IsUneditable reports whether the owner can neither change the platform's sitemaps nor replace them.
func (p *Platform) IsUneditable() bool { return p != nil && p.remedy(Uneditable, words.English) != "" }

// Fault is a finding as far as the choice of a remedy depends on it.
type Fault struct {
	Rule     *catalogue.Rule
	Cause    catalogue.Cause
	Severity report.Severity
	// OnlyTopic, if set, is the one topic whose remedy may be given, whatever the rule's is.
	OnlyTopic *catalogue.Topic
}

// Help says where to mend a fault, or is empty if that is not known. The site and the
// writer of the fault's file may each be nil.
func Help(fault Fault, site, writer *Platform, lang words.Lang) string {
	topic := fault.Rule.TopicOf(fault.Cause)
	keys := []string{fault.Rule.ID + "/" + string(fault.Cause), fault.Rule.ID, string(topic)}
	if fault.OnlyTopic != nil {
		topic = *fault.OnlyTopic
		keys = []string{string(topic)}
	}
	p := writer
	if concernsSite(topic) {
		p = site
	}
	if p == nil {
		return ""
	}
	if isInContent(fault) {
		keys = append(keys, Uneditable)
	}
	for _, key := range keys {
		text := p.remedy(key, lang)
		if text == "" {
			continue
		}
		author := p.authorOf(key)
		if author.remedies()[key].ThenTopic {
			text = strings.TrimSpace(text + " " + p.remedy(string(topic), lang))
		}
		return author.introduce(text, lang)
	}
	return ""
}

// concernsSite reports whether a topic's settings are the site's, whatever wrote the sitemap.
func concernsSite(topic catalogue.Topic) bool {
	return topic == catalogue.TopicRobots || topic == catalogue.TopicVisibility || topic == catalogue.TopicPassword
}

func isInContent(fault Fault) bool {
	return fault.Rule.Owner == report.Generator && fault.Rule.Evidence == catalogue.InFile && fault.Severity != report.Note
}

func (p *Platform) remedy(key string, lang words.Lang) string {
	own, has := p.remedies()[key]
	text := own.English
	if lang.Plain() == words.Spanish {
		text = own.Spanish
	}
	if p.Base == nil || has && !own.ThenInherited || p.Base.remedies()[key].NotInherited {
		return text
	}
	inherited := p.Base.remedy(key, lang)
	if has && inherited != "" {
		return text + " " + inherited
	}
	return text + inherited
}

// authorOf is p, or the base from which it inherits a remedy.
func (p *Platform) authorOf(key string) *Platform {
	if _, has := p.remedies()[key]; has {
		return p
	}
	return p.Base.authorOf(key)
}

// introduce names the platform before a remedy that does not, so that it can be read by itself.
func (p *Platform) introduce(text string, lang words.Lang) string {
	firstSentence, _, _ := strings.Cut(text, ". ")
	shortName, _, _ := strings.Cut(p.Name, " ")
	if strings.Contains(firstSentence, p.Name) || strings.HasPrefix(text, shortName) {
		return text
	}
	return lang.Say("platform.help", words.Text("name", p.Name), words.Text("text", text))
}
