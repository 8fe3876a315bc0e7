// SYS and USR, and our C behind the entry points of the three machines' ROMs.
#include "grammars/number/convert.h"
#include "interp/builtins/machine_code.h"
#include "interp/families/commodore/state.h"

enum {
    STACK_PAGE = 0x100,
    FLOAT_BYTES = 5,
    FLOAT_SIGN = 0x80,
    NUMBER_TEXT = 0x100,
    STRING_COPY = 0x200, // BASIC's input buffer, which holds a string argument
    STRING_COPY_LIMIT = 88,
};

#define ROUTINE(name)                                                                                        \
    static BasicError name##_in(Call *call, Commodore *cbm, const WorkArea *work, Cpu *cpu);                 \
    static BasicError name(Call *call, Cpu *cpu) {                                                           \
        return name##_in(call, commodore_of(call->machine), work_area(call->machine), cpu);                  \
    }                                                                                                        \
    static BasicError name##_in(G_GNUC_UNUSED Call *call, G_GNUC_UNUSED Commodore *cbm,                      \
                                G_GNUC_UNUSED const WorkArea *work, G_GNUC_UNUSED Cpu *cpu)

static void set_flag(Cpu *cpu, guint8 flag, bool is_set) {
    cpu->flags = is_set ? cpu->flags | flag : cpu->flags & ~flag;
}

// As LDA would.
static BasicError give_a(Cpu *cpu, guint8 byte) {
    cpu->a = byte;
    set_flag(cpu, M6502_Z, byte == 0);
    set_flag(cpu, M6502_N, byte & 0x80);
    return ERR_NONE;
}

static guint16 word_in_xy(const Cpu *cpu) {
    return cpu->m6502.x | cpu->m6502.y << 8;
}

static guint16 word_in_ay(const Cpu *cpu) {
    return cpu->a | cpu->m6502.y << 8;
}

static void set_xy(Cpu *cpu, guint16 word) {
    cpu->m6502.x = word;
    cpu->m6502.y = word >> 8;
}

static void push(Commodore *cbm, Cpu *cpu, guint8 byte) {
    cbm_store(cbm, STACK_PAGE + cpu->sp, byte);
    cpu->sp = (guint8)(cpu->sp - 1);
}

static guint8 pull(const Commodore *cbm, Cpu *cpu) {
    cpu->sp = (guint8)(cpu->sp + 1);
    return cbm_load(cbm, STACK_PAGE + cpu->sp);
}

ROUTINE(nothing) {
    return ERR_NONE;
}

// The screen

ROUTINE(clear_screen) {
    editor_clear(cbm);
    return ERR_NONE;
}

ROUTINE(home) {
    editor_home(cbm);
    return ERR_NONE;
}

ROUTINE(scroll) {
    editor_scroll(cbm);
    return ERR_NONE;
}

ROUTINE(erase_row) {
    if (cpu->m6502.x < cbm->model->rows)
        editor_erase_row(cbm, cpu->m6502.x);
    return ERR_NONE;
}

ROUTINE(place_cursor) {
    editor_place_cursor(cbm);
    return ERR_NONE;
}

ROUTINE(set_cursor) {
    cbm_store(cbm, work->row, cpu->m6502.x);
    cbm_store(cbm, work->column, cpu->m6502.y);
    editor_place_cursor(cbm);
    return ERR_NONE;
}

ROUTINE(plot) {
    if (!(cpu->flags & M6502_C))
        set_cursor(call, cpu);
    set_xy(cpu, cbm_load(cbm, work->row) | cbm_load(cbm, work->column) << 8);
    return ERR_NONE;
}

ROUTINE(screen_size) {
    set_xy(cpu, cbm->model->columns | cbm->model->rows << 8);
    return ERR_NONE;
}

ROUTINE(reset_screen) {
    commodore_reset(call->machine, RESET_SCREEN);
    return ERR_NONE;
}

ROUTINE(reset_video) {
    commodore_reset(call->machine, RESET_VIDEO);
    return ERR_NONE;
}

ROUTINE(reset_chips) {
    commodore_reset(call->machine, RESET_CHIPS);
    return ERR_NONE;
}

ROUTINE(reset_vectors) {
    commodore_reset(call->machine, RESET_VECTORS);
    return ERR_NONE;
}

ROUTINE(end) {
    return call_end(call);
}

