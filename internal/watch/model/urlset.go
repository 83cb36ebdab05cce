package model

import (
	"bytes"
	"iter"
	"slices"
)

// URLSet is distinct URLs in byte order, each followed by a line feed.
type URLSet []byte

// NewURLSet uses urls as scratch space. None may hold a control character.
func NewURLSet(urls []string) URLSet {
	slices.Sort(urls)
	urls = slices.Compact(urls)
	size := len(urls)
	for _, url := range urls {
		size += len(url)
	}
	set := make(URLSet, 0, size)
	for _, url := range urls {
		set = append(append(set, url...), '\n')
	}
	return set
}

// Len counts the URLs.
func (s URLSet) Len() int { return bytes.Count(s, []byte{'\n'}) }

// All yields the URLs in order.
func (s URLSet) All() iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range bytes.Lines(s) {
			if !yield(string(line[:len(line)-1])) {
				return
			}
		}
	}
}

// Since lists what s has that old lacks, and what it has lost.
func (s URLSet) Since(old URLSet) (added, removed URLSet) {
	for len(s) > 0 && len(old) > 0 {
		ours, theirs := s.first(), old.first()
		order := bytes.Compare(ours, theirs)
		if order < 0 {
			added = append(added, ours...)
		} else if order > 0 {
			removed = append(removed, theirs...)
		}
		if order <= 0 {
			s = s[len(ours):]
		}
		if order >= 0 {
			old = old[len(theirs):]
		}
	}
	return append(added, s...), append(removed, old...)
}

func (s URLSet) first() []byte { return s[:bytes.IndexByte(s, '\n')+1] }
