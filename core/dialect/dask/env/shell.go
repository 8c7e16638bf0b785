package env

import (
	"errors"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/confblame/confblame/core/dialect/shellword"
)

// shellFault is a line that a shell cannot read.
type shellFault struct {
	at     int
	reason string
}

// mostRetries bounds how often reading goes on after a fault, since each try may run to the end of the text.
const mostRetries = 8

// textCommands only print or search their arguments.
var textCommands = []string{"echo", "printf", "grep", "sed"}

// shell follows what commands do to the environment that a script's last command gets. It expands and runs nothing.
type shell struct {
	commandReader
	env    *envFile
	faults int

	exportsAll, exited bool
	exported           map[string]bool
	// functions are those that have not been called yet.
	functions map[string]func()
	// unsetAfter counts the assignments that had run when each variable was last unset.
	// maybeUnsetAfter does the same for an unset in a branch, a loop or a function.
	unsetAfter, maybeUnsetAfter map[string]int
	// latest is the offset of the latest statement of the top level.
	latest int
	ifLast []lastEffect
}

// placement is where in a script a statement stands.
type placement struct {
	reach      reach
	inFunction bool
	// oneCommand marks an assignment in front of a command.
	oneCommand bool
}

func (p placement) atBest(r reach) placement {
	p.reach = max(p.reach, r)
	return p
}

func newShell(env *envFile) *shell {
	return &shell{
		commandReader: newCommandReader(env.file), env: env,
		exported: map[string]bool{}, functions: map[string]func(){},
		unsetAfter: map[string]int{}, maybeUnsetAfter: map[string]int{},
	}
}

// read follows the command that starts at an offset, and returns where it ends.
func (s *shell) read(at int) int {
	parsed, err := s.parse(at)
	if err != nil {
		return s.fail(err)
	}
	for _, statement := range parsed.Stmts {
		if !s.exited {
			s.latest = s.offset(statement.Pos())
			s.follow(statement, placement{})
		}
	}
	return s.lineEnd
}

// fail keeps the first fault, and returns where to go on: the later variables are still the user's.
func (s *shell) fail(err error) int {
	fault := shellFault{s.base, err.Error()}
	if parseError := (syntax.ParseError{}); errors.As(err, &parseError) {
		fault = shellFault{s.offset(parseError.Pos), parseError.Text}
	}
	if s.env.fault == nil && !s.exited {
		s.env.fault = &fault
	}
	if s.faults++; s.faults > mostRetries {
		return s.lineEnd
	}
	return s.lineAfter(fault.at)
}

func (s *shell) follow(statement *syntax.Stmt, p placement) {
	if statement.Background || statement.Coprocess {
		p = p.atBest(confined)
	}
	switch command := statement.Cmd.(type) {
	case nil:
	case *syntax.CallExpr:
		s.call(command, p)
	case *syntax.DeclClause:
		s.declare(command, p)
	case *syntax.Block, *syntax.TimeClause:
		s.followInside(command, p)
	case *syntax.Subshell:
		s.followInside(command, p.atBest(confined))
	case *syntax.FuncDecl:
		if command.Name != nil {
			base, lineEnd := s.base, s.lineEnd
			s.functions[command.Name.Value] = func() {
				defer func(base, lineEnd int) { s.base, s.lineEnd = base, lineEnd }(s.base, s.lineEnd)
				s.base, s.lineEnd = base, lineEnd
				s.follow(command.Body, placement{reach: conditional, inFunction: true})
			}
		}
	case *syntax.IfClause: // a loop, as each elif nests one deeper
		for ; command != nil; command = command.Else {
			for _, inner := range slices.Concat(command.Cond, command.Then) {
				s.follow(inner, p.atBest(conditional))
			}
		}
	case *syntax.BinaryCmd:
		s.followChain(command, p)
	default:
		s.followInside(command, p.atBest(conditional))
	}
}

