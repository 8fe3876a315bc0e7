// The map is a list of the stretches that correspond, kept in both orders for binary search.
#include "app/common/layout.h"

#include "analyzer/structure/rows.h"
#include "analyzer/views/user_names.h"
#include "app/common/lint_result.h"
#include "grammars/parse/expand.h"

typedef struct {
    Span source, shown; // neither is empty
    guint32 row_end;    // in what is shown
} OffsetPair;

static GArray *pairs_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(OffsetPair));
}

static int compare_sources(gconstpointer left, gconstpointer right) {
    return (int)((const OffsetPair *)left)->source.start - (int)((const OffsetPair *)right)->source.start;
}

static int compare_shown(gconstpointer left, gconstpointer right) {
    return (int)((const OffsetPair *)left)->shown.start - (int)((const OffsetPair *)right)->shown.start;
}

static GArray *sort_by_source(GArray *pairs) {
    GArray *sorted = g_array_copy(pairs);
    g_array_sort(sorted, compare_sources);
    return sorted;
}

static bool is_before_source(const OffsetPair *pair, guint32 offset) {
    return pair->source.start < offset;
}

static bool is_before_shown(const OffsetPair *pair, guint32 offset) {
    return pair->shown.end <= offset;
}

static guint count_before(const GArray *pairs, guint32 offset,
                          bool (*is_before)(const OffsetPair *, guint32)) {
    guint low = 0, high = pairs->len;
    while (low < high) {
        guint middle = (low + high) / 2;
        if (is_before(&g_array_index(pairs, OffsetPair, middle), offset))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// Completes a layout that has its text and its pairs.
static Layout *index_pairs(Layout *layout) {
    const char *at = layout->text->str;
    guint32 offset = 0;
    for (guint i = 0; i < layout->pairs->len; i++) {
        OffsetPair *pair = &g_array_index(layout->pairs, OffsetPair, i);
        for (; *at && (offset < pair->shown.end || *at != '\n'); at = g_utf8_next_char(at))
            offset++;
        pair->row_end = offset;
    }
    layout->pairs_by_source = sort_by_source(layout->pairs);
    return layout;
}

// The expanded view

static guint32 skip_blanks_back(const char *text, Span span) {
    while (span.end > span.start && g_ascii_isspace(text[span.end - 1]))
        span.end--;
    return span.end;
}

static Span number_before(const GString *text, guint32 offset) {
    Span number = {.end = skip_blanks_back(text->str, (Span){0, offset})};
    for (number.start = number.end; number.start > 0 && g_ascii_isdigit(text->str[number.start - 1]);)
        number.start--;
    return number;
}

// Expanding changes only blanks, case and a statement's first word, so the rest pairs off from the end. One
// byte of the source stands for several when it is `?`, or the first of a NEXT that a comma implied.
static void pair_off(GArray *pairs, const char *text, Span source, const GString *plain, Span expanded) {
    guint first = pairs->len;
    for (;;) {
        source.end = skip_blanks_back(text, source);
        expanded.end = skip_blanks_back(plain->str, expanded);
        if (span_length(source) == 0 || span_length(expanded) == 0)
            return;
        source.end--;
        expanded.end--;
        OffsetPair pair = {{source.end, source.end + 1},
                           {span_length(source) ? expanded.end : expanded.start, expanded.end + 1}};
        g_array_insert_val(pairs, first, pair);
    }
}

typedef struct {
    GString *plain;
    GArray *pairs, *insertions;
} Expansion;

static void insertion_clear(gpointer insertion) {
    g_free(((Insertion *)insertion)->text);
}

static int compare_insertions(gconstpointer left, gconstpointer right) {
    return (int)((const Insertion *)left)->replaced.start - (int)((const Insertion *)right)->replaced.start;
}

static void insert_comment(Expansion *expansion, const char *comment, guint32 statement_start) {
    guint32 row = statement_start;
    while (row > 0 && expansion->plain->str[row - 1] != '\n')
        row--;
    Insertion insertion = {{row, row},
                           g_strdup_printf("%*s// %s\n", (int)(statement_start - row), "", comment)};
    g_array_append_val(expansion->insertions, insertion);
}

static void insert_names(Expansion *expansion, const Program *program, const Notes *notes) {
    g_autoptr(UserNames) names = user_names_new(program, notes);
    if (!names)
        return;
    Variables *variables = variables_new(program);
    g_autoptr(GArray) sorted = sort_by_source(expansion->pairs);
    for (guint i = 0; i < variables->first_access[program->statement_count]; i++) {
        const Access *access = &variables->accesses[i];
        const char *name = access->vague ? NULL : user_name_in(names, access->statement, access->expr);
        guint first = count_before(sorted, access->expr->named.span.start, is_before_source);
        guint end = count_before(sorted, access->expr->named.span.end, is_before_source);
        if (!name || end == first)
            continue;
        Span replaced = {g_array_index(sorted, OffsetPair, first).shown.end - 1,
                         g_array_index(sorted, OffsetPair, end - 1).shown.end};
        replaced.end -= expansion->plain->str[replaced.end - 1] == '$';
        g_array_append_vals(expansion->insertions, &(Insertion){replaced, user_name_identifier(name)}, 1);
    }
    variables_free(variables);
}

static Expansion expand(const Program *program, const Notes *notes) {
    g_autofree Span *spans = g_new(Span, program->statement_count);
    Expansion expansion = {program_expand_placed(program, spans), pairs_new(),
                           g_array_new(FALSE, FALSE, sizeof(Insertion))};
    g_array_set_clear_func(expansion.insertions, insertion_clear);
    for (StatementId id = 0; id < program->statement_count; id++) {
        const Line *line = program_line_of(program, id);
        if (id == line->first)
            pair_off(expansion.pairs, program->text, line_number_span(program, line), expansion.plain,
                     number_before(expansion.plain, spans[id].start));
        if (id == line->first && notes_line(notes, line->number))
            insert_comment(&expansion, notes_line(notes, line->number), spans[id].start);
        pair_off(expansion.pairs, program->text, program->statements[id].span, expansion.plain, spans[id]);
    }
    insert_names(&expansion, program, notes);
    g_array_sort(expansion.insertions, compare_insertions);
    for (guint i = expansion.insertions->len;
         i-- > 1;) { // a variable that is updated in place has two accesses
        if (compare_insertions(&g_array_index(expansion.insertions, Insertion, i - 1),
                               &g_array_index(expansion.insertions, Insertion, i)) == 0)
            g_array_remove_index(expansion.insertions, i);
    }
    return expansion;
}

GArray *expansion_insertions(const Program *program, const Notes *notes) {
    Expansion expansion = expand(program, notes);
    g_string_free(expansion.plain, TRUE);
    g_array_unref(expansion.pairs);
    return expansion.insertions;
}

static void append_plain(Layout *layout, const Dialect *dialect, const GString *plain, Span span) {
    g_autofree char *text = editor_text_from_bytes(dialect, plain->str + span.start, span_length(span));
    g_string_append(layout->text, text);
    g_string_append_len(layout->stand_in, plain->str + span.start, span_length(span));
}

static void append_insertion(Layout *layout, const Insertion *insertion) {
    gsize start = layout->stand_in->len;
    g_string_append(layout->text, insertion->text);
    for (const char *at = insertion->text; *at; at = g_utf8_next_char(at))
        g_string_append_c(layout->stand_in, *at == ' ' || *at == '\n' ? *at : 'Q');
    if (span_length(insertion->replaced) == 0)
        g_string_overwrite(layout->stand_in, start + strspn(insertion->text, " "), "REM");
}

// Each byte of a name stands for the whole of what takes its place.
Layout *layout_expanded(const Program *program, const Notes *notes) {
    Expansion expansion = expand(program, notes);
    Layout *layout = g_new(Layout, 1);
    *layout = (Layout){g_string_new(NULL), g_string_new(NULL), .pairs = expansion.pairs};
    OffsetPair *pair = (OffsetPair *)layout->pairs->data, *end = pair + layout->pairs->len;
    for (guint i = 0, from = 0; i <= expansion.insertions->len; i++) {
        const Insertion *insertion =
            i < expansion.insertions->len ? &g_array_index(expansion.insertions, Insertion, i) : NULL;
        Span replaced = insertion ? insertion->replaced : (Span){expansion.plain->len, expansion.plain->len};
        guint32 shift = layout->stand_in->len - from;
        for (; pair < end && pair->shown.end <= replaced.start; pair++)
            pair->shown = (Span){pair->shown.start + shift, pair->shown.end + shift};
        append_plain(layout, program->dialect, expansion.plain, (Span){from, replaced.start});
        if (insertion)
            append_insertion(layout, insertion);
        for (; pair < end && pair->shown.end <= replaced.end; pair++)
            pair->shown = (Span){MIN(pair->shown.start, replaced.start) + shift, layout->stand_in->len};
        from = replaced.end;
    }
    g_string_free(expansion.plain, TRUE);
    g_array_unref(expansion.insertions);
    return index_pairs(layout);
}

// The structured view

static const Colour piece_colours[] = {
    [PIECE_STRUCTURE] = COLOUR_CONTROL, [PIECE_JUMP] = COLOUR_JUMP_TARGET, [PIECE_ROUTINE] = COLOUR_FUNCTION,
    [PIECE_KEYWORD] = COLOUR_KEYWORD,   [PIECE_NUMBER] = COLOUR_NUMBER,    [PIECE_STRING] = COLOUR_STRING,
    [PIECE_REMARK] = COLOUR_REMARK,     [PIECE_NOTE] = COLOUR_REMARK,
};

static Span first_byte(const Program *program, StatementId id) {
    return (Span){program->statements[id].span.start, program->statements[id].span.start + 1};
}

// From its first statement to the last that follows that directly.
static Span row_source(const Program *program, const StructuredRow *row) {
    if (row->statements->len == 0)
        return (Span){0};
    StatementId first = g_array_index(row->statements, StatementId, 0), last = first;
    while (row_holds(row, last + 1) && program->statements[last + 1].line == program->statements[first].line)
        last++;
    return (Span){program->statements[first].span.start, program->statements[last].span.end};
}

// A word of the structure stands for the start of the row's statement.
static void pair_pieces(Layout *layout, const Program *program, const StructuredRow *row, guint32 start) {
    for (guint i = 0; i < row->pieces->len; i++) {
        const RowPiece *piece = &g_array_index(row->pieces, RowPiece, i);
        OffsetPair pair = {piece->source, {start + piece->start, start + piece->end}};
        g_array_append_vals(layout->colours, &(ColouredSpan){pair.shown, piece_colours[piece->kind]}, 1);
        bool is_own = piece->statement != NO_STATEMENT && piece->kind == PIECE_STRUCTURE &&
                      row_holds(row, piece->statement);
        bool names_target = piece->kind == PIECE_JUMP || piece->kind == PIECE_ROUTINE;
        if (span_length(pair.source) == 0 && row->statements->len > 0 && piece->kind != PIECE_NOTE)
            pair.source =
                first_byte(program, is_own ? piece->statement
                                           : g_array_index(row->statements, StatementId,
                                                           names_target ? row->statements->len - 1 : 0));
        if (span_length(pair.source) > 0 && span_length(pair.shown) > 0)
            g_array_append_val(layout->pairs, pair);
    }
}

// A jump that the structure has made needless shows nothing, so it goes with the end of its row.
static void pair_unshown(Layout *layout, const Program *program, const StructuredRow *row, guint first_pair,
                         guint32 end) {
    for (guint i = 0; i < row->statements->len; i++) {
        StatementId id = g_array_index(row->statements, StatementId, i);
        bool is_shown = false;
        for (guint j = first_pair; j < layout->pairs->len; j++)
            is_shown |= span_touches(program->statements[id].span,
                                     g_array_index(layout->pairs, OffsetPair, j).source.start);
        if (!is_shown)
            g_array_append_vals(layout->pairs, &(OffsetPair){first_byte(program, id), {end - 1, end}}, 1);
    }
}

Layout *layout_structured(const Program *program, const Notes *notes) {
    g_autoptr(StructuredView) view = structured_view_new(program, notes);
    Layout *layout = g_new(Layout, 1);
    *layout = (Layout){structured_view_text(view), .colours = g_array_new(FALSE, FALSE, sizeof(ColouredSpan)),
                       pairs_new(), .row_sources = g_array_new(FALSE, FALSE, sizeof(Span))};
    const char *text = layout->text->str;
    for (guint i = 0, start = 0; i < view->rows->len; i++) {
        const StructuredRow *row = structured_row(view, i);
        gsize size = strcspn(text, "\n");
        guint32 body = start + size - strlen(row->text), end = start + g_utf8_strlen(text, (gssize)size);
        guint first_pair = layout->pairs->len;
        Span source = row_source(program, row);
        g_array_append_val(layout->row_sources, source);
        g_array_append_vals(layout->colours, &(ColouredSpan){{start, body}, COLOUR_LINE_NUMBER}, 1);
        pair_pieces(layout, program, row, body);
        pair_unshown(layout, program, row, first_pair, end);
        text += size + 1;
        start = end + 1;
    }
    return index_pairs(layout);
}

// Both

void layout_free(Layout *layout) {
    g_string_free(layout->text, TRUE);
    if (layout->stand_in)
        g_string_free(layout->stand_in, TRUE);
    g_clear_pointer(&layout->colours, g_array_unref);
    g_clear_pointer(&layout->row_sources, g_array_unref);
    g_array_unref(layout->pairs);
    g_array_unref(layout->pairs_by_source);
    g_free(layout);
}

// The index of the first stretch that holds the offset or starts after it.
static guint first_pair_from(const GArray *sorted, guint32 offset) {
    guint first = count_before(sorted, offset, is_before_source);
    while (first > 0 && g_array_index(sorted, OffsetPair, first - 1).source.end > offset)
        first--;
    return first;
}

GArray *layout_spans(const Layout *layout, Span source) {
    GArray *sorted = layout->pairs_by_source, *spans = g_array_new(FALSE, FALSE, sizeof(Span));
    guint first = first_pair_from(sorted, source.start),
          end = count_before(sorted, source.end, is_before_source);
    if (end <= first || span_length(source) == 0)
        return spans;
    g_autoptr(GArray) pairs =
        g_array_append_vals(pairs_new(), &g_array_index(sorted, OffsetPair, first), end - first);
    g_array_sort(pairs, compare_shown);
    for (const OffsetPair *pair = (const OffsetPair *)pairs->data;
         pair < (const OffsetPair *)pairs->data + pairs->len; pair++) {
        if (spans->len > 0 && pair[-1].row_end == pair->row_end)
            g_array_index(spans, Span, spans->len - 1).end = pair->shown.end;
        else
            g_array_append_val(spans, pair->shown);
    }
    return spans;
}

guint32 layout_from_source(const Layout *layout, guint32 offset) {
    const GArray *sorted = layout->pairs_by_source;
    guint first = first_pair_from(sorted, offset);
    return first < sorted->len ? g_array_index(sorted, OffsetPair, first).shown.start
                               : g_utf8_strlen(layout->text->str, -1);
}

guint32 layout_to_source(const Layout *layout, guint32 offset) {
    const GArray *pairs = layout->pairs;
    guint next = count_before(pairs, offset, is_before_shown);
    const OffsetPair *last = next > 0 ? &g_array_index(pairs, OffsetPair, next - 1) : NULL;
    if (next < pairs->len && !(last && offset == last->row_end))
        return g_array_index(pairs, OffsetPair, next).source.start;
    return last ? last->source.end : 0;
}
