package cli

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"github.com/mcpgraft/mcpgraft/serve/internal/engine"
	"github.com/mcpgraft/mcpgraft/serve/internal/logbuf"
	"github.com/mcpgraft/mcpgraft/serve/internal/stdio"
	"github.com/mcpgraft/mcpgraft/serve/spec"
)

// Run parses args, and runs the command that they name until it ends or a signal comes.
func Run(ctx context.Context, definition *spec.Definition, args []string, wire engine.WireFunc, settings engine.Settings) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)

	// A client that dies takes standard error with it. Writing there must not
	// kill the process before its instances have closed.
	brokenPipe := make(chan os.Signal, 1)
	signal.Notify(brokenPipe, syscall.SIGPIPE)
	defer signal.Stop(brokenPipe)

	log := logbuf.New(os.Stderr)
	defer log.Flush()
	c := &cli{definition: definition, wire: wire, settings: settings, log: log, prefix: leadingArgs(os.Args, args, definition.Args)}
	return c.execute(ctx, args)
}

// newServer returns a server that owns the instances that are supplied to it.
func (c *cli) newServer(ctx context.Context) (*engine.Server, error) {
	settings := c.settings
	settings.ClosesSupplied = true
	if settings.Logger == nil {
		settings.Logger = slog.New(slog.NewTextHandler(c.log, &slog.HandlerOptions{Level: c.logLevel}))
	}
	return engine.New(ctx, c.definition, settings)
}

// withStreams runs f with the standard streams reserved, and closes its server.
func (c *cli) withStreams(ctx context.Context, f func(*engine.Server, *stdio.Streams) error) error {
	s, err := c.newServer(ctx)
	if err != nil {
		return err
	}
	streams, err := stdio.Claim()
	if err != nil {
		return err
	}
	return errors.Join(f(s, streams), s.Close(), streams.Restore())
}

// unlessStopped drops the error of a start that was only told to stop.
func unlessStopped(ctx context.Context, err error) error {
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

func (c *cli) serveStdio(ctx context.Context) error {
	return c.withStreams(ctx, func(s *engine.Server, streams *stdio.Streams) error {
		if err := s.StartInBackground(ctx, c.wire); err != nil {
			return unlessStopped(ctx, err)
		}
		return s.ServeStreams(ctx, streams.In, streams.Out)
	})
}
