package toolformat

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgraft/mcpgraft/internal/schema"
)

func (r *strictRewriter) rewriteChoice(choice *schema.Schema, all []*schema.Schema, path string, depth int) *schema.Schema {
	defer func(before bool) { r.inUnion = before }(r.inUnion)
	isOneOrNull := len(all) == 1 || len(all) == 2 && slices.ContainsFunc(all, isNull)
	r.inUnion = r.inUnion || !isOneOrNull
	return r.rewrite(choice, path, depth)
}

// checkReference refuses one that would mean something else once its target is rewritten.
func (r *strictRewriter) checkReference(ref, path string) {
	switch target := r.definition(ref); {
	case path == "":
		r.refuse(path, "is a $ref")
	case target == nil:
		r.refuse(path, "has a $ref to a place outside $defs")
	case r.inUnion && !r.followed[ref]:
		r.followed[ref] = true
		probe := *r // the target is counted where it stands
		probe.rewrite(target, path, 0)
		r.reasons = probe.reasons
	}
}

// definition returns the root or the definition that a reference names, or nil.
func (r *strictRewriter) definition(ref string) *schema.Schema {
	switch at := jsontext.Pointer(strings.TrimPrefix(ref, "#")); {
	case ref == "#":
		return r.root
	case at.Parent() == "/$defs":
		return r.root.Definitions.Get(at.LastToken())
	case at.Parent() == "/definitions":
		return parsed(draft7Definitions(r.root).Get(at.LastToken()))
	}
	return nil
}

func draft7Definitions(s *schema.Schema) schema.Object {
	definitions, _ := schema.ParseObject(s.Keywords.Get("definitions")) // Most have none.
	return definitions
}

// parsed takes what is no schema for one of no type, which is then refused.
func parsed(text jsontext.Value) *schema.Schema {
	if s, err := schema.Parse(text); err == nil {
		return s
	}
	return new(schema.Schema)
}

func isNull(s *schema.Schema) bool {
	return string(s.JSON()) == `{"type":"null"}`
}

func takesNull(s *schema.Schema) bool {
	return s.Is("null") || slices.ContainsFunc(s.AnyOf, takesNull)
}
