package fetch

import (
	"bufio"
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// Pages over plain HTTP have their own connections, and files have those of net/http.
func TestAPageFaresLikeAFile(t *testing.T) {
	const ok = "HTTP/1.1 200 OK\r\n"
	for want, handlers := range map[string][]http.HandlerFunc{
		"text": {
			says("text"),
			sends("HTTP/1.0 200 OK\r\n\r\ntext", 0),
			sends("HTTP/1.1 103 Early Hints\r\n\r\n"+ok+"Content-Length: 4\r\n\r\ntext", 0),
			sends(ok+"Transfer-Encoding: chunked\r\n\r\n4\r\ntext\r\n0\r\n\r\n", time.Hour),
		},
		"":             {sends("HTTP/1.1 101 Switching Protocols\r\n\r\n", time.Hour)},
		"before-reply": {sends("", 0)},
		"mid-reply":    {sends(ok, 0), sends(ok+"Content-Length: 9\r\n\r\ntext", 0)},
		"reply":        {sends("", time.Hour), sends(ok, time.Hour)},
		"body":         {sends(ok+"Content-Length: 9\r\n\r\ntext", time.Hour)},
		"chunks":       {sends(ok+"Transfer-Encoding: chunked\r\n\r\ntext\r\n", 0)},
		"not-http":     {sends("SSH-2.0\r\n", 0), sends(ok+"Long: "+strings.Repeat("a", 2*maxHeaderSize), 0)},
	} {
		for i, handler := range handlers {
			synctest.Test(t, func(t *testing.T) {
				options := newWorld(t, handler).options()
				options.Retries = 0
				client := open(t, "/", options)
				_, file := get(t, client, "/", File)
				_, page := get(t, client, "/", Page)
				if page != file || page[strings.IndexByte(page, '/')+1:] != want {
					t.Errorf("%s %d: a page gives %q, and a file %q", want, i, page, file)
				}
			})
		}
	}
}

// repliesInTurn answers the requests of one connection with these bytes, and then hangs up.
func repliesInTurn(replies ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		conn, _, _ := http.NewResponseController(w).Hijack()
		defer conn.Close()
		for i, reply := range replies {
			if i > 0 {
				_, _ = http.ReadRequest(bufio.NewReader(conn))
			}
			_, _ = io.WriteString(conn, reply)
		}
	}
}

func TestOnlyASoundConnectionIsUsedAgain(t *testing.T) {
	const reply = "HTTP/1.1 200 OK\r\nContent-Length: 4\r\n\r\ntext"
	for name, c := range map[string]struct {
		replies []string
		dials   int
	}{
		"kept alive":        {[]string{reply, reply}, 1},
		"closed while idle": {[]string{reply}, 2},
		"timed out":         {[]string{reply, "HTTP/1.1 408 Timeout\r\nContent-Length: 0\r\n\r\n"}, 2},
		"late stray bytes":  {[]string{reply, "more\r\n"}, 2},
		"answered twice":    {[]string{reply + strings.Replace(reply, "text", "more", 1), reply}, 2},
		"asked to close":    {[]string{strings.Replace(reply, "OK", "OK\r\nConnection: close", 1), reply}, 2},
	} {
		synctest.Test(t, func(t *testing.T) {
			w := newWorld(t, repliesInTurn(c.replies...))
			options := w.options()
			options.Retries = 0
			client := open(t, "/", options)
			_, first := get(t, client, "/", Page)
			_, second := get(t, client, "/", Page)
			if first != "text" || second != "text" || len(w.dialled) != c.dials {
				t.Errorf("%s: got %q and %q, after %d dials", name, first, second, len(w.dialled))
			}
		})
	}
}

func TestAPagePassesTheGuardToo(t *testing.T) {
	w := newWorld(t, says("text"))
	w.names["inner.example.com"] = []string{"10.0.0.1"}
	if _, got := get(t, open(t, "/", w.options()), "http://inner.example.com/", Page); !strings.HasSuffix(got, "/private") || len(w.dialled) > 0 {
		t.Errorf("got %q, after the dials %q", got, w.dialled)
	}
}
