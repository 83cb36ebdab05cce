package words

import (
	"embed"
	"fmt"
	"strings"
	"sync"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/pelletier/go-toml/v2"
)

//go:embed locales
var locales embed.FS

// topic is one file of texts. Each is parsed on first use, so that a command
// pays only for the words that it says.
type topic struct {
	lang     Lang
	messages map[string]*i18n.Message
	bundle   *i18n.Bundle
}

var (
	topicsMu sync.Mutex
	topics   = map[string]*topic{}
)

// Has reports whether key has a text.
func Has(key string) bool {
	name, id, _ := strings.Cut(key, ".")
	return load(English, name).messages[id] != nil
}

func load(lang Lang, name string) *topic {
	path := "locales/" + lang.String() + "/" + name + ".toml"
	topicsMu.Lock()
	defer topicsMu.Unlock()
	if t := topics[path]; t != nil {
		return t
	}
	t := &topic{lang: lang, messages: map[string]*i18n.Message{}, bundle: i18n.NewBundle(lang.tag())}
	if data, err := locales.ReadFile(path); err == nil {
		var tree map[string]any
		if err := toml.Unmarshal(data, &tree); err != nil {
			panic(fmt.Sprintf("%s: %v", path, err)) // embedded, and parsed by the tests
		}
		t.add("", tree)
	}
	topics[path] = t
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
	m := &i18n.Message{ID: id, One: one, Many: other, Other: other}
	t.messages[id] = m
	t.bundle.MustAddMessages(t.lang.tag(), m)
}

func (t *topic) localize(config *i18n.LocalizeConfig) (string, error) {
	return i18n.NewLocalizer(t.bundle).Localize(config)
}
