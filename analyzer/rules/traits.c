// portability, in what statements do: each row of `traits` pairs a trait in which two dialects may differ
// with a test for the statements that depend on it.
#include <math.h>
#include <string.h>

#include "analyzer/core/constants.h"
#include "analyzer/flow/addresses.h"
#include "analyzer/flow/printed_commands.h"
#include "analyzer/rules/operators.h"
#include "analyzer/rules/portability.h"
#include "grammars/dialect/lexicon.h"
#include "grammars/families/families.h"
#include "interp/run/run.h"

static bool gives_fraction(const Dialect *dialect, const Expr *call) {
    double argument = 0;
    switch (call->call.function) {
    case FUNCTION_RND_WHOLE:
        return constant_value(dialect, call->operands.items[0], &argument) && argument < 1;
    case FUNCTION_RND:
    case FUNCTION_RND_OPTIONAL:
    case FUNCTION_ATN:
    case FUNCTION_COS:
    case FUNCTION_EXP:
    case FUNCTION_LOG:
    case FUNCTION_SIN:
    case FUNCTION_SQR:
    case FUNCTION_TAN: return true;
    default: return false;
    }
}

static bool expr_is_fractional(const Variables *variables, const bool *fractional, const Expr *expr);

static bool has_fractional_operand(const Variables *variables, const bool *fractional, const Expr *expr) {
    for (guint i = 0; i < expr->operands.count; i++) {
        if (expr_is_fractional(variables, fractional, expr->operands.items[i]))
            return true;
    }
    return false;
}

static bool expr_is_fractional(const Variables *variables, const bool *fractional, const Expr *expr) {
    const Dialect *dialect = variables->program->dialect;
    double value = 0;
    if (!expr)
        return false;
    if (constant_value(dialect, expr, &value))
        return value != floor(value);
    switch (expr->kind) {
    case EXPR_VARIABLE:
    case EXPR_ELEMENT:
    case EXPR_USER_FUNCTION: return fractional[variable_of(variables, expr)];
    case EXPR_FUNCTION:
        return expr->call.function == FUNCTION_ABS ? has_fractional_operand(variables, fractional, expr)
                                                   : gives_fraction(dialect, expr);
    case EXPR_NEGATE: return has_fractional_operand(variables, fractional, expr);
    case EXPR_BINARY:
        return expr->op == OP_DIVIDE ||
               (expr->op <= OP_POWER && has_fractional_operand(variables, fractional, expr));
    default: return false;
    }
}

static const Expr *assigned_value(const Stmt *statement) {
    switch (statement->kind) {
    case STMT_LET: return statement->let.value;
    case STMT_FOR: return statement->loop.step;
    default: return NULL;
    }
}

// `fractional` says for each variable whether its last assignment in the text so far plainly makes a
// fraction: by a division, RND, a constant with a point, or another such variable.
static void track_fractions(const Variables *variables, bool *fractional, StatementId id) {
    const Stmt *statement = &variables->program->statements[id];
    if (statement->kind == STMT_DEF_FN)
        fractional[variable_of(variables, statement->def_fn.head)] =
            expr_is_fractional(variables, fractional, statement->def_fn.body);
    FOR_EACH_ACCESS(access, variables, id) {
        if (access->use == USE_WRITE)
            fractional[access->variable] =
                variables->items[access->variable].type != TYPE_INTEGER &&
                expr_is_fractional(variables, fractional, assigned_value(statement));
    }
}

// Statements that depend on a trait in which the two dialects differ.

enum {

    OPENING_LINES = 10
};

typedef struct {
    const Dialect *source, *target;
    const Program *program;
    const Variables *variables;
    const bool *fractional;
    const Stmt *statement;
    int source_columns, target_columns;
    const MemoryAccess *memory; // the first that is not before the statement
} TraitContext;

// A trait has one of the two tests. In the texts, HOME and TARGET stand for the machines, and `{a|b}` gives
// `a` where the target has the trait and `b` where it hasn't.
typedef struct {
    guint (*value)(const Dialect *dialect);
    bool (*in_statement)(const TraitContext *context);
    bool (*in_expression)(const TraitContext *context, const Expr *expr);
    Severity severity;
    const char *message, *advice;
} Trait;

