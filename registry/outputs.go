package registry

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mcpgraft/mcpgraft/internal/credential"
	"github.com/mcpgraft/mcpgraft/internal/dotted"
	"github.com/mcpgraft/mcpgraft/internal/selection"
)

// Outputs works out what a registry's methods send. It does so once for each type
// under each selection, and is not safe for concurrent use.
type Outputs struct {
	declared, sent Types
	schemas        *schemaBuilder
	// hasWithheld is set once any result has lost a credential.
	hasWithheld bool
}

// Outputs returns the Outputs for methods that return these types.
func (t Types) Outputs() *Outputs {
	o := &Outputs{declared: t, sent: Types{}}
	o.schemas = newSchemaBuilder(o.sent, Shape.Promised)
	o.schemas.isResult = true
	return o
}

// An Output is what is sent of a JSON result.
type Output struct {
	// Object is the whole of it, as a tool sends it.
	Object Shape
	// Value is the part at which paths start: the method's first result.
	Value Shape
	// Types has what these refer to.
	Types Types

	// others is Object less the first of several results.
	others      Shape
	mayWithhold bool
}

// Select returns what is sent of a result, or nil if it is not JSON.
func (o *Outputs) Select(result Result, selected selection.Selection) *Output {
	if result.Shape == nil {
		return nil
	}
	output := &Output{Value: o.apply(result.First(), selected, ""), Types: o.sent}
	switch first, _ := result.Keys(); {
	case first != "":
		output.Object = o.apply(*result.Shape, selection.Selection{Reveal: selected.Reveal}, "")
		if p := output.Object.Property(first); p != nil {
			p.Shape = output.Value
		}
		output.others = output.Object
		output.others.Properties = slices.DeleteFunc(slices.Clone(output.Object.Properties), func(p Property) bool { return p.Name == first })
	case result.Kind == ValueResult:
		output.Object = Shape{Type: TypeObject, Properties: []Property{{Name: ResultKey, Required: true, Shape: output.Value}}}
	default:
		output.Object = o.sent.Expand(output.Value)
	}
	// A nil pointer is sent as {}, so then nothing is required.
	if output.Object.Nullable = false; result.Shape.Nullable || result.Shape.Type == "" {
		output.Object.Properties = slices.Clone(output.Object.Properties)
		for i := range output.Object.Properties {
			output.Object.Properties[i].Required = false
		}
	}
	output.mayWithhold = o.hasWithheld
	return output
}

// apply returns what is sent of s. If s is a credential or part of one, that is named holder.
func (o *Outputs) apply(s Shape, selected selection.Selection, holder string) Shape {
	selected, s.Selection = narrow(selected, s.Selection), selection.Selection{}
	if selected.RevealsAll() {
		holder = ""
	} else if s.Masked {
		holder = cmp.Or(holder, ResultKey)
	}
	s.Masked = false
	switch {
	case s.Ref != "":
		declared := o.declared[s.Ref]
		if !selected.IsZero() || holder != "" { // Each credential has a copy, so that each is reported.
			s.Ref += fmt.Sprintf(" %#v %s", selected, holder)
		}
		if o.sent[s.Ref] == nil {
			o.sent[s.Ref] = &Shape{} // a type may hold itself
			*o.sent[s.Ref] = o.apply(*declared, selected, holder)
		}
	case s.Items != nil:
		s.Items = new(o.apply(*s.Items, selected, holder))
		s.Masked = s.Items.Masked || holder != "" && s.Items.Range == "uint8" && !s.IsList()
	case s.Values != nil:
		s.Values = new(o.apply(*s.Values, selected, holder))
		s.Masked = s.Values.Masked
	case s.Type == TypeObject:
		declared := s.Properties
		s.Properties = make([]Property, 0, len(declared))
		for i := range declared {
			field := declared[i].under(selected)
			if field.Fate == Sent {
				field.Shape = o.apply(field.Shape, field.Inner, field.holder(holder))
				s.Properties = append(s.Properties, field.Property)
			}
			if field.Fate == Withheld || field.Fate == Sent && field.Masked {
				s.Withheld, o.hasWithheld = append(s.Withheld, field.Name), true
			}
		}
	case holder != "" && (s.Type == "" || s.Type == TypeString && s.Format != "date-time"):
		s.Masked, s.Format = true, ""
	}
	return s
}

// holder returns the name of the credential that a field is or is part of, given that of its object.
func (p *Property) holder(outer string) string {
	if p.Masked || credential.Member(p.Name, outer != "") {
		return cmp.Or(outer, p.Name)
	}
	return ""
}

// Masks reports whether a field is a credential that is sent, with text in it masked.
func (t Types) Masks(field ResultField) bool {
	if field.Fate != Sent || field.holder("") == "" {
		return false
	}
	field.Masked = true
	return t.Outputs().Select(Result{Shape: &field.Shape}, field.Inner).Withheld() != nil
}

// pathSteps are those of a path in a schema that a selection's path does not have.
var pathSteps = strings.NewReplacer(ItemsSuffix, "", ValuesSuffix, "")

// Withheld returns the path of each field that is left out or masked as it looks like
// a credential. A type's fields are named once, where it is shallowest. A nil Output has none.
func (o *Output) Withheld() (paths []string) {
	switch {
	case o == nil:
		return nil
	case o.Value.Masked:
		return []string{selection.All}
	case !o.mayWithhold:
		return nil
	}
	named := map[string]bool{}
	add := func(path string, s Shape) {
		if s.Ref == "" || !named[s.Ref] {
			for _, name := range o.Types.Expand(s).Withheld {
				paths = append(paths, strings.TrimPrefix(dotted.Join(pathSteps.Replace(path), name), "."))
			}
		}
		named[s.Ref] = true
	}
	for _, root := range []Shape{o.Value, o.others} {
		add("", root)
		for path, p := range o.Types.Within(root) {
			add(path, p.Shape)
		}
	}
	return paths
}
