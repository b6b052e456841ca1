package directive

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/mcpgraft/mcpgraft/internal/diag"
)

// A Directive is one parsed comment. Its values are already checked against
// their kinds, and an absent key reads as the zero value.
type Directive struct {
	Spec     *Spec
	Argument string
	Position diag.Position
	values   map[string]value
}

type value struct {
	text string
	at   diag.Position
}

func (d *Directive) String() string {
	return prefix + d.Spec.Name
}

// Equal reports whether two directives say the same, wherever they stand.
func (d *Directive) Equal(other *Directive) bool {
	return d.Spec == other.Spec && d.Argument == other.Argument && maps.EqualFunc(d.values, other.values, func(a, b value) bool { return a.text == b.text })
}

// Has reports whether the key is given.
func (d *Directive) Has(key string) bool {
	_, ok := d.values[key]
	return ok
}

// Keys returns the keys that are given, in order of name.
func (d *Directive) Keys() []string {
	return slices.Sorted(maps.Keys(d.values))
}

// At returns the position of a key, or of the directive if the key is absent.
func (d *Directive) At(key string) diag.Position {
	if value, ok := d.values[key]; ok {
		return value.at
	}
	return d.Position
}

// Text returns a value as it was written, less its quotes.
func (d *Directive) Text(key string) string {
	return d.values[key].text
}

// Flag reports whether a flag is on.
func (d *Directive) Flag(key string) bool {
	return d.Has(key) && d.Text(key) != "false"
}

// Choice returns a flag that may also be left unsaid, and is then nil.
func (d *Directive) Choice(key string) *bool {
	if !d.Has(key) {
		return nil
	}
	return new(d.Flag(key))
}

// Int returns the value of an Integer key.
func (d *Directive) Int(key string) int {
	n, _ := strconv.Atoi(d.Text(key))
	return n
}

// List returns the items of a List key.
func (d *Directive) List(key string) []string {
	if !d.Has(key) {
		return nil
	}
	return SplitList(d.Text(key))
}

// SplitList splits text at commas, and trims each item.
func SplitList(text string) []string {
	items := strings.Split(text, ",")
	for i, item := range items {
		items[i] = strings.TrimSpace(item)
	}
	return items
}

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
