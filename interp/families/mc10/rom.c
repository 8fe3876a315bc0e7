// EXEC and USR, and our C behind the entry points of the ROM.
#include "grammars/ast/walk.h"
#include "grammars/number/convert.h"
#include "interp/builtins/machine_code.h"
#include "interp/families/mc10/hardware.h"

enum {
    IS_STRING = 0x84,
    // An exponent, a mantissa with its leading 1, and a sign. A whole number takes the mantissa's place.
    ACCUMULATOR = 0xC9,
    MANTISSA = ACCUMULATOR + 1,
    LOW_WORD = ACCUMULATOR + 3, // or the address of a string's descriptor
    FLOAT_BYTES = 5,
    FLOAT_SIGN = 0x80,
    WORD_EXPONENT = 0x90,

    // BASIC's two routines in RAM, for its text. Listings patch their ends for speed, which changes nothing.
    ADVANCE_TEXT = 0xEB,
    LOOK_AT_TEXT = 0xF3,

    // The original has no RAM here, so these are clear of all that a listing loads.
    DESCRIPTOR = 0x3000,
    STRING_COPY = DESCRIPTOR + FLOAT_BYTES,
    STACK = 0x3FFF,
};

static guint16 load_word(Machine *machine, guint16 address) {
    guint8 high = memory_peek(machine, address);
    return high << 8 | memory_peek(machine, address + 1);
}

static void store_word(Machine *machine, guint16 address, guint16 word) {
    memory_poke(machine, address, word >> 8);
    memory_poke(machine, address + 1, word);
}

static guint16 word_in_d(const Cpu *cpu) {
    return cpu->a << 8 | cpu->m68.b;
}

// As LDAA would.
static BasicError give_a(Cpu *cpu, guint8 byte) {
    cpu->a = byte;
    cpu->flags = (cpu->flags & ~(M68_N | M68_Z | M68_V)) | (byte & 0x80 ? M68_N : 0) | (byte ? 0 : M68_Z);
    return ERR_NONE;
}

// As LDD would.
static BasicError give_d(Cpu *cpu, guint16 word) {
    give_a(cpu, word >> 8);
    cpu->m68.b = word;
    cpu->flags &= word ? ~M68_Z : ~0;
    return ERR_NONE;
}

// The screen, the keys and the speaker

static BasicError print(Call *call, const char *bytes, size_t length) {
    machine_write(call->machine, (Text){bytes, length});
    return ERR_NONE;
}

static BasicError print_character(Call *call, Cpu *cpu) {
    return print(call, (const char *)&cpu->a, 1);
}

static BasicError print_return(Call *call, Cpu *cpu) {
    return give_a(cpu, '\r') ?: print_character(call, cpu);
}

static BasicError print_space(Call *call, Cpu *cpu) {
    return give_a(cpu, ' ') ?: print_character(call, cpu);
}

static BasicError print_word(Call *call, Cpu *cpu) {
    g_autofree char *digits = g_strdup_printf("%d", word_in_d(cpu));
    return print(call, digits, strlen(digits));
}

// It starts after the byte at X.
static BasicError print_text_at(Call *call, Cpu *cpu) {
    char bytes[STRING_LIMIT];
    size_t length = 0;
    while (length < sizeof bytes && (bytes[length] = (char)memory_peek(call->machine, ++cpu->m68.x)) &&
           bytes[length] != '"')
        length++;
    return print(call, bytes, length);
}

static BasicError fill_from(Call *call, Cpu *cpu) {
    store_word(call->machine, MC10_CURSOR_ADDRESS, cpu->m68.x);
    do
        memory_poke(call->machine, cpu->m68.x++, cpu->m68.b);
    while (cpu->m68.x != MC10_SCREEN_ADDRESS + MC6847_CELLS);
    processor_spend(call->machine, 14 * MC6847_CELLS);
    return ERR_NONE;
}

static BasicError fill_screen(Call *call, Cpu *cpu) {
    transcript_leave_row(&call->machine->hardware->transcript);
    cpu->m68.x = MC10_SCREEN_ADDRESS;
    return fill_from(call, cpu);
}

static BasicError clear_screen(Call *call, Cpu *cpu) {
    cpu->m68.b = 0x60;
    return fill_screen(call, cpu);
}

static BasicError poll_key(Call *call, Cpu *cpu) {
    processor_spend(call->machine, 400);
    return give_a(cpu, key_character(machine_next_key(call->machine)));
}

