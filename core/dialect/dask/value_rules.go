package dask

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/tree"
)

// fault is what a rule has against a value.
type fault struct {
	severity      check.Severity
	code          *check.Code
	title, detail string
	// meant is the value to write instead, if there is one; safe says that no other is plausible.
	meant *tree.Node
	safe  bool
}

// rule judges a winning value. It returns nil for a good one.
type rule func(n *tree.Node) *fault

// refused starts a fault for a value on which Dask fails. wanted completes "must be".
func refused(n *tree.Node, wanted, detail string) *fault {
	code := check.WrongType
	if n.Kind == tree.String || n.Kind == tree.Int || n.Kind == tree.Float {
		code = check.BadValue
	}
	return &fault{severity: check.Error, code: code, detail: detail,
		title: "`" + n.Key + "` must be " + wanted + ", not " + describe(n.Kind, n.Text)}
}

func doubted(code *check.Code, title, detail string) *fault {
	return &fault{severity: check.Warning, code: code, title: title, detail: detail}
}

func (f *fault) suggest(meant *tree.Node, safe bool) *fault {
	f.meant, f.safe = meant, safe
	return f
}

func text(s string) *tree.Node {
	if s == "" {
		return nil
	}
	return newScalar(tree.String, s)
}

// meansOff reports whether a value is one of the ways in which people turn something off.
func meansOff(n *tree.Node) bool {
	return n.Kind == tree.Null || isFalse(n) ||
		n.Kind == tree.String && slices.Contains([]string{"none", "null", "false", "no", "off"}, strings.ToLower(n.Text))
}

// orOff lets a rule's key be turned off by one value, and leads the other ways of saying so to it.
func orOff(kind tree.Kind, off string, otherwise rule) rule {
	return func(n *tree.Node) *fault {
		if n.Kind == kind && n.Text == off {
			return nil
		}
		f := otherwise(n)
		if f != nil && meansOff(n) {
			f.detail += " To leave it off, write `" + off + "`."
			f.suggest(newScalar(kind, off), true)
		}
		return f
	}
}

func orNull(otherwise rule) rule  { return orOff(tree.Null, "null", otherwise) }
func orFalse(otherwise rule) rule { return orOff(tree.Bool, "false", otherwise) }

// unquoted returns the number that a string spells, or nil.
func unquoted(n *tree.Node) *tree.Node {
	number, ok := pythonFloat(n.Text)
	switch {
	case n.Kind != tree.String || !ok || math.IsNaN(number):
		return nil
	case number == math.Trunc(number) && math.Abs(number) < 1e15:
		return newScalar(tree.Int, strconv.FormatInt(int64(number), 10))
	}
	return newScalar(tree.Float, tree.FormatFloat(number))
}

func byteSize(n *tree.Node) *fault {
	switch {
	case n.Kind == tree.Int, n.Kind == tree.Float && isFinite(n.Text), n.Kind == tree.String && isByteSize(n.Text):
		return nil
	case n.Kind == tree.Bool:
		return doubted(check.WrongType, "`"+n.Key+"` is a size, not a switch", "Dask takes false as 0 bytes and true as 1 byte.")
	}
	return refused(n, "a size", "Dask fails when it reads the size. It takes a number of bytes, or a number with a unit such as `MB`, `GB` or `GiB`.").
		suggest(text(withDaskUnit(n.Text, spokenSizes)), true)
}

// sizeIfText is for a key that Dask uses as it is unless it is a string.
func sizeIfText(n *tree.Node) *fault {
	if n.IsScalar() && n.Kind != tree.String {
		return nil
	}
	return byteSize(n)
}

func duration(n *tree.Node) *fault {
	if number, ok := n.Number(); ok && !math.Signbit(number) && isFinite(n.Text) {
		return nil
	}
	if n.Kind == tree.String && isDuration(n.Text) {
		if trimmed := strings.TrimSpace(n.Text); trimmed[0] == '.' {
			return doubted(check.ReadAs, "`"+shorten(trimmed)+"` is read as `1"+shorten(trimmed)+"`", "Dask puts a 1 before a duration that starts with no digit.").
				suggest(text("0"+trimmed), true)
		}
		return nil
	}
	f := refused(n, "a duration", "Dask fails when it reads the duration. It takes one number and one unit, such as `500ms`, `30s`, `5m` or `2 hours`.")
	seconds, isClock := clockSeconds(n.Text)
	if sum, err := time.ParseDuration(strings.ReplaceAll(n.Text, " ", "")); err == nil && sum > 0 && sum%time.Second == 0 {
		seconds, isClock = int(sum/time.Second), true
	}
	if isClock {
		return f.suggest(text(strings.ReplaceAll(spokenTime(seconds), " ", "")), true)
	}
	return f.suggest(text(withDaskUnit(n.Text, spokenTimes)), true)
}

