// The variables as they lie after the program, for the listings that walk their table, and MEM.
//
// A scalar is two letters, the second with its top bit set for a string, and five bytes. An array is its
// name, its size, its rank, its extents from the last to the first, and five bytes a cell. A string's five
// are its length, a spare byte, its address and another spare.
#include "grammars/number/convert.h"
#include "interp/families/coco/state.h"
#include "interp/state/heap.h"
#include "interp/state/strings.h"

enum {
    NAME_BYTES = 2,
    VALUE_BYTES = 5,
    ARRAY_HEAD_BYTES = 5,
    TEXTS_BYTES = 4096,
    // On the stack
    STATEMENT_BYTES = 12,
    ASSIGNMENT_BYTES = 1,
    GOSUB_BYTES = 7,
    LOOP_BYTES = 18,
};

Heap coco_heap(const Machine *machine) {
    return (Heap){coco_of(machine)->state.program_start, setting_word(machine, COCO_PROGRAM_END_POINTER),
                  setting_word(machine, STRING_SPACE_WORD) - STACK_MARGIN};
}

// A string that is not in the program gets an address at the top of memory, when one is asked for.
VariableLayout coco_variable_layout(Machine *machine) {
    Heap heap = coco_heap(machine);
    int top = setting_word(machine, MEMORY_LIMIT_WORD) + 1;
    return (VariableLayout){
        {heap.variables, heap.top},
        {MAX(top - MAX(TEXTS_BYTES, (int)machine->string_space), heap_measure(machine).arrays_end), top},
        .high_byte = 2,
        .low_byte = 3};
}

static guint8 name_byte(const Symbol *symbol, int offset) {
    return (symbol->key.length > (size_t)offset ? symbol->key.bytes[offset] : 0) |
           (offset == 1 && symbol->type == TYPE_STRING) << 7;
}

static guint8 value_byte(Machine *machine, ValuePlace place, int address, int offset) {
    Value value = workspace_get(&machine->workspace, place);
    guint8 bytes[NUMBER_MAX_BYTES];
    if (!value.is_text) {
        number_to_bytes(machine->dialect->numbers, value.number, bytes);
        return bytes[offset];
    }
    guint16 home = strings_home(machine, place);
    bool is_address = offset == 2 || offset == 3;
    if (is_address && !home && value.text.length > 0 && !machine->is_inspecting &&
        memory_address_of(machine, place) == address - offset)
        return memory_peek(machine, address);
    return (const guint8[VALUE_BYTES]){value.text.length, 0, home >> 8, home}[offset];
}

static guint8 head_byte(const Symbol *symbol, const ArrayShape *shape, int offset) {
    int size = ARRAY_HEAD_BYTES + 2 * (int)shape->rank + VALUE_BYTES * (int)shape->cell_count;
    if (offset < NAME_BYTES)
        return name_byte(symbol, offset);
    if (offset < ARRAY_HEAD_BYTES)
        return (const guint8[]){size >> 8, size, shape->rank}[offset - NAME_BYTES];
    offset -= ARRAY_HEAD_BYTES;
    return shape->extents[shape->rank - 1 - offset / 2] >> (offset % 2 ? 0 : 8);
}

static bool peek_array(Machine *machine, SlotId slot, int address, guint8 *byte) {
    const ArrayShape *shape = machine_array_shape(machine, slot);
    int offset = address - heap_address_of(machine, slot), head = ARRAY_HEAD_BYTES + 2 * (int)shape->rank;
    if (!within(offset, -head, VALUE_BYTES * (int)shape->cell_count - 1))
        return false;
    const guint8 *image = machine->workspace.slots[slot].array->image;
    *byte = offset < 0 ? head_byte(workspace_symbol(&machine->workspace, slot), shape, offset + head)
            : image    ? image[offset]
                       : value_byte(machine, (ValuePlace){slot, offset / VALUE_BYTES}, address,
                                    offset % VALUE_BYTES);
    return true;
}

// Machine code asks about every byte that it reads, so a rough bound comes first.
bool coco_peek_variables(Machine *machine, int address, guint8 *byte) {
    const Workspace *workspace = &machine->workspace;
    int start = setting_word(machine, COCO_PROGRAM_END_POINTER), offset = 0;
    if (!within(address, start,
                start + (int)workspace->array_bytes + 2 * SCALAR_BYTES * (int)workspace->count))
        return false;
    SlotId slot = heap_scalar_at(machine, address, &offset);
    if (slot != NO_SLOT) {
        *byte = offset < NAME_BYTES
                    ? name_byte(workspace_symbol(workspace, slot), offset)
                    : value_byte(machine, (ValuePlace){slot, NO_CELL}, address, offset - NAME_BYTES);
        return true;
    }
    for (slot = 0; slot < workspace->count; slot++) {
        if (machine_array_shape(machine, slot) && peek_array(machine, slot, address, byte))
            return true;
    }
    return false;
}

// What lies between the arrays and the stack, in a statement as simple as PRINT MEM.
BasicError coco_free_memory(Call *call) {
    Machine *machine = call->machine;
    int stack = STATEMENT_BYTES +
                (call->site->statement && call->site->statement->kind == STMT_LET) * ASSIGNMENT_BYTES;
    for (const Frame *frame = machine->stack.top; frame > machine->stack.bottom; frame--)
        stack += frame->kind == FRAME_GOSUB ? GOSUB_BYTES : LOOP_BYTES;
    return give_single(
        call, MAX(setting_word(machine, STRING_SPACE_WORD) - stack - heap_measure(machine).arrays_end, 0));
}
