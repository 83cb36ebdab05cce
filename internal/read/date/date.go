// Package date reads the dates of sitemaps and feeds: strictly and without
// allocating for the checks, and leniently for tables and repairs.
package date

import "time"

// Value is a valid date. One without a time stands for its first instant in UTC.
type Value struct {
	Unix      int64
	Precision Precision
}

// Time is the instant in UTC.
func (v Value) Time() time.Time { return time.Unix(v.Unix, 0).UTC() }

// Placeholder reports whether v is older than the web, and so an unset value.
func (v Value) Placeholder() bool {
	const startOf1991 = 662_688_000
	return v.Unix < startOf1991
}

// Future reports whether v is further ahead than any time zone explains.
func (v Value) Future(now time.Time) bool { return v.Unix > now.Unix()+secondsInDay }

// Precision is the smallest unit that a date spells out.
type Precision uint8

// The precisions. Second includes fractions, which a Value drops.
const (
	Year Precision = iota
	Month
	Day
	Minute
	Second
)

// Problem is why a text is no date.
type Problem uint8

// The problems.
const (
	None        Problem = iota
	NoZone              // 2024-03-05T14:20:00
	SpaceForT           // 2024-03-05 14:20:00
	ZoneFormat          // 2024-03-05T14:20:00+0200
	Unreal              // 2023-02-29
	Zero                // 0000-00-00
	Timestamp           // 1709648400
	OtherFormat         // anything else
	// Ambiguous is 05/03/2024 with no [Order]. Only [Read] gives it.
	Ambiguous
)

const secondsInDay = 24 * 60 * 60

// civil is a date as a calendar and a clock show it.
type civil struct {
	year, month, day     int
	hour, minute, second int
	offset               int // minutes east of UTC
}

func (c *civil) real() bool {
	const maxOffset = 14 * 60
	return 1 <= c.year && c.year <= 9999 && 1 <= c.month && c.month <= 12 && 1 <= c.day && (c.day <= 28 || c.day <= c.daysInMonth()) &&

		c.hour < 24 && c.minute < 60 && c.second < 60 && -maxOffset <= c.offset && c.offset <= maxOffset
}

func (c *civil) daysInMonth() int {
	switch {
	case c.month != 2:
		return 30 + (c.month+c.month/8)%2
	case c.year%4 == 0 && (c.year%100 != 0 || c.year%400 == 0):
		return 29
	}
	return 28
}

func (c *civil) value(precision Precision) (Value, Problem) {
	if !c.real() {
		return Value{}, Unreal
	}
	// In a year that begins in March, the leap day comes last.
	year, month := uint32(c.year), uint32(c.month+9)%12
	if c.month < 3 {
		year--
	}
	const epoch = 719_468 // days from 0000-03-01 to 1970-01-01
	days := int(year*365+year/4-year/100+year/400+(153*month+2)/5) + c.day - 1 - epoch
	return Value{int64(days)*secondsInDay + int64((c.hour*60+c.minute-c.offset)*60+c.second), precision}, None
}

// fullYear reads a two-digit year as POSIX does.
func fullYear(short int) int {
	if short < 69 {
		return 2000 + short
	}
	return 1900 + short
}

func isDigit(c byte) bool { return c-'0' < 10 }

func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }

// span counts the bytes at the start of s that are in the class.
func span(s string, class func(byte) bool) int {
	n := 0
	for n < len(s) && class(s[n]) {
		n++
	}
	return n
}

// number reads the n digits at s[at:], or gives -1.
func number(s string, at, n int) int {
	if at+n > len(s) {
		return -1
	}
	value := 0
	for _, c := range []byte(s[at : at+n]) {
		if !isDigit(c) {
			return -1
		}
		value = value*10 + int(c-'0')
	}
	return value
}

// field reads the two digits that follow a separator at s[at], or gives -1.
func field(s string, at int, separator byte) int {
	if at+2 >= len(s) || s[at] != separator || !isDigit(s[at+1]) || !isDigit(s[at+2]) {
		return -1
	}
	return int(s[at+1]-'0')*10 + int(s[at+2]-'0')
}

// End is the Unix time at which the period that v names is over: its year, month or day. For a time it is that time.
func (v Value) End() int64 {
	switch v.Precision {
	case Year:
		return v.Time().AddDate(1, 0, 0).Unix()
	case Month:
		return v.Time().AddDate(0, 1, 0).Unix()
	case Day:
		return v.Unix + secondsInDay
	default:
		return v.Unix
	}
}
