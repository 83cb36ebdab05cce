package fetched

import (
	"context"
	"errors"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/decode"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// Trouble is why a file was not read whole. The inventory reports it as a gap
// and the checks as a finding, so the two cannot disagree.
type Trouble struct {
	Reason Reason
	// Cause is a short stable word that tells apart the cases of OtherFormat, BadGzip and OverLimit.
	Cause string
	// Detail is the fact that the message quotes, such as a status or the name of a root.
	Detail string
	// Count is how many sitemaps are lost, for the reasons that concern several.
	Count int
	// Failure is set for FetchFailed.
	Failure *Failure
	// Span is where reading stopped or the first entry was skipped, if that is known.
	Span xmlscan.Span
}

// Reason is the kind of a [Trouble]. Its text stands under "unread.REASON".
type Reason string

// The reasons that concern one file.
const (
	Interrupted Reason = "interrupted"
	BadAddress  Reason = "bad-address"
	FetchFailed Reason = "fetch-failed"
	BadStatus   Reason = "bad-status"
	EmptyFile   Reason = "empty"
	HTMLPage    Reason = "html"
	OtherFormat Reason = "format"
	BadGzip     Reason = "gzip"
	OverLimit   Reason = "limit"
	ReadFailed  Reason = "read-failed"
	CutShort    Reason = "cut-short"
	NeverClosed Reason = "never-closed"
)

// The reasons that concern the files to which an index or a robots.txt leads.
const (
	ChildrenAbsent     Reason = "children-absent"
	ChildrenSkipped    Reason = "children-skipped"
	PublishedElsewhere Reason = "elsewhere"
	NoSitemap          Reason = "no-sitemap"
)

// Message says what happened, as a sentence without a full stop.
func (t *Trouble) Message() words.Message {
	key := "unread." + string(t.Reason)
	if t.Cause != "" {
		key += "." + t.Cause
	}
	if t.Failure != nil {
		return words.New(key, words.Nested("why", t.Failure.Message()))
	}
	return words.New(key, words.Text("detail", t.Detail), words.Count(t.Count), words.Number("line", int(t.Span.Line)))
}

// Garbles reports whether the bytes that were read may be corrupt, so that the
// entries in them cannot be trusted.
func (t *Trouble) Garbles() bool {
	if t.Failure != nil {
		return t.Failure.Problem == GzipCorrupt && t.Failure.Cause == "damaged"
	}
	return t.Reason == BadGzip && t.Cause != "cut-short"
}

// TroubleOfFile is nil if the file was read to its end. The reader is that of
// its content, and is nil if there is none.
func TroubleOfFile(file *File, reader *parse.Reader) *Trouble {
	switch {
	case file.Failure != nil:
		return TroubleOfError(file.Failure)
	case file.IsAlias:
		return nil
	case !file.HoldsSitemap && file.Reply.HasBadStatus():
		return &Trouble{Reason: BadStatus, Detail: StatusText(file.Reply.Status)}
	case reader.Err() != nil:
		return TroubleOfError(reader.Err())
	case !file.HoldsSitemap:
		return troubleOfOtherContent(reader)
	case reader.NeverClosed() != "":
		return &Trouble{Reason: NeverClosed, Detail: reader.NeverClosed()}
	case !reader.Complete():
		return &Trouble{Reason: CutShort}
	}
	return nil
}

func troubleOfOtherContent(reader *parse.Reader) *Trouble {
	trouble := &Trouble{Reason: OtherFormat, Cause: string(reader.Content)}
	switch reader.Content {
	case parse.Nothing:
		return &Trouble{Reason: EmptyFile}
	case parse.HTML:
		return &Trouble{Reason: HTMLPage}
	case parse.OtherRoot:
		const mostQuoted = 300
		trouble.Detail = strings.Clone(safetext.Head(reader.Root.Raw, mostQuoted))
	case parse.Prose:
		const mostQuoted = 80
		first, _, _ := strings.Cut(xmlscan.TrimSpace(reader.Stream().Head), "\n")
		trouble.Detail = strings.Clone(safetext.Head(weburl.Redact(xmlscan.TrimSpace(first)), mostQuoted))
	}
	return trouble
}

var scanLimitCauses = [...]string{xmlscan.TokenLimit: "value", xmlscan.HoldLimit: "entry", xmlscan.DepthLimit: "nesting",
	xmlscan.NameLimit: "name", xmlscan.AttrLimit: "attributes"}

// TroubleOfError names an error of fetching, unpacking or parsing.
func TroubleOfError(err error) *Trouble {
	if failure, ok := errors.AsType[*Failure](err); ok {
		return &Trouble{Reason: FetchFailed, Failure: failure}
	}
	if limit, ok := errors.AsType[*xmlscan.LimitError](err); ok {
		return &Trouble{Reason: OverLimit, Cause: scanLimitCauses[limit.Limit], Span: limit.Span}
	}
	if limit, ok := errors.AsType[*parse.TagLimitError](err); ok {
		return &Trouble{Reason: OverLimit, Cause: "tags", Span: limit.Span}
	}
	switch {
	case errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		return &Trouble{Reason: Interrupted}
	case errors.Is(err, ErrNoURL):
		return &Trouble{Reason: BadAddress}
	case errors.Is(err, decode.ErrGzipCut):
		return &Trouble{Reason: BadGzip, Cause: "cut-short"}
	case errors.Is(err, decode.ErrGzipChecksum):
		return &Trouble{Reason: BadGzip, Cause: "checksum"}
	case errors.Is(err, decode.ErrGzipDamaged):
		return &Trouble{Reason: BadGzip, Cause: "damaged"}
	case errors.Is(err, decode.ErrTooLarge):
		return &Trouble{Reason: OverLimit, Cause: "size"}
	case errors.Is(err, decode.ErrTooManyLayers):
		return &Trouble{Reason: OverLimit, Cause: "gzip-layers"}
	}
	return &Trouble{Reason: ReadFailed, Detail: err.Error()}
}
