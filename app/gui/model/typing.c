#include "app/gui/model/typing.h"

#include <string.h>

#include "grammars/listing/checksums.h"
#include "grammars/parse/lexemes.h"

enum {
    USUAL_STEP = 10,
    STEPS_CONSIDERED = 5,
};

static const SourceLine *line_at(const Listing *listing, guint index) {
    return &g_array_index(listing->lines, SourceLine, index);
}

// The lines that are next to an offset in the text, or NULL.

static const SourceLine *line_before(const Listing *listing, guint32 offset) {
    const SourceLine *best = NULL;
    for (guint i = 0; i < listing->lines->len; i++) {
        const SourceLine *line = line_at(listing, i);
        best = line->span.start < offset && (!best || line->span.start > best->span.start) ? line : best;
    }
    return best;
}

static const SourceLine *line_after(const Listing *listing, guint32 offset) {
    const SourceLine *best = NULL;
    for (guint i = 0; i < listing->lines->len; i++) {
        const SourceLine *line = line_at(listing, i);
        best = line->span.start >= offset && (!best || line->span.start < best->span.start) ? line : best;
    }
    return best;
}

// Numbers

// Of the gaps that lead up to `last`, the commonest and then the latest. One that is seen only once is a line
// that was slipped in, or the start of a section, unless it is the only one.
static LineNumber usual_step(const Listing *listing, const SourceLine *last) {
    guint count = MIN((guint)(last - line_at(listing, 0)), STEPS_CONSIDERED), most = count > 1;
    LineNumber gaps[STEPS_CONSIDERED], step = USUAL_STEP;
    for (guint i = 0; i < count; i++)
        gaps[i] = (last - i)->number - (last - i - 1)->number;
    for (guint i = 0; i < count; i++) {
        guint times = 0;
        for (guint k = 0; k < count; k++)
            times += gaps[k] == gaps[i];
        if (times > most && (times > 1 || gaps[i] <= USUAL_STEP)) {
            most = times;
            step = gaps[i];
        }
    }
    return step;
}

bool typing_next_number(const Listing *listing, const Dialect *dialect, guint32 offset, LineNumber *number) {
    *number = USUAL_STEP;
    const SourceLine *last = line_before(listing, offset), *next = line_after(listing, offset);
    if (!last || listing_row_index(listing, last->span.end) + 1 != listing_row_index(listing, offset))
        return listing->text->len == 0;
    LineNumber step = usual_step(listing, last);
    bool is_in_step = last > line_at(listing, 0) && last->number - last[-1].number == step;
    *number = last->number + step - (is_in_step ? 0 : last->number % step);
    LineNumber limit = next && next->number > last->number ? next->number : dialect->last_line_number + 1;
    if (*number >= limit)
        *number = (last->number + limit) / 2;
    return *number > last->number;
}

// Letters

// Of a row that starts with a number; otherwise none.
static GArray *body_lexemes(const Dialect *dialect, const GString *row) {
    Span line = {strspn(row->str, " \t"), row->len};
    row_cut_sum(row->str, SUMS_BEFORE, &line);
    guint32 body = line.start + strspn(row->str + line.start, "0123456789");
    bool is_line = body > line.start && row->len <= LINE_MAX_BYTES;
    return lexemes_of(dialect, row->str, (Span){is_line ? body : row->len, row->len});
}

static bool is_word(const Lexeme *lexeme) {
    return lexeme && (lexeme->kind == LEXEME_NAME || lexeme->kind == LEXEME_KEYWORD);
}

static bool is_in_small_letters(const Listing *listing) {
    int lead = 0;
    for (guint i = 0; i < listing->lines->len; i++) {
        const char *body = listing->text->str + line_at(listing, i)->body;
        body += strspn(body, " \t");
        lead += g_ascii_islower(*body) - g_ascii_isupper(*body);
    }
    return lead > 0;
}

bool typing_needs_capital(const Listing *nearby, const Dialect *dialect, const GString *row) {
    if (!dialect->types_capitals || is_in_small_letters(nearby))
        return false;
    g_autoptr(GString) longer = g_string_append_c(g_string_new_len(row->str, (gssize)row->len), 'Q');
    g_autoptr(GArray) lexemes = body_lexemes(dialect, longer);
    return is_word(lexeme_at(lexemes, (int)lexemes->len - 1));
}

