package accesslog

import (
	"errors"
	"io"
	"slices"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

const (
	// MaxSamples is how many unread lines of a file are kept to be shown.
	MaxSamples = 5
	// linesToRecognise is how many lines in no known format a file may begin with.
	linesToRecognise = 10_000
)

// ErrNoLog says that no line of a file is in a known format.
var ErrNoLog = words.Fail("accesslog.no-log")

// Summary is what one file held.
type Summary struct {
	// Lines leaves out only comments and blank lines.
	Lines, Unread int
	// Crawlers counts the lines whose agent names each engine, even if the line is cut off later.
	Crawlers [Engines]int
	Formats  []Format
	Period   Period
	// Skipped counts the lines that were read and not passed on. See [Reader.SkipVisitors].
	Skipped int
	// Samples are the first unread lines.
	Samples []Sample
}

// Sample is a line that was not read.
type Sample struct {
	// Line counts from 1, with comments and blank lines.
	Line    int
	Problem Problem
	// Excerpt is the start of the line, with addresses masked. It is untrusted text.
	Excerpt string
}

// Reader reads files one after another, with one buffer. The zero value is ready to use.
type Reader struct {
	// BeforeReuse, if set, is called before the buffer is overwritten, with the file's lines so far.
	// The strings of all the requests since its last call are valid until it returns.
	BeforeReuse func(lines int)
	// SkipVisitors lets the reader only count a line that is no crawler's and names no host.
	SkipVisitors bool

	buffer []byte
}

// Read calls each for every request of a file, plain or gzip.
// A file is refused if it has lines and none of them can be read.
func (r *Reader) Read(src io.Reader, each func(*Request)) (Summary, error) {
	text, err := openText(src)
	if err != nil {
		return Summary{}, explain(err)
	}
	if r.buffer == nil {
		r.buffer = make([]byte, 2*MaxLine)
	}
	f := &file{lines: lineReader{src: text, buffer: r.buffer}, problems: map[Problem]int{}, skipVisitors: r.SkipVisitors}
	f.lines.beforeReuse = func() {
		if r.BeforeReuse != nil {
			r.BeforeReuse(f.Lines)
		}
	}
	defer f.lines.beforeReuse()
	if err := f.read(each); !errors.Is(err, io.EOF) {
		return f.Summary, explain(err)
	}
	return f.Summary, f.refusal()
}

// file is the state of one call of Read.
type file struct {
	Summary
	lines        lineReader
	parser       parser
	problems     map[Problem]int
	skipVisitors bool
}

// read ends with io.EOF if nothing goes wrong.
func (f *file) read(each func(*Request)) error {
	var request Request
	var format Format
	maySkip := false
	for number := 1; ; number++ {
		line, tooLong, err := f.lines.next()
		if err != nil {
			return err
		}
		if !tooLong && (line == "" || f.parser.takeComment(line)) {
			continue
		}
		f.Lines++
		if maySkip && !tooLong {
			if unixMilli, ok := f.parser.quickVisitor(line, &f.lines.marks); ok {
				f.Skipped++
				f.Period.add(unixMilli)
				continue
			}
		}
		problem := TooLong
		if !tooLong {
			problem = f.parser.parse(line, &f.lines.marks, &request)
			f.countCrawler(request.Robot)
		}
		if problem != none {
			f.noteUnread(number, problem, line)
			if f.Lines == linesToRecognise && f.problems[UnknownFormat] == f.Lines {
				return ErrNoLog
			}
			continue
		}
		if request.Format != format {
			format = request.Format
			f.noteFormat(format)
			maySkip = f.skipVisitors && format == Combined
		}
		f.Period.add(request.UnixMilli)
		each(&request)
	}
}

func (f *file) countCrawler(robot Robot) {
	if !robot.IsCrawler() {
		return
	}
	for engine, named := range robot.Named {
		if named {
			f.Crawlers[engine]++
		}
	}
}

func (f *file) noteFormat(format Format) {
	if !slices.Contains(f.Formats, format) {
		f.Formats = append(f.Formats, format)
	}
}

func (f *file) noteUnread(number int, problem Problem, line string) {
	f.Unread++
	f.problems[problem]++
	if len(f.Samples) < MaxSamples {
		f.Samples = append(f.Samples, Sample{Line: number, Problem: problem, Excerpt: excerptOf(line)})
	}
}

// refusal names the likeliest reason why nothing was read, or is nil.
func (f *file) refusal() error {
	if f.Lines == 0 || f.Unread < f.Lines {
		return nil
	}
	for _, lack := range []Problem{NoAgent, NoTime, NoTarget, NoStatus, NoHeader} {
		if f.problems[lack] > 0 {
			return words.Fail("accesslog.refused." + string(lack))
		}
	}
	if f.problems[TooLong] == f.Lines {
		return errors.Join(words.Fail("accesslog.only-long-lines", words.Size("limit", MaxLine)), ErrNoLog)
	}
	return ErrNoLog
}

func explain(err error) error {
	_, corrupt := errors.AsType[flate.CorruptInputError](err)
	switch {
	case corrupt || errors.Is(err, gzip.ErrHeader) || errors.Is(err, gzip.ErrChecksum):
		return words.Fail("accesslog.gzip-damaged")
	case errors.Is(err, io.ErrUnexpectedEOF):
		return words.Fail("accesslog.gzip-cut")
	}
	return err
}
