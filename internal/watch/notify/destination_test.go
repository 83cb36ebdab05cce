package notify_test

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net"
	"net/http"
	"net/http/httptest"
	"net/mail"
	"net/textproto"
	"strings"
	"testing"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/internal/watch/notify"
)

const (
	telegramAddress = "telegram://12345:s3cret@telegram?chats=@shop"
	slackAddress    = "slack://hook:T00000000-B00000000-s3crets3crets3crets3cret@webhook"
)

var sample = model.Alert{
	ID: "A1", Event: model.ErrorsAppeared, SiteID: 3, RunID: 7, SiteURL: "https://example.com",
	Texts: model.Texts{"en": "an error\n<!channel> & co", "es": "un error añadido\n.\ndetalle"},
}

func parse(t *testing.T, address string) []notify.Destination {
	t.Helper()
	destinations, err := notify.Parse(address)
	if err != nil {
		t.Fatal(err)
	}
	return destinations
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

// intercept sends every request, whatever its host, to handler on loopback.
func intercept(t *testing.T, handler http.HandlerFunc) {
	t.Helper()
	server := httptest.NewServer(handler)
	usual := http.DefaultTransport
	t.Cleanup(func() { http.DefaultTransport = usual; server.Close() })
	http.DefaultTransport = roundTripper(func(r *http.Request) (*http.Response, error) {
		r = r.Clone(r.Context())
		r.URL.Scheme = "http"
		r.URL.Host = server.Listener.Addr().String()
		return server.Client().Transport.RoundTrip(r)
	})
}

func TestWhatEachServiceIsSent(t *testing.T) {
	for address, want := range map[string]struct{ to, reply, body string }{
		"https://hooks.example/s3cret": {
			"hooks.example/s3cret", "",
			`{"event":"errors-appeared","id":"A1","run":7,"site":"https://example.com","site_id":3,"text":"an error\n<!channel> & co"}`,
		},
		"https://hooks.slack.com/services/a": {"hooks.slack.com/services/a", "ok", `"text":"an error\n&lt;!channel&gt; &amp; co"`},
		slackAddress:                         {"hooks.slack.com/services/T00000000/B00000000/s3crets3crets3crets3cret", "ok", `"text":"&lt;!channel&gt; &amp; co"}],"text":"an error"`},
		telegramAddress + ":9":               {"api.telegram.org/bot12345:s3cret/sendMessage", `{"ok":true}`, `"message_thread_id":9,"reply_to_message_id":0,"text":"an error\n<!channel> & co"`},
	} {
		t.Run(want.to, func(t *testing.T) {
			var to string
			var body strings.Builder
			intercept(t, func(w http.ResponseWriter, r *http.Request) {
				var fields map[string]any
				_ = json.NewDecoder(r.Body).Decode(&fields)
				sorted := json.NewEncoder(&body)
				sorted.SetEscapeHTML(false)
				_ = sorted.Encode(fields)
				to = r.Host + r.URL.Path
				_, _ = io.WriteString(w, want.reply)
			})
			if err := parse(t, address)[0].Send(t.Context(), sample, words.English); err != nil {
				t.Fatal(err)
			}
			if to != want.to || !strings.Contains(body.String(), want.body) {
				t.Errorf("%s got %s", to, &body)
			}
		})
	}
}

func TestAFailedDeliveryIsAnErrorWithNoSecret(t *testing.T) {
	reply := func(status int, body string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(status)
			_, _ = io.WriteString(w, body)
		}
	}
	hangUp := func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }
	signIn := func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			http.Redirect(w, r, "/sign-in", http.StatusFound)
		}
	}
	for name, test := range map[string]struct {
		address string
		handler http.HandlerFunc
	}{
		"webhook fails":          {"https://me:s3cret@hooks.example/s3cret", reply(500, "")},
		"webhook hangs up":       {"https://hooks.example/?key=s3cret", hangUp},
		"webhook redirects":      {"https://hooks.example/s3cret", signIn},
		"slack refuses":          {slackAddress, reply(404, "no_service")},
		"slack hangs up":         {slackAddress, hangUp},
		"telegram refuses":       {telegramAddress, reply(400, `{"ok":false,"description":"no chat for 12345:s3cret"}`)},
		"telegram hangs up":      {telegramAddress, hangUp},
		"telegram's proxy fails": {telegramAddress, reply(502, "<html>")},
		"telegram says nothing":  {telegramAddress, reply(200, "")},
	} {
		t.Run(name, func(t *testing.T) {
			intercept(t, test.handler)
			destination := parse(t, test.address)[0]
			if err := destination.Send(t.Context(), sample, words.English); err == nil || strings.Contains(err.Error()+destination.Name, "s3cret") {
				t.Errorf("sending to %s gave %v", destination.Name, err)
			}
		})
	}
}

