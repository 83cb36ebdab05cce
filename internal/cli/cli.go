// Package cli is the command line: flags, the settings file, help, progress and
// the exit status. Each command has a file, and a line in [app.commands].
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

const program = "sitemapctl"

// The exit statuses.
const (
	exitClean    = 0
	exitFindings = 1
	exitFailure  = 2
)

// errFindings ends a command that did its work and has already said what is wrong.
var errFindings = errors.New("findings")

// errTold ends a command that could not do all its work and has already said why.
var errTold = errors.New("failed")

// app is one run of the program, with the streams and the environment of its process.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	getenv         func(string) string
	lang           words.Lang
}

// Main runs the program as a process and returns its exit status.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second signal kills the process. The delay is there because npm and
	// timeout(1) send the first signal twice.
	context.AfterFunc(ctx, func() { time.AfterFunc(100*time.Millisecond, stop) })
	log.SetOutput(io.Discard) // net/http logs there what a server sends unasked
	a := &app{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, getenv: os.Getenv}
	defer runtime.KeepAlive(a.collectLater())
	return a.run(ctx, os.Args[1:])
}

func (a *app) run(ctx context.Context, args []string) int {
	a.stdin = interruptible(ctx, a.stdin)
	a.lang = startLang(args, a.getenv)
	root := a.root()
	if isCompletionRequest(args) {
		describeAll(root, a.lang)
	}
	root.SetArgs(append([]string{}, args...)) // nil would mean os.Args
	cmd, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return exitClean
	case errors.Is(err, errFindings):
		return exitFindings
	case errors.Is(err, errTold):
	case isClosedPipe(err): // the reader has seen enough, as `head` does
	case errors.Is(err, context.Canceled):
		a.complain(words.Fail("cli.interrupted"))
	default:
		a.complain(err)
		if _, ok := errors.AsType[usageError](err); ok {
			a.warn(words.New("cli.see-help", words.Text("command", cmd.CommandPath())))
		}
	}
	return exitFailure
}

// usageError is a mistake in the command line. Its message is followed by a hint to use --help.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func misuse(key string, args ...words.Arg) error { return usageError{words.Fail(key, args...)} }

// say prints a line of a command's result.
func (a *app) say(m words.Message) { printLine(a.stdout, m.In(a.lang)) }

// warn prints a line on standard error.
func (a *app) warn(m words.Message) { printLine(a.stderr, m.In(a.lang)) }

// complain prints a failure on standard error.
func (a *app) complain(err error) { printLine(a.stderr, program+": "+words.Explain(err, a.lang)) }

func printLine(w io.Writer, text string) {
	_, _ = fmt.Fprintln(w, safetext.Line(weburl.Redact(text))) // there is nowhere to report a failure
}
