#include "analyzer/rules/line_breaks.h"

#include <string.h>

#include "base/text.h"
#include "grammars/families/families.h"
#include "grammars/listing/checksums.h"
#include "grammars/parse/lexemes.h"

enum {
    MOST_PARSED_BYTES = 2 << 20, // past this, the search goes by the numbers alone
    LONGEST_LINE = 270,          // with its number, and the blanks that LIST adds
    NARROWEST_WRAP = 20,
    MOST_CHOICES = 24, // of where one line starts
    HIGHEST_NUMBER = 65529,
};

// What each oddity costs a reading.
enum {
    COST_OPEN_STRING = 1,
    COST_FAULT = 2,
    COST_NUMBERED_TAIL = 3,
    COST_DISORDER = 4,
    COST_ODD_NUMBER = 4, // alone on its row, or set off from its statement unlike the others
    COST_NEVER = G_MAXINT / 2,
};

typedef enum {
    ROW_OTHER, // a line's first, or stray text
    ROW_EITHER,
    ROW_TAIL,
    ROW_HEADER,
    ROW_BLANK,
} RowKind;

typedef struct {
    Span span;
    RowKind kind;
    int number;   // -1 if it starts with none
    guint32 body; // after the number, or after the indent
    int previous; // the row that it would continue, or -1
    bool fits;    // its first word would not have fitted on that row
} Row;

typedef struct {
    const Program *program;
    const char *text;
    gsize parsed;
    BreakRepair *repair;
    Row *rows;
    int count;
    guint width, indent; // of the rows, and of their tails
    bool is_fixed;       // rows were cut at the column, not between words
    bool spaces_numbers;
} Search;

static void note(Search *search, BreakKind kind, Span span) {
    BreakRepair *repair = search->repair;
    repair->counts[kind]++;
    if (span_length(repair->first) == 0 || span.start < repair->first.start)
        repair->first = span;
}

static bool ends_in_string(const char *text, size_t length) {
    bool is_open = false;
    for (size_t i = 0; i < length; i++)
        is_open ^= text[i] == '"';
    return is_open;
}

// The older machines take a GOTO without a number for one to line 0.
static bool is_faulty(const Stmt *statement) {
    const Target *last =
        statement->targets.count ? &statement->targets.items[statement->targets.count - 1] : NULL;
    return statement->kind == STMT_INVALID || span_length(statement->skipped) ||
           (last && span_length(last->span) == 0);
}

// Of the statements in `text`, which has no line number.
static int count_faults(Search *search, const char *text, size_t length) {
    if (length > LINE_MAX_BYTES)
        return 1;
    if (search->parsed > MOST_PARSED_BYTES)
        return 0;
    search->parsed += length + NARROWEST_WRAP;
    g_autoptr(GString) line = g_string_append_len(g_string_new("1:"), text, (gssize)length);
    g_autoptr(Listing) listing = listing_from_text(line->str, line->len);
    g_autoptr(Program) program = program_parse(listing, search->program->dialect);
    int faults = 0;
    for (StatementId id = 0; id < program->statement_count; id++)
        faults += is_faulty(&program->statements[id]);
    return MIN(faults, 2);
}

static int cost_of(Search *search, const char *text, size_t length) {
    return COST_FAULT * count_faults(search, text, length) + COST_OPEN_STRING * ends_in_string(text, length);
}

static int cost_of_row(Search *search, const Row *row) {
    return cost_of(search, search->text + row->body, row->span.end - row->body);
}

// -1 if there is none, or it is too high.
static int read_number(const char *text, guint32 *at) {
    size_t digits = strspn(text + *at, "0123456789");
    guint64 number = digits ? g_ascii_strtoull(text + *at, NULL, 10) : G_MAXUINT64;
    if (number > HIGHEST_NUMBER)
        return -1;
    *at += digits;
    return (int)number;
}

// Rows

