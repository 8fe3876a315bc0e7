// EXEC and USR, the entry points of the ROM, and the 60 Hz interrupt.
#include "interp/families/coco/state.h"

enum {
    // BASIC's two routines in RAM, for its text
    ADVANCE_TEXT = 0x9F,
    LOOK_AT_TEXT = 0xA5,

    IS_STRING = 6,
    ACCUMULATOR = 0x4F,
    DESCRIPTOR_WORD = ACCUMULATOR + 3,

    STATEMENT_LOOP = 0xAD9E,
    STATEMENT_END = 0xADC4,
    SCRATCH = SPARE_RAM,
    STACK = PORTS - 1,
};

// The key is left for INKEY$.
static BasicError pause_for_key(Call *call, Cpu *cpu) {
    TRY(m68_wait_for_key(call, cpu));
    memory_poke(call->machine, PENDING_KEY, cpu->a);
    return ERR_NONE;
}

// Unlike the routine behind the hook, it does not bring back the text.
static BasicError print_on_screen(Call *call, Cpu *cpu) {
    mc6847_write(call->machine->hardware, (Text){(const char *)&cpu->a, 1});
    return ERR_NONE;
}

static BasicError show_text(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    coco_show_text(coco_of(call->machine));
    return ERR_NONE;
}

static BasicError show_graphics(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    coco_show_graphics(call->machine);
    return ERR_NONE;
}

static BasicError choose_screen(Call *call, Cpu *cpu) {
    return cpu->flags & M68_Z ? show_text(call, cpu) : show_graphics(call, cpu);
}

static BasicError fill_graphics(Call *call, Cpu *cpu) {
    coco_clear_graphics(call->machine, coco_pattern(cpu->m68.b));
    return ERR_NONE;
}

static BasicError clear_graphics(Call *call, Cpu *cpu) {
    cpu->m68.b = settings_of(call->machine)[BACKGROUND];
    return fill_graphics(call, cpu);
}

// Inside PCLEAR, past its check that there is at least one page.
static BasicError move_program(Call *call, Cpu *cpu) {
    Machine *machine = call->machine;
    int size = setting_word(machine, COCO_PROGRAM_END_POINTER) - coco_of(machine)->state.program_start;
    if (machine->processor.activity != PROCESSOR_IN_CALL || call->site->statement->kind != STMT_COMMAND ||
        cpu->m68.y <= COCO_FIRST_PAGE || cpu->m68.y + size >= setting_word(machine, STRING_SPACE_WORD))
        return m68_illegal_call(call, cpu);
    coco_move_program(machine, cpu->m68.y);
    machine_clear(machine);
    return call_jump(call, machine->statement + 1);
}

static BasicError sound(Call *call, Cpu *cpu) {
    coco_tone(call->machine, cpu->m68.b);
    return ERR_NONE;
}

static BasicError read_sticks(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    coco_read_sticks(call->machine);
    return ERR_NONE;
}

static BasicError copy_bytes(Call *call, Cpu *cpu) {
    do
        memory_poke(call->machine, cpu->m68.u++, memory_peek(call->machine, cpu->m68.x++));
    while (--cpu->m68.b);
    return ERR_NONE;
}

static BasicError to_address(Call *call, Cpu *cpu) {
    TRY(m68_need_number(call, cpu) ?: m68_to_long(call, cpu));
    cpu->m68.x = m68_load_word(call->machine, DESCRIPTOR_WORD);
    return m68_load_word(call->machine, ACCUMULATOR + 1) ? m68_illegal_call(call, cpu) : ERR_NONE;
}

// For what acts on nothing here, such as the switch between the tape's sound and the converter's.
static BasicError do_nothing(G_GNUC_UNUSED Call *call, G_GNUC_UNUSED Cpu *cpu) {
    return ERR_NONE;
}

// TIMER goes by the clock, so only the RTI is left to do.
static BasicError end_interrupt(Call *call, Cpu *cpu) {
    guint8 *bytes[] = {&cpu->flags, &cpu->a, &cpu->m68.b, &cpu->m68.dp};
    guint16 *words[] = {&cpu->m68.x, &cpu->m68.y, &cpu->m68.u, &cpu->pc};
    for (guint i = 0; i < G_N_ELEMENTS(bytes); i++)
        *bytes[i] = memory_peek(call->machine, cpu->sp++);
    for (guint i = 0; i < G_N_ELEMENTS(words); i++, cpu->sp += 2)
        *words[i] = m68_load_word(call->machine, cpu->sp);
    return ERR_NONE;
}

