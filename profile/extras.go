package profile

import (
	"net/url"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgraft/mcpgraft/internal/diag"
	"github.com/mcpgraft/mcpgraft/profile/profilefile"
)

// Extras are the JSON that a profile passes on to clients as it is. Each may be nil.
type Extras struct {
	Icons, Meta jsontext.Value
}

// with replaces each of the two that is given. An empty one removes what is inherited.
func (e Extras) with(icons []*profilefile.Icon, meta jsontext.Value, at func(key string) diag.Position, problems *diag.List) Extras {
	for _, icon := range icons {
		if source, err := url.Parse(icon.Source); err != nil || source.Scheme != "https" && source.Scheme != "http" && source.Scheme != "data" {
			problems.Addf(icon.At("src"), "an icon's src must be an https: or data: URL, since clients cannot read your files")
		}
		if icon.Theme != "" && icon.Theme != "light" && icon.Theme != "dark" {
			problems.Addf(icon.At("theme"), "an icon's theme must be light or dark")
		}
	}
	if len(icons) > 0 {
		e.Icons, _ = json.Marshal(icons) // They came from JSON.
	} else if icons != nil {
		e.Icons = nil
	}
	switch {
	case meta == nil:
	case meta.Kind() != jsontext.KindBeginObject:
		problems.Addf(at("_meta"), "_meta must be an object")
	case string(meta) == "{}":
		e.Meta = nil
	default:
		e.Meta = meta
	}
	return e
}
