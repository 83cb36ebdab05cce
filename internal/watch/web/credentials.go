package web

import (
	"cmp"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// hiddenValue is shown in place of a stored header's value. Sending it back keeps that value.
const hiddenValue = "••••••••"

// loginOf gives the user name and password of an Authorization header, if it has both.
func loginOf(header http.Header) (user, password string, ok bool) {
	user, password, _ = (&http.Request{Header: header}).BasicAuth()
	if user == "" || password == "" {
		return "", "", false
	}
	return user, password, true
}

// showCredentials fills the form's fields for header, without any secret.
func (f *settingsForm) showCredentials(header http.Header) {
	f.User, _, f.HasPassword = loginOf(header)
	f.Headers = ""
	for _, name := range slices.Sorted(maps.Keys(header)) {
		if name != "Authorization" || !f.HasPassword {
			f.Headers += name + ": " + hiddenValue + "\n"
		}
	}
}

// readCredentials gives the headers that the fields headers, user and password ask for. A
// header value of dots, and an empty password, mean the value that was typed before the
// form was refused. If there is none, they mean the stored value.
func (s *Server) readCredentials(r *http.Request, stored http.Header, form *settingsForm) http.Header {
	held := s.heldBy(r)
	known := http.Header{}
	if held != nil || r.PostFormValue("held") == "" {
		// If what was typed is lost, a stored secret must not take its place unnoticed.
		maps.Copy(known, stored)
	}
	_, password, _ := loginOf(known)
	password = cmp.Or(r.PostFormValue("password"), held.Get("password"), password)
	typedBefore, _ := parseHeaders(held["header"], nil) // These lines were read once already.
	maps.Copy(known, typedBefore)

	header := http.Header{}
	form.Headers = ""
	form.secrets = url.Values{"password": {cmp.Or(r.PostFormValue("password"), held.Get("password"))}}
	for _, line := range linesOf(r.PostFormValue("headers")) {
		parsed, err := parseHeaders([]string{line}, known)
		if err != nil {
			s.noteProblem(r, form, "headers", err)
			form.SecretsDropped = true
		}
		for name, values := range parsed {
			if header[name] == nil {
				form.Headers += name + ": " + hiddenValue + "\n"
			}
			header[name] = append(header[name], values...)
		}
	}
	for name, values := range header {
		if !slices.Equal(values, stored[name]) {
			for _, value := range values {
				form.secrets.Add("header", name+": "+value)
			}
		}
	}
	form.User = strings.TrimSpace(r.PostFormValue("user"))
	if err := addLogin(header, form.User, password, r.PostFormValue("password") != ""); err != nil {
		s.noteProblem(r, form, "user", err)
	}
	form.HasPassword = password != ""
	return header
}

func addLogin(header http.Header, user, password string, isTyped bool) error {
	switch {
	case user == "" && !isTyped:
		return nil
	case user == "" || strings.Contains(user, ":"):
		return words.Fail("clients.form.no-user")
	case strings.Trim(password, "*•") == "":
		return words.Fail("clients.form.no-password")
	case header["Authorization"] != nil:
		return words.Fail("clients.form.two-logins")
	}
	(&http.Request{Header: header}).SetBasicAuth(user, password)
	return nil
}

// heldBy gives the secrets that were typed before this form was refused, or nil.
func (s *Server) heldBy(r *http.Request) url.Values {
	return s.drafts.find(r.PostFormValue("held"), s.Now())
}

// parseHeaders takes the value of a header that is written with dots from known.
func parseHeaders(lines []string, known http.Header) (http.Header, error) {
	header := http.Header{}
	for _, line := range lines {
		name, value, err := fetch.ParseHeader(line)
		switch {
		case err != nil:
			return nil, err
		case value == hiddenValue && known[name] != nil:
			header[name] = known[name]
		case strings.Contains(value, "•"), value != "" && strings.Trim(value, "*") == "":
			return nil, words.Fail("web.form.hidden-header", words.Text("name", name))
		default:
			header.Add(name, value)
		}
	}
	return header, nil
}

// hidePasswords masks the passwords in a field's addresses. The form holds them, for [Server.withPasswords].
func (f *settingsForm) hidePasswords(text string) string {
	for word := range strings.FieldsSeq(text) {
		if weburl.Redact(word) != word {
			f.secrets.Add("address", word)
			text = strings.ReplaceAll(text, word, weburl.Redact(word))
		}
	}
	return text
}

// withPasswords is a field with the passwords that were masked when its form was last shown.
func (s *Server) withPasswords(r *http.Request, field string) string {
	text := r.PostFormValue(field)
	for _, word := range s.heldBy(r)["address"] {
		text = strings.Replace(text, weburl.Redact(word), word, 1)
	}
	return text
}
