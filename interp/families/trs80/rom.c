// USR, and what stands behind the ROM's entry points that machine code calls.
//
// The value in hand lies in RAM as it does on the machine: its size at TRS80_VALUE_TYPE, and its bytes in the
// accumulator. So code may read and write it directly.
#include "grammars/number/convert.h"
#include "interp/builtins/machine_code.h"
#include "interp/families/trs80/state.h"
#include "interp/state/inspect.h"

enum {
    HERTZ = 1774080,
    ROM_END = 0x3000,
    USR_RETURN = 0x0890,
    PRINTER_BLOCK = 0x4025, // its kind, and then its driver
    DOS_EXIT = 0x402D,
    TEMPORARY_STRING = 0x40B5, // a descriptor
    NUMBER_BUFFER = 0x4130,
    LINE_BUFFER = 0x41E8,
    LINE_LIMIT = 240,
    STACK = 0x42E6, // not at the top of memory, where code lies that MEMORY SIZE would have protected
    STRING_SIZE = 3,
    DELAY_CYCLES = 26,
};

static void poke_word(Machine *machine, guint16 address, guint16 word) {
    memory_poke(machine, address, word);
    memory_poke(machine, address + 1, word >> 8);
}

static void poke_text(Machine *machine, guint16 address, Text text, guint8 end) {
    for (size_t i = 0; i < text.length; i++)
        memory_poke(machine, address++, text.bytes[i]);
    memory_poke(machine, address, end);
}

static guint16 pop(Machine *machine, Cpu *cpu) {
    cpu->sp += 2;
    return trs80_peek_word(machine, cpu->sp - 2);
}

static void set_flags(Cpu *cpu, bool is_zero, bool has_carry) {
    cpu->flags = (is_zero ? Z80_Z : 0) | (has_carry ? Z80_C : 0);
}

// The accumulator

static guint16 start_of_value(size_t size) {
    return TRS80_ACCUMULATOR - (size == NUMBER_MAX_BYTES ? 4 : 0);
}

static void store_number(Machine *machine, Number number) {
    guint8 bytes[NUMBER_MAX_BYTES];
    size_t size = number_to_bytes(TRS80_NUMBERS, number, bytes);
    memory_poke(machine, TRS80_VALUE_TYPE, size);
    for (size_t i = 0; i < size; i++)
        memory_poke(machine, start_of_value(size) + i, bytes[i]);
}

static BasicError fetch_number(Call *call, Number *number) {
    guint8 size = memory_peek(call->machine, TRS80_VALUE_TYPE), bytes[NUMBER_MAX_BYTES];
    for (size_t i = 0; i < NUMBER_MAX_BYTES; i++)
        bytes[i] = memory_peek(call->machine, start_of_value(size) + i);
    *number = number_from_bytes(TRS80_NUMBERS,
                                size == 2   ? TYPE_INTEGER
                                : size == 4 ? TYPE_SINGLE
                                            : TYPE_DOUBLE,
                                bytes);
    return size == STRING_SIZE ? call_fail(call, ERR_TYPE_MISMATCH, "the code wants a number") : ERR_NONE;
}

static BasicError return_integer(Call *call, Cpu *cpu) {
    store_number(call->machine, number_of_integer((gint16)cpu->z80.hl));
    cpu->a = 2;
    return ERR_NONE;
}

static BasicError get_integer(Call *call, Cpu *cpu) {
    Number number;
    int whole = 0;
    TRY(fetch_number(call, &number) ?: number_to_integer(TRS80_NUMBERS, number, &whole));
    cpu->z80.hl = whole;
    return return_integer(call, cpu);
}

static BasicError mark_integer(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    memory_poke(call->machine, TRS80_VALUE_TYPE, 2);
    return ERR_NONE;
}

static BasicError make_single(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    Number number;
    TRY(fetch_number(call, &number) ?: number_convert(number, TYPE_SINGLE, &number));
    store_number(call->machine, number);
    return ERR_NONE;
}

static BasicError test_type(Call *call, Cpu *cpu) {
    guint8 size = memory_peek(call->machine, TRS80_VALUE_TYPE);
    cpu->a = size - STRING_SIZE;
    set_flags(cpu, size == STRING_SIZE, size < NUMBER_MAX_BYTES);
    cpu->flags |= size < STRING_SIZE ? Z80_S : 0;
    return ERR_NONE;
}

// DE with HL. A result that is an integer is left in HL too.
static BasicError calculate(Call *call, Cpu *cpu,
                            BasicError (*operation)(NumberSystem, Number, Number, Number *)) {
    Number result;
    TRY(operation(TRS80_NUMBERS, number_of_integer((gint16)cpu->z80.de),
                  number_of_integer((gint16)cpu->z80.hl), &result));
    store_number(call->machine, result);
    if (result.type == TYPE_INTEGER)
        cpu->z80.hl = (int)result.value;
    return ERR_NONE;
}