// X(name, its value in `dialect`)
#define TRAIT_VALUES(X)                                                                                      \
    X(assigns_first, dialect->for_assigns_first)                                                             \
    X(skips_empty_loop, dialect->for_skips_empty_loop)                                                       \
    X(rounds, dialect->numbers &NUMBERS_ROUND_TO_WHOLE)                                                      \
    X(throws_dice, dialect_lexicon(dialect)->by_keyword[KW_RND]->function == FUNCTION_RND_WHOLE)             \
    X(generator, dialect->random)                                                                            \
    X(zero_repeats, zero_repeats_random(dialect))                                                            \
    X(gets_keys, dialect_has_keyword(dialect, KW_GET) &&                                                     \
                     dialect_lexicon(dialect)->by_keyword[KW_GET]->command == COMMAND_GET_CHARACTER)         \
    X(ends_on_empty_answer, dialect->runtime->empty_answer_ends_run)                                         \
    X(numbers, dialect->numbers & ~(NUMBERS_UNSIGNED_RADIX | NUMBERS_EXPONENT_FAULT |                        \
                                    NUMBERS_WRAPPED_ADDRESSES | NUMBERS_SYMMETRIC_INTEGERS))                 \
    X(boolean_logic, dialect->has_boolean_logic)                                                             \
    X(tight_prefixes, dialect->has_tight_prefixes)                                                           \
    X(bare_numbers, dialect->runtime->prints_bare_numbers)                                                   \
    X(get_waits, dialect->get_waits)                                                                         \
    X(command_code, dialect->command_code)                                                                   \
    X(signed_radix, !(dialect->numbers & NUMBERS_UNSIGNED_RADIX))                                            \
    X(hardware, dialect_index(dialect))                                                                      \
    X(screen_modes, dialect->screen_modes)                                                                   \
    X(has_pages, dialect_has_keyword(dialect, KW_PMODE))                                                     \
    X(high_glyph, charset_to_unicode(dialect->charset, 0x80))                                                \
    X(zone_width, dialect->runtime->zone_width)                                                              \
    X(tab_wraps, dialect->runtime->tab_wraps)                                                                \
    X(skips_empty_answer, dialect->runtime->empty_answer_skips_input)                                        \
    X(checks_whole_answer, dialect->runtime->input_checks_whole_line)                                        \
    X(trims_items, dialect->runtime->trims_items)                                                            \
    X(rejects_empty_substring, dialect_argument_range(dialect, FUNCTION_LEFT, 0, 1)->low)                    \
    X(survives_overflow, dialect->runtime->survives_overflow)                                                \
    X(local_parameters, dialect->runtime->parameters_are_local)                                              \
    X(clear_resets_random, dialect->runtime->clear_resets_random)                                            \
    X(speed, dialect->runtime->work_microseconds)

#define X(name, expression)                                                                                  \
    static guint name(const Dialect *dialect) {                                                              \
        return expression;                                                                                   \
    }
TRAIT_VALUES(X)
#undef X

static bool is_call(const Expr *expr, Keyword keyword) {
    return expr->kind == EXPR_FUNCTION && expr->call.keyword == keyword;
}

static bool is_command(const Stmt *statement, Keyword keyword) {
    return statement->kind == STMT_COMMAND && statement->keyword == keyword;
}

static bool value_of(const TraitContext *context, const Expr *expr, double *value) {
    return expr && constant_value(context->source, expr, value);
}

// Loops

static bool bound_reads_variable(const TraitContext *context) {
    const Stmt *loop = context->statement;
    VariableId variable =
        loop->kind == STMT_FOR ? variable_of(context->variables, loop->loop.variable) : NO_VARIABLE;
    return variable != NO_VARIABLE && variable_of(context->variables, loop->loop.start) != variable &&
           (expr_mentions(context->variables, loop->loop.limit, variable) ||
            expr_mentions(context->variables, loop->loop.step, variable));
}

