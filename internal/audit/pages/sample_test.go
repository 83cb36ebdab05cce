package pages

import (
	"strings"
	"testing"
)

func TestSample(t *testing.T) {
	for _, c := range []struct {
		files string // a letter for each page
		n     int
		want  string
	}{
		{"abc de", 0, "abcde"},
		{"abc de", 99, "abcde"},
		{"abcdefgh", 4, "aceg"},
		{"abcdefgh ijkl", 4, "aeik"},
		{"a bcdefg  hijklm", 7, "abdfhjl"},
		{"ab cd ef gh", 2, "ae"},
		{"abc def", 3, "abd"},
	} {
		var byFile [][]string
		for file := range strings.SplitSeq(c.files, " ") {
			byFile = append(byFile, strings.Split(file, ""))
		}
		if got := strings.Join(sample(byFile, c.n), ""); got != c.want {
			t.Errorf("%d of %q gives %q, want %q", c.n, c.files, got, c.want)
		}
	}
}
