#include "grammars/dialect/dialect.h"

#include <string.h>

#include "grammars/dialect/tables.h"

static const Dialect *const dialects[DIALECT_COUNT] = {&dialect_ms8k, &dialect_mc10, &dialect_gw,
                                                       &dialect_pcjr};

const Dialect *dialect_at(guint index) {
    return dialects[index];
}

guint dialect_index(const Dialect *dialect) {
    guint index = 0;
    while (index < DIALECT_COUNT - 1 && dialects[index] != dialect)
        index++;
    return index;
}

const Dialect *dialect_named(const char *name) {
    for (guint i = 0; i < DIALECT_COUNT; i++) {
        if (g_ascii_strcasecmp(dialects[i]->name, name) == 0)
            return dialects[i];
    }
    return NULL;
}

char *dialect_list_names(void) {
    const char *names[DIALECT_COUNT + 1] = {0};
    for (guint i = 0; i < DIALECT_COUNT; i++)
        names[i] = dialects[i]->name;
    return g_strjoinv(", ", (char **)names);
}

bool dialect_has_symbol(const Dialect *dialect, char symbol) {
    return symbol && strchr(dialect->symbols, symbol);
}
