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

// Parse reads one URL. The Problem is [None] if it is valid.
func Parse(raw string) (URL, Problem) {
	end, origin, traits, problem := parseOrigin(raw)
	if problem != None {
		return URL{Raw: raw}, problem
	}
	var u URL
	u.fill(raw, end, origin, traits)
	return u, None
}

// IsZero reports whether u holds no address, as for a local file that is published at an unknown place.
func (u URL) IsZero() bool { return u.Origin == "" }

// Parser reads many URLs, and judges each origin once: there are a few, when
// every language of a site has a domain.
type Parser struct {
	known  [12]knownOrigin
	oldest int
}

type knownOrigin struct {
	written string // the scheme and authority
	origin  Origin
	traits  Traits
}

// Judge reports whether raw is valid, without splitting it.
func (p *Parser) Judge(raw string) Problem {
	_, problem := p.originOf(raw)
	return problem
}

func (p *Parser) originOf(raw string) (*knownOrigin, Problem) {
	for i := range p.known {
		known := &p.known[i]
		if n := len(known.written); n > 0 && len(raw) > n && raw[n] == '/' && raw[:n] == known.written {
			return known, None
		}
	}
	end, origin, traits, problem := parseOrigin(raw)
	if problem != None {
		return nil, problem
	}
	written := string(origin)
	if traits&Unusual != 0 {
		written = strings.Clone(raw[:end])
	}
	known := &p.known[p.oldest]
	*known = knownOrigin{written, origin, traits}
	p.oldest = (p.oldest + 1) % len(p.known)
	return known, None
}

// Parse fills u, whose Raw and Rest are parts of raw.
func (p *Parser) Parse(raw string, u *URL) Problem {
	known, problem := p.originOf(raw)
	if problem != None {
		*u = URL{Raw: raw}
		return problem
	}
	u.fill(raw, len(known.written), known.origin, known.traits)
	return None
}

func (u *URL) fill(raw string, originEnd int, origin Origin, traits Traits) {
	u.Raw, u.Origin, u.Rest = raw, origin, raw[originEnd:]
	u.Traits = traits | traitsOf(raw, originEnd)
	if u.Rest == "" || u.Rest[0] != '/' {
		u.Traits |= Unusual
	}
}

// Path is the path as written, or "/" if it is empty.
func (u URL) Path() string {
	path := u.Rest
	if u.Traits&(Query|Fragment) != 0 {
		path, _, _ = strings.Cut(path, "#")
		path, _, _ = strings.Cut(path, "?")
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
	rest := u.Rest
	if u.Traits&Fragment != 0 {
		rest, _, _ = strings.Cut(rest, "#")
	}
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
