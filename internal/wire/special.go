package wire

import (
	stdjson "encoding/json"
	"errors"
	"net/url"
	"reflect"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// A function here that returns errors.ErrUnsupported leaves the value to the library.
var (
	commonUnmarshalers = json.JoinUnmarshalers(
		json.UnmarshalFromFunc(unmarshalDuration),
		json.UnmarshalFromFunc(unmarshalNumber),
		json.UnmarshalFromFunc(unmarshalURL),
		json.UnmarshalFromFunc(unmarshalBigFloat),
		json.UnmarshalFromFunc(unmarshalDatabaseValue),
		json.UnmarshalFromFunc(unmarshalExactNumber[*any]),
	)
	// A named interface, or a struct with tied fields, can only be matched by matching every type.
	allUnmarshalers = json.JoinUnmarshalers(commonUnmarshalers, json.UnmarshalFromFunc(unmarshalExactNumber[any]), json.UnmarshalFromFunc(unmarshalTied))
)

func unmarshalDuration(dec *jsontext.Decoder, d *time.Duration) error {
	kind := dec.PeekKind()
	if kind == jsontext.KindNull {
		return dec.SkipValue()
	}
	if kind != jsontext.KindString {
		return errors.New(`a duration is a string such as "2s"`)
	}
	token, err := dec.ReadToken()
	if err == nil {
		*d, err = time.ParseDuration(token.String())
	}
	return err
}

func unmarshalURL(dec *jsontext.Decoder, u *url.URL) error {
	var text string
	if err := json.UnmarshalDecode(dec, &text); err != nil {
		return err
	}
	return u.UnmarshalBinary([]byte(text))
}

// unmarshalNumber takes a number, or a string that holds one, as encoding/json does.
func unmarshalNumber(dec *jsontext.Decoder, n *stdjson.Number) error {
	raw, err := dec.ReadValue()
	if err != nil {
		return err
	}
	return stdjson.Unmarshal(raw, n)
}

// unmarshalExactNumber stores a number in an empty interface as it was written.
func unmarshalExactNumber[P any](dec *jsontext.Decoder, target P) error {
	if dec.PeekKind() != jsontext.KindNumber {
		return errors.ErrUnsupported
	}
	v := reflect.ValueOf(target).Elem()
	if v.Kind() != reflect.Interface || v.NumMethod() > 0 {
		return errors.ErrUnsupported
	}
	raw, err := dec.ReadValue()
	v.Set(reflect.ValueOf(stdjson.Number(raw)))
	return err
}
