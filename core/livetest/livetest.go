// Package livetest is the set-up of the tests that compare with a real tool.
package livetest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// Named returns the path that an environment variable holds, and skips the test if it has none.
func Named(t testing.TB, variable string) string {
	t.Helper()
	name := os.Getenv(variable)
	if name == "" {
		t.Skip(variable + " is not set")
	}
	return name
}

// Count returns the number that an environment variable holds, or else the usual one.
func Count(variable string, usual int) int {
	count, _ := strconv.Atoi(os.Getenv(variable))
	return cmp.Or(count, usual)
}

// Python returns a command for the Python that an environment variable names, or else for python3.
func Python(t testing.TB, variable string, args ...string) *exec.Cmd {
	command := exec.Command(cmp.Or(os.Getenv(variable), "python3"), args...)
	command.Env, command.Stderr = Environment(t), os.Stderr
	return command
}

// Environment gives a Python an empty home, so that it sees none of the user's config.
func Environment(t testing.TB) []string {
	return []string{"HOME=" + t.TempDir(), "PATH=" + os.Getenv("PATH"), "PYTHONUTF8=1"}
}

// Must ends the test if there is an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Spell writes JSON so that only equal values, with equal types and key order, are equal texts.
// It leaves out the scalar under each ignored key.
func Spell(data []byte, ignored ...string) string {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var text strings.Builder
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		if name, isText := token.(string); isText {
			if token = strconv.Quote(name); slices.Contains(ignored, name) {
				_, _ = decoder.Token() // a fault shows at the next token
			}
		}
		fmt.Fprint(&text, cmp.Or(token, any("null")), " ")
	}
	return text.String()
}
