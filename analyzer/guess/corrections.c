#include "analyzer/guess/corrections.h"

#include <math.h>
#include <string.h>

#include "analyzer/core/likeness.h"
#include "grammars/parse/lexemes.h"

static const double COST_LOST = 6;
static const double COST_DOUBLED = 7;
static const double COST_SWAPPED = 6.5;
static const double COST_EXTRA = 10;
static const double COST_WRONG = 10.5;
static const double COST_WRONG_DIGIT = 7.5;
static const double COST_LOST_WORD = 8;
static const double COST_RARE = 8; // from which a confusion is tried only where the text is broken

// Each two characters of a row are taken for each other.
static const struct {
    const char *pairs;
    double cost;
} CONFUSIONS[] = {
    {"O0"
     "I1"
     ":;"
     ",."
     "=+",
     5},
    {"L1"
     "S5"
     "B8"
     "Z2"
     "S$"
     "=-",
     5.5},
    {"DO"
     "QO"
     "UV"
     "MN"
     "EF"
     "CG"
     "PR",
     6}, // letters of one shape
    {"38"
     "56"
     "17"
     "08"
     "68"
     "06"
     "09"
     "89"
     "35"
     "49"
     "27",
     6}, // and digits
    {"12"
     "23"
     "34"
     "45"
     "67"
     "78",
     6.5}, // neighbouring keys
    {"G6"
     "D0"
     "Q0"
     "IJ"
     "IL"
     "IT"
     "HM"
     "HN"
     "KX"
     "BR"
     "VY"
     "CO"
     "5$"
     ",;",
     7.5},
    {"(["
     ")]"
     "({"
     ")}"
     "\"'"
     "(C"
     "(<"
     ")>"
     "+T"
     "*X"
     "/7"
     "-_",
     8},
    {"(8"
     "(9"
     ")9"
     ")0"
     "\"2"
     "$4"
     "%5"
     ",<"
     ".>"
     ";+"
     ":*"
     "*8"
     "/?",
     8}, // one key, with and without Shift
    {"+-"
     "+*"
     "<>"
     "()",
     9},
};

// INFINITY unless they are easily confused.
static double confusion_cost(char typed, char meant) {
    for (guint i = 0; i < G_N_ELEMENTS(CONFUSIONS) && typed; i++) {
        const char *pairs = CONFUSIONS[i].pairs;
        for (const char *at = strchr(pairs, typed); at; at = strchr(at + 1, typed)) {
            if (pairs[(at - pairs) ^ 1] == meant)
                return CONFUSIONS[i].cost;
        }
    }
    return INFINITY;
}

static double wrong_cost(char typed, char meant) {
    bool are_digits = g_ascii_isdigit(typed) && g_ascii_isdigit(meant);
    return MIN(confusion_cost(typed, meant), are_digits ? COST_WRONG_DIGIT : COST_WRONG);
}

// A scanner may read one character twice, and differently.
static double extra_cost(char before, char extra, char after) {
    if (extra == before || extra == after)
        return COST_DOUBLED;
    if (!g_ascii_isalnum(extra) && g_ascii_isalnum(before) && g_ascii_isalnum(after))
        return COST_EXTRA + 3; // it would split a word or a number
    char twin = look_alike(extra);
    return twin && (twin == before || twin == after) ? COST_DOUBLED + 0.5 : COST_EXTRA;
}

static gsize shared_length(const char *one, const char *other) {
    gsize length = 0;
    while (one[length] && one[length] == other[length])
        length++;
    return length;
}

double slip_cost(const char *typed, const char *meant) {
    gsize at = shared_length(typed, meant);
    switch (slip_between(typed, meant)) {
    case SLIP_NONE: return INFINITY;
    case SLIP_SWAPPED: return COST_SWAPPED;
    case SLIP_DROPPED_OR_ADDED:
        return strlen(typed) < strlen(meant)
                   ? COST_LOST + 0.5
                   : extra_cost(at ? typed[at - 1] : '\0', typed[at], typed[at + 1]);
    default: return wrong_cost(typed[at], meant[at]);
    }
}

// Names that differ in a digit are often of one series.
double likely_slip_cost(const char *typed, const char *meant) {
    gsize at = shared_length(typed, meant);
    if (g_ascii_isdigit(typed[at]) && g_ascii_isdigit(meant[at]))
        return INFINITY;
    if (!typed[at])
        return g_str_equal(meant + at, "$") ? COST_LOST : INFINITY;
    return meant[at] && g_str_equal(typed + at + 1, meant + at + 1) ? confusion_cost(typed[at], meant[at])
                                                                    : INFINITY;
}

