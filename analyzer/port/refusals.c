// What a port can't do. Whatever is not known to be safe is refused, so a new built-in never ports wrongly.
#include "analyzer/core/constants.h"
#include "analyzer/port/porter.h"

enum {
    MOST_LINES_NAMED = 40
};

typedef enum {
    NEEDS_SCREEN,
    NEEDS_MEMORY,
    NEEDS_KEYS,
    NEEDS_FILES,
    NEEDS_TRAPS,
    NEEDS_OTHER,
    NEED_COUNT
} Need;

typedef struct {
    GArray *lines;    // LineNumber
    GPtrArray *words; // as the listing has them
} Needs;

typedef struct {
    Porter *porter;
    Needs needs[NEED_COUNT];
} Search;

static bool has_constant(const Porter *porter, const Stmt *statement, double wanted) {
    const Expr *argument = expr_list_at(statement->command.arguments, 0);
    double value = 0;
    return argument && constant_value(porter->dialect, argument, &value) && value == wanted;
}

CommandSupport command_support(const Porter *porter, const Stmt *statement) {
    switch (statement->command.id) {
    case COMMAND_CLEAR:
    case COMMAND_CLEAR_EXTENDED:
    case COMMAND_CLS:
    case COMMAND_ERASE:
    case COMMAND_HOME:
    case COMMAND_MID:
    case COMMAND_NEW:
    case COMMAND_RANDOMIZE:
    case COMMAND_SWAP:
    case COMMAND_SYSTEM:
    case COMMAND_TICKS: return COMMAND_PORTED;
    case COMMAND_WIDTH:
        return has_constant(porter, statement, 40) || has_constant(porter, statement, 80) ? COMMAND_PORTED
                                                                                          : COMMAND_REFUSED;
    case COMMAND_SCREEN: return has_constant(porter, statement, 0) ? COMMAND_LEFT_OUT : COMMAND_REFUSED;
    case COMMAND_BEEP:
    case COMMAND_COLOR:
    case COMMAND_DEF_SEG:
    case COMMAND_HIMEM:
    case COMMAND_KEY:
    case COMMAND_LOMEM:
    case COMMAND_NOISE:
    case COMMAND_NULLS:
    case COMMAND_OPTION_BASE:
    case COMMAND_PCLEAR:
    case COMMAND_PLAY:
    case COMMAND_PLAY_VOICES:
    case COMMAND_SOUND:
    case COMMAND_SOUND_VOICES:
    case COMMAND_SPEED:
    case COMMAND_SWITCH:
    case COMMAND_TEXT:
    case COMMAND_TEXT_STYLE:
    case COMMAND_TROFF: return COMMAND_LEFT_OUT;
    default: return COMMAND_REFUSED;
    }
}

static Need need_of_command(Command command) {
    switch (command) {
    case COMMAND_BLOAD:
    case COMMAND_BSAVE:
    case COMMAND_CALL:
    case COMMAND_DEF_USR:
    case COMMAND_EXEC:
    case COMMAND_OUT:
    case COMMAND_POKE:
    case COMMAND_WAIT: return NEEDS_MEMORY;
    case COMMAND_CHAIN:
    case COMMAND_CLOSE:
    case COMMAND_CLOSE_DEVICE:
    case COMMAND_LOAD:
    case COMMAND_LOAD_DEVICE:
    case COMMAND_OPEN:
    case COMMAND_OPEN_BY_MODE:
    case COMMAND_OPEN_DEVICE:
    case COMMAND_OPEN_SHORT:
    case COMMAND_RUN_FILE: return NEEDS_FILES;
    case COMMAND_DRAW:
    case COMMAND_GR:
    case COMMAND_HGR:
    case COMMAND_HLIN:
    case COMMAND_HPLOT:
    case COMMAND_HTAB:
    case COMMAND_LOCATE:
    case COMMAND_PCLS:
    case COMMAND_PLOT:
    case COMMAND_PMODE:
    case COMMAND_SCREEN:
    case COMMAND_SCREEN_SET:
    case COMMAND_VLIN:
    case COMMAND_VTAB: return NEEDS_SCREEN;
    default: return command_coordinate_count(command) ? NEEDS_SCREEN : NEEDS_OTHER;
    }
}

