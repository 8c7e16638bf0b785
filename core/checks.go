package core

import (
	"slices"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/schema"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

var schemaFormat = &dialect.Format{Language: "yaml", Load: dialect.LoadYAML(yaml.Core)}

// referenceFormat reads a reference as a dialect reads its layers, so that their keys compare.
func (c *cache) referenceFormat(d *dialect.Dialect) *dialect.Format {
	if c.referenceFormats[d] == nil {
		c.referenceFormats[d] = &dialect.Format{Language: "yaml", Splits: d.Syntax.AnyTool, Load: dialect.LoadYAML(d.Syntax)}
	}
	return c.referenceFormats[d]
}

// useReferences makes the union of these files the known keys. With none, or one that does not parse, there are no keys.
func (c *cache) useReferences(references []*entry, syntax *yaml.Syntax, rules *merge.Rules) {
	if slices.Equal(c.references, references) {
		return
	}
	c.references, c.keys, c.keysTool = references, nil, shape.OfReference(syntax, rules)
	var roots []*tree.Node
	for _, e := range references {
		if e.load().Document == nil {
			return
		}
		if e.loaded.Root != nil {
			roots = append(roots, e.loaded.Root)
		}
	}
	if len(roots) > 0 {
		c.keys = shape.Of(merge.Layers(merge.Plain, roots...))
	}
}

func (e *entry) unknownTo(keys *shape.Shape, tool *shape.Tool) []check.Problem {
	if e.keys != keys && e.loaded.Root != nil {
		e.keys, e.unknown = keys, tool.Check(e.loaded.Root, keys)
	}
	return e.unknown
}

// useSchemas compiles these files together, as they may refer to each other.
func (c *cache) useSchemas(schemas []*entry) {
	if c.schema != nil && slices.Equal(c.schemas, schemas) {
		return
	}
	var documents []*yaml.Document
	for _, e := range schemas {
		if document := e.load().Document; document != nil {
			documents = append(documents, document)
		}
	}
	c.schemas = schemas
	c.schema, c.schemaFaults = schema.Compile(documents...)
}

// isActiveCheck reports whether a layer is a reference or schema that applies.
func isActiveCheck(layer *dialect.Layer) bool {
	return layer.Origin == api.FromChecks && !layer.Off && !layer.Missing
}
