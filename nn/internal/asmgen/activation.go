package main

import (
	"slices"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// activation mirrors vec.Activation.
type activation int

const (
	sigmoid activation = iota
	tanh
	relu
)

// constant is a position in vec's table of constants.
type constant int

const (
	one constant = iota
	sigmoidScale
	tanhScale
	maxExponent
	minExponent
	rounder
	evenRoot1
	evenRoot2
	oddRoot1
	oddRoot2
	oddFactor
)

// forActivation writes body for each activation, and picks by the parameter f.
func (k *kernel) forActivation(body func(f activation)) {
	chosen, done := parameter("f"), k.label("activation_done")
	for f := sigmoid; f < relu; f++ {
		other := k.label("other_activation")
		asm.CMPQ(chosen, number(int(f)))
		asm.JNE(other)
		body(f)
		asm.JMP(done)
		place(other)
	}
	body(relu)
	place(done)
}

func (k *kernel) constant(table reg.Register, c constant) reg.VecVirtual {
	return k.broadcast(operand.Mem{Base: table, Disp: int(c) * valueBytes})
}

// instruction is a vector operation on two sources.
type instruction func(operands ...operand.Op)

// each applies an instruction across lists of vectors. Interleaving their chains
// of operations keeps the processor busy while one of them waits.
func (k *kernel) each(op instruction, a, b []reg.VecVirtual) []reg.VecVirtual {
	results := k.vectors(len(b))
	for i, result := range results {
		op(a[i], b[i], result)
	}
	return results
}

// apply returns f(z), as vec's Activation.apply does.
func (k *kernel) apply(f activation, z []reg.VecVirtual, table reg.Register) []reg.VecVirtual {
	all := func(v reg.VecVirtual) []reg.VecVirtual { return slices.Repeat([]reg.VecVirtual{v}, len(z)) }
	c := func(name constant) []reg.VecVirtual { return all(k.constant(table, name)) }
	add := func(a, b []reg.VecVirtual) []reg.VecVirtual { return k.each(asm.VADDPD, b, a) }
	sub := func(a, b []reg.VecVirtual) []reg.VecVirtual { return k.each(asm.VSUBPD, b, a) }
	mul := func(a, b []reg.VecVirtual) []reg.VecVirtual { return k.each(asm.VMULPD, b, a) }

	// VMINPD and VMAXPD give their first operand if either is NaN, so the value goes first.
	if f == relu {
		zero := k.vector()
		k.zero(zero)
		return add(k.each(asm.VMAXPD, z, all(zero)), all(zero)) // adding 0 turns −0 into 0
	}
	scale := sigmoidScale
	if f == tanh {
		scale = tanhScale
	}
	y := mul(z, c(scale))
	y = k.each(asm.VMINPD, y, c(maxExponent))
	y = k.each(asm.VMAXPD, y, c(minExponent))

	round := c(rounder)
	power := add(y, round)
	r := sub(y, sub(power, round))
	r2 := mul(r, r)
	odd := mul(r, c(oddFactor))
	odd = mul(odd, add(r2, c(oddRoot1)))
	odd = mul(odd, add(r2, c(oddRoot2)))
	even := mul(add(r2, c(evenRoot1)), add(r2, c(evenRoot2)))
	for _, v := range power {
		asm.VPSLLQ(operand.U8(52), v, v)
	}
	p, q := mul(power, add(even, odd)), sub(even, odd)

	numerator := q
	if f == tanh {
		numerator = sub(q, p)
	}
	return k.each(asm.VDIVPD, add(q, p), numerator)
}

// slope returns f′ where f gave b, as vec's Activation.slope does.
func (k *kernel) slope(f activation, b reg.VecVirtual, table reg.Register) reg.VecVirtual {
	unit, slope := k.constant(table, one), k.vector()
	switch f {
	case sigmoid:
		asm.VSUBPD(b, unit, slope)
		asm.VMULPD(b, slope, slope)
	case tanh:
		asm.VMULPD(b, b, slope)
		asm.VSUBPD(slope, unit, slope)
	case relu:
		const greaterThan = operand.U8(0x1e)
		k.zero(slope)
		if k.lanes == avx512.lanes {
			positive := asm.K()
			asm.VCMPPD(greaterThan, slope, b, positive)
			asm.VMOVAPD(unit, positive, slope)
		} else {
			asm.VCMPPD(greaterThan, slope, b, slope)
			asm.VANDPD(unit, slope, slope)
		}
	}
	return slope
}
