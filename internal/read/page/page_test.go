package page

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/testkit/captest"

	"golang.org/x/text/encoding/unicode"

	"github.com/sitemapctl/sitemapctl/internal/read/robots"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

const site = "https://example.com"

var everything = Options{Links: true, Text: true, Modified: true, Now: time.Date(2025, 6, 1, 12, 0, 0, 0, time.UTC)}

// readAt takes header lines, each ending in a line feed, and then the markup.
func readAt(t testing.TB, path, reply string) *Facts {
	header := http.Header{}
	for !strings.HasPrefix(reply, "<") && strings.Contains(reply, "\n") {
		var line string
		line, reply, _ = strings.Cut(reply, "\n")
		name, value, _ := strings.Cut(line, ": ")
		header.Add(name, value)
	}
	if header["Content-Type"] == nil {
		header.Set("Content-Type", "text/html")
	}
	address, _ := weburl.Parse(site + path)
	facts, err := Read(address, header, strings.NewReader(reply), everything)
	if err != nil {
		t.Fatal(err)
	}
	if quick, _ := Read(address, header, strings.NewReader(reply), Options{Now: everything.Now}); !sameSettings(quick, facts) {
		t.Errorf("%q: skipping the body gives %+v, and reading it %+v", reply, quick, facts)
	}
	return facts
}

func sameSettings(quick, full *Facts) bool {
	settings := *full
	settings.Links, settings.Text, settings.NeedsScript, settings.Modified, settings.ModifiedByServer = nil, nil, false, "", false
	settings.TooManyLinks = false
	return reflect.DeepEqual(quick, &settings)
}

func each(t *testing.T, cases map[string]string, fact func(*Facts) string) {
	t.Helper()
	for reply, want := range cases {
		if got := fact(readAt(t, "/dir/a", reply)); got != want {
			t.Errorf("%q gives %q, want %q", reply, got, want)
		}
	}
}

func paths(addresses ...weburl.URL) string {
	var all []string
	for _, address := range addresses {
		if address.Origin != "" {
			all = append(all, strings.TrimPrefix(address.String(), site))
		}
	}
	return strings.Join(all, " ")
}

func initials(agents Agents) (s string) {
	for i, agent := range []robots.Agent{robots.Anyone, robots.Yandex, robots.Google, robots.Bing} {
		if agents.For(agent) {
			s += "AYGB"[i : i+1]
		}
	}
	return s
}

func TestNoIndex(t *testing.T) {
	const tag = `<meta name=robots content=noindex>`
	each(t, map[string]string{
		`<META NAME=" ROBOTS" CONTENT='Follow, NOINDEX'>`:                      "AYGB",
		`<meta content="none" name="robots"/>`:                                 "AYGB",
		`<meta name=robots content="noindex nofollow">`:                        "AYGB",
		`<body><p>x` + tag:                                                     "AYGB",
		`<svg><title/></svg>` + tag:                                            "AYGB",
		`<meta name=robots content="max-image-preview: none, max-snippet:-1">`: "",
		`<meta name=description content=noindex>`:                              "",
		`<meta name=googlebot-news content=noindex>`:                           "",
		`<meta name=googlebot content=noindex>`:                                "G",
		`<meta name=bingbot content=noindex><meta name=yandex content=none>`:   "YB",
		`<meta name=robots content=all>` + tag:                                 "AGB",
		`<meta name=googlebot content=index>` + tag:                            "AYGB",
		`<!--` + tag + `--><script>"` + tag + `"</script><textarea>` + tag:     "",
		`<template>` + tag + `</template>`:                                     "",

		"X-Robots-Tag: noarchive\nX-Robots-Tag: NoIndex\n":                          "AYGB",
		"X-Robots-Tag: all, noindex\n":                                              "AYGB",
		"X-Robots-Tag: max-snippet: 20, noindex\n":                                  "AYGB",
		"X-Robots-Tag: googlebot: nofollow, noindex\n":                              "G",
		"X-Robots-Tag: googlebot: nofollow, otherbot: noindex, bingbot: none\n":     "B",
		"X-Robots-Tag: otherbot: nofollow\nX-Robots-Tag: noindex\n":                 "AYGB",
		"X-Robots-Tag: unavailable_after: 25 Jun 2010 15:00:00 PST\n":               "G",
		"X-Robots-Tag: unavailable_after: Friday, 25-Jun-10 15:00:00 GMT\n":         "G",
		"X-Robots-Tag: unavailable_after: Sat, 25 Jun 2050 15:00:00 GMT, noindex\n": "AYGB",
		`<meta name=robots content="unavailable_after: 2050-01-01T10:00:00Z">`:      "",
		"Content-Type: application/pdf\nX-Robots-Tag: yandex: noindex\n" + tag:      "Y",
		"Content-Type: \n" + "<!DOCTYPE html>" + tag:                                "AYGB",
	}, func(f *Facts) string { return initials(f.NoIndex) })
}

