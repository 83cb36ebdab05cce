package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"runtime"
	"syscall"

	"golang.org/x/term"
)

// terminalWidth is the width of the terminal that w is, or 0 if it is none.
func terminalWidth(w io.Writer) int {
	file, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) {
		return 0
	}
	if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
		return width
	}
	return 80
}

// isLive reports whether w is a terminal that can show colour and redraw a line.
func (a *app) isLive(w io.Writer) bool { return terminalWidth(w) > 0 && a.getenv("TERM") != "dumb" }

// hasColor reports whether what goes to w may be coloured.
func (a *app) hasColor(w io.Writer) bool { return a.isLive(w) && a.getenv("NO_COLOR") == "" }

// isClosedPipe reports whether the reader of standard output has gone. That matters only on
// Windows, because elsewhere SIGPIPE has already ended the process.
func isClosedPipe(err error) bool {
	const brokenPipe, noData = syscall.Errno(109), syscall.Errno(232)
	failed, ok := errors.AsType[*os.PathError](err)
	if !ok || failed.Path != os.Stdout.Name() {
		return false
	}
	if runtime.GOOS == "windows" {
		return errors.Is(err, brokenPipe) || errors.Is(err, noData)
	}
	return errors.Is(err, syscall.EPIPE)
}

// interruptible returns a reader whose Read gives up when ctx ends, which a
// read from a terminal or pipe does not do by itself.
func interruptible(ctx context.Context, r io.Reader) io.Reader {
	var buffer []byte // an abandoned read may still fill it, so it is never the caller's
	type result struct {
		n   int
		err error
	}
	done := make(chan result, 1)
	return readerFunc(func(p []byte) (int, error) {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		if len(buffer) < len(p) {
			buffer = make([]byte, len(p))
		}
		go func(into []byte) {
			n, err := r.Read(into)
			done <- result{n, err}
		}(buffer[:len(p)])
		select {
		case read := <-done:
			return copy(p, buffer[:read.n]), read.err
		case <-ctx.Done():
			return 0, ctx.Err()
		}
	})
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }
