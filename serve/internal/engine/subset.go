package engine

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/mcpgraft/mcpgraft/internal/wire"
	"github.com/mcpgraft/mcpgraft/serve/spec"
)

// The headers with which a caller narrows what it is served.
const (
	readOnlyHeader = "X-Mcp-Readonly"
	toolsetsHeader = "X-Mcp-Toolsets"
)

// A Subset is the tools that an operator or a caller has chosen. Its zero value is all of them.
type Subset struct {
	ReadOnly bool
	// Toolsets are categories, or nil for any.
	Toolsets []string
}

// subsetIn reads a caller's headers. What is malformed counts as the narrower choice.
func subsetIn(header http.Header) (s Subset, err error) {
	for _, value := range header[readOnlyHeader] {
		if value == "" {
			continue
		}
		on, malformed := strconv.ParseBool(value)
		if s.ReadOnly = s.ReadOnly || on || malformed != nil; malformed != nil {
			err = errors.New("X-MCP-Readonly must be true or false")
		}
	}
	s.Toolsets = AppendToolsets(nil, header[toolsetsHeader])
	return s, err
}

// AppendToolsets appends the names in lists such as "mail, calendar".
func AppendToolsets(names, lists []string) []string {
	for _, list := range lists {
		for name := range strings.SplitSeq(list, ",") {
			if name = strings.TrimSpace(name); name != "" {
				names = append(names, name)
			}
		}
	}
	return names
}

func (s Subset) isWhole() bool { return !s.ReadOnly && s.Toolsets == nil }

// objection says why a tool is not in the subset. It is nil for a resource or
// prompt that has no tool on its method.
func (s Subset) objection(tool *spec.Traits) string {
	switch {
	case tool == nil:
	case s.ReadOnly && !tool.ReadOnly:
		return "only read-only tools are served"
	case s.Toolsets != nil && !slices.Contains(s.Toolsets, tool.Category):
		return "it is in none of the chosen toolsets"
	}
	return ""
}

// checkToolsets refuses a name that is no tool's category.
func (c *catalog) checkToolsets(names []string) error {
	for _, name := range names {
		if !c.categories[name] {
			known := slices.Sorted(maps.Keys(c.categories))
			if len(known) == 0 {
				return fmt.Errorf("unknown toolset %q; no tool has a category", wire.Shorten(name, maxNameLength))
			}
			return fmt.Errorf("unknown toolset %q; the toolsets are: %s", wire.Shorten(name, maxNameLength), strings.Join(known, ", "))
		}
	}
	return nil
}

func (c *catalog) checkHeader(header http.Header) error {
	chosen, err := subsetIn(header)
	if err != nil {
		return err
	}
	return c.checkToolsets(chosen.Toolsets)
}
