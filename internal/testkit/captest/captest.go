// Package captest runs a test or a program in a child process, and fails the
// test if the child takes too much memory or CPU time.
//
// A cap guards against a blow-up. It does not measure speed, so choose one that
// is several times what the work needs. Only Linux reports the use of a running
// process. On other systems the CPU time is checked at the end, and memory is not checked.
package captest

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"
)

// Cap is the most that a child process may take.
type Cap struct {
	// MB is the peak of resident memory.
	MB int
	// CPU counts only the time that the child runs, so a busy machine does not use it up.
	CPU time.Duration
}

// childVariable holds the name of the test that a child process was started for.
const childVariable = "SITEMAPCTL_TEST_CAPPED"

// Test runs body under the cap. It starts the test binary again for this test
// alone, so whatever the test does before this call is done in both processes.
func (c Cap) Test(t *testing.T, body func()) {
	t.Helper()
	if os.Getenv(childVariable) == t.Name() {
		body()
		return
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(t.Name()), "/", "$/^") + "$"
	child := exec.Command(self, "-test.v", "-test.run", pattern)
	child.Env = append(os.Environ(), childVariable+"="+t.Name())
	var output strings.Builder
	child.Stdout, child.Stderr = &output, &output
	status := c.Run(t, child)
	switch {
	case status == 0 && strings.Contains(output.String(), "--- SKIP: "+t.Name()+" "):
		t.Skip(&output)
	case status != 0 || !strings.Contains(output.String(), "--- PASS: "+t.Name()+" "):
		t.Fatalf("the test did not pass in its own process:\n%s", &output)
	}
}

// Run runs a command under the cap, and returns its exit status.
// A command that passes the cap is killed, and the test ends.
func (c Cap) Run(t testing.TB, cmd *exec.Cmd) (status int) {
	t.Helper()
	used, err := c.allowingForRace().watch(cmd)
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("used %s, under a cap of %s", used, c)
	return cmd.ProcessState.ExitCode()
}

func (c Cap) String() string { return fmt.Sprintf("%d MB and %.1f s of CPU", c.MB, c.CPU.Seconds()) }

// allowingForRace raises the cap by the most that the race detector is documented to cost.
func (c Cap) allowingForRace() Cap {
	build, ok := debug.ReadBuildInfo()
	if ok && slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		return Cap{MB: 10 * c.MB, CPU: 20 * c.CPU}
	}
	return c
}

// Large skips a test that is too slow for every run of go test, unless SITEMAPCTL_TEST_LARGE is set.
// The name of such a test must begin with TestLarge, which is how .ci/run finds it.
func Large(t *testing.T) {
	t.Helper()
	if !strings.HasPrefix(t.Name(), "TestLarge") {
		t.Fatal("the name of a large test must begin with TestLarge")
	}
	if os.Getenv("SITEMAPCTL_TEST_LARGE") == "" {
		t.Skip("set SITEMAPCTL_TEST_LARGE=1 to try this limit at its real size")
	}
}
