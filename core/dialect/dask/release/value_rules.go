package release

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/dask/python"
	"github.com/confblame/confblame/core/dialect/dask/units"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
)

// warn reports a value that Dask accepts, with a surprising effect.
func warn(c *shape.Checker, n *tree.Node, code *check.Code, title, detail string) *check.Problem {
	problem := c.Report(shape.Never, n, code, title, detail)
	problem.Label, problem.OnValue = strings.ReplaceAll(code.Name, "-", " "), n.IsScalar()
	if code == check.ReadAs {
		problem.Label = "misread"
	}
	return problem
}

// refuse reports a value on which Dask fails when it comes to use it. wanted completes "must be".
func refuse(c *shape.Checker, n *tree.Node, wanted, detail string) *check.Problem {
	code := check.WrongType
	if isTextOrNumber(n) {
		code = check.BadValue
	}
	problem := warn(c, n, code, "`"+n.Key+"` must be "+wanted+", not "+check.Describe(n.Kind, n.Text), detail)
	problem.Severity = check.Error
	return problem
}

func isTextOrNumber(n *tree.Node) bool {
	return n.Kind == tree.String || n.IsNumber()
}

// unquoted returns the number that a string spells, or "".
func unquoted(n *tree.Node) string {
	number, ok := python.Float(n.Text)
	switch {
	case n.Kind != tree.String || !ok || math.IsNaN(number):
		return ""
	case number == math.Trunc(number) && math.Abs(number) < 1e15:
		return strconv.FormatInt(int64(number), 10)
	}
	return tree.FormatFloat(number)
}

// unless applies a rule only to the values that fail a test.
func unless(test func(*tree.Node) bool, rule shape.Rule) shape.Rule {
	return func(c *shape.Checker, n *tree.Node) {
		if !test(n) {
			rule(c, n)
		}
	}
}

func equalsFalse(n *tree.Node) bool {
	return n.Kind != tree.String && n.IsScalar() && python.IsEmpty(n)
}

// isUsedAsItIs is for a key whose value Dask converts only if it is a string.
func isUsedAsItIs(n *tree.Node) bool { return n.IsScalar() && n.Kind != tree.String }

// meansOff reports whether a value is one of the ways in which people turn something off.
func meansOff(n *tree.Node) bool {
	return n.Kind == tree.Null || python.IsFalse(n) ||
		n.Kind == tree.String && slices.Contains([]string{"none", "null", "false", "no", "off"}, strings.ToLower(n.Text))
}

// orOff lets a rule's key be turned off by one value, and leads the other ways of saying so to it.
func orOff(kind tree.Kind, off string, rule shape.Rule) shape.Rule {
	return func(c *shape.Checker, n *tree.Node) {
		if n.Kind == kind && n.Text == off {
			return
		}
		before := len(c.Problems)
		if rule(c, n); len(c.Problems) > before && meansOff(n) {
			c.Problems[before].Detail += " To leave it off, write `" + off + "`."
			c.Problems[before].OfferValue(off, true)
		}
	}
}

func orNull(rule shape.Rule) shape.Rule  { return orOff(tree.Null, "null", rule) }
func orFalse(rule shape.Rule) shape.Rule { return orOff(tree.Bool, "false", rule) }

func byteSize(c *shape.Checker, n *tree.Node) {
	switch {
	case n.Kind == tree.Int, n.Kind == tree.Float && python.IsFinite(n.Text), n.Kind == tree.String && units.IsByteSize(n.Text):
	case n.Kind == tree.Bool:
		warn(c, n, check.WrongType, "`"+n.Key+"` is a size, not a switch", "Dask takes false as 0 bytes and true as 1 byte.")
	default:
		refuse(c, n, "a size", "Dask fails when it reads the size. It takes a number of bytes, or a number with a unit such as `MB`, `GB` or `GiB`.").
			OfferValue(python.AsYAML(units.MeantSize(n.Text)), true)
	}
}

