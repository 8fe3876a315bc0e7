// The commands that change the run. The debugger records each as an input.
#include "app/cli/debug/commands.h"
#include "app/cli/debug/operands.h"
#include "app/cli/run/answers.h"

// `furthest` is from before the change.
static void note_change(Dialogue *dialogue, guint64 furthest) {
    dialogue->is_repaired = true;
    if (furthest > debugger_furthest_step(dialogue->debugger))
        say("The run takes a new course here, and the steps up to %" G_GUINT64_FORMAT " are forgotten.",
            furthest);
}

static bool execute(Dialogue *dialogue, const char *statements, const char *typed) {
    guint64 furthest = debugger_furthest_step(dialogue->debugger);
    g_autoptr(GError) error = NULL;
    if (!debugger_execute(dialogue->debugger, statements, &error))
        return complain_of(typed, error);
    output_print(dialogue);
    output_end_line(dialogue);
    note_change(dialogue, furthest);
    return true;
}

static void print_spot(const Dialogue *dialogue, const Spot *spot) {
    const Machine *machine = dialogue_machine(dialogue);
    ValuePlace place;
    Value value;
    if (!spot_find(spot, machine, &place) || !machine_get(machine, place, &value))
        return;
    g_autofree char *name = spot_describe(spot, machine);
    g_autofree char *text = machine_describe_value(machine, value);
    say("%s is now %s.", name, text);
}

void obey_set(Dialogue *dialogue, const char *operands) {
    size_t length = parse_item_length(operands, "=");
    g_autofree char *target = g_strndup(operands, length);
    g_autofree char *statement = g_strconcat("LET ", operands, NULL);
    g_autoptr(GError) error = NULL;
    Spot spot;
    if (!operands[length])
        complain("Usage: set VAR=EXPR");
    else if (!debugger_parse_spot(dialogue->debugger, target, &spot, &error))
        complain_of(g_strchomp(target), error);
    else if (execute(dialogue, statement, operands))
        print_spot(dialogue, &spot);
}

void obey_exec(Dialogue *dialogue, const char *operands) {
    execute(dialogue, operands, operands);
}

void obey_jump(Dialogue *dialogue, const char *operands) {
    guint64 furthest = debugger_furthest_step(dialogue->debugger);
    Location location;
    if (!parse_location(dialogue, operands, &location))
        return;
    debugger_jump(dialogue->debugger, location.statement);
    note_change(dialogue, furthest);
    stop_print_place(dialogue, "At");
}

// The recorded answers would come first, and the user means the very next INPUT.
void obey_answer(Dialogue *dialogue, const char *operands) {
    guint64 furthest = debugger_furthest_step(dialogue->debugger);
    g_autoptr(GString) line =
        answer_encode(dialogue_location(dialogue).program->dialect, operands, strlen(operands));
    if (debugger_is_live(dialogue->debugger)) {
        debugger_script_answer(dialogue->debugger, (Text){line->str, line->len});
        return;
    }
    debugger_forget_future(dialogue->debugger);
    debugger_script_answer_first(dialogue->debugger, (Text){line->str, line->len});
    note_change(dialogue, furthest);
}

void obey_keys(Dialogue *dialogue, const char *operands) {
    guint64 furthest = debugger_furthest_step(dialogue->debugger);
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) keys = keys_parse(operands, &error);
    if (!keys) {
        complain_of(operands, error);
        return;
    }
    for (guint i = 0; i < keys->len; i++)
        debugger_script_key(dialogue->debugger, g_array_index(keys, Key, i));
    note_change(dialogue, furthest);
}
