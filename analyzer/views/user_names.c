#include "analyzer/views/user_names.h"

#include "analyzer/rules/analysis.h"

#include "grammars/parse/lexemes.h"

// Where a live range's name is kept

typedef struct {
    UsePlace place;
    guint range;
} RangePlace;

// A range's name is on one of its lines, which is the first unless the listing has been edited since.
static GArray *list_places(LiveRanges *ranges, const Variables *variables, VariableId id) {
    GArray *places = g_array_new(FALSE, FALSE, sizeof(RangePlace));
    const Variable *variable = &variables->items[id];
    UsePlace place = {NO_LINE};
    for (guint i = 0, last = NO_LIVE_RANGE; i < variable->access_count; i++) {
        StatementId statement = variable->accesses[i]->statement;
        LineNumber line = program_line_of(variables->program, statement)->number;
        guint found = live_range_in(ranges, id, statement);
        if (line == place.line && found == last)
            continue;
        place = (UsePlace){line, line == place.line ? place.ordinal + 1 : 1};
        last = found;
        g_array_append_vals(places, &(RangePlace){place, found}, 1);
    }
    return places;
}

const char *notes_live_range(const Notes *notes, LiveRanges *ranges, const Variables *variables,
                             VariableId variable, guint range) {
    if (!notes_name_uses(notes))
        return NULL;
    g_autoptr(GArray) places = list_places(ranges, variables, variable);
    const char *name = NULL;
    for (guint i = 0; i < places->len && !name; i++) {
        RangePlace at = g_array_index(places, RangePlace, i);
        name = at.range == range ? notes_use(notes, variables, variable, at.place) : NULL;
    }
    return name;
}

void notes_set_live_range(Notes *notes, LiveRanges *ranges, const Variables *variables, VariableId variable,
                          guint range, const char *text) {
    g_autoptr(GArray) places = list_places(ranges, variables, variable);
    notes_follow(notes, variables->program);
    for (guint i = 0, count = 0; i < places->len; i++) {
        RangePlace at = g_array_index(places, RangePlace, i);
        if (at.range == range && (count++ == 0 || notes_use(notes, variables, variable, at.place)))
            notes_set_use(notes, variables, variable, at.place, count == 1 ? text : "");
    }
}

// Looking names up

typedef struct {
    char *own;
    GPtrArray *by_range; // NULL unless a range has a name
} VariableNames;

struct UserNames {
    Program *program;
    Analysis analysis;
    LiveRanges *ranges; // NULL unless a range has a name
    VariableNames *items;
    GHashTable *by_stem; // VariableNames, by stem_key()
    GHashTable *spellings;
    GHashTable
        *by_identifier; // from one in lower case to the variable's spelling, or to NULL if several have it
    guint most_words;   // in one name
};

char *user_name_identifier(const char *name) {
    GString *identifier = g_string_new(NULL);
    bool has_gap = false;
    for (const char *at = name; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (g_unichar_isalnum(character) && (identifier->len > 0 ? has_gap : g_unichar_isdigit(character)))
            g_string_append_c(identifier, '_');
        if (g_unichar_isalnum(character))
            g_string_append_unichar(identifier, character);
        has_gap = !g_unichar_isalnum(character) && character != '\'';
    }
    return g_string_free(identifier->len > 0 ? identifier : g_string_append_c(identifier, '_'), FALSE);
}

// An array and a scalar may share a name, as they may a letter.
static char *identifier_key(const char *name, bool takes_bracket) {
    g_autofree char *identifier = user_name_identifier(name), *folded = g_utf8_casefold(identifier, -1);
    return g_strconcat(folded, takes_bracket ? "(" : "", NULL);
}

static char *keep_name(UserNames *names, VariableId id, const char *name) {
    if (!name)
        return NULL;
    const char *spelling = phrase_variable(&names->analysis, id);
    char *key = identifier_key(name, names->analysis.variables->items[id].kind != VARIABLE_SCALAR);
    gpointer known = NULL;
    bool is_shared = g_hash_table_lookup_extended(names->by_identifier, key, NULL, &known) &&
                     g_strcmp0(known, spelling) != 0;
    names->most_words = MAX(names->most_words, strlen(key) / 2 + 1);
    g_hash_table_insert(names->by_identifier, key, is_shared ? NULL : (char *)spelling);
    return g_strdup(name);
}

static char *stem_key(const char *stem, ValueType type, VariableKind kind) {
    return g_strdup_printf("%.*s %d %d", (int)strcspn(stem, "$%!#"), stem, type, kind);
}

static void keep_names(UserNames *names, const Notes *notes, VariableId id) {
    const Variables *variables = names->analysis.variables;
    VariableNames *item = &names->items[id];
    item->own = keep_name(names, id, notes_variable(notes, variables, id));
    const Variable *variable = &variables->items[id];
    g_hash_table_insert(names->by_stem, stem_key(variable->name->stem, variable->type, variable->kind), item);
    g_hash_table_add(names->spellings, (char *)phrase_variable(&names->analysis, id));
    if (!names->ranges)
        return;
    item->by_range = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_set_size(item->by_range, (int)live_range_count(names->ranges, id));
    g_autoptr(GArray) places = list_places(names->ranges, variables, id);
    for (guint i = 0; i < places->len; i++) {
        RangePlace at = g_array_index(places, RangePlace, i);
        gpointer *name = &item->by_range->pdata[at.range];
        *name = *name ?: keep_name(names, id, notes_use(notes, variables, id, at.place));
    }
}

