package accesslog

import (
	"strconv"
	"strings"
)

// parser reads the lines of one file.
type parser struct {
	// header is what the last #Fields line said, or nil.
	header *header
	// last is the position in layouts of the one that read the last line, which is tried first.
	last   int
	clock  clock
	robots robots
}

// layouts each say UnknownFormat of a line that is not theirs. The first has a quick path.
var layouts = [...]func(*parser, string, *Request) Problem{
	(*parser).combined,
	(*parser).proxyManager,
	(*parser).loadBalancer,
	(*parser).json,
	(*parser).w3c,
}

// takeComment reports whether a line, which is not empty, is a comment.
func (p *parser) takeComment(line string) bool {
	if line[0] != '#' {
		return false
	}
	if names, ok := strings.CutPrefix(line, "#Fields:"); ok {
		p.header = newHeader(names)
	}
	return true
}

// parse fills r. If there is a problem, only its Robot means anything. The line's marks may be zero.
func (p *parser) parse(line string, m *marks, r *Request) Problem {
	*r = Request{}
	problem := none
	isQuick := p.last == 0 && p.quickCombined(line, m, r)
	if !isQuick {
		problem = p.parseInFull(line, r)
	}
	if r.tail != "" && r.tail != `"-"` && r.Host == "" {
		r.TrailingName = nameIn(r.tail)
	}
	if isQuick && m.lacksBot {
		return none
	}
	r.Robot = p.robots.of(r.agent)
	if problem == none && r.Robot.IsCrawler() {
		r.complete()
	}
	return problem
}

func (p *parser) parseInFull(line string, r *Request) Problem {
	*r = Request{}
	if layouts[p.last](p, line, r) == none {
		return none
	}
	for i, layout := range layouts {
		*r = Request{}
		problem := layout(p, line, r)
		if problem == none {
			p.last = i
		}
		if problem != UnknownFormat {
			return problem
		}
	}
	*r = Request{}
	return UnknownFormat
}

// complete does the work that only a crawler's request is worth.
func (r *Request) complete() {
	if r.requestLine != "" {
		r.setRequestLine(r.requestLine)
	}
	if r.query != "" {
		r.Target += "?" + strings.TrimPrefix(r.query, "?")
	}
	switch r.Format {
	case Combined, VirtualHost, ProxyManager, ALB:
		r.Target = unescapeBackslashes(r.Target)
	case CloudFront:
		r.Target = unescapeCloudFront(r.Target)
	case IIS:
		r.Target = fromWindows(r.Target)
	}
	if r.tail != "" {
		r.Forwarded = forwardedIn(r.tail)
	}
	if !strings.HasPrefix(r.Target, "/") {
		r.Target = ""
	}
}

// setRequestLine takes apart "GET /path HTTP/1.1". What a client sent may be
// anything, such as nothing or the bytes of TLS, and the log line is still sound.
func (r *Request) setRequestLine(line string) {
	method, target := cutField(line)
	if space := strings.LastIndexByte(target, ' '); space >= 0 && strings.HasPrefix(target[space+1:], "HTTP/") {
		target = target[:space]
	}
	r.Method = method
	r.setTarget(target)
}

// setTarget takes the scheme and host out of an absolute URL.
func (r *Request) setTarget(target string) {
	r.Target = target
	if target == "" || target[0] == '/' {
		return
	}
	scheme, rest, _ := strings.Cut(target, "://")
	if scheme != "http" && scheme != "https" {
		return
	}
	r.Scheme = scheme
	r.Host = rest
	r.Target = "/"
	if slash := strings.IndexByte(rest, '/'); slash >= 0 {
		r.Host = rest[:slash]
		r.Target = rest[slash:]
	}
}

// cutField gives the text up to the first space, and what follows the spaces.
func cutField(s string) (field, rest string) {
	for i := range len(s) {
		if s[i] == ' ' {
			return s[:i], skipSpaces(s[i:])
		}
	}
	return s, ""
}

func skipSpaces(s string) string {
	for s != "" && s[0] == ' ' {
		s = s[1:]
	}
	return s
}

// cutQuoted reads a field in quotes, which must end the line or have a space
// after it. If it is not whole, field is as much of it as there is.
func cutQuoted(s string) (field, rest string, whole bool) {
	if s == "" || s[0] != '"' {
		return "", "", false
	}
	for end := 1; ; end++ {
		quote := strings.IndexByte(s[end:], '"')
		if quote < 0 {
			return s[1:], "", false
		}
		end += quote
		if s[end-1] != '\\' || (end-len(strings.TrimRight(s[:end], `\`)))%2 == 0 {
			rest = s[end+1:]
			return s[1:end], skipSpaces(rest), rest == "" || rest[0] == ' '
		}
	}
}

// parseStatus gives 0 for "-" and "000", which mean that no answer was sent.
func parseStatus(s string) (status int, ok bool) {
	if len(s) != 3 {
		return 0, s == "-" || s == "0"
	}
	status = number(s)
	return status, status >= 0
}

// number is the value of a few digits, or -1.
func number(digits string) int {
	value := 0
	for i := range len(digits) {
		if !isDigit(digits[i]) {
			return -1
		}
		value = 10*value + int(digits[i]-'0')
	}
	return value
}

func isDigit(c byte) bool { return c-'0' < 10 }

// orEmpty turns the dash that stands for no value into none.
func orEmpty(field string) string {
	if field == "-" {
		return ""
	}
	return field
}

// unescapeBackslashes undoes the \xHH of nginx and Apache, and Apache's \" and \\.
func unescapeBackslashes(s string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	var out []byte
	for s != "" {
		c, _, rest, err := strconv.UnquoteChar(s, '"')
		if err != nil || s[0] != '\\' || c > 0xff {
			c, rest = rune(s[0]), s[1:]
		}
		out = append(out, byte(c))
		s = rest
	}
	return string(out)
}
