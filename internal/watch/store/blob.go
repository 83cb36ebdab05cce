package store

import (
	"bytes"
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/klauspost/compress/gzip"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/report"
)

// format names the layout of a blob. Every blob is gzipped.
type format string

const (
	// reportsFormat is a JSON object: the report of schema 1 under each language's code.
	reportsFormat format = "reports/1"
	// urlsFormat is a URLSet.
	urlsFormat format = "urls/1"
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

func (b blob) nullableDigest() sql.NullString {
	return sql.NullString{String: b.digest, Valid: b.digest != ""}
}

func (b blob) save(ctx context.Context, tx *sql.Tx, siteID int64) error {
	if b.data == nil {
		return nil
	}
	_, err := tx.ExecContext(ctx, `INSERT INTO blobs (site_id, digest, format, data) VALUES ($1, $2, $3, $4)
		ON CONFLICT DO NOTHING`, siteID, b.digest, string(b.format), b.data)
	return err
}

// readBlob reads the blob that a query of "format, data" finds.
func (s *Store) readBlob(ctx context.Context, want format, query string, args ...any) (string, error) {
	b, err := queryRow(ctx, s.reader, func(b *blob) []any { return []any{&b.format, &b.data} }, query, args...)
	if err != nil {
		return "", err
	}
	if b.format != want {
		return "", fmt.Errorf("stored data has the format %q, not %q", b.format, want)
	}
	r, err := gzip.NewReader(bytes.NewReader(b.data))
	if err != nil {
		return "", err
	}
	// Gzip ends with the size of its content. A damaged size must not reserve gigabytes.
	const mostReserved = 512 << 20
	var content strings.Builder
	content.Grow(int(min(binary.LittleEndian.Uint32(b.data[len(b.data)-4:]), mostReserved)))
	_, err = io.Copy(&content, r)
	return content.String(), err
}

// Report is what a run found, or ErrNotFound unless the run is done.
func (s *Store) Report(ctx context.Context, runID int64, lang words.Lang) (*report.Report, error) {
	data, err := s.readBlob(ctx, reportsFormat, `SELECT format, data FROM runs
		JOIN blobs ON blobs.site_id = runs.site_id AND digest = report WHERE runs.id = $1`, runID)
	if err != nil {
		return nil, err
	}
	var reports map[string]json.RawMessage
	if err := json.Unmarshal([]byte(data), &reports); err != nil {
		return nil, err
	}
	var r report.Report
	return &r, json.Unmarshal(model.InLanguage(reports, lang), &r)
}

// Changes lists the URLs that a run added and removed.
func (s *Store) Changes(ctx context.Context, runID int64) (added, removed *inventory.URLSet, err error) {
	data, err := s.readBlob(ctx, changesFormat, `SELECT format, data FROM runs
		JOIN blobs ON blobs.site_id = runs.site_id AND digest = changes WHERE runs.id = $1`, runID)
	if errors.Is(err, model.ErrNotFound) {
		return nil, nil, nil
	}
	addedKeys, removedKeys, _ := strings.Cut(data, "\x00")
	return inventory.ParseKeys(addedKeys), inventory.ParseKeys(removedKeys), err
}
