package scanner

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAVariableKeepsWhatItDoesNotSet(t *testing.T) {
	r := scanOne(t, backquoted(`-- tools/tools.go --
package tools

import "example.com/app/lib"

//mcp:graft include=* exclude=Burn prefix=the_library read_only=* category=books timeout=5s scopes=read any=string
type Library = lib.Library

//mcp:service destructive timeout=9s scopes=write
//mcp:param shelf type=integer
var _ = (*lib.Library).Remove
-- lib/lib.go --
package lib

import "sync"

type catalog struct{}

// Find finds a book.
func (catalog) Find(filter struct{ Not string 'json:"not[title]"' }) {}

type Library struct {
	sync.Mutex
	catalog
}

func (*Library) Burn()     {}
func (*Library) BurnIter() {}

func (*Library) Remove(id, shelf any) {}

func (*Library) ListEveryBookThatHasEverBeenBorrowedAndNotReturned() {}
`), nil)
	assert.Equal(t, []string{"the_library_find", "the_library_remove", "the_list_every_book_that_has_ever_been_borrowed_and_not_returned"}, slices.Sorted(maps.Keys(r.Services)))
	assert.Len(t, r.Skipped, 3, "Lock, TryLock and Unlock")

	remove := r.Services["the_library_remove"]
	assert.Equal(t, []any{"books", "9s", []string{"read", "write"}, false, true},
		[]any{remove.Metadata.Category, remove.Metadata.Timeout, remove.Metadata.Scopes, remove.Metadata.ReadOnly, remove.Metadata.Destructive})
	assert.Equal(t, []string{"string", "integer"}, []string{remove.Params[0].Type, remove.Params[1].Type})

	find := r.Services["the_library_find"]
	assert.Equal(t, "lib.Library.Find", find.Implementation.String(), "a promoted method runs on the grafted class")
	assert.Equal(t, "Finds a book.", find.Metadata.Description)
	assert.Equal(t, "filter", find.ObjectParams[0].Name, "not[title] cannot name an argument")
}
