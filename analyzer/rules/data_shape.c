// data-shape, and out-of-data where a run shows it: DATA that is not what its READs expect.
//
// The listing is run, past its first questions, to see which READ takes which item. If that goes wrong, the
// likeliest suspect among the rows that were read gets the blame. If not, a suspect is reported only when it
// stands out by far, or when a READ ends an item away from the end of a row.
#include "analyzer/core/failures.h"
#include "analyzer/rules/checks.h"
#include "analyzer/rules/data.h"
#include "interp/state/inspect.h"

// In the odds of a DataSuspect.
static const double ODDS_ALONE = 7.5;
static const double ODDS_FOR_SYMPTOM = 5;
static const double LEAST_AFTER_FAILURE = -3;
static const double LEAST_ODDS = 1;
static const double CLEAR_MARGIN = 1.5;

// What a READ statement has taken, by the items' numbers in the whole DATA.
typedef struct {
    guint first, end;
    bool is_steady; // each pass went on from the one before
} Taken;

typedef struct {
    Analysis *analysis;
    guint total;
    GArray *suspects;
    guint *items_before; // for each statement, and one more
    Taken *taken;        // for each statement
    guint *loop_starts;  // for each FOR, the next item when it last began
    StatementId *reader; // for each DATA statement, one more than the first READ that took from it
    guint next;          // item, after the last READ
    guint streak_start;  // the item that the last RESTORE led to
    ColdRun run;
} DataCheck;

static void data_check_clear(DataCheck *check) {
    g_array_unref(check->suspects);
    g_free(check->items_before);
    g_free(check->taken);
    g_free(check->loop_starts);
    g_free(check->reader);
    cold_run_clear(&check->run);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DataCheck, data_check_clear)

// The run

static guint next_item(const DataCheck *check, const Machine *machine) {
    DataPointer pointer = machine_data_pointer(machine);
    return check->items_before[pointer.statement] + pointer.item;
}

// The DATA statement that holds an item.
static StatementId row_of(const DataCheck *check, guint item) {
    StatementId low = 0;
    for (StatementId high = check->analysis->program->statement_count; low + 1 < high;) {
        StatementId middle = (low + high) / 2;
        *(check->items_before[middle] <= item ? &low : &high) = middle;
    }
    return low;
}

static bool watch(void *context, Machine *machine, StatementId id) {
    DataCheck *check = context;
    const Program *program = check->analysis->program;
    if (id >= program->statement_count || machine_location(machine).program != program)
        return false;
    const Stmt *statement = &program->statements[id];
    if (statement->kind == STMT_FOR)
        check->loop_starts[id] = check->next;
    if (statement->kind != STMT_READ)
        return false;
    guint item = next_item(check, machine);
    Taken *taken = &check->taken[id];
    if (item != check->next)
        check->streak_start = item;
    if (!taken->end)
        *taken = (Taken){item, item, true};
    taken->is_steady &= item == taken->end;
    check->next = taken->end = item + statement->variables.count;
    for (guint i = item; i < MIN(check->next, check->total); i++) {
        StatementId *reader = &check->reader[row_of(check, i)];
        *reader = *reader ?: id + 1;
    }
    return false;
}

static const Failure *data_failure(const DataCheck *check) {
    const Failure *failure = machine_failure(check->run.machine);
    Location at = machine_location(check->run.machine);
    return failure && failure->error && at.program == check->analysis->program &&
                   at.statement < at.program->statement_count
               ? failure
               : NULL;
}

static bool fails_in_read(const DataCheck *check) {
    return data_failure(check) &&
           statement_at(check->analysis, machine_location(check->run.machine).statement)->kind == STMT_READ;
}

// Watching is slow, and most listings have nothing to watch for.
static void run_reads(DataCheck *check) {
    const Program *program = check->analysis->program;
    if (!check->suspects->len) {
        check->run = run_through_data(program, NULL);
        if (!fails_in_read(check))
            return;
        cold_run_clear(&check->run);
    }
    Observer observer = {.arrived = watch, .context = check};
    g_autoptr(Machine) start = machine_new((Program *)program, 0);
    watch(check, start, 0);
    check->run = run_through_data(program, &observer);
}

// Suspects

// The run may have been cut short in the middle of the READ's loop.
static bool has_finished(const DataCheck *check, StatementId read) {
    return check->taken[read].end < check->next || check->run.has_idled ||
           machine_status(check->run.machine) == MACHINE_ENDED;
}

