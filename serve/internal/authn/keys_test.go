package authn

import (
	"context"
	"crypto/ed25519"
	"errors"
	"log/slog"
	"net/http"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func signedWithNewKey(t *testing.T) (*jose.JSONWebSignature, jose.JSONWebKey) {
	public, private, err := ed25519.GenerateKey(nil)
	require.NoError(t, err)
	signer, err := jose.NewSigner(jose.SigningKey{Algorithm: jose.EdDSA, Key: private}, nil)
	require.NoError(t, err)
	token, err := signer.Sign([]byte("{}"))
	require.NoError(t, err)
	return token, jose.JSONWebKey{Key: public}
}

// A fakeIssuer stands in for the network, so that time can be faked too.
type fakeIssuer struct {
	key     atomic.Pointer[jose.JSONWebKey] // nil while it is down
	fetches atomic.Int64
}

func (i *fakeIssuer) keySet() *keySet {
	s := newKeySet("", slog.New(slog.DiscardHandler))
	s.fetch = func(context.Context) (published, error) {
		i.fetches.Add(1)
		if key := i.key.Load(); key != nil {
			return published{keys: []jose.JSONWebKey{*key}, expires: time.Now().Add(lifetime(nil))}, nil
		}
		time.Sleep(issuerClient.Timeout)
		return published{}, errors.New("timed out")
	}
	return s
}

func TestAWithdrawnKeyStopsWorking(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var issuer fakeIssuer
		keys := issuer.keySet()
		token, key := signedWithNewKey(t)
		_, replacement := signedWithNewKey(t)
		verify := func() error {
			_, err := keys.verify(t.Context(), token)
			return err
		}

		issuer.key.Store(&key)
		require.NoError(t, verify())
		issuer.key.Store(&replacement)
		time.Sleep(5*time.Minute - time.Second)
		require.NoError(t, verify())
		assert.EqualValues(t, 1, issuer.fetches.Load())
		time.Sleep(time.Second)
		assert.ErrorIs(t, verify(), auth.ErrInvalidToken)
	})
}

func TestAnOutageKeepsTheOldKeys(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var issuer fakeIssuer
		keys := issuer.keySet()
		token, key := signedWithNewKey(t)
		_, replacement := signedWithNewKey(t)
		verify := func() (took time.Duration, err error) {
			start := time.Now()
			_, err = keys.verify(t.Context(), token)
			return time.Since(start), err
		}
		issuer.key.Store(&key)
		_, err := verify()
		require.NoError(t, err)

		issuer.key.Store(nil)
		for _, wait := range []time.Duration{issuerClient.Timeout, 0, 0} {
			time.Sleep(time.Hour)
			took, err := verify()
			require.NoError(t, err)
			assert.Equal(t, wait, took, "only the first caller waits")
		}

		time.Sleep(time.Hour)
		issuer.key.Store(&replacement)
		_, _ = verify() // This starts the fetch that ends the outage.
		synctest.Wait()
		_, err = verify()
		assert.ErrorIs(t, err, auth.ErrInvalidToken)
	})
}

func TestStrangersDoNotSetThePace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var issuer fakeIssuer
		keys := issuer.keySet()
		_, key := signedWithNewKey(t)
		issuer.key.Store(&key)
		forged, _ := signedWithNewKey(t)
		for start := time.Now(); time.Since(start) < time.Minute; {
			_, err := keys.verify(t.Context(), forged)
			require.ErrorIs(t, err, auth.ErrInvalidToken)
		}
		assert.EqualValues(t, fetchBurst+60, issuer.fetches.Load())
	})
}

func TestLifetime(t *testing.T) {
	for _, c := range []struct {
		control, age string
		want         time.Duration
	}{
		{"", "", 5 * time.Minute},
		{"public, max-age=86400", "3600", 5 * time.Minute},
		{"public, Max-Age=15, stale-if-error=86400", "", 15 * time.Second},
		{"max-age=60", "50", 10 * time.Second},
		{"max-age=soon", "", 5 * time.Minute},
		{"max-age=0", "", time.Second},
		{"no-cache", "", time.Second},
	} {
		assert.Equal(t, c.want, lifetime(http.Header{"Cache-Control": {c.control}, "Age": {c.age}}), c.control)
	}
}
