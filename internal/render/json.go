package render

import (
	"encoding/json"
	"io"
)

// WriteJSON writes document as every command does: indented, and with the `&`
// and `<` of URLs and excerpts left readable.
func WriteJSON(w io.Writer, document any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(document)
}
