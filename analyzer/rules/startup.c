// The faults that the machine itself is asked about: the start of a real run, and literal DRAW and PLAY
// strings. The start-up run comes last, and adds what no other check has found.
#include <string.h>

#include "analyzer/core/cost.h"
#include "analyzer/core/failures.h"
#include "analyzer/rules/checks.h"
#include "grammars/dialect/keywords.h"
#include "grammars/dialect/lexicon.h"
#include "grammars/families/families.h"
#include "interp/state/inspect.h"
#include "interp/state/processor.h"

// Enough for a listing to fill its arrays. The clock bounds slow statements, such as PAINT.
enum {
    STARTUP_STEPS = 20000,
    STARTUP_COST = 20 * 1000 * 1000,
    SLICE = 50,
    TITLE_KEYS = 6, // of KEYS
    DATA_STEPS = 300000,
    IDLE_STEPS = 30000, // without a READ
    STEPS_AFTER_DATA = 1000,
    POLLS_BEFORE_KEY = 20,
    MOST_SLICES_IN_CODE = 2,
    STATEMENTS_AFTER_READ = 8,
    MOST_MACROS = 200
};
static const gint64 STARTUP_MICROSECONDS = (gint64)60 * G_USEC_PER_SEC;

// A title screen waits for one of these. A game may too, and then gets a very short session.
static const Key KEYS[] = {' ', '\r', ' ', '\r', ' ', '\r', 'N', '1', 'Y', ' ', '\r', 'N', '1'};

// For a run that goes on to the READs. One that a question refuses is followed by the next.
static const char *const ANSWERS[] = {"1", "N", "2", "NO", "5", "Y", "10", "YES"};

void cold_run_clear(ColdRun *run) {
    g_clear_pointer(&run->machine, machine_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ColdRun, cold_run_clear)

static void press_if_awaited(ColdRun *run, guint most) {
    guint64 polls = machine_keys_missed(run->machine);
    if (polls <= run->polls_at_last_press + POLLS_BEFORE_KEY || run->presses == most)
        return;
    run->polls_at_last_press = polls;
    machine_script_key(run->machine, KEYS[run->presses++]);
}

// A game in machine code would use up the clock, slowly, and show nothing about the listing.
static bool stays_in_machine_code(ColdRun *run) {
    run->slices_in_code += machine_in_machine_code(run->machine);
    return run->slices_in_code > MOST_SLICES_IN_CODE;
}

static guint count_affordable_steps(const Program *program, guint wanted) {
    g_autofree guint *costs = statement_costs(program);
    guint highest = 1;
    for (StatementId id = 0; id < program->statement_count; id++)
        highest = MAX(highest, costs[id]);
    return MIN(wanted, STARTUP_COST / highest);
}

static ColdRun run_briefly(const Program *program, guint scale, const Observer *observer) {
    guint steps = count_affordable_steps(program, STARTUP_STEPS * scale);
    ColdRun run = {machine_new((Program *)program, 0)};
    while (machine_steps(run.machine) < steps && machine_clock(run.machine) < STARTUP_MICROSECONDS * scale &&
           machine_run(run.machine, SLICE, observer) == MACHINE_READY && !stays_in_machine_code(&run))
        press_if_awaited(&run, TITLE_KEYS);
    return run;
}

Machine *run_from_cold(const Program *program, guint scale, const Observer *observer) {
    return run_briefly(program, scale, observer).machine;
}

static bool answer_if_asked(ColdRun *run, MachineStatus status) {
    if (status == MACHINE_WANTS_KEY && run->presses < G_N_ELEMENTS(KEYS)) {
        machine_script_key(run->machine, KEYS[run->presses++]);
    } else if (status == MACHINE_WANTS_ANSWER && run->answers < G_N_ELEMENTS(ANSWERS)) {
        const char *answer = ANSWERS[run->answers++];
        machine_answer(run->machine, (Text){answer, strlen(answer)});
    } else {
        return status == MACHINE_READY;
    }
    return true;
}

ColdRun run_through_data(const Program *program, const Observer *observer) {
    guint steps = count_affordable_steps(program, DATA_STEPS);
    ColdRun run = {machine_new((Program *)program, 0)};
    DataPointer last = {NO_STATEMENT};
    guint64 deadline = IDLE_STEPS;
    while (machine_steps(run.machine) < MIN(steps, deadline) &&
           machine_clock(run.machine) < 10 * STARTUP_MICROSECONDS &&
           answer_if_asked(&run, machine_run_between(run.machine, SLICE, 8 * SLICE, observer)) &&
           !stays_in_machine_code(&run)) {
        press_if_awaited(&run, G_N_ELEMENTS(KEYS));
        DataPointer next = machine_data_pointer(run.machine);
        if (next.statement != last.statement || next.item != last.item)
            deadline = machine_steps(run.machine) +
                       (next.statement == program->statement_count ? STEPS_AFTER_DATA : IDLE_STEPS);
        last = next;
    }
    run.has_idled =
        machine_steps(run.machine) >= deadline || machine_status(run.machine) == MACHINE_WANTS_ANSWER;
    return run;
}

static const char *phrase_input(Analysis *analysis, const ColdRun *run) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < run->answers; i++)
        g_string_append_printf(text,
                               i                  ? ", %s"
                               : run->answers > 1 ? "after the answers %s"
                                                  : "after the answer %s",
                               ANSWERS[i]);
    if (run->presses)
        g_string_append_printf(text, "%sif %s are pressed in turn when it waits for a key",
                               text->len ? ", and " : "",
                               run->presses > TITLE_KEYS ? "Space, Enter, N, 1 and Y" : "Space and Enter");
    g_string_append(text, text->len ? "" : "before it has asked for anything");
    return phrase_take(analysis, g_string_free(text, FALSE));
}

