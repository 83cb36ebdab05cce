package render

import (
	"bufio"
	"strconv"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// maxCommands keeps the log readable. GitHub shows only ten annotations of each level beside the code.
const maxCommands = 500

// writeGitHub writes workflow commands, then a line for each target.
func writeGitHub(out *bufio.Writer, r *report.Report, opts Options) {
	l, log := localizer{opts.Lang}, Printer{out: out}
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	sites := sitesOf(r)
	annotations, omitted := l.annotationsOf(sites, maxCommands)
	for _, a := range annotations {
		var properties []string
		if inRepository(a.file) {
			properties = append(properties, "file="+property.Replace(safetext.Line(a.path)))
			if a.example.Line > 0 {
				properties = append(properties, "line="+strconv.Itoa(a.example.Line), "col="+strconv.Itoa(max(1, a.example.Column)))
			}
		}
		properties = append(properties, "title="+property.Replace(l.title(a.finding.Rule)+" ("+a.finding.Rule+")"))
		message := data.Replace(strings.Join(l.describe(a), "\n"))
		log.write("::" + githubLevel(a.finding) + " " + strings.Join(properties, ",") + "::" + message + "\n")
	}
	if omitted > 0 {
		log.Line(0, Span{text: l.Say("report.omitted", words.Count(omitted))})
	}
	if r.Summary.Interrupted {
		log.write("::warning::" + data.Replace(l.Say("report.interrupted")) + "\n")
	}
	for _, s := range sites {
		log.Line(0, Span{text: toolName + ": " + s.Target.Target + ": " + l.result(s)})
	}
}

func githubLevel(f *report.Finding) string {
	if f.Known || f.Severity == report.Note {
		return "notice"
	}
	return string(f.Severity)
}
