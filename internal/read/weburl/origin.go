package weburl

import (
	"net/netip"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/idna"
)

// Origin is "scheme://host[:port]" in normal form.
type Origin string

// Scheme is "http" or "https".
func (o Origin) Scheme() string {
	scheme, _, _ := strings.Cut(string(o), "://")
	return scheme
}

// HostPort is the host, with the port unless that is the default.
func (o Origin) HostPort() string {
	_, hostPort, _ := strings.Cut(string(o), "://")
	return hostPort
}

// Host is the host name, or an IP address without brackets.
func (o Origin) Host() string {
	host, _ := cutPort(o.HostPort())
	return strings.Trim(host, "[]")
}

// SameSite reports whether two origins differ at most in scheme and a leading "www.".
func SameSite(a, b Origin) bool {
	return strings.TrimPrefix(a.HostPort(), "www.") == strings.TrimPrefix(b.HostPort(), "www.")
}

// Problem is why a text is no absolute http(s) URL.
type Problem uint8

// The problems.
const (
	None        Problem = iota
	Relative            // "/a", "a.html", "//host/a"
	NoScheme            // "example.com/a"
	SchemeTypo          // "hhtp://", "https:/", "http//"
	OtherScheme         // "ftp://", "mailto:"
	Null                // "None", "undefined/a"
	NotURL              // prose
	NoHost
	BadHost
	BadPort
)

// parseOrigin reads raw up to the end of its authority.
func parseOrigin(raw string) (end int, origin Origin, traits Traits, problem Problem) {
	if end := plainOriginEnd(raw); end > 0 {
		return end, Origin(strings.Clone(raw[:end])), 0, None
	}
	return parseAnyOrigin(raw)
}

// plainOriginEnd is the length of the commonest kind of origin: a lower-case name with a dot,
// no port, and a path after it. For any other origin it is 0.
func plainOriginEnd(raw string) int {
	rest, ok := strings.CutPrefix(raw, "https://")
	if !ok {
		rest, ok = strings.CutPrefix(raw, "http://")
	}
	size := strings.IndexByte(rest, '/')
	if !ok || size < 0 || size > maxLabelLength {
		return 0
	}
	lastLabel := 0
	for i := range size {
		if rest[i] == '.' && i > lastLabel {
			lastLabel = i + 1
		} else if notInLabel(rune(rest[i])) {
			return 0
		}
	}
	// A last label that begins with no letter may be empty, or part of an IP address.
	if lastLabel == 0 || rest[lastLabel] < 'a' {
		return 0
	}
	return len(raw) - len(rest) + size
}

func parseAnyOrigin(raw string) (end int, origin Origin, traits Traits, problem Problem) {
	scheme, defaultPort := "https", 443
	if hasPrefixFold(raw, "http://") {
		scheme, defaultPort = "http", 80
	} else if !hasPrefixFold(raw, "https://") {
		return 0, "", 0, diagnose(raw)
	}
	start := len(scheme) + len("://")
	end = len(raw)
	if i := strings.IndexAny(raw[start:], "/?#"); i >= 0 {
		end = start + i
	}
	authority := raw[start:end]
	if at := strings.LastIndexByte(authority, '@'); at >= 0 {
		authority = authority[at+1:]
		traits = Credentials
	}
	written, port := cutPort(authority)
	host, problem := normalHost(written)
	if problem != None {
		return 0, "", 0, problem
	}
	// "https://example.comhttps://example.com/a" is two URLs run together, not a host with an empty port.
	if strings.HasPrefix(raw[end:], "//") && (strings.HasSuffix(authority, "http:") || strings.HasSuffix(authority, "https:")) {
		return 0, "", 0, BadHost
	}
	if port != "" {
		number, err := strconv.ParseUint(port, 10, 16)
		if err != nil {
			return 0, "", 0, BadPort
		}
		if int(number) != defaultPort {
			host += ":" + strconv.Itoa(int(number))
		}
	}
	origin = Origin(scheme + "://" + host)
	if string(origin) != raw[:end] {
		traits |= Unusual
	}
	if !isASCII(written) {
		traits |= NonASCIIHost
	}
	return end, origin, traits, None
}

func cutPort(authority string) (host, port string) {
	if i := strings.LastIndexByte(authority, ':'); i > strings.LastIndexByte(authority, ']') {
		return authority[:i], authority[i+1:]
	}
	return authority, ""
}

const maxHostLength, maxLabelLength = 253, 63

func normalHost(host string) (string, Problem) {
	switch {
	case host == "":
		return "", NoHost
	case len(host) > 12*maxHostLength: // too long even if every letter is escaped
		return "", BadHost
	case host[0] == '[':
		address, err := netip.ParseAddr(strings.TrimSuffix(host[1:], "]"))
		if err != nil || !address.Is6() || address.Zone() != "" || !strings.HasSuffix(host, "]") {
			return "", BadHost
		}
		return "[" + address.String() + "]", None
	}
	host = Unescape(host)
	if !isASCII(host) {
		ascii, err := idna.New(idna.MapForLookup(), idna.StrictDomainName(false), idna.CheckHyphens(false)).ToASCII(host)
		if err != nil || !utf8.ValidString(host) {
			return "", BadHost
		}
		host = ascii
	}
	host = strings.ToLower(host)
	switch {
	case isNull(host):
		return "", Null
	case !isHostName(host):
		return "", BadHost
	}
	return host, None
}

func isHostName(host string) bool {
	host = strings.TrimSuffix(host, ".")
	last := ""
	for last = range strings.SplitSeq(host, ".") {
		if last == "" || len(last) > maxLabelLength || strings.ContainsFunc(last, notInLabel) {
			return false
		}
	}
	if strings.Trim(last, "0123456789") == "" {
		_, err := netip.ParseAddr(host)
		return err == nil
	}
	// "https://https://example.com" has the host "https" and an empty port.
	return len(host) <= maxHostLength && host != "http" && host != "https"
}

func notInLabel(r rune) bool {
	return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '-' && r != '_'
}

func isASCII(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf })
}

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}
