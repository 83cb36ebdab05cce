package fetch

import (
	"context"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

const (
	politeRate = 5
	// maxRetryAfter is the longest pause that we wait for. A server that asks
	// for more is not asked again, since to come back early would disobey it.
	maxRetryAfter = time.Minute
	// The extra gap between pages doubles from the first to the last of these.
	minPenalty, maxPenalty = 25 * time.Millisecond, 200 * time.Millisecond
)

// pacer spaces the page requests to one host, more widely while the host answers 429 or 503.
type pacer struct {
	limiter *rate.Limiter
	gap     time.Duration

	mu        sync.Mutex
	penalty   time.Duration
	slowedAt  time.Time
	heldUntil time.Time
}

func (c *Client) pacerFor(origin weburl.Origin) *pacer {
	c.pacersMu.Lock()
	defer c.pacersMu.Unlock()
	p := c.pacers[origin.HostPort()]
	if p == nil {
		perSecond := c.options.Rate
		if perSecond == AutoRate && !weburl.IsLoopbackHost(origin.Host()) {
			perSecond = politeRate
		}
		p = newPacer(perSecond)
		c.pacers[origin.HostPort()] = p
	}
	return p
}

func newPacer(perSecond float64) *pacer {
	var gap time.Duration
	if perSecond > 0 {
		gap = time.Duration(min(1/perSecond, (24*time.Hour).Seconds()) * float64(time.Second))
	}
	return &pacer{limiter: rate.NewLimiter(rate.Every(gap), 1), gap: gap}
}

// wait returns when the next page may be asked for.
func (p *pacer) wait(ctx context.Context) error {
	if p.isFree() {
		return ctx.Err()
	}
	for {
		if err := sleep(ctx, p.limiter.Reserve().Delay()); err != nil {
			return err
		}
		p.mu.Lock()
		hold := time.Until(p.heldUntil)
		p.mu.Unlock()
		if hold <= 0 {
			return nil
		}
		if err := sleep(ctx, hold); err != nil {
			return err
		}
	}
}

// isFree reports whether the host has no set rate, and has never asked us to slow down.
func (p *pacer) isFree() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.gap == 0 && p.slowedAt.IsZero()
}

// observe slows down quickly on 429 and 503, and recovers slowly.
func (p *pacer) observe(status int, sent time.Time, pause time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable:
		now := time.Now()
		if until := now.Add(pause); pause <= maxRetryAfter && until.After(p.heldUntil) {
			p.heldUntil = until
		}
		if sent.Before(p.slowedAt) { // This request was sent before the last slowdown, so it tells nothing new.
			return
		}
		p.slowedAt = now
		p.penalty = min(max(2*p.penalty, minPenalty, p.gap), max(maxPenalty, 4*p.gap))
	case p.penalty == 0:
		return
	default:
		p.penalty -= p.penalty / 16
		if p.penalty < time.Millisecond {
			p.penalty = 0
		}
	}
	p.limiter.SetLimit(rate.Every(p.gap + p.penalty))
}

// RetryAfter is the pause that a reply asks for, or 0.
func RetryAfter(header http.Header, now time.Time) time.Duration {
	value := strings.TrimSpace(header.Get("Retry-After"))
	if value == "" {
		return 0
	}
	if strings.Trim(value, "0123456789") == "" {
		seconds, _ := strconv.ParseInt(value, 10, 32) // too large a number gives the largest
		return time.Duration(seconds) * time.Second
	}
	until, err := http.ParseTime(value)
	if err != nil {
		return 0
	}
	if serverNow, err := http.ParseTime(header.Get("Date")); err == nil {
		now = serverNow
	}
	return max(until.Sub(now), 0)
}

func sleep(ctx context.Context, pause time.Duration) error {
	if pause > 0 {
		select {
		case <-time.After(pause):
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}
