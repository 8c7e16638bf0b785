package ramble

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/redact"
	"github.com/confblame/confblame/core/stack"
)

// redactSettings masks the secrets in settings, those that are off included.
func redactSettings(layer dialect.Layer) (string, []api.Masked) {
	var text strings.Builder
	var masked []api.Masked
	for i, source := range stack.ParseSettings(layer.Text) {
		if safe, key := redactSetting(source.Value); safe != source.Value {
			source.Value, masked = safe, append(masked, api.Masked{File: layer.Name, Line: i + 1, Key: key})
		}
		text.WriteString(stack.SettingLine(source) + "\n")
	}
	return text.String(), masked
}

// redactSetting masks all that follows a secret's key, since a colon in the secret would split it.
// It also takes `=` for the end of a key: a setting that Ramble refuses is no less secret.
func redactSetting(setting string) (safe, key string) {
	var keys []string
	for rest := setting; ; {
		end := strings.IndexAny(rest, ":=")
		if end < 0 {
			break
		}
		key, rest = rest[:end], strings.TrimLeft(rest[end+1:], ":")
		keys = append(keys, key)
		isLicense := keys[0] == "licenses" && (!strings.Contains(rest, ":") || isLicenseVariable(keys))
		if rest != "" && !strings.HasPrefix(rest, "//") && redact.LooksSecret(key) && key != "licenses" || rest != "" && isLicense {
			return redact.URLs(setting[:len(setting)-len(rest)]) + redact.Mask, key
		}
	}
	valueAt := strings.LastIndexByte(setting, ':') + 1
	if value, found := redact.YAML("", setting[valueAt:]); len(found) > 0 {
		safe, _ = redactURLs(setting[:valueAt] + value)
		return safe, found[0].Key
	}
	return redactURLs(setting)
}

func redactURLs(setting string) (safe, key string) {
	const escapedColon = `\x3a`
	plain := strings.ReplaceAll(setting, escapedColon, ":")
	if safe = redact.URLs(plain); safe == plain {
		return setting, ""
	}
	if quote := strings.IndexByte(safe, '"'); quote >= 0 && plain != setting {
		safe = safe[:quote] + strings.ReplaceAll(safe[quote:], ":", escapedColon)
	}
	return safe, "URL"
}

// isLicenseVariable reports whether the last key is the name of an environment variable.
func isLicenseVariable(keys []string) bool {
	return len(keys) > 3 && slices.Contains([]string{"set", "vars", "paths"}, keys[len(keys)-2])
}
