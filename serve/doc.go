// Package serve is what your own code uses of the servers that mcpgraft generates.
//
// A program that starts a server passes [Option] values to the generated Run or
// New, and gets a [Server] from the latter.
//
// Service code may report [Progress], [Ask] the user a question, learn who the
// [Caller] is, return [ErrNotFound], announce changes with [ResourceUpdated] and
// its siblings, read the server's [Info], or offer a [Function] as a tool. None
// of that is required.
package serve
