package fetch

import (
	"errors"
	"io"
	"net/http"
	"strings"
	"sync"

	"github.com/klauspost/compress/gzip"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
)

// gzipReaders saves 40 KB of allocation for each page.
var gzipReaders sync.Pool

// decoder undoes a reply's Content-Encoding.
type decoder struct {
	chosen bool
	gzip   *gzip.Reader // nil if there is nothing to undo
}

func (d *decoder) release() {
	if d.gzip != nil {
		gzipReaders.Put(d.gzip)
		d.gzip = nil
	}
}

func contentEncoding(reply *http.Response) string {
	all := reply.Header.Get("Content-Encoding")
	return strings.ToLower(strings.TrimSpace(all[strings.LastIndexByte(all, ',')+1:]))
}

func isGzip(encoding string) bool { return encoding == "gzip" || encoding == "x-gzip" }

// read reads the body with its Content-Encoding undone.
func (a *attempt) read(p []byte) (int, error) {
	if !a.decoder.chosen {
		a.decoder.chosen = true
		if err := a.chooseDecoder(); err != nil {
			return 0, err
		}
	}
	if a.decoder.gzip == nil {
		return a.readWire(p)
	}
	n, err := a.decoder.gzip.Read(p)
	if errors.Is(err, gzip.ErrHeader) { // padding after a whole stream, which browsers skip too
		err = io.EOF
	}
	return n, a.explainGzip(err)
}

// chooseDecoder ignores labels that are no encoding, such as the common "UTF-8".
func (a *attempt) chooseDecoder() error {
	switch encoding := contentEncoding(a.reply); {
	case encoding == "br", encoding == "zstd", encoding == "deflate", encoding == "compress":
		return fail(fetched.InvalidResponse, "encoding", encoding).At(a.download.route.published)
	case isGzip(encoding):
		reader, ok := gzipReaders.Get().(*gzip.Reader)
		if !ok {
			reader = new(gzip.Reader)
		}
		a.decoder.gzip = reader
		return a.explainGzip(reader.Reset(readerFunc(a.readWire)))
	default:
		return nil
	}
}

// explainGzip blames the data only if all of it that was sent has arrived.
func (a *attempt) explainGzip(err error) error {
	cause := "damaged"
	switch {
	case err == nil:
		return nil
	case a.wireErr != nil && !errors.Is(a.wireErr, io.EOF):
		return a.wireErr
	case errors.Is(err, io.EOF):
		return io.EOF
	case errors.Is(err, gzip.ErrHeader):
		cause = "not-gzip"
	case errors.Is(err, io.ErrUnexpectedEOF):
		cause = "cut-short"
	}
	return fail(fetched.GzipCorrupt, cause, "").At(a.download.route.published)
}
