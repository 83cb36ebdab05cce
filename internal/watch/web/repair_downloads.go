package web

import (
	"errors"
	"io"
	"net/http"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/render/grid"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/write/repair"
)

// finishedRepair waits for the repair, since a program may ask for its files at once.
func (s *Server) finishedRepair(w http.ResponseWriter, r *http.Request) (*job, *repairTask, error) {
	j, err := s.repairOf(w, r)
	if err != nil {
		return nil, nil, err
	}
	err = j.wait(r.Context())
	if _, isForUsers := errors.AsType[*words.Error](err); isForUsers {
		err = refusal{err, http.StatusUnprocessableEntity}
	}
	return j, j.task.(*repairTask), err
}

// downloadRepaired gives an incomplete repair only at the repair's own address, because only that page has warned about it.
func (s *Server) downloadRepaired(w http.ResponseWriter, r *http.Request) error {
	j, t, err := s.finishedRepair(w, r)
	switch {
	case err != nil:
		return err
	case t.archive == nil:
		return refuse(http.StatusNotFound, "web.error.nothing-repaired")
	case t.result.LacksFiles && j.ID != r.PathValue("id"):
		return refuse(http.StatusBadGateway, "tools.error.partial-repair")
	}
	suffix := "-repaired"
	if !t.result.Complete {
		suffix = "-" + s.lang(r).Say("tools.repair.incomplete-name")
	}
	return s.sendFile(w, r, download{j.Name, j.StartedAt, suffix, zipFile}, t.archive)
}

func (s *Server) downloadRejects(w http.ResponseWriter, r *http.Request) error {
	j, t, err := s.finishedRepair(w, r)
	if err != nil {
		return err
	}
	file, lang := download{j.Name, j.StartedAt, "-rejected", kindInPath(r)}, s.lang(r).OnPage()
	if file.kind == csvFile {
		return s.sendMade(w, r, file, func(out io.Writer) error { return t.writeRejects(out, lang) })
	}
	rows := func(yield func([]grid.Cell) bool) {
		for _, e := range t.rejects {
			rule, _ := catalogue.Lookup(e.rule)
			if !yield([]grid.Cell{grid.Text(t.check.sourceName(e.Source)), grid.Number(e.Line), grid.Text(e.Value), grid.Phrase(rule.Title()), grid.Phrase(e.Why)}) {
				return
			}
		}
		if note, isCut := t.noteOfCut(); isCut {
			yield([]grid.Cell{{}, {}, {}, {}, grid.Phrase(note)})
		}
	}
	return s.sendWorkbook(w, r, file, grid.Table{Title: words.New("tools.repair.rejected"), Columns: tableColumns(repair.RejectColumns...), Rows: rows})
}

func (t *repairTask) noteOfCut() (note words.Message, isCut bool) {
	more := t.result.Rejected - len(t.rejects)
	return words.New("tools.not-listed", words.Count(more)), more > 0
}

// writeRejects writes the same CSV as `fix --rejects`.
func (t *repairTask) writeRejects(w io.Writer, lang words.Lang) error {
	table := repair.NewRejectsCSV(w, lang)
	for _, e := range t.rejects {
		e.Source = t.check.sourceName(e.Source)
		table.Add(e.rule, e.Example)
	}
	if note, isCut := t.noteOfCut(); isCut {
		table.Add("", repair.Example{Why: note})
	}
	return table.Flush()
}