// How many steps a FOR takes from its start to its limit, if that is constant.
static bool count_steps(const TraitContext *context, double *steps) {
    const Stmt *loop = context->statement;
    double start = 0;
    double limit = 0;
    double step = 1;
    bool is_known = value_of(context, loop->loop.start, &start) &&
                    value_of(context, loop->loop.limit, &limit) &&
                    (!loop->loop.step || value_of(context, loop->loop.step, &step));
    *steps = step != 0 ? (limit - start) / step : 0;
    return is_known;
}

static bool loop_is_empty(const TraitContext *context) {
    double steps = 0;
    return context->statement->kind == STMT_FOR && count_steps(context, &steps) && steps < 0;
}

static bool loop_may_be_empty(const TraitContext *context) {
    double steps = 0;
    return context->statement->kind == STMT_FOR && !count_steps(context, &steps) &&
           !bound_reads_variable(context);
}

static bool is_delay(const TraitContext *context) {
    const Stmt *loop = context->statement;
    return loop->kind == STMT_FOR && loop->loop.partner == loop - context->program->statements + 1;
}

// Numbers

static bool is_fractional(const TraitContext *context, const Expr *expr) {
    return expr_is_fractional(context->variables, context->fractional, expr);
}

static bool wants_whole_number(const TraitContext *context, const Expr *expr) {
    const Stmt *statement = context->statement;
    if ((statement->kind == STMT_ON_GOTO || statement->kind == STMT_ON_GOSUB) &&
        expr == statement->selector && is_fractional(context, expr))
        return true;
    bool counts = expr->kind == EXPR_ELEMENT || is_call(expr, KW_CHR) || is_call(expr, KW_LEFT) ||
                  is_call(expr, KW_RIGHT) || is_call(expr, KW_MID);
    for (guint i = 0; counts && i < expr->operands.count; i++) {
        if (is_fractional(context, expr->operands.items[i]))
            return true;
    }
    return false;
}

static bool rnd_changes_meaning(const TraitContext *context, const Expr *expr) {
    double argument = 0;
    return is_call(expr, KW_RND) &&
           !(value_of(context, expr_list_at(expr->operands, 0), &argument) && argument < 0);
}

static bool rnd_keeps_meaning(const TraitContext *context, const Expr *expr) {
    return is_call(expr, KW_RND) && throws_dice(context->source) == throws_dice(context->target);
}

static bool is_rnd_of_zero(const TraitContext *context, const Expr *expr) {
    double argument = 1;
    return rnd_keeps_meaning(context, expr) &&
           value_of(context, expr_list_at(expr->operands, 0), &argument) && argument == 0;
}

static bool makes_fraction(const TraitContext *context, const Expr *expr) {
    return expr->kind == EXPR_BINARY && (expr->op == OP_DIVIDE || expr->op == OP_POWER) &&
           is_fractional(context, expr);
}

static bool divides_by_variable(const TraitContext *context, const Expr *expr) {
    return survives_overflow(context->source) && expr->kind == EXPR_BINARY && expr->op == OP_DIVIDE &&
           !is_constant(context->source, expr->operands.items[1]);
}

static bool counts_with_truth(const TraitContext *context, const Expr *expr) {
    const Stmt *statement = context->statement;
    bool is_sum = expr->kind == EXPR_NEGATE || expr->kind == EXPR_ELEMENT ||
                  (expr->kind == EXPR_BINARY && expr->op <= OP_POWER);
    for (guint i = 0; is_sum && i < expr->operands.count; i++) {
        if (is_truth_value(expr->operands.items[i]))
            return true;
    }
    return is_truth_value(expr) && (expr == assigned_value(statement) ||
                                    ((statement->kind == STMT_ON_GOTO || statement->kind == STMT_ON_GOSUB) &&
                                     expr == statement->selector));
}

static bool has_logic_on_numbers(G_GNUC_UNUSED const TraitContext *context, const Expr *expr) {
    return is_logic_on_numbers(expr);
}

static bool has_loose_prefix(const TraitContext *context, const Expr *expr) {
    return depends_on_prefix_order(context->program, expr);
}

static bool clears(const TraitContext *context) {
    // At the top of a listing there is no sequence yet.
    bool is_early = context->statement->line < OPENING_LINES;
    return context->statement->kind == STMT_RUN || (is_command(context->statement, KW_CLEAR) && !is_early);
}

