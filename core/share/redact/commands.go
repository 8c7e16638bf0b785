package redact

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/lazy"
)

var (
	// loginPrograms take a password by a short option or by its place.
	loginPrograms = setOf(`mysql mysqldump mysqladmin mysqlsh mariadb mongo mongosh mongodump mongorestore redis-cli valkey-cli sshpass
		ldapsearch ldapadd ldapmodify ldapwhoami smbclient sqlcmd sqlplus isql bcp cqlsh ipmitool lftp ncftp mosquitto_pub
		mosquitto_sub rabbitmqctl kinit iinit vault influx cypher-shell twine useradd usermod ssh-keygen snmpget snmpwalk beeline myproxy-logon
		anaconda k3s kaggle`)
	// loginVerbs are the subcommands that do.
	loginVerbs = setOf("login signin authenticate auth enc obscure")
	// passwordOptions are the short options for a password, in a command that logs in.
	passwordOptions = setOf("-p -P -a -w")
	userOptions     = setOf("-u -U --auth --user --username --proxy-user")
	// containerVerbs take `-u user:group` and `-p port`.
	containerVerbs = setOf("run exec")
	downloaders    = setOf("curl wget")
	// archivers take a password with -p or -P.
	archivers = setOf("7z 7za zip unzip rar unrar")
)

// inScript searches each pipeline, also one that is continued with a backslash.
func (f *finder) inScript(text span) {
	var words []span
	// fedUntil ends the here-document of a command that takes a secret, for the reason fedTo.
	var fedTo, fedUntil string
	endPipeline := func() {
		if len(words) > 1 {
			source := text.text[words[0].start:words[len(words)-1].end]
			if reason := f.inCommand(words, func() bool { return isSentence(source) }); reason != "" {
				if match := hereDocument().FindStringSubmatch(source); match != nil {
					fedTo, fedUntil = reason, match[1]
				}
			}
		}
		words = words[:0]
	}
	for _, line := range text.lines() {
		line = line.trim(" \t").trimLeft("# \t")
		if line.String() == fedUntil {
			fedUntil = ""
		} else if fedUntil != "" {
			f.suspect(line, fedTo)
		}
		continued := strings.HasSuffix(line.String(), `\`)
		for rest := line; rest.start < rest.end; rest = rest.trimLeft(" \t") {
			word := shellWord(rest)
			text := word.String()
			rest.start = word.end
			switch inside := word.unquoted(); text {
			case `\`:
			case "&&", "||", ";", "#", "$(", "`":
				endPipeline()
			default:
				words = append(words, inside)
				// A quoted word may be a command of its own.
				if inside.start > word.start && strings.Contains(text, " ") {
					f.inScript(inside)
				}
			}
		}
		if !continued {
			endPipeline()
		}
	}
	endPipeline()
}

var hereDocument = lazy.Pattern(`(?:^|[^<])<<-?\s*["']?(\w+)`)

// wordPattern matches a sign that starts a new command, or a word with its quotations, escapes and templates.
var wordPattern = lazy.Pattern(`^(?:;|\$\(|` + "`" + `|(?:"(?:[^"\\]|\\.)*"|'[^']*'|\\ |\{\{[^{}]*\}\}|\$[^\s(]|[^\s;$])+|.)`)

