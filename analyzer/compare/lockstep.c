#include "analyzer/compare/lockstep.h"

#include <math.h>

#include "interp/run/history.h"
#include "interp/state/hardware.h"

static const double CROSS_DIALECT_TOLERANCE = 1e-5;

static const Variables *variables_of(const Comparison *comparison, Side side) {
    return comparison->pairing.halves[side].outline->variables;
}

static SlotId slot_of(const Comparison *comparison, Side side, const Machine *machine, VariableId id) {
    const Variable *variable = id != NO_VARIABLE ? &variables_of(comparison, side)->items[id] : NULL;
    return variable && variable->kind != VARIABLE_FUNCTION
               ? machine_find_variable(machine, variable->name, variable->kind == VARIABLE_ARRAY)
               : NO_SLOT;
}

// Which of a program's variables a machine keeps in `slot`, or NO_VARIABLE. It searches them all.
static VariableId variable_in_slot(const Comparison *comparison, Side side, const Machine *machine,
                                   SlotId slot) {
    for (VariableId id = 0; id < variables_of(comparison, side)->count; id++) {
        if (slot_of(comparison, side, machine, id) == slot)
            return id;
    }
    return NO_VARIABLE;
}

// The cell with the same subscripts: a fix often makes an array larger.
static gint32 matching_cell(const ArrayShape *from, gint32 cell, const ArrayShape *to) {
    if (!from || !to || from->rank != to->rank)
        return NO_CELL;
    int subscripts[ARRAY_RANK_LIMIT];
    for (guint i = 0, rest = cell; i < from->rank; rest /= from->extents[i++])
        subscripts[i] = rest % from->extents[i] + from->base;
    return array_shape_cell(to, subscripts);
}

// False if the other machine has no such place.
static bool variable_pairs_find(const Comparison *comparison, Machine *const machines[2], Side side,
                                VariableId variable, gint32 cell, VariablePair *pair) {
    VariableId namesake = comparison->pairing.halves[side].namesakes[variable];
    SlotId own = slot_of(comparison, side, machines[side], variable);
    SlotId other = slot_of(comparison, !side, machines[!side], namesake);
    if (own == NO_SLOT || other == NO_SLOT)
        return false;
    pair->places[side] = (ValuePlace){own, cell};
    if (cell != NO_CELL)
        cell = matching_cell(machine_array_shape(machines[side], own), cell,
                             machine_array_shape(machines[!side], other));
    pair->places[!side] = (ValuePlace){other, cell};
    Value value;
    return machine_get(machines[LEFT], pair->places[LEFT], &value) &&
           machine_get(machines[RIGHT], pair->places[RIGHT], &value);
}

bool variable_pairs_differ(Machine *const machines[2], VariablePair pair) {
    Value left;
    Value right;
    if (!machine_get(machines[LEFT], pair.places[LEFT], &left) ||
        !machine_get(machines[RIGHT], pair.places[RIGHT], &right))
        return false;
    if (left.is_text || right.is_text)
        return !value_equal(left, right);
    if (machine_location(machines[LEFT]).program->dialect->numbers ==
        machine_location(machines[RIGHT]).program->dialect->numbers)
        return number_compare(left.number, right.number) != 0;
    double a = number_to_double(left.number);
    double b = number_to_double(right.number);
    return fabs(a - b) > CROSS_DIALECT_TOLERANCE * MAX(fabs(a), fabs(b));
}

char *variable_pairs_describe(Machine *const machines[2], VariablePair pair, Side side) {
    Value value = value_initial(TYPE_SINGLE);
    machine_get(machines[side], pair.places[side], &value);
    g_autofree char *place = machine_describe_place(machines[side], pair.places[side]);
    g_autofree char *shown = machine_describe_value(machines[side], value);
    return g_strdup_printf("%s = %s", place, shown);
}

GArray *variable_pairs_list(const Comparison *comparison, Machine *const machines[2], guint cell_limit) {
    GArray *list = g_array_new(FALSE, FALSE, sizeof(VariablePair));
    for (VariableId id = 0; id < variables_of(comparison, LEFT)->count; id++) {
        SlotId slot = slot_of(comparison, LEFT, machines[LEFT], id);
        const ArrayShape *shape = slot != NO_SLOT ? machine_array_shape(machines[LEFT], slot) : NULL;
        VariablePair pair;
        if (!shape && variable_pairs_find(comparison, machines, LEFT, id, NO_CELL, &pair))
            g_array_append_val(list, pair);
        for (guint cell = 0, end = list->len + cell_limit;
             shape && cell < shape->cell_count && list->len < end; cell++) {
            if (variable_pairs_find(comparison, machines, LEFT, id, cell, &pair) &&
                variable_pairs_differ(machines, pair))
                g_array_append_val(list, pair);
        }
    }
    return list;
}

