// What a listing's text suggests typing at it: its constants, and above all those that it tests.
#include "analyzer/search/generator.h"

#include <math.h>
#include <string.h>

#include "analyzer/core/constants.h"
#include "analyzer/flow/variables.h"
#include "interp/state/inspect.h"

typedef struct {
    GArray *numbers;  // double
    GPtrArray *words; // printable ASCII
} Clues;

enum {
    CLUE_LIMIT = 400,
    WORD_LIMIT = 40,    // characters
    NAME_LIMIT = 16,    // characters in the name of a thing
    NEARBY_LIMIT = 24,  // statements after a question
    MENTION_LIMIT = 60, // statements elsewhere that use its variable
};

typedef struct {
    const Program *program;
    Clues clues;
} ClueCollector;

static Clues clues_new(void) {
    return (Clues){g_array_new(FALSE, FALSE, sizeof(double)), g_ptr_array_new_with_free_func(g_free)};
}

static void clues_clear(Clues *clues) {
    g_clear_pointer(&clues->numbers, g_array_unref);
    g_clear_pointer(&clues->words, g_ptr_array_unref);
}

static bool is_typable(const char *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (!g_ascii_isprint(bytes[i]))
            return false;
    }
    return true;
}

static void add_number(Clues *clues, double number) {
    if (clues->numbers->len == CLUE_LIMIT)
        return;
    for (guint i = 0; i < clues->numbers->len; i++) {
        if (g_array_index(clues->numbers, double, i) == number)
            return;
    }
    g_array_append_val(clues->numbers, number);
}

static void add_word(Clues *clues, const char *bytes, size_t length) {
    if (length == 0 || length > WORD_LIMIT || clues->words->len == CLUE_LIMIT || !is_typable(bytes, length))
        return;
    g_autofree char *word = g_strndup(bytes, length);
    if (!g_ptr_array_find_with_equal_func(clues->words, word, g_str_equal, NULL))
        g_ptr_array_add(clues->words, g_steal_pointer(&word));
}

static void collect_constant(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                             void *context) {
    ClueCollector *collector = context;
    double number;
    if (expr->kind == EXPR_STRING)
        add_word(&collector->clues, expr->string.bytes, expr->string.length);
    else if (expr->kind != EXPR_BINARY && constant_value(collector->program->dialect, expr, &number))
        add_number(&collector->clues, number);
}

// What is only printed is seldom what a program wants to be told.
static void collect_statement(ClueCollector *collector, const Stmt *statement) {
    if (statement->kind != STMT_PRINT && statement->kind != STMT_INPUT)
        stmt_visit_all(statement, collect_constant, collector);
    if (statement->kind == STMT_ON_GOTO || statement->kind == STMT_ON_GOSUB) {
        add_number(&collector->clues, 1);
        add_number(&collector->clues, statement->targets.count);
    }
}

static void collect_data(Clues *clues, const Stmt *statement) {
    for (guint i = 0; statement->kind == STMT_DATA && i < statement->data.count; i++) {
        DataItem item = statement->data.items[i];
        if (item.length > 0 && (item.quoted || g_ascii_isalpha(item.bytes[0])))
            add_word(clues, item.bytes, item.length);
    }
}

// The constants of the whole program, with its DATA and the sizes of its arrays.
static Clues clues_of_program(const Program *program) {
    ClueCollector collector = {program, clues_new()};
    for (StatementId id = 0; id < program->statement_count; id++) {
        if (program->statements[id].kind == STMT_DIM || program->statements[id].kind == STMT_IF)
            collect_statement(&collector, &program->statements[id]);
    }
    for (StatementId id = 0; id < program->statement_count; id++) {
        collect_statement(&collector, &program->statements[id]);
        collect_data(&collector.clues, &program->statements[id]);
    }
    return collector.clues;
}