ROUTINE(reset) {
    commodore_reset(call->machine, RESET_SCREEN | RESET_CHIPS | RESET_VECTORS);
    return call_end(call);
}

// Printing and reading

static BasicError print(Call *call, Cpu *cpu, Text text) {
    files_print(call, text);
    set_flag(cpu, M6502_C, false);
    return ERR_NONE;
}

ROUTINE(print_character) {
    give_a(cpu, cpu->a);
    return print(call, cpu, (Text){(const char *)&cpu->a, 1});
}

ROUTINE(print_on_screen) {
    machine_write(call->machine, (Text){(const char *)&cpu->a, 1});
    return ERR_NONE;
}

ROUTINE(print_return) {
    return print(call, cpu, text_of("\r"));
}

ROUTINE(print_space) {
    return print(call, cpu, text_of(cbm_load(cbm, work->channel) ? " " : "\035"));
}

ROUTINE(print_word) {
    g_autofree char *digits = g_strdup_printf("%d", cpu->a << 8 | cpu->m6502.x);
    return print(call, cpu, text_of(digits));
}

ROUTINE(print_text_at) {
    char bytes[STRING_LIMIT];
    size_t length = 0;
    while (length < sizeof bytes &&
           (bytes[length] = (char)memory_peek(call->machine, word_in_ay(cpu) + length)) &&
           bytes[length] != '"')
        length++;
    return print(call, cpu, (Text){bytes, length});
}

ROUTINE(get_character) {
    set_flag(cpu, M6502_C, false);
    return give_a(cpu, files_read(call->machine));
}

ROUTINE(read_character) {
    guint8 code = 0;
    TRY(console_read_character(call, &code));
    set_flag(cpu, M6502_C, false);
    return give_a(cpu, code);
}

// BREAK stops the machine from outside, so the key is never found down.
ROUTINE(test_stop) {
    return give_a(cpu, 0xFF);
}

ROUTINE(read_clock) {
    guint32 ticks = commodore_ticks(call->machine);
    set_xy(cpu, ticks >> 8);
    return give_a(cpu, ticks);
}

ROUTINE(set_clock) {
    commodore_set_ticks(call->machine, word_in_xy(cpu) << 8 | cpu->a);
    return ERR_NONE;
}

// Files

// The KERNAL returns its errors in A, with the carry set.
static BasicError give_status(Call *call, Cpu *cpu, BasicError error) {
    static const BasicError errors[] = {ERR_TOO_MANY_FILES,  ERR_FILE_ALREADY_OPEN,  ERR_BAD_FILE_NUMBER,
                                        ERR_FILE_NOT_FOUND,  ERR_DEVICE_UNAVAILABLE, ERR_NOT_INPUT_FILE,
                                        ERR_NOT_OUTPUT_FILE, ERR_BAD_FILE_NAME,      ERR_ILLEGAL_DEVICE};
    set_flag(cpu, M6502_C, error);
    for (guint i = 0; i < G_N_ELEMENTS(errors); i++) {
        if (error == errors[i]) {
            failure_clear(&call->machine->failure);
            return give_a(cpu, i + 1);
        }
    }
    return error;
}

ROUTINE(set_file) {
    cbm_store(cbm, work->file_number, cpu->a);
    cbm_store(cbm, work->unit, cpu->m6502.x);
    cbm_store(cbm, work->secondary, cpu->m6502.y);
    return ERR_NONE;
}

ROUTINE(set_name) {
    cbm_store(cbm, work->name_length, cpu->a);
    cbm_store_word(cbm, work->name, word_in_xy(cpu));
    return ERR_NONE;
}

static Text file_name(Machine *machine, char bytes[STRING_LIMIT]) {
    const Commodore *cbm = commodore_of(machine);
    guint8 length = cbm_load(cbm, cbm->model->work->name_length);
    for (guint i = 0; i < length; i++)
        bytes[i] = (char)memory_peek(machine, cbm_load_word(cbm, cbm->model->work->name) + i);
    return (Text){bytes, length};
}

ROUTINE(open_file) {
    char bytes[STRING_LIMIT];
    OpenFile file = {cbm_load(cbm, work->file_number), cbm_load(cbm, work->unit),
                     cbm_load(cbm, work->secondary)};
    return give_status(call, cpu, files_open(call, file, file_name(call->machine, bytes)));
}

ROUTINE(close_file) {
    return give_status(call, cpu, files_close(call, cpu->a));
}

