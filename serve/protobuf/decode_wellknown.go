package protobuf

import (
	"bytes"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/mcpgraft/mcpgraft/internal/lazyregexp"
	"github.com/mcpgraft/mcpgraft/internal/wire"
)

var valueFields = map[jsontext.Kind]string{
	jsontext.KindNull: "null_value", jsontext.KindString: "string_value", jsontext.KindTrue: "bool_value", jsontext.KindFalse: "bool_value",
	jsontext.KindBeginObject: "struct_value", jsontext.KindBeginArray: "list_value",
}

// value reads a google.protobuf.Value, which holds any JSON but has only doubles for numbers.
func (d *decoder) value(p *plan) {
	if name, ok := valueFields[d.json.PeekKind()]; ok {
		d.item(p.byName[name])
		return
	}
	number := d.read()
	if isRounded(number) {
		d.refuse("is an integer with more digits than a number here can hold; send it as a string")
	}
	d.scalar(p.byName["number_value"], number)
}

func isRounded(number []byte) bool {
	const alwaysExact = 15
	if len(number) <= alwaysExact || bytes.ContainsAny(number, ".eE") {
		return false
	}
	nearest, _ := strconv.ParseFloat(string(number), 64)
	return string(number) != strconv.FormatFloat(nearest, 'f', -1, 64) && string(number) != strconv.FormatFloat(nearest, 'f', 0, 64)
}

// protojsonPlace matches the start of an error of protojson, whose line and column mean nothing to a caller.
var protojsonPlace = lazyregexp.New(`^.*?\(line \d+:\d+\): `)

// anyMessage leaves an Any to protojson, since the binder knows nothing of what is in it.
func (d *decoder) anyMessage() {
	var message anypb.Any
	if err := protojson.Unmarshal(d.read(), &message); err != nil {
		d.refuse(`must be a message of a type that the server knows, with its "@type": %s`, wire.Shorten(protojsonPlace().ReplaceAllString(err.Error(), ""), 200))
	}
	d.bytes(1, []byte(message.GetTypeUrl()))
	d.bytes(2, message.GetValue())
}

func (d *decoder) timestamp() {
	var instant time.Time
	if err := instant.UnmarshalText(d.text()); err != nil || instant.UTC().Year() < 1 || instant.UTC().Year() > 9999 {
		d.refuse("must be a time in the years 1 to 9999")
	}
	d.varint(1, uint64(instant.Unix()))
	d.varint(2, uint64(instant.Nanosecond()))
}

func (d *decoder) duration() {
	text, hasUnit := strings.CutSuffix(string(d.text()), "s")
	whole, fraction, _ := strings.Cut(text, ".")
	seconds, wholeErr := strconv.ParseInt(whole, 10, 64)
	nanos, fractionErr := strconv.ParseInt((fraction + "000000000")[:9], 10, 32)
	if strings.HasPrefix(whole, "-") {
		nanos = -nanos
	}
	if !hasUnit || wholeErr != nil || fractionErr != nil || !(&durationpb.Duration{Seconds: seconds, Nanos: int32(nanos)}).IsValid() {
		d.refuse(`must be a number of seconds such as "1.5s", within 10,000 years`)
	}
	d.varint(1, uint64(seconds))
	d.varint(2, uint64(nanos))
}

// fieldMask takes more than protojson does: the names that a model sees, which
// are in snake_case, and the * that stands for all fields.
func (d *decoder) fieldMask() {
	for path := range strings.FieldsFuncSeq(string(d.text()), func(r rune) bool { return r == ',' }) {
		if path = strings.TrimSpace(path); !strings.Contains(path, "_") {
			path = snakeCase(path)
		}
		if path != "" {
			d.bytes(1, []byte(path))
		}
	}
}

func snakeCase(camel string) string {
	var snake strings.Builder
	for _, r := range camel {
		if 'A' <= r && r <= 'Z' {
			snake.WriteByte('_')
			r = unicode.ToLower(r)
		}
		snake.WriteRune(r)
	}
	return snake.String()
}
