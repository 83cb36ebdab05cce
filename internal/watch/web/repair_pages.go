package web

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/date"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/write/repair"
	"github.com/sitemapctl/sitemapctl/internal/write/tidy"
)

type repairView struct {
	*job
	*repair.Result
	Lang words.Lang
	// Moves are the moves that were made, followed by those that would save rejected URLs.
	Moves                             []move
	Dates                             string
	HasAmbiguousDates, IsAddressKnown bool
	// CanRetry says that reading the site again may give more.
	CanRetry bool
	Unkept   []string
	check    *check
}

// move rewrites the URLs of one origin to another origin.
type move struct {
	From, To string
	Count    int
	IsMade   bool
}

func (v repairView) Source(source string) string { return v.check.sourceName(source) }

// StagingRemark is worded here, because the templates' own function gives the text that names a flag.
func (v repairView) StagingRemark() string {
	return v.Lang.Say("fix.staging", words.Text("site", string(v.Origin)))
}

// tally is how often a rule was broken, and what is said of it.
type tally struct {
	Rule  string
	Count int
	Lines []string
}

func (v repairView) Tallies(counts []repair.RuleCount) (tallies []tally) {
	for _, count := range counts {
		rule, _ := catalogue.Lookup(count.Rule)
		remedy := rule.Remedy()
		if rule == catalogue.TextName {
			remedy = words.New("fix.text-became-xml")
		}
		tallies = append(tallies, tally{count.Rule, count.Count, []string{remedy.In(v.Lang)}})
	}
	return tallies
}

func (v repairView) Losses(losses []repair.Loss) (tallies []tally) {
	for _, loss := range losses {
		var lines []string
		for _, e := range loss.Examples {
			place := v.Source(e.Source)
			if e.Line > 0 {
				place = v.Lang.Say("tools.place", words.Text("file", place), words.Number("line", e.Line))
			}
			lines = append(lines, place+": "+e.Why.In(v.Lang))
		}
		if more := loss.Count - len(loss.Examples); more > 0 {
			lines = append(lines, v.Lang.Say("fix.more", words.Count(more)))
		}
		tallies = append(tallies, tally{loss.Rule, loss.Count, lines})
	}
	return tallies
}

// startRepair always reads the target afresh, unless the same repair is running.
func (s *Server) startRepair(w http.ResponseWriter, r *http.Request) error {
	checked, err := s.finishedJob(r, checkJob)
	if err != nil {
		return err
	}
	if err := parseForm(r); err != nil {
		return err
	}
	t := &repairTask{check: checked.task.(*check), moves: r.PostForm["move"], dates: r.PostFormValue("dates")}
	t.order, _ = date.ParseOrder(t.dates)
	if from, to := r.PostFormValue("from"), r.PostFormValue("to"); strings.TrimSpace(from+to) != "" {
		t.moves = append(t.moves, strings.TrimSpace(from)+"="+strings.TrimSpace(to))
	}
	for _, move := range t.moves {
		rewrite, err := tidy.ParseRewrite(move)
		if err != nil {
			return refuse(http.StatusBadRequest, "tools.repair.bad-move")
		}
		t.rewrites = append(t.rewrites, rewrite)
	}
	return s.startAndRedirect(w, r, newRepairJob(checked, t))
}

func newRepairJob(checked *job, t *repairTask) *job {
	j := newJob(repairJob, checked.Name, fmt.Sprint(checked.ID, t.moves, t.order), t)
	j.parent = checked
	return j
}

// repairOf is the repair that the route names. For a check's id it is the check's plain
// repair, which is made anew unless one is running or has read every file.
func (s *Server) repairOf(w http.ResponseWriter, r *http.Request) (*job, error) {
	if j, err := s.findJob(r, checkJob, repairJob); err != nil || j.Kind == repairJob {
		return j, err
	}
	checked, err := s.finishedJob(r, checkJob)
	if err != nil {
		return nil, err
	}
	plain := newRepairJob(checked, &repairTask{check: checked.task.(*check)})
	whole := s.jobs.newest(s.Now(), func(j *job) bool {
		return j.key == plain.key && j.IsDone() && j.err == nil && j.task.(*repairTask).result.Complete
	})
	if whole != nil {
		return whole, nil
	}
	return s.jobs.startOrJoin(w, r, plain, s.Now)
}

func (s *Server) repairPage(w http.ResponseWriter, r *http.Request) error {
	j, err := s.repairOf(w, r)
	if err != nil {
		return err
	}
	if j.ID != r.PathValue("id") {
		_ = j.wait(r.Context()) // its page tells how it ended
		return seeOther(w, r, strings.TrimSuffix(j.Path()+"?"+r.URL.RawQuery, "?"))
	}
	return s.jobPage(repairJob, s.showRepair)(w, r)
}

func (s *Server) showRepair(w http.ResponseWriter, r *http.Request, j *job) error {
	t := j.task.(*repairTask)
	view := repairView{
		job: j, Result: t.result, Lang: s.lang(r).OnPage(), Moves: t.movesToOffer(), Dates: t.dates, check: t.check,
		IsAddressKnown: t.isAddressKnown(), CanRetry: !t.result.Complete && t.check.sent == nil,
	}
	for _, loss := range t.result.LeftOut {
		view.HasAmbiguousDates = view.HasAmbiguousDates || slices.ContainsFunc(loss.Examples, func(e repair.Example) bool { return e.Why.Key == "tidy.date-ambiguous" })
	}
	view.Unkept = t.unkeptRules()
	return s.show(w, r, http.StatusOK, "repair", view)
}

// unkeptRules are the ignored rules whose faults the repair has changed or left out anyway.
func (t *repairTask) unkeptRules() (rules []string) {
	touched := map[string]bool{}
	for _, repaired := range t.result.Repairs {
		touched[repaired.Rule] = true
	}
	for _, loss := range slices.Concat(t.result.Rejections, t.result.LeftOut) {
		touched[loss.Rule] = true
	}
	for _, ignore := range t.check.options.Ignore {
		if id := ignore.Rule.ID; touched[id] && !tidy.KeepsIgnored(ignore.Rule) && !slices.Contains(rules, id) {
			rules = append(rules, id)
		}
	}
	return rules
}

func (t *repairTask) movesToOffer() (moves []move) {
	const mostOffered = 10
	for _, made := range t.moves {
		from, to, _ := strings.Cut(weburl.Redact(made), "=")
		moves = append(moves, move{From: from, To: to, IsMade: true})
	}
	site, counts := t.result.Origin, t.result.Elsewhere
	origins := slices.SortedFunc(maps.Keys(counts), func(a, b weburl.Origin) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	for _, origin := range origins[:min(len(origins), mostOffered)] {
		offered := move{From: string(origin), To: string(site), Count: counts[origin]}
		// The move is reversed where it would lead from https to http, or to a development host.
		isHalfWay := site.Scheme() == "http" && origin.Scheme() == "https" && weburl.SameSite(origin, site)
		if isHalfWay || weburl.IsDevHost(site.Host()) && !weburl.IsDevHost(origin.Host()) && t.check.sent != nil {
			offered.From, offered.To = offered.To, offered.From
		}
		moves = append(moves, offered)
	}
	return moves
}