static bool chooses_path(const Stmt *statement) {
    return statement->kind == STMT_IF || statement->kind == STMT_WHILE || statement->kind == STMT_ON_GOTO ||
           statement->kind == STMT_ON_GOSUB;
}

static void collect_nearby(ClueCollector *collector, StatementId asker) {
    const Program *program = collector->program;
    for (StatementId id = asker; id < MIN(asker + NEARBY_LIMIT, program->statement_count); id++) {
        const Stmt *statement = &program->statements[id];
        if (id > asker && statement->kind == STMT_INPUT)
            break;
        if (chooses_path(statement))
            collect_statement(collector, statement);
    }
}

static void collect_tests_of(ClueCollector *collector, const Variable *variable) {
    for (guint i = 0; i < MIN(variable->access_count, MENTION_LIMIT); i++) {
        const Stmt *statement = &collector->program->statements[variable->accesses[i]->statement];
        if (chooses_path(statement))
            collect_statement(collector, statement);
    }
}

// The constants that are compared with what `asker` reads, or that are tested soon after it.
static Clues clues_of_question(const Variables *variables, StatementId asker) {
    ClueCollector collector = {variables->program, clues_new()};
    collect_nearby(&collector, asker);
    FOR_EACH_ACCESS(access, variables, asker) {
        if (access_writes(access))
            collect_tests_of(&collector, &variables->items[access->variable]);
    }
    return collector.clues;
}

// The words and numbers in something that was printed, such as "HOW MANY (1 TO 25)?".
static Clues clues_of_prompt(const char *bytes, size_t length) {
    Clues clues = clues_new();
    for (size_t start = 0, end = 0; start < length; start = ++end) {
        while (end < length && g_ascii_isalnum(bytes[end]))
            end++;
        g_autofree char *word = g_strndup(bytes + start, end - start);
        guint64 number;
        if (g_ascii_string_to_unsigned(word, 10, 0, G_MAXUINT32, &number, NULL))
            add_number(&clues, number);
        else
            add_word(&clues, word, end - start);
    }
    return clues;
}

static void find_space_test(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                            void *context) {
    bool tests = expr->kind == EXPR_BINARY
                     ? operator_compares(expr->op)
                     : expr->kind == EXPR_FUNCTION && expr->call.function == FUNCTION_INSTR;
    for (guint i = 0; tests && i < expr->operands.count; i++) {
        const Expr *operand = expr->operands.items[i];
        *(bool *)context |= operand && operand->kind == EXPR_STRING && operand->string.length == 1 &&
                            operand->string.bytes[0] == ' ';
    }
}

// A long text is a description, and not a name.
static void add_terms(Clues *clues, const char *bytes, size_t length) {
    for (size_t start = 0, end = 0; length <= NAME_LIMIT && start < length; start = ++end) {
        while (end < length && g_ascii_isalpha(bytes[end]))
            end++;
        if (end - start > 1)
            add_word(clues, bytes + start, end - start);
    }
}

static void collect_terms(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                          void *clues) {
    if (expr->kind == EXPR_STRING)
        add_terms(clues, expr->string.bytes, expr->string.length);
}

// The single words of its strings and DATA, if it looks for a space in a string, as one does that takes
// commands like GET LAMP. Otherwise none.
static Clues clues_of_vocabulary(const Program *program) {
    Clues clues = clues_new();
    bool splits_words = false;
    for (StatementId id = 0; id < program->statement_count; id++)
        stmt_visit_all(&program->statements[id], find_space_test, &splits_words);
    for (StatementId id = 0; splits_words && id < program->statement_count; id++) {
        const Stmt *statement = &program->statements[id];
        if (statement->kind != STMT_PRINT && statement->kind != STMT_INPUT)
            stmt_visit_all(statement, collect_terms, &clues);
        for (guint i = 0; statement->kind == STMT_DATA && i < statement->data.count; i++)
            add_terms(&clues, statement->data.items[i].bytes, statement->data.items[i].length);
    }
    return clues;
}

