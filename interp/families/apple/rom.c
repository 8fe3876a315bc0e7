// CALL, & and USR, and our C behind the entry points of Applesoft's ROM. When the code returns, BASIC goes on
// from wherever the text pointer is.
#include "grammars/families/families.h"
#include "interp/families/apple/state.h"

enum {
    USR_JUMP = 10,
    DESTINATION = 133,
    LINE_ADDRESS = 155,
    ACCUMULATOR = 157,
    DESCRIPTOR = 85,
    DATA_POINTER = 125,
    CHRGET = 0xB1,
    CHRGOT = 0xB7,
    NEXT_STATEMENT = 0xD823,
    STRING_COPY = 0xBE00, // inside DOS, of which nothing else is there
    LINE_LIMIT = 239,
};

// Arguments

APPLE_ROUTINE(skip_opening_bracket) {
    cpu->a = '(';
    return rom_skip_character(call, cpu);
}

APPLE_ROUTINE(skip_closing_bracket) {
    cpu->a = ')';
    return rom_skip_character(call, cpu);
}

APPLE_ROUTINE(evaluate_in_brackets) {
    return skip_opening_bracket(call, cpu) ?: rom_evaluate(call, cpu) ?: skip_closing_bracket(call, cpu);
}

APPLE_ROUTINE(evaluate_integer) {
    return rom_evaluate_number(call, cpu) ?: rom_to_integer(call, cpu);
}

APPLE_ROUTINE(skip_statement) {
    bool is_quoted = false;
    for (guint8 next; (next = apple_next_character(call)) && (is_quoted || next != ':');
         apple_pass_character(call))
        is_quoted ^= next == '"';
    return ERR_NONE;
}

APPLE_ROUTINE(advance_by_y) {
    apple_store_word(apple, TEXT_POINTER, apple_load_word(apple, TEXT_POINTER) + cpu->m6502.y);
    return m6502_give_a(cpu, apple_load(apple, TEXT_POINTER));
}

// Lines

APPLE_ROUTINE(read_line_number) {
    guint16 number = 0;
    for (; g_ascii_isdigit(apple_next_character(call)); apple_pass_character(call))
        number = number * 10 + apple_next_character(call) - '0';
    apple_store_word(apple, INTEGER, number);
    return rom_look_at_text(call, cpu);
}

// The carry says whether it is that line, or only the first after it.
APPLE_ROUTINE(find_line) {
    guint16 at = apple_load_word(apple, PROGRAM_START), wanted = apple_load_word(apple, INTEGER);
    while (apple_load_word(apple, at) > at && apple_load_word(apple, at + 2) < wanted)
        at = apple_load_word(apple, at);
    apple_store_word(apple, LINE_ADDRESS, at);
    m6502_set_flag(cpu, M6502_C, apple_load(apple, at + 1) && apple_load_word(apple, at + 2) == wanted);
    return ERR_NONE;
}

APPLE_ROUTINE(go_to_line) {
    find_line(call, cpu);
    if (!(cpu->flags & M6502_C))
        return call_fail(call, ERR_UNDEFINED_LINE, "there is no line %u", apple_load_word(apple, INTEGER));
    apple_store_word(apple, TEXT_POINTER, apple_load_word(apple, LINE_ADDRESS) - 1);
    return ERR_NONE;
}

APPLE_ROUTINE(go_to) {
    return read_line_number(call, cpu) ?: go_to_line(call, cpu);
}

APPLE_ROUTINE(set_data_pointer) {
    memory_poke(call->machine, DATA_POINTER, cpu->a);
    memory_poke(call->machine, DATA_POINTER + 1, cpu->m6502.y);
    return ERR_NONE;
}

APPLE_ROUTINE(restore) {
    call->machine->data = (DataPointer){0};
    call->machine->memory.data_address = NO_ADDRESS;
    return ERR_NONE;
}

// The stack and errors

APPLE_ROUTINE(empty_stack) {
    call->machine->stack.top = call->machine->stack.bottom;
    return ERR_NONE;
}

APPLE_ROUTINE(clear_variables) {
    machine_clear(call->machine);
    return ERR_NONE;
}

APPLE_ROUTINE(repair_stack) {
    cpu->sp = apple_load(apple, ERROR_STACK);
    return machine_code_return(call, cpu);
}

APPLE_ROUTINE(raise_error) {
    return call_fail(call, apple_error_of_code(cpu->m6502.x), "the machine code reported it");
}

