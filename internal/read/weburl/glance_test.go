package weburl

import (
	"strings"
	"testing"
)

func TestAGlanceMissesNoByteAndNoSegmentInAnyPlace(t *testing.T) {
	pieces := []string{"//", "/.", "/undefined"}
	for c := range 256 {
		pieces = append(pieces, string([]byte{byte(c)}))
	}
	for _, piece := range pieces {
		for before := range 36 {
			for _, after := range []int{0, 1, 15, 16, 17} {
				rest := strings.Repeat("a", before) + piece + strings.Repeat("Z", after)
				want := traitsOfBytes(rest) | segmentTraits(rest)
				for _, origin := range []string{"", "https://shop.example.com"} {
					if got := traitsOf(origin+rest, len(origin)) &^ OddEscape; got != want {
						t.Fatalf("%q after %q: got %b, want %b", rest, origin, got, want)
					}
				}
			}
		}
	}
}
