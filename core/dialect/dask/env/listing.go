package env

import (
	"strings"

	"github.com/confblame/confblame/core/dialect/dask/python"
	"github.com/confblame/confblame/core/report"
)

// Listing writes a process's variables so that Load gives each its exact value. Those whose
// value Dask never reads come last, with their names alone, since a config may ask whether one is set.
func Listing(environ []string) string {
	var read, others strings.Builder
	for _, variable := range environ {
		name, value, _ := strings.Cut(strings.ToValidUTF8(variable, "\uFFFD"), "=")
		switch {
		case !strings.HasPrefix(strings.ToUpper(name), variablePrefix) && name != AccountVariable:
			if name != "" && python.NameLength(name) == len(name) {
				others.WriteString(name + "=\n")
			}
		case strings.ContainsAny(value, "\r\n"):
			read.WriteString("export " + name + "=" + report.ShellQuote(value) + "\n")
		default:
			read.WriteString(name + "=" + value + "\n")
		}
	}
	return read.String() + others.String()
}
