package page

import "golang.org/x/net/html"

// attributes are those that matter on any of the tags that are read.
type attributes struct {
	href, src, rel, hreflang, lang, media, mediaType      string
	name, property, itemprop, httpEquiv, content, charset string
	datetime                                              string
}

// attributesOf reads the current tag. Of a repeated attribute, the first counts.
func attributesOf(tokens *html.Tokenizer) (a attributes) {
	for more := true; more; {
		var key, value []byte
		key, value, more = tokens.TagAttr()
		if field := a.field(key); field != nil && *field == "" {
			*field = string(value)
		}
	}
	return a
}

func (a *attributes) field(key []byte) *string {
	switch string(key) {
	case "href":
		return &a.href
	case "src":
		return &a.src
	case "rel":
		return &a.rel
	case "hreflang":
		return &a.hreflang
	case "lang":
		return &a.lang
	case "media":
		return &a.media
	case "type":
		return &a.mediaType
	case "name":
		return &a.name
	case "property":
		return &a.property
	case "itemprop":
		return &a.itemprop
	case "http-equiv":
		return &a.httpEquiv
	case "content":
		return &a.content
	case "charset":
		return &a.charset
	case "datetime":
		return &a.datetime
	default:
		return nil
	}
}
