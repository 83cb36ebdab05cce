package accesslog

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/sitemapctl/sitemapctl/internal/testkit/captest"
)

func read(src io.Reader) (requests []string, summary Summary, err error) {
	summary, err = new(Reader).Read(src, func(r *Request) { requests = append(requests, describe(r)) })
	return requests, summary, err
}

func packed(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return out.String()
}

func TestALogIsTheSameHoweverItWasSaved(t *testing.T) {
	line := plainLine + "\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(line + line)
	for name, log := range map[string]string{
		"no last line end": line + plainLine,
		"CRLF":             plainLine + "\r\n" + plainLine + "\r\n\x1a",
		"CR":               plainLine + "\r" + plainLine + "\r",
		"joined with BOMs": "\ufeff" + line + "\ufeff" + line,
		"blank lines":      "\n# from the hosting panel\n" + line + " \t\r\n" + line + "\n",
		"UTF-16":           utf16,
		"gzip":             packed(line + line),
		"joined gzip":      packed(line) + packed(line),
		"gzip twice":       packed(packed(line + line)),
		"emptied in use":   strings.Repeat("\x00", 3*MaxLine) + line + line,
	} {
		for _, src := range []io.Reader{strings.NewReader(log), iotest.DataErrReader(iotest.HalfReader(strings.NewReader(log)))} {
			got, summary, err := read(src)
			if err != nil || summary.Lines != 2 || summary.Crawlers[Google] != 2 || len(got) != 2 || got[1] != formatCases[0].want {
				t.Errorf("%s: got %q, %+v, %v", name, got, summary, err)
			}
		}
	}
}

func TestAnUnreadLineIsShownWithNoAddress(t *testing.T) {
	cutInAgent := strings.TrimSuffix(plainLine, `.html)"`)
	for _, c := range []struct {
		line     string
		problem  Problem
		crawlers int
	}{
		{cutInAgent, Damaged, 1},
		{cutInAgent + plainLine, Damaged, 1},
		{plainLine + " " + plainLine, Damaged, 1},
		{plainLine[:50] + plainLine, Damaged, 0},
		{`0.2.1 - - [05/Mar/20`, UnknownFormat, 0},
		{`host-192-0-2-1.example.net - ana [31/Feb/2026:11:00:00 +0100] "GET /a HTTP/1.1" 200 5 "-" "x"`, UnknownFormat, 0},
		{`bot.html)" "2001:db8:85a3:1:2:3:4:5, 2001:db8::1, 192.0.2.1"`, UnknownFormat, 0},
		{`192.0.2.1 - ana ` + when + ` "GET /a HTTP/1.1" 200 5`, NoAgent, 0},
		{`{"ts":1772704800,"msg":"handled request",` + caddyRequest, Damaged, 0},
		{`{"ts":1772704800,"logger":"http.log.error","msg":"dial tcp: refused",` + caddyRequest + `},"status":502}`, UnknownFormat, 0},
		{plainLine + strings.Repeat("x", MaxLine), TooLong, 0},
		{plainLine + strings.Repeat("x", 5*MaxLine), TooLong, 0},
	} {
		got, summary, err := read(strings.NewReader("# first\n" + plainLine + "\n" + c.line + "\n" + plainLine))
		if err != nil || len(got) != 2 || summary.Lines != 3 || summary.Unread != 1 || summary.Crawlers[Google] != 2+c.crawlers {
			t.Errorf("%.200s: got %q, %+v, %v", c.line, got, summary, err)
			continue
		}
		sample := summary.Samples[0]
		if sample.Line != 3 || sample.Problem != c.problem {
			t.Errorf("%.200s: got %+v, want %s", c.line, sample, c.problem)
		}
		for _, private := range []string{"0.2.1", "0-2-1", "db8", "ana", "10.0.0"} {
			if strings.Contains(sample.Excerpt, private) {
				t.Errorf("%q shows %s", sample.Excerpt, private)
			}
		}
	}
}

