package notify

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/url"
	"os"
	"slices"
	"strings"

	smtpurl "github.com/nicholas-fedor/shoutrrr/pkg/services/email/smtp"
	"github.com/wneessen/go-mail"
	"github.com/wneessen/go-mail/smtp"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

// MailServer is an smtp:// address. shoutrrr reads it, so that each of its
// options keeps its meaning, and go-mail does the sending.
type MailServer struct {
	*smtpurl.Config
	// wantsLogin says that the address has auth=login, which shoutrrr does not know.
	wantsLogin bool
}

func email(given *url.URL) ([]Destination, error) {
	known, query := *given, given.Query()
	var server MailServer
	for name := range query {
		if strings.EqualFold(name, "auth") && strings.EqualFold(query.Get(name), "login") {
			server.wantsLogin = true
			query.Del(name)
			known.RawQuery = query.Encode()
		}
	}
	var parsed smtpurl.Service
	if parsed.Initialize(&known, nil) != nil || slices.Contains(parsed.Config.ToAddresses, "") {
		return nil, words.Fail("alert.bad-smtp")
	}
	server.Config = parsed.Config
	var destinations []Destination
	for _, to := range server.ToAddresses {
		destinations = append(destinations, server.destination(to))
	}
	return destinations, nil
}

// ParseMailServer reads the value of --smtp, an smtp:// address that needs no recipient.
func ParseMailServer(text string) (*MailServer, error) {
	address, err := url.Parse(strings.TrimSpace(text))
	if err == nil && address.Scheme == "smtp" {
		address.RawQuery += "&to=nobody" // shoutrrr asks for one
		if destinations, err := email(address); err == nil {
			return MailServerAmong(destinations), nil
		}
	}
	return nil, words.Fail("clients.notify.bad-smtp")
}

// WithDefaultName gives a copy whose sender has that name, unless the address names one. The
// original may belong to a --notify address, whose own mail keeps its sender.
func (s MailServer) WithDefaultName(name string) *MailServer {
	s.Config = new(*s.Config)
	s.FromName = cmp.Or(s.FromName, name)
	return &s
}

// MailServerAmong is the server of the first destination that is a mailbox, or nil.
func MailServerAmong(destinations []Destination) *MailServer {
	for _, destination := range destinations {
		if destination.mail != nil {
			return destination.mail
		}
	}
	return nil
}

func (s MailServer) destination(to string) Destination {
	destination := Destination{
		Name: mailbox(to, s.Host),
		// The server is left out, so that queued alerts are still sent after a wrong server is corrected.
		Fingerprint: fingerprint("smtp", to),
		send:        func(ctx context.Context, m message) error { return s.send(ctx, to, m) },
		mail:        &s,
	}
	if s.Password != "" {
		destination.secrets = []string{s.Password}
	}
	return destination
}

// mailbox restores a "+" that was read from the query as a space. It adds the server's host to a name that has no "@".
func mailbox(written, host string) string {
	written = strings.ReplaceAll(strings.TrimSpace(written), " ", "+")
	if !strings.Contains(written, "@") {
		return written + "@" + host
	}
	return written
}

func (s MailServer) compose(to string, m message) (*mail.Msg, error) {
	from := mailbox(s.FromAddress, s.Host)
	_, domain, _ := strings.Cut(from, "@")
	headline, _, _ := strings.Cut(m.text, "\n")
	letter := mail.NewMsg(mail.WithEncoding(mail.EncodingQP), mail.WithNoDefaultUserAgent())
	letter.Subject(strings.TrimSpace(s.Subject + " " + headline))
	// It is the same in every attempt, so that a mailbox can drop a second copy.
	letter.SetMessageIDWithValue(m.ID + "." + fingerprint(to) + "@" + domain)
	letter.SetGenHeader("Auto-Submitted", "auto-generated")
	letter.SetDate()
	letter.SetBodyString(mail.TypeTextPlain, m.textWithLink())
	if file := m.attachment; file.Name != "" {
		if err := letter.AttachReader(file.Name, strings.NewReader(file.HTML), mail.WithFileContentType("text/html; charset=utf-8")); err != nil {
			return nil, err
		}
	}
	return letter, errors.Join(letter.FromFormat(cmp.Or(s.FromName, "sitemapctl"), from), letter.To(mailbox(to, s.Host)))
}

