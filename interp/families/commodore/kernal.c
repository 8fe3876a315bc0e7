// Our C behind the entry points of the three machines' KERNALs: the screen, files and interrupts.
#include "interp/families/commodore/rom.h"

enum {
    STACK_PAGE = 0x100
};

static void push(Commodore *cbm, Cpu *cpu, guint8 byte) {
    cbm_store(cbm, STACK_PAGE + cpu->sp, byte);
    cpu->sp = (guint8)(cpu->sp - 1);
}

static guint8 pull(const Commodore *cbm, Cpu *cpu) {
    cpu->sp = (guint8)(cpu->sp + 1);
    return cbm_load(cbm, STACK_PAGE + cpu->sp);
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
    m6502_set_xy(cpu, cbm_load(cbm, work->row) | cbm_load(cbm, work->column) << 8);
    return ERR_NONE;
}

ROUTINE(screen_size) {
    m6502_set_xy(cpu, cbm->model->columns | cbm->model->rows << 8);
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

ROUTINE(reset) {
    commodore_reset(call->machine, RESET_SCREEN | RESET_CHIPS | RESET_VECTORS);
    return call_end(call);
}

// Printing and reading

BasicError kernal_print(Call *call, Cpu *cpu, Text text) {
    files_print(call, text);
    m6502_set_flag(cpu, M6502_C, false);
    return ERR_NONE;
}

ROUTINE(print_character) {
    m6502_give_a(cpu, cpu->a);
    return kernal_print(call, cpu, (Text){(const char *)&cpu->a, 1});
}

ROUTINE(print_on_screen) {
    machine_write(call->machine, (Text){(const char *)&cpu->a, 1});
    return ERR_NONE;
}

ROUTINE(get_character) {
    m6502_set_flag(cpu, M6502_C, false);
    return m6502_give_a(cpu, files_read(call->machine));
}

ROUTINE(read_character) {
    guint8 code = 0;
    TRY(console_read_character(call, &code));
    m6502_set_flag(cpu, M6502_C, false);
    return m6502_give_a(cpu, code);
}

// BREAK stops the machine from outside, so the key is never found down.
ROUTINE(test_stop) {
    return m6502_give_a(cpu, 0xFF);
}

ROUTINE(read_clock) {
    guint32 ticks = commodore_ticks(call->machine);
    m6502_set_xy(cpu, ticks >> 8);
    return m6502_give_a(cpu, ticks);
}

ROUTINE(set_clock) {
    commodore_set_ticks(call->machine, m6502_xy(cpu) << 8 | cpu->a);
    return ERR_NONE;
}

// Files

// The KERNAL returns its errors in A, with the carry set.
static BasicError give_status(Call *call, Cpu *cpu, BasicError error) {
    static const BasicError errors[] = {ERR_TOO_MANY_FILES,  ERR_FILE_ALREADY_OPEN,  ERR_BAD_FILE_NUMBER,
                                        ERR_FILE_NOT_FOUND,  ERR_DEVICE_UNAVAILABLE, ERR_NOT_INPUT_FILE,
                                        ERR_NOT_OUTPUT_FILE, ERR_BAD_FILE_NAME,      ERR_ILLEGAL_DEVICE};
    m6502_set_flag(cpu, M6502_C, error);
    for (guint i = 0; i < G_N_ELEMENTS(errors); i++) {
        if (error == errors[i]) {
            failure_clear(&call->machine->failure);
            return m6502_give_a(cpu, i + 1);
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
    cbm_store_word(cbm, work->name, m6502_xy(cpu));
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
    return m6502_give_a(cpu, cbm_load(cbm, work->status));
}

// The secondary address 0 asks for the address in X and Y, in place of the file's own.
ROUTINE(load) {
    char bytes[STRING_LIMIT];
    AddressRange range = {cbm_load(cbm, work->secondary) ? NO_ADDRESS : m6502_xy(cpu)};
    BasicError error = programs_load_memory(call, cbm_load(cbm, work->unit), file_name(call->machine, bytes),
                                            cpu->a, &range);
    m6502_set_xy(cpu, range.end);
    cbm_store_word(cbm, work->load_end, range.end);
    return give_status(call, cpu, error);
}

ROUTINE(save) {
    char bytes[STRING_LIMIT];
    AddressRange range = {cbm_load_word(cbm, cpu->a), m6502_xy(cpu)};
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

// The arguments of LOAD and its kin

ROUTINE(read_name) {
    return rom_evaluate(call, cpu) ?: rom_locate_string(call, cpu) ?: set_name(call, cpu);
}

// "NAME",8,1
ROUTINE(read_file_arguments) {
    guint8 numbers[] = {UNIT_TAPE, 0};
    cbm_store(cbm, work->name_length, 0);
    TRY(machine_code_has_argument(call) ? read_name(call, cpu) : ERR_NONE);
    for (guint i = 0; i < G_N_ELEMENTS(numbers) && machine_code_has_argument(call); i++) {
        TRY(rom_read_next_byte(call, cpu));
        numbers[i] = cpu->m6502.x;
    }
    m6502_set_xy(cpu, numbers[0] | numbers[1] << 8);
    return set_file(call, cpu);
}

// X(name, routine, its address on the C64, on the VIC-20, on the PET). 0 is none.
#define KERNAL(X, name, run, address) X(name, run, address, address, 0)
#define ENTRY_POINTS(X)                                                                                      \
    X("CHROUT", print_character, 0xFFD2, 0xFFD2, 0xFFD2)                                                     \
    X("OUTDO", print_character, 0xAB47, 0xCB47, 0xBB46)                                                      \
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
    X("CHRGET", rom_advance_text, 0x73, 0x73, 0x70)                                                          \
    X("CHRGOT", rom_look_at_text, 0x79, 0x79, 0x76)                                                          \
    X("CHKIN", use_for_input, 0xFFC6, 0xFFC6, 0xFFC6)                                                        \
    X("CHKOUT", use_for_output, 0xFFC9, 0xFFC9, 0xFFC9)                                                      \
    X("CLRCHN", use_none, 0xFFCC, 0xFFCC, 0xFFCC)                                                            \
    X("CHRIN", read_character, 0xFFCF, 0xFFCF, 0xFFCF)                                                       \
    X("STOP", test_stop, 0xFFE1, 0xFFE1, 0xFFE1)                                                             \
    X("CLALL", forget_files, 0xFFE7, 0xFFE7, 0xFFE7)                                                         \
    X("UDTIM", rom_nothing, 0xFFEA, 0xFFEA, 0xFFEA)                                                          \
    KERNAL(X, "RESTOR", reset_vectors, 0xFF8A)                                                               \
    KERNAL(X, "SETMSG", rom_nothing, 0xFF90)                                                                 \
    KERNAL(X, "SCNKEY", rom_nothing, 0xFF9F)                                                                 \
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
    X("warm start", rom_end, 0xE37B, 0xE467, 0)                                                              \
    X("CHROUT", print_character, 0xF1CA, 0xF27A, 0xF266)                                                     \
    X("CHROUT", print_character, 0xE10C, 0xE109, 0)                                                          \
    X("GETIN", get_character, 0xF13E, 0xF1F5, 0xF205)                                                        \
    X("GETIN", get_character, 0xF142, 0xF1F9, 0)                                                             \
    X("GETIN", get_character, 0xE124, 0xE121, 0)                                                             \
    X("CHRIN", read_character, 0xF157, 0xF20E, 0xF215)                                                       \
    X("SCNKEY", rom_nothing, 0xEA87, 0xEB1E, 0)                                                              \
    X("PLOT", plot, 0xE50A, 0xE50A, 0)                                                                       \
    X("set cursor", set_cursor, 0xE50C, 0xE50C, 0)                                                           \
    X("place cursor", place_cursor, 0xE510, 0xE510, 0)                                                       \
    X("place cursor", place_cursor, 0xE56C, 0xE587, 0)                                                       \
    X("clear screen", clear_screen, 0xE544, 0xE55F, 0)                                                       \
    X("home", home, 0xE566, 0xE581, 0)                                                                       \
    X("print on screen", print_on_screen, 0xE716, 0xE742, 0xE202)                                            \
    X("scroll", scroll, 0xE8EA, 0xE975, 0)                                                                   \
    X("erase row", erase_row, 0xE9FF, 0xEA8D, 0)                                                             \
    X("RND", rom_next_random, 0xE097, 0xE094, 0xD229)                                                        \
    X("RND", rom_next_random, 0xE0BE, 0xE0BB, 0)                                                             \
    X("read file arguments", read_file_arguments, 0xE1D4, 0xE1D1, 0)                                         \
    X("read comma and byte", rom_read_next_byte, 0xE200, 0xE1FD, 0)                                          \
    X("read comma", rom_skip_comma, 0xE20E, 0xE20B, 0)                                                       \
    X("read name", read_name, 0xE257, 0xE254, 0)

const RomRoutine c64_routines[] = {ENTRY_POINTS(ON_C64){0}};
const RomRoutine vic20_routines[] = {ENTRY_POINTS(ON_VIC20){0}};
const RomRoutine pet_routines[] = {ENTRY_POINTS(ON_PET){0}};
