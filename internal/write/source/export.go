package source

import (
	"strconv"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/table"
)

// omission reads the columns by which a crawler's or a shop's export says that a row is no live page.
func (t *tableReader) omission(row *table.Row) Omission {
	omission := t.statedOmission(row)
	if t.keepsEveryPage && omission != Unpublished {
		return ""
	}
	return omission
}

func (t *tableReader) statedOmission(row *table.Row) Omission {
	l := &t.layout
	status := l.cell(row, statusCodeColumn)
	state := l.cell(row, stateColumn)
	if status == "" && len(state) == len("404") {
		status = state
	}
	if code, ok := parseInteger(status); ok && code/100 != 2 && code != 304 {
		if code/100 == 3 {
			return Redirect
		}
		return ErrorPage
	}
	if isAsset(l.cell(row, contentTypeColumn)) {
		return NotAPage
	}
	if isNo(l.cell(row, indexabilityColumn)) {
		return NotIndexable
	}
	if t.picks.isVariation(row) {
		return Variation
	}
	handle := l.cell(row, handleColumn)
	isSwitchedOff := t.picks.template != nil && isNo(state) // This is how PrestaShop marks a product.
	if number, ok := parseNumber(l.cell(row, publishedColumn)); ok && t.picks.isWooCommerce {
		isSwitchedOff = isSwitchedOff || number != 1
	}
	if isNo(l.cell(row, publishedColumn)) || isDraft(state) || isSwitchedOff || handle != "" && handle == t.unpublishedHandle {
		t.unpublishedHandle = handle
		return Unpublished
	}
	return ""
}

func parseInteger(cell string) (int, bool) {
	if cell == "" { // Atoi would allocate its error for every row.
		return 0, false
	}
	n, err := strconv.Atoi(cell)
	return n, err == nil
}

// parseNumber takes "-1" also as a spreadsheet or a script may have saved it, such as "−1,0".
func parseNumber(cell string) (float64, bool) {
	if !strings.ContainsAny(cell, "0123456789") {
		return 0, false
	}
	number, err := strconv.ParseFloat(strings.Replace(strings.Replace(cell, "−", "-", 1), ",", ".", 1), 64)
	return number, err == nil
}

// isAsset recognises the media types that are not pages.
func isAsset(contentType string) bool {
	for _, prefix := range [...]string{
		"image/", "font/", "text/css", "text/javascript", "application/javascript", "application/x-javascript", "application/json", "application/font",
	} {
		if strings.HasPrefix(contentType, prefix) {
			return true
		}
	}
	return false
}

func isNo(cell string) bool {
	if cell == "" || cell == "1" {
		return false
	}
	// WooCommerce marks a draft with -1. It may put an apostrophe first, so that a spreadsheet does not read a formula.
	if number, ok := parseNumber(strings.TrimPrefix(cell, "'")); ok {
		return number <= 0
	}
	switch table.Fold(cell) {
	case "no", "false", "falso", "nonindexable", "noindexable", "notindexable":
		return true
	}
	return false
}

func isDraft(cell string) bool {
	if cell == "" {
		return false
	}
	switch table.Fold(cell) {
	case "draft", "archived", "private", "trash", "unlisted", "borrador", "archivado", "privado", "papelera":
		return true
	}
	return false
}
