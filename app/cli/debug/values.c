// Shows expressions, variables and the stack.
#include "app/cli/debug/commands.h"
#include "app/cli/debug/operands.h"

enum {
    USUAL_FRAMES = 20
};

static bool exists(const Machine *machine, const Spot *spot) {
    SlotId slot = spot_slot(spot, machine);
    g_autoptr(GArray) variables = machine_variables(machine);
    for (guint i = 0; i < variables->len; i++) {
        if (g_array_index(variables, NamedVariable, i).slot == slot)
            return true;
    }
    return false;
}

static bool is_mentioned(const Program *program, const char *stem) {
    for (guint i = 0; i < program->name_count; i++) {
        if (strcmp(program->names[i]->stem, stem) == 0)
            return true;
    }
    return false;
}

void note_if_unused(const Dialogue *dialogue, const Spot *spot) {
    const Machine *machine = dialogue_machine(dialogue);
    if (spot->kind != SPOT_VARIABLE || spot->variable.rank > 0 || exists(machine, spot))
        return;
    g_autofree char *name = spot_describe(spot, machine);
    Spot array = *spot;
    array.variable.rank = 1;
    if (exists(machine, &array))
        say("  The listing has %s only as an array, which `array %s` shows.", name, name);
    else if (!is_mentioned(machine_location(machine).program, spot->variable.stem))
        say("  The listing has no %s.", name);
}

static void print_item(Dialogue *dialogue, const char *expression) {
    if (g_str_has_suffix(expression, "()")) {
        obey_array(dialogue, expression);
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autofree char *value = debugger_evaluate(dialogue->debugger, expression, &error);
    Spot spot;
    if (!value)
        complain_of(expression, error);
    else
        say("%s = %s", expression, value);
    if (value && debugger_parse_spot(dialogue->debugger, expression, &spot, NULL))
        note_if_unused(dialogue, &spot);
}

void obey_print(Dialogue *dialogue, const char *operands) {
    g_auto(GStrv) expressions = parse_list(operands);
    for (char **expression = expressions; *expression; expression++)
        print_item(dialogue, *expression);
}

// An expression that fails now may well work at another stop.
static void print_display(Dialogue *dialogue, const char *expression) {
    g_autoptr(GError) error = NULL;
    g_autofree char *value = debugger_evaluate(dialogue->debugger, expression, &error);
    say("%s%s%s", expression, value ? " = " : ": ", value ?: error->message);
}

void displays_print(Dialogue *dialogue) {
    for (guint i = 0; i < dialogue->displays->len; i++)
        print_display(dialogue, g_ptr_array_index(dialogue->displays, i));
}

static gboolean spelt_alike(gconstpointer left, gconstpointer right) {
    return g_ascii_strcasecmp(left, right) == 0;
}

static void add_display(Dialogue *dialogue, const char *expression) {
    g_autoptr(GError) error = NULL;
    g_free(debugger_evaluate(dialogue->debugger, expression, &error));
    if (g_error_matches(error, DEBUGGER_ERROR, DEBUGGER_ERROR_SYNTAX)) {
        complain_of(expression, error);
        return;
    }
    if (!g_ptr_array_find_with_equal_func(dialogue->displays, expression, spelt_alike, NULL))
        g_ptr_array_add(dialogue->displays, g_strdup(expression));
    print_display(dialogue, expression);
}

void obey_display(Dialogue *dialogue, const char *operands) {
    if (!*operands && dialogue->displays->len == 0)
        say("Nothing is on display.");
    if (!*operands)
        displays_print(dialogue);
    g_auto(GStrv) expressions = parse_list(operands);
    for (char **expression = expressions; *expression; expression++)
        add_display(dialogue, *expression);
}

void obey_undisplay(Dialogue *dialogue, const char *operands) {
    guint index = 0;
    if (g_ptr_array_find_with_equal_func(dialogue->displays, operands, spelt_alike, &index))
        g_ptr_array_remove_index(dialogue->displays, index);
    else if (spelt_alike(operands, "all"))
        g_ptr_array_set_size(dialogue->displays, 0);
    else
        complain("`%s` is not on display.", operands);
}

static char *describe_scalar(const Machine *machine, SlotId slot) {
    Value value;
    return machine_get(machine, (ValuePlace){slot, NO_CELL}, &value) ? machine_describe_value(machine, value)
                                                                     : NULL;
}

static void print_variable(const Machine *machine, const NamedVariable *variable) {
    g_autofree char *text = variable->is_array ? describe_array(machine, variable->slot)
                                               : describe_scalar(machine, variable->slot);
    if (variable->is_array)
        say("DIM %s", text);
    else
        say("%s = %s", variable->name, text);
}

void obey_variables(Dialogue *dialogue, G_GNUC_UNUSED const char *operands) {
    g_autoptr(GArray) variables = machine_variables(dialogue_machine(dialogue));
    if (variables->len == 0)
        say("There are no variables.");
    for (int arrays = false; arrays <= true; arrays++) {
        for (guint i = 0; i < variables->len; i++) {
            if (g_array_index(variables, NamedVariable, i).is_array == arrays)
                print_variable(dialogue_machine(dialogue), &g_array_index(variables, NamedVariable, i));
        }
    }
}

static char *describe_loop(const Machine *machine, const Frame *frame) {
    g_autofree char *name = machine_describe_place(machine, (ValuePlace){frame->variable, NO_CELL});
    g_autofree char *value = describe_scalar(machine, frame->variable);
    g_autofree char *limit = machine_describe_value(machine, value_of_number(number_of_single(frame->limit)));
    g_autofree char *step = machine_describe_value(machine, value_of_number(number_of_single(frame->step)));
    return g_strdup_printf("    %s = %s, limit %s, step %s", name, value, limit, step);
}

static void print_frame(const Machine *machine, const Frame *frame) {
    Location opener = {machine_location(machine).program, frame->opener};
    g_autofree char *name = location_name(opener);
    g_autofree char *text = frame->event ? g_strdup("(put off by an event trap)") : location_text(opener);
    g_autofree char *loop = frame->kind == FRAME_FOR ? describe_loop(machine, frame) : NULL;
    say("line %-8s %s%s", name, text, loop ?: "");
}

static void print_data_pointer(const Machine *machine) {
    DataPointer data = machine_data_pointer(machine);
    Location location = {machine_location(machine).program, data.statement};
    g_autofree char *name = location_name(location);
    if (data.statement < location.program->statement_count)
        say("The next READ takes item %u of line %s.", data.item + 1, name);
}

void obey_stack(Dialogue *dialogue, const char *operands) {
    guint64 most = USUAL_FRAMES;
    if (!parse_count(operands, &most))
        return;
    guint count = 0;
    const Frame *frames = machine_frames(dialogue_machine(dialogue), &count);
    if (count == 0)
        say("No GOSUB or loop is open.");
    for (guint i = 0; i < MIN(count, most); i++)
        print_frame(dialogue_machine(dialogue), &frames[count - 1 - i]);
    if (count > most)
        say("There are more; `stack %u` shows them all.", count);
    print_data_pointer(dialogue_machine(dialogue));
}
