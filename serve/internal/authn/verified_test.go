package authn

import (
	"context"
	"crypto/ed25519"
	"crypto/sha256"
	"fmt"
	"log/slog"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// remembered returns a check of a token that has been verified, and the issuer's keys, which last for five minutes.
func remembered(t *testing.T, life time.Duration) (check func() (*auth.TokenInfo, error), keys []jose.JSONWebKey) {
	public, private, err := ed25519.GenerateKey(nil)
	require.NoError(t, err)
	signer, err := jose.NewSigner(jose.SigningKey{Algorithm: jose.EdDSA, Key: private}, nil)
	require.NoError(t, err)
	signed, err := signer.Sign(fmt.Appendf(nil, `{"iss": "i", "aud": "a", "sub": "s", "groups": ["g"], "scope": "read", "exp": %d}`, time.Now().Add(life).Unix()))
	require.NoError(t, err)
	token, err := signed.CompactSerialize()
	require.NoError(t, err)

	keys = []jose.JSONWebKey{{Key: public}}
	g := &Guard{config: Config{Issuer: "i", Audiences: []string{"a"}}, keys: newKeySet("", slog.New(slog.DiscardHandler)), verified: newVerdicts()}
	g.keys.fetch = func(context.Context) (published, error) {
		return published{keys: keys, expires: time.Now().Add(maxKeyAge)}, nil
	}
	<-g.keys.refresh()
	check = func() (*auth.TokenInfo, error) { return g.bearerOf(t.Context(), token, sha256.Sum256([]byte(token))) }
	_, err = check()
	require.NoError(t, err)
	return check, keys
}

func TestAVerdictEndsWithItsTokenOrItsKeys(t *testing.T) {
	for life, lasts := range map[time.Duration]time.Duration{time.Minute: time.Minute, time.Hour: maxKeyAge} {
		synctest.Test(t, func(t *testing.T) {
			check, keys := remembered(t, life)
			keys[0] = jose.JSONWebKey{} // From here on, only the verdict can admit it.
			time.Sleep(lasts - time.Second)
			_, err := check()
			require.NoError(t, err)
			time.Sleep(time.Second)
			_, err = check()
			assert.ErrorIs(t, err, auth.ErrInvalidToken)
		})
	}
}

func TestCallsShareNoClaims(t *testing.T) {
	check, _ := remembered(t, time.Hour)
	for range 2 {
		caller, err := check()
		require.NoError(t, err)
		assert.Equal(t, []any{"g"}, caller.Extra["groups"])
		assert.Equal(t, []string{"read"}, caller.Scopes)
		caller.Extra["groups"].([]any)[0], caller.Scopes[0] = "admin", "write"
	}
}
