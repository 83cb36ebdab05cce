package entry

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/words"
)

// FromJSON makes an entry of the members of a line that [Entry.AppendJSON]
// wrote. As other programs write them, numbers and booleans stand for their
// text, null for nothing and one item for a list of one. Unknown keys are ignored.
func FromJSON(members map[string]json.RawMessage) (Entry, error) {
	var e Entry
	for key, field := range map[string]*string{"loc": &e.Loc, "lastmod": &e.LastMod, "changefreq": &e.ChangeFreq, "priority": &e.Priority} {
		*field = scalar(members[key])
	}
	for _, key := range [...]string{"images", "alternates", "videos", "news", "extensions"} {
		for _, item := range items(members[key]) {
			element, ok := decodeExtension(key, item)
			if !ok {
				return e, words.Fail("entry.json-shape", words.Text("key", key))
			}
			e.Extensions = append(e.Extensions, element)
		}
	}
	if details := members["image_details"]; len(details) > 0 {
		var byImage map[string]json.RawMessage
		if json.Unmarshal(details, &byImage) != nil {
			return e, words.Fail("entry.json-shape", words.Text("key", "image_details"))
		}
		for i, image := range e.Extensions {
			if loc := image.imageLoc(); loc != "" {
				e.Extensions[i].Children = append(image.Children, decodeKeyed(ImageSpace, "image", byImage[loc], 0).Children...)
			}
		}
	}
	return e, nil
}

func decodeExtension(key string, item json.RawMessage) (Element, bool) {
	isObject := item[0] == '{'
	switch key {
	case "images":
		if isObject {
			return decodeKeyed(ImageSpace, "image", item, 0), true
		}
		return Image(scalar(item)), item[0] == '"'
	case "alternates":
		link := Element{Space: XHTMLSpace, Name: "link", Attrs: []Attr{{Name: "rel", Value: "alternate"}}}
		for _, member := range membersOf(item) {
			if member.key != "rel" {
				link.Attrs = append(link.Attrs, Attr{Name: member.key, Value: scalar(member.value)})
			}
		}
		return link, isObject
	case "videos":
		return decodeKeyed(VideoSpace, "video", item, 0), true
	case "news":
		return decodeKeyed(NewsSpace, "news", item, 0), true
	}
	var element Element
	err := json.Unmarshal(item, &element)
	return element, err == nil && element.Name != ""
}

// decodeKeyed undoes appendKeyed.
func decodeKeyed(space, name string, content json.RawMessage, depth int) Element {
	const maxDepth = 16 // each level reads its content anew; Google's tags have three
	e := Element{Space: space, Name: name}
	if !bytes.HasPrefix(content, []byte("{")) || depth == maxDepth {
		e.Text = scalar(content)
		return e
	}
	members := membersOf(content)
	leaf := slices.ContainsFunc(members, func(m member) bool { return m.key == valueKey })
	for _, member := range members {
		switch {
		case member.key == valueKey:
			e.Text = scalar(member.value)
		case leaf:
			e.Attrs = append(e.Attrs, Attr{Name: member.key, Value: scalar(member.value)})
		default:
			for _, item := range items(member.value) {
				e.Children = append(e.Children, decodeKeyed(space, member.key, item, depth+1))
			}
		}
	}
	return e
}

type member struct {
	key   string
	value json.RawMessage
}

// membersOf lists an object's members in their order, which a map would lose.
func membersOf(object json.RawMessage) []member {
	decoder := json.NewDecoder(bytes.NewReader(object))
	if open, err := decoder.Token(); err != nil || open != json.Delim('{') {
		return nil
	}
	var members []member
	for decoder.More() {
		var m member
		key, err := decoder.Token()
		if err != nil || decoder.Decode(&m.value) != nil {
			break
		}
		m.key, _ = key.(string)
		members = append(members, m)
	}
	return members
}

func items(value json.RawMessage) []json.RawMessage {
	if len(value) == 0 {
		return nil
	}
	var list []json.RawMessage
	if json.Unmarshal(value, &list) != nil {
		return []json.RawMessage{value}
	}
	return slices.DeleteFunc(list, func(item json.RawMessage) bool { return string(item) == "null" })
}

// scalar is a value as text. A list or object stays JSON, for the caller to refuse.
func scalar(value json.RawMessage) string {
	switch string(value) {
	case "", "null":
		return ""
	case "true":
		return "yes"
	case "false":
		return "no"
	}
	text := string(value)
	if value[0] == '"' && bytes.IndexByte(value, '\\') < 0 {
		text = text[1 : len(text)-1]
	} else if value[0] == '"' && json.Unmarshal(value, &text) != nil {
		return ""
	}
	return strings.Trim(text, " \t\r\n")
}
