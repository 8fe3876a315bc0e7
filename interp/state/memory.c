#include "grammars/number/convert.h"
#include "interp/state/heap.h"
#include "interp/state/state.h"
#include "interp/state/strings.h"

// A variable that has an address, or the characters of a string that has.
typedef struct {
    ValuePlace place;  // for a variable, a scalar or a whole array
    bool is_text;      // rather than a number or a string's descriptor
    bool is_alias;     // the text is whatever lies at `address`, and takes no room of its own
    int address, size; // the address is in BASIC's own segment
} MappedVariable;

Memory memory_new(int origin) {
    return (Memory){

        .mapped = g_array_new(FALSE, FALSE, sizeof(MappedVariable)),
        .origin = origin,
        .data_address = NO_ADDRESS,
    };
}

Memory memory_copy(const Memory *memory) {
    Memory copy = *memory;

    copy.mapped = g_array_copy(memory->mapped);
    copy.image = memory->image ? program_image_ref(memory->image) : NULL;
    return copy;
}

void memory_free(Memory *memory) {

    g_array_unref(memory->mapped);
    g_clear_pointer(&memory->image, program_image_unref);
}

static bool mappings_equal(const Machine *left, const Machine *right) {
    for (guint i = 0; i < left->memory.mapped->len; i++) {
        const MappedVariable *a = &g_array_index(left->memory.mapped, MappedVariable, i);
        const MappedVariable *b = &g_array_index(right->memory.mapped, MappedVariable, i);
        if (a->address != b->address || a->size != b->size || a->is_text != b->is_text ||
            a->place.cell != b->place.cell ||
            !workspace_correspond(&left->workspace, a->place.slot, &right->workspace, b->place.slot))
            return false;
    }
    return true;
}

bool memory_equal(const Machine *left, const Machine *right) {
    const Memory *a = &left->memory;
    const Memory *b = &right->memory;
    return a->origin == b->origin && a->data_address == b->data_address && a->mapped->len == b->mapped->len &&
           mappings_equal(left, right);
}

const ProgramImage *memory_image(Machine *machine) {
    if (!machine->memory.image)
        machine->memory.image = program_image_new(machine_program(machine)->listing, machine->dialect,
                                                  (int)machine->dialect->program_start);
    return machine->memory.image;
}

int memory_data_address(Machine *machine) {
    const ProgramImage *image = memory_image(machine);
    DataPointer data = machine->data;
    if (machine->memory.data_address != NO_ADDRESS)
        return machine->memory.data_address;
    if (data.item == 0)
        return image->start - 1;
    return image
        ->addresses[machine_program(machine)->statements[data.statement].data.items[data.item - 1].span.end];
}

void memory_set_data_address(Machine *machine, int address) {
    const Program *program = machine_program(machine);
    const int *addresses = memory_image(machine)->addresses;
    machine->memory.data_address = address;
    for (StatementId id = 0; id < program->statement_count; id++) {
        const Stmt *statement = &program->statements[id];
        for (guint i = 0; statement->kind == STMT_DATA && i < statement->data.count; i++) {
            machine->data = (DataPointer){id, i};
            if (addresses[statement->data.items[i].span.start] > address)
                return;
        }
    }
    machine->data = (DataPointer){program->statement_count};
}

static guint8 initial_byte(Machine *machine, int address) {
    const HardwareClass *klass = machine->hardware->klass;
    return klass->initial_byte ? klass->initial_byte(machine, address) : 0;
}

static guint8 peek_hardware(Machine *machine, int address) {
    const Hardware *hardware = machine->hardware;
    guint8 byte;
    if (hardware->klass->peek && hardware->klass->peek(machine, address, &byte))
        return byte;
    const guint8 *page = ram_page(&hardware->ram, address);
    return page ? page[address % RAM_PAGE_BYTES] : initial_byte(machine, address);
}

void memory_poke_ram(Machine *machine, int address, guint8 byte) {
    Hardware *hardware = machine->hardware;
    bool is_new = !ram_page(&hardware->ram, address);
    guint8 *page = ram_own_page(&hardware->ram, address);
    for (int i = 0; is_new && i < RAM_PAGE_BYTES; i++)
        page[i] = initial_byte(machine, address - address % RAM_PAGE_BYTES + i);
    page[address % RAM_PAGE_BYTES] = byte;
}

static void poke_hardware(Machine *machine, int address, guint8 byte) {
    const HardwareClass *klass = machine->hardware->klass;
    if (!klass->poke || !klass->poke(machine, address, byte))
        memory_poke_ram(machine, address, byte);
}

