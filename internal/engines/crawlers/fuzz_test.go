package crawlers

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// A file that is accepted has networks that can match, and they read the same as a plain list.
func FuzzReadRanges(f *testing.F) {
	f.Add(`{"creationTime":"2026-01-01","prefixes":[{"ipv4Prefix":"192.0.2.0/27"},{"ipv6Prefix":"2001:db8::/64"}]}`)
	f.Add("\ufeff# Ours\r\n192.0.2.7 198.51.100.9/24\r\n2001:db8::1 # one\r\n")
	f.Fuzz(func(t *testing.T, file string) {
		ranges, err := ReadRanges(strings.NewReader(file))
		if err != nil {
			return
		}
		var list strings.Builder
		for _, network := range ranges {
			if !network.Contains(network.Addr()) {
				t.Errorf("%v does not contain its own address", network)
			}
			fmt.Fprintln(&list, network)
		}
		if again, err := ReadRanges(strings.NewReader(list.String())); err != nil || !slices.Equal(again, ranges) {
			t.Errorf("%v, written as a list, gives %v (%v)", ranges, again, err)
		}
	})
}
