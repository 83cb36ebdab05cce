//go:build !purego

package weburl

// glance looks at text 16 bytes at a time, and takes its first byte for a common one. Every amd64 processor has the SSE2 that it uses.
//
//go:noescape
func glance(text string) sighting
