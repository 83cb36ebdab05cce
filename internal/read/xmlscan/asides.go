package xmlscan

import (
	"regexp"
	"strings"
	"sync"
)

// The first and the last commentsKept comments are kept, up to maxCommentLength bytes of each.
const commentsKept, maxCommentLength = 8, 1000

// Stylesheet is an <?xml-stylesheet?> instruction.
type Stylesheet struct {
	// Href is the address as written, with its references replaced. Span is its place.
	Href    string
	Span    Span
	Excerpt *Excerpt
}

// Comment is the start of a comment's text, trimmed. It may be cut within a character.
type Comment struct {
	Text  string
	Place Place
}

// Place is where something stands in relation to the root element.
type Place uint8

// The places.
const (
	BeforeRoot Place = iota
	InsideRoot
	AfterRoot
)

// commentLog keeps the first comments and a ring of the last ones, whose memory it reuses.
type commentLog struct {
	slots [2 * commentsKept]struct {
		text  []byte
		place Place
	}
	count int
}

func commentSlot(number int) int {
	if number < commentsKept {
		return number
	}
	return commentsKept + number%commentsKept
}

func (s *Scanner) keepComment(text string) {
	s.lastEvent = s.base + s.i
	slot := &s.comments.slots[commentSlot(s.comments.count)]
	s.comments.count++
	text = TrimSpace(text)
	slot.text = append(slot.text[:0], text[:min(len(text), maxCommentLength)]...)
	switch {
	case s.root == nil:
		slot.place = BeforeRoot
	case len(s.stack) > 0:
		slot.place = InsideRoot
	default:
		slot.place = AfterRoot
	}
}

// Comments are the first and the last few that have been read, in file order. Their strings are copies, not borrowed.
func (s *Scanner) Comments() []Comment {
	var comments []Comment
	count := s.comments.count
	for number := 0; number < count; number++ {
		if number == commentsKept {
			number = max(number, count-commentsKept)
		}
		slot := &s.comments.slots[commentSlot(number)]
		comments = append(comments, Comment{Text: string(slot.text), Place: slot.place})
	}
	return comments
}

var hrefPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\shref\s*=\s*("[^"]*"|'[^']*')`) })

// keepStylesheet takes the instruction between opening and the cursor, if it is the first with an address.
func (s *Scanner) keepStylesheet(opening cursor) {
	if s.Prolog.Stylesheet != nil {
		return
	}
	text := s.text(opening.i, min(s.i, opening.i+2*lookAround))
	match := hrefPattern().FindStringSubmatchIndex(text)
	if match == nil {
		return
	}
	from, to := match[2]+1, match[3]-1
	end := s.cursor
	for s.cursor = opening; s.i < opening.i+from; {
		s.step()
	}
	span := s.here(to - from)
	s.cursor = end
	href := strings.NewReplacer("&amp;", "&", "&#38;", "&", "&#038;", "&").Replace(TrimSpace(text[from:to]))
	s.Prolog.Stylesheet = &Stylesheet{Href: strings.Clone(href), Span: span, Excerpt: s.Excerpt(span)}
}
