package schema

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
)

// evaluator puts steps of its own between the library's compiled rules, for two reasons.
// The library checks a value again for each alternative around it, which is exponential
// in the depth. And a tagged value or a missing schema is unknown: it is assumed to fit,
// but no violation may follow from that assumption.
type evaluator struct {
	// blank has no rule. unknown stands for a missing schema.
	blank, unknown, never *jsonschema.Schema
	// rules holds the prepared rules by address.
	rules map[string]*jsonschema.Schema

	// outcomes are those of this check, and earlier those of the one before it.
	outcomes, earlier map[application]outcome
	// isDynamic says that a rule's meaning depends on the way by which it was reached.
	isDynamic bool
	// assumptions counts what was assumed to fit, and unsure says that the last `if` passed on one.
	assumptions int
	unsure      bool
	// references counts those followed for the current value.
	references int
}

// application is a rule with the mapping or list to which it is applied.
type application struct {
	rule  *jsonschema.Schema
	value uintptr
}

type outcome struct {
	err     error
	assumed bool
	// value is kept so that no other gets its address.
	value any
}

// maxReferences stops a schema whose references multiply without going down into the value.
const maxReferences = 50_000

// overLimit is the panic that ends a check, as the library has no other way out.
type overLimit string

func (o overLimit) Error() string { return string(o) }

const unknownAddress = schemaBase + "unknown"

func newEvaluator() *evaluator { return &evaluator{rules: map[string]*jsonschema.Schema{}} }

func (e *evaluator) addStandIns(compiler *jsonschema.Compiler) {
	compile := func(address string, rule any) *jsonschema.Schema {
		_ = compiler.AddResource(address, rule) // the address is valid and new
		return compiler.MustCompile(address)
	}
	e.blank, e.never = compile(schemaBase+"blank", map[string]any{"title": ""}), compile(schemaBase+"never", false)
	// It counts as having evaluated every key and item.
	e.unknown = compile(unknownAddress, map[string]any{"additionalProperties": true, "items": true})
	e.unknown.Extensions = []jsonschema.SchemaExt{step(func(*jsonschema.ValidatorContext, any) { e.assumptions++ })}
}

// nextCheck starts on a tree that may share values with the last one.
func (e *evaluator) nextCheck() { e.earlier, e.outcomes = e.outcomes, map[application]outcome{} }

// validate returns nil, a *jsonschema.ValidationError or an overLimit.
func (e *evaluator) validate(root *jsonschema.Schema, value any) (err error) {
	e.references = 0
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case overLimit:
			err = cause
		default:
			panic(cause)
		}
	}()
	return root.Validate(value)
}

// step is a rule written in Go.
type step func(*jsonschema.ValidatorContext, any)

// Validate implements jsonschema.SchemaExt.
func (s step) Validate(ctx *jsonschema.ValidatorContext, value any) { s(ctx, value) }

// blankAt returns a rule that asks for nothing, at another's address.
func (e *evaluator) blankAt(rule *jsonschema.Schema) *jsonschema.Schema {
	blank := *e.blank
	blank.Location = rule.Location
	return &blank
}

// around returns a rule that runs a step in place of another rule, which may be nil.
func (e *evaluator) around(rule *jsonschema.Schema, s step) *jsonschema.Schema {
	if rule == nil {
		return nil
	}
	e.prepare(rule)
	proxy := e.blankAt(rule)
	proxy.Extensions = []jsonschema.SchemaExt{s}
	return proxy
}

func (e *evaluator) try(ctx *jsonschema.ValidatorContext, rule *jsonschema.Schema, value any) outcome {
	before := e.assumptions
	err := ctx.Validate(rule, value, nil)
	return outcome{err, e.assumptions != before, value}
}

// prepare adds the steps to a rule and to all that it leads to.
func (e *evaluator) prepare(rule *jsonschema.Schema) {
	if rule == nil || e.rules[rule.Location] != nil {
		return
	}
	e.rules[rule.Location] = rule
	sameValue := slices.Concat(rule.AllOf, rule.AnyOf, rule.OneOf, slices.Collect(maps.Values(rule.DependentSchemas)),
		[]*jsonschema.Schema{rule.Ref, rule.RecursiveRef, rule.Else})
	if rule.DynamicRef != nil {
		sameValue = append(sameValue, rule.DynamicRef.Ref)
	}
	for _, dependency := range rule.Dependencies {
		if other, isRule := dependency.(*jsonschema.Schema); isRule {
			sameValue = append(sameValue, other)
		}
	}
	for _, other := range append(sameValue, rule.PropertyNames) {
		e.prepare(other)
	}
	if rule.Ref != nil || rule.RecursiveRef != nil || rule.DynamicRef != nil {
		e.countReferences(rule)
		e.isDynamic = e.isDynamic || rule.RecursiveRef != nil || rule.DynamicRef != nil
	}
	e.prepareConditions(rule)
	e.prepareChildren(rule)
}

