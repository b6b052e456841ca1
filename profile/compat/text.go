package compat

import (
	"fmt"

	"github.com/go-json-experiment/json/jsontext"
)

const none = "none"

// maxListed is how many values a change names.
const maxListed = 10

func orNone[T comparable](value T) string {
	var zero T
	if value == zero {
		return none
	}
	return fmt.Sprint(value)
}

// compact returns JSON in one spelling, with integers exact. It is "" for nil.
func compact(value jsontext.Value) string {
	value = value.Clone()
	_ = value.Canonicalize(jsontext.CanonicalizeRawInts(false)) // on an error it stays as written
	return string(value)
}

func compactAll(values []jsontext.Value) []string {
	var texts []string
	for _, value := range values {
		texts = append(texts, compact(value))
	}
	return texts
}
