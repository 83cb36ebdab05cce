package redirects

import (
	"cmp"
	"slices"

	"github.com/sitemapctl/sitemapctl/report"
)

// Fault is the URLs with one outcome and one cause.
type Fault struct {
	Outcome Outcome
	Cause   Cause
	Level   report.Severity
	Tally
	// Groups has the most clicks first, and then the most URLs. The group with no pattern is last.
	Groups []Group
}

// Group is the URLs of a fault that look alike, and so may have one rewrite rule behind them.
type Group struct {
	// Pattern is what the URLs have in common, with * for the rest. It is empty
	// for the group of those that are like no other.
	Pattern string
	// Leads is the pattern of the addresses at which they end. It is empty unless all redirect to one host.
	Leads string
	Tally
	// Members point into the result, in its order.
	Members []*URL
}

// Faults groups the URLs that are not safe. They are ordered by level, then by clicks, then by the number of URLs.
func (r *Result) Faults() []Fault {
	type kind struct {
		outcome Outcome
		cause   Cause
	}
	members := map[kind][]*URL{}
	var kinds []kind
	for i := range r.URLs {
		u := &r.URLs[i]
		k := kind{u.Outcome, u.Cause}
		if u.Level() == "" {
			continue
		}
		if members[k] == nil {
			kinds = append(kinds, k)
		}
		members[k] = append(members[k], u)
	}
	faults := make([]Fault, len(kinds))
	for i, k := range kinds {
		faults[i] = Fault{Outcome: k.outcome, Cause: k.cause, Level: members[k][0].Level(), Tally: tallyOf(members[k]), Groups: groupsOf(members[k])}
	}
	slices.SortStableFunc(faults, func(a, b Fault) int {
		return cmp.Or(cmp.Compare(rankOf(a.Level), rankOf(b.Level)), largestFirst(a.Tally, b.Tally))
	})
	return faults
}

func rankOf(level report.Severity) int {
	return slices.Index([]report.Severity{report.Error, report.Warning, report.Note}, level)
}

func largestFirst(a, b Tally) int {
	return cmp.Or(cmp.Compare(b.Clicks, a.Clicks), cmp.Compare(b.URLs, a.URLs))
}

func tallyOf(urls []*URL) (t Tally) {
	for _, u := range urls {
		t.add(u)
	}
	return t
}

func groupsOf(urls []*URL) []Group {
	shapes := make([]shape, len(urls))
	sizes := map[shape]int{}
	for i, u := range urls {
		shapes[i] = shapeOf(u.URL)
		sizes[shapes[i]]++
	}
	var groups []Group
	positions := map[shape]int{}
	for i, u := range urls {
		s := shapes[i]
		if sizes[s] == 1 {
			s = shape{}
		}
		position, known := positions[s]
		if !known {
			position = len(groups)
			positions[s] = position
			groups = append(groups, Group{})
		}
		groups[position].add(u)
		groups[position].Members = append(groups[position].Members, u)
	}
	for s, position := range positions {
		if s != (shape{}) {
			groups[position].describe()
		}
	}
	slices.SortStableFunc(groups, func(a, b Group) int {
		if a.Pattern == "" || b.Pattern == "" {
			return cmp.Compare(b.Pattern, a.Pattern)
		}
		return largestFirst(a.Tally, b.Tally)
	})
	return groups
}

func (g *Group) describe() {
	olds, finals := make([]string, len(g.Members)), make([]string, len(g.Members))
	allRedirect := true
	for i, u := range g.Members {
		olds[i], finals[i] = u.URL, u.Final()
		allRedirect = allRedirect && len(u.Hops) > 1
	}
	g.Pattern = patternOf(olds)
	if allRedirect && g.Members[0].Outcome != Loop {
		g.Leads = patternOf(finals)
	}
}
