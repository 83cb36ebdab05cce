package xmlscan_test

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/testkit/captest"

	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
)

// scan gives the tokens as XML-like text, and each fault as "kind@line:column".
func scan(src io.Reader) (tokens string, faults []string, err error) {
	var out strings.Builder
	s := xmlscan.New(src, xmlscan.Options{
		IsRoot: func(local string) bool { return local == "r" },
		OnFault: func(f *xmlscan.Fault) {
			faults = append(faults, fmt.Sprintf("%s@%d:%d", f.Kind, f.Span.Line, f.Span.Column))
		},
	})
	defer s.Close()
	for kind := s.Next(); kind != xmlscan.Done; kind = s.Next() {
		switch kind {
		case xmlscan.Start:
			out.WriteString("<" + s.Name.Raw)
			for _, attr := range s.Attrs {
				fmt.Fprintf(&out, " %s=%s", attr.Name.Raw, attr.Value)
			}
			out.WriteString(">")
		case xmlscan.End:
			out.WriteString("</>")
		default:
			out.WriteString(s.Text)
		}
	}
	return out.String(), faults, s.Err()
}

var cases = []struct{ input, tokens, faults string }{
	{`<r><a k="v">x</a><a k="w"/></r>`, "<r><a k=v>x</><a k=w></></>", ""},
	{"<r>a&amp;&#241;&#x41;<![CDATA[<&]]>\r\nb</r>", "<r>a&ñA<&b</>", ""},
	{"<r k='a\tb\r\nc'/>", "<r k=a b c></>", ""},
	{"<?xml version='1.0'?><!--c--><?p x?><r/><!--c--><?p?>\n", "<r></>", ""},
	{`<!DOCTYPE r [<!ENTITY e "]>">]><r>&e;</r>`, "<r>&e;</>", ""},

	{"\n<?xml version='1.0'?><r/>", "<r></>", "whitespace@1:1"},
	{"<!--c--><?xml version='1.0'?><r/>", "<r></>", "before@1:1"},
	{"<br/><b>Notice</b>: a & b<br>\n<?xml version='1.0'?><r/>", "<r></>", "before@1:1"},
	{"<?xml version='1.0'?>\nWarning <r/>", "<r></>", "before@2:1"},
	{"<r><a/></r><p>a & b<br>", "<r><a></></>", "after@1:12"},
	{"<r><a/></r>\n<a/>", "<r><a></></><a></>", "after@2:1"},
	{"<?xml version='2.0'?><r/>", "<r></>", "declaration@1:16"},
	{"<?xml version='1.0'?><?xml version='1.0'?><r/>", "<r></>", "late-declaration@1:22"},
	{"<?xml version='1.0'?>", "", "no-root@1:22"},

	{"<r>ñ&x &y=1 &#; &</r>", "<r>ñ&x &y=1 &#; &</>", "bare@1:5 bare@1:8 bare@1:13 bare@1:17"},
	{"<r>&eacute;&copyright;</r>", "<r>é&copyright;</>", "undefined@1:4 undefined@1:12"},
	{"<r>a\x08&#0;b</r>", "<r>ab</>", "character@1:5 reference@1:6"},
	{"<r>a\xf1o \xe0\xe1\xe2</r>", "<r>año àáâ</>", "bytes@1:5 bytes@1:8"},
	{"<r>a\r\r\n\nb < c ]]></r>", "<r>a\n\n\nb < c ]]></>", "bare-less-than@4:3 cdata-end@4:7"},
	{"<r><!-- a -- b --></r>", "<r></>", "comment@1:11"},
	{"<r><x:a y:k='v'/></r>", "<r><x:a y:k=v></></>", "unbound@1:9 unbound@1:5"},

	{"<r><a k=v j=w>x</a></r>", "<r><a k=v j=w>x</></>", "attribute-quotes@1:9"},
	{"<r k=“v”/>", "<r k=v></>", "attribute-quotes@1:6"},
	{"<r><a k=\"v/>\n<b/></r>", "<r><a k=v></><b></></>", "attribute-quotes@1:10"},
	{"<r k='1' k='2'/>", "<r k=1></>", "attribute-repeated@1:10"},
	{"<r><a<b/></a></r>", "<r><a><b></></></>", "unended-tag@1:6"},
	{"<r><a>x</b><c/></r>", "<r><a>x</><c></></>", "mismatched-tag@1:8"},
	{"<r><a>x</b></a></r>", "<r><a>x</></>", "mismatched-tag@1:8"},
	{"<r><a/></a><a/></r>", "<r><a></><a></></>", "mismatched-tag@1:8"},
	{"<r><a/></rr>", "<r><a></>", "mismatched-tag@1:8"},
	{"<r><a><b>x</r>", "<r><a><b>x</></></>", "unclosed-tag@1:11"},

	{"<r><a>x&am", "<r><a>", "cut@1:11"},
	{"<r><a>x\xc3", "<r><a>", "cut@1:9"},
	{"<r><a k='v", "<r>", "cut@1:11"},
	{"<r><a/></a><a/>", "<r><a></><a></>", "mismatched-tag@1:8 cut@1:16"},
	{"<r><!-- <a/></r>", "<r>", "swallowed@1:4"},
}

