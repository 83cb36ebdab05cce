package weburl

import (
	"strings"
	"testing"
)

func TestIsPrivateHost(t *testing.T) {
	const private = `localhost LOCALHOST. shop.localhost 127.0.0.1 127.9.9.9 10.0.0.1 172.16.0.1 192.168.1.1 169.254.1.1
		100.64.0.1 100.127.255.255 0.0.0.0 0.1.2.3 192.0.0.9 224.0.0.1 255.255.255.255 :: ::1 fe80::1 fd00::1 fec0::1 ff02::1
		::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 64:ff9b:1::1 2002:7f00:1::`
	const public = `example.com localhost.example.com notlocalhost a1 203.0.113.7 172.32.0.1 100.128.0.1 100.63.0.1
		2001:db8::1 ::ffff:203.0.113.7 64:ff9b::cb00:7107 2002:cb00:7107::`
	for want, hosts := range map[bool]string{true: private, false: public} {
		for host := range strings.FieldsSeq(hosts) {
			if IsPrivateHost(host) != want {
				t.Errorf("IsPrivateHost(%q) = %v", host, !want)
			}
		}
	}
}

func TestIsLoopbackHost(t *testing.T) {
	for host, want := range map[string]bool{"localhost": true, "127.0.0.2": true, "::1": true, "10.0.0.1": false, "example.com": false, "": false} {
		if IsLoopbackHost(host) != want {
			t.Errorf("IsLoopbackHost(%q) = %v", host, !want)
		}
	}
}
