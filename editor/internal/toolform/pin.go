package toolform

import "github.com/mcpgraft/mcpgraft/profile"

// DescribePin says where an internal argument's value comes from. It shows a fixed
// value, which is in a file anyway, and never a variable's.
func DescribePin(pin *profile.Internal) string {
	switch {
	case pin.Env != "":
		return "from the variable " + pin.Env
	case pin.Claim != "":
		return "from the claim " + pin.Claim
	}
	return Format(pin.Value, "")
}