static GArray *read_rows(const GString *text) {
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(Row));
    g_autoptr(GArray) sums = g_array_new(FALSE, FALSE, sizeof(PrintedSum));
    SumPlace sum_place = sum_place_of(text);
    FOR_EACH_ROW(span, text) {
        Span line = span;
        row_cut_sum(text->str, sum_place, &line);
        Row row = {span, .body = line.start + strspn(text->str + line.start, " \t\f"), .previous = -1};
        row.body = row_read_sum_table(text->str, span, sums) ? span.end : row.body;
        row.kind = row.body == span.end ? ROW_BLANK : ROW_OTHER;
        row.number = read_number(text->str, &row.body);
        g_array_append_val(rows, row);
    }
    return rows;
}

static bool is_blank(const Search *search, int index) {
    return index < 0 || index >= search->count || search->rows[index].kind == ROW_BLANK;
}

// What the machine or its user added after a listing.
static bool is_prompt(const Search *search, const Row *row) {
    static const char *const prompts[] = {"OK", "READY", "READY.", "RUN", "LIST", "NEW"};
    Span span = span_trim(search->text, row->span);
    for (guint i = 0; i < G_N_ELEMENTS(prompts); i++) {
        if (span_length(span) == strlen(prompts[i]) &&
            g_ascii_strncasecmp(search->text + span.start, prompts[i], span_length(span)) == 0)
            return true;
    }
    return false;
}

// Some authors leave the number off a remark, so that the machine does not store it.
static bool is_remark(const Search *search, const Row *row) {
    const char *body = search->text + row->body;
    return row->number < 0 &&
           (*body == '\'' || (g_ascii_strncasecmp(body, "REM", 3) == 0 && !g_ascii_isalpha(body[3])));
}

