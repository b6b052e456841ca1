package registry

import (
	"fmt"
	"regexp"
)

// ProfilePrefix starts every profile key.
const ProfilePrefix = "mcp_"

// MaxNameLength is the longest tool or property name that every model API takes.
const MaxNameLength = 64

var (
	toolName     = regexp.MustCompile(`^([a-z][a-z0-9]*(_[a-z0-9]+)*|[A-Z][A-Za-z0-9]*)$`)
	serverName   = regexp.MustCompile(`^[a-z0-9][a-z0-9_]*$`)
	propertyName = regexp.MustCompile(`^[A-Za-z0-9_][A-Za-z0-9_.-]*$`)
)

// ProfileKey returns the key of a server's profile, which also names its folders.
func ProfileKey(server string) string {
	return ProfilePrefix + server
}

// CheckToolName says why name cannot name a tool, or returns nil.
func CheckToolName(name string) error {
	return checkName("tool name", name, toolName, "snake_case or PascalCase, in ASCII")
}

// CheckServerName says why name cannot name a server, or returns nil.
func CheckServerName(name string) error {
	if ProfileKey(name) == registryFolder {
		return fmt.Errorf("server name %q is taken by the folder %s", name, Dir)
	}
	return checkName("server name", name, serverName, "lower case letters, digits and underscores")
}

// CheckPropertyName says why name cannot name an argument, or returns nil.
func CheckPropertyName(name string) error {
	return checkName("argument name", name, propertyName, "ASCII letters, digits, '_' and, after the first character, '.' and '-'")
}

func checkName(what, name string, pattern *regexp.Regexp, rule string) error {
	if !pattern.MatchString(name) {
		return fmt.Errorf("%s %q must be %s", what, name, rule)
	}
	if len(name) > MaxNameLength {
		return fmt.Errorf("%s %q has %d characters; the limit is %d", what, name, len(name), MaxNameLength)
	}
	return nil
}