static BasicError add(Call *call, Cpu *cpu) {
    return calculate(call, cpu, number_add);
}

static BasicError subtract(Call *call, Cpu *cpu) {
    return calculate(call, cpu, number_subtract);
}

static BasicError multiply(Call *call, Cpu *cpu) {
    return calculate(call, cpu, number_multiply);
}

static BasicError divide(Call *call, Cpu *cpu) {
    return calculate(call, cpu, number_divide);
}

static BasicError random_number(Call *call, Cpu *cpu) {
    TRY(get_integer(call, cpu));
    if ((gint16)cpu->z80.hl < 0)
        return ERR_ILLEGAL_FUNCTION_CALL;
    store_number(call->machine, number_of_single(random_next(&call->machine->random, cpu->z80.hl)));
    return ERR_NONE;
}

static BasicError reseed(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    trs80_reseed(call->machine);
    return ERR_NONE;
}

static BasicError spell_number(Call *call, Cpu *cpu) {
    Number number;
    char digits[NUMBER_TEXT_SIZE];
    TRY(fetch_number(call, &number));
    number_print(TRS80_NUMBERS, number, digits);
    poke_text(call->machine, NUMBER_BUFFER, text_of(digits), 0);
    cpu->z80.hl = NUMBER_BUFFER;
    return ERR_NONE;
}

// Output

static BasicError display(Call *call, Cpu *cpu) {
    trs80_display(call->machine->hardware, cpu->a);
    return ERR_NONE;
}

static BasicError print_character(Call *call, Cpu *cpu) {
    machine_write(call->machine, (Text){(const char *)&cpu->a, 1});
    return ERR_NONE;
}

static BasicError print_on_paper(Call *call, Cpu *cpu) {
    printer_write(&call->machine->printer, UNLIMITED_WIDTH, cpu->a);
    return ERR_NONE;
}

static BasicError drive_screen(Call *call, Cpu *cpu) {
    cpu->a = cpu->z80.bc;
    return display(call, cpu);
}

static BasicError drive_printer(Call *call, Cpu *cpu) {
    cpu->a = cpu->z80.bc;
    return print_on_paper(call, cpu);
}

static BasicError clear_screen(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    machine_write(call->machine, (Text){(const char[]){CODE_HOME, CODE_ERASE_SCREEN}, 2});
    return ERR_NONE;
}

static BasicError newline(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    hardware_newline(call->machine->hardware);
    return ERR_NONE;
}

static void print_until(Machine *machine, guint16 *address, char end) {
    for (int i = 0; i < STRING_LIMIT; i++, ++*address) {
        char byte = (char)memory_peek(machine, *address);
        if (!byte || byte == end)
            return;
        machine_write(machine, (Text){&byte, 1});
    }
}

static BasicError print_string(Call *call, Cpu *cpu) {
    print_until(call->machine, &(guint16){cpu->z80.hl}, '"');
    return ERR_NONE;
}

static BasicError print_line(Call *call, Cpu *cpu) {
    print_until(call->machine, &cpu->z80.hl, 0);
    return ERR_NONE;
}

static BasicError print_number(Call *call, Cpu *cpu) {
    g_autofree char *digits = g_strdup_printf("%u", cpu->z80.hl);
    machine_write(call->machine, text_of(digits));
    return return_integer(call, cpu);
}

// The end of SET, RESET and POINT. The row is in A, and the column and then which of them on the stack.
static BasicError plot(Call *call, Cpu *cpu) {
    int x = pop(call->machine, cpu) >> 8, y = cpu->a;
    guint8 action = pop(call->machine, cpu) >> 8;
    if (x >= 2 * COLUMNS || y >= 3 * ROWS)
        return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "the code has asked for a block off the screen");
    if (action == 0)
        store_number(call->machine, number_of_integer(-trs80_block_is_on(devices_of(call->machine), x, y)));
    else
        trs80_set_block(devices_of(call->machine), x, y, action >= 0x80);
    return ERR_NONE;
}

// The bits of H are kept and those of L set.
static BasicError set_port(Call *call, Cpu *cpu) {
    Devices *devices = devices_of(call->machine);
    cpu->a = devices->mode = (devices->mode & cpu->z80.hl >> 8) | cpu->z80.hl;
    trs80_write_port(call->machine, CASSETTE_PORT, devices->mode);
    return ERR_NONE;
}

// Input

static BasicError poll_key(Call *call, Cpu *cpu) {
    cpu->a = key_character(machine_next_key(call->machine));
    set_flags(cpu, cpu->a == 0, false);
    return ERR_NONE;
}

