package date

import "strings"

const (
	shortWeekdays = "montuewedthufrisatsun"
	shortMonths   = "janfebmaraprmayjunjulaugsepoctnovdec"
)

// ParseRFC822 reads the dates of RSS. The weekday and the seconds are optional,
// and the year has two digits or four.
func ParseRFC822(s string) (Value, Problem) {
	rest := s
	if weekday, after, found := strings.Cut(s, ","); found {
		if position(shortWeekdays, strings.TrimSpace(weekday)) == 0 {
			return Value{}, OtherFormat
		}
		rest = after
	}
	day, rest := cutWord(rest)
	month, rest := cutWord(rest)
	year, rest := cutWord(rest)
	clock, rest := cutWord(rest)
	zone, rest := cutWord(rest)
	if day == "" || len(day) > 2 || len(year) != 2 && len(year) != 4 {
		return Value{}, diagnose(s)
	}
	c := civil{year: number(year, 0, len(year)), month: position(shortMonths, month), day: number(day, 0, len(day))}
	afterClock, precision, ok := c.readClock(clock)
	if c.year < 0 || c.month == 0 || c.day < 0 || !ok || afterClock != "" || !isCommentOrEmpty(rest) {
		return Value{}, OtherFormat
	}
	if len(year) == 2 {
		c.year = fullYear(c.year)
	}
	if zone == "" {
		return Value{}, c.unrealOr(NoZone)
	}
	if hours, ok := namedZone(zone); ok {
		c.offset = hours * 60
	} else if len(zone) != len("+0700") || !c.setOffset(zone[0], number(zone, 1, 2), number(zone, 3, 2)) {
		return Value{}, c.unrealOr(ZoneFormat)
	}
	return c.value(precision)
}

// position counts from 1 in a list of three-letter names, and is 0 for no name of it.
func position(names, name string) int {
	if len(name) != 3 {
		return 0
	}
	for i := 0; i < len(names); i += 3 {
		if names[i] == name[0]|0x20 && names[i+1] == name[1]|0x20 && names[i+2] == name[2]|0x20 {
			return i/3 + 1
		}
	}
	return 0
}

// namedZone gives the hours east of UTC. "UTC" is not in the RFC, but every reader takes it.
func namedZone(name string) (hours int, ok bool) {
	if n := position("estcstmstpst", name); n > 0 {
		return -4 - n, true
	}
	if n := position("edtcdtmdtpdt", name); n > 0 {
		return -3 - n, true
	}
	// RFC 822 got the signs of the one-letter zones wrong, so RFC 5322 reads them all as UTC.
	military := len(name) == 1 && isLetter(name[0]) && name[0]|0x20 != 'j'
	return 0, military || position("gmtutc", name) > 0 || strings.EqualFold(name, "UT")
}

func cutWord(s string) (word, rest string) {
	s = s[span(s, func(c byte) bool { return c <= ' ' }):]
	n := span(s, func(c byte) bool { return c > ' ' })
	return s[:n], s[n:]
}

func isCommentOrEmpty(s string) bool {
	s = strings.TrimSpace(s)
	return s == "" || s[0] == '(' && s[len(s)-1] == ')'
}
