package sitelist

import (
	"regexp"
	"strings"
	"sync"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// problem is the key of the text that says why an address is no site.
type problem string

const (
	badAddress  problem = "sitelist.bad-address"
	mailAddress problem = "sitelist.mail-address"
	otherScheme problem = "sitelist.other-scheme"
	otherFile   problem = "sitelist.other-file"
	profile     problem = "sitelist.profile"
)

// found is something in a line that has the form of an address.
type found struct {
	address
	problem problem
}

const hostPattern = `(?:[\pL\pN][\pL\pN\pM_-]*(?:\.[\pL\pN][\pL\pN\pM_-]*)*|\[[0-9a-f:.]+\])`

var (
	// start matches an address up to the end of its host and port. Its groups are the scheme,
	// which may be mistyped, and what stands before the `@` of a mail address.
	start = lazyPattern(`(?i)(?:([a-z]{2,8}://|[htps]{3,7}(?:[:;]/+|//|:\\\\))(?:[^\s/@<>"]+@)?|((?:mailto:)?[\pL\pN][\pL\pN._%+-]*@))?` + hostPattern + `(?::\d+)?`)
	// continuation matches the text after a comma or a semicolon that is still part of an address.
	continuation = lazyPattern(`(?i)^(?:[\w-]+=|[\w,-]*\.(?:xml|gz|txt|php)\b)`)
	// misspeltHost matches a name that looks like a host, but may not have a real domain ending.
	misspeltHost = lazyPattern(`^(?:www\.\S+|[\p{Ll}\pN-]{2,}(?:\.[\p{Ll}\pN-]+)*\.\p{Ll}{2,})$`)
	// abbreviation matches the likes of "S.Coop" and "Dr.No", whose ending is also a real domain ending.
	abbreviation = lazyPattern(`^\p{Lu}\p{Ll}{0,2}\.\p{Lu}\p{Ll}+$`)
)

// nextAddress finds the first word of text, with its path if it has one. The end is 0 if there is none.
func nextAddress(text string) (from, to int, f found, isAddress bool) {
	match := start().FindStringSubmatchIndex(text)
	if match == nil {
		return 0, 0, found{}, false
	}
	from, to = match[0], match[1]
	host := text[from:to]
	hasScheme, isMail := match[2] >= 0, match[4] >= 0
	if isMail {
		return from, to, found{address{written: host}, mailAddress}, true
	}
	if !hasScheme && strings.HasSuffix(text[:from], "@") {
		return from, to, found{}, false
	}
	if !hasScheme && !isBareHost(host) {
		return from, to, found{address{written: host}, badAddress}, misspeltHost().MatchString(host)
	}
	to += lengthOfRest(text[to:])
	return from, to, readAddress(text[from:to], hasScheme), true
}

func isBareHost(hostAndPort string) bool {
	if !strings.ContainsAny(hostAndPort, ".:") || abbreviation().MatchString(hostAndPort) {
		return false
	}
	u, problem := weburl.Parse("http://" + hostAndPort)
	return problem == weburl.None && (weburl.IsDomain(u.Origin.Host()) || weburl.IsPrivateHost(u.Origin.Host()))
}

// lengthOfRest measures the path and query at the start of text, without the
// punctuation of the sentence or the cells that follow.
func lengthOfRest(text string) int {
	if text == "" || !strings.ContainsRune("/?#", rune(text[0])) {
		return 0
	}
	end, depth, inQuery := len(text), 0, false
	for i, c := range text {
		switch c {
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		case '?':
			inQuery = true
		}
		if depth < 0 || strings.ContainsRune(" \t<>\"|`“”«»", c) || (c == ',' || c == ';') && !continues(text[i+1:], inQuery) {
			end = i
			break
		}
	}
	return len(strings.TrimRight(text[:end], ".,;:!?*'’…(["))
}

func continues(after string, inQuery bool) bool {
	after = after[:min(len(after), maxShown)]
	isListOfNumbers := inQuery && after != "" && '0' <= after[0] && after[0] <= '9'
	return isListOfNumbers || continuation().MatchString(after)
}

// lazyPattern compiles a regular expression when it is first used, so that other commands do not pay for it at their start.
func lazyPattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