// A function's body that reads the parameter of another function.
static bool reads_other_parameter(const TraitContext *context, const Expr *expr) {
    if (context->statement->kind != STMT_DEF_FN || expr->kind != EXPR_USER_FUNCTION ||
        expr == context->statement->def_fn.head)
        return false;
    const Variables *variables = context->variables;
    VariableId parameter = variable_of(variables, expr_list_at(context->statement->def_fn.head->operands, 0));
    const Variable *callee = &variables->items[variable_of(variables, expr)];
    for (guint i = 0; parameter != NO_VARIABLE && i < callee->access_count; i++) {
        const Stmt *other = &context->program->statements[callee->accesses[i]->statement];
        if (other->kind == STMT_DEF_FN && other->def_fn.head == callee->accesses[i]->expr &&
            variable_of(variables, expr_list_at(other->def_fn.head->operands, 0)) != parameter &&
            expr_mentions(variables, other->def_fn.body, parameter))
            return true;
    }
    return false;
}

// Text

static bool may_take_nothing(const TraitContext *context, const Expr *expr) {
    double length = 0;
    return rejects_empty_substring(context->target) && (is_call(expr, KW_LEFT) || is_call(expr, KW_RIGHT)) &&
           !(value_of(context, expr->operands.items[1], &length) && length >= 1);
}

static bool obeys(const Dialect *dialect, guint8 code) {
    return code && dialect->control_codes && strchr(dialect->control_codes, code);
}

static bool is_high_glyph(const TraitContext *context, guint8 code) {
    return code >= 128 && !obeys(context->source, code);
}

// Machines with one character set differ only in which of its codes they obey.
static bool is_foreign_control(const TraitContext *context, guint8 code) {
    if (obeys(context->source, code))
        return context->source->charset != context->target->charset || !obeys(context->target, code);
    return !context->source->control_codes && context->target->control_codes && code > 0 && code < ' ' &&
           code != '\r';
}

// In a string literal, or as CHR$ of a known value.
static bool has_character(const TraitContext *context, const Expr *expr,
                          bool (*matches)(const TraitContext *, guint8)) {
    for (guint i = 0; expr->kind == EXPR_STRING && i < expr->string.length; i++) {
        if (matches(context, (guint8)expr->string.bytes[i]))
            return true;
    }
    double code = 0;
    return is_call(expr, KW_CHR) && value_of(context, expr->operands.items[0], &code) && code >= 0 &&
           code <= G_MAXUINT8 && matches(context, (guint8)code);
}

static bool has_foreign_control(const TraitContext *context, const Expr *expr) {
    return has_character(context, expr, is_foreign_control);
}

static bool has_high_character(const TraitContext *context, const Expr *expr) {
    return has_character(context, expr, is_high_glyph);
}

// Only its TABs and its literal text count, and only if they fit on a row at home.
static bool overruns_row(const TraitContext *context) {
    const Stmt *statement = context->statement;
    double column = 0;
    for (guint i = 0; statement->keyword == KW_PRINT && statement->kind == STMT_PRINT &&
                      !statement->print.file && i < statement->print.item_count;
         i++) {
        PrintItem item = statement->print.items[i];
        double tab = 0;
        if (item.kind == PRINT_TAB && value_of(context, item.value, &tab))
            column = MAX(column, tab);
        for (guint k = 0;
             item.kind == PRINT_VALUE && item.value->kind == EXPR_STRING && k < item.value->string.length;
             k++)
            column += !obeys(context->source, (guint8)item.value->string.bytes[k]);
    }
    return column > context->target_columns && column <= context->source_columns;
}

static bool has_padded_item(const TraitContext *context) {
    const Stmt *statement = context->statement;
    for (guint i = 0; statement->kind == STMT_DATA && i < statement->data.count; i++) {
        DataItem item = statement->data.items[i];
        if (!item.quoted && item.length > 0 && g_ascii_isalpha(item.bytes[0]) &&
            item.bytes[item.length - 1] == ' ')
            return true;
    }
    return false;
}

static bool prints(const Stmt *statement, PrintItemKind kind) {
    for (guint i = 0; statement->kind == STMT_PRINT && i < statement->print.item_count; i++) {
        if (statement->print.items[i].kind == kind)
            return true;
    }
    return false;
}

