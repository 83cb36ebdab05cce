package repair

import (
	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/read/date"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/write/spool"
	"github.com/sitemapctl/sitemapctl/internal/write/tidy"
)

// intake keeps the entries until all are read, since the site's origin and the
// order of day and month depend on all the entries.
type intake struct {
	spool spool.Spool
	held  []heldEntry
	files []sourceFile
	// unusable has the entries to reject, and conflicts the values to leave out. Both are indexed by position in held.
	unusable  map[int]*tidy.Fault
	conflicts map[int][]tidy.Fault
	// unclosed has the positions of each address that lacks its end tag.
	unclosed map[string][]int
	// lastLoc is the address of the last entry in held.
	lastLoc  string
	evidence date.Evidence
	origins  []originCount
	parser   weburl.Parser
}

type heldEntry struct {
	ref        spool.Ref
	file, line int32
}

type sourceFile struct {
	*fetched.File
	// dir is the directory that it is published in, or empty if that is not known.
	dir string
}

type originCount struct {
	origin weburl.Origin
	count  int
}

func (in *intake) take(listed inventory.Entry) error {
	if len(in.files) == 0 || in.files[len(in.files)-1].File != listed.File {
		file := sourceFile{File: listed.File}
		if !file.URL.IsZero() {
			file.dir = file.URL.Dir()
		}
		in.files = append(in.files, file)
	}
	rejection, leftOut := tidy.Admit(&listed)
	if rejection != nil {
		in.unusable[len(in.held)] = rejection
	}
	in.rejectWrapped(&listed)
	if listed.Doubt == parse.Unclosed {
		in.unclosed[listed.Loc] = append(in.unclosed[listed.Loc], len(in.held))
	}
	if leftOut != nil {
		in.conflicts[len(in.held)] = leftOut
	}
	if listed.LastMod != "" {
		in.evidence.Add(listed.LastMod)
	}
	in.countOrigin(listed.Loc)
	in.lastLoc = listed.Loc
	ref, err := in.spool.Append(&listed.Entry)
	in.held = append(in.held, heldEntry{ref, int32(len(in.files) - 1), int32(listed.Line)})
	return err
}

func (in *intake) countOrigin(loc string) {
	const maxOrigins = 64 // A list with more origins belongs to no single site.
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
	return place{in.files[in.held[i].file].Name(), int(in.held[i].line)}
}