ROUTINE(use_for_input) {
    return give_status(call, cpu, files_use_for_input(call, cpu->m6502.x));
}

ROUTINE(use_for_output) {
    return give_status(call, cpu, files_use_for_output(call, cpu->m6502.x));
}

ROUTINE(use_none) {
    files_use_none(cbm);
    return ERR_NONE;
}

ROUTINE(forget_files) {
    files_forget(cbm);
    return ERR_NONE;
}

ROUTINE(read_status) {
    return give_a(cpu, cbm_load(cbm, work->status));
}

// The secondary address 0 asks for the address in X and Y, in place of the file's own.
ROUTINE(load) {
    char bytes[STRING_LIMIT];
    AddressRange range = {cbm_load(cbm, work->secondary) ? NO_ADDRESS : word_in_xy(cpu)};
    BasicError error = programs_load_memory(call, cbm_load(cbm, work->unit), file_name(call->machine, bytes),
                                            cpu->a, &range);
    set_xy(cpu, range.end);
    cbm_store_word(cbm, work->load_end, range.end);
    return give_status(call, cpu, error);
}

ROUTINE(save) {
    char bytes[STRING_LIMIT];
    AddressRange range = {cbm_load_word(cbm, cpu->a), word_in_xy(cpu)};
    return give_status(
        call, cpu,
        programs_save_memory(call, cbm_load(cbm, work->unit), file_name(call->machine, bytes), range));
}

// Interrupts

ROUTINE(enter_interrupt) {
    bool is_break = cbm_load(cbm, STACK_PAGE + (guint8)(cpu->sp + 1)) & M6502_B;
    push(cbm, cpu, cpu->a);
    push(cbm, cpu, cpu->m6502.x);
    push(cbm, cpu, cpu->m6502.y);
    cpu->pc = cbm_load_word(cbm, work->interrupt_vector + (is_break ? 2 : 0));
    return ERR_NONE;
}

ROUTINE(enter_nmi) {
    cpu->pc = cbm_load_word(cbm, work->interrupt_vector + 4);
    return ERR_NONE;
}

ROUTINE(return_from_interrupt) {
    cpu->flags = pull(cbm, cpu) & ~M6502_B;
    cpu->pc = pull(cbm, cpu);
    cpu->pc |= pull(cbm, cpu) << 8;
    return ERR_NONE;
}

ROUTINE(leave_interrupt) {
    cpu->m6502.y = pull(cbm, cpu);
    cpu->m6502.x = pull(cbm, cpu);
    cpu->a = pull(cbm, cpu);
    return return_from_interrupt(call, cpu);
}

// The clock and the keys need no attention, so this only acknowledges the timer.
ROUTINE(tick) {
    if (cbm->model->acknowledge)
        memory_peek(call->machine, cbm->model->acknowledge);
    return leave_interrupt(call, cpu);
}

// The original would clear the screen or enter its monitor, and leave no sign of why.
ROUTINE(stop_at_break) {
    guint16 address = (cbm_load(cbm, STACK_PAGE + (guint8)(cpu->sp + 5)) |
                       cbm_load(cbm, STACK_PAGE + (guint8)(cpu->sp + 6)) << 8) -
                      2;
    cpu->pc = address;
    return machine_code_refuse(call, "the code ran into BRK at $%04X (%u); perhaps nothing was loaded there",
                               address, address);
}

// Numbers

static Number load_float(Machine *machine, guint16 address) {
    guint8 bytes[FLOAT_BYTES];
    for (guint i = 0; i < FLOAT_BYTES; i++)
        bytes[i] = memory_peek(machine, address + i);
    return number_from_bytes(machine->dialect->numbers, TYPE_SINGLE, bytes);
}

// The accumulator has its mantissa's leading 1, and the sign in a sixth byte.
static Number get_accumulator(const Machine *machine) {
    guint8 bytes[FLOAT_BYTES + 1];
    for (guint i = 0; i < sizeof bytes; i++)
        bytes[i] = cbm_load(commodore_of(machine), work_area(machine)->accumulator + i);
    bytes[1] = (bytes[1] & ~FLOAT_SIGN) | (bytes[FLOAT_BYTES] & FLOAT_SIGN);
    return number_from_bytes(machine->dialect->numbers, TYPE_SINGLE, bytes);
}