func (s MailServer) send(ctx context.Context, to string, m message) error {
	letter, err := s.compose(to, m)
	if err != nil {
		return err
	}
	// The library has deadlines but takes no context once it is connected, so the end of ours closes the connection.
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	client, err := mail.NewClient(s.Host, s.options(ctx)...)
	if err != nil {
		return err
	}
	session, err := client.DialToSMTPClientWithContext(ctx)
	if err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	err = client.SendWithSMTPClient(session, letter)
	if letter.IsDelivered() {
		_ = client.CloseWithSMTPClient(session) // The server has the message, however the session ends.
		return nil
	}
	if failure, ok := errors.AsType[*mail.SendError](err); ok && failure.Reason == mail.ErrSMTPDataClose && failure.ErrorCode() == 0 {
		return &model.SendError{Reason: "the server took the whole message and did not answer", Ends: model.Unconfirmed}
	}
	return cmp.Or(ctx.Err(), err)
}

func (s MailServer) options(ctx context.Context) []mail.Option {
	secure := &tls.Config{ServerName: s.Host, MinVersion: tls.VersionTLS12, InsecureSkipVerify: s.SkipTLSVerify}
	isImplicit := s.Encryption == smtpurl.EncMethods.ImplicitTLS || s.Encryption == smtpurl.EncMethods.Auto && s.Port == smtpurl.ImplicitTLSPort
	policy := mail.TLSOpportunistic
	switch {
	case isImplicit || !s.UseStartTLS:
		policy = mail.NoTLS
	case s.RequireStartTLS:
		policy = mail.TLSMandatory
	}
	dial := func(dialing context.Context, network, server string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(dialing, network, server)
		if err != nil {
			return nil, err
		}
		context.AfterFunc(ctx, func() { _ = conn.Close() })
		if isImplicit {
			return tls.Client(conn, secure), nil
		}
		return conn, nil
	}
	options := []mail.Option{
		mail.WithPort(int(s.Port)), mail.WithTLSPolicy(policy), mail.WithTLSConfig(secure), mail.WithDialContextFunc(dial),
		mail.WithTimeout(sendTimeout), mail.WithHELO(s.clientName()), mail.WithoutNoop(), mail.WithoutRset(),
	}
	if auth := s.auth(); auth != nil {
		options = append(options, mail.WithSMTPAuthCustom(auth))
	}
	return options
}

func (s MailServer) clientName() string {
	name := s.ClientHost
	if name == "auto" {
		name, _ = os.Hostname()
	}
	return cmp.Or(name, "localhost")
}

func (s MailServer) auth() smtp.Auth {
	switch s.Auth {
	case smtpurl.AuthTypes.CRAMMD5:
		return smtp.CRAMMD5Auth(s.Username, s.Password)
	case smtpurl.AuthTypes.OAuth2:
		return smtp.XOAuth2Auth(s.Username, s.Password)
	case smtpurl.AuthTypes.Plain:
		return &passwordAuth{server: s}
	}
	return nil
}

// passwordAuth is PLAIN, or LOGIN for a server that offers only that, as Microsoft 365
// does. Both refuse to send the password unencrypted to any host but this one.
type passwordAuth struct {
	smtp.Auth
	server MailServer
}

func (a *passwordAuth) Start(info *smtp.ServerInfo) (mechanism string, first []byte, err error) {
	s := a.server
	a.Auth = smtp.PlainAuth("", s.Username, s.Password, s.Host, false)
	if s.wantsLogin || slices.Contains(info.Auth, "LOGIN") && !slices.Contains(info.Auth, "PLAIN") {
		a.Auth = smtp.LoginAuth(s.Username, s.Password, s.Host, false)
	}
	return a.Auth.Start(info)
}
