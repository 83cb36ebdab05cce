// Package workbooktest writes Excel workbooks for tests.
package workbooktest

import (
	"errors"
	"testing"

	"github.com/xuri/excelize/v2"
)

// Sheet is one sheet of a workbook.
type Sheet struct {
	Name   string
	Hidden bool
	// Margin is the number of empty rows above the first cell, and of empty columns before it.
	Margin int
	// Rows holds text, numbers and times, which the library stores as cells of different types.
	Rows [][]any
}

// Of adds the sheets to a workbook that has an empty Sheet1, and returns its bytes.
func Of(t *testing.T, daysFrom1904 bool, sheets ...Sheet) string {
	t.Helper()
	workbook := excelize.NewFile()
	failure := workbook.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &daysFrom1904})
	for _, sheet := range sheets {
		_, err := workbook.NewSheet(sheet.Name)
		for i, row := range sheet.Rows {
			cell, badCell := excelize.CoordinatesToCellName(sheet.Margin+1, sheet.Margin+1+i)
			err = errors.Join(err, badCell, workbook.SetSheetRow(sheet.Name, cell, &row))
		}
		failure = errors.Join(failure, err, workbook.SetSheetVisible(sheet.Name, !sheet.Hidden))
	}
	data, err := workbook.WriteToBuffer()
	if err := errors.Join(failure, err); err != nil {
		t.Fatal(err)
	}
	return data.String()
}