func duration(c *shape.Checker, n *tree.Node) {
	number, isNumber := n.Number()
	switch trimmed := strings.TrimSpace(n.Text); {
	case isNumber && !math.Signbit(number) && python.IsFinite(n.Text):
	case n.Kind != tree.String || !units.IsDuration(n.Text):
		refuse(c, n, "a duration", "Dask fails when it reads the duration. It takes one number and one unit, such as `500ms`, `30s`, `5m` or `2 hours`.").
			OfferValue(python.AsYAML(units.MeantDuration(n.Text)), true)
	case strings.HasPrefix(trimmed, "."):
		warn(c, n, check.ReadAs, "`"+check.Shorten(trimmed)+"` is read as `1"+check.Shorten(trimmed)+"`", "Dask puts a 1 before a duration that starts with no digit.").
			OfferValue(python.AsYAML("0"+trimmed), true)
	}
}

func durationWithUnit(c *shape.Checker, n *tree.Node) {
	before := len(c.Problems)
	duration(c, n)
	if _, unit := units.Split(n.Text); len(c.Problems) == before && unit == "" {
		refuse(c, n, "a duration with a unit", "For this key Dask assumes no unit, so workers fail to start.").OfferValue(python.AsYAML(n.Text+"s"), false)
	}
}

func fraction(c *shape.Checker, n *tree.Node) {
	switch number, isNumber := n.Number(); {
	case number > 1:
		problem := warn(c, n, check.BadValue, "`"+n.Key+"` is "+check.Shorten(n.Text)+" times the memory limit",
			"It is a fraction. Dask accepts one above 1, but a worker within its limit never reaches it.")
		if number >= 10 && number <= 100 {
			problem.OfferValue(tree.FormatFloat(number/100), false)
		}
	case isNumber && number <= 0:
		warn(c, n, check.BadValue, "`"+n.Key+"` is reached at once", "Every worker uses more memory than that. Only `false` turns it off.").
			OfferValue("false", false)
	case n.Kind == tree.Bool:
		warn(c, n, check.WrongType, "`"+n.Key+"` is a fraction, not a switch", "Dask takes true as 1, the whole memory limit.")
	case !isNumber:
		meant := unquoted(n)
		if digits, isPercent := strings.CutSuffix(n.Text, "%"); isPercent && python.IsFinite(digits) {
			percent, _ := python.Float(digits)
			meant = tree.FormatFloat(percent / 100)
		}
		refuse(c, n, "a fraction or false", "Dask compares it with a number, so a worker's memory management fails with an error.").OfferValue(meant, true)
	}
}

// aboveZero takes a positive number, which to Python true is too.
func aboveZero(c *shape.Checker, n *tree.Node, wanted, consequence string) {
	if number, _ := n.Number(); number > 0 || n.Kind == tree.Bool && !python.IsFalse(n) {
		return
	}
	problem := refuse(c, n, wanted, consequence)
	if number, _ := python.Float(n.Text); number > 0 {
		problem.OfferValue(unquoted(n), true)
	}
}

func saturation(c *shape.Checker, n *tree.Node) {
	if n.Text != "inf" && n.Text != ".nan" {
		aboveZero(c, n, "a number above 0 or `.inf`", "The scheduler refuses to start.")
	}
}

// oneOf takes the choices as YAML reads them, so `null` and `1.2` are no strings.
func oneOf(consequence string, choices ...string) shape.Rule {
	return func(c *shape.Checker, n *tree.Node) {
		var problem *check.Problem
		switch listed := slices.Contains(choices, n.Text); {
		case listed && (n.Kind != tree.String || python.AsYAML(n.Text) == n.Text):
			return
		case !listed && isTextOrNumber(n):
			problem = c.WrongChoice(n, shape.Never, choices)
			problem.Severity, problem.Detail = check.Error, consequence+" "+problem.Detail
		default:
			if problem = refuse(c, n, check.CodeSeries(choices, "or"), consequence); listed {
				problem.OfferValue(n.Text, true) // without its quotes
			}
		}
		for _, off := range []string{"null", "false"} {
			if meansOff(n) && slices.Contains(choices, off) {
				problem.OfferValue(off, true)
			}
		}
	}
}