void explain_cold_run(Analysis *analysis, Finding *finding, const ColdRun *run) {
    finding_explain(finding, "From a cold start, %s stops here with %s %s.", analysis->dialect->machine,
                    phrase_error(analysis, machine_failure(run->machine)->error),
                    phrase_input(analysis, run));
}

// The stack fills up far from the leak, and one CLEAR mends every lack of string space.
static bool is_reported(const Analysis *analysis, StatementId id, Rule rule) {
    for (guint i = 0; i < analysis->findings->len && (rule == RULE_STACK_LEAK || rule == RULE_STRING_SPACE);
         i++) {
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

// A fault just after a READ is often that of the item.
static void relate_last_item(Analysis *analysis, Finding *finding, const Machine *machine) {
    StatementId id = machine_location(machine).statement;
    bool follows_read = false;
    for (StatementId earlier = id - MIN(id, STATEMENTS_AFTER_READ); earlier <= id; earlier++)
        follows_read |= statement_at(analysis, earlier)->kind == STMT_READ;
    DataPointer last = machine_data_pointer(machine);
    while (last.item == 0 && last.statement > 0) {
        const Stmt *before = statement_at(analysis, --last.statement);
        last.item = before->kind == STMT_DATA ? before->data.count : 0;
    }
    if (!follows_read || last.item == 0)
        return;
    Span item = statement_at(analysis, last.statement)->data.items[last.item - 1].span;
    LineNumber line = line_of(analysis, last.statement);
    finding_relate(finding, (Place){line, item}, "The last item that it read is `%s`, on line %u.",
                   phrase_quote(analysis, item), line);
}

void check_startup_run(Analysis *analysis) {
    if (analysis_variables(analysis)->is_fragment)
        return;
    g_auto(ColdRun) run = run_briefly(analysis->program, 1, NULL);
    const Failure *failure = machine_failure(run.machine);
    Location location = machine_location(run.machine);
    if (!failure || location.program != analysis->program ||
        location.statement >= analysis->program->statement_count)
        return;
    Rule rule = fills_stack(analysis, run.machine) ? RULE_STACK_LEAK : error_rule(failure->error);
    if (!(rule_bit(rule) & RUN_TIME_RULES) || rule == RULE_OUT_OF_DATA ||
        is_reported(analysis, location.statement, rule))
        return;
    Finding *finding = report(analysis, rule, SEVERITY_WARNING, location.statement, failure->span, "%s",
                              failure->explanation);
    explain_cold_run(analysis, finding, &run);
    if (*failure->values)
        finding_explain(finding, "At that moment %s.", failure->values);
    if (rule == RULE_SUBSCRIPT || rule == RULE_ILLEGAL_ARGUMENT)
        relate_last_item(analysis, finding, run.machine);
    if (rule == RULE_STRING_SPACE)
        explain_string_space(analysis, finding);
    if (rule == RULE_STACK_LEAK)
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
        statement->keyword != KW_DRAW || !mode.number
            ? g_strdup(analysis->dialect->has_sound_switches ? "SOUND ON" : "")
            : g_strdup_printf("%sSCREEN %d", analysis->dialect->clear_sizes_video ? "CLEAR ,,,32768:" : "",
                              mode.number);
    g_autofree char *text =
        g_strdup_printf("1 :%s\n2 %s\"%.*s\"\n", setup, keyword_spelling(statement->keyword),
                        (int)macro->string.length, macro->string.bytes);
    g_autoptr(Program) program = program_parse_text(text, analysis->dialect);
    g_auto(ColdRun) run = run_briefly(program, 1, NULL);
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
            (statement->keyword != KW_PLAY &&
             !(statement->keyword == KW_DRAW &&
               (mode.number || dialect_has_keyword(analysis->dialect, KW_PMODE)))))
            continue;
        for (guint i = 0; i < statement->command.arguments.count; i++) {
            if (is_plain_macro(statement->command.arguments.items[i]) &&
                analysis_may_try(analysis, SKIP_MACROS, &tried, MOST_MACROS))
                try_macro(analysis, id, statement->command.arguments.items[i], mode);
        }
    }
}
