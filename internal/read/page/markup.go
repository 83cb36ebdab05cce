package page

import (
	"bytes"
	"cmp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

const space = " \t\r\n\f"

func (d *document) readMarkup(markup []byte) {
	tokens := html.NewTokenizer(bytes.NewReader(markup))
	// Most of a page is its body, which often need not be read.
	enough := len(markup)
	if d.text == nil {
		enough = afterLastSetting(markup)
		if d.options.Modified {
			enough = max(enough, afterLast(markup, "dateModified"))
		}
	}
	var opened atom.Atom // the element that the last token opened, if it was a start tag
	for offset := 0; offset < enough || !d.hasContent && !d.options.Brief; {
		kind := tokens.Next()
		offset += len(tokens.Raw())
		switch kind {
		case html.ErrorToken:
			return
		case html.StartTagToken, html.SelfClosingTagToken:
			opened = tagOf(tokens.Raw()[len("<"):])
			// <noscript> holds markup and not raw text. In XHTML and SVG any tag may close itself, and then no raw text follows it.
			if opened == atom.Noscript || kind == html.SelfClosingTagToken {
				tokens.NextIsNotRawText()
			}
			d.start(opened, tokens)
			if kind == html.SelfClosingTagToken {
				d.end(opened)
				opened = 0
			}
		case html.EndTagToken:
			d.end(tagOf(tokens.Raw()[len("</"):]))
			opened = 0
		case html.TextToken:
			d.characters(opened, tokens)
		default:
		}
	}
}

// tagOf reads the name at the start of a tag. The tokenizer's own method
// allocates, which was a fifth of the time for a page.
func tagOf(raw []byte) atom.Atom {
	var name [len("noframes") + 1]byte // room for any that matters
	for i, c := range raw[:min(len(raw), len(name))] {
		if c <= ' ' || c == '/' || c == '>' {
			return atom.Lookup(name[:i])
		}
		name[i] = c
		if 'A' <= c && c <= 'Z' {
			name[i] += 'a' - 'A'
		}
	}
	return 0
}

func (d *document) start(tag atom.Atom, tokens *html.Tokenizer) {
	if tag == atom.Template {
		d.template++
	}
	if d.template > 0 {
		return
	}
	switch tag {
	case atom.Html, atom.Head, atom.Title, atom.Style, atom.Noframes:
	case atom.Noscript:
		d.noscript++
	case atom.Meta:
		d.meta(attributesOf(tokens))
	case atom.Link:
		d.link(attributesOf(tokens))
	case atom.Base:
		d.base = cmp.Or(d.base, attributesOf(tokens).href)
	case atom.Script:
		d.scripted = d.scripted || !strings.Contains(attributesOf(tokens).mediaType, "json")
	default:
		d.pastHead = d.pastHead || d.noscript == 0
		d.hasContent = d.hasContent || d.noscript == 0 && isContent(tag)
		d.bodyElement(tag, tokens)
	}
	if d.text != nil {
		d.text.start(tag)
	}
}

func (d *document) bodyElement(tag atom.Atom, tokens *html.Tokenizer) {
	switch {
	case tag == atom.Time:
		if a := attributesOf(tokens); a.itemprop == "dateModified" {
			d.dates.inMarkup.add(a.datetime)
		}
	case d.text == nil:
	case tag == atom.A || tag == atom.Area:
		if a := attributesOf(tokens); !hasWord(a.rel, "nofollow") {
			d.keep(&d.anchors, a.href)
		}
	case tag == atom.Frame:
		d.keep(&d.anchors, attributesOf(tokens).src)
	}
}

func (d *document) end(tag atom.Atom) {
	switch {
	case tag == atom.Template:
		d.template = max(d.template-1, 0)
	case d.template > 0:
	case tag == atom.Noscript:
		d.noscript = max(d.noscript-1, 0)
	case d.text != nil:
		d.text.end(tag)
	}
}

func (d *document) characters(parent atom.Atom, tokens *html.Tokenizer) {
	switch {
	case d.template > 0, d.noscript > 0, parent == atom.Style, parent == atom.Noframes, parent == atom.Iframe:
	case parent == atom.Script:
		if d.options.Modified {
			d.dates.readLinkedData(tokens.Raw())
		}
	default:
		if !d.pastHead && parent != atom.Title {
			d.pastHead = len(bytes.Trim(tokens.Raw(), space)) > 0
		}
		if !d.hasContent && parent != atom.Title {
			d.bodyText += len(bytes.Trim(tokens.Raw(), space))
			d.hasContent = d.bodyText > longestPlaceholder
		}
		if d.text != nil {
			d.text.read(tokens.Raw())
		}
	}
}

// longestPlaceholder is the most text that an application's empty shell shows while it loads, in bytes.
const longestPlaceholder = 40

// isContent reports whether an element shows that the page has something of its own before any script has run.
func isContent(tag atom.Atom) bool {
	switch tag {
	case atom.H1, atom.H2, atom.H3, atom.A, atom.Form, atom.Table, atom.Article, atom.Figure, atom.Picture,
		atom.Iframe, atom.Frame, atom.Video, atom.Audio, atom.Object, atom.Embed:
		return true
	default:
		return false
	}
}