// +1 if the READ that takes the row ends as the slip would make it, -1 if it ends with a row, otherwise 0.
static int judge_by_reader(const DataCheck *check, const DataSuspect *suspect) {
    int shift = data_slip_shift(suspect->kind);
    const Taken *taken = check->reader[suspect->row] ? &check->taken[check->reader[suspect->row] - 1] : NULL;
    if (!shift || !taken || !taken->is_steady || taken->end > check->total ||
        taken->end + 1 < check->items_before[suspect->row + 1] ||
        !has_finished(check, check->reader[suspect->row] - 1) ||
        reads_to_end_mark(check->analysis, check->reader[suspect->row] - 1))
        return 0;
    guint end = taken->end;
    if (end == check->total || check->items_before[row_of(check, end)] == end)
        return -1;
    bool starts_with_row = check->items_before[row_of(check, taken->first)] == taken->first;
    end += shift;
    return starts_with_row && (end == check->total || check->items_before[row_of(check, end)] == end);
}

static const DataItem *item_of(const DataCheck *check, const DataSuspect *suspect) {
    return &statement_at(check->analysis, suspect->row)->data.items[suspect->item];
}

static Place place_of_suspect(const DataCheck *check, const DataSuspect *suspect) {
    Place place = place_of(check->analysis, suspect->row);
    if (suspect->kind == DATA_SLIP_EXTRA_COMMA)
        place.span = suspect->edit;
    else if (suspect->kind != DATA_SLIP_SHORT_ROW && suspect->kind != DATA_SLIP_LONG_ROW)
        place.span = item_of(check, suspect)->span;
    return place;
}

static const char *phrase_length(const DataCheck *check, const DataSuspect *suspect) {
    guint count = statement_at(check->analysis, suspect->row)->data.count;
    return phrase_take(check->analysis, g_strdup_printf("has %u item%s, and its neighbours have %u", count,
                                                        plural(count), suspect->usual_count));
}

static const char *phrase_suspect(const DataCheck *check, const DataSuspect *suspect) {
    Analysis *analysis = check->analysis;
    const char *item = phrase_quote(analysis, item_of(check, suspect)->span);
    char *text = NULL;
    switch (suspect->kind) {
    case DATA_SLIP_LOST_COMMA:
        text = g_strdup_printf("`%s` looks like two items without their comma", item);
        break;
    case DATA_SLIP_WRONG_COMMA:
        text = g_strdup_printf("`%s` looks like two items, with `%s` for the comma", item,
                               phrase_quote(analysis, suspect->edit));
        break;
    case DATA_SLIP_EXTRA_COMMA: text = g_strdup("a spare comma makes an empty item"); break;
    case DATA_SLIP_LOST_QUOTE: text = g_strdup_printf("`%s` has no opening quote", item); break;
    case DATA_SLIP_LETTER: text = g_strdup_printf("`%s` has a letter, among numbers", item); break;
    case DATA_SLIP_OUTLIER:
        text = g_strdup_printf("`%s` is far outside its column, which is otherwise %g to %g", item,
                               suspect->low, suspect->high);
        break;
    default: text = g_strconcat("this row ", phrase_length(check, suspect), NULL); break;
    }
    return phrase_take(analysis, text);
}

static void offer_edit(const DataCheck *check, const DataSuspect *suspect, bool is_clear, Finding *finding) {
    if (suspect->usual_count && suspect->has_edit)
        finding_explain(finding, "The row %s.", phrase_length(check, suspect));
    if (suspect->has_edit)
        (is_clear && suspect->is_clear ? finding_offer : finding_offer_alternative)(
            finding, (Fix){suspect->edit, g_strdup(suspect->text)});
}

