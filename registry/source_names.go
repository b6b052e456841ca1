package registry

import "regexp"

var (
	variableName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)
	headerName   = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_.-]*$`)
)

// IsVariableName reports whether a pin may name such an environment variable.
func IsVariableName(name string) bool { return variableName.MatchString(name) }

// IsHeaderName reports whether a pin may name such an HTTP header.
func IsHeaderName(name string) bool { return headerName.MatchString(name) }