GArray *variable_pairs_list_arrays(const Comparison *comparison, Machine *const machines[2]) {
    GArray *list = g_array_new(FALSE, FALSE, sizeof(VariablePair));
    for (VariableId id = 0; id < variables_of(comparison, LEFT)->count; id++) {
        VariablePair pair;
        if (variables_of(comparison, LEFT)->items[id].kind == VARIABLE_ARRAY &&
            variable_pairs_find(comparison, machines, LEFT, id, 0, &pair))
            g_array_append_val(list, pair);
    }
    return list;
}

gint32 variable_pairs_match_cell(Machine *const machines[2], VariablePair arrays, Side side, gint32 cell) {
    return matching_cell(machine_array_shape(machines[side], arrays.places[side].slot), cell,
                         machine_array_shape(machines[!side], arrays.places[!side].slot));
}

// Two machines in step

enum {
    WRITE_LIMIT = 4096,
    DRAIN_STEPS = 1024,
    SHOWN_VALUE_LIMIT = 6,
    PAPER_BYTES = 4096,
};

typedef struct {
    Side side;
    ValuePlace place;
    StatementId statement;
} PendingWrite;

Lockstep *lockstep_new(Comparison *comparison, const Witness *script) {
    Lockstep *lockstep = g_new(Lockstep, 1);
    *lockstep =
        (Lockstep){comparison_ref(comparison),

                   .diff = output_diff_new(), .writes = g_array_new(FALSE, FALSE, sizeof(PendingWrite))};
    FOR_EACH_SIDE(side) {
        lockstep->machines[side] = witness_start(script, comparison->programs[side], comparison->disk);
        machine_insert_disk(lockstep->machines[side], comparison->disk, DISK_FOR_EVERYTHING);
        lockstep->sides[side].settled = hardware_copy(machine_hardware(lockstep->machines[side]));
        lockstep->sides[side].variables = g_array_new(FALSE, TRUE, sizeof(VariableId));
        lockstep->sides[side].paper = g_string_new(NULL);
    }
    return lockstep;
}

Lockstep *lockstep_copy(const Lockstep *lockstep) {
    Lockstep *copy = g_memdup2(lockstep, sizeof *lockstep);
    comparison_ref(copy->comparison);
    copy->diff = output_diff_copy(&lockstep->diff);
    copy->writes = g_array_copy(lockstep->writes);
    FOR_EACH_SIDE(side) {
        copy->machines[side] = machine_copy(lockstep->machines[side]);
        copy->divergence.values[side] = g_strdup(lockstep->divergence.values[side]);
        copy->sides[side].settled = hardware_copy(lockstep->sides[side].settled);
        copy->sides[side].variables = g_array_new(FALSE, TRUE, sizeof(VariableId));
        const GString *paper = lockstep->sides[side].paper;
        copy->sides[side].paper = g_string_new_len(paper->str, (gssize)paper->len);
    }
    return copy;
}

void lockstep_free(Lockstep *lockstep) {
    if (!lockstep)
        return;
    FOR_EACH_SIDE(side) {
        machine_free(lockstep->machines[side]);
        g_free(lockstep->divergence.values[side]);
        hardware_free(lockstep->sides[side].settled);
        g_array_unref(lockstep->sides[side].variables);
        g_string_free(lockstep->sides[side].paper, TRUE);
    }
    output_diff_clear(&lockstep->diff);
    g_array_unref(lockstep->writes);
    comparison_unref(lockstep->comparison);
    g_free(lockstep);
}

static MachineStatus status_of(const Lockstep *lockstep, Side side) {
    return machine_status(lockstep->machines[side]);
}

static bool is_ready(const Lockstep *lockstep, Side side) {
    return status_of(lockstep, side) == MACHINE_READY;
}

bool lockstep_awaits(const Lockstep *lockstep, MachineStatus status) {
    return !is_ready(lockstep, LEFT) && !is_ready(lockstep, RIGHT) &&
           (status_of(lockstep, LEFT) == status || status_of(lockstep, RIGHT) == status);
}

// Whether it is running a program that its listing has loaded.
static bool is_away(const Lockstep *lockstep, Side side) {
    return machine_location(lockstep->machines[side]).program != lockstep->comparison->programs[side];
}

// A side that is away stays at the statement by which it left.
static StatementId position_of(const Lockstep *lockstep, Side side) {
    return is_away(lockstep, side) ? lockstep->sides[side].last
                                   : machine_location(lockstep->machines[side]).statement;
}

const guint *lockstep_costs(const Lockstep *lockstep, Side side) {
    return is_away(lockstep, side) ? NULL : lockstep->comparison->costs[side];
}

// Which side moves

// Two merged programs are different texts, so they are matched by line.
static bool are_level_away(const Lockstep *lockstep) {
    Location left = machine_location(lockstep->machines[LEFT]);
    Location right = machine_location(lockstep->machines[RIGHT]);
    if (left.program == right.program)
        return left.statement == right.statement;
    return left.program->is_merged && right.program->is_merged && location_line(left) == location_line(right);
}

static bool are_level(const Lockstep *lockstep) {
    if (status_of(lockstep, LEFT) != status_of(lockstep, RIGHT) || !is_ready(lockstep, LEFT))
        return status_of(lockstep, LEFT) == status_of(lockstep, RIGHT);
    if (is_away(lockstep, LEFT) || is_away(lockstep, RIGHT))
        return are_level_away(lockstep);
    return comparison_partner(lockstep->comparison, LEFT, position_of(lockstep, LEFT)) ==
           position_of(lockstep, RIGHT);
}

// At a statement that the other lacks, or that it runs at another time.
static bool is_solo(const Lockstep *lockstep, Side side) {
    const Half *half = &lockstep->comparison->pairing.halves[side];
    if (!is_ready(lockstep, side) || is_away(lockstep, side) || are_level(lockstep))
        return false;
    UnitId unit = outline_unit_of(half->outline, position_of(lockstep, side));
    return unit == NO_UNIT || half->partners[unit] == NO_UNIT ||
           unit_statement(half->outline, unit)->kind == STMT_DATA ||
           (half->moved[unit] && !lockstep->sides[side].has_jumped);
}

static bool is_ahead_in_output(const Lockstep *lockstep, Side side) {
    GString *const *texts = lockstep->diff.unmatched;
    if (texts[LEFT]->len > 0 || texts[RIGHT]->len > 0)
        return texts[!side]->len == 0;
    return lockstep->sides[side].has_drawn && !lockstep->sides[!side].has_drawn;
}

static gint64 count_polls(const Machine *machine) {
    return (gint64)machine_keys_missed(machine) - machine_keys_left(machine);
}

static bool is_ahead_in_polls(const Lockstep *lockstep, Side side) {
    return count_polls(lockstep->machines[side]) > count_polls(lockstep->machines[!side]);
}

static bool waits_for_other(const Lockstep *lockstep, Side side) {
    if (!is_ready(lockstep, !side))
        return false;
    if (lockstep->divergence.kind && !lockstep->visible_difference.kind) {
        if (is_ahead_in_output(lockstep, side) || is_ahead_in_output(lockstep, !side))
            return is_ahead_in_output(lockstep, side);
        if (is_ahead_in_polls(lockstep, side) || is_ahead_in_polls(lockstep, !side))
            return is_ahead_in_polls(lockstep, side);
    }
    return !lockstep->divergence.kind && is_solo(lockstep, !side) && !is_solo(lockstep, side);
}

// Where they diverge

static char *describe_reads(const Lockstep *lockstep, Side side, StatementId statement) {
    const Variables *variables = lockstep->comparison->pairing.halves[side].outline->variables;
    g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(g_free);
    Location location = machine_location(lockstep->machines[side]);
    if (is_away(lockstep, side))
        return g_strdup_printf("in %s, at line %u", location.program->origin ?: "the other listing",
                               location_line(location));
    if (statement >= variables->program->statement_count)
        return g_strdup("");
    FOR_EACH_ACCESS(access, variables, statement) {
        VariablePair pair;
        if (values->len == SHOWN_VALUE_LIMIT || !variable_pairs_find(lockstep->comparison, lockstep->machines,
                                                                     side, access->variable, NO_CELL, &pair))
            continue;
        g_autofree char *value = variable_pairs_describe(lockstep->machines, pair, side);
        if (!g_ptr_array_find_with_equal_func(values, value, g_str_equal, NULL))
            g_ptr_array_add(values, g_steal_pointer(&value));
    }
    g_ptr_array_add(values, NULL);
    return g_strjoinv(", ", (char **)values->pdata);
}

