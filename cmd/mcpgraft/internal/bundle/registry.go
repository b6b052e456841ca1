package bundle

import (
	"crypto/sha256"
	"fmt"
	"strings"
)

const (
	registryFile   = "server.json"
	registrySchema = "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json"
)

// A registryEntry is the server.json that the MCP registry takes.
type registryEntry struct {
	Schema      string            `json:"$schema"`
	Name        string            `json:"name"`
	Title       string            `json:"title,omitzero"`
	Description string            `json:"description"`
	Version     string            `json:"version"`
	Packages    []registryPackage `json:"packages"`
}

type registryPackage struct {
	RegistryType string    `json:"registryType"`
	Identifier   string    `json:"identifier"`
	Version      string    `json:"version"`
	FileSHA256   string    `json:"fileSha256"`
	Transport    transport `json:"transport"`
	Variables    []Setting `json:"environmentVariables,omitempty"`
}

type transport struct {
	Type string `json:"type"`
}

// registryPackage describes the bundle in the named file.
func (r *Release) registryPackage(file string, content []byte) registryPackage {
	return registryPackage{
		RegistryType: "mcpb",
		Identifier:   strings.TrimSuffix(r.URL, "/") + "/" + file,
		Version:      r.Version,
		FileSHA256:   fmt.Sprintf("%x", sha256.Sum256(content)),
		Transport:    transport{"stdio"},
		Variables:    r.Settings,
	}
}
