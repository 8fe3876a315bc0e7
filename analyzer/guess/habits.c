// A model of the listing's own text, which gives the chance of each token from the three before it. Counts of
// longer runs are smoothed with those of shorter ones, down to the token's class and then its spelling. To
// judge an edit, the runs that it changes are first taken out of the counts, so a slip never vouches for
// itself.
#include "analyzer/guess/habits.h"

#include <math.h>

#include "grammars/parse/lexemes.h"

enum {
    CONTEXT = 3,
    NEARBY_LINES = 3,
};

// A keyword's class and a symbol's hold only it.
enum {
    CLASS_BREAK, // a colon, or the end of a line
    CLASS_TARGET,
    CLASS_REMARK,
    CLASS_DATA,
    CLASS_NUMBER,
    CLASS_STRING,
    CLASS_NAME, // and three more: with a dollar, with subscripts, or with both
    CLASS_SYMBOL = CLASS_NAME + 4,
    CLASS_KEYWORD = CLASS_SYMBOL + 128,
};

typedef struct {
    guint32 class;
    guint32 word;     // a hash of the spelling, where that is modelled; otherwise the class
    guint32 spelling; // a hash of the spelling
    float novelty;    // the cost of spelling it out
} Term;

typedef struct {
    guint32 tag; // 0 if it is free
    int count;
} Counter;

struct Habits {
    const Program *program;
    GArray *tokens;     // Term, after CONTEXT breaks
    guint *first_token; // for each line, and one more
    bool *is_left_out;  // for each line
    Counter *counters;
    guint mask;
    GArray *scratch; // Term
};

static guint64 mix(guint64 hash, guint64 value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 29;
}

static bool is_name_class(guint32 class) {
    return class >= CLASS_NAME && class < CLASS_SYMBOL;
}

// Tokens

static guint32 class_of(const char *text, const Lexeme *lexeme, const Lexeme *next, bool expects_target) {
    switch (lexeme->kind) {
    case LEXEME_KEYWORD: return CLASS_KEYWORD + lexeme->keyword;
    case LEXEME_NAME:
        return CLASS_NAME + (text[lexeme->span.end - 1] == '$') + 2 * (next && next->symbol == '(');
    case LEXEME_NUMBER:
        return expects_target && !memchr(text + lexeme->span.start, '.', span_length(lexeme->span))
                   ? CLASS_TARGET
                   : CLASS_NUMBER;
    case LEXEME_STRING: return CLASS_STRING;
    case LEXEME_REMARK: return CLASS_REMARK;
    case LEXEME_DATA: return CLASS_DATA;
    default: return lexeme->symbol == ':' ? CLASS_BREAK : CLASS_SYMBOL + (guint8)lexeme->symbol % 128;
    }
}

static double number_novelty(const char *text, Span span) {
    double cost = 0.5;
    for (guint32 at = span.start; at < span.end; at++)
        cost += text[at] != '0'                                                ? 2.4
                : at == span.start && at + 1 < span.end && text[at + 1] != '.' ? 6
                                                                               : 1.2;
    return cost;
}

// A blank inside a name, the name O, and a string that is left open, are legal and rare.
static double novelty_of(const char *text, Span span, guint32 class) {
    guint length = span_length(span);
    if (is_name_class(class))
        return 2.7 * (length - (text[span.end - 1] == '$')) +
               4 * (memchr(text + span.start, ' ', length) != NULL) +
               2 * (length == 1 && g_ascii_toupper(text[span.start]) == 'O');
    if (class == CLASS_NUMBER)
        return number_novelty(text, span);
    bool is_open = class == CLASS_STRING && (length == 1 || text[span.end - 1] != '"');
    return class == CLASS_STRING || class == CLASS_REMARK || class == CLASS_DATA ? 3.0 * length + 7 * is_open
                                                                                 : 0;
}

static Term token_of(const char *text, Span span, guint32 class) {
    guint64 hash = class + 1;
    for (guint32 at = span.start; at < span.end && class < CLASS_SYMBOL; at++) {
        if (text[at] != ' ' || class == CLASS_STRING)
            hash = mix(hash, (guint8)g_ascii_toupper(text[at]));
    }
    bool is_open_class = class >= CLASS_NUMBER && class < CLASS_SYMBOL;
    return (Term){class, is_open_class ? (guint32)hash | 1U << 31 : class, (guint32)hash,
                  (float)novelty_of(text, span, class)};
}

