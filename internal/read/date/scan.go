package date

import "strings"

// spelling is a freely written date, before it is known which number is the day, the month and the year.
type spelling struct {
	civil // the clock and zone, and the month if it was named
	// numbers are those outside the clock and zone, in order.
	numbers  [3]numeral
	count    int
	dashed   bool
	fraction string
	// timed and zoned say that there is a clock, and a zone with one meaning.
	timed, zoned bool
}

type numeral struct{ value, digits int }

// scan splits s into numbers, names, a clock and a zone. It refuses what has anything else.
func scan(s string) (spelling, bool) {
	const longest = 100
	var w spelling
	if len(s) > longest {
		return w, false
	}
	for s = simplify(s); s != ""; {
		var ok bool
		switch c := s[0]; {
		case isDigit(c):
			s, ok = w.scanNumber(s)
		case isLetter(c):
			s, ok = w.scanWord(s)
		case c == '+' || c == '-' && (w.timed || w.count == 3 && len(s) == len("-07:00") && s[3] == ':'):
			s, ok = w.scanOffset(s)
		case (c == '(' || c == '[') && w.zoned: // This repeats the zone by its name.
			return w, true
		default:
			w.dashed = w.dashed || c == '-'
			s = s[1:]
			ok = strings.IndexByte(" \t\r\n,./-'", c) >= 0
		}
		if !ok {
			return w, false
		}
	}
	return w, true
}

// simplify leaves lower-case ASCII where a date has accents, ordinal signs or typographic spaces.
func simplify(s string) string {
	return strings.Map(func(r rune) rune {
		switch r {
		case 'á':
			return 'a'
		case 'é':
			return 'e'
		case 'º', '°', '\u00a0', '\u202f', '\u2009':
			return ' '
		case '\u2010', '\u2011', '\u2013', '\u2212':
			return '-'
		case '\u200e', '\u200f':
			return -1
		}
		return r
	}, strings.ToLower(s))
}

func (w *spelling) scanNumber(s string) (rest string, ok bool) {
	n := span(s, isDigit)
	switch {
	case n <= 2 && field(s, n, ':') >= 0, n <= 2 && w.count == 3 && field(s, n, '.') >= 0:
		return w.scanClock(s, n)
	case (n == len("20060102") || n == len("20060102150405")) && w.count == 0:
		w.numbers = [3]numeral{{number(s, 0, 4), 4}, {number(s, 4, 2), 2}, {number(s, 6, 2), 2}}
		w.count = 3
		return s[len("20060102"):], s[:2] == "19" || s[:2] == "20"
	case n == len("150405") && w.count == 3 && !w.timed:
		w.hour = number(s, 0, 2)
		w.minute = number(s, 2, 2)
		w.second = number(s, 4, 2)
		w.timed = true
		return s[n:], true
	case n > 4 || w.count == len(w.numbers):
		return s, false
	}
	w.numbers[w.count] = numeral{number(s, 0, n), n}
	w.count++
	return s[n:], true
}

// scanClock reads a time of day whose hour has n digits.
func (w *spelling) scanClock(s string, n int) (rest string, ok bool) {
	if w.timed {
		return s, false
	}
	separator := s[n]
	w.hour = number(s, 0, n)
	w.minute = field(s, n, separator)
	w.timed = true
	s = s[n+len(":04"):]
	if second := field(s, 0, separator); second >= 0 {
		w.second = second
		s = s[len(":05"):]
		if len(s) > 1 && (s[0] == '.' || s[0] == ',') && isDigit(s[1]) {
			end := 1 + span(s[1:], isDigit)
			w.fraction = "." + s[1:end]
			s = s[end:]
		}
	}
	for _, mark := range [...]string{"am", "a.m", "a. m", "pm", "p.m", "p. m"} {
		if after, found := strings.CutPrefix(strings.TrimLeft(s, " "), mark); found && w.hour <= 12 {
			w.hour %= 12
			if mark[0] == 'p' {
				w.hour += 12
			}
			return after, true
		}
	}
	return s, true
}

// scanOffset reads "+2", "+02", "+0200" or "+02:00".
func (w *spelling) scanOffset(s string) (rest string, ok bool) {
	sign, s := s[0], s[1:]
	n := span(s, isDigit)
	hours, minutes := number(s, 0, n), 0
	switch {
	case n == 0 || n > 4 || w.offset != 0:
		return s, false
	case n > 2:
		hours, minutes = hours/100, hours%100
	case field(s, n, ':') >= 0:
		minutes = field(s, n, ':')
		n += len(":00")
	}
	w.zoned = true
	return s[n:], w.setOffset(sign, hours, minutes)
}

func (w *spelling) scanWord(s string) (rest string, ok bool) {
	n := span(s, isLetter)
	word, rest := s[:n], s[n:]
	if month := monthNamed(word); month != 0 {
		// "mar" is also short for martes, in which case the real month follows.
		first := w.month == 0 || w.month == 3
		w.month = month
		return rest, first
	}
	if isFiller(word) {
		return rest, true
	}
	if !w.timed {
		// A weekday in any language, or the zone that XML Schema allows after a day.
		return rest, w.count == 0 && w.month == 0 && strings.HasPrefix(rest, ",") || word == "z" && rest == ""
	}
	if hours, known := zoneNamed(word); known && !w.zoned {
		w.offset = hours * 60
		w.zoned = true
	}
	return rest, n <= len("acwst") // The name of an unknown zone does not change the day.
}
