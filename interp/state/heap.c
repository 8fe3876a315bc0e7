#include "interp/state/heap.h"

#include "interp/state/state.h"

enum {
    ARRAY_HEAD_BYTES = 5,
    DESCRIPTOR_BYTES = 3,
    NAME_BYTES = 2,
    NAME_FLAG = 0x80,
    ARRAY_HEADS_LIMIT = 256, // bytes in all, for about 30 arrays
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

// Looking at where a string lies puts its characters there.
static void peek_descriptor(Machine *machine, int place, Text text, guint8 bytes[DESCRIPTOR_BYTES]) {
    Heap heap = machine->hardware->klass->heap(machine);
    int address = string_address(machine, heap, place, text);
    for (size_t i = 0; !machine->is_inspecting && address >= heap.variables && i < text.length; i++)
        ram_own_page(&machine->hardware->ram, address + i)[(address + i) % RAM_PAGE_BYTES] = text.bytes[i];
    memcpy(bytes, (guint8[]){text.length, address, address >> 8}, DESCRIPTOR_BYTES);
}

// The high bits of a name's two letters give its type.
static void spell_name(const char *stem, ValueType type, guint8 bytes[NAME_BYTES]) {
    bytes[0] = stem[0] | (type == TYPE_INTEGER ? NAME_FLAG : 0);
    bytes[1] = stem[1] | (type != TYPE_SINGLE ? NAME_FLAG : 0);
}

static guint8 peek_scalar(Machine *machine, int place, int offset) {
    const Symbol *presence = made_in_place(&machine->workspace, place);
    const Slot *value = presence ? value_of(&machine->workspace, presence) : NULL;
    guint8 bytes[NAME_BYTES + NUMBER_MAX_BYTES] = {0};
    if (!presence)
        return 0;
    const char *function = strchr(presence->key.bytes, ' ');
    spell_name(function ? function + 1 : presence->key.bytes, presence->type, bytes);
    bytes[0] |= function ? NAME_FLAG : 0;
    if (value && presence->type == TYPE_STRING && offset >= NAME_BYTES)
        peek_descriptor(machine, place, string_text(value->string), bytes + NAME_BYTES);
    else if (value && presence->type != TYPE_STRING)
        number_to_bytes(machine->dialect->numbers, slot_number(*value, presence->type), bytes + NAME_BYTES);
    return bytes[offset];
}

// The array that holds an address, and how far that is from its first cell; or NO_SLOT.
static SlotId array_at(Machine *machine, int address, int *offset) {
    const Workspace *workspace = &machine->workspace;
    for (SlotId slot = 0; slot < workspace->count; slot++) {
        const Array *array =
            workspace_symbol(workspace, slot)->kind == SYMBOL_ARRAY ? workspace->slots[slot].array : NULL;
        *offset = array ? address - address_of_array(machine, slot) : 0;
        if (array && within(*offset + array_head_bytes(machine, array), 0, array_bytes(machine, array) - 1))
            return slot;
    }
    return NO_SLOT;
}

// The name, the size, the rank, and then the extents from the last, each high byte first.
static guint8 peek_array_head(const Machine *machine, SlotId slot, int offset) {
    const Array *array = machine->workspace.slots[slot].array;
    int size = array_bytes(machine, array);
    guint8 head[ARRAY_HEAD_BYTES] = {0, 0, size, size >> 8, array->shape.rank};
    spell_name(workspace_symbol(&machine->workspace, slot)->key.bytes, array->type, head);
    if (offset < ARRAY_HEAD_BYTES)
        return head[offset];
    return array->shape.extents[array->shape.rank - 1 - (offset - ARRAY_HEAD_BYTES) / 2] >> (offset % 2 * 8);
}

// Of a string's descriptor in an array, only the length is known.
static guint8 peek_cell(Machine *machine, SlotId slot, int offset) {
    const Array *array = machine->workspace.slots[slot].array;
    int size =
        array->type == TYPE_STRING ? DESCRIPTOR_BYTES : (int)number_stored_size(array->system, array->type);
    Value value = workspace_get(&machine->workspace, (ValuePlace){slot, offset / size});
    guint8 bytes[NUMBER_MAX_BYTES] = {value.is_text ? value.text.length : 0};
    if (!value.is_text)
        number_to_bytes(array->system, value.number, bytes);
    return array->image ? array->image[offset] : bytes[offset % size];
}

bool heap_peek(Machine *machine, int address, guint8 *byte) {
    int offset = address - machine->hardware->klass->heap(machine).variables;
    if (within(offset, 0, SCALAR_BYTES * (int)machine->workspace.variable_count - 1)) {
        *byte = peek_scalar(machine, offset / SCALAR_BYTES + 1, offset % SCALAR_BYTES);
        return true;
    }
    SlotId slot = array_at(machine, address, &offset);
    if (slot != NO_SLOT)
        *byte =
            offset >= 0
                ? peek_cell(machine, slot, offset)
                : peek_array_head(machine, slot,
                                  offset + array_head_bytes(machine, machine->workspace.slots[slot].array));
    return slot != NO_SLOT;
}

// A scalar is mapped as VARPTR would map it, and the POKE then finds it.
void heap_poke(Machine *machine, int address, guint8 byte) {
    int offset = 0;
    SlotId slot = heap_scalar_at(machine, address, &offset);
    if (slot != NO_SLOT) {
        ValueType type = workspace_symbol(&machine->workspace, slot)->type;
        if (within(offset - NAME_BYTES, 0, (int)number_stored_size(machine->dialect->numbers, type) - 1) &&
            memory_address_of(machine, (ValuePlace){slot, NO_CELL}) + offset - NAME_BYTES == address)
            memory_poke(machine, address, byte);
        return;
    }
    slot = array_at(machine, address, &offset);
    Array *array = slot != NO_SLOT && offset >= 0 ? machine->workspace.slots[slot].array : NULL;
    if (array && array->type != TYPE_STRING) {
        array_image(array)[offset] = byte;
        array_image_changed(array, offset, 1);
        machine_note_access(machine,
                            (ValuePlace){slot, offset / (int)number_stored_size(array->system, array->type)},
                            ACCESS_WRITE);
    }
}

static void erase_values(Machine *machine, SlotId slot, AddressRange range) {
    const Symbol *symbol = workspace_symbol(&machine->workspace, slot);
    int address = heap_address_of(machine, slot);
    const ArrayShape *shape = machine_array_shape(machine, slot);
    int size = symbol->type == TYPE_STRING ? DESCRIPTOR_BYTES
                                           : (int)number_stored_size(machine->dialect->numbers, symbol->type);
    for (int cell = 0; address != NO_ADDRESS && cell < (shape ? (int)shape->cell_count : 1); cell++) {
        if (within(address + cell * size, range.start, range.end - 1))
            machine_store(machine, (ValuePlace){slot, shape ? cell : NO_CELL}, value_initial(symbol->type));
    }
}

void heap_erase(Machine *machine, AddressRange range) {
    int variables = machine->hardware->klass->heap(machine).variables;
    if (variables >= range.end || variables + heap_size_limit(machine) <= range.start)
        return;
    for (SlotId slot = 0; slot < machine->workspace.count; slot++) {
        SymbolKind kind = workspace_symbol(&machine->workspace, slot)->kind;
        if (kind == SYMBOL_SCALAR || kind == SYMBOL_ARRAY)
            erase_values(machine, slot, range);
    }
}

int heap_size_limit(const Machine *machine) {
    const Workspace *workspace = &machine->workspace;
    return SCALAR_BYTES * (int)workspace->variable_count +
           (workspace->array_bytes ? (int)workspace->array_bytes + ARRAY_HEADS_LIMIT : 0);
}
