// Both outputs are read a significant byte at a time, so that a difference keeps its place in each.
#include "app/cli/compare/port.h"

enum {
    CONTEXT_ROWS = 4,
    ROW_LIMIT = 400, // bytes shown of one
};

typedef struct {
    GString *text;
    GArray *pieces; // OutputPiece, in that text
} Wanted;

struct Expectation {
    Wanted forms[2]; // with echo, and without
    StatementId last;
    bool has_end; // otherwise the port may print anything after it
    bool is_loose;
};

static Wanted wanted_new(const Game *game, const Dialect *dialect, bool has_echo) {
    Wanted wanted = {g_string_new(NULL), g_array_new(FALSE, FALSE, sizeof(OutputPiece))};
    for (guint i = 0, start = 0; i < game->pieces->len; i++) {
        OutputPiece piece = g_array_index(game->pieces, OutputPiece, i);
        g_autoptr(GBytes) bytes = g_bytes_new_static(game->output->str + start, piece.end - start);
        if (has_echo || !piece.is_echo)
            append_transcript(wanted.text, dialect, bytes, TRANSCRIPT_FOR_FILE);
        start = piece.end;
        piece.end = wanted.text->len;
        g_array_append_val(wanted.pieces, piece);
    }
    return wanted;
}

GString *game_transcript(const Game *game, const Dialect *dialect, bool has_echo) {
    Wanted wanted = wanted_new(game, dialect, has_echo);
    g_array_unref(wanted.pieces);
    return wanted.text;
}

Expectation *expectation_new(const Game *game, const Dialect *dialect, bool is_loose) {
    Expectation *expectation = g_new(Expectation, 1);
    *expectation = (Expectation){{wanted_new(game, dialect, true), wanted_new(game, dialect, false)},
                                 game->last,
                                 game->ending == GAME_ENDED,
                                 is_loose};
    return expectation;
}

void expectation_free(Expectation *expectation) {
    for (size_t i = 0; i < G_N_ELEMENTS(expectation->forms); i++) {
        g_string_free(expectation->forms[i].text, TRUE);
        g_array_unref(expectation->forms[i].pieces);
    }
    g_free(expectation);
}

// Reading

typedef struct {
    const GString *text;
    gsize at;
    gsize end;     // of its last byte that shows
    gsize counted; // blanks before this are known to count
    bool is_loose;
} Reader;

static bool is_blank(char byte) {
    return byte != '\n' && (g_ascii_isspace(byte) || g_ascii_iscntrl(byte));
}

static Reader reader_new(const GString *text, bool is_loose) {
    gsize end = text->len;
    while (end > 0 && (is_blank(text->str[end - 1]) || text->str[end - 1] == '\n'))
        end--;
    return (Reader){text, .end = end, .is_loose = is_loose};
}

// Moves to the next byte that counts and gives it, or EOF.
static int reader_peek(Reader *reader) {
    const char *bytes = reader->text->str;
    for (; reader->at < reader->end; reader->at++) {
        char byte = bytes[reader->at];
        if (!is_blank(byte) && !(reader->is_loose && byte == '\n'))
            return (guint8)(reader->is_loose ? g_ascii_toupper(byte) : byte);
        if (reader->is_loose || (byte != ' ' && byte != '\t'))
            continue;
        for (reader->counted = MAX(reader->counted, reader->at); is_blank(bytes[reader->counted]);)
            reader->counted++;
        if (bytes[reader->counted] != '\n')
            return byte;
    }
    return EOF;
}

// The readers stand where the two outputs first differ, or where one ends.
typedef struct {
    const Wanted *wanted;
    Reader original, port;
} CommonPrefix;

static CommonPrefix find_common_prefix(const Wanted *wanted, const GString *printed, bool is_loose) {
    CommonPrefix prefix = {wanted, reader_new(wanted->text, is_loose), reader_new(printed, is_loose)};
    for (int byte; (byte = reader_peek(&prefix.original)) == reader_peek(&prefix.port) && byte != EOF;) {
        prefix.original.at++;
        prefix.port.at++;
    }
    return prefix;
}

