// Package env reads DASK_ variables from the output of `env` or from a job script,
// makes a layer of them, checks and edits them, and writes a config as variables.
package env

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/dialect/dask/python"
	"github.com/confblame/confblame/core/lazy"
	"github.com/confblame/confblame/core/tree"
)

// span is a stretch of a file's text, in bytes.
type span struct{ start, end int }

// reach says whether an assignment gets to Dask.
type reach int

const (
	passed reach = iota
	// conditional is passed if its branch, loop or function runs.
	conditional
	notExported
	// confined holds only in a subshell, or for one command that is not the last.
	confined
	// undone is followed by an unset.
	undone
)

// variable is one assignment in an environment file.
type variable struct {
	span
	name, value string
	// nameAt is the name's offset. The value starts after its `=`.
	nameAt int
	// shell says that the value was unquoted as a shell does, and computed that it
	// holds something which the shell replaces, such as $SCRATCH.
	shell, computed bool
	placement
	// at and valuePos are nameAt and the value's start as positions. daskVariables sets them.
	at, valuePos tree.Pos
}

func (v variable) isDask() bool { return strings.HasPrefix(v.name, variablePrefix) }

func (v variable) isPassed() bool { return v.reach <= conditional }

// mention is a variable's name in a line that gives it no value.
type mention struct {
	at   int
	name string
}

// envFile is the output of `env` or `export -p`, or a job script. Its lists are in the order of the text.
type envFile struct {
	file      *tree.File
	variables []variable
	unset     []mention
	// misses are the tries at setting a DASK_ variable that fail, or that cannot be followed.
	misses []mention
	// fault is where a shell stops, if it does.
	fault *shellFault
}

var (
	bashShebang = lazy.Pattern(`^#!.*\b(ba|da|a|k|z)?sh\b`)
	// promptLine is a command copied from a terminal with its output: `(base) [me@login ~]$ env`.
	promptLine = lazy.Pattern(`^(\([^)]*\) *)?(\[[^\]]*\]|[\w.-]+[@:][^=]*?|-?\w*sh-[\d.]+|[~/][^=]*?)? ?[$%#>❯]( |$)`)
	// functionLine starts an exported function as env prints it, in any version of bash.
	functionLine = lazy.Pattern(`^[^\s=]+=\(\) \{`)
	exportLine   = lazy.Pattern(`^(export|unset|declare|typeset)[ \t]+[^=\s]`)
	// jobDirective gives the job variables from a comment: `#SBATCH --export=ALL,DASK_A=1`.
	jobDirective = lazy.Pattern(`^#(SBATCH|PBS|BSUB|\$)[ \t]`)
	assignedName = lazy.Pattern(`\b(DASK_\w+):?=`)
	// compoundLine does more than export, but may set a DASK_ variable or hide one in a here-document.
	compoundLine = lazy.Pattern(`\b(export|unset|declare|typeset|env)[ \t].*\bDASK_\w|^set -\w*a|[ \t]<<-?[ \t]*['"]?\w`)
)

// scanEnv reads a file as a script if it says that it is one or makes sense as one,
// and otherwise as a listing, in which a plain line is taken as env prints it.
func scanEnv(file *tree.File) envFile {
	if hasShellShebang(file) {
		return scanLines(file, true)
	}
	listing := scanLines(file, false)
	if !listing.mayBeScript() {
		return listing
	}
	script := scanLines(file, true)
	for i, v := range script.variables {
		// A whole line that a shell would not export is more likely one that env printed.
		if file.Pos(v.start).Column > 1 || v.reach != notExported && !v.oneCommand {
			continue
		}
		if v.isDask() {
			return listing
		}
		script.variables[i].reach = passed
	}
	if script.fault != nil {
		return listing
	}
	return script
}

// mayBeScript reports whether a listing has shell commands, and none of the variables that only a running shell has.
func (e envFile) mayBeScript() bool {
	if slices.ContainsFunc(e.variables, func(v variable) bool { return v.name == "_" || v.name == "SHLVL" }) {
		return false
	}
	for line := range strings.Lines(e.file.Text) {
		if line = strings.TrimLeft(line, " \t\uFEFF"); isCommand(line) || plainName(line) != "" && strings.Contains(line, "export "+variablePrefix) {
			return true
		}
	}
	return false
}

func isCommand(line string) bool {
	return plainName(line) == "" && (exportLine().MatchString(line) || compoundLine().MatchString(line))
}

