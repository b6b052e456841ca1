package dev

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/mcpgraft/mcpgraft/internal/procgroup"
)

// Each server leads a process group, so that what it started ends with it and not
// only with the last server. The worker notes each in the scratch folder, for the keeper.
const groupPrefix = "group-"

// noteGroup returns a function that ends the group.
func noteGroup(scratch string, leader int) (end func()) {
	note := filepath.Join(scratch, groupPrefix+strconv.Itoa(leader))
	_ = os.WriteFile(note, nil, 0o600) // it is needed only if the worker is killed
	return func() {
		procgroup.Kill(leader)
		_ = os.Remove(note)
	}
}

func killNotedGroups(scratch string) {
	entries, _ := os.ReadDir(scratch) // a worker that ends well has removed it
	for _, entry := range entries {
		if number, isNote := strings.CutPrefix(entry.Name(), groupPrefix); isNote {
			if leader, err := strconv.Atoi(number); err == nil {
				procgroup.Kill(leader)
			}
		}
	}
}
