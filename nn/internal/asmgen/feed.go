package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func feed(set instructionSet) {
	k := newKernel(set, "feed",
		"func(sums, out, w, in, thresholds *float64, inputs, units, stride, f int, constants *float64)")
	totals := k.vectors(maxBlock)
	k.sumRows(totals, parameter("sums"), parameter("w"), parameter("units"), byteParameter("stride"), parameter("in"), number(valueBytes))

	sums, out, thresholds := parameter("sums"), parameter("out"), parameter("thresholds")
	k.activate(totals, sums, out, parameter("units"), []reg.Register{sums, out, thresholds},
		func(n int) operand.Op { return k.at(thresholds, n) })
	k.finish()
}

// activate stores f(sums − threshold) at out, two vectors at a time. It takes the
// first two from totals, where sumRows has left them, since a small network
// would otherwise wait for them to come back from memory.
func (k *kernel) activate(totals []reg.VecVirtual, sums, out, count reg.Register, pointers []reg.Register, threshold func(n int) operand.Op) {
	table, loaded := parameter("constants"), k.label("loaded")
	asm.CMPQ(count, number(maxBlock*k.lanes))
	asm.JLE(loaded)
	asm.VMOVUPD(k.at(sums, 0), totals[0])
	asm.VMOVUPD(k.at(sums, 1), totals[1])
	place(loaded)

	k.forActivation(func(f activation) {
		store := func(vectors int) {
			z := k.vectors(vectors)
			for n := range z {
				asm.VSUBPD(threshold(n), totals[n], z[n])
			}
			for n, v := range k.apply(f, z, table) {
				asm.VMOVUPD(v, k.at(out, n))
			}
		}
		pair, last, done := k.label("pair"), k.label("last"), k.label("activated")
		asm.CMPQ(count, number(k.lanes))
		asm.JLE(last)
		place(pair)
		store(2)
		asm.SUBQ(number(2*k.lanes), count)
		asm.JLE(done)
		k.advance(2, pointers...)
		asm.VMOVUPD(k.at(sums, 0), totals[0])
		asm.CMPQ(count, number(k.lanes))
		asm.JLE(last)
		asm.VMOVUPD(k.at(sums, 1), totals[1])
		asm.JMP(pair)
		place(last)
		store(1)
		place(done)
	})
}

// feedTile swaps the roles in feed: the tile is the matrix, and a unit's column
// of weights is the factors.
func feedTile(set instructionSet) {
	k := newKernel(set, "feedTile",
		"func(out, w, in, thresholds *float64, inputs, units, stride, samples, inStride, outStride, f int, constants *float64)")
	out, w, thresholds := parameter("out"), parameter("w"), parameter("thresholds")
	k.repeat(parameter("units"), func() {
		totals := k.vectors(maxBlock)
		k.sumRows(totals, copyOf(out), parameter("in"), parameter("samples"), byteParameter("inStride"), w, byteParameter("stride"))

		row, threshold := copyOf(out), k.broadcast(operand.Mem{Base: thresholds})
		k.activate(totals, row, row, parameter("samples"), []reg.Register{row},
			func(int) operand.Op { return threshold })

		asm.ADDQ(byteParameter("outStride"), out)
		asm.ADDQ(number(valueBytes), w)
		asm.ADDQ(number(valueBytes), thresholds)
	})
	k.finish()
}

// sumRows is vec's sumRows over as many rows as the parameter inputs says. It
// leaves the last block's sums in totals, and uses up sums, matrix and columns.
func (k *kernel) sumRows(totals []reg.VecVirtual, sums, matrix, columns, stride, factors reg.Register, step operand.Op) {
	k.zero(totals[1]) // activate may hold it without a block having set it
	k.inBlocks(columns, []reg.Register{sums, matrix}, func(vectors int) {
		block := totals[:vectors]
		for _, total := range block {
			k.zero(total)
		}
		row, factor := copyOf(matrix), copyOf(factors)
		k.repeat(parameter("inputs"), func() {
			x := k.broadcast(operand.Mem{Base: factor})
			for n, total := range block {
				product := k.vector()
				asm.VMULPD(k.at(row, n), x, product)
				asm.VADDPD(product, total, total)
			}
			asm.ADDQ(stride, row)
			asm.ADDQ(step, factor)
		})
		for n, total := range block {
			asm.VMOVUPD(total, k.at(sums, n))
		}
	})
}
