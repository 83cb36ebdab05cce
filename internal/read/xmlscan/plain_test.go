package xmlscan

import (
	"bytes"
	"testing"
)

func TestPlainEndFindsEveryByteInEveryPlace(t *testing.T) {
	const length, giveUp = 64, 16
	for name, find := range map[string]func([]byte, int, byte) int{"this machine's": plainEnd, "portable": plainEndByWords} {
		for c := range 256 {
			stops := c < ' ' || c >= 0x80 || c == '<' || c == '&' || c == ']'
			for from := range 3 {
				for at := from; at < length; at++ {
					buf := bytes.Repeat([]byte{'a'}, length)
					buf[at] = byte(c)
					want := length
					if stops {
						want = at
					}
					if got := find(buf, from, ']'); got >= length || got > want || got < min(want, length-giveUp) {
						t.Fatalf("%s: %#x at %d, from %d: got %d", name, c, at, from, got)
					}
				}
			}
		}
	}
}