// Workspace as bytes. A variable has no address until VARPTR asks, and a string's text has none until its
// descriptor is read. Then it gets the next free one, and PEEK and POKE there reach the variable itself.
//
// Games POKE a descriptor to lay a string over the screen. That string is an alias: it is refilled from
// memory whenever it is read, until it is assigned to.

enum {
    MAPPING_LIMIT = 1024,
    TEXT_ROUNDING = 15,
};

static MappedVariable *mapping_at(const Memory *memory, guint index) {
    return &g_array_index(memory->mapped, MappedVariable, index);
}

static MappedVariable *find_by_place(const Memory *memory, ValuePlace place, bool is_text) {
    for (guint i = 0; i < memory->mapped->len; i++) {
        MappedVariable *mapping = mapping_at(memory, i);
        if (mapping->place.slot == place.slot && mapping->place.cell == place.cell &&
            mapping->is_text == is_text)
            return mapping;
    }
    return NULL;
}

static MappedVariable *find_by_address(const Memory *memory, int address) {
    for (guint i = 0; i < memory->mapped->len; i++) {
        MappedVariable *mapping = mapping_at(memory, i);
        if (address >= mapping->address && address < mapping->address + mapping->size)
            return mapping;
    }
    return NULL;
}

static void withdraw(Memory *memory, const MappedVariable *mapping) {
    memory->alias_count -= mapping->is_alias;
    g_array_remove_index(memory->mapped, mapping - mapping_at(memory, 0));
}

static VariableLayout layout_of(Machine *machine) {
    return machine->hardware->klass->variable_layout(machine);
}

static AddressRange area_for(Machine *machine, bool is_text) {
    return is_text ? layout_of(machine).texts : layout_of(machine).variables;
}

static int free_address(Machine *machine, bool is_text) {
    int address = area_for(machine, is_text).start;
    for (guint i = 0; i < machine->memory.mapped->len; i++) {
        const MappedVariable *mapping = mapping_at(&machine->memory, i);
        if (mapping->is_text == is_text && !mapping->is_alias)
            address = MAX(address, mapping->address + mapping->size);
    }
    return address;
}

static bool has_room(Machine *machine, bool is_text, int size) {
    return machine->memory.mapped->len < MAPPING_LIMIT &&
           free_address(machine, is_text) + size <= area_for(machine, is_text).end;
}

// Texts lose their addresses when room runs out, as they did when the original collected its garbage.
static void collect_texts(Memory *memory) {
    for (guint i = memory->mapped->len; i-- > 0;) {
        const MappedVariable *mapping = mapping_at(memory, i);
        if (mapping->is_text && !mapping->is_alias)
            withdraw(memory, mapping);
    }
}

// NULL if there is no room.
static MappedVariable *map_variable(Machine *machine, ValuePlace place, bool is_text, int size) {
    Memory *memory = &machine->memory;
    if (!has_room(machine, is_text, size))
        collect_texts(memory);
    if (!has_room(machine, is_text, size))
        return NULL;
    MappedVariable mapping = {place, is_text, .address = free_address(machine, is_text), .size = size};
    g_array_append_val(memory->mapped, mapping);
    return mapping_at(memory, memory->mapped->len - 1);
}

static MappedVariable *map_text(Machine *machine, ValuePlace place) {
    int length = workspace_get(&machine->workspace, place).text.length;
    MappedVariable *known = find_by_place(&machine->memory, place, true);
    if (known && (known->is_alias || known->size >= length))
        return known;
    if (known)
        withdraw(&machine->memory, known);
    return map_variable(machine, place, true, length | TEXT_ROUNDING);
}

static ValueType type_at(const Machine *machine, ValuePlace place) {
    return workspace_symbol(&machine->workspace, place.slot)->type;
}

static int size_at(const Machine *machine, ValuePlace place) {
    return number_stored_size(machine->dialect->numbers, type_at(machine, place));
}

// Arrays move up as scalars are made, so every address is looked up again.
static int true_address_of(Machine *machine, ValuePlace whole, int size) {
    Memory *memory = &machine->memory;
    int address = heap_address_of(machine, whole.slot);
    if (address != NO_ADDRESS && !find_by_place(memory, whole, false))
        g_array_append_vals(memory->mapped, &(MappedVariable){whole, .address = address, .size = size}, 1);
    for (guint i = 0; i < memory->mapped->len; i++) {
        MappedVariable *mapping = mapping_at(memory, i);
        if (!mapping->is_text && machine_array_shape(machine, mapping->place.slot))
            mapping->address = heap_address_of(machine, mapping->place.slot);
    }
    return address;
}