static BasicError set_accumulator(Machine *machine, double value) {
    guint8 bytes[NUMBER_MAX_BYTES];
    number_to_bytes(machine->dialect->numbers, number_of_single(value), bytes);
    bytes[FLOAT_BYTES] = value < 0 ? 0xFF : 0;
    bytes[1] |= value == 0 ? 0 : FLOAT_SIGN;
    for (guint i = 0; i <= FLOAT_BYTES; i++)
        cbm_store(commodore_of(machine), work_area(machine)->accumulator + i, bytes[i]);
    return ERR_NONE;
}

// The whole number takes the mantissa's place, high byte first.
static void set_whole(Machine *machine, guint32 whole) {
    for (guint i = 0; i < 4; i++)
        cbm_store(commodore_of(machine), work_area(machine)->accumulator + 4 - i, whole >> 8 * i);
}

ROUTINE(to_long) {
    set_whole(call->machine,
              (gint32)CLAMP(floor(get_accumulator(call->machine).value), G_MININT32, G_MAXINT32));
    return ERR_NONE;
}

static BasicError give_whole(Call *call, Cpu *cpu, int whole) {
    set_whole(call->machine, whole);
    cpu->m6502.y = whole;
    return give_a(cpu, whole >> 8);
}

ROUTINE(to_integer) {
    int whole = 0;
    TRY(number_to_integer(call_system(call), get_accumulator(call->machine), &whole));
    return give_whole(call, cpu, whole);
}

ROUTINE(to_address) {
    guint16 word = 0;
    TRY(number_to_word(call_system(call), get_accumulator(call->machine), &word));
    cbm_store_word(cbm, work->integer, word);
    return give_whole(call, cpu, word);
}

ROUTINE(to_byte) {
    int byte = 0;
    TRY(single_to_range(call_system(call), get_accumulator(call->machine).value, 0, G_MAXUINT8, &byte));
    set_whole(call->machine, byte);
    cpu->m6502.x = byte;
    return ERR_NONE;
}

ROUTINE(from_integer) {
    return set_accumulator(call->machine, (gint16)(cpu->a << 8 | cpu->m6502.y));
}

ROUTINE(from_byte) {
    return set_accumulator(call->machine, cpu->m6502.y);
}

ROUTINE(from_signed_byte) {
    return set_accumulator(call->machine, (gint8)cpu->a);
}

ROUTINE(fetch_float) {
    return set_accumulator(call->machine, load_float(call->machine, word_in_ay(cpu)).value);
}

ROUTINE(store_float) {
    guint8 bytes[NUMBER_MAX_BYTES];
    number_to_bytes(call_system(call), get_accumulator(call->machine), bytes);
    for (guint i = 0; i < FLOAT_BYTES; i++)
        memory_poke(call->machine, word_in_xy(cpu) + i, bytes[i]);
    return ERR_NONE;
}

// The left operand is in memory.
static BasicError operate(Call *call, const Cpu *cpu,
                          BasicError (*operation)(NumberSystem, Number, Number, Number *)) {
    Number result;
    TRY(operation(call_system(call), load_float(call->machine, word_in_ay(cpu)),
                  get_accumulator(call->machine), &result));
    return set_accumulator(call->machine, result.value);
}

ROUTINE(add) {
    return operate(call, cpu, number_add);
}

ROUTINE(subtract) {
    return operate(call, cpu, number_subtract);
}

ROUTINE(multiply) {
    return operate(call, cpu, number_multiply);
}

ROUTINE(divide) {
    return operate(call, cpu, number_divide);
}

ROUTINE(round_down) {
    return set_accumulator(call->machine, floor(get_accumulator(call->machine).value));
}

// Only the next number of the sequence.
ROUTINE(next_random) {
    random_next(&call->machine->random, 1);
    return set_accumulator(call->machine, call->machine->random.last);
}

ROUTINE(spell_number) {
    char digits[NUMBER_TEXT_SIZE];
    number_print(call_system(call), get_accumulator(call->machine), digits);
    for (size_t i = 0; i <= strlen(digits); i++)
        cbm_store(cbm, NUMBER_TEXT + i, digits[i]);
    cpu->m6502.y = NUMBER_TEXT >> 8;
    return give_a(cpu, NUMBER_TEXT % 256);
}

ROUTINE(print_number) {
    spell_number(call, cpu);
    return print_text_at(call, cpu);
}

ROUTINE(illegal_quantity) {
    return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "the machine code reported it");
}

