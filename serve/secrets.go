package serve

import (
	"os"
	"regexp"
	"slices"

	"github.com/mcpgraft/mcpgraft/internal/mask"
)

// fromEnvironment returns the internal arguments that variables fill.
func (d *Definition) fromEnvironment() []InternalArg {
	var args []InternalArg
	for _, t := range d.Tools {
		args = append(args, t.Internal...)
	}
	for _, r := range d.Resources {
		args = append(args, r.Internal...)
	}
	for _, p := range d.Prompts {
		args = append(args, p.Internal...)
	}
	return slices.DeleteFunc(args, func(arg InternalArg) bool { return arg.Env == "" })
}

// environment returns the names of the variables that a server needs.
func (d *Definition) environment() []string {
	var names []string
	for _, arg := range d.fromEnvironment() {
		names = append(names, arg.Env)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// placeholder is what some clients pass for a variable that is not set.
var placeholder = regexp.MustCompile(`^\$\{[\w.:-]+\}$`)

// getenv returns "" for a variable that holds only a placeholder such as ${TENANT}.
func getenv(name string) string {
	if text := os.Getenv(name); !placeholder.MatchString(text) {
		return text
	}
	return ""
}

func maskOf(d *Definition, token string) *mask.Masker {
	values := []mask.Value{{Text: token, Secret: new(true)}}
	for _, arg := range d.fromEnvironment() {
		values = append(values, mask.Value{Text: getenv(arg.Env), Names: []string{arg.Env, arg.Name}, Secret: arg.Secret})
	}
	return mask.New(values...)
}

// errorText returns the text of err with no secret in it. The server's own
// messages hold none, and a short secret would only garble them.
func (s *Server) errorText(err error) string {
	if _, isOwn := err.(*failure); isOwn { //nolint:errorlint // What wraps one may add a secret.
		return err.Error()
	}
	return s.mask.Error(err.Error())
}

// masked returns err with no secret in its text.
func (s *Server) masked(err error) error {
	if err == nil {
		return nil
	}
	if clean := s.errorText(err); clean != err.Error() {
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
