package accesslog

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

const (
	googlebot = "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)"
	when      = "[05/Mar/2026:11:00:00 +0100]"
	request   = when + ` "GET /a?b=1 HTTP/1.1" 200 512 "-" "` + googlebot + `"`
	plainLine = "192.0.2.1 - - " + request

	iisHeader        = "#Software: Microsoft Internet Information Services 10.0\n#Fields: date time s-ip cs-method cs-uri-stem cs-uri-query s-port cs-username c-ip cs(User-Agent) cs(Referer) sc-status sc-substatus\n"
	cloudFrontHeader = "#Version: 1.0\n#Fields: date time x-edge-location sc-bytes c-ip cs-method cs(Host) cs-uri-stem sc-status cs(Referer) cs(User-Agent) cs-uri-query cs(Cookie) x-edge-result-type x-edge-request-id x-host-header cs-protocol\n"
	cloudFrontLine   = "2026-03-05\t10:00:00\tMAD50\t9\t192.0.2.1\tGET\td1.cloudfront.net\t/ni%25C3%25B1o%2Fx\t000\t-\tMozilla/5.0%2520(compatible;%2520Googlebot/2.1)\tf%5B1%5D=a%2520b\t-\tHit\tid\texample.com\thttps"
	caddyRequest     = `"request":{"remote_ip":"10.0.0.1","client_ip":"192.0.2.1","method":"GET","host":"example.com","uri":"/a?b=1\u0026c","headers":{"User-Agent":["Googlebot/2.1"]}`
)

