// Our C behind the ROM of Microsoft's BASIC for the 6803 and the 6809. The two have the same routines, which
// use the same registers, at different addresses. The hardware starts with an Mc6847Console.
#pragma once

#include "interp/builtins/machine_code.h"

// What HardwareClass.processor gives.
typedef struct {
    ProcessorClass processor;
    guint16 is_string;
    guint16 accumulator; // an exponent, a mantissa with its leading 1, and a sign
    guint16 exec_pointer;
    guint16 scratch; // room for a string's descriptor and its text, clear of all that a listing loads
} M68Basic;

guint16 m68_load_word(Machine *machine, guint16 address);
void m68_store_word(Machine *machine, guint16 address, guint16 word);

// As LDA and LDD would.
BasicError m68_give_a(Cpu *cpu, guint8 byte);
BasicError m68_give_d(Cpu *cpu, guint16 word);

// EXEC.
Routine m68_call_code;

// For a RomRoutine, or for the last two a CallingConvention.
typedef BasicError M68Routine(Call *call, Cpu *cpu);
M68Routine m68_print_character, m68_print_return, m68_print_space, m68_print_word, m68_print_text_at,
    m68_fill_from, m68_fill_screen, m68_clear_screen, m68_poll_key, m68_wait_for_key, m68_delay,
    m68_need_number, m68_to_long, m68_to_integer, m68_from_integer, m68_from_byte, m68_from_signed_byte,
    m68_from_mantissa, m68_fetch_number, m68_store_number, m68_add, m68_subtract, m68_multiply, m68_divide,
    m68_look_at_text, m68_advance_text, m68_skip_comma, m68_evaluate, m68_read_number, m68_read_integer,
    m68_read_byte, m68_advance_and_read_byte, m68_read_next_byte, m68_read_address, m68_locate_string,
    m68_illegal_call, m68_syntax_error, m68_end, m68_use_tape, m68_pass_value, m68_take_result;
