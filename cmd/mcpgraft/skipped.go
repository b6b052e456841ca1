package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/mcpgraft/mcpgraft/registry"
)

// printSkipped names the methods that a graft's wildcard left out, one line for each reason.
func printSkipped(out io.Writer, skipped []registry.Skipped) {
	var reasons []string
	methods := map[string][]string{}
	for _, method := range skipped {
		if methods[method.Reason] == nil {
			reasons = append(reasons, method.Reason)
		}
		methods[method.Reason] = append(methods[method.Reason], method.Method)
	}
	for _, reason := range reasons {
		fmt.Fprintf(out, "skipped %s: %s\n", strings.Join(methods[reason], ", "), oneLine(reason))
	}
}
