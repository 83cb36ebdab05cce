package checks

import (
	"iter"
	"math"
	"strings"
	"sync"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
)

// The bounds on a log, which are far past those of a sitemap.
const (
	maxLogged     = 1_000_000
	maxLoggedText = 64 << 20
	maxLoggedURL  = 16 << 10
)

// EntryLog is a compact record of a file's entries, for what can be settled only later.
type EntryLog struct {
	rows []logRow
	// text has the URLs, each without the start that it shares with the first.
	text []byte
	// first is the start of the first URL, and common is how much of that all the URLs so far have.
	first  string
	common int
	// size counts the bytes of the whole URLs.
	size int
}

type logRow struct {
	// hash is 0 for an entry with no valid URL.
	hash         uint64
	line, column int32
	textEnd      uint32
	// shared is how many bytes of the log's first URL come before the row's text.
	shared uint8
	// pastRoot marks an entry after the root's end. A duplicate there is not reported, since the trailing content is.
	pastRoot bool
}

// LoggedEntry is an entry with a valid URL.
type LoggedEntry struct {
	// Number counts from 1.
	Number int
	Span   xmlscan.Span
	URL    string
}

var logs = sync.Pool{New: func() any { return new(EntryLog) }}

func newEntryLog() *EntryLog { return logs.Get().(*EntryLog) }

func (l *EntryLog) reset() { *l = EntryLog{rows: l.rows[:0], text: l.text[:0]} }

func (l *EntryLog) release() {
	l.reset()
	logs.Put(l)
}

func (l *EntryLog) add(hash uint64, place xmlscan.Span, url string, pastRoot bool) {
	if len(l.rows) == maxLogged {
		return
	}
	if hash == 0 || len(url) > maxLoggedURL || l.size+len(url) > maxLoggedText {
		url = ""
	}
	l.size += len(url)
	shared := l.sharedStart(url)
	url = url[shared:]
	if len(l.text)+len(url) > cap(l.text) || len(l.rows) == cap(l.rows) {
		l.text, l.rows = grow(l.text, len(url), len(l.rows)), grow(l.rows, 1, len(l.rows))
	}
	l.text = append(l.text, url...)
	// The row is filled where it stands, since copying one that was just written stalls the processor.
	l.rows = l.rows[:len(l.rows)+1]
	row := &l.rows[len(l.rows)-1]
	row.hash, row.line, row.column, row.textEnd, row.pastRoot = hash, place.Line, place.Column, uint32(len(l.text)), pastRoot
	row.shared = uint8(shared)
}

// sharedStart is how much of a URL need not be kept, which is usually its origin and often its folder.
func (l *EntryLog) sharedStart(url string) int {
	if url == "" {
		return 0
	}
	if l.first == "" {
		l.first = strings.Clone(url[:min(len(url), math.MaxUint8)])
		l.common = len(l.first)
	}
	for !strings.HasPrefix(url, l.first[:l.common]) {
		l.common--
	}
	return l.common
}

// grow makes room for n more items in s, which the given number of entries have filled so far. Once a file
// is seen to be large it makes room for a full one: memory that is never
// touched costs nothing, and copying into fresh pages costs much.
func grow[T any](s []T, n, entries int) []T {
	if len(s)+n <= cap(s) {
		return s
	}
	const large, mostForeseen = 2048, 4 << 20
	size := max(2*cap(s), len(s)+n, 64)
	if entries >= large {
		size = max(size, min((len(s)+n)*(entry.MaxEntries+entry.MaxEntries/8)/entries, mostForeseen))
	}
	return append(make([]T, 0, size), s...)
}

func (l *EntryLog) entry(i int) LoggedEntry {
	row, start := l.rows[i], uint32(0)
	if i > 0 {
		start = l.rows[i-1].textEnd
	}
	return LoggedEntry{Number: i + 1, Span: xmlscan.Span{Line: row.line, Column: row.column}, URL: l.first[:row.shared] + string(l.text[start:row.textEnd])}
}

// All yields the entries with a valid URL, in order.
func (l *EntryLog) All() iter.Seq[LoggedEntry] {
	return func(yield func(LoggedEntry) bool) {
		for i := range l.rows {
			if l.rows[i].hash == 0 {
				continue
			}
			if logged := l.entry(i); logged.URL != "" && !yield(logged) {
				return
			}
		}
	}
}

// occurrence is one that points at the entry.
func (l LoggedEntry) occurrence(rule *catalogue.Rule, cause catalogue.Cause) *findings.Occurrence {
	return &findings.Occurrence{Rule: rule, Cause: cause, Entry: l.Number, Span: l.Span, Value: l.URL, Page: l.URL}
}
