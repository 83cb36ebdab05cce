package source

import (
	"html"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/sitemapctl/sitemapctl/internal/read/table"
	"github.com/sitemapctl/sitemapctl/internal/text/slug"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/write/tidy"
)

// Template makes a page's address from the cells of its row.
type Template struct {
	parts []templatePart
	end   string
}

// templatePart is a placeholder, with the text before it.
type templatePart struct {
	before, column        string
	isSlug, isID, inQuery bool
}

// ParseTemplate reads a text such as "/{category}/{id}-{name|slug}.html".
func ParseTemplate(text string) (*Template, error) {
	t := &Template{end: text}
	if !strings.HasPrefix(text, "/") && !strings.HasPrefix(text, "{") && !strings.Contains(text, "://") {
		t.end = "./" + text
	}
	inQuery := false
	for strings.Contains(t.end, "{") {
		before, rest, _ := strings.Cut(t.end, "{")
		placeholder, rest, isClosed := strings.Cut(rest, "}")
		column, filter, hasFilter := strings.Cut(placeholder, "|")
		column = strings.TrimSpace(column)
		if !isClosed || column == "" || strings.Contains(before, "}") || strings.Contains(column, "{") {
			return nil, words.Fail("source.template.malformed", tidy.Value(text))
		}
		if hasFilter && !strings.EqualFold(strings.TrimSpace(filter), "slug") {
			return nil, words.Fail("source.template.filter", tidy.Value(filter))
		}
		inQuery = inQuery || strings.Contains(before, "?")
		isID := slices.Contains(strings.Split(slug.Of(column), "-"), "id")
		t.parts = append(t.parts, templatePart{before: before, column: column, isSlug: hasFilter, isID: isID, inQuery: inQuery})
		t.end = rest
	}
	if len(t.parts) == 0 || strings.Contains(t.end, "}") {
		return nil, words.Fail("source.template.malformed", tidy.Value(text))
	}
	return t, nil
}

// MakesSlugs reports whether any part of an address is made from a name.
func (t *Template) MakesSlugs() bool {
	return slices.ContainsFunc(t.parts, func(part templatePart) bool { return part.isSlug })
}

func (t *Template) columns() []string {
	names := make([]string, len(t.parts))
	for i, part := range t.parts {
		names[i] = part.column
	}
	return names
}

// A cell is text, so a character that would end its part of the address is escaped. Its slashes and escapes stay.
var (
	pathEscaper  = strings.NewReplacer("?", "%3F", "#", "%23", `\`, "%5C")
	queryEscaper = strings.NewReplacer("&", "%26", "#", "%23", "+", "%2B", "=", "%3D")
)

// fill takes the position of each placeholder's column, counted from 1. It returns the address, or why there is none.
func (t *Template) fill(row *table.Row, positions []int, asWordPress bool) (string, words.Message) {
	var address strings.Builder
	for i, part := range t.parts {
		cell := row.Cell(positions[i] - 1)
		if table.MeansEmpty(cell) || isSheetError(cell) {
			return "", words.New("source.template.empty-cell", words.Text("name", part.column))
		}
		if isRoundedNumber(cell) {
			return "", words.New("source.template.rounded", words.Text("name", part.column), tidy.Value(cell))
		}
		value := part.valueOf(cell, asWordPress)
		if strings.Trim(value, "./") == "" || strings.Contains("/"+value+"/", "/../") {
			return "", words.New("source.template.no-value", words.Text("name", part.column), tidy.Value(cell))
		}
		address.WriteString(part.before)
		if address.Len() == 0 && !isAbsolute(value) && value[0] != '/' {
			address.WriteString("./")
		}
		if strings.HasPrefix(t.textAfter(i), "/") {
			value = strings.TrimRight(value, "/")
		}
		address.WriteString(value)
	}
	return address.String() + t.end, words.Message{}
}

// isSheetError is true of what a spreadsheet shows for a formula that failed, such as "#N/A" or "#¡REF!".
func isSheetError(cell string) bool {
	return strings.HasPrefix(cell, "#") && (cell == "#N/A" || cell == "#N/D" || strings.HasSuffix(cell, "!") || strings.HasSuffix(cell, "?")) &&
		cell == strings.ToUpper(cell)
}

// isRoundedNumber is true of what Excel makes of a barcode in a CSV file, such as "8,41235E+12".
func isRoundedNumber(cell string) bool {
	if !strings.Contains(cell, "E+") {
		return false
	}
	_, isNumber := parseNumber(cell)
	return isNumber
}

func (t *Template) textAfter(part int) string {
	if part+1 < len(t.parts) {
		return t.parts[part+1].before
	}
	return t.end
}

// withoutMarkup gives a name as it is shown. WooCommerce exports "&" as "&amp;", and keeps tags such as <br>.
func withoutMarkup(cell string) string {
	if strings.Contains(cell, "<") {
		cell = htmlTag().ReplaceAllString(cell, "")
	}
	return html.UnescapeString(cell)
}

var htmlTag = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`</?[a-zA-Z][^<>]*>`) })

func (p *templatePart) valueOf(cell string, asWordPress bool) string {
	// A script that read the column as numbers has saved 7 as 7.0.
	if whole, found := strings.CutSuffix(cell, ".0"); found && p.isID {
		cell = whole
	}
	switch {
	case p.isSlug && asWordPress:
		return slug.AsWordPress(withoutMarkup(cell))
	case p.isSlug:
		return slug.Of(withoutMarkup(cell))
	case p.inQuery:
		return queryEscaper.Replace(cell)
	case p.before == "" && isAbsolute(cell):
		return cell
	case strings.HasSuffix(p.before, "/"):
		return pathEscaper.Replace(strings.TrimLeft(cell, "/"))
	default:
		return pathEscaper.Replace(cell)
	}
}