// The start of a keyword may hold another, as RESTORE does, so the longest ending is tried first.
GPtrArray *typing_completions(const Dialect *dialect, const GString *row, guint least_letters,
                              guint *letters) {
    GPtrArray *words = g_ptr_array_new();
    const Lexicon *lexicon = dialect_lexicon(dialect);
    g_autoptr(GArray) lexemes = body_lexemes(dialect, row);
    int first = (int)lexemes->len;
    for (guint32 end = row->len;
         is_word(lexeme_at(lexemes, first - 1)) && lexeme_at(lexemes, first - 1)->span.end == end;)
        end = lexeme_at(lexemes, --first)->span.start;
    for (; lexeme_at(lexemes, first) && words->len == 0; first++) {
        const char *typed = row->str + lexeme_at(lexemes, first)->span.start;
        *letters = row->str + row->len - typed;
        for (guint i = 0; *letters >= least_letters && i < lexicon->count; i++) {
            const Word *word = &lexicon->words[i];
            if (strlen(word->spelling) > *letters &&
                g_ascii_strncasecmp(word->spelling, typed, *letters) == 0)
                g_ptr_array_add(words, (gpointer)word);
        }
    }
    return words;
}

// Enter

static bool is_in_row(SourceLine line, Span row) {
    return span_length(line.span) > 0 && line.span.start >= row.start && line.span.end <= row.end;
}

// It may be one that the listing has replaced or never stored. Its span is empty if there is none.
static SourceLine line_in_row(const Listing *listing, Span row) {
    for (guint i = 0; i < listing->lines->len; i++) {
        if (is_in_row(*line_at(listing, i), row))
            return *line_at(listing, i);
    }
    for (guint i = 0; i < listing->events->len; i++) {
        const LoadEvent *event = &g_array_index(listing->events, LoadEvent, i);
        if (event->kind == LOAD_BARE_NUMBER && is_in_row(event->line, row))
            return event->line;
        if (is_in_row(event->other, row))
            return event->other;
    }
    return (SourceLine){0};
}

static Listing *without_row(const Listing *listing, Span row) {
    g_autofree char *text = g_memdup2(listing->text->str, listing->text->len + 1);
    memset(text + row.start, ' ', span_length(row));
    return listing_from_text(text, listing->text->len);
}

LineEntry typing_enter_row(const Listing *listing, Span row) {
    SourceLine typed = line_in_row(listing, row);
    g_autoptr(Listing) others = without_row(listing, row);
    if (span_length(typed.span) == 0 || others->lines->len == 0)
        return (LineEntry){ENTRY_STAYS};
    guint index = 0;
    while (index + 1 < others->lines->len && line_at(others, index)->number < typed.number)
        index++;
    const SourceLine *near = line_at(others, index);
    Span near_row = listing_row_span(listing, near->span.start);
    near_row.end = MAX(near_row.end, near->span.end);
    bool is_bare = span_length(span_trim(listing->text->str, (Span){typed.body, typed.span.end})) == 0;
    if (near->number == typed.number && is_bare)
        return (LineEntry){
            ENTRY_DELETES, typed.number, {0}, {near_row.start, row_after(listing->text, near_row).start}};
    // A printed checksum beside the old line stays, unless the new one has its own.
    if (near->number == typed.number &&
        span_length(span_trim(listing->text->str, row)) <= span_length(typed.span))
        return (LineEntry){ENTRY_REPLACES, typed.number, typed.span, near->span};
    if (near->number == typed.number)
        return (LineEntry){ENTRY_REPLACES, typed.number, row, near_row};
    const SourceLine *before = line_before(others, row.start), *after = line_after(others, row.start);
    if (is_bare || ((!before || before->number < typed.number) && (!after || after->number > typed.number)))
        return (LineEntry){ENTRY_STAYS};
    bool goes_after = near->number < typed.number;
    guint32 place = goes_after ? near_row.end : near_row.start;
    return (LineEntry){ENTRY_MOVES, typed.number, row, {place, place}, goes_after};
}
