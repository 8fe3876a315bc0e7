// Structuring keeps behaviour, and the view shows what it should.
//
// A generated program runs on the machine, which records its statements. The tree is then walked: each item
// must be the record's next statement, and the statement after a test says which way the walk goes.
#include "analyzer/structure/rows.h"
#include "analyzer/structure/structure.h"
#include "grammars/families/families.h"
#include "interp/run/run.h"
#include "tests/analyzer/port/tangle.h"

enum {
    PROGRAMS = 300,
    STEPS = 400
};

typedef enum {
    GOES_ON,
    JUMPS,   // by the walk's `jump`
    IS_OVER, // the record is used up
} Progress;

typedef struct {
    const Structure *structure;
    const Stmt *statements;
    GArray *record; // StatementId
    guint at, calls;
    const Item *jump; // a break, continue, goto, return or leave on its way
    bool has_failed;
} Walk;

static StatementId recorded(const Walk *walk, guint at) {
    return at < walk->record->len ? g_array_index(walk->record, StatementId, at) : NO_STATEMENT;
}

static bool is_only_a_jump(const Walk *walk, StatementId id) {
    StmtKind kind = id < walk->structure->program->statement_count ? walk->statements[id].kind : STMT_GOTO;
    return kind == STMT_GOTO || kind == STMT_ELSE || kind == STMT_WEND || kind == STMT_GOSUB ||
           kind == STMT_RETURN;
}

// Takes the next statement that is more than a jump, which must be `id`, or if that is NO_STATEMENT a NEXT.
// Returns the statement that ran after it, or NO_STATEMENT.
static StatementId take(Walk *walk, StatementId id) {
    while (walk->at < walk->record->len && is_only_a_jump(walk, recorded(walk, walk->at)))
        walk->at++;
    StatementId taken = recorded(walk, walk->at++);
    if (taken == NO_STATEMENT)
        return NO_STATEMENT;
    walk->has_failed |= id == NO_STATEMENT ? walk->statements[taken].kind != STMT_NEXT : taken != id;
    return walk->has_failed ? NO_STATEMENT : recorded(walk, walk->at);
}

static bool is_over(const Walk *walk) {
    return walk->has_failed || walk->at >= walk->record->len;
}

static bool holds(Walk *walk, const Condition *condition) {
    if (condition->left)
        return condition->kind == CONDITION_AND
                   ? holds(walk, condition->left) && holds(walk, condition->right)
                   : holds(walk, condition->left) || holds(walk, condition->right);
    guint start = walk->at;
    StatementId after = take(walk, condition->statement);
    if (condition->kind == CONDITION_TEST)
        return (after == condition->statement + 1) != condition->negated;
    walk->at = is_over(walk) ? walk->at : start; // the step or the loop takes that NEXT
    return (after != condition->loop + 1) != condition->negated;
}

static Progress walk_list(Walk *walk, const Item *items);

static Progress walk_case(Walk *walk, const Item *item) {
    TargetList targets = walk->statements[item->statement].targets;
    StatementId after = take(walk, item->statement);
    for (const Arm *arm = item->arms; arm; arm = arm->next) {
        for (guint i = 0; i < arm->value_count; i++) {
            if (targets.items[arm->values[i] - 1].statement == after)
                return walk_list(walk, arm->body);
        }
    }
    return walk_list(walk, item->otherwise);
}

static Progress walk_call(Walk *walk, const Item *item) {
    if (++walk->calls > walk->record->len * 4) // nothing but GOSUBs is left of it
        return IS_OVER;
    Progress progress = walk_list(walk, structure_routine(walk->structure, item->routine)->items);
    const Item *jump = g_steal_pointer(&walk->jump);
    walk->has_failed |=
        progress == GOES_ON || (jump && jump->kind != ITEM_RETURN && jump->kind != ITEM_LEAVE);
    if (progress != JUMPS || walk->has_failed)
        return IS_OVER;
    for (const Arm *arm = item->arms; arm && jump->kind == ITEM_LEAVE; arm = arm->next) {
        if (arm->values[0] == jump->partner)
            return walk_list(walk, arm->body);
    }
    walk->has_failed |= jump->kind == ITEM_LEAVE;
    return walk_list(walk, item->otherwise);
}

