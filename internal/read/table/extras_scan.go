package table

import (
	"encoding/xml"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// sheetScanner follows the tokens of one sheet.
type sheetScanner struct {
	extras  *sheetExtras
	targets map[string]string

	line, column int
	// inside is the name of the tag whose text comes next.
	inside string
	// These describe the current cell.
	formula                      []byte
	isText, hasFormula, hasValue bool
}

func (s *sheetScanner) read(token xml.Token) {
	switch token := token.(type) {
	case xml.StartElement:
		s.inside = token.Name.Local
		s.start(token)
	case xml.CharData:
		if s.inside == "f" {
			s.formula = append(s.formula, token...)
		}
		s.hasValue = s.hasValue || s.inside == "v" || s.inside == "t"
	case xml.EndElement:
		s.inside = ""
		if token.Name.Local == "c" && s.hasFormula {
			s.endFormula()
		}
	}
}

func (s *sheetScanner) start(tag xml.StartElement) {
	switch tag.Name.Local {
	case "row":
		s.line++
		s.column = 0
		if number, err := strconv.Atoi(attribute(tag, "r")); err == nil {
			s.line = number
		}
	case "c":
		s.column++
		if column, _, err := excelize.CellNameToCoordinates(attribute(tag, "r")); err == nil {
			s.column = column
		}
		s.formula = s.formula[:0]
		s.isText = attribute(tag, "t") == "str"
		s.hasFormula, s.hasValue = false, false
	case "f":
		s.hasFormula = true
	case "v":
		// An empty text is a result. An empty value with no type comes from a library that does not compute formulas.
		s.hasValue = s.isText
	case "hyperlink":
		// Of a merged range, the first cell has the value.
		first, _, _ := strings.Cut(attribute(tag, "ref"), ":")
		column, line, err := excelize.CellNameToCoordinates(first)
		if id := attribute(tag, "id"); err == nil && id != "" && isWebAddress(s.targets[id]) {
			s.extras.add(column, line, cellExtra{link: s.targets[id]})
		}
	}
}

func (s *sheetScanner) endFormula() {
	if link, ok := linkOfFormula(string(s.formula)); ok {
		s.extras.add(s.column, s.line, cellExtra{link: link})
		return
	}
	if !s.hasValue {
		s.extras.add(s.column, s.line, cellExtra{formula: "=" + string(s.formula)})
	}
}

// linkOfFormula reads HYPERLINK("https://…", …), where the address is written out.
func linkOfFormula(formula string) (string, bool) {
	name, arguments, _ := strings.Cut(strings.TrimPrefix(formula, "="), "(")
	arguments, isQuoted := strings.CutPrefix(strings.TrimSpace(arguments), `"`)
	link, rest, _ := strings.Cut(arguments, `"`)
	rest = strings.TrimSpace(rest)
	isWhole := rest != "" && strings.IndexByte(",;)", rest[0]) >= 0
	return link, strings.EqualFold(name, "HYPERLINK") && isQuoted && isWhole && isWebAddress(link)
}

func isWebAddress(text string) bool {
	scheme, _, found := strings.Cut(text, "://")
	return found && (strings.EqualFold(scheme, "https") || strings.EqualFold(scheme, "http"))
}
