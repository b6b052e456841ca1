package workspace

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyANewImportIsAskedAbout(t *testing.T) {
	one, two := []byte("package a\nimport \"b\"\n"), []byte("package a\nimport (\"b\"; \"c\")\n")
	assert.True(t, Change{Path: "a.go", New: one}.addsImport(), "a new file")
	assert.True(t, Change{Path: "a.go", Old: one, New: two}.addsImport())
	assert.True(t, Change{Path: "a.go", Old: []byte("<<<<<<< HEAD"), New: one}.addsImport(), "a broken file")
	assert.False(t, Change{Path: "a.go", Old: two, New: one}.addsImport())
	assert.False(t, Change{Path: "a.go", Old: one}.addsImport(), "a removed file")
}
