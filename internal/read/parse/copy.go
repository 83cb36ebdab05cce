package parse

import (
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
)

// Ambiguities are what the copy of an entry does not show, and a repair must know.
type Ambiguities struct {
	// Conflicts are the values of repeated tags that differ from the first.
	Conflicts []Conflict
	Doubt     Doubt
	// TagInLoc names the tag of a [TagInAddress].
	TagInLoc string
	// Mentioned are the URLs that stand somewhere in an entry with no address, or with a damaged one.
	Mentioned []string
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

// Copy makes an entry whose strings are not borrowed. So that a repair loses nothing, it also takes
// a field from a tag in the wrong case, or from a tag nested in it.
func (e *Entry) Copy() (copied entry.Entry, ambiguities Ambiguities) {
	for i := int32(0); i < e.next(); i = e.Tags[i].End {
		role := e.roleInAnyCase(i)
		if role.IsExtension() {
			copied.Extensions = append(copied.Extensions, e.element(i))
		}
		inner := e.firstWithText(i)
		if !role.IsField() || inner == nil {
			continue
		}
		switch field, text := FieldOf(&copied, role), inner.Text; {
		case *field == "":
			*field = strings.Clone(text)
			if role == Loc {
				ambiguities.TagInLoc = strings.Clone(e.tagWithinText(i))
			}
		case text != *field:
			ambiguities.Conflicts = append(ambiguities.Conflicts, Conflict{role, strings.Clone(text)})
		}
	}
	_, ambiguities.Doubt = e.Address()
	if loc := e.Field(Loc); copied.Loc == "" || ambiguities.Doubt == BrokenOff && loc != nil && loc.Flaws&xmlscan.Damaged != 0 {
		ambiguities.Mentioned = urlsIn(e.rawBeforeExtensions())
	} else if other := e.otherAddress(copied.Loc); other != "" {
		ambiguities.Conflicts = append(ambiguities.Conflicts, Conflict{Loc, strings.Clone(other)})
	}
	return copied, ambiguities
}

// rawBeforeExtensions leaves out the addresses of images and alternates, which are not the page's.
func (e *Entry) rawBeforeExtensions() string {
	for i := range e.Tags {
		if tag := &e.Tags[i]; tag.Role.IsExtension() && tag.Flaws&xmlscan.Damaged == 0 {
			return e.raw[:min(len(e.raw), int(tag.Span.Offset-e.Span.Offset))]
		}
	}
	return e.raw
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
