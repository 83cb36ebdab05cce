// Package limits_test tries each limit of docs/limits.md on the whole program,
// at the limit and one past it, under a cap on memory and CPU time.
//
// The numbers are copied from the manual, not imported, so a test fails if the two differ.
// Limits on time are tried where the clock can be replaced: in fetch and crawlers.
package limits_test

import (
	"cmp"
	"os"
	"regexp"
	"testing"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/cli"
	"github.com/sitemapctl/sitemapctl/internal/testkit/captest"
	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
)

const (
	kiB = 1 << 10
	miB = 1 << 20
	giB = 1 << 30
)

// asProgram is the variable that makes the test binary act as sitemapctl.
const asProgram = "SITEMAPCTL_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		os.Exit(cli.Main())
	}
	m.Run()
}

// limit is one limit, and a way to reach it.
type limit struct {
	name string
	// most is the largest size that is within the limit.
	most int
	// step replaces the usual 1, for a limit that is checked only now and then or that guards against far more.
	step int
	// try runs the program on an input of the given size, and returns what it said.
	try func(t *trial, size int) string
	// within and past are regular expressions for what is said at the limit, and one step past it.
	// Only the second may match past.
	within, past string
	// mb and seconds replace the usual cap.
	mb, seconds int
}

func tryAll(t *testing.T, limits ...limit) {
	t.Parallel()
	for _, l := range limits {
		t.Run(l.name, func(t *testing.T) {
			t.Parallel()
			const usualMB, usualSeconds = 150, 10
			limitCap := captest.Cap{MB: cmp.Or(l.mb, usualMB), CPU: time.Duration(cmp.Or(l.seconds, usualSeconds)) * time.Second}
			within, past := regexp.MustCompile("(?s)"+l.within), regexp.MustCompile("(?s)"+l.past)
			if said := l.try(newTrial(t, limitCap), l.most); !within.MatchString(said) || past.MatchString(said) {
				t.Errorf("at %d, want %#q and not %#q in:\n%s", l.most, l.within, l.past, safetext.Head(said, 700))
			}
			above := l.most + cmp.Or(l.step, 1)
			if said := l.try(newTrial(t, limitCap), above); !past.MatchString(said) {
				t.Errorf("at %d, want %#q in:\n%s", above, l.past, safetext.Head(said, 700))
			}
		})
	}
}
