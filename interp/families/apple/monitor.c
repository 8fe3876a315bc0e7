// Our C behind the entry points of the monitor's ROM, and of DOS. Each leaves in the registers what programs
// are known to rely on.
#include "interp/families/apple/state.h"

enum {
    OPERAND_LENGTH = 0x2F,
    SECTOR_BLOCK = 0xB7E8,
    FIRST_ADDRESS = 60, // the monitor's A1, A2 and A4
    LAST_ADDRESS = 62,
    TARGET_ADDRESS = 66,
    SAVED_REGISTERS = 69,
    BLOCK_MASK = 46,
    STACK_PAGE = 0x100,
    LAST_ROW = 47,
};

// The text screen

// The address of the cursor's row is left in A.
#define SCREEN_ROUTINE(name, action)                                                                         \
    APPLE_ROUTINE(name) {                                                                                    \
        action;                                                                                              \
        return m6502_give_a(cpu, apple_load(apple, ROW_ADDRESS));                                            \
    }

SCREEN_ROUTINE(home, text_home(apple); cpu->m6502.y = 0)
SCREEN_ROUTINE(clear_rest, text_clear_rest(apple); cpu->m6502.y = 0)
SCREEN_ROUTINE(clear_row, text_clear_row(apple, apple_load(apple, CURSOR_COLUMN)))
SCREEN_ROUTINE(clear_row_from_y, text_clear_row(apple, cpu->m6502.y))
SCREEN_ROUTINE(scroll, text_scroll(apple))
SCREEN_ROUTINE(up, text_up(apple))
SCREEN_ROUTINE(down, text_down(apple))
SCREEN_ROUTINE(left, text_left(apple))
SCREEN_ROUTINE(right, text_right(apple))
SCREEN_ROUTINE(new_line, text_return(apple))
SCREEN_ROUTINE(move_to_row, text_move_to_row(apple, cpu->a))
SCREEN_ROUTINE(find_cursor_row, text_find_row(apple, apple_load(apple, CURSOR_ROW)))
SCREEN_ROUTINE(find_row, text_find_row(apple, cpu->a))
SCREEN_ROUTINE(find_bare_row, apple_store_word(apple, ROW_ADDRESS, text_row_address(cpu->a)))
SCREEN_ROUTINE(set_window, text_reset_window(apple, cpu->a))
SCREEN_ROUTINE(set_text, apple->state.switches &= ~SHOWS_GRAPHICS; text_reset_window(apple, 0))
SCREEN_ROUTINE(set_whole_window, text_reset_window(apple, 0))
SCREEN_ROUTINE(reset_screen, apple->state.switches &= SHOWS_MIXED | SHOWS_80_COLUMNS;
               text_reset_window(apple, 0))
SCREEN_ROUTINE(set_graphics, lores_start(apple))

APPLE_ROUTINE(set_inverse) {
    apple_store(apple, INVERSE_MASK, 0x3F);
    return ERR_NONE;
}

APPLE_ROUTINE(set_normal) {
    apple_store(apple, INVERSE_MASK, 0xFF);
    return ERR_NONE;
}

APPLE_ROUTINE(use_screen) {
    return apple_select_slot(call, OUTPUT_HOOK, 0);
}

APPLE_ROUTINE(use_keyboard) {
    return apple_select_slot(call, INPUT_HOOK, 0);
}

APPLE_ROUTINE(use_slot_for_output) {
    return apple_select_slot(call, OUTPUT_HOOK, cpu->a % 16);
}

// Printing

BasicError apple_finish_printing(Call *call, Cpu *cpu, BasicError outcome) {
    const AppleState *state = &apple_of(call->machine)->state;
    if (!outcome && (state->queue_length > 0 || state->code_to_run))
        cpu->pc = QUEUE_ENTRY;
    return apple_spend(call->machine, outcome);
}

static BasicError print(Call *call, Cpu *cpu, const char *text) {
    BasicError outcome = ERR_NONE;
    for (; *text && !outcome; text++)
        outcome = apple_output(call, cpu->a = *text | HIGH_BIT);
    return apple_finish_printing(call, cpu, outcome);
}

APPLE_ROUTINE(print_character) {
    guint16 hook = apple_load_word(apple, OUTPUT_HOOK);
    m6502_give_a(cpu, cpu->a);
    if (!apple_is_own_code(call->machine, hook))
        return apple_finish_printing(call, cpu, apple_output(call, cpu->a));
    cpu->pc = hook;
    return ERR_NONE;
}

