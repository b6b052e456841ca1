package finance

//go:generate go tool mcpgraft generate