func TestABadAddressIsRefusedWithoutBeingQuoted(t *testing.T) {
	for address, mentions := range map[string]string{
		"s3cret":                              "not an address",
		"https://me:s3cret%zz@example.com":    "percent-encode",
		"discord://s3cret@channel":            "discord://",
		"smtp://me:s3cret@mail.example/?to=a": "from=",
		"smtp://mail.example/?from=a&to=":     "to=",
		"slack://s3cret@webhook":              "Slack",
		"telegram://s3cret@telegram?chats=1":  "Telegram",
		"telegram://1:s3cret@telegram":        "chats=",
		"telegram://1:s3cret@telegram?chats=": "chats=",
	} {
		if _, err := notify.Parse(address); err == nil || !strings.Contains(err.Error(), mentions) || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%s gave %v", address, err)
		}
	}
}

// mailServer runs talk for each connection.
func mailServer(t *testing.T, talk func(*textproto.Conn)) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			talk(textproto.NewConn(conn))
			_ = conn.Close()
		}
	}()
	return "smtp://" + listener.Addr().String() + "/?from=watch@example.com&to=ana%2Bseo@example.com,gone@example.com"
}

func TestEachRecipientGetsAnEmailOfTheirOwn(t *testing.T) {
	inbox := make(chan string, 2)
	destinations := parse(t, mailServer(t, func(conn *textproto.Conn) {
		reply := "220 ready"
		for conn.PrintfLine("%s", reply) == nil {
			line, err := conn.ReadLine()
			reply = "250 ok"
			switch {
			case err != nil:
				return
			case strings.Contains(line, "gone@"):
				reply = "550 no such user"
			case line == "QUIT":
				reply = "221 bye"
			case line == "DATA":
				_ = conn.PrintfLine("354 go on")
				data, _ := conn.ReadDotBytes()
				inbox <- string(data)
			}
		}
	}))
	if err := destinations[0].Send(t.Context(), sample, words.Spanish); err != nil {
		t.Fatal(err)
	}
	if err := destinations[1].Send(t.Context(), sample, words.Spanish); err == nil || destinations[0].Fingerprint == destinations[1].Fingerprint {
		t.Errorf("the unknown recipient gave %v", err)
	}
	message, err := mail.ReadMessage(strings.NewReader(<-inbox))
	if err != nil {
		t.Fatal(err)
	}
	raw := message.Header.Get("Subject")
	subject, _ := new(mime.WordDecoder).DecodeHeader(raw)
	body, _ := io.ReadAll(message.Body)
	if subject != "un error añadido" || raw == subject || message.Header.Get("To") != "ana+seo@example.com" || string(body) != sample.Texts["es"]+"\n" {
		t.Errorf("got %v, %q", message.Header, body)
	}
}

func TestASilentMailServerIsGivenUpOn(t *testing.T) {
	address := mailServer(t, func(*textproto.Conn) { <-t.Context().Done() })
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(50*time.Millisecond, cancel)
	if err := parse(t, address)[0].Send(ctx, sample, words.English); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
