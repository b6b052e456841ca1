package scanner

import (
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/mcpgraft/mcpgraft/internal/bind"
	"github.com/mcpgraft/mcpgraft/registry"
	"github.com/mcpgraft/mcpgraft/scanner/internal/directive"
	"github.com/mcpgraft/mcpgraft/scanner/internal/gotypes"
	"github.com/mcpgraft/mcpgraft/scanner/internal/shapes"
	"github.com/mcpgraft/mcpgraft/scanner/internal/urlflow"
)

// guards has what a string must match to stay in its place in a URL.
var guards = map[urlflow.Use]string{
	urlflow.Escaped:      bind.EscapedSegmentPattern,
	urlflow.Segments:     bind.SegmentsPattern,
	urlflow.FullSegments: bind.FullSegmentsPattern,
	urlflow.Query:        bind.QueryValuePattern,
	urlflow.Pasted:       bind.SegmentPattern,
	urlflow.Plain:        bind.PlainSegmentPattern,
}

// A urlPart is a string of a call that goes into its URL.
type urlPart struct {
	urlflow.Finding
	path string
}

// guardURLs keeps the strings that an HTTP client puts into a URL from leading to
// another endpoint, as the repository "app?" would in /repos/acme/app?/labels/bug.
func (s *scan) guardURLs(f *declaration, params []registry.Param) {
	parts := s.urlParts(f)
	// If any of a path needs escaping, net/url decodes all of it first, so "a b" in
	// one segment would turn the "%2F" of another into a slash.
	hasEscaped := slices.ContainsFunc(parts, func(part urlPart) bool { return part.Use == urlflow.Escaped })
	for _, part := range parts {
		switch {
		case part.Use == urlflow.Pasted && hasEscaped:
			part.Use = urlflow.Plain
		case part.Use == urlflow.Segments && !part.MayBeEmpty && !strings.HasSuffix(strings.ToLower(part.path), "path"):
			// An empty path is the top folder, but an empty ref leads to the list of all.
			part.Use = urlflow.FullSegments
		}
		guarded := s.guard(f, params, part.path, part.Use)
		if guarded == nil || part.MayBeEmpty || part.Use == urlflow.Segments || part.Use == urlflow.Query {
			continue
		}
		// Left out, or as a list with no items, it would be the empty segment that the guard refuses.
		if isList := guarded.Type == registry.TypeArray; isList || strings.Contains(part.path, ".") {
			guarded.Required = guarded.Default == nil
			if isList && guarded.MinItems == nil {
				guarded.MinItems = new(uint64(1))
			}
		}
	}
}

// pathTag marks a field that a client puts into the path by reflection, where it cannot be followed.
var pathTag = regexp.MustCompile(`(^| )(path|pathParam|uri):"[^-]`)

func (s *scan) urlParts(f *declaration) (parts []urlPart) {
	calls := s.urls.Calls(f.Func, f.class)
	if len(calls) == 0 {
		return nil
	}
	for i, p := range s.parametersOf(f) {
		if p.role != registry.RoleValue && p.role != registry.RoleVariadic {
			continue
		}
		if holdsText(p.Type()) {
			parts = append(parts, urlPart{calls.Parameter(i, p.Type()), p.name})
		}
		eachTextField(p.Type(), p.name, nil, func(path string, field *types.Var, tag string) {
			found := calls.Field(field)
			if found.Use == urlflow.None && pathTag.MatchString(tag) {
				found = urlflow.Finding{Use: urlflow.Pasted}
			}
			parts = append(parts, urlPart{found, path})
		})
	}
	return parts
}

// guard gives the property at a path the pattern for a use, and returns it. It
// returns nil if that is not needed: a pattern or an enum of its own is trusted.
func (s *scan) guard(f *declaration, params []registry.Param, path string, use urlflow.Use) *registry.Property {
	if use == urlflow.None {
		return nil
	}
	_, property, err := s.findProperty(params, path)
	if err != nil {
		return nil // no caller can set it
	}
	text := shapes.Innermost(&property.Shape)
	if text.Pattern != "" || text.Enum != nil || (text.Type != "" && text.Type != registry.TypeString) {
		return nil
	}
	if use == urlflow.Host {
		s.refuseHost(f, params, path, property)
		return nil
	}
	if text.Base64 {
		_ = shapes.AsText(text) // A pattern could not see into base64.
	}
	if text.Type == "" && use != urlflow.Escaped {
		text.Type = registry.TypeString // fmt would print a list's strings unchecked
	}
	text.Pattern = guards[use]
	if property.Values != nil && property.Keys == nil && use == urlflow.Query {
		property.Keys = &registry.Shape{Type: registry.TypeString, Keywords: registry.Keywords{Pattern: text.Pattern}}
	}
	if property.Default != nil {
		if _, err := s.inputs.Types.CheckValue(property.Shape, property.Default); err != nil {
			s.problems.Addf(f.at, "%s: %s goes into a URL, so its default %v; or give it a pattern of its own", f.Name(), path, err)
		}
	}
	return property
}

// refuseHost reports a string with which a caller would choose where the client's credentials go.
func (s *scan) refuseHost(f *declaration, params []registry.Param, path string, property *registry.Property) {
	isPinned := slices.ContainsFunc(f.params, func(d *directive.Directive) bool {
		_, named, _ := s.findProperty(params, s.pathOf(f, d))
		return named == property && hasSource(d)
	})
	if !isPinned {
		s.problems.Addf(f.at, "%s: %s may become part of a URL's host, and so send the client's credentials elsewhere; write //mcp:param %[2]s with an enum, a pattern or env%s",
			f.Name(), path, f.howToAnnotate())
	}
}

// element returns what t holds behind pointers, lists and maps.
func element(t types.Type) types.Type {
	for range 8 { // a type may hold itself
		container, isContainer := t.Underlying().(interface{ Elem() types.Type })
		if !isContainer {
			break
		}
		t = container.Elem()
	}
	return t
}

func holdsText(t types.Type) bool {
	held := element(t)
	if _, isStruct := held.Underlying().(*types.Struct); isStruct {
		return gotypes.HasMethod(held, "UnmarshalText") && !gotypes.HasMethod(held, "UnmarshalJSON")
	}
	return types.Identical(held.Underlying(), types.Typ[types.String]) || isAny(held.Underlying()) || urlflow.HoldsBytes(t)
}

// maxFieldDepth is as deep as clients are seen to reach into a request for a part of its URL.
const maxFieldDepth = 3

// eachTextField visits the fields within t that hold text, each with its path of Go names.
func eachTextField(t types.Type, path string, within []*types.Struct, visit func(path string, field *types.Var, tag string)) {
	structure, isStruct := element(t).Underlying().(*types.Struct)
	if !isStruct || slices.Contains(within, structure) || strings.Count(path, ".") >= maxFieldDepth {
		return
	}
	for i := range structure.NumFields() {
		switch field := structure.Field(i); {
		case field.Embedded() && !field.Exported():
			eachTextField(field.Type(), path, append(within, structure), visit)
		case !field.Exported():
		case holdsText(field.Type()):
			visit(path+"."+field.Name(), field, structure.Tag(i))
		default:
			eachTextField(field.Type(), path+"."+field.Name(), append(within, structure), visit)
		}
	}
}
