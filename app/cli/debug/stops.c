// Says why a motion has stopped, and where.
#include "app/cli/debug/commands.h"
#include "app/cli/run/terminal.h"

char *stop_describe_values(const Stop *stop) {
    if (!stop->before || !stop->after)
        return g_strdup("");
    if (strcmp(stop->before, stop->after) == 0)
        return g_strdup_printf(", again with %s", stop->after);
    return g_strdup_printf(", from %s to %s", stop->before, stop->after);
}

static void print_heading(Dialogue *dialogue, const char *lead) {
    guint64 step = debugger_step(dialogue->debugger);
    guint64 furthest = debugger_furthest_step(dialogue->debugger);
    g_autofree char *name = location_name(dialogue_location(dialogue));
    output_end_line(dialogue);
    printf("%s line %s, step %" G_GUINT64_FORMAT, lead, name, step);
    if (furthest > step)
        printf(" of %" G_GUINT64_FORMAT, furthest);
    putchar('\n');
}

static const char *lead_for(MachineStatus status, const char *usual) {
    switch (status) {
    case MACHINE_ENDED: return "Ended at";
    case MACHINE_STOPPED: return "STOP at";
    case MACHINE_FAILED: return "Error at";
    case MACHINE_WANTS_ANSWER: return "Waiting for an answer at";
    case MACHINE_WANTS_KEY: return "Waiting for a key at";
    default: return usual;
    }
}

static void print_place(Dialogue *dialogue, const char *lead) {
    const Machine *machine = dialogue_machine(dialogue);
    print_heading(dialogue, lead_for(machine_status(machine), lead));
    if (machine_failure(machine))
        diagnose_failure(stdout, machine, dialogue->path);
    else
        source_print(dialogue, machine_location(machine));
    displays_print(dialogue);
    dialogue->next_listed = 0;
}

void stop_print_place(Dialogue *dialogue, const char *lead) {
    print_place(dialogue, lead);
    dialogue->is_repaired = false;
}

static void print_change(Dialogue *dialogue, const Stop *stop) {
    const Breakpoint *watch = debugger_find_breakpoint(dialogue->debugger, stop->breakpoint);
    g_autofree char *name = spot_describe(&watch->spot, dialogue_machine(dialogue));
    g_autofree char *writer = location_name(stop->writer);
    g_autofree char *values = stop_describe_values(stop);
    say("Watch %u: %s is changed by line %s%s.", watch->id, name, writer, values);
}

static void print_cause_of_pause(const Dialogue *dialogue) {
    MachineStatus status = machine_status(dialogue_machine(dialogue));
    if (terminal_was_interrupted() || (dialogue_has_terminal(dialogue) && status != MACHINE_READY))
        return;
    if (status == MACHINE_WANTS_ANSWER)
        say("The answers have run out. `answer TEXT` gives another.");
    else if (status == MACHINE_WANTS_KEY)
        say("The keys have run out. `keys TEXT` gives more.");
    else
        say("That is as many statements as --max-steps allows at a time.");
}

static void print_cause(Dialogue *dialogue, const Stop *stop) {
    if (stop->trouble)
        say("The condition of breakpoint %u can't be tested: %s", stop->breakpoint, stop->trouble);
    switch (stop->reason) {
    case STOP_CHANGE: print_change(dialogue, stop); break;
    case STOP_PAUSED: print_cause_of_pause(dialogue); break;
    case STOP_DIVERGED: say("From here the run does not go as its file says, so the rest is dropped."); break;
    case STOP_FULL: say("The history has no room for another input."); break;
    default: break;
    }
}

void stop_print(Dialogue *dialogue) {
    const Stop *stop = debugger_stop(dialogue->debugger);
    g_autofree char *breakpoint = g_strdup_printf("Breakpoint %u at", stop->breakpoint);
    output_end_line(dialogue);
    print_cause(dialogue, stop);
    switch (stop->reason) {
    case STOP_BREAKPOINT: stop_print_place(dialogue, breakpoint); break;
    case STOP_PAUSED: stop_print_place(dialogue, "Paused at"); break;
    case STOP_AT_START: stop_print_place(dialogue, "At the start,"); break;
    default: stop_print_place(dialogue, "At"); break;
    }
}

void obey_where(Dialogue *dialogue, G_GNUC_UNUSED const char *operands) {
    print_place(dialogue, "At");
}