static StatementId latest_statement(const Lockstep *lockstep, Side side) {
    return lockstep->moved[side] ? lockstep->sides[side].last : position_of(lockstep, side);
}

// `pair` is the variable that differs, or NULL.
static void diverge(Lockstep *lockstep, DivergenceKind kind, const StatementId statements[2],
                    const VariablePair *pair) {
    lockstep->divergence = (Divergence){kind, lockstep->steps, {statements[LEFT], statements[RIGHT]}};
    FOR_EACH_SIDE(side) {
        lockstep->divergence.next[side] =
            status_of(lockstep, side) < MACHINE_ENDED ? position_of(lockstep, side) : NO_STATEMENT;
        lockstep->divergence.values[side] = pair ? variable_pairs_describe(lockstep->machines, *pair, side)
                                                 : describe_reads(lockstep, side, statements[side]);
    }
}

static VariableId variable_written(Lockstep *lockstep, const PendingWrite *write) {
    GArray *known = lockstep->sides[write->side].variables;
    g_array_set_size(known, MAX(known->len, write->place.slot + 1));
    VariableId *entry = &g_array_index(known, VariableId, write->place.slot);
    if (*entry == 0)
        *entry = variable_in_slot(lockstep->comparison, write->side, lockstep->machines[write->side],
                                  write->place.slot) +
                 1;
    return *entry - 1;
}

static void compare_writes(Lockstep *lockstep) {
    for (guint i = 0; i < lockstep->writes->len && !lockstep->divergence.kind; i++) {
        const PendingWrite *write = &g_array_index(lockstep->writes, PendingWrite, i);
        VariableId variable = variable_written(lockstep, write);
        VariablePair pair;
        if (variable == NO_VARIABLE ||
            !variable_pairs_find(lockstep->comparison, lockstep->machines, write->side, variable,
                                 write->place.cell, &pair) ||
            !variable_pairs_differ(lockstep->machines, pair))
            continue;
        StatementId statements[2];
        StatementId partner = comparison_partner(lockstep->comparison, write->side, write->statement);
        statements[write->side] = write->statement;
        statements[!write->side] =
            partner != NO_STATEMENT ? partner : latest_statement(lockstep, !write->side);
        diverge(lockstep, DIVERGENCE_STATE, statements, &pair);
    }
    g_array_set_size(lockstep->writes, 0);
}

// One statement may have become two, and the new one may be the first of them.
static bool is_amid_edit(const Lockstep *lockstep) {
    const Comparison *comparison = lockstep->comparison;
    UnitId unit = outline_unit_of(comparison->pairing.halves[LEFT].outline, position_of(lockstep, LEFT));
    return is_solo(lockstep, LEFT) || is_solo(lockstep, RIGHT) ||
           (lockstep->moved[LEFT] != lockstep->moved[RIGHT] && is_ready(lockstep, LEFT) &&
            are_level(lockstep) && comparison->differs[LEFT][unit]);
}

// The line numbers in two error messages are no difference.
static bool has_output_to_match(const Lockstep *lockstep) {
    return status_of(lockstep, LEFT) <= MACHINE_ENDED &&
           (output_diff_has_lead(&lockstep->diff, LEFT) || output_diff_has_lead(&lockstep->diff, RIGHT) ||
            lockstep->sides[LEFT].has_drawn || lockstep->sides[RIGHT].has_drawn);
}

static void look_for_divergence(Lockstep *lockstep) {
    if (is_amid_edit(lockstep))
        return;
    StatementId latest[] = {latest_statement(lockstep, LEFT), latest_statement(lockstep, RIGHT)};
    compare_writes(lockstep);
    if (lockstep->divergence.kind)
        return;
    if (!are_level(lockstep))
        diverge(lockstep, DIVERGENCE_PATH, latest, NULL);
    else if (has_output_to_match(lockstep))
        diverge(lockstep, DIVERGENCE_OUTPUT, latest, NULL);
}

// What a player sees

