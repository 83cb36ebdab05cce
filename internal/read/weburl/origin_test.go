package weburl

import "testing"

func FuzzAPlainOriginIsReadLikeAnyOther(f *testing.F) {
	for _, raw := range []string{
		"https://example.com/a", "http://a_b.example.com//", "https://example.com./", "https://.example.com/", "https://a..com/",
		"https://192.0.2.1/", "https://example.999/", "https://Example.com/", "https://example.com:443/", "https://null/", "https://example.com?a/",
	} {
		f.Add(raw)
	}
	f.Fuzz(func(t *testing.T, raw string) {
		plainEnd := plainOriginEnd(raw)
		end, origin, traits, problem := parseAnyOrigin(raw)
		if plainEnd > 0 && (end != plainEnd || string(origin) != raw[:end] || traits != 0 || problem != None) {
			t.Errorf("%q has a plain origin of %d bytes, but is read as %q, %v, %v", raw, plainEnd, origin, traits, problem)
		}
	})
}
