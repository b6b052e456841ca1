package bundle

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"path"
	"time"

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

const extension = ".mcpb"

// modified is the time of every file in a bundle, so that its bytes depend on
// its content alone. It is the earliest that a zip file can hold.
var modified = time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC)

// archive returns the bundle of a platform's program.
func (r *Release) archive(p workspace.Platform, program []byte) ([]byte, error) {
	described := r.manifest(p)
	text, err := marshal(described)
	if err != nil {
		return nil, err
	}
	var content bytes.Buffer
	files := zip.NewWriter(&content)
	err = errors.Join(
		addFile(files, "manifest.json", 0o644, text),
		addFile(files, described.Server.EntryPoint, 0o755, program),
		files.Close())
	return content.Bytes(), err
}

func addFile(files *zip.Writer, name string, mode fs.FileMode, content []byte) error {
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: modified}
	header.SetMode(mode)
	file, err := files.CreateHeader(header)
	if err == nil {
		_, err = file.Write(content)
	}
	return err
}
