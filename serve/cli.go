package serve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/mcpgraft/mcpgraft/serve/internal/clientconfig"
	"github.com/mcpgraft/mcpgraft/serve/internal/stdio"
)

type cli struct {
	definition *Definition
	wire       WireFunc
	settings   settings
	// prefix are the arguments that lead to Run, such as "mcp" in "app mcp".
	prefix   []string
	log      io.Writer
	logLevel slog.Level

	address string
	client  string
	install bool
}

// A usageError is a mistake on the command line.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func (c *cli) execute(ctx context.Context, args []string) error {
	name := strings.Join(append([]string{filepath.Base(os.Args[0])}, c.prefix...), " ")
	parsed := false
	root := &cobra.Command{
		Use:   c.definition.Name,
		Short: "The " + cmp.Or(c.definition.Title, c.definition.Name) + " MCP server. With no arguments it serves standard input and output.",
		Args:  cobra.NoArgs,
		PersistentPreRunE: func(*cobra.Command, []string) error {
			err := c.settings.limits.validate()
			parsed = err == nil
			return err
		},
		RunE:              c.serve,
		Annotations:       map[string]string{cobra.CommandDisplayNameAnnotation: name},
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
		Version:           c.definition.Version,
		SilenceErrors:     true,
		SilenceUsage:      true,
	}
	c.declareServingFlags(root.Flags())
	c.declareCommonFlags(root.PersistentFlags())
	root.SetOut(standardOutput{})
	root.AddCommand(c.toolsCommand(), c.callCommand())
	// Given nil, cobra would read os.Args.
	root.SetArgs(append([]string{}, args...))

	command, err := root.ExecuteContextC(ctx)
	if _, wrongUsage := errors.AsType[usageError](err); wrongUsage || err != nil && !parsed {
		return usagef("%w\nRun '%s --help' for usage.", err, command.CommandPath())
	}
	return err
}

// standardOutput takes help and other text that is not the protocol's.
type standardOutput struct{}

func (standardOutput) Write(text []byte) (int, error) {
	stdio.ReturnStdout()
	return os.Stdout.Write(text)
}

// httpFlags mean nothing without --http.
var httpFlags = []string{
	"auth-issuer", "auth-audience", "auth-resource", "auth-client-id", "auth-scope", "auth-scope-prefix", "auth-scope-claim",
	"no-auth", "allow-origin", "allow-host", "stateless", "session-idle",
}

func (c *cli) serve(command *cobra.Command, _ []string) error {
	flags := command.Flags()
	overHTTP, configuring := flags.Changed("http"), flags.Changed("config")
	for _, name := range httpFlags {
		if flags.Changed(name) && !overHTTP {
			return usagef("--%s needs --http", name)
		}
	}
	switch {
	case configuring && overHTTP:
		return usagef("--config describes a server on standard input and output, so it cannot go with --http")
	case configuring:
		return c.configure(command)
	case c.install:
		return usagef("--install needs --config CLIENT")
	case c.settings.stateless && flags.Changed("session-idle"):
		return usagef("--session-idle cannot go with --stateless, which has no sessions")
	case overHTTP:
		stdio.ReturnStdout()
		return c.serveHTTP(command.Context())
	}
	return c.serveStdio(command.Context())
}

func (c *cli) declareServingFlags(flags *pflag.FlagSet) {
	s := &c.settings
	flags.SortFlags = false
	flags.StringVar(&c.address, "http", "", "serve Streamable HTTP on `ADDR`: :8091 is loopback, and \"profile\" the profile's address")
	flags.StringVar(&c.client, "config", "", "print the entry for a `CLIENT`: "+strings.Join(clientconfig.Clients(), ", "))
	flags.BoolVar(&c.install, "install", false, "with --config, merge the entry into the client's file")
	flags.StringVar(&s.auth.Issuer, "auth-issuer", s.auth.Issuer, "accept OAuth tokens from the issuer at `URL`; for a fixed token, set "+tokenVariable)
	flags.StringArrayVar(&s.auth.Audiences, "auth-audience", s.auth.Audiences, "accept tokens for `AUDIENCE`, best this server's public URL; repeatable")
	flags.StringVar(&s.auth.Resource, "auth-resource", s.auth.Resource, "this server's public `URL`, where it is not the audience")
	flags.StringArrayVar(&s.auth.ClientIDs, "auth-client-id", s.auth.ClientIDs, "accept tokens with no audience that were issued to the client `ID`; repeatable")
	flags.StringSliceVar(&s.auth.BaseScopes, "auth-scope", s.auth.BaseScopes, "a `SCOPE` that every OAuth caller needs; repeatable")
	flags.StringVar(&s.auth.ScopePrefix, "auth-scope-prefix", s.auth.ScopePrefix, "the `PREFIX` that clients must put before a scope when they ask the issuer for it")
	flags.StringArrayVar(&s.auth.ScopeClaims, "auth-scope-claim", s.auth.ScopeClaims, "another `CLAIM` that holds scopes, such as roles; repeatable")
	flags.BoolVar(&s.noAuth, "no-auth", s.noAuth, "listen beyond loopback without authentication")
	flags.StringSliceVar(&s.origins, "allow-origin", s.origins, "let web pages on `ORIGIN` call the server; repeatable")
	flags.StringSliceVar(&s.hosts, "allow-host", s.hosts, "answer to `HOST`, as behind a proxy; repeatable")
	flags.BoolVar(&s.stateless, "stateless", s.stateless, "give no client a session, so that any replica can serve any request")
	flags.IntVar(&s.limits.Calls, "max-calls", s.limits.Calls, "most calls running at once")
	flags.IntVar(&s.limits.Sessions, "max-sessions", s.limits.Sessions, "most sessions, and most subscription streams")
	flags.DurationVar(&s.limits.SessionIdle, "session-idle", s.limits.SessionIdle, "how long an unused session is kept")
	flags.DurationVar(&s.limits.Shutdown, "shutdown-timeout", s.limits.Shutdown, "how long running calls have to finish after a signal")
}

func (c *cli) declareCommonFlags(flags *pflag.FlagSet) {
	limits := &c.settings.limits
	flags.Var((*byteSize)(&limits.RequestBytes), "max-request", "largest request")
	flags.Var((*byteSize)(&limits.ResultBytes), "max-result", "largest result")
	flags.IntVar(&limits.Depth, "max-depth", limits.Depth, "deepest nesting of arguments")
	// A logger of the user's own has its own level.
	if c.settings.logger == nil {
		flags.TextVar(&c.logLevel, "log-level", c.logLevel, "least `LEVEL` to log: info has every call, warn the failed ones, error only faults")
	}
}

// A byteSize is a flag such as 16MiB.
type byteSize int

func (b *byteSize) Type() string   { return "size" }
func (b *byteSize) String() string { return humanize.IBytes(uint64(*b)) }

func (b *byteSize) Set(text string) error {
	size, err := humanize.ParseBytes(text)
	if err != nil || size > math.MaxInt32 {
		return errors.New("want a size below 2 GiB, such as 4MiB")
	}
	*b = byteSize(size)
	return nil
}