int memory_address_of(Machine *machine, ValuePlace place) {
    ValuePlace whole = {place.slot, NO_CELL};
    const ArrayShape *shape = machine_array_shape(machine, place.slot);
    int size = size_at(machine, place);
    if (machine->dialect->runtime->limits_memory) {
        int start = true_address_of(machine, whole, size * (shape ? shape->cell_count : 1));
        return start == NO_ADDRESS ? start : start + MAX(place.cell, 0) * size;
    }
    const MappedVariable *mapping =
        find_by_place(&machine->memory, whole, false)
            ?: map_variable(machine, whole, false, size * (shape ? shape->cell_count : 1));
    return mapping ? mapping->address + MAX(place.cell, 0) * size : NO_ADDRESS;
}

// The variable or cell that holds a byte, and the byte's offset in it.
static ValuePlace place_in(const Machine *machine, const MappedVariable *mapping, int address, int *offset) {
    int size = size_at(machine, mapping->place);
    int distance = address - mapping->address;
    bool is_array = machine_array_shape(machine, mapping->place.slot) != NULL;
    *offset = distance % size;
    return (ValuePlace){mapping->place.slot, is_array ? distance / size : NO_CELL};
}

bool memory_place_at(const Machine *machine, guint16 address, ValuePlace *place) {
    const MappedVariable *mapping = find_by_address(&machine->memory, address);
    if (!mapping || mapping->is_text)
        return false;
    int offset;
    *place = place_in(machine, mapping, address, &offset);
    return offset == 0;
}

// The characters of mapped strings can be seen through an alias, but no other variable, so that reading one
// never leads to another.
static guint8 peek_through_alias(Machine *machine, guint16 address) {
    const MappedVariable *mapping = find_by_address(&machine->memory, address);
    if (!mapping || !mapping->is_text)
        return peek_hardware(machine, machine->hardware->klass->data_origin + address);
    Text text = workspace_get(&machine->workspace, mapping->place).text;
    size_t offset = address - mapping->address;
    return offset < text.length ? text.bytes[offset] : 0;
}

static void refill(Machine *machine, const MappedVariable *text, size_t length) {
    char bytes[STRING_LIMIT];
    for (size_t i = 0; i < length; i++)
        bytes[i] = peek_through_alias(machine, text->address + i);
    workspace_set(&machine->workspace, text->place, value_of_text((Text){bytes, length}));
    strings_set_home(machine, text->place, text->is_alias ? text->address : 0);
}

void memory_note_access(Machine *machine, ValuePlace place, AccessKind access) {
    const MappedVariable *mapping = find_by_place(&machine->memory, place, true);
    if (!mapping || !mapping->is_alias)
        return;
    if (access == ACCESS_WRITE)
        withdraw(&machine->memory, mapping);
    else
        refill(machine, mapping, workspace_get(&machine->workspace, place).text.length);
}

static guint8 peek_descriptor(Machine *machine, ValuePlace place, int offset) {
    VariableLayout layout = layout_of(machine);
    int shift = offset == layout.high_byte ? 8 : 0;
    if (offset == 0)
        return workspace_get(&machine->workspace, place).text.length;
    if (offset != layout.high_byte && offset != layout.low_byte)
        return 0;
    if (machine->dialect->runtime->limits_strings)
        return strings_address(machine, place) >> shift;
    const MappedVariable *text = map_text(machine, place);
    return text ? text->address >> shift : 0;
}

// For a string that has a true address, which it is about to change.
static MappedVariable *make_alias(Machine *machine, ValuePlace place) {
    Memory *memory = &machine->memory;
    if (!find_by_place(memory, place, true)) {
        MappedVariable alias = {place, .is_text = true, .is_alias = true, strings_address(machine, place)};
        g_array_append_val(memory->mapped, alias);
        memory->alias_count++;
    }
    return find_by_place(memory, place, true);
}

static void poke_descriptor(Machine *machine, ValuePlace place, int offset, guint8 byte) {
    VariableLayout layout = layout_of(machine);
    bool has_true_address = machine->dialect->runtime->limits_strings;
    MappedVariable *text = (has_true_address ? make_alias : map_text)(machine, place);
    if (!text)
        return;
    if (offset == layout.high_byte || offset == layout.low_byte) {
        text->address =
            offset == layout.high_byte ? (text->address & 0xFF) | byte << 8 : (text->address & 0xFF00) | byte;
        text->size = 0;
        machine->memory.alias_count += !text->is_alias;
        text->is_alias = true;
    }
    refill(machine, text, offset == 0 ? byte : workspace_get(&machine->workspace, place).text.length);
    if (has_true_address && strings_adopt(machine, place))
        withdraw(&machine->memory, text);
}