static bool may_draw(const Lockstep *lockstep, Side side) {
    const Program *program = lockstep->comparison->programs[side];
    StatementId last = lockstep->sides[side].last;
    if (!lockstep->moved[side] || last >= program->statement_count)
        return false;
    StmtKind kind = program->statements[last].kind;
    return kind == STMT_PRINT || kind == STMT_INPUT || kind == STMT_COMMAND || !is_ready(lockstep, side) ||
           hardware_transcript_size(machine_hardware(lockstep->machines[side])) > 0;
}

static void settle(Lockstep *lockstep) {
    FOR_EACH_SIDE(side) {
        hardware_free(lockstep->sides[side].settled);
        lockstep->sides[side].settled = hardware_copy(machine_hardware(lockstep->machines[side]));
        lockstep->sides[side].has_drawn = false;
    }
}

static void note_drawing(Lockstep *lockstep) {
    const Hardware *hardwares[] = {machine_hardware(lockstep->machines[LEFT]),
                                   machine_hardware(lockstep->machines[RIGHT])};
    if (hardware_is_paper(hardwares[LEFT]) ||
        !output_diff_shares_screen(lockstep->machines[LEFT], lockstep->machines[RIGHT]))
        return;
    FOR_EACH_SIDE(side) {
        lockstep->cost += screen_cost(lockstep->machines[side]);
        lockstep->sides[side].has_drawn =
            !hardware_looks_same(hardwares[side], lockstep->sides[side].settled);
    }
    if ((lockstep->sides[LEFT].has_drawn || lockstep->sides[RIGHT].has_drawn) &&
        hardware_looks_same(hardwares[LEFT], hardwares[RIGHT]))
        settle(lockstep);
}

// Whether one of them has had its chance to match what the other shows.
static bool has_had_its_chance(const Lockstep *lockstep) {
    if (status_of(lockstep, LEFT) >= MACHINE_ENDED || status_of(lockstep, RIGHT) >= MACHINE_ENDED)
        return is_ahead_in_polls(lockstep, LEFT) || is_ahead_in_polls(lockstep, RIGHT);
    FOR_EACH_SIDE(side) {
        if (is_ahead_in_polls(lockstep, side) &&
            (is_ahead_in_output(lockstep, !side) || !is_ready(lockstep, !side)))
            return true;
    }
    return lockstep->sides[LEFT].has_drawn && lockstep->sides[RIGHT].has_drawn &&
           lockstep->diff.unmatched[LEFT]->len == 0 && lockstep->diff.unmatched[RIGHT]->len == 0;
}

static bool has_unmatched_output(const Lockstep *lockstep, Side side) {
    return output_diff_has_lead(&lockstep->diff, side) ||
           (lockstep->sides[side].has_drawn && lockstep->diff.unmatched[!side]->len == 0);
}

static void note_visible_difference(Lockstep *lockstep, DifferenceKind difference) {
    lockstep->visible_difference = (VisibleDifference){difference, lockstep->steps};
    FOR_EACH_SIDE(side) {
        lockstep->visible_difference.statements[side] = has_unmatched_output(lockstep, side)
                                                            ? lockstep->sides[side].output_statement
                                                            : latest_statement(lockstep, side);
    }
    if (!lockstep->divergence.kind)
        compare_writes(lockstep);
    if (!lockstep->divergence.kind)
        diverge(lockstep,
                difference == DIFFERENCE_ENDING || !are_level(lockstep) ? DIVERGENCE_PATH : DIVERGENCE_OUTPUT,
                lockstep->visible_difference.statements, NULL);
}

static void look_for_visible_difference(Lockstep *lockstep, bool has_polled) {
    bool has_output = may_draw(lockstep, LEFT) || may_draw(lockstep, RIGHT);
    if (!has_output && !has_polled)
        return;
    FOR_EACH_SIDE(side) {
        if (!has_unmatched_output(lockstep, side))
            lockstep->sides[side].output_statement = lockstep->sides[side].last;
    }
    if (has_output)
        note_drawing(lockstep);
    DifferenceKind difference = output_diff_look(&lockstep->diff, lockstep->machines, false);
    if (!difference && has_had_its_chance(lockstep)) {
        difference = output_diff_look(&lockstep->diff, lockstep->machines, true);
        if (!difference && lockstep->diff.lag == 0 && lockstep->sides[LEFT].has_drawn &&
            lockstep->sides[RIGHT].has_drawn)
            settle(lockstep);
    }
    if (difference)
        note_visible_difference(lockstep, difference);
}