APPLE_ROUTINE(print_through_dos) {
    return apple_finish_printing(call, cpu, dos_output(call, cpu->a));
}

APPLE_ROUTINE(print_on_screen) {
    text_print(apple, cpu->a);
    return m6502_give_a(cpu, cpu->a >= CODE_BLANK ? cpu->a & apple_load(apple, INVERSE_MASK) : cpu->a);
}

APPLE_ROUTINE(put_on_screen) {
    text_put(apple, cpu->a);
    return ERR_NONE;
}

APPLE_ROUTINE(start_card) {
    return apple_select_slot(call, OUTPUT_HOOK, 3);
}

APPLE_ROUTINE(print_return) {
    return print(call, cpu, "\r");
}

APPLE_ROUTINE(clear_and_print_return) {
    return clear_row(call, cpu) ?: print_return(call, cpu);
}

APPLE_ROUTINE(print_bell) {
    return print(call, cpu, "\a");
}

APPLE_ROUTINE(print_err) {
    return print(call, cpu, "ERR\a");
}

static BasicError print_hex(Call *call, Cpu *cpu, int digits, guint number) {
    g_autofree char *text = g_strdup_printf("%0*X", digits, number);
    return print(call, cpu, text);
}

APPLE_ROUTINE(print_digit) {
    return print_hex(call, cpu, 1, cpu->a % 16);
}

APPLE_ROUTINE(print_byte) {
    return print_hex(call, cpu, 2, cpu->a);
}

APPLE_ROUTINE(print_x) {
    return print_hex(call, cpu, 2, cpu->m6502.x);
}

APPLE_ROUTINE(print_ax) {
    return print_hex(call, cpu, 4, cpu->a << 8 | cpu->m6502.x);
}

APPLE_ROUTINE(print_yx) {
    return print_hex(call, cpu, 4, m6502_xy(cpu));
}

APPLE_ROUTINE(print_blanks) {
    g_autofree char *blanks = g_strnfill(cpu->m6502.x ?: 256, ' ');
    cpu->m6502.x = 0;
    return print(call, cpu, blanks);
}

APPLE_ROUTINE(print_three_blanks) {
    cpu->m6502.x = 3;
    return print_blanks(call, cpu);
}

// Input, sound and time

APPLE_ROUTINE(read_key) {
    guint8 code = 0;
    TRY(apple_read_key(call, &code));
    cpu->m6502.y = apple_load(apple, CURSOR_COLUMN);
    return m6502_give_a(cpu, code);
}

APPLE_ROUTINE(read_keyboard) {
    guint8 code = 0;
    return apple_take_key(call->machine, &code) ? m6502_give_a(cpu, code)
                                                : call_wait(call, MACHINE_WANTS_KEY);
}

static BasicError give_line(Call *call, Cpu *cpu, bool prompts) {
    TRY(apple_read_line(call, prompts));
    cpu->m6502.x = call->machine->answer.length;
    m6502_give_a(cpu, CODE_RETURN);
    return apple_finish_printing(call, cpu, ERR_NONE);
}

APPLE_ROUTINE(read_line) {
    return give_line(call, cpu, false);
}

APPLE_ROUTINE(prompt_for_line) {
    return give_line(call, cpu, true);
}

APPLE_ROUTINE(prompt_on_new_line) {
    return (call->machine->answer.is_fresh ? ERR_NONE : apple_output(call, CODE_RETURN))
               ?: give_line(call, cpu, true);
}

APPLE_ROUTINE(read_paddle) {
    cpu->m6502.y = apple_read_paddle(call->machine, cpu->m6502.x);
    return ERR_NONE;
}

APPLE_ROUTINE(ring_bell) {
    apple->hardware.bells++;
    cpu->m6502.y = 0;
    return ERR_NONE;
}

APPLE_ROUTINE(ring_if_bell) {
    return cpu->a == CODE_BELL ? ring_bell(call, cpu) : ERR_NONE;
}

// Tunes are timed by it, so the cycles that any routine of ours costs are taken off.
APPLE_ROUTINE(delay) {
    int count = cpu->a ?: 256;
    processor_spend(call->machine, (5 * count * count + 27 * count + 14) / 2 - ROM_ROUTINE_CYCLES);
    m6502_set_flag(cpu, M6502_C, true);
    return m6502_give_a(cpu, 0);
}

// Lo-res