APPLE_ROUTINE(raise_out_of_memory) {
    return call_fail(call, ERR_OUT_OF_MEMORY, "the machine code reported it");
}

APPLE_ROUTINE(raise_type_mismatch) {
    return call_fail(call, ERR_TYPE_MISMATCH, "the machine code reported it");
}

// Printing, reading and strings

static BasicError print(Call *call, Cpu *cpu, Text text) {
    return apple_finish_printing(call, cpu, apple_print(call, text));
}

APPLE_ROUTINE(print_character) {
    char character = (char)cpu->a;
    m6502_give_a(cpu, cpu->a & ~HIGH_BIT);
    return print(call, cpu, (Text){&character, 1});
}

APPLE_ROUTINE(print_return) {
    return print(call, cpu, text_of("\r"));
}

APPLE_ROUTINE(print_space) {
    return print(call, cpu, text_of(" "));
}

APPLE_ROUTINE(print_question_mark) {
    return print(call, cpu, text_of("?"));
}

static Text read_string(Call *call, guint16 descriptor, char bytes[STRING_LIMIT]) {
    Machine *machine = call->machine;
    guint8 length = memory_peek(machine, descriptor);
    guint16 address = memory_peek(machine, descriptor + 1) | memory_peek(machine, descriptor + 2) << 8;
    for (guint i = 0; i < length; i++)
        bytes[i] = (char)memory_peek(machine, address + i);
    return (Text){bytes, length};
}

APPLE_ROUTINE(print_string) {
    char bytes[STRING_LIMIT];
    return print(call, cpu, read_string(call, apple_load_word(apple, ACCUMULATOR + 3), bytes));
}

APPLE_ROUTINE(read_character) {
    guint8 code = 0;
    return apple_read_key(call, &code) ?: m6502_give_a(cpu, code & ~HIGH_BIT);
}

// GDBUFS: the X characters of the input buffer become plain ASCII, and end in a zero.
APPLE_ROUTINE(finish_buffer) {
    for (guint i = 0; i <= cpu->m6502.x; i++)
        apple_store(apple, INPUT_BUFFER + i,
                    i < cpu->m6502.x ? apple_load(apple, INPUT_BUFFER + i) & ~HIGH_BIT : 0);
    m6502_set_xy(cpu, INPUT_BUFFER - 1);
    return m6502_give_a(cpu, 0);
}

APPLE_ROUTINE(read_line_with_prompt) {
    if (!call->machine->answer.is_fresh)
        apple_store(apple, PROMPT, cpu->m6502.x);
    TRY(apple_read_line(call, true));
    cpu->m6502.x = MIN(call->machine->answer.length, LINE_LIMIT);
    return finish_buffer(call, cpu);
}

APPLE_ROUTINE(read_line) {
    cpu->m6502.x = HIGH_BIT;
    return read_line_with_prompt(call, cpu);
}

APPLE_ROUTINE(load_y_with_one) {
    cpu->m6502.y = 1;
    return ERR_NONE;
}

// PUTNEW: the length and the address that the accumulator holds become the last expression's string.
APPLE_ROUTINE(make_descriptor) {
    for (guint i = 0; i < 3; i++)
        apple_store(apple, DESCRIPTOR + i, apple_load(apple, ACCUMULATOR + i));
    apple_store_word(apple, ACCUMULATOR + 3, DESCRIPTOR);
    apple_store(apple, IS_STRING, 0xFF);
    return ERR_NONE;
}

// STRLT2: the characters from A and Y up to a zero, or to either of those at 13 and 14.
APPLE_ROUTINE(measure_string) {
    guint8 length = 0;
    for (guint8 next; length < STRING_LIMIT &&
                      (next = apple_load(apple, (guint16)(m6502_ay(cpu) + length))) &&
                      next != apple_load(apple, 13) && next != apple_load(apple, 14);)
        length++;
    apple_store(apple, ACCUMULATOR, length);
    apple_store_word(apple, ACCUMULATOR + 1, m6502_ay(cpu));
    return make_descriptor(call, cpu);
}

APPLE_ROUTINE(measure_literal) {
    apple_store_word(apple, 13, '"' << 8 | '"');
    return measure_string(call, cpu);
}

// GETSPA. A string that is stored is copied, so one place serves for all.
APPLE_ROUTINE(reserve_string) {
    apple_store_word(apple, 113, STRING_COPY);
    m6502_set_xy(cpu, STRING_COPY);
    return ERR_NONE;
}

