package source

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// datesFromGit gives each page the time of the last commit that changed its content.
func (r *reader) datesFromGit(ctx context.Context, pages []*builtPage) error {
	byRepository := r.groupByRepository(pages)
	uncommitted := 0
	for _, dir := range slices.Sorted(maps.Keys(byRepository)) {
		repository := gitFolder(r.pathOf(dir))
		facts, err := repository.command(ctx, "rev-parse", "--is-shallow-repository", "--show-prefix").Output()
		if err != nil {
			return gitFailure(err)
		}
		shallow, prefix, _ := strings.Cut(strings.TrimSuffix(string(facts), "\n"), "\n")
		if shallow == "true" {
			// In a shallow clone, the oldest commit seems to have added every file.
			r.sink.Note(shallowNote(len(byRepository), string(repository)))
			continue
		}
		undated := pagesByPath{}
		for _, page := range byRepository[dir] {
			undated[gitPath(prefix+strings.TrimPrefix(page.file, dir))] = []*builtPage{page}
		}
		if err := repository.date(ctx, undated); err != nil {
			return gitFailure(err)
		}
		for _, page := range byRepository[dir] {
			if page.lastMod == "" {
				uncommitted++
			}
		}
	}
	if uncommitted > 0 {
		r.sink.Note(words.New("source.not-in-git", words.Count(uncommitted)))
	}
	return nil
}

func shallowNote(repositories int, dir string) words.Message {
	note := words.New("source.shallow-clone")
	if repositories > 1 {
		return Place{Source: dir}.Problem(note)
	}
	return note
}

// groupByRepository sets apart the pages of each submodule, which has a history
// of its own. A key is a folder within the site with its final slash, or empty.
func (r *reader) groupByRepository(pages []*builtPage) map[string][]*builtPage {
	repositoryOf := map[string]string{"": ""}
	var find func(dir string) string
	find = func(dir string) string {
		if _, known := repositoryOf[dir]; !known {
			repositoryOf[dir] = dir
			if !r.hasFile(dir + ".git") {
				parent, _ := path.Split(strings.TrimSuffix(dir, "/"))
				repositoryOf[dir] = find(parent)
			}
		}
		return repositoryOf[dir]
	}
	groups := map[string][]*builtPage{}
	for _, page := range pages {
		dir, _ := path.Split(page.file)
		groups[find(dir)] = append(groups[find(dir)], page)
	}
	return groups
}

// gitPath joins accents to their letters. macOS may store them apart, and git does not.
func gitPath(name string) string { return norm.NFC.String(name) }

// gitFolder is a folder anywhere within a repository.
type gitFolder string

func (f gitFolder) date(ctx context.Context, undated pagesByPath) error {
	if f.command(ctx, "rev-parse", "--verify", "--quiet", "HEAD").Run() != nil {
		return ctx.Err() // Nothing has been committed yet.
	}
	// Files that were never committed are left out, or the whole history would be searched for them.
	names, err := f.command(ctx, "ls-tree", "-r", "-z", "--name-only", "--full-name", "HEAD").Output()
	if err != nil {
		return err
	}
	committed := pagesByPath{}
	for name := range strings.SplitSeq(string(names), "\x00") {
		if pages := undated[gitPath(name)]; pages != nil {
			committed[gitPath(name)] = pages
		}
	}
	if len(committed) == 0 {
		return nil
	}
	return f.readHistory(ctx, committed)
}

// readHistory goes from the newest commit back, until no page is undated. It
// asks for the whole repository, since the folder may have come from anywhere in it.
func (f gitFolder) readHistory(ctx context.Context, undated pagesByPath) error {
	walk, stop := context.WithCancel(ctx)
	defer stop()
	// With -c a merge lists the files that it changed itself. The settings undo those that would change the output.
	log := f.command(walk, "-c", "log.follow=false", "-c", "log.showSignature=false", "-c", "log.showRoot=true", "-c", "diff.relative=false",
		"log", "-z", "--format=/%ct", "--date-order", "--raw", "--no-abbrev", "--find-renames=100%", "--no-color", "-c", "HEAD", "--")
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

func (f gitFolder) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", append([]string{"-C", string(f)}, args...)...)
	// Inside a git hook, these variables give the repository's path from its root, which is wrong from this folder.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool {
		return strings.HasPrefix(setting, "GIT_DIR=") || strings.HasPrefix(setting, "GIT_WORK_TREE=")
	})
	return cmd
}

// gitFailure keeps all that git said, since its advice comes on the last line.
func gitFailure(err error) error {
	if failed, ok := errors.AsType[*exec.ExitError](err); ok && len(failed.Stderr) > 0 {
		err = errors.New(strings.Join(strings.Fields(string(failed.Stderr)), " "))
	}
	return words.Wrap(err, "source.git-failed")
}