var schedulerNames = []string{
	"threads", "threading", "processes", "multiprocessing", "synchronous", "sync", "single-threaded", "distributed", "dask.distributed",
}

func (r *Release) schedulerName(c *shape.Checker, n *tree.Node) {
	const consequence, meant = "Every `compute()` that names no scheduler of its own fails.", "distributed.scheduler"
	switch {
	case python.IsEmpty(n), n.Kind == tree.String && slices.Contains(schedulerNames, strings.ToLower(n.Text)):
	case n.Kind == tree.Map:
		problem := refuse(c, n, "a name such as `threads`", consequence+" The scheduler's settings belong under `distributed`.")
		problem.Suggestion, problem.Label = meant, "wrong parent"
		fits := !slices.ContainsFunc(n.Children, func(key *tree.Node) bool { return !r.IsKnown(PathOf(meant + "." + key.Key)) })
		OfferMove(problem, "Move under `distributed`", PathOf(meant), fits)
	default:
		orNull(oneOf(consequence, schedulerNames...))(c, n)
	}
}

func pickle(c *shape.Checker, n *tree.Node) {
	if python.IsFalse(n) {
		problem := warn(c, n, check.BadValue, "Pickling can no longer be turned off", "The scheduler refuses to start.")
		problem.Severity = check.Error
		problem.OfferRemoval(false)
	}
}

func likeNumber(c *shape.Checker, n *tree.Node) {
	if n.Kind == tree.String {
		warn(c, n, check.WrongType, "`"+n.Key+"` is "+check.Describe(n.Kind, n.Text)+", not a number",
			"Dask does not convert it, so the code that uses it fails or does something else.").OfferValue(unquoted(n), true)
	}
}

func likeSwitch(c *shape.Checker, n *tree.Node) {
	if n.Kind == tree.String && (meansOff(n) || n.Text == "0") {
		warn(c, n, check.ReadAs, "`"+n.Key+"` is "+check.Describe(n.Kind, n.Text)+", which counts as true",
			"Dask does not convert it, and to Python any string that is not empty is true.").OfferValue("false", true)
	}
}

// variableIn returns the first `$NAME` or `${NAME}` of a text as `$NAME`, or "".
func variableIn(text string) string {
	for _, rest := range strings.Split(text, "$")[1:] {
		rest = strings.TrimPrefix(rest, "{")
		if length := python.NameLength(rest); length > 0 && !unicode.IsDigit(rune(rest[0])) {
			return "$" + rest[:length]
		}
	}
	return ""
}

// unexpanded doubts a variable, or a leading ~, that its reader takes as it stands. The value may be nil.
func unexpanded(detail string) shape.Rule {
	return func(c *shape.Checker, n *tree.Node) {
		if !n.Is(tree.String) {
			return
		}
		name := variableIn(n.Text)
		if strings.HasPrefix(n.Text, "~") {
			name = "~"
		}
		if name != "" {
			warn(c, n, check.Unexpanded, "Nothing expands `"+check.Shorten(name)+"` here", detail)
		}
	}
}

var logLevels = []string{"debug", "info", "warning", "warn", "error", "critical", "fatal", "notset"}

// CheckLogging checks the one `logging` entry that distributed reads.
func CheckLogging(c *shape.Checker, logging *tree.Node) {
	const consequence = "`import distributed` fails."
	if logging.IsScalar() && logging.Text != "" {
		refuse(c, logging, "a mapping of loggers to levels", consequence).OfferRemoval(logging.Kind == tree.Null)
	}
	for _, level := range logging.Entries() {
		if level.Kind != tree.Int && level.Kind != tree.Bool && !slices.Contains(logLevels, strings.ToLower(level.Text)) {
			oneOf(consequence, logLevels...)(c, level)
		}
	}
}
