// Package serve is the API of the servers that mcpgraft generates. A service
// needs none of it, and stays plain Go until it wants what follows.
//
// # Starting a server
//
// The generated package mcpserver has two entry points. Run is the server's
// command line, and New returns a [Server], which is an http.Handler. Both take
// [Option] values:
//
//	serve.Exit(mcpserver.Run(ctx, os.Args[1:], nil, serve.ReadOnly()))
//
// The main options:
//
//   - [WithToken] and [WithOAuth] say who may call over HTTP.
//   - [ReadOnly] and [WithToolsets] serve only some of the tools.
//   - [WithLimits] and [WithRateLimit] bound what a caller can use.
//   - [WithMiddleware] wraps each call, and [WithLogger] takes its log.
//   - [On] adds the tools to an SDK server of your own.
//
// # In a method
//
// With its context, a method can report [Progress], [Ask] the user a question,
// learn who the [Caller] is, read the server's [Info], and announce a change with
// [ResourceUpdated] or [ToolsChanged]. It can return [ErrNotFound] for a missing
// resource, or a list of [Function] values to serve as tools.
//
// To call a server from a test, see [github.com/mcpgraft/mcpgraft/serve/servetest].
package serve