static bool prints_zones(const TraitContext *context) {
    return prints(context->statement, PRINT_COMMA);
}

static bool prints_tab(const TraitContext *context) {
    return prints(context->statement, PRINT_TAB);
}

static bool asks(const TraitContext *context) {
    return context->statement->keyword == KW_INPUT && context->statement->kind == STMT_INPUT &&
           !context->statement->input.file;
}

static bool asks_and_goes_on(const TraitContext *context) {
    return asks(context) && !ends_on_empty_answer(context->source) && !ends_on_empty_answer(context->target);
}

static bool polls_with_get(const TraitContext *context, const Expr *expr) {
    return statement_polls(context->statement) && expr == context->statement->input.targets.items[0];
}

static bool polls_with_inkey(G_GNUC_UNUSED const TraitContext *context, const Expr *expr) {
    return expr->kind == EXPR_FUNCTION && expr->call.function == FUNCTION_INKEY;
}

static bool gets_on_both(const TraitContext *context) {
    return statement_polls(context->statement) && gets_keys(context->target);
}

static bool prints_number(const TraitContext *context, const Expr *expr) {
    const Stmt *statement = context->statement;
    for (guint i = 0; statement->kind == STMT_PRINT && i < statement->print.item_count; i++) {
        if (statement->print.items[i].kind == PRINT_VALUE && statement->print.items[i].value == expr)
            return expression_kind(context->variables, statement - context->program->statements, expr) ==
                   PARAMETER_NUMBER;
    }
    return is_call(expr, KW_STR);
}

static bool commands_dos(const TraitContext *context) {
    return printed_command(context->variables, context->statement).lead != LEAD_NONE;
}

static bool asks_for_several(const TraitContext *context) {
    return asks(context) && context->statement->input.targets.count > 1;
}

// Devices. A word that the target lacks is a foreign-keyword already.

static const MemoryAccess *memory_end(const TraitContext *context) {
    return (const MemoryAccess *)context->variables->memory->data + context->variables->memory->len;
}

// The statement's first use of an address that lies in `span`, or NULL.
static const MemoryAccess *memory_access_in(const TraitContext *context, Span span) {
    for (const MemoryAccess *access = context->memory;
         access < memory_end(context) &&
         &context->program->statements[access->statement] == context->statement;
         access++) {
        if (access->address->span.start >= span.start && access->address->span.end <= span.end)
            return access;
    }
    return NULL;
}

static bool is_shared_address(const TraitContext *context, const Expr *address) {
    const MemoryAccess *access = address ? memory_access_in(context, address->span) : NULL;
    const NamedAddress *here = access ? memory_access_name(context->source, access) : NULL;
    const NamedAddress *there = here ? memory_access_name(context->target, access) : NULL;
    return there && here->address == there->address && g_str_equal(here->name, there->name);
}

static void explain_address(const TraitContext *context, Finding *finding) {
    const MemoryAccess *access = memory_access_in(context, finding->place.span);
    const NamedAddress *here = access ? memory_access_name(context->source, access) : NULL;
    if (!here)
        return;
    const NamedAddress *there = context->target->addresses;
    while (there && there->name && !g_str_equal(there->name, here->name))
        there++;
    if (there && there->name)
        finding_explain(finding, "%u is %s, which %s has at %u.", here->address, here->name,
                        context->target->machine, there->address);
    else
        finding_explain(finding, "%u is %s.", here->address, here->name);
}

static bool reads_hardware(const TraitContext *context, const Expr *expr) {
    return (is_call(expr, KW_PEEK) || is_call(expr, KW_INP) || is_call(expr, KW_USR) ||
            is_call(expr, KW_VARPTR)) &&
           dialect_has_keyword(context->target, expr->call.keyword) &&
           !is_shared_address(context, expr_list_at(expr->operands, 0));
}

static bool writes_hardware(const TraitContext *context) {
    const Stmt *statement = context->statement;
    return (is_command(statement, KW_POKE) || is_command(statement, KW_OUT) ||
            is_command(statement, KW_WAIT) || is_command(statement, KW_CALL) ||
            stmt_is_command(statement, COMMAND_EXEC)) &&
           dialect_has_keyword(context->target, statement->keyword) &&
           !is_shared_address(context, expr_list_at(statement->command.arguments, 0));
}

