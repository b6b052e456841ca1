package toolformat

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgraft/mcpgraft/internal/bind"
	"github.com/mcpgraft/mcpgraft/internal/dotted"
	"github.com/mcpgraft/mcpgraft/internal/schema"
)

// The subset of JSON Schema that OpenAI's structured outputs take.
const (
	maxProperties = 5000
	maxEnumValues = 1000
	maxNesting    = 10
)

var (
	strictKeywords = strings.Fields(`title enum const pattern minLength maxLength multipleOf minimum maximum
		exclusiveMinimum exclusiveMaximum minItems maxItems`)
	strictFormats = strings.Fields("date-time time date duration email hostname ipv4 ipv6 uuid")
	// describedKeywords do not change a value's shape. The model reads them in
	// the description, and the server goes on applying them.
	describedKeywords = strings.Fields("default format uniqueItems contentEncoding contentMediaType example examples deprecated readOnly writeOnly")
)

// A strictRewriter closes objects and makes every property required, the
// optional ones nullable. The server reads such a null as absent.
type strictRewriter struct {
	properties, enumValues int
	reasons                []string

	root *schema.Schema
	// inUnion is set within one of several choices. The server checks such a
	// value as it was sent, so there a null does not stand for absent.
	inUnion bool
	// followed holds the references that have been checked as part of a union.
	followed map[string]bool
}

func strictSchema(root *schema.Schema) (rewritten jsontext.Value, reasons []string) {
	r := strictRewriter{root: root, followed: map[string]bool{}}
	rewritten = r.rewrite(root, "", 0).JSON()
	if r.properties > maxProperties {
		r.refuse("", "has more than %d properties", maxProperties)
	}
	if r.enumValues > maxEnumValues {
		r.refuse("", "has more than %d enum values", maxEnumValues)
	}
	return rewritten, r.reasons
}

func (r *strictRewriter) refuse(path, format string, args ...any) {
	r.reasons = append(r.reasons, cmp.Or(path, "its input")+" "+fmt.Sprintf(format, args...)+", which strict mode does not allow")
}

func (r *strictRewriter) rewrite(in *schema.Schema, path string, depth int) *schema.Schema {
	if in.Is("object") {
		depth++
	}
	if fault := faultOf(in, path, depth); fault != "" {
		r.refuse(path, "%s", fault)
		return in
	}
	out := in.Copy()
	r.rewriteKeywords(out, path, depth)
	for step, child := range out.Children() {
		switch step.Keyword {
		case "properties":
			*child = r.rewriteProperty(*child, in.Requires(step.Name), dotted.Join(path, step.Name), depth)
		case "items":
			*child = r.rewrite(*child, path+"[]", depth)
		case "anyOf":
			*child = r.rewriteChoice(*child, in.AnyOf, path, depth)
		case "$defs":
			*child = r.rewrite(*child, "$defs."+step.Name, depth)
		case "propertyNames":
			r.refuse(path, "uses propertyNames")
		}
	}
	if in.Ref != "" {
		r.checkReference(in.Ref, path)
		if alone := (&schema.Schema{Ref: in.Ref}); len(out.JSON()) > len(alone.JSON()) { // A reference must stand alone.
			out.Ref, out.AnyOf = "", []*schema.Schema{alone}
		}
	}
	if in.Is("object") {
		out.Properties, out.Required, out.AdditionalProperties = append(schema.Named{}, out.Properties...), []string{}, &schema.Schema{IsFalse: true}
		for _, property := range out.Properties {
			out.Required = append(out.Required, property.Name)
		}
	}
	return out
}

// faultOf returns what no rewriting can mend, or "".
func faultOf(s *schema.Schema, path string, depth int) string {
	switch {
	case s.Type == nil && s.AnyOf == nil && s.Ref == "":
		return "has no type"
	case s.AnyOf != nil && s.Ref != "":
		return "has both $ref and anyOf"
	case depth > maxNesting:
		return fmt.Sprintf("is nested more than %d levels deep", maxNesting)
	case s.Is("object") && takesAnyKey(s, path):
		return "takes keys that it does not list"
	case s.Is("array") && s.Items == nil:
		return "has items of no type"
	}
	return ""
}

func takesAnyKey(s *schema.Schema, path string) bool {
	if slices.ContainsFunc(s.Required, func(name string) bool { return s.Properties.Get(name) == nil }) {
		return true
	}
	if s.AdditionalProperties != nil {
		return !s.AdditionalProperties.IsFalse
	}
	return len(s.Properties) == 0 && path != ""
}

func (r *strictRewriter) rewriteKeywords(s *schema.Schema, path string, depth int) {
	r.enumValues += len(s.Enum())
	for _, m := range slices.Clone(s.Keywords) {
		switch {
		case slices.Contains(strictKeywords, m.Name), m.Name == "format" && slices.Contains(strictFormats, s.Text(m.Name)):
			continue
		case m.Name == "definitions":
			definitions := draft7Definitions(s)
			for i, d := range definitions {
				definitions[i].Value = r.rewrite(parsed(d.Value), "definitions."+d.Name, depth).JSON()
			}
			s.Keywords.Set(m.Name, (&schema.Schema{Keywords: definitions}).JSON())
			continue
		case slices.Contains(describedKeywords, m.Name):
			value := m.Value.Clone()
			_ = value.Compact() // It was parsed, so it is valid.
			s.Description = strings.TrimPrefix(fmt.Sprintf("%s (%s: %s)", s.Description, m.Name, value), " ")
		case !bind.IsAnnotation(m.Name):
			r.refuse(path, "uses %s", m.Name)
		}
		s.Keywords.Set(m.Name, nil)
	}
}

func (r *strictRewriter) rewriteProperty(in *schema.Schema, isRequired bool, path string, depth int) *schema.Schema {
	r.properties++
	out := r.rewrite(in, path, depth).Copy()
	if isRequired {
		return out
	}
	if r.inUnion && !takesNull(in) {
		r.refuse(path, "is optional inside an anyOf and cannot be null")
	}
	if out.Type == nil || out.Keywords.Get("const") != nil {
		return &schema.Schema{AnyOf: []*schema.Schema{out, {Type: []string{"null"}}}}
	}
	if !out.Is("null") {
		out.Type = append(slices.Clone(out.Type), "null")
	}
	if enum := out.Enum(); enum != nil && !slices.ContainsFunc(enum, func(v jsontext.Value) bool { return v.Kind() == jsontext.KindNull }) {
		out.Keywords.Set("enum", schema.List(append(enum, jsontext.Value("null"))))
	}
	return out
}
