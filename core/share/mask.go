package share

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/share/redact"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/view"
)

// masking is stacks that were masked, with what their sender is told.
type masking struct {
	stacks  []*stack.Stack
	secrets []api.Masked
	texts   []api.SharedText
	table   *redact.Table
	// losesFiles says that an include leads elsewhere once the homes are masked.
	losesFiles bool
}

// Masked returns a result's stack with placeholders for its secrets, and its files under their own names.
func (e Sender) Masked(r *view.View) *stack.Stack {
	return e.mask(api.ShareQuery{}, nil, []*view.View{r}, []*stack.Stack{r.Stack}).stacks[0]
}

// MaskedOutgoing is Outgoing with placeholders for the secrets.
func (e Sender) MaskedOutgoing(query api.ShareQuery, r *view.View) *stack.Stack {
	return e.maskOutgoing(query, r).stacks[0]
}

func (e Sender) maskOutgoing(query api.ShareQuery, results ...*view.View) masking {
	stacks, homes := e.outgoing(results)
	m := e.mask(query, homes, results, stacks)
	if m.losesFiles {
		return e.mask(query, nil, results, stacks)
	}
	return m
}

// mask replaces the secrets, and the users' names in home folders, in copies of stacks that leave together:
// a stack, and perhaps the baseline of its diff. It parses as little as it can, since the results have done so.
func (e Sender) mask(query api.ShareQuery, homes []string, results []*view.View, originals []*stack.Stack) masking {
	options := redact.Options{Homes: homes, KeepSecrets: query.KeepSecrets, Choices: query.Choices, PieceBytes: query.TextBytes}
	m, slots := masking{stacks: make([]*stack.Stack, len(results))}, make([][]slot, len(results))
	for i, r := range slices.Backward(results) {
		s := originals[i].Clone()
		layers := e.Plan(r.Dialect, s, s.FS()).Layers
		m.stacks[i], slots[i] = s, slotsOf(r, s, layers)
		for _, layer := range layers {
			if layer.IsTemplate() && holdsText(layer) {
				s.SetText(layer.Path, r.Dialect.Reduced(layer, nil))
			}
		}
		options.Syntax, options.Sections = r.Dialect.Syntax, append(options.Sections, r.Dialect.SecretSections...)
	}
	// A text that the stack and its baseline share is masked, and told of, once.
	var texts []redact.Text
	indexes := map[redact.Text]int{}
	for _, slot := range slices.Concat(slots...) {
		if _, known := indexes[slot.Text]; !known {
			indexes[slot.Text], texts = len(texts), append(texts, slot.Text)
		}
	}
	masked, table := redact.Mask(texts, options)

	m.table = table
	told := 0
	for i, s := range m.stacks {
		var places []string
		for _, slot := range slots[i] {
			result := masked[indexes[slot.Text]]
			slot.store(result.Text)
			for _, secret := range result.Secrets {
				places = append(places, report.Place(slot.Name, max(slot.line, secret.Line)))
			}
			if indexes[slot.Text] == told {
				m.add(slot, result, i > 0)
				told++
			}
		}
		if len(s.Masked) > 0 && !anyHoldsPlaceholder(slots[i]) {
			s.Masked = nil
		}
		if places == nil {
			continue
		}
		s.Masked, s.Verdicts = withoutRepeats(append(s.Masked, places...)), nil
		// A file keeps its home in its path where an include spells that out, so the two change together.
		if d := results[i].Dialect; len(homes) > 0 {
			s = withPaths(d, s, table.HideHome)
			m.stacks[i], m.losesFiles = s, m.losesFiles || !findsTheSame(e.Plan(d, s, s.FS()), e.Plan(d, originals[i], originals[i].FS()))
		}
		if mayJudgeOtherwise(results[i]) {
			s.Verdicts = verdicts(e.Resolve(originals[i]), e.Resolve(s), table)
		}
	}
	return m
}

func withoutRepeats(places []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(places), func(place string) bool {
		isRepeat := seen[place]
		seen[place] = true
		return isRepeat
	})
}

// add tells of one slot. Settings and variables are joined into one text each.
func (m *masking) add(from slot, masked redact.Masked, inBaseline bool) {
	name := from.Name
	if inBaseline {
		name += " (baseline)"
	}
	for _, secret := range masked.Secrets {
		m.secrets = append(m.secrets, api.Masked{File: name, Line: max(from.line, secret.Line), Key: secret.Key})
	}
	if masked.Pieces == nil {
		return
	}
	if last := len(m.texts) - 1; from.line > 0 && last >= 0 && m.texts[last].Name == name {
		m.texts[last].Pieces = append(append(m.texts[last].Pieces, api.Piece{Text: "\n"}), masked.Pieces...)
	} else {
		m.texts = append(m.texts, api.SharedText{Name: name, Pieces: masked.Pieces})
	}
}

// Placeholders lists the "file:line" of the values that a sender masked, as long as any placeholder is left.
func Placeholders(r *view.View) []string {
	if len(r.Stack.Masked) == 0 || !anyHoldsPlaceholder(slotsOf(r, r.Stack, r.Layers)) {
		return nil
	}
	return slices.Clip(r.Stack.Masked)
}

func anyHoldsPlaceholder(slots []slot) bool {
	return slices.ContainsFunc(slots, func(s slot) bool { return strings.Contains(s.Text.Text, redact.Mark) })
}
