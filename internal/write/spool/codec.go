package spool

import (
	"encoding/binary"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
)

// An entry is stored as its fields in order, each text and list after its length.

func encode(dst []byte, e *entry.Entry) []byte { return EncodeValues(appendText(dst, e.Loc), e) }

// EncodeValues appends the stored form of all of an entry but its Loc.
func EncodeValues(dst []byte, e *entry.Entry) []byte {
	dst = appendText(dst, e.LastMod)
	dst = appendText(dst, e.ChangeFreq)
	dst = appendText(dst, e.Priority)
	return appendElements(dst, e.Extensions)
}

func appendElements(dst []byte, elements []entry.Element) []byte {
	dst = binary.AppendUvarint(dst, uint64(len(elements)))
	for i := range elements {
		e := &elements[i]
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
		dst = appendText(dst, text)
	}
	return dst
}

func appendText(dst []byte, text string) []byte {
	if text == "" {
		return append(dst, 0)
	}
	return append(binary.AppendUvarint(dst, uint64(len(text))), text...)
}

func decode(data string, e *entry.Entry) {
	d := decoder(data)
	e.Loc = d.text()
	DecodeValues(string(d), e)
}

// DecodeValues undoes [EncodeValues]. The strings of e become parts of data.
func DecodeValues(data string, e *entry.Entry) {
	d := decoder(data)
	e.LastMod = d.text()
	e.ChangeFreq = d.text()
	e.Priority = d.text()
	e.Extensions = d.elements()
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