static bool has_same_ranges(const TraitContext *context, Command command) {
    const ArgumentRange *here = dialect_argument_range(context->source, FUNCTION_NONE, command, 0);
    const ArgumentRange *there = dialect_argument_range(context->target, FUNCTION_NONE, command, 0);
    return here && there && here->low == there->low && here->high == there->high;
}

// Machines with screen modes share the PC's units.
static bool drives_device(const TraitContext *context) {
    const Stmt *statement = context->statement;
    bool has_units = is_command(statement, KW_SOUND) ||
                     (is_command(statement, KW_CLS) && expr_list_at(statement->command.arguments, 0));
    return has_units && dialect_has_keyword(context->target, statement->keyword) &&
           !(context->source->screen_modes && context->target->screen_modes) &&
           !has_same_ranges(context, statement->command.id);
}

static const Word *word_in(const Dialect *dialect, Keyword keyword) {
    return dialect_lexicon(dialect)->by_keyword[keyword];
}

// One word for two statements that both draw, or for the strings of two macro languages.
static bool draws_differently(const TraitContext *context) {
    const Stmt *statement = context->statement;
    const Word *there = statement->kind == STMT_COMMAND ? word_in(context->target, statement->keyword) : NULL;
    if (!there || statement->command.id == COMMAND_GET_RECORD || statement->command.id == COMMAND_PUT_RECORD)
        return false;
    Keyword keyword = statement->keyword;
    return keyword == KW_DRAW || keyword == KW_PLAY || keyword == KW_SCREEN || keyword == KW_COLOR ||
           (command_coordinate_count(there->command) &&
            there->command != word_in(context->source, keyword)->command);
}

static bool reads_other_clock(const TraitContext *context, const Expr *expr) {
    return is_call(expr, KW_TIMER) && word_in(context->target, KW_TIMER) &&
           word_in(context->target, KW_TIMER)->function != expr->call.function;
}

static bool is_high_radix(const TraitContext *context, const Expr *expr) {
    double value = expr->kind == EXPR_NUMBER ? number_to_double(expr->number.value) : 0;
    return (value < 0 || value > G_MAXINT16) && context->program->text[expr->span.start] == '&' &&
           dialect_has_symbol(context->target, '&');
}

static bool sets_missing_mode(const TraitContext *context) {
    double mode = 0;
    return is_command(context->statement, KW_SCREEN) && context->target->screen_modes &&
           value_of(context, expr_list_at(context->statement->command.arguments, 0), &mode) && mode >= 0 &&
           mode < 32 && context->source->screen_modes & ~context->target->screen_modes & 1U << (guint)mode;
}