static BasicError wait_for_key(Call *call, Cpu *cpu) {
    do {
        if (keyboard_is_empty(&call->machine->keyboard))
            return call_wait(call, MACHINE_WANTS_KEY);
        poll_key(call, cpu);
    } while (cpu->a == 0);
    return ERR_NONE;
}

static BasicError read_into(Call *call, Cpu *cpu, guint16 buffer, guint limit, guint8 end) {
    Answer *answer = &call->machine->answer;
    if (!answer->is_fresh)
        return call_wait(call, MACHINE_WANTS_ANSWER);
    answer->is_fresh = false;
    answer->position = answer->length;
    guint length = MIN(answer->length, limit);
    poke_text(call->machine, buffer, (Text){answer->bytes, length}, end);
    cpu->z80.bc = length << 8 | limit;
    set_flags(cpu, false, false);
    return ERR_NONE;
}

static BasicError read_line(Call *call, Cpu *cpu) {
    return read_into(call, cpu, cpu->z80.hl, cpu->z80.bc >> 8, '\r');
}

static BasicError read_answer(Call *call, Cpu *cpu) {
    cpu->z80.hl = LINE_BUFFER - 1;
    return read_into(call, cpu, LINE_BUFFER, LINE_LIMIT, 0);
}

static BasicError ask(Call *call, Cpu *cpu) {
    if (!call->machine->answer.is_fresh)
        machine_write(call->machine, text_of("? "));
    return read_answer(call, cpu);
}

// The rest

static BasicError delay(Call *call, Cpu *cpu) {
    processor_spend(call->machine, (cpu->z80.bc ?: 0x10000) * DELAY_CYCLES);
    cpu->z80.bc = cpu->a = 0;
    set_flags(cpu, true, false);
    return ERR_NONE;
}

static BasicError compare_pairs(G_GNUC_UNUSED Call *call, Cpu *cpu) {
    set_flags(cpu, cpu->z80.hl == cpu->z80.de, cpu->z80.hl < cpu->z80.de);
    return ERR_NONE;
}

static BasicError next_character(Call *call, Cpu *cpu) {
    for (int i = 0; i <= STRING_LIMIT && (i == 0 || cpu->a == ' ' || cpu->a == '\t' || cpu->a == '\n'); i++)
        cpu->a = memory_peek(call->machine, ++cpu->z80.hl);
    set_flags(cpu, cpu->a == 0 || cpu->a == ':', g_ascii_isdigit(cpu->a));
    return ERR_NONE;
}

static BasicError do_nothing(G_GNUC_UNUSED Call *call, G_GNUC_UNUSED Cpu *cpu) {
    return ERR_NONE;
}

static BasicError end_run(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    return call_end(call);
}

static BasicError raise_error(Call *call, Cpu *cpu) {
    int number = (guint8)cpu->z80.de / 2 + 1;
    return call_fail(call, trs80_error_numbered(call->machine->dialect, number),
                     "the code raised this error");
}

static BasicError refuse_call(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "USR has no address, or its code has refused the call");
}

static const RomRoutine routines[] = {
    {0x0000, "restart", end_run},
    {0x0010, "next character", next_character},
    {0x0018, "compare HL with DE", compare_pairs},
    {0x0020, "test the type", test_type},
    {0x002B, "poll the keyboard", poll_key},
    {0x0033, "display A", display},
    {0x003B, "print A on paper", print_on_paper},
    {0x0040, "read a line", read_line},
    {0x0049, "wait for a key", wait_for_key},
    {0x0060, "delay", delay},
    {0x0066, "reset", end_run},
    {0x0072, "back to BASIC", end_run},
    {0x0150, "set, reset or test a block", plot},
    {0x01C9, "clear the screen", clear_screen},
    {0x01D3, "RANDOM", reseed},
    {0x01F8, "stop the tape", do_nothing},
    {0x0212, "start the tape", do_nothing},
    {0x0215, "start the tape", do_nothing},
    {0x0221, "change port 255", set_port},
    {0x032A, "print A", print_character},
    {0x033A, "print A", print_character},
    {0x0358, "poll the keyboard", poll_key},
    {0x035B, "poll the keyboard", poll_key},
    {0x0361, "read an answer", read_answer},
    {0x039C, "print A on paper", print_on_paper},
    {0x03E3, "poll the keyboard", poll_key},
    {SCREEN_DRIVER, "display C", drive_screen},
    {PRINTER_DRIVER, "print C on paper", drive_printer},
    {0x05D9, "read a line", read_line},
    {0x06CC, "back to BASIC", end_run},
    {0x0A7F, "argument to HL", get_integer},
    {0x0A9A, "return HL", return_integer},
    {0x0A9D, "mark as an integer", mark_integer},
    {0x0AB1, "CSNG", make_single},
    {0x0BC7, "DE - HL", subtract},
    {0x0BD2, "DE + HL", add},
    {0x0BF2, "DE * HL", multiply},
    {0x0FAF, "print HL", print_number},
    {0x0FBD, "spell a number", spell_number},
    {0x14C9, "RND", random_number},
    {0x19A2, "raise error E", raise_error},
    {0x1A19, "back to BASIC", end_run},
    {0x1BB3, "ask for an answer", ask},
    {0x1C90, "compare HL with DE", compare_pairs},
    {0x1D78, "next character", next_character},
    {ILLEGAL_CALL_ROUTINE, "illegal function call", refuse_call},
    {0x20FE, "new line", newline},
    {0x2490, "DE / HL", divide},
    {0x25D9, "test the type", test_type},
    {0x28A7, "print the text at HL", print_string},
    {0x2B75, "print the line at HL", print_line},
    {DOS_EXIT, "leave BASIC", end_run},
    {0},
};

