package manual

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// Search finds the rules that query is about: an id, a message from an engine's
// console, or words in either language. The error says that there is none.
func Search(query string, lang words.Lang) ([]Page, error) {
	query = strings.TrimSpace(query)
	if rule, ok := catalogue.Lookup(strings.ToLower(query)); ok {
		return []Page{pageOf(rule, lang)}, nil
	}
	asked := split(query)
	if found := byConsoleName(asked, lang); found != nil {
		return found, nil
	}
	if err := explainMessage(query); err != nil {
		return nil, err
	}
	// A mistyped id fails, so that a script never gets a guessed rule in place of the one that it asked for.
	if strings.Contains(query, "-") && !strings.Contains(query, " ") && catalogue.Suggest(query) != "" {
		return nil, catalogue.NoSuchRule(query)
	}
	for _, texts := range []func(*catalogue.Rule) []string{headlines, explanations} {
		if found := byWords(asked, texts, lang); found != nil {
			return found, nil
		}
	}
	return nil, words.Fail("manual.no-match", words.Text("query", query))
}

// byWords finds the rules in whose texts every asked word begins some word.
func byWords(asked []string, texts func(*catalogue.Rule) []string, lang words.Lang) []Page {
	var found []Page
	for _, rule := range catalogue.All() {
		text := phrase(split(strings.Join(texts(rule), " ")))
		lacks := func(word string) bool { return !strings.Contains(text, " "+word) }
		if len(asked) > 0 && !slices.ContainsFunc(asked, lacks) {
			found = append(found, pageOf(rule, lang))
		}
	}
	return found
}

func headlines(rule *catalogue.Rule) []string {
	return slices.Concat([]string{rule.ID}, rule.YandexNames, rule.GoogleNames, inEveryLang(rule.Title()))
}

func explanations(rule *catalogue.Rule) []string {
	return slices.Concat(headlines(rule), inEveryLang(rule.Why()), inEveryLang(rule.Remedy()))
}

func inEveryLang(m words.Message) []string {
	var texts []string
	for _, lang := range words.Langs {
		texts = append(texts, m.In(lang))
	}
	return texts
}

// split gives the words of text without case, accents or punctuation.
func split(text string) []string {
	plain := strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Mn, r), r == '\'', r == '’':
			return -1
		case unicode.IsLetter(r), unicode.IsDigit(r):
			return unicode.ToLower(r)
		}
		return ' '
	}, norm.NFD.String(text))
	return strings.Fields(plain)
}

// phrase has a space on both sides of each word, so that a match is of whole words.
func phrase(parts []string) string { return " " + strings.Join(parts, " ") + " " }
