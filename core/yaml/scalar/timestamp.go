package scalar

import (
	"errors"
	"strconv"
	"time"

	"github.com/confblame/confblame/core/lazy"
	"github.com/confblame/confblame/core/tree"
)

var errNoSuchDate = errors.New("a date that does not exist")

// timestampPattern is PyYAML's. Its groups are the date, the time, the fraction, and the zone with its sign, hours and minutes.
var timestampPattern = lazy.Pattern(`^(\d{4})-(\d\d?)-(\d\d?)` +
	`(?:(?:[Tt]|[ \t]+)(\d\d?):(\d\d):(\d\d)(?:\.(\d*))?` +
	`(?:[ \t]*(Z|([-+])(\d\d?)(?::(\d\d))?))?)?$`)

// timestamp gives a date, with or without a time, the text of Python's isoformat.
func (p Python) timestamp(plain string) (tree.Kind, string, error) {
	groups := timestampPattern().FindStringSubmatch(plain)
	// A date without a time needs two digits for its month and its day.
	if groups == nil || len(plain) < len(time.DateOnly) {
		return tree.String, plain, nil
	}
	year, month, day := number(groups[1]), number(groups[2]), number(groups[3])
	hour, minute, second, micros := number(groups[4]), number(groups[5]), number(groups[6]), number((groups[7] + "000000")[:6])
	zoned, east := groups[8] != "", 60*number(groups[9]+groups[10])+number(groups[9]+groups[11])
	moment := time.Date(year, time.Month(month), day, hour, minute, second, micros*1000, time.FixedZone("", east*60))
	if year == 0 || int(moment.Month()) != month || moment.Day() != day || hour > 23 || minute > 59 || second > 59 {
		return 0, "", errNoSuchDate
	}
	layout := time.DateOnly
	if groups[4] != "" {
		layout += "T15:04:05"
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

// number is 0 for a group that is left out.
func number(digits string) int {
	value, _ := strconv.Atoi(digits)
	return value
}
