package dask

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// splitUnit cuts a text, without its spaces, into a number and the letters after it.
func splitUnit(text string) (number, unit string) {
	text = strings.ReplaceAll(text, " ", "")
	number = strings.TrimRightFunc(text, unicode.IsLetter)
	return number, strings.ToLower(text[len(number):])
}

func isFinite(text string) bool {
	number, ok := pythonFloat(text)
	return ok && !math.IsInf(number, 0) && !math.IsNaN(number)
}

// isByteSize mirrors dask.utils.parse_bytes.
func isByteSize(text string) bool {
	if !strings.ContainsAny(text, "0123456789") {
		text = "1" + text
	}
	number, unit := splitUnit(text)
	prefix := strings.TrimSuffix(unit, "b")
	return isFinite(number) && (prefix == "" || strings.Contains("kmgtp", prefix[:1]) && (prefix[1:] == "" || prefix[1:] == "i"))
}

var (
	shortTimeUnits = []string{"", "ns", "us", "ms", "s", "m", "h", "d", "w"}
	longTimeUnits  = []string{"nanosecond", "microsecond", "millisecond", "second", "minute", "hour", "day", "week"}
)

// isDuration mirrors dask.utils.parse_timedelta.
func isDuration(text string) bool {
	if text = strings.ReplaceAll(text, " ", ""); text == "" {
		return false
	}
	if !isDigit(text[0]) {
		text = "1" + text
	}
	number, unit := splitUnit(text)
	return isFinite(number) && (slices.Contains(shortTimeUnits, unit) || slices.Contains(longTimeUnits, strings.TrimSuffix(unit, "s")))
}

// Units that people write, in the singular, with what Dask calls them.
var (
	spokenSizes = [][2]string{
		{"byte", "B"}, {"kilobyte", "kB"}, {"meg", "MB"}, {"megabyte", "MB"}, {"mbyte", "MB"}, {"mb", "MB"},
		{"gig", "GB"}, {"gigabyte", "GB"}, {"gbyte", "GB"}, {"gb", "GB"}, {"terabyte", "TB"},
	}
	spokenTimes = [][2]string{{"msec", "ms"}, {"sec", "s"}, {"min", "m"}, {"hr", "h"}}
)

// withDaskUnit rewrites a quantity whose unit is a spoken one, or returns "".
func withDaskUnit(text string, spoken [][2]string) string {
	number, unit := splitUnit(text)
	for _, pair := range spoken {
		if pair[0] == strings.TrimSuffix(unit, "s") && isFinite(number) && isDigit(number[0]) {
			return number + pair[1]
		}
	}
	return ""
}

// clockSeconds reads hours:minutes:seconds.
func clockSeconds(text string) (int, bool) {
	parts, seconds := strings.Split(text, ":"), 0
	for _, part := range parts {
		count, err := strconv.ParseUint(part, 10, 16)
		if err != nil {
			return 0, false
		}
		seconds = seconds*60 + int(count)
	}
	return seconds, len(parts) == 3
}

// spokenTime writes seconds in the largest unit that divides them.
func spokenTime(seconds int) string {
	count, unit := seconds, "second"
	for _, larger := range []struct {
		seconds int
		name    string
	}{{60, "minute"}, {3600, "hour"}, {86400, "day"}} {
		if seconds%larger.seconds == 0 && seconds > 0 {
			count, unit = seconds/larger.seconds, larger.name
		}
	}
	if count != 1 {
		unit += "s"
	}
	return strconv.Itoa(count) + " " + unit
}
