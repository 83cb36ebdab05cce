package web

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"

	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

const (
	// maxUpload bounds all the files of a form. It is twice the protocol's 50 MB, so that a file over that limit still gets its report.
	maxUpload = 100 << 20
	// maxPaste bounds all its other fields.
	maxPaste = 10 << 20
	maxFiles = 100
	maxParts = maxFiles + 100
)

// upload is a file that a form sent.
type upload struct {
	*scratchFile
	field, name string
}

// sentForm is what a form sent beside r.PostForm.
type sentForm struct {
	uploads []upload
	// key is equal for two forms with the same fields and files.
	key string
}

func (f *sentForm) filesOf(field string) (found []upload) {
	for _, u := range f.uploads {
		if u.field == field {
			found = append(found, u)
		}
	}
	return found
}

func (f *sentForm) files() (files scratchFiles) {
	for _, u := range f.uploads {
		files = append(files, u.scratchFile)
	}
	return files
}

// receive reads a form into r.PostForm, and its files into scratch files, which the caller closes.
// The files of r.ParseMultipartForm would outlive a kill.
func (s *Server) receive(w http.ResponseWriter, r *http.Request) (*sentForm, error) {
	release, err := s.jobs.transfers.acquire(w, r)
	if err != nil {
		_, _ = io.Copy(io.Discard, r.Body) // a browser shows no reply until it has sent all
		return nil, err
	}
	defer release()
	form, digest := &sentForm{}, sha256.New()
	parts, err := r.MultipartReader()
	if errors.Is(err, http.ErrNotMultipart) {
		err = r.ParseForm()
	} else if err == nil {
		r.PostForm = url.Values{}
		err = form.readParts(parts, r.PostForm, digest)
	}
	if err != nil {
		form.files().close()
		_, _ = io.Copy(io.Discard, r.Body)
		if _, isRefusal := errors.AsType[refusal](err); !isRefusal {
			err = badRequest(words.Wrap(err, "web.error.form"))
		}
		return nil, err
	}
	fmt.Fprint(digest, r.URL.Query().Get("from"), r.PostForm.Encode())
	form.key = string(digest.Sum(nil))
	return form, nil
}

func (f *sentForm) readParts(parts *multipart.Reader, values url.Values, digest io.Writer) error {
	room := int64(maxPaste)
	for range maxParts {
		part, err := parts.NextPart()
		switch {
		case err == io.EOF:
			return nil
		case err != nil:
			return err
		case part.FileName() == "":
			text, err := io.ReadAll(io.LimitReader(part, room+1))
			room -= int64(len(text))
			if err != nil {
				return err
			}
			if room < 0 {
				return refuse(http.StatusRequestEntityTooLarge, "web.error.long-paste", words.Size("most", maxPaste))
			}
			values.Add(part.FormName(), string(text))
		case len(f.uploads) == maxFiles:
			return refuse(http.StatusRequestEntityTooLarge, "tools.error.many-files", words.Count(maxFiles))
		default:
			if err := f.keep(part, digest); err != nil {
				return err
			}
		}
	}
	return multipart.ErrMessageTooLarge
}

func (f *sentForm) keep(part *multipart.Part, digest io.Writer) error {
	fmt.Fprintf(digest, "%q %q", part.FormName(), part.FileName())
	file, err := newScratchFile(func(w io.Writer) error {
		_, err := io.Copy(io.MultiWriter(w, digest), part)
		return err
	})
	if err == nil {
		f.uploads = append(f.uploads, upload{file, part.FormName(), safetext.Line(part.FileName())})
	}
	return err
}