// NEED_COUNT if it can be ported.
static Need need_of_function(Function function) {
    static const Function ported[] = {
        FUNCTION_ABS,   FUNCTION_ASC,          FUNCTION_ATN,       FUNCTION_CDBL,   FUNCTION_CHR,
        FUNCTION_CINT,  FUNCTION_COS,          FUNCTION_CSNG,      FUNCTION_EXP,    FUNCTION_FIX,
        FUNCTION_HEX,   FUNCTION_INSTR,        FUNCTION_INT,       FUNCTION_LEFT,   FUNCTION_LEN,
        FUNCTION_LOG,   FUNCTION_MID,          FUNCTION_OCT,       FUNCTION_POS,    FUNCTION_RIGHT,
        FUNCTION_RND,   FUNCTION_RND_OPTIONAL, FUNCTION_RND_WHOLE, FUNCTION_SGN,    FUNCTION_SIN,
        FUNCTION_SPACE, FUNCTION_SQR,          FUNCTION_STR,       FUNCTION_STRING, FUNCTION_TAN,
        FUNCTION_TICKS, FUNCTION_TIMER,        FUNCTION_VAL,       FUNCTION_TIME,   FUNCTION_DATE};
    for (guint i = 0; i < G_N_ELEMENTS(ported); i++) {
        if (ported[i] == function)
            return NEED_COUNT;
    }
    switch (function) {
    case FUNCTION_CSRLIN:
    case FUNCTION_POINT:
    case FUNCTION_POINT_BLOCK:
    case FUNCTION_PPOINT:
    case FUNCTION_SCREEN:
    case FUNCTION_SCRN: return NEEDS_SCREEN;
    case FUNCTION_FRE:
    case FUNCTION_INP:
    case FUNCTION_MEM:
    case FUNCTION_PEEK:
    case FUNCTION_USR:
    case FUNCTION_VARPTR: return NEEDS_MEMORY;
    case FUNCTION_INKEY:
    case FUNCTION_INPUT:
    case FUNCTION_PDL:
    case FUNCTION_STICK:
    case FUNCTION_STRIG: return NEEDS_KEYS;
    default: return NEEDS_OTHER;
    }
}

static void refuse(Search *search, Need need, const char *word) {
    Needs *needs = &search->needs[need];
    LineNumber line = line_number(search->porter, search->porter->statement);
    if (!needs->lines->len || g_array_index(needs->lines, LineNumber, needs->lines->len - 1) != line)
        g_array_append_val(needs->lines, line);
    if (!g_ptr_array_find_with_equal_func(needs->words, word, g_str_equal, NULL))
        g_ptr_array_add(needs->words, (char *)word);
}

static void check_bytes(Search *search, const char *bytes, guint length) {
    for (guint i = 0; i < length; i++) {
        if (search->porter->console.effects[(guint8)bytes[i]] == BYTE_NEEDS_SCREEN)
            refuse(search, NEEDS_SCREEN, "cursor moves");
        if (search->porter->console.effects[(guint8)bytes[i]] == BYTE_STARTS_COMMAND)
            refuse(search, NEEDS_FILES, "printed disk commands");
    }
}

static void check_expression(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                             void *context) {
    Search *search = context;
    double code = 0;
    if (expr->kind == EXPR_STRING)
        check_bytes(search, expr->string.bytes, expr->string.length);
    if (expr->kind != EXPR_FUNCTION)
        return;
    if (need_of_function(expr->call.function) != NEED_COUNT)
        refuse(search, need_of_function(expr->call.function), keyword_spelling(expr->call.keyword));
    if (expr->call.function == FUNCTION_CHR &&
        constant_value(search->porter->dialect, operand(expr, 0), &code) && code >= 0 && code < 256)
        check_bytes(search, &(char){(char)(int)code}, 1);
}

static bool is_defined_again(const Porter *porter, StatementId id) {
    const Stmt *statement = stmt_at(porter, id);
    return definition_of(&porter->variables->items[variable_of(porter->variables, statement->def_fn.head)]) !=
           id;
}

