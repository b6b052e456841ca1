// Command mcpgraft-bedrock puts a question to a model on Amazon Bedrock, with
// the tools of an MCP server.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime"
	"github.com/spf13/pflag"

	"github.com/mcpgraft/mcpgraft/bedrock"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	cmd := command{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, newClient: configuredClient}
	status := cmd.run(ctx, os.Args[1:])
	stop()
	os.Exit(status)
}

// configuredClient finds credentials and a region as the AWS CLI does.
func configuredClient(ctx context.Context, region string) (bedrock.Client, error) {
	cfg, err := config.LoadDefaultConfig(ctx, config.WithRegion(region))
	if err != nil {
		return nil, err
	}
	if cfg.Region == "" {
		return nil, errors.New("no AWS region is configured; give --region or set AWS_REGION")
	}
	return bedrockruntime.NewFromConfig(cfg), nil
}

type command struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	newClient      func(ctx context.Context, region string) (bedrock.Client, error)
}

// run returns the exit status.
func (c command) run(ctx context.Context, args []string) int {
	s, err := parse(args, c.stdout)
	if errors.Is(err, pflag.ErrHelp) {
		return 0
	}
	if err != nil {
		fmt.Fprintf(c.stderr, "mcpgraft-bedrock: %v; see --help\n", err)
		return 2
	}
	if err := c.ask(ctx, s); err != nil {
		fmt.Fprintf(c.stderr, "mcpgraft-bedrock: %s\n", withoutControls(err.Error()))
		return 1
	}
	return 0
}

func (c command) ask(ctx context.Context, s settings) error {
	client, err := c.newClient(ctx, s.region)
	if err != nil {
		return err
	}
	session, err := connect(ctx, s)
	if err != nil {
		return fmt.Errorf("connecting to the MCP server: %w", err)
	}
	defer session.Close()

	console := newConsole(c.stdin, c.stderr, s.yes)
	s.options.Approve, s.options.OnResult = console.approve, console.showResult
	conversation, err := bedrock.Start(ctx, client, session, s.options)
	if err != nil {
		return err
	}
	answer, err := conversation.Ask(ctx, s.question)
	if answer.Text != "" {
		fmt.Fprintln(c.stdout, withoutControls(answer.Text))
	}
	return err
}
