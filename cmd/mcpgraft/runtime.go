package main

// Generated code imports gen. With this import, "go get -tool" and
// "go mod vendor" bring in all that it needs.
import _ "github.com/mcpgraft/mcpgraft/serve/gen"
