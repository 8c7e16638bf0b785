package share

import (
	"cmp"
	"hash/crc32"
	"slices"
	"unicode/utf8"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/share/redact"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/view"
)

// A pattern, a length or a dialect's check cannot judge a secret by its placeholder. So
// the sender compares the problems before and after masking, and sends the difference.

// subject is what a problem is about, in terms that masking leaves alone.
type subject struct {
	code, file, key string
	line            int32
}

func subjectOf(p *check.Problem) subject {
	s := subject{code: p.Code.Name, key: p.Path.String(), line: p.At.Line}
	if p.File != nil {
		s.file = p.File.Name
	}
	return s
}

// maskedSubjectOf returns what a sender's problem is about for the reader.
func maskedSubjectOf(p check.Problem, table *redact.Table) subject {
	p.Path = slices.Clone(p.Path)
	for i := range p.Path {
		p.Path[i].Key = table.Hide(p.Path[i].Key)
	}
	s := subjectOf(&p)
	s.file = table.HideHome(s.file)
	return s
}

// mayJudgeOtherwise reports whether masking could change a result's problems. Only a second parse can tell whether it does.
func mayJudgeOtherwise(r *view.View) bool {
	return !r.Dialect.TakesAnyWord || len(r.Problems) > 0 || len(r.Stack.Verdicts) > 0 ||
		slices.ContainsFunc(r.Layers, func(layer dialect.Layer) bool { return layer.Origin == api.FromChecks })
}

// verdicts returns what gives the masked result the problems of the original.
func verdicts(original, masked *view.View, table *redact.Table) []stack.Verdict {
	var subjects []subject
	senders, readers := map[subject][]check.Problem{}, map[subject][]check.Problem{}
	group := func(p check.Problem, s subject, into map[subject][]check.Problem) {
		if senders[s] == nil && readers[s] == nil {
			subjects = append(subjects, s)
		}
		into[s] = append(into[s], p)
	}
	for _, p := range original.Problems {
		group(p, maskedSubjectOf(p, table), senders)
	}
	for _, p := range masked.Problems {
		group(p, subjectOf(&p), readers)
	}
	isSame := func(a, b check.Problem) bool {
		return a.Severity == b.Severity && (a.Title+a.Detail == b.Title+b.Detail || table.Hide(a.Title+" "+a.Detail) == b.Title+" "+b.Detail)
	}

	var all []stack.Verdict
	for _, s := range subjects {
		if slices.EqualFunc(senders[s], readers[s], isSame) {
			continue
		}
		verdict := stack.Verdict{Code: s.code, File: s.file, Line: int(s.line), Key: s.key}
		if layer := masked.Named(s.file); layer != nil {
			verdict.Checksum = checksum(layer.File, s.line)
		}
		if senders[s] == nil {
			all = append(all, verdict)
		}
		for _, p := range senders[s] {
			verdict.Severity, verdict.Column = string(p.Severity), int(p.At.Column)
			verdict.Title, verdict.Detail = table.Censor(p.Title), table.Censor(p.Detail)
			all = append(all, verdict)
		}
	}
	return all
}

func checksum(file *tree.File, line int32) uint32 {
	if line < 1 || line > file.LineCount() {
		return 0
	}
	return crc32.ChecksumIEEE([]byte(file.Line(line)))
}

// ApplyVerdicts puts the sender's problems in the place of those that placeholders cause.
func ApplyVerdicts(r *view.View) {
	if len(r.Stack.Verdicts) == 0 {
		return
	}
	lines, codes := lineFinder{}, map[string]*check.Code{}
	judged := map[subject]bool{}
	var carried []check.Problem
	for _, v := range r.Stack.Verdicts {
		p := check.Problem{Severity: check.Warning, Title: v.Title, Detail: v.Detail}
		if v.File != "" && !lines.place(&p, v, r.Documents(v.File)) {
			continue
		}
		if judged[subject{v.Code, v.File, v.Key, p.At.Line}] = true; v.Severity == "" {
			continue
		}
		if v.Severity == string(check.Error) {
			p.Severity = check.Error
		}
		codes[v.Code] = cmp.Or(codes[v.Code], &check.Code{Name: v.Code})
		p.Code = codes[v.Code]
		p.Path, _ = tree.ParsePath(v.Key) // a problem can do without a path
		carried = append(carried, p)
	}
	r.Problems = append(slices.DeleteFunc(r.Problems, func(p check.Problem) bool { return judged[subjectOf(&p)] }), carried...)
}

// lineFinder knows the lines of files by their checksums.
type lineFinder map[*tree.File]map[uint32][]int32

// place gives a problem the position of a verdict in the layers of its file, and reports whether that still exists.
func (f lineFinder) place(p *check.Problem, v stack.Verdict, documents []dialect.Layer) bool {
	if len(documents) == 0 || documents[0].Off {
		return false
	}
	if p.File = documents[0].File; v.Line == 0 {
		return true
	}
	if p.At.Line = f.find(p.File, v); p.At.Line == 0 {
		return false
	}
	p.At.Column = int32(max(1, min(v.Column, utf8.RuneCountInString(p.File.Line(p.At.Line)))))
	for _, document := range documents {
		if document.Line <= int(p.At.Line) {
			p.File = document.File
		}
	}
	return true
}

// find returns the line of a verdict, which edits above it may have moved, or 0.
func (f lineFinder) find(file *tree.File, v stack.Verdict) int32 {
	if v.Line > 0 && v.Line <= int(file.LineCount()) && checksum(file, int32(v.Line)) == v.Checksum {
		return int32(v.Line)
	}
	if f[file] == nil {
		f[file] = map[uint32][]int32{}
		for line := range file.LineCount() {
			sum := checksum(file, line+1)
			f[file][sum] = append(f[file][sum], line+1)
		}
	}
	if lines := f[file][v.Checksum]; len(lines) == 1 {
		return lines[0]
	}
	return 0
}
