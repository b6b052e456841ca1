package parts

import (
	"fmt"
	"math/rand/v2"
	"time"
)

// Size is the number of rows in the table.
const Size = 5000

// A Part is a row of a table of stock.
type Part struct {
	ID           int32     `json:"id"`
	SKU          string    `json:"sku"`
	Name         string    `json:"name"`
	Description  string    `json:"description"`
	Category     string    `json:"category"`
	SupplierID   int32     `json:"supplier_id"`
	Warehouse    string    `json:"warehouse"`
	Shelf        string    `json:"shelf"`
	InStock      int32     `json:"in_stock"`
	Reserved     int32     `json:"reserved"`
	ReorderLevel int32     `json:"reorder_level"`
	PriceCents   int32     `json:"price_cents"`
	CostCents    int32     `json:"cost_cents"`
	WeightGrams  int32     `json:"weight_grams"`
	Barcode      string    `json:"barcode"`
	Discontinued bool      `json:"discontinued"`
	CreatedAt    time.Time `json:"created_at"`
	UpdatedAt    time.Time `json:"updated_at"`
}

// Table returns the same rows at each call.
func Table() []Part {
	r, rows := rand.New(rand.NewPCG(1, 0)), make([]Part, Size)
	pick := func(words ...string) string { return words[r.IntN(len(words))] }
	for i := range rows {
		kind, metal, size := pick("bolt", "washer", "hinge", "bracket"), pick("steel", "brass", "aluminium"), 3+r.IntN(40)
		created := time.Unix(1_700_000_000+r.Int64N(3e7), 0).UTC()
		rows[i] = Part{
			ID: int32(i + 1), SKU: fmt.Sprintf("P-%06d", r.IntN(1e6)), Name: fmt.Sprintf("%s %s, %d mm", metal, kind, size),
			Description: fmt.Sprintf("A %d mm %s of %s for use %s, sold in boxes of %d.", size, kind, metal, pick("indoors", "outdoors"), 10*size),
			Category:    kind, SupplierID: r.Int32N(200), Warehouse: pick("north", "harbour"), Shelf: fmt.Sprint(pick("A", "B", "C"), r.IntN(90)),
			InStock: r.Int32N(5000), Reserved: r.Int32N(100), ReorderLevel: 50 * r.Int32N(9), PriceCents: 500 + r.Int32N(9000), CostCents: r.Int32N(500),
			WeightGrams: r.Int32N(900), Barcode: fmt.Sprint(4e12 + r.Int64N(1e12)), CreatedAt: created, UpdatedAt: created.AddDate(0, 0, r.IntN(300)),
		}
	}
	return rows
}
