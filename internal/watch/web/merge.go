package web

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
)

// A form says in its hidden field "shown" what it showed, so that saving it changes only what its user changed.

func shownBy(r *http.Request) url.Values {
	shown, _ := url.ParseQuery(r.PostFormValue("shown")) // What cannot be read counts as not shown.
	return shown
}

// conflict is a field that two people changed, with what is stored in it now.
type conflict struct{ field, stored string }

// Label is the key of the field's label.
func (c conflict) Label() string {
	return map[string]string{
		"url": "clients.form.address", "name": "clients.form.name", "client": "clients.form.client", "language": "clients.form.language",
		"monthly": "clients.form.monthly", "user": "clients.form.user", "password": "clients.form.password", "headers": "web.form.headers",
		"every": "web.form.every", "engine": "web.form.engines", "ignore": "web.form.ignore", "sample": "web.form.sample",
	}[c.field]
}

// Stored is the value to show. It is empty for a field whose value, such as an id, would mean nothing to the reader.
func (c conflict) Stored() string {
	if slices.Contains([]string{"url", "name", "user", "ignore", "sample", "headers"}, c.field) {
		return c.stored
	}
	return ""
}

// mergeFields gives each field of a posted form that its user left alone the value that is stored now.
// It lists the fields that the user changed, and that someone else has changed meanwhile in another way.
func mergeFields(r *http.Request, stored url.Values, names ...string) (conflicts []conflict) {
	shown := shownBy(r)
	text := func(values []string) string { return strings.Join(strings.Fields(strings.Join(values, " ")), " ") }
	for _, name := range names {
		typed, was, now := text(r.PostForm[name]), text(shown[name]), text(stored[name])
		switch {
		case len(shown) == 0 && r.PostForm.Has(name):
		case len(shown) == 0, typed == was:
			r.PostForm[name] = stored[name]
		case now != was && now != typed:
			conflicts = append(conflicts, conflict{name, now})
		}
	}
	return conflicts
}

// digestOf is put in a form in place of a secret, to tell later whether the secret has
// changed. Its key is random, so the secret cannot be guessed from it.
func digestOf(secret ...string) string {
	mac := hmac.New(sha256.New, digestKey())
	mac.Write([]byte(strings.Join(secret, "\n")))
	return hex.EncodeToString(mac.Sum(nil)[:8])
}

var digestKey = sync.OnceValue(func() []byte { return []byte(rand.Text()) })

// mergeHeaders is mergeFields for the field headers, one header at a time.
func (s *Server) mergeHeaders(r *http.Request, stored http.Header) (conflicts []conflict) {
	shown := shownBy(r)
	typedBefore, _ := parseHeaders(s.heldBy(r)["header"], nil) // These lines were read once already.
	_, _, hasLogin := loginOf(stored)
	var lines []string
	typed := map[string]string{}
	for _, line := range linesOf(r.PostFormValue("headers")) {
		name, value, _ := fetch.ParseHeader(line) // A bad line is complained of later.
		typed[name] = value
		wasRemoved := shown.Has("header-"+name) && (stored[name] == nil || name == "Authorization" && hasLogin)
		if value != hiddenValue || !wasRemoved || typedBefore[name] != nil {
			lines = append(lines, line)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(stored)) {
		value, isTyped := typed[name]
		wasShown := shown.Has("header-" + name)
		isUnseen := shown.Get("header-"+name) != digestOf(stored[name]...)
		switch {
		case name == "Authorization" && hasLogin:
			_, password, _ := loginOf(stored)
			isReplaced := r.PostFormValue("user") == "" || !slices.Contains([]string{"", password}, r.PostFormValue("password"))
			if len(shown) > 0 && isReplaced && shown.Get("login") != digestOf(stored[name]...) {
				conflicts = append(conflicts, conflict{field: "password"})
			}
		case !isTyped && !wasShown:
			lines = append(lines, name+": "+hiddenValue)
		case len(shown) > 0 && isUnseen && value != hiddenValue && value != stored.Get(name):
			conflicts = append(conflicts, conflict{"headers", name})
		}
	}
	r.PostForm.Set("headers", strings.Join(lines, "\n"))
	return conflicts
}
