package bundle

import (
	"path"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgraft/mcpgraft/workspace"
)

// A manifest is the manifest.json of a bundle.
type manifest struct {
	ManifestVersion string                `json:"manifest_version"`
	Name            string                `json:"name"`
	DisplayName     string                `json:"display_name,omitzero"`
	Version         string                `json:"version"`
	Description     string                `json:"description"`
	Author          author                `json:"author"`
	Server          server                `json:"server"`
	Tools           []Tool                `json:"tools,omitempty"`
	ToolsGenerated  bool                  `json:"tools_generated,omitzero"`
	Compatibility   compatibility         `json:"compatibility"`
	UserConfig      map[string]userOption `json:"user_config,omitempty"`
}

type author struct {
	Name string `json:"name"`
}

type server struct {
	Type       string `json:"type"`
	EntryPoint string `json:"entry_point"`
	Launch     launch `json:"mcp_config"`
}

type launch struct {
	Command string            `json:"command"`
	Args    []string          `json:"args"`
	Env     map[string]string `json:"env,omitempty"`
}

type compatibility struct {
	Platforms []string `json:"platforms"`
}

type userOption struct {
	Type        string `json:"type"`
	Title       string `json:"title"`
	Description string `json:"description"`
	Required    bool   `json:"required"`
	Sensitive   bool   `json:"sensitive"`
	// Default is empty for an optional setting. Without one, a client would pass
	// on the text ${user_config.NAME} where the user has filled in nothing.
	Default *string `json:"default,omitzero"`
}

func (r *Release) manifest(p workspace.Platform) manifest {
	program := path.Join("server", executable(p, r.Name))
	env, options := map[string]string{}, map[string]userOption{}
	for _, setting := range r.Settings {
		env[setting.Variable] = "${user_config." + setting.Variable + "}"
		option := userOption{
			Type: "string", Title: setting.Variable, Description: setting.Description, Required: setting.Required, Sensitive: setting.Secret,
		}
		if !setting.Required {
			option.Default = new("")
		}
		options[setting.Variable] = option
	}
	return manifest{
		ManifestVersion: "0.3",
		Name:            r.Name,
		DisplayName:     r.Title,
		Version:         r.Version,
		Description:     r.Description,
		Author:          author{r.Author},
		Server: server{
			Type:       "binary",
			EntryPoint: program,
			Launch:     launch{Command: "${__dirname}/" + program, Args: r.Args, Env: env},
		},
		Tools:          r.Tools,
		ToolsGenerated: r.AddsTools,
		Compatibility:  compatibility{[]string{manifestSystems[p.OS]}},
		UserConfig:     options,
	}
}

func marshal[T manifest | registryEntry](document T) ([]byte, error) {
	text, err := json.Marshal(document, json.Deterministic(true), jsontext.WithIndent("  "))
	return append(text, '\n'), err
}