func TestScan(t *testing.T) {
	chunkings := map[string]func(io.Reader) io.Reader{
		"whole": func(r io.Reader) io.Reader { return r }, "bytes": iotest.OneByteReader,
		"halves": iotest.HalfReader, "data with EOF": iotest.DataErrReader,
	}
	for _, c := range cases {
		for name, chunk := range chunkings {
			tokens, faults, err := scan(chunk(strings.NewReader(c.input)))
			if tokens != c.tokens || !slices.Equal(faults, strings.Fields(c.faults)) || err != nil {
				t.Errorf("%q (%s):\n got %q %v %v\nwant %q [%s]", c.input, name, tokens, faults, err, c.tokens, c.faults)
			}
		}
	}
}

func TestAFailedReadIsNoFault(t *testing.T) {
	broken := errors.New("broken")
	const document = `<?xml version="1.0"?><!--c--><r k="v"><a>ñ&amp;<![CDATA[x]]></a><?p?></r>`
	for cut := range len(document) {
		_, faults, err := scan(io.MultiReader(strings.NewReader(document[:cut]), iotest.ErrReader(broken)))
		if len(faults) > 0 || !errors.Is(err, broken) {
			t.Errorf("%q: got %v, %v", document[:cut], faults, err)
		}
	}
}

func TestEveryCutIsOneTruncation(t *testing.T) {
	const root = `<r k="v">`
	const document = root + `<a j='w'>ñ&amp;&#241;<![CDATA[x]]></a><!--c--><?p x?><b/></r>`
	for cut := len(root); cut < len(document); cut++ {
		if _, faults, _ := scan(strings.NewReader(document[:cut])); len(faults) != 1 || !strings.HasPrefix(faults[0], "cut@") {
			t.Errorf("%q: got %v", document[:cut], faults)
		}
	}
}

func TestLimitsJustBelowAndAbove(t *testing.T) {
	captest.Cap{MB: 600, CPU: 20 * time.Second}.Test(t, func() {
		attrs := func(n int) string {
			var tag strings.Builder
			for i := range n {
				fmt.Fprintf(&tag, " a%d=''", i)
			}
			return "<r" + tag.String() + "/>"
		}
		for limit, c := range map[xmlscan.Limit]struct {
			most     int
			document func(n int) string
		}{
			xmlscan.TokenLimit: {xmlscan.MaxToken, func(n int) string { return "<r>" + strings.Repeat("x", n) + "</r>" }},
			xmlscan.DepthLimit: {xmlscan.MaxDepth, func(n int) string { return strings.Repeat("<r>", n) + strings.Repeat("</r>", n) }},
			xmlscan.NameLimit:  {xmlscan.MaxName, func(n int) string { return "<r><" + strings.Repeat("x", n) + "/></r>" }},
			xmlscan.AttrLimit:  {xmlscan.MaxAttrs, attrs},
		} {
			if _, faults, err := scan(strings.NewReader(c.document(c.most))); err != nil || faults != nil {
				t.Errorf("limit %d, just below: %v, %v", limit, faults, err)
			}
			for _, n := range []int{c.most + 1, c.most + 5000} {
				_, faults, err := scan(strings.NewReader(c.document(n)))
				if got, ok := errors.AsType[*xmlscan.LimitError](err); !ok || got.Limit != limit || faults != nil {
					t.Errorf("limit %d, at %d: %v, %v", limit, n, faults, err)
				}
			}
		}
	})
}
