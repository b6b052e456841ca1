package bundle

import (
	"crypto/sha256"
	"encoding/hex"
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
	RegistryType string             `json:"registryType"`
	Identifier   string             `json:"identifier"`
	Version      string             `json:"version"`
	FileSHA256   string             `json:"fileSha256"`
	Transport    transport          `json:"transport"`
	Variables    []registryVariable `json:"environmentVariables,omitempty"`
}

type transport struct {
	Type string `json:"type"`
}

type registryVariable struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	IsRequired  bool   `json:"isRequired"`
	IsSecret    bool   `json:"isSecret"`
}

func (r *Release) registryEntry(packages []registryPackage) registryEntry {
	return registryEntry{
		Schema: registrySchema, Name: r.RegistryName, Title: r.Title, Description: r.Description, Version: r.Version, Packages: packages,
	}
}

// registryPackage describes the bundle in the named file.
func (r *Release) registryPackage(file string, content []byte) registryPackage {
	hash := sha256.Sum256(content)
	described := registryPackage{
		RegistryType: "mcpb",
		Identifier:   strings.TrimSuffix(r.URL, "/") + "/" + file,
		Version:      r.Version,
		FileSHA256:   hex.EncodeToString(hash[:]),
		Transport:    transport{"stdio"},
	}
	for _, setting := range r.Settings {
		described.Variables = append(described.Variables, registryVariable{
			Name: setting.Variable, Description: setting.Description, IsRequired: setting.Required, IsSecret: setting.Secret,
		})
	}
	return described
}
