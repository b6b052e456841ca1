package bind

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// errSkip marks a keyword that one pass cannot enforce, at least not in this form.
var errSkip = errors.New("keyword not enforced")

// IsAnnotation reports whether a keyword says nothing about which values are valid.
func IsAnnotation(keyword string) bool {
	switch keyword {
	case "title", "description", "default", "example", "examples", "deprecated", "readOnly", "writeOnly",
		"$comment", "$schema", "contentMediaType", "discriminator", "propertyOrdering":
		return true
	}
	return strings.HasPrefix(keyword, "x-")
}

// keyword compiles one keyword of n.
func (c *compiler) keyword(n *node, k member, siblings []member, at jsontext.Pointer) (err error) {
	has := func(name string) bool { return valueOf(siblings, name) != nil }
	switch k.name {
	case "type":
		return n.setType(k.value)
	case "nullable":
		return json.Unmarshal(k.value, &n.nullable)
	case "default":
		if k.value.Kind() != jsontext.KindNull {
			n.fallback = k.value
		}
	case "enum":
		return n.setEnum(k.value)
	case "const":
		return n.setEnum(slices.Concat([]byte("["), k.value, []byte("]")))

	case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum":
		return n.addBound(k.name, k.value)
	case "multipleOf":
		return n.setMultipleOf(k.value)

	case "minLength":
		return readCount(k.value, &n.length.min)
	case "maxLength":
		return readCount(k.value, &n.length.max)
	case "pattern", "format", "contentEncoding":
		return n.setTextRule(k)

	case "items":
		if has("prefixItems") || k.value.Kind() == jsontext.KindBeginArray {
			return errSkip
		}
		n.items, err = c.schema(k.value, at)
	case "minItems":
		return readCount(k.value, &n.itemCount.min)
	case "maxItems":
		return readCount(k.value, &n.itemCount.max)
	case "uniqueItems":
		return json.Unmarshal(k.value, &n.unique)

	case "properties":
		return c.each(k.value, at, func(name string, schema *node) { n.declare(name, schema) })
	case "required":
		return n.setRequired(k.value)
	case "additionalProperties":
		if has("patternProperties") {
			return errSkip
		}
		if n.additional = nil; k.value.Kind() != jsontext.KindFalse {
			n.additional, err = c.schema(k.value, at)
		}
	case "propertyNames":
		n.keys, err = c.schema(k.value, at)

	case "$defs", "definitions":
		return c.each(k.value, at, func(string, *node) {})
	case "$ref", "anyOf", "allOf":
		return c.alias(n, k, siblings, at)
	default:
		if !IsAnnotation(k.name) {
			return errSkip
		}
	}
	return err
}

// each compiles an object of schemas.
func (c *compiler) each(object jsontext.Value, at jsontext.Pointer, add func(name string, schema *node)) error {
	all, err := members(object)
	for _, m := range all {
		schema, err := c.schema(m.value, at.AppendToken(m.name))
		if err != nil {
			return err
		}
		add(m.name, schema)
	}
	return err
}

func (n *node) setType(value jsontext.Value) error {
	if value.Kind() == jsontext.KindString {
		value = slices.Concat([]byte("["), value, []byte("]"))
	}
	var listed, types []valueType
	if err := json.Unmarshal(value, &listed); err != nil {
		return errors.New("must be the name of a type, or a list of them")
	}
	for _, typ := range listed {
		switch typ {
		case "null":
			n.nullable = true
		case booleanType, integerType, numberType, stringType, arrayType, objectType:
			types = append(types, typ)
		default:
			return fmt.Errorf("%q is not a JSON Schema type", typ)
		}
	}
	if len(types) != 1 {
		return errSkip
	}
	n.typ = types[0]
	return nil
}

func (n *node) setTextRule(k member) (err error) {
	var text string
	if json.Unmarshal(k.value, &text) != nil {
		return errors.New("must be a string")
	}
	switch {
	case k.name == "format" && text == FormatFloat32:
		n.isFloat32 = true
	case n.typ != stringType && n.typ != anyType:
		// These rules are for strings alone; "int64" on an integer is only a hint.
	case k.name == "pattern" && text == DurationPattern:
		n.format = goDuration
	case k.name == "pattern":
		n.pattern, err = regexp.Compile(text)
	case k.name == "format" && formats[text] != nil:
		n.format = formats[text]
	case k.name == "format" && goFormats[text] != nil:
		n.format = goFormats[text]
	case k.name == "contentEncoding" && text == "base64":
		n.base64 = true
	case k.name == "contentEncoding" && text == EncodingText:
		n.toBase64 = true
	default:
		return fmt.Errorf("%q is %w", text, ErrUnsupported)
	}
	return err
}

func (n *node) declare(name string, schema *node) *property {
	if n.byName == nil {
		n.byName = map[string]int{}
	}
	quoted, _ := jsontext.AppendQuote(nil, name) // The name came from valid JSON.
	p := &property{name: name, quoted: string(quoted), schema: schema}
	n.byName[name] = len(n.properties)
	n.properties = append(n.properties, p)
	return p
}

func (n *node) setRequired(value jsontext.Value) error {
	var names []string
	if json.Unmarshal(value, &names) != nil {
		return errors.New("must be a list of names")
	}
	for _, name := range names {
		if i, ok := n.byName[name]; ok {
			n.properties[i].required = true
		} else if n.additional != nil {
			n.declare(name, n.additional).required = true
		} else {
			return fmt.Errorf("%q is required, but is not a property", name)
		}
	}
	return nil
}

func readCount(value jsontext.Value, count *int) error {
	if json.Unmarshal(value, count) != nil || *count < 0 {
		return errors.New("must be a whole number, 0 or more")
	}
	return nil
}
