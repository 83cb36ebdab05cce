package accesslog

import "strings"

// The tail of a combined line is the fields that a server's owner has added after the user agent.

// forwardedIn finds a list of addresses in a tail. An address with a port is that of the server behind a proxy.
func forwardedIn(tail string) string {
	for tail != "" {
		field, rest, quoted := cutQuoted(tail)
		if !quoted {
			field, rest = cutField(tail)
			if strings.HasSuffix(field, ",") {
				field = tail
			}
		}
		hasPort := strings.Count(field, ":") == 1
		if isAddressList(field) && !hasPort {
			return field
		}
		tail = rest
	}
	return ""
}

// nameIn finds the first domain name in a tail. The name may have quotes, or a label as in host="example.com".
func nameIn(tail string) string {
	for tail != "" {
		var field string
		field, tail = cutField(tail)
		field = strings.Trim(field[strings.IndexByte(field, '=')+1:], `"`)
		if isHostName(field) && !isAddressList(strings.TrimSuffix(field, ",")) {
			return field
		}
	}
	return ""
}