func TestARefusalNamesItsCause(t *testing.T) {
	whole := packed(strings.Repeat(plainLine+"\n", 10))
	for _, c := range []struct{ log, want string }{
		{`192.0.2.1 - - ` + when + ` "GET /a HTTP/1.1" 200 5`, "no user agent"},
		{`example.com:80 192.0.2.1 - - ` + when + ` "GET /a HTTP/1.1" 200 5 1200`, "no user agent"},
		{"#Fields: date time cs-uri-stem sc-status\n2026-03-05 10:00:00 /a 200", "no user agent"},
		{`{"ClientRequestURI":"/a","EdgeResponseStatus":200,"EdgeStartTimestamp":1772704800}`, "no user agent"},
		{`{"ts":1772704800,"msg":"handled request","request":{"uri":"/a"},"status":200}`, "no user agent"},
		{`{"ClientRequestURI":"/a","ClientRequestUserAgent":"x","EdgeResponseStatus":200}`, "no date and time"},
		{`{"ClientRequestURI":"/a","ClientRequestUserAgent":"x","EdgeStartTimestamp":1772704800}`, "no status"},
		{`{"ClientRequestUserAgent":"x","EdgeResponseStatus":200,"EdgeStartTimestamp":1772704800}`, "no URLs"},
		{"2026-03-05 10:00:00 10.0.0.1 GET /a - 443 - 192.0.2.1 x - 200 0", "#Fields"},
		{"<urlset>\n</urlset>\n", "not an access log"},
		{strings.Repeat("x", 3*MaxLine), "limit of 128.0 KB"},
		{"PK\x03\x04", "packed as ZIP"},
		{packed("a.log" + strings.Repeat("\x00", 252) + "ustar"), "packed as tar"},
		{whole[:len(whole)-12], "cut short"},
		{whole[:len(whole)-8] + "12345678", "damaged"},
	} {
		if _, _, err := read(strings.NewReader(c.log)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.80q: got %v, want %q", c.log, err, c.want)
		}
	}
}

// endless repeats a text for ever.
type endless string

func (e endless) Read(p []byte) (int, error) {
	n := copy(p, e)
	for n < len(p) {
		n += copy(p[n:], p[:n])
	}
	return n, nil
}

func TestEndlessInputThatIsNoLogIsRefused(t *testing.T) {
	captest.Cap{MB: 300, CPU: 30 * time.Second}.Test(t, func() {
		if _, _, err := read(endless("y\n")); !errors.Is(err, ErrNoLog) {
			t.Errorf("lines: got %v", err)
		}
		if _, _, err := read(endless("y")); err == nil || !strings.Contains(err.Error(), "2.0 GB") {
			t.Errorf("one line: got %v", err)
		}
	})
}

func TestSkippingVisitorsChangesNoFigure(t *testing.T) {
	visitor := strings.ReplaceAll(plainLine, googlebot, "Firefox")
	earlier := strings.Replace(visitor, "05/Mar", "02/Mar", 1)
	cut := visitor[:len(visitor)-1]
	log := strings.Repeat(strings.Join([]string{visitor, earlier, plainLine, cut, visitor + ` "-"`, visitor + " example.org", "example.org " + visitor, ""}, "\n"), 1000)
	_, want, _ := read(strings.NewReader(log))

	// The requests are described only when the buffer is about to change.
	var held []Request
	passed := map[string]int{}
	reader := Reader{SkipVisitors: true, BeforeReuse: func(int) {
		for _, r := range held {
			passed[strings.Clone(r.Target+r.TrailingName+r.Host)]++
		}
		held = held[:0]
	}}
	got, err := reader.Read(strings.NewReader(log), func(r *Request) { held = append(held, *r) })
	if err != nil || got.Lines != 7000 || got.Unread != 1000 || len(got.Period.Days) != 2 || !reflect.DeepEqual(got.Period, want.Period) {
		t.Errorf("got %+v, %v\nwant %+v", got, err, want)
	}
	if passed["/a?b=1"] != 1000 || passed["example.org"] != 2000 || passed[""]+got.Skipped != 3000 {
		t.Errorf("%d were skipped, and these passed on: %v", got.Skipped, passed)
	}
}

