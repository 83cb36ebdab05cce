package parse

import (
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
)

// Ambiguities are what the copy of an entry does not show, and a repair must know.
type Ambiguities struct {
	// Conflicts are the values of repeated tags that differ from the first.
	Conflicts []Conflict
	// EmptyLoc says that there is a <loc>, with nothing in it.
	EmptyLoc bool
	// TagInLoc names a tag that stands within the text of <loc>, and may be part of it.
	TagInLoc string
}

// Conflict is a second, different value for a field.
type Conflict struct {
	Role Role
	Text string
}

// FieldOf is the value of e that has one of the four roles.
func FieldOf(e *entry.Entry, role Role) *string {
	return [...]*string{Loc: &e.Loc, LastMod: &e.LastMod, ChangeFreq: &e.ChangeFreq, Priority: &e.Priority}[role]
}

// Copy makes an entry that lasts. So that a repair loses nothing, it also takes
// a field from a tag in the wrong case, or from a tag nested in it.
func (e *Entry) Copy() (copied entry.Entry, ambiguities Ambiguities) {
	for i := int32(0); i < e.next(); i = e.Tags[i].End {
		role := e.Tags[i].Role
		if role == Unknown {
			role = fieldRole(strings.ToLower(e.Tags[i].Name.Local))
		}
		if role.IsExtension() {
			copied.Extensions = append(copied.Extensions, e.element(i))
		}
		if !role.IsField() {
			continue
		}
		switch field, text := FieldOf(&copied, role), e.firstText(i); {
		case *field == "":
			*field = strings.Clone(text)
			if role == Loc {
				ambiguities.EmptyLoc = text == ""
				ambiguities.TagInLoc = e.tagWithinText(i)
			}
		case text != "" && text != *field:
			ambiguities.Conflicts = append(ambiguities.Conflicts, Conflict{role, strings.Clone(text)})
		}
	}
	return copied, ambiguities
}

// tagWithinText is empty if the tags within tag i only wrap its one text.
func (e *Entry) tagWithinText(i int32) string {
	inner, texts := e.Tags[i+1:e.Tags[i].End], 0
	for j := range inner {
		if inner[j].Text != "" {
			texts++
		}
	}
	if len(inner) == 0 || e.Tags[i].Text == "" && texts <= 1 {
		return ""
	}
	return strings.Clone(inner[0].Name.Raw)
}

func (e *Entry) firstText(i int32) string {
	for _, tag := range e.Tags[i:e.Tags[i].End] {
		if tag.Text != "" {
			return tag.Text
		}
	}
	return ""
}

func (e *Entry) element(i int32) entry.Element {
	tag := &e.Tags[i]
	element := entry.Element{Space: tag.Name.Space, Prefix: tag.Name.Prefix, Name: tag.Name.Local, Text: strings.Clone(tag.Text)}
	if space := tag.Role.Space(); space != "" {
		element.Space = space
	} else if !tag.Role.IsExtension() && element.Space != "" {
		element.Space = entry.SitemapSpace
	}
	for _, attr := range tag.Attrs {
		name := attr.Name
		element.Attrs = append(element.Attrs, entry.Attr{Space: name.Space, Prefix: name.Prefix, Name: name.Local, Value: strings.Clone(attr.Value)})
	}
	for child := i + 1; child < tag.End; child = e.Tags[child].End {
		element.Children = append(element.Children, e.element(child))
	}
	return element
}
