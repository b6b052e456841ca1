package compat

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpgraft/mcpgraft/internal/dotted"
	"github.com/mcpgraft/mcpgraft/registry"
)

// A use is what a shape describes.
type use int

const (
	jsonInput use = iota
	// textInput is the input of a prompt or resource, where every value arrives as a string.
	textInput
	output
)

const keysSuffix = " (keys)"

// A comparer compares two shapes. An input breaks callers when it allows fewer
// values, and an output when it allows more.
type comparer struct {
	reporter
	use             use
	oldTypes, types registry.Types
	// compared keeps a type's change to one report, and ends the walk of a recursive one.
	compared map[pair[registry.Shape]]bool
	// words gathers the changes to wording.
	words reporter
}

func newComparer(r reporter, use use, oldTypes, types registry.Types) comparer {
	words := r
	words.changes = new([]Change)
	return comparer{r, use, oldTypes, types, map[pair[registry.Shape]]bool{}, words}
}

// whole compares an input or a result, and reports its wording last.
func (c comparer) whole(path string, before, after registry.Shape) {
	c.value(path, before, after)
	*c.changes = append(*c.changes, *c.words.changes...)
}

// shift reports a change that allows fewer values if isNarrower, and else more.
func (c comparer) shift(isNarrower bool, path, format string, args ...any) {
	c.add(isNarrower != (c.use == output), path, format, args...)
	c.last().Loosens = !isNarrower && c.use != output
}

// firstVisit reports whether two shapes are yet to be compared.
func (c comparer) firstVisit(before, after *registry.Shape) bool {
	key := pair[registry.Shape]{before, after}
	defer func() { c.compared[key] = true }()
	return !c.compared[key]
}

// element compares the items of arrays, or the values of maps.
func (c comparer) element(path string, before, after *registry.Shape) {
	if c.firstVisit(before, after) {
		c.value(path, *before, *after)
	}
}

func (c comparer) value(path string, before, after registry.Shape) {
	rules, words := registry.Shape.Enforced, registry.Shape.Worded
	if c.use == output {
		rules, words = registry.Shape.Promised, registry.Shape.Promised
	}
	hasSameParts := after.Ref != "" && before.Ref == after.Ref && c.isUnchanged(after.Ref)
	before, after = c.oldTypes.Expand(before), c.types.Expand(after)
	if before.Type == after.Type && !strings.HasSuffix(path, keysSuffix) {
		c.words.wording(path, words(before), words(after))
	}
	if before, after = rules(before), rules(after); !c.jsonTypes(path, &before, &after) {
		return
	}
	if before.Nullable && !after.Nullable {
		c.shift(true, path, "can no longer be null")
	} else if after.Nullable && !before.Nullable {
		c.shift(false, path, "can now be null")
	}
	c.keywords(path, &before, &after)
	c.masking(path, &before, &after)
	switch {
	case hasSameParts:
	case before.Items != nil && after.Items != nil:
		c.element(path+registry.ItemsSuffix, before.Items, after.Items)
	case before.IsStruct() && after.IsStruct():
		c.properties(path, &before, &after)
	case before.Values != nil && after.Values != nil:
		anyKey := &registry.Shape{Type: registry.TypeString}
		c.value(path+keysSuffix, *cmp.Or(before.Keys, anyKey), *cmp.Or(after.Keys, anyKey))
		c.element(path+registry.ValuesSuffix, before.Values, after.Values)
	case before.Values != nil && after.IsStruct():
		c.add(breaking, path, "now has fixed keys, was a map")
	case before.IsStruct() && after.Values != nil:
		c.add(c.use == output || after.Keys != nil, path, "now a map, had fixed keys")
		for i, p := range before.Properties {
			if c.firstVisit(&before.Properties[i].Shape, after.Values) {
				c.value(dotted.Join(path, p.Name), c.shapeOf(&p), *after.Values)
			}
		}
	}
}

// jsonTypes compares the JSON types, and reports whether the other keywords can be compared.
func (c comparer) jsonTypes(path string, before, after *registry.Shape) bool {
	if before.Type == after.Type {
		return true
	}
	includes := func(wide, narrow *registry.Shape) bool {
		return wide.Type == "" || (wide.Type == registry.TypeNumber && narrow.Type == registry.TypeInteger) ||
			(c.use == textInput && wide.Type == registry.TypeString && wide.Enum == nil && wide.Pattern == "" && wide.Format == "")
	}
	const format = "type changed from %s to %s"
	from, to := cmp.Or(before.Type, "any"), cmp.Or(after.Type, "any")
	if isNarrower := includes(before, after); isNarrower || includes(after, before) {
		c.shift(isNarrower, path, format, from, to)
		return from == registry.TypeNumber && to == registry.TypeInteger || from == registry.TypeInteger && to == registry.TypeNumber
	}
	c.add(breaking, path, format, from, to)
	return false
}

func (c comparer) properties(path string, before, after *registry.Shape) {
	pointers := func(s *registry.Shape) (all []*registry.Property) {
		for i := range s.Properties {
			all = append(all, &s.Properties[i])
		}
		return all
	}
	place := func(p *registry.Property) *registry.Shape {
		if p == nil {
			return nil
		}
		return &p.Shape
	}
	pairs := pairUp(pointers(before), pointers(after), func(p *registry.Property) string { return p.Name })
	// All are claimed before any is entered, so a type's change is reported where it is shallowest.
	pairs = slices.DeleteFunc(pairs, func(p pair[registry.Property]) bool { return !c.firstVisit(place(p.before), place(p.after)) })
	for _, p := range pairs {
		c.property(dotted.Join(path, cmp.Or(p.after, p.before).Name), p.before, p.after)
	}
}

// property compares a member of an object. Either side may be nil.
func (c comparer) property(path string, before, after *registry.Property) {
	switch isInput := c.use != output; {
	case before == nil && after == nil:
		return
	case after == nil:
		// An unknown argument is refused, so even an optional one breaks by leaving.
		c.add(breaking, path, "removed")
		return
	case before == nil:
		if isInput && after.Required {
			c.loosen(breaking, path, "added, and required")
		} else {
			c.loosen(safe, path, "added")
		}
		return
	case after.Required && !before.Required:
		c.shift(true, path, "now required")
	case before.Required && !after.Required:
		c.shift(false, path, "now optional")
	case isInput:
		c.defaults(path, before, after)
	}
	c.value(path, c.shapeOf(before), c.shapeOf(after))
}

func (c comparer) shapeOf(p *registry.Property) registry.Shape {
	s := p.Shape
	if c.use != output {
		s.Nullable = p.PassesNull()
	}
	return s
}

// defaults compares what a call that leaves a property out means.
func (c comparer) defaults(path string, before, after *registry.Property) {
	// The empty object stands for the defaults of its fields, which are compared themselves.
	old, current := compact(before.Default), compact(after.Default)
	if old == current || old+current == "{}" {
		return
	}
	// Without a default the method gets the zero value, which for a pointer is nil.
	isNil := (old == "" && before.Nullable) || (current == "" && after.Nullable)
	isZero := slices.Contains([]string{"0", `""`, "false", "[]"}, old+current)
	c.add(isNil || !isZero, path, "default changed from %s to %s", orNone(old), orNone(current))
}

// wording compares what only informs the model.
func (r reporter) wording(path string, before, after registry.Shape) {
	r.text(path, "title", before.Title, after.Title)
	r.text(path, "description", before.Description, after.Description)
	if !slices.Equal(compactAll(before.Examples), compactAll(after.Examples)) {
		r.add(safe, path, "examples changed")
	}
}
