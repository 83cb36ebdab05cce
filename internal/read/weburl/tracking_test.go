package weburl

import "testing"

func TestWithoutTracking(t *testing.T) {
	for rest, want := range map[string]string{
		"/a#top":                          "/a",
		"/a?":                             "/a",
		"/a?utm_source=x&UTM_Medium=y":    "/a",
		"/a?p=2&gclid=1&q=utm_x#fbclid=1": "/a?p=2&q=utm_x",
		"/a;jsessionid=1A?PHPSESSID=2&b":  "/a?b",
		"/a;v=2?autm_x=1":                 "/a;v=2?autm_x=1",
	} {
		address, _ := Parse("https://example.com" + rest)
		wanted, _ := Parse("https://example.com" + want)
		if got := address.WithoutTracking(); got != wanted {
			t.Errorf("%s gives %+v, want %+v", rest, got, wanted)
		}
	}
}
