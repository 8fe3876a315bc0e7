// The faults that the machine itself is asked about: the start of a real run, and literal DRAW and PLAY
// strings. The start-up run comes last, and adds what no other check has found.
#include <string.h>

#include "analyzer/core/cost.h"
#include "analyzer/core/failures.h"
#include "analyzer/rules/checks.h"
#include "grammars/dialect/keywords.h"
#include "grammars/families/families.h"
#include "interp/state/inspect.h"

// Enough for a listing to fill its arrays. The clock bounds slow statements, such as PAINT.
enum {
    STARTUP_STEPS = 20000,
    STARTUP_COST = 20 * 1000 * 1000,
    SLICE = 50,
    POLLS_BEFORE_KEY = 20,
    MOST_SLICES_IN_CODE = 2,
    MOST_MACROS = 200
};
static const gint64 STARTUP_MICROSECONDS = (gint64)60 * G_USEC_PER_SEC;

// A title screen waits for one of these. A game may too, and then gets a very short session.
static const Key TITLE_KEYS[] = {' ', '\r', ' ', '\r', ' ', '\r'};

typedef struct {
    Machine *machine;
    guint presses;
    guint slices_in_code; // in a row
    guint64 polls_at_last_press;
} StartupRun;

static void startup_run_clear(StartupRun *run) {
    machine_free(run->machine);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(StartupRun, startup_run_clear)

static void press_if_awaited(StartupRun *run) {
    guint64 polls = machine_keys_missed(run->machine);
    if (polls <= run->polls_at_last_press + POLLS_BEFORE_KEY || run->presses == G_N_ELEMENTS(TITLE_KEYS))
        return;
    run->polls_at_last_press = polls;
    machine_script_key(run->machine, TITLE_KEYS[run->presses++]);
}

// A game in machine code would use up the clock, slowly, and show nothing about the listing.
static bool stays_in_machine_code(StartupRun *run) {
    Location at = machine_location(run->machine);
    bool is_in_code = at.statement < at.program->statement_count &&
                      stmt_is_command(&at.program->statements[at.statement], COMMAND_EXEC);
    run->slices_in_code = is_in_code ? run->slices_in_code + 1 : 0;
    return run->slices_in_code > MOST_SLICES_IN_CODE;
}

static guint count_affordable_steps(const Program *program, guint scale) {
    g_autofree guint *costs = statement_costs(program);
    guint highest = 1;
    for (StatementId id = 0; id < program->statement_count; id++)
        highest = MAX(highest, costs[id]);
    return MIN(STARTUP_STEPS * scale, STARTUP_COST / highest);
}

static StartupRun run_briefly(const Program *program, guint scale, const Observer *observer) {
    guint steps = count_affordable_steps(program, scale);
    StartupRun run = {machine_new((Program *)program, 0)};
    while (machine_steps(run.machine) < steps && machine_clock(run.machine) < STARTUP_MICROSECONDS * scale &&
           machine_run(run.machine, SLICE, observer) == MACHINE_READY && !stays_in_machine_code(&run))
        press_if_awaited(&run);
    return run;
}

Machine *run_from_cold(const Program *program, guint scale, const Observer *observer) {
    return run_briefly(program, scale, observer).machine;
}

// The stack fills up far from the leak.
static bool is_reported(const Analysis *analysis, StatementId id, Rule rule) {
    for (guint i = 0; i < analysis->findings->len && rule == RULE_STACK_LEAK; i++) {
        const Finding *finding = analysis->findings->pdata[i];
        if (finding->rule == rule && finding->severity > SEVERITY_NOTE)
            return true;
    }
    return rule != RULE_STACK_LEAK && is_fault_reported(analysis, id);
}

// A FOR may also run out of room for its variable.
static bool fills_stack(const Analysis *analysis, const Machine *machine) {
    StackSize stack = analysis->dialect->runtime->stack;
    guint depth = 0;
    machine_frames(machine, &depth);
    return stack.room && depth >= stack.room / stack.per_loop &&
           failure_rule(analysis->program, machine_failure(machine), machine_location(machine).statement) ==
               RULE_STACK_LEAK;
}

void check_startup_run(Analysis *analysis) {
    if (analysis_variables(analysis)->is_fragment)
        return;
    g_auto(StartupRun) run = run_briefly(analysis->program, 1, NULL);
    const Failure *failure = machine_failure(run.machine);
    Location location = machine_location(run.machine);
    if (!failure || location.program != analysis->program ||
        location.statement >= analysis->program->statement_count)
        return;
    Rule rule = fills_stack(analysis, run.machine) ? RULE_STACK_LEAK : error_rule(failure->error);
    if (!(rule_bit(rule) & RUN_TIME_RULES) || is_reported(analysis, location.statement, rule))
        return;
    Finding *finding = report(analysis, rule, SEVERITY_WARNING, location.statement, failure->span, "%s",
                              failure->explanation);
    finding_explain(finding, "From a cold start, %s stops here with %s %s.", analysis->dialect->machine,
                    phrase_error(analysis, failure->error),
                    run.presses ? "if Space and Enter are pressed in turn when it waits for a key"
                                : "before it has asked for anything");
    if (*failure->values)
        finding_explain(finding, "At that moment %s.", failure->values);
    if (rule == RULE_OUT_OF_DATA)
        explain_data_count(analysis, finding);
    else if (rule == RULE_STACK_LEAK)
        explain_stack_size(analysis, finding);
}

// A string that names variables can't be tried alone.
static bool is_plain_macro(const Expr *argument) {
    if (!argument || argument->kind != EXPR_STRING)
        return false;
    for (guint i = 0; i < argument->string.length; i++) {
        if (strchr("=Xx\r\n", argument->string.bytes[i]))
            return false;
    }
    return true;
}

static void try_macro(Analysis *analysis, StatementId id, const Expr *macro, GraphicsMode mode) {
    const Stmt *statement = statement_at(analysis, id);
    g_autofree char *setup =
        statement->keyword != KW_DRAW
            ? g_strdup(analysis->dialect->has_sound_switches ? "SOUND ON" : "")
            : g_strdup_printf("%sSCREEN %d", analysis->dialect->clear_sizes_video ? "CLEAR ,,,32768:" : "",
                              mode.number);
    g_autofree char *text =
        g_strdup_printf("1 :%s\n2 %s\"%.*s\"\n", setup, keyword_spelling(statement->keyword),
                        (int)macro->string.length, macro->string.bytes);
    g_autoptr(Program) program = program_parse_text(text, analysis->dialect);
    g_auto(StartupRun) run = run_briefly(program, 1, NULL);
    const Failure *failure = machine_failure(run.machine);
    if (!failure || failure->line != 2 || failure->error != ERR_ILLEGAL_FUNCTION_CALL)
        return;
    Finding *finding = report(analysis, RULE_ILLEGAL_ARGUMENT, SEVERITY_ERROR, id, macro->span,
                              "%s can't follow this string", keyword_spelling(statement->keyword));
    finding_explain(finding, "It has a letter that is no command, or a number out of range.");
    explain_stop(analysis, finding, failure->error);
}

void check_macros(Analysis *analysis) {
    GraphicsMode mode = only_graphics_mode(analysis);
    guint tried = 0;
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        const Stmt *statement = statement_at(analysis, id);
        if (statement->kind != STMT_COMMAND ||
            (statement->keyword != KW_PLAY && !(statement->keyword == KW_DRAW && mode.number)))
            continue;
        for (guint i = 0; i < statement->command.arguments.count; i++) {
            if (is_plain_macro(statement->command.arguments.items[i]) &&
                analysis_may_try(analysis, SKIP_MACROS, &tried, MOST_MACROS))
                try_macro(analysis, id, statement->command.arguments.items[i], mode);
        }
    }
}