static void append_tokens(const Dialect *dialect, const char *text, Span line, GArray *tokens) {
    while (line.start < line.end && g_ascii_isdigit(text[line.start]))
        line.start++;
    g_autoptr(GArray) lexemes = lexemes_of(dialect, text, line);
    bool expects_target = false;
    for (int i = 0; i < (int)lexemes->len; i++) {
        const Lexeme *lexeme = &g_array_index(lexemes, Lexeme, i);
        Term token =
            token_of(text, lexeme->span, class_of(text, lexeme, lexeme_at(lexemes, i + 1), expects_target));
        g_array_append_val(tokens, token);
        expects_target = keyword_takes_line(lexeme->keyword) ||
                         (expects_target && (token.class == CLASS_TARGET || lexeme->symbol == ','));
    }
    g_array_append_val(tokens, ((Term){CLASS_BREAK}));
}

// Counts

// The runs that end at a token: of words, from one to four long, and then of classes, from one to three. Each
// has a key for itself and one for its context, which is the same run without its last.
enum {
    WORD_RUNS = CONTEXT + 1,
    RUNS = WORD_RUNS + 3
};

typedef struct {
    guint64 context[RUNS], whole[RUNS];
} Runs;

static Runs runs_at(const Term *token) {
    Runs runs;
    guint64 words = 1;
    guint64 classes = 2;
    for (int i = 0; i < WORD_RUNS; i++) {
        runs.context[i] = i ? words : mix(3, token->class);
        runs.whole[i] = mix(mix(words, token->word), 4);
        if (WORD_RUNS + i < RUNS) {
            runs.context[WORD_RUNS + i] = classes;
            runs.whole[WORD_RUNS + i] = mix(mix(classes, token->class), 4);
        }
        if (i < CONTEXT) {
            words = mix(words + 8, token[-1 - i].word);
            classes = mix(classes + 16, token[-1 - i].class);
        }
    }
    return runs;
}

// The table always has room. Runs whose hashes agree in the place and the tag are too few to matter.
static Counter *counter_for(const Habits *habits, guint64 key, bool claims) {
    guint32 tag = (guint32)key | 1;
    guint at = (guint)(key >> 32) & habits->mask;
    while (habits->counters[at].tag && habits->counters[at].tag != tag)
        at = (at + 1) & habits->mask;
    if (claims)
        habits->counters[at].tag = tag;
    return &habits->counters[at];
}

static void count_some_runs(Habits *habits, const Term *token, int first_run, int change) {
    Runs runs = runs_at(token);
    for (int run = first_run; run < RUNS; run++) {
        counter_for(habits, runs.context[run], true)->count += change;
        counter_for(habits, runs.whole[run], true)->count += change;
    }
}

static void count_runs(Habits *habits, const Term *first, const Term *end, int change) {
    for (const Term *token = first; token < end; token++)
        count_some_runs(habits, token, 0, change);
}

static const Term *token_at(const Habits *habits, guint index) {
    return &g_array_index(habits->tokens, Term, index);
}

// A short listing shows few habits, so these stand for everyone's. Only the classes of their tokens are
// counted.
static const char *const USUAL_STATEMENTS[] = {
    "A=1:A=A+1:A=A-1:A=A+A:A=A*A+A*A:A=A/2:A=-A:A=0:A=A:A=(A+A)/2:A=A*(A-1)+A:A=(A-A)*(A-A)",
    "A=INT(RND(1)*6)+1:A=INT(A*RND(1)+1):A=INT(A/A):A=ABS(A-A):A=SQR(A*A+A*A):A=SIN(A)*COS(A)",
    "A(A)=0:A(A,A)=A:A=A(A):A(A)=A(A+1)+A:A=A(A,A-1):DIM A(9),A(9,9),A$(9)",
    "A$=\"A\":A$=A$+A$:A$=MID$(A$,A,1):A$=LEFT$(A$,1):A=LEN(A$):A=VAL(A$):A=ASC(A$):A$=CHR$(A)",
    "IF A=1 THEN 10:IF A$=\"A\" THEN 10:IF A<A THEN A=A:IF A>0 AND A<>A THEN PRINT \"A\":IF A(A)=0 THEN 10",
    "PRINT:PRINT \"A\":PRINT \"A\";A;\"A\":PRINT A$;:PRINT TAB(9);\"A\";A$(A):PRINT A,A",
    "INPUT \"A\";A$:INPUT A,A",
    "FOR A=1 TO 9:NEXT A:FOR A=0 TO A-1:NEXT:READ A,A$:POKE A+1,0:A=PEEK(A):GOSUB 10:RETURN:GOTO 10",
};

