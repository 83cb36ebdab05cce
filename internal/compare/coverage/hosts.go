package coverage

import (
	"maps"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/accesslog"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// maxOriginsTried is how many of a site's origins are tried for one request.
const maxOriginsTried = 32

// doubt is a reason why a line may or may not be about this site. Only the whole log can settle it.
type doubt uint8

const (
	noDoubt doubt = iota
	// twinName differs from one of the site's names by "www.". Where a server logs
	// its own name for a site, that may be the only name in the log.
	twinName
	// trailingName is a name after the user agent that is not the site's. It is
	// another site's host if other lines have the site's name in that place.
	trailingName
	// doubts counts the values above.
	doubts
)

// host is a name under which the site has pages or sitemaps.
type host struct {
	origins []weburl.Origin
	// hasPages is false for a twin, and for a host that has only sitemaps.
	hasPages bool
	doubt    doubt
	lines    int
}

// hosts sorts the lines of logs by their host.
type hosts struct {
	byName map[string]*host
	// unnamed stands for the lines that have no host.
	unnamed host
	others  otherHosts

	// trailingNamesAreHosts is set by the first line that has the site's name after the user agent.
	// Until then, the lines with another name there belong to undecided.
	trailingNamesAreHosts bool
	undecided             host
	undecidedNames        otherHosts
}

func newHosts(s *site) *hosts {
	h := &hosts{byName: map[string]*host{}, unnamed: host{hasPages: true}}
	for _, origin := range s.origins {
		h.add(origin.Host(), origin).hasPages = true
		h.unnamed.add(origin)
	}
	for _, file := range s.files {
		for _, address := range file.addresses {
			h.add(address.Origin.Host(), address.Origin)
			h.unnamed.add(address.Origin)
		}
	}
	for _, origin := range s.origins {
		name, hadWWW := strings.CutPrefix(origin.Host(), "www.")
		if !hadWWW {
			name = "www." + name
		}
		if known := h.byName[name]; known == nil || known.doubt == twinName {
			h.add(name, origin).doubt = twinName
		}
	}
	h.undecided = h.unnamed
	h.undecided.doubt = trailingName
	return h
}

func (h *hosts) add(name string, origin weburl.Origin) *host {
	if h.byName[name] == nil {
		h.byName[name] = &host{}
	}
	h.byName[name].add(origin)
	return h.byName[name]
}

func (h *host) add(origin weburl.Origin) {
	if len(h.origins) < maxOriginsTried && !slices.Contains(h.origins, origin) {
		h.origins = append(h.origins, origin)
	}
}

// sort counts a line, and gives nil if it is of another site.
func (h *hosts) sort(r *accesslog.Request) *host {
	if r.TrailingName != "" {
		return h.sortByTrailingName(hostName(r.TrailingName))
	}
	if r.Host == "" {
		h.unnamed.lines++
		return &h.unnamed
	}
	name := hostName(r.Host)
	found := h.byName[name]
	if found == nil || found.doubt == twinName && r.Format != accesslog.VirtualHost {
		h.others.add(name, 1)
		return nil
	}
	found.lines++
	return found
}

func (h *hosts) sortByTrailingName(name string) *host {
	found := h.byName[name]
	switch {
	case found != nil && found.doubt == noDoubt:
		h.trailingNamesAreHosts = true
	case h.trailingNamesAreHosts:
		h.others.add(name, 1)
		return nil
	default:
		found = &h.undecided
		h.undecidedNames.add(name, 1)
	}
	found.lines++
	return found
}

// settleTrailingNames counts the undecided lines, either as those of other sites or as lines with no host.
func (h *hosts) settleTrailingNames() {
	if !h.trailingNamesAreHosts {
		h.unnamed.lines += h.undecided.lines
		return
	}
	total := h.others.total + h.undecided.lines
	for name, count := range h.undecidedNames.byName {
		h.others.add(name, *count)
	}
	h.others.total = total
}

// hostName drops the port, which behind a proxy is not the one that the client used.
func hostName(hostPort string) string {
	if colon := strings.LastIndexByte(hostPort, ':'); colon > strings.LastIndexByte(hostPort, ']') {
		hostPort = hostPort[:colon]
	}
	if strings.HasPrefix(hostPort, "[") {
		return strings.Trim(hostPort, "[]")
	}
	return strings.ToLower(strings.TrimSuffix(hostPort, "."))
}

// settleTwins gives the twin name that counts as the site's. That happens only if no line has one of the site's own names.
func (h *hosts) settleTwins() (twin string) {
	hasOwnName := false
	for _, known := range h.byName {
		hasOwnName = hasOwnName || known.hasPages && known.lines > 0
	}
	for _, name := range slices.Sorted(maps.Keys(h.byName)) {
		switch known := h.byName[name]; {
		case known.doubt != twinName || known.lines == 0:
		case hasOwnName:
			h.others.add(name, known.lines)
		default:
			twin = name
		}
	}
	return twin
}
