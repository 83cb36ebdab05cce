package store

import (
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// millis scans a time column. NULL leaves the zero time.
type millis struct{ to *time.Time }

func (m millis) Scan(column any) error {
	var n sql.NullInt64
	err := n.Scan(column)
	if n.Valid {
		*m.to = time.UnixMilli(n.Int64).UTC()
	}
	return err
}

// seconds scans a duration column.
type seconds struct{ to *time.Duration }

func (s seconds) Scan(column any) error {
	var n sql.NullInt64
	err := n.Scan(column)
	*s.to = time.Duration(n.Int64) * time.Second
	return err
}

// langCode scans a language. One that only a later release speaks is read as English.
type langCode struct{ to *words.Lang }

func (l langCode) Scan(column any) error {
	var code sql.NullString
	err := code.Scan(column)
	*l.to, _ = words.ParseLang(code.String)
	return err
}

// asJSON writes a JSON column.
type asJSON struct{ value any }

func (j asJSON) Value() (driver.Value, error) {
	data, err := json.Marshal(j.value)
	return string(data), err
}

// lenientJSON scans a JSON column into what value points at. One damaged row must not fail a whole list, so a
// damaged value keeps what could be read of it. The damage is noted in damaged, if that is not nil.
type lenientJSON struct {
	value   any
	damaged *bool
}

func (j lenientJSON) Scan(column any) error {
	var text sql.NullString
	if err := text.Scan(column); err != nil || !text.Valid {
		return err
	}
	if json.Unmarshal([]byte(text.String), j.value) != nil && j.damaged != nil {
		*j.damaged = true
	}
	return nil
}