// Steps

static void note_write(void *context, const Machine *machine, ValuePlace place, AccessKind access) {
    Lockstep *lockstep = context;
    Side side = machine == lockstep->machines[LEFT] ? LEFT : RIGHT;
    PendingWrite write = {side, place, lockstep->sides[side].last};
    if (access == ACCESS_WRITE && !is_away(lockstep, side) && lockstep->writes->len < WRITE_LIMIT)
        g_array_append_val(lockstep->writes, write);
}

static void keep_paper(LockstepSide *own, const Hardware *hardware) {
    size_t size = hardware_transcript_size(hardware);
    if (size <= own->printed || !hardware_is_paper(hardware))
        return;
    g_string_append_len(own->paper, hardware->transcript.text->str + own->printed,
                        (gssize)(size - own->printed));
    if (own->paper->len > (size_t)2 * PAPER_BYTES)
        g_string_erase(own->paper, 0, (gssize)(own->paper->len - PAPER_BYTES));
}

// Returns whether it polled the keyboard.
static bool run_statement(Lockstep *lockstep, Side side) {
    Machine *machine = lockstep->machines[side];
    LockstepSide *own = &lockstep->sides[side];
    gint64 polls = count_polls(machine);
    own->last = position_of(lockstep, side);
    lockstep->cost += cost_run_statement(
        machine, lockstep_costs(lockstep, side),
        lockstep->divergence.kind ? NULL : &(Observer){.accessed = note_write, .context = lockstep});
    own->has_jumped = position_of(lockstep, side) != own->last + 1;
    return count_polls(machine) != polls;
}

// Nobody listens to these, and they would be copied with the machines.
static void drain_logs(Lockstep *lockstep) {
    FOR_EACH_SIDE(side) {
        Machine *machine = lockstep->machines[side];
        replay_discard_effects(machine);
        if (lockstep->visible_difference.kind)
            g_bytes_unref(hardware_take_transcript(machine_hardware(machine)));
    }
}

bool lockstep_step(Lockstep *lockstep) {
    if (!is_ready(lockstep, LEFT) && !is_ready(lockstep, RIGHT))
        return false;
    FOR_EACH_SIDE(side) {
        lockstep->moved[side] = is_ready(lockstep, side) && !waits_for_other(lockstep, side);
    }
    bool has_polled = false;
    FOR_EACH_SIDE(side) {
        has_polled |= lockstep->moved[side] && run_statement(lockstep, side);
        keep_paper(&lockstep->sides[side], machine_hardware(lockstep->machines[side]));
    }
    if (++lockstep->steps % DRAIN_STEPS == 0)
        drain_logs(lockstep);
    if (!lockstep->visible_difference.kind)
        look_for_visible_difference(lockstep, has_polled);
    if (!lockstep->divergence.kind)
        look_for_divergence(lockstep);
    FOR_EACH_SIDE(side) {
        lockstep->sides[side].printed = hardware_transcript_size(machine_hardware(lockstep->machines[side]));
    }
    return true;
}

// History

// The larger the machines, the more steps they take between two copies.
enum {
    LEAST_SPACING = 2048,
    BYTES_A_STEP = 512,
};

struct LockstepHistory {
    History record; // its snapshots are Locksteps
    Lockstep *now;
    guint inputs_given;
    guint64 next_snapshot; // the step at which to see whether one is due
    Witness *script;
    guint scripted; // how many of its answers are used up
    GArray *misses; // guint64[2], by input: how many polls of each side had found no key
};

static Snapshot snapshot_of(const LockstepHistory *history) {
    const Lockstep *now = history->now;
    return (Snapshot){lockstep_copy(now), now->steps, history->inputs_given,
                      machine_size(now->machines[LEFT]) + machine_size(now->machines[RIGHT])};
}

static void keep_snapshots(LockstepHistory *history) {
    const Snapshot *latest = history_latest_snapshot(&history->record, history->now->steps);
    history->next_snapshot = latest->step + LEAST_SPACING + latest->size / BYTES_A_STEP;
    if (history->now->steps >= history->next_snapshot)
        history_add_snapshot(&history->record, snapshot_of(history));
}

static void free_snapshot(gpointer lockstep) {
    lockstep_free(lockstep);
}

