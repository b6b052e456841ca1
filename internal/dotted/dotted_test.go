package dotted

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestPathsAreComparedByWholeNames(t *testing.T) {
	for path, want := range map[string]struct{ isBelow, isWithin, isCovered bool }{
		"user":         {false, true, true},
		"user.login":   {true, true, true},
		"user[].login": {false, true, false},
		"username":     {},
		"use":          {},
		"owner.user":   {},
	} {
		assert.Equal(t, want.isBelow, IsBelow(path, "user"), path)
		assert.Equal(t, want.isWithin, IsWithin(path, "user"), path)
		assert.Equal(t, want.isCovered, Covers([]string{"id", "user"}, path), path)
	}
}

func TestBelowUndoesJoin(t *testing.T) {
	for _, parent := range []string{"a", "a.b", ".hidden"} {
		rest, ok := Below(Join(parent, "c.d"), parent)
		assert.True(t, ok)
		assert.Equal(t, "c.d", rest)
	}
	assert.Equal(t, "c", Join("", "c"))
}
