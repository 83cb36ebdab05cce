package fetch

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"
)

// certify makes a certificate, signed by issuer or else by itself, that is valid between two days from now.
func certify(t *testing.T, name string, from, to int, issuer *tls.Certificate) *tls.Certificate {
	public, private, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: name}, DNSNames: []string{name},
		NotBefore: time.Now().AddDate(0, 0, from), NotAfter: time.Now().AddDate(0, 0, to),
		IsCA: issuer == nil, BasicConstraintsValid: true,
	}
	if issuer == nil {
		issuer = &tls.Certificate{Leaf: template, PrivateKey: private}
	}
	der, err := x509.CreateCertificate(rand.Reader, template, issuer.Leaf, public, issuer.PrivateKey)
	if err != nil {
		t.Fatal(err)
	}
	leaf, _ := x509.ParseCertificate(der)
	return &tls.Certificate{Certificate: [][]byte{der}, PrivateKey: private, Leaf: leaf}
}

func TestTLS(t *testing.T) {
	authority := certify(t, "authority", -9, 9, nil)
	good := certify(t, "example.com", -1, 1, authority)
	for _, c := range []struct {
		certificate *tls.Certificate
		clientAuth  tls.ClientAuthType
		insecure    bool
		want        string
	}{
		{certificate: good, want: "HTTP/2.0"},
		{certificate: certify(t, "example.com", -2, -1, authority), want: "tls/expired"},
		{certificate: certify(t, "example.com", 1, 2, authority), want: "tls/not-yet-valid"},
		{certificate: certify(t, "other.example", -1, 1, authority), want: "tls/wrong-host"},
		{certificate: certify(t, "example.com", -1, 1, nil), want: "tls/self-signed"},
		{certificate: certify(t, "example.com", -1, 1, nil), insecure: true, want: "HTTP/2.0"},
		{certificate: certify(t, "example.com", -1, 1, certify(t, "stranger", -9, 9, nil)), want: "tls/unknown-authority"},
		{certificate: good, clientAuth: tls.RequireAnyClientCert, want: "tls/handshake"},
		{want: "tls/not-tls"},
	} {
		server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { says(r.Proto)(w, r) }))
		server.Config.ErrorLog = log.New(io.Discard, "", 0)
		if c.certificate == nil {
			server.Start()
		} else {
			server.TLS = &tls.Config{Certificates: []tls.Certificate{*c.certificate}, ClientAuth: c.clientAuth}
			server.EnableHTTP2 = true
			if c.clientAuth != tls.NoClientCert {
				server.TLS.MaxVersion = tls.VersionTLS12 // under 1.3 the alert races with the request
			}
			server.StartTLS()
		}
		t.Cleanup(server.Close)
		options := new(world).options()
		options.Insecure, options.Network.Dial, options.Network.Roots = c.insecure, dialOnly(server), x509.NewCertPool()
		options.Network.Roots.AddCert(authority.Leaf)
		expect(t, open(t, "https://example.com/", options), "https://example.com/a", c.want)
	}
}