func TestCanonical(t *testing.T) {
	const link = `<link rel=canonical href=/b>`
	address, _ := weburl.Parse(site + "/dir/a#top")
	each(t, map[string]string{
		`<LINK REL="Canonical" HREF=" b?x=1&amp;y ">`:                   "/dir/b?x=1&y",
		`<link rel=canonical href="HTTPS://EXAMPLE.com:443/dir/%61#x">`: "",
		`<link rel=canonical href=a>` + link:                            "/b",
		`<link rel=canonical href=a><base href=/c/>`:                    "/c/a",
		`<link rel=canonical href="">`:                                  "",
		`<link rel=canonical href=/b hreflang=es>`:                      "",
		"\ufeff<title>T</title><script>x</script></head>" + link:        "/b",
		`<noscript><img src=pixel></noscript>` + link:                   "/b",
		`<img src=x>` + link:                                            "",
		`<head>Warning: x` + link:                                       "",
		"Link: </s,1>; rel=preload, </b;c>; rel=\"canonical\"\n":        "/b;c",
		"Link: </b>; title=\"x, </c>; rel=canonical\"; rel=alternate\n": "",
		"Link: <b>;REL=canonical\n<base href=/c/>":                      "/dir/b",
	}, func(f *Facts) string {
		other, _ := f.CanonicalOtherThan(address)
		return paths(other)
	})
}

func TestRefresh(t *testing.T) {
	each(t, map[string]string{
		`<meta http-equiv=Refresh content="0; URL = 'b' ">`:                 "/dir/b",
		`<meta http-equiv=refresh content="0.5,/b?url=c">`:                  "/b?url=c",
		"Refresh: 0;url=/b\n":                                               "/b",
		`<meta http-equiv=refresh content="10;url=/b">`:                     "",
		`<meta http-equiv=refresh content="0">`:                             "",
		`<meta http-equiv=refresh content="0;url=a#top">`:                   "",
		`<noscript><meta http-equiv=refresh content="0;url=/b"></noscript>`: "",
	}, func(f *Facts) string {
		if f.Refresh == nil {
			return ""
		}
		return paths(*f.Refresh)
	})
}

func TestLinks(t *testing.T) {
	each(t, map[string]string{
		`<a href=b><A HREF='../c#x'><a href="?p=2"><a href=/d/./e>`:                "/dir/b /c /dir/a?p=2 /d/e",
		`<a href="#x"><a><a href="mailto:a@example.com"><a href="javascript:x">`:   "",
		`<a href="//cdn.example/x"><area href=/m><frame src=/f><img src=/i>`:       "https://cdn.example/x /m /f",
		`<a rel="noopener NOFOLLOW" href=/b><a href=/c href=/d>`:                   "/c",
		`<base href=/x/><base href=/y/><a href=b>`:                                 "/x/b",
		"<a href=' /b\n/c d '><a href='\\e\\f'>":                                   "/b/c%20d /e/f",
		`<noscript><a href=/b></a></noscript><script>"<a href=/c>"</script>`:       "/b",
		`<link rel=alternate hreflang=es href=/es/><link rel=next href=/2>`:        "/es/ /2",
		`<a href="/b?x&copy=1&amp;y">`:                                             "/b?x&copy=1&y",
		"<a href=/ni\xf1o>":                                                        "/ni%C3%B1o",
		"<meta charset=windows-1251><a href=/\xff>":                                "/%D1%8F",
		"Content-Type: text/html; charset=koi8-r\n<meta charset=l1><a href=/\xd1>": "/%D1%8F",
		`<p <<>><a href=/b <a href="/c`:                                            "",
	}, func(f *Facts) string { return paths(f.Links...) })
}

func TestModified(t *testing.T) {
	const header, fromHeader = "Last-Modified: Tue, 05 Mar 2024 10:00:00 GMT\n", "2024-03-05T10:00:00Z"
	const linked = `<script type="application/ld+json">{"@graph":[{"dateModified" : "2024-01-02"},{"dateModified":"%s"}]}</script>`
	each(t, map[string]string{
		header: fromHeader,
		header + "Date: Tue, 05 Mar 2024 10:00:02 GMT\n":                                  "",
		"Last-Modified: Thu, 01 Jan 1970 00:00:01 GMT\n":                                  "",
		header + `<meta property=article:modified_time content=2024-01-02T03:04:05+0100>`: "2024-01-02T03:04:05+01:00",
		header + `<meta property=article:modified_time content=2030-01-01>`:               fromHeader,
		`<meta property=og:updated_time content=2025-06-01T12:00:00Z>`:                    "",
		`<meta name=last-modified content=01/02/2024>`:                                    "",
		`<time itemprop=dateModified datetime=2024-01-02>`:                                "2024-01-02",
		fmt.Sprintf(linked, "2024-01-02"):                                                 "2024-01-02",
		fmt.Sprintf(linked, "2024-01-03"):                                                 "",
	}, func(f *Facts) string { return f.Modified })
}