func durationWithUnit(n *tree.Node) *fault {
	f := duration(n)
	if _, unit := splitUnit(n.Text); f == nil && unit == "" {
		return refused(n, "a duration with a unit", "For this key Dask assumes no unit, so workers fail to start.").suggest(text(n.Text+"s"), false)
	}
	return f
}

func fraction(n *tree.Node) *fault {
	number, isNumber := n.Number()
	switch {
	case number > 1:
		f := doubted(check.BadValue, "`"+n.Key+"` is "+shorten(n.Text)+" times the memory limit",
			"It is a fraction. Dask accepts one above 1, but a worker within its limit never reaches it.")
		if number >= 10 && number <= 100 {
			f.suggest(newScalar(tree.Float, tree.FormatFloat(number/100)), false)
		}
		return f
	case isNumber && number <= 0:
		return doubted(check.BadValue, "`"+n.Key+"` is reached at once", "Every worker uses more memory than that. Only `false` turns it off.").
			suggest(newScalar(tree.Bool, "false"), false)
	case n.Kind == tree.Bool:
		return doubted(check.WrongType, "`"+n.Key+"` is a fraction, not a switch", "Dask takes true as 1, the whole memory limit.")
	case isNumber:
		return nil
	}
	f := refused(n, "a fraction or false", "Dask compares it with a number, so a worker's memory management fails with an error.")
	if digits, isPercent := strings.CutSuffix(n.Text, "%"); isPercent && isFinite(digits) {
		percent, _ := pythonFloat(digits)
		return f.suggest(newScalar(tree.Float, tree.FormatFloat(percent/100)), true)
	}
	return f.suggest(unquoted(n), true)
}

func saturation(n *tree.Node) *fault {
	if number, ok := n.Number(); ok && !(number <= 0) || n.Text == "inf" || n.Kind == tree.Bool && !isFalse(n) {
		return nil
	}
	f := refused(n, "a number above 0 or `.inf`", "The scheduler refuses to start.")
	if number, _ := unquoted(n).Number(); number > 0 {
		f.suggest(unquoted(n), true)
	}
	return f
}

// oneOf takes the listed strings, and the null or false that the list names.
func oneOf(consequence string, choices ...string) rule {
	return func(n *tree.Node) *fault {
		spellsWord := n.Kind == tree.String && (n.Text == "null" || n.Text == "false" || isFinite(n.Text))
		if slices.Contains(choices, n.Text) && !spellsWord {
			return nil
		}
		f := refused(n, "one of `"+strings.Join(choices, "`, `")+"`", consequence)
		nearest, sure := check.Nearest(n.Text, choices)
		for _, off := range []string{"null", "false"} {
			if meansOff(n) && slices.Contains(choices, off) {
				nearest, sure = off, true
			}
		}
		if kind, canonical, _ := Syntax.Resolve(nearest); nearest != "" {
			f.suggest(newScalar(kind, canonical), sure)
		}
		return f
	}
}

var schedulerNames = []string{
	"threads", "threading", "processes", "multiprocessing", "synchronous", "sync", "single-threaded", "distributed", "dask.distributed",
}

func schedulerName(n *tree.Node) *fault {
	const consequence = "Every `compute()` that names no scheduler of its own fails."
	switch {
	case isEmpty(n), n.Kind == tree.String && slices.Contains(schedulerNames, strings.ToLower(n.Text)):
		return nil
	case n.Kind == tree.Map:
		return refused(n, "a name such as `threads`", consequence+" The scheduler's settings belong under `distributed`.")
	}
	return orNull(oneOf(consequence, schedulerNames...))(n)
}

func pickle(n *tree.Node) *fault {
	if !isFalse(n) {
		return nil
	}
	return &fault{severity: check.Error, code: check.BadValue, title: "Pickling can no longer be turned off", detail: "The scheduler refuses to start."}
}

// likeDefault doubts a string where Dask, which converts nothing, has a switch or a number.
func likeDefault(n, builtIn *tree.Node) *fault {
	switch {
	case n.Kind != tree.String:
	case builtIn.Kind == tree.Bool && n.Text != "" && (meansOff(n) || n.Text == "0"):
		return doubted(check.ReadAs, "`"+n.Key+"` is "+describe(n.Kind, n.Text)+", which counts as true",
			"Dask does not convert it, and to Python any string that is not empty is true.").suggest(newScalar(tree.Bool, "false"), true)
	case builtIn.Kind == tree.Int, builtIn.Kind == tree.Float:
		f := doubted(check.WrongType, "`"+n.Key+"` is "+describe(n.Kind, n.Text)+", not a number",
			"Dask does not convert it, so the code that uses it fails or does something else.")
		return f.suggest(unquoted(n), true)
	}
	return nil
}