static const Trait traits[] = {
    {assigns_first, bound_reads_variable, NULL, SEVERITY_WARNING,
     "on TARGET, this loop's bounds read the {new|old} value of its variable",
     "HOME reads the {old|new} one. Work the bound out in another variable first."},
    {skips_empty_loop, loop_is_empty, NULL, SEVERITY_WARNING, "on TARGET, this loop {is skipped|runs once}",
     "It starts past its limit, and HOME {runs such a loop once|skips such a loop}."},
    {skips_empty_loop, loop_may_be_empty, NULL, SEVERITY_NOTE,
     "on TARGET, this loop {is skipped|runs once} if it starts past its limit",
     "HOME {runs such a loop once|skips such a loop}."},
    {speed, is_delay, NULL, SEVERITY_NOTE, "on TARGET, this delay takes a different time"},
    {rounds, NULL, wants_whole_number, SEVERITY_WARNING, "on TARGET, a fraction here is {rounded|cut off}",
     "HOME {cuts it off|rounds it}. {INT(X)|INT(X+.5)} gives that on both."},
    {throws_dice, NULL, rnd_changes_meaning, SEVERITY_WARNING, "on TARGET, RND means something else",
     "{There RND(1) is always 1, and RND(0) is a new fraction.|There RND(N) is a fraction for any N.} "
     "{Write RND(0) for RND(1).|Write INT(RND(1)*N)+1 for RND(N), and RND(1) for RND(0).}"},
    {zero_repeats, NULL, is_rnd_of_zero, SEVERITY_WARNING,
     "on TARGET, RND(0) {repeats the last number|gives a new number}",
     "On HOME it {gives a new one. Write RND(1)|repeats the last. Keep that in a variable}."},
    {generator, NULL, rnd_keeps_meaning, SEVERITY_NOTE, "on TARGET, RND gives a different sequence"},
    {numbers, NULL, makes_fraction, SEVERITY_NOTE, "on TARGET, fractions may differ in their last digits",
     "That shows when one is printed, tested for equality or passed to INT."},
    {boolean_logic, NULL, counts_with_truth, SEVERITY_WARNING, "on TARGET, a true comparison is {1|-1}",
     "On HOME it is {-1|1}."},
    {boolean_logic, NULL, has_logic_on_numbers, SEVERITY_WARNING,
     "on TARGET, AND, OR and NOT {give only 0 or 1|work on the bits}",
     "On HOME they {work on the bits|only ask whether a number is 0}."},
    {tight_prefixes, NULL, has_loose_prefix, SEVERITY_WARNING,
     "on TARGET, the minus or NOT here is worked out {first|last}", "With brackets it is the same on both."},
    {bare_numbers, NULL, prints_number, SEVERITY_NOTE,
     "on TARGET, a number comes {without|with} spaces around it"},
    {get_waits, gets_on_both, NULL, SEVERITY_WARNING, "on TARGET, GET {waits|does not wait} for a key",
     "{PEEK(49152) is above 127 when there is one.|Repeat it until the string is not empty.}"},
    {command_code, commands_dos, NULL, SEVERITY_ERROR, "on TARGET, this is printed, and no DOS obeys it"},
    {survives_overflow, NULL, divides_by_variable, SEVERITY_NOTE,
     "on TARGET, dividing by zero here stops the program", "HOME prints a message and carries on."},
    {clear_resets_random, clears, NULL, SEVERITY_NOTE,
     "on TARGET, this {restarts|does not restart} RND's sequence"},
    {local_parameters, NULL, reads_other_parameter, SEVERITY_WARNING,
     "on TARGET, the function that is called here {does not see|sees} its caller's parameter",
     "On HOME it {does|sees the variable of that name instead}."},
    {rejects_empty_substring, NULL, may_take_nothing, SEVERITY_NOTE,
     "on TARGET, a length of 0 here is an error", "HOME gives an empty string."},
    {hardware, NULL, has_foreign_control, SEVERITY_WARNING,
     "on TARGET, a control code here does something else, or nothing",
     "Cursor moves, colours and the codes of special keys are each machine's own."},
    {hardware, overruns_row, NULL, SEVERITY_NOTE, "on TARGET, this does not fit on a row of the screen"},
    {gets_keys, NULL, polls_with_get, SEVERITY_ERROR, "on TARGET, GET does not read a key",
     "Where there is INKEY$, write A$=INKEY$ for GET A$."},
    {gets_keys, NULL, polls_with_inkey, SEVERITY_WARNING,
     "on TARGET, INKEY$ is a variable, which stays empty", "Write GET A$ for A$=INKEY$."},

    {ends_on_empty_answer, asks, NULL, SEVERITY_NOTE,
     "on TARGET, an empty answer {ends|does not end} the program"},
    {high_glyph, NULL, has_high_character, SEVERITY_WARNING,
     "on TARGET, characters above 127 look different"},
    {trims_items, has_padded_item, NULL, SEVERITY_NOTE,
     "on TARGET, an item here {loses|keeps} its trailing spaces", "In quotes it is the same on both."},
    {zone_width, prints_zones, NULL, SEVERITY_NOTE, "on TARGET, a comma in PRINT moves to different columns"},
    {tab_wraps, prints_tab, NULL, SEVERITY_NOTE,
     "on TARGET, TAB counts from {1, and starts a new line to go back|0, and never goes back}"},
    {skips_empty_answer, asks_and_goes_on, NULL, SEVERITY_NOTE,
     "on TARGET, an empty answer {leaves the variable as it was|gives 0 or an empty string}"},
    {checks_whole_answer, asks_for_several, NULL, SEVERITY_NOTE,
     "on TARGET, these items {must all be typed on one line|may be typed one at a time}"},
    {hardware, NULL, reads_hardware, SEVERITY_WARNING, "on TARGET, this reads other hardware",
     "The address is one of HOME's; check what is there."},
    {hardware, writes_hardware, NULL, SEVERITY_WARNING, "on TARGET, this goes to other hardware",
     "The address is one of HOME's; check what is there."},
    {hardware, drives_device, NULL, SEVERITY_WARNING, "on TARGET, these arguments mean something else"},
    {has_pages, draws_differently, NULL, SEVERITY_WARNING, "on TARGET, these arguments mean something else",
     "Modes, colours, arcs and the strings of DRAW and PLAY are each machine's own."},
    {has_pages, NULL, reads_other_clock, SEVERITY_WARNING,
     "on TARGET, TIMER counts {sixtieths of a second|seconds}"},
    {signed_radix, NULL, is_high_radix, SEVERITY_NOTE, "on TARGET, this constant is {negative|positive}",
     "As an address it is the same."},
    {screen_modes, sets_missing_mode, NULL, SEVERITY_ERROR, "TARGET lacks this screen mode"},
};

