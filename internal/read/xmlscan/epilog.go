package xmlscan

// epilog reads what follows the root. After the fault it looks for a second
// root, or for more of the root's children, so that no entry is lost.
func (s *Scanner) epilog() {
	if s.at("<?") && !s.atDeclaration() {
		s.instruction()
		return
	}
	if !s.trailing {
		s.trailing = true
		s.report(s.quoted(TrailingContent, lookAround))
	}
	from := s.cursor
	// Long junk is reported in parts. A part ends before an end tag if it can, so that no address is cut in two.
	for s.has(1) && s.i-from.i < 2*readSize && (s.i-from.i < readSize || !s.at("</")) {
		if s.buf[s.i] == '<' && (s.at("<!--") || s.atResumption()) {
			break
		}
		s.step()
	}
	s.skipped(from, "", false)
	if s.peek(0) == '<' && s.atResumption() {
		s.resume()
	}
}

// tagNameAhead is the name that follows the `<` at the cursor.
func (s *Scanner) tagNameAhead() string {
	length := s.nameLength(1)
	return s.text(s.i+1, s.i+1+length)
}

func (s *Scanner) atResumption() bool {
	raw := s.tagNameAhead()
	return raw == s.root.name.Raw || s.rootChild != nil && raw == s.rootChild.Raw
}

// resume opens the root again.
func (s *Scanner) resume() {
	s.Resumed = true
	if s.tagNameAhead() == s.root.name.Raw {
		s.begin()
		s.startTag()
		return
	}
	for _, b := range s.rootScope {
		s.bind(b.prefix, b.space)
	}
	s.stack = append(s.stack, element{name: s.root.name, line: s.root.line, reopened: true})
}
