package output

import (
	"bytes"
	"fmt"
	"iter"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgraft/mcpgraft/internal/jsonstring"
	"github.com/mcpgraft/mcpgraft/internal/selection"
	"github.com/mcpgraft/mcpgraft/internal/wire"
	"github.com/mcpgraft/mcpgraft/serve/internal/buffer"
)

// A list is one at the top of a result, which a page may cut.
type list struct {
	path wire.Path
	// at is where in the frame its items go.
	at    int
	items iter.Seq2[wire.Value, error]
	// length is -1 for an iterator.
	length int
	// text has the items that are sent, each with a comma before it.
	text []byte
}

// A span is a member of the frame, with the comma before it if it has one.
type span struct{ start, end int }

var pageBuffers buffer.Pool

// fail returns the error of an item as that of the whole result.
func (l *list) fail(index int, err error) error {
	return under(l.path, wire.Under(wire.Step{Index: index}, err))
}

func under(path wire.Path, err error) error {
	for i := range path {
		err = wire.Under(path[len(path)-1-i], err)
	}
	return err
}

func (d *draft) appendInParts(dst []byte, value any) ([]byte, error) {
	encoder := d.first
	if d.First != "" {
		encoder = d.others
	}
	parts, err := encoder.Value(value).Split(func(text jsontext.Value) bool {
		fits := d.request.after.offset == 0 && len(wrapper)+len(text) < d.Budget
		return !fits || bytes.Contains(text, []byte(`"result_`))
	})
	if err != nil {
		return dst, err
	}
	if parts.Members == nil && parts.Items == nil {
		return d.appendWhole(dst, parts.Whole)
	}
	isWrapped := d.Wrap == WrapAll || parts.Items != nil
	if i := slices.IndexFunc(parts.Members, isNamedAsNotice); i >= 0 && d.cuts && !isWrapped {
		return dst, fmt.Errorf("it has a key named %s, which would be taken for the server's notice of a page", parts.Members[i].Name)
	}
	if d.frame = make([]byte, 0, 256); isWrapped {
		d.frame = append(d.frame, wrapper...)
	}
	if err := d.addToFrame(parts, nil, true); err != nil {
		return dst, err
	}
	if isWrapped {
		d.frame = append(d.frame, '}')
	}
	if d.meter = nil; len(d.lists) == 1 { // The usual page is built in memory that is used again.
		l, items := d.lists[0], pageBuffers.Get()
		l.text = items.Bytes
		defer func() {
			items.Bytes = l.text
			items.Free()
		}()
	}
	page, err := d.fillPage()
	if err != nil {
		return dst, err
	}
	return d.assemble(dst, page), nil
}

// isNamedAsNotice finds in a map what the generator refuses in a struct.
func isNamedAsNotice(member wire.Member) bool {
	return member.Name == selection.MoreKey || member.Name == selection.ChangedKey
}

// addToFrame leaves room for the items of a list and, if isTop, for those of an object's lists.
func (d *draft) addToFrame(parts wire.Parts, path wire.Path, isTop bool) (err error) {
	switch {
	case parts.Items != nil && d.cuts:
		d.frame = append(d.frame, "[]"...)
		d.lists = append(d.lists, &list{path: path, at: len(d.frame) - 1, items: parts.Items, length: parts.Length})
	case parts.Members != nil && isTop:
		d.frame = append(d.frame, '{')
		for _, member := range parts.Members {
			if err := d.addMember(member, path); err != nil {
				return err
			}
		}
		d.frame = append(d.frame, '}')
	default:
		d.frame, err = d.write(d.frame, parts.Whole, d.Limit-len(d.frame))
	}
	return under(path, err)
}

func (d *draft) addMember(member wire.Member, parent wire.Path) (err error) {
	path := append(slices.Clip(parent), wire.Step{Key: []byte(member.Name)})
	isOneOfSeveral := d.First != "" && parent == nil
	isFirst := isOneOfSeveral && member.Name == d.First
	if isFirst {
		member.Value = member.With(d.first)
	}
	parts, err := member.Split(func(text jsontext.Value) bool { return d.cuts && (isFirst || text.Kind() == jsontext.KindBeginArray) })
	if err != nil {
		return under(path, err)
	}
	start, lists := len(d.frame), len(d.lists)
	if d.frame[start-1] != '{' {
		d.frame = append(d.frame, ',')
	}
	d.frame = d.appendName(d.frame, member.Name)
	err = d.addToFrame(parts, path, isFirst)
	if isResponse := isOneOfSeveral && member.Name == d.LastPage; d.cuts && len(d.lists) == lists && !isFirst && (isResponse || selection.IsContinuation(member.Name)) {
		d.lastOnly = append(d.lastOnly, span{start, len(d.frame)})
	}
	return err
}

func (d *draft) dropLastOnly() {
	for _, member := range slices.Backward(d.lastOnly) {
		if d.frame[member.start] != ',' && d.frame[member.end] == ',' {
			member.end++
		}
		d.frame = slices.Delete(d.frame, member.start, member.end)
		for _, l := range d.lists {
			if l.at > member.start {
				l.at -= member.end - member.start
			}
		}
	}
}

func (d *draft) appendName(dst []byte, name string) []byte {
	return append(jsonstring.Append(dst, d.mask.Result(name)), ':')
}

// assemble puts what is said of the page first, where a model reads it even if its client cuts the rest.
func (d *draft) assemble(dst []byte, p page) []byte {
	if p.hasMore {
		d.dropLastOnly()
	}
	start := len(dst)
	dst = d.appendNotices(dst, p)
	if len(d.frame) > len("{}") {
		dst = append(dst, ',')
	}
	copied := len("{")
	for _, l := range d.lists {
		dst, copied = append(dst, d.frame[copied:l.at]...), l.at
		if len(l.text) > 0 {
			dst = append(dst, l.text[len(","):]...)
		}
	}
	dst = append(dst, d.frame[copied:len(d.frame)-len("}")]...)
	if len(dst) == start {
		return append(dst, "{}"...)
	}
	dst[start] = '{' // Each member has a comma before it.
	return append(dst, '}')
}
