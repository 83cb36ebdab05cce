package coverageview

import (
	"fmt"
	"io"

	"github.com/sitemapctl/sitemapctl/internal/compare/coverage"
	"github.com/sitemapctl/sitemapctl/internal/render"
	"github.com/sitemapctl/sitemapctl/internal/render/grid"
)

// Write writes a result as text, JSON, CSV or HTML. For a workbook, see [Sheets].
func Write(w io.Writer, result *coverage.Result, format render.Format, opts render.Options) error {
	switch format {
	case render.Text:
		return writeText(w, result, opts)
	case render.JSON:
		return writeJSON(w, result, opts.Lang)
	case render.CSV:
		return grid.WriteCSV(w, pagesTable(result, opts.Lang), opts.Lang)
	case render.HTML:
		return writeHTML(w, result, opts)
	}
	return fmt.Errorf("coverageview: unknown format %q", format)
}
