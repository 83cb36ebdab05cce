package safetext_test

import (
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
)

func TestEscaping(t *testing.T) {
	for _, c := range []struct {
		escape      func(string) string
		input, want string
	}{
		{safetext.Line, "https://a.example/niño", "https://a.example/niño"},
		{safetext.Line, "a\x1b[2J\r\nb", `a\x1b[2J\r\nb`},
		{safetext.Line, "a\u202eb\u009b\xff", `a\u202eb\u009b\xff`},
		{safetext.Line, "a ##[error]b", `a ##\x5berror]b`},
		{safetext.Cell, "https://a.example/?a=1;b=2", "https://a.example/?a=1;b=2"},
		{safetext.Cell, " =1+1", "' =1+1"},
		{safetext.Cell, "a;@SUM(1)", "a;'@SUM(1)"},
		{safetext.ShellWord, "public/año.xml", "public/año.xml"},
		{safetext.ShellWord, "a b&'c'", `'a b&'\''c'\'''`},
		{safetext.ShellWord, "", "''"},
	} {
		if got := c.escape(c.input); got != c.want {
			t.Errorf("%q: got %s, want %s", c.input, got, c.want)
		}
	}
}
