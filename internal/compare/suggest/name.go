package suggest

import (
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// token stands for a word, a number or a group of them.
type token uint32

func tokenOf(word string) token { return token(xxhash.Sum64String(word)) }

// name is what an address says of its page. No list in it has a token twice.
type name struct {
	// slug is the words of the last part of the path that has any, and folders are those before it.
	slug, folders []token
	// parent is the words of the last folder.
	parent []token
	// numbers are those in the slug or after it. Some of them are ids, which look as if a
	// database gave them. The others, as in iphone-12, are among the slug's words too.
	numbers, ids []token
	// sureIDs are the ids that could hardly be a model, a size or a count.
	sureIDs []token
	// endsInID says that an id follows the slug's words, as in peugeot-208.
	endsInID bool
	// dates are the numbers in the folders.
	dates []token
	// letters is the token of the slug without its ids and separators, so that add-ons matches addons.
	letters  token
	language string
	isMedia  bool
}

func nameOf(address weburl.URL) name {
	var n name
	parts := n.partsOf(address.WithoutTracking())
	first := len(parts) - 1
	for first > 0 && !hasWords(parts[first]) {
		first--
	}
	// In /blog/page/2 the page is named by all three parts.
	if first > 0 && first < len(parts)-1 && isPageWord(parts[first]) {
		first--
	}
	// In /product/1207 the one word says only what kind of page it is.
	if first >= 0 && first < len(parts)-1 && len(parts[first]) == 1 && slices.ContainsFunc(parts[len(parts)-1], isLongNumber) {
		first++
	}
	var letters strings.Builder
	for i, part := range parts {
		if i < first {
			n.addFolder(part)
		} else {
			n.addToSlug(part, &letters)
		}
	}
	n.letters = tokenOf(stem(letters.String()))
	return n
}

// partsOf gives the words of each part of the path and of each value in the query.
func (n *name) partsOf(address weburl.URL) [][]string {
	var parts [][]string
	add := func(text string) {
		if words := appendWords(nil, withoutAccents(text)); len(words) > 0 {
			parts = append(parts, words)
		}
	}
	path, language := CutLanguage(address.Path())
	n.language = language
	n.isMedia = isFileName(path)
	for segment := range strings.SplitSeq(path, "/") {
		bare := withoutExtension(segment)
		// A script's name says nothing of the page that its query asks for.
		isScript := bare != segment && strings.Contains(strings.ToLower(address.Query()), "id")
		isIndex := bare != segment && (strings.EqualFold(bare, "index") || strings.EqualFold(bare, "default"))
		if !isScript && !isIndex {
			add(readable(bare))
		}
	}
	for parameter := range strings.SplitSeq(address.Query(), "&") {
		key, value, _ := strings.Cut(parameter, "=")
		switch strings.ToLower(key) {
		case "controller", "route", "option", "view", "task", "action", "itemid", "lang", "id_lang", "language", "main_page", "post_type":
		case "page", "paged", "pagina":
			add("page")
			add(readable(value))
		default:
			add(readable(value))
		}
	}
	return parts
}

// hasWords is false of a part that is only numbers, or an id such as p1207.
func hasWords(part []string) bool {
	if !slices.ContainsFunc(part, isNumber) {
		return true
	}
	return slices.ContainsFunc(part, func(word string) bool { return !isNumber(word) && !marksID(word) })
}

func isLongNumber(word string) bool { return isNumber(word) && len(word) >= 3 && !isYear(word) }

func isPageWord(part []string) bool {
	return len(part) == 1 && (part[0] == "page" || part[0] == "pagina")
}

func marksID(word string) bool { return word == "p" || word == "id" || word == "ref" || word == "sku" }

func (n *name) addFolder(part []string) {
	n.parent = nil
	for _, word := range part {
		switch {
		case len(part) == 1 && isLongNumber(word):
			n.addID(numberToken(word), true)
		case isNumber(word):
			n.dates = with(n.dates, numberToken(word))
		case !isFiller(word):
			n.parent = with(n.parent, tokenOf(stem(word)))
			n.folders = with(n.folders, tokenOf(stem(word)))
		}
	}
}

func (n *name) addToSlug(part []string, letters *strings.Builder) {
	firstWord := slices.IndexFunc(part, func(word string) bool { return !isNumber(word) && !marksID(word) })
	for i, word := range part {
		isLast := i == len(part)-1
		switch {
		case marksID(word) && !isLast && isNumber(part[i+1]):
			continue
		case !isNumber(word):
			// The last word is never dropped as a filler, because it may matter, as in vitamina-a.
			if isLast || !isFiller(word) {
				n.slug = with(n.slug, tokenOf(stem(word)))
			}
		case i < firstWord && !isYear(part[0]), firstWord < 0 && isLongNumber(word):
			n.addID(numberToken(word), isLongNumber(word))
			continue
		case isLast && isLongNumber(word):
			n.addID(numberToken(word), len(word) >= 4)
			n.endsInID = true
			continue
		default:
			n.numbers = with(n.numbers, numberToken(word))
			n.slug = with(n.slug, numberToken(word))
		}
		letters.WriteString(word)
	}
}

func (n *name) addID(id token, isSure bool) {
	n.numbers = with(n.numbers, id)
	n.ids = with(n.ids, id)
	if isSure {
		n.sureIDs = with(n.sureIDs, id)
	}
}

func numberToken(digits string) token { return tokenOf(strings.TrimLeft(digits, "0")) }

// mostTokens bounds the work that an endless address makes.
const mostTokens = 32

func with(list []token, t token) []token {
	if len(list) == mostTokens || slices.Contains(list, t) {
		return list
	}
	return append(list, t)
}