func TestAnOrdinaryLineAllocatesNothing(t *testing.T) {
	for _, line := range []string{plainLine, "example.com:443 " + plainLine + ` "192.0.2.9"`} {
		var p parser
		var r Request
		var m marks
		markLine(line+"\n", '\n', &m)
		if allocations := testing.AllocsPerRun(10, func() { p.parse(line, &m, &r) }); allocations > 0 {
			t.Errorf("%v allocations for %s", allocations, line)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range formatCases {
		f.Add(c.log + "\n")
	}
	f.Fuzz(func(t *testing.T, log string) {
		var reader Reader
		requests := 0
		summary, err := reader.Read(strings.NewReader(log), func(r *Request) {
			requests++
			if _, ok := plausible(r.UnixMilli); !ok || r.Status < 0 || r.Status > 999 || r.Format == "" {
				t.Errorf("got %+v", r)
			}
			if r.Robot.IsCrawler() && r.Target != "" && r.Target[0] != '/' {
				t.Errorf("the target is %q", r.Target)
			}
		})
		if err == nil && requests+summary.Unread != summary.Lines {
			t.Errorf("%d requests, but %+v", requests, summary)
		}
		IsLog(log)

		// The search for crawlers must agree with the definition.
		lower := string(bytes.Map(func(r rune) rune {
			if 'A' <= r && r <= 'Z' {
				return r - 'A' + 'a'
			}
			return r
		}, []byte(log)))
		want := [Engines]bool{strings.Contains(lower, "googlebot"), strings.Contains(lower, "bingbot"), strings.Contains(lower, "yandex.com/bots")}
		if got := robotOf(log).Named; got != want {
			t.Errorf("names %v, want %v", got, want)
		}
	})
}

func FuzzTheQuickPathAgreesWithTheFullOne(f *testing.F) {
	for _, c := range formatCases {
		f.Add(c.log)
		f.Add(strings.ReplaceAll(c.log, "bot", "cat"))
	}
	f.Add(`[[[[.1 - - [05/Mar/2026:11:00:00 +0100] "GET /a HTTP/2.0" 400 1 "-" "Googlecat/2.1"`)
	f.Fuzz(func(t *testing.T, line string) {
		// What follows the line lets the wide steps reach its end.
		text := line + "\n" + strings.Repeat(`"bo `, 20)
		var m, searched marks
		end := markLine(text, '\n', &m)
		line = text[:markLineBySearch(text, '\n', &searched)]
		count := min(m.count, maxQuotes+1)
		if end != len(line) || count != searched.count || !slices.Equal(m.quotes[:count], searched.quotes[:count]) {
			t.Fatalf("marked %d and %+v, but searching gives %d and %+v", end, m, len(line), searched)
		}
		if m.lacksBot && strings.Contains(strings.ToLower(line), "bot") {
			t.Error("bot was missed")
		}

		var quick, full Request
		isQuick := new(parser).quickCombined(line, &m, &quick)
		if unixMilli, ok := new(parser).quickVisitor(line, &m); ok {
			if !isQuick || unixMilli != quick.UnixMilli || quick.Format != Combined || quick.Host != "" || nameIn(quick.tail) != "" {
				t.Errorf("a visitor at %d with no host, but %+v", unixMilli, quick)
			}
		}
		if !isQuick {
			return
		}
		quick.setRequestLine(quick.requestLine)
		quick.requestLine = ""
		if problem := new(parser).combined(line, &full); problem != none || quick != full {
			t.Errorf("quick %+v\nfull  %+v, %s", quick, full, problem)
		}
	})
}
