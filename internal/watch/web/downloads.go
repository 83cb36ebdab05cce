package web

import (
	"bytes"
	"io"
	"mime"
	"net/http"
	"strings"
	"time"
	"unicode"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/render"
	"github.com/sitemapctl/sitemapctl/internal/render/grid"
	"github.com/sitemapctl/sitemapctl/internal/render/grid/xlsx"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// fileKind is the type of a download.
type fileKind struct{ extension, contentType string }

var (
	csvFile      = fileKind{".csv", "text/csv; charset=utf-8"}
	htmlFile     = fileKind{".html", htmlType}
	workbookFile = fileKind{".xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}
	zipFile      = fileKind{".zip", "application/zip"}
)

// download names a file after what it is about: "example.com-2027-03-05-changes.xlsx".
type download struct {
	subject string
	at      time.Time
	suffix  string
	kind    fileKind
}

func setDownloadName(w http.ResponseWriter, subject string, at time.Time, ending string) {
	const longest = 80
	subject, _, _ = strings.Cut(subject, "?") // a query may hold a token
	parts := strings.FieldsFunc(strings.TrimPrefix(weburl.Spoken(subject), "http://"), func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && c != '.'
	})
	stem := strings.Trim(strings.Join(parts, "-"), ".")
	name := strings.ToValidUTF8(stem[:min(len(stem), longest)], "") + "-" + at.Format(time.DateOnly) + ending
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}

// sendMade makes the whole file before it sends any. A failure is then an error page, and a
// browser can tell a broken transfer by its length.
func (s *Server) sendMade(w http.ResponseWriter, r *http.Request, d download, fill func(io.Writer) error) error {
	release, err := s.jobs.transfers.acquire(w, r)
	if err != nil {
		return err
	}
	defer release()
	file, err := newScratchFile(fill)
	if err != nil {
		return err
	}
	defer file.close()
	release()
	return s.sendFile(w, r, d, file)
}

func (s *Server) sendFile(w http.ResponseWriter, r *http.Request, d download, file *scratchFile) error {
	setDownloadName(w, d.subject, d.at.In(s.Now().Location()), d.suffix+d.kind.extension)
	w.Header().Set("Content-Type", d.kind.contentType)
	r.Header.Del("Range") // a file that is made again may differ, so parts of two cannot be joined
	http.ServeContent(w, r, "", time.Time{}, file.open())
	return nil
}

func (s *Server) sendWorkbook(w http.ResponseWriter, r *http.Request, d download, tables ...grid.Table) error {
	return s.sendMade(w, r, d, func(out io.Writer) error { return xlsx.Write(out, s.lang(r).OnPage(), tables...) })
}

// tableColumns have their headings under "tools.column".
func tableColumns(names ...string) []grid.Column {
	columns := make([]grid.Column, len(names))
	for i, name := range names {
		columns[i] = grid.Column{Name: name, Heading: words.New("tools.column." + name)}
	}
	return columns
}

func sendHTML(w http.ResponseWriter, found *report.Report, subject string, options render.Options) error {
	var body bytes.Buffer
	if err := render.Write(&body, found, render.HTML, options); err != nil {
		return err
	}
	setDownloadName(w, subject, options.Date, htmlFile.extension)
	return send(w, http.StatusOK, htmlFile.contentType, body.Bytes())
}

// kindInPath tells the two routes of a table apart. Pages link to the workbook, and CSV is for programs.
func kindInPath(r *http.Request) fileKind {
	if strings.HasSuffix(r.URL.Path, csvFile.extension) {
		return csvFile
	}
	return workbookFile
}
