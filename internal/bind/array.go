package bind

import (
	"fmt"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgraft/mcpgraft/internal/wire"
)

func (c *checker) array(n *node) error {
	var firstIndex map[string]int
	if n.unique {
		firstIndex = map[string]int{}
	}
	c.out = append(c.out, '[')

	count, remembered := 0, 0
	for ; c.dec.PeekKind() != jsontext.KindEndArray; count++ {
		c.separate()
		c.enter(wire.Step{Index: count})
		start, problems := len(c.out), c.problemCount()
		if err := c.value(n.items); err != nil {
			return err
		}
		if n.unique && c.problemCount() == problems {
			item := canonical(c.out[start:])
			if first, repeated := firstIndex[item]; repeated {
				c.problem(func() string { return fmt.Sprintf("repeats item %d; the items must all differ", first) })
			} else {
				firstIndex[item] = count
			}
			remembered += rememberedBytes + len(item)
			if err := c.meter.use(rememberedBytes + len(item)); err != nil {
				return err
			}
		}
		c.leave()
	}

	if !n.itemCount.holds(count) {
		c.problem(func() string { return fmt.Sprintf("must have %s, not %d", n.itemCount.describe("item"), count) })
	}
	c.meter.used -= remembered
	c.out = append(c.out, ']')
	return nil
}