APPLE_ROUTINE(start_string) {
    apple_store(apple, ACCUMULATOR, cpu->a);
    apple_store_word(apple, ACCUMULATOR + 1, STRING_COPY);
    return reserve_string(call, cpu);
}

// MOVSTR: A characters from X and Y, to where GETSPA made room.
APPLE_ROUTINE(move_string) {
    guint16 to = apple_load_word(apple, 113);
    for (guint i = 0; i < cpu->a; i++)
        apple_store(apple, (guint16)(to + i), memory_peek(call->machine, m6502_xy(cpu) + i));
    apple_store_word(apple, 113, to + cpu->a);
    return ERR_NONE;
}

APPLE_ROUTINE(store_string) {
    char bytes[STRING_LIMIT];
    ValuePlace place;
    if (!memory_place_at(call->machine, apple_load_word(apple, DESTINATION), &place) ||
        workspace_symbol(&call->machine->workspace, place.slot)->type != TYPE_STRING)
        return machine_code_refuse(call, "the code stores a string where typein has no string variable");
    machine_store(call->machine, place,
                  value_of_text(read_string(call, apple_load_word(apple, ACCUMULATOR + 3), bytes)));
    return ERR_NONE;
}

APPLE_ROUTINE(store_number) {
    m6502_set_xy(cpu, apple_load_word(apple, DESTINATION));
    return rom_store_float(call, cpu);
}

// LET2. A says whether the variable is an integer.
APPLE_ROUTINE(assign_number) {
    if (!(cpu->a & HIGH_BIT))
        return store_number(call, cpu);
    TRY(rom_to_integer(call, cpu));
    memory_poke(call->machine, apple_load_word(apple, DESTINATION), cpu->a);
    memory_poke(call->machine, apple_load_word(apple, DESTINATION) + 1, cpu->m6502.y);
    return ERR_NONE;
}

// Graphics

// The pen's column is left in Y.
#define PEN_ROUTINE(name, action)                                                                            \
    APPLE_ROUTINE(name) {                                                                                    \
        action;                                                                                              \
        cpu->m6502.y = apple_load(apple, PEN_COLUMN);                                                        \
        return ERR_NONE;                                                                                     \
    }

PEN_ROUTINE(move_pen, hires_move(apple, m6502_xy(cpu), cpu->a))
PEN_ROUTINE(plot_dot, hires_move(apple, m6502_xy(cpu), cpu->a); hires_plot(apple))
PEN_ROUTINE(plot_at_pen, hires_plot(apple))
PEN_ROUTINE(plot_line, hires_line(apple, cpu->a | cpu->m6502.x << 8, cpu->m6502.y))
PEN_ROUTINE(step_across, hires_step(apple, cpu->flags &M6502_N ? STEP_LEFT : STEP_RIGHT))
PEN_ROUTINE(step_left, hires_step(apple, STEP_LEFT))
PEN_ROUTINE(step_right, hires_step(apple, STEP_RIGHT))
PEN_ROUTINE(step_along, hires_step(apple, cpu->flags &M6502_N ? STEP_DOWN : STEP_UP))
PEN_ROUTINE(step_up, hires_step(apple, STEP_UP))
PEN_ROUTINE(step_down, hires_step(apple, STEP_DOWN))
PEN_ROUTINE(draw, hires_draw(apple, m6502_xy(cpu), cpu->a, false))
PEN_ROUTINE(invert, hires_draw(apple, m6502_xy(cpu), cpu->a, true))
PEN_ROUTINE(draw_chosen, hires_draw(apple, apple_load_word(apple, 26), cpu->a, false))
PEN_ROUTINE(invert_chosen, hires_draw(apple, apple_load_word(apple, 26), cpu->a, true))

APPLE_ROUTINE(plot_relative_line) {
    apple_store_word(apple, PEN_X, 0);
    apple_store(apple, PEN_Y, 0);
    return plot_line(call, cpu);
}

APPLE_ROUTINE(choose_shape) {
    apple_store_word(apple, 26, shape_address(apple, cpu->m6502.x));
    return m6502_give_a(cpu, apple_load(apple, SHAPE_ROTATION));
}

APPLE_ROUTINE(find_pen) {
    hires_find_pen(apple);
    return ERR_NONE;
}

// These end with A and Y at zero, which short programs count on.
static BasicError after_fill(Cpu *cpu) {
    cpu->m6502.y = 0;
    return m6502_give_a(cpu, 0);
}