// followChain takes the commands before && to succeed, unless they are tests. It loops, as a chain nests to the left without limit.
func (s *shell) followChain(chain *syntax.BinaryCmd, p placement) {
	links := []*syntax.BinaryCmd{chain}
	isPipe := func(link *syntax.BinaryCmd) bool { return link.Op == syntax.Pipe || link.Op == syntax.PipeAll }
	for {
		left, isChain := links[len(links)-1].X.Cmd.(*syntax.BinaryCmd)
		if !isChain || isPipe(left) != isPipe(chain) {
			break
		}
		links = append(links, left)
	}
	if isPipe(chain) {
		p = p.atBest(confined)
	}
	previous := links[len(links)-1].X
	s.follow(previous, p)
	for _, link := range slices.Backward(links) {
		if link.Op == syntax.OrStmt || s.isTest(previous) {
			p = p.atBest(conditional)
		}
		previous = link.Y
		s.follow(previous, p)
	}
}

func (s *shell) isTest(statement *syntax.Stmt) bool {
	source := s.source(statement)
	return slices.ContainsFunc([]string{"[", "((", "! ", "test ", "false"}, func(start string) bool { return strings.HasPrefix(source, start) })
}

// followInside follows the statements of a compound command, but not those that only yield a word.
func (s *shell) followInside(command syntax.Command, p placement) {
	syntax.Walk(command, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Stmt:
			s.follow(n, p)
			return false
		case syntax.ArithmExpr, syntax.TestExpr:
			return false
		}
		return true
	})
}

func (s *shell) call(call *syntax.CallExpr, p placement) {
	forCommand := p
	forCommand.oneCommand = len(call.Args) > 0
	for _, assignment := range call.Assigns {
		if name := s.assign(assignment, forCommand, false); s.exportsAll && !forCommand.oneCommand && p.reach != confined {
			s.exported[name] = true
		}
	}
	if len(call.Args) == 0 {
		return
	}
	words := make([]string, len(call.Args))
	for i, argument := range call.Args {
		words[i] = argument.Lit()
	}
	if function := s.functions[words[0]]; function != nil {
		delete(s.functions, words[0])
		function()
	}
	start := s.offset(call.Args[0].Pos())
	command := s.env.file.Text[start:s.offset(call.End())]
	switch env := slices.Index(words, "env"); {
	case slices.Contains(textCommands, words[0]):
	case env >= 0:
		if slices.ContainsFunc(call.Args[env+1:], s.mayListVariables) {
			s.withhold(words[env+1:], start, p.atBest(conditional))
		} else {
			s.withhold(words[env+1:], start, p)
		}
		for _, argument := range call.Args[env+1:] {
			s.assign(&syntax.Assign{Naked: true, Value: argument}, forCommand, true)
		}
	case !s.env.noteHandedOn(start, command):
		s.env.noteMiss(start, command)
	}
	switch {
	case p.reach == confined:
	case words[0] == "exit", words[0] == "exec" && len(words) > 1:
		s.exited = s.exited || p.reach == passed
	case words[0] == "set":
		s.setOptions(words[1:])
	case words[0] == "unset" && !slices.Contains(words, "-f"):
		for _, argument := range call.Args[1:] {
			name, at := shellword.Read(argument, s.source).Text, s.offset(argument.Pos())
			if p.reach == conditional {
				s.maybeUnsetAfter[name] = len(s.env.variables)
				continue
			}
			s.unsetAfter[name], s.exported[name], s.env.unset = len(s.env.variables), false, append(s.env.unset, mention{at, name})
		}
	}
}

// mayListVariables reports whether an argument of `env` may hand back what its options take, as `$(env | grep DASK)` does.
func (s *shell) mayListVariables(argument *syntax.Word) bool {
	_, isOutput := argument.Parts[0].(*syntax.CmdSubst)
	return isOutput || strings.Contains(s.source(argument), "[@]}")
}

// everyName stands for all variables among those that are unset. No variable can have this name.
const everyName = "*"

// withhold notes the variables that the options of `env` take from its command.
func (s *shell) withhold(words []string, at int, p placement) {
	for len(words) > 0 && strings.HasPrefix(words[0], "-") {
		name := strings.TrimPrefix(strings.TrimPrefix(words[0], "--unset="), "-u")
		if (words[0] == "-u" || words[0] == "--unset") && len(words) > 1 {
			name, words = words[1], words[1:]
		} else if slices.Contains([]string{"-i", "-", "--ignore-environment"}, words[0]) {
			name = everyName
		}
		words = words[1:]
		unset, count := s.unsetAfter, len(s.env.variables)
		if p.reach == conditional {
			unset = s.maybeUnsetAfter
		}
		s.ifLast = append(s.ifLast, lastEffect{at, func() { unset[name] = count }})
	}
}

