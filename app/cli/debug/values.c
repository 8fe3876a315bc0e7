// The commands that show values: arrays, expressions, variables and the stack. None changes the run.
#include "app/cli/debug/commands.h"
#include "app/cli/run/terminal.h"

// An array is shown as tables: the first subscript down, the second across, and a table for each of the rest.

enum {
    LABEL_COLUMNS = 5
};

// The cells of one plane that are worth showing. Rows and columns count from 0, and their ends are included.
typedef struct {
    const Machine *machine;
    SlotId slot;
    const ArrayShape *shape;
    guint first_cell;
    int top, bottom, left, right;
    int width; // of the widest value or column number
} Table;

// "A(24,70)", as a DIM would have it.
static char *describe_array(const Machine *machine, SlotId slot) {
    const ArrayShape *shape = machine_array_shape(machine, slot);
    WatchTarget last = watch_target_of_place(machine, (ValuePlace){slot, shape->cell_count - 1});
    return watch_target_describe(&last, machine);
}

static int plane_columns(const ArrayShape *shape) {
    return shape->rank > 1 ? shape->extents[1] : 1;
}

static ValuePlace place_at(const Table *table, int row, int column) {
    return (ValuePlace){table->slot, table->first_cell + column * table->shape->extents[0] + row};
}

static Value value_at(const Table *table, int row, int column) {
    Value value = {0};
    machine_get(table->machine, place_at(table, row, column), &value);
    return value;
}

static void include_cell(Table *table, int row, int column) {
    g_autofree char *text = machine_describe_value(table->machine, value_at(table, row, column));
    table->top = MIN(table->top, row);
    table->bottom = MAX(table->bottom, row);
    table->left = MIN(table->left, column);
    table->right = MAX(table->right, column);
    table->width = MAX(table->width, g_utf8_strlen(text, -1));
    table->width = MAX(table->width, snprintf(NULL, 0, "%d", column + table->shape->base));
}

static Table measure(const Machine *machine, SlotId slot, guint first_cell) {
    Table table = {machine, slot, machine_array_shape(machine, slot), first_cell, G_MAXINT, -1, G_MAXINT, -1};
    for (int column = 0; column < plane_columns(table.shape); column++) {
        for (int row = 0; row < (int)table.shape->extents[0]; row++) {
            if (!value_is_initial(value_at(&table, row, column)))
                include_cell(&table, row, column);
        }
    }
    return table;
}

static void print_vector(const Table *table) {
    for (int row = table->top; row <= table->bottom; row++) {
        g_autofree char *name = machine_describe_place(table->machine, place_at(table, row, 0));
        g_autofree char *text = machine_describe_value(table->machine, value_at(table, row, 0));
        say("%s = %s", name, text);
    }
}

static void print_band(const Table *table, int left, int right) {
    printf("%*s", LABEL_COLUMNS, "");
    for (int column = left; column <= right; column++)
        printf(" %*d", table->width, column + table->shape->base);
    for (int row = table->top; row <= table->bottom; row++) {
        printf("\n%*d|", LABEL_COLUMNS - 1, row + table->shape->base);
        for (int column = left; column <= right; column++) {
            g_autofree char *text = machine_describe_value(table->machine, value_at(table, row, column));
            printf(" %*s%s", (int)MAX(table->width - g_utf8_strlen(text, -1), 0), "", text);
        }
    }
    putchar('\n');
}

static void print_plane_name(const Table *table) {
    WatchTarget corner = watch_target_of_place(table->machine, place_at(table, 0, 0));
    fputs("(*,*", stdout);
    for (guint i = 2; i < table->shape->rank; i++)
        printf(",%d", corner.variable.subscripts[i]);
    puts(")");
}

// A table too wide for the terminal goes in bands, one under another.
static void print_plane(const Table *table) {
    int band = MAX((terminal_size().columns - LABEL_COLUMNS) / (table->width + 1), 1);
    if (table->shape->rank > 2)
        print_plane_name(table);
    for (int left = table->left; left <= table->right; left += band)
        print_band(table, left, MIN(left + band - 1, table->right));
}