// A page's number, or a magazine's date, in a row that has no punctuation of BASIC's.
static bool reads_as_header(const Search *search, const Row *row) {
    static gsize once;
    static GRegex *pattern;
    if (g_once_init_enter(&once)) {
        pattern = g_regex_new(
            "^(?![\\s\\d]*(REM|DATA|'))(?!.*[\"=;$])(\\f.*\\d|.*\\bpage \\d+( of \\d+)?\\W*$|\\W*page \\d|"
            "\\s*- ?\\d+ ?-\\s*$|.*\\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?,? "
            "(19|20)\\d\\d\\b)",
            G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
        g_once_init_leave(&once, 1);
    }
    return span_length(row->span) < LONGEST_LINE &&
           g_regex_match_full(pattern, search->text + row->span.start, span_length(row->span), 0, 0, NULL,
                              NULL);
}

static bool starts_statement(char first) {
    return g_ascii_isalpha(first) || (first && strchr("?':", first));
}

// By its first characters, without parsing.
static bool looks_like_line(const Search *search, const Row *row) {
    const char *body = search->text + row->body;
    size_t blanks = strspn(body, " \t");
    return row->number >= 0 && starts_statement(body[blanks]) && (blanks > 0 || !search->spaces_numbers);
}

// Wrapping between words drops all the blanks there, and there may have been a few.
static bool could_continue(const Search *search, const Row *head, const Row *row) {
    const char *start = search->text + row->span.start;
    size_t indent = strspn(start, " ");
    size_t word = indent + strcspn(start + indent, " \r\n");
    size_t blanks = looks_like_line(search, row) ? 1 : 3;
    return search->width >= NARROWEST_WRAP && span_length(head->span) + blanks + word > search->width;
}

// Between the first and the last numbered rows. A header stands apart, unless its form leaves no doubt.
static void find_headers(Search *search, int first, int last) {
    int before = search->rows[first].number;
    for (int i = first + 1; i < last; i++) {
        Row *row = &search->rows[i];
        int next = i + 1;
        while (next < last && search->rows[next].number < 0)
            next++;
        bool is_in_order = row->number > before && row->number < search->rows[next].number;
        bool is_apart = is_blank(search, i - 1) || search->text[row->span.start] == '\f';
        bool is_bare =
            row->number >= 0 && span_length(span_trim(search->text, (Span){row->body, row->span.end})) == 0;
        if (row->kind == ROW_BLANK || (is_in_order && !is_apart))
            continue;
        if (is_bare ? is_apart && !is_in_order &&
                          (is_blank(search, i + 1) || search->text[search->rows[i + 1].span.start] == '\f')
                    : (is_apart || row->number >= 0 || !could_continue(search, row - 1, row)) &&
                          reads_as_header(search, row) && cost_of_row(search, row) > 0)
            row->kind = ROW_HEADER;
        else if (row->number >= 0)
            before = row->number;
    }
}

// The longest of the rows that may be code, and whether most numbers have a blank after them.
static void measure_rows(Search *search, int first, int last) {
    int spaced = 0;
    search->width = 0;
    for (int i = first; i < search->count && (i <= last || !is_blank(search, i)); i++) {
        const Row *row = &search->rows[i];
        if (row->kind != ROW_HEADER)
            search->width = MAX(search->width, span_length(row->span));
        if (row->number >= 0)
            spaced += g_ascii_isalpha(search->text[row->body]) ? -1 : search->text[row->body] == ' ';
    }
    search->spaces_numbers = spaced > 0;
}

// A blank row ends a line, except around a page break, or where there is one after every row.
static void link_rows(Search *search, int first, int last) {
    int adjacent = 0;
    for (int i = first + 1; i < search->count; i++)
        adjacent += !is_blank(search, i) && !is_blank(search, i - 1);
    int most_blanks = adjacent == 0 && search->count - first > 8;
    for (int i = first + 1, previous = first, blanks = 0; i < search->count; i++) {
        Row *row = &search->rows[i];
        bool is_full = span_length(search->rows[previous].span) == search->width;
        if (row->kind == ROW_BLANK && span_length(row->span) > 0 && is_full && previous == i - 1) {
            row->previous = previous; // the blanks at the end of a line, or in a string
            row->fits = true;
            previous = i;
        } else if (row->kind == ROW_HEADER || row->kind == ROW_BLANK) {
            blanks = row->kind == ROW_HEADER ? -MOST_CHOICES : blanks + 1;
        } else {
            // Later BASICs continue a line on purpose after ` _`.
            Span head = search->rows[previous].span;
            bool is_meant = span_length(head) > 2 && strncmp(search->text + head.end - 2, " _", 2) == 0;
            bool is_apart =
                is_prompt(search, row) && (i > last || !could_continue(search, &search->rows[previous], row));
            row->previous = blanks <= most_blanks && !is_meant && !is_apart ? previous : -1;
            row->fits = row->previous >= 0 && could_continue(search, &search->rows[previous], row);
            previous = i;
            blanks = 0;
        }
    }
}

// Wrapped rows

// Whether a blank was lost where a row was wrapped between words, or a long word was cut.
static bool wants_blank(const Search *search, const GString *line, const Row *head, const char *tail) {
    char last = line->str[line->len - 1];
    if (last == ' ' || (last == '-' && g_ascii_isalpha(line->str[line->len - 2]) && g_ascii_isalpha(*tail)))
        return false;
    size_t word = strcspn(tail, " \r\n");
    for (gsize at = line->len; at > 0 && line->str[at - 1] != ' '; at--)
        word++;
    return span_length(head->span) < search->width || word <= search->width;
}

static void append_tail(Search *search, GString *line, const Row *row) {
    enum {
        MOST_TRIMMED = 8
    };
    const Row *head = &search->rows[row->previous];
    guint32 start = row->span.start + MIN(search->indent, strspn(search->text + row->span.start, " "));
    start += search->text[start] == '\f';
    guint short_by = search->width - MIN(span_length(head->span), search->width);
    if (search->is_fixed && short_by <= MOST_TRIMMED)
        g_string_append_printf(line, "%*s", short_by, "");
    else if (line->len > 1 && wants_blank(search, line, head, search->text + start) &&
             search->text[start] != ' ')
        g_string_append_c(line, ' ');
    g_string_append_len(line, search->text + start, row->span.end - start);
}

// Rows `first` to before `end` as one line, with its number.
static GString *join_rows(Search *search, int first, int end) {
    const Row *head = &search->rows[first];
    GString *line = g_string_new_len(search->text + head->span.start, span_length(head->span));
    for (int i = first + 1; i < end; i++) {
        if (search->rows[i].previous >= 0)
            append_tail(search, line, &search->rows[i]);
    }
    return line;
}

static int cost_of_line(Search *search, int first, int end) {
    g_autoptr(GString) line = join_rows(search, first, end);
    guint32 body = search->rows[first].body - search->rows[first].span.start;
    return cost_of(search, line->str + body, line->len - body);
}

static int cost_of_number(const Search *search, const Row *row) {
    bool is_bare = span_length(span_trim(search->text, (Span){row->body, row->span.end})) == 0;
    if (is_bare && row + 1 < search->rows + search->count && row[1].kind == ROW_TAIL)
        return 0; // its statement is one long word, which went to the next row
    char next = search->text[row->body];
    bool is_odd = is_bare || (search->spaces_numbers && next != ' ' && next != '\t');
    return row->kind == ROW_EITHER && is_odd ? COST_ODD_NUMBER : 0;
}

typedef struct {
    int cost, from;
} Step;

// The cheapest way for a line to end before `end`.
static Step choose_start(Search *search, const Step *steps, int end) {
    const Row *next = end < search->count ? &search->rows[end] : NULL;
    Step best = {COST_NEVER, -1};
    for (int i = end - 1, tails = 0; i >= 0 && tails <= MOST_CHOICES; i--) {
        const Row *row = &search->rows[i];
        if (row->kind > ROW_EITHER)
            continue;
        bool has_choice = tails > 0 || row->kind == ROW_EITHER || (next && next->kind == ROW_EITHER);
        int cost = steps[i].cost + tails * COST_NUMBERED_TAIL + cost_of_number(search, row);
        cost += next && next->number >= 0 && next->number <= row->number ? COST_DISORDER : 0;
        if (cost < best.cost && has_choice)
            cost += cost_of_line(search, i, end);
        best = cost < best.cost ? (Step){cost, i} : best;
        if (row->kind == ROW_OTHER)
            break;
        tails++;
    }
    return best.from < 0 ? (Step){0, -1} : best;
}

// Settles each ROW_EITHER.
static void choose_tails(Search *search) {
    g_autofree Step *steps = g_new0(Step, search->count + 1);
    for (int i = 0; i <= search->count; i++) {
        if (i == search->count || search->rows[i].kind <= ROW_EITHER)
            steps[i] = choose_start(search, steps, i);
    }
    for (int i = steps[search->count].from; i >= 0; i = steps[i].from)
        search->rows[i].kind = ROW_OTHER;
    for (int i = 0; i < search->count; i++)
        search->rows[i].kind = search->rows[i].kind == ROW_EITHER ? ROW_TAIL : search->rows[i].kind;
}

// A string may hold any number of blanks, so its tail need not agree with the width.
static bool closes_string(const Search *search, const Row *row) {
    Span head = search->rows[row->previous].span;
    return ends_in_string(search->text + row->span.start, span_length(row->span)) &&
           ends_in_string(search->text + head.start, span_length(head));
}

// Whether nearly every row is full, as when the line ends were lost before the text was wrapped.
static bool is_paragraph(const Search *search, int last) {
    enum {
        FEWEST_ROWS = 8
    };
    int linked = 0, fitting = 0, lines = 0;
    for (int i = 0; i <= last; i++) {
        linked += search->rows[i].previous >= 0;
        fitting += search->rows[i].fits;
        lines += search->rows[i].previous >= 0 && !search->rows[i].fits &&
                 looks_like_line(search, &search->rows[i]);
    }
    return fitting >= FEWEST_ROWS && 10 * fitting >= 9 * linked && 30 * lines < linked;
}

// Returns whether the tails, as a whole, agree with one width.
static bool judge_width(Search *search, int last) {
    static const guint screens[] = {22, 32, 40, 64, 80};
    guint fitting = 0, misfits = 0, full = 0, indent = G_MAXUINT;
    for (int i = 0; i < search->count; i++) {
        const Row *row = &search->rows[i];
        if (row->previous < 0 || row->kind == ROW_BLANK ||
            (is_remark(search, row) && search->text[search->rows[row->previous].span.end - 1] != ':'))
            continue;
        if (row->number < 0 || (!looks_like_line(search, row) && (row->fits || closes_string(search, row)))) {
            fitting += row->fits || closes_string(search, row);
            misfits += !row->fits && !closes_string(search, row) && i < last;
            full += span_length(search->rows[row->previous].span) == search->width;
            indent = MIN(indent, strspn(search->text + row->span.start, " "));
        }
    }
    bool is_screen = false;
    for (guint i = 0; i < G_N_ELEMENTS(screens); i++)
        is_screen |= search->width == screens[i];
    search->is_fixed = 3 * full > 2 * fitting && (fitting > 3 || is_screen);
    search->indent = fitting + misfits > (indent > 1 ? 0 : 1) ? indent : 0;
    return fitting > 0 && fitting >= 4 * misfits;
}

// Without a width to go by, a run of rows is joined only if that mends the line.
static void find_lone_tails(Search *search) {
    for (int head = 0, end = 1; head < search->count; head = end++) {
        while (end < search->count && search->rows[end].previous == end - 1 && search->rows[end].number < 0 &&
               search->rows[end].kind == ROW_OTHER)
            end++;
        const Row *row = &search->rows[head];
        if (row->number < 0 || row->kind != ROW_OTHER || end == head + 1)
            continue;
        char last = search->text[span_trim(search->text, row->span).end - 1];
        int before = cost_of_row(search, row);
        int after = cost_of_line(search, head, end);
        for (int i = head + 1;
             i < end && (after < before || (after == 0 && last == ':')) && after < COST_FAULT; i++)
            search->rows[i].kind = ROW_TAIL;
    }
}

static void find_tails(Search *search, int last) {
    if (!judge_width(search, last)) {
        search->is_fixed = false;
        search->width = G_MAXUINT;
        find_lone_tails(search);
        return;
    }
    bool is_flowed = is_paragraph(search, last);
    for (int i = 0; i < search->count; i++) {
        Row *row = &search->rows[i];
        const Row *head = row->previous >= 0 ? &search->rows[row->previous] : NULL;
        if (!head || (head->kind == ROW_OTHER && head->number < 0) ||
            (!row->fits &&
             ((!is_flowed && looks_like_line(search, row)) || (i > last && !closes_string(search, row)))))
            row->previous = -1;
        else
            row->kind = row->number < 0 || is_flowed ? ROW_TAIL : ROW_EITHER;
    }
    choose_tails(search);
    search->repair->width = search->width;
}

static void find_breaks(Search *search) {
    int first = 0, last = search->count - 1;
    while (first < search->count && search->rows[first].number < 0)
        first++;
    while (last > first && search->rows[last].number < 0)
        last--;
    if (first == search->count)
        return;
    measure_rows(search, first, last);
    find_headers(search, first, last);
    measure_rows(search, first, last);
    link_rows(search, first, last);
    find_tails(search, last);
}

// Lost line ends

typedef struct {
    guint32 start, body;
    int number;
    Step step;
} Cut;

// The places in `line` where one of the lines from `low` to `high` may start, after the line's own start and
// before its end. With `is_glued`, not even a blank is left of the line end.
static GArray *find_cuts(const GString *line, Cut start, int high, bool is_glued) {
    GArray *cuts = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(Cut)), &start, 1);
    for (guint32 at = start.body + 2; at < line->len; at++) {
        if (line->str[at] < '1' || line->str[at] > '9' || (!is_glued && line->str[at - 1] != ' '))
            continue;
        Cut cut = {at, at};
        if (strspn(line->str + at, "0123456789") > strlen("65529")) {
            at += strspn(line->str + at, "0123456789") - strlen("65529") - 1;
            continue;
        }
        cut.number = read_number(line->str, &cut.body);
        guint32 word = cut.body + strspn(line->str + cut.body, " ");
        if (cut.number > start.number && cut.number < high &&
            (word > cut.body || (line->str[at - 1] == ' ' && line->str[word] != ':')) &&
            starts_statement(line->str[word]))
            g_array_append_val(cuts, cut);
    }
    return g_array_append_vals(cuts, &(Cut){line->len, line->len, G_MAXINT}, 1);
}

