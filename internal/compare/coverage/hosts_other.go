package coverage

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// maxOtherHosts is how many names of other hosts are remembered.
const maxOtherHosts = 1000

// otherHosts counts the lines or rows of other sites.
type otherHosts struct {
	total  int
	byName map[string]*int
}

func (o *otherHosts) add(name string, count int) {
	o.total += count
	if known := o.byName[name]; known != nil {
		*known += count
		return
	}
	// A name that is an IP address might be a visitor's, so it is never kept.
	const longestName = 253
	if len(o.byName) < maxOtherHosts && len(name) <= longestName && strings.ContainsFunc(name, func(r rune) bool { return r > 'f' && r != 'x' }) {
		if o.byName == nil {
			o.byName = map[string]*int{}
		}
		o.byName[strings.Clone(name)] = new(count)
	}
}

// commonest lists a few of the names.
func (o *otherHosts) commonest() string {
	const mostNamed = 3
	names := slices.SortedFunc(maps.Keys(o.byName), func(a, b string) int {
		return cmp.Or(cmp.Compare(*o.byName[b], *o.byName[a]), cmp.Compare(a, b))
	})
	if len(names) > mostNamed {
		names = append(names[:mostNamed], "…")
	}
	return cmp.Or(strings.Join(names, ", "), "IP")
}
