package captest

import (
	"bytes"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"
)

const misbehaviour = "CAPTEST_MISBEHAVIOUR"

// TestSubject behaves well, unless the test below tells it how to misbehave.
func TestSubject(t *testing.T) {
	how := os.Getenv(misbehaviour)
	limit := Cap{MB: 30, CPU: 30 * time.Second}
	if how == "spin" {
		limit.CPU = 50 * time.Millisecond
	}
	t.Run("a name (with signs)", func(t *testing.T) {
		limit.Test(t, func() {
			switch how {
			case "hoard":
				hoard := bytes.Repeat([]byte{1}, limit.allowingForRace().MB<<20)
				time.Sleep(time.Minute)
				runtime.KeepAlive(hoard)
			case "spin":
				for began := time.Now(); time.Since(began) < time.Minute; {
					runtime.Gosched()
				}
			case "fail":
				t.Error("the body's own complaint")
			case "skip":
				t.Skip("the body's own reason")
			}
		})
	})
}

func TestTheCapCanFail(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux reports the use of a running process")
	}
	for how, want := range map[string]struct {
		says  string
		fails bool
	}{
		"hoard": {"past the cap", true},
		"spin":  {"past the cap", true},
		"fail":  {"the body's own complaint", true},
		"skip":  {"the body's own reason", false},
	} {
		subject := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run", "^TestSubject$")
		subject.Env = append(os.Environ(), misbehaviour+"="+how)
		output, err := subject.CombinedOutput()
		if (err != nil) != want.fails || !strings.Contains(string(output), want.says) {
			t.Errorf("%s ended with %v:\n%s", how, err, output)
		}
	}
}

func TestTheParentsMemoryIsNotCounted(t *testing.T) {
	limit := Cap{MB: 30, CPU: 30 * time.Second}
	hoard := bytes.Repeat([]byte{1}, 2*limit.MB<<20)
	if status := limit.Run(t, exec.Command(os.Args[0], "-test.run", "^TestSubject$")); status != 0 {
		t.Errorf("the exit status is %d", status)
	}
	runtime.KeepAlive(hoard)
}
