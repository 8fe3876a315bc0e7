#include "interp/builtins/basic6502.h"

#include "grammars/number/convert.h"
#include "grammars/number/guarded.h"
#include "interp/maths/maths.h"

enum {
    FLOAT_BYTES = 5,
    MANTISSA_BYTES = 4,
    FLOAT_SIGN = 0x80,
    EXPONENT_BIAS = 128,
    OPERAND_OFFSET = 8,
    GUARD_OFFSET = 15,
    NUMBER_TEXT = 0x100,
};

static const Basic6502 *basic_of(const Call *call) {
    return processor_class(call->machine)->basic;
}

// BASIC's own variables are plain RAM.
static guint8 load(const Call *call, guint16 address) {
    const guint8 *page = ram_page(&call->machine->hardware->ram, address);
    return page ? page[address % RAM_PAGE_BYTES] : 0;
}

static void store(Call *call, guint16 address, guint8 byte) {
    ram_own_page(&call->machine->hardware->ram, address)[address % RAM_PAGE_BYTES] = byte;
}

static void store_word(Call *call, guint16 address, guint16 word) {
    store(call, address, word);
    store(call, address + 1, word >> 8);
}

BasicError rom_nothing(G_GNUC_UNUSED Call *call, G_GNUC_UNUSED Cpu *cpu) {
    return ERR_NONE;
}

BasicError rom_end(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    return call_end(call);
}

BasicError rom_run(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    if (call->machine->is_direct)
        return ERR_ILLEGAL_DIRECT;
    call_jump(call, 0);
    machine_clear(call->machine);
    return ERR_DIVERTED;
}

BasicError rom_illegal_quantity(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "the machine code reported it");
}

BasicError rom_syntax_error(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    return call_fail(call, ERR_SYNTAX, "the machine code reported it");
}

// The accumulators. Each is an exponent, a mantissa with its leading 1, and the sign in a sixth byte.

static double read_unpacked(const Call *call, guint16 address, guint8 guard) {
    guint64 mantissa = FLOAT_SIGN;
    for (guint i = 0; i < MANTISSA_BYTES; i++)
        mantissa = (mantissa | load(call, address + 1 + i)) << 8;
    int exponent = load(call, address);
    double size = exponent ? ldexp((double)(mantissa | guard), exponent - EXPONENT_BIAS - 40) : 0;
    return exponent && load(call, address + FLOAT_BYTES) & FLOAT_SIGN ? -size : size;
}

// Returns the guard byte.
static guint8 write_unpacked(Call *call, guint16 address, double value) {
    int exponent = 0;
    guint64 mantissa = (guint64)ldexp(frexp(fabs(value), &exponent), 40);
    store(call, address, value == 0 ? 0 : exponent + EXPONENT_BIAS);
    for (guint i = 0; i < MANTISSA_BYTES; i++)
        store(call, address + 1 + i, mantissa >> 8 * (MANTISSA_BYTES - i));
    store(call, address + FLOAT_BYTES, value < 0 ? 0xFF : 0);
    return mantissa;
}

static double accumulator(const Call *call) {
    guint16 address = basic_of(call)->accumulator;
    return read_unpacked(call, address, load(call, address + GUARD_OFFSET));
}

static BasicError set_accumulator(Call *call, double value) {
    guint16 address = basic_of(call)->accumulator;
    store(call, address + GUARD_OFFSET, write_unpacked(call, address, value));
    return ERR_NONE;
}

static double operand(const Call *call) {
    return read_unpacked(call, basic_of(call)->accumulator + OPERAND_OFFSET, 0);
}

// Code goes on to test the accumulator's exponent, which is left in A.
static BasicError set_operand(Call *call, Cpu *cpu, double value) {
    write_unpacked(call, basic_of(call)->accumulator + OPERAND_OFFSET, value);
    return m6502_give_a(cpu, load(call, basic_of(call)->accumulator));
}

