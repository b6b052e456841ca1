package bind

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgraft/mcpgraft/internal/jsonstring"
	"github.com/mcpgraft/mcpgraft/internal/wire"
)

// An instance is a JSON value taken apart, for the conditions to look at.
type instance struct {
	text jsontext.Value
	// name is its key, if it is in an object.
	name  string
	parts []*instance
	// verdicts keep the work linear where the branches of a recursive union overlap.
	verdicts map[*node]bool
}

// judge reports the conditions that a checked value breaks, or returns nil.
func judge(root *node, checked []byte) *Error {
	report := new(Error)
	dissect(jsontext.NewDecoder(bytes.NewBuffer(checked)), checked).judge(root, nil, report)
	if report.Problems == nil {
		return nil
	}
	return report
}

// dissect reads the next value of a text that is known to be valid and compact.
func dissect(dec *jsontext.Decoder, text []byte) *instance {
	kind, v := dec.PeekKind(), new(instance)
	if kind != jsontext.KindBeginObject && kind != jsontext.KindBeginArray {
		scalar, _ := dec.ReadValue()
		v.text = text[int(dec.InputOffset())-len(scalar) : dec.InputOffset()]
		return v
	}
	_, _ = dec.ReadToken()
	start := dec.InputOffset() - 1
	for next := dec.PeekKind(); next != jsontext.KindEndObject && next != jsontext.KindEndArray && next != jsontext.KindInvalid; next = dec.PeekKind() {
		var name string
		if kind == jsontext.KindBeginObject {
			token, _ := dec.ReadToken()
			name = token.String()
		}
		part := dissect(dec, text)
		part.name, v.parts = name, append(v.parts, part)
	}
	_, _ = dec.ReadToken()
	v.text = text[start:dec.InputOffset()]
	return v
}

func (v *instance) judge(schema *node, path wire.Path, report *Error) {
	if broken := v.broken(schema); broken != nil {
		report.add(path, func() string { return fmt.Sprintf("does not satisfy the %q of its schema", broken.keyword) })
		return
	}
	for i, part := range v.parts {
		step := wire.Step{Index: i}
		if v.text.Kind() == jsontext.KindBeginObject {
			step = wire.Step{Key: append([]byte{}, part.name...)}
		}
		part.judge(v.schemaOf(part, schema.target()), append(path, step), report)
	}
}

func (v *instance) broken(schema *node) *condition {
	if v.text.Kind() == jsontext.KindNull && schema.nullable {
		return nil
	}
	conditions := schema.target().conditions
	if i := slices.IndexFunc(conditions, func(c condition) bool { return !c.holds(v) }); i >= 0 {
		return &conditions[i]
	}
	return nil
}

// schemaOf returns nil for a member that n does not allow.
func (v *instance) schemaOf(part *instance, n *node) *node {
	if v.text.Kind() == jsontext.KindBeginArray {
		return n.items
	}
	if i, ok := n.byName[part.name]; ok {
		return n.properties[i].schema
	}
	if n.wasOpen {
		return openNode
	}
	return n.additional
}

// fits reports whether v satisfies a schema as it stands, with no repair.
func (v *instance) fits(schema *node) bool {
	if schema == nil || schema == openNode {
		return schema != nil
	}
	if v.parts == nil {
		return v.fitsKeywords(schema) && v.broken(schema) == nil
	}
	verdict, ok := v.verdicts[schema]
	if !ok {
		verdict = v.fitsKeywords(schema) && v.broken(schema) == nil
		if v.verdicts == nil {
			v.verdicts = map[*node]bool{}
		}
		v.verdicts[schema] = verdict
	}
	return verdict
}

func (v *instance) fitsKeywords(schema *node) bool {
	n := schema.target()
	switch kind := v.text.Kind(); {
	case kind == jsontext.KindNull:
		return schema.acceptsNull()
	case !v.hasType(n.typ):
		return false
	case kind == jsontext.KindString:
		return n.acceptsText(jsonstring.Unquote(v.text))
	case kind == jsontext.KindNumber:
		return n.acceptsNumber(parseDecimal(v.text, nil), v.text)
	case n.enum != nil && !n.enum.has(v.text),
		kind == jsontext.KindBeginArray && (!n.itemCount.holds(len(v.parts)) || n.unique && v.hasRepeats()),
		kind == jsontext.KindBeginObject && !v.hasKeysOf(n):
		return false
	}
	return !slices.ContainsFunc(v.parts, func(part *instance) bool { return !part.fits(v.schemaOf(part, n)) })
}

func (v *instance) hasType(typ valueType) bool {
	switch kind := v.text.Kind(); typ {
	case integerType:
		return kind == jsontext.KindNumber && parseDecimal(v.text, nil).isInteger()
	case booleanType:
		return kind == jsontext.KindTrue || kind == jsontext.KindFalse
	default:
		return typ == anyType || kind == kinds[typ]
	}
}

var kinds = map[valueType]jsontext.Kind{
	"null": jsontext.KindNull, numberType: jsontext.KindNumber, stringType: jsontext.KindString,
	arrayType: jsontext.KindBeginArray, objectType: jsontext.KindBeginObject,
}

func (v *instance) hasRepeats() bool {
	seen := map[string]bool{}
	for _, item := range v.parts {
		seen[canonical(item.text)] = true
	}
	return len(seen) < len(v.parts)
}

func (v *instance) hasKeysOf(n *node) bool {
	return !slices.ContainsFunc(n.properties, func(p *property) bool { return p.required && !v.has(p.name) }) &&
		(n.keys == nil || everyPart(func(_, part *instance) bool {
			return (&instance{text: jsonstring.Quote(part.name)}).fits(n.keys)
		})(v))
}

func (v *instance) has(name string) bool {
	return slices.ContainsFunc(v.parts, func(part *instance) bool { return part.name == name })
}

// only limits a test to values of one kind.
func only(kind jsontext.Kind, holds test) test {
	if holds == nil {
		return nil
	}
	return func(v *instance) bool { return v.text.Kind() != kind || holds(v) }
}

func everyPart(holds func(v, part *instance) bool) test {
	return func(v *instance) bool {
		return !slices.ContainsFunc(v.parts, func(part *instance) bool { return !holds(v, part) })
	}
}

func count[T any](all []T, holds func(T) bool) (n int) {
	for _, one := range all {
		if holds(one) {
			n++
		}
	}
	return n
}
