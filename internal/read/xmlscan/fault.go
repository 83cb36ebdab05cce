package xmlscan

// Fault is a breach of well-formedness.
type Fault struct {
	Kind FaultKind
	// Span is the offending text.
	Span Span
	// Subject is the name, reference or text at fault. It is borrowed.
	Subject string
	// Open is the element that was left open, and OpenLine its line.
	Open     string
	OpenLine int32
	// Excerpt is set when the input around Span is no longer held.
	Excerpt *Excerpt
}

// FaultKind names a fault exactly, in a short stable word.
type FaultKind string

// The kinds of fault.
const (
	LeadingWhitespace FaultKind = "whitespace"
	LeadingContent    FaultKind = "before"
	TrailingContent   FaultKind = "after"
	BareAmpersand     FaultKind = "bare"
	UndefinedEntity   FaultKind = "undefined"
	IllegalCharacter  FaultKind = "character"
	IllegalReference  FaultKind = "reference"
	// SurrogatePair is one character written as the two references of its halves in UTF-16.
	SurrogatePair FaultKind = "surrogates"
	InvalidBytes  FaultKind = "bytes"
	UnboundPrefix FaultKind = "unbound"
	Truncated     FaultKind = "cut"
	// Swallowed is a comment, CDATA section or instruction that runs to the end of the input.
	Swallowed FaultKind = "swallowed"

	NoRoot             FaultKind = "no-root"
	BadDeclaration     FaultKind = "declaration"
	LateDeclaration    FaultKind = "late-declaration"
	BadDoctype         FaultKind = "doctype"
	BadInstruction     FaultKind = "instruction"
	BadComment         FaultKind = "comment"
	BadMarkup          FaultKind = "markup"
	BareLess           FaultKind = "bare-less-than"
	BareCDATAEnd       FaultKind = "cdata-end"
	BadName            FaultKind = "name"
	BadTag             FaultKind = "tag"
	UnendedTag         FaultKind = "unended-tag"
	MismatchedTag      FaultKind = "mismatched-tag"
	UnclosedTag        FaultKind = "unclosed-tag"
	AttrWithoutValue   FaultKind = "attribute-value"
	AttrWithoutQuotes  FaultKind = "attribute-quotes"
	AttrWithoutSpace   FaultKind = "attribute-space"
	AttrRepeated       FaultKind = "attribute-repeated"
	BadNamespaceSyntax FaultKind = "namespace"
)

func (s *Scanner) fault(kind FaultKind, span Span, subject string) {
	s.report(Fault{Kind: kind, Span: span, Subject: subject})
}

// report tells the caller of a fault. It is silent once reading has failed, because that failure causes any later fault.
func (s *Scanner) report(fault Fault) {
	s.lastEvent = s.base + s.i
	if s.err == nil && s.options.OnFault != nil {
		s.lastFault = fault
		s.options.OnFault(&s.lastFault)
	}
}