static bool is_square(const char *bytes) {
    return bytes[0] >= 'A' && bytes[0] <= 'H' && bytes[1] >= '1' && bytes[1] <= '8';
}

static void collect_moves(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                          void *clues) {
    const size_t shortest = strlen("C3D4");
    for (size_t at = 0; expr->kind == EXPR_STRING && at + shortest <= expr->string.length; at++) {
        const char *move = expr->string.bytes + at;
        size_t length = shortest + (move[2] == '-');
        if (at + length <= expr->string.length && is_square(move) && is_square(move + length - 2))
            add_word(clues, move, length);
    }
}

// The moves that it prints as examples, such as C3D4 or E2-E4.
static Clues clues_of_board(const Program *program) {
    Clues clues = clues_new();
    for (StatementId id = 0; id < program->statement_count; id++) {
        if (program->statements[id].kind == STMT_PRINT || program->statements[id].kind == STMT_INPUT)
            stmt_visit_all(&program->statements[id], collect_moves, &clues);
    }
    return clues;
}

static void find_chance(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                        void *context) {
    static const Function chancy[] = {FUNCTION_RND,   FUNCTION_RND_OPTIONAL, FUNCTION_RND_WHOLE,
                                      FUNCTION_TIME,  FUNCTION_DATE,         FUNCTION_TIMER,
                                      FUNCTION_TICKS, FUNCTION_PEEK};
    for (size_t i = 0; expr->kind == EXPR_FUNCTION && i < G_N_ELEMENTS(chancy); i++)
        *(bool *)context |= expr->call.function == chancy[i];
}

bool program_is_random(const Program *program) {
    bool is_random = false;
    for (StatementId id = 0; id < program->statement_count; id++)
        stmt_visit_all(&program->statements[id], find_chance, &is_random);
    return is_random;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Clues, clues_clear)

// Choosing moves

enum {
    FAVOURITE_LIMIT = 64,
    INVENTION_LIMIT = 20,
    INVENTION_COST = 30, // in steps
    PROMPT_COST = 150,
};

typedef struct {
    Key key;
    char answer[STRING_LIMIT + 1];
} Reply;

// A statement that asks for an answer or a key.
typedef struct {
    Clues clues;
    GArray *favourites; // Reply
    Reply last;
    guint last_strategy; // in which `last` was given, or 0
} Question;

typedef struct {
    Variables *variables;
    Clues clues, vocabulary, board;
    GHashTable *questions; // by statement, and whether it is for a key
} Knowledge;

// The chances are in percent.
typedef struct {
    guint serial;
    int repeats, wildness, idleness, wordiness;
} Strategy;

struct InputGenerator {
    GRand *random;
    SearchOptions options;
    GHashTable *knowledge[SEARCH_SUBJECT_LIMIT]; // for each subject, Knowledge by Program
    guint count;
    Strategy strategy;

    // Of the last move
    const SearchState *state;
    const Knowledge *known;
    Question *question;
};

static void question_free(gpointer data) {
    Question *question = data;
    clues_clear(&question->clues);
    g_array_unref(question->favourites);
    g_free(question);
}

static void knowledge_free(gpointer data) {
    Knowledge *knowledge = data;
    variables_free(knowledge->variables);
    clues_clear(&knowledge->clues);
    clues_clear(&knowledge->vocabulary);
    clues_clear(&knowledge->board);
    g_hash_table_unref(knowledge->questions);
    g_free(knowledge);
}

static const Knowledge *find_knowledge(GHashTable *by_program, Program *program) {
    Knowledge *knowledge = g_hash_table_lookup(by_program, program);
    if (knowledge)
        return knowledge;
    knowledge = g_new(Knowledge, 1);
    *knowledge = (Knowledge){variables_new(program), clues_of_program(program), clues_of_vocabulary(program),
                             clues_of_board(program), g_hash_table_new_full(NULL, NULL, NULL, question_free)};
    g_hash_table_insert(by_program, program, knowledge);
    return knowledge;
}

