#include "interp/builtins/m68_rom.h"

#include "grammars/ast/walk.h"
#include "grammars/number/convert.h"
#include "interp/builtins/mc6847_console.h"

enum {
    // In the accumulator. A whole number takes the mantissa's place.
    MANTISSA = 1,
    LOW_WORD = 3, // or the address of a string's descriptor

    FLOAT_BYTES = 5,
    FLOAT_SIGN = 0x80,
    WORD_EXPONENT = 0x90,
};

static const M68Basic *basic_of(const Machine *machine) {
    return (const M68Basic *)processor_class(machine);
}

static const Mc6847Wiring *wiring_of(const Call *call) {
    return ((const Mc6847Console *)call->machine->hardware)->wiring;
}

guint16 m68_load_word(Machine *machine, guint16 address) {
    guint8 high = memory_peek(machine, address);
    return high << 8 | memory_peek(machine, address + 1);
}

void m68_store_word(Machine *machine, guint16 address, guint16 word) {
    memory_poke(machine, address, word >> 8);
    memory_poke(machine, address + 1, word);
}

static guint16 word_in_d(const Cpu *cpu) {
    return cpu->a << 8 | cpu->m68.b;
}

BasicError m68_give_a(Cpu *cpu, guint8 byte) {
    cpu->a = byte;
    cpu->flags = (cpu->flags & ~(M68_N | M68_Z | M68_V)) | (byte & 0x80 ? M68_N : 0) | (byte ? 0 : M68_Z);
    return ERR_NONE;
}

BasicError m68_give_d(Cpu *cpu, guint16 word) {
    m68_give_a(cpu, word >> 8);
    cpu->m68.b = word;
    cpu->flags &= word ? ~M68_Z : ~0;
    return ERR_NONE;
}

// The screen and the keys

static BasicError print(Call *call, const char *bytes, size_t length) {
    machine_write(call->machine, (Text){bytes, length});
    return ERR_NONE;
}

BasicError m68_print_character(Call *call, Cpu *cpu) {
    return print(call, (const char *)&cpu->a, 1);
}

BasicError m68_print_return(Call *call, Cpu *cpu) {
    return m68_give_a(cpu, '\r') ?: m68_print_character(call, cpu);
}

BasicError m68_print_space(Call *call, Cpu *cpu) {
    return m68_give_a(cpu, ' ') ?: m68_print_character(call, cpu);
}

BasicError m68_print_word(Call *call, Cpu *cpu) {
    g_autofree char *digits = g_strdup_printf("%d", word_in_d(cpu));
    return print(call, digits, strlen(digits));
}

// It starts after the byte at X.
BasicError m68_print_text_at(Call *call, Cpu *cpu) {
    char bytes[STRING_LIMIT];
    size_t length = 0;
    while (length < sizeof bytes && (bytes[length] = (char)memory_peek(call->machine, ++cpu->m68.x)) &&
           bytes[length] != '"')
        length++;
    return print(call, bytes, length);
}

BasicError m68_fill_from(Call *call, Cpu *cpu) {
    m68_store_word(call->machine, wiring_of(call)->cursor_address, cpu->m68.x);
    do
        memory_poke(call->machine, cpu->m68.x++, cpu->m68.b);
    while (cpu->m68.x != wiring_of(call)->text_address + MC6847_CELLS);
    processor_spend(call->machine, 14 * MC6847_CELLS);
    return ERR_NONE;
}

BasicError m68_fill_screen(Call *call, Cpu *cpu) {
    transcript_leave_row(&call->machine->hardware->transcript);
    cpu->m68.x = wiring_of(call)->text_address;
    return m68_fill_from(call, cpu);
}

BasicError m68_clear_screen(Call *call, Cpu *cpu) {
    cpu->m68.b = 0x60;
    return m68_fill_screen(call, cpu);
}

BasicError m68_poll_key(Call *call, Cpu *cpu) {
    processor_spend(call->machine, 400);
    return m68_give_a(cpu, key_character(machine_next_key(call->machine)));
}

BasicError m68_wait_for_key(Call *call, Cpu *cpu) {
    do {
        if (keyboard_is_empty(&call->machine->keyboard))
            return call->machine->is_direct ? ERR_ILLEGAL_DIRECT : call_wait(call, MACHINE_WANTS_KEY);
        m68_poll_key(call, cpu);
    } while (!cpu->a);
    return ERR_NONE;
}

BasicError m68_delay(Call *call, Cpu *cpu) {
    processor_spend(call->machine, 6 * (cpu->m68.x ?: 1 << 16));
    cpu->m68.x = 0;
    return ERR_NONE;
}

// Numbers

static Number load_float(Machine *machine, guint16 address) {
    guint8 bytes[FLOAT_BYTES];
    for (guint i = 0; i < FLOAT_BYTES; i++)
        bytes[i] = memory_peek(machine, address + i);
    if (address == basic_of(machine)->accumulator)
        bytes[1] = (bytes[1] & ~FLOAT_SIGN) | (memory_peek(machine, address + FLOAT_BYTES) & FLOAT_SIGN);
    return number_from_bytes(machine->dialect->numbers, TYPE_SINGLE, bytes);
}

