package web

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/rs/cors"
)

// A sourcePolicy keeps out web pages that the operator has not named, whether
// they call across origins or point their own name at this server.
type sourcePolicy struct {
	origins, hosts []string
	loopbackOnly   bool
	// needsToken defeats a page that points its own name here, since it has none.
	needsToken bool
}

func checkSource(config Config, next http.Handler) (http.Handler, error) {
	policy := sourcePolicy{loopbackOnly: config.Guard == nil && !config.Open, needsToken: config.Guard != nil}
	for _, origin := range config.Origins {
		u, err := url.Parse(strings.TrimSuffix(strings.ToLower(origin), "/"))
		if err != nil || u.Host == "" || u.String() != u.Scheme+"://"+u.Host || strings.Contains(u.Host, "*") {
			return nil, fmt.Errorf("allowed origin %q is not of the form https://app.example.com", origin)
		}
		// Browsers leave the default port out.
		policy.origins = append(policy.origins, strings.TrimSuffix(u.String(), defaultPorts[u.Scheme]))
	}
	for _, host := range config.Hosts {
		if host == "" || strings.ContainsAny(host, "/*") {
			return nil, fmt.Errorf("allowed host %q is not of the form mcp.example.com", host)
		}
		policy.hosts = append(policy.hosts, hostname(host))
	}
	if len(policy.origins) > 0 {
		next = cors.New(cors.Options{
			AllowedOrigins: policy.origins,
			AllowedMethods: []string{http.MethodGet, http.MethodPost, http.MethodDelete},
			AllowedHeaders: []string{"*"},
			ExposedHeaders: []string{sessionHeader, "WWW-Authenticate"},
		}).Handler(next)
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if reason := policy.objection(r); reason != "" {
			http.Error(w, reason, http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	}), nil
}

var defaultPorts = map[string]string{"http": ":80", "https": ":443"}

func (p sourcePolicy) objection(r *http.Request) string {
	local, overTCP := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	onLoopback := overTCP && local.IP.IsLoopback()
	if p.loopbackOnly && auth.TokenInfoFromContext(r.Context()) == nil {
		if overTCP && !onLoopback {
			return "this server has no authentication, so it serves loopback only; set MCP_AUTH_TOKEN, or see serve.WithOAuth and serve.WithoutAuth"
		}
		if len(p.hosts) == 0 && isProxied(r.Header) {
			return "this server has no authentication, so it refuses what a proxy passes on; set MCP_AUTH_TOKEN, or see --auth-issuer and --no-auth"
		}
	}

	host := hostname(r.Host)
	known := isLoopback(host) || slices.Contains(p.hosts, host)
	if !known && (onLoopback && !p.needsToken || len(p.hosts) > 0) {
		return fmt.Sprintf("host %q is not allowed; see --allow-host", host)
	}

	for _, origin := range r.Header["Origin"] {
		origin = strings.ToLower(origin)
		_, originHost, _ := strings.Cut(origin, "://")
		sameOrigin := known && strings.EqualFold(originHost, r.Host)
		if !sameOrigin && !slices.Contains(p.origins, origin) {
			return fmt.Sprintf("origin %q is not allowed; see --allow-origin", origin)
		}
	}
	return ""
}

func isProxied(header http.Header) bool {
	return header["Forwarded"] != nil || header["X-Forwarded-For"] != nil || header["X-Real-Ip"] != nil || header["Via"] != nil
}

func hostname(hostport string) string {
	return strings.ToLower((&url.URL{Host: hostport}).Hostname())
}

func isLoopback(host string) bool {
	if host == "localhost" {
		return true
	}
	address, err := netip.ParseAddr(host)
	return err == nil && address.IsLoopback()
}
