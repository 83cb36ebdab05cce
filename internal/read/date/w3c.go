package date

import "strings"

// ParseW3C reads the W3C profile of ISO 8601, which sitemaps and Atom use.
func ParseW3C(s string) (Value, Problem) {
	c := civil{year: leadingYear(s), month: field(s, 4, '-'), day: field(s, 7, '-')}
	switch {
	case c.year <= 0 || c.month < 0 && len(s) != len("2006"):
		return Value{}, diagnose(s)
	case len(s) == len("2006"):
		c.month, c.day = 1, 1
		return c.value(Year)
	case len(s) == len("2006-01"):
		c.day = 1
		return c.value(Month)
	case c.day < 0:
		return Value{}, OtherFormat
	case len(s) == len("2006-01-02"):
		return c.value(Day)
	}
	const clockAt = len("2006-01-02T")
	zone, precision, ok := c.readClock(s[clockAt:])
	switch {
	case !ok || s[clockAt-1] != 'T' && s[clockAt-1] != ' ':
		return Value{}, OtherFormat
	case s[clockAt-1] == ' ':
		return Value{}, c.unrealOr(SpaceForT)
	}
	if precision == Second && len(zone) > 1 && zone[0] == '.' && isDigit(zone[1]) {
		zone = zone[1+span(zone[1:], isDigit):]
	}
	switch {
	case zone == "":
		return Value{}, c.unrealOr(NoZone)
	case zone == "Z" || len(zone) == len("+07:00") && c.setOffset(zone[0], number(zone, 1, 2), field(zone, 3, ':')):
		return c.value(precision)
	case strings.IndexByte("+- zZ", zone[0]) >= 0:
		return Value{}, c.unrealOr(ZoneFormat)
	}
	return Value{}, OtherFormat
}

// leadingYear reads the four digits with which s begins, or gives -1.
func leadingYear(s string) int {
	if len(s) < 4 || max(s[0]-'0', s[1]-'0') > 9 || max(s[2]-'0', s[3]-'0') > 9 {
		return -1
	}
	return int(s[0]-'0')*1000 + int(s[1]-'0')*100 + int(s[2]-'0')*10 + int(s[3]-'0')
}

// readClock reads "15:04" or "15:04:05" at the start of s.
func (c *civil) readClock(s string) (rest string, precision Precision, ok bool) {
	c.hour = number(s, 0, 2)
	c.minute = field(s, 2, ':')
	if c.hour < 0 || c.minute < 0 {
		return s, Day, false
	}
	if second := field(s, 5, ':'); second >= 0 {
		c.second = second
		return s[len("15:04:05"):], Second, true
	}
	return s[len("15:04"):], Minute, true
}

func (c *civil) setOffset(sign byte, hours, minutes int) bool {
	if sign != '+' && sign != '-' || hours < 0 || minutes < 0 || minutes > 59 {
		return false
	}
	c.offset = hours*60 + minutes
	if sign == '-' {
		c.offset = -c.offset
	}
	return true
}

// unrealOr gives Unreal if the date does not exist, since no other spelling would correct that. Otherwise it gives problem.
func (c *civil) unrealOr(problem Problem) Problem {
	if !c.real() {
		return Unreal
	}
	return problem
}

// diagnose names what a text is that does not even begin as a date.
func diagnose(s string) Problem {
	switch {
	// The second is what PHP makes of the first.
	case strings.HasPrefix(s, "0000-00-00") || strings.HasPrefix(s, "-0001-11-30") || s == "0":
		return Zero
	case strings.HasPrefix(s, "0000-"):
		return Unreal
	case (len(s) == 9 || len(s) == 10 || len(s) == 13) && span(s, isDigit) == len(s):
		return Timestamp
	}
	return OtherFormat
}
