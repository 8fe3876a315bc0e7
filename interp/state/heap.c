#include "interp/state/heap.h"

#include "interp/state/state.h"

enum {
    ARRAY_HEAD_BYTES = 5,
    DESCRIPTOR_BYTES = 3,
    NAME_BYTES = 2,
    NAME_FLAG = 0x80,
};

// The address of the text as a literal or a DATA item, or NO_ADDRESS.
static int find_in_program(Machine *machine, Heap heap, Text text) {
    if (!machine->memory.image)
        machine->memory.image = program_image_new(machine_program(machine)->listing, machine->dialect, 0);
    const GByteArray *bytes = machine->memory.image->bytes;
    const guint8 *end = bytes->data + bytes->len;
    for (const guint8 *at = bytes->data + 1;
         (at = memchr(at, *text.bytes, end - at)) && at + text.length < end; at++) {
        bool is_whole = (at[-1] >= 128 || strchr("\", ", at[-1])) && strchr("\",:", at[text.length]);
        if (is_whole && memcmp(at, text.bytes, text.length) == 0)
            return heap.program + (int)(at - bytes->data);
    }
    return NO_ADDRESS;
}

// Without `is_exact`, which is slow, every string counts.
static int string_bytes(Machine *machine, Heap heap, const String *string, bool is_exact) {
    if (!string || string->length == 0 || machine->dialect->runtime->limits_strings ||
        (is_exact && find_in_program(machine, heap, string_text(string)) != NO_ADDRESS))
        return 0;
    return (int)string->length + heap.string_overhead;
}

// Where there are doubles, a byte for the type comes before each name, and a value takes only its own size.
static bool has_typed_entries(const Machine *machine) {
    return machine->dialect->numbers & NUMBERS_DOUBLES;
}

static int scalar_bytes(const Machine *machine, ValueType type) {
    return has_typed_entries(machine)
               ? 1 + NAME_BYTES + (int)number_stored_size(machine->dialect->numbers, type)
               : SCALAR_BYTES;
}

// Of the first `count` that were made.
static int bytes_of_scalars(const Machine *machine, guint count) {
    const Workspace *workspace = &machine->workspace;
    if (!has_typed_entries(machine))
        return SCALAR_BYTES * (int)count;
    int bytes = 0;
    for (SlotId slot = 0; slot < workspace->count; slot++) {
        const Symbol *symbol = workspace_symbol(workspace, slot);
        if (symbol->kind == SYMBOL_PRESENCE && within((int)workspace->slots[slot].number, 1, (int)count))
            bytes += scalar_bytes(machine, symbol->type);
    }
    return bytes;
}

static int array_head_bytes(const Machine *machine, const Array *array) {
    return ARRAY_HEAD_BYTES + has_typed_entries(machine) + 2 * (int)array->shape.rank;
}

static int array_bytes(const Machine *machine, const Array *array) {
    bool is_packed = array->type == TYPE_STRING && !machine->dialect->runtime->limits_strings;
    return array_head_bytes(machine, array) +
           (int)(is_packed ? (size_t)array->shape.cell_count * DESCRIPTOR_BYTES : array_stored_size(array));
}

static HeapUse measure(Machine *machine, bool is_exact) {
    const Workspace *workspace = &machine->workspace;
    Heap heap = machine->hardware->klass->heap(machine);
    int arrays = heap.variables + bytes_of_scalars(machine, workspace->variable_count);
    HeapUse use = {arrays, arrays, heap.top};
    for (SlotId slot = 0; slot < workspace->count; slot++) {
        const Symbol *symbol = workspace_symbol(workspace, slot);
        if (symbol->kind == SYMBOL_SCALAR && symbol->type == TYPE_STRING)
            use.strings -= string_bytes(machine, heap, workspace->slots[slot].string, is_exact);
        const Array *array = symbol->kind == SYMBOL_ARRAY ? workspace->slots[slot].array : NULL;
        if (!array)
            continue;
        bool has_strings = array->type == TYPE_STRING;
        use.arrays_end += array_bytes(machine, array);
        for (guint i = 0; has_strings && i < array->shape.cell_count; i++)
            use.strings -= string_bytes(machine, heap, array->cells[i].string, is_exact);
    }
    return use;
}

HeapUse heap_measure(Machine *machine) {
    return measure(machine, true);
}

bool heap_overflows(Machine *machine) {
    HeapUse use = measure(machine, false);
    if (use.arrays_end >= use.strings)
        use = measure(machine, true);
    return use.arrays_end >= use.strings;
}

