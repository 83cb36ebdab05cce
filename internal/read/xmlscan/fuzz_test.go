package xmlscan_test

import (
	"bytes"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func addSeeds(f *testing.F) {
	f.Helper()
	for _, c := range cases {
		f.Add(c.input)
	}
	f.Add(`<r xmlns="urn:a" xmlns:p="urn:p">` + strings.Repeat("<item k=\"v\" j=\"w\"><p:loc>text</p:loc></item>\r\n", 4) + "</r>")
}

// Fed a byte at a time, the scanner can take no shortcut through its buffer.
func FuzzChunkingChangesNothing(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, input string) {
		tokens, faults, _ := scan(strings.NewReader(input))
		wantTokens, wantFaults, _ := scan(iotest.OneByteReader(strings.NewReader(input)))
		if tokens != wantTokens || !slices.Equal(faults, wantFaults) {
			t.Errorf("got %q %v\nwant %q %v", tokens, faults, wantTokens, wantFaults)
		}
	})
}

func FuzzAgainstXmllint(f *testing.F) {
	xmllint, err := exec.LookPath("xmllint")
	if err != nil {
		f.Skip("xmllint is not installed")
	}
	addSeeds(f)
	// We do not check a DOCTYPE's grammar. xmllint ends a document at a zero byte, knows other
	// encodings, and takes versions and run-together declarations that XML 1.0 does not.
	outside := regexp.MustCompile(`<!DOCTYPE|\x00|encoding|version\s*=\s*.1\.["']|["']standalone`)
	// It exits 0 on a breach of namespaces, and also objects to a namespace that is no URI.
	breach := regexp.MustCompile(`(?m)^-:\d+: namespace error : .*$`)
	f.Fuzz(func(t *testing.T, input string) {
		if outside.MatchString(input) || !strings.HasPrefix(strings.TrimSpace(input), "<") {
			t.Skip()
		}
		var messages bytes.Buffer
		judge := exec.CommandContext(t.Context(), xmllint, "--noout", "--nonet", "-")
		judge.Stdin, judge.Stderr = strings.NewReader(input), &messages
		wellFormed := judge.Run() == nil && !slices.ContainsFunc(breach.FindAllString(messages.String(), -1),
			func(line string) bool {
				return !strings.Contains(line, "xmlns") || strings.Contains(line, "QName") || !strings.Contains(line, ": '")
			})
		if fault := firstFault([]byte(input)); (fault == "") != wellFormed {
			t.Errorf("we found %q, and xmllint:\n%s", fault, &messages)
		}
	})
}
