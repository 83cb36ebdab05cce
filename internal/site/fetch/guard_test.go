package fetch

import (
	"net/http"
	"net/url"
	"slices"
	"testing"
)

// No test here opens a socket: the world's dialer is a pipe.
func TestTheAddressGuard(t *testing.T) {
	const refused = "refused/private"
	for name, c := range map[string]struct {
		target, next string
		change       func(*Options)
		want         string
	}{
		"a public child":             {"/", "http://cdn.example/", nil, "ok"},
		"a private literal":          {"/", "http://10.0.0.1/", nil, refused},
		"a mapped literal":           {"/", "http://[::ffff:10.0.0.1]/", nil, refused},
		"localhost":                  {"/", "http://localhost:8080/", nil, refused},
		"a private DNS answer":       {"/", "http://intranet.example/", nil, refused},
		"a redirect inwards":         {"/", "/inwards", nil, refused},
		"allowed":                    {"/", "/inwards", func(o *Options) { o.AllowPrivate = true }, "ok"},
		"a private target":           {"http://10.0.0.1/", "/inwards", nil, "ok"},
		"a target that resolves so":  {"http://intranet.example/", "http://10.0.0.1/", nil, "ok"},
		"a target with both answers": {"http://mixed.example/", "http://10.0.0.1/", nil, refused},
		"a stranger's literal":       {"http://10.0.0.1/", "http://10.0.0.1/", func(o *Options) { o.Untrusted = true }, refused},
		"a stranger's name":          {"http://intranet.example/", "http://intranet.example/", func(o *Options) { o.Untrusted = true }, refused},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, func(w http.ResponseWriter, r *http.Request) {
				if r.URL.Path == "/inwards" {
					answers(302, "Location", "http://intranet.example/")(w, r)
				}
				says("ok")(w, r)
			})
			w.names["intranet.example"] = []string{"192.168.0.9"}
			w.names["mixed.example"] = []string{"192.168.0.9", publicAddress}
			options := w.options()
			if c.change != nil {
				c.change(&options)
			}
			client := open(t, c.target, options)
			get(t, client, c.target, File)
			expect(t, client, c.next, c.want)
			if c.want == refused && slices.ContainsFunc(w.dialled, func(to string) bool { return to != publicAddress+":80" }) {
				t.Errorf("dialled %v", w.dialled)
			}
		})
	}
}

func TestAPublicTargetCannotRebind(t *testing.T) {
	w := newWorld(t, sends(reply("", 2, "ok"), 0))
	client := open(t, "/", w.options())
	expect(t, client, "/a", "ok")
	w.names["example.com"] = []string{"10.0.0.1"}
	expect(t, client, "/b", "refused/private")
}

func TestAProxyIsTrustedAndLiteralsAreStillJudged(t *testing.T) {
	w := newWorld(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodConnect {
			w.WriteHeader(http.StatusProxyAuthRequired)
		}
		says(r.RequestURI)(w, r)
	})
	options := w.options()
	options.Network.Proxy = func(*url.URL) (*url.URL, error) { return url.Parse("http://10.0.0.8:3128") }
	client := open(t, "/", options)
	expect(t, client, "/a", "http://example.com/a")
	expect(t, client, "http://10.0.0.1/a", "refused/private")
	expect(t, client, "https://example.com/a", "connection/proxy")
	if w.dialled[0] != "10.0.0.8:3128" {
		t.Errorf("dialled %v", w.dialled)
	}
	options.Network.Dial = refuse
	expect(t, open(t, "/", options), "/a", "connection/proxy")
}

func TestTheProxyVariablesAreRead(t *testing.T) {
	for name, value := range map[string]string{"HTTP_PROXY": "http://10.0.0.8:3128", "NO_PROXY": "direct.example"} {
		t.Setenv(name, value)
	}
	options := newWorld(t, func(w http.ResponseWriter, r *http.Request) { says(r.RequestURI)(w, r) }).options()
	options.Network.Proxy = nil
	client := open(t, "/", options)
	expect(t, client, "/a", "http://example.com/a")
	expect(t, client, "http://direct.example/a", "/a")
}
