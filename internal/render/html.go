package render

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"strings"
	"sync"

	"github.com/sitemapctl/sitemapctl/report"
)

var (
	//go:embed html/report.html
	reportMarkup string
	//go:embed html/report.css
	reportStyles string
	//go:embed html/page.css
	pageStyles string
)

var templates = sync.OnceValue(func() *template.Template {
	// The indentation is removed, because it would be a third of a report with many files.
	var markup strings.Builder
	for line := range strings.Lines(reportMarkup) {
		markup.WriteString(strings.TrimLeft(line, " "))
	}
	return template.Must(template.New("").Parse(markup.String()))
})

// Stylesheet returns the CSS for [HTMLBody]. It affects nothing else on the page.
func Stylesheet() string { return reportStyles }

// HTMLBody is the report as one element for another page, with headings from
// h2 down. It has no script and no style attribute, and loads nothing.
func HTMLBody(r *report.Report, opts Options) (template.HTML, error) {
	var body strings.Builder
	if err := templates().ExecuteTemplate(&body, "body", documentViewOf(r, opts)); err != nil {
		return "", err
	}
	return template.HTML(body.String()), nil
}

func writeHTML(out io.Writer, r *report.Report, opts Options) error {
	// A browser hashes the styles with LF line ends, whatever the checkout had.
	styles := strings.ReplaceAll(pageStyles+reportStyles, "\r\n", "\n")
	digest := sha256.Sum256([]byte(styles))
	return templates().ExecuteTemplate(out, "document", struct {
		documentView
		Styles template.CSS
		Policy string
	}{
		documentView: documentViewOf(r, opts),
		Styles:       template.CSS(styles),
		Policy:       "default-src 'none'; img-src data:; style-src 'sha256-" + base64.StdEncoding.EncodeToString(digest[:]) + "'",
	})
}