static const char *fill_in(const Port *port, const Trait *trait, const char *pattern) {
    g_autoptr(GRegex) choice = g_regex_new("\\{(.*?)\\|(.*?)\\}", 0, 0, NULL);
    g_autofree char *chosen =
        g_regex_replace(choice, pattern, -1, 0, trait->value(port->target) ? "\\1" : "\\2", 0, NULL);
    GString *text = g_string_new(chosen);
    g_string_replace(text, "HOME", port->source->machine, 0);
    g_string_replace(text, "TARGET", port->target->machine, 0);
    return phrase_take(port->analysis, g_string_free(text, FALSE));
}

typedef struct {
    const TraitContext *context;
    const Trait *trait;
    const Span *found;
} DependenceSearch;

static void visit(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted, void *data) {
    DependenceSearch *search = data;
    if (!search->found && search->trait->in_expression(search->context, expr))
        search->found = &expr->span;
}

// The part of the context's statement that depends on the trait, or NULL.
static const Span *find_dependence(const TraitContext *context, const Trait *trait) {
    if (trait->in_statement)
        return trait->in_statement(context) ? &context->statement->span : NULL;
    DependenceSearch search = {context, trait};
    stmt_visit_all(context->statement, visit, &search);
    return search.found;
}

static void check_trait(const Port *port, TraitContext context, const Trait *trait) {
    g_autofree bool *fractional = g_new0(bool, context.variables->count);
    context.fractional = fractional;
    const char *message = fill_in(port, trait, trait->message);
    const char *advice = trait->advice ? fill_in(port, trait, trait->advice) : NULL;
    for (StatementId id = 0; id < context.program->statement_count; id++) {
        context.statement = &context.program->statements[id];
        while (context.memory < memory_end(&context) && context.memory->statement < id)
            context.memory++;
        const Span *span = find_dependence(&context, trait);
        Finding *finding =
            span ? report(port->analysis, RULE_PORTABILITY, trait->severity, id, *span, "%s", message) : NULL;
        if (finding && advice)
            finding_explain(finding, "%s", advice);
        if (finding && (trait->in_statement == writes_hardware || trait->in_expression == reads_hardware))
            explain_address(&context, finding);
        track_fractions(context.variables, fractional, id);
    }
}

static int count_columns(const Dialect *dialect) {
    g_autoptr(Hardware) devices = hardware_new(hardware_class_of(dialect), dialect);
    return hardware_screen(devices).columns;
}

void check_traits(const Port *port) {
    const Variables *variables = analysis_variables(port->analysis);

    TraitContext context = {port->source,
                            port->target,
                            port->analysis->program,
                            variables,
                            .source_columns = count_columns(port->source),
                            .target_columns = count_columns(port->target),
                            .memory = (const MemoryAccess *)variables->memory->data};
    for (guint i = 0; i < G_N_ELEMENTS(traits); i++) {
        if (traits[i].value(port->source) != traits[i].value(port->target))
            check_trait(port, context, &traits[i]);
    }
}