// Points a finding at the likeliest suspect among these items, or at two that are close, and drops those from
// the list. Returns whether there was one.
static bool blame(DataCheck *check, Finding *finding, guint first, guint end, bool (*fits)(DataSlipKind kind),
                  double least_odds) {
    DataSuspect best[2] = {{.odds = -INFINITY}, {.odds = -INFINITY}};
    g_autoptr(GArray) suspects = find_data_suspects(check->analysis->program, least_odds);
    for (guint i = 0; i < suspects->len; i++) {
        DataSuspect suspect = g_array_index(suspects, DataSuspect, i);
        suspect.odds += judge_by_reader(check, &suspect) * ODDS_FOR_SYMPTOM / 2;
        if (check->items_before[suspect.row + 1] <= first ||
            check->items_before[suspect.row] + suspect.item >= end || !fits(suspect.kind) ||
            suspect.odds < least_odds)
            continue;
        if (suspect.odds > best[1].odds)
            best[1] = suspect;
        if (suspect.odds > best[0].odds) {
            best[1] = best[0];
            best[0] = suspect;
        }
    }
    bool is_clear = !(best[0].odds - best[1].odds < CLEAR_MARGIN);
    for (guint i = 0; i < 2U - is_clear && isfinite(best[i].odds); i++) {
        finding_relate(finding, place_of_suspect(check, &best[i]), "%s line %u, %s.",
                       i                                               ? "Or on"
                       : best[i].odds < LEAST_ODDS && best[i].has_edit ? "Perhaps on"
                                                                       : "On",
                       line_of(check->analysis, best[i].row), phrase_suspect(check, &best[i]));
        offer_edit(check, &best[i], is_clear && best[i].odds > -1, finding);
        for (guint k = check->suspects->len; k-- > 0;) {
            if (g_array_index(check->suspects, DataSuspect, k).row == best[i].row)
                g_array_remove_index(check->suspects, k);
        }
    }
    return isfinite(best[0].odds);
}

static bool loses_item(DataSlipKind kind) {
    return data_slip_shift(kind) < 0;
}

static bool spoils_read(DataSlipKind kind) {
    return kind != DATA_SLIP_OUTLIER && kind != DATA_SLIP_LOST_QUOTE;
}

static bool spoils_value(DataSlipKind kind) {
    return kind != DATA_SLIP_LOST_QUOTE && kind != DATA_SLIP_LETTER;
}

// Failures

// Takes the place of a finding that only foresaw the same fault.
static void withdraw_findings(Analysis *analysis, StatementId id, Rule rule) {
    for (guint i = analysis->findings->len; i-- > 0;) {
        Finding *finding = analysis->findings->pdata[i];
        if (finding->statement == id && finding->rule == rule)
            finding_free(g_ptr_array_remove_index(analysis->findings, i));
    }
}

static bool has_finding(const Analysis *analysis, Rule rule) {
    for (guint i = 0; i < analysis->findings->len; i++) {
        if (((const Finding *)analysis->findings->pdata[i])->rule == rule)
            return true;
    }
    return false;
}

// The outermost open loop around the READ whose passes the text fixes, or NO_STATEMENT.
static StatementId find_counted_loop(const DataCheck *check, StatementId read) {
    guint depth = 0;
    const Frame *frames = machine_frames(check->run.machine, &depth);
    StatementId loop = NO_STATEMENT;
    for (; depth > 0 && frames[depth - 1].kind == FRAME_FOR; depth--) {
        StatementId id = frames[depth - 1].opener;
        if (id >= read || statement_at(check->analysis, id)->kind != STMT_FOR ||
            statement_at(check->analysis, id)->loop.partner < read ||
            isnan(count_loop_reads(check->analysis, id)))
            break;
        loop = id;
    }
    return loop;
}

static void report_shortage(DataCheck *check, StatementId read) {
    Analysis *analysis = check->analysis;
    StatementId loop = find_counted_loop(check, read);
    guint start = loop == NO_STATEMENT ? 0 : MAX(check->loop_starts[loop], check->streak_start);
    double wanted = loop == NO_STATEMENT ? 0 : count_loop_reads(analysis, loop);
    guint left = check->total - MIN(start, check->total);
    // The other checks of out-of-data say why a READ comes round again.
    if (has_finding(analysis, RULE_OUT_OF_DATA) && (wanted <= left || left == 0))
        return;
    withdraw_findings(analysis, read, RULE_OUT_OF_DATA);
    Finding *finding = wanted > left ? report_statement(analysis, RULE_OUT_OF_DATA, SEVERITY_WARNING, read,
                                                        "the loop reads %.0f items, and DATA has %u%s",
                                                        wanted, left, start ? " left" : "")
                                     : report_statement(analysis, RULE_OUT_OF_DATA, SEVERITY_WARNING, read,
                                                        "this reads item %u, and DATA has %u",
                                                        check->total + 1, check->total);
    explain_cold_run(analysis, finding, &check->run);
    blame(check, finding, check->streak_start, check->total, loses_item,
          wanted == left + 1 ? LEAST_AFTER_FAILURE : LEAST_ODDS);
}

