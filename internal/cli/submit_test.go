package cli

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/engines/indexnow"
)

func TestSubmit(t *testing.T) {
	const site, key = "https://example.com", "0123456789abcdef"
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{
		"old.txt": site + "/kept\n" + site + "/gone\n",
		"new.txt": site + "/kept\n" + site + "/new\nnull\n",
		"cut.xml": `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><url><loc>` + site + "/kept</loc></url>",
	} {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	const hangUp = 0
	for _, c := range []struct {
		args   string
		answer int
		status int
		sent   []string
		says   string
	}{
		{"new.txt", 200, exitClean, []string{site + "/kept", site + "/new"}, "Left out 1 value"},
		{"new.txt --since old.txt", 202, exitClean, []string{site + "/new", site + "/gone"}, "2 URLs received"},
		{"new.txt --since old.txt --dry-run", 200, exitClean, nil, site + "/gone\nDry run: 2 URLs"},
		{"old.txt --since old.txt", 200, exitClean, nil, "Nothing to submit"},
		{"old.txt --key-location " + site + "/keys/k.txt --dry-run", 200, exitClean, nil, "expect a refusal for 2 URLs"},
		{"old.txt", 403, exitFindings, []string{site + "/gone", site + "/kept"}, "The key was not accepted"},
		{"old.txt", hangUp, exitFailure, []string{site + "/gone", site + "/kept"}, "no answer from"},
		{"cut.xml --since old.txt", 200, exitFailure, nil, "could not be read completely"},
		{"new.txt --since=", 200, exitFailure, nil, "the target is empty"},
		{"new.txt --key short", 200, exitFailure, nil, "8 to 128 characters"},
		{"new.txt --key-location k.txt", 200, exitFailure, nil, "not an absolute"},
	} {
		var got indexnow.Batch
		mock := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if err := json.NewDecoder(r.Body).Decode(&got); err != nil {
				t.Error(err)
			}
			if c.answer == hangUp {
				panic(http.ErrAbortHandler)
			}
			w.WriteHeader(c.answer)
		}))
		var out strings.Builder
		a := &app{stdin: strings.NewReader(""), stdout: &out, stderr: &out, getenv: func(string) string { return "" }}
		status := a.run(t.Context(), append([]string{"submit", "--key", key, "--endpoint", mock.URL, "--retries", "0"}, strings.Fields(c.args)...))
		mock.Close()
		if status != c.status || !slices.Equal(got.URLs, c.sent) || !strings.Contains(out.String(), c.says) || strings.Contains(out.String(), key) {
			t.Errorf("submit %s: status %d, sent %q, said:\n%s", c.args, status, got.URLs, &out)
		}
	}
}
