package fetch

import (
	"bufio"
	"context"
	"errors"
	"io"
	"math"
	"net"
	"net/http"
	"runtime"
)

var errLongHeader = errors.New("the header is larger than 1 MB")

// plainConn is a connection of a [plainPool]. It carries one request at a time.
type plainConn struct {
	pool     *plainPool
	hostPort string
	socket   net.Conn
	// limited lies between the socket and the reader, and bounds the header of a reply.
	limited io.LimitedReader
	reader  *bufio.Reader
	writer  *bufio.Writer
}

func newPlainConn(pool *plainPool, hostPort string, socket net.Conn) *plainConn {
	c := &plainConn{pool: pool, hostPort: hostPort, socket: socket, writer: bufio.NewWriter(socket)}
	c.limited.R = socket
	c.reader = bufio.NewReaderSize(&c.limited, readBufferSize)
	return c
}

func (c *plainConn) close() { _ = c.socket.Close() }

// exchange sends a request and reads the header of its reply. The end of the request's context closes the connection.
func (c *plainConn) exchange(request *http.Request, reach func(stage)) (*http.Response, error) {
	stopWatching := context.AfterFunc(request.Context(), c.close)
	reach(awaitingReply)
	reply, err := c.readReply(request, reach)
	if err != nil {
		stopWatching()
		c.close()
		return nil, err
	}
	reply.Body = &plainBody{conn: c, content: reply.Body, stopWatching: stopWatching, keepAlive: !reply.Close && reply.StatusCode >= http.StatusOK}
	return reply, nil
}

func (c *plainConn) readReply(request *http.Request, reach func(stage)) (*http.Response, error) {
	if err := request.Write(c.writer); err != nil {
		return nil, err
	}
	if err := c.writer.Flush(); err != nil {
		return nil, err
	}
	// The reply cannot have come yet. Letting other requests run first avoids a read that would find nothing.
	runtime.Gosched()
	c.limited.N = maxHeaderSize
	if _, err := c.reader.Peek(1); err != nil {
		return nil, err
	}
	reach(readingHeader)
	for {
		reply, err := http.ReadResponse(c.reader, request)
		switch {
		case err != nil && c.limited.N <= 0:
			return nil, errLongHeader
		case err != nil:
			return nil, err
		// Any other 1xx, such as Early Hints, comes before the real reply.
		case reply.StatusCode/100 != 1 || reply.StatusCode == http.StatusSwitchingProtocols:
			c.limited.N = math.MaxInt64
			return reply, nil
		}
	}
}

// plainBody gives its connection back to the pool when it is closed, if it was read to its end.
type plainBody struct {
	// conn is nil once the body is closed.
	conn *plainConn
	// content is never closed, because that would wait for the rest of the body.
	content      io.Reader
	stopWatching func() bool
	keepAlive    bool
	ended        bool
}

func (b *plainBody) Read(p []byte) (int, error) {
	if b.conn == nil {
		return 0, http.ErrBodyReadAfterClose
	}
	n, err := b.content.Read(p)
	b.ended = errors.Is(err, io.EOF)
	b.keepAlive = b.keepAlive && (err == nil || b.ended)
	return n, err
}

func (b *plainBody) Close() error {
	conn := b.conn
	if conn == nil {
		return nil
	}
	b.conn = nil
	// Bytes that follow the body would be taken for the next reply.
	if b.stopWatching() && b.ended && b.keepAlive && conn.reader.Buffered() == 0 {
		conn.pool.put(conn)
	} else {
		conn.close()
	}
	return nil
}
