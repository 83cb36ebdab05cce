// Package xmlscan is a streaming scanner of XML 1.0 with namespaces that
// reports every breach of well-formedness and reads on. Its tokens always
// balance. It expands no declared entity and opens nothing.
//
// Strings in a token are borrowed from the scanner's buffer. They are valid until
// the next token or, after [Scanner.Hold], until the hold ends. A Name is always valid.
package xmlscan

import (
	"fmt"
)

// Kind is the kind of a token.
type Kind uint8

// The kinds. Comments, instructions and the prolog give no tokens.
const (
	none Kind = iota
	Start
	End
	Text
	// Done is the end of the input, or an error: see [Scanner.Err].
	Done
)

// Token is what [Scanner.Next] last found.
type Token struct {
	// Name is set for Start and End.
	Name *Name
	// Attrs is set for Start. It leaves out namespace declarations.
	Attrs []Attr
	// Text is set for Text, with its references replaced.
	Text string
	// Span is a tag's `<name`, or a text without the white space at its end.
	Span  Span
	Flaws Flaws
}

// Attr is an attribute.
type Attr struct {
	Name  *Name
	Value string
	// Span is that of the value.
	Span  Span
	Flaws Flaws
}

// Span is a piece of the input. Line and Column count from 1, in characters.
// The fields are wide enough for 1 GiB of input in any encoding.
type Span struct {
	Offset       uint32
	Length       uint32
	Line, Column int32
}

// Flaws say how the scanner changed a token to recover from a fault. Checks use them so as not to report that fault twice.
type Flaws uint8

// The flaws.
const (
	// Mended: a text had a fault, and holds its likely meaning.
	Mended Flaws = 1 << iota
	// Guessed: a text had bytes or an entity with no certain meaning.
	Guessed
	// Damaged: a start tag had a fault of syntax.
	Damaged
	// Implied: an End that the input lacks.
	Implied
	// Abandoned: an End of an element that [Scanner.Abandon] gave up.
	Abandoned
	// Misspelt: an Implied End that the input has, under a name that is nearly right.
	Misspelt
	// Interrupted is set by the caller, on a text during which [Scanner.Interruptions] grew.
	Interrupted
)

// Limit is a bound on what the scanner reads.
type Limit uint8

// The limits.
const (
	TokenLimit Limit = iota
	HoldLimit
	DepthLimit
	NameLimit
	AttrLimit
)

// The values of the limits.
const (
	MaxToken = 16 << 20
	MaxHold  = 32 << 20
	MaxDepth = 256
	MaxName  = 50_000
	// MaxAttrs bounds a tag's attributes, and the namespaces in scope.
	MaxAttrs = 1000
)

// LimitError says that the input passed a limit, and where.
type LimitError struct {
	Limit Limit
	Span  Span
}

func (e *LimitError) Error() string {
	what := [...]string{"a tag or value is too long", "an entry is too long", "tags are nested too deeply",
		"a name is too long", "a tag has too many attributes"}
	return fmt.Sprintf("line %d: %s", e.Span.Line, what[e.Limit])
}
