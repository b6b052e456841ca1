package authn

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/modelcontextprotocol/go-sdk/auth"
)

// maxDocument bounds an issuer's metadata, and its keys.
const maxDocument = 1 << 20

var issuerClient = &http.Client{Timeout: 10 * time.Second, Transport: protectedTransport{}}

// discoverKeys returns the URL of an issuer's keys, from either of the two
// kinds of metadata that MCP lets it publish.
func discoverKeys(ctx context.Context, issuer string) (string, error) {
	var metadata struct {
		Issuer string `json:"issuer"`
		Keys   string `json:"jwks_uri"`
	}
	if _, err := getJSON(ctx, strings.TrimSuffix(issuer, "/")+"/.well-known/openid-configuration", &metadata); err != nil {
		other, _ := auth.GetAuthServerMetadata(ctx, issuer, issuerClient)
		if other == nil {
			return "", err
		}
		metadata.Issuer, metadata.Keys = other.Issuer, other.JWKSURI
	}
	if metadata.Issuer != issuer {
		return "", fmt.Errorf("it did not match the issuer in its own metadata, %q", metadata.Issuer)
	}
	if u, err := url.Parse(metadata.Keys); err != nil || !isProtected(u) {
		return "", fmt.Errorf("its metadata must give an https jwks_uri, not %q", metadata.Keys)
	}
	return metadata.Keys, nil
}

func getJSON(ctx context.Context, url string, into any) (http.Header, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	response, err := issuerClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("GET %s: %s", url, response.Status)
	}
	if err := json.UnmarshalRead(io.LimitReader(response.Body, maxDocument), into); err != nil {
		return nil, fmt.Errorf("GET %s: %w", url, err)
	}
	return response.Header, nil
}

// A protectedTransport keeps requests, redirects included, off connections
// where a key could be swapped.
type protectedTransport struct{}

func (protectedTransport) RoundTrip(r *http.Request) (*http.Response, error) {
	if !isProtected(r.URL) {
		return nil, errors.New("it must use https, unless it is on loopback")
	}
	return http.DefaultTransport.RoundTrip(r)
}

func isProtected(u *url.URL) bool {
	addr, _ := netip.ParseAddr(u.Hostname())
	return u.Scheme == "https" || u.Scheme == "http" && (u.Hostname() == "localhost" || addr.IsLoopback())
}
