// What a finding says about the slip that is probably behind it.
#include <string.h>

#include "analyzer/edit/edits.h"
#include "analyzer/guess/symptoms.h"
#include "grammars/parse/lexemes.h"

static Fix fix_of(const Correction *correction) {
    return (Fix){correction->span, g_strdup(correction->text)};
}

// A row that a later one replaced is no line of the program, but still has its number.
static Place place_of_slip(const Program *program, const Correction *correction) {
    const char *row = program->text + listing_row_span(program->listing, correction->span.start).start;
    for (const Line *line = program->lines; line < program->lines + program->line_count; line++) {
        if (correction->span.start >= line->span.start && correction->span.end <= line->span.end)
            return (Place){line->number, correction->span};
    }
    row += strspn(row, " \t");
    return (Place){g_ascii_isdigit(*row) ? (LineNumber)g_ascii_strtoull(row, NULL, 10) : NO_LINE,
                   correction->span};
}

// The correction with the names and numbers that it touches, and with a keyword that it lies in.
static Span words_around(const Program *program, const Correction *correction) {
    Span span = correction->span;
    const Line *line = program_find_line(program, place_of_slip(program, correction).line);
    if (correction->kind >= TYPO_KEYWORD || !line || span.start < line->span.start ||
        span.end > line->span.end)
        return span;
    g_autoptr(GArray) lexemes = lexemes_of(program->dialect, program->text,
                                           (Span){program_source_line(program, line)->body, line->span.end});
    for (guint i = 0; i < lexemes->len; i++) {
        const Lexeme *lexeme = &g_array_index(lexemes, Lexeme, i);
        bool is_word = lexeme->kind == LEXEME_NAME || lexeme->kind == LEXEME_NUMBER;
        if (lexeme->span.start < correction->span.end + is_word &&
            lexeme->span.end + is_word > correction->span.start && lexeme->kind != LEXEME_STRING)
            span = (Span){MIN(span.start, lexeme->span.start), MAX(span.end, lexeme->span.end)};
    }
    const char *blank = memchr(program->text + correction->span.end, ' ', span.end - correction->span.end);
    return (Span){span.start, blank ? blank - program->text : span.end};
}

static const char *phrase_meant(Analysis *analysis, const Correction *correction) {
    g_autoptr(GString) meant =
        correction_apply(analysis->program, correction, words_around(analysis->program, correction));
    GString *shown = g_string_new(NULL);
    charset_append_glyphs(analysis->dialect->charset, shown, meant->str, meant->len);
    return phrase_take(analysis, g_string_free(shown, FALSE));
}

static const char *describe_character(Analysis *analysis, char character) {
    const char *format = g_ascii_isdigit(character)   ? "the digit %c"
                         : g_ascii_isalpha(character) ? "the letter %c"
                                                      : "`%c`";
    return character == '0' ? "a zero" : phrase_take(analysis, g_strdup_printf(format, character));
}

static const char *describe_lost(Analysis *analysis, const char *text) {
    g_autofree char *word = g_strstrip(g_strdup(text));
    if (!*word || *word == ':' || *word == '"')
        return !*word ? "a space" : *word == ':' ? "a colon" : "a quote";
    return phrase_take(analysis, word[1] ? g_ascii_strup(word, -1) : g_strdup_printf("`%s`", word));
}

static char *describe_slip(Analysis *analysis, const Correction *correction) {
    const char *typed = phrase_quote(analysis, correction->span);
    const char *word = phrase_quote(analysis, words_around(analysis->program, correction));
    switch (correction->kind) {
    case TYPO_LOOK_ALIKE:
        if (span_length(correction->span) > 1)
            return g_strdup_printf("`%s` has letters, probably for the digits of %s", typed,
                                   correction->text);
        return g_strdup_printf("`%s` has %s, probably for %s", word, describe_character(analysis, *typed),
                               describe_character(analysis, *correction->text));
    case TYPO_KEYWORD:
        return g_strdup_printf("`%s` is probably a misspelt %s", typed,
                               phrase_take(analysis, g_ascii_strup(correction->text, -1)));
    case TYPO_SPACING: return g_strdup_printf("%s needs a space after it", typed);
    case TYPO_LOST:
        return g_strdup_printf("%s seems to be missing here", describe_lost(analysis, correction->text));
    case TYPO_EXTRA: return g_strdup_printf("there is a stray `%s`", typed);
    default: return g_strdup_printf("`%s` can't come here; was it `%s`?", typed, correction->text);
    }
}