static void check_statement(Search *search, StatementId id) {
    const Stmt *statement = stmt_at(search->porter, id);
    const char *word = statement->keyword ? keyword_spelling(statement->keyword) : "an assignment";
    if (statement->kind == STMT_PRINT && statement->print.at)
        refuse(search, NEEDS_SCREEN, "PRINT@");
    else if ((statement->kind == STMT_PRINT && statement->print.file) ||
             (statement->kind == STMT_INPUT && statement->input.file))
        refuse(search, NEEDS_FILES,
               g_str_has_suffix(word, "#") ? word : formatted(search->porter, "%s#", word));
    else if (statement->kind == STMT_PRINT && statement->keyword != KW_PRINT)
        refuse(search, statement->keyword == KW_WRITE ? NEEDS_OTHER : NEEDS_FILES, word);
    else if (statement->kind == STMT_INPUT && statement->keyword == KW_GET)
        refuse(search, NEEDS_KEYS, word);
    else if (statement->kind == STMT_ON_ERROR || statement->kind == STMT_ON_EVENT)
        stmt_turns_trap_off(statement)
            ? (void)0
            : refuse(search, NEEDS_TRAPS, statement->kind == STMT_ON_ERROR ? "errors" : "events");
    else if (statement->kind == STMT_RETURN && statement->targets.count)
        refuse(search, NEEDS_OTHER, "RETURN to a line");
    else if (statement->kind == STMT_DEF_FN && is_defined_again(search->porter, id))
        refuse(search, NEEDS_OTHER, "a second DEF of one function");
    else if (statement->kind == STMT_DEFTYPE && search->porter->variables->types_change)
        refuse(search, NEEDS_OTHER, formatted(search->porter, "%s after a use of its letters", word));
    else if (statement->kind == STMT_COMMAND && command_support(search->porter, statement) == COMMAND_REFUSED)
        refuse(search, need_of_command(statement->command.id), word);
    stmt_visit_all(statement, check_expression, search);
}

static char *word_refusal(Porter *porter, Need need, const Needs *needs) {
    static const char *const causes[] = {[NEEDS_SCREEN] = "it needs its machine's screen",
                                         [NEEDS_MEMORY] = "it needs its machine's memory",
                                         [NEEDS_KEYS] = "it reads single keys or a joystick",
                                         [NEEDS_FILES] = "it uses files or a printer",
                                         [NEEDS_TRAPS] = "it sets traps",
                                         [NEEDS_OTHER] = "it uses what a port can't do"};
    GString *text = g_string_new(NULL);
    guint count = needs->lines->len;
    g_string_printf(text, "%s (%s) on line%s", causes[need], joined(porter, needs->words), plural(count));
    for (guint i = 0; i < MIN(count, (guint)MOST_LINES_NAMED); i++)
        g_string_append_printf(text, "%s %u", i ? "," : "", g_array_index(needs->lines, LineNumber, i));
    if (count > MOST_LINES_NAMED)
        g_string_append_printf(text, " and %u more", count - MOST_LINES_NAMED);
    return g_string_free(text, FALSE);
}

bool find_refusals(Porter *porter, GPtrArray *refusals) {
    Search search = {porter};
    for (Need need = 0; need < NEED_COUNT; need++)
        search.needs[need] = (Needs){g_array_new(FALSE, FALSE, sizeof(LineNumber)), g_ptr_array_new()};
    for (StatementId id = 0; id < porter->program->statement_count; id++) {
        const Stmt *statement = stmt_at(porter, id);
        porter->statement = id;
        if (porter->structure->is_placed[id])
            check_statement(&search, id);
        for (guint i = 0; statement->kind == STMT_DATA && i < statement->data.count; i++)
            check_bytes(&search, statement->data.items[i].bytes, statement->data.items[i].length);
    }
    bool found = false;
    for (Need need = 0; need < NEED_COUNT; need++) {
        found |= search.needs[need].lines->len > 0;
        if (search.needs[need].lines->len)
            g_ptr_array_add(refusals, word_refusal(porter, need, &search.needs[need]));
        g_array_unref(search.needs[need].lines);
        g_ptr_array_unref(search.needs[need].words);
    }
    return found;
}
