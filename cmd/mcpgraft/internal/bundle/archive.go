package bundle

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"time"

	"github.com/mcpgraft/mcpgraft/workspace"
)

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
