package redact

import (
	"strings"

	"github.com/confblame/confblame/core/lazy"
)

// reach bounds a look around a name, so that a long line is not read once for each of its names.
const reach = 200

// inAssignments finds the values in `NAME=value`, `name: value`, `"name": "value"` and `<name>value</name>`.
func (f *finder) inAssignments(text span) {
	// pairName is the name in `key=API_TOKEN`, which the next `value` belongs to.
	pairName := ""
	// secrets is the last mapping that has a secret's name.
	var secrets finding
	for at := text.start; at < text.end; {
		name := span{text.passage, at, at}
		for name.end < text.end && isNameByte(text.text[name.end]) {
			name.end++
		}
		if at = max(name.end, at+1); name.start == name.end {
			continue
		}
		after := span{text.passage, name.end, text.end}
		if strings.HasPrefix(after.String(), ">") && strings.HasSuffix(text.text[:name.start], "<") {
			f.named(name.String(), after.from(1).until("<\r\n"))
		}
		start, isAssigned := valueStart(after)
		if !isAssigned || strings.HasSuffix(text.text[:name.end], "$"+folderOrPassword) { // as in `$PWD:src`
			continue
		}
		key := name.String()
		if key == "value" && pairName != "" {
			key, pairName = pairName, ""
		} else if name.end < secrets.end && !labels.has(key) && strengthOf(key) == harmless {
			key = secrets.reason
		}
		near := start.first(reach)
		value := quotedOr(near, " \t\r\n,;}")
		if pairKeys.has(key) && strengthOf(value.String()) > doubtful {
			pairName = value.String()
			continue
		}
		if strengthOf(key) == harmless && !isHook(key) {
			f.named(key, value)
			continue
		}
		// Only a secret is read to its end, since the search then goes on behind it.
		before := span{text.passage, text.start, name.start}
		if value = assignedValue(before, name, near); holdsSecret(key, value.String()) && !isMapping(value.String()) {
			value = assignedValue(before, name, start)
		}
		if !isMapping(value.String()) {
			at = f.inAssigned(key, value)
		} else if isSecretNoun(key) {
			secrets = finding{span: span{text.passage, value.start, text.end}.until("}"), reason: key}
		}
	}
}

// inAssigned marks a value, and returns where the search goes on.
func (f *finder) inAssigned(name string, value span) (next int) {
	if strings.HasPrefix(value.String(), "[") && strings.HasSuffix(value.String(), "]") {
		for _, item := range value.trim("[]").split(",") {
			f.named(name, item.trim(" ").unquoted())
		}
		return value.end
	}
	if comment := strings.Index(value.String(), " #"); comment >= 0 && holdsSecret(name, value.String()) {
		f.inAside(value.from(comment+len(" #")), name)
		value = value.sub(0, comment).trim(" \t")
	}
	if f.named(name, value); !holdsSecret(name, value.String()) {
		return value.until(" \t,;&").end
	}
	// The other words may be a command, or the first a scheme, as in `Bearer abc`.
	if !strings.Contains(value.String(), "{{") {
		f.inDistinctiveWords(value, name)
	}
	return value.end
}

var collection = lazy.Pattern(`^(\{\s*\\?["']?[\w.-]+\\?["']?:[\s"'\\]|\[\s*\\?["'{])`)

func isCollection(value string) bool { return collection().MatchString(value) }
func isMapping(value string) bool    { return isCollection(value) && value[0] == '{' }

// valueStart takes the text after a name, and returns it from where its value starts.
func valueStart(after span) (start span, isAssigned bool) {
	sign := after.trimLeft(`\"']`).trimLeft(" \t")
	value := sign.trimLeft(":=")
	if strings.HasPrefix(sign.String(), "=>") {
		value = sign.from(len("=>"))
	}
	start = value.trimLeft(" \t")
	text := start.String()
	if sign.start == value.start || text == "" || text[0] == '\r' || text[0] == '\n' || strings.HasPrefix(sign.String(), "://") {
		return start, false
	}
	return start, !blockHeader().MatchString(text[:min(len(text), len("|2-\n"))])
}