static void count_usual_statements(Habits *habits) {
    g_array_append_vals(habits->scratch, habits->tokens->data, CONTEXT);
    for (guint i = 0; i < G_N_ELEMENTS(USUAL_STATEMENTS); i++)
        append_tokens(habits->program->dialect, USUAL_STATEMENTS[i], (Span){0, strlen(USUAL_STATEMENTS[i])},
                      habits->scratch);
    for (guint i = CONTEXT; i < habits->scratch->len; i++)
        count_some_runs(habits, &g_array_index(habits->scratch, Term, i), WORD_RUNS, 1);
}

// A scanner makes the same slip again and again, and that is no habit of the author's.
static bool *find_lines_to_leave_out(const Program *program) {
    bool *is_broken = g_new0(bool, program->line_count + 1);
    guint count = 0;
    for (const Stmt *statement = program->statements;
         statement < program->statements + program->statement_count; statement++) {
        count += statement->kind == STMT_INVALID && !is_broken[statement->line];
        is_broken[statement->line] |= statement->kind == STMT_INVALID;
    }
    return count > 1 ? is_broken : memset(is_broken, false, program->line_count);
}

Habits *habits_new(const Program *program) {
    Habits *habits = g_new(Habits, 1);
    *habits = (Habits){program, g_array_new(FALSE, TRUE, sizeof(Term)), g_new(guint, program->line_count + 1),
                       .scratch = g_array_new(FALSE, FALSE, sizeof(Term))};
    g_array_set_size(habits->tokens, CONTEXT);
    for (guint i = 0; i < program->line_count; i++) {
        habits->first_token[i] = habits->tokens->len;
        append_tokens(program->dialect, program->text, program->lines[i].span, habits->tokens);
    }
    guint count = habits->first_token[program->line_count] = habits->tokens->len;
    habits->mask = (1U << g_bit_storage(((gulong)count + 1024) * 2 * RUNS)) - 1;
    habits->counters = g_new0(Counter, habits->mask + 1);
    habits->is_left_out = find_lines_to_leave_out(program);
    for (guint i = 0; i < program->line_count; i++)
        count_runs(habits, token_at(habits, habits->first_token[i]),
                   token_at(habits, habits->first_token[i + 1]), !habits->is_left_out[i]);
    count_usual_statements(habits);
    return habits;
}

void habits_free(Habits *habits) {
    g_array_unref(habits->tokens);
    g_array_unref(habits->scratch);
    g_free(habits->first_token);
    g_free(habits->is_left_out);
    g_free(habits->counters);
    g_free(habits);
}

// Chances

// The tokens of the lines around an edit, and among them those that it replaces.
typedef struct {
    const Term *first, *cut_first, *cut_end, *end;
} Surroundings;

static double smooth(const Habits *habits, const Runs *runs, int run, double shorter, double caution) {
    double seen = counter_for(habits, runs->context[run], false)->count;
    double weight = caution * (1 + sqrt(seen));
    return (counter_for(habits, runs->whole[run], false)->count + weight * shorter) / (seen + weight);
}

// A name that was just used is likely to be used again.
static double favour_nearby(const Surroundings *around, const Term *name, double chance) {
    double uses = 0;
    double others = 0;
    for (const Term *token = around->first; token < around->end; token++) {
        if (token->class == name->class && (token < around->cut_first || token >= around->cut_end)) {
            uses += token->word == name->word;
            others++;
        }
    }
    double weight = 1 + 0.4 * others;
    return (uses + weight * chance) / (others + weight);
}

// A=A+1
static double favour_copy(const Term *name, double chance) {
    static const double share = 0.45;
    bool starts_statement = name[-3].class == CLASS_BREAK || name[-3].class == CLASS_KEYWORD + KW_THEN ||
                            name[-3].class == CLASS_KEYWORD + KW_LET;
    if (!starts_statement || name[-2].class != name->class || name[-1].class != CLASS_SYMBOL + '=')
        return chance;
    return share * (name[-2].word == name->word) + (1 - share) * chance;
}

