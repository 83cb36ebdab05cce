package weburl

import "strings"

const maxUserInfo = 1024

// Redact masks the password of every URL in text, valid or not. The length in
// bytes stays, so that offsets into text still hold.
func Redact(text string) string {
	if !strings.Contains(text, "@") {
		return text
	}
	masked := []byte(text)
	start := 0 // of what may be an authority
	for i := range len(text) {
		switch text[i] {
		case '/', '\n', '<', '>':
			start = i + 1
		case '@':
			if from, ok := passwordStart(text, start, i); ok {
				copy(masked[from:i], strings.Repeat("*", i-from))
			}
		}
	}
	maskWithSlash(text, masked)
	return string(masked)
}

// maskWithSlash masks a password that holds a slash, which makes its URL invalid.
func maskWithSlash(text string, masked []byte) {
	for at := 0; ; {
		scheme := strings.Index(text[at:], "://")
		if scheme < 0 {
			return
		}
		at += scheme + len("://")
		url := text[at:min(len(text), at+maxUserInfo)]
		if end := strings.IndexAny(url, " \t\r\n<>\""); end >= 0 {
			url = url[:end]
		}
		authority, _, _ := strings.Cut(url, "/")
		user, port, _ := strings.Cut(authority, ":")
		if end := strings.IndexByte(url, '@'); end > len(authority) && strings.Trim(port, "0123456789") != "" && !strings.HasPrefix(user, "[") {
			copy(masked[at+len(user)+1:at+end], strings.Repeat("*", end))
		}
	}
}

// passwordStart finds the password in text[start:at], which ends before an `@`.
func passwordStart(text string, start, at int) (int, bool) {
	userInfo := text[start:at]
	if len(userInfo) > maxUserInfo {
		return 0, false
	}
	// After one slash comes a path, where "/a:b@2x.png" is a file name.
	before := text[:start]
	if strings.HasSuffix(before, "/") && !strings.HasSuffix(before, "//") && !strings.HasSuffix(before, ":/") {
		return 0, false
	}
	user, _, found := strings.Cut(userInfo, ":")
	return start + len(user) + 1, found && !strings.HasSuffix(user, "mailto")
}
