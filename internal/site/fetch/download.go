package fetch

import (
	"context"
	"errors"
	"hash/crc32"
	"io"
	"net/http"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
)

// download is one address, through all its attempts. As the body of a
// Response, it fetches again after a lost connection, and the reader does not notice.
type download struct {
	client *Client
	ctx    context.Context
	route  route
	kind   Kind
	// method is empty for a GET. A contentType says that there is a payload.
	method      string
	contentType string
	payload     []byte

	attempt *attempt
	retries int
	// waited is the time spent on the server, as opposed to in the reader.
	waited time.Duration

	// These describe what the reader has received so far. Another attempt must begin with exactly the same.
	status   int
	given    int64
	checksum uint32
	err      error
}

func (d *download) open() (*Response, error) {
	if err := d.start(); err != nil {
		return nil, err
	}
	reply := d.attempt.reply
	d.status = reply.StatusCode
	return &Response{URL: d.route.published, Status: d.status, Header: reply.Header, Encoded: isUndone(contentEncoding(reply.Header)), Body: d}, nil
}

// start sends the request until a reply is worth returning or no retry is left.
func (d *download) start() error {
	pacer := d.client.pacerFor(d.route.actual.Origin)
	for {
		if d.kind == Page {
			if err := pacer.wait(d.ctx); err != nil {
				return err
			}
		}
		sent := time.Now()
		attempt, err := send(d)
		var pause time.Duration
		if err == nil {
			status := attempt.reply.StatusCode
			pause = RetryAfter(attempt.reply.Header, time.Now())
			if d.kind == Page {
				pacer.observe(status, sent, pause)
			}
			transient := status >= http.StatusInternalServerError || status == http.StatusTooManyRequests
			if !transient || !d.mayRetry() || pause > maxRetryAfter {
				d.attempt = attempt
				return nil
			}
			attempt.finish()
		} else if !isLost(err) || !d.mayRetry() {
			return err
		}
		if err := d.backOff(pause); err != nil {
			return err
		}
	}
}

// timeAllowed is the longest that the whole body may keep us waiting.
func (d *download) timeAllowed() time.Duration {
	if d.kind == Page {
		return max(maxPageTime, d.client.options.Timeout)
	}
	return max(maxFileTime, d.client.options.Timeout)
}

func (d *download) tooSlow() error {
	if d.kind == Page {
		return fail(fetched.TooSlow, "page", d.timeAllowed().String()).At(d.route.published)
	}
	return fail(fetched.TooSlow, "download", "").At(d.route.published)
}

func (d *download) mayRetry() bool { return d.retries < d.client.options.Retries }

func (d *download) backOff(atLeast time.Duration) error {
	const first, doublings = 250 * time.Millisecond, 5
	pause := first << min(d.retries, doublings)
	d.retries++
	return sleep(d.ctx, max(pause, atLeast))
}

func isLost(err error) bool {
	failure, ok := errors.AsType[*fetched.Failure](err)
	return ok && failure.Problem == fetched.ConnectionLost && failure.Cause != "changed"
}

func (d *download) Read(p []byte) (int, error) {
	for d.err == nil || isLost(d.err) && d.mayRetry() {
		if d.err != nil {
			d.err = d.resume()
			continue
		}
		var n int
		n, d.err = d.attempt.read(p)
		if n > 0 || d.err == nil {
			d.given += int64(n)
			d.checksum = crc32.Update(d.checksum, crc32.IEEETable, p[:n])
			return n, nil
		}
	}
	return 0, d.err
}

// resume fetches again and skips what was given. It asks for no range, since
// most sitemaps are made afresh for each request and may differ.
func (d *download) resume() error {
	d.attempt.finish()
	if err := d.backOff(0); err != nil {
		return err
	}
	if err := d.start(); err != nil || d.attempt.reply.StatusCode != d.status {
		if d.ctx.Err() != nil {
			return d.ctx.Err()
		}
		return d.err
	}
	skipped := crc32.NewIEEE()
	_, err := io.CopyN(skipped, readerFunc(d.attempt.read), d.given)
	if errors.Is(err, io.EOF) || err == nil && skipped.Sum32() != d.checksum {
		return fail(fetched.ConnectionLost, "changed", "").At(d.route.published)
	}
	return err
}

func (d *download) Close() error {
	d.attempt.finish()
	d.err = http.ErrBodyReadAfterClose
	return nil
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }
