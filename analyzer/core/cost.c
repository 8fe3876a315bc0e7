#include "analyzer/core/cost.h"

#include "grammars/ast/walk.h"
#include "interp/state/inspect.h"

enum {
    PRINT_COST = 6,
    COMMAND_COST = 3,
    SHAPE_COST = 60,
    SCREENFUL_COST = 600,
    OPERATIONS_PER_STEP = 2,
    CALL_COST = 4,
    LARGEST_COST = 50000, // the machine stops a statement that makes more calls than this pays for
    DEEPEST_CALL = 32,
    CELLS_PER_STEP = 32,
    SCREEN_PIXELS_PER_STEP = 600,
    PRINT_MICROSECONDS_PER_STEP = 600,
    LAST_SCROLLING_ROW = 24,
    LOADING_COST = 10, // for each statement of a program that a run loads
};

// From the text

static guint command_cost(Command command) {
    switch (command) {
    case COMMAND_BLOAD:
    case COMMAND_BSAVE:
    case COMMAND_CLS:
    case COMMAND_CLS_PLAIN:
    case COMMAND_FILES:
    case COMMAND_PAINT:
    case COMMAND_PCOPY:
    case COMMAND_SCREEN:
    case COMMAND_WIDTH: return SCREENFUL_COST;
    case COMMAND_DRAW:
    case COMMAND_OPEN:
    case COMMAND_OPEN_SHORT:
    case COMMAND_SWITCH:
    case COMMAND_PLAY: return SHAPE_COST;
    default: return command_coordinate_count(command) > 0 ? SHAPE_COST : COMMAND_COST;
    }
}

static guint kind_cost(const Stmt *statement) {
    switch (statement->kind) {
    case STMT_PRINT: return PRINT_COST;
    case STMT_DIM:
    case STMT_RUN: return SHAPE_COST;
    case STMT_COMMAND: return command_cost(statement->command.id);
    default: return 1;
    }
}

typedef struct {
    GHashTable *definitions; // from a function's stem to its last DEF FN
    GHashTable *costs;       // from that statement to its cost, once it is known
    guint depth;
} Functions;

typedef struct {
    Functions *functions;
    guint cost;
    guint operations; // operators and subscripts
} Tally;

static guint expression_cost(Functions *functions, const Stmt *statement);

static guint function_cost(Functions *functions, const Name *name) {
    gpointer definition = g_hash_table_lookup(functions->definitions, name->stem);
    if (!definition || functions->depth == DEEPEST_CALL)
        return CALL_COST;
    if (!g_hash_table_contains(functions->costs, definition)) {
        g_hash_table_insert(functions->costs, definition, GUINT_TO_POINTER(CALL_COST)); // if it calls itself
        functions->depth++;
        guint cost = CALL_COST + expression_cost(functions, definition);
        functions->depth--;
        g_hash_table_insert(functions->costs, definition, GUINT_TO_POINTER(cost));
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(functions->costs, definition));
}

static void tally_expression(const Expr *expr, Use use, G_GNUC_UNUSED ParameterKind wanted, void *context) {
    Tally *tally = context;
    tally->operations += expr->kind == EXPR_BINARY ? 1 : expr->kind == EXPR_ELEMENT ? 2 : 0;
    tally->cost += expr->kind == EXPR_FUNCTION;
    if (expr->kind == EXPR_USER_FUNCTION && use == USE_READ)
        tally->cost += function_cost(tally->functions, expr->named.name);
}

static guint expression_cost(Functions *functions, const Stmt *statement) {
    Tally tally = {functions};
    stmt_visit_all(statement, tally_expression, &tally);
    return MIN(tally.cost + tally.operations / OPERATIONS_PER_STEP, LARGEST_COST);
}

guint *statement_costs(const Program *program) {
    g_autoptr(GHashTable) definitions = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    for (StatementId id = 0; id < program->statement_count; id++) {
        const Stmt *statement = &program->statements[id];
        if (statement->kind == STMT_DEF_FN)
            g_hash_table_insert(definitions, (gpointer)statement->def_fn.head->named.name->stem,
                                (gpointer)statement);
    }
    Functions functions = {definitions, known};
    guint *costs = g_new0(guint, program->statement_count + 1);
    for (StatementId id = 0; id < program->statement_count; id++) {
        const Stmt *statement = &program->statements[id];
        costs[id] = kind_cost(statement) +
                    (statement->kind == STMT_DEF_FN ? 0 : expression_cost(&functions, statement));
    }
    return costs;
}

// From a run

guint screen_cost(const Machine *machine) {
    ScreenInfo screen = hardware_screen(machine_hardware(machine));
    return screen.is_graphics
               ? screen.columns * GLYPH_WIDTH * screen.rows * screen.cell_height / SCREEN_PIXELS_PER_STEP
               : 0;
}

// The virtual clock counts pixels and notes, so it tells how much a command did. 0 if it tells nothing.
static guint microseconds_per_step(Command command) {
    switch (command) {
    case COMMAND_CIRCLE:
    case COMMAND_DRAW: return 25;
    case COMMAND_PAINT: return 50;
    case COMMAND_PLAY:
    case COMMAND_PLAY_VOICES: return 200000;
    default: return command_coordinate_count(command) > 0 ? 100 : 0;
    }
}

CostMeter cost_meter_start(const Machine *machine, const Program *program, StatementId statement) {
    const Stmt *next = statement < program->statement_count ? &program->statements[statement] : NULL;
    return (CostMeter){next, machine_clock(machine),
                       next && next->kind == STMT_DIM ? machine_cell_count(machine) : 0};
}

static bool loads_program(Command command) {
    return command == COMMAND_CHAIN || command == COMMAND_RUN_FILE || command == COMMAND_LOAD ||
           command == COMMAND_MERGE || command == COMMAND_LOAD_DEVICE;
}

static guint64 command_excess(const CostMeter *meter, const Machine *machine) {
    if (loads_program(meter->statement->command.id))
        return SHAPE_COST + (guint64)LOADING_COST * machine_location(machine).program->statement_count;
    guint rate = microseconds_per_step(meter->statement->command.id);
    guint64 cost = rate ? (machine_clock(machine) - meter->clock) / rate : 0;
    return cost - MIN(cost, command_cost(meter->statement->command.id));
}

// Only a screen with graphics modes is slow to print on.
static guint64 printing_excess(const CostMeter *meter, const Machine *machine) {
    const Hardware *hardware = machine_hardware(machine);
    if (!hardware->klass->graphics_mode)
        return 0;
    guint64 cost = (machine_clock(machine) - meter->clock) / PRINT_MICROSECONDS_PER_STEP;
    return cost - MIN(cost, PRINT_COST) +
           (hardware_screen(hardware).cursor_row + 1 >= LAST_SCROLLING_ROW ? screen_cost(machine) : 0);
}

guint64 cost_meter_read(const CostMeter *meter, const Machine *machine) {
    switch (meter->statement ? meter->statement->kind : STMT_REMARK) {
    case STMT_COMMAND: return command_excess(meter, machine);
    case STMT_PRINT: return printing_excess(meter, machine);
    case STMT_DIM: return (MAX(machine_cell_count(machine), meter->cells) - meter->cells) / CELLS_PER_STEP;
    default: return 0;
    }
}

bool cost_meter_is_needed(const CostMeter *meter, const Machine *machine) {
    switch (meter->statement ? meter->statement->kind : STMT_REMARK) {
    case STMT_COMMAND:
        return microseconds_per_step(meter->statement->command.id) > 0 ||
               loads_program(meter->statement->command.id);
    case STMT_PRINT: return machine_hardware(machine)->klass->graphics_mode != NULL;
    case STMT_DIM: return true;
    default: return false;
    }
}

guint64 cost_run_statement(Machine *machine, const guint *costs, const Observer *observer) {
    Location location = machine_location(machine);
    CostMeter meter = cost_meter_start(machine, location.program, location.statement);
    machine_run(machine, 1, observer);
    guint least = costs ? costs[location.statement] : meter.statement ? kind_cost(meter.statement) : 0;
    return least + cost_meter_read(&meter, machine);
}
