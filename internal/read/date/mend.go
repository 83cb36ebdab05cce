package date

import (
	"strconv"
	"strings"
	"time"
)

// Mend is [Read] for callers that need no reason.
func Mend(s string, order Order) (string, bool) {
	w3c, problem := Read(s, order)
	return w3c, problem == None
}

// Read turns any usual English or Spanish spelling of a date into W3C form, if
// its meaning is certain. A time with no zone is cut to its day. A valid value
// stays as it is, but gains the seconds that the sitemap schema asks for.
//
// The problem is None, Ambiguous, Unreal, Zero or OtherFormat.
func Read(s string, order Order) (string, Problem) {
	s = strings.TrimSpace(s)
	switch value, problem := ParseW3C(s); {
	case problem == None && value.Precision == Minute:
		const secondsAt = len("2006-01-02T15:04")
		return s[:secondsAt] + ":00" + s[secondsAt:], None
	case problem == None:
		return s, None
	case problem == Zero:
		return "", Zero
	case problem == Timestamp:
		seconds, _ := strconv.ParseInt(s[:min(len(s), 10)], 10, 64) // Any further digits are milliseconds.
		return time.Unix(seconds, 0).UTC().Format(time.RFC3339), None
	}
	written, ok := scan(s)
	if !ok {
		return "", OtherFormat
	}
	if problem := written.settleDay(order); problem != None {
		return "", problem
	}
	if !written.real() {
		return "", Unreal
	}
	return written.w3c(), None
}

// settleDay decides which of the numbers is the year, the month and the day.
func (w *spelling) settleDay(order Order) Problem {
	first, second, third := w.numbers[0], w.numbers[1], w.numbers[2]
	var year, month, day numeral
	switch {
	case w.month != 0 && w.count == 2 && first.digits == 4:
		year, month, day = first, numeral{value: w.month}, second
	case w.month != 0 && w.count == 2:
		year, month, day = second, numeral{value: w.month}, first
	case w.month != 0 || w.count != 3:
		return OtherFormat
	case first.digits == 4:
		year, month, day = first, second, third
	default:
		if order == UnknownOrder {
			order = w.evidentOrder()
		}
		year, month, day = third, second, first
		if order == MonthFirst {
			month, day = first, second
		}
	}
	if year.digits != 2 && year.digits != 4 || month.digits > 2 || day.digits > 2 {
		return OtherFormat
	}
	yearLast := w.month == 0 && first.digits != 4
	if yearLast && order == UnknownOrder && (w.mayBeYearFirst() || day.value != month.value && day.value <= 12) {
		return Ambiguous
	}
	w.year, w.month, w.day = year.value, month.value, day.value
	if year.digits == 2 {
		w.year = fullYear(year.value)
	}
	return None
}

// evidentOrder is the only order in which three numbers make a date.
func (w *spelling) evidentOrder() Order {
	first, second := w.numbers[0].value, w.numbers[1].value
	switch {
	case w.month != 0 || w.count != 3 || w.mayBeYearFirst() || max(first, second) > 31 || min(first, second) == 0:
		return UnknownOrder
	case first > 12 && second <= 12:
		return DayFirst
	case second > 12 && first <= 12:
		return MonthFirst
	}
	return UnknownOrder
}

// mayBeYearFirst is true of 24-03-05, which could be ISO 8601 without its century.
func (w *spelling) mayBeYearFirst() bool {
	return w.dashed && w.numbers[0].digits == 2 && w.numbers[2].digits == 2 && w.numbers[1].value <= 12
}

func (w *spelling) w3c() string {
	instant := time.Date(w.year, time.Month(w.month), w.day, w.hour, w.minute, w.second, 0, time.UTC)
	if !w.timed || !w.zoned {
		return instant.Format(time.DateOnly)
	}
	zone := instant.In(time.FixedZone("", w.offset*60)).Format("Z07:00")
	return instant.Format("2006-01-02T15:04:05") + w.fraction + zone
}
