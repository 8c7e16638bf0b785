package dask

import "strings"

// shellCommand returns the start of a line that exports or unsets variables, or "".
func shellCommand(line string) string {
	command := line[:nameLength(line)]
	arguments := strings.TrimLeft(line[len(command):], " \t")
	if len(command)+len(arguments) == len(line) {
		return ""
	}
	flags := strings.TrimPrefix(arguments, "-")
	exports := flags != arguments && strings.Contains(flags[:nameLength(flags)], "x")
	if command == "export" || command == "unset" || (command == "declare" || command == "typeset") && exports {
		return command
	}
	return ""
}

// shellReader unquotes words as a POSIX shell does. It expands and runs nothing.
type shellReader struct {
	text string
	at   int
	// unclosedAt is the offset of a quote or bracket that the text ends in, or -1.
	unclosedAt int

	word     []byte
	computed bool
}

// commands reads export and unset commands up to the end of their line.
func (r *shellReader) commands(s *statement) {
	for command := shellCommand(r.text[r.at:]); command != ""; command = shellCommand(r.text[r.at:]) {
		if r.at += len(command); command == "unset" && s.unset == nil {
			s.unset = map[string]int{}
		}
		for r.skipBlanks(); r.at < len(r.text) && !r.atAny("\r\n;&|<>#"); r.skipBlanks() {
			start := r.at
			r.readWord()
			name, value, assigns := strings.Cut(string(r.word), "=")
			nameAt := strings.Index(r.text[start:r.at], name+"=") // a quote may come first
			switch {
			case command == "unset":
				if strings.HasPrefix(name, variablePrefix) && nameLength(name) == len(name) {
					s.unset[name] = start
				}
			case !assigns:
				s.exported = append(s.exported, name)
			case nameAt >= 0:
				s.variables = append(s.variables, variable{
					span: span{start, r.at}, name: name, value: value, nameAt: start + nameAt, shell: true, computed: r.computed,
				})
			}
		}
		for r.atAny(";& \t") {
			r.at++
		}
	}
	s.end = r.at + lineLength(r.text[r.at:])
}

func (r *shellReader) atAny(bytes string) bool {
	return r.at < len(r.text) && strings.IndexByte(bytes, r.text[r.at]) >= 0
}

func (r *shellReader) take(prefix string) bool {
	found := strings.HasPrefix(r.text[r.at:], prefix)
	if found {
		r.at += len(prefix)
	}
	return found
}

func (r *shellReader) takeContinuation() bool {
	return r.take("\\\n") || r.take("\\\r\n") || r.take("\\\r")
}

func (r *shellReader) skipBlanks() {
	for r.take(" ") || r.take("\t") || r.takeContinuation() {
		continue
	}
}

// keep adds the next byte to the word. Any line end counts as LF, so that a file gives the same values with each.
func (r *shellReader) keep() {
	if r.take("\r\n") || r.take("\r") {
		r.word = append(r.word, '\n')
	} else if r.at < len(r.text) {
		r.word = append(r.word, r.text[r.at])
		r.at++
	}
}

func (r *shellReader) readWord() {
	r.word, r.computed = r.word[:0], false
	for r.at < len(r.text) && !r.atAny(" \t\r\n;&|<>") {
		start := r.at
		switch {
		case r.takeContinuation():
		case r.take(`\`):
			r.keep()
		case r.take("'"):
			r.until("'", start, r.keep)
		case r.take("$'"):
			r.ansiQuoted(start)
		case r.take(`"`):
			r.until(`"`, start, r.doubleQuotedByte)
		default:
			r.computed = r.computed || r.atAny("~") && r.text[r.at-1] == '='
			r.keepOrExpansion()
		}
	}
}

// until repeats step up to and past the closing text.
func (r *shellReader) until(closing string, opened int, step func()) {
	for !r.take(closing) {
		if r.at == len(r.text) {
			r.unclosedAt = opened
			return
		}
		step()
	}
}

func (r *shellReader) doubleQuotedByte() {
	switch {
	case r.takeContinuation():
	case r.take(`\`):
		if !r.atAny("$`\"\\") {
			r.word = append(r.word, '\\')
		}
		r.keep()
	default:
		r.keepOrExpansion()
	}
}

// ansiQuoted reads the rest of $'...', which bash and zsh print for values with control characters.
func (r *shellReader) ansiQuoted(opened int) {
	r.until("'", opened, func() {
		if !r.take(`\`) {
			r.keep()
			return
		}
		code, length, ok := escapeCode(r.text[r.at:], true)
		switch {
		case r.take("e") || r.take("E"):
			r.word = append(r.word, '\x1b')
		case ok && length > 0:
			r.word, r.at = append(r.word, byte(code)), r.at+length
		default:
			r.word = append(r.word, '\\')
		}
	})
}

// keepOrExpansion keeps one byte, or all of ${...}, $(...) or `...` as it is written.
func (r *shellReader) keepOrExpansion() {
	start := r.at
	if !r.atAny("$`") {
		r.keep()
		return
	}
	r.keep()
	switch {
	case r.text[start] == '`':
		r.until("`", start, r.keep)
		r.word = append(r.word, '`')
	case r.atAny("({"):
		r.keepBracketed(start)
	case r.at == len(r.text) || !isNameByte(r.text[r.at]) && !r.atAny("$?!#@*-"):
		return
	}
	r.computed = true
}

func (r *shellReader) keepBracketed(opened int) {
	for depth := 0; r.at < len(r.text); {
		if r.atAny("({") {
			depth++
		} else if r.atAny(")}") {
			depth--
		}
		if r.keep(); depth == 0 {
			return
		}
	}
	r.unclosedAt = opened
}

// shellQuote returns one word that a POSIX shell reads as text, expanding nothing.
func shellQuote(text string) string {
	if text != "" && !strings.ContainsFunc(text, func(r rune) bool {
		return r > 127 || !isNameByte(byte(r)) && !strings.ContainsRune("./:@%+,-", r)
	}) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
