package jsonc

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/mcpgraft/mcpgraft/internal/diag"
)

var conflictMarker = regexp.MustCompile(`(?m)^(<{7}|={7}|>{7})`)

// toUTF8 returns a file's content as UTF-8 with no byte-order mark.
func toUTF8(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), data)
	return text, err
}

// parse returns a file's syntax as standard JSON, and notes where its lines end.
func (d *decoder) parse(data []byte) (root hujson.Value, err error) {
	fail := func(line, column int, message string) error {
		return diag.List{{Position: diag.Position{File: d.file, Line: line, Column: column}, Message: message}}
	}
	text, err := toUTF8(data)
	if err != nil {
		return root, fail(0, 0, err.Error())
	}
	for line := range bytes.Lines(text) {
		d.lineEnds = append(d.lineEnds, len(line)+d.lineStart(len(d.lineEnds)))
		if !utf8.Valid(line) {
			return root, fail(len(d.lineEnds), 0, "this line is not UTF-8; save the file as UTF-8")
		}
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return root, fail(0, 0, "the file is empty; write {} in it, or delete it")
	}
	// A last line comment needs its newline.
	root, err = hujson.Parse(append(slices.Clip(text), '\n'))
	if err != nil {
		if marker := conflictMarker.FindIndex(text); marker != nil {
			return root, fail(1+bytes.Count(text[:marker[0]], []byte("\n")), 1, "this is one of git's conflict markers; finish the merge in this file")
		}
		const place = "hujson: line %d, column %d: "
		var line, column int
		_, _ = fmt.Sscanf(err.Error(), place, &line, &column)
		return root, fail(line, column, "not valid JSON: "+strings.TrimPrefix(err.Error(), fmt.Sprintf(place, line, column)))
	}
	root.Standardize()
	return root, nil
}

func (d *decoder) lineStart(line int) int {
	if line == 0 {
		return 0
	}
	return d.lineEnds[line-1]
}

func (d *decoder) position(value hujson.Value) diag.Position {
	line := sort.SearchInts(d.lineEnds, value.StartOffset+1)
	return diag.Position{File: d.file, Line: line + 1, Column: value.StartOffset - d.lineStart(line) + 1}
}
