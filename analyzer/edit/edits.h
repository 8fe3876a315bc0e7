// A list of edits is a GArray of Fix that owns their texts. Its spans are in order, and no two touch, so they
// can all be applied to one text at once.
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "analyzer/core/finding.h"
#include "base/text.h"

enum {
    LONGEST_TYPABLE_LINE = 255
};

// How long an edit may make a line of `length` characters. One that was already too long to type got there
// some other way, and has the next limit.
guint line_length_limit(const Program *program, Span line);

// The keys that it takes to type, where an escape such as {down} is one.
guint typed_length(const Program *program, Span span);

GArray *edits_new(void);

// Adds a copy of `fix`, unless it overlaps or touches an edit that is there.
bool edits_add(GArray *edits, const Fix *fix);

GString *edits_apply(const GArray *edits, const GString *text);

// Turns a span of the edited text into one of the original. False if it touches text that an edit put there.
bool edits_map_back(const GArray *edits, Span *span);

// "Fix: replace `A` with `2`" or "Guess: ...", as UTF-8 that is safe to print.
char *fix_describe_offer(const Program *program, const Fix *fix);

// "Perhaps `INT(X*6)+1`": the text around the edit as it would be, since alternatives often differ only
// in their place.
char *fix_describe_alternative(const Program *program, const Fix *fix);

// Its text as the machine's characters are in Unicode.
char *fix_unicode(const Program *program, const Fix *fix);

// What a tool has to say about a listing: why it refuses, or what the user should check afterwards.

// Sentences without a capital or a stop, which are safe to print but are not markup.
typedef struct {
    GPtrArray *refusals, *cautions;
} Problems;

Problems problems_new(void);
void problems_clear(Problems *problems);

// Returns false.
bool problems_refuse(Problems *problems, const char *format, ...) G_GNUC_PRINTF(2, 3);
void problems_caution(Problems *problems, const char *format, ...) G_GNUC_PRINTF(2, 3);

static inline bool problems_stand(const Problems *problems) {
    return problems->refusals->len > 0;
}
