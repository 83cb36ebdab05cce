package accesslog

import "strings"

// The quick path reads the commonest line by its marks. It gives up on any other line,
// which [parser.combined] then reads. A test checks that the two give the same result.
//
//	{host} address - - [time] "GET /…" status bytes "referer" "agent" {"forwarded"}

// These are the places of a line's quotes in [marks.quotes].
const requestStart, requestEnd, refererStart, refererEnd, agentStart, agentEnd = 0, 1, 2, 3, 4, 5

// quickFrame checks all that stands from the time to the agent. The client is what comes before that.
func (p *parser) quickFrame(line string, m *marks) (client string, unixMilli int64, ok bool) {
	q := &m.quotes
	if m.count != 6 && m.count != 8 || line[q[requestEnd]-1] == '\\' || line[q[refererEnd]-1] == '\\' || line[q[agentEnd]-1] == '\\' ||
		q[agentStart] != q[refererEnd]+2 || line[q[agentStart]-1] != ' ' {
		return "", 0, false
	}
	const beforeTime, afterTime = " - - [", "] "
	timeEnd := int(q[requestStart]) - len(afterTime)
	timeAt := timeEnd - len(bracketedLayout)
	if timeAt <= len(beforeTime) || line[timeAt-len(beforeTime):timeAt] != beforeTime || line[timeEnd:timeEnd+len(afterTime)] != afterTime {
		return "", 0, false
	}
	unixMilli, ok = p.clock.bracketed(line[timeAt:timeEnd])
	ok = ok && isPlainRequest(line[q[requestStart]+1:q[requestEnd]]) && hasStatusAndSize(line[:q[refererStart]], int(q[requestEnd])+1)
	return line[:timeAt-len(beforeTime)], unixMilli, ok
}

// quickVisitor gives the time of a line that is no crawler's and names no host. Most lines are of that kind.
func (p *parser) quickVisitor(line string, m *marks) (unixMilli int64, ok bool) {
	if !m.lacksBot || m.count < 6 || !isEmptyTail(line[m.quotes[agentEnd]+1:]) {
		return 0, false
	}
	client, unixMilli, ok := p.quickFrame(line, m)
	return unixMilli, ok && isPlainField(client)
}

func (p *parser) quickCombined(line string, m *marks, r *Request) bool {
	client, unixMilli, ok := p.quickFrame(line, m)
	if !ok {
		return false
	}
	q := &m.quotes
	r.UnixMilli = unixMilli
	r.requestLine = line[q[requestStart]+1 : q[requestEnd]]
	r.Status = number(line[q[requestEnd]:][len(`" `):len(`" 200`)])
	r.agent = line[q[agentStart]+1 : q[agentEnd]]
	rest := line[q[agentEnd]+1:]
	r.tail = skipSpaces(rest)
	return (isEmptyTail(rest) || rest[0] == ' ' && !strings.Contains(rest, "[")) && r.setPlainClient(client)
}

func isEmptyTail(rest string) bool { return rest == "" || rest == ` "-"` }

// isPlainField is true of one field with no bracket, such as an IP address. A bracket might begin the time.
func isPlainField(s string) bool {
	return strings.IndexByte(s, ' ') < 0 && strings.IndexByte(s, '[') < 0
}

// isPlainRequest is true of a request that names no host.
func isPlainRequest(s string) bool {
	return len(s) >= len("POST /") && (s[:len("GET /")] == "GET /" || s[:len("POST /")] == "POST /")
}

// hasStatusAndSize reports whether text[from:] is like " 200 5120 ".
func hasStatusAndSize(text string, from int) bool {
	const sizeAt = len(" 200 ")
	s := text[from:]
	if len(s) < sizeAt+len("0 ") || s[0] != ' ' || s[sizeAt-1] != ' ' || s[len(s)-1] != ' ' {
		return false
	}
	size := s[sizeAt : len(s)-1]
	return isDigit(s[1]) && isDigit(s[2]) && isDigit(s[3]) && (endsInDigits(text[:len(text)-1], len(size)) || size == "-")
}

// endsInDigits tests up to eight bytes at once, because the processor cannot predict where a
// loop over the digits would end. s must have at least eight bytes.
func endsInDigits(s string, count int) bool {
	const eachByte = 0x0101010101010101
	if count > 8 {
		return false
	}
	values := (word(s[len(s)-8:]) ^ '0'*eachByte) >> (8 * uint(8-count))
	// A value is below 10 if it is below 16 both before and after 6 is added.
	return (values|(values+6*eachByte))&(0xf0*eachByte) == 0
}

func (r *Request) setPlainClient(client string) bool {
	r.Format = Combined
	r.Address = client
	if isPlainField(client) {
		return true
	}
	if strings.Contains(client, "[") {
		return false
	}
	host, address, _ := strings.Cut(client, " ")
	if host == "" || strings.HasSuffix(host, ",") || address == "" || !isDigit(address[0]) || strings.Contains(address, " ") {
		return false
	}
	r.Address = address
	r.setVirtualHost(host)
	return true
}
