package redact

import (
	"strings"

	"github.com/confblame/confblame/core/lazy"
)

var (
	// hostAndPort is what stands before the path of a URL that has no credentials.
	hostAndPort = lazy.Pattern(`^([^:@]*|\[[^@]*|(localhost|[^:@]*\}):\d+|[^:@]*:(\$?\{\w+\}|\$[A-Z_]+))$`)
	// signInQuery matches a URL with a port whose first `@` is in the value of a parameter.
	signInQuery = lazy.Pattern(`^[^:@]*:\d+/[^@?]*\?[^@]*=`)
	// publicUser matches the schemes that have a login or a container's name before the `@`.
	publicUser = lazy.Pattern(`(ssh|sftp|abfss?|wasbs?)$`)
	// login matches `user:password@host` without a scheme, and Oracle's `user/password@host:port`.
	// The host tells it from a package with its version.
	login = lazy.Pattern(`(?:^|=)(?:(\w[\w.@+-]*:.+)@(?:[A-Za-z\[({$]|\d+\.\d+\.\d+\.\d+|[\w-]+\.[a-z]{2})|\w+/([^/]+)@[A-Za-z][\w.-]*:\d+)`)
	// cutLogin matches a URL whose password holds spaces or a quote.
	cutLogin = lazy.Pattern(`^[^/\s]*://[\w.-]+:[A-Za-z][^@/\s"]*[ "][^@/"]{0,40}@\S+`)
	// tickets are harmless names, but as a URL's parameter they let its holder in.
	tickets = setOf("code ticket session sessionid sid nonce")
	// webhook matches the start of a URL whose rest is the credential.
	webhook = lazy.Pattern(`(?i)^(hooks?\.[^/]+/|[^/]*webhook[^/]*/|[^?#]*?/(web)?hooks?/|[^/]*conda[^/]*/t/|api\.telegram\.org/)`)
)

// inAddresses finds the credentials in URLs and connection strings.
func (f *finder) inAddresses(line span) {
	hasAt := strings.Contains(line.String(), "@")
	if !hasAt && !strings.Contains(line.String(), "://") {
		return
	}
	for _, word := range line.split(" \t\"`") {
		word = word.trim(`\'`)
		if hasAt && strings.Contains(word.String(), "://") {
			word.end = max(word.end, word.start+len(cutLogin().FindString(line.text[word.start:min(word.start+reach, line.end)])))
		}
		text := word.String()
		if digest := strings.Index(text, "@sha256:"); digest >= 0 {
			word, text = word.sub(0, digest), text[:digest]
		}
		urls := strings.Split(text, "://")
		if len(urls) == 1 && strings.Contains(text, "@") {
			f.inLogin(word)
		}
		for i, at := 1, len(urls[0]); i < len(urls); i++ {
			at += len("://")
			f.inURL(word.sub(at, at+len(urls[i])), urls[i-1])
			at += len(urls[i])
		}
	}
}

func (f *finder) inLogin(word span) {
	word = word.trimLeft("[{(<'")
	text := word.String()
	switch at := login().FindStringSubmatchIndex(text); {
	case at == nil, strings.HasPrefix(text, "mailto:"), strings.HasPrefix(text, "git@"):
	case at[2] >= 0:
		f.inCredentials(word.sub(at[2], at[3]))
	default:
		f.secret(word.sub(at[4], at[5]), "address")
	}
}

// inURL takes what follows the scheme. A password may hold any sign, so it runs to the last `@`.
func (f *finder) inURL(url span, scheme string) {
	text := url.String()
	if at := webhook().FindStringIndex(text); at != nil {
		f.secret(url.from(at[1]).until(",]}'"), "webhook")
	}
	for _, parameter := range url.from(len(url.until("?#").String())).split("?#&") {
		name := parameter.until("=")
		if name.end == parameter.end || strengthOf(name.String()) != doubtful && !tickets.has(strings.ToLower(name.String())) {
			continue
		}
		if value := parameter.from(len(name.String()) + 1).until(",;)]'>"); len(value.String()) >= shortestPIN || !isNumber(value.String()) {
			f.suspect(value, name.String())
		}
	}
	sign := strings.LastIndexByte(text, '@')
	if sign < 0 || hostAndPort().MatchString(url.until("/?#").String()) || signInQuery().MatchString(text) {
		return
	}
	if credentials := url.sub(0, sign); strings.Contains(credentials.String(), ":") || !publicUser().MatchString(scheme) {
		f.inCredentials(credentials)
	}
}

// inCredentials masks the user's name too, since that is often a token.
func (f *finder) inCredentials(credentials span) {
	user := credentials.until(":")
	if f.suspect(user, "address"); user.end < credentials.end {
		f.secret(span{user.passage, user.end + 1, credentials.end}, "address")
	}
}
