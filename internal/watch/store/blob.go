package store

import (
	"bytes"
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/klauspost/compress/gzip"

	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

// format names the layout of a blob. Every blob is gzipped.
type format string

const (
	// reportsFormat is a JSON object: the report of schema 1 under each language's code.
	reportsFormat format = "reports/1"
	// urlsFormat is a URLSet. Only format 1 wrote it.
	urlsFormat format = "urls/1"
	// listingFormat is described in package listing.
	listingFormat format = "listing/1"
	// robotsFormat is a robots.txt as it was served.
	robotsFormat format = "robots/1"
	// changesFormat is the URLSet of the added URLs, a zero byte, and the URLSet of the removed ones.
	changesFormat format = "changes/1"
)

// blob is content that is named by its digest. The zero value stands for no blob.
type blob struct {
	format format
	digest string
	// data is nil if the blob is known to be stored already.
	data []byte
}

var compressors = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

// newBlob compresses content, unless its digest shows that it is stored already.
// It has the content written twice, so that a long list of URLs is never copied whole.
func newBlob(f format, storedDigest string, writeContent func(io.Writer) error) (blob, error) {
	sum := sha256.New()
	sum.Write([]byte(f))
	if err := writeContent(sum); err != nil {
		return blob{}, err
	}
	b := blob{format: f, digest: hex.EncodeToString(sum.Sum(nil))}
	if b.digest == storedDigest {
		return b, nil
	}
	var packed bytes.Buffer
	w, _ := compressors.Get().(*gzip.Writer)
	defer compressors.Put(w)
	w.Reset(&packed)
	err := errors.Join(writeContent(w), w.Close())
	w.Reset(nil)
	b.data = packed.Bytes()
	return b, err
}

// packedBlob is for content that is gzipped already. Its digest is of the packed bytes.
func packedBlob(f format, data []byte) blob {
	sum := sha256.New()
	sum.Write([]byte(f))
	sum.Write(data)
	return blob{format: f, digest: hex.EncodeToString(sum.Sum(nil)), data: data}
}

func (b blob) nullableDigest() sql.NullString {
	return sql.NullString{String: b.digest, Valid: b.digest != ""}
}

// saving gives the SQL that stores the blob. It overwrites a stored blob
// with the same digest, which repairs one that was damaged.
func (b blob) saving(siteID int64) []statement {
	if b.data == nil {
		return nil
	}
	return []statement{{`INSERT INTO blobs (site_id, digest, format, data) VALUES ($1, $2, $3, $4) ON CONFLICT (site_id, digest)
		DO UPDATE SET format = excluded.format, data = excluded.data WHERE blobs.data <> excluded.data OR blobs.format <> excluded.format`,
		[]any{siteID, b.digest, string(b.format), b.data}}}
}

// readBlob reads the blob that a query of "format, data" finds.
func (s *Store) readBlob(ctx context.Context, want format, query string, args ...any) (string, error) {
	b, err := queryRow(ctx, s.reader, func(b *blob) []any { return []any{&b.format, &b.data} }, query, args...)
	if err != nil {
		return "", err
	}
	if b.format != want {
		return "", damaged(fmt.Errorf("its format is %q, not %q", b.format, want))
	}
	return b.unpack()
}

func (b blob) unpack() (string, error) {
	r, err := gzip.NewReader(bytes.NewReader(b.data))
	if err != nil {
		return "", damaged(err)
	}
	// Gzip ends with the size of its content. A damaged size must not reserve gigabytes.
	const mostReserved = 512 << 20
	var content strings.Builder
	content.Grow(int(min(binary.LittleEndian.Uint32(b.data[len(b.data)-4:]), mostReserved)))
	if _, err := io.Copy(&content, r); err != nil {
		return "", damaged(err)
	}
	return content.String(), nil
}

// damaged marks an error in decoding what was stored. It keeps nil.
func damaged(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", model.ErrDamaged, err)
}