InputGenerator *input_generator_new(const SearchContext *context, SearchOptions options, GRand *random) {
    InputGenerator *generator = g_new(InputGenerator, 1);
    *generator = (InputGenerator){.random = random, .options = options, .count = context->count};
    for (guint i = 0; i < context->count; i++)
        generator->knowledge[i] = g_hash_table_new_full(NULL, NULL, NULL, knowledge_free);
    return generator;
}

void input_generator_free(InputGenerator *generator) {
    for (guint i = 0; i < generator->count; i++)
        g_hash_table_unref(generator->knowledge[i]);
    g_free(generator);
}

static guint below(InputGenerator *generator, guint limit) {
    return g_rand_int_range(generator->random, 0, limit);
}

static bool chance(InputGenerator *generator, int percent) {
    return (int)below(generator, 100) < percent;
}

#define ONE_OF(generator, choices) (choices)[below(generator, G_N_ELEMENTS(choices))]

void input_generator_change_strategy(InputGenerator *generator) {
    static const int repeats[] = {0, 0, 30, 70, 90, 100};
    static const int wildness[] = {0, 3, 15, 40};
    static const int idleness[] = {0, 5, 30, 90};
    static const int wordiness[] = {0, 50, 90};
    generator->strategy.serial++;
    generator->strategy.repeats = ONE_OF(generator, repeats);
    generator->strategy.wildness = ONE_OF(generator, wildness);
    generator->strategy.idleness = ONE_OF(generator, idleness);
    generator->strategy.wordiness = wordiness[generator->strategy.serial % G_N_ELEMENTS(wordiness)];
    generator->question = NULL;
}

// Sources of values. Each leaves its result alone if it has nothing to offer.

static void pick_number(InputGenerator *generator, const Clues *clues, double *number) {
    if (clues->numbers->len > 0)
        *number = g_array_index(clues->numbers, double, below(generator, clues->numbers->len));
}

static void pick_word(InputGenerator *generator, const Clues *clues, GString *word) {
    if (clues->words->len > 0)
        g_string_assign(word, g_ptr_array_index(clues->words, below(generator, clues->words->len)));
}

static Clues read_prompt(InputGenerator *generator) {
    size_t size = 0;
    const char *bytes = generator->state->prompt ? g_bytes_get_data(generator->state->prompt, &size) : "";
    generator->state->context->overhead += PROMPT_COST;
    return clues_of_prompt(bytes, size);
}

// Reading the program's mind is the only way to guess its secret number.
static bool peek_at_variable(InputGenerator *generator, Value *value) {
    const Machine *machine = generator->state->machines[search_state_asker(generator->state)];
    const Variables *variables = generator->known->variables;
    if (variables->count == 0)
        return false;
    const Variable *variable = &variables->items[below(generator, variables->count)];
    SlotId slot = machine_find_variable(machine, variable->name, variable->kind == VARIABLE_ARRAY);
    if (slot == NO_SLOT)
        return false;
    const ArrayShape *shape = machine_array_shape(machine, slot);
    return machine_get(
        machine, (ValuePlace){slot, shape ? (gint32)below(generator, shape->cell_count) : NO_CELL}, value);
}

static double wild_number(InputGenerator *generator) {
    static const double edges[] = {0, 0, -1, -1, 0.5, 1.5, -0.5, 11, 256, 1000, 32768, 65536, 1e9, -1e9};
    static const double nudges[] = {-1, 1, 1, -0.5, 0.5};
    double number = ONE_OF(generator, edges);
    if (chance(generator, 50)) {
        pick_number(generator, chance(generator, 50) ? &generator->question->clues : &generator->known->clues,
                    &number);
        number += ONE_OF(generator, nudges);
    }
    return number;
}

