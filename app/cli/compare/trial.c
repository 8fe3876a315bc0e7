#include "app/cli/compare/report.h"
#include "app/cli/run/session.h"
#include "interp/disk/disk.h"
#include "interp/state/hardware.h"

enum {
    FURTHER_STEPS = 50000,
    FURTHER_COST = LOCKSTEP_COST_LIMIT / 8,
    FURTHER_ROWS = 8, // more would push the difference off a page
    FURTHER_POLLS = 2,
};

static bool give_answer(ComparedRun *trial, const Witness *script, FILE *answers) {
    guint given = trial->witness->answers->len;
    if (!lockstep_awaits(trial->lockstep, MACHINE_WANTS_ANSWER))
        return false;
    char *answer = given < script->answers->len ? g_strdup(script->answers->pdata[given])
                   : answers                    ? answer_read(answers)
                                                : NULL;
    if (!answer)
        return false;
    g_ptr_array_add(trial->witness->answers, answer);
    FOR_EACH_SIDE(side) {
        if (machine_status(trial->lockstep->machines[side]) == MACHINE_WANTS_ANSWER)
            answer_with_line(trial->lockstep->machines[side], answer, strlen(answer));
    }
    return true;
}

static guint count_rows(Machine *machine) {
    g_autoptr(GBytes) printed = hardware_take_transcript(machine_hardware(machine));
    size_t size;
    const char *bytes = g_bytes_get_data(printed, &size);
    guint rows = 0;
    for (size_t i = 0; i < size; i++)
        rows += bytes[i] == '\n';
    return rows;
}

// The first difference is often half a line or half a sprite, so each goes on until it next wants the player.
// A screen is often drawn in no order, so only paper counts its rows.
static void run_on(Lockstep *lockstep, Side side) {
    Machine *machine = lockstep->machines[side];
    guint64 polls = machine_keys_missed(machine) - machine_keys_left(machine);
    guint rows = 0;
    guint64 cost = 0;
    for (guint steps = 0; steps < FURTHER_STEPS && rows < FURTHER_ROWS && cost < FURTHER_COST; steps++) {
        cost += cost_run_statement(machine, lockstep_costs(lockstep, side), NULL);
        if (machine_status(machine) != MACHINE_READY ||
            machine_keys_missed(machine) - machine_keys_left(machine) - polls >= FURTHER_POLLS)
            break;
        rows += hardware_is_paper(machine_hardware(machine)) ? count_rows(machine) : 0;
    }
}

// A difference that has passed by then is shown as it was.
static Lockstep *run_further(const Lockstep *lockstep) {
    g_autoptr(Lockstep) later = lockstep_copy(lockstep);
    FOR_EACH_SIDE(side) {
        run_on(later, side);
    }
    return hardware_looks_same(machine_hardware(later->machines[LEFT]),
                               machine_hardware(later->machines[RIGHT]))
               ? lockstep_copy(lockstep)
               : g_steal_pointer(&later);
}

ComparedRun *trial_run(Comparison *comparison, const Witness *script, FILE *answers, guint64 max_steps,
                       guint64 max_cost) {
    ComparedRun *trial = g_new0(ComparedRun, 1);
    Lockstep *lockstep = trial->lockstep = lockstep_new(comparison, script);
    trial->witness = witness_copy(script);
    g_ptr_array_set_size(trial->witness->answers, 0);
    do {
        trial->is_out_of_steps =
            lockstep->cost >= max_cost || MAX(machine_steps(lockstep->machines[LEFT]),
                                              machine_steps(lockstep->machines[RIGHT])) >= max_steps;
    } while (!trial->is_out_of_steps && !lockstep->visible_difference.kind &&
             (lockstep_step(lockstep) || give_answer(trial, script, answers)));
    trial->later = lockstep->visible_difference.kind ? run_further(lockstep) : NULL;
    return trial;
}

void trial_free(ComparedRun *trial) {
    lockstep_free(trial->lockstep);
    lockstep_free(trial->later);
    witness_free(trial->witness);
    g_free(trial);
}

static char *path_for_side(const char *path, Side side) {
    if (!path)
        return NULL;
    const char *dot = strrchr(path, '.');
    if (!dot || strchr(dot, G_DIR_SEPARATOR))
        dot = path + strlen(path);
    return g_strdup_printf("%.*s.%s%s", (int)(dot - path), path, side == LEFT ? "left" : "right", dot);
}

static RunOptions options_for_side(const RunOptions *options, Side side) {
    return (RunOptions){
        .screenshot = path_for_side(options->screenshot, side),
        .video_memory = path_for_side(options->video_memory, side),
        .report = path_for_side(options->report, side),
        .wav = path_for_side(options->wav, side),
        .printer = path_for_side(options->printer, side),
        .force = options->force,
        .inputs = g_ptr_array_ref(options->inputs),
    };
}

bool trial_check_outputs(const RunOptions *options) {
    g_auto(RunOptions) left = options_for_side(options, LEFT), right = options_for_side(options, RIGHT);
    return run_options_check_outputs((const RunOptions *[]){&left, &right}, 2);
}

// A run is repeatable, so `typein run`'s own session can play it again and keep the records.
static bool save_side(const ComparedRun *trial, const RunOptions *options, const char *folder, Side side) {
    const Machine *model = (trial->later ?: trial->lockstep)->machines[side];
    g_auto(RunOptions) own = options_for_side(options, side);
    own.keys = g_array_ref(trial->witness->keys);
    own.seed = trial->witness->seed;
    own.max_steps = machine_steps(model) + (machine_status(model) != MACHINE_READY);
    g_auto(RunSession) session = run_session_start(&own, trial->lockstep->comparison->programs[side], NULL);
    session.folder = g_strdup(folder);
    machine_insert_disk(session.machine, machine_disk(model)->source, DISK_FOR_EVERYTHING);
    const GPtrArray *answers = trial->witness->answers;
    for (guint given = 0; run_session_can_go_on(&session);) {
        MachineStatus status = run_session_run(&session, SLICE_STEPS);
        const char *answer = given < answers->len ? answers->pdata[given] : NULL;
        if (status == MACHINE_READY)
            continue;
        if (status != MACHINE_WANTS_ANSWER || !answer)
            break;
        answer_with_line(session.machine, answer, strlen(answer));
        given++;
    }
    return run_session_save(&session);
}

bool trial_save(const ComparedRun *trial, const RunOptions *options, const char *folder) {
    if (!options->screenshot && !options->video_memory && !options->report && !options->wav &&
        !options->printer)
        return true;
    return save_side(trial, options, folder, LEFT) && save_side(trial, options, folder, RIGHT);
}
