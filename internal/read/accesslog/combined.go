package accesslog

import "strings"

// combined reads the format of nginx and Apache, in which the parts in braces are optional:
//
//	{host} address ident user [time] "request" status bytes {host} "referer" "agent" {"forwarded"} {more}
func (p *parser) combined(line string, r *Request) Problem {
	client, rest, ok := p.cutAtTime(line, r)
	if !ok || client == "" {
		return UnknownFormat
	}
	r.Format = Combined
	r.setClient(client)
	if !strings.HasPrefix(rest, `"`) {
		// Some hosting companies put a duration or the host before the request.
		quote := strings.IndexByte(rest, '"')
		if quote < 0 || strings.Contains(rest[:quote], "[") {
			return UnknownFormat
		}
		if field, _ := cutField(rest); isHostName(field) {
			r.Host = field
		}
		rest = rest[quote:]
	}
	request, rest, ok := cutQuoted(rest)
	if !ok {
		return Damaged
	}
	r.setRequestLine(request)
	status, rest := cutField(rest)
	size, rest := cutField(rest)
	r.Status, ok = parseStatus(status)
	if !ok || size == "" || size != "-" && strings.Trim(size, "0123456789") != "" {
		return Damaged
	}
	if rest != "" && rest[0] != '"' {
		var field string
		field, rest = cutField(rest)
		if isHostName(field) {
			r.Host = field
		}
	}
	return p.refererAndAgent(rest, r)
}

func (p *parser) refererAndAgent(rest string, r *Request) Problem {
	_, afterReferer, ok := cutQuoted(rest)
	switch {
	case !strings.Contains(rest, `"`), ok && afterReferer == "":
		return NoAgent
	case !ok:
		return Damaged
	}
	r.agent, r.tail, ok = cutQuoted(afterReferer)
	if !ok {
		return Damaged
	}
	if r.tail != "" {
		if _, _, hasRunOn := p.cutAtTime(r.tail, new(Request)); hasRunOn {
			return Damaged
		}
	}
	return none
}

// cutAtTime finds the first time in brackets, and sets it. A user's name or an IPv6 host may have brackets too.
func (p *parser) cutAtTime(line string, r *Request) (before, after string, found bool) {
	const shortest, longest = len("2006-01-02T15:04:05Z"), len("02/Jan/2006:15:04:05.000000 -0700")
	const mostBrackets = 4
	at := 0
	for range mostBrackets {
		bracket := strings.IndexByte(line[at:], '[')
		if bracket < 0 {
			break
		}
		at += bracket + 1
		size := strings.IndexByte(line[at:], ']')
		if size < shortest || size > longest {
			continue
		}
		r.UnixMilli, found = p.clock.bracketed(line[at : at+size])
		if found {
			return line[:at-1], skipSpaces(line[at+size+1:]), !strings.Contains(line[:at], `{"`)
		}
	}
	return "", "", false
}

// setClient reads all that stands before the time.
func (r *Request) setClient(client string) {
	first, rest := cutField(client)
	if rest == "- - " {
		r.Address = first
		return
	}
	if strings.HasSuffix(first, ",") {
		r.Address, _, _ = strings.Cut(client, " - ")
		return
	}
	second, afterSecond := cutField(rest)
	third, afterThird := cutField(afterSecond)
	switch {
	case isAddressList(second), third == "-" && afterThird != "" && (second != "-" || !isAddressList(first)):
		r.setVirtualHost(first)
		r.Address, _, _ = strings.Cut(rest, " - ")
		r.Address = strings.TrimSpace(r.Address)
	case second == "-" || afterThird == "":
		r.Address = first
		if isHostName(second) {
			r.Host = second
		}
	default:
		r.setLabelledClient(client)
	}
}

// setLabelledClient reads from the end, because syslog and Docker put words of their own first.
func (r *Request) setLabelledClient(client string) {
	fields := strings.Fields(client)
	const addressFromEnd = 3
	at := len(fields) - addressFromEnd
	if at < 1 {
		return
	}
	r.Address = fields[at]
	if isHostName(fields[at-1]) {
		r.setVirtualHost(fields[at-1])
	}
}

func (r *Request) setVirtualHost(host string) {
	// An underscore is the name of nginx's server for all hosts. A label such as "nginx:" or "web-1|" is no host.
	if host == "-" || host == "_" || strings.HasPrefix(host, "_:") || strings.HasSuffix(host, ":") || strings.HasSuffix(host, "|") {
		return
	}
	r.Format = VirtualHost
	r.Host = host
	r.Scheme = schemeOfPort(host[strings.LastIndexByte(host, ':')+1:])
}

func schemeOfPort(port string) string {
	switch port {
	case "80":
		return "http"
	case "443":
		return "https"
	}
	return ""
}

// isHostName tells a domain name, perhaps with a port, from a number, an address or a label.
func isHostName(field string) bool {
	dot := strings.LastIndexByte(field, '.')
	return dot > 0 && dot+2 < len(field) && (field[dot+1]|0x20)-'a' < 26 && !strings.HasSuffix(field, ":") && !strings.ContainsAny(field, "=/@")
}

// isAddressList reports whether field looks like one or more IP addresses, perhaps masked with an x.
func isAddressList(field string) bool {
	separators := 0
	for i := range len(field) {
		switch c := field[i]; {
		case c == '.' || c == ':':
			separators++
		case !isDigit(c) && (c|0x20)-'a' >= 6 && c|0x20 != 'x' && c != ',' && c != ' ':
			return false
		}
	}
	return separators >= 2
}