static double number_within(InputGenerator *generator, const Clues *clues) {
    double low = 0;
    double high = 10;
    pick_number(generator, clues, &low);
    pick_number(generator, clues, &high);
    return round(g_rand_double_range(generator->random, MIN(low, high), MAX(low, high)));
}

static double invent_number(InputGenerator *generator) {
    static const guint scales[] = {3, 5, 9, 9, 30, 100, 1000};
    if (generator->options.hint_count > 0 && chance(generator, 10))
        return generator->options.hints[below(generator, generator->options.hint_count)];
    if (chance(generator, generator->strategy.wildness))
        return wild_number(generator);
    guint scale = ONE_OF(generator, scales);
    double number = below(generator, scale + 1);
    guint source = below(generator, 20);
    Value value;
    if (source < 3) {
        pick_number(generator, &generator->question->clues, &number);
    } else if (source < 8) {
        number = number_within(generator, &generator->question->clues);
    } else if (source < 9) {
        pick_number(generator, &generator->known->clues, &number);
    } else if (source < 10) {
        g_auto(Clues) prompt = read_prompt(generator);
        number = number_within(generator, &prompt);
    } else if (source < 12 && peek_at_variable(generator, &value) && !value.is_text) {
        number = number_to_double(value.number);
    }
    return number;
}

static void append_number(GString *text, double number) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(text, g_ascii_formatd(digits, sizeof digits, "%.9G", number + 0.0));
}

// Empty, or a word over and over until it is long.
static void wild_word(InputGenerator *generator, GString *word) {
    static const guint lengths[] = {0, 0, 12, 26, 41, 72, 130, STRING_LIMIT};
    guint length = ONE_OF(generator, lengths);
    g_autofree char *unit = g_strdup(word->len > 0 && chance(generator, 60) ? word->str : "X");
    for (g_string_truncate(word, 0); word->len < length;)
        g_string_append(word, unit);
    g_string_truncate(word, length);
}

// Letters and digits, as in E2, 4321 or QX.
static void random_word(InputGenerator *generator, GString *word) {
    static const char *const shapes[] = {"A", "A", "AA", "AAAA", "A9", "9A", "A9A9", "A9-A9", "999", "9999"};
    guint letters = chance(generator, 50) ? 8 : 26;
    g_string_assign(word, ONE_OF(generator, shapes));
    for (char *at = word->str; *at; at++) {
        if (*at != '-')
            *at = *at == 'A' ? 'A' + below(generator, letters) : '0' + below(generator, 10);
    }
}

// A way to go, or a verb and a noun. It keeps half of a command that has led somewhere, and names what it
// sees.
static void invent_command(InputGenerator *generator, GString *command) {
    static const char *const ways[] = {"N", "S",        "E",        "W",       "U",
                                       "D", "GO NORTH", "GO SOUTH", "GO EAST", "GO WEST"};
    static const char *const verbs[] = {"GET", "TAKE", "GO", "OPEN", "LOOK"};
    if (chance(generator, 30)) {
        g_string_assign(command, ONE_OF(generator, ways));
        return;
    }
    const GArray *favourites = generator->question->favourites;
    const char *model =
        favourites->len > 0 ? g_array_index(favourites, Reply, below(generator, favourites->len)).answer : "";
    const char *space = strchr(model, ' ');
    g_autoptr(GString) noun = g_string_new(NULL);
    if (chance(generator, 30)) {
        g_auto(Clues) prompt = read_prompt(generator);
        pick_word(generator, &prompt, noun);
    } else {
        pick_word(generator, &generator->known->vocabulary, noun);
    }
    pick_word(generator, &generator->known->vocabulary, command);
    guint source = below(generator, 10);
    if (source < 2)
        g_string_assign(command, ONE_OF(generator, verbs));
    else if (source < 6 && space)
        g_string_append_len(g_string_truncate(command, 0), model, space - model);
    else if (source < 8 && space)
        g_string_assign(noun, space + 1);
    g_string_append_printf(command, " %s", noun->str);
}

