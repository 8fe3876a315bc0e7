// portability, in the text: keywords that run into names, and names and keywords that the target reads
// differently. traits.c has the statements that it runs differently.
#include "analyzer/rules/portability.h"

#include <string.h>

#include "grammars/families/families.h"
#include "grammars/parse/lexemes.h"

static bool continues_word(char byte) {
    return g_ascii_isalnum(byte) || byte == '.';
}

// Whether a keyword at `end` would run on from a name, or from the letter of a radix.
static bool ends_name(const char *text, const Lexeme *lexeme, guint32 end) {
    if (lexeme->span.end != end || !continues_word(text[end - 1]))
        return false;
    return lexeme->kind == LEXEME_NAME ||
           (text[lexeme->span.start] == '&' && g_ascii_isalpha(text[lexeme->span.start + 1]));
}

static void find_spaces(const Program *program, const Dialect *target, const Line *line, GArray *spaces) {
    const char *text = program->text;
    g_autoptr(GArray) lexemes = lexemes_of(program->dialect, text, line->span);
    for (int i = 0; (guint)i < lexemes->len; i++) {
        const Lexeme *lexeme = lexeme_at(lexemes, i);
        const Lexeme *before = lexeme_at(lexemes, i - 1);
        Span span = lexeme->span;
        if (lexeme->keyword == KW_NONE || !g_ascii_isalpha(text[span.start]))
            continue;
        if (lexeme->kind == LEXEME_REMARK)
            span.end = MIN(span.end, span.start + strlen("REM"));
        if (before && ends_name(text, before, span.start))
            g_array_append_val(spaces, span.start);
        if (target->whole_words && lexeme->keyword != KW_FN && g_ascii_isalpha(text[span.end - 1]) &&
            continues_word(text[span.end]))
            g_array_append_val(spaces, span.end);
    }
}

static int compare_offsets(gconstpointer left, gconstpointer right) {
    return (int)*(const guint32 *)left - (int)*(const guint32 *)right;
}

static Listing *add_spaces(const Program *program, const GArray *spaces) {
    const GString *source = program->listing->text;
    g_autoptr(GString) text = g_string_sized_new(source->len + spaces->len);
    guint32 from = 0;
    for (guint i = 0; i < spaces->len; i++) {
        guint32 at = g_array_index(spaces, guint32, i);
        g_string_append_c(g_string_append_len(text, source->str + from, at - from), ' ');
        from = at;
    }
    g_string_append_len(text, source->str + from, (gssize)(source->len - from));
    return listing_from_text(text->str, text->len);
}

TargetParse target_parse_new(const Program *program, const Dialect *target) {
    GArray *spaces = g_array_new(FALSE, FALSE, sizeof(guint32));
    bool needs_more =
        !program->dialect->whole_words &&
        (target->whole_words || (target->names_hide_keywords && !program->dialect->names_hide_keywords));
    for (guint i = 0; needs_more && i < program->line_count; i++) {
        if (span_length(program->lines[i].span) <= LINE_MAX_BYTES)
            find_spaces(program, target, &program->lines[i], spaces);
    }
    g_array_sort(spaces, compare_offsets);
    g_autoptr(Listing) listing =
        spaces->len > 0 ? add_spaces(program, spaces) : listing_ref(program->listing);
    return (TargetParse){program_parse(listing, target), spaces};
}

void target_parse_clear(TargetParse *parse) {
    program_unref(parse->program);
    g_array_unref(parse->spaces);
}

