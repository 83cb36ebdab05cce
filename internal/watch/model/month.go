package model

import (
	"fmt"
	"time"
)

// KeepMonths is how many whole months can be reported on, beside the present one.
const KeepMonths = 13

// Month is a month of the calendar: its year times 100 plus its number.
type Month int

// MonthOf is the month in which t falls, in t's time zone.
func MonthOf(t time.Time) Month { return Month(t.Year()*100 + int(t.Month())) }

// ParseMonth reads "2026-12".
func ParseMonth(text string) (Month, bool) {
	t, err := time.Parse("2006-01", text)
	return MonthOf(t), err == nil
}

func (m Month) String() string { return fmt.Sprintf("%04d-%02d", int(m)/100, int(m)%100) }

// Start is the month's first moment in zone.
func (m Month) Start(zone *time.Location) time.Time {
	return time.Date(int(m)/100, time.Month(m%100), 1, 0, 0, 0, 0, zone)
}

// Days is how many days the month has.
func (m Month) Days() int { return m.Add(1).Start(time.UTC).AddDate(0, 0, -1).Day() }

// Add goes forward or back by whole months.
func (m Month) Add(months int) Month { return MonthOf(m.Start(time.UTC).AddDate(0, months, 0)) }

// Tally adds up the runs of a site that were done on one day.
type Tally struct {
	// Day is the day of the month, from 1.
	Day, Runs int
	// URLs is the last count of the day. It is nil if no run read a sitemap.
	URLs           *int
	Added, Removed int
}

// SiteMonth is what is kept of one site in one month.
type SiteMonth struct {
	Site Site
	Days []Tally
	// URLsBefore is the last count before the month, or nil.
	URLsBefore *int
	// LastRun is the last that was done by the end of the month. Its ID is 0 if there is none.
	LastRun Run
	// Incidents are those that were open at some time of the month, the oldest first.
	Incidents []Incident
}
