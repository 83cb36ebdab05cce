package xmlscan_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/read/decode"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
)

// firstFault is why data is not well-formed, or empty.
func firstFault(data []byte) string {
	stream := decode.Open(bytes.NewReader(data))
	defer stream.Close()
	// These two are told by the decoder, before the scanner sees a byte.
	if stream.Claim == decode.ClaimsUnknown || stream.Declared != "" && (stream.Claim == decode.ClaimsWide) != (stream.Wide != "") {
		return "encoding"
	}
	first := ""
	s := xmlscan.New(stream, xmlscan.Options{Undecodable: stream.Undecodable, OnFault: func(f *xmlscan.Fault) {
		if first == "" {
			first = string(f.Kind)
		}
	}})
	defer s.Close()
	for s.Next() != xmlscan.Done {
		continue
	}
	return first
}

// exceptions are the cases of the W3C suite on which we differ, and why.
var exceptions = map[string]string{
	"eduni/misc/007.xml": "a UTF-8 byte order mark before a declaration of ISO-8859-1 is the rule encoding-not-utf8, not a fault of syntax",
}

func TestAgreesWithTheW3CSuite(t *testing.T) {
	file, err := os.Open("../../../../shared/corpus/xmlconf.jsonl")
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("the W3C conformance suite is not beside the checkout")
	} else if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	count := 0
	for cases := json.NewDecoder(file); ; count++ {
		var c struct {
			ID         string `json:"id"`
			WellFormed bool   `json:"well_formed"`
			Data       []byte `json:"base64"`
		}
		if err := cases.Decode(&c); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		fault := firstFault(c.Data)
		if agrees, excepted := (fault == "") == c.WellFormed, exceptions[c.ID] != ""; agrees == excepted {
			t.Errorf("%s: well-formed is %v, we found %q, excepted is %v\n%.400q", c.ID, c.WellFormed, fault, excepted, c.Data)
		}
	}
	if count == 0 {
		t.Error("the suite is empty")
	}
}
