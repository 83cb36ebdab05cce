package cli

import (
	"bufio"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sitemapctl/sitemapctl/internal/render"
	"github.com/sitemapctl/sitemapctl/internal/render/grid"
	"github.com/sitemapctl/sitemapctl/internal/render/grid/xlsx"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// workbookFormat is not among the formats of package render, which links no spreadsheet code.
const workbookFormat render.Format = "xlsx"

// tableFormats are the formats of a result that is mainly a table, the default first.
var tableFormats = []render.Format{render.Text, render.JSON, render.CSV, render.HTML, workbookFormat}

// resultFlags are --format and --output.
type resultFlags struct {
	cmd     *cobra.Command
	formats []render.Format
	format  render.Format
	output  string
}

// addResultFlags gives a command --format, whose default is the first of formats, and --output.
func addResultFlags(cmd *cobra.Command, formats ...render.Format) *resultFlags {
	f := &resultFlags{cmd: cmd, formats: formats, format: formats[0]}
	enumFlag(cmd, &f.format, "format", formats...)
	cmd.Flags().StringVar(&f.output, "output", "", "")
	return f
}

// chosenFormat is that of --format, or else the one that the extension of --output names.
func (f *resultFlags) chosenFormat() render.Format {
	extension := strings.ToLower(strings.TrimPrefix(filepath.Ext(f.output), "."))
	format := render.Format(extension)
	switch extension {
	case "htm":
		format = render.HTML
	case "md":
		format = render.Markdown
	}
	if !f.cmd.Flag("format").Changed && slices.Contains(f.formats, format) {
		return format
	}
	return f.format
}

// resultOutput is where a command's result goes, and in what form.
type resultOutput struct {
	app     *app
	format  render.Format
	options render.Options
	// file is nil for standard output.
	file *outputFile
}

// prepareResult finds out now, before a long run, whether the result can be written.
// It refuses to replace any of the inputs, and to send a workbook to a terminal.
func (a *app) prepareResult(f *resultFlags, inputs ...string) (*resultOutput, error) {
	out := &resultOutput{app: a, format: f.chosenFormat()}
	out.options = render.Options{Lang: a.lang, Version: currentVersion(), Date: time.Now()}
	if f.output != "" && f.output != "-" && !isStream(f.output, a.stdout) {
		isDocument := slices.Contains([]string{".pdf", ".doc", ".docx", ".odt", ".xls", ".ods"}, strings.ToLower(filepath.Ext(f.output)))
		if isDocument && !f.cmd.Flag("format").Changed {
			a.warn(words.New("grid.other-extension", words.Text("file", f.output), words.Text("formats", strings.Join(choiceNames(f.formats), ", "))))
		}
		var err error
		out.file, err = prepareOutput(f.output, inputs)
		return out, err
	}
	out.options.Color = a.hasColor(a.stdout)
	out.options.Width = terminalWidth(a.stdout)
	if out.format == workbookFormat && out.options.Width > 0 {
		return nil, misuse("grid.not-for-a-terminal")
	}
	return out, nil
}

// write writes the result. If that went to a file, it says so on standard error, with
// summary, which is a sentence without its full stop.
func (o *resultOutput) write(summary string, content func(io.Writer) error) error {
	buffered := func(w io.Writer) error {
		out := bufio.NewWriterSize(w, 32<<10)
		if err := content(out); err != nil {
			return err
		}
		return out.Flush()
	}
	if o.file == nil {
		return buffered(o.app.stdout)
	}
	if err := o.file.write(buffered); err != nil {
		return err
	}
	o.app.warn(words.New("check.written", words.Text("file", o.file.name), words.Text("summary", summary)))
	return nil
}

// writeTables is write for a result that can also be a workbook. It calls sheets for that format, and other for the rest.
func (o *resultOutput) writeTables(summary string, sheets func() []grid.Table, other func(io.Writer, render.Format, render.Options) error) error {
	return o.write(summary, func(w io.Writer) error {
		if o.format == workbookFormat {
			return xlsx.Write(w, o.options.Lang, sheets()...)
		}
		return other(w, o.format, o.options)
	})
}

// readsStdinTwice reports whether several of a command's inputs are standard input, which can be read only once.
func readsStdinTwice(inputs []string) bool {
	first := slices.Index(inputs, "-")
	return first >= 0 && slices.Contains(inputs[first+1:], "-")
}