// The one whose address is in A and Y.
static double float_in_memory(const Call *call, const Cpu *cpu) {
    guint8 bytes[FLOAT_BYTES];
    for (guint i = 0; i < FLOAT_BYTES; i++)
        bytes[i] = memory_peek(call->machine, m6502_ay(cpu) + i);
    return number_from_bytes(call_system(call), TYPE_SINGLE, bytes).value;
}

// Conversions. A whole number takes the mantissa's place, high byte first.

static void set_whole(Call *call, guint32 whole) {
    for (guint i = 0; i < MANTISSA_BYTES; i++)
        store(call, basic_of(call)->accumulator + MANTISSA_BYTES - i, whole >> 8 * i);
}

static BasicError give_whole(Call *call, Cpu *cpu, int whole) {
    set_whole(call, whole);
    cpu->m6502.y = whole;
    return m6502_give_a(cpu, whole >> 8);
}

BasicError rom_to_long(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    set_whole(call, (gint32)CLAMP(floor(accumulator(call)), G_MININT32, G_MAXINT32));
    return ERR_NONE;
}

BasicError rom_to_integer(Call *call, Cpu *cpu) {
    int whole = 0;
    TRY(single_to_integer(call_system(call), accumulator(call), &whole));
    return give_whole(call, cpu, whole);
}

BasicError rom_to_address(Call *call, Cpu *cpu) {
    guint16 word = 0;
    TRY(number_to_word(call_system(call), number_of_single(accumulator(call)), &word));
    store_word(call, basic_of(call)->integer, word);
    return give_whole(call, cpu, word);
}

BasicError rom_to_byte(Call *call, Cpu *cpu) {
    int byte = 0;
    TRY(single_to_range(call_system(call), accumulator(call), 0, G_MAXUINT8, &byte));
    set_whole(call, byte);
    cpu->m6502.x = byte;
    return ERR_NONE;
}

BasicError rom_from_integer(Call *call, Cpu *cpu) {
    return set_accumulator(call, (gint16)(cpu->a << 8 | cpu->m6502.y));
}

BasicError rom_from_byte(Call *call, Cpu *cpu) {
    return set_accumulator(call, cpu->m6502.y);
}

BasicError rom_from_signed_byte(Call *call, Cpu *cpu) {
    return set_accumulator(call, (gint8)cpu->a);
}

// Moves

BasicError rom_fetch_float(Call *call, Cpu *cpu) {
    return set_accumulator(call, float_in_memory(call, cpu));
}

static BasicError round_accumulator(Call *call) {
    SingleResult rounded = single_nearest(call_system(call), accumulator(call));
    return rounded.error ?: set_accumulator(call, rounded.value);
}

BasicError rom_store_float(Call *call, Cpu *cpu) {
    guint8 bytes[NUMBER_MAX_BYTES];
    TRY(round_accumulator(call));
    number_to_bytes(call_system(call), number_of_single(accumulator(call)), bytes);
    for (guint i = 0; i < FLOAT_BYTES; i++)
        memory_poke(call->machine, m6502_xy(cpu) + i, bytes[i]);
    return ERR_NONE;
}

BasicError rom_fetch_operand(Call *call, Cpu *cpu) {
    return set_operand(call, cpu, float_in_memory(call, cpu));
}

BasicError rom_copy_to_operand(Call *call, Cpu *cpu) {
    return round_accumulator(call) ?: set_operand(call, cpu, accumulator(call));
}

BasicError rom_copy_from_operand(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    return set_accumulator(call, operand(call));
}

// Arithmetic

static BasicError deliver(Call *call, SingleResult result) {
    return result.error ?: set_accumulator(call, result.value);
}

BasicError rom_add_operand(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    return deliver(call, guarded_add(operand(call), accumulator(call)));
}

BasicError rom_subtract_operand(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    return deliver(call, guarded_add(operand(call), -accumulator(call)));
}

BasicError rom_multiply_operand(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    return deliver(call, guarded_multiply(operand(call), accumulator(call)));
}

