// SYS and USR, and the entry points of the three machines' BASICs.
#include "interp/families/commodore/rom.h"

enum {
    STRING_COPY = 0x200, // BASIC's input buffer, which holds a string argument
    STRING_COPY_LIMIT = 88,
};

ROUTINE(print_return) {
    return kernal_print(call, cpu, text_of("\r"));
}

ROUTINE(print_space) {
    return kernal_print(call, cpu, text_of(cbm_load(cbm, work->channel) ? " " : "\035"));
}

// The arguments of SYS

// Any argument looks like a name.
static guint8 next_character(Call *call) {
    return machine_code_separator(call) ?: machine_code_has_argument(call) ? 'A' : 0;
}

static void pass_character(Call *call) {
    call->machine->processor.past_comma = true;
}

static BasicError evaluate(Call *call, Value *value) {
    Processor *processor = &call->machine->processor;
    if (!machine_code_has_argument(call) || machine_code_separator(call))
        return call_fail(call, ERR_SYNTAX, "the machine code expects an argument here");
    *value = take_value(call, processor->argument++);
    processor->past_comma = false;
    return call->error;
}

#define ANY_BASIC                                                                                            \
    .string_copy = STRING_COPY, .string_limit = STRING_COPY_LIMIT, .next_character = next_character,         \
    .pass_character = pass_character, .evaluate = evaluate, .print = kernal_print

const Basic6502 c64_basic = {
    .accumulator = 97, .is_string = 13, .descriptor = 25, .integer = 20, .pointer = 34, ANY_BASIC};
const Basic6502 pet_basic = {
    .accumulator = 94, .is_string = 7, .descriptor = 22, .integer = 17, .pointer = 31, ANY_BASIC};

// PRINT, whose items are the rest of the arguments.
ROUTINE(print_arguments) {
    Processor *processor = &call->machine->processor;
    for (;; processor->past_comma = false) {
        char mark = machine_code_separator(call);
        TRY(mark == ',' ? commodore_console.print_comma(call) : ERR_NONE);
        if (!machine_code_has_argument(call))
            return mark ? ERR_NONE : commodore_console.print_newline(call);
        guint index = processor->argument++;
        TRY(is_given(call, index) ? console_print_argument(call, index) : ERR_NONE);
    }
}

// BASIC's interpreter stands in here for the rest of the arguments, which the code may have meant to skip.
ROUTINE(next_statement) {
    call->machine->processor.argument = call->site->count;
    return machine_code_return(call, cpu);
}