static void print_array(const Machine *machine, SlotId slot, ValueType type) {
    const ArrayShape *shape = machine_array_shape(machine, slot);
    g_autofree char *name = describe_array(machine, slot);
    guint shown = 0;
    say("DIM %s", name);
    for (guint cell = 0; cell < shape->cell_count; cell += shape->extents[0] * plane_columns(shape)) {
        Table table = measure(machine, slot, cell);
        if (table.bottom < 0)
            continue;
        (shape->rank == 1 ? print_vector : print_plane)(&table);
        shown += (table.bottom - table.top + 1) * (table.right - table.left + 1);
    }
    if (shown < shape->cell_count)
        say("%s is %s.", shown > 0 ? "Every other cell" : "Every cell", type == TYPE_STRING ? "\"\"" : "0");
}

void cmd_array(DebugSession *session, const char *operands) {
    const Machine *machine = debug_session_machine(session);
    g_autofree char *name = g_strndup(operands, strcspn(operands, "("));
    WatchTarget watched;
    if (!debugger_parse_watch_target(session->debugger, name, &watched, NULL)) {
        print_error("`%s` is not the name of an array.", name);
        return;
    }
    watched.variable.rank = 1;
    SlotId slot = watch_target_slot(&watched, machine);
    if (slot != NO_SLOT && machine_array_shape(machine, slot))
        print_array(machine, slot, watched.variable.type);
    else
        print_error("There is no array %s at this step. `variables` lists those that there are.", name);
}

// Expressions, variables and the stack

enum {
    USUAL_FRAMES = 20
};