UserNames *user_names_new(const Program *program, const Notes *notes) {
    if (notes_are_empty(notes))
        return NULL;
    g_autoptr(UserNames) names = g_new(UserNames, 1);
    *names = (UserNames){program_ref((Program *)program), analysis_start(program),
                         .by_stem = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                         .spellings = g_hash_table_new(g_str_hash, g_str_equal),
                         .by_identifier = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    guint count = analysis_variables(&names->analysis)->count;
    names->items = g_new0(VariableNames, count + 1);
    if (notes_name_uses(notes))
        names->ranges =
            live_ranges_new(analysis_graph(&names->analysis), analysis_dataflow(&names->analysis));
    for (VariableId id = 0; id < count; id++)
        keep_names(names, notes, id);
    return g_hash_table_size(names->by_identifier) > 0 ? g_steal_pointer(&names) : NULL;
}

void user_names_free(UserNames *names) {
    for (VariableId id = 0; id < names->analysis.variables->count; id++) {
        g_free(names->items[id].own);
        g_clear_pointer(&names->items[id].by_range, g_ptr_array_unref);
    }
    g_free(names->items);
    g_hash_table_unref(names->by_stem);
    g_hash_table_unref(names->spellings);
    g_hash_table_unref(names->by_identifier);
    g_clear_pointer(&names->ranges, live_ranges_free);
    analysis_clear(&names->analysis);
    program_unref(names->program);
    g_free(names);
}

static const char *name_of_range(const VariableNames *item, guint range) {
    return (range == NO_LIVE_RANGE ? NULL : item->by_range->pdata[range]) ?: item->own;
}

const char *user_name_in(const UserNames *names, StatementId id, const Expr *named) {
    VariableId variable = names ? variable_of(names->analysis.variables, named) : NO_VARIABLE;
    if (variable == NO_VARIABLE)
        return NULL;
    const VariableNames *item = &names->items[variable];
    return names->ranges ? name_of_range(item, live_range_in(names->ranges, variable, id)) : item->own;
}

const char *user_name_at(const UserNames *names, StatementId id, const char *stem, ValueType type,
                         bool is_array) {
    g_autofree char *key = stem_key(stem, type, is_array ? VARIABLE_ARRAY : VARIABLE_SCALAR);
    const VariableNames *item = names ? g_hash_table_lookup(names->by_stem, key) : NULL;
    if (!item || !names->ranges || id > names->analysis.program->statement_count)
        return item ? item->own : NULL;
    return name_of_range(item, live_range_before(names->ranges, item - names->items, id));
}

// Names in what the user types

static bool is_word_byte(char byte) {
    return g_ascii_isalnum(byte) || byte == '_' || (guint8)byte >= 128;
}

static const char *skip_word(const char *at) {
    while (is_word_byte(*at))
        at++;
    return at;
}

static bool is_keyword(const UserNames *names, const char *start) {
    g_autofree char *word = g_ascii_strup(start, skip_word(start) - start);
    g_autoptr(GArray) lexemes = lexemes_of(names->analysis.dialect, word, (Span){0, strlen(word)});
    return lexemes->len == 1 && lexeme_at(lexemes, 0)->keyword != KW_NONE;
}

// Whether the listing has a variable that is spelt so, or it is a keyword that an operand follows.
static bool is_taken(const UserNames *names, const char *start, const char *end) {
    const char *next = end + strspn(end, " ");
    g_autofree char *word = g_ascii_strup(start, end - start),
                    *spelling = g_strconcat(word, *next == '(' ? "()" : "", NULL);
    if (g_hash_table_contains(names->spellings, spelling))
        return true;
    return is_keyword(names, start) &&
           (*next == '(' || *next == '"' || (is_word_byte(*next) && !is_keyword(names, next)));
}

// The longest name that starts here. Returns its variable's spelling and sets `*end`; or NULL.
static const char *find_name(const UserNames *names, const char *start, const char **end) {
    const char *found = NULL, *at = start;
    for (guint words = 0; words < names->most_words && is_word_byte(*at); words++, at += strspn(at, " '")) {
        at = skip_word(at);
        g_autofree char *typed = g_strndup(start, at - start);
        g_autofree char *key = identifier_key(typed, at[strspn(at, " $")] == '(');
        const char *spelling = g_hash_table_lookup(names->by_identifier, key);
        bool has_suffix = *at && strchr("$%!#", *at);
        if (spelling && (!has_suffix || strchr(spelling, *at)) &&
            !(words == 0 && is_taken(names, start, at + has_suffix))) {
            found = spelling;
            *end = at + has_suffix;
        }
    }
    return found;
}

char *user_names_resolve(const UserNames *names, const char *typed) {
    if (!names || !g_utf8_validate(typed, -1, NULL))
        return g_strdup(typed);
    GString *text = g_string_new(NULL);

    for (const char *at = typed, *end; *at; at = end) {
        end = *at == '"' ? at + 1 + strcspn(at + 1, "\"") : MAX(skip_word(at), at + 1);
        end += *at == '"' && *end;
        const char *spelling = g_ascii_isdigit(*at) ? NULL : find_name(names, at, &end);
        if (spelling)
            g_string_append_len(text, spelling, (gssize)strcspn(spelling, "("));
        else
            g_string_append_len(text, at, end - at);
    }
    return g_string_free(text, FALSE);
}
