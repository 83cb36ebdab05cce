package source

import (
	"strconv"
	"strings"
)

// omission reads the columns by which a crawler's or a shop's export says that a row is no live page.
func (t *table) omission(cells []string) Omission {
	l := &t.layout
	status := l.cell(cells, statusCodeColumn)
	if state := l.cell(cells, stateColumn); status == "" && len(state) == len("404") {
		status = state
	}
	if code, ok := number(status); ok && code/100 != 2 && code != 304 {
		if code/100 == 3 {
			return Redirect
		}
		return ErrorPage
	}
	if isAsset(l.cell(cells, contentTypeColumn)) {
		return NotAPage
	}
	if isNo(l.cell(cells, indexabilityColumn)) {
		return NotIndexable
	}
	handle := l.cell(cells, handleColumn)
	if isNo(l.cell(cells, publishedColumn)) || isDraft(l.cell(cells, stateColumn)) || handle != "" && handle == t.hiddenHandle {
		t.hiddenHandle = handle
		return Unpublished
	}
	return ""
}

func number(cell string) (int, bool) {
	if cell == "" { // Atoi would allocate its error for every row
		return 0, false
	}
	n, err := strconv.Atoi(cell)
	return n, err == nil
}

// isAsset knows the media types that no one searches for.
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
	if cell == "" || cell == "-1" { // the second is WooCommerce's draft
		return cell != ""
	}
	switch fold(cell) {
	case "0", "no", "false", "falso", "nonindexable", "noindexable", "notindexable":
		return true
	}
	return false
}

func isDraft(cell string) bool {
	if cell == "" {
		return false
	}
	switch fold(cell) {
	case "draft", "archived", "private", "trash", "unlisted", "borrador", "archivado", "privado", "papelera":
		return true
	}
	return false
}
