package entry

import (
	"encoding/json"
	"slices"
	"strings"
)

// JSON is one valid value, with no space around it. Cutting it into its parts
// keeps the order of members, which is that of the tags, and is several times
// faster than package json's tokens.
type JSON string

// Member is a key of an object, with its value.
type Member struct {
	Key   string
	Value JSON
}

const jsonSpace = " \t\r\n"

// ParseJSON checks the syntax of text.
func ParseJSON(text string) (JSON, error) {
	if data := []byte(text); !json.Valid(data) {
		return "", json.Unmarshal(data, new(json.RawMessage))
	}
	return JSON(strings.Trim(text, jsonSpace)), nil
}

// Members is nil for anything but an object.
func (j JSON) Members() []Member {
	if j == "" || j[0] != '{' {
		return nil
	}
	parts := j.parts()
	members := make([]Member, len(parts)/2)
	for i := range members {
		members[i] = Member{parts[2*i].Text(), parts[2*i+1]}
	}
	return members
}

// items are those of a list, or else the value itself, without any null.
func (j JSON) items() []JSON {
	items := []JSON{j}
	if j[0] == '[' {
		items = j.parts()
	}
	return slices.DeleteFunc(items, func(item JSON) bool { return item == "null" })
}

// parts cuts a list or object at its own commas and colons.
func (j JSON) parts() []JSON {
	parts := make([]JSON, 0, 8)
	for i, start, depth := 1, 1, 0; i < len(j); i++ {
		switch c := j[i]; {
		case c == '"':
			for i++; j[i] != '"'; i++ {
				if j[i] == '\\' {
					i++
				}
			}
		case c == '{' || c == '[':
			depth++
		case depth > 0 && (c == '}' || c == ']'):
			depth--
		case depth == 0 && (c == ',' || c == ':' || i == len(j)-1):
			if part := strings.TrimSpace(string(j[start:i])); part != "" {
				parts = append(parts, JSON(part))
			}
			start = i + 1
		}
	}
	return parts
}

// Text is a scalar as a tag would hold it. A list or object stays JSON, for the caller to refuse.
func (j JSON) Text() string {
	switch {
	case j == "" || j == "null":
		return ""
	case j == "true":
		return "yes"
	case j == "false":
		return "no"
	case j[0] != '"':
		return string(j)
	case !strings.Contains(string(j), `\`):
		return strings.Trim(string(j[1:len(j)-1]), " ")
	}
	var text string
	_ = json.Unmarshal([]byte(j), &text) // The JSON is valid.
	return strings.Trim(text, jsonSpace)
}
