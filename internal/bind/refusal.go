package bind

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgraft/mcpgraft/internal/jsonstring"
	"github.com/mcpgraft/mcpgraft/internal/lazyregexp"
	"github.com/mcpgraft/mcpgraft/internal/wire"
)

// refusalMessage words what a Go type refused although its schema did not.
func refusalMessage(r wire.Refusal) string {
	switch {
	case r.Message != "":
		return r.Message
	case r.Type == nil:
		return "means the same as an earlier key"
	case r.IsKey && typeExpectation(r) != "":
		return "is not a valid key; a key must be " + typeExpectation(r)
	case r.IsKey:
		return "is not a valid key" + reason(r)
	case typeExpectation(r) != "":
		return "must be " + typeExpectation(r)
	}
	return "is not a valid value" + reason(r)
}

func typeExpectation(r wire.Refusal) string {
	badTime, isBadTime := errors.AsType[*time.ParseError](r.Reason)
	mismatch, isMismatch := errors.AsType[*json.UnmarshalTypeError](r.Reason)
	hasParts := r.Value.Kind() == jsontext.KindBeginObject || r.Value.Kind() == jsontext.KindBeginArray
	switch {
	case r.Type == reflect.TypeFor[time.Time]():
		return formats["date-time"].expectation
	case r.Type == reflect.TypeFor[time.Duration]():
		return goDuration.expectation
	case isBadTime:
		example := time.Date(2027, time.December, 31, 18, 30, 0, 0, time.UTC)
		return fmt.Sprintf("a date or time such as %q", example.Format(strings.Trim(badTime.Layout, `"`)))
	case isMismatch && mismatch.Type != nil && !hasParts: // The type's own method passed the value on to a plain one.
		return scalarExpectation(mismatch.Type)
	case r.Reason != nil:
		return ""
	}
	return scalarExpectation(r.Type)
}

func scalarExpectation(t reflect.Type) string {
	switch zero := reflect.Zero(t); {
	case zero.Kind() == reflect.String:
		return "a string"
	case zero.Kind() == reflect.Bool:
		return "true or false"
	case zero.CanInt():
		highest := int64(math.MaxInt64) >> (64 - t.Bits())
		return fmt.Sprintf("an integer from %d to %d", -highest-1, highest)
	case zero.CanUint():
		return fmt.Sprintf("an integer from 0 to %d", uint64(math.MaxUint64)>>(64-t.Bits()))
	case zero.Kind() == reflect.Float32:
		return "a number from -3.4e38 to 3.4e38"
	case zero.Kind() == reflect.Float64:
		return "a number from -1.79e308 to 1.79e308"
	}
	return ""
}

const maxReasonRunes = 160

var (
	quotation  = lazyregexp.New(`"(\\.|[^"\\])*"|\B'[^']*'\B`)
	speaksOfGo = matches(`\b[a-z]\w*\.[A-Z]|\bGo\b|[Uu]nmarshal`)
)

// reason passes on what a type's own unmarshal method said, which is often the
// only word of what it expects, less the value and anything about Go.
func reason(r wire.Refusal) string {
	if r.Reason == nil {
		return ""
	}
	sent := string(r.Value)
	if r.Value.Kind() == jsontext.KindString {
		sent = string(jsonstring.Unquote(r.Value))
	}
	text := quotation().ReplaceAllStringFunc(r.Reason.Error(), func(quoted string) string {
		inner, err := strconv.Unquote(quoted)
		if err != nil {
			inner = quoted[1 : len(quoted)-1]
		}
		if strings.Contains(sent, inner) || strings.Contains(string(r.Value), inner) {
			return `"…"`
		}
		return quoted
	})
	if len(sent) > 3 { // A shorter one turns up inside words.
		text = strings.ReplaceAll(text, sent, "…")
	}
	// By Go's convention the callers come first, as in `ParseAddr("…"): unable to parse IP`.
	for {
		caller, rest, ok := strings.Cut(text, ": ")
		if !ok || strings.Contains(caller, " ") && !speaksOfGo([]byte(caller)) {
			break
		}
		text = rest
	}
	if speaksOfGo([]byte(text)) {
		return ""
	}
	return ": " + wire.Shorten(text, maxReasonRunes)
}