static const RomRoutine routines[] = {
    {ADVANCE_TEXT, "next character of the text", m68_advance_text},
    {LOOK_AT_TEXT, "this character of the text", m68_look_at_text},
    {CLOCK_INTERRUPT, "end the interrupt", end_interrupt},
    {0x8952, "end the interrupt", end_interrupt},
    {0x8955, "end the interrupt", end_interrupt},
    {0x9536, "fill the graphics with colour B", fill_graphics},
    {0x9542, "clear the graphics", clear_graphics},
    {0x95AA, "show text or graphics", choose_screen},
    {0x95AC, "show text", show_text},
    {0x95CF, "show graphics", show_graphics},
    {0x96A3, "move the program to Y", move_program},
    {0x96A5, "move the program to Y", move_program},
    {0xA027, "reset", m68_end},
    {0xA171, "wait for a key", m68_wait_for_key},
    {0xA176, "wait for a key", m68_wait_for_key},
    {0xA1B1, "wait for a key", m68_wait_for_key},
    {0xA1C1, "poll the keys", m68_poll_key},
    {0xA1CB, "poll the keys", m68_poll_key},
    {0xA282, "print A", m68_print_character},
    {0xA30A, "print A on the text screen", print_on_screen},
    {0xA59A, "copy B bytes from X to U", copy_bytes},
    {0xA70B, "read a block from tape", m68_use_tape},
    {0xA77C, "find a tape's leader", m68_use_tape},
    {0xA7CA, "start the tape", do_nothing},
    {0xA7D3, "delay by X", m68_delay},
    {0xA7D8, "write a tape's leader", m68_use_tape},
    {0xA7E9, "stop the tape", do_nothing},
    {0xA7F4, "write a block on tape", m68_use_tape},
    {0xA928, "clear the screen", m68_clear_screen},
    {0xA92A, "fill the screen with B", m68_fill_screen},
    {0xA92D, "fill the screen from X with B", m68_fill_from},
    {0xA951, "sound for time B", sound},
    {0xA974, "turn sound off", do_nothing},
    {0xA976, "turn sound on", do_nothing},
    {0xA9A2, "choose the source of sound", do_nothing},
    {0xA9B3, "end the interrupt", end_interrupt},
    {0xA9DE, "read the joysticks", read_sticks},
    {0xAC73, "back to the prompt", m68_end},
    {STATEMENT_LOOP, "go on with BASIC", machine_code_return},
    {0xADEB, "check for BREAK", do_nothing},
    {0xADFB, "wait for a key, and keep it for INKEY$", pause_for_key},
    {0xB141, "read a number", m68_read_number},
    {0xB143, "require a number", m68_need_number},
    {0xB156, "read an expression", m68_evaluate},
    {0xB26D, "skip a comma", m68_skip_comma},
    {0xB277, "SN error", m68_syntax_error},
    {0xB3E6, "read an integer into D", m68_read_integer},
    {0xB3ED, "number to D", m68_to_integer},
    {ILLEGAL_CALL_ROUTINE, "FC error", m68_illegal_call},
    {0xB4F3, "B to number", m68_from_byte},
    {0xB4F4, "D to number", m68_from_integer},
    {0xB654, "string to B and X", m68_locate_string},
    {0xB657, "string to B and X", m68_locate_string},
    {0xB709, "skip a character, and read a byte into B", m68_advance_and_read_byte},
    {0xB70B, "read a byte into B", m68_read_byte},
    {0xB738, "skip a comma, and read a byte into B", m68_read_next_byte},
    {0xB73D, "read an address into X", m68_read_address},
    {0xB740, "number to X", to_address},
    {0xB958, "print a return", m68_print_return},
    {0xB99C, "print the text after X", m68_print_text_at},
    {0xB9AC, "print a space", m68_print_space},
    {0xB9B1, "print A", m68_print_character},
    {0xB9B9, "subtract from the number at X", m68_subtract},
    {0xB9C2, "add the number at X", m68_add},
    {0xBACA, "multiply by the number at X", m68_multiply},
    {0xBB8F, "divide into the number at X", m68_divide},
    {0xBC14, "load the number at X", m68_fetch_number},
    {0xBC35, "store the number at X", m68_store_number},
    {0xBC7C, "signed B to number", m68_from_signed_byte},
    {0xBCC8, "number to 32 bits", m68_to_long},
    {0xBDCC, "print D", m68_print_word},
    {0},
};

