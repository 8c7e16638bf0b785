package dask

import (
	"maps"
	"strings"
	"unicode/utf8"

	"github.com/confblame/confblame/core/tree"
)

const variablePrefix = "DASK_"

// span is a stretch of a file's text, in bytes.
type span struct{ start, end int }

// variable is one assignment in an environment file.
type variable struct {
	span
	name, value string
	// nameAt is the name's offset. The value starts after its `=`.
	nameAt int
	// shell says that the value was unquoted as a shell does, and computed that it
	// holds something which the shell replaces, such as $SCRATCH.
	shell, computed bool
	// at and valuePos are nameAt and the value's start as positions. daskVariables sets them.
	at, valuePos tree.Pos
}

func (v variable) isDask() bool { return strings.HasPrefix(v.name, variablePrefix) }

// statement is one line of an environment file, or several where a value goes on.
type statement struct {
	span
	variables []variable
	// unset has the offset at which each DASK_ variable is last unset.
	unset map[string]int
	// exported are the names that it exports without giving them a value.
	exported []string
}

func (s statement) unsets(v variable) bool { return v.start < s.unset[v.name] }

// envFile is the output of `env` or `export -p`, or a job script.
type envFile struct {
	file *tree.File
	// statements leaves out blank lines and comments. One that has no effect is a line that was not understood.
	statements []statement
	// unclosedAt is the offset of a quote or bracket that never closes, or -1.
	unclosedAt int
}

func scanEnv(file *tree.File) envFile {
	text := file.Text
	env := envFile{file: file, unclosedAt: -1}
	for at := file.LineStart(1); at < len(text); {
		at = len(text) - len(strings.TrimLeft(text[at:], " \t\r\n"))
		line := text[at : at+lineLength(text[at:])]
		s := statement{span: span{at, at + len(line)}}
		switch {
		case line == "" || line[0] == '#':
			at = s.end
			continue
		case shellCommand(line) != "":
			shell := shellReader{text: text, at: at, unclosedAt: -1}
			shell.commands(&s)
			env.unclosedAt = shell.unclosedAt
		case strings.HasPrefix(line, "BASH_FUNC_") && strings.Contains(line, "=() {"):
			// env prints a function's body, whose lines set nothing.
			body, _, _ := strings.Cut(text[at:], "\n}")
			s.end = min(at+len(body)+len("\n}"), len(text))
			s.variables = []variable{{name: "BASH_FUNC_", nameAt: at}}
		case plainName(line) != "":
			s.variables = []variable{plainVariable(text, at, line)}
			s.end = s.variables[0].end
		}
		env.statements = append(env.statements, s)
		at = s.end
	}
	return env
}

// plainName returns the name in a line as env prints it, or "".
func plainName(line string) string {
	name, _, found := strings.Cut(line, "=")
	if !found || nameLength(name) == 0 || strings.ContainsAny(name, " \t\"'") {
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
		line := text[at : at+lineLength(text[at:])]
		if code := strings.TrimLeft(line, " \t"); plainName(code) != "" || shellCommand(code) != "" {
			break
		}
		at += len(line)
		ends, joined = append(ends, at), append(append(joined, '\n'), line...)
	}
	reader := literalReader{rest: string(joined)}
	if reader.expression() == nil || reader.rest != "" && reader.rest[0] != '\n' {
		return
	}
	v.value = string(joined[:len(joined)-len(reader.rest)])
	v.end = ends[strings.Count(v.value, "\n")]
}

// daskVariables returns the assignments that Dask sees, in order.
func (e envFile) daskVariables() []variable {
	lastUnset := map[string]int{}
	for _, s := range e.statements {
		maps.Copy(lastUnset, s.unset)
	}
	var all []variable
	// Columns are counted on from the last variable, as one line may hold any number of them.
	offset, at := 0, tree.Pos{}
	advance := func(to int) tree.Pos {
		if passed := e.file.Text[offset:to]; at.Line == 0 || lineLength(passed) < len(passed) {
			at = e.file.Pos(to)
		} else {
			at.Column += int32(utf8.RuneCountInString(passed))
		}
		offset = to
		return at
	}
	for _, s := range e.statements {
		for _, v := range s.variables {
			if v.isDask() && v.nameAt >= lastUnset[v.name] {
				v.at, v.valuePos = advance(v.nameAt), advance(v.nameAt+len(v.name)+1)
				all = append(all, v)
			}
		}
	}
	return all
}
