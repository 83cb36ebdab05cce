//go:build !purego

#include "go_asm.h"
#include "textflag.h"

DATA letters<>+0(SB)/4, $"\n\n\n\n"
DATA letters<>+4(SB)/4, $"\"\"\"\""
DATA letters<>+8(SB)/4, $"    "
DATA letters<>+12(SB)/4, $"bbbb"
DATA letters<>+16(SB)/4, $"oooo"
DATA letters<>+20(SB)/4, $"tttt"
GLOBL letters<>(SB), RODATA|NOPTR, $24

// EQUAL sets a bit of mask for each of the 64 bytes in Y6 and Y7 that is the letter.
#define EQUAL(letter, mask) \
	VPCMPEQB  Y6, letter, Y8; \
	VPCMPEQB  Y7, letter, Y9; \
	VPMOVMSKB Y8, mask;       \
	VPMOVMSKB Y9, R11;        \
	SHLQ      $32, R11;       \
	ORQ       R11, mask

// BOT sets a byte of Y11 for each of 32 places where "bot" begins. A space has the bit that makes a letter lower case.
// It may also see the start of the next line, which only makes the caller look at an agent in vain.
#define BOT(offset, bytes) \
	VPOR      bytes, Y2, Y8;               \
	VPOR      offset+1(SI)(AX*1), Y2, Y9;  \
	VPOR      offset+2(SI)(AX*1), Y2, Y10; \
	VPCMPEQB  Y8, Y3, Y8;                  \
	VPCMPEQB  Y9, Y4, Y9;                  \
	VPCMPEQB  Y10, Y5, Y10;                \
	VPAND     Y8, Y9, Y8;                  \
	VPAND     Y8, Y10, Y8;                 \
	VPOR      Y8, Y11, Y11

// QUOTE moves the first quote of CX to a place past the count. With no quote left it writes a value that is never used.
#define QUOTE(offset) \
	TZCNTQ CX, R11; \
	ADDL   AX, R11; \
	BLSRQ  CX, CX;  \
	MOVL   R11, marks_quotes+offset(DI)(R8*4)

// func markLineInSteps(text string, m *marks) int
TEXT ·markLineInSteps(SB), NOSPLIT, $0-32
	MOVQ         text_base+0(FP), SI
	MOVQ         text_len+8(FP), DX
	MOVQ         m+16(FP), DI
	SUBQ         $66, DX               // the last place where a step may begin
	XORL         AX, AX                // where this step begins
	XORL         R8, R8                // the count of quotes
	VPXOR        Y11, Y11, Y11         // not 0 once "bot" has been seen
	VPBROADCASTD letters<>+0(SB), Y0
	VPBROADCASTD letters<>+4(SB), Y1
	VPBROADCASTD letters<>+8(SB), Y2
	VPBROADCASTD letters<>+12(SB), Y3
	VPBROADCASTD letters<>+16(SB), Y4
	VPBROADCASTD letters<>+20(SB), Y5

step:
	CMPQ    AX, DX
	JGT     giveUp
	VMOVDQU (SI)(AX*1), Y6
	VMOVDQU 32(SI)(AX*1), Y7
	EQUAL(Y0, BX)
	EQUAL(Y1, CX)
	BOT(0, Y6)
	BOT(32, Y7)
	BLSMSKQ BX, R11          // the bytes up to the end of the line, or all
	ANDQ    R11, CX

	// Four quotes are taken whether or not they are there, which spares a branch that cannot be foreseen.
quotes:
	CMPQ    R8, $const_maxQuotes
	JGT     marked
	POPCNTQ CX, R10
	QUOTE(0)
	QUOTE(4)
	QUOTE(8)
	QUOTE(12)
	CMPQ    R10, $4
	JLE     counted
	ADDQ    $4, R8
	JMP     quotes

counted:
	ADDQ R10, R8

marked:
	TESTQ BX, BX
	JNZ   found
	ADDQ  $64, AX
	JMP   step

found:
	VPMOVMSKB Y11, R9
	VZEROUPPER
	TZCNTQ BX, BX
	ADDQ   BX, AX
	MOVQ   R8, marks_count(DI)
	TESTQ  R9, R9
	SETEQ  marks_lacksBot(DI)
	MOVQ   AX, ret+24(FP)
	RET

giveUp:
	VZEROUPPER
	MOVQ $-1, ret+24(FP)
	RET
