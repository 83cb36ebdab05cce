package xmlscan

import (
	"slices"
	"strings"
)

// MaxJunk is how far past leading junk the document is looked for.
const MaxJunk = 1 << 20

// Prolog is what stood before the root.
type Prolog struct {
	Declared bool
	// Junk says that a LeadingContent fault was reported.
	Junk bool
	// Doctype is set if there is a DOCTYPE.
	Doctype *Doctype
	// Stylesheet is the first that is named, or nil.
	Stylesheet *Stylesheet

	standalone bool
	entities   map[string]bool
	first      *Fault // This is the first comment, instruction or DOCTYPE. It is a fault only if a declaration follows it.
}

func (s *Scanner) prolog() Kind {
	switch {
	case s.atDeclaration():
		s.declaration()
	case s.at("<?"):
		s.noteFirst()
		s.Prolog.Declared = s.Prolog.Declared || s.atMisspeltDeclaration()
		s.instruction()
	case strings.EqualFold(s.ahead(len(doctypeStart)), doctypeStart):
		s.noteFirst()
		s.doctype()
	case s.endsWithin("<!--") || s.endsWithin(doctypeStart):
		s.i = len(s.buf)
		s.endOfInput()
	default:
		if junk := s.junkLength(); junk > 0 {
			s.skipJunk(junk)
			return none
		}
		return s.startTag()
	}
	return none
}

func (s *Scanner) endsWithin(markup string) bool {
	return strings.HasPrefix(markup, s.ahead(len(markup)))
}

func (s *Scanner) atDeclaration() bool {
	return s.at(declarationStart) && s.nameLength(len("<?")) == len("xml")
}

// atMisspeltDeclaration reports whether the cursor is at `<?XML ` or `<? xml `, which are faults of their own.
func (s *Scanner) atMisspeltDeclaration() bool {
	return strings.HasPrefix(strings.ToLower(TrimSpace(s.ahead(len("<?  xml v"))[len("<?"):])), "xml ")
}

// quoted is the fault of unwanted content at the cursor, with the start of its text.
func (s *Scanner) quoted(kind FaultKind, length int) Fault {
	text := trimRight(s.ahead(min(length, lookAround)))
	span := s.here(len(text))
	return Fault{Kind: kind, Span: span, Subject: strings.Clone(text), Excerpt: s.Excerpt(span)}
}

// noteFirst remembers a comment, instruction or DOCTYPE, in case a declaration follows.
func (s *Scanner) noteFirst() {
	if s.root == nil && s.Prolog.first == nil && !s.Prolog.Declared {
		length := strings.IndexByte(s.ahead(lookAround), '>') + 1
		if length == 0 {
			length = lookAround
		}
		s.Prolog.first = new(s.quoted(LeadingContent, length))
	}
}

// reportBeforeDeclaration reports whatever kept the declaration at the cursor from being first.
func (s *Scanner) reportBeforeDeclaration() {
	switch {
	case s.Prolog.Junk || s.base+s.i == 0:
	case s.Prolog.first != nil:
		s.Prolog.Junk = true
		s.report(*s.Prolog.first)
	default:
		s.fault(LeadingWhitespace, Span{Line: 1, Column: 1}, "")
	}
}

func (s *Scanner) skipJunk(length int) {
	if !s.Prolog.Junk {
		s.Prolog.Junk = true
		s.report(s.quoted(LeadingContent, length))
	}
	from := s.cursor
	for end := s.i + length; s.i < end; {
		s.step()
	}
	s.skipped(from, "", false)
}

// junkLength measures what stands between the cursor and the document.
func (s *Scanner) junkLength() int {
	tagName := ""
	if s.peek(0) == '<' {
		tagName = s.tagNameAhead()
	}
	if tagName != "" && (s.options.IsRoot == nil || s.options.IsRoot(localPart(tagName))) {
		return 0
	}
	text := s.ahead(MaxJunk)
	root := -1
	if s.options.IsRoot != nil {
		root = FindRoot(text, s.options.IsRoot)
	}
	switch {
	case root >= 0 && !encloses(tagName, text[:root], text[root:]):
		// This is tried only once. Otherwise, junk that is full of them would be searched again and again.
		if declaration := strings.Index(text[1:root], declarationStart); declaration >= 0 && !s.Prolog.Junk {
			return 1 + declaration
		}
		return root
	case tagName != "":
		return 0
	}
	// No root is in sight. The whole window is skipped, so that a large amount of junk is searched only once.
	if next := FindRoot(text, func(string) bool { return true }); next >= 0 {
		return next
	}
	return len(text)
}

// encloses reports whether the first tag of the earlier text is still open in the later text.
func encloses(tagName, before, after string) bool {
	void := []string{"", "br", "hr", "p", "img", "meta", "link"}
	first, _, _ := strings.Cut(before, ">")
	// Debugging output opens a <pre> and seldom closes it.
	leftOpen := tagName == "pre" && !strings.Contains(after, "</pre")
	return !slices.Contains(void, strings.ToLower(tagName)) && !strings.HasSuffix(first, "/") &&
		!strings.Contains(before, "</"+tagName) && !leftOpen
}

// FindRoot returns the index of the first start tag in text with a local name
// that isRoot accepts, or -1.
func FindRoot(text string, isRoot func(local string) bool) int {
	for i := 0; ; {
		next := strings.IndexByte(text[i:], '<')
		if next < 0 {
			return -1
		}
		i += next + 1
		end := i
		for end < len(text) && classes[text[end]]&nameChar != 0 {
			end++
		}
		if end > i && classes[text[i]]&nameStart != 0 && isRoot(localPart(text[i:end])) {
			return i - 1
		}
	}
}

func localPart(raw string) string { return raw[strings.IndexByte(raw, ':')+1:] }