APPLE_ROUTINE(show_page_1) {
    hires_start(call->machine, 1);
    return after_fill(cpu);
}

APPLE_ROUTINE(show_page_2) {
    hires_start(call->machine, 2);
    return after_fill(cpu);
}

APPLE_ROUTINE(fill_page) {
    hires_fill(call->machine, cpu->a);
    return after_fill(cpu);
}

APPLE_ROUTINE(clear_page) {
    cpu->a = 0;
    return fill_page(call, cpu);
}

APPLE_ROUTINE(fill_page_as_plotted) {
    cpu->a = apple_load(apple, PEN_COLOUR);
    return fill_page(call, cpu);
}

APPLE_ROUTINE(set_colour) {
    hires_set_colour(apple, cpu->m6502.x);
    return m6502_give_a(cpu, apple_load(apple, HIRES_COLOUR));
}

APPLE_ROUTINE(set_checked_colour) {
    return cpu->m6502.x < 8 ? set_colour(call, cpu) : rom_illegal_quantity(call, cpu);
}

// HFNS: x goes to X and Y, and y to A.
APPLE_ROUTINE(read_point) {
    TRY(rom_read_address_and_byte(call, cpu));
    guint8 y = cpu->m6502.x;
    m6502_set_xy(cpu, apple_load_word(apple, INTEGER));
    return m6502_xy(cpu) < HIRES_WIDTH && y < HIRES_HEIGHT ? m6502_give_a(cpu, y)
                                                           : rom_illegal_quantity(call, cpu);
}

APPLE_ROUTINE(show_lores) {
    apple->state.switches &= ~SHOWS_HIRES;
    lores_start(apple);
    return ERR_NONE;
}

APPLE_ROUTINE(show_text) {
    apple->state.switches &= ~(SHOWS_GRAPHICS | SHOWS_PAGE_2);
    text_reset_window(apple, 0);
    return ERR_NONE;
}