static BasicError wait_for_key(Call *call, Cpu *cpu) {
    do {
        if (keyboard_is_empty(&call->machine->keyboard))
            return call->machine->is_direct ? ERR_ILLEGAL_DIRECT : call_wait(call, MACHINE_WANTS_KEY);
        poll_key(call, cpu);
    } while (!cpu->a);
    return ERR_NONE;
}

static BasicError sound(Call *call, Cpu *cpu) {
    mc10_tone(call->machine, cpu->a, cpu->m68.b ?: 256);
    return give_d(cpu, 0);
}

static BasicError delay(Call *call, Cpu *cpu) {
    processor_spend(call->machine, 6 * (cpu->m68.x ?: 1 << 16));
    cpu->m68.x = 0;
    return ERR_NONE;
}

// Numbers

static Number load_float(Machine *machine, guint16 address) {
    guint8 bytes[FLOAT_BYTES];
    for (guint i = 0; i < FLOAT_BYTES; i++)
        bytes[i] = memory_peek(machine, address + i);
    if (address == ACCUMULATOR)
        bytes[1] = (bytes[1] & ~FLOAT_SIGN) | (memory_peek(machine, address + FLOAT_BYTES) & FLOAT_SIGN);
    return number_from_bytes(machine->dialect->numbers, TYPE_SINGLE, bytes);
}

static BasicError store_float(Machine *machine, guint16 address, double value) {
    guint8 bytes[NUMBER_MAX_BYTES];
    number_to_bytes(machine->dialect->numbers, number_of_single(value), bytes);
    if (address == ACCUMULATOR) {
        bytes[1] |= value == 0 ? 0 : FLOAT_SIGN;
        memory_poke(machine, address + FLOAT_BYTES, value < 0 ? 0xFF : 0);
        memory_poke(machine, IS_STRING, 0);
    }
    for (guint i = 0; i < FLOAT_BYTES; i++)
        memory_poke(machine, address + i, bytes[i]);
    return ERR_NONE;
}

static BasicError need_number(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    return memory_peek(call->machine, IS_STRING) ? ERR_TYPE_MISMATCH : ERR_NONE;
}

static BasicError to_long(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    double value = floor(load_float(call->machine, ACCUMULATOR).value);
    guint32 whole = (guint32)(gint64)fmod(value, 0x1p32);
    store_word(call->machine, MANTISSA, whole >> 16);
    store_word(call->machine, LOW_WORD, whole);
    return ERR_NONE;
}

static BasicError to_whole(Call *call, Cpu *cpu, int lowest, int highest) {
    TRY(need_number(call, cpu));
    double value = floor(load_float(call->machine, ACCUMULATOR).value);
    if (value < lowest || value > highest)
        return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "the machine code needs a number from %d to %d",
                         lowest, highest);
    return to_long(call, cpu);
}

static BasicError to_integer(Call *call, Cpu *cpu) {
    return to_whole(call, cpu, G_MININT16, G_MAXINT16) ?: give_d(cpu, load_word(call->machine, LOW_WORD));
}

static BasicError from_integer(Call *call, Cpu *cpu) {
    return store_float(call->machine, ACCUMULATOR, (gint16)word_in_d(cpu));
}

static BasicError from_byte(Call *call, Cpu *cpu) {
    return store_float(call->machine, ACCUMULATOR, cpu->m68.b);
}

static BasicError from_signed_byte(Call *call, Cpu *cpu) {
    return store_float(call->machine, ACCUMULATOR, (gint8)cpu->m68.b);
}

// The mantissa starts with a word, whose exponent is in B. With no carry, it is negative.
static BasicError from_mantissa(Call *call, Cpu *cpu) {
    int word = load_word(call->machine, MANTISSA);
    word = cpu->flags & M68_C ? word : -(guint16)-word;
    return store_float(call->machine, ACCUMULATOR, ldexp(word, cpu->m68.b - WORD_EXPONENT));
}

static BasicError fetch_number(Call *call, Cpu *cpu) {
    return store_float(call->machine, ACCUMULATOR, load_float(call->machine, cpu->m68.x).value);
}

static BasicError store_number(Call *call, Cpu *cpu) {
    return store_float(call->machine, cpu->m68.x, load_float(call->machine, ACCUMULATOR).value);
}

// The left operand is at X.
static BasicError operate(Call *call, const Cpu *cpu,
                          BasicError (*operation)(NumberSystem, Number, Number, Number *)) {
    Number result;
    TRY(operation(call_system(call), load_float(call->machine, cpu->m68.x),
                  load_float(call->machine, ACCUMULATOR), &result));
    return store_float(call->machine, ACCUMULATOR, result.value);
}

