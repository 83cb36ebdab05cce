package xmlscan

import (
	"strings"
	"unicode/utf8"
)

// Distance is how far one place of the input is from an earlier one.
type Distance struct {
	bytes, lines int32
	// columns counts the characters since the last line end or, if there is none, since the earlier place.
	columns int32
}

// DistanceOver is the distance from the start of text to its end.
func DistanceOver(text string) Distance {
	lastLine := text[strings.LastIndexAny(text, "\r\n")+1:]
	lines := strings.Count(text, "\n") + strings.Count(text, "\r") - strings.Count(text, "\r\n")
	return Distance{bytes: int32(len(text)), lines: int32(lines), columns: int32(utf8.RuneCountInString(lastLine))}
}

// MoveTo puts the span at a distance from the start of another. It keeps its length.
func (s *Span) MoveTo(from *Span, d Distance) {
	column := from.Column
	if d.lines > 0 {
		column = 1
	}
	s.Offset = from.Offset + uint32(d.bytes)
	s.Line = from.Line + d.lines
	s.Column = column + d.columns
}

// After is the span of the length bytes that follow text, which begins where s does.
func (s Span) After(text string, length int) Span {
	after := Span{Length: uint32(length)}
	after.MoveTo(&s, DistanceOver(text))
	return after
}

func (c cursor) plus(d Distance) cursor {
	if d.lines > 0 {
		c.lineStart = c.i
	}
	return cursor{i: c.i + int(d.bytes), line: c.line + d.lines, lineStart: c.lineStart + int(d.bytes-d.columns)}
}
