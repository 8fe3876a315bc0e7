// What a copy of a machine costs, for those who keep many. Whatever can grow large is counted.
#include "interp/machine/state.h"

enum {
    BLOCK_OVERHEAD = 16, // of the allocator
    SMALL_PARTS = 4096,
};

static size_t array_size(const Array *array) {
    size_t size = sizeof *array + array->shape.cell_count * sizeof(Slot);
    if (array->image)
        size += array_stored_size(array);
    for (guint i = 0; array->type == TYPE_STRING && i < array->shape.cell_count; i++) {
        if (array->cells[i].string)
            size += string_size(array->cells[i].string->length) + BLOCK_OVERHEAD;
    }
    return size;
}

static size_t workspace_size(const Workspace *workspace) {
    size_t size = workspace->count * sizeof(Slot);
    for (SlotId slot = 0; slot < workspace->count; slot++) {
        const Symbol *symbol = workspace_symbol(workspace, slot);
        if (symbol->kind == SYMBOL_ARRAY && workspace->slots[slot].array)
            size += array_size(workspace->slots[slot].array);
        else if (symbol->type == TYPE_STRING && symbol->kind != SYMBOL_CONSTANT)
            size += string_size(STRING_LIMIT) + BLOCK_OVERHEAD;
    }
    return size;
}

static size_t list_size(GArray *list) {
    return (size_t)list->len * g_array_get_element_size(list) * 2; // GArray rounds up to a power of two
}

size_t machine_size(const Machine *machine) {
    return sizeof *machine + SMALL_PARTS + workspace_size(&machine->workspace) +
           2 * sizeof(Frame) * stack_depth(&machine->stack) + console_size(machine->console) +
           list_size(machine->keyboard.script) + list_size(machine->memory.pages) +
           list_size(machine->memory.exposures) + machine->disk.used + channels_size(&machine->channels);
}
