package spec

import "github.com/mcpgraft/mcpgraft/internal/selection"

// A Selection says which parts of a result are sent, by its lists of dotted
// paths: Fields, Omit and Reveal.
type Selection = selection.Selection

// An Output says how a method's value is sent: its Selection, which of a
// budget's arguments a tool takes, and whether it is several results or a stream.
type Output = selection.Output
