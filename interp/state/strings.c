#include "interp/state/strings.h"

// NULL for a cell that has never been assigned.
static String *string_at(const Machine *machine, ValuePlace place) {
    const Slot *slot = &machine->workspace.slots[place.slot];
    return place.cell == NO_CELL ? slot->string : slot->array->cells[place.cell].string;
}

// Moves to the next string variable or cell, from {NO_SLOT}. False after the last.
static bool next_place(const Machine *machine, ValuePlace *place) {
    const Workspace *workspace = &machine->workspace;
    if (place->slot != NO_SLOT && place->cell != NO_CELL &&
        (guint)++place->cell < workspace->slots[place->slot].array->shape.cell_count)
        return true;
    while (++place->slot < workspace->count) {
        const Symbol *symbol = workspace_symbol(workspace, place->slot);
        place->cell = symbol->kind == SYMBOL_ARRAY ? 0 : NO_CELL;
        if (symbol->type == TYPE_STRING && workspace_holds(workspace, *place))
            return true;
    }
    return false;
}

// These lie in a file's buffer.
static guint bytes_in_fields(Machine *machine) {
    guint bytes = 0;
    for (guint number = 1; number <= channels_count(&machine->channels); number++) {
        const GArray *fields = channels_at(&machine->channels, number)->fields;
        for (guint i = 0; i < fields->len; i++) {
            const FieldVariable *field = &g_array_index(fields, FieldVariable, i);
            const String *string =
                workspace_holds(&machine->workspace, field->place) ? string_at(machine, field->place) : NULL;
            bytes += string && !string->home && string->length == field->length ? field->length : 0;
        }
    }
    return bytes;
}

guint strings_collect(Machine *machine) {
    guint bytes = 0;
    for (ValuePlace place = {NO_SLOT}; next_place(machine, &place);) {
        const String *string = string_at(machine, place);
        bytes += string && !string->home ? string->length : 0;
    }
    return bytes - bytes_in_fields(machine);
}

bool strings_reserve(Machine *machine, guint length, guint held) {
    guint *used = &machine->memory.string_bytes;
    if (*used + length > machine->string_space)
        *used = strings_collect(machine) + held;
    *used += length;
    return *used <= machine->string_space;
}

guint16 strings_home(const Machine *machine, ValuePlace place) {
    const String *string = string_at(machine, place);
    return string ? string->home : 0;
}

void strings_set_home(Machine *machine, ValuePlace place, guint16 home) {
    string_at(machine, place)->home = home;
}

void strings_note_poke(Machine *machine, guint16 address, guint8 byte) {
    for (ValuePlace place = {NO_SLOT}; next_place(machine, &place);) {
        String *string = string_at(machine, place);
        if (!string || !string->home || (guint)(address - string->home) >= string->length)
            continue;
        string->bytes[address - string->home] = (char)byte;
        if (machine->memory.alias_count == 0)
            machine_note_access(machine, place, ACCESS_WRITE);
    }
}
