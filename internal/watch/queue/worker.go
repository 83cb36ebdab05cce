package queue

import (
	"context"
	"crypto/rand"
	"sync"
	"sync/atomic"
	"time"

	"github.com/riverqueue/river"

	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

// maxClientSends leaves room for the others while some clients' webhooks hang.
const maxClientSends = 16

// Worker says how one process works the jobs that it takes.
type Worker struct {
	// Run works a run, and may be called twice for the same one. After
	// [model.ErrEarlierRunUnfinished] the job waits, and after [model.ErrNotFound]
	// it is dropped. Any other error is retried.
	//
	// While isCrowded reports true, a run whose site is slow should give
	// [model.ErrSlowSite]. It is then worked again among the slow runs.
	Run func(ctx context.Context, runID int64, isCrowded func() bool) error
	// MaxRuns and MaxSlowRuns are how many calls of Run may be under way at once.
	MaxRuns, MaxSlowRuns int
	// FindAlert loads an alert that is to be sent, or gives [model.ErrNotFound].
	FindAlert func(ctx context.Context, id string) (model.Alert, error)
	// Destinations has each destination by its fingerprint.
	Destinations map[string]Destination
	// FindDestination loads a client's destination, or gives [model.ErrNotFound]. If it is nil, the process sends to no client.
	FindDestination func(ctx context.Context, id string) (Destination, error)
	// Heartbeat is how often the process records that it is alive and looks for
	// dead ones. It is also how long its jobs get to finish when it is told to stop.
	Heartbeat time.Duration
}

// process is a Worker that has been started.
type process struct {
	Worker
	queue *Queue
	id    string
	// activeJobs has the id of each job that this process is working now.
	activeJobs sync.Map
	// quickRuns counts the active jobs of runQueue.
	quickRuns atomic.Int32
	// idleHeartbeats counts, for each job that is marked as running in this process
	// but is not active, the heartbeats for which that has been so. River leaves a
	// job in that state when it ends while the database is down.
	idleHeartbeats map[int64]int
}

// Work takes jobs until ctx ends. The function that it returns waits until
// they are finished or put back.
func (q *Queue) Work(ctx context.Context, w Worker) (wait func(), err error) {
	p := &process{queue: q, Worker: w, id: rand.Text()}
	client, err := river.NewClient(q.driver, p.riverConfig())
	if err != nil {
		return nil, err
	}
	if err := p.recordHeartbeat(ctx); err != nil {
		return nil, err
	}
	if err := client.Start(ctx); err != nil {
		return nil, err
	}
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		p.runHeartbeat(context.WithoutCancel(ctx), client.Stopped())
	}()
	return func() { <-stopped }, nil
}

func (p *process) pollInterval() time.Duration { return min(p.Heartbeat/2, 500*time.Millisecond) }

func (p *process) riverConfig() *river.Config {
	workers := river.NewWorkers()
	river.AddWorker(workers, &runWorker{process: p})
	river.AddWorker(workers, &alertWorker{process: p})
	poll := p.pollInterval()
	// Each poll of a queue takes the database's writer, so those that are seldom used are polled less often.
	queues := map[string]river.QueueConfig{
		runQueue:  {MaxWorkers: p.MaxRuns},
		slowQueue: {MaxWorkers: max(p.MaxSlowRuns, 1), FetchPollInterval: 8 * poll},
	}
	for destination := range p.Destinations {
		queues[alertQueue(destination)] = river.QueueConfig{MaxWorkers: 1}
	}
	if p.FindDestination != nil {
		queues[clientQueue] = river.QueueConfig{MaxWorkers: maxClientSends, FetchPollInterval: 3 * poll}
	}
	return &river.Config{
		ID:                          p.id,
		Logger:                      riverLog(p.queue.log),
		Workers:                     workers,
		Queues:                      queues,
		PollOnly:                    true,
		FetchPollInterval:           poll,
		FetchCooldown:               poll / 10,
		JobTimeout:                  2 * time.Hour, // a last resort: Run and Send have limits of their own
		SoftStopTimeout:             p.Heartbeat,
		CompletedJobRetentionPeriod: time.Hour,
	}
}
