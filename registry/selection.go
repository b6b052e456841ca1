package registry

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mcpgraft/mcpgraft/internal/credential"
	"github.com/mcpgraft/mcpgraft/internal/selection"
)

// A Fate says what becomes of a field of a result.
type Fate int

// The fates.
const (
	Sent Fate = iota
	// Hidden is left out by a selection.
	Hidden
	// Withheld is left out as it looks like a credential.
	Withheld
)

// A ResultField is a field of a result under a selection.
type ResultField struct {
	Property
	Fate Fate
	// Inner is the selection within it.
	Inner selection.Selection
}

// Fields returns the fields that the next name of a path can mean: those of s, or
// of its items. isOpen is set if the value has keys that its type does not tell.
func (t Types) Fields(s Shape, selected selection.Selection) (fields []ResultField, isOpen bool) {
	var passed []string
	isMap := false
	for ; !slices.Contains(passed, s.Ref); s = *cmp.Or(s.Items, s.Values) {
		if s.Ref != "" {
			passed = append(passed, s.Ref)
		}
		s, selected = t.Expand(s), narrow(selected, s.Selection)
		if s.IsStruct() {
			return fieldsOf(s, selected), false
		}
		if isMap = isMap || s.Values != nil; s.Items == nil && s.Values == nil {
			return nil, isMap || s.Type == ""
		}
	}
	return nil, true
}

func fieldsOf(object Shape, selected selection.Selection) []ResultField {
	fields := make([]ResultField, len(object.Properties))
	for i, p := range object.Properties {
		fields[i] = p.under(selected)
	}
	return fields
}

func (p *Property) under(selected selection.Selection) ResultField {
	inner, isSent := selected.Member(p.Name)
	field := ResultField{Property: *p, Inner: inner}
	if !isSent {
		field.Fate = Hidden
	} else if p.IsCredential() && !inner.RevealsAll() && !p.Selection.RevealsAll() {
		field.Fate = Withheld
	}
	return field
}

// IsCredential reports whether a result leaves the property out unless it is revealed.
func (p *Property) IsCredential() bool {
	return p.Secret || p.Type == TypeString && credential.Name(p.Name)
}

// narrow spares the usual case, a type that selects nothing, the work of intersecting.
func narrow(selected, by selection.Selection) selection.Selection {
	if by.IsZero() {
		return selected
	}
	return selected.Narrow(by)
}

func (t Types) outline(s Shape) selection.Outline {
	fields, isOpen := t.Fields(s, selection.Selection{})
	if isOpen {
		return nil
	}
	return func() map[string]selection.Outline {
		members := make(map[string]selection.Outline, len(fields))
		for _, field := range fields {
			members[field.Name] = t.outline(field.Shape)
		}
		return members
	}
}

// A PathError is a fault in one path of a selection.
type PathError struct {
	// Key is fields, omit or reveal.
	Key     string
	Message string
}

// CheckSelection finds the paths of own that name nothing in s, and those among its
// fields that are never sent once others, the selections that hold already, apply too.
func (t Types) CheckSelection(s Shape, own, others selection.Selection) (faults []PathError) {
	if own.Fields != nil && len(own.Fields) == 0 {
		faults = append(faults, PathError{"fields", "fields is empty, so nothing would be sent; list some, or remove it"})
	}
	for _, list := range []struct {
		key   string
		paths []string
	}{{"fields", own.Fields}, {"omit", own.Omit}, {"reveal", own.Reveal}} {
		for _, path := range list.paths {
			if list.key == "reveal" && path == selection.All {
				continue
			}
			names, err := selection.Resolve(t.outline(s), path)
			if err == nil && list.key == "fields" {
				err = t.checkSent(s, others.Narrow(own), names)
			}
			if err != nil {
				faults = append(faults, PathError{list.key, list.key + ": " + err.Error()})
			}
		}
	}
	return faults
}

func (t Types) checkSent(s Shape, selected selection.Selection, names []string) error {
	for depth, name := range names {
		fields, _ := t.Fields(s, selected)
		i := slices.IndexFunc(fields, func(field ResultField) bool { return field.Name == name })
		switch path := strings.Join(names[:depth+1], "."); {
		case i < 0: // inside an open value
			return nil
		case fields[i].Fate == Withheld:
			return fmt.Errorf("%s looks like a credential, so it is not sent; remove it, or add reveal=%[1]s to the directive", path)
		case fields[i].Fate == Hidden:
			return fmt.Errorf("%s is hidden already, by its type or by another fields or omit, and fields only narrows; remove it", path)
		}
		s, selected = fields[i].Shape, fields[i].Inner
	}
	return nil
}

// First returns the shape at which the paths of a JSON result start.
func (r Result) First() Shape {
	if first, _ := r.Keys(); first != "" {
		return r.Shape.Property(first).Shape
	}
	return *r.Shape
}
