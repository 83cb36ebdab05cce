package parse

import (
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
)

// Doubt is why it is not known which page an entry stands for, or whether an address is an entry's.
type Doubt uint8

// The doubts about an entry.
const (
	NoDoubt Doubt = iota
	// Unclosed is an address with no end tag, in an entry that is otherwise whole. It is most likely whole too.
	Unclosed
	// Hollow is a start tag that the next entry follows at once, as in <url><url>. It names no page.
	Hollow
	// NoAddress is an entry with no <loc> or link, and EmptyAddress one with nothing in it.
	NoAddress
	EmptyAddress
	SeveralAddresses
	// TagInAddress is an address with a tag within its text, which may stand for part of it.
	TagInAddress
	// BrokenOff is an address that ends in other markup than its end tag, so that a part of it may be missing.
	BrokenOff
	// RanOn is an entry in which a comment, CDATA section or value lacks its end, and swallows what follows.
	RanOn
	// GuessedAddress is an address with bytes or entities of no certain meaning.
	GuessedAddress
)

// The doubts about an address that is in no entry.
const (
	// Outside is between the entries, or in junk around the root.
	Outside Doubt = GuessedAddress + 1 + iota
	// Swallowed is within a comment, CDATA section or value that lacks its end.
	Swallowed
	// CutOff is in the entry in which the file ends.
	CutOff
)

// IsGrave reports whether the address must not be published.
func (d Doubt) IsGrave() bool { return d > Hollow }

// Address is the entry's address as [Entry.Copy] takes it, and how far it can be trusted. It allocates nothing.
func (e *Entry) Address() (string, Doubt) {
	if e.IsPlain() {
		return e.Tags[0].Text, NoDoubt
	}
	var address *Tag
	doubt := NoAddress
	for i := int32(0); i < e.next(); i = e.Tags[i].End {
		if e.roleInAnyCase(i) != Loc {
			continue
		}
		switch inner := e.firstWithText(i); {
		case inner == nil && address == nil:
			doubt = EmptyAddress
		case inner == nil:
		case address == nil:
			address = inner
			doubt = e.doubtOf(i, inner)
		case inner.Text != address.Text:
			doubt = SeveralAddresses
		}
	}
	switch {
	case address == nil && e.CutShort && len(e.Tags) == 0 && !strings.Contains(e.raw, "://"):
		return "", Hollow
	case address == nil:
		return "", doubt
	case e.ranOn:
		doubt = RanOn
	case e.otherAddress(address.Text) != "":
		doubt = SeveralAddresses
	}
	return address.Text, doubt
}

// IsPlain reports whether the entry begins with a flawless address and has no other, as nearly all do.
func (e *Entry) IsPlain() bool {
	if len(e.Tags) == 0 || e.ranOn || e.bareURL != "" {
		return false
	}
	for i := 1; i < len(e.Tags); i++ {
		if role := e.Tags[i].Role; role == Loc || role == Unknown {
			return false
		}
	}
	first := &e.Tags[0]
	return first.Role == Loc && first.Flaws == 0 && first.End == 1 && first.Text != ""
}

// doubtOf judges the <loc> that is tag i, whose text stands in address.
func (e *Entry) doubtOf(i int32, address *Tag) Doubt {
	unclosed := address.Flaws&(xmlscan.Implied|xmlscan.Misspelt) == xmlscan.Implied
	followedByJunk := e.Tags[i].End < e.next() && e.roleInAnyCase(e.Tags[i].End) == Unknown
	switch {
	case e.tagWithinText(i) != "":
		return TagInAddress
	case address.Flaws&xmlscan.Interrupted != 0,
		address.Flaws&xmlscan.Mended != 0 && strings.HasSuffix(address.Text, "<"),
		address.Flaws&xmlscan.Implied != 0 && strings.ContainsAny(address.Text, "<>"),
		unclosed && (e.CutShort || followedByJunk || address.Flaws&xmlscan.Mended != 0):
		return BrokenOff
	case address.Flaws&xmlscan.Guessed != 0:
		return GuessedAddress
	case unclosed:
		return Unclosed
	}
	return NoDoubt
}

// otherAddress is one that stands bare in the entry, or in a <loc> within another of the sitemap's tags.
func (e *Entry) otherAddress(address string) string {
	if e.bareURL != "" && e.bareURL != address {
		return e.bareURL
	}
	for i := int32(0); i < e.next(); i = e.Tags[i].End {
		for j := i + 1; j < e.Tags[i].End && !e.Tags[i].Role.IsExtension(); j++ {
			if inner := &e.Tags[j]; inner.Role == Loc && inner.Text != "" && inner.Text != address {
				return inner.Text
			}
		}
	}
	return ""
}

func (e *Entry) roleInAnyCase(i int32) Role {
	if tag := &e.Tags[i]; tag.Role != Unknown {
		return tag.Role
	}
	for role := Loc; role <= Priority; role++ {
		if strings.EqualFold(e.Tags[i].Name.Local, FieldNames[role]) {
			return role
		}
	}
	return Unknown
}

// firstWithText is tag i or the first within it that has a text, or nil.
func (e *Entry) firstWithText(i int32) *Tag {
	for j := i; j < e.Tags[i].End; j++ {
		if e.Tags[j].Text != "" {
			return &e.Tags[j]
		}
	}
	return nil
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
	return inner[0].Name.Raw
}
