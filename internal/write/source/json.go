package source

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/write/tidy"
)

// firstStatement is the first line of head that is neither blank nor a remark, and where it begins.
func firstStatement(head []byte) (line string, offset int) {
	for offset < len(head) {
		length := bytes.IndexAny(head[offset:], "\r\n")
		if length < 0 {
			length = len(head) - offset
		}
		line = strings.TrimFunc(string(head[offset:offset+length]), isInvisible)
		if line != "" && !isRemark([]string{line}) {
			return line, offset
		}
		offset += length + 1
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
	t := &table{reader: r, source: r.name, cleaner: cleaner{legacy: legacyEncoding(head)}, keys: map[string]heading{}}
	defer t.note(r.sink)
	if first, offset := firstStatement(head); first == "{" || strings.HasPrefix(first, "[") {
		return t.jsonDocument(in, offset)
	}
	from := newLines(in)
	for line, ok := from.nextLine(); ok; line, ok = from.nextLine() {
		line = strings.TrimFunc(line, isInvisible)
		if line != "" && !isRemark([]string{line}) {
			if err := t.jsonValue(strings.TrimSuffix(line, ","), from.number); err != nil {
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
		err = decoder.Decode(&value)
		if err == nil {
			if err := t.jsonValue(string(value), lineAt(start+int(decoder.InputOffset())-len(value))); err != nil {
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
func (t *table) jsonValue(text string, line int) error {
	legacy := !utf8.ValidString(text)
	if !legacy && !norm.NFC.IsNormalString(text) {
		t.composed++
	}
	row := Row{Place: Place{t.source, line}}
	value, err := entry.ParseJSON(t.cleaner.text(text))
	if err != nil {
		row.Fault = words.New("source.not-json", words.Text("detail", err.Error()))
		return t.emit(row)
	}
	members := value.Members()
	if value[0] == '"' {
		members = []entry.Member{{Key: "loc", Value: value}}
	}
	row.Entry, err = entry.FromJSON(t.withUsualKeys(members))
	row.Loc, row.Fault = t.address(row.Loc)
	t.usedLegacy = t.usedLegacy || legacy
	if legacy && !looksWestern(row.Loc) {
		row.Fault = words.New("source.unknown-encoding", tidy.Value(row.Loc))
	}
	if worded, ok := errors.AsType[*words.Error](err); ok {
		row.Fault = worded.Message
	}
	for _, field := range [...]*string{&row.LastMod, &row.ChangeFreq, &row.Priority} {
		*field = t.cleaner.text(*field)
		if isNothing(*field) {
			*field = ""
		}
	}
	return t.emit(row)
}

// withUsualKeys lets a member have any name that a column may have, such as "url" or "updated_at".
func (t *table) withUsualKeys(members []entry.Member) []entry.Member {
	usual := [...]string{locColumn: "loc", lastModColumn: "lastmod", changeFreqColumn: "changefreq", priorityColumn: "priority", imagesColumn: "images"}
	var best [len(usual)]struct {
		member *entry.Member
		rank   int
	}
	for i := range members {
		if h := t.headingOfKey(members[i].Key); int(h.role) < len(usual) && (best[h.role].member == nil || h.rank < best[h.role].rank) {
			best[h.role].member, best[h.role].rank = &members[i], h.rank
		}
	}
	for r, b := range best {
		// Under another name an image may have any shape, so only an address is taken.
		if b.member != nil && (role(r) != imagesColumn || strings.HasPrefix(strings.TrimLeft(string(b.member.Value), "[ "), `"http`)) {
			b.member.Key = usual[r]
		}
	}
	return members
}

// headingOfKey has the role roleCount for an unknown key.
func (t *table) headingOfKey(key string) heading {
	const maxKeys = 1000
	h, seen := t.keys[key]
	if !seen {
		h, seen = headingOf(key)
		if !seen {
			h.role = roleCount
		}
		if len(t.keys) < maxKeys {
			t.keys[strings.Clone(key)] = h
		}
	}
	return h
}
