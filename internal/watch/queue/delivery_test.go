package queue_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/testkit/watchtest"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/internal/watch/queue"
)

// attempt is one call of a destination.
type attempt struct {
	model.Alert
	at time.Time
}

// answering is a destination that gives the errors in turn, and then accepts everything.
func answering(answers ...error) (queue.Destination, chan attempt) {
	attempts := make(chan attempt, 99)
	return queue.Destination{Name: "the hook", Send: func(_ context.Context, a model.Alert) (err error) {
		attempts <- attempt{a, time.Now()}
		if len(answers) > 0 {
			err, answers = answers[0], answers[1:]
		}
		return err
	}}, attempts
}

type destinations = map[string]queue.Destination

func (f fixture) unsent() int { return watchtest.Must(f.Backlog(f.T.Context()))(f.T).Unsent }

func (f fixture) undelivered() []model.Delivery {
	return watchtest.Must(f.Queue().Undelivered(f.T.Context(), f.SiteID))(f.T)
}

func TestAnAlertIsRetriedAndOutlivesItsProcess(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		refused := errors.New("refused")
		hook, tried := answering(refused, refused, refused, refused)
		other, others := answering()
		stop := f.work(queue.Worker{Run: f.finishWith(resultWith(model.ErrorsAppeared)), Destinations: destinations{"other": other, "hook": hook}})
		first := <-tried
		watchtest.Until(t, "the other destination", func() bool { return f.unsent() == 1 })
		stop()
		watchtest.Same(t, "undelivered", f.undelivered(), []model.Delivery{{AlertID: first.ID, Destination: "the hook", State: model.Pending, Error: "refused"}})
		watchtest.Same(t, "failing", watchtest.Must(f.Queue().FailingDestinations(t.Context()))(t), []string{"the hook"})

		hook, sent := answering()
		f.work(queue.Worker{Destinations: destinations{"other": other, "hook": hook}})
		watchtest.Same(t, "alert", (<-sent).Alert, first.Alert)
		f.untilIdle()
		watchtest.Same(t, "deliveries to the destination that worked", len(others), 1)
		watchtest.Same(t, "failing at last", watchtest.Must(f.Queue().FailingDestinations(t.Context()))(t), nil)
	})
}

func TestASitesAlertsKeepTheirOrder(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		hook, attempts := answering(errors.New("refused"))
		f.work(queue.Worker{Run: f.finishWith(resultWith(model.ErrorsAppeared, model.ErrorsCleared)), Destinations: destinations{"hook": hook}})
		<-attempts
		watchtest.Until(t, "the refusal", func() bool { return f.Count("deliveries WHERE attempts > 0") > 0 })
		watchtest.Must(f.AddSite(t.Context(), model.Site{URL: "https://example.org", Every: day}, epoch))(t)
		bySite := map[int64][]model.Event{}
		for range 4 {
			a := <-attempts
			bySite[a.SiteID] = append(bySite[a.SiteID], a.Event)
		}
		for _, events := range bySite {
			watchtest.Same(t, "events", events, []model.Event{model.ErrorsAppeared, model.ErrorsCleared})
		}
	})
}

func TestADestinationSetsThePaceAndMayEndADelivery(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		const pace, pause = 300 * time.Millisecond, 3 * time.Second
		hook, attempts := answering(&model.SendError{Reason: "busy", RetryAfter: pause}, &model.SendError{Reason: "gone", Ends: model.GivenUp})
		hook.Pace = pace
		f.work(queue.Worker{Run: f.finishWith(resultWith(model.ErrorsAppeared, model.URLsDropped, model.SitemapStale)), Destinations: destinations{"hook": hook}})
		busy, gone, second, third := <-attempts, <-attempts, <-attempts, <-attempts
		f.untilIdle()
		watchtest.Same(t, "events", []model.Event{gone.Event, second.Event, third.Event}, []model.Event{model.ErrorsAppeared, model.URLsDropped, model.SitemapStale})
		if gone.at.Sub(busy.at) < pause-time.Millisecond || third.at.Sub(busy.at) < pause+2*pace-10*time.Millisecond {
			t.Errorf("tried again after %v, and ended after %v", gone.at.Sub(busy.at), third.at.Sub(busy.at))
		}
		watchtest.Same(t, "undelivered", f.undelivered(), []model.Delivery{{AlertID: gone.ID, Destination: "the hook", State: model.GivenUp, Error: "gone"}})
	})
}

func TestAnAlertWaitsForAProcessThatKnowsItsDestination(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		hook, sent := answering()
		notifier := queue.Worker{Destinations: destinations{"hook": hook}}
		stop := f.work(notifier)
		f.untilIdle()
		stop()

		f.work(queue.Worker{Run: f.finishWith(resultWith(model.SitemapStale))})
		run := watchtest.Must(f.QueueRun(t.Context(), f.SiteID, epoch))(t)
		watchtest.Until(t, "the alert", func() bool { return f.unsent() == 1 })
		stop = f.work(notifier)
		alert := <-sent
		watchtest.Same(t, "alert", []any{alert.Event, alert.RunID, alert.SiteURL}, []any{model.SitemapStale, run, "https://example.com"})
		stop()

		// A destination that nobody has known for days is dropped with what waits for it.
		watchtest.Must(f.QueueRun(t.Context(), f.SiteID, epoch))(t)
		watchtest.Until(t, "the next alert", func() bool { return f.Count("alerts") == 2 })
		watchtest.Must(f.Raw.ExecContext(t.Context(), "UPDATE destinations SET seen_at = 0"))(t)
		f.untilIdle()
		watchtest.Same(t, "destinations and unsent alerts", f.Count("destinations")+f.unsent(), 0)
	})
}

func TestAMessageThatGetsNoAnswerIsSentTwiceAtMost(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		unanswered := &model.SendError{Reason: "no answer", Ends: model.Unconfirmed}
		silent, toSilent := answering(unanswered, unanswered, unanswered)
		restarted, toRestarted := answering(unanswered)
		f.work(queue.Worker{Run: f.finishWith(resultWith(model.ErrorsAppeared)), Destinations: destinations{"silent": silent, "restarted": restarted}})
		f.untilIdle()
		watchtest.Same(t, "attempts", []int{len(toSilent), len(toRestarted)}, []int{2, 2})
		watchtest.Same(t, "undelivered", f.undelivered(), []model.Delivery{{AlertID: (<-toSilent).ID, Destination: "the hook", State: model.Unconfirmed, Error: "no answer"}})
	})
}
