package page

import (
	"bytes"
	"encoding/binary"

	"golang.org/x/net/html/atom"
)

// afterLastSetting is an offset inside the last thing that looks like a meta, link or base tag.
func afterLastSetting(markup []byte) int {
	const step, nameLength = 8, len("meta")
	for end := len(markup); end > 0; end -= step {
		start := max(end-step, 0)
		if start+step+nameLength <= len(markup) && !mayOpenSetting(markup[start:], markup[start+nameLength:]) {
			continue
		}
		for at := end; at > start; at-- {
			if markup[at-1] == '<' && isSetting(tagOf(markup[at:])) {
				return at
			}
		}
	}
	return 0
}

func isSetting(tag atom.Atom) bool { return tag == atom.Meta || tag == atom.Link || tag == atom.Base }

// mayOpenSetting looks at eight places at once. It is true if some place has a "<" in
// openers, and in enders the last letter of "meta", "link" or "base". It is seldom true otherwise.
func mayOpenSetting(openers, enders []byte) bool {
	const each = 0x0101010101010101
	// The letters a, e and k, in either case, are among the eight that have these bits.
	const letterBits, letter = 0xd1 * each, 0x41 * each
	differs := (binary.LittleEndian.Uint64(openers) ^ '<'*each) | (binary.LittleEndian.Uint64(enders)&letterBits ^ letter)
	return (differs-each)&^differs&(0x80*each) != 0
}

// afterLast is the offset past the last occurrence of word, or 0. It searches forward, which is many times faster.
func afterLast(markup []byte, word string) (last int) {
	for {
		skipped := bytes.Index(markup[last:], []byte(word))
		if skipped < 0 {
			return last
		}
		last += skipped + len(word)
	}
}