// shellWord returns the word that starts a line. A semicolon within an option's value may be part of a password.
func shellWord(line span) span {
	const longest = 1000
	line = line.first(longest)
	plain, special := line.until(" \t"), "\"'\\`$;{"
	if strings.HasPrefix(plain.String(), "-") {
		special = `"'\`
	}
	if plain.end > plain.start && !strings.ContainsAny(plain.String(), special) {
		return plain
	}
	return line.first(len(wordPattern().FindString(line.String())))
}

// isSentence tells prose from a command that happens to be all words, as `vault login swordfish` is.
func isSentence(text string) bool {
	const fewestWords = 7
	if !isProse(text) || strings.Contains(text, " -") {
		return false
	}
	return text[0] < 'a' || len(strings.Fields(text)) >= fewestWords && !strings.ContainsAny(text, "/_")
}

// inCommand searches the words of a pipeline. Where they may be no command at all, only those that look like a password go.
// It returns the word by which the pipeline logs in, if it does.
func (f *finder) inCommand(words []span, mayBeNoCommand func() bool) (reason string) {
	has := func(set *wordSet) bool {
		return slices.ContainsFunc(words, func(word span) bool { return set.has(word.String()) })
	}
	hasUser := has(userOptions) && (!has(containerVerbs) || has(downloaders))
	reason, from := loginOf(words)
	doubtful := reason != "" && mayBeNoCommand()
	for i, word := range words {
		text, previous := word.String(), ""
		if i > 0 {
			previous = words[i-1].trim(`[",'`).String()
		}
		logsIn := reason != "" && i >= from
		switch isOption := len(text) > 1 && text[0] == '-'; {
		case isOption && len(text) > 2 && passwordOptions.has(text[:2]) && logsIn:
			f.secret(word.from(2).unquoted(), reason)
		case isOption && strings.HasPrefix(text, "-u") && strings.Contains(text, ":"):
			f.inCredentials(word.from(2).unquoted())
		case isOption && strings.Contains(text, "=") && (logsIn && !doubtful || strings.Contains(text, `\ `) && isSecretNoun(word.until("=").String())):
			f.suspect(word.from(strings.IndexByte(text, '=')+1).unquoted(), cmp.Or(reason, word.until("=").String()))
		case isOption && (strings.Contains(text, "=") || text[1] == '-' || !isDistinctive(text)), strings.Trim(text, "|<>") == "", strings.HasPrefix(text, "<<") && text[2] != '<':
		case strings.HasPrefix(previous, "-") && isName(previous) && len(previous) > 2 && holdsSecret(previous, text):
			f.secret(listItem(word), previous)
		case previous == "Bearer" && isDistinctive(text):
			f.secret(word.trim(`\"'`), previous)
		case hasUser && userOptions.has(previous) && strings.Contains(text, ":") && !strings.Contains(text, "://"):
			f.inCredentials(word)
		case passwordOptions.has(previous) && (logsIn && !isQuantity(text) || hasUser && isDistinctive(text) && !strings.Contains(text, ":")):
			f.secret(word, previous)
		case logsIn && !isPath(text) && !isQuantity(text) && (!doubtful || isDistinctive(text) || strings.HasSuffix(word.text[:word.start], "'")):
			f.suspect(word, reason)
		}
	}
	return reason
}

// listItem leaves out what closes a word in a list of arguments that is written on one line.
func listItem(word span) span {
	if text := word.String(); strings.HasSuffix(text, ",") || strings.HasSuffix(text, "]") && !strings.Contains(text, "[") {
		return word.sub(0, len(text)-1).unquoted()
	}
	return word
}

// loginOf returns the word by which a pipeline logs in or names a secret, and the first argument that may be one.
func loginOf(words []span) (reason string, from int) {
	first := 0
	for i, word := range words {
		text, previous := word.String(), ""
		if i > 0 {
			previous = words[i-1].String()
		}
		switch program, name := path.Base(text), strings.Trim(text[strings.LastIndexAny(text, ":(")+1:], `"',`); {
		case text == "|":
			first = i + 1
			continue
		case loginPrograms.has(program) && (i == first || hasOption(words[i:], "-")), archivers.has(program) && hasOption(words[i:], "-p"):
		case loginVerbs.has(text) && i > first && i <= first+3 && !strings.HasPrefix(previous, "-"), previous == "mc" && (text == "alias" || text == "config"):
		case isName(name) && name[0] != '-' && isSecretNoun(name) && !isVerb(name, previous):
		case strings.HasSuffix(text, "-stdin"), previous == "sudo" && text == "-S":
		case strings.HasPrefix(previous, ">") && strengthOf(program) > doubtful: // `echo x > ~/.token`
			return program, 1
		default:
			continue
		}
		if first > 0 { // What is piped in is the secret.
			return text, 1
		}
		return text, i + 1
	}
	return "", 0
}

func startsLogin(word string) bool {
	return loginPrograms.has(word) || loginVerbs.has(word) || word == "mc"
}

// hasOption reports whether one of the next few words starts so, in either case.
func hasOption(words []span, start string) bool {
	const near = 8
	return slices.ContainsFunc(words[:min(near, len(words))], func(word span) bool { return strings.HasPrefix(strings.ToLower(word.String()), start) })
}
