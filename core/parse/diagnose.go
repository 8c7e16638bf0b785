package parse

import "github.com/confblame/confblame/core/tree"

func diagnose(f *tree.File, s *Syntax, input *translation, failed *failure) *Error {
	return &Error{At: f.Pos(input.offset(failed.read)), Title: "Invalid YAML", Detail: s.refuses() + " The parser " + failed.message + "."}
}
