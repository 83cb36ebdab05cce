package weburl

import (
	"golang.org/x/net/idna"

	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
)

// Spoken is an address as people read it, with its secrets masked: "ñandú.es/tienda/".
func Spoken(address string) string {
	address = MaskTokens(address)
	url, problem := Parse(address)
	if problem != None {
		return safetext.Line(address)
	}
	host := url.Origin.HostPort()
	if decoded, err := idna.Punycode.ToUnicode(host); err == nil {
		host = decoded
	}
	if url.Origin.Scheme() == "http" {
		host = "http://" + host
	}
	// Escapes are decoded, unless they are not UTF-8.
	if decoded := Unescape(host + url.Rest); safetext.Line(decoded) == decoded {
		return decoded
	}
	return safetext.Line(host + url.Rest)
}