// lastEffect is what the command at an offset does to the result if no statement follows it.
type lastEffect struct {
	at    int
	apply func()
}

func (s *shell) setOptions(words []string) {
	for i, option := range words {
		if option == "" || option == "--" || !strings.ContainsRune("-+", rune(option[0])) {
			continue
		}
		if strings.Contains(option, "a") || i+1 < len(words) && words[i+1] == "allexport" {
			s.exportsAll = option[0] == '-'
		}
	}
}

func (s *shell) declare(clause *syntax.DeclClause, p placement) {
	exports, withdraws := clause.Variant.Value == "export" || s.exportsAll, false
	if clause.Variant.Value != "export" && p.inFunction {
		p = p.atBest(confined) // it is the function's own
	}
	name := ""
	for _, argument := range clause.Args {
		source := s.source(argument)
		switch {
		case strings.HasPrefix(source, "-"):
			exports = exports || strings.Contains(source, "x")
			withdraws = withdraws || clause.Variant.Value == "export" && strings.Contains(source, "n")
		case source == "+x":
			withdraws = true
		case strings.HasPrefix(source, "="):
			s.env.noteMiss(s.offset(clause.Pos()), name)
		default:
			if name = s.assign(argument, p, true); p.reach != confined && (exports || withdraws) {
				s.exported[name] = !withdraws
			}
		}
	}
}

// assign records NAME=value, and returns the name even if there is no value.
func (s *shell) assign(assignment *syntax.Assign, p placement, isArgument bool) string {
	value := shellword.Read(assignment.Value, s.source)
	v := variable{span: span{s.offset(assignment.Pos()), s.offset(assignment.End())}, value: value.Text, shell: true, placement: p}
	assigns := !assignment.Naked && assignment.Array == nil && assignment.Index == nil
	if assignment.Name != nil {
		v.name, v.nameAt = assignment.Name.Value, v.start
	} else if v.name, v.value, assigns = strings.Cut(v.value, "="); assigns {
		v.nameAt = v.start + strings.Index(s.source(assignment), v.name+"=") // a quote may come first
	}
	if assigns && v.nameAt < v.start { // a quote ends within the name
		s.env.noteMiss(v.start, v.name)
	}
	if !assigns || v.nameAt < v.start || !syntax.ValidName(v.name) {
		return v.name
	}
	if assignment.Append && assignment.Value == nil {
		return v.name
	}
	v.computed = value.Computed || assignment.Append || isArgument && expandsBraces(assignment.Value)
	if strings.HasPrefix(s.env.file.Text[v.end:], "\r\n") {
		v.value += "\r"
	}
	s.env.variables = append(s.env.variables, v)
	return v.name
}

// finish decides which assignments reach Dask, which depends on the lines after each.
func (s *shell) finish() {
	for _, effect := range s.ifLast {
		if effect.at >= s.latest {
			effect.apply()
		}
	}
	for i := range s.env.variables {
		v := &s.env.variables[i]
		if v.shell && i < max(s.maybeUnsetAfter[v.name], s.maybeUnsetAfter[everyName]) {
			v.reach = max(v.reach, conditional)
		}
		switch {
		case i < max(s.unsetAfter[v.name], s.unsetAfter[everyName]):
			v.reach = undone
		case v.oneCommand && v.start < s.latest:
			v.reach = confined
		case v.oneCommand && v.reach == confined:
			v.reach = passed
		case v.shell && !v.oneCommand && !s.exported[v.name]:
			v.reach = max(v.reach, notExported)
		}
	}
	slices.SortStableFunc(s.env.variables, func(a, b variable) int { return a.start - b.start })
}

// expandsBraces reports whether the shell makes several words of one, as it does of `{"a":1,"b":2}`.
func expandsBraces(w *syntax.Word) bool {
	if w == nil {
		return false
	}
	split := syntax.Word{Parts: slices.Clone(w.Parts)}
	syntax.SplitBraces(&split)
	return slices.ContainsFunc(split.Parts, func(part syntax.WordPart) bool { _, is := part.(*syntax.BraceExp); return is })
}
