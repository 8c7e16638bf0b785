package checks

import (
	"cmp"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/dialect/dask/script"
	"github.com/confblame/confblame/core/lazy"
	"github.com/confblame/confblame/core/tree"
)

// option is one that a script's header sets. A word that belongs to no option has no name, and is the value.
type option struct {
	name, value string
	// line is the place in the header of the line with the value, or else with the name.
	line int
}

// directiveWord matches a word with its quoted parts, or the comment that ends a line.
var directiveWord = lazy.Pattern(`(?:\\\S|"[^"]*"|'[^']*'|[^\s#"'])+|#.*`)

// slurmLongNames are those of the short options that sites use.
var slurmLongNames = map[string]string{
	"-A": "--account", "-C": "--constraint", "-G": "--gpus", "-J": "--job-name", "-M": "--clusters", "-N": "--nodes", "-c": "--cpus-per-task",
	"-e": "--error", "-n": "--ntasks", "-o": "--output", "-p": "--partition", "-q": "--qos", "-t": "--time", "-w": "--nodelist", "-x": "--exclude",
}

// slurmSwitches are the common options that never take the next word as their value. Any other is taken to do so.
var slurmSwitches = []string{"--contiguous", "--exclusive", "--hold", "--nice", "--no-requeue", "--oversubscribe", "--requeue"}

// slurmOptions returns those of a Slurm job's header. Directives that are no list have a problem of
// their own, and make lines that nobody meant, so there are then none.
func slurmOptions(job *script.Job) []option {
	if job.System != "slurm" || job.List(script.Directives).Kind != tree.List {
		return nil
	}
	return optionsOf(job.System, job.Header...)
}

// optionsOf reads lines as sbatch does: as one list of words, so that a value may stand a line below its option.
func optionsOf(system string, lines ...script.Text) (options []option) {
	awaitsValue := false
	for i, line := range lines {
		first, _, _ := strings.Cut(line.Text, "\n") // the rest is no part of the directive
		for _, word := range directiveWord().FindAllString(first, -1) {
			switch {
			case word[0] == '#':
			case word[0] == '-' && len(word) > 1:
				o := splitOption(word)
				awaitsValue = o.name == word && !slices.Contains(slurmSwitches, word)
				if o.line = i; system == "slurm" {
					o.name = cmp.Or(slurmLongNames[o.name], o.name)
				}
				options = append(options, o)
			case awaitsValue:
				last := &options[len(options)-1]
				last.value, last.line, awaitsValue = strings.Trim(word, `"'`), i, false
			default:
				options = append(options, option{value: word, line: i})
			}
		}
	}
	return options
}

// splitOption takes `--name=value` or `-Nvalue`, in which the value may be missing.
func splitOption(word string) option {
	name, value := word[:2], word[2:]
	if name == "--" {
		name, value, _ = strings.Cut(word, "=")
	}
	return option{name: name, value: strings.Trim(value, `"'`)}
}

// subject says what an option is about. For `-l`, which may stand many times, that is its first resource.
func (o option) subject() string {
	if o.name != "-l" {
		return o.name
	}
	resource, _, _ := strings.Cut(o.value, "=")
	return "-l " + resource
}
