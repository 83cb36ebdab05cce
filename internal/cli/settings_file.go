package cli

import (
	"bytes"
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

const (
	maxSettingsBytes = 1 << 20
	// maxSettingsKeys is far more than all the commands' flags. The TOML decoder compares each key with every earlier one.
	maxSettingsKeys = 1000
)

// setting is one key of the settings file, or the heading of a command's table.
type setting struct {
	// command is empty for a top-level key.
	command, name string
	// values are spelt as on the command line.
	values            []string
	isList, isHeading bool
	line              int
}

// readSettings lists the file's keys in order. It walks the syntax tree, since
// a decoded document no longer knows its lines.
func readSettings(path string) ([]setting, error) {
	data, err := readText(path, maxSettingsBytes)
	if err == nil && countKeys(data) > maxSettingsKeys {
		err = words.Fail("settings.too-many-keys", words.Number("limit", maxSettingsKeys))
	}
	if err != nil {
		return nil, words.Wrap(err, "settings.unreadable", words.Text("file", path))
	}
	// Decoding finds what parsing alone does not, such as a key given twice.
	if err := toml.Unmarshal(data, new(map[string]any)); err != nil {
		line := 1
		if placed, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ = placed.Position()
		}
		detail := words.Text("detail", strings.TrimPrefix(err.Error(), "toml: "))
		return nil, settingsError(words.Fail("settings.not-toml", detail), path, line)
	}
	walk := settingsWalk{path: path}
	walk.parser.Reset(data)
	var table []string
	for walk.parser.NextExpression() {
		node := walk.parser.Expression()
		if node.Kind != unstable.KeyValue {
			var line int
			table, line = walk.key(nil, node)
			walk.settings = append(walk.settings, setting{command: strings.Join(table, "."), isHeading: true, line: line})
		} else if err := walk.keyValue(table, node); err != nil {
			return nil, err
		}
	}
	return walk.settings, nil
}

// countKeys counts each part of a dotted key, and the keys of inline tables. It stops at a syntax error.
func countKeys(data []byte) (count int) {
	var visit func(*unstable.Node)
	visit = func(node *unstable.Node) {
		if node.Kind == unstable.Key {
			count++
		}
		for children := node.Children(); children.Next(); {
			visit(children.Node())
		}
	}
	var parser unstable.Parser
	parser.Reset(data)
	for parser.NextExpression() {
		visit(parser.Expression())
	}
	return count
}

type settingsWalk struct {
	path     string
	parser   unstable.Parser
	settings []setting
}

func (w *settingsWalk) key(table []string, node *unstable.Node) (key []string, line int) {
	key = slices.Clone(table)
	for parts := node.Key(); parts.Next(); {
		key = append(key, string(parts.Node().Data))
		line = w.parser.Shape(parts.Node().Raw).Start.Line
	}
	return key, line
}

func (w *settingsWalk) keyValue(table []string, node *unstable.Node) error {
	key, line := w.key(table, node)
	value := node.Value()
	if value.Kind == unstable.InlineTable {
		for members := value.Children(); members.Next(); {
			if err := w.keyValue(key, members.Node()); err != nil {
				return err
			}
		}
		return nil
	}
	s := setting{name: key[0], isList: value.Kind == unstable.Array, line: line}
	if len(key) > 1 {
		s.command = key[0]
		s.name = strings.Join(key[1:], ".")
	}
	items := []*unstable.Node{value}
	if s.isList {
		items = nil
		for children := value.Children(); children.Next(); {
			items = append(items, children.Node())
		}
	}
	for _, item := range items {
		switch item.Kind {
		case unstable.Array, unstable.InlineTable:
			return settingsError(words.Fail("settings.nested", words.Text("key", s.name)), w.path, line)
		case unstable.Integer, unstable.Float:
			s.values = append(s.values, strings.ReplaceAll(string(item.Data), "_", ""))
		default:
			s.values = append(s.values, string(item.Data))
		}
	}
	w.settings = append(w.settings, s)
	return nil
}

// readText reads a file as UTF-8, also where Notepad or PowerShell's `>` has
// saved it with a byte order mark or as UTF-16.
func readText(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	tooLarge := words.Fail("settings.too-large", words.Size("limit", limit))
	// A pipe has no size, so the limit is checked again while reading.
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() > limit {
		return nil, tooLarge
	}
	text := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	size, err := text.ReadFrom(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), limit+1))
	if size > limit {
		return nil, tooLarge
	}
	return text.Bytes(), err
}