// A cut is worth less than a fault, so it is made where both sides parse, or where it mends one.
static void choose_cuts(Search *search, const GString *line, Cut *cuts, guint count) {
    enum {
        GAIN = 3,
        SCALE = 2
    };
    for (guint end = 1; end < count; end++) {
        cuts[end].step = (Step){COST_NEVER, -1};
        for (guint i = end; i-- > 0 && cuts[end].start - cuts[i].start <= LONGEST_LINE;) {
            if (cuts[i].number >= cuts[end].number || cuts[i].body + 1 >= cuts[end].start ||
                cuts[i].step.cost == COST_NEVER)
                continue;
            // Line numbers rise gently, so of 30 and 1030 in `GOTO 1030 PRINT` the nearer is likelier.
            bool leaps = end + 1 < count && cuts[end].number - cuts[i].number > 1000;
            int cost = cuts[i].step.cost - GAIN + leaps;
            if (cost < cuts[end].step.cost)
                cost += SCALE * cost_of(search, line->str + cuts[i].body, cuts[end].start - cuts[i].body);
            if (cost < cuts[end].step.cost)
                cuts[end].step = (Step){cost, (int)i};
        }
    }
}

// Returns how many lines it found after the first, and puts a line feed before each. Code that was made a
// remark, as in `10 REM 15 PRINT`, is no lost line end, so a row that parses must hold several.
static guint cut_line(Search *search, GString *line, Cut start, int high, bool is_glued) {
    g_autoptr(GArray) array = find_cuts(line, start, high, is_glued);
    Cut *cuts = (Cut *)array->data;
    if (array->len == 2)
        return 0;
    choose_cuts(search, line, cuts, array->len);
    g_autoptr(GArray) chosen = g_array_new(FALSE, FALSE, sizeof(guint32));
    int faults = 0;
    for (int end = (int)array->len - 1, i; (i = cuts[end].step.from) >= 0 && end > 0; end = i) {
        faults += count_faults(search, line->str + cuts[i].body, cuts[end].start - cuts[i].body) > 0;
        if (i > 0)
            g_array_append_val(chosen, cuts[i].start);
    }
    bool was_faulty =
        chosen->len > 0 && count_faults(search, line->str + start.body, line->len - start.body) > 0;
    if (search->parsed > MOST_PARSED_BYTES || 4 * faults > (int)chosen->len ||
        chosen->len < (was_faulty ? 1 : 3))
        return 0;
    for (guint i = 0; i < chosen->len; i++) {
        guint32 at = g_array_index(chosen, guint32, i);
        if (line->str[at - 1] == ' ')
            line->str[at - 1] = '\n';
        else
            g_string_insert_c(line, at, '\n');
    }
    return chosen->len;
}

