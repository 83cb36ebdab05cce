package xmlscan

import (
	"encoding/binary"
	"math/bits"
)

const wordSize = 8

// plainEndByWords is the index of the first byte from i on that is `<`, `&`, stop, a
// control character or not ASCII. Near the end of buf it gives up, and returns
// an index that holds any byte.
func plainEndByWords(buf []byte, i int, stop byte) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	stops := ones * uint64(stop)
	for ; i < len(buf)-wordSize; i += wordSize {
		w := binary.LittleEndian.Uint64(buf[i : i+wordSize : i+wordSize])
		// Subtracting sets the high bit of the lowest byte that is too small. Bytes above it do not matter.
		found := (w | (w - ones*' ') | ((w ^ ones*'<') - ones) | ((w ^ ones*'&') - ones) | ((w ^ stops) - ones)) & highs
		if found != 0 {
			return i + bits.TrailingZeros64(found)/8
		}
	}
	return i
}
