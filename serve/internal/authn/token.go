package authn

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/modelcontextprotocol/go-sdk/auth"

	"github.com/mcpgraft/mcpgraft/internal/wire"
)

// clockSkew is how far the issuer's clock may be ahead of ours.
const clockSkew = 5 * time.Minute

// The metadata lists the algorithms of ID tokens only, so any public-key one is taken.
var algorithms = []jose.SignatureAlgorithm{
	jose.RS256, jose.RS384, jose.RS512, jose.PS256, jose.PS384, jose.PS512,
	jose.ES256, jose.ES384, jose.ES512, jose.EdDSA,
}

// verifyJWT returns the bearer of an access token. Its errors are for the caller to read.
func (g *Guard) verifyJWT(ctx context.Context, token string) (*auth.TokenInfo, error) {
	signed, err := jose.ParseSignedCompact(token, algorithms)
	if err != nil {
		return nil, auth.ErrInvalidToken
	}
	payload, err := g.keys.verify(ctx, signed)
	if err != nil {
		return nil, err
	}
	var c claims
	if wire.Unmarshal(payload, &c) != nil {
		return nil, auth.ErrInvalidToken
	}
	mediaType, _ := signed.Signatures[0].Protected.ExtraHeaders[jose.HeaderType].(string)
	if objection := g.objection(c, mediaType); objection != "" {
		return nil, fmt.Errorf("%w: %s", auth.ErrInvalidToken, objection)
	}
	return &auth.TokenInfo{UserID: c.user(), Scopes: g.scopesIn(c), Expiration: c.time("exp"), Extra: c}, nil
}

// objection says why a token that the issuer has signed is no good here.
func (g *Guard) objection(c claims, mediaType string) string {
	switch now := time.Now(); {
	case c.text("iss") != g.config.Issuer:
		return "it is from another issuer"
	case !g.isRecipient(c):
		return "it is for another audience"
	case !c.grantAccess(mediaType):
		return "it is not an access token; an ID token will not do"
	case c.time("exp").Before(now):
		return "it has expired"
	case c.time("nbf").After(now.Add(clockSkew)):
		return "it is not valid yet"
	case c.user() == "":
		// Sessions are bound to the user, so this token could take over another's.
		return "it has no subject"
	}
	return ""
}

func (g *Guard) isRecipient(c claims) bool {
	if c["aud"] == nil {
		return slices.Contains(g.config.ClientIDs, c.client())
	}
	for _, named := range c.list("aud") {
		if slices.ContainsFunc(g.config.Audiences, func(ours string) bool { return sameAudience(ours, named) }) {
			return true
		}
	}
	return false
}

// sameAudience overlooks a web address's closing slash, which clients add as they parse it.
func sameAudience(a, b string) bool {
	return a == b || strings.TrimSuffix(a, "/") == strings.TrimSuffix(b, "/") && webURL(a) != nil
}

func (g *Guard) scopesIn(c claims) (scopes []string) {
	for _, name := range append([]string{"scope", "scp"}, g.config.ScopeClaims...) {
		holder, name := c.holderOf(name)
		listed := strings.Fields(holder.text(name))
		if len(listed) == 0 {
			listed = holder.list(name)
		}
		for _, scope := range listed {
			scopes = append(scopes, strings.TrimPrefix(scope, g.config.ScopePrefix))
		}
	}
	return scopes
}

type claims map[string]any

// grantAccess tells an access token from the others that an issuer signs with
// the same keys, for what may be the same audience.
func (c claims) grantAccess(mediaType string) bool {
	if strings.TrimPrefix(strings.ToLower(mediaType), "application/") == "at+jwt" { // RFC 9068
		return true
	}
	switch {
	case c.text("token_use") == "id": // Cognito
	case slices.Contains([]string{"ID", "Refresh", "Offline"}, c.text("typ")): // Keycloak
	case c["at_hash"] != nil, c["c_hash"] != nil, c["events"] != nil: // OpenID's ID and logout tokens
	case c["nonce"] != nil && c["scope"] == nil && c["scp"] == nil: // Some issuers copy a nonce into access tokens.
	case c.text("tid") != "" && c.text("ver") != "" && c.client() == "" && c["scp"] == nil: // Entra's access tokens name their client.
	default:
		return true
	}
	return false
}

// holderOf follows a path such as Keycloak's realm_access.roles to its last name.
func (c claims) holderOf(path string) (holder claims, name string) {
	first, rest, _ := strings.Cut(path, ".")
	if inner, ok := c[first].(map[string]any); ok && c[path] == nil {
		return claims(inner).holderOf(rest)
	}
	return c, path
}

func (c claims) user() string { return cmp.Or(c.text("sub"), c.client()) }

// client is named by RFC 9068, by OpenID, by Okta and by Entra's version 1, in that order.
func (c claims) client() string {
	return cmp.Or(c.text("client_id"), c.text("azp"), c.text("cid"), c.text("appid"))
}

func (c claims) text(name string) string {
	text, _ := c[name].(string)
	return text
}

// list reads a claim that is a string or a list of them.
func (c claims) list(name string) (texts []string) {
	items, ok := c[name].([]any)
	if !ok {
		items = []any{c[name]}
	}
	for _, item := range items {
		if text, ok := item.(string); ok {
			texts = append(texts, text)
		}
	}
	return texts
}

// time is long past for a claim that is missing or no number.
func (c claims) time(name string) time.Time {
	number, _ := c[name].(json.Number)
	seconds, _ := number.Float64()
	return time.Unix(int64(seconds), 0)
}