// Where the parser stopped is of less use than what was mistyped.
static void restate_as_slip(Analysis *analysis, Finding *finding, const Correction *correction) {
    const Stmt *statement = statement_at(analysis, finding->statement);
    g_free(finding->message);
    finding->message = describe_slip(analysis, correction);
    finding->rule = RULE_SYNTAX_ERROR;
    finding->place.span = correction->span;
    if (statement->kind == STMT_INVALID)
        g_array_set_size(finding->details, 1); // how the machine stops
}

static void suggest(Analysis *analysis, Finding *finding, const Correction *correction) {
    const Program *program = analysis->program;
    Place place = place_of_slip(program, correction);
    const char *typed = phrase_quote(analysis, words_around(program, correction));
    const char *meant = phrase_meant(analysis, correction);
    bool is_here = listing_row_index(program->listing, place.span.start) ==
                   listing_row_index(program->listing, finding->place.span.start);
    const Line *target = correction->kind == TYPO_TARGET
                             ? program_find_line(program, g_ascii_strtoull(meant, NULL, 10))
                             : NULL;
    if (correction->kind == TYPO_LINE_NUMBER && g_ascii_isalpha(*meant))
        finding_relate(finding, place,
                       "The digit %s is read as part of the line number. Did you mean the letter %s?", typed,
                       meant);
    else if (correction->kind == TYPO_LINE_NUMBER)
        finding_relate(finding, place, "Did you mean to number row %u as line %s, not %s?",
                       listing_position(program->listing, place.span.start).row, meant, typed);
    else if (target && is_here)
        relate_line(analysis, finding, target->first, "Did you mean line %u?");
    else if (target)
        finding_relate(finding, place, "Line %u goes to line %s. Did you mean line %s?", place.line, typed,
                       meant);
    else if (is_here && correction->kind == TYPO_LOST && *correction->text != '$')
        finding_explain(finding, "%s seems to be missing.", describe_lost(analysis, correction->text));
    else if (is_here)
        finding_explain(finding, *meant ? "Did you mean `%s`?" : "`%s` may not belong there.",
                        *meant ? meant : typed);
    else
        finding_relate(finding, place, "Line %u has `%s`. Did you mean `%s`?", place.line, typed, meant);
}

static bool fits_line(const Program *program, const Correction *correction) {
    const Line *line = program_find_line(program, place_of_slip(program, correction).line);
    return !line || span_length(line->span) + strlen(correction->text) <=
                        line_length_limit(program, line->span) + span_length(correction->span);
}

// GRADE=1 would parse as GR:ADE=1. A machine that lists its keywords with blanks around them seldom loses a
// colon so.
static bool splits_name(const Program *program, const Finding *finding, const Correction *correction) {
    return program->dialect->drops_blanks && finding->rule == RULE_NAME_CLASH &&
           correction->kind == TYPO_LOST && *correction->text == ':' &&
           g_ascii_isalpha(program->text[correction->span.start]);
}

void explain_correction(const Survey *survey, const Symptom *symptom, const Correction *correction) {
    if (splits_name(survey->analysis->program, symptom->finding, correction))
        return;
    if (symptom_is_invalid(survey, symptom) && correction->kind != TYPO_LINE_NUMBER)
        restate_as_slip(survey->analysis, symptom->finding, correction);
    else
        suggest(survey->analysis, symptom->finding, correction);
    finding_offer(symptom->finding, fix_of(correction));
}

void explain_lost(const Survey *survey, const Symptom *symptom, const char *text) {
    if (!symptom_is_invalid(survey, symptom) || symptom->finding->rule != RULE_SYNTAX_ERROR)
        return;
    g_free(symptom->finding->message);
    symptom->finding->message =
        g_strdup_printf("%s seems to be missing", describe_lost(survey->analysis, text));
}

void explain_alternative(const Survey *survey, Finding *finding, const Correction *correction) {
    const Program *program = survey->analysis->program;
    Place place = place_of_slip(program, correction);
    bool is_known = listing_row_index(program->listing, place.span.start) ==
                    listing_row_index(program->listing, finding->place.span.start);
    for (guint i = 0; i < finding->details->len; i++) {
        const Detail *detail = &g_array_index(finding->details, Detail, i);
        is_known |= detail->has_place && detail->place.line == place.line;
    }
    if (!is_known)
        finding_relate(finding, place, "The slip may be on line %u.", place.line);
    if (fits_line(program, correction))
        finding_offer_alternative(finding, fix_of(correction));
}

void explain_same_slip(const Survey *survey, Finding *finding, const Correction *correction) {
    Place place = place_of_slip(survey->analysis->program, correction);
    if (place.line != NO_LINE)
        finding_relate(finding, place, "This probably follows from a slip on line %u.", place.line);
}
