package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// contender is one program in a scenario.
type contender struct {
	name    string
	command []string
	// status is the exit status that it must end with, and says what it must print.
	status int
	says   string
	// before and after, if set, run untimed around every run. after checks that the work was done.
	before func() error
	after  func(output []byte) error
	// work, if set for all, is how many bytes or files each handles. Ratios are then for equal work.
	work float64
}

type result struct {
	contender
	cpu, wall []time.Duration
	peakKiB   int
}

// race takes the contenders in turn, round after round, so that a busy spell
// of the machine falls on all alike. The first rounds measure memory, and warm the caches.
func race(contenders []contender, runs int, dir string) ([]result, error) {
	results := make([]result, len(contenders))
	for i, c := range contenders {
		results[i].contender = c
	}
	memoryRounds := (runs + 2) / 3
	for round := range memoryRounds + runs {
		for i := range results {
			measure := results[i].measureTime
			if round < memoryRounds {
				measure = results[i].measureMemory
			}
			if err := measure(dir); err != nil {
				return nil, fmt.Errorf("%s: %w", results[i].name, err)
			}
		}
	}
	return results, nil
}

func (r *result) measureTime(dir string) error {
	cpu, wall, err := r.runOnce(r.command, dir)
	r.cpu, r.wall = append(r.cpu, cpu), append(r.wall, wall)
	return err
}

// measureMemory goes through GNU time. On Linux a process starts with the peak
// of its parent, and this program, which makes the inputs, is too large a parent.
func (r *result) measureMemory(dir string) error {
	gnuTime := "time"
	if _, err := exec.LookPath("gtime"); err == nil {
		gnuTime = "gtime"
	}
	log := filepath.Join(dir, "peak")
	if _, _, err := r.runOnce(slices.Concat([]string{gnuTime, "--quiet", "--format=%M", "--output=" + log}, r.command), dir); err != nil {
		return err
	}
	text, err := os.ReadFile(log)
	if err != nil {
		return err
	}
	peak, err := strconv.Atoi(strings.TrimSpace(string(text)))
	r.peakKiB = max(r.peakKiB, peak)
	return err
}

// runOnce counts the CPU of the process and of all the children that it waited for.
func (c contender) runOnce(command []string, dir string) (cpu, wall time.Duration, err error) {
	if c.before != nil {
		if err := c.before(); err != nil {
			return 0, 0, err
		}
	}
	log, err := os.Create(filepath.Join(dir, "output")) // a pipe would make it wait for us
	if err != nil {
		return 0, 0, err
	}
	defer log.Close()
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = dir, append(os.Environ(), "LC_ALL=C"), log, log
	start := time.Now()
	err = cmd.Run()
	wall = time.Since(start)
	if _, ended := errors.AsType[*exec.ExitError](err); err != nil && !ended {
		return 0, 0, err
	}
	output, err := os.ReadFile(log.Name())
	if err != nil {
		return 0, 0, err
	}
	return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), wall, c.verify(cmd.ProcessState.ExitCode(), output)
}

func (c contender) verify(status int, output []byte) error {
	switch {
	case status != c.status:
		return fmt.Errorf("exit status %d, want %d:\n%.1000s", status, c.status, output)
	case !bytes.Contains(output, []byte(c.says)):
		return fmt.Errorf("%q is not in its output:\n%.1000s", c.says, output)
	case c.after != nil:
		return c.after(output)
	}
	return nil
}
