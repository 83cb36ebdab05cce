package queue

import (
	"context"
	"slices"

	"github.com/riverqueue/river"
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
	alive, err := scanIDs(q.reader.QueryContext(ctx, "SELECT id FROM workers"))
	if err != nil {
		return err
	}
	var rescued int64
	for _, job := range p.abandonedJobs(running.Jobs, alive) {
		// River has no call that frees a running job.
		result, err := q.writer.ExecContext(ctx, "UPDATE river_job SET state = 'available' WHERE id = $1 AND state = 'running' AND attempt = $2", job.ID, job.Attempt)
		if err != nil {
			return err
		}
		freed, err := result.RowsAffected()
		if err != nil {
			return err
		}
		rescued += freed
	}
	if rescued > 0 {
		q.log.Warn("abandoned jobs are queued again", "jobs", rescued)
	}
	return nil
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
