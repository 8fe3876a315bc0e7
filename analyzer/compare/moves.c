// Blocks that are the same on both sides but in different places.
#include "analyzer/compare/aligner.h"

enum {
    LEAST_BLOCK_ATOMS = 12,
    LEAST_LINE_ATOMS = 4, // for a block of whole lines
    EDIT_LIMIT = 8,       // units in a row inside a moved block
    CANDIDATE_LIMIT = 8,
};

static bool can_pair(const Aligner *aligner, UnitId left, UnitId right) {
    return aligner_is_free(aligner, LEFT, left) && aligner_is_free(aligner, RIGHT, right) &&
           aligner->keys[LEFT][left] == aligner->keys[RIGHT][right];
}

static bool is_whole_lines(const Outline *outline, UnitId first, guint count) {
    return unit_starts_line(outline, first) &&
           (first + count == outline->count || unit_starts_line(outline, first + count));
}

// A block stops at a RETURN or the like, or it would take its neighbour's.
void align_moved_block(Aligner *aligner, UnitId left, UnitId right) {
    const Outline *outline = aligner->pairing->halves[LEFT].outline;
    if (!can_pair(aligner, left, right))
        return;
    while (left > 0 && right > 0 && can_pair(aligner, left - 1, right - 1) &&
           !unit_ends_block(outline, left - 1)) {
        left--;
        right--;
    }
    guint count = 0;
    guint atoms = 0;
    while (can_pair(aligner, left + count, right + count) &&
           !(count > 0 && unit_ends_block(outline, left + count - 1)))
        atoms += outline->units[left + count++].atom_count;
    bool is_whole = is_whole_lines(outline, left, count) &&
                    is_whole_lines(aligner->pairing->halves[RIGHT].outline, right, count);
    if (atoms < (is_whole ? LEAST_LINE_ATOMS : LEAST_BLOCK_ATOMS))
        return;
    aligner->is_moving = true;
    for (guint i = 0; i < count; i++)
        aligner_pair(aligner, left + i, right + i);
    aligner->is_moving = false;
}

// The free units that follow a moved one, up to the next that is paired or to the end of the block. Empty if
// there are too many.
static Stretch edits_after(const Aligner *aligner, Side side, UnitId moved, UnitId units[EDIT_LIMIT]) {
    const Outline *outline = aligner->pairing->halves[side].outline;
    guint count = 0;
    for (UnitId last = moved; !unit_ends_block(outline, last) && aligner_is_free(aligner, side, last + 1);
         last++) {
        if (count == EDIT_LIMIT)
            return (Stretch){units, 0};
        units[count++] = last + 1;
    }
    return (Stretch){units, count};
}

// The free units from the start of the block to a moved one. Empty unless the block does start there.
static Stretch edits_before(const Aligner *aligner, Side side, UnitId moved, UnitId units[EDIT_LIMIT]) {
    const Outline *outline = aligner->pairing->halves[side].outline;
    guint count = 0;
    for (UnitId first = moved; first > 0 && !unit_ends_block(outline, first - 1); first--) {
        if (count == EDIT_LIMIT || !aligner_is_free(aligner, side, first - 1))
            return (Stretch){units, 0};
        units[EDIT_LIMIT - ++count] = first - 1;
    }
    return (Stretch){units + EDIT_LIMIT - count, count};
}

static bool same_block_goes_on(const Aligner *aligner, Stretch left, Stretch right) {
    const Half *halves = aligner->pairing->halves;
    if (left.count == 0 || right.count == 0)
        return false;
    UnitId a = left.units[left.count - 1];
    UnitId b = right.units[right.count - 1];
    return (unit_ends_block(halves[LEFT].outline, a) && unit_ends_block(halves[RIGHT].outline, b)) ||
           (a + 1 < halves[LEFT].outline->count && halves[LEFT].partners[a + 1] == b + 1);
}

void align_inside_moved_blocks(Aligner *aligner) {
    const Half *half = &aligner->pairing->halves[LEFT];
    aligner->is_moving = true;
    for (UnitId unit = 0; unit < half->outline->count; unit++) {
        if (!half->moved[unit])
            continue;
        UnitId lefts[EDIT_LIMIT];
        UnitId rights[EDIT_LIMIT];
        align_by_likeness(aligner, edits_before(aligner, LEFT, unit, lefts),
                          edits_before(aligner, RIGHT, half->partners[unit], rights), 0);
        Stretch left = edits_after(aligner, LEFT, unit, lefts);
        Stretch right = edits_after(aligner, RIGHT, half->partners[unit], rights);
        if (same_block_goes_on(aligner, left, right))
            align_by_likeness(aligner, left, right, 0);
    }
    aligner->is_moving = false;
}

void align_leftovers(Aligner *aligner) {
    g_autoptr(GHashTable) by_key =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, (GDestroyNotify)g_array_unref);
    for (UnitId unit = 0; unit < aligner->pairing->halves[RIGHT].outline->count; unit++) {
        if (!aligner_is_free(aligner, RIGHT, unit))
            continue;
        GArray *equals = g_hash_table_lookup(by_key, &aligner->keys[RIGHT][unit]);
        if (!equals) {
            equals = g_array_new(FALSE, FALSE, sizeof(UnitId));
            g_hash_table_insert(by_key, &aligner->keys[RIGHT][unit], equals);
        }
        g_array_append_val(equals, unit);
    }
    for (UnitId unit = 0; unit < aligner->pairing->halves[LEFT].outline->count; unit++) {
        const GArray *equals = g_hash_table_lookup(by_key, &aligner->keys[LEFT][unit]);
        for (guint i = 0; equals && equals->len <= CANDIDATE_LIMIT && i < equals->len; i++)
            align_moved_block(aligner, unit, g_array_index(equals, UnitId, i));
    }
    align_inside_moved_blocks(aligner);
}
