package entry

import (
	"encoding/json"
	"fmt"
	"slices"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// AppendJSON appends the entry as one line of JSON, with its line feed. sitemap
// names the file that lists it. [FromJSON] reads the line back.
//
// Google's extensions have keys of their own: "images", "alternates", "videos"
// and "news". An image's further tags go in "image_details" under its address,
// and any tag that those keys cannot hold whole goes in "extensions".
func (e Entry) AppendJSON(dst []byte, sitemap string) []byte {
	dst = appendString(append(dst, `{"loc":`...), e.Loc)
	for _, field := range [...][2]string{{"sitemap", sitemap}, {"lastmod", e.LastMod}, {"changefreq", e.ChangeFreq}, {"priority", e.Priority}} {
		if field[1] != "" {
			dst = appendString(appendKey(dst, field[0]), field[1])
		}
	}
	if len(e.Extensions) > 0 {
		dst = appendExtensions(dst, e.Extensions)
	}
	return append(dst, "}\n"...)
}

func appendExtensions(dst []byte, elements []Element) []byte {
	var images, alternates, videos, news, others []Element
	for _, element := range elements {
		switch {
		case !element.keyable(element.Space):
			others = append(others, element)
		case element.imageLoc() != "":
			images = append(images, element)
		case element.Is(XHTMLSpace, "link") && element.Attr("rel") == "alternate" && element.Attr("hreflang") != "" && element.Text == "":
			alternates = append(alternates, element)
		case element.Is(VideoSpace, "video"):
			videos = append(videos, element)
		case element.Is(NewsSpace, "news") && news == nil:
			news = append(news, element)
		default:
			others = append(others, element)
		}
	}
	dst = appendList(dst, "images", images, func(dst []byte, image Element) []byte { return appendString(dst, image.imageLoc()) })
	dst = appendImageDetails(dst, images)
	dst = appendList(dst, "alternates", alternates, appendAlternate)
	dst = appendList(dst, "videos", videos, appendKeyed)
	if news != nil {
		dst = appendKeyed(appendKey(dst, "news"), news[0])
	}
	return appendList(dst, "extensions", others, appendGeneric)
}

// keyable reports whether keys of local names can hold all that the element says.
func (e Element) keyable(space string) bool {
	if e.Space != space || len(e.Children) > 0 && (e.Text != "" || len(e.Attrs) > 0) {
		return false
	}
	return !slices.ContainsFunc(e.Attrs, func(a Attr) bool { return a.Space != "" || a.Name == valueKey }) &&
		!slices.ContainsFunc(e.Children, func(child Element) bool { return child.Name == valueKey || !child.keyable(space) })
}

// valueKey holds the text of a tag that has attributes.
const valueKey = "value"

func appendImageDetails(dst []byte, images []Element) []byte {
	images = slices.DeleteFunc(images, func(image Element) bool { return len(image.Children) == 1 })
	if len(images) == 0 {
		return dst
	}
	dst = append(appendKey(dst, "image_details"), '{')
	seen := map[string]bool{}
	for _, image := range images {
		if loc := image.imageLoc(); !seen[loc] {
			seen[loc] = true
			at := slices.IndexFunc(image.Children, func(child Element) bool { return child.Name == "loc" })
			image.Children = slices.Delete(slices.Clone(image.Children), at, at+1)
			dst = appendKeyed(appendKey(dst, loc), image)
		}
	}
	return append(dst, '}')
}

func appendAlternate(dst []byte, link Element) []byte {
	dst = append(dst, '{')
	for _, attr := range link.Attrs {
		if attr.Name != "rel" {
			dst = appendString(appendKey(dst, attr.Name), attr.Value)
		}
	}
	return append(dst, '}')
}

// appendKeyed writes a tag's content with its children under their local names.
func appendKeyed(dst []byte, e Element) []byte {
	container := len(e.Children) > 0 || e.Text == "" && (e.Name == "video" || e.Name == "news")
	if !container && len(e.Attrs) == 0 {
		return appendString(dst, e.Text)
	}
	dst = append(dst, '{')
	if len(e.Attrs) > 0 {
		dst = appendString(appendKey(dst, valueKey), e.Text)
	}
	for _, attr := range e.Attrs {
		dst = appendString(appendKey(dst, attr.Name), attr.Value)
	}
	byName := make(map[string][]Element, len(e.Children))
	for _, child := range e.Children {
		byName[child.Name] = append(byName[child.Name], child)
	}
	for _, child := range e.Children {
		if namesakes := byName[child.Name]; len(namesakes) == 1 && !child.repeatable() {
			dst = appendKeyed(appendKey(dst, child.Name), child)
		} else {
			dst = appendList(dst, child.Name, namesakes, appendKeyed)
		}
		delete(byName, child.Name)
	}
	return append(dst, '}')
}

func (e Element) repeatable() bool {
	return e.Space == VideoSpace && (e.Name == "tag" || e.Name == "price" || e.Name == "content_segment_loc" || e.Name == "id")
}

func appendGeneric(dst []byte, e Element) []byte {
	encoded, _ := json.Marshal(e) // Strings and slices can always be encoded.
	return append(dst, encoded...)
}

func appendList(dst []byte, key string, items []Element, appendItem func([]byte, Element) []byte) []byte {
	if len(items) == 0 {
		return dst
	}
	dst = append(appendKey(dst, key), '[')
	for _, item := range items {
		dst = append(appendItem(dst, item), ',')
	}
	dst[len(dst)-1] = ']'
	return dst
}

func appendKey(dst []byte, key string) []byte {
	if dst[len(dst)-1] != '{' {
		dst = append(dst, ',')
	}
	return append(appendString(dst, key), ':')
}

// appendString also escapes what JSON allows raw but a terminal would act on or hide.
func appendString(dst []byte, s string) []byte {
	dst = append(dst, '"')
	plain := 0
	for plain < len(s) && s[plain]-' ' < 0x7f-' ' && s[plain] != '"' && s[plain] != '\\' {
		plain++
	}
	dst = append(dst, s[:plain]...)
	for _, r := range s[plain:] {
		switch {
		case r == '"' || r == '\\':
			dst = append(dst, '\\', byte(r))
		case unicode.IsGraphic(r):
			dst = utf8.AppendRune(dst, r)
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				dst = fmt.Appendf(dst, `\u%04x`, unit)
			}
		}
	}
	return append(dst, '"')
}
