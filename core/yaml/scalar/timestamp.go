package scalar

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/confblame/confblame/core/tree"
)

var errNoSuchDate = errors.New("a date that does not exist")

// fields reads the parts of a timestamp from the front of a text.
type fields struct {
	rest   string
	failed bool
}

func (f *fields) skip(prefix string) (found bool) {
	f.rest, found = strings.CutPrefix(f.rest, prefix)
	return found
}

func (f *fields) run(set string) (run string) {
	run, f.rest = cutRun(f.rest, set)
	return run
}

// number reads a separator and then so many digits.
func (f *fields) number(separator string, fewest, most int) int {
	found := f.skip(separator)
	digits := f.run(decimalDigits)
	f.failed = f.failed || !found || len(digits) < fewest || len(digits) > most
	number, _ := strconv.Atoi(digits)
	return number
}

// zone reads a time zone, if there is one, as minutes east of UTC.
func (f *fields) zone() (minutes int, found bool) {
	if f.rest == "" {
		return 0, false
	}
	if f.run(" \t"); f.skip("Z") {
		return 0, true
	}
	sign, _ := cutSign(f.rest)
	f.failed = f.failed || sign == ""
	if minutes = 60 * f.number(sign, 1, 2); f.rest != "" {
		minutes += f.number(":", 2, 2)
	}
	if sign == "-" {
		minutes = -minutes
	}
	return minutes, true
}

// timestamp gives a date, with or without a time, the text of Python's isoformat.
func (p Python) timestamp(plain string) (tree.Kind, string, error) {
	f := fields{rest: plain}
	year, month, day := f.number("", 4, 4), f.number("-", 1, 2), f.number("-", 1, 2)
	var hour, minute, second, micros, east int
	layout, zoned := time.DateOnly, false
	if len(plain) != len(layout) || f.rest != "" {
		f.failed = !f.skip("T") && !f.skip("t") && f.run(" \t") == "" || f.failed
		hour, minute, second = f.number("", 1, 2), f.number(":", 2, 2), f.number(":", 2, 2)
		if f.skip(".") {
			micros, _ = strconv.Atoi((f.run(decimalDigits) + "000000")[:6])
		}
		east, zoned = f.zone()
		layout += "T15:04:05"
	}
	if f.failed || f.rest != "" {
		return tree.String, plain, nil
	}
	moment := time.Date(year, time.Month(month), day, hour, minute, second, micros*1000, time.FixedZone("", east*60))
	if year == 0 || int(moment.Month()) != month || moment.Day() != day || hour > 23 || minute > 59 || second > 59 {
		return 0, "", errNoSuchDate
	}
	if micros != 0 {
		layout += ".000000"
	}
	switch {
	case p.TimesInUTC:
		moment = moment.UTC()
	case max(east, -east) >= 24*60:
		return 0, "", errNoSuchDate
	case zoned:
		layout += "-07:00"
	}
	return tree.Date, moment.Format(layout), nil
}
