package robots

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"
)

// The oracle tries every rule, as a regular expression.
func TestAgreesWithRegularExpressions(t *testing.T) {
	random := rand.New(rand.NewPCG(9309, 1))
	word := func(letters string, most int) string {
		text := make([]byte, random.IntN(most))
		for i := range text {
			text[i] = letters[random.IntN(len(letters))]
		}
		return "/" + string(text)
	}
	for range 300 {
		text := "User-agent: *\n"
		weights := map[*regexp.Regexp]int{}
		for range random.IntN(30) {
			pattern, end, allow := word("aab/*", 8), []string{"", "", "$"}[random.IntN(3)], random.IntN(2)
			text += []string{"Disallow: ", "Allow: "}[allow] + pattern + end + "\n"
			weights[regexp.MustCompile("^"+strings.ReplaceAll(pattern, "*", ".*")+end)] = 2*len(pattern+end) + allow
		}
		group := Parse([]byte(text)).For(Anyone)
		for range 30 {
			uri, heaviest := word("aab/", 12), 1
			for pattern, weight := range weights {
				if pattern.MatchString(uri) {
					heaviest = max(heaviest, weight)
				}
			}
			if _, blocked := group.Blocks(uri); blocked != (heaviest%2 == 0) {
				t.Fatalf("%s: blocked = %v by\n%s", uri, blocked, text)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("User-agent: *\nDisallow: /*.php$\nAllow: /a/index.html\nSitemap: /ñ #", "/a/b.php")
	f.Add("\xef\xbbuser agent: googlebot\rdisallow /%2a\r\n", "/*")
	f.Fuzz(func(t *testing.T, text, uri string) {
		file := Parse([]byte(text))
		lines := file.Sitemaps
		for agent := range agentCount {
			if line, blocked := file.For(agent).Blocks(uri); blocked {
				lines = append(lines, line)
			}
		}
		for _, line := range lines {
			rest := line.Text
			for range line.Column - 1 {
				_, size := utf8.DecodeRuneInString(rest)
				rest = rest[size:]
			}
			if !strings.Contains(text, line.Text) || !strings.HasPrefix(rest, line.Value) {
				t.Errorf("%+v is not in its place", line)
			}
		}
	})
}