// In the form of the listing's example, from any square to one nearby: far more of those are legal.
static void invent_board_move(InputGenerator *generator, GString *move) {
    static const int steps[] = {-2, -1, -1, 0, 1, 1, 2};
    const int last = 7;
    pick_word(generator, &generator->known->board, move);
    for (guint axis = 0; axis < 2; axis++) {
        int from = (int)below(generator, last + 1);
        int to = from + ONE_OF(generator, steps);
        move->str[axis] = (char)("A1"[axis] + from);
        move->str[move->len - 2 + axis] = (char)("A1"[axis] + CLAMP(to, 0, last));
    }
}

static void invent_word(InputGenerator *generator, GString *word) {
    static const char *const usual[] = {"Y", "N", "YES", "NO", "*"};
    g_string_assign(word, ONE_OF(generator, usual));
    guint source = below(generator, 20);
    Value value;
    if (source < 8) {
        pick_word(generator, &generator->question->clues, word);
    } else if (source < 11) {
        pick_word(generator, &generator->known->clues, word);
    } else if (source < 12) {
        g_auto(Clues) prompt = read_prompt(generator);
        pick_word(generator, &prompt, word);
    } else if (source < 14) {
        append_number(g_string_truncate(word, 0), invent_number(generator));
    } else if (source < 16) {
        random_word(generator, word);
    } else if (source < 18 && peek_at_variable(generator, &value) && value.is_text &&
               is_typable(value.text.bytes, value.text.length)) {
        g_string_append_len(g_string_truncate(word, 0), value.text.bytes, value.text.length);
    }
    if (chance(generator, generator->strategy.wildness / 2))
        wild_word(generator, word);
}

// Anything but an INPUT that asks is RANDOMIZE.
static Reply invent_answer(InputGenerator *generator, const Stmt *asker) {
    const Variables *variables = generator->known->variables;
    ExprList targets = asker->kind == STMT_INPUT ? asker->input.targets : (ExprList){0};
    g_autoptr(GString) answer = g_string_new(NULL);
    g_autoptr(GString) word = g_string_new(NULL);
    for (guint i = 0; i < MAX(targets.count, 1); i++) {
        VariableId target = variable_of(variables, expr_list_at(targets, i));
        g_string_truncate(word, 0);
        bool is_text = target != NO_VARIABLE && variables->items[target].type == TYPE_STRING;
        if (is_text && generator->known->board.words->len > 0 &&
            chance(generator, generator->strategy.wordiness))
            invent_board_move(generator, word);
        else if (is_text && generator->known->vocabulary.words->len > 0 &&
                 chance(generator, generator->strategy.wordiness))
            invent_command(generator, word);
        else if (is_text)
            invent_word(generator, word);
        else if (!chance(generator, generator->strategy.wildness / 10))
            append_number(word, invent_number(generator));
        g_string_append_printf(answer, "%s%s", i > 0 ? "," : "", word->str);
    }
    Reply reply = {0};
    g_strlcpy(reply.answer, answer->str, sizeof reply.answer);
    return reply;
}

static bool is_number(const char *text) {
    char *end;
    g_ascii_strtod(text, &end);
    return end > text && !*end && !text[strspn(text, G_CSET_DIGITS "+-.E")];
}

bool answer_is_plain(const Variables *variables, const Stmt *asker, const char *answer) {
    if (asker->kind != STMT_INPUT || asker->keyword != KW_INPUT)
        return true;
    g_auto(GStrv) fields = g_strsplit(*answer ? answer : " ", ",", 0);
    bool is_plain = g_strv_length(fields) == asker->input.targets.count && !strpbrk(answer, "\":") &&
                    strlen(answer) <= WORD_LIMIT;
    for (guint i = 0; is_plain && fields[i]; i++) {
        VariableId target = variable_of(variables, asker->input.targets.items[i]);
        is_plain =
            target == NO_VARIABLE || variables->items[target].type == TYPE_STRING || is_number(fields[i]);
    }
    return is_plain;
}

