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
