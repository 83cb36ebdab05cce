//go:build unix

package cli

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

// startOnStdin starts the program, and feeds it more than a pipe holds, so
// that it is surely reading by the time this returns. The input stays open.
func startOnStdin(t *testing.T, stdout io.Writer, args ...string) (*exec.Cmd, *bytes.Buffer) {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), program, args...) // TestMain has put it on the PATH
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), "LC_ALL=C"), stdout, &stderr
	stdin, err := cmd.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	var lines bytes.Buffer
	for i := range 40_000 {
		fmt.Fprintf(&lines, "https://example.com/%d\n", i)
	}
	_, _ = lines.WriteTo(stdin) // fails if the program has ended, which the caller judges
	return cmd, &stderr
}

func TestASignalEndsAWaitForInputAndIsNoSuccess(t *testing.T) {
	for _, test := range []struct {
		signal os.Signal
		args   []string
		says   string
	}{
		{os.Interrupt, []string{"check", "-", "--fail-on", "never", "--format", "json"}, `"interrupted": true`},
		{syscall.SIGTERM, []string{"urls", "-"}, "https://example.com/0\n"},
	} {
		var stdout bytes.Buffer
		cmd, stderr := startOnStdin(t, &stdout, test.args...)
		if err := cmd.Process.Signal(test.signal); err != nil {
			t.Fatal(err)
		}
		_ = cmd.Wait()
		if cmd.ProcessState.ExitCode() != exitFailure || !strings.Contains(stderr.String(), "interrupted") || !strings.Contains(stdout.String(), test.says) {
			t.Errorf("%v: %v\n%s\n%.300s", test.args, cmd.ProcessState, stderr, &stdout)
		}
	}
}

func TestAClosedPipeEndsTheProgramQuietly(t *testing.T) {
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	r.Close()
	cmd, stderr := startOnStdin(t, w, "urls", "-")
	if err := cmd.Wait(); err == nil || stderr.Len() > 0 {
		t.Errorf("ended with %v, and said %q", err, stderr)
	}
}
