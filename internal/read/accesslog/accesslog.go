// Package accesslog reads the access logs of web servers and CDNs. It tells each
// line's format by its content, and allocates nothing for an ordinary line.
package accesslog

import "strings"

// Request is one line of a log. Its strings are borrowed: see [Reader.BeforeReuse].
type Request struct {
	// UnixMilli is the time of the request.
	UnixMilli int64
	// Status is 0 if the server sent no answer.
	Status int
	// Host is as the log has it, perhaps with a port. It is empty if the log has none.
	Host string
	// TrailingName is a domain name that stands after the user agent, in a line with no Host.
	// It may be the host that was asked for, or only the name of a machine.
	TrailingName string
	// Address is the client's, perhaps masked or with a port.
	Address string
	Format  Format
	Robot   Robot

	// The fields below are filled in only for a crawler's request.

	// Method and Scheme are empty if the log does not have them.
	Method, Scheme string
	// Target is the path and query. It is empty if the request named none.
	Target string
	// Forwarded lists, with commas, the addresses that proxies gave for the client.
	Forwarded string

	agent, query string
	// requestLine is set if it is yet to be taken apart.
	requestLine string
	// tail is what follows the agent in a combined line.
	tail string
}

// Format is a layout of lines. One file may have several.
type Format string

// The formats.
const (
	Combined Format = "combined"
	// VirtualHost is Combined with a host first. That may be the server's own
	// name for the site, and not the one that the client asked for.
	VirtualHost  Format = "vhost-combined"
	ProxyManager Format = "nginx-proxy-manager"
	// IIS writes a space in a path as a plus sign.
	IIS        Format = "iis"
	CloudFront Format = "cloudfront"
	ALB        Format = "alb"
	Caddy      Format = "caddy"
	Cloudflare Format = "cloudflare"
)

// Problem is why a line was not read.
type Problem string

// The problems.
const (
	none Problem = ""
	// UnknownFormat is a line that looks like none of the formats.
	UnknownFormat Problem = "unknown-format"
	// Damaged is a line of a known format that is cut short, or has run into another.
	Damaged Problem = "damaged"
	TooLong Problem = "too-long"
	// NoHeader is a line of IIS with no #Fields line before it.
	NoHeader Problem = "no-header"
	NoAgent  Problem = "no-agent"
	NoTime   Problem = "no-time"
	NoTarget Problem = "no-target"
	NoStatus Problem = "no-status"
)

// IsLog reports whether head, the first few kilobytes of a text, begins an
// access log, with user agents or without.
func IsLog(head string) bool {
	const linesTried = 5
	var p parser
	tried := 0
	for line := range strings.Lines(head) {
		line = trimLine(line)
		if line == "" || p.takeComment(line) {
			continue
		}
		if problem := p.parse(line, new(marks), new(Request)); problem != UnknownFormat && problem != Damaged {
			return true
		}
		tried++
		if tried == linesTried {
			break
		}
	}
	return false
}
