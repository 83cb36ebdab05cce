package source

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sitemapctl/sitemapctl/internal/entry"
	"github.com/sitemapctl/sitemapctl/internal/words"
	"github.com/sitemapctl/sitemapctl/internal/write/tidy"
)

// firstStatement is the first line of head that is neither blank nor a remark, and where it begins.
func firstStatement(head []byte) (line string, offset int) {
	for offset < len(head) {
		advance, raw, _ := splitLine(head[offset:], true)
		if line = strings.TrimFunc(string(raw), isInvisible); line != "" && !isRemark([]string{line}) {
			return line, offset
		}
		offset += advance
	}
	return "", offset
}

func isJSON(head []byte) bool {
	line, _ := firstStatement(head)
	items, isArray := strings.CutPrefix(line, "[")
	items = strings.TrimSpace(items)
	return strings.HasPrefix(line, "{") || isArray && (items == "" || strings.IndexByte(`{"]`, items[0]) >= 0)
}

// json reads an object a line, or else an array or objects that span lines, as jq prints them.
func (r *reader) json(in *bufio.Reader) error {
	head, _ := in.Peek(in.Buffered())
	t := &table{reader: r, source: r.name, cleaner: cleaner{legacy: legacyEncoding(head)}}
	defer t.note(r.sink)
	if first, offset := firstStatement(head); first == "{" || strings.HasPrefix(first, "[") {
		return t.jsonDocument(in, offset)
	}
	from := newLines(in)
	for line, ok := from.nextLine(); ok; line, ok = from.nextLine() {
		if line = strings.TrimFunc(line, isInvisible); line != "" && !isRemark([]string{line}) {
			if err := t.jsonValue([]byte(strings.TrimSuffix(line, ",")), from.number); err != nil {
				return err
			}
		}
	}
	if err := from.err(); err != nil {
		return r.unreadable(err)
	}
	return nil
}

func (t *table) jsonDocument(in io.Reader, start int) error {
	data, err := readWhole(in)
	if err != nil {
		return t.unreadable(err)
	}
	start += bytes.IndexAny(data[start:], "[{")
	decoder, isArray := json.NewDecoder(bytes.NewReader(data[start:])), data[start] == '['
	if isArray {
		_, _ = decoder.Token() // the bracket that was just seen
	}
	line, counted := 1, 0
	lineAt := func(offset int) int {
		line += bytes.Count(data[counted:offset], []byte("\n"))
		counted = offset
		return line
	}
	for err == nil && decoder.More() {
		var value json.RawMessage
		if err = decoder.Decode(&value); err == nil {
			if err := t.jsonValue(value, lineAt(start+int(decoder.InputOffset())-len(value))); err != nil {
				return err
			}
		}
	}
	if err == nil && isArray {
		_, err = decoder.Token()
	}
	end := start + int(decoder.InputOffset())
	if rest := bytes.Trim(data[end:], "` \t\r\n"); err != nil || len(rest) > 0 {
		end = len(data) - len(bytes.TrimLeft(data[end:], ", \t\r\n"))
		return t.unreadable(words.Fail("source.broken-json", words.Number("line", lineAt(end))))
	}
	return nil
}

// jsonValue reads an object, or a string that is a URL.
func (t *table) jsonValue(value []byte, line int) error {
	legacy := !utf8.Valid(value)
	if legacy {
		value = []byte(t.cleaner.text(string(value)))
	}
	var members map[string]json.RawMessage
	err := json.Unmarshal(value, &members)
	if _, notObject := errors.AsType[*json.UnmarshalTypeError](err); notObject && value[0] == '"' {
		members, err = map[string]json.RawMessage{"loc": value}, nil
	}
	row := Row{Place: Place{t.source, line}}
	if err != nil {
		row.Fault = words.New("source.not-json", words.Text("detail", err.Error()))
		return t.emit(row)
	}
	row.Entry, err = entry.FromJSON(withUsualKeys(members))
	row.Loc, row.Fault = t.address(row.Loc)
	if t.usedLegacy = t.usedLegacy || legacy; legacy && !looksWestern(row.Loc) {
		row.Fault = words.New("source.unknown-encoding", tidy.Value(row.Loc))
	}
	if worded, ok := errors.AsType[*words.Error](err); ok {
		row.Fault = worded.Message
	}
	for _, field := range [...]*string{&row.LastMod, &row.ChangeFreq, &row.Priority} {
		if *field = t.cleaner.text(*field); isNothing(*field) {
			*field = ""
		}
	}
	return t.emit(row)
}

// withUsualKeys lets a member have any name that a column may have, such as "url" or "updated_at".
func withUsualKeys(members map[string]json.RawMessage) map[string]json.RawMessage {
	usual := [...]string{locColumn: "loc", lastModColumn: "lastmod", changeFreqColumn: "changefreq", priorityColumn: "priority"}
	var best [len(usual)]heading
	for _, key := range slices.Sorted(maps.Keys(members)) {
		if slices.Contains(usual[:], key) {
			continue
		}
		if h, known := headingOf(key); known && int(h.role) < len(usual) && (members[usual[h.role]] == nil || h.rank < best[h.role].rank) {
			members[usual[h.role]], best[h.role] = members[key], h
		}
	}
	return members
}
