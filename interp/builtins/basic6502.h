// Our C behind the entry points that every Microsoft BASIC for the 6502 has: the floating accumulator's
// routines, and those by which machine code reads the rest of its statement. A family says where its BASIC
// keeps things, in the Basic6502 of its ProcessorClass, and lists these routines at its own addresses.
#pragma once

#include "interp/builtins/machine_code.h"

struct Basic6502 {
    guint16 accumulator; // the second one lies 8 bytes on, and the guard byte 15
    guint16 is_string;   // says what the last expression was
    guint16 descriptor;  // of a string that an expression gave...
    guint16 string_copy; // ...where its characters go...
    guint8 string_limit; // ...and how many fit there
    guint16 integer;     // where GETADR leaves an address
    guint16 pointer;     // to a string's characters

    // The rest of the statement: its next character, or 0 at its end, and the expression that starts there.
    guint8 (*next_character)(Call *call);
    void (*pass_character)(Call *call);
    BasicError (*evaluate)(Call *call, Value *value);

    BasicError (*print)(Call *call, Cpu *cpu, Text text);
};

// Registers

static inline void m6502_set_flag(Cpu *cpu, guint8 flag, bool is_set) {
    cpu->flags = is_set ? cpu->flags | flag : cpu->flags & ~flag;
}

// As LDA would.
static inline BasicError m6502_give_a(Cpu *cpu, guint8 byte) {
    cpu->a = byte;
    m6502_set_flag(cpu, M6502_Z, byte == 0);
    m6502_set_flag(cpu, M6502_N, byte & 0x80);
    return ERR_NONE;
}

// The first register of each pair is the low byte.
static inline guint16 m6502_xy(const Cpu *cpu) {
    return cpu->m6502.x | cpu->m6502.y << 8;
}

static inline guint16 m6502_ay(const Cpu *cpu) {
    return cpu->a | cpu->m6502.y << 8;
}

static inline void m6502_set_xy(Cpu *cpu, guint16 word) {
    cpu->m6502.x = word;
    cpu->m6502.y = word >> 8;
}

// The routines, by the names that they are known by

typedef BasicError RomFunction(Call *call, Cpu *cpu);

RomFunction rom_nothing, rom_end, rom_run, rom_illegal_quantity, rom_syntax_error;

// Conversions: QINT, AYINT, GETADR and CONINT; GIVAYF, SNGFLT and FLOAT.
RomFunction rom_to_long, rom_to_integer, rom_to_address, rom_to_byte, rom_from_integer, rom_from_byte,
    rom_from_signed_byte;

// Moves: MOVFM, MOVMF, CONUPK, MOVAF and MOVFA.
RomFunction rom_fetch_float, rom_store_float, rom_fetch_operand, rom_copy_to_operand, rom_copy_from_operand;

// The left operand is in memory for the first four, and in the second accumulator for the rest.
RomFunction rom_add, rom_subtract, rom_multiply, rom_divide, rom_add_operand, rom_subtract_operand,
    rom_multiply_operand, rom_divide_operand, rom_power;

RomFunction rom_compare, rom_sign, rom_negate, rom_abs, rom_int, rom_sqr, rom_log, rom_exp, rom_sin, rom_cos,
    rom_tan, rom_atn, rom_rnd, rom_next_random;

// FOUT, and FOUT with STROUT; STROUT; LINPRT.
RomFunction rom_spell_number, rom_print_number, rom_print_text, rom_print_word;

// CHRGOT, CHRGET, CHKCOM and SYNCHR.
RomFunction rom_look_at_text, rom_advance_text, rom_skip_comma, rom_skip_character;

// FRMEVL, FRMNUM, CHKNUM, CHKSTR and FRESTR; GETBYT, GTBYTC, COMBYT and GETNUM.
RomFunction rom_evaluate, rom_evaluate_number, rom_check_number, rom_check_string, rom_locate_string,
    rom_read_byte, rom_advance_and_read_byte, rom_read_next_byte, rom_read_address_and_byte;

// The two halves of USR's CallingConvention.
RomFunction rom_pass_number, rom_take_number;
