package page

import (
	"bytes"
	"io"
	"net/http"
	"strings"
)

// Breakage is a way in which a page fails although its status is 200. Its value is a cause in reports.
type Breakage string

// The breakages.
const (
	NotBroken Breakage = ""
	// ProgramError is a page that ends in the error message of the program that was writing it.
	ProgramError Breakage = "program-error"
	// SentAsDownload is an HTML page with a Content-Type that makes a browser save it.
	SentAsDownload Breakage = "download"
)

// endsInProgramError recognises a fatal error of PHP. Such an error ends the output, so no element is closed after
// it. An article that only quotes the message has more markup after it, or has it escaped.
func endsInProgramError(markup []byte) bool {
	const longestError = 16 << 10
	tail := markup[max(0, len(markup)-longestError):]
	// The first search is quick, because it does not begin with a "<", which is everywhere.
	if bytes.Contains(tail, []byte("wp-die-message")) && bytes.Contains(tail, []byte(`<div class="wp-die-message">`)) {
		return true
	}
	if bytes.HasSuffix(bytes.TrimSpace(tail), []byte("</html>")) {
		return false
	}
	for _, start := range [...]string{"Fatal error", "Parse error"} {
		_, message, found := bytes.Cut(tail, []byte(start))
		if !found || !bytes.HasPrefix(bytes.TrimPrefix(message, []byte("</b>")), []byte(":")) {
			continue
		}
		if bytes.Count(message, []byte("</")) == bytes.Count(message, []byte("</b>")) {
			return true
		}
	}
	return false
}

// isPageSentAsDownload reads the start of a body whose type says nothing, as happens when a storage service or a
// server does not know a file's extension. A file that is meant to be saved is not a fault.
func isPageSentAsDownload(header http.Header, body io.Reader) bool {
	if !strings.Contains(strings.ToLower(header.Get("Content-Type")), "/octet-stream") || header.Get("Content-Disposition") != "" {
		return false
	}
	start, _ := io.ReadAll(io.LimitReader(body, 512)) // What has arrived is enough, and a file's end does not matter.
	return isHTML(http.DetectContentType(withoutByteOrderMark(start)))
}
