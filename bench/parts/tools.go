// Package parts serves a table that is too long for one result.
//
//mcp:server name=parts
package parts

// ListParts lists the parts in stock.
//
//mcp:service read_only
//mcp:result fields=sku,name,in_stock,price_cents
func ListParts() []Part { return Table() }
