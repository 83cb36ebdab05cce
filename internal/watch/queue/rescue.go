package queue

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/rivertype"
)

// maxMissedHeartbeats is how many heartbeats a process may miss before it loses its jobs.
const maxMissedHeartbeats = 5

// rescueJobs queues again the jobs that are marked as running but that no process is working.
func (p *process) rescueJobs(ctx context.Context) error {
	q := p.queue
	// A process records a heartbeat before it takes a job. Reading the jobs first
	// therefore ensures that the process of each one is listed below, if it is alive.
	running, err := q.client.JobList(ctx, river.NewJobListParams().States(rivertype.JobStateRunning).First(10_000))
	if err != nil {
		return err
	}
	silence := maxMissedHeartbeats * p.Heartbeat
	if _, err := q.writer.ExecContext(ctx, "DELETE FROM workers WHERE id <> $1 AND seen_at < "+q.nowSQL+" - $2", p.id, silence.Milliseconds()); err != nil {
		return err
	}
	alive, err := scanTexts(q.reader.QueryContext(ctx, "SELECT id FROM workers"))
	if err != nil {
		return err
	}
	abandoned := p.abandonedJobs(running.Jobs, alive)
	for _, job := range abandoned {
		if err := q.rescue(ctx, job); err != nil {
			return err
		}
	}
	if len(abandoned) > 0 {
		q.log.Warn("abandoned jobs are queued again", "jobs", len(abandoned))
	}
	return nil
}

// rescue frees a running job with the call that River's own rescuer makes, since
// the client's JobRetry leaves such a job alone. It does nothing if the job has been taken again since it was listed.
func (q *Queue) rescue(ctx context.Context, job *rivertype.JobRow) error {
	now := time.Now()
	reason, err := json.Marshal(rivertype.AttemptError{At: now, Attempt: job.Attempt, Error: "its process stopped working it"})
	if err != nil || job.AttemptedAt == nil {
		return err
	}
	_, err = q.driver.GetExecutor().JobRescueMany(ctx, &riverdriver.JobRescueManyParams{
		ID: []int64{job.ID}, State: []string{string(rivertype.JobStateAvailable)}, Error: [][]byte{reason},
		ScheduledAt: []time.Time{job.ScheduledAt}, FinalizedAt: []*time.Time{nil}, StuckHorizon: job.AttemptedAt.Add(time.Second),
	})
	return err
}

// abandonedJobs picks the jobs whose process is dead, and those of this process
// that have long been idle. It updates idleHeartbeats, so it is called once a heartbeat.
func (p *process) abandonedJobs(running []*rivertype.JobRow, alive []string) (jobs []*rivertype.JobRow) {
	idleHeartbeats := map[int64]int{}
	for _, job := range running {
		var owner string
		if n := len(job.AttemptedBy); n > 0 {
			owner = job.AttemptedBy[n-1]
		}
		_, active := p.activeJobs.Load(job.ID)
		if owner == p.id && !active {
			idleHeartbeats[job.ID] = p.idleHeartbeats[job.ID] + 1
		}
		if !slices.Contains(alive, owner) || idleHeartbeats[job.ID] > maxMissedHeartbeats {
			jobs = append(jobs, job)
		}
	}
	p.idleHeartbeats = idleHeartbeats
	return jobs
}
