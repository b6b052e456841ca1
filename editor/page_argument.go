package editor

import (
	"cmp"
	"strings"

	"github.com/mcpgraft/mcpgraft/editor/internal/inspect"
	"github.com/mcpgraft/mcpgraft/editor/internal/toolform"
	"github.com/mcpgraft/mcpgraft/internal/dotted"
)

// An argumentCard is the part of a tool's form that concerns one argument.
type argumentCard struct {
	inspect.Argument
	Notes []note
	tool  *toolView
	// visiblePath is the argument's path by the names that the model sees.
	visiblePath string
}

// A control is one field of a form.
type control struct {
	Name, Label, Value, Placeholder string
}

// HasLines reports whether a one-line field would drop part of the value.
func (c control) HasLines() bool {
	return strings.Contains(c.Value, "\n")
}

// addCards gives a card to each parameter, and to each nested field that is
// opened, that a profile changes, or that a refused form would.
func (v *toolView) addCards(opened string) {
	visiblePaths, isWithinPin := map[string]string{}, map[string]bool{}
	for _, argument := range v.Arguments {
		current := v.Current.Arguments[argument.Path]
		card := &argumentCard{Argument: argument, tool: v}
		card.visiblePath = cmp.Or(current.Name, dotted.Join(visiblePaths[argument.Parent], argument.Property.Name))
		visiblePaths[argument.Path] = card.visiblePath
		isWithinPin[argument.Path] = isWithinPin[argument.Parent] || current.Internal != nil
		if argument.Parent == "" || argument.Path == opened || argument.Key != "" || card.IsEdited() ||
			card.Control("name").Value != "" || card.Source() != toolform.FromModel {
			v.Cards = append(v.Cards, card)
		} else if !isWithinPin[argument.Path] {
			v.Nested = append(v.Nested, argument)
		}
	}
}

// cardAt returns the card at a path, or else the nearest above it, or nil.
func (v *toolView) cardAt(path string, pathOf func(*argumentCard) string) *argumentCard {
	var nearest *argumentCard
	for _, card := range v.Cards {
		if dotted.IsWithin(path, pathOf(card)) && (nearest == nil || len(pathOf(card)) > len(pathOf(nearest))) {
			nearest = card
		}
	}
	return nearest
}

// Control returns one of the card's fields.
func (c *argumentCard) Control(field string) control {
	name := toolform.FieldName(field, c.Path)
	return control{Name: name, Value: c.tool.Form[name], Placeholder: c.tool.Placeholders[name]}
}

// Bounds returns the fields for the keywords other than the description.
func (c *argumentCard) Bounds() []control {
	var controls []control
	for _, keyword := range toolform.Keywords(c.Property) {
		if field := c.Control(keyword.Name); keyword.Name != "description" {
			field.Label = keyword.Label
			controls = append(controls, field)
		}
	}
	return controls
}

// Source returns where the argument's value comes from.
func (c *argumentCard) Source() string {
	return c.Control("source").Value
}

// IsInternal reports whether the server supplies the value.
func (c *argumentCard) IsInternal() bool {
	return c.Source() != toolform.FromModel && c.Source() != toolform.LeftOut
}

// HasOwnPin reports whether the tool departs from the profile's pin for every tool.
func (c *argumentCard) HasOwnPin() bool {
	return c.tool.Inherited.Arguments[c.Path].IsPinnedEverywhere && !c.tool.Current.Arguments[c.Path].IsPinnedEverywhere
}

// IsRequired reports whether the model must give the argument.
func (c *argumentCard) IsRequired() bool {
	current := c.tool.Current.Arguments[c.Path]
	return current.Internal == nil && !current.Off && (current.Required || (c.Property.Required && current.Keywords["default"] == nil))
}

// IsEdited reports whether any field differs from what the profile inherits.
func (c *argumentCard) IsEdited() bool {
	for _, field := range append(c.Bounds(), c.Control("name"), c.Control("description"), c.Control("required"),
		c.Control("source"), c.Control(c.Source())) {
		if field.Value != field.Placeholder {
			return true
		}
	}
	return false
}
