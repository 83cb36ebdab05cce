package web

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/render"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

const byteOrderMark = "\ufeff"

// queryNumber reads a parameter that must be 1 or more.
func queryNumber(r *http.Request, name string, absent int) (int, error) {
	text := r.URL.Query().Get(name)
	if text == "" {
		return absent, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 {
		return 0, refuse(http.StatusBadRequest, "web.error.number", words.Text("name", name))
	}
	return n, nil
}

func parseForm(r *http.Request) error {
	if err := r.ParseForm(); err != nil {
		return badRequest(words.Wrap(err, "web.error.form"))
	}
	return nil
}

// readJSON refuses an unknown field, so that a mistyped setting is not silently dropped.
func readJSON[T any](r *http.Request, into *T) error {
	data, err := io.ReadAll(r.Body)
	if err != nil {
		return badRequest(err)
	}
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(data, []byte(byteOrderMark))))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(into)
	if err == nil {
		if _, err := decoder.Token(); err != io.EOF {
			return refuse(http.StatusBadRequest, "web.error.json")
		}
		return nil
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		field := strings.TrimPrefix(wrong.Field, "settingsJSON.")
		return refuse(http.StatusBadRequest, "web.error.json-type", words.Text("field", field), words.Text("type", wrong.Value))
	}
	if field, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
		return refuse(http.StatusBadRequest, "web.error.json-field", words.Text("field", field))
	}
	return refuse(http.StatusBadRequest, "web.error.json")
}

func writeJSON[T any](w http.ResponseWriter, status int, document T) error {
	var body bytes.Buffer
	if err := render.WriteJSON(&body, document); err != nil {
		return err
	}
	return send(w, status, "application/json", body.Bytes())
}

const htmlType = "text/html; charset=utf-8"

// send masks the ?token= of a watched address, wherever a page, JSON or the metrics have it.
func send(w http.ResponseWriter, status int, contentType string, body []byte) error {
	if contentType == htmlType || contentType == "application/json" || strings.HasPrefix(contentType, "text/plain") {
		body = []byte(weburl.MaskTokens(string(body)))
	}
	return sendAsItIs(w, status, contentType, body)
}

// sendAsItIs always returns nil. A write fails only when the client has left, and then
// there is nobody to report it to.
func sendAsItIs(w http.ResponseWriter, status int, contentType string, body []byte) error {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(status)
	_, _ = w.Write(body)
	return nil
}
