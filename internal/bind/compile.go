package bind

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgraft/mcpgraft/internal/schema"
)

// ErrUnsupported is wrapped by the error for a rule that this package does not enforce.
var ErrUnsupported = errors.New("not supported")

// Compile prepares a schema. It fails rather than leave a rule unenforced.
func Compile(text []byte) (*Schema, error) {
	return new(compiler).compile(text)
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

func (c *compiler) compile(text []byte) (*Schema, error) {
	value := jsontext.Value(text).Clone()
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
	if err := c.checkDefaults(); err != nil {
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
	keywords, err := schema.ParseObject(value)
	if err != nil {
		return nil, placed(at, err)
	}
	// "required" refers to "properties", and "format" and "enum" depend on "type".
	slices.SortStableFunc(keywords, func(a, b schema.Member) int { return rank(a.Name) - rank(b.Name) })
	for _, keyword := range keywords {
		place := at.AppendToken(keyword.Name)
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

// checkDefaults checks each default once, so that a call has only to copy it.
func (c *compiler) checkDefaults() error {
	for i, n := range slices.Backward(c.nodes) {
		if n.defaultValue == nil {
			continue
		}
		checked, report := check(n, n.defaultValue, Options{}, nil, new(newMeter(Options{})))
		switch {
		case report == nil:
			n.defaultValue, n.isDefaultChecked = checked, true
		case c.isForeign:
			n.defaultValue = nil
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
