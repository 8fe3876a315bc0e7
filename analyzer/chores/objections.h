// What a chore has to say about a listing: why it refuses, or what the user should check afterwards.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Sentences without a capital or a stop, which are safe to print but are not markup.
typedef struct {
    GPtrArray *refusals, *cautions;
} Objections;

Objections objections_new(void);
void objections_clear(Objections *objections);

// Returns false.
bool objections_refuse(Objections *objections, const char *format, ...) G_GNUC_PRINTF(2, 3);
void objections_caution(Objections *objections, const char *format, ...) G_GNUC_PRINTF(2, 3);

static inline bool objections_stand(const Objections *objections) {
    return objections->refusals->len > 0;
}

// "1 line" or "2,000 lines".
char *count_of(gsize count, const char *noun);
