package pages

import (
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// listedPages has the site's own listed pages, and says which have been fetched.
// A server may answer each spelling of a URL differently, so each spelling that
// is listed is fetched. The counts are of pages.
type listedPages struct {
	// byHash has the first spelling of each page.
	byHash map[uint64]listedPage
	// laterSpellings has the others, which are rare.
	laterSpellings map[request]requestState
	checked        int
}

type listedPage struct {
	spelling uint32
	state    requestState
	// counted says that some spelling has been checked.
	counted bool
}

// request is one spelling of a page.
type request struct {
	hash     uint64
	spelling uint32
}

func requestFor(page *weburl.URL) request {
	return request{page.Hash(), uint32(page.RequestHash() >> 32)}
}

type requestState uint8

const (
	notListed requestState = iota
	unchecked
	checked
	closedByRobots
)

func newListedPages() *listedPages {
	return &listedPages{byHash: map[uint64]listedPage{}, laterSpellings: map[request]requestState{}}
}

func (l *listedPages) stateOf(r request) requestState {
	if page := l.byHash[r.hash]; page.spelling == r.spelling {
		return page.state
	}
	return l.laterSpellings[r]
}

func (l *listedPages) set(r request, state requestState) {
	page, known := l.byHash[r.hash]
	if !known || page.spelling == r.spelling {
		page.spelling, page.state = r.spelling, state
	} else {
		l.laterSpellings[r] = state
	}
	if state == checked && !page.counted {
		page.counted = true
		l.checked++
	}
	l.byHash[r.hash] = page
}
