package parse

import (
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
)

// sitemapParser reads a urlset or an index.
type sitemapParser struct {
	reader   *Reader
	scanner  *xmlscan.Scanner
	root     *xmlscan.Name
	itemName string
	entry    Entry
	open     []openTag
	parts    int // tags and attributes in the entry
	// begun says that the current token is the start of the next entry.
	begun bool
	// strayDepth is that of the stray element being skipped, or 0.
	strayDepth int
	announced  bool
	loose      looseLoc

	// learns is false in the tests that hold the layouts to the general path.
	learns bool
	// layouts has one for each of the scanner's templates.
	layouts []*layout
	// declared are the namespaces that the current entry has declared. The values are reused by learnLayout.
	declared []xmlscan.Attr
	values   []xmlscan.Value
}

// looseLoc is an open <loc> outside every entry.
type looseLoc struct {
	open bool
	span xmlscan.Span
	text []byte
}

type openTag struct {
	index int32
	text  text
	// interruptions is the scanner's count when the tag began.
	interruptions int
}

func newSitemapParser(r *Reader, itemName string, options Options) *sitemapParser {
	return &sitemapParser{reader: r, scanner: r.scanner, root: r.Root.Name, itemName: itemName, learns: !options.GeneralOnly}
}

func (p *sitemapParser) excerpt(span xmlscan.Span) *xmlscan.Excerpt { return p.scanner.Excerpt(span) }

func (p *sitemapParser) next() (*Entry, error) {
	if !p.announced {
		p.announced = true
		p.announce(p.scanner.Declared)
	}
	if !p.begun {
		if e := p.repeatEntry(); e != nil {
			return e, nil
		}
		if !p.findEntry() {
			return nil, p.scanner.Err()
		}
	}
	return p.readEntry()
}

// announce hands namespace declarations to the observer.
func (p *sitemapParser) announce(declared []xmlscan.Attr) {
	for i := range declared {
		if p.reader.Observer != nil {
			p.reader.Observer.Declared(&declared[i])
		}
	}
}

func (p *sitemapParser) stray(tag Tag) {
	if p.reader.Observer != nil && tag.Flaws&(xmlscan.Damaged|xmlscan.Mended) == 0 {
		p.reader.Observer.Stray(&tag)
	}
}

func (p *sitemapParser) strayText() {
	s := p.scanner
	if text := xmlscan.TrimSpace(s.Text); text != "" {
		p.stray(Tag{Text: text, TextSpan: s.Span, Flaws: s.Flaws})
	}
}

// findEntry reads up to the start of an entry, even one inside a stray element.
func (p *sitemapParser) findEntry() bool {
	s := p.scanner
	s.Release()
	for {
		kind := s.Next()
		if p.loose.open || kind == xmlscan.Text {
			p.gatherLoose(kind)
		}
		switch kind {
		case xmlscan.Start:
			p.announce(s.Declared)
			role := p.roleOf(s.Name)
			if role == Item || role == Unknown && strings.EqualFold(s.Name.Local, p.itemName) {
				return true
			}
			// In a mistaken namespace too, a <loc> is a page's, unless it is an image's or a video's.
			p.loose.open = role != Image && role != Video && strings.EqualFold(s.Name.Local, "loc")
			p.loose.span = s.Span
			if p.strayDepth == 0 {
				p.strayDepth = s.Depth()
				p.stray(Tag{Name: s.Name, Span: s.Span, Role: role, Flaws: s.Flaws})
			}
		case xmlscan.End:
			if s.Depth() < p.strayDepth {
				p.strayDepth = 0
			}
			if s.Flaws == xmlscan.Abandoned && p.roleOf(s.Name) == Item {
				// It was closed after all, so the entry that cut it short was nested in it.
				p.stray(Tag{Name: s.Name, Span: s.Span, Role: Item})
			}
		case xmlscan.Text:
			if p.strayDepth == 0 {
				p.strayText()
			}
		default:
			return false
		}
	}
}

// gatherLoose takes each text between entries, and the token that ends a loose <loc>.
func (p *sitemapParser) gatherLoose(kind xmlscan.Kind) {
	s, loose := p.scanner, &p.loose
	switch {
	case kind != xmlscan.Text:
		if loc := xmlscan.TrimSpace(string(loose.text)); loc != "" {
			p.reader.loose(loc, loose.span, Outside)
		}
		*loose = looseLoc{text: loose.text[:0]}
	case loose.open && len(loose.text) < xmlscan.MaxToken:
		loose.text = append(loose.text, s.Text...)
	case p.strayDepth == 0:
		for _, url := range urlsBetweenEntries(s.Text) {
			p.reader.loose(url, s.Span, Outside)
		}
	}
}
