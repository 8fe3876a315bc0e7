// Copies the helpers that a port needs out of helpers.py.in, which describes its own marks.
#include <gio/gio.h>

#include "analyzer/port/porter.h"

GResource *port_get_resource(void);

const char *want(Porter *porter, const char *name) {
    g_hash_table_add(porter->wanted, g_string_chunk_insert_const(porter->texts, name));
    return name;
}

bool is_wanted(const Porter *porter, const char *name) {
    return g_hash_table_contains(porter->wanted, name);
}

static char **template_rows(void) {
    g_autoptr(GBytes) bytes = g_resource_lookup_data(port_get_resource(), "/port/helpers.py.in", 0, NULL);
    return g_strsplit(g_bytes_get_data(bytes, NULL), "\n", -1);
}

static const char *helper_started_by(const char *row) {
    return g_str_has_prefix(row, "#: ") ? row + strlen("#: ") : NULL;
}

static size_t word_length(const char *text) {
    size_t length = 0;
    while (g_ascii_isalnum(text[length]) || text[length] == '_')
        length++;
    return length;
}

// Whatever a helper defines starts a row, perhaps after `def`.
void reserve_helper_names(GHashTable *names) {
    g_auto(GStrv) rows = template_rows();
    for (char **row = rows; *row; row++) {
        const char *name =
            helper_started_by(*row) ?: *row + (g_str_has_prefix(*row, "def ") ? strlen("def ") : 0);
        g_hash_table_add(names, g_strndup(name, word_length(name)));
    }
}

// The row without its conditions, or NULL if they don't hold.
static char *kept_row(const Porter *porter, const char *row) {
    const char *mark = strstr(row, "  #? ");
    if (!mark)
        return g_strdup(row);
    g_auto(GStrv) conditions = g_strsplit(mark + strlen("  #? "), " ", -1);
    for (char **condition = conditions; *condition; condition++) {
        bool is_negated = **condition == '!';
        if (is_wanted(porter, *condition + is_negated) == is_negated)
            return NULL;
    }
    return g_strndup(row, mark - row);
}

// A helper's parameters and variables may be named like other helpers, but those are never called.
static void want_names_in(Porter *porter, const char *row, GHashTable *helpers) {
    if (strstr(row, "\"\"\""))
        return;
    for (const char *at = row; *at && !g_str_has_prefix(at, "# "); at += MAX(word_length(at), 1)) {
        g_autofree char *word = g_strndup(at, word_length(at));
        char after = at[strlen(word)];
        bool is_function = GPOINTER_TO_INT(g_hash_table_lookup(helpers, word));
        if (g_hash_table_contains(helpers, word) && (at == row || at[-1] != '.') &&
            (!is_function || after == '('))
            want(porter, word);
    }
}

static void append_row(const Porter *porter, GString *out, const char *row) {
    g_auto(GStrv) parts = g_strsplit(row, "@", -1);
    for (guint i = 0; parts[i]; i++)
        g_string_append(out, i % 2 ? g_hash_table_lookup(porter->values, parts[i]) : parts[i]);
    g_string_append_c(out, '\n');
}

static void want_what_helpers_use(Porter *porter, char **rows) {
    g_autoptr(GHashTable) helpers = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **row = rows; *row; row++) {
        const char *name = helper_started_by(*row);
        bool is_function =
            name && g_str_has_prefix(row[1], "def ") && word_length(row[1] + strlen("def ")) == strlen(name);
        if (name)
            g_hash_table_insert(helpers, (char *)name, GINT_TO_POINTER(is_function));
    }
    for (guint count = 0; count != g_hash_table_size(porter->wanted);) {
        count = g_hash_table_size(porter->wanted);
        bool is_taken = false;
        for (char **row = rows; *row; row++) {
            g_autofree char *kept = is_taken && !helper_started_by(*row) ? kept_row(porter, *row) : NULL;
            if (kept)
                want_names_in(porter, kept, helpers);
            else if (helper_started_by(*row))
                is_taken = is_wanted(porter, helper_started_by(*row));
        }
    }
}

void write_helpers(Porter *porter, GString *imports, GString *helpers) {
    g_auto(GStrv) rows = template_rows();
    want_what_helpers_use(porter, rows);
    GString *out = NULL;
    for (char **row = rows; row[1]; row++) {
        const char *name = helper_started_by(*row);
        if (name) {
            out = !is_wanted(porter, name) ? NULL : g_str_has_prefix(row[1], "import ") ? imports : helpers;
            if (out == helpers)
                g_string_append(out, out->len ? "\n\n" : "");
            continue;
        }
        g_autofree char *kept = out ? kept_row(porter, *row) : NULL;
        if (kept)
            append_row(porter, out, kept);
    }
}
