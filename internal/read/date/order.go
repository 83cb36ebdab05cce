package date

// Order says which comes first in a date such as 05/03/2024.
type Order uint8

// The orders.
const (
	UnknownOrder Order = iota
	DayFirst
	MonthFirst
)

// ParseOrder reads "dmy" or "mdy".
func ParseOrder(name string) (Order, bool) {
	switch name {
	case "dmy":
		return DayFirst, true
	case "mdy":
		return MonthFirst, true
	}
	return UnknownOrder, false
}

// Evidence settles the order of a column from those of its dates that can be
// read in one way only. The zero value has seen none.
type Evidence struct{ dayFirst, monthFirst bool }

// Add takes in one value of the column, whatever it is.
func (e *Evidence) Add(s string) {
	if _, problem := ParseW3C(s); problem == None {
		return
	}
	if written, ok := scan(s); ok {
		order := written.evidentOrder()
		e.dayFirst = e.dayFirst || order == DayFirst
		e.monthFirst = e.monthFirst || order == MonthFirst
	}
}

// Order is unknown if no value showed it, or if the values disagree.
func (e *Evidence) Order() Order {
	switch {
	case e.dayFirst == e.monthFirst:
		return UnknownOrder
	case e.dayFirst:
		return DayFirst
	}
	return MonthFirst
}

// Disagrees reports whether some values have the day first, and some the month.
func (e *Evidence) Disagrees() bool { return e.dayFirst && e.monthFirst }
