package sitelist

import (
	"strings"

	"golang.org/x/net/idna"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/slug"
)

var punycodeLabel = lazyPattern(`xn--[a-z0-9-]+`)

// SearchForm is a name, an address or what someone searches for, without scheme, "www.", case, accents,
// spaces and punctuation. A search matches where the form of a site contains the form of the search.
func SearchForm(text string) string {
	var form strings.Builder
	for word := range strings.FieldsSeq(strings.ToLower(weburl.Unescape(text))) {
		for _, prefix := range [...]string{"https:", "http:", "//", "www."} {
			word = strings.TrimPrefix(word, prefix)
		}
		if strings.Contains(word, "xn--") {
			word = punycodeLabel().ReplaceAllStringFunc(word, decodeLabel)
		}
		form.WriteString(strings.ReplaceAll(slug.Of(word), "-", ""))
	}
	return form.String()
}

func decodeLabel(label string) string {
	if decoded, err := idna.ToUnicode(label); err == nil {
		return decoded
	}
	return label
}
