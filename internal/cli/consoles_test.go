package cli

import (
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/testkit/consoletest"
)

func TestConsoles(t *testing.T) {
	const site = "https://example.com"
	web := httptest.NewServer(http.FileServerFS(fstest.MapFS{
		"robots.txt": {Data: []byte("Sitemap: " + site + "/pages.txt\nSitemap: " + site + "/posts.txt\n")},
		"pages.txt":  {Data: []byte(site + "/\n" + site + "/about\n")},
		"posts.txt":  {Data: []byte(site + "/hello\n")},
	}))
	defer web.Close()
	mock := consoletest.Start(t, site, consoletest.Sitemap{URL: site + "/pages.txt", URLs: 5, LastRead: time.Date(2026, 3, 1, 10, 0, 0, 0, time.UTC)})
	run := func(env map[string]string, args ...string) (int, string) {
		var out strings.Builder
		a := &app{stdin: strings.NewReader(""), stdout: &out, stderr: &out, getenv: func(name string) string { return env[name] }}
		args = append([]string{"consoles", site, "--remap", site + "=" + web.URL}, append(args, mock.Flags()...)...)
		return a.run(t.Context(), args), out.String()
	}
	yandex := map[string]string{"YANDEX_WEBMASTER_TOKEN": consoletest.Secret}

	manual, err := os.ReadFile("../../docs/consoles.md")
	status, shown := run(yandex)
	_, example, _ := strings.Cut(string(manual), "```text\n")
	example, _, _ = strings.Cut(example, "```")
	if strings.Join(strings.Fields(example), " ") != strings.Join(strings.Fields(shown), " ") || status != exitFindings {
		t.Errorf("exit %d, and docs/consoles.md should show (%v):\n%s", status, err, shown)
	}

	for _, c := range []struct {
		env    map[string]string
		args   string
		status int
		says   string
	}{
		{nil, "", exitFailure, "YANDEX_WEBMASTER_TOKEN"},
		{mock.Env, "--lang es", exitFindings, "A Google, Yandex y Bing les falta un sitemap del sitio."},
		{map[string]string{"BING_WEBMASTER_KEY": "mistyped"}, "", exitFailure, "Bing Webmaster: refused\n  Bing did not accept BING_WEBMASTER_KEY"},
		{mock.Env, "--submit --format json", exitClean, `"submitted": true`},
		{mock.Env, "", exitClean, "the console has not read it yet"},
	} {
		status, shown := run(c.env, strings.Fields(c.args)...)
		if status != c.status || !strings.Contains(shown, c.says) || strings.Contains(shown, "mistyped") {
			t.Errorf("%q: exit %d, want %d and %q in:\n%s", c.args, status, c.status, c.says, shown)
		}
	}
}
