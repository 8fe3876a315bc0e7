#include "interp/debug/spot.h"

static const char suffixes[] = {
    [TYPE_INTEGER] = '%', [TYPE_SINGLE] = '!', [TYPE_DOUBLE] = '#', [TYPE_STRING] = '$'};

Spot spot_of_place(const Machine *machine, ValuePlace place) {
    Spot spot = {SPOT_VARIABLE, .variable = {.type = TYPE_SINGLE}};
    Value value;
    g_return_val_if_fail(machine_get(machine, place, &value), spot);
    spot.variable.type = value.is_text ? TYPE_STRING : value.number.type;

    g_autofree char *name = machine_describe_place(machine, (ValuePlace){place.slot, NO_CELL});
    spot.variable.is_bare = !strpbrk(name, "%!#$");
    name[strcspn(name, "%!#$")] = '\0';
    g_strlcpy(spot.variable.stem, name, sizeof spot.variable.stem);

    const ArrayShape *shape = machine_array_shape(machine, place.slot);
    spot.variable.rank = shape ? shape->rank : 0;
    for (guint i = 0, rest = place.cell; i < spot.variable.rank; rest /= shape->extents[i++])
        spot.variable.subscripts[i] = rest % shape->extents[i] + shape->base;
    return spot;
}

Spot spot_of_character(int column, int row) {
    return (Spot){SPOT_CHARACTER, .screen = {column, row}};
}

Spot spot_of_pixel(int x, int y) {
    return (Spot){SPOT_PIXEL, .screen = {x, y}};
}

Spot spot_of_transcript(guint64 offset) {
    return (Spot){SPOT_TRANSCRIPT, .offset = offset};
}

SlotId spot_slot(const Spot *spot, const Machine *machine) {
    Name name = {spot->variable.stem, suffixes[spot->variable.type]};
    return machine_find_variable(machine, &name, spot->variable.rank > 0);
}

bool spot_find_in_slot(const Spot *spot, const Machine *machine, SlotId slot, ValuePlace *place) {
    *place = (ValuePlace){slot, NO_CELL};
    if (slot == NO_SLOT || spot->variable.rank == 0)
        return slot != NO_SLOT;
    const ArrayShape *shape = machine_array_shape(machine, slot);
    if (shape && shape->rank == spot->variable.rank)
        place->cell = array_shape_cell(shape, spot->variable.subscripts);
    return place->cell != NO_CELL;
}

bool spot_find(const Spot *spot, const Machine *machine, ValuePlace *place) {
    return spot->kind == SPOT_VARIABLE && spot_find_in_slot(spot, machine, spot_slot(spot, machine), place);
}

static char *describe_variable(const Spot *spot, const Machine *machine) {
    SlotId slot = spot_slot(spot, machine);
    char suffix[] = {spot->variable.is_bare ? '\0' : suffixes[spot->variable.type], '\0'};
    g_autofree char *name = slot == NO_SLOT ? g_strconcat(spot->variable.stem, suffix, NULL)
                                            : machine_describe_place(machine, (ValuePlace){slot, NO_CELL});
    GString *text = g_string_new(name);
    for (guint i = 0; i < spot->variable.rank; i++)
        g_string_append_printf(text, "%c%d", i == 0 ? '(' : ',', spot->variable.subscripts[i]);
    if (spot->variable.rank > 0)
        g_string_append_c(text, ')');
    return g_string_free(text, FALSE);
}

char *spot_describe(const Spot *spot, const Machine *machine) {
    switch (spot->kind) {
    case SPOT_VARIABLE: return describe_variable(spot, machine);
    case SPOT_CHARACTER: return g_strdup_printf("character %d,%d", spot->screen.x, spot->screen.y);
    case SPOT_PIXEL: return g_strdup_printf("pixel %d,%d", spot->screen.x, spot->screen.y);
    default: return g_strdup("that character");
    }
}