BasicError rom_divide_operand(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    return deliver(call, guarded_divide(operand(call), accumulator(call)));
}

BasicError rom_add(Call *call, Cpu *cpu) {
    return rom_fetch_operand(call, cpu) ?: rom_add_operand(call, cpu);
}

BasicError rom_subtract(Call *call, Cpu *cpu) {
    return rom_fetch_operand(call, cpu) ?: rom_subtract_operand(call, cpu);
}

BasicError rom_multiply(Call *call, Cpu *cpu) {
    return rom_fetch_operand(call, cpu) ?: rom_multiply_operand(call, cpu);
}

BasicError rom_divide(Call *call, Cpu *cpu) {
    return rom_fetch_operand(call, cpu) ?: rom_divide_operand(call, cpu);
}

BasicError rom_power(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    double result = 0;
    return maths_power(call_system(call), operand(call), accumulator(call), &result)
               ?: set_accumulator(call, result);
}

static BasicError give_order(Cpu *cpu, double left, double right) {
    return m6502_give_a(cpu, (left > right) - (left < right));
}

BasicError rom_compare(Call *call, Cpu *cpu) {
    return give_order(cpu, guarded_compared(accumulator(call)), float_in_memory(call, cpu));
}

BasicError rom_sign(Call *call, Cpu *cpu) {
    return give_order(cpu, accumulator(call), 0);
}

BasicError rom_negate(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    return set_accumulator(call, -accumulator(call));
}

BasicError rom_abs(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    return set_accumulator(call, fabs(accumulator(call)));
}

BasicError rom_int(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    return set_accumulator(call, floor(accumulator(call)));
}

static BasicError apply(Call *call, MathsFunction *function) {
    double result = 0;
    return function(call_system(call), accumulator(call), &result) ?: set_accumulator(call, result);
}

#define MATHS_ROUTINE(name)                                                                                  \
    BasicError rom_##name(Call *call, G_GNUC_UNUSED Cpu *cpu) {                                              \
        return apply(call, maths_##name);                                                                    \
    }

MATHS_ROUTINE(sqr)
MATHS_ROUTINE(log)
MATHS_ROUTINE(exp)
MATHS_ROUTINE(sin)
MATHS_ROUTINE(cos)
MATHS_ROUTINE(tan)
MATHS_ROUTINE(atn)

BasicError rom_rnd(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    return set_accumulator(call, random_next(&call->machine->random, accumulator(call)));
}

BasicError rom_next_random(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    return set_accumulator(call, random_next(&call->machine->random, 1));
}

// Printing

BasicError rom_spell_number(Call *call, Cpu *cpu) {
    char digits[NUMBER_TEXT_SIZE];
    number_print(call_system(call), number_of_single(accumulator(call)), digits);
    if (call_traits(call)->prints_bare_numbers)
        g_strchug(digits);
    for (size_t i = 0; i <= strlen(digits); i++)
        store(call, NUMBER_TEXT + i, digits[i]);
    cpu->m6502.y = NUMBER_TEXT >> 8;
    return m6502_give_a(cpu, NUMBER_TEXT % 256);
}

BasicError rom_print_text(Call *call, Cpu *cpu) {
    char bytes[STRING_LIMIT];
    size_t length = 0;
    while (length < sizeof bytes &&
           (bytes[length] = (char)memory_peek(call->machine, m6502_ay(cpu) + length)) && bytes[length] != '"')
        length++;
    return basic_of(call)->print(call, cpu, (Text){bytes, length});
}

BasicError rom_print_number(Call *call, Cpu *cpu) {
    return rom_spell_number(call, cpu) ?: rom_print_text(call, cpu);
}

BasicError rom_print_word(Call *call, Cpu *cpu) {
    g_autofree char *digits = g_strdup_printf("%d", cpu->a << 8 | cpu->m6502.x);
    return basic_of(call)->print(call, cpu, text_of(digits));
}

// The rest of the statement