void corrections_add(GArray *corrections, TypoKind kind, Span span, const char *text, double cost) {
    Correction correction = {kind, span, .cost = cost};
    if (isfinite(cost) && g_strlcpy(correction.text, text, sizeof correction.text) < sizeof correction.text)
        g_array_append_val(corrections, correction);
}

GString *correction_apply(const Program *program, const Correction *correction, Span span) {
    GString *text = g_string_sized_new(span_length(span) + sizeof correction->text);
    g_string_append_len(text, program->text + span.start, correction->span.start - span.start);
    g_string_append(text, correction->text);
    return g_string_append_len(text, program->text + correction->span.end, span.end - correction->span.end);
}

void match_case(const Program *program, const Line *line, char *text) {
    int lower = 0;
    for (guint32 at = line->span.start; at < line->span.end && program->text[at] != '"'; at++)
        lower += (g_ascii_islower(program->text[at]) != 0) - 2 * (g_ascii_isupper(program->text[at]) != 0);
    for (; lower > 0 && *text; text++)
        *text = g_ascii_tolower(*text);
}

typedef struct {
    const Program *program;
    const Line *line;
    Span region;
    GArray *corrections;
    GArray *lexemes;
    bool is_broken;
} Corrector;

static Corrector corrector_start(const Program *program, const Line *line, Span region, GArray *corrections) {
    Span body = {program_source_line(program, line)->body, line->span.end};
    return (Corrector){program,
                       line,
                       {MAX(region.start, body.start), MIN(region.end, body.end)},
                       corrections,
                       lexemes_of(program->dialect, program->text, body)};
}