ROUTINE(syntax_error) {
    return call_fail(call, ERR_SYNTAX, "the machine code reported it");
}

// The arguments of SYS

// CHRGOT. Any argument looks like a name.
ROUTINE(look_at_text) {
    set_flag(cpu, M6502_C, true);
    return give_a(cpu, machine_code_separator(call) ?: machine_code_has_argument(call) ? 'A' : 0);
}

ROUTINE(advance_text) {
    call->machine->processor.past_comma = true;
    return look_at_text(call, cpu);
}

ROUTINE(skip_comma) {
    if (machine_code_separator(call) != ',')
        return call_fail(call, ERR_SYNTAX, "the machine code expects a comma and another argument");
    return advance_text(call, cpu);
}

ROUTINE(skip_character) {
    if (!cpu->a || machine_code_separator(call) != (char)cpu->a)
        return call_fail(call, ERR_SYNTAX, "the machine code expects the character %u here", cpu->a);
    return advance_text(call, cpu);
}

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

// A string's descriptor goes where the accumulator points.
ROUTINE(evaluate) {
    Processor *processor = &call->machine->processor;
    if (!machine_code_has_argument(call) || machine_code_separator(call))
        return call_fail(call, ERR_SYNTAX, "the machine code expects an argument here");
    Value value = take_value(call, processor->argument++);
    processor->past_comma = false;
    cbm_store(cbm, work->is_string, value.is_text ? 0xFF : 0);
    if (!value.is_text)
        return call->error ?: set_accumulator(call->machine, value.number.value);
    if (value.text.length > STRING_COPY_LIMIT)
        return machine_code_refuse(call, "typein passes machine code %d characters at most",
                                   STRING_COPY_LIMIT);
    for (size_t i = 0; i < value.text.length; i++)
        cbm_store(cbm, STRING_COPY + i, value.text.bytes[i]);
    cbm_store(cbm, work->descriptor, value.text.length);
    cbm_store_word(cbm, work->descriptor + 1, STRING_COPY);
    cbm_store_word(cbm, work->accumulator + 3, work->descriptor);
    return ERR_NONE;
}

ROUTINE(evaluate_number) {
    TRY(evaluate(call, cpu));
    return cbm_load(cbm, work->is_string) ? ERR_TYPE_MISMATCH : ERR_NONE;
}

ROUTINE(locate_string) {
    if (!cbm_load(cbm, work->is_string))
        return ERR_TYPE_MISMATCH;
    set_xy(cpu, cbm_load_word(cbm, work->descriptor + 1));
    cbm_store_word(cbm, work->pointer, word_in_xy(cpu));
    return give_a(cpu, cbm_load(cbm, work->descriptor));
}

ROUTINE(read_byte) {
    return evaluate_number(call, cpu) ?: to_byte(call, cpu) ?: look_at_text(call, cpu);
}

ROUTINE(advance_and_read_byte) {
    return advance_text(call, cpu) ?: read_byte(call, cpu);
}

ROUTINE(read_next_byte) {
    return skip_comma(call, cpu) ?: read_byte(call, cpu);
}

ROUTINE(read_address_and_byte) {
    return evaluate_number(call, cpu) ?: to_address(call, cpu) ?: read_next_byte(call, cpu);
}

ROUTINE(read_name) {
    return evaluate(call, cpu) ?: locate_string(call, cpu) ?: set_name(call, cpu);
}

// "NAME",8,1
ROUTINE(read_file_arguments) {
    guint8 numbers[] = {UNIT_TAPE, 0};
    cbm_store(cbm, work->name_length, 0);
    TRY(machine_code_has_argument(call) ? read_name(call, cpu) : ERR_NONE);
    for (guint i = 0; i < G_N_ELEMENTS(numbers) && machine_code_has_argument(call); i++) {
        TRY(read_next_byte(call, cpu));
        numbers[i] = cpu->m6502.x;
    }
    set_xy(cpu, numbers[0] | numbers[1] << 8);
    return set_file(call, cpu);
}

// BASIC's interpreter stands in here for the rest of the arguments, which the code may have meant to skip.
ROUTINE(next_statement) {
    call->machine->processor.argument = call->site->count;
    return machine_code_return(call, cpu);
}

ROUTINE(run_program) {
    if (call->machine->is_direct)
        return ERR_ILLEGAL_DIRECT;
    call_jump(call, 0);
    machine_clear(call->machine);
    return ERR_DIVERTED;
}