static void find_lost_ends(Search *search, GString *line, int first, int end) {
    const Row *row = &search->rows[first];
    int next = end;
    while (next < search->count && (search->rows[next].number < 0 || search->rows[next].kind != ROW_OTHER))
        next++;
    int high = next < search->count && search->rows[next].number > row->number ? search->rows[next].number
                                                                               : G_MAXINT;
    Cut start = {0, row->body - row->span.start, row->number};
    guint count = cut_line(search, line, start, high, false);
    if (count == 0 && (line->len > LONGEST_LINE || search->program->line_count == 1))
        count = cut_line(search, line, start, high, true);
    if (count > 0) {
        note(search, BREAK_LOST, (Span){row->span.start, row->body});
        search->repair->counts[BREAK_LOST] += count - 1;
    }
}

// The repair

// Appends the line that starts at row `first`, and returns the row after it.
static int write_line(Search *search, GString *out, int first, const char *line_end) {
    int end = first + 1;
    for (int i = end;
         i < search->count && search->rows[first].kind == ROW_OTHER && search->rows[i].kind != ROW_OTHER; i++)
        end = search->rows[i].kind == ROW_TAIL ? i + 1 : end;
    for (int i = first; i < end; i++) {
        const Row *row = &search->rows[i];
        Span content = span_trim(search->text, row->span);
        if ((row->kind == ROW_TAIL || row->kind == ROW_HEADER) && span_length(content))
            note(search, row->kind == ROW_TAIL ? BREAK_WRAPPED : BREAK_PAGE_HEADER, content);
    }
    if (search->rows[first].kind == ROW_HEADER)
        return end;
    g_autoptr(GString) line = join_rows(search, first, end);
    if (search->rows[first].number >= 0)
        find_lost_ends(search, line, first, end);
    if (!g_str_equal(line_end, "\n"))
        g_string_replace(line, "\n", line_end, 0);
    guint32 stop = search->rows[end - 1].span.end;
    guint32 next = end < search->count ? search->rows[end].span.start : search->program->listing->text->len;
    g_string_append_len(g_string_append_len(out, line->str, (gssize)line->len), search->text + stop,
                        next - stop);
    return end;
}

