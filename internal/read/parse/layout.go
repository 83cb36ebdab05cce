package parse

import (
	"slices"
	"sort"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
)

// layout is the entry that one of the scanner's templates stands for. Entries with
// that template have the same tags, so only their values and places are filled in anew.
type layout struct {
	entry Entry
	// declared are the namespaces that the entry's tags declare.
	declared []xmlscan.Attr
	// slots say where each of the template's values goes.
	slots []slot
	// anchors are the spans that lie in the markup between the values.
	anchors []anchor
}

type slot struct {
	text *string
	span *xmlscan.Span
}

// anchor is a span at a fixed distance from the start of the markup before one of the values.
type anchor struct {
	span     *xmlscan.Span
	value    int
	distance xmlscan.Distance
}

// repeatEntry reads the next entry if it is laid out like an earlier one. Otherwise it returns nil.
func (p *sitemapParser) repeatEntry() *Entry {
	template, found := p.scanner.Repeat()
	if !found {
		return nil
	}
	l, values := p.layouts[template], p.scanner.Values
	for i, slot := range l.slots {
		value := &values[i]
		*slot.text, *slot.span = value.Text, value.Span
	}
	for _, a := range l.anchors {
		a.span.MoveTo(&values[a.value].Before, a.distance)
	}
	p.announce(l.declared)
	l.entry.raw = p.scanner.Held()
	return &l.entry
}

// learnLayout offers the entry that has just been read to the scanner as a template.
func (p *sitemapParser) learnLayout() {
	if !p.scanner.CanLearn() {
		return
	}
	p.values = p.values[:0]
	for slot := range p.entry.slots {
		p.values = append(p.values, xmlscan.Value{Text: *slot.text, Span: *slot.span})
	}
	if p.scanner.Learn(p.values) {
		p.layouts = append(p.layouts, newLayout(&p.entry, p.declared))
	}
}

// slots yields the values of the entry that may differ in the next one. They come in file order, unless a text follows a tag within its own.
func (e *Entry) slots(yield func(slot) bool) {
	for i := range e.Tags {
		tag := &e.Tags[i]
		for j := range tag.Attrs {
			if attr := &tag.Attrs[j]; !isFixed(attr) && !yield(slot{&attr.Value, &attr.Span}) {
				return
			}
		}
		if tag.Text != "" && !yield(slot{&tag.Text, &tag.TextSpan}) {
			return
		}
	}
}

// isFixed reports whether an attribute's value counts as markup. That of rel is the same in every link.
func isFixed(attr *xmlscan.Attr) bool { return attr.Value == "" || attr.Name.Raw == "rel" }

func newLayout(e *Entry, declared []xmlscan.Attr) *layout {
	l := &layout{entry: *e, declared: slices.Clone(declared)}
	l.entry.Tags = slices.Clone(e.Tags)
	inMarkup := []*xmlscan.Span{&l.entry.Span}
	for i := range l.entry.Tags {
		tag := &l.entry.Tags[i]
		tag.Attrs = slices.Clone(tag.Attrs)
		inMarkup = append(inMarkup, &tag.Span)
		for j := range tag.Attrs {
			if attr := &tag.Attrs[j]; isFixed(attr) {
				attr.Value = strings.Clone(attr.Value)
				inMarkup = append(inMarkup, &attr.Span)
			}
		}
	}
	for i := range l.declared {
		l.declared[i].Value = strings.Clone(l.declared[i].Value)
		inMarkup = append(inMarkup, &l.declared[i].Span)
	}
	l.entry.Orderly = e.isOrderly()
	l.slots = slices.Collect(l.entry.slots)
	for _, span := range inMarkup {
		l.anchors = append(l.anchors, l.anchorOf(span))
	}
	return l
}

func (l *layout) anchorOf(span *xmlscan.Span) anchor {
	value := sort.Search(len(l.slots), func(i int) bool { return l.slots[i].span.Offset > span.Offset })
	entryStart := l.entry.Span.Offset
	markupStart := entryStart
	if value > 0 {
		previous := l.slots[value-1].span
		markupStart = previous.Offset + previous.Length
	}
	return anchor{span, value, xmlscan.DistanceOver(l.entry.raw[markupStart-entryStart : span.Offset-entryStart])}
}

func (e *Entry) isOrderly() bool {
	var last Role
	for i := int32(0); i < e.next(); i = e.Tags[i].End {
		tag := &e.Tags[i]
		isNextField := tag.Role.IsField() && tag.Role > last && tag.Text != "" && tag.End == i+1
		if tag.Flaws != 0 || !isNextField && !tag.Role.IsExtension() {
			return false
		}
		if isNextField {
			last = tag.Role
		}
	}
	return !e.Misspelt && e.fields[Loc] == 1
}