APPLE_ROUTINE(plot) {
    apple_store(apple, BLOCK_MASK, cpu->a % 2 ? 0xF0 : 0x0F);
    lores_fill(apple, cpu->m6502.y, cpu->m6502.y, cpu->a, cpu->a);
    return m6502_give_a(cpu, apple_load(apple, apple_load_word(apple, PEN_ROW_ADDRESS) + cpu->m6502.y));
}

// In the row of the last block.
APPLE_ROUTINE(plot_again) {
    guint16 address = apple_load_word(apple, PEN_ROW_ADDRESS) + cpu->m6502.y;
    guint8 mask = apple_load(apple, BLOCK_MASK);
    apple_store(apple, address,
                (apple_load(apple, address) & ~mask) | (apple_load(apple, BLOCK_COLOUR) & mask));
    return m6502_give_a(cpu, apple_load(apple, address));
}

APPLE_ROUTINE(plot_row) {
    guint8 last = MAX(cpu->m6502.y, apple_load(apple, LINE_END_COLUMN));
    lores_fill(apple, cpu->m6502.y, last, cpu->a, cpu->a);
    cpu->m6502.y = last;
    m6502_set_flag(cpu, M6502_C, true);
    return ERR_NONE;
}

APPLE_ROUTINE(plot_column) {
    guint8 last = MAX(cpu->a, apple_load(apple, LINE_END_ROW));
    lores_fill(apple, cpu->m6502.y, cpu->m6502.y, cpu->a, last);
    m6502_set_flag(cpu, M6502_C, true);
    return m6502_give_a(cpu, last);
}

APPLE_ROUTINE(clear_to_row) {
    lores_clear(apple, cpu->m6502.y);
    cpu->m6502.y = 0xFF;
    return ERR_NONE;
}

APPLE_ROUTINE(clear_blocks) {
    cpu->m6502.y = LAST_ROW;
    return clear_to_row(call, cpu);
}

APPLE_ROUTINE(clear_top_blocks) {
    cpu->m6502.y = 2 * MIXED_ROWS - 1;
    return clear_to_row(call, cpu);
}

APPLE_ROUTINE(find_block_row) {
    apple_store_word(apple, PEN_ROW_ADDRESS, text_row_address(cpu->a));
    return m6502_give_a(cpu, text_row_address(cpu->a));
}

APPLE_ROUTINE(set_colour) {
    lores_set_colour(apple, cpu->a);
    return m6502_give_a(cpu, apple_load(apple, BLOCK_COLOUR));
}

APPLE_ROUTINE(next_colour) {
    cpu->a = apple_load(apple, BLOCK_COLOUR) + 3;
    return set_colour(call, cpu);
}

APPLE_ROUTINE(read_block) {
    return m6502_give_a(cpu, lores_colour_at(apple, cpu->m6502.y, cpu->a));
}

// Memory and registers

APPLE_ROUTINE(next_address) {
    guint16 address = apple_load_word(apple, FIRST_ADDRESS);
    m6502_set_flag(cpu, M6502_C, address >= apple_load_word(apple, LAST_ADDRESS));
    apple_store_word(apple, FIRST_ADDRESS, address + 1);
    return ERR_NONE;
}

APPLE_ROUTINE(next_addresses) {
    apple_store_word(apple, TARGET_ADDRESS, apple_load_word(apple, TARGET_ADDRESS) + 1);
    return next_address(call, cpu);
}

// Upwards, a byte at a time, so an overlap repeats a pattern. It may overwrite its own addresses.
APPLE_ROUTINE(move_memory) {
    for (guint count = 0; count <= G_MAXUINT16; count++) {
        memory_poke(call->machine, apple_load_word(apple, TARGET_ADDRESS) + cpu->m6502.y,
                    memory_peek(call->machine, apple_load_word(apple, FIRST_ADDRESS) + cpu->m6502.y));
        apple->busy += 55;
        next_addresses(call, cpu);
        if (cpu->flags & M6502_C)
            break;
    }
    return ERR_NONE;
}

APPLE_ROUTINE(save_registers) {
    const guint8 registers[] = {cpu->a, cpu->m6502.x, cpu->m6502.y, cpu->flags | 0x30, cpu->sp};
    for (guint i = 0; i < sizeof registers; i++)
        apple_store(apple, SAVED_REGISTERS + i, registers[i]);
    return ERR_NONE;
}

