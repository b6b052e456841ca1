package wire

import (
	"bytes"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// SDKDepth is the deepest message that the Go SDK reads. Its client drops the
// connection on a deeper one.
const SDKDepth = 1000

// MaxDepth is the deepest value that leaves room for the message around it.
const MaxDepth = SDKDepth - 10

// Permissive reads all the JSON that the SDK does.
var Permissive = json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))

// NestsDeeper reports whether data passes a depth before it ends or goes wrong.
func NestsDeeper(data []byte, depth int) bool {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(data), Permissive)
	for decoder.StackDepth() <= depth {
		if _, err := decoder.ReadToken(); err != nil {
			return false
		}
	}
	return true
}

// CountValues returns at least the number of values within some JSON, without reading it.
func CountValues(text []byte) int {
	return bytes.Count(text, []byte(",")) + bytes.Count(text, []byte("[")) + bytes.Count(text, []byte("{"))
}
