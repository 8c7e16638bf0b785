// Package units reads sizes and durations as Dask does.
package units

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/confblame/confblame/core/dialect/dask/python"
)

// Split cuts a text, without its spaces, into a number and the letters after it.
func Split(text string) (number, unit string) {
	text = strings.ReplaceAll(text, " ", "")
	number = strings.TrimRightFunc(text, unicode.IsLetter)
	return number, strings.ToLower(text[len(number):])
}

// IsByteSize reports whether Bytes reads a text.
func IsByteSize(text string) bool {
	_, isSize := Bytes(text)
	return isSize
}

// Bytes mirrors dask.utils.parse_bytes.
func Bytes(text string) (float64, bool) {
	if !strings.ContainsAny(text, "0123456789") {
		text = "1" + text
	}
	number, unit := Split(text)
	prefix, isBinary := strings.CutSuffix(strings.TrimSuffix(unit, "b"), "i")
	power, base := slices.Index([]string{"", "k", "m", "g", "t", "p"}, prefix), 1000.0
	if isBinary {
		base = 1024
	}
	count, _ := python.Float(number)
	return math.Trunc(count * math.Pow(base, float64(power))), python.IsFinite(number) && (power > 0 || power == 0 && !isBinary)
}

var (
	shortTimeUnits = []string{"", "ns", "us", "ms", "s", "m", "h", "d", "w"}
	longTimeUnits  = []string{"nanosecond", "microsecond", "millisecond", "second", "minute", "hour", "day", "week"}
)

// IsDuration mirrors dask.utils.parse_timedelta.
func IsDuration(text string) bool {
	if text = strings.ReplaceAll(text, " ", ""); text == "" {
		return false
	}
	if !unicode.IsDigit(rune(text[0])) {
		text = "1" + text
	}
	number, unit := Split(text)
	return python.IsFinite(number) && (slices.Contains(shortTimeUnits, unit) || slices.Contains(longTimeUnits, strings.TrimSuffix(unit, "s")))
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
	number, unit := Split(text)
	for _, pair := range spoken {
		if pair[0] == strings.TrimSuffix(unit, "s") && python.IsFinite(number) && unicode.IsDigit(rune(number[0])) {
			return number + pair[1]
		}
	}
	return ""
}

// MeantSize returns the size that a text which is none was meant as, or "".
func MeantSize(text string) string { return withDaskUnit(text, spokenSizes) }

// MeantDuration does the same for a duration, which may be written as `1:30:00` or `1h30m`.
func MeantDuration(text string) string {
	seconds, found := Seconds(text)
	if !found {
		return withDaskUnit(text, spokenTimes)
	}
	return strings.ReplaceAll(SpokenTime(seconds), " ", "")
}

// Seconds reads a time that is written as `1:30:00` or `1h30m`.
func Seconds(text string) (int, bool) {
	if sum, err := time.ParseDuration(strings.ReplaceAll(text, " ", "")); err == nil && sum > 0 && sum%time.Second == 0 {
		return int(sum / time.Second), true
	}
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

// SpokenTime writes seconds in the largest unit that divides them.
func SpokenTime(seconds int) string {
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
