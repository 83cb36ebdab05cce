package robots

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// exceptions are the cases of Google's suite that we answer otherwise.
var exceptions = map[string]string{
	"correctness/non-ascii-paths#1.1": "the suite leaves it to the caller to encode the URL; we encode it, as a crawler does",
	"correctness/non-ascii-paths#2.1": "likewise",
	"correctness/non-ascii-paths#3.0": "RFC 9309, 2.2.2, has this very example match: %62%61%7A is baz",
}

func TestGooglesSuite(t *testing.T) {
	data, err := os.ReadFile("../../../../shared/corpus/robots.jsonl")
	if err != nil {
		t.Skip("the public corpus is not beside the project:", err)
	}
	for line := range bytes.Lines(data) {
		var c struct {
			ID, URL, UserAgent, Expected string
			RobotsTxt                    []byte
		}
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		dialect := Google.dialect()
		dialect.names = []string{c.UserAgent}
		group := new(File).groupOf(dialect.rules(readDirectives(string(c.RobotsTxt))))
		address, _ := weburl.Parse(c.URL)
		_, blocked := group.Blocks(address.RequestURI())
		_, excepted := exceptions[c.ID]
		if agrees := blocked == (c.Expected == "DISALLOWED"); agrees == excepted {
			t.Errorf("%s: %s is %s, blocked = %v, excepted = %v", c.ID, c.URL, strings.ToLower(c.Expected), blocked, excepted)
		}
	}
}