// formatCases are each one request at 10:00 UTC on 5 March 2026. An empty value is shown as a dash.
var formatCases = []struct{ name, log, want string }{
	{"combined", plainLine, "combined 192.0.2.1 - GET - - /a?b=1 200"},
	{"forwarded", plainLine + ` "198.51.100.7, 10.0.0.2"`, "combined 192.0.2.1 198.51.100.7, 10.0.0.2 GET - - /a?b=1 200"},
	{"forwarded with no quotes", plainLine + ` 0.004 198.51.100.7`, "combined 192.0.2.1 198.51.100.7 GET - - /a?b=1 200"},
	{"nothing forwarded", plainLine + ` "-"`, "combined 192.0.2.1 - GET - - /a?b=1 200"},
	{"ingress", plainLine + ` 80 0.001 [default-web-80] [] 10.1.0.5:80 13 0.000 200 abb8`, "combined 192.0.2.1 - GET - - /a?b=1 200"},
	{"list first", "192.0.2.1, 10.0.0.1 - - " + request, "combined 192.0.2.1, 10.0.0.1 - GET - - /a?b=1 200"},
	{"host and port first", "example.com:443 " + plainLine, "vhost-combined 192.0.2.1 - GET https example.com:443 /a?b=1 200"},
	{"host first", "Example.com 2001:db8::1 - ana " + request, "vhost-combined 2001:db8::1 - GET - Example.com /a?b=1 200"},
	{"host first and a client's name", "example.com:80 crawl.example.net - - " + request, "vhost-combined crawl.example.net - GET http example.com:80 /a?b=1 200"},
	{"any host first", "_ " + plainLine, "combined 192.0.2.1 - GET - - /a?b=1 200"},
	{"host second", "192.0.2.1 example.com - " + request, "combined 192.0.2.1 - GET - example.com /a?b=1 200"},
	{"host after the bytes", `66.249.65.x - - ` + when + ` "GET /a HTTP/1.1" 304 - example.com "-" "Googlebot/2.1" "-"`, "combined 66.249.65.x - GET - example.com /a 304"},
	{"user with spaces", "192.0.2.1 - ana [x] maria " + request, "combined 192.0.2.1 - GET - - /a?b=1 200"},
	{"syslog", "Mar  5 11:00:00 web nginx[12]: " + plainLine, "combined 192.0.2.1 - GET - - /a?b=1 200"},
	{"docker", "web-1  | " + plainLine, "combined 192.0.2.1 - GET - - /a?b=1 200"},
	{"a duration before the request", `example.com 192.0.2.1 - - ` + when + ` (0 s) "GET /a HTTP/1.1" 200 1 "-" "Googlebot/2.1"`, "vhost-combined 192.0.2.1 - GET - example.com /a 200"},
	{"ISO time", `192.0.2.1 - - [2026-03-05T07:00:00-03:00]  "GET /a" 200 1 "-" "Googlebot/2.1"`, "combined 192.0.2.1 - GET - - /a 200"},
	{"nginx's escapes", `192.0.2.1 - - ` + when + ` "GET /ni\xC3\xB1o \x22x HTTP/2.0" 400 1 "-" "Googlebot/2.1"`, `combined 192.0.2.1 - GET - - /niño "x 400`},
	{"Apache's escapes", `192.0.2.1 - "" ` + when + ` "GET /\"a\" \\ HTTP/1.1" 404 1 "x\\" "\"Googlebot/2.1\" "`, `combined 192.0.2.1 - GET - - /"a" \ 404`},
	{"absolute request", `192.0.2.1 - - ` + when + ` "GET http://example.org HTTP/1.1" 200 1 "-" "Googlebot/2.1"`, "combined 192.0.2.1 - GET http example.org / 200"},
	{"empty request", `192.0.2.1 - - ` + when + ` "" 400 0 "-" "-"`, "combined 192.0.2.1 - - - - - 400"},
	{"TLS bytes", `192.0.2.1 - - ` + when + ` "\x16\x03\x01" 400 0 "-" "Googlebot"`, `combined 192.0.2.1 - \x16\x03\x01 - - - 400`},

	{"proxy manager", when + ` - 502, 200 200 - GET https example.com "/a?b=1" [Client 192.0.2.1] [Length 5] [Gzip -] [Sent-to web] "Googlebot/2.1" "-"`, "nginx-proxy-manager 192.0.2.1 - GET https example.com /a?b=1 200"},
	{"proxy manager's cache", when + ` HIT - 304 - GET https example.com "/a" [Client 2001:db8::1] [Length 0] [Gzip 3.1] [Sent-to web] "Googlebot/2.1" "-"`, "nginx-proxy-manager 2001:db8::1 - GET https example.com /a 304"},
	{"proxy manager's redirect", when + ` 301 - GET http example.com "/a" [Client 192.0.2.1] [Length 5] [Gzip -] "Googlebot/2.1" "-"`, "nginx-proxy-manager 192.0.2.1 - GET http example.com /a 301"},

	{"IIS", iisHeader + "2026-03-05 10:00:00 10.0.0.1 GET /ni\xf1o b=1 443 - 192.0.2.1 Mozilla/5.0+(compatible;+Googlebot/2.1) - 404 0", "iis 192.0.2.1 - GET https - /niño?b=1 404"},
	{"IIS with other fields", iisHeader + "#Fields: time date cs-host sc-status cs-uri-stem cs(User-Agent) X-Forwarded-For\n10:00:00.5 2026-03-05 example.com 200 /a \"Googlebot/2.1 (x)\" 192.0.2.1", "iis - 192.0.2.1 - - example.com /a 200"},
	{"IIS behind a balancer", "#Fields: date time cs-uri-stem cs(User-Agent) sc-status client-ip\n2026-03-05 10:00:00 /a Googlebot/2.1 200 192.0.2.1", "iis - 192.0.2.1 - - - /a 200"},
	{"CloudFront", cloudFrontHeader + cloudFrontLine, "cloudfront 192.0.2.1 - GET https example.com /ni%C3%B1o%2Fx?f[1]=a%20b 0"},
	{"CloudFront with no header", cloudFrontLine + "\t23\t0.001", "cloudfront 192.0.2.1 - GET https example.com /ni%C3%B1o%2Fx?f[1]=a%20b 0"},
	{"CloudFront as JSON", `{"timestamp(ms)":"1772704800000","c-ip":"192.0.2.1","cs(Host)":"d1.cloudfront.net","cs-uri-stem":"/a","cs-uri-query":"-","sc-status":"200","cs(User-Agent)":"yandex.com%2Fbots"}`, "cloudfront 192.0.2.1 - - - - /a 200"},

	{"ALB", `h2 2026-03-05T10:00:00.000123Z app/lb/50dc 2001:db8::1:2817 - -1 -1 -1 503 - 34 366 "GET https://example.com:443/a?b=1 HTTP/2.0" "x "y"z Googlebot/2.1" ECDHE TLSv1.2 "new"`, "alb 2001:db8::1 - GET https example.com:443 /a?b=1 503"},
	{"classic balancer", `2026-03-05T10:00:00.000123Z lb 192.0.2.1:2817 10.0.0.1:80 0.1 0.1 0.1 200 200 0 57 "GET http://example.com:80/a HTTP/1.1" "Googlebot/2.1" - -`, "alb 192.0.2.1 - GET http example.com:80 /a 200"},

	{"Caddy", `{"ts":1772704800.0004,"msg":"handled request",` + caddyRequest + `,"tls":{}},"status":200,"resp_headers":{"status":["x"]}}`, "caddy 192.0.2.1 - GET https example.com /a?b=1&c 200"},
	{"Caddy's NOP", `{"ts":"2026-03-05T10:00:00Z","msg":"NOP",` + caddyRequest + `},"status":0}`, "caddy 192.0.2.1 - GET http example.com /a?b=1&c 0"},
	{"Cloudflare in nanoseconds", `{"ClientIP":"192.0.2.1","ClientRequestHost":"example.com","ClientRequestScheme":"https","ClientRequestMethod":"GET","ClientRequestURI":"/a?b=1","ClientRequestUserAgent":"Googlebot/2.1","EdgeResponseStatus":200,"EdgeStartTimestamp":1772704800000000000}`, "cloudflare 192.0.2.1 - GET https example.com /a?b=1 200"},
	{"Cloudflare in seconds", `{"ClientRequestPath":"/a","ClientRequestQuery":"?b=1","ClientRequestUserAgent":"Googlebot/2.1","EdgeResponseStatus":200,"EdgeEndTimestamp":1772704800}`, "cloudflare - - - - - /a?b=1 200"},
	{"Cloudflare in RFC 3339", `{"ClientRequestURI":"/a","ClientRequestUserAgent":"Googlebot/2.1","EdgeResponseStatus":403,"EdgeStartTimestamp":"2026-03-05T10:00:00Z"}`, "cloudflare - - - - - /a 403"},
}