static bool is_used_up(const Reader *reader) {
    return reader->at >= reader->end;
}

static MatchState judge(const Expectation *expectation, CommonPrefix prefix, bool has_ended) {
    if (is_used_up(&prefix.original) && (!expectation->has_end || (has_ended && is_used_up(&prefix.port))))
        return MATCH_WHOLE;
    return is_used_up(&prefix.port) && !has_ended ? MATCH_SO_FAR : MATCH_DIFFERS;
}

MatchState expectation_match(const Expectation *expectation, const GString *printed, bool has_ended) {
    MatchState best = MATCH_DIFFERS;
    for (size_t i = 0; i < G_N_ELEMENTS(expectation->forms) && best != MATCH_WHOLE; i++) {
        MatchState state =
            judge(expectation, find_common_prefix(&expectation->forms[i], printed, expectation->is_loose),
                  has_ended);
        best = state == MATCH_DIFFERS ? best : state;
    }
    return best;
}

// Showing a difference

static gsize row_start(const GString *text, gsize at) {
    while (at > 0 && text->str[at - 1] != '\n')
        at--;
    return at;
}

static char *quote_row(const GString *text, gsize start) {
    g_autofree char *row = g_strndup(text->str + start, MIN(strcspn(text->str + start, "\r\n"), ROW_LIMIT));
    return utf8_printable(g_strchomp(row));
}

static char *quote_rows_before(const GString *text, gsize end) {
    GString *rows = g_string_new(NULL);
    for (guint count = 0; end > 0 && count < CONTEXT_ROWS; count++) {
        end = row_start(text, end - 1);
        g_autofree char *row = quote_row(text, end);
        g_string_prepend(g_string_prepend_c(rows, '\n'), row);
    }
    return g_string_free(rows, FALSE);
}

// If one output ends with a whole row, the difference is the other's next row. Returns whether that is so.
static bool move_to_next_row(Reader *reader) {
    while (reader_peek(reader) == '\n')
        reader->at++;
    gsize start = row_start(reader->text, reader->at);
    return strspn(reader->text->str + start, " ") >= reader->at - start;
}

static char *quote_difference(const Reader *reader, bool follows_row) {
    return is_used_up(reader) && follows_row ? NULL
                                             : quote_row(reader->text, row_start(reader->text, reader->at));
}

Mismatch expectation_locate(const Expectation *expectation, const GString *printed) {
    CommonPrefix echoed = find_common_prefix(&expectation->forms[0], printed, expectation->is_loose);
    CommonPrefix silent = find_common_prefix(&expectation->forms[1], printed, expectation->is_loose);
    CommonPrefix prefix = silent.port.at > echoed.port.at ? silent : echoed;
    Reader *original = &prefix.original, *port = &prefix.port;
    bool follows_row =
        is_used_up(original) ? move_to_next_row(port) : is_used_up(port) && move_to_next_row(original);

    const GString *text = original->text;
    gsize start = row_start(text, original->at);
    Mismatch mismatch = {
        expectation->last, 1, g_utf8_strlen(text->str + start, (gssize)(original->at - start)) + 1,
        .rows = {quote_difference(original, follows_row), quote_difference(port, follows_row)}};
    mismatch.before = quote_rows_before(text, mismatch.rows[0] || text->len == 0 ? start : original->end + 1);
    for (gsize at = 0; at < start; at++)
        mismatch.row += text->str[at] == '\n';
    for (guint i = prefix.wanted->pieces->len; i-- > 0 && !is_used_up(original);) {
        OutputPiece piece = g_array_index(prefix.wanted->pieces, OutputPiece, i);
        mismatch.statement = piece.end > original->at ? piece.statement : mismatch.statement;
    }
    return mismatch;
}

void mismatch_clear(Mismatch *mismatch) {
    g_free(mismatch->before);
    g_free(mismatch->rows[0]);
    g_free(mismatch->rows[1]);
}
