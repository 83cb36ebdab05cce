package monitor_test

import (
	"strings"
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/testkit/watchtest"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/internal/watch/monitor"
)

func TestATargetIsAWebAddress(t *testing.T) {
	for typed, want := range map[string]string{
		" example.com\n":                     "https://example.com",
		"HTTPS://Example.com:443/#top":       "https://example.com",
		"example.com/shop/":                  "https://example.com/shop/",
		"ñandú.es/mapa del año.xml?p=1":      "https://xn--and-6ma2c.es/mapa%20del%20a%C3%B1o.xml?p=1",
		"localhost:3000":                     "http://localhost:3000",
		"http://me:secret@example.com/a.xml": "http://example.com/a.xml",
	} {
		watchtest.Same(t, typed, watchtest.Must(monitor.ParseTarget(typed, true))(t).URL, want)
	}
	for _, typed := range []string{
		"", "-", ".", "sitemap.xml", "/srv/sitemap.xml", "../sitemap.xml", `C:\sitemap.xml`, "file:///srv/sitemap.xml", "public/",
		"ftp://me:secret@example.com", "ana@example.com", "https://", "https://example.com/" + strings.Repeat("ñ", 400),
	} {
		if target, err := monitor.ParseTarget(typed, true); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%q gave %q, %v", typed, target.URL, err)
		}
	}
}

func TestAPrivateTargetNamesTheFlag(t *testing.T) {
	for _, typed := range []string{"localhost", "http://127.0.0.1:81", "http://[::1]/", "10.0.0.1/sitemap.xml", "https://shop.localhost"} {
		if _, err := monitor.ParseTarget(typed, false); err == nil || !strings.Contains(err.Error(), "--allow-private") {
			t.Errorf("%s gave %v", typed, err)
		}
	}
}

func TestCredentialsMoveFromTheAddressToAHeader(t *testing.T) {
	settings := watchtest.Must(monitor.ParseTarget("https://me:p%40ss@example.com", false))(t).Apply(model.Settings{})
	watchtest.Same(t, "header", settings.Header.Get("Authorization"), "Basic bWU6cEBzcw==")
}

func TestIntervals(t *testing.T) {
	for typed, want := range map[string]string{"": "24h", "1m": "1m", "10m": "10m", "90m": "1h30m", "10h10m": "10h10m", "7d": "168h", "90s": "1m30s"} {
		watchtest.Same(t, typed, monitor.FormatEvery(watchtest.Must(monitor.ParseEvery(typed))(t)), want)
	}
	for _, typed := range []string{"often", "24", "59s", "0", "-1h", "32d", "d", "99999999999d"} {
		if every, err := monitor.ParseEvery(typed); err == nil {
			t.Errorf("%s gave %v", typed, every)
		}
	}
}
