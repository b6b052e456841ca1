package authn

import (
	"context"
	"crypto/sha256"
	"slices"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/modelcontextprotocol/go-sdk/auth"
)

// How many verified tokens are remembered, and the size of the largest.
const (
	maxVerified      = 2048
	maxVerifiedBytes = 8 << 10
)

// A digest stands for a token, which is kept nowhere.
type digest = [sha256.Size]byte

// A verdict holds until its token expires or its keys do. So after each fetch
// of the keys, a token is verified again.
type verdict struct {
	caller *auth.TokenInfo
	keys   *published
}

type verdicts = lru.Cache[digest, verdict]

func newVerdicts() *verdicts {
	v, _ := lru.New[digest, verdict](maxVerified) // Its size is positive.
	return v
}

// bearerOf is verifyJWT for a token that may have been verified already.
func (g *Guard) bearerOf(ctx context.Context, token string, hash digest) (*auth.TokenInfo, error) {
	if g.keys == nil {
		return nil, auth.ErrInvalidToken
	}
	// If they are replaced from here on, the verdict is merely never used.
	keys := g.keys.trusted()
	if v, ok := g.verified.Get(hash); ok && v.keys == keys && time.Now().Before(v.caller.Expiration) {
		return copyOf(v.caller), nil
	}
	caller, err := g.verifyJWT(ctx, token)
	if err == nil && keys != nil && len(token) <= maxVerifiedBytes {
		g.verified.Add(hash, verdict{copyOf(caller), keys})
	}
	return caller, err
}

// copyOf keeps what one call does to its claims from the next.
func copyOf(caller *auth.TokenInfo) *auth.TokenInfo {
	copied := *caller
	copied.Scopes, copied.Extra = slices.Clone(caller.Scopes), copyJSON(caller.Extra).(map[string]any)
	return &copied
}

func copyJSON(value any) any {
	switch value := value.(type) {
	case map[string]any:
		copied := make(map[string]any, len(value))
		for name, member := range value {
			copied[name] = copyJSON(member)
		}
		return copied
	case []any:
		copied := make([]any, len(value))
		for i, item := range value {
			copied[i] = copyJSON(item)
		}
		return copied
	}
	return value
}
