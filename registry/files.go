package registry

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

const registryFolder = "mcp_service_registry"

// Dir is the folder of the registry files, relative to the root.
const Dir = "mcp_editor/" + registryFolder

// Path returns where a server's registry is stored.
func Path(server string) string {
	return path.Join(Dir, "registry_"+server+".json")
}

// TypesPath returns where a server's type-property file is stored.
func TypesPath(server string) string {
	return path.Join(Dir, "types_property_"+server+".json")
}

type typesFile struct {
	FormatVersion int    `json:"format_version"`
	ServerName    string `json:"server_name"`
	Types         Types  `json:"types"`
	ResultTypes   Types  `json:"result_types"`
}

// Files returns the content of the registry's two files, by path.
func (r *Registry) Files() (map[string][]byte, error) {
	methods, methodsErr := encodeFile(Path(r.ServerName), r, len(r.Services)*usualServiceBytes)
	types, typesErr := encodeFile(TypesPath(r.ServerName), typesFile{FormatVersion, r.ServerName, r.Types, r.ResultTypes}, (len(r.Types)+len(r.ResultTypes))*usualTypeBytes)
	return map[string][]byte{Path(r.ServerName): methods, TypesPath(r.ServerName): types}, errors.Join(methodsErr, typesErr)
}

// Growing to a large file's size would take several times its memory.
const usualServiceBytes, usualTypeBytes = 4 << 10, 1 << 10

func encodeFile(name string, content any, likelySize int) ([]byte, error) {
	text := bytes.NewBuffer(make([]byte, 0, likelySize))
	if err := json.MarshalWrite(text, content, json.Deterministic(true), jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true)); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return append(text.Bytes(), '\n'), nil
}

// ReadAll reads every registry that is stored under root, by server name.
func ReadAll(root fs.FS) ([]*Registry, error) {
	names, err := fs.Glob(root, Path("*"))
	if err != nil {
		return nil, err
	}
	var registries []*Registry
	for _, name := range names {
		registry, types := New(""), typesFile{}
		if err := readFile(root, name, registry); err != nil {
			return nil, err
		}
		if name != Path(registry.ServerName) {
			continue // a user's copy, such as registry_shop_old.json
		}
		if err := readFile(root, TypesPath(registry.ServerName), &types); err != nil {
			return nil, err
		}
		registry.Types, registry.ResultTypes = types.Types, types.ResultTypes
		registries = append(registries, registry)
	}
	return registries, nil
}

func readFile(root fs.FS, name string, into any) error {
	data, err := fs.ReadFile(root, name)
	if err != nil {
		return err
	}
	var header struct {
		FormatVersion int `json:"format_version"`
	}
	if err = json.Unmarshal(data, &header); err == nil {
		err = CheckFormatVersion(header.FormatVersion)
	}
	if err == nil {
		err = json.Unmarshal(data, into, json.WithUnmarshalers(json.UnmarshalFunc(compactValue)))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// compactValue undoes the file's indentation, so that a default reads back as
// the bytes that the scanner made.
func compactValue(data []byte, value *jsontext.Value) error {
	*value = jsontext.Value(data).Clone()
	return value.Compact()
}

// CheckFormatVersion refuses the format_version of a file that this release
// cannot read whole.
func CheckFormatVersion(version int) error {
	if version > FormatVersion {
		return fmt.Errorf("format_version %d is newer than this mcpgraft, which reads %d; upgrade mcpgraft", version, FormatVersion)
	}
	if version < 1 {
		return fmt.Errorf("format_version %d does not exist; write %d", version, FormatVersion)
	}
	return nil
}
