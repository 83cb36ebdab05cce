package watchtest

import (
	"io"
	"net/http"
)

// ParserPanic is what a [PanickingTransport] panics with.
const ParserPanic = "a fault in a parser"

// PanickingTransport stands for a bug in a parser. It fetches as usual, but
// reading the body of a reply from the given URL panics.
type PanickingTransport struct{ URL string }

// RoundTrip implements [http.RoundTripper].
func (p PanickingTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.URL.String() != p.URL {
		return http.DefaultTransport.RoundTrip(request)
	}
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(panickingBody{})}, nil
}

type panickingBody struct{}

func (panickingBody) Read([]byte) (int, error) { panic(ParserPanic) }
