package fetch

import (
	"net/http"
	"testing"
	"testing/synctest"
	"time"
)

// These tests run on a fake clock.
func TestPacing(t *testing.T) {
	const ms = time.Millisecond
	ok := says("ok")
	for name, c := range map[string]struct {
		handler        http.HandlerFunc
		address        string
		kind           Kind
		rate           float64
		retries, times int
		want           time.Duration
	}{
		"five a second by default":   {ok, "/a", Page, AutoRate, 0, 6, time.Second},
		"no limit on loopback":       {ok, "http://localhost/a", Page, AutoRate, 0, 6, 0},
		"a chosen rate":              {ok, "http://localhost/a", Page, 2, 0, 3, time.Second},
		"no limit by choice":         {ok, "/a", Page, 0, 0, 6, 0},
		"files are not paced":        {ok, "/a", File, 1, 0, 6, 0},
		"retries back off":           {answers(500), "/a", File, 0, 2, 1, 750 * ms},
		"Retry-After in seconds":     {inTurn(answers(429, "Retry-After", "7"), ok), "/a", File, 0, 1, 1, 7 * time.Second},
		"Retry-After holds the host": {inTurn(answers(503, "Retry-After", "7"), ok), "/a", Page, 0, 0, 2, 7 * time.Second},
		"Retry-After of ages":        {answers(429, "Retry-After", "99999999999999999999"), "/a", Page, 0, 2, 1, 0},
		"Retry-After by the server's clock": {
			inTurn(answers(503, "Date", "Mon, 02 Jan 2006 15:04:05 GMT", "Retry-After", "Mon, 02 Jan 2006 15:04:08 GMT"), ok),
			"/a", File, 0, 1, 1, 3 * time.Second,
		},
	} {
		synctest.Test(t, func(t *testing.T) {
			options := newWorld(t, c.handler).options()
			options.Rate, options.Retries = c.rate, c.retries
			client, began := open(t, c.address, options), time.Now()
			for range c.times {
				get(t, client, c.address, c.kind)
			}
			if took := time.Since(began).Round(ms); took != c.want {
				t.Errorf("%s: took %v, want %v", name, took, c.want)
			}
		})
	}
}

func TestComplaintsSlowThePaceForAWhile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPacer(5)
		gapAfter := func(status, times int) (gap time.Duration) {
			for range times {
				began := time.Now()
				if err := p.wait(t.Context()); err != nil {
					t.Fatal(err)
				}
				gap = time.Since(began).Round(time.Millisecond)
				p.observe(status, time.Now(), 0)
			}
			return gap
		}
		if gap := gapAfter(http.StatusTooManyRequests, 10); gap != time.Second {
			t.Errorf("under complaints the gap is %v", gap)
		}
		if gap := gapAfter(http.StatusOK, 150); gap != 200*time.Millisecond {
			t.Errorf("afterwards the gap is %v", gap)
		}
	})
}
