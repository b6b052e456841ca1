package draft

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mcpgraft/mcpgraft/internal/jsonedit"
	"github.com/mcpgraft/mcpgraft/profile/profilefile"
	"github.com/mcpgraft/mcpgraft/registry"
)

// A NewProfile derives from one profile, or merges several.
type NewProfile struct {
	// Name is the server's, or the profile's key.
	Name    string
	Sources []string
	// Prefix applies only to a merge. Empty means the default.
	Prefix   string
	ReadOnly bool
}

// AddProfile adds a profile to the configuration, and returns its key.
func (d *Draft) AddProfile(p NewProfile) (string, error) {
	name := strings.TrimPrefix(p.Name, registry.ProfilePrefix)
	key := registry.ProfileKey(name)
	if err := registry.CheckServerName(name); err != nil {
		return "", err
	}
	if slices.Contains(d.current.Keys(), key) {
		return "", fmt.Errorf("there is already a profile %s", key)
	}
	config := d.edited[profilefile.ConfigPath]
	if config == nil {
		config = profilefile.NewConfig()
	}
	doc, err := jsonedit.Parse(config)
	if err != nil {
		return "", err
	}

	entry := doc.Root().Object(key)
	switch len(p.Sources) {
	case 0:
		return "", errors.New("choose at least one profile to start from")
	case 1:
		entry.Set("base_profile", text(p.Sources[0]))
	default:
		entry.Set("source_profiles", list(p.Sources))
		entry.Set("prefix", text(p.Prefix))
	}
	if p.ReadOnly {
		include := entry.Object("include").Inline()
		include.Set("read_only", boolean(true))
		include.Keep(true)
	}
	entry.Keep(true)

	if config, err = doc.Bytes(); err != nil {
		return "", err
	}
	return key, d.change(Step{What: "creating " + key}, d.edited.with(profilefile.ConfigPath, config))
}
