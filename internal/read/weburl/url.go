// Package weburl splits, compares and masks http(s) URLs. It judges a URL as
// written, where net/url and browsers would silently mend it, and allocates
// nothing for an ordinary one.
package weburl

import (
	"net/url"
	"strings"
)

// URL is an absolute http(s) URL with a valid host.
type URL struct {
	// Raw is the whole URL as written.
	Raw string
	// Origin is in normal form: lower case, Punycode, no default port.
	Origin Origin
	// Rest is the path, query and fragment as written.
	Rest   string
	Traits Traits
}

// Traits are what a pass over a URL noticed. A URL with none needs no closer look.
type Traits uint16

// The traits. All but the last three describe [URL.Rest].
const (
	Unsafe      Traits = 1 << iota // a space, a control character, `"`, `<` or `>`
	NonASCII                       // a byte past ASCII
	Percent                        // a `%`
	Query                          // a `?`
	Fragment                       // a `#`
	Punctuation                    // one of `[{:;&`
	DoubleSlash                    // `//`
	DotSegment                     // a segment that begins with a dot
	Credentials                    // a user name or password
	Unusual                        // the origin is not in normal form, or the path is empty
	NonASCIIHost
)

var byteTraits = func() (table [256]Traits) {
	for c := range table {
		switch {
		case c >= 0x80:
			table[c] = NonASCII
		case c <= ' ' || c == 0x7f || c == '"' || c == '<' || c == '>':
			table[c] = Unsafe
		case strings.ContainsRune("[{:;&", rune(c)):
			table[c] = Punctuation
		}
	}
	table['%'], table['?'], table['#'] = Percent, Query, Fragment
	table['/'], table['.'] = DoubleSlash, DotSegment
	return table
}()

func traitsOf(rest string) Traits {
	const positional = DoubleSlash | DotSegment
	var anywhere, afterSlash, previous Traits
	for i := range len(rest) {
		t := byteTraits[rest[i]]
		anywhere |= t
		afterSlash |= t & ((previous & DoubleSlash) * (positional / DoubleSlash))
		previous = t
	}
	return anywhere&^positional | afterSlash
}

// Parse reads one URL. The Problem is [None] if it is valid.
func Parse(raw string) (URL, Problem) {
	var u URL
	problem := new(Parser).Parse(raw, &u)
	return u, problem
}

// Parser reads many URLs, and judges an origin only when it differs from the last.
type Parser struct {
	prefix string // the last scheme and authority, as written
	origin Origin
	traits Traits
}

// Parse fills u, whose Raw and Rest are parts of raw.
func (p *Parser) Parse(raw string, u *URL) Problem {
	n := len(p.prefix)
	if n == 0 || len(raw) <= n || raw[n] != '/' || raw[:n] != p.prefix {
		end, origin, traits, problem := parseOrigin(raw)
		if problem != None {
			*u = URL{Raw: raw}
			return problem
		}
		n = end
		p.prefix, p.origin, p.traits = strings.Clone(raw[:end]), origin, traits
	}
	u.Raw, u.Origin, u.Rest = raw, p.origin, raw[n:]
	u.Traits = p.traits | traitsOf(u.Rest)
	if u.Rest == "" || u.Rest[0] != '/' {
		u.Traits |= Unusual
	}
	return None
}

// Path is the path as written, or "/" if it is empty.
func (u URL) Path() string {
	path := u.Rest
	if u.Traits&(Query|Fragment) != 0 {
		path = path[:strings.IndexAny(path, "?#")]
	}
	if path == "" {
		return "/"
	}
	return path
}

// Query is the query as written, without its `?`.
func (u URL) Query() string {
	_, query, _ := strings.Cut(u.RequestURI(), "?")
	return query
}

// RequestURI is the path and query as written.
func (u URL) RequestURI() string {
	rest, _, _ := strings.Cut(u.Rest, "#")
	if !strings.HasPrefix(rest, "/") {
		return "/" + rest
	}
	return rest
}

// String is the URL fit to send or publish: a normal origin, without
// credentials, and every unsafe byte escaped.
func (u URL) String() string {
	if strings.HasPrefix(u.Rest, "/") {
		return string(u.Origin) + Escape(u.Rest)
	}
	return string(u.Origin) + "/" + Escape(u.Rest)
}

// Resolve follows a link or redirect from u.
func (u URL) Resolve(reference string) (URL, Problem) {
	if absolute, problem := Parse(reference); problem == None && absolute.Traits&DotSegment == 0 {
		return absolute, None
	}
	base, baseErr := url.Parse(u.String())
	ref, refErr := url.Parse(Escape(reference))
	if baseErr != nil || refErr != nil {
		return URL{Raw: reference}, BadHost
	}
	return Parse(base.ResolveReference(ref).String())
}