static double log_chance(const Habits *habits, const Surroundings *around, const Term *token) {
    enum {
        USUAL_CLASSES = 60,
        HIGHEST_NOVELTY = 600 // past which a chance would be lost in rounding
    };
    Runs runs = runs_at(token);
    double chance = 1.0 / USUAL_CLASSES;
    for (int run = WORD_RUNS; run < RUNS; run++)
        chance = smooth(habits, &runs, run, chance, run == WORD_RUNS ? 4 : 1);
    if (token->word != token->class) {
        double spelt = smooth(habits, &runs, 0, exp(-(double)MIN(token->novelty, HIGHEST_NOVELTY)),
                              is_name_class(token->class) ? 0.5 : 2);
        chance *=
            is_name_class(token->class) ? favour_copy(token, favour_nearby(around, token, spelt)) : spelt;
    }
    for (int run = 1; run < WORD_RUNS; run++)
        chance = smooth(habits, &runs, run, chance, run == 1 ? 3 : 1.5);
    return log(chance) - (token->word == token->class ? token->novelty : 0);
}

static double log_chance_of_all(const Habits *habits, const Surroundings *around, const Term *first,
                                const Term *end) {
    double sum = 0;
    for (const Term *token = first; token < end; token++)
        sum += log_chance(habits, around, token);
    return sum;
}

static int count_unbalanced(const Term *first, const Term *end) {
    int count = 0;
    int depth = 0;
    bool is_wrong = false;
    for (const Term *token = first; token < end; token++) {
        guint32 class = token->class;
        depth += (class == CLASS_SYMBOL + '(' || class == CLASS_SYMBOL + '[' ||
                  class == CLASS_KEYWORD + KW_TAB || class == CLASS_KEYWORD + KW_SPC) -
                 (class == CLASS_SYMBOL + ')' || class == CLASS_SYMBOL + ']');
        is_wrong |= depth < 0;
        if (class == CLASS_BREAK || class == CLASS_KEYWORD + KW_THEN) {
            count += is_wrong || depth > 0;
            depth = 0;
            is_wrong = false;
        }
    }
    return count;
}

static bool is_same_token(const Term *one, const Term *other) {
    return one->class == other->class && one->spelling == other->spelling;
}

Resemblance habits_compare(Habits *habits, const Line *line, const GString *edited) {
    static const double grammar = 1.2; // what a token is overcharged, by a model that knows no syntax
    const Program *program = habits->program;
    guint index = line - program->lines;
    const Term *old = token_at(habits, habits->first_token[index]);
    const Term *old_end = token_at(habits, habits->first_token[index + 1]);
    g_array_append_vals(g_array_set_size(habits->scratch, 0), old - CONTEXT, CONTEXT);
    append_tokens(program->dialect, edited->str, (Span){0, edited->len}, habits->scratch);
    const Term *new = &g_array_index(habits->scratch, Term, CONTEXT);
    const Term *new_end = new + habits->scratch->len - CONTEXT;

    Resemblance result = {index + 1, count_unbalanced(new, new_end) - count_unbalanced(old, old_end)};
    for (const Term *token = new; token < new_end; token++)
        result.identity = mix(mix(result.identity, token->class), token->spelling);
    if (result.unbalanced > 0)
        return result;
    while (old < old_end && new < new_end && is_same_token(old, new)) {
        old++;
        new ++;
    }
    int shared = 0;
    while (old_end - shared > old &&
           new_end - shared > new &&is_same_token(old_end - shared - 1, new_end - shared - 1))
        shared++;
    Surroundings around = {
        token_at(habits, habits->first_token[index - MIN(index, NEARBY_LINES)]), old, old_end - shared,
        token_at(habits, habits->first_token[MIN(index + 1 + NEARBY_LINES, program->line_count)])};
    old_end -= MAX(shared - CONTEXT, 0);
    new_end -= MAX(shared - CONTEXT, 0);
    int counted = !habits->is_left_out[index];
    count_runs(habits, old, old_end, -counted);
    result.fit =
        log_chance_of_all(habits, &around, new, new_end) - log_chance_of_all(habits, &around, old, old_end);
    result.fit += grammar * (double)((new_end - new) - (old_end - old));
    count_runs(habits, old, old_end, counted);
    return result;
}
