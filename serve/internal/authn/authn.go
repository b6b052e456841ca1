// Package authn admits HTTP requests that carry a bearer token: a fixed one, or
// a JWT from an OAuth authorization server.
package authn

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/auth"
)

// StaticUser is the user ID of whoever presents the fixed token. It has no scopes or claims.
const StaticUser = "MCP_AUTH_TOKEN"

// A Guard checks the tokens of requests.
type Guard struct {
	config    Config
	scopes    []string // all that the server knows
	tokenHash []byte   // nil without a fixed token
	keys      *keySet  // nil without an issuer
	verified  *verdicts
}

// New returns a guard for a server whose tools, resources and prompts need
// these scopes. With an Issuer, it fetches that server's metadata.
func New(ctx context.Context, config Config, scopes []string, logger *slog.Logger) (*Guard, error) {
	if err := config.Validate(); err != nil {
		return nil, err
	}
	g := &Guard{config: config, scopes: union(config.BaseScopes, scopes)}
	for _, scope := range g.scopes {
		if bare, has := strings.CutPrefix(scope, config.ScopePrefix); has && bare != scope {
			return nil, fmt.Errorf("no token could grant the scope %q, since it starts with --auth-scope-prefix; write %q", scope, bare)
		}
	}
	if config.Token != "" {
		hash := sha256.Sum256([]byte(strings.TrimSpace(config.Token)))
		g.tokenHash = hash[:]
	}
	if config.Issuer != "" {
		keysURL, err := discoverKeys(ctx, config.Issuer)
		if err != nil {
			return nil, fmt.Errorf("OAuth issuer %s: %w", config.Issuer, err)
		}
		g.keys, g.verified = newKeySet(keysURL, logger), newVerdicts()
	}
	return g, nil
}

// Require refuses a request without a good token. For the others,
// [auth.TokenInfoFromContext] tells next who is calling.
func (g *Guard) Require(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		caller := g.admit(w, r)
		if caller == nil {
			return
		}
		// Only the SDK's middleware can put the caller where the SDK looks for them.
		verified := func(context.Context, string, *http.Request) (*auth.TokenInfo, error) { return caller, nil }
		auth.RequireBearerToken(verified, &auth.RequireBearerTokenOptions{AllowMissingExpiration: true})(next).ServeHTTP(w, r)
	})
}

// admit returns the caller, or else answers the request.
func (g *Guard) admit(w http.ResponseWriter, r *http.Request) *auth.TokenInfo {
	fields := strings.Fields(r.Header.Get("Authorization"))
	if len(fields) != 2 || !strings.EqualFold(fields[0], "Bearer") {
		g.challenge(w, r, "", nil)
		http.Error(w, "no bearer token", http.StatusUnauthorized)
		return nil
	}
	// Hashes are compared so that the time taken does not even tell the length.
	hash := sha256.Sum256([]byte(fields[1]))
	if subtle.ConstantTimeCompare(hash[:], g.tokenHash) == 1 {
		return &auth.TokenInfo{UserID: StaticUser}
	}
	caller, err := g.bearerOf(r.Context(), fields[1], hash)
	switch {
	case errors.Is(err, errNoKeys):
		w.Header().Set("Retry-After", "5")
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
	case err != nil:
		g.challenge(w, r, "invalid_token", nil)
		http.Error(w, err.Error(), http.StatusUnauthorized)
	case !HasScopes(caller, g.config.BaseScopes):
		g.Forbid(w, r, caller, g.config.BaseScopes)
	default:
		return caller
	}
	return nil
}

// HasScopes reports whether caller, who may be nil, has all that is needed.
func HasScopes(caller *auth.TokenInfo, needed []string) bool {
	for _, scope := range needed {
		if caller == nil || !slices.Contains(caller.Scopes, scope) {
			return false
		}
	}
	return true
}

// Forbid answers 403 with the challenge that tells a client which scopes to
// ask for. It names those that the caller has too, since clients replace their
// token with one for just these.
func (g *Guard) Forbid(w http.ResponseWriter, r *http.Request, caller *auth.TokenInfo, needed []string) {
	held := slices.DeleteFunc(slices.Clone(caller.Scopes), func(scope string) bool { return !slices.Contains(g.scopes, scope) })
	g.challenge(w, r, "insufficient_scope", union(held, needed))
	http.Error(w, "insufficient scope: this needs "+strings.Join(needed, " "), http.StatusForbidden)
}

// challenge asks for a token with the base scopes and these (RFC 6750).
func (g *Guard) challenge(w http.ResponseWriter, r *http.Request, code string, scopes []string) {
	var params []string
	if code != "" {
		params = append(params, fmt.Sprintf("error=%q", code))
	}
	if scopes = g.asRequested(union(g.config.BaseScopes, scopes)); len(scopes) > 0 {
		params = append(params, fmt.Sprintf("scope=%q", strings.Join(scopes, " ")))
	}
	if g.keys != nil {
		params = append(params, fmt.Sprintf("resource_metadata=%q", metadataURL(g.resource(r))))
	}
	w.Header().Set("WWW-Authenticate", strings.TrimSpace("Bearer "+strings.Join(params, ", ")))
}

// asRequested spells scopes as a client must when it asks the issuer for them.
func (g *Guard) asRequested(scopes []string) (requested []string) {
	for _, scope := range scopes {
		requested = append(requested, g.config.ScopePrefix+scope)
	}
	return requested
}

func union(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}
