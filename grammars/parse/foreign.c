#include "grammars/parse/foreign.h"

#include "grammars/parse/lexemes.h"

static guint32 end_of_spelling(const char *text, Span span, const char *spelling) {
    for (; *spelling; spelling++) {
        if (*spelling != ' ')
            span.start = span_trim(text, span).start + 1;
    }
    return span.start;
}

Keyword foreign_keyword_at(const Program *program, Span span, guint32 *end) {
    for (guint i = DIALECT_COUNT; i-- > 0;) {
        const Word *word = word_at(dialect_lexicon(dialect_at(i)), program->text, span);
        if (word && !dialect_has_keyword(program->dialect, word->keyword)) {
            *end = end_of_spelling(program->text, span, word->spelling);
            return word->keyword;
        }
    }
    return KW_NONE;
}

Keyword foreign_function_named(const Program *program, const Expr *variable) {
    Span name = variable->named.span;
    if (span_length(name) < 3)
        return KW_NONE;
    guint32 end = 0;
    Keyword keyword = foreign_keyword_at(program, (Span){name.start, variable->span.end}, &end);
    bool subscripted = variable->kind == EXPR_ELEMENT;
    if (keyword == KW_SPC || keyword == KW_FN)
        return subscripted ? keyword : KW_NONE;
    for (guint i = 0; i < DIALECT_COUNT && keyword && end == name.end; i++) {
        const Word *word = dialect_lexicon(dialect_at(i))->by_keyword[keyword];
        if (word && word->function &&
            (signature_required_count(function_signature(word->function)) > 0) == subscripted)
            return keyword;
    }
    return KW_NONE;
}

char *dialects_with_keyword(Keyword keyword) {
    GString *names = g_string_new(NULL);
    guint left = 0;
    for (guint i = 0; i < DIALECT_COUNT; i++)
        left += dialect_has_keyword(dialect_at(i), keyword);
    for (guint i = 0; i < DIALECT_COUNT; i++) {
        if (dialect_has_keyword(dialect_at(i), keyword)) {
            left--;
            g_string_append_printf(names, "%s%s", dialect_at(i)->name, left > 1 ? ", " : left ? " and " : "");
        }
    }
    return g_string_free(names, FALSE);
}