APPLE_ROUTINE(restore_registers) {
    cpu->a = apple_load(apple, SAVED_REGISTERS);
    m6502_set_xy(cpu, apple_load_word(apple, SAVED_REGISTERS + 1));
    cpu->flags = apple_load(apple, SAVED_REGISTERS + 3) & ~M6502_B;
    return ERR_NONE;
}

// The original would show its registers and the monitor's prompt, and leave no sign of why.
APPLE_ROUTINE(stop_at_break) {
    cpu->pc = (apple_load(apple, STACK_PAGE + (guint8)(cpu->sp + 2)) |
               apple_load(apple, STACK_PAGE + (guint8)(cpu->sp + 3)) << 8) -
              2;
    return machine_code_refuse(call, "the code ran into BRK at $%04X (%u); perhaps nothing was loaded there",
                               cpu->pc, cpu->pc);
}

// The monitor's own commands, as far as listings POKE them into the input buffer to enter machine code:
// `300:A9 00 N D823G`, and `4000<2000.3FFFM`.
APPLE_ROUTINE(run_commands) {
    guint16 number = 0, next = 0;
    bool has_number = false;
    char mode = ' ';
    for (guint at = 0; at < RAM_PAGE_BYTES; at++) {
        char letter = (char)(apple_load(apple, INPUT_BUFFER + at) & ~HIGH_BIT);
        if (g_ascii_isxdigit(letter)) {
            number = (has_number ? number << 4 : 0) | g_ascii_xdigit_value(letter);
            has_number = true;
            continue;
        }
        if (has_number && mode == ':' && letter != ':')
            memory_poke(call->machine, next++, number);
        else if (has_number)
            apple_store_word(apple,
                             letter == '<' ? TARGET_ADDRESS
                             : mode == '.' ? LAST_ADDRESS
                                           : FIRST_ADDRESS,
                             next = number);
        has_number = false;
        mode = letter == ' ' ? mode : letter;
        cpu->m6502.y = 0;
        TRY(letter == 'M' ? move_memory(call, cpu) : ERR_NONE);
        if (letter == 'G') {
            cpu->pc = number;
            return ERR_NONE;
        }
        if (!letter || !strchr(" :.<NM", letter))
            break;
    }
    return machine_code_refuse(call, "typein supports only the monitor's commands that store, move and go");
}

APPLE_ROUTINE(connect_dos) {
    dos_connect(apple);
    return ERR_NONE;
}

APPLE_ROUTINE(show_catalog) {
    return apple_finish_printing(call, cpu, dos_show_catalog(call));
}

// It holds the slot and the drive that were last used.
APPLE_ROUTINE(find_sector_block) {
    cpu->m6502.y = SECTOR_BLOCK & 0xFF;
    return m6502_give_a(cpu, SECTOR_BLOCK >> 8);
}

// Programs that relocate code ask how many bytes follow the opcode in A.
APPLE_ROUTINE(measure_instruction) {
    guint8 mode = cpu->a & 0x1F;
    bool is_long = cpu->a == 0x20 || (mode & 0x0C) == 0x0C || mode == 0x19;
    bool is_bare = (mode & 0x0D) == 0x08 || (mode == 0 && cpu->a < 0x80);
    apple_store(apple, OPERAND_LENGTH, is_long ? 2 : !is_bare);
    return ERR_NONE;
}

APPLE_ROUTINE(save_stack_pointer) {
    cpu->m6502.x = cpu->sp;
    apple_store(apple, SAVED_REGISTERS + 4, cpu->sp);
    return ERR_NONE;
}

APPLE_ROUTINE(use_sectors) {
    call->machine->failure.unsupported = UNSUPPORTED_DRIVE;
    return call_fail(call, ERR_ADVANCED_FEATURE,
                     "typein does not support DOS's routines for sectors and files");
}