var (
	blockHeader = lazy.Pattern(`^[|>][-+\d]{0,2}(\s|$)`)
	// templateStart matches a word up to the end of a `{{ template }}` in it, whose spaces do not end the word.
	templateStart = lazy.Pattern(`^[\w=$]{0,64}\{\{[^{}\r\n]*\}\}`)
	// nextStatement ends a value of several words.
	nextStatement = lazy.Pattern(`\s(&&|\|\|?|\\$|[A-Za-z_]\w*=)|;\s|[\r\n]`)
)

// assignedValue returns the value that starts a span. Where it ends depends on what stands before its name.
func assignedValue(before, name, start span) span {
	earlier := before.text[max(before.start, before.end-reach):before.end]
	earlier = earlier[strings.LastIndexAny(earlier, "\r\n")+1:]
	previous := strings.TrimLeft(earlier, lead)
	isEntry := !strings.Contains(start.text[name.end:start.start], "=")
	stops := " \t\r\n"
	for _, quote := range []string{`"`, "'"} {
		if strings.Count(earlier, quote)%2 == 1 && !strings.Contains(start.text[name.end:start.start], quote) {
			stops += quote // It closes a quotation that the assignment stands in.
		}
	}
	switch {
	case strings.HasPrefix(start.String(), "["):
		if list := start.until("]\r\n"); strings.HasPrefix(start.text[list.end:start.end], "]") && isCollection(list.String()) {
			return start.sub(0, list.end-start.start+1)
		}
	case strings.HasSuffix(previous, "?"), strings.HasSuffix(previous, "&") && !strings.HasSuffix(previous, "&&"): // a URL's query
		stops += `&"'`
	case strings.HasSuffix(previous, ";"): // a connection string
		stops = "\r\n;\"'"
	case strings.ContainsAny(start.text[name.end:start.start], `"'`): // JSON
		stops = "\r\n,}"
	case strings.HasSuffix(previous, `"`), strings.HasSuffix(previous, "'"): // "NAME=two words"
		return start.until("\r\n" + previous[len(previous)-1:]).trim(`\`)
	case name.String()[0] == '-' && !isEntry: // an option
	case previous == "" || strings.HasSuffix(previous, "export ") || isEntry: // a statement of its own, whose value may be several words
		if value := quotedOr(start, stops); value.start > start.start {
			return value
		}
		if end := nextStatement().FindStringIndex(start.String()); end != nil {
			start = start.sub(0, end[0])
		}
		if strings.Contains(previous, "{") {
			return start.until(",}")
		}
		if previous != "" && isEntry && isProse(start.String()) {
			return start.sub(0, 0)
		}
		return start.trim(" \t")
	}
	return quotedOr(start, stops)
}

// quotedOr returns the inside of the quotes that start a span, or else the span up to one of the stops.
func quotedOr(s span, stops string) span {
	text := s.String()
	for _, quote := range quotes {
		if !strings.HasPrefix(text, quote) {
			continue
		}
		end := len(quote)
		for ; end < len(text) && !strings.HasPrefix(text[end:], quote); end++ {
			if text[end] == '\\' && quote == `"` {
				end++
			}
		}
		if end >= len(text) {
			return s.from(len(quote)).until("\r\n")
		}
		// A shell joins what follows at once, as in 'it'\''s'.
		if rest := s.from(end + len(quote)); quote != `\"` && rest.until(stops+`,;)]}"`).end > rest.start {
			return span{s.passage, s.start, rest.until(stops).end}
		}
		return s.sub(len(quote), end).unquoted()
	}
	if template := templateStart().FindString(text[:min(len(text), reach)]); template != "" {
		return span{s.passage, s.start, s.from(len(template)).until(stops).end}
	}
	return s.until(stops)
}