LockstepHistory *lockstep_history_new(Comparison *comparison, const Witness *script) {
    LockstepHistory *history = g_new(LockstepHistory, 1);
    *history = (LockstepHistory){.now = lockstep_new(comparison, script), .script = witness_copy(script)};
    history->record = history_new(snapshot_of(history), free_snapshot);
    history->misses = g_array_new(FALSE, FALSE, sizeof(guint64[2]));
    return history;
}

void lockstep_history_free(LockstepHistory *history) {
    history_clear(&history->record);
    lockstep_free(history->now);
    witness_free(history->script);
    g_array_unref(history->misses);
    g_free(history);
}

const Lockstep *lockstep_history_now(const LockstepHistory *history) {
    return history->now;
}

Witness *lockstep_history_script(const LockstepHistory *history, Side side) {
    Witness *script = witness_copy(history->script);
    g_ptr_array_remove_range(script->answers, 0, history->scripted);
    guint64 missed = 0;
    for (guint i = 0; i < script->keys->len; i++)
        missed += g_array_index(script->keys, Key, i) == KEY_NONE;
    int answers = 0;
    for (guint i = 0; i < history->record.inputs->len; i++) {
        const Input *input = history_input(&history->record, i);
        if (input->text) {
            const char *bytes = g_bytes_get_data(input->text, NULL) ?: "";
            g_ptr_array_insert(script->answers, answers++, g_strndup(bytes, g_bytes_get_size(input->text)));
        } else if (input->kind == INPUT_PRESS) {
            for (; missed < g_array_index(history->misses, guint64, 2 * i + side); missed++)
                g_array_append_vals(script->keys, &(Key){KEY_NONE}, 1);
            g_array_append_vals(script->keys, &(Key){input->number}, 1);
        }
    }
    return script;
}

bool lockstep_history_is_live(const LockstepHistory *history) {
    return history->now->steps == history->record.end_step;
}

static void give_due_inputs(LockstepHistory *history) {
    const Input *input;
    while ((input = history_input(&history->record, history->inputs_given)) &&
           input->step == history->now->steps) {
        FOR_EACH_SIDE(side) {
            input_apply(input, history->now->machines[side]);
        }
        history->inputs_given++;
    }
}

// Any input but the script's own ends the script.
static void record_input(LockstepHistory *history, Input input) {
    if (input.kind != INPUT_SCRIPTED_ANSWER)
        history->scripted = history->script->answers->len;
    input.step = history->now->steps;
    history_end_at(&history->record, input.step, history->inputs_given);
    history_add_input(&history->record, input);
    Machine *const *machines = history->now->machines;
    const guint64 misses[2] = {machine_keys_missed(machines[LEFT]), machine_keys_missed(machines[RIGHT])};
    g_array_append_vals(g_array_set_size(history->misses, history->inputs_given), misses, 1);
    give_due_inputs(history);
}

bool lockstep_history_advance(LockstepHistory *history) {
    give_due_inputs(history);
    if (history->scripted < history->script->answers->len &&
        lockstep_awaits(history->now, MACHINE_WANTS_ANSWER)) {
        const char *answer = history->script->answers->pdata[history->scripted++];
        record_input(history, (Input){INPUT_SCRIPTED_ANSWER, .text = g_bytes_new(answer, strlen(answer))});
    }
    if (!lockstep_step(history->now))
        return false;
    history->record.end_step = MAX(history->record.end_step, history->now->steps);
    if (history->now->steps >= history->next_snapshot)
        keep_snapshots(history);
    return true;
}

void lockstep_history_rewind(LockstepHistory *history, guint64 goal) {
    const Snapshot *snapshot = history_latest_snapshot(&history->record, goal);
    lockstep_free(history->now);
    history->now = lockstep_copy(snapshot->state);
    history->inputs_given = snapshot->inputs_given;
    history->next_snapshot = 0;
}

void lockstep_history_answer(LockstepHistory *history, Text answer) {
    record_input(history, (Input){INPUT_ANSWER, .text = g_bytes_new(answer.bytes, answer.length)});
}

void lockstep_history_press_key(LockstepHistory *history, Key key) {
    record_input(history, (Input){INPUT_PRESS, .number = key});
}

void lockstep_history_release_key(LockstepHistory *history) {
    record_input(history, (Input){INPUT_RELEASE});
}
