package main

import (
	"bytes"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"
)

func needGNUTime(t *testing.T) {
	t.Helper()
	if version, _ := exec.Command("time", "--version").CombinedOutput(); !bytes.Contains(version, []byte("GNU")) {
		t.Skip("GNU time is not installed")
	}
}

func TestPeakMemoryIsTheChildsOwn(t *testing.T) {
	needGNUTime(t)
	ballast := bytes.Repeat([]byte{1}, 100<<20)
	results, err := race([]contender{{command: []string{"true"}}}, 1, t.TempDir())
	runtime.KeepAlive(ballast)
	if err != nil {
		t.Fatal(err)
	}
	if peak := results[0].peakKiB; peak == 0 || peak > 50<<10 {
		t.Errorf("true peaked at %d KiB", peak)
	}
}

func TestAProgramThatSkipsItsWorkGetsNoFigure(t *testing.T) {
	needGNUTime(t)
	for want, c := range map[string]contender{
		"exit status 1":     {command: []string{"false"}},
		"not in its output": {command: []string{"echo", "0 URLs"}, says: "50,000"},
	} {
		if _, err := race([]contender{c}, 1, t.TempDir()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestRatiosAreOfMediansForEqualWork(t *testing.T) {
	row := func(work float64, times ...time.Duration) result {
		return result{contender: contender{work: work}, cpu: times, wall: times}
	}
	got := table([]result{row(1, 9*time.Second, time.Second, 2*time.Second), row(10, time.Minute, time.Minute, time.Hour)})
	if !strings.HasSuffix(got, "| 3.00× | 3.00× |\n") {
		t.Error(got)
	}
}
