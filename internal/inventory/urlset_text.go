package inventory

import (
	"bufio"
	"io"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// The stored form of a set is its keys in order, each followed by a line feed.
// Databases hold it, so it never changes.

// WriteKeys writes the stored form of the set.
func (s *URLSet) WriteKeys(w io.Writer) error {
	out := bufio.NewWriter(w) // It keeps its first error for Flush.
	for key := range s.Keys() {
		_, _ = out.WriteString(key)
		_ = out.WriteByte('\n')
	}
	return out.Flush()
}

// ParseKeys reads the stored form of a set.
func ParseKeys(text string) *URLSet {
	set := &URLSet{blocks: []string{text}, rows: make([]row, 0, strings.Count(text, "\n"))}
	offset := 0
	for line := range strings.Lines(text) {
		set.rows = append(set.rows, row{offset: uint32(offset), keySize: uint32(len(strings.TrimSuffix(line, "\n")))})
		offset += len(line)
	}
	return set
}

// WithCurrentKeys makes a stored set fit to compare, and reports whether any key
// changed. A key that the first release stored may hold a raw bracket or a second `#`.
func (s *URLSet) WithCurrentKeys() (*URLSet, bool) {
	var parser weburl.Parser
	current := func(key string) string {
		if strings.ContainsAny(key, "[]#") && parser.Judge(key) == weburl.None {
			return keyOf(&parser, key)
		}
		return key
	}
	isOutdated := func(r row) bool { return current(s.keyOf(r)) != s.keyOf(r) }
	if s.Len() == 0 || !slices.ContainsFunc(s.rows, isOutdated) {
		return s, false
	}
	var builder URLSetBuilder
	for key := range s.Keys() {
		builder.rows.Add(builder.store(Page{Key: current(key)}))
	}
	return builder.Build(), true
}
