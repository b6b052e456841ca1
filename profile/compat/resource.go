package compat

import (
	"regexp"

	"github.com/yosida95/uritemplate/v3"

	"github.com/mcpgraft/mcpgraft/internal/dotted"
	"github.com/mcpgraft/mcpgraft/profile"
)

// unnamedVariable matches the variables whose names do not show in a URI.
var unnamedVariable = regexp.MustCompile(`\{([+#./]?)[\w.%]+(\*?)\}`)

// matchedURIs returns a key that is the same for templates that match the same URIs.
func matchedURIs(resource *profile.Resource) string {
	return unnamedVariable.ReplaceAllString(resource.Source.URI, "{$1$2}")
}

func (r reporter) resource(before, after *profile.Resource) {
	old, current := before.Source, after.Source
	if old.URI != current.URI {
		r.add(safe, "", "variables renamed, from %s", old.URI)
	}
	r.callee(before.Call, after.Call)
	r.text("", "name", before.Name, after.Name)
	r.text("", "description", old.Description, current.Description)
	if from, to := old.ContentType(), current.ContentType(); from != to {
		r.add(breaking, "", changed, "MIME type", orNone(from), orNone(to))
	}
	r.promise(old.Subscribe, current.Subscribe, "can now be subscribed to", "can no longer be subscribed to")
	r.needs("scope", old.Scopes, current.Scopes)
	r.identities(before.Call, after.Call)
	r.internals(before.Call, after.Call)

	oldNames, names := uritemplate.MustNew(old.URI).Varnames(), uritemplate.MustNew(current.URI).Varnames()
	for i, name := range names[:min(len(names), len(oldNames))] {
		newComparer(r, textInput, before.Types, after.Types).property(dotted.Join(inputPath, name), before.Input.Property(oldNames[i]), after.Input.Property(name))
	}
	r.result(resourceResult(before), resourceResult(after))
}
