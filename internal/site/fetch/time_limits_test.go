package fetch

import (
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// dripsFor sends a byte each second. The first second is a wait for the reply.
func dripsFor(seconds int) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		for i := 0; i < seconds && sleep(r.Context(), time.Second) == nil; i++ {
			says("x")(w, r)
			_ = http.NewResponseController(w).Flush()
		}
	}
}

func TestTheTimeForOnePage(t *testing.T) {
	for _, c := range []struct {
		seconds int
		timeout time.Duration
		want    string
	}{
		{30, 2 * time.Second, strings.Repeat("x", 30)},
		{32, 2 * time.Second, "slow/page"},
		{60, time.Minute, strings.Repeat("x", 60)},
		{62, time.Minute, "slow/page"},
	} {
		synctest.Test(t, func(t *testing.T) {
			options := newWorld(t, dripsFor(c.seconds)).options()
			options.Timeout = c.timeout
			if _, got := get(t, open(t, "/", options), "/a", Page); got != c.want {
				t.Errorf("%d seconds with a timeout of %v: got %q", c.seconds, c.timeout, got)
			}
		})
	}
}

// TestTimeLimits tries each limit a second below and above, on a false clock.
func TestTimeLimits(t *testing.T) {
	repliesAfter := func(wait time.Duration) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			if sleep(r.Context(), wait) == nil {
				says("ok")(w, r)
			}
		}
	}
	for name, c := range map[string]struct {
		handler http.HandlerFunc
		want    string
	}{
		"a download within 15 minutes": {dripsFor(15*60 - 1), strings.Repeat("x", 15*60-1)},
		"a download past 15 minutes":   {dripsFor(15*60 + 2), "slow/download"},
		"a wait within 30 seconds":     {repliesAfter(29 * time.Second), "ok"},
		"a wait past 30 seconds":       {repliesAfter(31 * time.Second), "timeout/reply"},
		"Retry-After of 60 seconds":    {inTurn(answers(503, "Retry-After", "60"), says("ok")), "ok"},
		"Retry-After past 60 seconds":  {inTurn(answers(503, "Retry-After", "61"), says("ok")), ""},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				expect(t, open(t, "/", newWorld(t, c.handler).options()), "/a", c.want)
			})
		})
	}
}
