package weburl

import (
	"hash/maphash"
	"strings"
)

// respelt are the traits that can make a URL's key differ from its text.
const respelt = abnormal | Unusual | Bracket | Fragment

// Key defines "the same URL" for every command. It is equal for two URLs that
// differ only in the case of scheme, host or escapes, a default port, Punycode,
// an empty path against "/", or raw against percent-encoded letters and brackets.
func (u *URL) Key() string {
	if u.Traits&respelt == 0 {
		return u.Raw
	}
	var room [256]byte
	return string(u.appendKey(room[:0]))
}

var seed = maphash.MakeSeed()

// Hash is a hash of the Key. It is never 0, and it differs from one process to the next.
func (u *URL) Hash() uint64 {
	if u.Traits&respelt == 0 {
		return maphash.String(seed, u.Raw) | 1
	}
	var room [256]byte
	return maphash.Bytes(seed, u.appendKey(room[:0])) | 1
}

func (u *URL) appendKey(key []byte) []byte {
	key = append(key, u.Origin...)
	if !strings.HasPrefix(u.Rest, "/") {
		key = append(key, '/')
	}
	if u.Traits&(Bracket|Fragment|Unsafe|OddEscape) == 0 {
		return appendLettersEscaped(key, u.Rest)
	}
	if u.Traits&(Bracket|Fragment) == 0 {
		return appendRecoded(key, u.Rest, true)
	}
	var room [256]byte
	return appendStrict(key, appendRecoded(room[:0], u.Rest, true))
}

// RequestHash stands for the bytes that a client sends to ask for u. A server may
// answer two spellings of one page differently, so this is finer than Hash. The
// two are equal for a URL that is spelt as its key and has no fragment.
func (u *URL) RequestHash() uint64 {
	if u.Traits&respelt == 0 {
		return u.Hash()
	}
	return maphash.String(seed, u.WithoutFragment().String()) | 1
}
