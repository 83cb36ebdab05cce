package accesslog

import "maps"

// Period is the time that some lines cover. The zero value covers none.
type Period struct {
	// First and Last are in milliseconds since 1970.
	First, Last int64
	// Days has the days that have a line, by [DayOf].
	Days map[int]bool
	// today is the start of the latest line's day, which most lines share with the one before.
	today int64
}

const milliInDay = 24 * 60 * 60 * 1000

// DayOf counts days from 1970, in UTC.
func DayOf(unixMilli int64) int { return int(unixMilli / milliInDay) }

func (p *Period) add(unixMilli int64) {
	if uint64(unixMilli-p.today) >= milliInDay {
		p.addDay(unixMilli)
	}
	p.First = min(p.First, unixMilli)
	p.Last = max(p.Last, unixMilli)
}

func (p *Period) addDay(unixMilli int64) {
	if p.Days == nil {
		p.Days = map[int]bool{}
		p.First = unixMilli
	}
	p.Days[DayOf(unixMilli)] = true
	p.today = unixMilli - unixMilli%milliInDay
}

// Merge makes p cover another period too.
func (p *Period) Merge(other Period) {
	if len(other.Days) > 0 {
		p.add(other.First)
		p.add(other.Last)
		maps.Copy(p.Days, other.Days)
	}
}
