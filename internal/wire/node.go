package wire

import (
	"reflect"
	"sync"

	"github.com/mcpgraft/mcpgraft/internal/credential"
	"github.com/mcpgraft/mcpgraft/internal/selection"
)

// A form is one way in which Go values become JSON.
type form uint8

const (
	asRefusal form = iota
	asBool
	asInt
	asUint
	asFloat
	asNumber
	asString
	asBytes
	asTime
	asOwnText
	asOwnJSON
	asCodec
	asSubstitute
	asPointer
	asInterface
	asStruct
	asMap
	asList
	asIterator
)

// A node knows how one type is written at one place. It works that out on first
// use, so types may hold themselves, and those that are never sent cost nothing.
type node struct {
	t     reflect.Type
	place Place

	once    sync.Once
	form    form
	text    textRule
	elem    *node
	members []member
	entries *entryNodes

	writer       Writer
	substitute   func(reflect.Value) any
	embeddedTime []int
	// holdings is set for a type that writes its own JSON.
	holdings *holdings
	refusal  problem
	// held has the node of each type that an interface or a substitute has given.
	held sync.Map
}

// A member is a field that is sent.
type member struct {
	*field
	node *node
}

type nodeKey struct {
	t                    reflect.Type
	paths                string
	isCredential, isOpen bool
}

// node returns the one node for a t at p.
func (p Place) node(t reflect.Type) *node {
	p = p.Of(t)
	key := nodeKey{t, p.paths(), p.isCredential, p.isOpen}
	n, ok := p.encoder.nodes.Load(key)
	if !ok {
		n, _ = p.encoder.nodes.LoadOrStore(key, &node{t: t, place: p})
	}
	return n.(*node)
}

// holding returns the node of a t that stands in n's place.
func (n *node) holding(t reflect.Type) *node {
	if held, ok := n.held.Load(t); ok {
		return held.(*node)
	}
	at := n.place
	if n.form == asInterface {
		at = at.Opened()
	}
	held := at.node(t)
	n.held.Store(t, held)
	return held
}

func (n *node) ready() *node {
	n.once.Do(n.prepare)
	return n
}

func (n *node) prepare() {
	t, at := n.t, n.place
	n.text, n.substitute = at.textRule(), substituteFor(t)
	switch {
	case hasCodec(t):
		n.form, n.writer = asCodec, codec.NewWriter(t, at)
	case n.substitute != nil:
		n.form = asSubstitute
	case t == timeType:
		n.form = asTime
	case t == numberType:
		n.form = asNumber
	case writesJSON(t):
		n.form, n.embeddedTime, n.place = asOwnJSON, embeddedTimeOf(t), at.Opened()
		n.holdings, n.place.isCredential = at.encoder.holdingsOf(t), at.isCredential && n.embeddedTime == nil
	case writesText(t):
		n.form = asOwnText
	case isBytes(t):
		n.form = asBytes
	case t.Kind() == reflect.Array && t.Elem().Kind() == reflect.Uint8 && at.HidesText():
		n.form, n.substitute = asSubstitute, func(reflect.Value) any { return []int{} } // Its schema takes no text.
	case itemOf(t) != nil:
		n.form, n.elem = asIterator, at.node(itemOf(t))
	default:
		n.prepareByKind()
	}
}

func (n *node) prepareByKind() {
	switch kind := n.t.Kind(); {
	case kind == reflect.Bool:
		n.form = asBool
	case reflect.Int <= kind && kind <= reflect.Int64:
		n.form = asInt
	case reflect.Uint <= kind && kind <= reflect.Uintptr:
		n.form = asUint
	case kind == reflect.Float32, kind == reflect.Float64:
		n.form = asFloat
	case kind == reflect.String:
		n.form = asString
	case kind == reflect.Interface:
		n.form = asInterface
	case kind == reflect.Pointer:
		n.form, n.elem = asPointer, n.place.node(n.t.Elem())
	case kind == reflect.Slice, kind == reflect.Array:
		n.form, n.elem = asList, n.place.node(n.t.Elem())
	case kind == reflect.Map:
		n.form, n.entries = asMap, newEntryNodes(n.place, n.t)
	case kind != reflect.Struct:
		n.refusal = errKind
	case isProtobuf(n.t):
		n.refusal = errProtobuf
	case n.place.isOpen && isOpaque(n.t): // The generator has judged the others.
		n.refusal = errOpaque
	default:
		n.form = asStruct
		for _, f := range fieldsOf(n.t) {
			inner, isSent := n.place.field(f)
			// What is one only as part of another is masked, since its type is also sent elsewhere.
			isCredential := (f.isCredential || credential.Name(f.name)) && (isText(f.t) || isByteArray(f.t)) && inner.Of(withoutPointers(f.t)).HidesText()
			if isSent && !isCredential {
				n.members = append(n.members, member{f, inner.node(f.t)})
			}
		}
	}
}

func (n *node) outline() selection.Outline {
	for range maxWrappers {
		switch n.ready().form {
		case asPointer, asList, asIterator:
			n = n.elem
		case asMap:
			if !n.place.encoder.holdsStructs(n.t.Elem()) {
				return nil
			}
			n = n.place.node(n.t.Elem())
		case asStruct:
			return n.memberOutlines
		case asCodec:
			return n.writer.Outline()
		case asInterface, asOwnJSON, asSubstitute:
			return nil
		default:
			return selection.Leaf
		}
	}
	return nil
}

func (n *node) memberOutlines() map[string]selection.Outline {
	outlines := make(map[string]selection.Outline, len(n.members))
	for _, m := range n.members {
		outlines[m.name] = m.node.outline()
	}
	return outlines
}
