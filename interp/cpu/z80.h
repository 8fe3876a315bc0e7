// What the Z80 and its disassembler both know of its opcodes.
#pragma once

#include "interp/cpu/core.h"

enum {
    XY = Z80_X | Z80_Y,
    SZP = Z80_S | Z80_Z | Z80_P
};
enum {
    PREFIX_BITS = 0xCB,
    PREFIX_IX = 0xDD,
    PREFIX_EXTENDED = 0xED,
    PREFIX_IY = 0xFD,
    HALT = 0x76
};

// As opcodes number them. MEMORY is (HL), (IX+d) or (IY+d).
enum {
    REG_B,
    REG_C,
    REG_D,
    REG_E,
    REG_H,
    REG_L,
    MEMORY,
    REG_A
};
enum {
    ADD,
    ADC,
    SUB,
    SBC,
    AND,
    XOR,
    OR,
    CP
};
enum {
    RLC,
    RRC,
    RL,
    RR,
    SLA,
    SRA,
    SLL,
    SRL
};

static inline bool is_block(guint8 opcode) {
    return (opcode & 0xE4) == 0xA0;
}

static inline bool is_index_prefix(guint8 opcode) {
    return opcode == PREFIX_IX || opcode == PREFIX_IY;
}

// Such a prefix is a step of its own, so that a memory full of prefixes is not one endless step.
static inline bool is_void_prefix(Core *core) {
    guint8 next = read8(core, core->cpu->pc);
    return is_index_prefix(next) || next == PREFIX_EXTENDED;
}

static const guint8 interrupt_modes[] = {0, 0, 1, 2};

bool z80_disassemble(Core *core, CpuInstruction *out);