func describe(r *Request) string {
	values := []string{string(r.Format), r.Address, r.Forwarded, r.Method, r.Scheme, r.Host, r.Target, fmt.Sprint(r.Status)}
	for i, value := range values {
		if value == "" {
			values[i] = "-"
		}
	}
	return strings.Join(values, " ")
}

func TestEveryFormatIsRead(t *testing.T) {
	wantTime := time.Date(2026, time.March, 5, 10, 0, 0, 0, time.UTC)
	for _, c := range formatCases {
		var got []string
		summary, err := new(Reader).Read(strings.NewReader(c.log), func(r *Request) {
			got = append(got, describe(r))
			if at := time.UnixMilli(r.UnixMilli); !at.Equal(wantTime) {
				t.Errorf("%s: the time is %v", c.name, at.UTC())
			}
		})
		if err != nil || summary.Lines != 1 || len(got) != 1 || got[0] != c.want {
			t.Errorf("%s:\n got %q, %+v, %v\nwant %q", c.name, got, summary, err, c.want)
		}
		if !IsLog(c.log) {
			t.Errorf("%s is not recognised", c.name)
		}
	}
}

func TestOneFileMayHaveEveryFormat(t *testing.T) {
	var log strings.Builder
	var want, got []string
	for _, c := range formatCases {
		if c.name != "CloudFront with no header" {
			log.WriteString(c.log + "\n")
			want = append(want, c.want)
		}
	}
	summary, err := new(Reader).Read(strings.NewReader(log.String()), func(r *Request) { got = append(got, describe(r)) })
	if err != nil || strings.Join(got, "\n") != strings.Join(want, "\n") || len(summary.Formats) != 8 {
		t.Errorf("got %+v, %v:\n%s", summary, err, strings.Join(got, "\n"))
	}
}

