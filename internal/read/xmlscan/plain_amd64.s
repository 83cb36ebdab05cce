//go:build !purego

#include "textflag.h"

DATA marks<>+0(SB)/8, $"<<<<<<<<"
DATA marks<>+8(SB)/8, $"<<<<<<<<"
DATA marks<>+16(SB)/8, $"&&&&&&&&"
DATA marks<>+24(SB)/8, $"&&&&&&&&"
DATA marks<>+32(SB)/8, $"        "
DATA marks<>+40(SB)/8, $"        "
GLOBL marks<>(SB), RODATA|NOPTR, $48

// func plainEnd(buf []byte, i int, stop byte) int
TEXT ·plainEnd(SB), NOSPLIT, $0-48
	MOVQ    buf_base+0(FP), SI
	MOVQ    buf_len+8(FP), DX
	MOVQ    i+24(FP), AX
	MOVBLZX stop+32(FP), CX
	IMULL   $0x01010101, CX
	MOVL    CX, X0
	PSHUFD  $0, X0, X0
	MOVOU   marks<>+0(SB), X1
	MOVOU   marks<>+16(SB), X2
	MOVOU   marks<>+32(SB), X3
	SUBQ    $16, DX

next:
	CMPQ     AX, DX
	JGE      done
	MOVOU    (SI)(AX*1), X4
	MOVO     X3, X5
	PCMPGTB  X4, X5         // signed, so a byte past ASCII is below a space too
	MOVO     X4, X6
	PCMPEQB  X0, X6
	POR      X6, X5
	MOVO     X4, X6
	PCMPEQB  X1, X6
	POR      X6, X5
	PCMPEQB  X2, X4
	POR      X4, X5
	PMOVMSKB X5, CX
	TESTL    CX, CX
	JNZ      found
	ADDQ     $16, AX
	JMP      next

found:
	BSFL CX, CX
	ADDQ CX, AX

done:
	MOVQ AX, ret+40(FP)
	RET
