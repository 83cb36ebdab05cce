package words

import (
	"slices"

	"github.com/nicksnyder/go-i18n/v2/i18n"
)

// Message is something to say, not yet in any language. The zero value says nothing.
type Message struct {
	Key  string
	Args []Arg
}

// New makes a message.
func New(key string, args ...Arg) Message { return Message{Key: key, Args: args} }

// Arg is a named value in a message.
type Arg struct {
	name   string
	kind   argKind
	text   string
	number int64
	nested *Message
}

type argKind uint8

const (
	textArg argKind = iota
	numberArg
	sizeArg
	nestedArg
)

const countName = "count"

// Text is an argument that stands as it is. Whoever prints the message escapes it.
func Text(name, value string) Arg { return Arg{name: name, text: value} }

// Number is an argument that is spelt with thousands separators.
func Number(name string, n int) Arg { return Arg{name: name, kind: numberArg, number: int64(n)} }

// Count is the Number called "count", which chooses the plural form.
func Count(n int) Arg { return Number(countName, n) }

// Size is an argument that is spelt in B, KB or MB.
func Size(name string, bytes int64) Arg { return Arg{name: name, kind: sizeArg, number: bytes} }

// Nested is an argument that is itself a message.
func Nested(name string, m Message) Arg { return Arg{name: name, kind: nestedArg, nested: &m} }

// MapText returns a copy of args in which f has rewritten every text.
func MapText(args []Arg, f func(string) string) []Arg {
	mapped := slices.Clone(args)
	for i, arg := range mapped {
		mapped[i].text = f(arg.text)
		if arg.nested != nil {
			mapped[i].nested = &Message{Key: arg.nested.Key, Args: MapText(arg.nested.Args, f)}
		}
	}
	return mapped
}

func (a Arg) in(lang Lang) string {
	switch a.kind {
	case numberArg:
		return lang.Number(int(a.number))
	case sizeArg:
		return lang.Size(a.number)
	case nestedArg:
		return a.nested.In(lang)
	default:
		return a.text
	}
}

// In puts the message into words. If lang lacks the text, or its template
// fails, the message comes out in English. If the English template fails, it
// comes out with its arguments not filled in. A key with no English text comes
// out as the key.
func (m Message) In(lang Lang) string {
	if m.Key == "" {
		return ""
	}
	return embedded.say(m, lang)
}

// localizeConfig is the message as go-i18n takes it, with its arguments spelt in lang.
func (m Message) localizeConfig(lang Lang) *i18n.LocalizeConfig {
	data := make(map[string]string, len(m.Args))
	config := &i18n.LocalizeConfig{MessageID: m.Key, TemplateData: data}
	for _, arg := range m.Args {
		data[arg.name] = arg.in(lang)
		if arg.name == countName && arg.kind == numberArg {
			config.PluralCount = arg.number
		}
	}
	return config
}