static void report_wrong_type(DataCheck *check, StatementId read, const Failure *failure) {
    Analysis *analysis = check->analysis;
    DataPointer pointer = machine_data_pointer(check->run.machine);
    if (pointer.statement == analysis->program->statement_count)
        return;
    const DataItem *item = &statement_at(analysis, pointer.statement)->data.items[pointer.item];
    if (item->malformed || failure->line != line_of(analysis, pointer.statement))
        return;
    Finding *finding = report(analysis, RULE_DATA_SHAPE, SEVERITY_WARNING, pointer.statement, item->span,
                              "READ wants a number here, and finds `%s`", phrase_quote(analysis, item->span));
    relate_line(analysis, finding, read, "Line %u reads it: `%s`.",
                phrase_quote(analysis, statement_at(analysis, read)->span));
    explain_cold_run(analysis, finding, &check->run);
    blame(check, finding, check->streak_start, next_item(check, check->run.machine) + 1, spoils_read,
          LEAST_AFTER_FAILURE / 2);
}

static bool follows_read(const Analysis *analysis, StatementId id) {
    enum {
        NEARBY = 8
    };
    for (StatementId before = id - MIN(id, NEARBY); before <= id; before++) {
        if (statement_at(analysis, before)->kind == STMT_READ)
            return true;
    }
    return false;
}

// A value that has just been read is too large for a POKE or a subscript.
static void report_bad_value(DataCheck *check, StatementId id, const Failure *failure) {
    Analysis *analysis = check->analysis;
    Rule rule = error_rule(failure->error);
    if ((rule != RULE_ILLEGAL_ARGUMENT && rule != RULE_SUBSCRIPT) || !follows_read(analysis, id))
        return;
    Finding *finding = finding_new(rule, SEVERITY_WARNING, (Place){line_of(analysis, id), failure->span},
                                   g_strdup(failure->explanation));
    finding->statement = id;
    explain_cold_run(analysis, finding, &check->run);
    guint last = MIN(check->next, check->total);
    if (!last || !blame(check, finding, check->items_before[row_of(check, last - 1)], last, spoils_value,
                        LEAST_ODDS)) {
        finding_free(finding);
        return;
    }
    withdraw_findings(analysis, id, rule);
    g_ptr_array_add(analysis->findings, finding);
}

static void check_failure(DataCheck *check) {
    const Failure *failure = data_failure(check);
    StatementId id = machine_location(check->run.machine).statement;
    if (failure && failure->error == ERR_OUT_OF_DATA && check->total)
        report_shortage(check, id);
    else if (fails_in_read(check) && failure->error == ERR_SYNTAX)
        report_wrong_type(check, id, failure);
    else if (failure)
        report_bad_value(check, id, failure);
}

// Where the run does not get to the READs, the text may still count them.
static void check_count(DataCheck *check) {
    Analysis *analysis = check->analysis;
    if (has_finding(analysis, RULE_OUT_OF_DATA) || has_finding(analysis, RULE_DATA_SHAPE) || !check->total)
        return;
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        double wanted = statement_at(analysis, id)->kind == STMT_FOR ? count_loop_reads(analysis, id) : 0;
        if (!(wanted > check->total))
            continue;
        StatementId read = id;
        while (statement_at(analysis, read)->kind != STMT_READ)
            read++;
        Finding *finding =
            report_statement(analysis, RULE_OUT_OF_DATA, SEVERITY_WARNING, read,
                             "the loop reads %.0f items, and DATA has %u", wanted, check->total);
        blame(check, explain_stop(analysis, finding, ERR_OUT_OF_DATA), 0, check->total, loses_item,
              wanted == check->total + 1 ? LEAST_AFTER_FAILURE : LEAST_ODDS);
        return;
    }
}

// Suspects that no failure has explained

typedef struct {
    int support;      // +1 for the slip, -1 against it, or 0
    StatementId read; // or the FOR that says so; NO_STATEMENT for all the READs together
    double wanted;
    guint found;
} Verdict;

// The items of the DATA lines that adjoin a row.
static guint count_block(const DataCheck *check, StatementId row) {
    const Program *program = check->analysis->program;
    guint first = program->statements[row].line;
    guint end = first + 1;
    while (first > 0 && program->statements[program->lines[first - 1].first].kind == STMT_DATA)
        first--;
    while (end < program->line_count && program->statements[program->lines[end].first].kind == STMT_DATA)
        end++;
    return check->items_before[program->lines[end - 1].end] -
           check->items_before[program->lines[first].first];
}

