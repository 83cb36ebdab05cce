//go:build !purego

package xmlscan

// plainEnd is plainEndByWords, 16 bytes at a time. Every amd64 processor has the SSE2 that it uses.
//
//go:noescape
func plainEnd(buf []byte, i int, stop byte) int