const RomRoutine apple_monitor_routines[] = {
    {0xFDED, "COUT", print_character},
    {0xFDF0, "COUT1", print_on_screen},
    {0xFCA8, "WAIT", delay},
    {0xF800, "PLOT", plot},
    {0xF864, "SETCOL", set_colour},
    {QUEUE_ENTRY, "output hook", apple_hand_over},
    {0xF80E, "PLOT1", plot_again},
    {0xF819, "HLINE", plot_row},
    {0xF828, "VLINE", plot_column},
    {0xF832, "CLRSCR", clear_blocks},
    {0xF836, "CLRTOP", clear_top_blocks},
    {0xF838, "CLRSC2", clear_to_row},
    {0xF847, "GBASCALC", find_block_row},
    {0xF85F, "NXTCOL", next_colour},
    {0xF871, "SCRN", read_block},
    {0xF940, "PRNTYX", print_yx},
    {0xF941, "PRNTAX", print_ax},
    {0xF944, "PRNTX", print_x},
    {0xF948, "PRBLNK", print_three_blanks},
    {0xF94A, "PRBL2", print_blanks},
    {0xFA40, "IRQ", stop_at_break},
    {0xFA62, "RESET", rom_end},
    {0xFAA6, "PWRUP", rom_end},
    {0xFB1E, "PREAD", read_paddle},
    {0xFB2F, "INIT", reset_screen},
    {0xFB39, "SETTXT", set_text},
    {0xFB40, "SETGR", set_graphics},
    {0xFB3C, "SETTXT2", set_whole_window},
    {0xFB4B, "SETWND", set_window},
    {0xFB5B, "TABV", move_to_row},
    {0xFB6F, "SETPWRC", rom_nothing},
    {0xFBC1, "BASCALC", find_bare_row},
    {0xFBD9, "BELL1", ring_if_bell},
    {0xFBDD, "BELL1", ring_bell},
    {0xFBE2, "BELL2", ring_bell},
    {0xFBE4, "BELL2", ring_bell},
    {0xFBF0, "STORADV", put_on_screen},
    {0xFBF4, "ADVANCE", right},
    {0xFBFD, "VIDOUT", put_on_screen},
    {0xFC10, "BS", left},
    {0xFC1A, "UP", up},
    {0xFC22, "VTAB", find_cursor_row},
    {0xFC24, "VTABZ", find_row},
    {0xFC42, "CLREOP", clear_rest},
    {0xFC58, "HOME", home},
    {0xFC62, "CR", new_line},
    {0xFC66, "LF", down},
    {0xFC70, "SCROLL", scroll},
    {0xFC9C, "CLREOL", clear_row},
    {0xFC9E, "CLEOLZ", clear_row_from_y},
    {0xFCB4, "NXTA4", next_addresses},
    {0xFCBA, "NXTA1", next_address},
    {0xFD0C, "RDKEY", read_key},
    {KEYBOARD_INPUT, "KEYIN", read_keyboard},
    {0xFD35, "RDCHAR", read_key},
    {0xFD67, "GETLNZ", prompt_on_new_line},
    {0xFD6A, "GETLN", prompt_for_line},
    {0xFD6F, "GETLN1", read_line},
    {0xFD75, "NXTCHAR", read_line},
    {0xFD8B, "CROUT1", clear_and_print_return},
    {0xFD8E, "CROUT", print_return},
    {0xFDDA, "PRBYTE", print_byte},
    {0xFDE3, "PRHEX", print_digit},
    {0xFDF6, "COUTZ", put_on_screen},
    {0xFE1F, "IDROUTINE", rom_nothing},
    {0xFE2C, "MOVE", move_memory},
    {0xFE80, "SETINV", set_inverse},
    {0xFE84, "SETNORM", set_normal},
    {0xFE89, "SETKBD", use_keyboard},
    {0xFE93, "SETVID", use_screen},
    {0xFE95, "OUTPORT", use_slot_for_output},
    {0xFF2D, "PRERR", print_err},
    {0xFF3A, "BELL", print_bell},
    {0xFF3F, "RESTORE", restore_registers},
    {0xFF4A, "SAVE", save_registers},
    {0xFF58, "IORTS", rom_nothing},
    {0xFF59, "OLDRST", rom_end},
    {0xFF65, "MON", rom_end},
    {0xFF69, "MONZ", rom_end},
    {0xFF70, "monitor commands", run_commands},
    {0xC300, "80 columns", start_card},
    {0xC600, "boot", rom_end},
    {0x9D84, "DOS cold start", rom_end},
    {0x9DBF, "DOS warm start", rom_end},
    {DOS_INPUT, "DOS input", read_key},
    {DOS_OUTPUT, "DOS output", print_through_dos},
    {0xA56E, "CATALOG", show_catalog},
    {0xA851, "connect DOS", connect_dos},
    {0xF88E, "INSDS2", measure_instruction},
    {0xFF54, "SAVE2", save_stack_pointer},
    {0xAAC1, "find the sector block", find_sector_block},
    {0xAAFD, "file manager", use_sectors},
    {0xB7B5, "RWTS", use_sectors},
    {0xBD00, "RWTS", use_sectors},
    {0},
};
