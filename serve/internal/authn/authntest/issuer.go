// Package authntest runs an OAuth issuer on loopback, for tests.
package authntest

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/stretchr/testify/require"
)

// Claims are the claims of a token.
type Claims = map[string]any

// An Issuer publishes its metadata and its current key, and mints tokens.
type Issuer struct {
	// URL identifies the issuer.
	URL string
	// Audience is the default audience of its tokens.
	Audience string

	t            testing.TB
	server       *httptest.Server
	cacheControl atomic.Pointer[string]
	key          atomic.Pointer[jose.JSONWebKey]
}

// NewIssuer starts an issuer that stops when the test ends.
func NewIssuer(t testing.TB, audience string) *Issuer {
	i := &Issuer{Audience: audience, t: t}
	i.Rotate()
	i.SetCacheControl("max-age=86400")
	mux := http.NewServeMux()
	serveJSON := func(path string, value func(r *http.Request) any) {
		mux.HandleFunc("GET "+path, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			w.Header().Set("Cache-Control", *i.cacheControl.Load())
			_ = json.NewEncoder(w).Encode(value(r)) // A failure shows at the client.
		})
	}
	serveJSON("/.well-known/openid-configuration", func(r *http.Request) any {
		return map[string]string{"issuer": "http://" + r.Host, "jwks_uri": "http://" + r.Host + "/keys"}
	})
	serveJSON("/keys", func(*http.Request) any {
		return jose.JSONWebKeySet{Keys: []jose.JSONWebKey{i.key.Load().Public()}}
	})
	i.server = httptest.NewServer(mux)
	i.URL = i.server.URL
	t.Cleanup(i.Close)
	return i
}

// Close takes the issuer off the network. It can still mint tokens.
func (i *Issuer) Close() { i.server.Close() }

// SetCacheControl sets that header of the issuer's responses.
func (i *Issuer) SetCacheControl(value string) { i.cacheControl.Store(&value) }

// Rotate replaces the signing key, and withdraws the old one.
func (i *Issuer) Rotate() {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(i.t, err)
	i.key.Store(&jose.JSONWebKey{Key: key, KeyID: rand.Text(), Algorithm: string(jose.ES256), Use: "sig"})
}

// Token returns a signed token that is good for an hour, for the subject
// "tester". The given claims are set on top of that, and a nil one is removed.
func (i *Issuer) Token(claims Claims) string {
	signer, err := jose.NewSigner(jose.SigningKey{Algorithm: jose.ES256, Key: i.key.Load()}, nil)
	require.NoError(i.t, err)
	signed, err := signer.Sign(i.payload(claims))
	require.NoError(i.t, err)
	token, err := signed.CompactSerialize()
	require.NoError(i.t, err)
	return token
}

// UnsignedToken is like Token, with the algorithm "none".
func (i *Issuer) UnsignedToken(claims Claims) string {
	encode := base64.RawURLEncoding.EncodeToString
	return encode([]byte(`{"alg":"none"}`)) + "." + encode(i.payload(claims)) + "."
}

func (i *Issuer) payload(claims Claims) []byte {
	all := Claims{"iss": i.URL, "aud": i.Audience, "sub": "tester", "exp": time.Now().Add(time.Hour).Unix()}
	maps.Copy(all, claims)
	maps.DeleteFunc(all, func(_ string, value any) bool { return value == nil })
	payload, err := json.Marshal(all)
	require.NoError(i.t, err)
	return payload
}