func scanLines(file *tree.File, isScript bool) envFile {
	text := file.Text
	env := envFile{file: file}
	shell := newShell(&env)
	for at := file.LineStart(1); at < len(text); {
		var line string
		at, line = nextLine(text, at)
		end := at + len(line)
		switch {
		case isComment(line):
			if line != "" && jobDirective().MatchString(line) {
				env.noteHandedOn(at, line)
			}
		case isScript:
			end = shell.read(at)
		case isPrompt(line):
		case strings.Contains(line, "=() {") && functionLine().MatchString(line):
			end = functionEnd(text, end)
		case plainName(line) != "":
			v := plainVariable(text, at, line)
			env.variables, end = append(env.variables, v), v.end
		case isCommand(line):
			end = shell.read(at)
		default:
			env.noteMiss(at, line)
		}
		at = end
	}
	shell.finish()
	return env
}

// nextLine returns the first line from an offset on that is not blank, without its indent, and where that starts.
func nextLine(text string, from int) (int, string) {
	rest := strings.TrimLeft(text[from:], " \t\r\n")
	return len(text) - len(rest), rest[:python.LineLength(rest)]
}

func isComment(line string) bool { return line == "" || line[0] == '#' }

func isPrompt(line string) bool {
	return plainName(line) == "" && strings.ContainsAny(line, "$%#>❯") && promptLine().MatchString(line)
}

func hasShellShebang(file *tree.File) bool {
	return strings.HasPrefix(file.Line(1), "#!") && bashShebang().MatchString(file.Line(1))
}

// functionEnd returns the end of the line that closes a function's body. Where grep
// has kept only the function's first line there is none, and the body is empty.
func functionEnd(text string, firstLineEnd int) int {
	end := firstLineEnd
	for line := range strings.Lines(text[firstLineEnd:]) {
		end += len(line)
		if strings.TrimRight(line, "\r\n") == "}" {
			return end
		}
		if strings.HasPrefix(line, variablePrefix) || functionLine().MatchString(line) {
			break
		}
	}
	return firstLineEnd
}

// noteMiss records a failed try at a DASK_ variable: `DASK_A = 1`, `DASK_A: 1`, `setenv DASK_A 1`.
func (e *envFile) noteMiss(at int, command string) {
	before, rest, _ := strings.Cut(command, variablePrefix)
	if python.NameLength(rest) > 0 && slices.Contains([]string{"", "setenv", "set", "set -x", "ENV", "-", "$env:"}, strings.TrimSpace(before)) {
		e.misses = append(e.misses, mention{at, variablePrefix + rest[:python.NameLength(rest)]})
	}
}

// noteHandedOn records a command that has `DASK_A=1` among its arguments, as `eval` and
// `srun --export` do. It may well set the variable, so it must not be passed over in silence.
func (e *envFile) noteHandedOn(at int, command string) bool {
	if !strings.Contains(command, variablePrefix) {
		return false
	}
	match := assignedName().FindStringSubmatch(command)
	if match != nil {
		e.misses = append(e.misses, mention{at, match[1]})
	}
	return match != nil
}

func (e envFile) asWritten(v variable) string { return e.file.Text[v.start:v.end] }

// plainName returns the name in a line as env prints it, or "".
func plainName(line string) string {
	name, _, found := strings.Cut(line, "=")
	if !found || python.NameLength(name) == 0 || strings.ContainsAny(name, " \t\"'") {
		return ""
	}
	return name
}

func plainVariable(text string, at int, line string) variable {
	v := variable{span: span{at, at + len(line)}, nameAt: at}
	v.name, v.value, _ = strings.Cut(line, "=")
	if v.isDask() && v.value != "" && strings.ContainsRune(`[{("'`, rune(v.value[0])) {
		v.continueLiteral(text)
	}
	return v
}

// continueLiteral takes in the following lines if they complete a Python literal.
// env marks them in no way, so any other line may as well be a script's command.
func (v *variable) continueLiteral(text string) {
	ends := []int{v.end}
	joined := []byte(v.value)
	for at := v.end; at < len(text); {
		if at++; strings.HasPrefix(text[at-1:], "\r\n") {
			at++
		}
		line := text[at : at+python.LineLength(text[at:])]
		if code := strings.TrimLeft(line, " \t"); plainName(code) != "" || exportLine().MatchString(code) {
			break
		}
		at += len(line)
		ends, joined = append(ends, at), append(append(joined, '\n'), line...)
	}
	if literal, found := python.CutLiteral(string(joined)); found {
		v.value, v.end = literal, ends[strings.Count(literal, "\n")]
	}
}

// daskVariables returns the assignments that Dask sees, in order.
func (e envFile) daskVariables() []variable {
	var all []variable
	for _, v := range e.variables {
		if v.isDask() && v.isPassed() {
			v.at, v.valuePos = e.file.Pos(v.nameAt), e.file.Pos(v.nameAt+len(v.name)+1)
			all = append(all, v)
		}
	}
	return all
}
