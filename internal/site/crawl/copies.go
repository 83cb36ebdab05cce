package crawl

import (
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// queryCopies finds the pages whose query only sorts another page, or changes nothing.
type queryCopies struct {
	found map[string]bool
	// shortest has, for each path and content, the address with the fewest parameters.
	shortest map[pathContent]string
}

type pathContent struct {
	path  string
	parts uint64
}

func newQueryCopies() *queryCopies {
	return &queryCopies{found: map[string]bool{}, shortest: map[pathContent]string{}}
}

// add takes a page and its [page.Content.Parts].
func (q *queryCopies) add(loc string, parts uint64) {
	path, parameters := splitQuery(loc)
	q.found[joinQuery(path, parameters)] = true
	key := pathContent{path, parts}
	if known, ok := q.shortest[key]; parts != 0 && (!ok || countParameters(loc) < countParameters(known)) {
		q.shortest[key] = loc
	}
}

// isCopy may be asked once every page has been added.
func (q *queryCopies) isCopy(loc string, parts uint64) bool {
	path, parameters := splitQuery(loc)
	// A list in another order shows other items on its first page, so its content proves nothing.
	if essential := slices.DeleteFunc(slices.Clone(parameters), isArrangement); len(essential) < len(parameters) && q.found[joinQuery(path, essential)] {
		return true
	}
	original, ok := q.shortest[pathContent{path, parts}]
	_, fewer := splitQuery(original)
	return ok && len(fewer) < len(parameters) && !slices.ContainsFunc(fewer, func(p string) bool { return !slices.Contains(parameters, p) })
}

// splitQuery sorts the parameters, since another order does not make another page.
func splitQuery(loc string) (path string, parameters []string) {
	path, query, _ := strings.Cut(loc, "?")
	parameters = strings.FieldsFunc(query, func(r rune) bool { return r == '&' })
	slices.Sort(parameters)
	return path, parameters
}

func joinQuery(path string, parameters []string) string {
	return path + "?" + strings.Join(parameters, "&")
}

func countParameters(loc string) int {
	_, parameters := splitQuery(loc)
	return len(parameters)
}

// nameAndValue gives the name in lower case and without hyphens and underscores.
func nameAndValue(parameter string) (name, value string) {
	name, value, _ = strings.Cut(strings.ToLower(weburl.Unescape(parameter)), "=")
	return strings.ReplaceAll(strings.ReplaceAll(name, "-", ""), "_", ""), value
}

// isActionLink is true of a link that makes a shop or a blog do something, such as fill a cart. A crawl must not follow it.
func isActionLink(link weburl.URL) bool {
	if link.Traits&weburl.Query == 0 {
		return false
	}
	parameters := strings.Split(link.Query(), "&")
	// PrestaShop's cart has links such as ?add=1&id_product=7.
	changesCart := strings.Contains(link.Query(), "id_product=") && slices.ContainsFunc(parameters, func(parameter string) bool {
		name, _ := nameAndValue(parameter)
		return name == "add" || name == "delete" || name == "update"
	})
	return changesCart || slices.ContainsFunc(parameters, isAction)
}

func isAction(parameter string) bool {
	switch name, value := nameAndValue(parameter); name {
	case "addtocart", "addedtocart", "addtowishlist", "removefromwishlist", "addtocompare", "removeitem", "replytocom", "wpnonce", "submitcurrency",
		"undoitem", "removecoupon", "applycoupon", "emptycart", "mylogout":
		return true
	case "action":
		return value == "logout" || strings.Contains(value, "add") && (strings.Contains(value, "cart") || strings.Contains(value, "compare") || strings.Contains(value, "basket"))
	}
	return false
}

// isArrangement is true of a parameter that chooses the order, the length or the layout of a list.
func isArrangement(parameter string) bool {
	switch name, value := nameAndValue(parameter); name {
	case "sort", "sortby", "sortorder", "sortdir", "sorting", "orderby", "orderway", "ordenar", "ordenarpor", "perpage", "resultsperpage",
		"productlistorder", "productlistdir", "productlistlimit", "productlistmode":
		return true
	case "order", "orden", "dir":
		return slices.ContainsFunc([]string{"asc", "desc", "price", "precio", "name", "nombre", "date", "fecha"}, func(word string) bool {
			return slices.Contains(strings.FieldsFunc(value, func(r rune) bool { return r < 'a' || r > 'z' }), word)
		})
	case "view", "mode", "display", "vista":
		return value == "grid" || value == "list" || value == "lista"
	}
	return false
}
