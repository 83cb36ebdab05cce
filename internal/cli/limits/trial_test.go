package limits_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/testkit/captest"
	"github.com/sitemapctl/sitemapctl/report"
)

const site = "https://example.com"

// trial is one run of the program in an empty folder. The site is remapped to a server on loopback.
type trial struct {
	*testing.T
	cap    captest.Cap
	dir    string
	server *http.ServeMux
	stdin  input
	env    []string
}

func newTrial(t *testing.T, limitCap captest.Cap) *trial {
	return &trial{T: t, cap: limitCap, dir: t.TempDir(), server: http.NewServeMux(), stdin: text("")}
}

// given sets the standard input.
func (t *trial) given(parts ...input) *trial {
	t.stdin = join(parts...)
	return t
}

// save writes a file into the folder, and returns its name.
func (t *trial) save(name string, content input) string {
	path := filepath.Join(t.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	file, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(content(file), file.Close()); err != nil {
		t.Fatal(err)
	}
	return name
}

// serve has the site answer a pattern with the content.
func (t *trial) serve(pattern string, content input) {
	t.server.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) {
		_ = content(w) // The program may hang up at a limit.
	})
}

func (t *trial) execute(args ...string) (status int, stdout, stderr string) {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(t.server)
	defer server.Close()
	stdin, feed := io.Pipe()
	defer stdin.Close()
	go func() { feed.CloseWithError(t.stdin(feed)) }()

	var out, errOut strings.Builder
	program := exec.Command(self, append(args, "--remap", site+"="+server.URL, "--rate", "0", "--retries", "0", "--lang", "en")...)
	// The environment is not inherited, so a developer's credentials and proxy play no part.
	program.Env = append([]string{asProgram + "=1", "TMPDIR=" + t.dir, "TMP=" + t.dir, "SYSTEMROOT=" + os.Getenv("SYSTEMROOT")}, t.env...)
	program.Dir = t.dir
	program.Stdin, program.Stdout, program.Stderr = stdin, &out, &errOut
	status = t.cap.Run(t.T, program)
	return status, out.String(), errOut.String()
}

// run returns the exit status and all that was printed, with single spaces between the words.
func (t *trial) run(args ...string) string {
	t.Helper()
	status, stdout, stderr := t.execute(args...)
	return fmt.Sprintf("exit %d: %s", status, strings.Join(strings.Fields(stderr+" "+stdout), " "))
}

// decode runs a command that writes JSON.
func decode[T any](t *trial, args ...string) (result T) {
	t.Helper()
	status, stdout, stderr := t.execute(append(args, "--format", "json")...)
	if err := json.Unmarshal([]byte(stdout), &result); err != nil {
		t.Fatalf("%v, after exit status %d: %s", err, status, stderr)
	}
	return result
}

// check sums up a report as "complete=true files=1 urls=2 RULE/CAUSE ...".
func (t *trial) check(args ...string) string {
	t.Helper()
	checked := decode[report.Report](t, append([]string{"check"}, args...)...)
	said := []string{fmt.Sprintf("complete=%t files=%d urls=%d", checked.Summary.Complete, checked.Summary.Files, checked.Summary.URLs)}
	target := checked.Targets[0]
	if target.Platform != nil {
		said = append(said, "platform="+target.Platform.ID)
	}
	if pages := target.Pages; pages != nil {
		said = append(said, fmt.Sprintf("checked=%d remarks=%d", pages.Checked, len(pages.Remarks)))
		if pages.Crawl != nil {
			said = append(said, fmt.Sprintf("reached=%d crawled-all=%t", pages.Crawl.Reached, pages.Crawl.Complete))
		}
	}
	for _, file := range checked.Files {
		for _, finding := range file.Findings {
			if fault := finding.Rule + "/" + finding.Cause; !slices.Contains(said, fault) {
				said = append(said, fault)
			}
		}
	}
	return strings.Join(said, " ")
}