// Space number n lies at its own offset plus n.
static guint32 source_offset(const TargetParse *parse, guint32 offset) {
    guint low = 0;
    for (guint high = parse->spaces->len; low < high;) {
        guint middle = (low + high) / 2;
        if (g_array_index(parse->spaces, guint32, middle) + middle < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return offset - low;
}

Span target_parse_source_span(const TargetParse *parse, Span span) {
    return (Span){source_offset(parse, span.start), source_offset(parse, span.end)};
}

static void check_spacing(const Port *port) {
    const GArray *spaces = port->parse->spaces;
    const Program *program = port->analysis->program;
    guint32 at = spaces->len > 0 ? g_array_index(spaces, guint32, 0) : 0;
    for (const Line *line = program->lines; at > 0 && line < program->lines + program->line_count; line++) {
        if (at < line->span.start || at >= line->span.end)
            continue;
        Finding *finding = report_place(
            port->analysis, RULE_PORTABILITY, SEVERITY_ERROR, (Place){line->number, {at - 1, at + 1}},
            "%s needs a space here, since it finds %s", port->target->machine,
            port->target->whole_words ? "only whole keywords" : "no keyword in a name");
        finding_explain(finding,
                        "The listing lacks %u such space%s. The other findings suppose that none is missing.",
                        spaces->len, plural(spaces->len));
    }
}

// Text that both machines accept, and read differently.

// Names

// The significant part of a name, with its type and kind.
static char *identity(const Port *port, const Access *access, guint letters) {
    const Variable *variable = &analysis_variables(port->analysis)->items[access->variable];
    g_autofree char *spelling = program_spelling(port->analysis->program, access->expr->named.span);
    int length = (int)MIN(strcspn(spelling, "$%!#"), letters);
    return g_strdup_printf("%.*s %d %d", length, spelling, variable->kind, variable->type);
}

static void report_names(const Port *port, const Access *first, const Access *second) {
    Analysis *analysis = port->analysis;
    bool merge = port->target->significant_letters < port->source->significant_letters;
    const char *one = phrase_quote(analysis, first->expr->named.span);
    Finding *finding = report(analysis, RULE_PORTABILITY, SEVERITY_WARNING, second->statement,
                              second->expr->named.span, "on %s, `%s` and `%s` are %s", port->target->machine,
                              phrase_quote(analysis, second->expr->named.span), one,
                              merge ? "the same variable" : "different variables");
    LineNumber line = line_of(analysis, first->statement);
    finding_relate(finding, (Place){line, first->expr->named.span},
                   "It reads %u characters of a name, where %s reads %u. Line %u uses `%s`.",
                   port->target->significant_letters, port->source->machine,
                   port->source->significant_letters, line, one);
}

static void check_names(const Port *port) {
    guint fewer = MIN(port->source->significant_letters, port->target->significant_letters);
    guint more = MAX(port->source->significant_letters, port->target->significant_letters);
    const Variables *variables = analysis_variables(port->analysis);
    g_autoptr(GHashTable) spellings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) firsts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; fewer < more && i < variables->first_access[variables->program->statement_count]; i++) {
        const Access *access = &variables->accesses[i];
        if (access->vague || !g_hash_table_add(spellings, identity(port, access, more)))
            continue;
        g_autofree char *shortened = identity(port, access, fewer);
        const Access *first = g_hash_table_lookup(firsts, shortened);
        if (first)
            report_names(port, first, access);
        else
            g_hash_table_insert(firsts, g_steal_pointer(&shortened), (gpointer)access);
    }
}

// Keywords

static bool has_keyword_at(const GArray *lexemes, const Lexeme *wanted) {
    for (guint i = 0; i < lexemes->len; i++) {
        const Lexeme *lexeme = lexeme_at(lexemes, (int)i);
        if (lexeme->keyword != KW_NONE && lexeme->span.start <= wanted->span.start &&
            wanted->span.start < lexeme->span.end)
            return true;
    }
    return false;
}

// The first keyword of `lexemes` that `others` takes for something else, or NULL.
static const Lexeme *find_lone_keyword(const GArray *lexemes, const GArray *others) {
    for (guint i = 0; i < lexemes->len; i++) {
        const Lexeme *lexeme = lexeme_at(lexemes, (int)i);
        if (lexeme->keyword != KW_NONE && !has_keyword_at(others, lexeme))
            return lexeme;
    }
    return NULL;
}

static void check_keywords(const Port *port, const Line *line) {
    Analysis *analysis = port->analysis;
    g_autoptr(GArray) here = lexemes_of(port->source, port->parse->program->text, line->span);
    g_autoptr(GArray) there = lexemes_of(port->target, port->parse->program->text, line->span);
    const Lexeme *lost = find_lone_keyword(here, there);
    const Lexeme *keyword = lost ?: find_lone_keyword(there, here);
    if (!keyword)
        return;
    Span span = target_parse_source_span(port->parse, keyword->span);
    if (keyword->kind == LEXEME_REMARK)
        span.end = MIN(span.end, span.start + strlen("REM"));
    report_place(analysis, RULE_PORTABILITY, SEVERITY_WARNING, (Place){line->number, span},
                 "on %s, this `%s` is %s", port->target->machine, phrase_quote(analysis, span),
                 lost ? "read as a name, or part of one" : "read as a keyword");
}

void check_portability(const Port *port) {
    const Program *program = port->analysis->program;
    check_spacing(port);
    check_names(port);
    for (guint i = 0; i < program->line_count; i++) {
        const Line *line = &program->lines[i];
        const Line *spaced = program_find_line(port->parse->program, line->number);
        if (line->number > port->target->last_line_number)
            report_place(port->analysis, RULE_PORTABILITY, SEVERITY_WARNING,
                         (Place){line->number, line->span}, "%s takes no line number above %u",
                         port->target->machine, port->target->last_line_number);
        else if (!port->is_faulty[i] && spaced && span_length(spaced->span) <= LINE_MAX_BYTES)
            check_keywords(port, spaced);
    }
    check_traits(port);
}
