package spool

import (
	"encoding/binary"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
)

// An entry is stored as its fields in order, each text and list after its length.

func appendEntry(dst []byte, e *entry.Entry) []byte {
	return appendElements(appendTexts(dst, e.Loc, e.LastMod, e.ChangeFreq, e.Priority), e.Extensions)
}

func appendElements(dst []byte, elements []entry.Element) []byte {
	dst = binary.AppendUvarint(dst, uint64(len(elements)))
	for _, e := range elements {
		dst = binary.AppendUvarint(appendTexts(dst, e.Space, e.Prefix, e.Name, e.Text), uint64(len(e.Attrs)))
		for _, attr := range e.Attrs {
			dst = appendTexts(dst, attr.Space, attr.Prefix, attr.Name, attr.Value)
		}
		dst = appendElements(dst, e.Children)
	}
	return dst
}

func appendTexts(dst []byte, texts ...string) []byte {
	for _, text := range texts {
		dst = binary.AppendUvarint(dst, uint64(len(text)))
		if text != "" {
			dst = append(dst, text...)
		}
	}
	return dst
}

func readEntry(data string, e *entry.Entry) {
	d := decoder(data)
	*e = entry.Entry{Loc: d.text(), LastMod: d.text(), ChangeFreq: d.text(), Priority: d.text(), Extensions: d.elements()}
}

// decoder is what is left to read. The texts that it gives are parts of it.
type decoder string

func (d *decoder) length() int {
	for n, shift := 0, 0; ; shift += 7 {
		c := (*d)[0]
		*d = (*d)[1:]
		n |= int(c&0x7f) << shift
		if c < 0x80 {
			return n
		}
	}
}

func (d *decoder) text() string {
	n := d.length()
	text := (*d)[:n]
	*d = (*d)[n:]
	return string(text)
}

func (d *decoder) elements() []entry.Element {
	n := d.length()
	if n == 0 {
		return nil
	}
	elements := make([]entry.Element, n)
	for i := range elements {
		e := entry.Element{Space: d.text(), Prefix: d.text(), Name: d.text(), Text: d.text()}
		for range d.length() {
			e.Attrs = append(e.Attrs, entry.Attr{Space: d.text(), Prefix: d.text(), Name: d.text(), Value: d.text()})
		}
		e.Children = d.elements()
		elements[i] = e
	}
	return elements
}
