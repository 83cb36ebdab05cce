package web

import (
	"cmp"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/sitelist"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

const sitesPerPage = 50

// siteFilter says which sites the overview shows. An empty field lets all pass.
type siteFilter struct {
	Search string
	// Show is a health, as [model.Health.Tone] spells it. Client is a client's id, or "0" for the sites that have none.
	Show, Client string
}

func filterOf(values url.Values) siteFilter {
	return siteFilter{Search: strings.TrimSpace(values.Get("q")), Show: values.Get("show"), Client: values.Get("client")}
}

func (f siteFilter) pathTo(page int) string {
	query := url.Values{"q": {f.Search}, "show": {f.Show}, "client": {f.Client}}
	maps.DeleteFunc(query, func(_ string, values []string) bool { return values[0] == "" })
	if page > 1 {
		query.Set("page", strconv.Itoa(page))
	}
	return strings.TrimSuffix("/sites?"+query.Encode(), "?")
}

func (f siteFilter) Path() string { return f.pathTo(1) }

// Showing is the path of the same sites in another tone.
func (f siteFilter) Showing(tone string) string {
	f.Show = tone
	return f.Path()
}

// find leaves out the sites of other clients, and those that the search does not match.
func (f siteFilter) find(sites []model.Site, clientNames map[int64]string) []model.Site {
	search := sitelist.SearchForm(f.Search)
	matches := func(text string) bool { return strings.Contains(sitelist.SearchForm(text), search) }
	return slices.DeleteFunc(sites, func(site model.Site) bool {
		return f.Client != "" && f.Client != strconv.FormatInt(site.ClientID, 10) ||
			search != "" && !matches(weburl.MaskTokens(site.URL)) && !matches(site.Name) && !matches(clientNames[site.ClientID])
	})
}

func (f siteFilter) inTone(rows []siteRow) []siteRow {
	return slices.DeleteFunc(rows, func(row siteRow) bool { return f.Show != "" && f.Show != row.Status.Tone() })
}

type overviewView struct {
	siteFilter
	Rows []siteRow
	// Watched counts all sites, and Counts those of the client that match the search.
	Watched              int
	Counts               toneCounts
	Clients              []model.Client
	ClientNames          map[int64]string
	Busy                 bool
	From, To, Of         int
	Here, Previous, Next string
	Notifies             bool
	// Failing names the destinations to which the last alert could not be delivered.
	Failing []string
}

// Unreached counts the clients to whom the last message did not arrive.
func (v overviewView) Unreached() (count int) {
	for _, client := range v.Clients {
		if client.IsUnreached() {
			count++
		}
	}
	return count
}

func namesOf(clients []model.Client) map[int64]string {
	names := map[int64]string{}
	for _, client := range clients {
		names[client.ID] = client.Name
	}
	return names
}

func (s *Server) overviewPage(w http.ResponseWriter, r *http.Request) error {
	sites, sitesErr := s.Store.Sites(r.Context())
	clients, clientsErr := s.clientsByName(r.Context())
	failing, failingErr := s.Store.Queue().FailingDestinations(r.Context())
	if err := cmp.Or(sitesErr, clientsErr, failingErr); err != nil {
		return err
	}
	query := r.URL.Query()
	view := overviewView{siteFilter: filterOf(query), Watched: len(sites), Clients: clients, ClientNames: namesOf(clients), Notifies: s.Notifies, Failing: failing}
	rows := rowsOf(view.find(sites, view.ClientNames), s.Now())
	view.Counts = countByTone(rows)
	view.Busy = slices.ContainsFunc(rows, func(row siteRow) bool { return row.Busy })
	rows = view.inTone(rows)
	slices.SortFunc(rows, worstFirst)

	page, _ := strconv.Atoi(query.Get("page"))
	last := max((len(rows)+sitesPerPage-1)/sitesPerPage, 1)
	page = min(max(page, 1), last)
	view.Here = view.pathTo(page)
	if page > 1 {
		view.Previous = view.pathTo(page - 1)
	}
	if page < last {
		view.Next = view.pathTo(page + 1)
	}
	view.From = (page-1)*sitesPerPage + 1
	view.To = min(page*sitesPerPage, len(rows))
	view.Of = len(rows)
	view.Rows = rows[view.From-1 : view.To]
	return s.show(w, r, http.StatusOK, "sites", view)
}
