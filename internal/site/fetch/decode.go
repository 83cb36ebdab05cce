package fetch

import (
	"bufio"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
)

// The encodings that are undone although only gzip is asked for.
const (
	brotliEncoding  = "br"
	deflateEncoding = "deflate"
)

// gzipReaders saves 40 KB of allocation for each page.
var gzipReaders sync.Pool

// decoder undoes a reply's Content-Encoding. At most one of its readers is set.
type decoder struct {
	chosen  bool
	gzip    *gzip.Reader
	unasked io.Reader
}

func (d *decoder) release() {
	if d.gzip != nil {
		gzipReaders.Put(d.gzip)
		d.gzip = nil
	}
}

func contentEncoding(header http.Header) string {
	all := header.Get("Content-Encoding")
	return strings.ToLower(strings.TrimSpace(all[strings.LastIndexByte(all, ',')+1:]))
}

func isGzip(encoding string) bool { return encoding == "gzip" || encoding == "x-gzip" }

// isUndone reports whether a body in this encoding is handed on decoded.
func isUndone(encoding string) bool {
	return isGzip(encoding) || encoding == brotliEncoding || encoding == deflateEncoding
}

// read reads the body with its Content-Encoding undone.
func (a *attempt) read(p []byte) (int, error) {
	if !a.decoder.chosen {
		a.decoder.chosen = true
		if err := a.chooseDecoder(); err != nil {
			return 0, err
		}
	}
	if a.decoder.unasked != nil {
		n, err := a.decoder.unasked.Read(p)
		return n, a.explainUnasked(err)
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

// chooseDecoder ignores labels that do not name a compression, such as the common "UTF-8".
func (a *attempt) chooseDecoder() (err error) {
	wire := readerFunc(a.readWire)
	switch encoding := contentEncoding(a.reply.Header); {
	case encoding == "zstd", encoding == "compress":
		return fail(fetched.InvalidResponse, "encoding", encoding).At(a.download.route.published)
	case encoding == brotliEncoding:
		a.decoder.unasked = brotli.NewReader(wire)
	case encoding == deflateEncoding:
		a.decoder.unasked, err = newDeflateReader(wire)
		return a.explainUnasked(err)
	case isGzip(encoding):
		reader, ok := gzipReaders.Get().(*gzip.Reader)
		if !ok {
			reader = new(gzip.Reader)
		}
		a.decoder.gzip = reader
		return a.explainGzip(reader.Reset(wire))
	}
	return nil
}

// newDeflateReader takes the data with zlib's header, as the standard has it, or without, as some servers send it.
func newDeflateReader(wire io.Reader) (io.Reader, error) {
	buffered := bufio.NewReader(wire)
	head, err := buffered.Peek(2)
	if err != nil {
		return nil, err
	}
	const deflateMethod, checkDivisor = 8, 31
	if head[0]&0x0f == deflateMethod && (int(head[0])<<8|int(head[1]))%checkDivisor == 0 {
		return zlib.NewReader(buffered)
	}
	return flate.NewReader(buffered), nil
}

// isOfTheData reports whether a decoder's error comes from damaged data, and not from a failure of the connection.
func (a *attempt) isOfTheData(err error) bool {
	return err != nil && !errors.Is(err, io.EOF) && (a.wireErr == nil || errors.Is(a.wireErr, io.EOF))
}

// passOn prefers the failure of the connection to the error that it caused in a decoder.
func (a *attempt) passOn(err error) error {
	switch {
	case err == nil:
		return nil
	case a.wireErr != nil:
		return a.wireErr
	default:
		return io.EOF
	}
}

func (a *attempt) explainUnasked(err error) error {
	if !a.isOfTheData(err) {
		return a.passOn(err)
	}
	return fail(fetched.InvalidResponse, "damaged-encoding", contentEncoding(a.reply.Header)).At(a.download.route.published)
}

func (a *attempt) explainGzip(err error) error {
	cause := "damaged"
	switch {
	case !a.isOfTheData(err):
		return a.passOn(err)
	case errors.Is(err, gzip.ErrHeader):
		cause = "not-gzip"
	case errors.Is(err, io.ErrUnexpectedEOF):
		cause = "cut-short"
	}
	return fail(fetched.GzipCorrupt, cause, "").At(a.download.route.published)
}
