//go:build !amd64 || purego

package weburl

// glance rules nothing out, so the caller looks at every byte.
func glance(string) sighting { return rareByte | rareSegment }