static const RomRoutine routines[] = {
    {CHRGET, "CHRGET", rom_advance_text},
    {CHRGOT, "CHRGOT", rom_look_at_text},
    {0xF411, "HPOSN", move_pen},
    {0xF457, "HPLOT0", plot_dot},
    {0xF45A, "HPLOT1", plot_at_pen},
    {0xF53A, "HLIN", plot_line},
    {0xD410, "MEMERR", raise_out_of_memory},
    {0xD412, "ERROR", raise_error},
    {0xD43C, "RESTART", rom_end},
    {0xD52C, "INLIN", read_line},
    {0xD52E, "INLIN2", read_line_with_prompt},
    {0xD539, "GDBUFS", finish_buffer},
    {0xD550, "end of GDBUFS", load_y_with_one},
    {0xD552, "RTS", rom_nothing},
    {0xD553, "INCHR", read_character},
    {0xD566, "RUN", rom_run},
    {0xD61A, "FNDLIN", find_line},
    {0xD64B, "SCRTCH", rom_end},
    {0xD66C, "CLEARC", clear_variables},
    {0xD683, "STKINI", empty_stack},
    {0xD7D2, "NEWSTT", machine_code_return},
    {0xD849, "RESTORE", restore},
    {0xD853, "SETDA", set_data_pointer},
    {0xD858, "ISCNTC", rom_nothing},
    {0xD93E, "GOTO", go_to},
    {0xD941, "GOTO2", go_to_line},
    {0xD944, "GOTO3", go_to_line},
    {0xD995, "DATA", skip_statement},
    {0xD998, "ADDON", advance_by_y},
    {0xD9C6, "back to BASIC", machine_code_return},
    {0xDA0C, "LINGET", read_line_number},
    {0xDA63, "LET2", assign_number},
    {0xDA7B, "PUTSTR", store_string},
    {0xDA9A, "COPY", store_string},
    {0xDAFB, "CRDO", print_return},
    {0xDB3A, "STROUT", rom_print_text},
    {0xDB3D, "STRPRT", print_string},
    {0xDB57, "OUTSP", print_space},
    {0xDB5A, "OUTQUES", print_question_mark},
    {0xDB5C, "OUTDO", print_character},
    {0xDD67, "FRMNUM", rom_evaluate_number},
    {0xDD6A, "CHKNUM", rom_check_number},
    {0xDD6C, "CHKSTR", rom_check_string},
    {0xDD76, "TMERR", raise_type_mismatch},
    {0xDD7B, "FRMEVL", rom_evaluate},
    {0xDEB2, "PARCHK", evaluate_in_brackets},
    {0xDEB8, "CHKCLS", skip_closing_bracket},
    {0xDEBB, "CHKOPN", skip_opening_bracket},
    {0xDEBE, "CHKCOM", rom_skip_comma},
    {0xDEC0, "SYNCHR", rom_skip_character},
    {0xDEC9, "SYNERR", rom_syntax_error},
    {0xDFE3, "PTRGET", apple_find_variable},
    {0xE000, "cold start", rom_end},
    {0xE003, "warm start", rom_end},
    {0xE105, "MAKINT", evaluate_integer},
    {0xE108, "MKINT", rom_to_integer},
    {0xE10C, "AYINT", rom_to_integer},
    {0xE199, "IQERR", rom_illegal_quantity},
    {0xE2F2, "GIVAYF", rom_from_integer},
    {0xE301, "SNGFLT", rom_from_byte},
    {0xE306, "ERRDIR", rom_nothing},
    {0xE3D5, "STRINI", start_string},
    {0xE3DD, "STRSPA", start_string},
    {0xE3E7, "STRLIT", measure_literal},
    {0xE3ED, "STRLT2", measure_string},
    {0xE42A, "PUTNEW", make_descriptor},
    {0xE452, "GETSPA", reserve_string},
    {0xE484, "GARBAG", rom_nothing},
    {0xE5E2, "MOVSTR", move_string},
    {0xE5FD, "FRESTR", rom_locate_string},
    {0xE600, "FREFAC", rom_locate_string},
    {0xE6F5, "GTBYTC", rom_advance_and_read_byte},
    {0xE6F8, "GETBYT", rom_read_byte},
    {0xE6FB, "CONINT", rom_to_byte},
    {0xE746, "GTNUM", rom_read_address_and_byte},
    {0xE74C, "COMBYTE", rom_read_next_byte},
    {0xE752, "GETADR", rom_to_address},
    {0xE7A7, "FSUB", rom_subtract},
    {0xE7AA, "FSUBT", rom_subtract_operand},
    {0xE7BE, "FADD", rom_add},
    {0xE7C1, "FADDT", rom_add_operand},
    {0xE941, "LOG", rom_log},
    {0xE97F, "FMULT", rom_multiply},
    {0xE982, "FMULTT", rom_multiply_operand},
    {0xE9E3, "CONUPK", rom_fetch_operand},
    {0xEA66, "FDIV", rom_divide},
    {0xEA69, "FDIVT", rom_divide_operand},
    {0xEAF9, "MOVFM", rom_fetch_float},
    {0xEB27, "SETFOR", store_number},
    {0xEB2B, "MOVMF", rom_store_float},
    {0xEB53, "MOVFA", rom_copy_from_operand},
    {0xEB63, "MOVAF", rom_copy_to_operand},
    {0xEB82, "SIGN", rom_sign},
    {0xEB93, "FLOAT", rom_from_signed_byte},
    {0xEBAF, "ABS", rom_abs},
    {0xEBB2, "FCOMP", rom_compare},
    {0xEBF2, "QINT", rom_to_long},
    {0xEC23, "INT", rom_int},
    {0xED24, "LINPRT", rom_print_word},
    {0xED2E, "PRNTFAC", rom_print_number},
    {0xED34, "FOUT", rom_spell_number},
    {0xEE8D, "SQR", rom_sqr},
    {0xEE97, "FPWRT", rom_power},
    {0xEED0, "NEGOP", rom_negate},
    {0xEF09, "EXP", rom_exp},
    {0xEFAE, "RND", rom_rnd},
    {0xEFB4, "RND", rom_next_random},
    {0xEFEA, "COS", rom_cos},
    {0xEFF1, "SIN", rom_sin},
    {0xF03A, "TAN", rom_tan},
    {0xF09E, "ATN", rom_atn},
    {0xF328, "repair stack", repair_stack},
    {0xF390, "GR", show_lores},
    {0xF399, "TEXT", show_text},
    {0xF3D8, "HGR2", show_page_2},
    {0xF3E2, "HGR", show_page_1},
    {0xF3F2, "HCLR", clear_page},
    {0xF3F4, "BKGND0", fill_page},
    {0xF3F6, "BKGND", fill_page_as_plotted},
    {0xF465, "INTX", step_across},
    {0xF467, "DECRX", step_left},
    {0xF48A, "INCRX", step_right},
    {0xF4D3, "INTY", step_along},
    {0xF4D5, "DECRY", step_up},
    {0xF504, "INCRY", step_down},
    {0xF530, "HLINRL", plot_relative_line},
    {0xF5CB, "HFIND", find_pen},
    {0xF601, "DRAW0", draw},
    {0xF605, "DRAW1", draw_chosen},
    {0xF65D, "XDRAW0", invert},
    {0xF661, "XDRAW1", invert_chosen},
    {0xF6B9, "HFNS", read_point},
    {0xF6EC, "SETHCOL", set_checked_colour},
    {0xF6F0, "SETHCOL", set_colour},
    {0xF730, "SHNUM", choose_shape},
    {0},
};

