//go:build !amd64 || purego

package xmlscan

func plainEnd(buf []byte, i int, stop byte) int { return plainEndByWords(buf, i, stop) }
