package authn_test

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/mcpgraft/mcpgraft/serve/internal/authn"
	"github.com/mcpgraft/mcpgraft/serve/internal/authn/authntest"
)

const (
	audience    = "https://mail.example.com/api/mcp"
	metadataURL = "https://mail.example.com/.well-known/oauth-protected-resource/api/mcp"
)

func newGuard(t *testing.T, config authn.Config) *authn.Guard {
	t.Helper()
	guard, err := authn.New(t.Context(), config, []string{"read"}, slog.New(slog.DiscardHandler))
	require.NoError(t, err)
	return guard
}

func newOAuth(t *testing.T, audience string) (*authntest.Issuer, *authn.Guard) {
	t.Helper()
	issuer := authntest.NewIssuer(t, audience)
	return issuer, newGuard(t, authn.Config{Issuer: issuer.URL, Audiences: []string{audience}})
}

// send returns the response and, if the request was let through, its caller.
func send(guard *authn.Guard, authorization string) (w *httptest.ResponseRecorder, caller *auth.TokenInfo) {
	w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/mcp", nil)
	r.Header.Set("Authorization", authorization)
	guard.Require(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		caller = auth.TokenInfoFromContext(r.Context())
	})).ServeHTTP(w, r)
	return w, caller
}

func TestFixedToken(t *testing.T) {
	guard := newGuard(t, authn.Config{Token: "sample-token\r\n"})

	w, caller := send(guard, "bearer sample-token")
	assert.Equal(t, &auth.TokenInfo{UserID: authn.StaticUser}, caller)
	assert.Empty(t, w.Header())

	for authorization, challenge := range map[string]string{
		"":                     "Bearer",
		"Bearer ":              "Bearer",
		"Basic sample-token":   "Bearer",
		"Bearer sample-toke":   `Bearer error="invalid_token"`,
		"Bearer sample-token2": `Bearer error="invalid_token"`,
	} {
		w, caller := send(guard, authorization)
		assert.Nil(t, caller)
		assert.Equal(t, http.StatusUnauthorized, w.Code)
		assert.Equal(t, []string{challenge}, w.Header().Values("WWW-Authenticate"))
	}

	paths, handler := guard.Metadata()
	assert.Empty(t, paths)
	assert.Nil(t, handler)
}

func TestGoodJWT(t *testing.T) {
	issuer, guard := newOAuth(t, audience)
	for _, claims := range []authntest.Claims{
		{"scope": "read write"},
		{"scp": "read write", "nonce": "n-0S6", "typ": "Bearer", "aud": audience + "/"},
		{"scp": []string{"read", "write"}, "aud": []string{"other", audience}},
		{"scope": "read write", "sub": nil, "client_id": "tester"},
	} {
		claims["tenant"] = int64(9007199254740993)
		_, caller := send(guard, "Bearer "+issuer.Token(claims))
		require.NotNil(t, caller)
		assert.Equal(t, "tester", caller.UserID)
		assert.Equal(t, []string{"read", "write"}, caller.Scopes)
		assert.Equal(t, json.Number("9007199254740993"), caller.Extra["tenant"])
	}
}

func TestBadJWT(t *testing.T) {
	issuer, guard := newOAuth(t, audience)
	stranger := authntest.NewIssuer(t, audience)
	good, admin := strings.Split(issuer.Token(nil), "."), strings.Split(issuer.Token(authntest.Claims{"sub": "admin"}), ".")

	const idToken = ": it is not an access token; an ID token will not do"
	for name, c := range map[string]struct{ token, reason string }{
		"expired":        {issuer.Token(authntest.Claims{"exp": time.Now().Add(-time.Minute).Unix()}), ": it has expired"},
		"no expiry":      {issuer.Token(authntest.Claims{"exp": nil}), ": it has expired"},
		"not yet valid":  {issuer.Token(authntest.Claims{"nbf": time.Now().Add(time.Hour).Unix()}), ": it is not valid yet"},
		"wrong audience": {issuer.Token(authntest.Claims{"aud": "other"}), ": it is for another audience"},
		"no audience":    {issuer.Token(authntest.Claims{"aud": nil}), ": it is for another audience"},
		"wrong issuer":   {issuer.Token(authntest.Claims{"iss": stranger.URL}), ": it is from another issuer"},
		"no subject":     {issuer.Token(authntest.Claims{"sub": nil}), ": it has no subject"},
		"Cognito's ID":   {issuer.Token(authntest.Claims{"token_use": "id"}), idToken},
		"Keycloak's ID":  {issuer.Token(authntest.Claims{"typ": "ID"}), idToken},
		"OpenID's":       {issuer.Token(authntest.Claims{"at_hash": "77QmUPtjPfzWtF2AnpK9RQ"}), idToken},
		"a bare ID":      {issuer.Token(authntest.Claims{"nonce": "n-0S6"}), idToken},
		"a refresh one":  {issuer.Token(authntest.Claims{"typ": "Refresh", "scope": "read"}), idToken},
		"unknown key":    {stranger.Token(authntest.Claims{"iss": issuer.URL}), ""},
		"unsigned":       {issuer.UnsignedToken(nil), ""},
		"altered":        {good[0] + "." + admin[1] + "." + good[2], ""},
		"not a JWT":      {"sample-token", ""},
	} {
		w, caller := send(guard, "Bearer "+c.token)
		assert.Nil(t, caller, name)
		assert.Equal(t, http.StatusUnauthorized, w.Code, name)
		assert.Equal(t, "invalid token"+c.reason+"\n", w.Body.String(), name)
		assert.Equal(t, `Bearer error="invalid_token", resource_metadata="`+metadataURL+`"`, w.Header().Get("WWW-Authenticate"), name)
	}
}

