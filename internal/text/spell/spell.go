// Package spell finds the word that a typo was meant to be.
package spell

import (
	"strings"
	"unicode/utf8"
)

// Nearest is the candidate closest to word, whatever the case, and the first
// of them on a tie. It reports false when none is close enough to suggest:
// within one edit for every three letters of word.
func Nearest(word string, candidates []string) (string, bool) {
	length := utf8.RuneCountInString(word)
	nearest, found, allowed := "", false, length/3
	for _, candidate := range candidates {
		// The lengths alone rule out most, and keep a huge word cheap.
		if gap := utf8.RuneCountInString(candidate) - length; max(gap, -gap) > allowed {
			continue
		}
		if edits := distance(fold(word), fold(candidate)); edits <= allowed {
			nearest = candidate
			found = true
			allowed = edits - 1
		}
	}
	return nearest, found
}

func fold(word string) []rune { return []rune(strings.ToLower(word)) }

// distance counts the insertions, deletions, replacements and swaps of
// neighbours that turn a into b.
func distance(a, b []rune) int {
	older, last, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range last {
		last[j] = j
	}
	for i := range a {
		row[0] = i + 1
		for j := range b {
			replace := last[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, last[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
		older, last, row = last, row, older
	}
	return last[len(b)]
}
