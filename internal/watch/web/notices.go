package web

import (
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

const noticeCookie = "sitemapctl_notice"

// notice says once what a form has done. It travels in a cookie, so that a reload does not bring it back.
type notice struct {
	// Name is that of a text in the table clients.done.
	Name  string
	Count int
}

func (n notice) Key() string { return "clients.done." + n.Name }

func (n notice) Tone() string {
	if slices.Contains([]string{"test-failed", "none-chosen", "no-client-chosen"}, n.Name) {
		return "warning"
	}
	return "good"
}

// seeOtherSaying leaves out the notices that count nothing.
func seeOtherSaying(w http.ResponseWriter, r *http.Request, path string, notices ...notice) error {
	var parts []string
	for _, n := range notices {
		if n.Count > 0 {
			parts = append(parts, n.Name+":"+strconv.Itoa(n.Count))
		}
	}
	if len(parts) > 0 {
		setCookie(w, r, noticeCookie, strings.Join(parts, "|"), time.Minute)
	}
	return seeOther(w, r, path)
}

// takeNotices reads the notices and clears them. A refresh by the page's
// script does not take them, because nobody would see them.
func takeNotices(w http.ResponseWriter, r *http.Request) (notices []notice) {
	cookie, err := r.Cookie(noticeCookie)
	if err != nil || r.Header.Get("Sec-Fetch-Dest") == "empty" {
		return nil
	}
	setCookie(w, r, noticeCookie, "", -time.Second)
	for part := range strings.SplitSeq(cookie.Value, "|") {
		name, count, _ := strings.Cut(part, ":")
		n := notice{Name: name}
		n.Count, err = strconv.Atoi(count)
		if err == nil && words.Has(n.Key()) {
			notices = append(notices, n)
		}
	}
	return notices
}

// unlessGone lets a second click on Delete or Revoke end as the first did.
func unlessGone(err error) error {
	if errors.Is(err, model.ErrNotFound) {
		return nil
	}
	return err
}
