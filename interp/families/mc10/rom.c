// EXEC and USR, and the entry points of the ROM.
#include "interp/builtins/m68_rom.h"
#include "interp/families/mc10/hardware.h"

enum {
    // BASIC's two routines in RAM, for its text. Listings patch their ends for speed, which changes nothing.
    ADVANCE_TEXT = 0xEB,
    LOOK_AT_TEXT = 0xF3,

    // The original has no RAM here, so these are clear of all that a listing loads.
    SCRATCH = 0x3000,
    STACK = 0x3FFF,
};

static BasicError sound(Call *call, Cpu *cpu) {
    mc10_tone(call->machine, cpu->a, cpu->m68.b ?: 256);
    return m68_give_d(cpu, 0);
}

static const RomRoutine routines[] = {
    {ADVANCE_TEXT, "next character of the text", m68_advance_text},
    {LOOK_AT_TEXT, "this character of the text", m68_look_at_text},
    {0xE271, "back to the prompt", m68_end},
    {MC10_STATEMENT_LOOP, "go on with BASIC", machine_code_return},
    {0xE766, "print a return", m68_print_return},
    {0xE7A8, "print the text after X", m68_print_text_at},
    {0xE7B9, "print a space", m68_print_space},
    {0xE7BE, "print A", m68_print_character},
    {0xE90C, "read a number", m68_read_number},
    {0xE90E, "require a number", m68_need_number},
    {0xE91A, "read an expression", m68_evaluate},
    {0xEA2F, "skip a comma", m68_skip_comma},
    {0xEA3C, "SN error", m68_syntax_error},
    {0xEBBD, "read an integer into D", m68_read_integer},
    {0xEBC7, "number to D", m68_to_integer},
    {0xEC2E, "FC error", m68_illegal_call},
    {0xECE2, "B to number", m68_from_byte},
    {0xECE3, "D to number", m68_from_integer},
    {0xEE53, "string to B and X", m68_locate_string},
    {0xEE56, "string to B and X", m68_locate_string},
    {0xEF0A, "skip a character, and read a byte into B", m68_advance_and_read_byte},
    {0xEF0D, "read a byte into B", m68_read_byte},
    {0xEF47, "skip a comma, and read a byte into B", m68_read_next_byte},
    {0xEF4C, "read an address into X", m68_read_address},
    {0xEF72, "subtract from the number at X", m68_subtract},
    {0xEF7D, "add the number at X", m68_add},
    {0xF0EF, "multiply by the number at X", m68_multiply},
    {0xF1C6, "divide into the number at X", m68_divide},
    {0xF251, "load the number at X", m68_fetch_number},
    {0xF272, "store the number at X", m68_store_number},
    {0xF2C7, "mantissa to number", m68_from_mantissa},
    {0xF30B, "number to 32 bits", m68_to_long},
    {0xF419, "print D", m68_print_word},
    {0xF72E, "reset", m68_end},
    {0xF861, "delay by X", m68_delay},
    {0xF865, "wait for a key", m68_wait_for_key},
    {0xF868, "wait for a key", m68_wait_for_key},
    {0xF879, "poll the keys", m68_poll_key},
    {0xF883, "poll the keys", m68_poll_key},
    {0xF9C6, "print A", m68_print_character},
    {0xF9C9, "print A", m68_print_character},
    {0xFBB7, "signed B to number", m68_from_signed_byte},
    {0xFBD4, "clear the screen", m68_clear_screen},
    {0xFBD6, "fill the screen with B", m68_fill_screen},
    {0xFBD9, "fill the screen from X with B", m68_fill_from},
    {0xFC5B, "save memory on tape", m68_use_tape},
    {0xFCB7, "write a tape's leader", m68_use_tape},
    {0xFCC0, "write a block on tape", m68_use_tape},
    {0xFEB9, "read a block from tape", m68_use_tape},
    {0xFF4E, "find a tape's leader", m68_use_tape},
    {0xFFAB, "sound pitch A for time B", sound},
    {0},
};

static bool is_rom(G_GNUC_UNUSED const Machine *machine, guint16 address) {
    return address >= MC10_ROM_START || address == ADVANCE_TEXT || address == LOOK_AT_TEXT;
}

const M68Basic mc10_basic = {
    {CPU_6803, MC10_HERTZ, STACK, 0xE542, routines, is_rom, mc10_timer_poll},
    .is_string = 0x84,
    .accumulator = 0xC9,
    .exec_pointer = MC10_EXEC_POINTER,
    .scratch = SCRATCH,
};

static BasicError call_function(Call *call) {
    return machine_code_call(call, MC10_USR_JUMP, &(CallingConvention){m68_pass_value, m68_take_result});
}

const Builtin mc10_rom_builtins[] = {
    {COMMAND(EXEC) = m68_call_code},
    {FUNCTION(USR) = call_function},
    {0},
};
