package editor

import (
	"crypto/subtle"
	"net/http"
	"net/url"
	"strings"
)

const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// ServeHTTP refuses a request that is not from the page itself, on this machine.
// The token is in the path because every port of a host would be sent a cookie.
func (e *Editor) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", contentSecurityPolicy)
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-store")

	// Any port will do, since a tunnel may have its own.
	host, origin := (&url.URL{Host: r.Host}).Hostname(), r.Header.Get("Origin")
	token, _, hasSlash := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	switch {
	case host != "127.0.0.1" && host != "localhost":
		http.Error(w, "The editor answers only as 127.0.0.1 or localhost.", http.StatusForbidden)
	case origin != "" && origin != "http://"+r.Host:
		http.Error(w, "The editor answers only its own page.", http.StatusForbidden)
	case subtle.ConstantTimeCompare([]byte(token), []byte(e.token)) != 1:
		http.Error(w, `Open the link that "mcpgraft edit" printed. It is new at each start.`, http.StatusForbidden)
	case !hasSlash:
		http.Redirect(w, r, e.Path(), http.StatusFound)
	default:
		e.routes.ServeHTTP(w, r)
	}
}