static BasicError add(Call *call, Cpu *cpu) {
    return operate(call, cpu, number_add);
}

static BasicError subtract(Call *call, Cpu *cpu) {
    return operate(call, cpu, number_subtract);
}

static BasicError multiply(Call *call, Cpu *cpu) {
    return operate(call, cpu, number_multiply);
}

static BasicError divide(Call *call, Cpu *cpu) {
    return operate(call, cpu, number_divide);
}

// The arguments of EXEC

static BasicError set_accumulator(Call *call, Value value) {
    Machine *machine = call->machine;
    if (!value.is_text)
        return call->error ?: store_float(machine, ACCUMULATOR, value.number.value);
    for (size_t i = 0; i < value.text.length; i++)
        memory_poke(machine, STRING_COPY + i, value.text.bytes[i]);
    memory_poke(machine, DESCRIPTOR, value.text.length);
    store_word(machine, DESCRIPTOR + 2, STRING_COPY);
    store_word(machine, LOW_WORD, DESCRIPTOR);
    memory_poke(machine, IS_STRING, 0xFF);
    return ERR_NONE;
}

// Any argument looks like a name.
static BasicError look_at_text(Call *call, Cpu *cpu) {
    cpu->flags &= ~M68_C;
    return give_a(cpu, machine_code_separator(call) ?: machine_code_has_argument(call) ? 'A' : 0);
}

static BasicError advance_text(Call *call, Cpu *cpu) {
    call->machine->processor.past_comma = true;
    return look_at_text(call, cpu);
}

static BasicError skip_comma(Call *call, Cpu *cpu) {
    if (machine_code_separator(call) != ',')
        return call_fail(call, ERR_SYNTAX, "the machine code expects a comma and another argument");
    return advance_text(call, cpu);
}

static BasicError evaluate(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    Processor *processor = &call->machine->processor;
    if (processor->activity != PROCESSOR_IN_CALL || !stmt_is_command(call->site->statement, COMMAND_EXEC))
        return machine_code_refuse(call, "the code reads more arguments, which typein passes only for EXEC");
    if (!machine_code_has_argument(call) || machine_code_separator(call))
        return call_fail(call, ERR_SYNTAX, "the machine code expects an argument here");
    processor->past_comma = false;
    return set_accumulator(call, take_value(call, processor->argument++));
}

static BasicError read_number(Call *call, Cpu *cpu) {
    return evaluate(call, cpu) ?: need_number(call, cpu);
}

static BasicError read_integer(Call *call, Cpu *cpu) {
    return evaluate(call, cpu) ?: to_whole(call, cpu, 0, G_MAXINT16) ?: to_integer(call, cpu);
}

static BasicError read_byte(Call *call, Cpu *cpu) {
    TRY(evaluate(call, cpu) ?: to_whole(call, cpu, 0, G_MAXUINT8));
    cpu->m68.b = load_word(call->machine, LOW_WORD);
    return look_at_text(call, cpu);
}

static BasicError advance_and_read_byte(Call *call, Cpu *cpu) {
    return advance_text(call, cpu) ?: read_byte(call, cpu);
}

static BasicError read_next_byte(Call *call, Cpu *cpu) {
    return skip_comma(call, cpu) ?: read_byte(call, cpu);
}

static BasicError read_address(Call *call, Cpu *cpu) {
    TRY(evaluate(call, cpu) ?: to_whole(call, cpu, 0, G_MAXUINT16));
    cpu->m68.x = load_word(call->machine, LOW_WORD);
    return ERR_NONE;
}

static BasicError locate_string(Call *call, Cpu *cpu) {
    if (!memory_peek(call->machine, IS_STRING))
        return ERR_TYPE_MISMATCH;
    guint16 descriptor = load_word(call->machine, LOW_WORD);
    cpu->m68.b = memory_peek(call->machine, descriptor);
    cpu->m68.x = load_word(call->machine, descriptor + 2);
    return ERR_NONE;
}

// Leaving

static BasicError illegal_call(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL,
                     "the machine code reported it, or its address was never set");
}

static BasicError syntax_error(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    return call_fail(call, ERR_SYNTAX, "the machine code reported it");
}

static BasicError end(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    return call_end(call);
}

static BasicError use_tape(Call *call, Cpu *cpu) {
    BasicError error = machine_code_refuse(
        call, "typein does not support the ROM's tape routine at $%04X (%u)", cpu->pc, cpu->pc);
    call->machine->failure.unsupported = UNSUPPORTED_CASSETTE;
    return error;
}

