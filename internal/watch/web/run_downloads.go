package web

import (
	"encoding/csv"
	"io"
	"net/http"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/render/grid"
	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

func (s *Server) downloadRunHTML(w http.ResponseWriter, r *http.Request) error {
	site, run, err := s.findRun(r)
	if err != nil {
		return err
	}
	found, err := s.Store.Report(r.Context(), run.ID, s.lang(r))
	if err != nil {
		return err
	}
	options := s.renderOptions(r, run.FinishedAt)
	options.Sections, err = s.changeSections(r.Context(), run, found, s.lang(r))
	if err != nil {
		return err
	}
	return sendHTML(w, withoutCommands(found), site.URL, options)
}

func (s *Server) downloadChanges(w http.ResponseWriter, r *http.Request) error {
	site, run, err := s.findRun(r)
	if err != nil {
		return err
	}
	added, removed, err := s.Store.Changes(r.Context(), run.ID)
	if err != nil {
		return err
	}
	file := download{site.URL, run.FinishedAt, "-changes", kindInPath(r)}
	if file.kind == csvFile {
		return s.sendMade(w, r, file, func(out io.Writer) error { return writeChanges(out, added, removed) })
	}
	return s.sendWorkbook(w, r, file, changesTable(added, removed))
}

func (s *Server) downloadURLsThatLeft(w http.ResponseWriter, r *http.Request) error {
	incident, err := s.Store.Incident(r.Context(), pathID(r))
	if err != nil {
		return err
	}
	left, err := s.urlsThatLeft(r.Context(), incident)
	if err != nil {
		return err
	}
	return s.sendWorkbook(w, r, download{incident.SiteURL, incident.OpenedAt, "-removed", workbookFile}, changesTable(nil, left))
}

func changesTable(added, removed *inventory.URLSet) grid.Table {
	rows := func(yield func([]grid.Cell) bool) {
		for _, part := range []struct {
			change string
			urls   *inventory.URLSet
		}{{"added", added}, {"removed", removed}} {
			change := grid.Term(part.change, words.New("tools.change."+part.change))
			for url := range part.urls.Keys() {
				if !yield([]grid.Cell{change, grid.Text(url)}) {
					return
				}
			}
		}
	}
	return grid.Table{Title: words.New("tools.change.title"), Columns: tableColumns("change", "url"), Rows: rows}
}

// writeChanges ends its lines with LF, as the programs that read it expect.
func writeChanges(w io.Writer, added, removed *inventory.URLSet) error {
	// The call of table.Error below reports a write that failed.
	_, _ = io.WriteString(w, byteOrderMark) // Excel needs it to read the file as UTF-8
	table := csv.NewWriter(w)
	_ = table.Write([]string{"change", "url"})
	for url := range added.Keys() {
		_ = table.Write([]string{"added", safetext.Cell(url)})
	}
	for url := range removed.Keys() {
		_ = table.Write([]string{"removed", safetext.Cell(url)})
	}
	table.Flush()
	return table.Error()
}
