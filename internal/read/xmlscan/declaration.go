package xmlscan

import "strings"

const declarationStart = "<?xml"

// declaration reads the XML declaration at the cursor.
func (s *Scanner) declaration() {
	if s.Prolog.Declared {
		s.instruction()
		return
	}
	s.reportBeforeDeclaration()
	s.Prolog.Declared = true
	s.i += len(declarationStart)
	if s.pseudoAttributes() {
		return
	}
	_, size := s.runeAt(0)
	if span := s.here(size); s.skipTag() {
		s.fault(BadDeclaration, span, "")
	} else {
		s.endOfInput()
	}
}

// pseudoAttributes reads the version, encoding and standalone parts (productions 23 to 26, 32, 80 and 81 of XML 1.0). It stops at the first fault.
func (s *Scanner) pseudoAttributes() bool {
	spaced := s.skipSpace()
	for _, name := range [...]string{"version", "encoding", "standalone"} {
		if !spaced || !s.at(name) {
			if name == "version" {
				return false
			}
			continue
		}
		s.i += len(name)
		value, ok := s.pseudoValue()
		if !ok || !validPseudoValue(name, value) {
			return false
		}
		s.i += len(value) + 1
		s.Prolog.standalone = name == "standalone" && value == "yes"
		spaced = s.skipSpace()
	}
	if !s.at("?>") {
		return false
	}
	s.i += len("?>")
	return true
}

// pseudoValue reads `="` and returns what stands between the cursor and the closing quote.
func (s *Scanner) pseudoValue() (string, bool) {
	s.skipSpace()
	if s.peek(0) != '=' {
		return "", false
	}
	s.i++
	s.skipSpace()
	quote := s.ahead(1)
	if quote != `"` && quote != "'" {
		return "", false
	}
	s.i++
	value, _, closed := strings.Cut(s.ahead(lookAround), quote)
	return value, closed
}

func validPseudoValue(name, value string) bool {
	switch name {
	case "version":
		minor, ok := strings.CutPrefix(value, "1.")
		return ok && minor != "" && strings.Trim(minor, digits) == ""
	case "encoding":
		return IsEncodingName(value)
	}
	return value == "yes" || value == "no"
}

// IsEncodingName reports whether XML 1.0 allows the name for an encoding (production 81).
func IsEncodingName(name string) bool {
	return name != "" && strings.Contains(letters, name[:1]) && strings.Trim(name, letters+digits+"._-") == ""
}
