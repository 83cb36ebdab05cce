package fetch

import (
	"context"
	"errors"
	"io"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
)

// These end a body that is very slow, but never pauses for as long as the timeout.
const (
	maxFileTime = 15 * time.Minute
	// maxPageTime gives way to a timeout that is longer.
	maxPageTime = 30 * time.Second
)

// attempt is one request and its reply.
type attempt struct {
	download *download
	reply    *http.Response
	proxied  bool
	stage    atomic.Int32

	// watchdog runs only while the caller waits for the server.
	watchdog *time.Timer
	stalled  atomic.Bool
	cancel   context.CancelFunc

	decoder decoder
	wireErr error // what ended the bytes on the wire, io.EOF included
}

func send(d *download) (*attempt, error) {
	a := &attempt{download: d}
	c := d.client
	ctx, cancel := context.WithCancel(d.ctx)
	a.cancel = cancel
	request, failure := a.prepare(ctx)
	if failure != nil {
		cancel()
		return nil, failure.At(d.route.published)
	}
	a.watchdog = time.AfterFunc(c.options.Timeout, func() {
		a.stalled.Store(true)
		cancel()
	})
	var err error
	a.reply, err = a.roundTrip(request) //nolint:bodyclose // finish closes it
	a.watchdog.Stop()
	if err != nil {
		cancel()
		return nil, a.explain(err)
	}
	if a.reply.StatusCode == http.StatusSwitchingProtocols { // its body is the bare connection, which ctx does not end
		_ = a.reply.Body.Close()
		a.reply.Body = http.NoBody
	}
	if a.reply.Body == nil { // net/http lets a caller's transport leave it out
		a.reply.Body = http.NoBody
	}
	a.reach(readingBody)
	return a, nil
}

func (a *attempt) explain(err error) error {
	d := a.download
	if d.ctx.Err() != nil {
		return d.ctx.Err()
	}
	reached, timeout := stage(a.stage.Load()), d.client.options.Timeout.String()
	var failure *fetched.Failure
	switch {
	case !a.stalled.Load():
		failure = diagnose(err, reached, a.proxied)
	case reached == connecting:
		failure = fail(fetched.Timeout, "connect", timeout)
	case reached == handshaking:
		failure = fail(fetched.TLSFailed, "no-answer", timeout)
	case reached == readingBody:
		failure = fail(fetched.Timeout, "body", timeout)
	default:
		failure = fail(fetched.Timeout, "reply", timeout)
	}
	return failure.At(d.route.published)
}

// readWire reads the body as it was sent.
func (a *attempt) readWire(p []byte) (int, error) {
	d := a.download
	if a.wireErr != nil {
		return 0, a.wireErr
	}
	timeout, allowed := d.client.options.Timeout, d.timeAllowed()
	isLastChance := allowed-d.waited < timeout
	began := time.Now()
	a.watchdog.Reset(min(timeout, allowed-d.waited))
	n, err := a.reply.Body.Read(p)
	a.watchdog.Stop()
	d.waited += time.Since(began)
	switch {
	case errors.Is(err, io.EOF):
	case isLastChance && a.stalled.Load(), err == nil && d.waited >= allowed:
		err = d.tooSlow()
	case err != nil:
		err = a.explain(err)
	}
	a.wireErr = err
	return n, err
}

// finish reads what little is left, so that the connection can be used again.
// It may be called twice.
func (a *attempt) finish() {
	const worthDraining, patience = 64 << 10, 100 * time.Millisecond
	if a.wireErr == nil && a.reply.ContentLength <= worthDraining {
		a.watchdog.Reset(patience)
		_, _ = io.CopyN(io.Discard, a.reply.Body, worthDraining+1)
		a.watchdog.Stop()
	}
	a.wireErr = http.ErrBodyReadAfterClose
	_ = a.reply.Body.Close()
	a.cancel()
	a.decoder.release()
}