static Reply invent_fitting_answer(InputGenerator *generator, const Stmt *asker) {
    Reply reply = invent_answer(generator, asker);
    for (guint tries = 0; generator->options.gives_plain_answers && tries < INVENTION_LIMIT &&
                          !answer_is_plain(generator->known->variables, asker, reply.answer);
         tries++)
        reply = invent_answer(generator, asker);
    return reply;
}

static Key invent_key(InputGenerator *generator) {
    static const Key usual[] = {KEY_ENTER, KEY_ENTER,  ' ',           ' ', KEY_UP, KEY_DOWN, KEY_LEFT,
                                KEY_RIGHT, KEY_ESCAPE, KEY_BACKSPACE, 'Y', 'N',    'W',      'A',
                                'S',       'Z',        '1',           '2', '3'};
    if (chance(generator, generator->strategy.idleness))
        return KEY_NONE;
    const Clues *clues = chance(generator, 75) ? &generator->question->clues : &generator->known->clues;
    g_autoptr(GString) word = g_string_new(NULL);
    double code = 0;
    guint source = below(generator, 10);
    if (source < 4)
        pick_word(generator, clues, word);
    else if (source < 6)
        pick_number(generator, clues, &code);
    else if (source < 8)
        code = chance(generator, 50) ? '0' + below(generator, 10) : ' ' + below(generator, '~' - ' ');
    if (word->len > 0)
        return word->str[below(generator, word->len)];
    return code >= 1 && code <= G_MAXINT8 ? (Key)code : ONE_OF(generator, usual);
}

static Question *find_question(const Knowledge *known, StatementId asker, Need need) {
    gpointer key = GUINT_TO_POINTER(asker * 2 + (need == NEED_KEY)); // NOLINT(performance-no-int-to-ptr)
    Question *question = g_hash_table_lookup(known->questions, key);
    if (!question) {
        question = g_new(Question, 1);
        *question =
            (Question){clues_of_question(known->variables, asker), g_array_new(FALSE, FALSE, sizeof(Reply))};
        g_hash_table_insert(known->questions, key, question);
    }
    return question;
}

static Reply choose(InputGenerator *generator, const Stmt *asker, Need need) {
    const Question *question = generator->question;
    if (question->last_strategy == generator->strategy.serial &&
        chance(generator, generator->strategy.repeats))
        return question->last;
    if (question->favourites->len > 0 && chance(generator, 35))
        return g_array_index(question->favourites, Reply, below(generator, question->favourites->len));
    generator->state->context->overhead += need == NEED_KEY ? 1 : INVENTION_COST;
    return need == NEED_KEY ? (Reply){invent_key(generator)} : invent_fitting_answer(generator, asker);
}

void input_generator_move(InputGenerator *generator, SearchState *state) {
    Need need = search_state_need(state);
    guint asker = search_state_asker(state);
    Location location = machine_location(state->machines[asker]);
    generator->state = state;
    generator->known = find_knowledge(generator->knowledge[asker], location.program);
    Question *question = generator->question = find_question(generator->known, location.statement, need);
    question->last = choose(generator, &location.program->statements[location.statement], need);
    question->last_strategy = generator->strategy.serial;
    if (need == NEED_KEY)
        search_state_press(state, question->last.key);
    else
        search_state_answer(state, question->last.answer);
}

void input_generator_reward(InputGenerator *generator) {
    Question *question = generator->question;
    if (!question)
        return;
    GArray *favourites = question->favourites;
    if (favourites->len == FAVOURITE_LIMIT)
        g_array_remove_index_fast(favourites, below(generator, FAVOURITE_LIMIT));
    g_array_append_val(favourites, question->last);
}

void input_generator_penalise(InputGenerator *generator) {
    if (generator->question)
        generator->question->last_strategy = 0;
}