func TestNeedsScript(t *testing.T) {
	const app = `<script src=/app.js></script><div id=root></div>`
	each(t, map[string]string{
		app:                                "true",
		app + `<a href="#/about">`:         "true",
		app + `<a href=/about>`:            "false",
		app + strings.Repeat("word ", 200): "false",
		`<script type=application/ld+json>{}</script>`: "false",
	}, func(f *Facts) string { return fmt.Sprint(f.NeedsScript) })
}

func TestFingerprint(t *testing.T) {
	var menu strings.Builder
	for _, a := range "abcdefghijklmnopqrst" {
		for _, b := range "abcdefghijklmnopqrst" {
			menu.WriteString(string(a) + string(b) + " ")
		}
	}
	fingerprint := func(path, heading, text string) *Fingerprint {
		return readAt(t, path, "<title>Shop</title><nav>"+menu.String()+"</nav><h1>"+heading+"</h1><p>"+text).Text
	}
	decoy := fingerprint("/made-up", "Sorry", "We could not find /made-up on this server. Request 81f2")
	if !decoy.SoundsMissing || !decoy.Resembles(fingerprint("/p/7", "Sorry", "We could not find /p/7 on this server. Request 99aa")) {
		t.Error("an error page that echoes its address is not recognised")
	}
	if decoy.Resembles(fingerprint("/c", "Sorry", "We are closed on Sunday.")) {
		t.Error("a thin page is taken for the error page, because of the menu")
	}
	if fingerprint("/a", "Table 1", "Oak").Resembles(fingerprint("/b", "Table 2", "Oak")) {
		t.Error("headings are not told apart")
	}
}

func TestUTF16(t *testing.T) {
	markup, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(`<link rel=canonical href=/ñ>`)
	if got := paths(readAt(t, "/", markup).Canonicals...); got != "/%C3%B1" {
		t.Errorf("got %q", got)
	}
}

type endless struct{ read int }

func (e *endless) Read(p []byte) (int, error) {
	e.read += len(p)
	return copy(p, strings.Repeat("x", len(p))), nil
}

func TestAnEndlessPageIsCut(t *testing.T) {
	captest.Cap{MB: 100, CPU: 10 * time.Second}.Test(t, func() {
		address, _ := weburl.Parse(site)
		rest := new(endless)
		facts, err := Read(address, nil, io.MultiReader(strings.NewReader(`<meta name=robots content=noindex><a href="`), rest), Options{})
		if err != nil || facts.NoIndex == 0 || rest.read > MaxBytes {
			t.Errorf("got %+v, %v after %d bytes", facts, err, rest.read)
		}
	})
}

func TestTheBodysErrorIsReturned(t *testing.T) {
	address, _ := weburl.Parse(site)
	if _, err := Read(address, nil, iotest.TimeoutReader(iotest.OneByteReader(strings.NewReader("<p>x"))), Options{}); !errors.Is(err, iotest.ErrTimeout) {
		t.Errorf("got %v", err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(`<base href=/x/><link rel=canonical href=../b><meta http-equiv=refresh content="0;'c"><h1>404<a href=\ñ>`, `<a>; rel="canonical", googlebot: none`)
	f.Fuzz(func(t *testing.T, markup, value string) {
		address, _ := weburl.Parse(site + "/a")
		header := http.Header{"Content-Type": {"text/html"}, "Link": {value}, "X-Robots-Tag": {value}, "Refresh": {value}}
		whole, err := Read(address, header, strings.NewReader(markup), everything)
		quick, _ := Read(address, header, strings.NewReader(markup), Options{Now: everything.Now})
		if err != nil || !sameSettings(quick, whole) {
			t.Fatalf("reading the body gives %+v (%v), and skipping it %+v", whole, err, quick)
		}
		for _, link := range whole.Links {
			if _, problem := weburl.Parse(link.String()); problem != weburl.None || link.Traits&weburl.Fragment != 0 {
				t.Errorf("bad link %q", link.Raw)
			}
		}
	})
}

func BenchmarkRead(b *testing.B) {
	markup := "<title>T</title><link rel=canonical href=/a>" + strings.Repeat(`<p class="x">Some words about <a href="/p/12345/">an oak table</a>, made to last for many years.</p>`, 60)
	address, _ := weburl.Parse(site + "/a")
	b.SetBytes(int64(len(markup)))
	for b.Loop() {
		if _, err := Read(address, nil, strings.NewReader(markup), Options{Links: true}); err != nil {
			b.Fatal(err)
		}
	}
}