static bool exists(const Machine *machine, const WatchTarget *watched) {
    SlotId slot = watch_target_slot(watched, machine);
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

void note_if_unused(const DebugSession *session, const WatchTarget *watched) {
    const Machine *machine = debug_session_machine(session);
    if (watched->kind != WATCH_VARIABLE || watched->variable.rank > 0 || exists(machine, watched))
        return;
    g_autofree char *name = watch_target_describe(watched, machine);
    WatchTarget array = *watched;
    array.variable.rank = 1;
    if (exists(machine, &array))
        say("  The listing has %s only as an array, which `array %s` shows.", name, name);
    else if (!is_mentioned(machine_location(machine).program, watched->variable.stem))
        say("  The listing has no %s.", name);
}

static void print_item(DebugSession *session, const char *expression) {
    if (g_str_has_suffix(expression, "()")) {
        cmd_array(session, expression);
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autofree char *value = debugger_evaluate(session->debugger, expression, &error);
    WatchTarget watched;
    if (!value)
        print_error_in(expression, error);
    else
        say("%s = %s", expression, value);
    if (value && debugger_parse_watch_target(session->debugger, expression, &watched, NULL))
        note_if_unused(session, &watched);
}

void cmd_print(DebugSession *session, const char *operands) {
    g_auto(GStrv) expressions = parse_list(operands);
    for (char **expression = expressions; *expression; expression++)
        print_item(session, *expression);
}

// An expression that fails now may well work at another stop.
static void print_display(DebugSession *session, const char *expression) {
    g_autoptr(GError) error = NULL;
    g_autofree char *value = debugger_evaluate(session->debugger, expression, &error);
    say("%s%s%s", expression, value ? " = " : ": ", value ?: error->message);
}

void displays_print(DebugSession *session) {
    for (guint i = 0; i < session->displays->len; i++)
        print_display(session, g_ptr_array_index(session->displays, i));
}

static gboolean spelt_alike(gconstpointer left, gconstpointer right) {
    return g_ascii_strcasecmp(left, right) == 0;
}

static void add_display(DebugSession *session, const char *expression) {
    g_autoptr(GError) error = NULL;
    g_free(debugger_evaluate(session->debugger, expression, &error));
    if (g_error_matches(error, DEBUGGER_ERROR, DEBUGGER_ERROR_SYNTAX)) {
        print_error_in(expression, error);
        return;
    }
    if (!g_ptr_array_find_with_equal_func(session->displays, expression, spelt_alike, NULL))
        g_ptr_array_add(session->displays, g_strdup(expression));
    print_display(session, expression);
}

void cmd_display(DebugSession *session, const char *operands) {
    if (!*operands && session->displays->len == 0)
        say("Nothing is on display.");
    if (!*operands)
        displays_print(session);
    g_auto(GStrv) expressions = parse_list(operands);
    for (char **expression = expressions; *expression; expression++)
        add_display(session, *expression);
}

void cmd_undisplay(DebugSession *session, const char *operands) {
    guint index = 0;
    if (g_ptr_array_find_with_equal_func(session->displays, operands, spelt_alike, &index))
        g_ptr_array_remove_index(session->displays, index);
    else if (spelt_alike(operands, "all"))
        g_ptr_array_set_size(session->displays, 0);
    else
        print_error("`%s` is not on display.", operands);
}

static void print_variable(const DebugSession *session, const NamedVariable *variable) {
    const Machine *machine = debug_session_machine(session);
    const char *name = debug_session_name(session, variable);
    g_autofree char *text = variable->is_array ? describe_array(machine, variable->slot)
                                               : describe_scalar(machine, variable->slot);
    if (variable->is_array)
        say("DIM %s%s%s", text, name ? "    " : "", name ?: "");
    else
        say("%s = %s%s%s", variable->name, text, name ? "    " : "", name ?: "");
}

void cmd_variables(DebugSession *session, G_GNUC_UNUSED const char *operands) {
    g_autoptr(GArray) variables = machine_variables(debug_session_machine(session));
    if (variables->len == 0)
        say("There are no variables.");
    for (int arrays = false; arrays <= true; arrays++) {
        for (guint i = 0; i < variables->len; i++) {
            if (g_array_index(variables, NamedVariable, i).is_array == arrays)
                print_variable(session, &g_array_index(variables, NamedVariable, i));
        }
    }
}

static void print_frame(const Machine *machine, const Frame *frame) {
    Location opener = {machine_location(machine).program, frame->opener};
    g_autofree char *name = location_name(opener);
    g_autofree char *text = frame->event                 ? g_strdup("(put off by an event trap)")
                            : frame->kind == FRAME_ERROR ? g_strdup("(a trapped error, which hides the rest)")
                                                         : location_text(opener);
    if (frame->kind != FRAME_FOR) {
        say("line %-8s %s", name, text);
        return;
    }
    g_autofree char *variable = machine_describe_place(machine, (ValuePlace){frame->variable, NO_CELL});
    g_autofree char *loop = describe_loop(machine, frame);
    say("line %-8s %s    %s = %s", name, text, variable, loop);
}

static void print_data_pointer(const Machine *machine) {
    DataPointer data = machine_data_pointer(machine);
    Location location = {machine_location(machine).program, data.statement};
    g_autofree char *name = location_name(location);
    if (data.statement < location.program->statement_count)
        say("The next READ takes item %u of line %s.", data.item + 1, name);
}

void cmd_stack(DebugSession *session, const char *operands) {
    guint64 most = USUAL_FRAMES;
    if (!parse_count(operands, &most))
        return;
    guint count = 0;
    const Frame *frames = machine_frames(debug_session_machine(session), &count);
    if (count == 0)
        say("No GOSUB or loop is open.");
    for (guint i = 0; i < MIN(count, most); i++)
        print_frame(debug_session_machine(session), &frames[count - 1 - i]);
    if (count > most)
        say("There are more; `stack %u` shows them all.", count);
    print_data_pointer(debug_session_machine(session));
}

static void print_fit(MemoryUse use, const Dialect *dialect, MemorySize size) {
    g_autofree char *fit = memory_fit_describe(use, dialect, size);
    say("The run %s.", fit);
}

void note_if_too_large(const DebugSession *session) {
    const Dialect *dialect = debug_session_location(session).program->dialect;
    MemorySize size = session->run->memory_size;
    if (!size.name)
        return;
    MemoryUse use = memory_meter_read(session->run->meter, debug_session_machine(session));
    if (memory_spare(use, dialect, size) < 0)
        print_fit(use, dialect, size);
}

void cmd_memory(DebugSession *session, const char *operands) {
    const Dialect *dialect = debug_session_location(session).program->dialect;
    MemorySize *chosen = &session->run->memory_size;
    g_autoptr(GError) error = NULL;
    if (*operands && !memory_size_parse(dialect, operands, chosen, &error)) {
        print_error_in(operands, error);
        return;
    }
    MemoryUse use = memory_meter_read(session->run->meter, debug_session_machine(session));
    g_autofree char *parts = memory_use_describe(use);
    puts(parts);
    if (chosen->name)
        print_fit(use, dialect, *chosen);
    for (guint i = 0; !chosen->name && i < memory_size_count(dialect); i++)
        print_fit(use, dialect, dialect->memories[i]);
}