// countReferences goes through `format`, the only hook that runs before a rule's `$ref`.
func (e *evaluator) countReferences(rule *jsonschema.Schema) {
	own := rule.Format
	if own == nil {
		own = &jsonschema.Format{Validate: func(any) error { return nil }}
	}
	rule.Format = &jsonschema.Format{Name: own.Name, Validate: func(value any) error {
		if e.references++; e.references > maxReferences {
			panic(overLimit(fmt.Sprintf("it is past the limit of %d,000 references for one value", maxReferences/1000)))
		}
		return own.Validate(value)
	}}
}

// prepareConditions handles the keywords under which fitting a rule can make a value fail.
func (e *evaluator) prepareConditions(rule *jsonschema.Schema) {
	not, condition, then := rule.Not, rule.If, rule.Then
	rule.Not = e.around(not, func(ctx *jsonschema.ValidatorContext, value any) {
		if result := e.try(ctx, not, value); result.err != nil || result.assumed {
			ctx.AddError(&kind.Not{})
		}
	})
	rule.If = e.around(condition, func(ctx *jsonschema.ValidatorContext, value any) {
		result := e.try(ctx, condition, value)
		e.unsure = result.assumed
		ctx.AddErr(result.err)
	})
	rule.Then = e.around(then, func(ctx *jsonschema.ValidatorContext, value any) {
		if e.unsure {
			ctx.AddErr(ctx.Validate(e.unknown, value, nil))
		} else {
			ctx.AddErr(ctx.Validate(then, value, nil))
		}
	})
	if len(rule.OneOf) == 0 {
		return
	}
	exactlyOne, atLeastOne := e.blankAt(rule), e.blankAt(rule)
	exactlyOne.OneOf, atLeastOne.AnyOf, rule.OneOf = rule.OneOf, rule.OneOf, nil
	rule.Extensions = append(rule.Extensions, step(func(ctx *jsonschema.ValidatorContext, value any) {
		if result := e.try(ctx, exactlyOne, value); result.err != nil && (!result.assumed || ctx.Validate(atLeastOne, value, nil) != nil) {
			ctx.AddErr(result.err)
		}
	}))
}

// prepareChildren handles the keywords that go down to a mapping's values or a list's items.
func (e *evaluator) prepareChildren(rule *jsonschema.Schema) {
	for key, child := range rule.Properties {
		rule.Properties[key] = e.forChild(child)
	}
	for pattern, child := range rule.PatternProperties {
		rule.PatternProperties[pattern] = e.forChild(child)
	}
	for _, child := range []**jsonschema.Schema{&rule.Items2020, &rule.Contains, &rule.UnevaluatedItems, &rule.UnevaluatedProperties} {
		*child = e.forChild(*child)
	}
	var tuple any = rule.PrefixItems
	for _, keyword := range []*any{&tuple, &rule.Items, &rule.AdditionalItems, &rule.AdditionalProperties} {
		switch children := (*keyword).(type) {
		case *jsonschema.Schema:
			*keyword = e.forChild(children)
		case []*jsonschema.Schema:
			for i, child := range children {
				children[i] = e.forChild(child)
			}
		}
	}
}

// forChild returns a rule that lets a tagged value pass, and checks any other collection
// only once. One that passed the last check and is unchanged is not checked again.
func (e *evaluator) forChild(rule *jsonschema.Schema) *jsonschema.Schema {
	if rule == nil || rule.Bool != nil {
		return rule
	}
	return e.around(rule, func(ctx *jsonschema.ValidatorContext, value any) {
		if text, isText := value.(string); isText && strings.HasPrefix(text, taggedPrefix) {
			e.assumptions++
			return
		}
		key := application{rule: rule}
		if v := reflect.ValueOf(value); (v.Kind() == reflect.Map || v.Kind() == reflect.Slice) && v.Len() > 0 {
			key.value = v.Pointer()
		}
		result, known := e.outcomes[key]
		if before, isKept := e.earlier[key]; isKept && !known && before.err == nil && !e.isDynamic {
			result, known, e.outcomes[key] = before, true, before
		}
		// Below `not` and `if` the library leaves its errors blank, and such a one serves only there.
		if !known || isBlank(result.err) && !isBlank(ctx.Validate(e.never, value, nil)) {
			outer := e.references
			e.references = 0
			result, e.references = e.try(ctx, rule, value), outer
			if key.value != 0 {
				e.outcomes[key] = result
			}
		} else if result.assumed {
			e.assumptions++
		}
		ctx.AddErr(result.err)
	})
}

func isBlank(err error) bool {
	violation, failed := errors.AsType[*jsonschema.ValidationError](err)
	return failed && violation.ErrorKind == nil
}
