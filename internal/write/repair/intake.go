package repair

import (
	"github.com/sitemapctl/sitemapctl/internal/audit"
	"github.com/sitemapctl/sitemapctl/internal/read/date"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/write/spool"
	"github.com/sitemapctl/sitemapctl/internal/write/tidy"
	"github.com/sitemapctl/sitemapctl/report"
)

// intake keeps the entries until all are read, since the site's origin and the
// order of day and month are facts of the whole.
type intake struct {
	spool spool.Spool
	held  []heldEntry
	files []sourceFile
	// doubts, which cost an entry, and disputed, which cost a value, are by position in held.
	doubts   map[int]*tidy.Fault
	disputed map[int][]tidy.Fault
	evidence date.Evidence
	origins  []originCount
	parser   weburl.Parser
}

type heldEntry struct {
	ref        spool.Ref
	file, line int32
}

type sourceFile struct {
	source string
	// dir is the directory that it is published in, or empty if that is not known.
	dir string
}

type originCount struct {
	origin weburl.Origin
	count  int
}

func (in *intake) take(listed audit.Listed) error {
	if len(in.files) == 0 || in.files[len(in.files)-1].source != listed.Source {
		file := sourceFile{source: listed.Source}
		if address, problem := weburl.Parse(listed.URL); problem == weburl.None {
			file.dir = address.Dir()
		}
		in.files = append(in.files, file)
	}
	tidy.UndoMislabel(&listed)
	if doubt := tidy.Doubt(&listed); doubt != nil {
		in.doubts[len(in.held)] = doubt
	}
	if leftOut := tidy.DropDisputed(&listed); leftOut != nil {
		in.disputed[len(in.held)] = leftOut
	}
	if listed.Format == report.RSS {
		convertFeedDate(&listed)
	}
	if listed.LastMod != "" {
		in.evidence.Add(listed.LastMod)
	}
	in.countOrigin(listed.Loc)
	ref, err := in.spool.Append(&listed.Entry)
	in.held = append(in.held, heldEntry{ref, int32(len(in.files) - 1), int32(listed.Line)})
	return err
}

// convertFeedDate respells an RFC 822 date, which is right in a feed and so no repair.
func convertFeedDate(listed *audit.Listed) {
	if _, problem := date.ParseRFC822(listed.LastMod); problem != date.None {
		return
	}
	if w3c, ok := date.Mend(listed.LastMod, date.UnknownOrder); ok {
		listed.LastMod = w3c
	}
}

func (in *intake) countOrigin(loc string) {
	const maxOrigins = 64 // a list with more is of no one site
	var u weburl.URL
	if in.parser.Parse(loc, &u) != weburl.None {
		return
	}
	for i := range in.origins {
		if in.origins[i].origin == u.Origin {
			in.origins[i].count++
			return
		}
	}
	if len(in.origins) < maxOrigins {
		in.origins = append(in.origins, originCount{u.Origin, 1})
	}
}

// place is where an entry stands.
type place struct {
	source string
	line   int
}

func (in *intake) placeOf(i int) place {
	return place{in.files[in.held[i].file].source, int(in.held[i].line)}
}
