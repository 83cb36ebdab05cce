// Package forecast says when a growing file will reach a limit of the
// protocol, and says nothing when its history cannot tell.
package forecast

import (
	"math"
	"slices"
)

const (
	// MinDays is the shortest history that shows a trend.
	MinDays = 7
	// MaxDays is the farthest that a trend is followed.
	MaxDays = 730
	// minPoints gives three steps between points. With fewer, a single jump could not be told from steady growth.
	minPoints = 4
)

// Point is a measure taken on a day.
type Point struct {
	Day   int
	Value float64
}

// Growth is the current increase per day, if there is a steady one. The points are
// in order, at most one a day.
func Growth(points []Point) (perDay float64, ok bool) {
	perDay, ok = lastingGrowth(points)
	if recent, isSurge := surge(points); isSurge && recent > 2*perDay {
		return recent, true
	}
	return perDay, ok
}

// surge is the growth per day over the last steps, if they all rise about equally fast. It
// needs three such steps, or two for a file that was growing already.
func surge(points []Point) (perDay float64, ok bool) {
	if len(points) < minPoints || points[len(points)-1].Day-points[0].Day < MinDays {
		return 0, false
	}
	if perDay, ok := evenRise(points[len(points)-4:]); ok {
		return perDay, true
	}
	if _, wasGrowing := lastingGrowth(points[:len(points)-2]); wasGrowing {
		return evenRise(points[len(points)-3:])
	}
	return 0, false
}

func evenRise(points []Point) (perDay float64, ok bool) {
	first, last := points[0], points[len(points)-1]
	slowest, fastest := math.Inf(1), 0.0
	for _, s := range stepsOf(points) {
		slowest = min(slowest, s.pace())
		fastest = max(fastest, s.pace())
	}
	days := last.Day - first.Day
	return (last.Value - first.Value) / float64(days), slowest > 0 && fastest <= 3*slowest && days <= MinDays
}

// lastingGrowth tries two weeks first. Then it tries a month, for a catalogue that is
// imported weekly, and then a week, for one that has just begun to grow.
func lastingGrowth(points []Point) (perDay float64, ok bool) {
	if len(points) == 0 {
		return 0, false
	}
	today := points[len(points)-1].Day
	for _, days := range []int{14, 30, MinDays} {
		recent := points[slices.IndexFunc(points, func(p Point) bool { return p.Day >= today-days }):]
		if len(recent) < minPoints || today-recent[0].Day < MinDays {
			continue
		}
		if perDay, ok := steadyGrowth(recent); ok {
			return perDay, true
		}
	}
	return 0, false
}

// step is the change from one point to the next.
type step struct{ days, change float64 }

func (s step) pace() float64 { return s.change / s.days }

func stepsOf(points []Point) []step {
	steps := make([]step, len(points)-1)
	for i, p := range points[1:] {
		steps[i] = step{days: float64(p.Day - points[i].Day), change: p.Value - points[i].Value}
	}
	return steps
}

// steadyGrowth accepts a rise that outweighs the falls and goes on through
// each third of the period.
func steadyGrowth(points []Point) (perDay float64, ok bool) {
	steps := withoutJump(withoutJump(stepsOf(points), +1), -1)
	var days, net, rises float64
	for _, s := range steps {
		days += s.days
		net += s.change
		rises += max(s.change, 0)
	}
	if net <= 0 || net < rises/2 {
		return 0, false
	}
	for third := range 3 {
		from := days * float64(third) / 3
		if changeUntil(steps, from+days/3)-changeUntil(steps, from) < net/12 {
			return 0, false
		}
	}
	return net / days, true
}

// withoutJump drops the steepest step in one direction if it is over three times as steep
// as the others, because a single import or clean-up is not a trend.
func withoutJump(steps []step, direction float64) []step {
	steepest := 0
	runnerUp := 0.0
	for i, s := range steps {
		if s.pace()*direction > steps[steepest].pace()*direction {
			steepest = i
		}
	}
	for i, s := range steps {
		if i != steepest {
			runnerUp = max(runnerUp, s.pace()*direction)
		}
	}
	if steps[steepest].pace()*direction > 3*runnerUp {
		return slices.Delete(steps, steepest, steepest+1)
	}
	return steps
}

func changeUntil(steps []step, days float64) (change float64) {
	for _, s := range steps {
		change += s.pace() * min(s.days, max(days, 0))
		days -= s.days
	}
	return change
}

// DaysUntil is how many days after the last point the limit will be reached. It reports false if
// growth is not steady, the limit has been passed, or the day is beyond MaxDays.
func DaysUntil(limit float64, points []Point) (days int, ok bool) {
	perDay, ok := Growth(points)
	if !ok {
		return 0, false
	}
	left := (limit - points[len(points)-1].Value) / perDay
	if left < 0 || left > MaxDays {
		return 0, false
	}
	return int(math.Ceil(left)), true
}