static bool ends_at(Walk *walk, const Item *loop, ItemKind kind) {
    bool ends =
        walk->jump && walk->jump->kind == kind && (!walk->jump->label || walk->jump->label == loop->label);
    walk->jump = ends ? NULL : walk->jump;
    return ends;
}

static Progress walk_loop(Walk *walk, const Item *item) {
    bool repeats = item->kind != ITEM_FOR || take(walk, item->statement) == item->statement + 1;
    while (repeats && (item->kind != ITEM_WHILE || holds(walk, item->condition))) {
        if (walk_list(walk, item->body) == IS_OVER || is_over(walk))
            return IS_OVER;
        if (ends_at(walk, item, ITEM_BREAK))
            return GOES_ON;
        if (!ends_at(walk, item, ITEM_CONTINUE) && walk->jump)
            return JUMPS;
        if (item->kind == ITEM_FOR)
            repeats = take(walk, NO_STATEMENT) == item->statement + 1;
        else
            repeats = item->kind != ITEM_REPEAT || !holds(walk, item->condition);
        walk->at += item->kind == ITEM_LOOP && !item->body; // only jumps, for ever
    }
    return walk_list(walk, item->otherwise);
}

static Progress walk_item(Walk *walk, const Item *item) {
    switch (item->kind) {
    case ITEM_STATEMENT:
    case ITEM_STEP: take(walk, item->statement); return GOES_ON;
    case ITEM_LABEL: return GOES_ON;
    case ITEM_IF: return walk_list(walk, holds(walk, item->condition) ? item->body : item->otherwise);
    case ITEM_CASE: return walk_case(walk, item);
    case ITEM_CALL: return walk_call(walk, item);
    case ITEM_STOP:
        take(walk, item->statement);
        walk->has_failed |= walk->at < walk->record->len;
        return IS_OVER;
    default: break;
    }
    if (item_is_loop(item))
        return walk_loop(walk, item);
    walk->jump = item;
    return JUMPS;
}

// The item of this list from which a goto reaches its label, or NULL.
static const Item *find_label(const Item *items, const Label *label) {
    for (const Item *item = items; item; item = item->next) {
        if (item->kind == ITEM_LABEL ? item->label == label
                                     : item->kind == ITEM_LOOP && find_label(item->body, label))
            return item;
    }
    return NULL;
}

static Progress walk_list(Walk *walk, const Item *items) {
    for (const Item *item = items; item; item = item->next) {
        if (walk->jump)
            item = walk->jump->kind == ITEM_GOTO ? find_label(item, walk->jump->label) : NULL;
        if (!item)
            break;
        walk->jump = item->kind == ITEM_LABEL ? NULL : walk->jump;
        if (is_over(walk) || walk_item(walk, item) == IS_OVER)
            return IS_OVER;
    }
    return is_over(walk) ? IS_OVER : walk->jump ? JUMPS : GOES_ON;
}

static bool note_arrival(void *record, G_GNUC_UNUSED Machine *machine, StatementId statement) {
    g_array_append_val(record, statement);
    return false;
}

// A run that fails is followed as far as that statement.
static GArray *record_run(Program *program, guint32 seed) {
    GArray *record = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(StatementId)), 1);
    g_autoptr(Machine) machine = machine_new(program, seed);
    Observer observer = {note_arrival, .context = record};
    while (record->len < STEPS && machine_run(machine, STEPS, &observer) == MACHINE_WANTS_ANSWER)
        machine_answer(machine, text_of(record->len % 2 ? "1" : "3"));
    return record;
}

static void assert_rows_hold_everything(const Program *program) {
    g_autoptr(StructuredView) view = structured_view_new(program, NULL);
    for (StatementId id = 0; id < program->statement_count; id++)
        g_assert_true(row_holds(structured_row(view, view->first_row[id]), id));
}

