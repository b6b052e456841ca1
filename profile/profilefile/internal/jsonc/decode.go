// Package jsonc reads the JSON files that people edit. It allows comments,
// trailing commas and a byte-order mark, remembers where each key stands, and
// reports every unknown key, repeated key and wrong type in one pass.
package jsonc

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/tailscale/hujson"

	"github.com/mcpgraft/mcpgraft/internal/diag"
	"github.com/mcpgraft/mcpgraft/internal/suggest"
)

// Places is embedded in a struct to record where it and its keys were written.
type Places struct {
	start diag.Position
	keys  map[string]diag.Position
}

// Start returns the position of the object, or of its key if it has one.
func (p *Places) Start() diag.Position {
	return p.start
}

// At returns the position of a key, or of the object if the key is absent.
func (p *Places) At(key string) diag.Position {
	if at, ok := p.keys[key]; ok {
		return at
	}
	return p.start
}

type placed interface{ places() *Places }

func (p *Places) places() *Places { return p }

// Decode fills the struct that into points to. A map field with the tag
// prefix:"p" takes the keys that start with p. It reports whether the file was
// JSON at all.
func Decode(name string, data []byte, into any, problems *diag.List) bool {
	d := decoder{file: name, problems: problems}
	root, err := d.parse(data)
	if problems.Merge(err); err == nil {
		d.decode(root, reflect.ValueOf(into).Elem(), "the file", d.position(root))
	}
	return err == nil
}

type decoder struct {
	file     string
	lineEnds []int
	problems *diag.List
}

func (d *decoder) decode(value hujson.Value, into reflect.Value, what string, at diag.Position) {
	if into.Kind() == reflect.Pointer {
		into.Set(reflect.New(into.Type().Elem()))
		into = into.Elem()
	}
	if owner, ok := into.Addr().Interface().(placed); ok {
		owner.places().start = at
	}
	object, isObject := value.Value.(*hujson.Object)
	array, isArray := value.Value.(*hujson.Array)
	switch {
	case into.Type() == reflect.TypeFor[jsontext.Value]():
		raw := jsontext.Value(value.Pack())
		if err := raw.Format(); err != nil {
			d.problems.Addf(d.position(value), "%s holds a repeated key or a broken escape", what)
		}
		into.SetBytes(raw)
	case isObject && (into.Kind() == reflect.Struct || into.Kind() == reflect.Map):
		d.members(object, into)
	case isArray && into.Kind() == reflect.Slice:
		into.Set(reflect.MakeSlice(into.Type(), len(array.Elements), len(array.Elements)))
		for i, element := range array.Elements {
			d.decode(element, into.Index(i), "each item of "+what, d.position(element))
		}
	case value.Value.Kind() == 'n' || isObject || isArray || json.Unmarshal(value.Pack(), into.Addr().Interface()) != nil:
		d.problems.Addf(d.position(value), "%s must be %s", what, expected(into.Type()))
	}
}

func (d *decoder) members(object *hujson.Object, into reflect.Value) {
	keys := map[string]diag.Position{}
	if owner, ok := into.Addr().Interface().(placed); ok {
		owner.places().keys = keys
	}
	for _, member := range object.Members {
		key, at := member.Name.Value.(hujson.Literal).String(), d.position(member.Name)
		if first, ok := keys[key]; ok {
			d.problems.Addf(at, "the key %q is repeated; it is also on line %d", key, first.Line)
			continue
		}
		keys[key] = at
		target, isEntry := into, true
		if into.Kind() == reflect.Struct {
			if target, isEntry = d.field(into, key, at); !target.IsValid() {
				continue
			}
		}
		if !isEntry {
			d.decode(member.Value, target, key, at)
			continue
		}
		if target.IsNil() {
			target.Set(reflect.MakeMap(target.Type()))
		}
		entry := reflect.New(target.Type().Elem()).Elem()
		d.decode(member.Value, entry, key, at)
		target.SetMapIndex(reflect.ValueOf(key), entry)
	}
}

// field returns the field for a key, and whether the key is an entry of that
// field's map. It reports a key that has none.
func (d *decoder) field(object reflect.Value, key string, at diag.Position) (field reflect.Value, isEntry bool) {
	var names []string
	hint := ""
	for _, f := range reflect.VisibleFields(object.Type()) {
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		if prefix, ok := f.Tag.Lookup("prefix"); ok && strings.HasPrefix(key, prefix) {
			return object.FieldByIndex(f.Index), true
		} else if ok {
			hint = fmt.Sprintf(", or a key that starts with %s", prefix)
		}
		if name != "" && name != "-" {
			if name == key {
				return object.FieldByIndex(f.Index), false
			}
			names = append(names, name)
		}
	}
	if _, isSlip := suggest.Closest(key, names); isSlip {
		hint = ""
	}
	d.problems.Addf(at, "unknown key %q%s%s", key, suggest.Hint(key, names), hint)
	return reflect.Value{}, false
}

func expected(t reflect.Type) string {
	if t.Implements(reflect.TypeFor[json.Marshaler]()) {
		return "a number" // the one scalar in these files that reads itself
	}
	switch t.Kind() {
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Int:
		return "a whole number"
	case reflect.Uint64:
		return "a whole number, 0 or more"
	case reflect.Slice:
		return "a list, in [ ]"
	default:
		return "an object, in { }"
	}
}

// PlacedAt returns the places of an object that was written elsewhere than in JSON.
func PlacedAt(start diag.Position) Places {
	return Places{start: start}
}