// X(name, routine, its address on the C64, on the VIC-20, on the PET). 0 is none.
#define BASIC(X, name, run, c64, pet) X(name, run, c64, (c64) + 0x2000, pet)
#define KERNAL(X, name, run, address) X(name, run, address, address, 0)
#define ENTRY_POINTS(X)                                                                                      \
    X("CHROUT", print_character, 0xFFD2, 0xFFD2, 0xFFD2)                                                     \
    X("GETIN", get_character, 0xFFE4, 0xFFE4, 0xFFE4)                                                        \
    X("IRQ", enter_interrupt, 0xFF48, 0xFF72, 0xE442)                                                        \
    X("IRQ handler", tick, 0xEA31, 0xEABF, 0xE455)                                                           \
    X("IRQ handler", tick, 0xEA34, 0xEAC2, 0xE458)                                                           \
    X("IRQ handler", tick, 0xEA7B, 0xEB12, 0)                                                                \
    X("IRQ exit", tick, 0xEA7E, 0xEB15, 0)                                                                   \
    X("IRQ exit", leave_interrupt, 0xEA81, 0xEB18, 0xE600)                                                   \
    X("NMI exit", leave_interrupt, 0xFEBC, 0xFF56, 0)                                                        \
    X("NMI", enter_nmi, 0xFE43, 0xFEA9, 0)                                                                   \
    X("NMI handler", return_from_interrupt, 0xFE47, 0xFEAD, 0)                                               \
    X("RTI", return_from_interrupt, 0xFEC1, 0xFF5B, 0)                                                       \
    X("BRK handler", stop_at_break, 0xFE66, 0xFED2, 0xD478)                                                  \
    X("CHRGET", advance_text, 0x73, 0x73, 0x70)                                                              \
    X("CHRGOT", look_at_text, 0x79, 0x79, 0x76)                                                              \
    X("CHKIN", use_for_input, 0xFFC6, 0xFFC6, 0xFFC6)                                                        \
    X("CHKOUT", use_for_output, 0xFFC9, 0xFFC9, 0xFFC9)                                                      \
    X("CLRCHN", use_none, 0xFFCC, 0xFFCC, 0xFFCC)                                                            \
    X("CHRIN", read_character, 0xFFCF, 0xFFCF, 0xFFCF)                                                       \
    X("STOP", test_stop, 0xFFE1, 0xFFE1, 0xFFE1)                                                             \
    X("CLALL", forget_files, 0xFFE7, 0xFFE7, 0xFFE7)                                                         \
    X("UDTIM", nothing, 0xFFEA, 0xFFEA, 0xFFEA)                                                              \
    KERNAL(X, "RESTOR", reset_vectors, 0xFF8A)                                                               \
    KERNAL(X, "SETMSG", nothing, 0xFF90)                                                                     \
    KERNAL(X, "SCNKEY", nothing, 0xFF9F)                                                                     \
    KERNAL(X, "READST", read_status, 0xFFB7)                                                                 \
    KERNAL(X, "SETLFS", set_file, 0xFFBA)                                                                    \
    KERNAL(X, "SETNAM", set_name, 0xFFBD)                                                                    \
    KERNAL(X, "OPEN", open_file, 0xFFC0)                                                                     \
    KERNAL(X, "CLOSE", close_file, 0xFFC3)                                                                   \
    KERNAL(X, "LOAD", load, 0xFFD5)                                                                          \
    KERNAL(X, "SAVE", save, 0xFFD8)                                                                          \
    KERNAL(X, "SETTIM", set_clock, 0xFFDB)                                                                   \
    KERNAL(X, "RDTIM", read_clock, 0xFFDE)                                                                   \
    KERNAL(X, "SCREEN", screen_size, 0xFFED)                                                                 \
    KERNAL(X, "PLOT", plot, 0xFFF0)                                                                          \
    X("CINT", reset_screen, 0xFF81, 0, 0)                                                                    \
    X("CINT", reset_screen, 0xFF5B, 0, 0)                                                                    \
    X("CINT", reset_screen, 0xE518, 0xE518, 0)                                                               \
    X("IOINIT", reset_chips, 0xFF84, 0, 0)                                                                   \
    X("IOINIT", reset_chips, 0xFDA3, 0xFDF9, 0)                                                              \
    X("RESTOR", reset_vectors, 0xFD15, 0xFD52, 0)                                                            \
    X("reset video", reset_video, 0xE5A0, 0xE5BB, 0)                                                         \
    X("reset", reset, 0xFCE2, 0xFD22, 0xFD16)                                                                \
    X("reset", reset, 0xFCF8, 0xFD32, 0)                                                                     \
    X("cold start", reset, 0xE394, 0xE378, 0)                                                                \
    X("warm start", end, 0xE37B, 0xE467, 0)                                                                  \
    X("CHROUT", print_character, 0xF1CA, 0xF27A, 0xF266)                                                     \
    X("CHROUT", print_character, 0xE10C, 0xE109, 0)                                                          \
    X("GETIN", get_character, 0xF13E, 0xF1F5, 0xF205)                                                        \
    X("GETIN", get_character, 0xF142, 0xF1F9, 0)                                                             \
    X("GETIN", get_character, 0xE124, 0xE121, 0)                                                             \
    X("CHRIN", read_character, 0xF157, 0xF20E, 0xF215)                                                       \
    X("SCNKEY", nothing, 0xEA87, 0xEB1E, 0)                                                                  \
    X("PLOT", plot, 0xE50A, 0xE50A, 0)                                                                       \
    X("set cursor", set_cursor, 0xE50C, 0xE50C, 0)                                                           \
    X("place cursor", place_cursor, 0xE510, 0xE510, 0)                                                       \
    X("place cursor", place_cursor, 0xE56C, 0xE587, 0)                                                       \
    X("clear screen", clear_screen, 0xE544, 0xE55F, 0)                                                       \
    X("home", home, 0xE566, 0xE581, 0)                                                                       \
    X("print on screen", print_on_screen, 0xE716, 0xE742, 0xE202)                                            \
    X("scroll", scroll, 0xE8EA, 0xE975, 0)                                                                   \
    X("erase row", erase_row, 0xE9FF, 0xEA8D, 0)                                                             \
    X("RND", next_random, 0xE097, 0xE094, 0xD229)                                                            \
    X("RND", next_random, 0xE0BE, 0xE0BB, 0)                                                                 \
    X("read file arguments", read_file_arguments, 0xE1D4, 0xE1D1, 0)                                         \
    X("read comma and byte", read_next_byte, 0xE200, 0xE1FD, 0)                                              \
    X("read comma", skip_comma, 0xE20E, 0xE20B, 0)                                                           \
    X("read name", read_name, 0xE257, 0xE254, 0)                                                             \
    BASIC(X, "READY", end, 0xA474, 0xB3FF)                                                                   \
    BASIC(X, "LINKPRG", nothing, 0xA533, 0xB4B6)                                                             \
    BASIC(X, "NEWSTT", next_statement, 0xA7AE, 0xB74A)                                                       \
    BASIC(X, "NEWSTT", next_statement, 0xA7EA, 0)                                                            \
    BASIC(X, "RUN", run_program, 0xA871, 0)                                                                  \
    BASIC(X, "PRINT", print_arguments, 0xAAA0, 0xBAA8)                                                       \
    BASIC(X, "PRINT", print_arguments, 0xAAA4, 0)                                                            \
    BASIC(X, "CRDO", print_return, 0xAAD7, 0xBADF)                                                           \
    BASIC(X, "STROUT", print_text_at, 0xAB1E, 0xBB1D)                                                        \
    BASIC(X, "OUTSPC", print_space, 0xAB3B, 0xBB3A)                                                          \
    BASIC(X, "OUTDO", print_character, 0xAB47, 0xBB46)                                                       \
    BASIC(X, "FRMNUM", evaluate_number, 0xAD8A, 0xBD84)                                                      \
    BASIC(X, "FRMEVL", evaluate, 0xAD9E, 0xBD98)                                                             \
    BASIC(X, "CHKCOM", skip_comma, 0xAEFD, 0xBEF5)                                                           \
    BASIC(X, "SYNCHR", skip_character, 0xAEFF, 0xBEF7)                                                       \
    BASIC(X, "SNERR", syntax_error, 0xAF08, 0xBF00)                                                          \
    BASIC(X, "FACINX", to_integer, 0xB1AA, 0)                                                                \
    BASIC(X, "AYINT", to_integer, 0xB1BF, 0xC2EA)                                                            \
    BASIC(X, "FCERR", illegal_quantity, 0xB248, 0xC373)                                                      \
    BASIC(X, "GIVAYF", from_integer, 0xB391, 0xC4BC)                                                         \
    BASIC(X, "SNGFLT", from_byte, 0xB3A2, 0xC4CB)                                                            \
    BASIC(X, "FRESTR", locate_string, 0xB6A3, 0xC7B5)                                                        \
    BASIC(X, "FREFAC", locate_string, 0xB6A6, 0xC7B8)                                                        \
    BASIC(X, "GTBYTC", advance_and_read_byte, 0xB79B, 0xC8D1)                                                \
    BASIC(X, "GETBYT", read_byte, 0xB79E, 0xC8D4)                                                            \
    BASIC(X, "CONINT", to_byte, 0xB7A1, 0xC8D7)                                                              \
    BASIC(X, "GETNUM", read_address_and_byte, 0xB7EB, 0xC921)                                                \
    BASIC(X, "COMBYT", read_next_byte, 0xB7F1, 0xC927)                                                       \
    BASIC(X, "GETADR", to_address, 0xB7F7, 0xC92D)                                                           \
    BASIC(X, "FSUB", subtract, 0xB850, 0xC986)                                                               \
    BASIC(X, "FADD", add, 0xB867, 0xC99D)                                                                    \
    BASIC(X, "FMULT", multiply, 0xBA28, 0xCB5E)                                                              \
    BASIC(X, "FDIV", divide, 0xBB0F, 0xCC45)                                                                 \
    BASIC(X, "MOVFM", fetch_float, 0xBBA2, 0xCCD8)                                                           \
    BASIC(X, "MOVMF", store_float, 0xBBD4, 0xCD0A)                                                           \
    BASIC(X, "FLOAT", from_signed_byte, 0xBC3C, 0xCD72)                                                      \
    BASIC(X, "QINT", to_long, 0xBC9B, 0xCDD1)                                                                \
    BASIC(X, "INT", round_down, 0xBCCC, 0xCE02)                                                              \
    BASIC(X, "LINPRT", print_word, 0xBDCD, 0xCF83)                                                           \
    BASIC(X, "print number", print_number, 0xBDD7, 0xCF8D)                                                   \
    BASIC(X, "FOUT", spell_number, 0xBDDD, 0xCF93)

