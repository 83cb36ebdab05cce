package model

import (
	"errors"
	"time"
)

// Event is a kind of change that raises an alert.
type Event string

// The events.
const (
	ErrorsAppeared   Event = "errors-appeared"
	ErrorsCleared    Event = "errors-cleared"
	URLsDropped      Event = "urls-dropped"
	LimitApproaching Event = "limit-approaching"
	SitemapStale     Event = "sitemap-stale"
	WatchFailed      Event = "watch-failed"
	// Test is the event of the message that "Send a test" sends. It is never stored.
	Test Event = "test"
)

// Alert is a message about one change in a site.
type Alert struct {
	// ID is the same in every delivery of the alert.
	ID            string
	Event         Event
	Texts         Texts
	SiteID, RunID int64
	SiteURL       string
	RaisedAt      time.Time
	// Incidents has the ids of the incidents that the alert is about. An alert of format 1 has none.
	Incidents []int64
}

// Announcement is an alert that has yet to be stored.
type Announcement struct {
	Event     Event
	Texts     Texts
	Incidents []IncidentKey
}

// DeliveryState is how far an alert has come on its way to one destination.
type DeliveryState string

// The states of a delivery. It is Unconfirmed when the whole message went out and no answer came.
const (
	Pending     DeliveryState = "pending"
	Delivered   DeliveryState = "delivered"
	Unconfirmed DeliveryState = "unconfirmed"
	GivenUp     DeliveryState = "given-up"
)

// Delivery is one alert on its way to one destination.
type Delivery struct {
	AlertID string
	// Destination is a name that holds no secret. It may be empty.
	Destination string
	State       DeliveryState
	// Error is why the last attempt failed.
	Error string
}

// SendError is a failed attempt at a delivery. It says whether and when to try again.
type SendError struct {
	Reason string
	// Ends is GivenUp, Unconfirmed, or empty for an ordinary failure. See [DeliveryAfter].
	Ends DeliveryState
	// RetryAfter is how long the destination asks to be left alone.
	RetryAfter time.Duration
}

func (e *SendError) Error() string { return e.Reason }

// DeliveryAfter is the state of a delivery after an attempt that ended with err.
// lastReason is why the attempt before it failed, or empty.
//
// A message that went out whole and got no answer may have been lost, so it is sent once more.
// If the same happens again it is not sent a third time, because each attempt may leave another copy.
func DeliveryAfter(err error, lastReason string) DeliveryState {
	failure, isSendError := errors.AsType[*SendError](err)
	switch {
	case err == nil:
		return Delivered
	case !isSendError, failure.Ends == "", failure.Ends == Unconfirmed && failure.Reason != lastReason:
		return Pending
	}
	return failure.Ends
}
