#include "interp/debug/address.h"

#include "grammars/dialect/manual.h"
#include "interp/state/state.h"

enum {
    PARAGRAPH = 16, // bytes between two segments
    LONGEST_INSTRUCTION = 4,
    BYTES_COLUMNS = 9,
};

static const Dialect *dialect_of(const Machine *machine) {
    return machine_hardware(machine)->dialect;
}

// NULL for a machine without segments.
static const NamedAddress *far_addresses(const Machine *machine) {
    return dialect_of(machine)->manual ? dialect_of(machine)->manual->far_addresses : NULL;
}

MemoryAddress address_in(const Machine *machine, guint16 offset) {
    return (MemoryAddress){machine->memory.origin, offset};
}

guint8 address_read(const Machine *machine, MemoryAddress address) {
    Machine *borrowed = (Machine *)machine;
    int origin = machine->memory.origin;
    borrowed->memory.origin = address.origin;
    guint8 byte = memory_inspect(borrowed, address.offset);
    borrowed->memory.origin = origin;
    return byte;
}

const NamedAddress *address_find_name(const Machine *machine, MemoryAddress address, guint *index) {
    bool is_near = address.origin == machine_hardware(machine)->klass->data_origin;
    const NamedAddress *table = is_near ? dialect_of(machine)->addresses : far_addresses(machine);
    guint number = address.offset + (is_near ? 0 : address.origin);
    const NamedAddress *named = table ? named_address_in(table, number) : NULL;
    *index = named ? number - named->address : 0;
    return named;
}

static const NamedAddress *search_names(const NamedAddress *table, const char *words) {
    while (table && table->name && !g_str_match_string(words, table->name, FALSE))
        table++;
    return table && table->name ? table : NULL;
}

bool address_of_name(const Machine *machine, const char *words, MemoryAddress *address) {
    const ProcessorClass *processor = processor_class(machine);
    for (const RomRoutine *routine = processor ? processor->rom : NULL; routine && routine->run; routine++) {
        if (g_ascii_strcasecmp(routine->name, words) == 0) {
            *address = address_in(machine, routine->address);
            return true;
        }
    }
    const NamedAddress *near = search_names(dialect_of(machine)->addresses, words);
    const NamedAddress *far = search_names(far_addresses(machine), words);
    if (near)
        *address = (MemoryAddress){machine_hardware(machine)->klass->data_origin, near->address};
    else if (far)
        *address = (MemoryAddress){(int)(far->address / PARAGRAPH * PARAGRAPH), far->address % PARAGRAPH};
    return near || far;
}

char *address_name(const Machine *machine, MemoryAddress address) {
    const RomRoutine *routine = machine_rom_routine(machine, address.offset);
    guint index = 0;
    const NamedAddress *named = address_find_name(machine, address, &index);
    if (routine || !named)
        return routine ? g_strdup(routine->name) : NULL;
    return index > 0 ? g_strdup_printf("%s + %u", named->name, index) : g_strdup(named->name);
}

char *address_in_hex(const Machine *machine, MemoryAddress address) {
    return far_addresses(machine) ? g_strdup_printf("%04X:%04X", address.origin / PARAGRAPH, address.offset)
                                  : g_strdup_printf("%04X", address.offset);
}

char *address_describe(const Machine *machine, MemoryAddress address) {
    return far_addresses(machine) ? address_in_hex(machine, address)
                                  : g_strdup_printf("%u ($%04X)", address.offset, address.offset);
}

void append_dump_character(GString *text, const Machine *machine, guint8 byte) {
    gunichar glyph = charset_glyph(dialect_of(machine)->charset, byte);
    bool is_printable = byte % 128 >= ' ' && byte != 127 && glyph != 0xFFFD;
    g_string_append_unichar(text, is_printable ? glyph : '.');
}

// Machine code

static bool is_rom(const Machine *machine, guint16 address) {
    return processor_class(machine)->is_rom(machine, address);
}

// The name of the area that the code itself lies in would say nothing.
static char *name_operand(const Machine *machine, guint16 address, int operand) {
    guint index = 0;
    const NamedAddress *own = address_find_name(machine, address_in(machine, address), &index);
    if (operand < 0 || (own && own == address_find_name(machine, address_in(machine, operand), &index)))
        return NULL;
    return address_name(machine, address_in(machine, operand));
}

DisassemblyRow disassembly_row(const Machine *machine, guint16 address) {
    const RomRoutine *routine = machine_rom_routine(machine, address);
    if (is_rom(machine, address))
        return (DisassemblyRow){
            g_strdup_printf("%04X  %-*s %s", address, BYTES_COLUMNS, "ROM", routine ? routine->name : ""),
            NULL, 1};
    CpuInstruction instruction = machine_disassemble((Machine *)machine, address);
    g_autoptr(GString) bytes = g_string_new(NULL);
    for (int i = 0; i < instruction.length; i++)
        g_string_append_printf(bytes, "%02X ", address_read(machine, address_in(machine, address + i)));
    return (DisassemblyRow){
        g_strdup_printf("%04X  %-*s %s", address, BYTES_COLUMNS, bytes->str, instruction.text),
        name_operand(machine, address, instruction.address), instruction.length};
}

void disassembly_row_clear(DisassemblyRow *row) {
    g_free(row->text);
    g_free(row->note);
}

// The instructions from `start` to exactly `end`; G_MAXUINT if they miss it, or are not all instructions.
static guint count_between(const Machine *machine, int start, int end) {
    guint count = 0;
    for (; start < end; count++) {
        CpuInstruction instruction = machine_disassemble((Machine *)machine, start);
        if (is_rom(machine, start) || *instruction.text == '?')
            return G_MAXUINT;
        start += instruction.length;
    }
    return start == end ? count : G_MAXUINT;
}

guint16 disassembly_start_before(const Machine *machine, guint16 address, guint count) {
    int start = MAX(address - (int)count * LONGEST_INSTRUCTION, 0);
    while (count_between(machine, start, address) > count)
        start++;
    return start;
}

char *registers_describe(const Machine *machine) {
    const Cpu *cpu = machine_cpu(machine);
    GString *text = g_string_new(NULL);
    for (const CpuRegister *reg = cpu_registers(cpu); reg->name; reg++) {
        g_string_append_printf(text, "%s%s=", text->len > 0 ? " " : "", reg->name);
        if (reg->offset != G_STRUCT_OFFSET(Cpu, flags)) {
            g_string_append_printf(text, "%0*X", 2 * reg->size, cpu_get_register(cpu, reg));
            continue;
        }
        for (int i = 0; i < 8; i++) {
            char name = cpu_flag_names(cpu)[i];
            g_string_append_c(text, cpu->flags & 0x80 >> i ? g_ascii_toupper(name) : g_ascii_tolower(name));
        }
    }
    return g_string_free(text, FALSE);
}