// The SYMBOL_PRESENCE of the variable that was made in this place, counted from 1; or NULL.
static const Symbol *made_in_place(const Workspace *workspace, int place) {
    for (SlotId slot = 0; slot < workspace->count; slot++) {
        if (workspace_symbol(workspace, slot)->kind == SYMBOL_PRESENCE &&
            workspace->slots[slot].number == place)
            return workspace_symbol(workspace, slot);
    }
    return NULL;
}

static const Slot *value_of(const Workspace *workspace, const Symbol *presence) {
    SlotId slot = symbols_find(workspace->symbols, SYMBOL_SCALAR, presence->type, presence->key);
    return slot == NO_SLOT ? NULL : &workspace->slots[slot];
}

// Arrays are taken to have been made in the order of their lines.
static int address_of_array(Machine *machine, SlotId slot) {
    const Workspace *workspace = &machine->workspace;
    const Array *array = workspace->slots[slot].array;
    int address = machine->hardware->klass->heap(machine).variables +
                  bytes_of_scalars(machine, workspace->variable_count);
    for (SlotId i = 0; i < workspace->count; i++) {
        const Array *other =
            workspace_symbol(workspace, i)->kind == SYMBOL_ARRAY ? workspace->slots[i].array : NULL;
        if (other && (other->line == array->line ? i < slot : other->line < array->line))
            address += array_bytes(machine, other);
    }
    return address + array_head_bytes(machine, array);
}

int heap_address_of(Machine *machine, SlotId slot) {
    const Workspace *workspace = &machine->workspace;
    const Symbol *symbol = workspace_symbol(workspace, slot);
    if (symbol->kind == SYMBOL_ARRAY)
        return workspace->slots[slot].array ? address_of_array(machine, slot) : NO_ADDRESS;
    SlotId presence = symbols_find(workspace->symbols, SYMBOL_PRESENCE, symbol->type, symbol->key);
    guint place = presence == NO_SLOT ? 0 : (guint)workspace->slots[presence].number;
    if (place == 0)
        return NO_ADDRESS;
    return machine->hardware->klass->heap(machine).variables + bytes_of_scalars(machine, place - 1) +
           has_typed_entries(machine) + NAME_BYTES;
}

SlotId heap_scalar_at(Machine *machine, int address, int *offset) {
    const Workspace *workspace = &machine->workspace;
    *offset = address - machine->hardware->klass->heap(machine).variables;
    if (*offset < 0 || *offset >= scalar_bytes(machine, TYPE_DOUBLE) * (int)workspace->variable_count)
        return NO_SLOT;
    const Symbol *presence = NULL;
    for (int place = 1; (presence = made_in_place(workspace, place)); place++) {
        if (*offset < scalar_bytes(machine, presence->type))
            return symbols_find(workspace->symbols, SYMBOL_SCALAR, presence->type, presence->key);
        *offset -= scalar_bytes(machine, presence->type);
    }
    return NO_SLOT;
}

// Below those of the scalars that were made before it.
static int string_address(Machine *machine, Heap heap, int place, Text text) {
    int address = text.length ? find_in_program(machine, heap, text) : 0;
    if (address != NO_ADDRESS)
        return address;
    for (address = heap.top; place > 0; place--) {
        const Symbol *presence = made_in_place(&machine->workspace, place);
        const Slot *value =
            presence && presence->type == TYPE_STRING ? value_of(&machine->workspace, presence) : NULL;
        address -= value ? string_bytes(machine, heap, value->string, true) : 0;
    }
    return address;
}

bool heap_peek(Machine *machine, int address, guint8 *byte) {
    const Workspace *workspace = &machine->workspace;
    Heap heap = machine->hardware->klass->heap(machine);
    int offset = address - heap.variables;
    if (offset < 0 || offset >= SCALAR_BYTES * (int)workspace->variable_count)
        return false;
    int place = offset / SCALAR_BYTES + 1;
    const Symbol *presence = made_in_place(workspace, place);
    const Slot *value = presence ? value_of(workspace, presence) : NULL;
    if (!value)
        return false;
    guint8 bytes[2 + NUMBER_MAX_BYTES] = {
        presence->key.bytes[0] | (presence->type == TYPE_INTEGER ? NAME_FLAG : 0),
        presence->key.bytes[1] | (presence->type != TYPE_SINGLE ? NAME_FLAG : 0)};
    if (presence->type == TYPE_STRING) {
        int text = string_address(machine, heap, place, string_text(value->string));
        memcpy(bytes + 2, (guint8[]){value->string->length, text, text >> 8}, DESCRIPTOR_BYTES);
    } else {
        number_to_bytes(machine->dialect->numbers, slot_number(*value, presence->type), bytes + 2);
    }
    *byte = bytes[offset % SCALAR_BYTES];
    return true;
}
