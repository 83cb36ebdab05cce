package xmlscan

import "io"

// Options say how to scan.
type Options struct {
	// OnFault gets each fault. The value is reused.
	OnFault func(*Fault)
	// OnSkipped gets the input that a fault kept from being read as tags.
	OnSkipped func(Skipped)
	// OnStrayEnd gets the name of each end tag that closes nothing, even where an earlier fault excuses it.
	OnStrayEnd func(name string)
	// IsRoot tells the local names of the expected roots, so that junk with
	// tags in it is not taken for the document.
	IsRoot func(local string) bool
	// Undecodable tells the characters that stand for bytes which were
	// invalid before the input was turned into UTF-8.
	Undecodable func(rune) bool
}

// Scanner reads UTF-8 with no byte order mark.
type Scanner struct {
	Token
	Prolog Prolog
	// Declared are the namespaces that the last Start declared.
	Declared []Attr
	// Resumed says that the root has ended, and that another root or more of its children were found after it.
	Resumed bool
	// Cut says that the input ended inside the root.
	Cut bool
	// NeverClosed is the opening, such as "<!--", that swallowed the root's end. It is empty if none did.
	NeverClosed string
	// Interruptions counts the instructions and the broken markup that gave no token, and so may cut a text in two unseen.
	Interruptions int
	// Values are those of the child that [Scanner.Repeat] last read.
	Values []Value

	buffer
	namespaces
	options   Options
	stack     []element
	closeTo   int  // Next returns Ends for as long as the stack is deeper than this.
	closing   bool // This says whether closeTo is in force.
	implied   bool // This says whether the input lacks the last of those Ends too.
	held      bool
	done      bool
	trailing  bool // This says whether TrailingContent has been reported.
	restarted bool // This says whether a declaration has come inside the root, with no tag since.
	root      *element
	rootChild *Name
	rootScope []binding
	decoded   []byte // This holds the texts that differ from the input.
	attrs     []Attr
	rawAttrs  []rawAttr
	lastFault Fault
	abandons  int
	// badBytesEnd is the offset after the last invalid byte.
	badBytesEnd int
	comments    commentLog
	// lastEvent is the offset of the last fault, comment or skipped text, of which a template could not tell the caller.
	lastEvent int
	templates templates
	// pieces is reused while a template is learned.
	pieces []piece
}

// New makes a scanner. Close it to reuse its buffer.
func New(src io.Reader, options Options) *Scanner {
	pooled := buffers.Get().(*[bufferSize]byte)
	return &Scanner{options: options, buffer: buffer{src: src, pooled: pooled, buf: pooled[:0], cursor: cursor{line: 1}}}
}

// Close frees the buffer. No borrowed string may be used afterwards.
func (s *Scanner) Close() {
	if s.pooled != nil {
		buffers.Put(s.pooled)
		s.buffer = buffer{err: s.err}
		s.done = true
	}
}

// Err is why the scanner was Done before the end of the input: the source's
// error, or a *LimitError.
func (s *Scanner) Err() error { return s.err }

// Depth is how many elements are open.
func (s *Scanner) Depth() int { return len(s.stack) }

// AtTag reports whether a start tag is next, but for a little white space.
func (s *Scanner) AtTag() bool {
	next := TrimSpace(s.ahead(lookAround))
	return !s.closing && len(next) > 1 && next[0] == '<' && classes[next[1]]&nameStart != 0
}

// Hold keeps the strings of the coming tokens valid, and the input from the current token on,
// until Release or the next Hold. The strings of earlier tokens are no longer valid.
func (s *Scanner) Hold() {
	s.held = true
	s.forget()
}

// Holding reports whether a Hold is in force.
func (s *Scanner) Holding() bool { return s.held }

// Release ends a Hold at the next token.
func (s *Scanner) Release() { s.held = false }

func (s *Scanner) forget() {
	s.floor = s.start
	s.decoded, s.attrs = s.decoded[:0], s.attrs[:0]
	if s.nearlyFull() {
		s.slide()
	}
}

// begin starts a token at the cursor.
func (s *Scanner) begin() {
	s.start = s.i
	if !s.held {
		s.forget()
	} else if s.i-s.floor > MaxHold {
		s.stop(HoldLimit, s.here(0))
	}
}

// Next finds the next token, skipping the white space before it.
func (s *Scanner) Next() Kind { return s.next(false) }

// NextInText is Next, but white space is text like any other.
func (s *Scanner) NextInText() Kind { return s.next(true) }

func (s *Scanner) next(keepSpace bool) Kind {
	for !s.done {
		if s.closing {
			return s.owedEnd()
		}
		if !keepSpace {
			s.skipBlank()
		}
		if kind := s.boundedToken(); kind != none && !s.done {
			return kind
		}
	}
	return Done
}

// boundedToken reads one token, and stops the scan if it is too long.
func (s *Scanner) boundedToken() Kind {
	s.begin()
	at := s.here(1)
	kind := s.token()
	if s.i-s.start > MaxToken {
		s.stop(TokenLimit, at)
	}
	return kind
}

func (s *Scanner) token() Kind {
	// Most tokens are tags within the root, which two bytes tell.
	if ahead := s.buf[s.i:]; len(ahead) > 1 && ahead[0] == '<' && len(s.stack) > 0 && !s.done {
		if classes[ahead[1]]&nameStart != 0 {
			return s.startTag()
		}
		if ahead[1] == '/' {
			s.endTag()
			return none
		}
	}
	switch {
	case s.done:
		return none
	case !s.has(1):
		s.endOfInput()
		return none
	case s.at("<!--"):
		s.noteFirst()
		s.comment()
		return none
	case s.root == nil:
		return s.prolog()
	case len(s.stack) == 0:
		s.epilog()
		return none
	case !s.atMarkup():
		return s.characters()
	}
	switch s.peek(1) {
	case '/':
		s.endTag()
	case '?':
		s.Interruptions++
		s.instruction()
	case '!':
		if s.at(cdataStart) {
			return s.cdata()
		}
		s.Interruptions++
		s.badMarkup()
	default:
		return s.startTag()
	}
	return none
}

// skipBlank skips white space of any length between tokens.
func (s *Scanner) skipBlank() {
	for !s.done {
		s.begin()
		if classes[s.peek(0)]&space == 0 {
			return
		}
		s.step()
		if !s.held {
			s.cursor = s.blank(s.buf)
		}
	}
}

func (s *Scanner) stop(limit Limit, span Span) {
	if s.err == nil {
		s.err = &LimitError{Limit: limit, Span: span}
	}
	s.done = true
}

// exhausted ends the scan because no more input can be read. It reports
// whether that is the input's true end.
func (s *Scanner) exhausted() bool {
	already := s.done
	s.done = true
	if s.err == nil && s.failed() {
		s.err = s.readErr
	}
	return !already && s.err == nil && s.i-s.start <= MaxToken
}

func (s *Scanner) endOfInput() {
	if !s.exhausted() {
		return
	}
	switch {
	case s.root == nil && s.i == s.start:
		s.fault(NoRoot, s.here(0), "")
	case s.root == nil || len(s.stack) > 1 || len(s.stack) == 1 && (s.i > s.start || !s.top().mayEndUnseen()):
		s.cutShort(Truncated, s.here(0), "")
	}
}

func (s *Scanner) cutShort(kind FaultKind, span Span, subject string) {
	s.Cut = true
	s.dropAbandoned()
	fault := Fault{Kind: kind, Span: span, Subject: subject}
	if len(s.stack) > 0 {
		fault.Open, fault.OpenLine = s.stack[0].name.Raw, s.stack[0].line
	}
	s.report(fault)
}
