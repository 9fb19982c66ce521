package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func addOuter(set instructionSet) {
	k := newKernel(set, "addOuter", "func(w, thresholds, gradients, in *float64, inputs, units, stride int, eta float64)")
	w, thresholds, g := parameter("w"), parameter("thresholds"), parameter("gradients")
	stride := byteParameter("stride")
	eta := k.broadcast(address("eta"))

	k.inBlocks(parameter("units"), []reg.Register{w, thresholds, g}, func(vectors int) {
		steps := k.vectors(vectors)
		for n, step := range steps {
			asm.VMULPD(k.at(g, n), eta, step)
		}
		row, in := copyOf(w), parameter("in")
		k.repeat(parameter("inputs"), func() {
			x := k.broadcast(operand.Mem{Base: in})
			for n, step := range steps {
				weight := k.vector()
				asm.VMULPD(step, x, weight)
				asm.VADDPD(k.at(row, n), weight, weight)
				asm.VMOVUPD(weight, k.at(row, n))
			}
			asm.ADDQ(stride, row)
			asm.ADDQ(number(valueBytes), in)
		})
		for n, step := range steps {
			threshold := k.vector()
			asm.VMOVUPD(k.at(thresholds, n), threshold)
			asm.VSUBPD(step, threshold, threshold)
			asm.VMOVUPD(threshold, k.at(thresholds, n))
		}
	})
	k.finish()
}

// address is where a parameter lies on the stack.
func address(name string) operand.Mem {
	resolved, err := asm.Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return resolved.Addr
}
