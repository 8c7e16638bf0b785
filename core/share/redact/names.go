package redact

import (
	"slices"
	"strings"
	"unicode"
)

var (
	// passwordEndings and tokenEndings name a secret where a word ends in them: `rootpw`, `authtoken`.
	passwordEndings = setOf("password passwd passw pswd passwort kennwort motdepasse contrasena passphrase passcode pass pwd pw")
	tokenEndings    = setOf("token secret credential apikey accesskey secretkey privatekey privkey accountkey authkey masterkey masterauth")
	tokenWords      = setOf("cred bearer jwt psk salt pepper totp mnemonic")
	// doubtfulWords end the names of secrets, but as often those of plain choices: `auth: basic`.
	doubtfulWords = setOf("auth authorization cookie key pat sas pin otp seed webhook signature hmac sig community")
	// logins are those of them that hold a secret unless it is one of the methods.
	logins  = setOf("auth authorization cookie pat otp sig")
	methods = setOf("basic bearer digest token password simple default auto anonymous ldap pam kerberos oauth oauth2 oidc saml iam rbac github jupyterhub")
	// lookalikes end like a secret's name and are none.
	lookalikes = setOf("bypass compass multipass overpass surpass encompass lowpass highpass bandpass askpass oldpwd")
	// keyKinds turn a following `key` into a secret.
	keyKinds = setOf(`api access private account auth license licence encryption signing secret app application client master
		session shared storage subscription admin deploy hmac crypto fernet munge service consumer ssh tls ssl https`)
	// qualifiers say that what follows is counted, public or only named: `max_tokens`, `sort_key`, `existingSecret`.
	qualifiers = setOf(`max min num n total per first second last single multi forward backward render input output prompt batch
		bos eos pad unk sep cls mask special existing pull public pub primary foreign sort partition group index cache
		lookup topology label no use`)
	// descriptions end a name that is about a secret and does not hold it: `token_ttl`.
	descriptions = setOf(`expiration expiry expires ttl timeout lifetime duration interval age seconds minutes days file files
		filename path dir directory url uri endpoint name names type kind ref env var length len size count limit enabled
		required policy provider method mode prompt helper budget dim through stdin header field format class store backend
		algorithm encryption authentication namespace annotations labels issuer audience scope scopes description arn user username`)
	// labels are the keys that say what a secret is, even among secrets.
	labels = setOf("type kind name file path provider method mode enabled description namespace source target external")
)

// strength is how surely a name means a secret.
type strength int

const (
	harmless strength = iota
	doubtful
	token
	password
)

// folderOrPassword is the working folder to a shell, and the password in a connection string.
const folderOrPassword = "PWD"

// strengthOf judges a key, a variable or an option by all of its words, as in `DB_PASS_PROD`.
func strengthOf(name string) strength {
	words := splitWords(name)
	found := harmless
	for i := range words {
		if s := strengthAt(words, i); s > doubtful || i == len(words)-1 {
			found = max(found, s)
		}
	}
	if found == harmless || descriptions.has(words[len(words)-1]) {
		return harmless
	}
	if name == folderOrPassword {
		return doubtful
	}
	if found == doubtful && len(words) > 1 && name == strings.ToUpper(name) && strings.HasSuffix(name, "KEY") {
		return token // OPENAI_KEY
	}
	return found
}

func strengthAt(words []string, i int) strength {
	word, before := words[i], ""
	if i > 0 {
		before = words[i-1]
	}
	var found strength
	switch singular := strings.TrimSuffix(word, "s"); {
	case passwordEndings.hasEndingOf(word), singular != word && passwordEndings.hasEndingOf(singular):
		found = password
	case tokenEndings.hasEndingOf(singular), tokenWords.has(singular), singular == "key" && keyKinds.has(before),
		word == "pair" && before == "access", word == "community" && before == "snmp":
		found = token
	case doubtfulWords.has(word):
		found = doubtful
	default:
		return harmless
	}
	if lookalikes.has(word) || qualifiers.has(before) && !strings.HasPrefix(word, "passw") || i+1 < len(words) && words[i+1] == "per" {
		return harmless
	}
	return found
}

// isSecretNoun reports whether a name is that of a secret itself, as `hf_token` is and `token_bench` is not.
func isSecretNoun(name string) bool {
	words := splitWords(name)
	return len(words) > 0 && strengthAt(words, len(words)-1) > doubtful
}

// namesSecrets reports whether a name is a plural such as `api_tokens`, which `db_pass` is not.
func namesSecrets(name string) bool {
	isPlural := strings.HasSuffix(strings.ToLower(strings.TrimRight(name, "0123456789_")), "s")
	return isPlural && isSecretNoun(name) && (strengthOf(name) == token || lastWord(name) == "passwords")
}

// isVerb tells "arguments to pass to the worker" from "the root pass".
func isVerb(word, previous string) bool {
	return word == "Pass" || word == "passes" || word == "pass" && beforeVerbs.has(previous)
}

var beforeVerbs = setOf("to can will may must should not we you also and or")

// isHook reports whether a name is that of a webhook, whose whole URL is the secret.
func isHook(name string) bool {
	return slices.ContainsFunc(splitWords(name), func(word string) bool { return word == "hook" || strings.HasPrefix(word, "webhook") })
}

const shortestPIN = 4

// holdsSecret reports whether a value is a secret by its name.
func holdsSecret(name, value string) bool {
	if strings.Contains(value, "://") && isHook(name) {
		return true
	}
	s := strengthOf(name)
	if s == harmless {
		return false
	}
	switch last := lastWord(name); {
	case name == folderOrPassword:
		return strings.IndexAny(value, "/$~.`") != 0 && !strings.Contains(value, `:\`)
	case isPath(value): // A password is chosen by a person, and may look like anything.
		return s == password && last != "pwd" && isSecretNoun(name) && !leadsToSecret(value)
	case isNumber(value) && s == password, last == "pin" && pin().MatchString(value):
		return len(value) >= shortestPIN && !strings.Contains(value, ".")
	case isNumber(value):
		return (s == token || last == "key") && !isQuantity(value)
	case s == doubtful:
		return looksChosen(value) || logins.has(last) && !methods.has(strings.ToLower(value)) && !strings.Contains(value, "://")
	}
	return true
}

// leadsToSecret reports whether a path or a reference says in plain words that it stands for a secret, as /run/secrets/db does.
func leadsToSecret(value string) bool {
	return strengthOf(value) > doubtful && !strings.ContainsFunc(value, unicode.IsDigit)
}
