package main

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// One process, so that nginx needs no other user and leaves nothing behind.
const nginxConfig = `daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
	access_log off; log_not_found off; sendfile on; keepalive_requests 1000000;
	types { text/html html; application/xml xml; text/plain txt; }
	client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
	server { listen %s; root "%s"; %s }
}
`

// serve has nginx serve root on loopback until the scenario ends, and returns its address.
func (b *bench) serve(root, directives string) (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	address, config := listener.Addr().String(), filepath.Join(b.dir, "nginx.conf")
	if err := errors.Join(listener.Close(), os.WriteFile(config, fmt.Appendf(nil, nginxConfig, address, root, directives), 0o666)); err != nil {
		return "", err
	}
	nginx := exec.Command("nginx", "-p", b.dir, "-c", config, "-e", "stderr")
	nginx.Stderr = os.Stderr
	if err := nginx.Start(); err != nil {
		return "", err
	}
	b.cleanup(func() {
		_ = nginx.Process.Kill()
		_ = nginx.Wait()
	})
	for range 100 {
		if conn, err := net.Dial("tcp", address); err == nil {
			return "http://" + address, conn.Close()
		}
		time.Sleep(50 * time.Millisecond)
	}
	return "", errors.New("nginx did not start")
}
