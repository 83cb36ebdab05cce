package words

import (
	"errors"
	"io/fs"
	"syscall"
)

// Error is a failure that can be told in any language.
type Error struct {
	Message Message
	Cause   error
}

// Fail makes an error from a message.
func Fail(key string, args ...Arg) error { return &Error{Message: New(key, args...)} }

// Wrap makes an error that reads "message: cause".
func Wrap(cause error, key string, args ...Arg) error {
	return &Error{Message: New(key, args...), Cause: cause}
}

func (e *Error) Error() string { return Explain(e, English) }

func (e *Error) Unwrap() error { return e.Cause }

// Explain tells err in lang, as far as its parts have words.
func Explain(err error, lang Lang) string {
	if worded, ok := errors.AsType[*Error](err); ok {
		if worded.Cause == nil {
			return worded.Message.In(lang)
		}
		return worded.Message.In(lang) + ": " + Explain(worded.Cause, lang)
	}
	for _, known := range systemErrors {
		if errors.Is(err, known.err) {
			return lang.Say(known.key)
		}
	}
	return err.Error()
}

// The path is left out of these, since the message that wraps them names it.
var systemErrors = []struct {
	err error
	key string
}{
	{fs.ErrNotExist, "common.not-exist"},
	{fs.ErrPermission, "common.permission"},
	{syscall.ENOSPC, "common.disk-full"},
	{syscall.EISDIR, "common.is-folder"},
	{syscall.ENOTDIR, "common.not-folder"},
}
