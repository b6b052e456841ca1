package shapes

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyAnEmptySentenceOnOptionsIsDropped(t *testing.T) {
	for text, isEmpty := range map[string]bool{
		"Holds the optional parameters of the\nOrders.List method.": true,
		"The available ListOrders() options":                        true,
		"Names a revision: a hash, a branch or a tag.":              false,
		"The options of List. Give either a name or an ID.":         false,
	} {
		assert.Equal(t, isEmpty, saysOnlyOptions.MatchString(text), text)
	}
}
