package call

import (
	"errors"
	"fmt"

	"github.com/confblame/confblame/core/check"
)

// The exit statuses.
const (
	StatusOK        = 0
	StatusErrors    = 1
	StatusWrongCall = 2
)

// Exit ends a command that has already said all there is to say.
type Exit int

func (e Exit) Error() string { return fmt.Sprintf("exit status %d", int(e)) }

// Status returns the exit status that the problems call for, as an error.
func (c *Call) Status() error { return statusOf(c.Problems) }

func statusOf(problems []check.Problem) error {
	status := StatusOK
	for _, problem := range problems {
		if problem.Severity == check.Error {
			status = max(status, StatusErrors)
			if problem.Code == check.MissingSource || problem.Code == check.BadStack {
				status = StatusWrongCall
			}
		}
	}
	if status == StatusOK {
		return nil
	}
	return Exit(status)
}

// IsUnreadable reports whether the stack is not the one that was asked for.
func (c *Call) IsUnreadable() bool { return errors.Is(c.Status(), Exit(StatusWrongCall)) }

// IsIncomplete reports whether a source could not be read or a layer does not parse.
func (c *Call) IsIncomplete() bool { return c.Broken != nil || c.IsUnreadable() }

// StatusOfAll returns the worst status of the calls and of the file of stacks.
func (c *Call) StatusOfAll(calls []*Call) error {
	var problems []check.Problem
	for _, result := range c.ResultsOf(calls, false) {
		problems = append(problems, result.Problems...)
	}
	return statusOf(problems)
}
