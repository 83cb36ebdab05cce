package fetch

import (
	"net/http"
	"slices"
	"sync"
)

// plainPool asks for pages over plain HTTP, with no proxy. That is how a preview on this machine
// is reached, and there nothing slows the requests down but our own CPU time.
//
// net/http writes each request and parses each reply. The pool replaces only [http.Transport], which
// passes every request through two more goroutines. Those hand-offs took a quarter of the time of a run.
type plainPool struct {
	dialer  dialer
	maxIdle int

	mu sync.Mutex
	// idle has the most recently used connection last.
	idle   []*plainConn
	closed bool
}

// roundTrip is like that of [http.Transport], for a GET. It tells reach each stage of the request.
func (p *plainPool) roundTrip(request *http.Request, reach func(stage)) (*http.Response, error) {
	hostPort := request.URL.Host
	if request.URL.Port() == "" {
		hostPort += ":80"
	}
	if conn := p.take(hostPort); conn != nil {
		// While the connection was idle, the server may have closed it, or sent a 408 or stray bytes.
		reply, err := conn.exchange(request, reach)
		if request.Context().Err() != nil || err == nil && reply.StatusCode != http.StatusRequestTimeout {
			return reply, err
		}
		if err == nil {
			_ = reply.Body.Close()
		}
	}
	reach(connecting)
	socket, err := p.dialer.dial(request.Context(), "tcp", hostPort)
	if err != nil {
		return nil, err
	}
	return newPlainConn(p, hostPort, socket).exchange(request, reach)
}

// take gives an idle connection to the address, or nil.
func (p *plainPool) take(hostPort string) *plainConn {
	p.mu.Lock()
	defer p.mu.Unlock()
	for i, conn := range slices.Backward(p.idle) {
		if conn.hostPort == hostPort {
			p.idle = slices.Delete(p.idle, i, i+1)
			return conn
		}
	}
	return nil
}

func (p *plainPool) put(conn *plainConn) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, conn)
	if p.closed || len(p.idle) > p.maxIdle {
		p.idle[0].close()
		p.idle = slices.Delete(p.idle, 0, 1)
	}
}

// close drops the idle connections, and each of the others once its reply has been read.
func (p *plainPool) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, conn := range p.idle {
		conn.close()
	}
	p.idle = nil
	p.closed = true
}
