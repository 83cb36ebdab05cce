package source

import (
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/read/table"
)

// layoutForTemplate chooses as the header the row that names the most columns of the template,
// or the widest of several. If that row lacks some of those columns, the layout is incomplete,
// and is used only to list the columns that the table has.
func layoutForTemplate(sample []table.Row, template *Template) (l layout, named int, complete bool) {
	names := template.columns()
	best, bestWidth := -1, 0
	for i := range sample[:min(len(sample), maxPreambleRows)] {
		cells := sample[i].Cells
		count := len(slices.DeleteFunc(slices.Clone(names), func(name string) bool { return positionOf(name, cells) == 0 }))
		width := len(slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == "" }))
		// A row of data may have a cell more than a header with an unnamed column.
		if best < 0 || count > named || count == named && 2*width > 3*bestWidth {
			best, named, bestWidth = i, count, width
		}
	}
	if best < 0 {
		return l, 0, false
	}
	l = rolesUnder(&sample[best], nil, isFilled)
	l.columns[locColumn], l.columns[handleColumn] = 0, 0
	l.preambleRows = best
	return l, named, named == len(names)
}

// chooseForTemplate finds the separator that suits the template best.
func chooseForTemplate(candidates []*table.Table, template *Template) (best pageTable, complete bool) {
	mostNamed := -1
	for _, candidate := range candidates {
		l, named, ok := layoutForTemplate(candidate.Sample, template)
		width := min(l.width, table.CommonWidth(candidate.Sample))
		if candidate.Separator != table.Space && (named > mostNamed || named == mostNamed && width > best.layout.width) {
			best, mostNamed, complete = pageTable{candidate, l}, named, ok
		}
	}
	return best, complete
}

// templateTables are the candidates that the template fits: sheets, or one separator of a text.
// If it fits none, the source is read as any other, provided that this is allowed.
func (r *reader) templateTables(candidates []*table.Table) ([]pageTable, error) {
	if r.Asked.Template == nil || len(candidates) == 0 {
		return nil, nil
	}
	best, complete := chooseForTemplate(candidates, r.Asked.Template)
	if !complete {
		_, lack := r.Asked.find(forTemplate, best.layout.header)
		if r.Asked.MayLack && hasOwnAddresses(candidates) {
			return nil, nil
		}
		return nil, r.unreadable(lack)
	}
	if best.table.Sheet == "" {
		return []pageTable{best}, nil
	}
	var sheets []pageTable
	for _, sheet := range candidates {
		if l, _, ok := layoutForTemplate(sheet.Sample, r.Asked.Template); ok {
			sheets = append(sheets, pageTable{sheet, l})
		}
	}
	return sheets, nil
}

func hasOwnAddresses(candidates []*table.Table) bool {
	if candidates[0].Sheet != "" {
		return len(chooseSheets(candidates)) > 0
	}
	_, err := chooseSeparator(candidates, "")
	return err == nil
}
