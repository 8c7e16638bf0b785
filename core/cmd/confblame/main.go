// Command confblame says what a stack of config files adds up to, which line
// decided each value, and what is silently wrong.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/cmd/confblame/call"
	"github.com/confblame/confblame/core/report"
)

func main() {
	if os.Getenv("GOGC") == "" {
		// A run is short and keeps most of what it allocates, so frequent collection only costs time.
		// Most runs end before the first one, at 136 MB. Only the largest see the third setting.
		collectAfter([]int{3400, 200, 100})
	}
	if build, found := debug.ReadBuildInfo(); found {
		core.Version = versionOf(build, core.Version)
	}
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// collectAfter lets the heap grow by each percentage in turn before it is collected. The last one stays.
func collectAfter(percents []int) {
	if debug.SetGCPercent(percents[0]); len(percents) > 1 {
		runtime.AddCleanup(new([64]byte), collectAfter, percents[1:])
	}
}

// versionOf prefers the version that a release build links in. `go install` links in none, but records the module's.
func versionOf(build *debug.BuildInfo, linked string) string {
	if linked == "dev" && strings.HasPrefix(build.Main.Version, "v") {
		return build.Main.Version
	}
	return linked
}

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := rootCommand(args...)
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	requireAShell(root)
	var status call.Exit
	if err := root.Execute(); err != nil && !errors.As(err, &status) {
		_, _ = fmt.Fprintln(stderr, "confblame:", report.Printable(err.Error())) // nowhere left to report to
		return call.StatusWrongCall
	}
	return int(status)
}

// requireAShell makes `completion` without a known shell a wrong call. Left alone, it prints its help and succeeds.
func requireAShell(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		completion.RunE = root.RunE
	}
}

var commands = map[string]func() *cobra.Command{
	"merge": mergeCommand, "blame": blameCommand, "check": checkCommand, "explain": explainCommand,
	"script": scriptCommand, "get": getCommand, "set": setCommand, "diff": diffCommand,
	"minimize": minimizeCommand, "link": linkCommand, "templates": templatesCommand,
}

// rootCommand declares only the command that the line starts with, since each has dozens of flags. Any other line gets all.
func rootCommand(line ...string) *cobra.Command {
	var asksVersion bool
	root := &cobra.Command{
		Use:           "confblame",
		Short:         "Merge layered YAML configs, blame each value on its line, and find what silently does nothing",
		Example:       usageText(),
		SilenceErrors: true,
		SilenceUsage:  true,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return nil
			}
			if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
				return fmt.Errorf("there is no command %q; did you mean %s?", args[0], likeliestCommand(args[0], near))
			}
			return fmt.Errorf("there is no command %q; see confblame --help", args[0])
		},
		SuggestionsMinimumDistance: 2,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if asksVersion {
				_, err := io.WriteString(cmd.OutOrStdout(), versionText())
				return err
			}
			cmd.SetOut(cmd.ErrOrStderr())
			return errors.Join(cmd.Help(), call.Exit(call.StatusWrongCall))
		},
	}
	// Cobra's own flag needs a template for this text, and then the linker keeps every method of the program.
	root.Flags().BoolVarP(&asksVersion, "version", "v", false, "print confblame's version, and the newest release of each tool that it knows")
	if len(line) > 0 && commands[line[0]] != nil {
		root.AddCommand(commands[line[0]]())
		return root
	}
	for _, command := range commands {
		root.AddCommand(command())
	}
	return root
}

// likeliestCommand picks one of cobra's suggestions, which come in no order: one that was cut short, else the nearest.
func likeliestCommand(typed string, suggested []string) string {
	distance := func(name string) int {
		if strings.HasPrefix(name, typed) {
			return 0
		}
		return check.Distance(typed, name, 2)
	}
	return slices.MinFunc(suggested, func(a, b string) int { return cmp.Or(distance(a)-distance(b), cmp.Compare(a, b)) })
}

func usageText() string {
	var lines []string
	for _, d := range core.Dialects {
		lines = append(lines, d.Usage...)
	}
	return "  " + strings.Join(lines, "\n  ")
}

func versionText() string {
	text := "confblame " + core.Version + "\n"
	for _, d := range core.Dialects {
		text += d.Name + ": " + d.Dialect.Rules + "\n"
	}
	return text
}
