package main

import (
	"fmt"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const valueBytes = 8

// maxBlock is the most vectors that one pass over a matrix keeps in registers.
const maxBlock = 8

type instructionSet struct {
	name   string
	lanes  int
	vector func() reg.VecVirtual
}

var (
	avx2   = instructionSet{"AVX2", 4, asm.YMM}
	avx512 = instructionSet{"AVX512", 8, asm.ZMM}
)

// kernel is the function being written.
type kernel struct {
	instructionSet
	labels int
}

func newKernel(set instructionSet, name, signature string) *kernel {
	asm.TEXT(name+set.name, asm.NOSPLIT, signature)
	asm.Pragma("noescape")
	return &kernel{instructionSet: set}
}

func (k *kernel) finish() {
	asm.VZEROUPPER()
	asm.RET()
}

// label returns a name that the function has not used yet.
func (k *kernel) label(purpose string) operand.LabelRef {
	k.labels++
	return operand.LabelRef(fmt.Sprintf("%s_%d", purpose, k.labels))
}

func place(label operand.LabelRef) { asm.Label(string(label)) }

func parameter(name string) reg.Register { return asm.Load(asm.Param(name), asm.GP64()) }

// byteParameter loads a count of values as a count of bytes.
func byteParameter(name string) reg.Register {
	r := parameter(name)
	asm.SHLQ(operand.U8(3), r)
	return r
}

func copyOf(r reg.Register) reg.Register {
	c := asm.GP64()
	asm.MOVQ(r, c)
	return c
}

func number(n int) operand.Op { return operand.U32(n) }

// at addresses the n-th vector from base.
func (k *kernel) at(base reg.Register, n int) operand.Mem {
	return operand.Mem{Base: base, Disp: n * k.lanes * valueBytes}
}

// advance moves each pointer on by n vectors.
func (k *kernel) advance(n int, pointers ...reg.Register) {
	for _, p := range pointers {
		asm.ADDQ(number(n*k.lanes*valueBytes), p)
	}
}

func (k *kernel) vectors(n int) []reg.VecVirtual {
	list := make([]reg.VecVirtual, n)
	for i := range list {
		list[i] = k.vector()
	}
	return list
}

func (k *kernel) broadcast(value operand.Op) reg.VecVirtual {
	v := k.vector()
	asm.VBROADCASTSD(value, v)
	return v
}

func (k *kernel) zero(v reg.VecVirtual) {
	if k.lanes == avx512.lanes {
		asm.VPXORQ(v, v, v)
	} else {
		asm.VPXOR(v, v, v)
	}
}

// repeat runs body count times, at least once, and uses count up.
func (k *kernel) repeat(count reg.Register, body func()) {
	loop := k.label("loop")
	place(loop)
	body()
	asm.DECQ(count)
	asm.JNZ(loop)
}

// inBlocks covers a count of columns, which it uses up, with full blocks and
// then one of just the size that is left. body handles that many vectors, and
// the pointers move on between blocks.
func (k *kernel) inBlocks(columns reg.Register, pointers []reg.Register, body func(vectors int)) {
	start, done := k.label("block"), k.label("blocks_done")
	place(start)
	for size := 1; size < maxBlock; size++ {
		larger := k.label("larger")
		asm.CMPQ(columns, number(size*k.lanes))
		asm.JG(larger)
		body(size)
		asm.JMP(done)
		place(larger)
	}
	body(maxBlock)
	k.advance(maxBlock, pointers...)
	asm.SUBQ(number(maxBlock*k.lanes), columns)
	asm.JG(start)
	place(done)
}
