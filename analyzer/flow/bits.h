// A table of bits with a row for each statement, and a list of statements that wait to be visited again.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef guint64 *BitRow;
typedef const guint64 *ConstBitRow;

typedef struct {
    guint64 *words;
    guint row_words;
} BitTable;

static inline guint bit_words(guint bits) {
    return bits / 64 + 1;
}

static inline BitTable bit_table_new(guint rows, guint bits) {
    return (BitTable){g_new0(guint64, (gsize)rows * bit_words(bits)), bit_words(bits)};
}

static inline void bit_table_clear(BitTable *table) {
    g_clear_pointer(&table->words, g_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BitTable, bit_table_clear)

static inline BitRow bit_row(BitTable table, guint row) {
    return table.words + (gsize)row * table.row_words;
}

static inline bool bit_test(ConstBitRow row, guint bit) {
    return row[bit / 64] >> bit % 64 & 1;
}

static inline void bit_set(BitRow row, guint bit) {
    row[bit / 64] |= (guint64)1 << bit % 64;
}

static inline void bit_unset(BitRow row, guint bit) {
    row[bit / 64] &= ~((guint64)1 << bit % 64);
}

// Returns whether `row` grew.
static inline bool bit_merge(BitRow row, ConstBitRow more, guint words) {
    guint64 added = 0;
    for (guint i = 0; i < words; i++) {
        added |= more[i] & ~row[i];
        row[i] |= more[i];
    }
    return added != 0;
}

// The first set bit from `bit` on, or G_MAXUINT.
static inline guint bit_next(ConstBitRow row, guint words, guint bit) {
    for (guint i = bit / 64; i < words; i++) {
        guint64 word = i == bit / 64 ? row[i] & G_MAXUINT64 << bit % 64 : row[i];
        if (word)
            return i * 64 + __builtin_ctzll(word);
    }
    return G_MAXUINT;
}

// Sweeps through the statements again and again, which suits programs whose flow mostly follows their text.
typedef struct {
    BitTable waiting;
    guint count, cursor;
    bool backwards;
} Worklist;

static inline Worklist worklist_new(guint count, bool backwards) {
    return (Worklist){bit_table_new(1, count), count, 0, backwards};
}

static inline void worklist_clear(Worklist *list) {
    bit_table_clear(&list->waiting);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Worklist, worklist_clear)

static inline void worklist_add(Worklist *list, guint item) {
    bit_set(list->waiting.words, list->backwards ? list->count - 1 - item : item);
}

static inline bool worklist_take(Worklist *list, guint *item) {
    guint bit = bit_next(list->waiting.words, list->waiting.row_words, list->cursor);
    if (bit == G_MAXUINT)
        bit = bit_next(list->waiting.words, list->waiting.row_words, 0);
    if (bit == G_MAXUINT)
        return false;
    bit_unset(list->waiting.words, bit);
    list->cursor = bit;
    *item = list->backwards ? list->count - 1 - bit : bit;
    return true;
}
