package inventory

import (
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// Gap is a file that may list pages which were not seen, and why.
type Gap struct {
	// Source is the file's path or URL, with any password masked.
	Source string
	fetched.Trouble
}

// findGaps has at most one gap for each file. With noChildren, an index is whole without its children.
func (inv *Inventory) findGaps(noChildren bool) []Gap {
	var gaps []Gap
	if trouble := troubleOfRobots(inv.Robots); trouble != nil {
		gaps = append(gaps, Gap{weburl.Redact(inv.Robots.Source), *trouble})
	}
	for _, file := range inv.Files {
		trouble := file.Trouble
		if trouble == nil && !noChildren {
			trouble = troubleOfChildren(file.Relations)
		}
		if trouble != nil {
			gaps = append(gaps, Gap{file.Name(), *trouble})
		}
	}
	return gaps
}

// troubleOfRobots is why a site may have sitemaps that were not found, or nil.
func troubleOfRobots(robots *fetched.Robots) *fetched.Trouble {
	switch {
	case robots == nil:
		return nil
	case robots.IsUnavailable() && robots.Failure != nil:
		return fetched.TroubleOfError(robots.Failure)
	case robots.IsUnavailable():
		return &fetched.Trouble{Reason: fetched.BadStatus, Detail: fetched.StatusText(robots.Status)}
	case robots.Discovery == fetched.NoneFound:
		return &fetched.Trouble{Reason: fetched.NoSitemap}
	case len(robots.Absent) > 0:
		return &fetched.Trouble{Reason: fetched.PublishedElsewhere, Count: len(robots.Absent), Detail: weburl.Redact(robots.Absent[0].Raw)}
	}
	return nil
}

// troubleOfChildren is why some entries of an index led to no file, or nil.
func troubleOfChildren(index *fetched.Relations) *fetched.Trouble {
	absent := 0
	for _, child := range index.Children {
		if child.LeadsTo == fetched.AbsentFile {
			absent++
		}
	}
	switch {
	case index.OverLimit != nil:
		return index.OverLimit
	case index.Skipped > absent:
		return &fetched.Trouble{Reason: fetched.ChildrenSkipped, Count: index.Skipped, Span: index.FirstSkipped}
	case absent > 0:
		return &fetched.Trouble{Reason: fetched.ChildrenAbsent, Count: absent}
	}
	return nil
}