// A line that has lost its end must never pass for another request.
func TestACutLineIsUnreadOrTheSame(t *testing.T) {
	var reader Reader
	for _, c := range formatCases {
		lastLine := strings.LastIndexByte(c.log, '\n') + 1
		for end := lastLine + 1; end < len(c.log); end++ {
			_, _ = reader.Read(strings.NewReader(c.log[:end]), func(r *Request) {
				if got := describe(r); r.Robot.IsCrawler() && !strings.HasSuffix(got, c.want[strings.LastIndex(c.want, " /")+1:]) && r.Target != "" {
					t.Errorf("%s, cut at %d, is read as %q", c.name, end, got)
				}
			})
		}
	}
}

func TestOtherTextsAreNoLogs(t *testing.T) {
	for _, text := range []string{
		"", "https://example.com/a\nhttps://example.com/b\n", "url,lastmod\n/a,2026-03-05\n", `{"loc":"https://example.com/","status":200}`,
		"2026/03/05 10:00:00 [error] 7#7: *1 open() failed, client: 192.0.2.1, request: \"GET /a HTTP/1.1\"",
		"[Thu Mar 05 10:00:00.1 2026] [core:error] [pid 7] [client 192.0.2.1:5] AH00126: Invalid URI",
		"2026-03-05 10:00:00,https://example.com/a", "2026-03-05 10:00:00\thttps://example.com/a",
	} {
		if IsLog(text) {
			t.Errorf("%q is taken for a log", text)
		}
	}
}

func TestRobots(t *testing.T) {
	for agent, want := range map[string]string{
		googlebot:       "google pages",
		"GOOGLEBOT/2.1": "google pages",
		"DoCoMo/2.0 (compatible; Googlebot-Mobile/2.1; +http://www.google.com/bot.html)": "google pages",
		"Googlebot-Image/1.0 (+http://www.googlebot.com/bot.html)":                       "google",
		"Googlebot-Video/1.0":             "google",
		"FeedReader/1.0 (like Googlebot)": "google",
		"Mozilla/5.0 (compatible; bingbot/2.0; +http://www.bing.com/bingbot.htm)":              "bing pages",
		"Mozilla/5.0 (compatible; adidxbot/2.0; +http://www.bing.com/bingbot.htm)":             "bing",
		"Mozilla/5.0 (compatible; YandexBot/3.0; +http://yandex.com/bots) Chrome/108":          "yandex pages",
		"Mozilla/5.0 (compatible; YandexBot/3.0; MirrorDetector; +http://yandex.com/bots)":     "yandex",
		"Mozilla/5.0 (compatible; YandexMetrika/2.0; +http://yandex.com/bots yabs01)":          "yandex",
		"Mozilla/5.0 (compatible; YandexFavicons/1.0; +http://yandex.com/bots)":                "yandex",
		"Mozilla/5.0 (compatible; YandexRenderResourcesBot/1.0; +http://yandex.com/bots)":      "yandex",
		"Mozilla/5.0 (Linux; Android 12) Chrome/120 YandexSearch/23.1 Mobile":                  "",
		"AdsBot-Google (+http://www.google.com/adsbot.html)":                                   "",
		"Mozilla/5.0 (compatible; Google-InspectionTool/1.0; +http://www.google.com/bot.html)": "",
	} {
		robot, got := robotOf(agent), ""
		if robot.IsCrawler() {
			got = string(robot.Engine.ID())
		}
		if robot.CrawlsPages {
			got += " pages"
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", agent, got, want)
		}
	}
}
