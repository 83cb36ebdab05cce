package render

import "github.com/sitemapctl/sitemapctl/report"

// style is the parameters of an ANSI colour sequence.
type style string

const (
	plain  style = ""
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
	green  style = "1;32"
	yellow style = "1;33"
	cyan   style = "36"
)

func severityStyle(s report.Severity) style {
	switch s {
	case report.Error:
		return red
	case report.Warning:
		return yellow
	case report.Note:
		return faint
	}
	return green
}

func statusStyle(s report.Status) style {
	switch s {
	case report.Accepted:
		return green
	case report.Partial, report.Stopped:
		return yellow
	case report.Rejected:
		return red
	default:
		return bold
	}
}

func levelStyle(level report.ConclusionLevel) style {
	switch level {
	case report.ConclusionCritical:
		return red
	case report.ConclusionAttention:
		return yellow
	case report.ConclusionOK:
		return green
	default:
		return bold
	}
}

// Span is text in one style. The Printer escapes it.
type Span struct {
	style style
	text  string
}

// Plain is text with no style.
func Plain(text string) Span { return Span{plain, text} }

// Bold is text for a heading.
func Bold(text string) Span { return Span{bold, text} }

// Faint is text that matters less.
func Faint(text string) Span { return Span{faint, text} }

// Colored is text in the colour of a severity, or in green for none.
func Colored(severity report.Severity, text string) Span { return Span{severityStyle(severity), text} }