static const RomRoutine routines[] = {
    {ADVANCE_TEXT, "next character of the text", advance_text},
    {LOOK_AT_TEXT, "this character of the text", look_at_text},
    {0xE271, "back to the prompt", end},
    {MC10_STATEMENT_LOOP, "go on with BASIC", machine_code_return},
    {0xE766, "print a return", print_return},
    {0xE7A8, "print the text after X", print_text_at},
    {0xE7B9, "print a space", print_space},
    {0xE7BE, "print A", print_character},
    {0xE90C, "read a number", read_number},
    {0xE90E, "require a number", need_number},
    {0xE91A, "read an expression", evaluate},
    {0xEA2F, "skip a comma", skip_comma},
    {0xEA3C, "SN error", syntax_error},
    {0xEBBD, "read an integer into D", read_integer},
    {0xEBC7, "number to D", to_integer},
    {0xEC2E, "FC error", illegal_call},
    {0xECE2, "B to number", from_byte},
    {0xECE3, "D to number", from_integer},
    {0xEE53, "string to B and X", locate_string},
    {0xEE56, "string to B and X", locate_string},
    {0xEF0A, "skip a character, and read a byte into B", advance_and_read_byte},
    {0xEF0D, "read a byte into B", read_byte},
    {0xEF47, "skip a comma, and read a byte into B", read_next_byte},
    {0xEF4C, "read an address into X", read_address},
    {0xEF72, "subtract from the number at X", subtract},
    {0xEF7D, "add the number at X", add},
    {0xF0EF, "multiply by the number at X", multiply},
    {0xF1C6, "divide into the number at X", divide},
    {0xF251, "load the number at X", fetch_number},
    {0xF272, "store the number at X", store_number},
    {0xF2C7, "mantissa to number", from_mantissa},
    {0xF30B, "number to 32 bits", to_long},
    {0xF419, "print D", print_word},
    {0xF72E, "reset", end},
    {0xF861, "delay by X", delay},
    {0xF865, "wait for a key", wait_for_key},
    {0xF868, "wait for a key", wait_for_key},
    {0xF879, "poll the keys", poll_key},
    {0xF883, "poll the keys", poll_key},
    {0xF9C6, "print A", print_character},
    {0xF9C9, "print A", print_character},
    {0xFBB7, "signed B to number", from_signed_byte},
    {0xFBD4, "clear the screen", clear_screen},
    {0xFBD6, "fill the screen with B", fill_screen},
    {0xFBD9, "fill the screen from X with B", fill_from},
    {0xFC5B, "save memory on tape", use_tape},
    {0xFCB7, "write a tape's leader", use_tape},
    {0xFCC0, "write a block on tape", use_tape},
    {0xFEB9, "read a block from tape", use_tape},
    {0xFF4E, "find a tape's leader", use_tape},
    {0xFFAB, "sound pitch A for time B", sound},
    {0},
};

static bool is_rom(G_GNUC_UNUSED const Machine *machine, guint16 address) {
    return address >= MC10_ROM_START || address == ADVANCE_TEXT || address == LOOK_AT_TEXT;
}

const ProcessorClass mc10_processor = {CPU_6803, MC10_HERTZ, STACK,          0xE542,
                                       routines, is_rom,     mc10_timer_poll};

// EXEC and USR

static BasicError pass_address(G_GNUC_UNUSED Call *call, Cpu *cpu) {
    cpu->m68.x = cpu->pc;
    return ERR_NONE;
}

static BasicError check_arguments(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    return machine_code_has_argument(call)
               ? call_fail(call, ERR_SYNTAX, "the machine code did not read all the arguments")
               : ERR_NONE;
}

static BasicError call_code(Call *call) {
    Machine *machine = call->machine;
    if (is_given(call, 0) && !machine_in_machine_code(machine) && !machine->is_inspecting) {
        guint16 address = take_word(call, 0);
        TRY(call->error);
        store_word(machine, MC10_EXEC_POINTER, address);
    }
    return machine_code_call(call, load_word(machine, MC10_EXEC_POINTER),
                             &(CallingConvention){pass_address, check_arguments});
}

static BasicError pass_value(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    return set_accumulator(call, take_value(call, 0));
}

static BasicError take_result(Call *call, Cpu *cpu) {
    return need_number(call, cpu) ?: give_number(call, load_float(call->machine, ACCUMULATOR));
}

static BasicError call_function(Call *call) {
    return machine_code_call(call, MC10_USR_JUMP, &(CallingConvention){pass_value, take_result});
}

const Builtin mc10_rom_builtins[] = {
    {COMMAND(EXEC) = call_code},
    {FUNCTION(USR) = call_function},
    {0},
};
