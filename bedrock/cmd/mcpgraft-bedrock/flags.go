package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime/types"
	"github.com/spf13/pflag"

	"github.com/mcpgraft/mcpgraft/bedrock"
)

const usage = `Ask a model on Amazon Bedrock a question, with the tools of an MCP server.

Usage:
  mcpgraft-bedrock --model ID "question" -- SERVER [ARGS...]
  mcpgraft-bedrock --model ID "question" --url URL

The answer goes to standard output, and each tool call to standard error.
AWS credentials come from the usual environment variables and files.

Flags:
`

type settings struct {
	options  bedrock.Options
	question string
	server   []string
	url      string
	region   string
	yes      bool
}

func parse(args []string, help io.Writer) (settings, error) {
	var s settings
	flags := pflag.NewFlagSet("mcpgraft-bedrock", pflag.ContinueOnError)
	flags.SortFlags = false
	flags.Usage = func() { fmt.Fprint(help, usage, flags.FlagUsages()) }
	flags.StringVar(&s.options.Model, "model", "", "`ID` or ARN of a model or an inference profile")
	flags.StringVar(&s.url, "url", "", "`URL` of a Streamable HTTP server; MCP_AUTH_TOKEN is sent as its bearer token")
	flags.BoolVarP(&s.yes, "yes", "y", false, "run tools that are not read-only without asking")
	flags.StringVar(&s.region, "region", "", "AWS region, if not the configured one")
	flags.StringVar(&s.options.System, "system", "", "system prompt")
	flags.IntVar(&s.options.MaxTurns, "max-turns", bedrock.DefaultMaxTurns, "the most replies that the model may take")
	maxTokens := flags.Int32("max-tokens", 0, "the most tokens in one reply, if not the model's own limit")
	flags.BoolVar(&s.options.Audio, "audio", false, "pass on audio from tools, for a model that takes it")
	if err := flags.Parse(args); err != nil {
		return s, err
	}

	words := flags.Args()
	if dash := flags.ArgsLenAtDash(); dash >= 0 {
		words, s.server = words[:dash], words[dash:]
	}
	switch {
	case s.options.Model == "":
		return s, errors.New("--model is required")
	case len(words) != 1 || strings.TrimSpace(words[0]) == "":
		return s, errors.New("give one question, in quotes")
	case (s.url == "") == (len(s.server) == 0):
		return s, errors.New("give either a server command after -- or --url")
	case s.options.MaxTurns < 1 || *maxTokens < 0:
		return s, errors.New("--max-turns and --max-tokens must be positive")
	}
	s.question = words[0]
	if *maxTokens > 0 {
		s.options.Inference = &types.InferenceConfiguration{MaxTokens: maxTokens}
	}
	return s, nil
}
