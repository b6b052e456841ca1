package wire

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgraft/mcpgraft/internal/ties"
)

// A tiedStruct embeds structs that promote fields of one name, which encoding/json
// drops. Here each of those structs can be given under its own name.
type tiedStruct struct {
	// mirror embeds a pointer to the struct, and then has a raw field for each of embedded.
	mirror   reflect.Type
	embedded [][]int
}

var tiedStructs sync.Map // reflect.Type to *tiedStruct

// tiesOf returns nil for a type with no such fields.
func tiesOf(t reflect.Type) *tiedStruct {
	if t.Kind() != reflect.Struct {
		return nil
	}
	if tied, ok := tiedStructs.Load(t); ok {
		return tied.(*tiedStruct)
	}
	var candidates []ties.Field
	for _, f := range candidatesOf(t) {
		candidates = append(candidates, f.claim())
	}
	var tied *tiedStruct
	if groups := ties.Groups(candidates, func(index []int) string { return t.FieldByIndex(index).Name }); groups != nil && !decodesItself(t) {
		tied = new(tiedStruct)
		fields := []reflect.StructField{{Name: "Whole", Type: reflect.PointerTo(t), Tag: `json:",embed"`}}
		for i, group := range groups {
			tag := reflect.StructTag(fmt.Sprintf("json:%q", group.Name))
			fields = append(fields, reflect.StructField{Name: fmt.Sprint("Group", i), Type: reflect.TypeFor[jsontext.Value](), Tag: tag})
			tied.embedded = append(tied.embedded, slices.Clone(group.Index))
		}
		tied.mirror = reflect.StructOf(fields)
	}
	tiedStructs.Store(t, tied)
	return tied
}

func unmarshalTied(dec *jsontext.Decoder, target any) error {
	v := reflect.ValueOf(target)
	tied := tiesOf(v.Type().Elem())
	if tied == nil || dec.PeekKind() != jsontext.KindBeginObject {
		return errors.ErrUnsupported
	}
	mirror := reflect.New(tied.mirror)
	mirror.Elem().Field(0).Set(v)
	if err := json.UnmarshalDecode(dec, mirror.Interface()); err != nil {
		return err
	}
	for i, index := range tied.embedded {
		if raw := mirror.Elem().Field(i + 1).Bytes(); raw != nil {
			if err := json.Unmarshal(raw, allocated(v, index).Addr().Interface(), dec.Options()); err != nil {
				return err
			}
		}
	}
	return nil
}

// allocated returns a nested field, and sets each nil pointer on the way to it.
func allocated(v reflect.Value, index []int) reflect.Value {
	for _, i := range index {
		if v.Kind() == reflect.Pointer && v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
		v = reflect.Indirect(v).Field(i)
	}
	return v
}