static void corrector_clear(Corrector *corrector) {
    g_array_unref(corrector->lexemes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Corrector, corrector_clear)

// In upper case; 0 outside the line.
static char character_at(const Corrector *corrector, guint32 at) {
    Span line = corrector->line->span;
    return at >= line.start && at < line.end ? g_ascii_toupper(corrector->program->text[at]) : '\0';
}

static void add(Corrector *corrector, TypoKind kind, Span span, const char *text, double cost) {
    GArray *all = corrector->corrections;
    guint count = all->len;
    corrections_add(all, kind, span, text, cost);
    if (all->len > count && g_ascii_isalpha(text[strspn(text, " ")]))
        match_case(corrector->program, corrector->line, g_array_index(all, Correction, count).text);
}

static void add_change(Corrector *corrector, guint32 at, char meant, double cost) {
    char typed = character_at(corrector, at);
    bool looks_alike = look_alike(corrector->program->text[at]) == meant || (typed == 'S' && meant == '$');
    if (meant != typed)
        add(corrector, looks_alike ? TYPO_LOOK_ALIKE : TYPO_WRONG, (Span){at, at + 1}, (char[]){meant, '\0'},
            cost);
}

static void add_deletion(Corrector *corrector, guint32 at, double highest_cost) {
    double cost = extra_cost(character_at(corrector, at - 1), character_at(corrector, at),
                             character_at(corrector, at + 1));
    if (cost <= highest_cost)
        add(corrector, TYPO_EXTRA, (Span){at, at + 1}, "", cost);
}

// Nothing tells which digit of a number is wrong.
static void add_confusions(Corrector *corrector, guint32 at) {
    char typed = character_at(corrector, at);
    for (guint i = 0; i < G_N_ELEMENTS(CONFUSIONS); i++) {
        const char *pairs = CONFUSIONS[i].pairs;
        for (gsize k = 0; pairs[k]; k++) {
            char meant = pairs[k ^ 1];
            if (pairs[k] == typed && !(g_ascii_isdigit(typed) && g_ascii_isdigit(meant)) &&
                (corrector->is_broken || CONFUSIONS[i].cost < COST_RARE || strchr("+-*<>", meant)))
                add_change(corrector, at, meant, CONFUSIONS[i].cost);
        }
    }
}

// 1OO has one habit behind both its slips.
static void add_whole_number(Corrector *corrector, guint32 start) {
    char digits[8] = "";
    guint changes = 0;
    guint length = 0;
    for (; length + 1 < sizeof digits; length++) {
        char typed = character_at(corrector, start + length);
        digits[length] = typed == 'O' ? '0' : typed == 'I' || typed == 'L' ? '1' : typed;
        if (!g_ascii_isdigit(digits[length]))
            break;
        changes += digits[length] != typed;
    }
    digits[length] = '\0';
    if (changes > 1)
        add(corrector, TYPO_LOOK_ALIKE, (Span){start, start + length}, digits, COST_LOST + changes);
}

// Of two corrections with one result the cheaper is kept, and so gives the finding its words.
static void add_keyword(Corrector *corrector, guint32 start, const char *spelling) {
    guint length = strlen(spelling);
    char typed[sizeof(Correction){0}.text];
    guint shortest = MAX(length - 1, corrector->is_broken ? 1 : 2);
    for (guint size = shortest; size <= length + 1 && size < sizeof typed; size++) {
        for (guint i = 0; i < size; i++)
            typed[i] = character_at(corrector, start + i);
        typed[size] = '\0';
        if (strlen(typed) < size || g_str_equal(typed, spelling))
            return;
        if (g_ascii_isalnum(typed[size - 1]) || typed[size - 1] == spelling[length - 1])
            add(corrector, TYPO_KEYWORD, (Span){start, start + size}, spelling,
                slip_cost(typed, spelling) +
                    (size == length || g_str_has_prefix(spelling, typed) ? 0.1 : -0.1));
    }
}

static bool spells(const Corrector *corrector, guint32 start, const char *spelling) {
    gsize length = 0;
    while (spelling[length] && spelling[length] == character_at(corrector, start + length))
        length++;
    return !spelling[length];
}

static void add_keywords(Corrector *corrector, guint32 start) {
    const Lexicon *lexicon = dialect_lexicon(corrector->program->dialect);
    char first = character_at(corrector, start);
    char second = character_at(corrector, start + 1);
    for (const Word *word = lexicon->words; word < lexicon->words + lexicon->count; word++) {
        const char *spelling = word->spelling;
        if (word->token == TOKEN_EDITING ||
            (spelling[0] != first && spelling[1] != first && spelling[1] != second && spelling[0] != second))
            continue;
        add_keyword(corrector, start, spelling);
        if (lexicon->dialect->whole_words && spells(corrector, start, spelling) &&
            g_ascii_isalnum(character_at(corrector, start + strlen(spelling)))) {
            g_autofree char *spaced = g_strconcat(spelling, " ", NULL);
            add(corrector, TYPO_SPACING, (Span){start, start + strlen(spelling)}, spaced, COST_LOST);
        }
    }
}

// A name that counts only by its first letters is taken as it is spelt.
static void add_names(Corrector *corrector, Span span) {
    static const double chance_likeness = 1.5; // short names are often a slip apart
    const Program *program = corrector->program;
    g_autofree char *typed = program_spelling(program, span);
    for (guint i = 0; i < program->name_count; i++) {
        char meant[sizeof(Correction){0}.text];
        g_snprintf(meant, sizeof meant, "%s%c", program->names[i]->stem, program->names[i]->suffix);
        double cost = slip_cost(typed, meant);
        bool is_likely = isfinite(likely_slip_cost(typed, meant));
        add(corrector, TYPO_WRONG, span, meant,
            cost + (is_likely || strlen(typed) > 3 ? 0.2 : chance_likeness));
    }
    if (g_ascii_isalnum(character_at(corrector, span.end - 1)))
        add(corrector, TYPO_LOST, (Span){span.end, span.end}, "$", COST_LOST);
    else
        add(corrector, TYPO_EXTRA, (Span){span.end - 1, span.end}, "", COST_DOUBLED);
}

static bool is_code(const Lexeme *lexeme) {
    return lexeme->kind != LEXEME_STRING && lexeme->kind != LEXEME_REMARK && lexeme->kind != LEXEME_DATA;
}

static void add_quiet_slips(Corrector *corrector, const Lexeme *lexeme, Span part) {
    bool is_name = lexeme->kind == LEXEME_NAME;
    if (lexeme->kind == LEXEME_KEYWORD && !corrector->is_broken)
        return;
    if (lexeme->keyword == KW_GOTO || lexeme->keyword == KW_GOSUB)
        add(corrector, TYPO_CALL, lexeme->span, lexeme->keyword == KW_GOTO ? "GOSUB" : "GOTO", COST_LOST);
    if (is_name)
        add_names(corrector, lexeme->span);
    for (guint32 at = part.start; at < part.end; at++) {
        add_confusions(corrector, at);
        if (lexeme->kind != LEXEME_NUMBER || span_length(lexeme->span) == 1)
            add_deletion(corrector, at, corrector->is_broken ? COST_EXTRA : COST_EXTRA - 1);
        bool starts = at == lexeme->span.start;
        if (starts)
            add_whole_number(corrector, at);
        if (g_ascii_isalpha(character_at(corrector, at)) &&
            (starts || (is_name && !corrector->program->dialect->whole_words)))
            add_keywords(corrector, at);
    }
}

// What is put next to a blank goes on the side where it is usually written.
static void add_insertions(Corrector *corrector, guint32 at) {
    static const struct {
        const char *text;
        bool opens; // it belongs with what follows
        double rarity;
    } lost[] = {{")"},
                {"(", true},
                {"\"", false, 0.5},
                {"\"", true, 0.6},
                {":", false, 0.5},
                {",", false, 0.5},
                {";", false, 0.5},
                {"=", false, 0.5},
                {"$", false},
                {"+", false, 1},
                {"*", false, 1},
                {"-", false, 1}};
    guint32 next = at;
    while (character_at(corrector, next) == ' ')
        next++;
    bool ends_sum = !character_at(corrector, next) ||
                    !strchr("+-*/^", character_at(corrector, next)); // where it is easily forgotten
    for (guint i = 0; i < G_N_ELEMENTS(lost); i++) {
        if (character_at(corrector, lost[i].opens ? at : at - 1) != ' ')
            add(corrector, TYPO_LOST, (Span){at, at}, lost[i].text,
                COST_LOST + lost[i].rarity - (*lost[i].text == ')' && ends_sum));
    }
}

static void add_lost_words(Corrector *corrector, guint32 at) {
    bool is_spaced = character_at(corrector, at - 1) == ' ';
    const char *then = is_spaced ? "THEN " : corrector->program->dialect->whole_words ? " THEN " : "THEN";
    add(corrector, TYPO_LOST, (Span){at, at}, then, COST_LOST_WORD);
}

static void add_punctuation(Corrector *corrector, const Lexeme *lexeme, Span part) {
    if (part.start == lexeme->span.start) {
        add_insertions(corrector, part.start);
        add_lost_words(corrector, part.start);
    }
    if (part.end == lexeme->span.end)
        add_insertions(corrector, part.end);
    for (guint32 at = part.start + 1; at < part.end && lexeme->kind != LEXEME_KEYWORD; at++) {
        if (is_code(lexeme)) {
            add_insertions(corrector, at);
            if (corrector->program->dialect->whole_words && lexeme->kind == LEXEME_NAME)
                add(corrector, TYPO_LOST, (Span){at, at}, " ", COST_LOST + 0.5);
        } else if (!g_ascii_isalnum(character_at(corrector, at)) ||
                   !g_ascii_isalnum(character_at(corrector, at - 1))) {
            add(corrector, TYPO_LOST, (Span){at, at}, "\"", COST_LOST + 0.5);
        }
    }
    for (const char *meant = "=,;:()\"+*"; lexeme->kind == LEXEME_SYMBOL && *meant; meant++)
        add_change(corrector, part.start, *meant, COST_WRONG);
    for (guint32 at = part.start; at < part.end && !is_code(lexeme); at++) {
        if (character_at(corrector, at) == '"')
            add_deletion(corrector, at, COST_EXTRA);
        if (character_at(corrector, at) == '\'' || character_at(corrector, at) == '2')
            add_change(corrector, at, '"', confusion_cost(character_at(corrector, at), '"'));
    }
}

static void correct_lexemes(Corrector *corrector) {
    for (guint i = 0; i < corrector->lexemes->len; i++) {
        const Lexeme *lexeme = &g_array_index(corrector->lexemes, Lexeme, i);
        Span part = {MAX(lexeme->span.start, corrector->region.start),
                     MIN(lexeme->span.end, corrector->region.end)};
        if (part.start < part.end && is_code(lexeme))
            add_quiet_slips(corrector, lexeme, part);
        if (part.start < part.end && corrector->is_broken)
            add_punctuation(corrector, lexeme, part);
    }
}

void correct_quiet_slips(const Program *program, const Line *line, Span region, GArray *corrections) {
    g_auto(Corrector) corrector = corrector_start(program, line, region, corrections);
    correct_lexemes(&corrector);
}

void correct_broken_text(const Program *program, const Line *line, Span region, GArray *corrections) {
    g_auto(Corrector) corrector = corrector_start(program, line, region, corrections);
    corrector.is_broken = true;
    correct_lexemes(&corrector);
}

void correct_any_character(const Program *program, const Line *line, Span region, GArray *corrections) {
    g_auto(Corrector) corrector = corrector_start(program, line, region, corrections);
    for (guint32 at = corrector.region.start; at <= corrector.region.end; at++) {
        char typed = character_at(&corrector, at);
        for (int meant = ' '; meant <= '_'; meant++) {
            add(&corrector, TYPO_LOST, (Span){at, at}, (char[]){(char)meant, '\0'}, COST_LOST + 0.5);
            if (typed)
                add_change(&corrector, at, (char)meant, wrong_cost(typed, (char)meant));
        }
        if (typed)
            add_deletion(&corrector, at, COST_EXTRA);
        if (typed && character_at(&corrector, at + 1))
            corrections_add(corrections, TYPO_WRONG, (Span){at, at + 2},
                            (char[]){program->text[at + 1], program->text[at], '\0'}, COST_SWAPPED);
    }
}