BreakRepair *break_repair_find(const Program *program) {
    const Listing *listing = program->listing;
    // A line feed inside a line, as GW-BASIC saves it, shows that the rows are the machine's own.
    if (listing->format != &format_text || strlen(program->text) != listing->text->len)
        return NULL;
    for (guint i = 0; i < program->line_count; i++) {
        if (memchr(program->text + program->lines[i].span.start, '\n', span_length(program->lines[i].span)))
            return NULL;
    }
    g_autoptr(GArray) rows = read_rows(listing->text);
    g_autoptr(BreakRepair) repair = g_new0(BreakRepair, 1);
    repair->text = g_string_sized_new(listing->text->len);
    Search search = {program, program->text, 0, repair, (Row *)rows->data, (int)rows->len};
    if (listing->events->len > 0)
        find_breaks(&search);
    const char *line_end = strstr(program->text, "\r\n") ? "\r\n" : strchr(program->text, '\r') ? "\r" : "\n";
    for (int i = 0; i < search.count;)
        i = write_line(&search, repair->text, i, line_end);
    return span_length(repair->first) ? g_steal_pointer(&repair) : NULL;
}

void break_repair_free(BreakRepair *repair) {
    g_string_free(repair->text, TRUE);
    g_free(repair);
}

char *break_repair_describe(const BreakRepair *repair) {
    GString *words = g_string_new(NULL);
    guint count = repair->counts[BREAK_WRAPPED];
    if (count > 0) {
        g_string_printf(words,
                        count > 1 ? "%u rows are the tails of wrapped lines"
                                  : "%u row is the tail of a wrapped line",
                        count);
        if (repair->width && count > 3)
            g_string_append_printf(words, " (at column %u)", repair->width);
    }
    if ((count = repair->counts[BREAK_LOST]) > 0)
        g_string_append_printf(words, "%s%u line end%s lost", words->len ? ", and " : "", count,
                               count > 1 ? "s are" : " is");
    if ((count = repair->counts[BREAK_PAGE_HEADER]) > 0)
        g_string_append_printf(words, "%s%u %s", words->len ? ", and " : "", count,
                               count > 1 ? "rows are page headers" : "row is a page header");
    return g_string_free(words, FALSE);
}

