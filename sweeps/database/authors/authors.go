// Package authors keeps a list of authors.
package authors

import (
	"database/sql"

	_ "github.com/mattn/go-sqlite3" // the driver

	"github.com/mcpgraft/mcpgraft/sweeps/database/lite"
)

//mcp:graft include=* read_only=Get*,List* destructive=Delete*,Set*
type Queries = lite.Queries

//mcp:instance
//mcp:param path env=AUTHORS_DB
func Open(path string) (*sql.DB, error) {
	return sql.Open("sqlite3", path)
}