static void test_behaviour_is_kept(void) {
    guint count = g_test_thorough() ? 50 * PROGRAMS : PROGRAMS;
    guint followed = 0;
    guint labelled = 0;
    for (guint seed = 0; seed < count; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        const Dialect *dialect = dialect_at(seed % DIALECT_COUNT);
        g_autofree char *text = generate_tangle(random, dialect);
        g_autoptr(Program) program = program_parse_text(text, dialect);
        g_autoptr(Structure) structure = structure_new(program);
        for (guint32 run = 1; run <= 3 && structure->routines->len; run++) {
            g_autoptr(GArray) record = record_run(program, run);
            Walk walk = {structure, program->statements, record};
            if (walk_list(&walk, structure_routine(structure, 0)->items) != IS_OVER)
                walk.has_failed |=
                    !walk.jump || walk.jump->kind != ITEM_RETURN || take(&walk, 0) != NO_STATEMENT;
            if (walk.has_failed)
                g_error("seed %u, %s: the tree does not lead to line %u, step %u:\n%s", seed, dialect->name,
                        program_line_of(program, recorded(&walk, MIN(walk.at, record->len) - 1))->number,
                        walk.at, text);
            followed += record->len;
        }
        labelled += structure->labelled_count;
        if (seed % 10 == 0)
            assert_rows_hold_everything(program);
    }
    g_assert_cmpuint(followed, >, count * STEPS / 4);
    g_assert_cmpuint(labelled, >, count);
}

// Each case of the file is "=== DIALECT TITLE", a listing, "---" and the view.
static void test_views(void) {
    g_autofree char *file = NULL;
    g_assert_true(g_file_get_contents(SOURCE_ROOT "/tests/analyzer/port/views.txt", &file, NULL, NULL));
    g_auto(GStrv) cases = g_strsplit(file, "=== ", -1);
    for (char **one = cases + 1; *one; one++) {
        g_autofree char *dialect = g_strndup(*one, strcspn(*one, " "));
        g_auto(GStrv) parts = g_strsplit(strchr(*one, '\n') + 1, "---\n", 2);
        g_autoptr(Program) program = program_parse_text(parts[0], dialect_named(dialect));
        g_autoptr(StructuredView) view = structured_view_new(program, NULL);
        g_autoptr(GString) text = structured_view_text(view);
        if (!g_str_equal(g_strchomp(text->str), g_strchomp(parts[1])))
            g_error("%s\nbut the view is:\n%s", *one, text->str);
    }
}

static void test_pieces(void) {
    g_autoptr(Program) program = program_parse_text("10 INPUT S\n20 IF S>9 THEN 10\n", dialect_named("gw"));
    g_autoptr(Notes) notes = notes_new();
    Variables *variables = variables_new(program);
    notes_set_variable(notes, variables, 0, "größe now");
    variables_free(variables);
    g_autoptr(StructuredView) view = structured_view_new(program, notes);
    const StructuredRow *row = structured_row(view, view->first_row[1]);
    g_assert_cmpstr(row->text, ==, "  until größe_now <= 9");
    g_assert_cmpuint(row->line->number, ==, 20);
    g_assert_true(row_holds(row, 2));
    const RowPiece *name = row_piece_at(row, 16);
    g_assert_cmpuint(name->variable, ==, 0);
    g_assert_cmpint(program->text[name->source.start], ==, 'S');
    g_assert_null(row_piece_at(row, 17));
    g_assert_cmpint(program->text[row_piece_at(row, 21)->source.start], ==, '9');
}

static void test_outsized_listings(void) {
    const char *lines[] = {"IF A=%u THEN PRINT", "IF RND(1)<.5 THEN %u", "FOR I%u=1 TO 2"};
    for (guint i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        guint count = i == 1 ? 800 : 4500;
        for (guint line = 1; line <= count; line++) {
            g_string_append_printf(text, "%u ", line);
            g_string_append_printf(text, lines[i], line * 7919 % count + 1);
            g_string_append_c(text, '\n');
        }
        g_autoptr(Program) program = program_parse_text(text->str, dialect_named("gw"));
        g_autoptr(StructuredView) view = structured_view_new(program, NULL);
        g_assert_true(view->is_flat);
        g_assert_cmpuint(view->rows->len, >, program->line_count);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/structure/behaviour-is-kept", test_behaviour_is_kept);
    g_test_add_func("/structure/views", test_views);
    g_test_add_func("/structure/pieces", test_pieces);
    g_test_add_func("/structure/outsized", test_outsized_listings);
    return g_test_run();
}
