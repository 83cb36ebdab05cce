package web

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/sitemapctl/sitemapctl/internal/read/sitelist"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

// longestName is in characters.
const longestName = 200

// parseName reads the name of a site, client, link or token. It may be empty.
func parseName(text string) (string, error) {
	name := safetext.Line(strings.Join(strings.Fields(text), " "))
	if utf8.RuneCountInString(name) > longestName {
		return name, words.Fail("clients.form.long-name", words.Number("most", longestName))
	}
	return name, nil
}

// shortName cuts a name that is too long, where refusing it would lose a site.
func shortName(text string) string {
	name, err := parseName(text)
	if err != nil {
		return string([]rune(name)[:longestName-1]) + "…"
	}
	return name
}

// siteLabel is a site's name, or else its address.
func siteLabel(site model.Site) string {
	if site.Name != "" {
		return site.Name
	}
	return weburl.Spoken(site.URL)
}

// readOwner gives site the name and the client that were sent.
func (s *Server) readOwner(r *http.Request, site *model.Site, form *settingsForm) {
	var err error
	site.Name, err = parseName(r.PostFormValue("name"))
	s.noteProblem(r, form, "name", err)
	site.ClientID, _ = strconv.ParseInt(r.PostFormValue("client"), 10, 64)
	form.Name, form.ClientID = site.Name, site.ClientID
}

// clientsByName sorts as a reader would, with Ángel beside Ana.
func (s *Server) clientsByName(ctx context.Context) ([]model.Client, error) {
	clients, err := s.Store.Clients(ctx)
	keys := map[int64]string{}
	for _, client := range clients {
		keys[client.ID] = sitelist.SearchForm(client.Name)
	}
	slices.SortStableFunc(clients, func(a, b model.Client) int { return cmp.Compare(keys[a.ID], keys[b.ID]) })
	return clients, err
}
