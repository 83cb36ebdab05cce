package xmlscan

import "strings"

const doctypeStart = "<!DOCTYPE"

// maxEntities bounds the entity names that are remembered.
const maxEntities = 10_000

// Doctype is a document type declaration. Its extent and the names of its
// entities are found; its grammar is not checked, and nothing in it is used.
type Doctype struct {
	Name    string
	Span    Span
	Excerpt *Excerpt

	// open says that entities may be declared where the scanner does not look.
	open bool
}

// mayDeclareElsewhere reports whether an unknown entity may be declared in another file. XML then does not count it as a fault.
func (p *Prolog) mayDeclareElsewhere() bool {
	return p.Doctype != nil && p.Doctype.open && !p.standalone
}

func (s *Scanner) doctype() {
	d := &Doctype{Span: s.here(len(doctypeStart))}
	d.Excerpt = s.Excerpt(d.Span)
	wellBegun := s.at(doctypeStart) && s.Prolog.Doctype == nil
	s.i += len(doctypeStart)
	wellBegun = s.skipSpace() && wellBegun
	d.Name = strings.Clone(s.takeName())
	s.skipSpace()
	d.open = s.at("SYSTEM") || s.at("PUBLIC")
	s.Prolog.Doctype = d
	if ended := s.skipDeclaration(d, true); !ended && s.exhausted() || ended && (!wellBegun || d.Name == "") {
		s.fault(BadDoctype, d.Span, d.Name)
	}
}

// skipDeclaration moves past the `>` that ends a declaration.
func (s *Scanner) skipDeclaration(d *Doctype, mayHaveSubset bool) bool {
	for quote := invalid; s.has(1); {
		switch r, _ := s.checkedStep(); {
		case quote != invalid:
			if r == quote {
				quote = invalid
			}
		case r == '"' || r == '\'':
			quote = r
		case r == '[' && mayHaveSubset:
			s.internalSubset(d)
		case r == '>':
			return true
		}
	}
	return false
}

func (s *Scanner) internalSubset(d *Doctype) {
	for !s.done && s.has(1) && s.buf[s.i] != ']' {
		switch {
		case s.at("<!--"):
			s.comment()
		case s.at("<?"):
			s.instruction()
		case s.at("<!ENTITY"):
			s.i += len("<!ENTITY")
			s.skipSpace()
			s.declareEntity(d, s.takeName())
			s.skipDeclaration(d, false)
		case s.at("<!"):
			s.skipDeclaration(d, false)
		default:
			if r, _ := s.checkedStep(); r == '%' {
				d.open = true
			}
		}
	}
}

func (s *Scanner) declareEntity(d *Doctype, name string) {
	switch {
	case len(s.Prolog.entities) >= maxEntities || len(name) > maxRememberedLength:
		d.open = true
	case s.Prolog.entities == nil:
		s.Prolog.entities = map[string]bool{strings.Clone(name): true}
	default:
		s.Prolog.entities[strings.Clone(name)] = true
	}
}
