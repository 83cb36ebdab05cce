package entry

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// FromJSON makes an entry of the members of a line that [Entry.AppendJSON]
// wrote. As other programs write them, numbers and booleans stand for their
// text, null for nothing and one item for a list of one. Unknown keys are ignored.
func FromJSON(members []Member) (Entry, error) {
	var e Entry
	var details JSON
	for _, m := range members {
		switch m.Key {
		case "loc":
			e.Loc = m.Value.Text()
		case "lastmod":
			e.LastMod = m.Value.Text()
		case "changefreq":
			e.ChangeFreq = m.Value.Text()
		case "priority":
			e.Priority = m.Value.Text()
		case "image_details":
			details = m.Value
		case "images", "alternates", "videos", "news", "extensions":
			for _, item := range m.Value.items() {
				element, ok := decodeExtension(m.Key, item)
				if !ok {
					return e, words.Fail("entry.json-shape", words.Text("key", m.Key))
				}
				e.Extensions = append(e.Extensions, element)
			}
		}
	}
	e.addImageDetails(details.Members())
	return e, nil
}

func (e *Entry) addImageDetails(details []Member) {
	if len(details) == 0 {
		return
	}
	byImage := map[string]JSON{}
	for _, m := range details {
		byImage[m.Key] = m.Value
	}
	for i := range e.Extensions {
		if image := &e.Extensions[i]; image.imageLoc() != "" {
			image.Children = append(image.Children, decodeKeyed(ImageSpace, "image", byImage[image.imageLoc()], 0).Children...)
		}
	}
}

func decodeExtension(key string, item JSON) (Element, bool) {
	isObject := item[0] == '{'
	switch key {
	case "images":
		if isObject {
			return decodeKeyed(ImageSpace, "image", item, 0), true
		}
		return Image(item.Text()), item[0] == '"'
	case "alternates":
		link := Element{Space: XHTMLSpace, Name: "link", Attrs: append(make([]Attr, 0, 3), Attr{Name: "rel", Value: "alternate"})}
		for _, member := range item.Members() {
			if member.Key != "rel" {
				link.Attrs = append(link.Attrs, Attr{Name: member.Key, Value: member.Value.Text()})
			}
		}
		return link, isObject
	case "videos":
		return decodeKeyed(VideoSpace, "video", item, 0), true
	case "news":
		return decodeKeyed(NewsSpace, "news", item, 0), true
	}
	var element Element
	err := json.Unmarshal([]byte(item), &element)
	return element, err == nil && element.Name != ""
}

// decodeKeyed undoes appendKeyed.
func decodeKeyed(space, name string, content JSON, depth int) Element {
	const maxDepth = 16 // Each level reads its content again. Google's tags have three levels.
	e := Element{Space: space, Name: name}
	if !strings.HasPrefix(string(content), "{") || depth == maxDepth {
		e.Text = content.Text()
		return e
	}
	members := content.Members()
	leaf := slices.ContainsFunc(members, func(m Member) bool { return m.Key == valueKey })
	for _, member := range members {
		switch {
		case member.Key == valueKey:
			e.Text = member.Value.Text()
		case leaf:
			e.Attrs = append(e.Attrs, Attr{Name: member.Key, Value: member.Value.Text()})
		default:
			for _, item := range member.Value.items() {
				e.Children = append(e.Children, decodeKeyed(space, member.Key, item, depth+1))
			}
		}
	}
	return e
}