// BASIC(X, name, routine, its address on the C64, on the PET). The VIC-20's is 8K above the C64's; 0 is none.
#define BASIC(X, name, run, c64, pet) X(name, run, c64, (c64) + 0x2000, pet)
#define ENTRY_POINTS(X)                                                                                      \
    BASIC(X, "READY", rom_end, 0xA474, 0xB3FF)                                                               \
    BASIC(X, "LINKPRG", rom_nothing, 0xA533, 0xB4B6)                                                         \
    BASIC(X, "NEWSTT", next_statement, 0xA7AE, 0xB74A)                                                       \
    BASIC(X, "NEWSTT", next_statement, 0xA7EA, 0)                                                            \
    BASIC(X, "RUN", rom_run, 0xA871, 0)                                                                      \
    BASIC(X, "PRINT", print_arguments, 0xAAA0, 0xBAA8)                                                       \
    BASIC(X, "PRINT", print_arguments, 0xAAA4, 0)                                                            \
    BASIC(X, "CRDO", print_return, 0xAAD7, 0xBADF)                                                           \
    BASIC(X, "STROUT", rom_print_text, 0xAB1E, 0xBB1D)                                                       \
    BASIC(X, "OUTSPC", print_space, 0xAB3B, 0xBB3A)                                                          \
    BASIC(X, "FRMNUM", rom_evaluate_number, 0xAD8A, 0xBD84)                                                  \
    BASIC(X, "FRMEVL", rom_evaluate, 0xAD9E, 0xBD98)                                                         \
    BASIC(X, "CHKCOM", rom_skip_comma, 0xAEFD, 0xBEF5)                                                       \
    BASIC(X, "SYNCHR", rom_skip_character, 0xAEFF, 0xBEF7)                                                   \
    BASIC(X, "SNERR", rom_syntax_error, 0xAF08, 0xBF00)                                                      \
    BASIC(X, "FACINX", rom_to_integer, 0xB1AA, 0)                                                            \
    BASIC(X, "AYINT", rom_to_integer, 0xB1BF, 0xC2EA)                                                        \
    BASIC(X, "FCERR", rom_illegal_quantity, 0xB248, 0xC373)                                                  \
    BASIC(X, "GIVAYF", rom_from_integer, 0xB391, 0xC4BC)                                                     \
    BASIC(X, "SNGFLT", rom_from_byte, 0xB3A2, 0xC4CB)                                                        \
    BASIC(X, "FRESTR", rom_locate_string, 0xB6A3, 0xC7B5)                                                    \
    BASIC(X, "FREFAC", rom_locate_string, 0xB6A6, 0xC7B8)                                                    \
    BASIC(X, "GTBYTC", rom_advance_and_read_byte, 0xB79B, 0xC8D1)                                            \
    BASIC(X, "GETBYT", rom_read_byte, 0xB79E, 0xC8D4)                                                        \
    BASIC(X, "CONINT", rom_to_byte, 0xB7A1, 0xC8D7)                                                          \
    BASIC(X, "GETNUM", rom_read_address_and_byte, 0xB7EB, 0xC921)                                            \
    BASIC(X, "COMBYT", rom_read_next_byte, 0xB7F1, 0xC927)                                                   \
    BASIC(X, "GETADR", rom_to_address, 0xB7F7, 0xC92D)                                                       \
    BASIC(X, "FSUB", rom_subtract, 0xB850, 0xC986)                                                           \
    BASIC(X, "FADD", rom_add, 0xB867, 0xC99D)                                                                \
    BASIC(X, "FMULT", rom_multiply, 0xBA28, 0xCB5E)                                                          \
    BASIC(X, "FDIV", rom_divide, 0xBB0F, 0xCC45)                                                             \
    BASIC(X, "MOVFM", rom_fetch_float, 0xBBA2, 0xCCD8)                                                       \
    BASIC(X, "MOVMF", rom_store_float, 0xBBD4, 0xCD0A)                                                       \
    BASIC(X, "FLOAT", rom_from_signed_byte, 0xBC3C, 0xCD72)                                                  \
    BASIC(X, "QINT", rom_to_long, 0xBC9B, 0xCDD1)                                                            \
    BASIC(X, "INT", rom_int, 0xBCCC, 0xCE02)                                                                 \
    BASIC(X, "LINPRT", rom_print_word, 0xBDCD, 0xCF83)                                                       \
    BASIC(X, "print number", rom_print_number, 0xBDD7, 0xCF8D)                                               \
    BASIC(X, "FOUT", rom_spell_number, 0xBDDD, 0xCF93)

const RomRoutine c64_basic_routines[] = {ENTRY_POINTS(ON_C64){0}};
const RomRoutine vic20_basic_routines[] = {ENTRY_POINTS(ON_VIC20){0}};
const RomRoutine pet_basic_routines[] = {ENTRY_POINTS(ON_PET){0}};

// SYS and USR

ROUTINE(pass_registers) {
    guint16 saved = work->registers;
    cpu->flags = saved ? cbm_load(cbm, saved + 3) & ~M6502_B : 0;
    if (saved) {
        cpu->a = cbm_load(cbm, saved);
        m6502_set_xy(cpu, cbm_load_word(cbm, saved + 1));
    }
    return ERR_NONE;
}

ROUTINE(save_registers) {
    guint16 saved = work->registers;
    if (saved) {
        cbm_store(cbm, saved, cpu->a);
        cbm_store_word(cbm, saved + 1, m6502_xy(cpu));
        cbm_store(cbm, saved + 3, cpu->flags | 0x30); // as PHP pushes them
    }
    return machine_code_has_argument(call)
               ? call_fail(call, ERR_SYNTAX, "the machine code did not read all the arguments")
               : ERR_NONE;
}

static BasicError call_code(Call *call) {
    return machine_code_call(call, take_word(call, 0), &(CallingConvention){pass_registers, save_registers});
}

static BasicError call_function(Call *call) {
    return machine_code_call(call, commodore_of(call->machine)->model->usr_jump,
                             &(CallingConvention){rom_pass_number, rom_take_number});
}

const Builtin commodore_rom_builtins[] = {
    {COMMAND(EXEC) = call_code},
    {FUNCTION(USR) = call_function},
    {0},
};
