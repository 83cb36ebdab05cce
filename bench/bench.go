package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
)

// bench is what scenarios work with. Its paths are absolute.
type bench struct {
	// root is the project's root, and dir holds inputs and outputs.
	root, dir  string
	sitemapctl string
	xsd        string
	runs       int
	cleanups   []func()
}

// cleanup has f run when the scenario ends, to stop a server for instance.
func (b *bench) cleanup(f func()) { b.cleanups = append(b.cleanups, f) }

// input returns the folder called name, which fill fills unless an earlier run did.
func (b *bench) input(name string, fill func(dir string) error) (string, error) {
	dir := filepath.Join(b.dir, name)
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
		return dir, err
	}
	fmt.Fprintln(os.Stderr, "making", name)
	draft, err := os.MkdirTemp(b.dir, "draft-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(draft)
	if err := fill(draft); err != nil {
		return "", err
	}
	return dir, os.Rename(draft, dir)
}

// buildIn compiles a program as a release is compiled, and returns its path.
// module is b.root, or "." for a peer of this module such as "./peers/colly".
func (b *bench) buildIn(module, pkg string) (string, error) {
	fmt.Fprintln(os.Stderr, "building", pkg)
	program := filepath.Join(b.dir, "bin", path.Base(pkg))
	build := exec.Command("go", "build", "-C", module, "-trimpath", "-ldflags=-s -w", "-o", program, pkg)
	build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	return program, build.Run()
}

// play runs one scenario and returns its results as Markdown.
func (b *bench) play(s scenario) (string, error) {
	defer func() {
		for len(b.cleanups) > 0 {
			last := len(b.cleanups) - 1
			b.cleanups[last]()
			b.cleanups = b.cleanups[:last]
		}
	}()
	if s.custom != nil {
		return s.custom(b)
	}
	contenders, err := s.prepare(b)
	if err != nil {
		return "", err
	}
	runs := b.runs
	if s.mostRuns > 0 {
		runs = min(runs, s.mostRuns)
	}
	fmt.Fprintln(os.Stderr, "running", s.name)
	results, err := race(contenders, runs, b.dir)
	if err != nil {
		return "", err
	}
	return table(results), nil
}
