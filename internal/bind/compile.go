package bind

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// ErrUnsupported is wrapped by the error for a rule that this package does not enforce.
var ErrUnsupported = errors.New("not supported")

// Compile prepares a schema. It fails rather than leave a rule unenforced.
func Compile(schema []byte) (*Schema, error) {
	return new(compiler).compile(schema)
}

type compiler struct {
	isForeign bool
	// nodes holds every schema in the order met, and places where each stands.
	nodes  []*node
	places []jsontext.Pointer
	refs   map[*node]jsontext.Pointer
	// branches are the schemas that a node's conditions apply to its own value.
	branches map[*node][]*node
}

func (c *compiler) compile(schema []byte) (*Schema, error) {
	value := jsontext.Value(schema).Clone()
	if err := value.Compact(jsontext.AllowDuplicateNames(false), jsontext.AllowInvalidUTF8(false)); err != nil {
		return nil, fmt.Errorf("schema: %w", err)
	}
	c.refs, c.branches = map[*node]jsontext.Pointer{}, map[*node][]*node{}
	root, err := c.schema(value, "")
	if err != nil {
		return nil, err
	}
	if err := c.link(); err != nil {
		return nil, err
	}
	if err := c.settleDefaults(); err != nil {
		return nil, err
	}
	return &Schema{root: root}, nil
}

func (c *compiler) schema(value jsontext.Value, at jsontext.Pointer) (*node, error) {
	n := newNode()
	c.nodes, c.places = append(c.nodes, n), append(c.places, at)
	switch string(value) {
	case "true":
		return n, nil
	case "false":
		if !c.isForeign {
			return nil, placed(at, ErrUnsupported)
		}
		n.conditions = []condition{{"false", func(*instance) bool { return false }}}
		return n, nil
	}
	keywords, err := members(value)
	if err != nil {
		return nil, placed(at, err)
	}
	// "required" refers to "properties", and "format" and "enum" depend on "type".
	slices.SortStableFunc(keywords, func(a, b member) int { return rank(a.name) - rank(b.name) })
	for _, keyword := range keywords {
		place := at.AppendToken(keyword.name)
		err := c.keyword(n, keyword, keywords, place)
		if errors.Is(err, errSkip) {
			err = c.addCondition(n, keyword, keywords, place)
		}
		if err != nil {
			return nil, placed(place, err)
		}
	}
	return n, nil
}

func rank(keyword string) int {
	if keyword == "type" || keyword == "properties" || keyword == "additionalProperties" {
		return 0
	}
	return 1
}

// settleDefaults checks each default once, so that a call has only to copy it.
func (c *compiler) settleDefaults() error {
	for i, n := range slices.Backward(c.nodes) {
		if n.fallback == nil {
			continue
		}
		checked, report := check(n, n.fallback, Options{}, nil, new(newMeter(Options{})))
		switch {
		case report == nil:
			n.fallback, n.settled = checked, true
		case c.isForeign:
			n.fallback = nil
		default:
			return placed(c.places[i].AppendToken("default"), errors.New(report.Problems[0].String()))
		}
	}
	return nil
}

// A placeError says where in a schema something is wrong.
type placeError struct {
	at  jsontext.Pointer
	err error
}

func (e *placeError) Error() string {
	return strings.TrimSpace("schema "+string(e.at)) + ": " + e.err.Error()
}

func (e *placeError) Unwrap() error { return e.err }

// placed adds a place to an error that has none yet.
func placed(at jsontext.Pointer, err error) error {
	if _, ok := errors.AsType[*placeError](err); ok {
		return err
	}
	return &placeError{at, err}
}

type member struct {
	name  string
	value jsontext.Value
}

// valueOf returns nil if no member has the name.
func valueOf(all []member, name string) jsontext.Value {
	if i := slices.IndexFunc(all, func(m member) bool { return m.name == name }); i >= 0 {
		return all[i].value
	}
	return nil
}

// members splits a valid JSON object, keeping its order.
func members(object jsontext.Value) ([]member, error) {
	if object.Kind() != jsontext.KindBeginObject {
		return nil, errors.New("must be an object")
	}
	dec := jsontext.NewDecoder(bytes.NewBuffer(object))
	_, err := dec.ReadToken()
	var all []member
	for err == nil && dec.PeekKind() == jsontext.KindString {
		var m member
		var name jsontext.Token
		if name, err = dec.ReadToken(); err == nil {
			m.name = name.String()
			m.value, err = dec.ReadValue()
		}
		all = append(all, m)
	}
	return all, err
}