func TestKeyRotation(t *testing.T) {
	issuer := authntest.NewIssuer(t, audience)
	var log strings.Builder
	guard, err := authn.New(t.Context(), authn.Config{Issuer: issuer.URL, Audiences: []string{audience}}, nil, slog.New(slog.NewTextHandler(&log, nil)))
	require.NoError(t, err)
	status := func(token string) int {
		w, _ := send(guard, "Bearer "+token)
		return w.Code
	}
	old := issuer.Token(nil)
	require.Equal(t, http.StatusOK, status(old))

	issuer.Rotate()
	current := issuer.Token(nil)
	assert.Equal(t, http.StatusOK, status(current), "the new key is picked up")
	assert.Equal(t, http.StatusUnauthorized, status(old), "the withdrawn key is dropped")

	issuer.Close()
	issuer.Rotate()
	assert.Equal(t, http.StatusServiceUnavailable, status(issuer.Token(nil)), "an outage is not the token's fault")
	assert.Contains(t, log.String(), "keys cannot be fetched")
	assert.Equal(t, http.StatusOK, status(current), "known keys still work")
}

func TestAWithdrawnKeyStopsWorkingWhenTheIssuerSays(t *testing.T) {
	issuer, guard := newOAuth(t, audience)
	issuer.SetCacheControl("max-age=1")
	token := "Bearer " + issuer.Token(nil)
	_, caller := send(guard, token)
	require.NotNil(t, caller)

	issuer.Rotate()
	time.Sleep(time.Second)
	w, _ := send(guard, token)
	assert.Equal(t, http.StatusUnauthorized, w.Code)
}

func TestMetadata(t *testing.T) {
	for audience, want := range map[string]struct{ resource, challenge, path string }{
		audience:   {audience, metadataURL, "/.well-known/oauth-protected-resource/api/mcp"},
		"mail-api": {"http://example.com/mcp", "http://example.com/.well-known/oauth-protected-resource/mcp", "/.well-known/oauth-protected-resource/mcp"},
	} {
		issuer, guard := newOAuth(t, audience)
		w, _ := send(guard, "")
		assert.Equal(t, []string{`Bearer resource_metadata="` + want.challenge + `"`}, w.Header().Values("WWW-Authenticate"))

		paths, handler := guard.Metadata()
		assert.Contains(t, paths, want.path)
		w = httptest.NewRecorder()
		handler.ServeHTTP(w, httptest.NewRequest(http.MethodGet, want.path, nil))
		assert.JSONEq(t, fmt.Sprintf(`{"resource": %q, "authorization_servers": [%q], "scopes_supported": ["read"], "bearer_methods_supported": ["header"]}`,
			want.resource, issuer.URL), w.Body.String())
	}
}

func TestForbid(t *testing.T) {
	_, guard := newOAuth(t, audience)
	w := httptest.NewRecorder()
	guard.Forbid(w, nil, &auth.TokenInfo{Scopes: []string{"read", "unrelated"}}, []string{"write"})
	assert.Equal(t, http.StatusForbidden, w.Code)
	assert.Equal(t, `Bearer error="insufficient_scope", scope="read write", resource_metadata="`+metadataURL+`"`, w.Header().Get("WWW-Authenticate"))
}

func TestIssuerWithOAuthMetadataOnly(t *testing.T) {
	keys := authntest.NewIssuer(t, audience)
	mux := http.NewServeMux()
	mux.HandleFunc("/.well-known/oauth-authorization-server", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"issuer": "http://%[1]s", "authorization_endpoint": "http://%[1]s/a", "token_endpoint": "http://%[1]s/t",
			"jwks_uri": "%s/keys", "code_challenge_methods_supported": ["S256"]}`, r.Host, keys.URL)
	})
	issuer := httptest.NewServer(mux)
	defer issuer.Close()

	guard := newGuard(t, authn.Config{Issuer: issuer.URL, Audiences: []string{audience}})
	_, caller := send(guard, "Bearer "+keys.Token(authntest.Claims{"iss": issuer.URL}))
	assert.NotNil(t, caller)
}

func TestBadConfig(t *testing.T) {
	issuer := authntest.NewIssuer(t, audience)
	for want, config := range map[string]authn.Config{
		"need --auth-issuer": {BaseScopes: []string{"read"}},
		"cannot be empty":    {Issuer: issuer.URL, Audiences: []string{""}},
		"is not a URL":       {Issuer: issuer.URL, Audiences: []string{audience}, Resource: "mcp.example.com"},
		"is not one scope":   {Issuer: issuer.URL, Audiences: []string{audience}, BaseScopes: []string{"read write"}},
		`write "use"`:        {Issuer: issuer.URL, Audiences: []string{audience}, BaseScopes: []string{"mail/use"}, ScopePrefix: "mail/"},
		"go together":        {Issuer: issuer.URL},
		"cannot be blank":    {Token: " "},
		"or hold spaces":     {Token: "a b"},
		"must use https":     {Issuer: strings.Replace(issuer.URL, "http", "ftp", 1), Audiences: []string{audience}},
		"did not match":      {Issuer: issuer.URL + "/", Audiences: []string{audience}},
		"404 Not Found":      {Issuer: issuer.URL + "/realm", Audiences: []string{audience}},
	} {
		_, err := authn.New(t.Context(), config, []string{"read"}, slog.New(slog.DiscardHandler))
		assert.ErrorContains(t, err, want)
	}
}
