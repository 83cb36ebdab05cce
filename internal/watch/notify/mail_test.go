package notify_test

import (
	"context"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"io"
	"mime"
	"mime/quotedprintable"
	"net"
	"net/http/httptest"
	"net/mail"
	"net/textproto"
	"strings"
	"testing"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

// mailServer is a pretend one, for the ways in which servers differ and fail.
type mailServer struct {
	// offers are its extensions, and implicitTLS says that it speaks TLS from the start.
	offers      []string
	implicitTLS bool
	// hangsUpOn is the line, or the start of the reply, at which it closes the connection.
	hangsUpOn string
	// heard gets what the client said in each session.
	heard chan string
}

func (s *mailServer) start(t *testing.T) (hostPort string) {
	t.Helper()
	certified := httptest.NewTLSServer(nil)
	certified.Close()
	secure := &tls.Config{Certificates: certified.TLS.Certificates}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	s.heard = make(chan string, 9)
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			s.heard <- s.talk(conn, secure)
			_ = conn.Close()
		}
	}()
	return listener.Addr().String()
}

func (s *mailServer) talk(raw net.Conn, secure *tls.Config) string {
	var heard strings.Builder
	conn := textproto.NewConn(raw)
	if s.implicitTLS {
		conn = textproto.NewConn(tls.Server(raw, secure))
	}
	ask := func(reply string) string {
		if reply == s.hangsUpOn || conn.PrintfLine("%s", reply) != nil {
			return ""
		}
		line, _ := conn.ReadLine()
		heard.WriteString(line + "\n")
		return line
	}
	for line := ask("220 ready"); line != "" && line != s.hangsUpOn; {
		switch verb, _, _ := strings.Cut(line, " "); {
		case verb == "EHLO":
			line = ask("250-hello\r\n250-" + strings.Join(append(s.offers, "HELP"), "\r\n250-") + "\r\n250 8BITMIME")
		case verb == "STARTTLS":
			_ = conn.PrintfLine("220 go on")
			conn = textproto.NewConn(tls.Server(raw, secure))
			line, _ = conn.ReadLine()
		case line == "AUTH LOGIN":
			ask("334 VXNlcm5hbWU6")
			ask("334 UGFzc3dvcmQ6")
			line = ask("235 welcome")
		case verb == "AUTH":
			line = ask("235 welcome")
		case strings.Contains(line, "gone@"):
			line = ask("550 no such user")
		case verb == "DATA":
			_ = conn.PrintfLine("354 go on")
			data, _ := conn.ReadDotBytes()
			heard.Write(data)
			line = ask("250 queued")
		case verb == "QUIT":
			line = ask("221 bye")
		default:
			line = ask("250 ok")
		}
	}
	return heard.String()
}

func TestEachRecipientGetsAWellFormedEmailOfTheirOwn(t *testing.T) {
	var server mailServer
	destinations := parse(t, "smtp://"+server.start(t)+"/?from=watch@example.com&to=ana+seo@example.com,gone@example.com&subject=[SEO]&fromname=Vig%C3%ADa")
	if err := destinations[0].Send(t.Context(), sample, words.Spanish, "https://w/5"); err != nil {
		t.Fatal(err)
	}
	if err := destinations[1].Send(t.Context(), sample, words.Spanish, ""); err == nil || destinations[0].Fingerprint == destinations[1].Fingerprint {
		t.Errorf("the unknown recipient gave %v", err)
	}
	_, data, _ := strings.Cut(strings.Replace(<-server.heard, "QUIT\n", "", 1), "DATA\n")
	message, err := mail.ReadMessage(strings.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"Subject": "[SEO] un error añadido", "To": "<ana+seo@example.com>", "From": "Vigía <watch@example.com>", "Content-Transfer-Encoding": "quoted-printable",
	} {
		if got, _ := new(mime.WordDecoder).DecodeHeader(message.Header.Get(name)); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
	body, _ := io.ReadAll(quotedprintable.NewReader(message.Body))
	id := message.Header.Get("Message-ID")
	if strings.TrimSpace(string(body)) != sample.Texts["es"]+"\nhttps://w/5" || strings.Contains(data, "ñ") || !strings.HasPrefix(id, "<A1.") || !strings.HasSuffix(id, "@example.com>") {
		t.Errorf("got %s", data)
	}
}

func TestEachOptionOfAnAddressKeepsItsMeaning(t *testing.T) {
	encoded := func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }
	plain, login := "AUTH PLAIN "+encoded("\x00me\x00p@ss"), "AUTH LOGIN\n"+encoded("me")+"\n"+encoded("p@ss")
	both := []string{"STARTTLS", "AUTH LOGIN PLAIN"}
	for name, test := range map[string]struct {
		server      mailServer
		query, says string
	}{
		"STARTTLS and a password": {mailServer{offers: both}, "skiptlsverify=yes", "STARTTLS\n" + plain},
		"only LOGIN":              {mailServer{offers: []string{"STARTTLS", "AUTH LOGIN XOAUTH2"}}, "skiptlsverify=yes", "STARTTLS\n" + login},
		"LOGIN by choice":         {mailServer{offers: both}, "skiptlsverify=yes&auth=Login", login},
		"TLS from the start":      {mailServer{offers: both, implicitTLS: true}, "skiptlsverify=yes&encryption=ImplicitTLS", "EHLO localhost\n" + plain},
		"no STARTTLS":             {mailServer{offers: both}, "starttls=no&clienthost=watch.example", "EHLO watch.example\n" + plain},
		"no password":             {mailServer{}, "auth=None&usehtml=yes&timeout=5s", "EHLO localhost\nMAIL"},
		"a token":                 {mailServer{offers: both}, "skiptlsverify=yes&auth=OAuth2", "AUTH XOAUTH2"},
		"an unknown certificate":  {mailServer{offers: both}, "", ""},
		"STARTTLS is required":    {mailServer{}, "requirestarttls=yes", ""},
	} {
		t.Run(name, func(t *testing.T) {
			err := parse(t, "smtp://me:p%40ss@"+test.server.start(t)+"/?fromAddress=a@example.com&toAddresses=root&"+test.query)[0].Send(t.Context(), sample, words.English, "")
			heard := <-test.server.heard
			if (err == nil) != (test.says != "") || !strings.Contains(heard, test.says) || err != nil && strings.Contains(heard, "AUTH") {
				t.Errorf("got %v after:\n%s", err, heard)
			}
		})
	}
}

func TestAHangUpAfterTheMessageIsToldFromOneBeforeIt(t *testing.T) {
	for hangsUpOn, want := range map[string]model.DeliveryState{"QUIT": model.Delivered, "250 queued": model.Unconfirmed, "DATA": ""} {
		server := mailServer{hangsUpOn: hangsUpOn}
		err := parse(t, "smtp://"+server.start(t)+"/?from=a@example.com&to=b@example.com")[0].Send(t.Context(), sample, words.English, "")
		got := &model.SendError{Ends: model.Delivered}
		errors.As(err, &got)
		if got.Ends != want {
			t.Errorf("a hang-up on %s gave %#v", hangsUpOn, got)
		}
	}
}

func TestASilentMailServerIsGivenUpOn(t *testing.T) {
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer silent.Close()
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(50*time.Millisecond, cancel)
	if err := parse(t, "smtp://"+silent.Addr().String()+"/?from=a@example.com&to=b@example.com")[0].Send(ctx, sample, words.English, ""); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
