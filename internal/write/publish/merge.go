package publish

import (
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/date"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
)

// merge adds to first what a later entry for the same page knows better: a newer
// date, values that first lacks, further images, videos and languages.
func merge(first, later *entry.Entry) (changed bool) {
	if later.LastMod != "" && (first.LastMod == "" || unix(later.LastMod) > unix(first.LastMod)) {
		first.LastMod, changed = later.LastMod, true
	}
	if first.ChangeFreq == "" && later.ChangeFreq != "" {
		first.ChangeFreq, changed = later.ChangeFreq, true
	}
	if first.Priority == "" && later.Priority != "" {
		first.Priority, changed = later.Priority, true
	}
	if len(later.Extensions) == 0 {
		return changed
	}
	present := make(map[identity]bool, len(first.Extensions))
	for _, element := range first.Extensions {
		present[identify(element)] = true
	}
	for _, element := range later.Extensions {
		// Google's limit for images also bounds the work on a page that is listed endlessly.
		if !present[identify(element)] && len(first.Extensions) < entry.MaxImages {
			first.Extensions = append(first.Extensions, element)
			changed = true
		}
	}
	return changed
}

// identity is equal for two tags that speak of the same thing.
type identity struct{ space, name, subject string }

func identify(e entry.Element) identity {
	id := identity{space: e.Space, name: e.Name}
	switch e.Space {
	case entry.ImageSpace:
		id.subject = e.Child("loc").Text
	case entry.VideoSpace:
		id.subject = e.Child("content_loc").Text + " " + e.Child("player_loc").Text
	case entry.XHTMLSpace:
		id.subject = strings.ToLower(e.Attr("hreflang"))
	}
	return id
}

func unix(lastMod string) int64 {
	value, _ := date.ParseW3C(lastMod)
	return value.Unix
}