static guint8 peek_number(Machine *machine, ValuePlace place, int offset) {
    guint8 bytes[NUMBER_MAX_BYTES];
    number_to_bytes(machine->dialect->numbers, machine_fetch(machine, place).number, bytes);
    const guint8 *image = place.cell == NO_CELL ? NULL : machine->workspace.slots[place.slot].array->image;
    return image ? image[place.cell * size_at(machine, place) + offset] : bytes[offset];
}

static void poke_number(Machine *machine, ValuePlace place, int offset, guint8 byte) {
    NumberSystem system = machine->dialect->numbers;
    if (place.cell == NO_CELL) {
        guint8 bytes[NUMBER_MAX_BYTES];
        number_to_bytes(system, workspace_get(&machine->workspace, place).number, bytes);
        bytes[offset] = byte;
        machine_store(machine, place,
                      value_of_number(number_from_bytes(system, type_at(machine, place), bytes)));
        return;
    }
    Array *array = machine->workspace.slots[place.slot].array;
    size_t position = place.cell * size_at(machine, place) + offset;
    array_image(array)[position] = byte;
    array_image_changed(array, position, 1);
    machine_note_access(machine, place, ACCESS_WRITE);
}

static void poke_text(Machine *machine, ValuePlace place, size_t offset, guint8 byte) {
    Text text = workspace_get(&machine->workspace, place).text;
    if (offset >= text.length)
        return;
    char bytes[STRING_LIMIT];
    memcpy(bytes, text.bytes, text.length);
    bytes[offset] = byte;
    machine_store(machine, place, value_of_text((Text){bytes, text.length}));
}

static bool mapping_peek(Machine *machine, int address, guint8 *byte) {
    const MappedVariable *mapping = find_by_address(&machine->memory, address);
    if (!mapping)
        return false;
    if (mapping->is_text) {
        machine_note_access(machine, mapping->place, ACCESS_READ);
        *byte = peek_through_alias(machine, address);
        return true;
    }
    int offset;
    ValuePlace place = place_in(machine, mapping, address, &offset);
    *byte = (type_at(machine, place) == TYPE_STRING ? peek_descriptor : peek_number)(machine, place, offset);
    return true;
}

static bool mapping_poke(Machine *machine, int address, guint8 byte) {
    const MappedVariable *mapping = find_by_address(&machine->memory, address);
    if (!mapping)
        return false;
    if (mapping->is_text) {
        poke_text(machine, mapping->place, address - mapping->address, byte);
        return true;
    }
    int offset;
    ValuePlace place = place_in(machine, mapping, address, &offset);
    (type_at(machine, place) == TYPE_STRING ? poke_descriptor : poke_number)(machine, place, offset, byte);
    return true;
}

void memory_forget_variables(Memory *memory) {
    g_array_set_size(memory->mapped, 0);
    memory->alias_count = memory->string_bytes = 0;
    memory->has_strings_in_ram = false;
    memory->data_address = NO_ADDRESS;
}

void memory_forget_array(Memory *memory, SlotId slot) {
    for (guint i = memory->mapped->len; i-- > 0;) {
        if (mapping_at(memory, i)->place.slot == slot)
            withdraw(memory, mapping_at(memory, i));
    }
}

guint8 memory_peek(Machine *machine, guint16 address) {
    int full = (machine->memory.origin + address) % RAM_BYTES;
    guint8 byte;
    return mapping_peek(machine, full - machine->hardware->klass->data_origin, &byte)
               ? byte
               : peek_hardware(machine, full);
}

void memory_poke(Machine *machine, guint16 address, guint8 byte) {
    int full = (machine->memory.origin + address) % RAM_BYTES;
    if (!mapping_poke(machine, full - machine->hardware->klass->data_origin, byte))
        poke_hardware(machine, full, byte);
    if (machine->dialect->runtime->limits_strings)
        strings_note_poke(machine, address, byte);
    const Observer *observer = machine->observer;
    if (observer && observer->poked)
        observer->poked(observer->context, machine, address, byte);
}

guint8 memory_inspect(Machine *machine, guint16 address) {
    Keyboard keyboard = machine->keyboard;
    GArray *mapped = machine->memory.mapped;
    const Observer *observer = g_steal_pointer(&machine->observer);
    bool was_inspecting = machine->is_inspecting;
    g_autoptr(GArray) trial = mapped->len > 0 ? g_array_copy(mapped) : NULL;
    machine->memory.mapped = trial ?: mapped;
    machine->is_inspecting = true;
    guint8 byte = memory_peek(machine, address);
    machine->is_inspecting = was_inspecting;
    machine->observer = observer;
    machine->memory.mapped = mapped;
    machine->keyboard = keyboard;
    return byte;
}
