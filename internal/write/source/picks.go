package source

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/table"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

const (
	languageHeadings = "lang language idioma locale languagecode langcode codigodeidioma lengua hreflang isocode wpmllanguagecode"
	kindHeadings     = "type tipo producttype"
)

// picks are the columns that are used by their name and have no role in a layout. Positions count from 1.
type picks struct {
	asked *Asked
	// template has a position for each placeholder, or is nil.
	template               []int
	section, key, language int
	// kind is where WooCommerce marks the variations of a product.
	kind          int
	isWooCommerce bool
	alternates    []alternateColumn
	// digestNames has a hash of each column's name, or 0 for one that is no content. It is nil unless digests are wanted.
	digestNames []uint64
}

type alternateColumn struct {
	language string
	position int
}

// picksFor also says which of the asked columns the header lacks.
func (r *reader) picksFor(header []string) (p picks, lacks []*words.Error) {
	p.asked = r.Asked
	var found [purposeCount][]int
	for why := range purposeCount {
		var lack *words.Error
		found[why], lack = r.Asked.find(why, header)
		if lack != nil {
			lacks = append(lacks, lack)
		}
	}
	p.template = found[forTemplate]
	p.section = cmp.Or(found[forSection]...)
	p.key = cmp.Or(found[forKey]...)
	for i, name := range header {
		if language := languageOfHeading(name); language != "" {
			p.alternates = append(p.alternates, alternateColumn{language, i + 1})
		}
	}
	if p.key != 0 || p.alternates != nil {
		p.language = firstPositionOf(languageHeadings, header)
	}
	if p.template != nil {
		p.isWooCommerce = isWooCommerce(header)
		p.kind = firstPositionOf(kindHeadings, header)
	}
	return p, lacks
}

// positions are those of all the columns that are used.
func (p *picks) positions() []int {
	all := append(slices.Clone(p.template), p.section, p.key, p.language)
	for _, column := range p.alternates {
		all = append(all, column.position)
	}
	return slices.DeleteFunc(all, func(position int) bool { return position == 0 })
}

// isVariation is true of a size or a colour of a product, which has a row but no page.
func (p *picks) isVariation(cells *table.Row) bool {
	kind, _, _ := strings.Cut(cells.Cell(p.kind-1), ",")
	return kind == "variation" || kind == "subscription_variation"
}

// apply adds to a row what the columns say.
func (p *picks) apply(row *Row, cells *table.Row) {
	if p.template != nil {
		loc, fault := p.asked.Template.fill(cells, p.template, p.isWooCommerce)
		row.Loc = loc
		if row.Fault.Key == "" {
			row.Fault = fault
		}
	}
	row.Section, row.HasSection = valueAt(cells, p.section), p.section != 0
	row.Key = valueAt(cells, p.key)
	row.Language = valueAt(cells, p.language)
	row.HasLanguageColumns = p.key != 0 || p.alternates != nil
	for _, column := range p.alternates {
		if href := cells.Address(column.position - 1); !table.MeansEmpty(href) {
			row.Extensions = append(row.Extensions, entry.Alternate{Hreflang: column.language, Href: href}.Element())
		}
	}
	// A sum is the same in any order of the columns.
	for i, name := range p.digestNames {
		if value := valueAt(cells, i+1); name != 0 && value != "" {
			row.Digest += xxhash.Sum64String(strings.Join(strings.Fields(value), " ")) * name
		}
	}
}

func valueAt(cells *table.Row, position int) string {
	if cell := cells.Cell(position - 1); !table.MeansEmpty(cell) && !isSheetError(cell) {
		return cell
	}
	return ""
}

// wantDigests counts every column as content, except those that give the page's address, date, frequency or priority.
func (p *picks) wantDigests(header []string, width int, skipped ...int) {
	p.digestNames = make([]uint64, max(width, len(header)))
	for i := range p.digestNames {
		name := ""
		if i < len(header) {
			name = header[i]
		}
		h, known := headingOf(name)
		describesEntry := known && (h.role == lastModColumn || h.role == changeFreqColumn || h.role == priorityColumn)
		if !describesEntry && !slices.Contains(skipped, i+1) {
			p.digestNames[i] = xxhash.Sum64String(table.Fold(name)) | 1
		}
	}
}
