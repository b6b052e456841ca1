package registry

import (
	"encoding/json"
	"math/big"
	"strings"
)

// A Number is the text of a JSON number, so that 64-bit bounds stay exact.
type Number string

// MarshalJSON writes the number unquoted.
func (n Number) MarshalJSON() ([]byte, error) {
	return []byte(n), nil
}

// UnmarshalJSON reads a JSON number.
func (n *Number) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, (*json.Number)(n))
}

// Compare orders two numbers exactly.
func (n Number) Compare(other Number) int {
	return n.Rat().Cmp(other.Rat())
}

// Rat returns the exact value, or nil for a number that no bound may be.
func (n Number) Rat() *big.Rat {
	value, _ := new(big.Rat).SetString(string(n))
	return value
}

var ranges = map[string][2]Number{
	"int8":    {"-128", "127"},
	"int16":   {"-32768", "32767"},
	"int32":   {"-2147483648", "2147483647"},
	"int64":   {"-9223372036854775808", "9223372036854775807"},
	"uint8":   {"0", "255"},
	"uint16":  {"0", "65535"},
	"uint32":  {"0", "4294967295"},
	"uint64":  {"0", "18446744073709551615"},
	"float32": {"-3.4028235e38", "3.4028235e38"},
	"float64": {"-1.7976931348623157e308", "1.7976931348623157e308"},
}

// NumberShape returns the shape of a sized Go number type, such as uint16. The
// widest bounds are left out: they are noise to a model, and JavaScript cannot
// hold those of 64 bits.
func NumberShape(goType string) Shape {
	shape := Shape{Type: TypeInteger, Range: goType}
	switch {
	case strings.HasPrefix(goType, "float"):
		shape.Type = TypeNumber
	case goType == "uint64":
		shape.Minimum = "0"
	case goType != "int64":
		shape.Minimum, shape.Maximum = ranges[goType][0], ranges[goType][1]
	}
	return shape
}
