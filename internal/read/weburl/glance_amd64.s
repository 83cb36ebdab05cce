//go:build !purego

#include "textflag.h"

// EVERY defines 16 equal bytes.
#define EVERY(name, byte) \
	DATA name+0(SB)/8, $((byte)*0x0101010101010101) \
	DATA name+8(SB)/8, $((byte)*0x0101010101010101) \
	GLOBL name(SB), RODATA|NOPTR, $16

// Adding one of the shifts moves the last byte of a range to 127, so that one signed comparison tests the range.
EVERY(lowerCase<>, 0x20)
EVERY(letterShift<>, 127-'z')
EVERY(beforeLetters<>, 127-26)
EVERY(digitShift<>, 127-'9')
EVERY(beforeDigits<>, 127-13) // The range takes in `-./`, which stand before the digits.
EVERY(underscore<>, '_')
EVERY(slash<>, '/')
EVERY(dot<>, '.')
EVERY(letterU<>, 'u')

// func glance(text string) sighting
TEXT ·glance(SB), NOSPLIT, $0-17
	MOVQ    text_base+0(FP), SI
	MOVQ    text_len+8(FP), DX
	MOVL    $3, AX
	CMPQ    DX, $17
	JLT     done
	LEAQ    -17(SI)(DX*1), DX // The last step begins here, and may overlap the one before.
	PCMPEQB X0, X0            // X0 keeps the places that have held only common bytes.
	PXOR    X1, X1            // X1 gathers the places that have held a rare segment.

step:
	CMPQ    SI, DX
	CMOVQHI DX, SI
	MOVOU   1(SI), X2
	MOVO    X2, X3
	POR     lowerCase<>(SB), X3
	PADDB   letterShift<>(SB), X3
	PCMPGTB beforeLetters<>(SB), X3
	MOVO    X2, X4
	PADDB   digitShift<>(SB), X4
	PCMPGTB beforeDigits<>(SB), X4
	POR     X4, X3
	MOVO    X2, X4
	PCMPEQB underscore<>(SB), X4
	POR     X4, X3
	PAND    X3, X0

	MOVO    X2, X3
	PCMPEQB slash<>(SB), X3
	MOVO    X2, X4
	PCMPEQB dot<>(SB), X4
	POR     X4, X3
	PCMPEQB letterU<>(SB), X2
	POR     X2, X3
	MOVOU   (SI), X2          // These are the bytes before those.
	PCMPEQB slash<>(SB), X2
	PAND    X2, X3
	POR     X3, X1

	CMPQ SI, DX
	LEAQ 16(SI), SI
	JNE  step

	PMOVMSKB X0, AX
	CMPL     AX, $0xffff
	SETNE    AX
	PMOVMSKB X1, CX
	TESTL    CX, CX
	JZ       done
	ORL      $2, AX

done:
	MOVB AX, ret+16(FP)
	RET
