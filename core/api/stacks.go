package api

import "github.com/confblame/confblame/core/stack"

// StacksFile is the file in which a repository names its stacks.
const StacksFile = "confblame.yaml"

// Stacks is what the StacksFile among a request's files says.
type Stacks struct {
	// Named leaves out those with a mistake, which Problems tell.
	Named    []NamedStack `json:"named"`
	Problems []Problem    `json:"problems,omitempty"`
	// Used lists the files whose text some stack reads. The answer is complete once the request has all their texts.
	Used []string `json:"used,omitempty"`
	// Kept is as in a Summary.
	Kept map[string]string `json:"kept,omitempty"`
}

// NamedStack is a stack without its files.
type NamedStack struct {
	Name  string       `json:"name"`
	Stack *stack.Stack `json:"stack"`
}
