#include "analyzer/compare/pairing.h"

enum {
    REFINEMENTS = 2
};

static guint atom_total(const Outline *outline) {
    const Unit *last = outline->count > 0 ? &outline->units[outline->count - 1] : NULL;
    return last ? last->first_atom + last->atom_count : 0;
}

// A name or a target is keyed by what it is on the left, or else by something that only its own side has.
static guint64 meaning_key(const Pairing *pairing, Side side, const Atom *atom) {
    const Half *half = &pairing->halves[side];
    guint64 shape = atom_shape(half->outline, atom);
    if (atom->kind == ATOM_NAME) {
        VariableId variable = side == LEFT ? atom->value : half->namesakes[atom->value];
        return hash_mix(shape, variable != NO_VARIABLE ? variable : ~atom->value);
    }
    if (atom->kind != ATOM_TARGET)
        return shape;
    if (atom->statement == NO_STATEMENT)
        return hash_mix(shape, ~atom->value);
    UnitId unit = half->next_paired[half->outline->landings[atom->statement]];
    return hash_mix(shape, unit == half->outline->count ? NO_UNIT
                           : side == LEFT               ? unit
                                                        : half->partners[unit]);
}

static guint64 *keys_of(const Pairing *pairing, Side side, bool by_meaning) {
    const Outline *outline = pairing->halves[side].outline;
    guint count = atom_total(outline);
    guint64 *keys = g_new(guint64, count + 1);
    for (guint i = 0; i < count; i++)
        keys[i] = by_meaning ? meaning_key(pairing, side, &outline->atoms[i])
                             : atom_shape(outline, &outline->atoms[i]);
    return keys;
}

static void find_next_paired(Half *half) {
    guint count = half->outline->count;
    half->next_paired[count] = count;
    for (UnitId unit = count; unit-- > 0;)
        half->next_paired[unit] = half->partners[unit] != NO_UNIT ? unit : half->next_paired[unit + 1];
}

static void refine(Pairing *pairing, bool by_meaning) {
    g_autofree guint64 *left = keys_of(pairing, LEFT, by_meaning);
    g_autofree guint64 *right = keys_of(pairing, RIGHT, by_meaning);
    pairing_align(pairing, (const guint64 *[]){left, right});
    FOR_EACH_SIDE(side) {
        find_next_paired(&pairing->halves[side]);
    }
    pairing_rename(pairing);
}

static Half half_new(Outline *outline) {
    guint size = outline->count + 1;
    return (Half){outline, g_new(UnitId, size), g_new(bool, size), g_new(UnitId, size),
                  g_new(VariableId, outline->variables->count + 1)};
}

Pairing pairing_new(Outline *left, Outline *right) {
    Pairing pairing = {{half_new(left), half_new(right)}};
    for (guint round = 0; round <= REFINEMENTS; round++)
        refine(&pairing, round > 0);
    return pairing;
}

void pairing_clear(Pairing *pairing) {
    FOR_EACH_SIDE(side) {
        Half *half = &pairing->halves[side];
        outline_free(half->outline);
        g_free(half->partners);
        g_free(half->moved);
        g_free(half->next_paired);
        g_free(half->namesakes);
    }
}

static bool units_correspond(const Pairing *pairing, UnitId left, UnitId right) {
    const Half *halves = pairing->halves;
    return left == halves[LEFT].outline->count ? right == halves[RIGHT].outline->count
                                               : halves[LEFT].partners[left] == right;
}

// Whether a line that starts at `unit` has anything that the other side has too.
static bool line_is_paired(const Half *half, UnitId unit) {
    UnitId paired = half->next_paired[unit];
    return paired == unit || (paired < half->outline->count &&
                              half->outline->units[paired].line == half->outline->units[unit].line);
}

// A jump has not changed because the statements at its target have: it is enough that both jumps run into the
// same code. But a jump that now goes to a new line instead has changed.
static bool targets_correspond(const Pairing *pairing, const Atom *left, const Atom *right) {
    if (left->statement == NO_STATEMENT || right->statement == NO_STATEMENT)
        return left->statement == right->statement && left->value == right->value;
    const Half *a = &pairing->halves[LEFT];
    const Half *b = &pairing->halves[RIGHT];
    UnitId from = a->outline->landings[left->statement];
    UnitId to = b->outline->landings[right->statement];
    return units_correspond(pairing, a->next_paired[from], b->next_paired[to]) &&
           (left->value == right->value || line_is_paired(a, from) == line_is_paired(b, to));
}

bool atoms_correspond(const Pairing *pairing, const Atom *left, const Atom *right) {
    if (left->kind != right->kind)
        return false;
    if (left->kind == ATOM_NAME)
        return pairing->halves[LEFT].namesakes[left->value] == right->value;
    return left->kind == ATOM_TARGET ? targets_correspond(pairing, left, right) : left->value == right->value;
}
