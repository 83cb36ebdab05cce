package store

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/pbkdf2"
	"crypto/sha512"
	"database/sql"
	"encoding/base64"
	"encoding/json"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

// A sealed value is sealedPrefix and the base64 of AES-256-GCM's nonce, text and tag. The
// key comes from the user's by PBKDF2, with a salt. The table "service" holds that salt,
// and a sealed test value by which a wrong key is recognised.
const (
	sealedPrefix = "sealed-1:"
	keyRounds    = 210_000
	// shortestKey is the same as the least length of the service's token.
	shortestKey = 16
)

// sealer encrypts secrets. The zero value has no key, and leaves them as they are.
type sealer struct{ cipher cipher.AEAD }

func newSealer(key, salt string) (sealer, error) {
	derived, err := pbkdf2.Key(sha512.New, key, []byte(salt), keyRounds, 32)
	if err != nil {
		return sealer{}, err
	}
	block, err := aes.NewCipher(derived)
	if err != nil {
		return sealer{}, err
	}
	aead, err := cipher.NewGCMWithRandomNonce(block)
	return sealer{aead}, err
}

func (s sealer) hasKey() bool { return s.cipher != nil }

func (s sealer) seal(text string) string {
	if !s.hasKey() {
		return text
	}
	return sealedPrefix + base64.RawStdEncoding.EncodeToString(s.cipher.Seal(nil, nil, []byte(text), nil))
}

// open takes a value that may or may not be sealed.
func (s sealer) open(stored string) (text string, ok bool) {
	encoded, isSealed := strings.CutPrefix(stored, sealedPrefix)
	if !isSealed {
		return stored, true
	}
	data, err := base64.RawStdEncoding.DecodeString(encoded)
	if err != nil || !s.hasKey() {
		return "", false
	}
	plain, err := s.cipher.Open(nil, nil, data, nil)
	return string(plain), err == nil
}

// settingsColumns gives the columns settings and sealed_header.
func (s sealer) settingsColumns(settings model.Settings) (plain asJSON, header sql.NullString) {
	if s.hasKey() && len(settings.Header) > 0 {
		encoded, _ := json.Marshal(settings.Header) // a map of strings always encodes
		header = sql.NullString{String: s.seal(string(encoded)), Valid: true}
		settings.Header = nil
	}
	return asJSON{settings}, header
}

// sealedHeader scans the column sealed_header. A site whose headers cannot be read is damaged.
type sealedHeader struct {
	sealer
	site *model.Site
}

func (h sealedHeader) Scan(column any) error {
	var stored sql.NullString
	if err := stored.Scan(column); err != nil || !stored.Valid {
		return err
	}
	text, ok := h.open(stored.String)
	if !ok || json.Unmarshal([]byte(text), &h.site.Settings.Header) != nil {
		h.site.Damaged = true
	}
	return nil
}

// sealedText scans a text that may be sealed. One that cannot be read is left empty.
type sealedText struct {
	sealer
	to *string
}

func (t sealedText) Scan(column any) error {
	var stored sql.NullString
	err := stored.Scan(column)
	*t.to, _ = t.open(stored.String)
	return err
}
