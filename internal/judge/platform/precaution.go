package platform

import (
	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// WithPrecaution puts a warning before advice to leave a page out of the sitemap. The warning
// says what to do if the page should stay. Summaries show this advice alone, and a reader who
// followed it without the warning might hide a wanted page.
func WithPrecaution(help string, fault Fault, lang words.Lang) string {
	key := "platform.precaution." + fault.Rule.ID
	if help == "" || fault.OnlyTopic != nil || fault.Rule.TopicOf(fault.Cause) != catalogue.TopicExclude || !words.Has(key) {
		return help
	}
	return lang.Say(key) + " " + help
}
