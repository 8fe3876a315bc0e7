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

// Closes the gaps between the strings.
static void compact(Machine *machine) {
    guint depth = 0;
    for (ValuePlace place = {NO_SLOT}; next_place(machine, &place);) {
        String *string = string_at(machine, place);
        if (string && !string->home && string->length > 0)
            string->depth = depth += string->length;
    }
    machine->memory.string_bytes = depth;
    machine->memory.has_strings_in_ram = false;
}

bool strings_reserve(Machine *machine, guint length, guint held) {
    guint *used = &machine->memory.string_bytes;
    guint fields = 0;
    if (*used + length > machine->string_space) {
        compact(machine);
        *used += held;
        fields = bytes_in_fields(machine);
    }
    *used += length;
    machine->memory.has_strings_in_ram = false;
    return *used - fields <= machine->string_space;
}

guint16 strings_home(const Machine *machine, ValuePlace place) {
    const String *string = string_at(machine, place);
    return string ? string->home : 0;
}

void strings_set_home(Machine *machine, ValuePlace place, guint16 home) {
    string_at(machine, place)->home = home;
}

void strings_give_room(Machine *machine, ValuePlace place) {
    string_at(machine, place)->depth = machine->memory.string_bytes;
}

static int end_of_space(Machine *machine) {
    return machine->hardware->klass->variable_layout(machine).texts.end;
}

static guint16 address_of(const String *string, int end) {
    return !string ? 0 : string->depth ? end - string->depth : string->home;
}

static void write_into_ram(Machine *machine, int end) {
    for (ValuePlace place = {NO_SLOT}; next_place(machine, &place);) {
        const String *string = string_at(machine, place);
        for (guint i = 0; string && string->depth && i < string->length; i++)
            memory_poke_ram(machine, address_of(string, end) + i, string->bytes[i]);
    }
    machine->memory.has_strings_in_ram = true;
}

guint16 strings_address(Machine *machine, ValuePlace place) {
    const String *string = string_at(machine, place);
    int end = end_of_space(machine);
    if (string && string->length > 0 && !string->home && !machine->is_inspecting) {
        if (!string->depth)
            compact(machine);
        if (!machine->memory.has_strings_in_ram)
            write_into_ram(machine, end);
    }
    return address_of(string, end);
}

bool strings_adopt(Machine *machine, ValuePlace place) {
    String *string = string_at(machine, place);
    int depth = end_of_space(machine) - string->home;
    if (depth <= 0 || (guint)depth > machine->memory.string_bytes)
        return false;
    string->home = 0;
    string->depth = depth;
    return true;
}

void strings_note_poke(Machine *machine, guint16 address, guint8 byte) {
    const Memory *memory = &machine->memory;
    int end = memory->has_strings_in_ram ? end_of_space(machine) : 0;
    bool is_in_program = memory->image && (guint)(address - memory->image->start) < memory->image->bytes->len;
    if (!is_in_program && (address >= end || address < end - (int)memory->string_bytes))
        return;
    for (ValuePlace place = {NO_SLOT}; next_place(machine, &place);) {
        String *string = string_at(machine, place);
        guint offset = address - address_of(string, end);
        if (!string || !(string->home || (string->depth && end)) || offset >= string->length)
            continue;
        string->bytes[offset] = (char)byte;
        if (memory->alias_count == 0)
            machine_note_access(machine, place, ACCESS_WRITE);
    }
}