static BasicError store_float(Machine *machine, guint16 address, double value) {
    guint8 bytes[NUMBER_MAX_BYTES];
    number_to_bytes(machine->dialect->numbers, number_of_single(value), bytes);
    if (address == basic_of(machine)->accumulator) {
        bytes[1] |= value == 0 ? 0 : FLOAT_SIGN;
        memory_poke(machine, address + FLOAT_BYTES, value < 0 ? 0xFF : 0);
        memory_poke(machine, basic_of(machine)->is_string, 0);
    }
    for (guint i = 0; i < FLOAT_BYTES; i++)
        memory_poke(machine, address + i, bytes[i]);
    return ERR_NONE;
}

BasicError m68_need_number(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    return memory_peek(call->machine, basic_of(call->machine)->is_string) ? ERR_TYPE_MISMATCH : ERR_NONE;
}

BasicError m68_to_long(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    double value = floor(load_float(call->machine, basic_of(call->machine)->accumulator).value);
    guint32 whole = (guint32)(gint64)fmod(value, 0x1p32);
    m68_store_word(call->machine, basic_of(call->machine)->accumulator + MANTISSA, whole >> 16);
    m68_store_word(call->machine, basic_of(call->machine)->accumulator + LOW_WORD, whole);
    return ERR_NONE;
}

static BasicError to_whole(Call *call, Cpu *cpu, int lowest, int highest) {
    TRY(m68_need_number(call, cpu));
    double value = floor(load_float(call->machine, basic_of(call->machine)->accumulator).value);
    if (value < lowest || value > highest)
        return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "the machine code needs a number from %d to %d",
                         lowest, highest);
    return m68_to_long(call, cpu);
}

BasicError m68_to_integer(Call *call, Cpu *cpu) {
    return to_whole(call, cpu, G_MININT16, G_MAXINT16)
               ?: m68_give_d(cpu,
                             m68_load_word(call->machine, basic_of(call->machine)->accumulator + LOW_WORD));
}

BasicError m68_from_integer(Call *call, Cpu *cpu) {
    return store_float(call->machine, basic_of(call->machine)->accumulator, (gint16)word_in_d(cpu));
}

BasicError m68_from_byte(Call *call, Cpu *cpu) {
    return store_float(call->machine, basic_of(call->machine)->accumulator, cpu->m68.b);
}

BasicError m68_from_signed_byte(Call *call, Cpu *cpu) {
    return store_float(call->machine, basic_of(call->machine)->accumulator, (gint8)cpu->m68.b);
}

// The mantissa starts with a word, whose exponent is in B. With no carry, it is negative.
BasicError m68_from_mantissa(Call *call, Cpu *cpu) {
    int word = m68_load_word(call->machine, basic_of(call->machine)->accumulator + MANTISSA);
    word = cpu->flags & M68_C ? word : -(guint16)-word;
    return store_float(call->machine, basic_of(call->machine)->accumulator,
                       ldexp(word, cpu->m68.b - WORD_EXPONENT));
}

BasicError m68_fetch_number(Call *call, Cpu *cpu) {
    return store_float(call->machine, basic_of(call->machine)->accumulator,
                       load_float(call->machine, cpu->m68.x).value);
}

BasicError m68_store_number(Call *call, Cpu *cpu) {
    return store_float(call->machine, cpu->m68.x,
                       load_float(call->machine, basic_of(call->machine)->accumulator).value);
}

// The left operand is at X.
static BasicError operate(Call *call, const Cpu *cpu,
                          BasicError (*operation)(NumberSystem, Number, Number, Number *)) {
    Number result;
    TRY(operation(call_system(call), load_float(call->machine, cpu->m68.x),
                  load_float(call->machine, basic_of(call->machine)->accumulator), &result));
    return store_float(call->machine, basic_of(call->machine)->accumulator, result.value);
}

BasicError m68_add(Call *call, Cpu *cpu) {
    return operate(call, cpu, number_add);
}

BasicError m68_subtract(Call *call, Cpu *cpu) {
    return operate(call, cpu, number_subtract);
}

BasicError m68_multiply(Call *call, Cpu *cpu) {
    return operate(call, cpu, number_multiply);
}

BasicError m68_divide(Call *call, Cpu *cpu) {
    return operate(call, cpu, number_divide);
}

// The arguments of EXEC

static BasicError set_accumulator(Call *call, Value value) {
    Machine *machine = call->machine;
    if (!value.is_text)
        return call->error ?: store_float(machine, basic_of(machine)->accumulator, value.number.value);
    for (size_t i = 0; i < value.text.length; i++)
        memory_poke(machine, basic_of(machine)->scratch + FLOAT_BYTES + i, value.text.bytes[i]);
    memory_poke(machine, basic_of(machine)->scratch, value.text.length);
    m68_store_word(machine, basic_of(machine)->scratch + 2, basic_of(machine)->scratch + FLOAT_BYTES);
    m68_store_word(machine, basic_of(machine)->accumulator + LOW_WORD, basic_of(machine)->scratch);
    memory_poke(machine, basic_of(machine)->is_string, 0xFF);
    return ERR_NONE;
}

