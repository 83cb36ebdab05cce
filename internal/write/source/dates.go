package source

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// Dates says where the pages of a folder get their dates.
type Dates string

// The sources of dates.
const (
	NoDates   Dates = "none"
	GitDates  Dates = "git"
	FileDates Dates = "mtime"
)

func w3c(t time.Time) string { return t.UTC().Format(time.RFC3339) }

// datesFromGit gives each page the time of the last commit that changed its file.
func (r *reader) datesFromGit(ctx context.Context, pages []*builtPage) error {
	facts, err := r.git(ctx, "rev-parse", "--is-shallow-repository", "--show-prefix").Output()
	if err != nil {
		return gitFailure(err)
	}
	shallow, prefix, _ := strings.Cut(strings.TrimSuffix(string(facts), "\n"), "\n")
	if shallow == "true" {
		// Its oldest commit seems to have added every file.
		r.sink.Note(words.New("source.shallow-clone"))
		return nil
	}
	undated := make(map[string]*builtPage, len(pages))
	for _, page := range pages {
		undated[norm.NFC.String(prefix+page.file)] = page // macOS may spell accents apart where git does not
	}
	if r.git(ctx, "rev-parse", "--verify", "--quiet", "HEAD").Run() == nil {
		if err := r.readHistory(ctx, undated); err != nil {
			return gitFailure(err)
		}
	}
	if len(undated) > 0 {
		r.sink.Note(words.New("source.not-in-git", words.Count(len(undated))))
	}
	return nil
}

// readHistory goes from the newest commit back, until no page is undated.
func (r *reader) readHistory(ctx context.Context, undated map[string]*builtPage) error {
	walk, stop := context.WithCancel(ctx)
	defer stop()
	// With -c a merge lists the files that it changed itself. The settings undo those that would change the output.
	log := r.git(walk, "-c", "log.follow=false", "-c", "log.showSignature=false", "-c", "log.showRoot=true", "-c", "diff.relative=false",
		"log", "-z", "--format=/%ct", "--name-only", "--no-renames", "--no-color", "-c", "HEAD", "--", ".")
	var complaint bytes.Buffer
	log.Stderr = &complaint
	output, err := log.StdoutPipe()
	if err == nil {
		err = log.Start()
	}
	if err != nil {
		return err
	}
	assignDates(output, undated)
	if len(undated) == 0 {
		stop()
	}
	err = log.Wait()
	if len(undated) == 0 {
		return nil
	}
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		failed.Stderr = complaint.Bytes()
	}
	return errors.Join(ctx.Err(), err)
}

// assignDates reads fields that end in NUL: a commit's time after a slash, with
// which no path begins, and then the commit's paths.
func assignDates(log io.Reader, undated map[string]*builtPage) {
	var committed time.Time
	for fields := bufio.NewReader(log); len(undated) > 0; {
		field, err := fields.ReadString(0)
		if err != nil {
			return
		}
		field = strings.Trim(field, "\n\x00")
		if stamp, isCommit := strings.CutPrefix(field, "/"); isCommit {
			seconds, _ := strconv.ParseInt(stamp, 10, 64)
			committed = time.Unix(seconds, 0)
		} else if path := norm.NFC.String(field); undated[path] != nil {
			undated[path].lastMod = w3c(committed)
			delete(undated, path)
		}
	}
}

func (r *reader) git(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", append([]string{"-C", r.name}, args...)...)
	// In a hook these name the repository as seen from its root, not from the folder.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool {
		return strings.HasPrefix(setting, "GIT_DIR=") || strings.HasPrefix(setting, "GIT_WORK_TREE=")
	})
	return cmd
}

func gitFailure(err error) error {
	if failed, ok := errors.AsType[*exec.ExitError](err); ok && len(failed.Stderr) > 0 {
		said, _, _ := strings.Cut(string(failed.Stderr), "\n")
		err = errors.New(said)
	}
	return words.Wrap(err, "source.git-failed")
}
