package fetch

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"net"
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// stage is how far a request has come.
type stage int32

const (
	connecting stage = iota
	handshaking
	awaitingReply
	readingHeader
	readingBody
)

func fail(problem fetched.Problem, cause, detail string) *fetched.Failure {
	return &fetched.Failure{Problem: problem, Cause: cause, Detail: weburl.Redact(detail)}
}

// diagnose names an error of the HTTP transport.
func diagnose(err error, reached stage, proxied bool) *fetched.Failure {
	failure, fromDialer := errors.AsType[*fetched.Failure](err)
	netErr, fromNetwork := errors.AsType[*net.OpError](err)
	switch {
	case proxied && (reached == connecting || fromNetwork && netErr.Op == "proxyconnect"):
		return fail(fetched.ConnectionFailed, "proxy", innermost(err))
	case fromDialer:
		return failure
	case reached == connecting:
		return fail(fetched.ConnectionFailed, "unreachable", innermost(err))
	// Under TLS 1.3 the server's objection comes after the handshake seems done.
	case reached == handshaking, reached == awaitingReply && fromNetwork && netErr.Op == "remote error":
		return diagnoseTLS(err)
	case reached == readingBody && strings.Contains(err.Error(), "chunk"):
		return fail(fetched.InvalidResponse, "chunks", "")
	case reached == readingBody, reached == readingHeader && (fromNetwork || errors.Is(err, io.ErrUnexpectedEOF)):
		return fail(fetched.ConnectionLost, "mid-reply", "")
	case reached == readingHeader:
		return fail(fetched.InvalidResponse, "not-http", innermost(err))
	// net/http has no error value for a server that speaks before it is asked.
	case strings.Contains(err.Error(), "readLoopPeekFailLocked: %!w(<nil>)"):
		return fail(fetched.InvalidResponse, "not-http", "unsolicited response")
	default:
		return fail(fetched.ConnectionLost, "before-reply", "")
	}
}

func diagnoseTLS(err error) *fetched.Failure {
	if _, ok := errors.AsType[tls.RecordHeaderError](err); ok {
		return fail(fetched.TLSFailed, "not-tls", "")
	}
	rejected, ok := errors.AsType[*tls.CertificateVerificationError](err)
	if !ok || len(rejected.UnverifiedCertificates) == 0 {
		return fail(fetched.TLSFailed, "handshake", innermost(err))
	}
	// The cause is read from the certificates, because the type of the error depends on the system.
	leaf := rejected.UnverifiedCertificates[0]
	_, wrongHost := errors.AsType[x509.HostnameError](err)
	_, unknownAuthority := errors.AsType[x509.UnknownAuthorityError](err)
	switch now := time.Now(); {
	case now.After(leaf.NotAfter):
		return fail(fetched.TLSFailed, "expired", leaf.NotAfter.UTC().Format(time.DateOnly))
	case now.Before(leaf.NotBefore):
		return fail(fetched.TLSFailed, "not-yet-valid", leaf.NotBefore.UTC().Format(time.DateOnly))
	case wrongHost:
		return fail(fetched.TLSFailed, "wrong-host", namesOf(leaf))
	case bytes.Equal(leaf.RawIssuer, leaf.RawSubject):
		return fail(fetched.TLSFailed, "self-signed", "")
	case unknownAuthority:
		return fail(fetched.TLSFailed, "unknown-authority", leaf.Issuer.String())
	default:
		return fail(fetched.TLSFailed, "certificate", innermost(err))
	}
}

func namesOf(certificate *x509.Certificate) string {
	const shown = 3
	switch names := certificate.DNSNames; {
	case len(names) > shown:
		return strings.Join(names[:shown], ", ") + "…"
	case len(names) > 0:
		return strings.Join(names, ", ")
	case len(certificate.IPAddresses) > 0:
		return certificate.IPAddresses[0].String()
	default:
		return certificate.Subject.String()
	}
}

// innermost is the text of the root cause. The outer errors name local ports,
// which would make two runs differ.
func innermost(err error) string {
	const maxLength = 120
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	text := err.Error()
	if len(text) > maxLength {
		return strings.ToValidUTF8(text[:maxLength], "") + "…"
	}
	return text
}
