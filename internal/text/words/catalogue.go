package words

import (
	"bytes"
	"embed"
	"fmt"
	"strings"
	"sync"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/pelletier/go-toml/v2"
)

//go:embed locales
var locales embed.FS

// topic is one file of texts, or one table of a long file. Each is parsed on
// first use, so that a command pays only for the words that it says.
type topic struct {
	part
	messages map[string]*i18n.Message
}

var (
	topicsMu sync.RWMutex
	topics   = map[part]*topic{}
	// bundles are shared by the topics, since each new one builds every language's plural rules.
	bundles [len(Langs)]*i18n.Bundle
)

// part names a topic. An empty table is the whole file.
type part struct {
	lang        Lang
	name, table string
}

// partOf is where the text of "name.id" stands. The two long files have a table
// for each rule, and parsing either whole would add milliseconds to every check.
func partOf(lang Lang, name, id string) part {
	if name != "finding" && name != "rule" {
		return part{lang: lang, name: name}
	}
	table, _, _ := strings.Cut(id, ".")
	return part{lang, name, table}
}

func (p part) cut(file []byte) []byte {
	if p.table == "" {
		return file
	}
	start := bytes.Index(file, []byte("\n["+p.table+"]"))
	if start < 0 {
		return nil
	}
	table, _, _ := bytes.Cut(file[start+1:], []byte("\n["))
	return bytes.TrimSpace(table)
}

// Has reports whether key has a text.
func Has(key string) bool {
	name, id, _ := strings.Cut(key, ".")
	return load(partOf(English, name, id)).messages[id] != nil
}

func load(p part) *topic {
	topicsMu.Lock()
	defer topicsMu.Unlock()
	if t := topics[p]; t != nil {
		return t
	}
	if bundles[p.lang] == nil {
		bundles[p.lang] = i18n.NewBundle(p.lang.tag())
	}
	t := &topic{part: p, messages: map[string]*i18n.Message{}}
	path := "locales/" + p.lang.String() + "/" + p.name + ".toml"
	if data, err := locales.ReadFile(path); err == nil {
		var tree map[string]any
		if err := toml.Unmarshal(p.cut(data), &tree); err != nil {
			panic(fmt.Sprintf("%s: %v", path, err)) // embedded, and parsed by the tests
		}
		t.add("", tree)
	}
	topics[p] = t
	return t
}

func (t *topic) add(prefix string, tree map[string]any) {
	for name, node := range tree {
		id := prefix + name
		switch node := node.(type) {
		case string:
			t.put(id, node, node)
		case map[string]any:
			one, hasOne := node["one"].(string)
			other, hasOther := node["other"].(string)
			if hasOne && hasOther {
				t.put(id, one, other)
				delete(node, "one")
				delete(node, "other")
			}
			t.add(id+".", node)
		}
	}
}

// put fills "many" too, which Spanish picks for a round million.
func (t *topic) put(id, one, other string) {
	m := &i18n.Message{ID: t.name + "." + id, One: one, Many: other, Other: other}
	t.messages[id] = m
	bundles[t.lang].MustAddMessages(t.lang.tag(), m)
}

func (t *topic) localize(config *i18n.LocalizeConfig) (string, error) {
	topicsMu.RLock()
	defer topicsMu.RUnlock()
	return i18n.NewLocalizer(bundles[t.lang]).Localize(config)
}
