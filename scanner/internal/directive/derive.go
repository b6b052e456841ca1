package directive

import (
	"maps"
	"slices"
	"strings"

	"github.com/mcpgraft/mcpgraft/internal/diag"
)

// Derive returns another kind of directive at the same place, with those of d's
// keys that it has too and that are of the same kind.
func (d *Directive) Derive(name string) *Directive {
	derived := &Directive{Spec: lookup(name), Position: d.Position, values: map[string]value{}}
	for _, key := range d.Spec.Keys {
		if d.Has(key.Name) && slices.ContainsFunc(derived.Spec.Keys, func(own Key) bool { return own.Name == key.Name && own.Kind == key.Kind }) {
			derived.values[key.Name] = d.values[key.Name]
		}
	}
	return derived
}

// Set gives a key a value, as if it were written at a position.
func (d *Directive) Set(key, text string, at diag.Position) {
	d.values[key] = value{text, at}
}

// Inherit takes the keys of a base that d does not set, but for the named ones.
// Scopes add up.
func (d *Directive) Inherit(base *Directive, except ...string) {
	inherited := maps.Clone(base.values)
	maps.DeleteFunc(inherited, func(key string, _ value) bool { return slices.Contains(except, key) })
	maps.Copy(inherited, d.values)
	if key := scopes.Name; d.Has(key) && base.Has(key) {
		all := slices.Concat(base.List(key), d.List(key))
		inherited[key] = value{strings.Join(slices.Compact(slices.Sorted(slices.Values(all))), ","), d.At(key)}
	}
	d.values = inherited
}