static bool is_rom(G_GNUC_UNUSED const Machine *machine, guint16 address) {
    return within(address, COCO_ROM_START, SPARE_RAM - 1) || address >= PORTS || address == ADVANCE_TEXT ||
           address == LOOK_AT_TEXT;
}

// A listing POKEs the jump a byte at a time, so an address in ROM is taken for one that is half changed.
void coco_plan_interrupt(Machine *machine) {
    bool is_hooked = settings_of(machine)[INTERRUPT_JUMP] == JUMP_OPCODE &&
                     setting_word(machine, INTERRUPT_JUMP + 1) < COCO_ROM_START;
    machine->processor.interrupt_due =
        is_hooked ? (machine->clock / FRAME_MICROSECONDS + 1) * FRAME_MICROSECONDS : NO_INTERRUPT;
}

static void take_interrupt(Machine *machine) {
    if (processor_interrupt(machine, CPU_IRQ) || !machine_in_machine_code(machine))
        coco_plan_interrupt(machine);
}

const M68Basic coco_basic = {
    {CPU_6809, COCO_HERTZ, STACK, STATEMENT_END, routines, is_rom, take_interrupt},
    .is_string = IS_STRING,
    .accumulator = ACCUMULATOR,
    .exec_pointer = EXEC_WORD,
    .scratch = SCRATCH,
};

// USR

static guint16 usr_entry(const Call *call) {
    return setting_word(call->machine, USR_TABLE_WORD) + 2 * machine_code_usr_number(call);
}

static BasicError define_function(Call *call) {
    int address = take_listed(call, 0);
    if (!call->error)
        m68_store_word(call->machine, usr_entry(call), address);
    return call->error;
}

// The code gets a variable's own descriptor, and so may change it.
static BasicError pass_argument(Call *call, Cpu *cpu) {
    Machine *machine = call->machine;
    TRY(m68_pass_value(call, cpu));
    bool is_variable = call->site->expression->operands.items[0]->kind == EXPR_VARIABLE;
    int descriptor = is_text(call, 0) && is_variable
                         ? memory_address_of(machine, (ValuePlace){call->site->arguments[0].slot, NO_CELL})
                         : NO_ADDRESS;
    if (descriptor != NO_ADDRESS)
        m68_store_word(machine, DESCRIPTOR_WORD, descriptor);
    cpu->m68.x = is_text(call, 0) ? m68_load_word(machine, DESCRIPTOR_WORD) : ACCUMULATOR;
    cpu->m68.b = is_text(call, 0) ? take_text(call, 0).length : cpu->m68.b;
    return m68_give_a(cpu, settings_of(machine)[IS_STRING]);
}

static BasicError take_result(Call *call, Cpu *cpu) {
    if (!settings_of(call->machine)[IS_STRING])
        return is_text(call, 0) ? ERR_TYPE_MISMATCH : m68_take_result(call, cpu);
    TRY(is_text(call, 0) ? m68_locate_string(call, cpu) : ERR_TYPE_MISMATCH);
    char bytes[STRING_LIMIT];
    for (guint i = 0; i < cpu->m68.b; i++)
        bytes[i] = (char)memory_peek(call->machine, cpu->m68.x + i);
    return give_text(call, (Text){bytes, cpu->m68.b});
}

static BasicError call_function(Call *call) {
    guint16 address = m68_load_word(call->machine, usr_entry(call));
    return machine_code_call(call, address, &(CallingConvention){pass_argument, take_result});
}

const Builtin coco_rom_builtins[] = {
    {COMMAND(DEF_USR) = define_function},
    {COMMAND(EXEC) = m68_call_code},
    {FUNCTION(USR) = call_function},
    {0},
};
