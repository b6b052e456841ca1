package engine

import (
	"os"
	"regexp"

	"github.com/mcpgraft/mcpgraft/internal/mask"
	"github.com/mcpgraft/mcpgraft/internal/wire"
	"github.com/mcpgraft/mcpgraft/serve/spec"
)

// placeholder is what some clients pass for a variable that is not set.
var placeholder = regexp.MustCompile(`^\$\{[\w.:-]+\}$`)

// getenv returns "" for a variable that holds only a placeholder such as ${TENANT}.
func getenv(name string) string {
	if text := os.Getenv(name); !placeholder.MatchString(text) {
		return text
	}
	return ""
}

func maskOf(d *spec.Definition, token string) *mask.Masker {
	values := []mask.Value{{Text: token, Secret: new(true)}}
	for _, arg := range d.InternalArgs() {
		if arg.Env != "" {
			values = append(values, mask.Value{Text: getenv(arg.Env), Names: []string{arg.Env, arg.Header, arg.Name}, Secret: arg.Secret})
		}
	}
	return mask.New(values...)
}

// maskFor also hides what a request's headers give to the server's services.
func (s *Server) maskFor(caller Peer) *mask.Masker {
	if len(s.headerPins) == 0 {
		return s.mask
	}
	var values []mask.Value
	for _, arg := range s.headerPins {
		for _, text := range caller.Header.Values(arg.Header) {
			values = append(values, mask.Value{Text: text, Names: []string{arg.Header, arg.Env, arg.Name}, Secret: arg.Secret})
		}
	}
	return s.mask.With(values...)
}

// errorText returns the text of err with no secret in it. The server's own
// messages hold none, and a short secret would only garble them.
func errorText(m *mask.Masker, err error) string {
	if _, isOwn := err.(*failure); isOwn { //nolint:errorlint // What wraps one may add a secret.
		return err.Error()
	}
	return m.Error(wire.Explain(err))
}

// masked returns err with no secret in its text.
func masked(m *mask.Masker, err error) error {
	if err == nil {
		return nil
	}
	if clean := errorText(m, err); clean != err.Error() {
		return &maskedError{text: clean, cause: err}
	}
	return err
}

type maskedError struct {
	text  string
	cause error
}

func (e *maskedError) Error() string { return e.text }
func (e *maskedError) Unwrap() error { return e.cause }