// Any argument looks like a name.
BasicError m68_look_at_text(Call *call, Cpu *cpu) {
    cpu->flags &= ~M68_C;
    return m68_give_a(cpu, machine_code_separator(call) ?: machine_code_has_argument(call) ? 'A' : 0);
}

BasicError m68_advance_text(Call *call, Cpu *cpu) {
    call->machine->processor.past_comma = true;
    return m68_look_at_text(call, cpu);
}

BasicError m68_skip_comma(Call *call, Cpu *cpu) {
    if (machine_code_separator(call) != ',')
        return call_fail(call, ERR_SYNTAX, "the machine code expects a comma and another argument");
    return m68_advance_text(call, cpu);
}

BasicError m68_evaluate(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    Processor *processor = &call->machine->processor;
    if (processor->activity != PROCESSOR_IN_CALL || !stmt_is_command(call->site->statement, COMMAND_EXEC))
        return machine_code_refuse(call, "the code reads more arguments, which typein passes only for EXEC");
    if (!machine_code_has_argument(call) || machine_code_separator(call))
        return call_fail(call, ERR_SYNTAX, "the machine code expects an argument here");
    processor->past_comma = false;
    return set_accumulator(call, take_value(call, processor->argument++));
}

BasicError m68_read_number(Call *call, Cpu *cpu) {
    return m68_evaluate(call, cpu) ?: m68_need_number(call, cpu);
}

BasicError m68_read_integer(Call *call, Cpu *cpu) {
    return m68_evaluate(call, cpu) ?: to_whole(call, cpu, 0, G_MAXINT16) ?: m68_to_integer(call, cpu);
}

BasicError m68_read_byte(Call *call, Cpu *cpu) {
    TRY(m68_evaluate(call, cpu) ?: to_whole(call, cpu, 0, G_MAXUINT8));
    cpu->m68.b = m68_load_word(call->machine, basic_of(call->machine)->accumulator + LOW_WORD);
    return m68_look_at_text(call, cpu);
}

BasicError m68_advance_and_read_byte(Call *call, Cpu *cpu) {
    return m68_advance_text(call, cpu) ?: m68_read_byte(call, cpu);
}

BasicError m68_read_next_byte(Call *call, Cpu *cpu) {
    return m68_skip_comma(call, cpu) ?: m68_read_byte(call, cpu);
}

BasicError m68_read_address(Call *call, Cpu *cpu) {
    TRY(m68_evaluate(call, cpu) ?: to_whole(call, cpu, 0, G_MAXUINT16));
    cpu->m68.x = m68_load_word(call->machine, basic_of(call->machine)->accumulator + LOW_WORD);
    return ERR_NONE;
}

BasicError m68_locate_string(Call *call, Cpu *cpu) {
    if (!memory_peek(call->machine, basic_of(call->machine)->is_string))
        return ERR_TYPE_MISMATCH;
    guint16 descriptor = m68_load_word(call->machine, basic_of(call->machine)->accumulator + LOW_WORD);
    cpu->m68.b = memory_peek(call->machine, descriptor);
    cpu->m68.x = m68_load_word(call->machine, descriptor + 2);
    return ERR_NONE;
}

// Leaving

BasicError m68_illegal_call(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL,
                     "the machine code reported it, or its address was never set");
}

BasicError m68_syntax_error(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    return call_fail(call, ERR_SYNTAX, "the machine code reported it");
}

BasicError m68_end(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    return call_end(call);
}

BasicError m68_use_tape(Call *call, Cpu *cpu) {
    BasicError error = machine_code_refuse(
        call, "typein does not support the ROM's tape routine at $%04X (%u)", cpu->pc, cpu->pc);
    call->machine->failure.unsupported = UNSUPPORTED_CASSETTE;
    return error;
}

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

BasicError m68_call_code(Call *call) {
    Machine *machine = call->machine;
    if (is_given(call, 0) && !machine_in_machine_code(machine) && !machine->is_inspecting) {
        guint16 address = take_word(call, 0);
        TRY(call->error);
        m68_store_word(machine, basic_of(machine)->exec_pointer, address);
    }
    return machine_code_call(call, m68_load_word(machine, basic_of(machine)->exec_pointer),
                             &(CallingConvention){pass_address, check_arguments});
}

BasicError m68_pass_value(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    return set_accumulator(call, take_value(call, 0));
}

BasicError m68_take_result(Call *call, Cpu *cpu) {
    return m68_need_number(call, cpu)
               ?: give_number(call, load_float(call->machine, basic_of(call->machine)->accumulator));
}