static const Basic6502 basic = {
    .accumulator = ACCUMULATOR,
    .is_string = IS_STRING,
    .descriptor = DESCRIPTOR,
    .string_copy = STRING_COPY,
    .string_limit = STRING_LIMIT,
    .integer = INTEGER,
    .pointer = 94,
    .next_character = apple_next_character,
    .pass_character = apple_pass_character,
    .evaluate = apple_evaluate,
    .print = print,
};

// DOS's code and CHRGET are in RAM, where a program may have put code of its own.
static bool is_rom(const Machine *machine, guint16 address) {
    return address >= IO_START || ((address >= DOS_START || address == CHRGET || address == CHRGOT) &&
                                   apple_load(apple_of(machine), address) == 0);
}

const ProcessorClass apple_processor = {
    CPU_6502,
    1020484,
    0xF8,
    NEXT_STATEMENT,
    apple_monitor_routines,
    is_rom,
    .basic = &basic,
    .basic_rom = routines,
};

// CALL, & and USR

APPLE_ROUTINE(deepen_stack) {
    CpuBus bus = processor_bus(call->machine);
    cpu->sp = apple_stack_pointer(call->machine);
    cpu_call(cpu, &bus, cpu->pc, NEXT_STATEMENT);
    return ERR_NONE;
}

BasicError apple_call(Call *call, guint16 address) {
    return machine_code_call(call, address, &(CallingConvention){deepen_stack});
}

// A direct statement is not in memory, so its code finds only a line's end.
static guint16 end_of_address(Call *call) {
    Machine *machine = call->machine;
    return machine->is_direct
               ? apple_of(machine)->state.program_address - 1
               : apple_text_address(machine, call->site->statement->command.arguments.items[0]->span.end);
}

// The address is left in A and Y, as GETADR leaves it; & has looked at the next character.
APPLE_ROUTINE(start_call) {
    apple_store_word(apple, TEXT_POINTER, end_of_address(call));
    if (call->site->statement->keyword == KW_AMPERSAND) {
        rom_look_at_text(call, cpu);
    } else {
        apple_store_word(apple, INTEGER, cpu->pc);
        cpu->m6502.y = cpu->pc;
        m6502_give_a(cpu, cpu->pc >> 8);
    }
    return deepen_stack(call, cpu);
}

APPLE_ROUTINE(finish_call) {
    Machine *machine = call->machine;
    const Stmt *statement = call->site->statement;
    apple_unwind(machine, cpu->sp);
    bool is_plain = statement->command.arguments.items[0]->span.end == statement->span.end &&
                    apple_load_word(apple, TEXT_POINTER) == end_of_address(call);
    if (is_plain || machine->is_direct)
        return call_jump(call, machine->statement + 1);
    guint8 next = apple_next_character(call);
    if (next && next != ':')
        return call_fail(call, ERR_SYNTAX, "the machine code did not read all that follows");
    return call_jump(call, apple_statement_after(machine, apple_load_word(apple, TEXT_POINTER)));
}

static BasicError call_code(Call *call) {
    return machine_code_call(call, take_word(call, 0), &(CallingConvention){start_call, finish_call});
}

APPLE_ROUTINE(start_function) {
    return rom_pass_number(call, cpu) ?: deepen_stack(call, cpu);
}

static BasicError call_function(Call *call) {
    return machine_code_call(call, USR_JUMP, &(CallingConvention){start_function, rom_take_number});
}

const Builtin apple_rom_builtins[] = {
    {COMMAND(EXEC) = call_code, .reads_own_arguments = true},
    {FUNCTION(USR) = call_function},
    {COMMAND(CLOAD_ARRAY) = run_unsupported, .detail = UNSUPPORTED_CASSETTE},
    {COMMAND(CSAVE_ARRAY) = run_unsupported, .detail = UNSUPPORTED_CASSETTE},
    {0},
};
