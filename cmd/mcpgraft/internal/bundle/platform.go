package bundle

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mcpgraft/mcpgraft/workspace"
)

// manifestSystems maps each GOOS that a bundle can be for to a manifest's name for it.
var manifestSystems = map[string]string{"linux": "linux", "darwin": "darwin", "windows": "win32"}

// ParsePlatforms reads names such as linux/amd64, and drops repeats.
func ParsePlatforms(names []string) ([]workspace.Platform, error) {
	var platforms []workspace.Platform
	for _, name := range names {
		system, arch, _ := strings.Cut(strings.TrimSpace(name), "/")
		if manifestSystems[system] == "" || arch == "" || strings.Contains(arch, "/") {
			return nil, fmt.Errorf("%q is no platform for a bundle; write linux, darwin or windows and a GOARCH, such as linux/amd64", name)
		}
		if p := (workspace.Platform{OS: system, Arch: arch}); !slices.Contains(platforms, p) {
			platforms = append(platforms, p)
		}
	}
	if len(platforms) == 0 {
		return nil, errors.New("name at least one, such as linux/amd64")
	}
	return platforms, nil
}

func executable(p workspace.Platform, name string) string {
	if p.OS == "windows" {
		return name + ".exe"
	}
	return name
}
