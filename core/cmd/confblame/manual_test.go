package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/pflag"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/cmd/confblame/call"
)

var update = flag.Bool("update", false, "rewrite the generated parts of the manual")

// TestMain lets the manual's shell commands run this binary as the CLI.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "confblame" {
		main()
	}
	os.Exit(m.Run())
}

var (
	generatedPart = regexp.MustCompile(`(?s)<!-- (\w+) -->\n.*?<!-- end -->`)
	// A block with file=NAME is an input. A console block is run, and holds its own output.
	runnableBlock = regexp.MustCompile("(?ms)^```(?:console|\\w+ file=(\\S+))\n(.*?)^```$")
	localLink     = regexp.MustCompile(`\]\(([^):#]+)[^):]*\)`)
)

func TestManual(t *testing.T) {
	pages, _ := filepath.Glob("../../../docs/*.md")
	for _, page := range append(pages, "../../../README.md") {
		t.Run(filepath.Base(page), func(t *testing.T) {
			text := read(t, page)
			for _, link := range localLink.FindAllStringSubmatch(regexp.MustCompile("(?ms)^```.*?^```$|`[^`\n]*`").ReplaceAllString(text, ""), -1) {
				if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
					t.Errorf("dead link: %v", err)
				}
			}
			current := runBlocks(t, generatedPart.ReplaceAllStringFunc(text, generate))
			if *update {
				if err := os.WriteFile(page, []byte(current), 0o644); err != nil {
					t.Fatal(err)
				}
			} else if current != text {
				t.Errorf("out of date; run go test ./core/cmd/confblame -update\n%s", cmp.Diff(text, current))
			}
		})
	}
}

func runBlocks(t *testing.T, text string) string {
	folder, bin := t.TempDir(), t.TempDir()
	self, _ := os.Executable()
	if err := os.Symlink(self, filepath.Join(bin, "confblame")); err != nil {
		t.Fatal(err)
	}
	return runnableBlock.ReplaceAllStringFunc(text, func(block string) string {
		parts := runnableBlock.FindStringSubmatch(block)
		if parts[1] != "" {
			path := filepath.Join(folder, parts[1])
			if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(parts[2]), 0o644)); err != nil {
				t.Fatal(err)
			}
			return block
		}
		transcript := "```console\n"
		for line := range strings.Lines(parts[2]) {
			if command, isCommand := strings.CutPrefix(line, "$ "); isCommand {
				shell := exec.Command("sh", "-c", command)
				shell.Dir, shell.Env = folder, []string{"PATH=" + bin + ":" + os.Getenv("PATH")}
				if strings.Contains(command, "--here") {
					shell.Env = exampleMachine(t, folder, bin)
				}
				output, _ := shell.CombinedOutput()
				if status := shell.ProcessState.ExitCode(); status != call.StatusOK && status != call.StatusErrors {
					t.Errorf("exit status %d from %s%s", status, command, output)
				}
				transcript += line + strings.ReplaceAll(string(output), folder, "")
			}
		}
		return transcript + "```"
	})
}

// exampleMachine installs a made-up Dask, with the folder for the root of the file system, and returns
// a user's environment. Their home is a folder named `~`.
func exampleMachine(t *testing.T, folder, bin string) []string {
	prefix := folder + "/opt/conda"
	if err := errors.Join(
		os.MkdirAll(prefix+"/lib/python3.11/site-packages/dask-2024.8.0.dist-info", 0o777),
		os.MkdirAll(prefix+"/bin", 0o777), os.WriteFile(prefix+"/bin/python", nil, 0o755),
	); err != nil {
		t.Fatal(err)
	}
	return []string{"PATH=" + bin + ":" + prefix + "/bin", "HOME=~", "DASK_ROOT_CONFIG=" + folder + "/etc/dask"}
}

func generate(part string) string {
	name := generatedPart.FindStringSubmatch(part)[1]
	if generator := map[string]func() string{"flags": flagTable, "codes": codeTables}[name]; generator != nil {
		return "<!-- " + name + " -->\n" + generator() + "<!-- end -->"
	}
	return part
}

func flagTable() string {
	commandsOf, rows := map[string][]string{}, []string{}
	commands := rootCommand().Commands()
	for _, command := range commands {
		command.Flags().VisitAll(func(f *pflag.Flag) {
			argument, usage := pflag.UnquoteUsage(f)
			spelling := strings.TrimSpace("--" + f.Name + " " + argument)
			if f.Shorthand != "" {
				spelling = "-" + f.Shorthand + ", " + spelling
			}
			row := fmt.Sprintf("| `%s` | %s |", spelling, usage)
			if commandsOf[row] == nil {
				rows = append(rows, row)
			}
			commandsOf[row] = append(commandsOf[row], command.Name())
		})
	}
	table := "| flag | meaning | commands |\n| --- | --- | --- |\n"
	for _, row := range rows {
		if len(commandsOf[row]) == len(commands) {
			commandsOf[row] = []string{"all"}
		}
		table += row + " " + strings.Join(commandsOf[row], ", ") + " |\n"
	}
	return table
}

func codeTables() string {
	table := func(heading string, codes []*check.Code) string {
		text := "## " + heading + "\n| code | meaning |\n| --- | --- |\n"
		for _, code := range codes {
			text += fmt.Sprintf("| `%s` | %s |\n", code.Name, code.Meaning)
		}
		return text + "\n"
	}
	text := table("In any dialect", check.Codes)
	for _, d := range core.Dialects {
		if len(d.Codes) > 0 {
			text += table(d.Title, d.Codes)
		}
	}
	return text
}