#define ON_C64(name, run, c64, vic20, pet) {c64, name, run},
#define ON_VIC20(name, run, c64, vic20, pet) {vic20, name, run},
#define ON_PET(name, run, c64, vic20, pet) {pet, name, run},

const RomRoutine c64_routines[] = {ENTRY_POINTS(ON_C64){0}};
const RomRoutine vic20_routines[] = {ENTRY_POINTS(ON_VIC20){0}};
const RomRoutine pet_routines[] = {ENTRY_POINTS(ON_PET){0}};

// SYS and USR

ROUTINE(pass_registers) {
    guint16 saved = work->registers;
    cpu->flags = saved ? cbm_load(cbm, saved + 3) & ~M6502_B : 0;
    if (saved) {
        cpu->a = cbm_load(cbm, saved);
        set_xy(cpu, cbm_load_word(cbm, saved + 1));
    }
    return ERR_NONE;
}

ROUTINE(save_registers) {
    guint16 saved = work->registers;
    if (saved) {
        cbm_store(cbm, saved, cpu->a);
        cbm_store_word(cbm, saved + 1, word_in_xy(cpu));
        cbm_store(cbm, saved + 3, cpu->flags | 0x30); // as PHP pushes them
    }
    return machine_code_has_argument(call)
               ? call_fail(call, ERR_SYNTAX, "the machine code did not read all the arguments")
               : ERR_NONE;
}

static BasicError call_code(Call *call) {
    return machine_code_call(call, take_word(call, 0), &(CallingConvention){pass_registers, save_registers});
}

ROUTINE(pass_number) {
    cbm_store(cbm, work->is_string, 0);
    return set_accumulator(call->machine, take_single(call, 0)) ?: call->error;
}

ROUTINE(take_result) {
    return give_number(call, get_accumulator(call->machine));
}

static BasicError call_function(Call *call) {
    return machine_code_call(call, commodore_of(call->machine)->model->usr_jump,
                             &(CallingConvention){pass_number, take_result});
}

const Builtin commodore_rom_builtins[] = {
    {COMMAND(EXEC) = call_code},
    {FUNCTION(USR) = call_function},
    {0},
};
