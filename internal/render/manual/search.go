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
	// A mistyped id fails, so that a script never takes a guess for the rule.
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

// byConsoleName looks for the longest name that the query holds, since a
// console adds details to it ("HTTP error: 404").
func byConsoleName(asked []string, lang words.Lang) []Page {
	query, longest := phrase(asked), ""
	for _, rule := range catalogue.All() {
		for _, name := range slices.Concat(rule.YandexNames, rule.GoogleNames) {
			nameWords := split(name)
			known := phrase(nameWords)
			// A name of one word is too common to look for in a sentence.
			if len(known) > len(longest) && (query == known || len(nameWords) > 1 && strings.Contains(query, known)) {
				longest = known
			}
		}
	}
	var found []Page
	for _, rule := range catalogue.All() {
		page := pageOf(rule, lang)
		for _, name := range page.Names() {
			if phrase(split(name.Value)) == longest {
				page.Matched = append(page.Matched, name)
			}
		}
		if page.Matched != nil {
			found = append(found, page)
		}
	}
	return found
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
