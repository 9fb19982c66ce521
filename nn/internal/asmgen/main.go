// Asmgen writes the AVX2 and AVX-512 kernels of package vec. It is a module of
// its own so that the product does not depend on avo. Run it by go generate ./nn/...
//
// Every kernel must do the arithmetic of its twin in package vec, operation for
// operation. Operands are in Go's order: the destination is last, and
// VSUBPD(a, b, c) means c = b − a.
package main

import (
	asm "github.com/mmcloughlin/avo/build"
)

func main() {
	asm.ConstraintExpr("!purego")
	for _, set := range []instructionSet{avx2, avx512} {
		feed(set)
		feedTile(set)
		backSum(set)
		addOuter(set)
	}
	asm.Generate()
}
