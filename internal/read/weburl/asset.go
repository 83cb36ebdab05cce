package weburl

import (
	"path"
	"strings"
)

// IsAsset reports whether the URL names a file that is neither a page nor a document: a style, a
// script, a picture, a font, a recording, an archive or data for programs.
func (u URL) IsAsset() bool {
	switch u.extension() {
	case ".css", ".js", ".mjs", ".map", ".wasm", ".json", ".webmanifest", ".xml", ".xsl", ".txt", ".axd",
		".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".heic", ".svg", ".ico", ".bmp", ".tif", ".tiff",
		".woff", ".woff2", ".ttf", ".otf", ".eot",
		".mp3", ".mp4", ".m4a", ".m4v", ".mov", ".avi", ".webm", ".ogg", ".ogv", ".wav", ".flv", ".swf", ".m3u8", ".vtt",
		".zip", ".gz", ".tgz", ".tar", ".bz2", ".xz", ".7z", ".rar", ".exe", ".msi", ".dmg", ".iso", ".apk":
		return true
	}
	return false
}

// IsDocument reports whether the URL names a file that is not HTML, but that search engines index like a page.
func (u URL) IsDocument() bool {
	switch u.extension() {
	case ".pdf", ".doc", ".docx", ".xls", ".xlsx", ".ppt", ".pptx", ".epub":
		return true
	}
	return false
}

func (u URL) extension() string { return strings.ToLower(path.Ext(u.Path())) }