// Prose seldom parses, unless it starts like a remark. A row that a mark or a slip keeps from its number
// counts too.
static bool looks_like_code(Search *search, const Row *row) {
    const char *text = search->text;
    guint32 at = row->body + strspn(text + row->body, ">]|*#: \t\xa0");
    at += (text[at] == 'l' || text[at] == 'I' || text[at] == 'O') && g_ascii_isdigit(text[at + 1]);
    Span code = span_trim(text, (Span){at + strspn(text + at, "0123456789"), row->span.end});
    if (span_length(code) == 0 || is_prompt(search, row) ||
        is_remark(search, &(Row){.number = -1, .body = code.start}))
        return false;
    return count_faults(search, text + code.start, span_length(code)) == 0 ||
           g_regex_match_simple(
               "^[^\\r\\n]*(\\b(THEN|GOTO|GOSUB) ?\\d|:\\s?(PRINT|POKE|RETURN|NEXT|[A-Z]\\w?\\$?=))",
               text + code.start, G_REGEX_RAW | G_REGEX_ANCHORED, 0);
}

guint find_unnumbered_code(const Program *program, Span *first) {
    const Listing *listing = program->listing;
    Search search = {program, program->text};
    guint count = 0;
    for (guint i = 0; i < listing->events->len; i++) {
        const LoadEvent *event = &g_array_index(listing->events, LoadEvent, i);
        if (event->kind != LOAD_STRAY_TEXT && event->kind != LOAD_HUGE_NUMBER)
            continue;
        for (Span row = row_from(listing->text, event->line.span.start);
             row.start < event->line.span.end && search.parsed <= MOST_PARSED_BYTES;
             row = row_after(listing->text, row)) {
            if (looks_like_code(&search, &(Row){row, .body = row.start}) && count++ == 0)
                *first = row;
        }
    }
    return count;
}