// Zero is set at the statement's end, and the carry is clear for a digit.
BasicError rom_look_at_text(Call *call, Cpu *cpu) {
    m6502_give_a(cpu, basic_of(call)->next_character(call));
    m6502_set_flag(cpu, M6502_C, !g_ascii_isdigit(cpu->a));
    m6502_set_flag(cpu, M6502_Z, cpu->a == 0 || cpu->a == ':');
    return ERR_NONE;
}

BasicError rom_advance_text(Call *call, Cpu *cpu) {
    basic_of(call)->pass_character(call);
    return rom_look_at_text(call, cpu);
}

BasicError rom_skip_character(Call *call, Cpu *cpu) {
    if (!cpu->a || basic_of(call)->next_character(call) != cpu->a)
        return cpu->a == ','
                   ? call_fail(call, ERR_SYNTAX, "the machine code expects a comma and another argument")
                   : call_fail(call, ERR_SYNTAX, "the machine code expects the character %u here", cpu->a);
    return rom_advance_text(call, cpu);
}

BasicError rom_skip_comma(Call *call, Cpu *cpu) {
    cpu->a = ',';
    return rom_skip_character(call, cpu);
}

// A string's descriptor goes where the accumulator points.
BasicError rom_evaluate(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    const Basic6502 *basic = basic_of(call);
    Value value;
    TRY(basic->evaluate(call, &value));
    store(call, basic->is_string, value.is_text ? 0xFF : 0);
    if (!value.is_text)
        return set_accumulator(call, value.number.value);
    if (value.text.length > basic->string_limit)
        return machine_code_refuse(call, "typein passes machine code %d characters at most",
                                   basic->string_limit);
    for (size_t i = 0; i < value.text.length; i++)
        store(call, basic->string_copy + i, value.text.bytes[i]);
    store(call, basic->descriptor, value.text.length);
    store_word(call, basic->descriptor + 1, basic->string_copy);
    store_word(call, basic->accumulator + 3, basic->descriptor);
    return ERR_NONE;
}

BasicError rom_check_number(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    return load(call, basic_of(call)->is_string) ? ERR_TYPE_MISMATCH : ERR_NONE;
}

BasicError rom_check_string(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    return load(call, basic_of(call)->is_string) ? ERR_NONE : ERR_TYPE_MISMATCH;
}

BasicError rom_evaluate_number(Call *call, Cpu *cpu) {
    return rom_evaluate(call, cpu) ?: rom_check_number(call, cpu);
}

BasicError rom_locate_string(Call *call, Cpu *cpu) {
    guint16 descriptor = basic_of(call)->descriptor;
    TRY(rom_check_string(call, cpu));
    m6502_set_xy(cpu, load(call, descriptor + 1) | load(call, descriptor + 2) << 8);
    store_word(call, basic_of(call)->pointer, m6502_xy(cpu));
    return m6502_give_a(cpu, load(call, descriptor));
}

BasicError rom_read_byte(Call *call, Cpu *cpu) {
    return rom_evaluate_number(call, cpu) ?: rom_to_byte(call, cpu) ?: rom_look_at_text(call, cpu);
}

BasicError rom_advance_and_read_byte(Call *call, Cpu *cpu) {
    return rom_advance_text(call, cpu) ?: rom_read_byte(call, cpu);
}

BasicError rom_read_next_byte(Call *call, Cpu *cpu) {
    return rom_skip_comma(call, cpu) ?: rom_read_byte(call, cpu);
}

BasicError rom_read_address_and_byte(Call *call, Cpu *cpu) {
    return rom_evaluate_number(call, cpu) ?: rom_to_address(call, cpu) ?: rom_read_next_byte(call, cpu);
}

// USR

BasicError rom_pass_number(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    store(call, basic_of(call)->is_string, 0);
    return set_accumulator(call, take_single(call, 0)) ?: call->error;
}

BasicError rom_take_number(Call *call, G_GNUC_UNUSED Cpu *cpu) {
    return give_single(call, accumulator(call));
}