// A loop that the run did not get to may be meant for just this table.
static Verdict judge_by_loops(const DataCheck *check, const DataSuspect *suspect) {
    Analysis *analysis = check->analysis;
    guint size = count_block(check, suspect->row);
    Verdict verdict = {0};
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        double wanted =
            statement_at(analysis, id)->kind == STMT_FOR ? count_most_loop_reads(analysis, id) : 0;
        if (wanted == size)
            return (Verdict){-1};
        if (wanted > 2 && wanted + data_slip_shift(suspect->kind) == size)
            verdict = (Verdict){1, id, wanted, size};
    }
    return verdict;
}

static Verdict judge(const DataCheck *check, const DataSuspect *suspect, double wanted) {
    int shift = data_slip_shift(suspect->kind);
    if (!shift)
        return (Verdict){0};
    if (wanted + shift == check->total || wanted == check->total)
        return (Verdict){wanted == check->total ? -1 : 1, NO_STATEMENT, wanted, check->total};
    int support = judge_by_reader(check, suspect);
    return support ? (Verdict){support, check->reader[suspect->row] - 1} : judge_by_loops(check, suspect);
}

static void explain_verdict(Analysis *analysis, Verdict verdict, int shift, Finding *finding) {
    if (verdict.read == NO_STATEMENT)
        finding_explain(finding, "The listing reads %.0f items, and DATA has %u.", verdict.wanted,
                        verdict.found);
    else if (verdict.found)
        relate_line(analysis, finding, verdict.read,
                    "The loop on line %u reads %.0f items, and this DATA has %u.", verdict.wanted,
                    verdict.found);
    else
        relate_line(analysis, finding, verdict.read, "The READ on line %u ends one item %s the end of a row.",
                    shift < 0 ? "past" : "before");
}

static void check_suspects(DataCheck *check) {
    enum {
        MOST_SUSPECTS = 50
    };
    Analysis *analysis = check->analysis;
    double wanted = check->suspects->len ? count_reads(analysis).wanted : NAN;
    for (guint i = 0; i < check->suspects->len; i++) {
        const DataSuspect *suspect = &g_array_index(check->suspects, DataSuspect, i);
        Verdict verdict = i < MOST_SUSPECTS ? judge(check, suspect, wanted) : (Verdict){0};
        // Many odd rows are the listing's way, as where each table ends with its checksum.
        bool is_slip =
            suspect->odds + verdict.support * ODDS_FOR_SYMPTOM >= ODDS_ALONE + log(check->suspects->len);
        if (!is_slip && suspect->kind != DATA_SLIP_OUTLIER)
            continue;
        Finding *finding =
            report(analysis, RULE_DATA_SHAPE, is_slip ? SEVERITY_WARNING : SEVERITY_NOTE, suspect->row,
                   place_of_suspect(check, suspect).span, "%s", phrase_suspect(check, suspect));
        offer_edit(check, suspect, true, finding);
        if (verdict.support > 0)
            explain_verdict(analysis, verdict, data_slip_shift(suspect->kind), finding);
    }
}

void check_data_shape(Analysis *analysis) {
    const Program *program = analysis->program;
    bool reads = false;
    for (StatementId id = 0; id < program->statement_count && !reads; id++)
        reads = program->statements[id].kind == STMT_READ && graph_reaches(analysis_graph(analysis), id);
    if (!reads && !count_data_items(program))
        return;
    guint count = program->statement_count + 1;
    g_auto(DataCheck) check = {analysis,
                               0,
                               find_data_suspects(program, ODDS_ALONE - ODDS_FOR_SYMPTOM),
                               g_new0(guint, count),
                               g_new0(Taken, count),
                               g_new0(guint, count),
                               g_new0(StatementId, count)};
    for (StatementId id = 0; id < program->statement_count; id++)
        check.items_before[id + 1] =
            check.items_before[id] +
            (program->statements[id].kind == STMT_DATA ? program->statements[id].data.count : 0);
    check.total = check.items_before[program->statement_count];
    analysis->skipped[SKIP_DATA_ROWS] = check.total > MOST_COMPARED_ITEMS;
    // DATA that nothing here reads is for another program.
    if (reads)
        run_reads(&check);
    if (reads && !analysis_variables(analysis)->is_fragment)
        check_failure(&check);
    if (!analysis_graph(analysis)->traps_errors)
        check_count(&check);
    check_suspects(&check);
}
