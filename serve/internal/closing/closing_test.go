package closing_test

import (
	"context"
	"io"
	"os"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/mcpgraft/mcpgraft/serve/internal/closing"
)

type store struct{ closed int }

func (s *store) Close() error {
	s.closed++
	return nil
}

type (
	byPointer   struct{ *store }
	byValue     struct{ store }
	byInterface struct{ io.Closer }
	twoDeep     struct {
		name string
		byPointer
	}
	overriding struct {
		*store
		flushed int
	}
	overOverriding struct{ *overriding }
)

func (o *overriding) Close() error {
	o.flushed++
	return nil
}

func TestASharedCloseRunsOnceAtTheLastRelease(t *testing.T) {
	owner := &byValue{}
	shared := &owner.store
	for _, other := range []any{shared, owner, &byPointer{shared}, byPointer{shared}, &byInterface{shared}, &twoDeep{"a", byPointer{shared}}} {
		shared.closed = 0
		var set closing.Set
		first, second := set.Hold(shared), set.Hold(other)
		require.NoError(t, second(t.Context()))
		assert.Zero(t, shared.closed, "%T", other)
		require.NoError(t, first(t.Context()))
		assert.Equal(t, 1, shared.closed, "%T", other)
	}
}

func TestEachCloseOfItsOwnRuns(t *testing.T) {
	inner, other := &store{}, &store{}
	outer := &overriding{store: inner}
	var set closing.Set
	for _, release := range []func(context.Context) error{set.Hold(inner), set.Hold(outer), set.Hold(&overOverriding{outer}), set.Hold(&byPointer{other})} {
		require.NoError(t, release(t.Context()))
	}
	assert.Equal(t, []int{1, 1, 1}, []int{inner.closed, outer.flushed, other.closed})
}

type closeFunc func()

func (f closeFunc) Close() { f() }

func TestACloseThatGoesWrong(t *testing.T) {
	var set closing.Set
	assert.EqualError(t, set.Hold(closeFunc(func() { panic("boom") }))(t.Context()), "panic: boom")
	synctest.Test(t, func(t *testing.T) {
		stuck := make(chan struct{})
		defer close(stuck)
		assert.EqualError(t, set.Hold(closeFunc(func() { <-stuck }))(t.Context()), "not done after 5s")
	})

	file, err := os.Open(os.DevNull)
	require.NoError(t, err)
	require.NoError(t, file.Close())
	assert.NoError(t, set.Hold(file)(t.Context()), "what is closed already is no failure")
}
