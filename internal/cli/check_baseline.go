package cli

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

const maxBaselineBytes = 1 << 30

// readBaseline returns nil for an empty path.
func readBaseline(path string) (*report.Report, error) {
	if path == "" {
		return nil, nil
	}
	var old report.Report
	data, err := readText(path, maxBaselineBytes)
	if err == nil {
		err = decodeReport(data, &old)
	}
	if err != nil {
		return nil, words.Wrap(err, "check.bad-baseline", words.Text("file", path))
	}
	return &old, nil
}

func decodeReport(data []byte, r *report.Report) error {
	lineAt := func(offset int64) words.Arg { return words.Number("line", 1+bytes.Count(data[:offset], []byte("\n"))) }
	err := json.Unmarshal(data, r)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return words.Fail("check.not-json", lineAt(syntax.Offset))
	}
	mismatch, isMismatch := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case r.Schema > report.Schema:
		return words.Fail("check.newer-report")
	case isMismatch && mismatch.Field != "":
		return words.Fail("check.wrong-field", lineAt(mismatch.Offset), words.Text("field", mismatch.Field))
	case err != nil || r.Schema == 0 || r.Targets == nil:
		return words.Fail("check.not-a-report")
	}
	return nil
}
