package content

import (
	"fmt"

	"github.com/confblame/confblame/core/stack"
)

// TooManyBytes is the reason for refusing a text that the stack has no room for.
func TooManyBytes() string {
	return fmt.Sprintf("the stack would be past the limit of %d MiB", stack.MaxStackBytes>>20)
}

// PastLimit says which limit a stack would pass with extra bytes more, if any.
func PastLimit(in *stack.Stack, extra int) string {
	held := 0
	for _, text := range in.Files {
		if text != nil {
			held++
		}
	}
	switch {
	case held > stack.MaxFiles:
		return fmt.Sprintf("the stack would be past the limit of %d files", stack.MaxFiles)
	case in.TextBytes()+extra > stack.MaxStackBytes:
		return TooManyBytes()
	}
	return ""
}
