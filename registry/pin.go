package registry

import (
	"fmt"
	"regexp"

	"github.com/mcpgraft/mcpgraft/internal/diag"
)

// A Pin is the source that a directive gives an argument, in place of the caller.
type Pin struct {
	// Path has the names of the property and of the objects that hold it.
	Path []string `json:"path"`
	Source
	// Optional lets the source be absent. The property's default then stands in.
	Optional bool `json:"optional,omitzero"`
	// Position is known after a scan, and is not stored.
	Position diag.Position `json:"-"`
}

// A Source is where a running server finds a pinned value, as directives and profiles say it.
type Source struct {
	Env    string `json:"env,omitzero" doc:"An environment variable, read at start."`
	Header string `json:"header,omitzero" doc:"A header of the caller's HTTP request. Beside env, HTTP uses only the header, and stdio only the variable."`
	Claim  string `json:"claim,omitzero" doc:"A claim of the caller's verified token."`
	Secret *bool  `json:"secret,omitzero" doc:"Whether the value of env or header is masked. Default: by its name and form."`
}

// IsIdentity reports whether the value says who the caller is.
func (s Source) IsIdentity() bool { return s.Claim != "" || s.Header != "" }

var (
	variableName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)
	headerName   = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_.-]*$`)
)

// Fault says what is wrong with the source of an argument, and in which key. Both are "" if nothing is.
func (s Source) Fault(argument string) (key, message string) {
	switch isText := s.Env != "" || s.Header != ""; {
	case s.Secret != nil && !isText:
		return "secret", fmt.Sprintf("secret says whether the value of env or header is masked, and %s has neither; remove it", argument)
	case s.Claim != "" && isText:
		return "claim", "a claim cannot go with env or header; keep one source"
	case s.Env != "" && !variableName.MatchString(s.Env):
		return "env", "env takes the bare name of a variable, such as MAIL_KEY"
	case s.Header != "" && !headerName.MatchString(s.Header):
		return "header", "header takes the bare name of a header, such as X-Mail-Key"
	}
	return "", ""
}
