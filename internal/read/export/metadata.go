package export

import (
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/date"
	"github.com/sitemapctl/sitemapctl/internal/read/table"
)

// property is one row of the table that Search Console puts beside a table of
// Page indexing. One row names the sitemap that filters the report. Another names
// the issue, and is missing if the pages are indexed.
type property struct{ name, value string }

type metadata []property

// metadataOf returns nil unless the table is a heading and a few pairs of texts.
func metadataOf(from *table.Table) metadata {
	const maxProperties = 6
	var pairs metadata
	for _, row := range from.Sample {
		cells := filledCells(row)
		if len(cells) > 2 {
			return nil
		}
		if len(cells) == 2 {
			pairs = append(pairs, property{name: cells[0], value: cells[1]})
		}
	}
	if len(pairs) > 0 && !pairs[0].isLabelled() {
		pairs = pairs[1:]
	}
	hasText := slices.ContainsFunc(pairs, func(p property) bool { return !isNumber(p.value) })
	if !hasText || len(pairs) > maxProperties {
		return nil
	}
	return pairs
}

func filledCells(row table.Row) []string {
	return slices.DeleteFunc(slices.Clone(row.Cells), func(cell string) bool { return cell == "" })
}

func (m metadata) isLabelled() bool { return slices.ContainsFunc(m, property.isLabelled) }

func (p property) isLabelled() bool { return p.isSitemap() || p.isIssue() }

func (p property) isSitemap() bool {
	return isAddress(p.value) || mentions(p.name, "sitemap", "mapa", "plan du site", "site haritası", "サイトマップ", "站点地图", "사이트맵")
}

func (p property) isIssue() bool {
	return isOneOf(p.name, "Issue", "Tipo", "Problem", "Problema", "Problème", "Probleem", "Incidencia", "Motivo", "Reason", "Проблема", "Sorun", "問題", "问题", "문제")
}

// hasMarkOfIssue recognises the parts of Google's reasons that are not translated.
func (p property) hasMarkOfIssue() bool {
	return mentions(p.value, "robots", "noindex", "401", "403", "404", "4xx", "5xx") || strings.Contains(p.value, " - ") || strings.Contains(p.value, " – ")
}

// issue is the reason that the metadata gives for leaving the pages out of the index. It is empty for a table of indexed pages.
func (m metadata) issue() string {
	if at := slices.IndexFunc(m, property.isIssue); at >= 0 {
		return m[at].value
	}
	rest := slices.DeleteFunc(slices.Clone(m), property.isSitemap)
	if at := slices.IndexFunc(rest, property.hasMarkOfIssue); at >= 0 {
		return rest[at].value
	}
	if len(m) == 1 {
		return ""
	}
	// If nothing shows which row is the issue, all the values are shown, and the reader can tell.
	var values []string
	for _, p := range rest {
		values = append(values, p.value)
	}
	return strings.Join(values, " / ")
}

// isIssueOfIndexedPages recognises "Indexed, though blocked by robots.txt" and
// "Page indexed without content". No reason for leaving a page out speaks both
// of the index and of robots.txt or content.
func isIssueOfIndexedPages(issue string) bool {
	return mentions(issue, "index", "indeks", "indicizz", "индекс", "індекс", "dizine", "インデックス", "索引", "색인") &&
		mentions(issue, "robots.txt", "conten", "conteúdo", "inhalt", "inhoud", "treści", "контент", "içerik", "コンテンツ", "内容", "콘텐츠") &&
		!mentions(issue, "noindex")
}

// chartTotal is the latest number of pages in a chart of days. It is 0 for any other table.
func chartTotal(from *table.Table) int {
	var latest date.Value
	total := 0
	for _, row := range from.Sample {
		cells := filledCells(row)
		if len(cells) < 2 {
			continue
		}
		day, problem := parseDay(from, cells[0], date.UnknownOrder)
		count, ok := parseCount(cells[1])
		if problem == date.None && ok && day.Unix > latest.Unix {
			latest = day
			total = count
		}
	}
	return total
}