// The disk system lies between the ROM's work area and the program, and we have it no more than the ROM.
static bool is_rom(const Machine *machine, guint16 address) {
    return address < ROM_END || address == DOS_EXIT ||
           (has_disk(machine) && within(address, 0x4400, 0x51FF) &&
            !ram_page(&machine->hardware->ram, address));
}

const ProcessorClass *trs80_processor(G_GNUC_UNUSED const Hardware *hardware) {
    static const ProcessorClass z80 = {CPU_Z80, HERTZ, STACK, USR_RETURN, routines, is_rom};
    return &z80;
}

// USR

// The address of its descriptor. One that is no variable is copied to where the ROM keeps such things.
static guint16 pass_string(Call *call) {
    Machine *machine = call->machine;
    ValuePlace place = {call->site->arguments[0].slot, NO_CELL};
    int address =
        workspace_holds(&machine->workspace, place) ? memory_address_of(machine, place) : NO_ADDRESS;
    if (address != NO_ADDRESS)
        return address;
    Text text = take_text(call, 0);
    guint16 room = trs80_heap(machine).top - STRING_LIMIT;
    poke_text(machine, room, text, 0);
    memory_poke(machine, TEMPORARY_STRING, text.length);
    poke_word(machine, TEMPORARY_STRING + 1, room);
    return TEMPORARY_STRING;
}

static BasicError pass_argument(Call *call, Cpu *cpu) {
    if (is_text(call, 0)) {
        cpu->z80.de = pass_string(call);
        poke_word(call->machine, TRS80_ACCUMULATOR, cpu->z80.de);
        memory_poke(call->machine, TRS80_VALUE_TYPE, STRING_SIZE);
    } else {
        store_number(call->machine, take_number(call, 0));
    }
    cpu->a = memory_peek(call->machine, TRS80_VALUE_TYPE);
    cpu->z80.hl = has_disk(call->machine) ? TRS80_ACCUMULATOR : cpu->pc;
    return call->error;
}

static BasicError give_result(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    if (is_text(call, 0))
        return give_text(call, take_text(call, 0));
    Number number;
    return fetch_number(call, &number) ?: give_number(call, number);
}

static guint16 *usr_address(const Call *call) {
    return &devices_of(call->machine)->usr[machine_code_usr_number(call)];
}

BasicError trs80_call_usr(Call *call) {
    static const CallingConvention convention = {pass_argument, give_result};
    guint16 address = *usr_address(call);
    return machine_code_call(call, address ?: trs80_peek_word(call->machine, TRS80_USR_ADDRESS), &convention);
}

BasicError trs80_define_usr(Call *call) {
    guint16 address = take_word(call, 0);
    if (!call->error)
        *usr_address(call) = address;
    return call->error;
}

// The printer's driver

bool trs80_has_own_printer_driver(Machine *machine) {
    return machine_in_machine_code(machine) || trs80_peek_word(machine, PRINTER_BLOCK + 1) != PRINTER_DRIVER;
}

static BasicError pass_character(G_GNUC_UNUSED Call *call, Cpu *cpu) {
    cpu->z80.ix = PRINTER_BLOCK;
    cpu->z80.bc = cpu->a;
    set_flags(cpu, true, false);
    return ERR_NONE;
}

BasicError trs80_call_printer_driver(Call *call, Text text) {
    static const CallingConvention convention = {pass_character};
    Machine *machine = call->machine;
    guint8 *sent = &devices_of(machine)->sent;
    BasicError outcome = ERR_NONE;
    for (*sent = machine_in_machine_code(machine) ? *sent : 0; *sent < text.length && !outcome; ++*sent) {
        if (!machine_in_machine_code(machine))
            machine->processor.cpu.a = text.bytes[*sent];
        outcome = machine_code_call(call, trs80_peek_word(machine, PRINTER_BLOCK + 1), &convention);
        if (machine_in_machine_code(machine))
            break;
    }
    return outcome;
}
