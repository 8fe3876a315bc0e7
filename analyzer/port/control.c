// A routine's loops, branches and calls as Python's.
//
// Python has no labelled jump, so one sets the variable `goto`. It breaks out of loops until it is in the one
// that holds its label, and from there the rows before the label are skipped. A function that may leave for a
// line of its caller returns that line's number.
#include "analyzer/core/constants.h"
#include "analyzer/port/porter.h"

// Python's own limits.
enum {
    MOST_NESTED_LOOPS = 20,
    MOST_INDENTS = 98
};

typedef struct {
    const Item *item; // NULL for the function itself

    guint depth;
    GPtrArray *leaving; // the jumps that break out of it on their way

} Loop;

// In what follows, a set of jumps is an array of items with different values for `goto`.

static const char *goto_value(Porter *porter, const Item *jump) {
    const char *name = jump->label->name;
    return jump->kind == ITEM_BREAK ? formatted(porter, "\"after %s\"", name)
           : strchr(name, '.')      ? formatted(porter, "\"%s\"", name)
                                    : name;
}

static void add_jump(GPtrArray *jumps, const Item *jump) {
    for (guint i = 0; i < jumps->len; i++) {
        const Item *other = jumps->pdata[i];
        if (other->label == jump->label && other->kind == jump->kind)
            return;
    }
    g_ptr_array_add(jumps, (Item *)jump);
}

static const char *goto_test(Porter *porter, const GPtrArray *jumps, bool or_none) {
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    if (or_none)
        g_ptr_array_add(values, "None");
    for (guint i = 0; i < jumps->len; i++)
        g_ptr_array_add(values, (char *)goto_value(porter, jumps->pdata[i]));
    return formatted(porter, values->len == 1 ? "goto == %s" : "goto in (%s)", joined(porter, values));
}

typedef struct {
    const Label *label;
    bool found;
} LabelSearch;

static void check_label(const Item *item, void *context) {
    LabelSearch *search = context;
    search->found |= item->kind == ITEM_LABEL && item->label == search->label;
}

static bool holds_label(const Item *loop, const Item *jump) {
    LabelSearch search = {jump->label, loop == NULL};
    if (loop && jump->kind == ITEM_GOTO)
        items_visit(loop->body, check_label, &search);
    return search.found;
}

// Suites

typedef struct {
    Porter *porter;
    Loop *loop;
    GPtrArray *skipping; // the jumps that may be on their way here, to a label further down
    bool is_last;        // the function ends after this
} Suite;

static void emit_list(Suite suite, const Item *items);

static void indent(Porter *porter) {
    porter->is_too_deep |= ++porter->depth > MOST_INDENTS;
    porter->is_suite_empty = true;
}

static void outdent(Porter *porter) {
    if (porter->is_suite_empty)
        emit_row(porter, "pass");
    porter->depth--;
}

// Adds the jumps that come out of its end to the suite's.
static void emit_arm(Suite suite, const Item *items) {
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    indent(suite.porter);
    emit_list((Suite){suite.porter, suite.loop, own, suite.is_last}, items);
    outdent(suite.porter);
    for (guint i = 0; i < own->len; i++)
        add_jump(suite.skipping, own->pdata[i]);
}

static void emit_nested(Porter *porter, const char *first, const char *second) {
    indent(porter);
    emit_row(porter, "%s", first);
    if (second)
        emit_row(porter, "%s", second);
    outdent(porter);
}

// Jumps

static void emit_jump(Suite suite, const Item *jump) {
    if (jump->label)
        emit_row(suite.porter, "goto = %s", goto_value(suite.porter, jump));
    if (jump->label && holds_label(suite.loop->item, jump)) {
        add_jump(suite.skipping, jump);
        return;
    }
    emit_row(suite.porter, "%s", jump->kind == ITEM_CONTINUE && !jump->label ? "continue" : "break");
    if (jump->label)
        add_jump(suite.loop->leaving, jump);
}

// Sends on the jumps that have just broken out of a loop.
static void pass_jumps_on(Suite suite, const GPtrArray *jumps, const Item *next) {
    g_autoptr(GPtrArray) further = g_ptr_array_new();
    for (guint i = 0; i < jumps->len; i++) {
        const Item *jump = jumps->pdata[i];
        if (holds_label(suite.loop->item, jump)) {
            add_jump(suite.skipping, jump);
        } else if (jump->label == suite.loop->item->label) {
            emit_row(suite.porter, "if goto == %s:", goto_value(suite.porter, jump));
            emit_nested(suite.porter, "goto = None", jump->kind == ITEM_BREAK ? "break" : "continue");
        } else {
            add_jump(further, jump);
            add_jump(suite.loop->leaving, jump);
        }
    }
    bool breaks_anyway = next && next->kind == ITEM_BREAK && !next->label && suite.skipping->len == 0;
    if (further->len && !breaks_anyway) {
        emit_row(suite.porter, "if %s:", goto_test(suite.porter, further, false));
        emit_nested(suite.porter, "break", NULL);
    }
}

static const char *exit_value(Porter *porter, StatementId id) {
    if (id == porter->program->statement_count)
        return "\"end\"";
    const Line *line = program_line_of(porter->program, id);
    return id == line->first ? formatted(porter, "%u", line->number)
                             : formatted(porter, "\"%u:%u\"", line->number, id - line->first + 1);
}

static void emit_return(Suite suite) {
    Porter *porter = suite.porter;
    const char *results = handed_over(porter, porter->routine, USAGE_OUTPUTS);
    if (porter->routine == 0)
        emit_row(porter, "%s", failure_code(porter, ERR_RETURN_WITHOUT_GOSUB));
    else if (*results)
        emit_row(porter, "return %s", results);
    else if (!suite.is_last || porter->is_suite_empty)
        emit_row(porter, "return");
}

// An assignment to a function's one result, just before it returns, is `return VALUE`.
static bool emit_result(Porter *porter, const Item *item) {
    const Stmt *statement = stmt_at(porter, item->statement);
    if (statement->kind != STMT_LET || !item->next || item->next->kind != ITEM_RETURN ||
        !g_str_equal(handed_over(porter, porter->routine, USAGE_OUTPUTS),
                     porter->symbols[symbol_in(porter, statement->let.target)].name) ||
        (item->next->statement != NO_STATEMENT &&
         stmt_at(porter, item->next->statement)->line != statement->line))
        return false;
    emit_row(porter, "return %s", stored_code(porter, statement->let.target, statement->let.value).text);
    return true;
}

static BasicError error_of(const Stmt *statement) {
    switch (statement->kind) {
    case STMT_NEXT: return ERR_NEXT_WITHOUT_FOR;
    case STMT_WHILE: return ERR_WHILE_WITHOUT_WEND;
    case STMT_WEND: return ERR_WEND_WITHOUT_WHILE;
    case STMT_RESUME: return ERR_RESUME_WITHOUT_ERROR;
    default: return ERR_UNDEFINED_LINE;
    }
}

static void emit_stop(Suite suite, StatementId id) {
    Porter *porter = suite.porter;
    StmtKind kind = id == NO_STATEMENT ? STMT_END : stmt_at(porter, id)->kind;
    if (kind == STMT_STOP)
        emit_row(porter, "%s(%u)", want(porter, "stop"), line_number(porter, id));
    else if (kind != STMT_END && kind != STMT_COMMAND)
        emit_row(porter, "%s", failure_code(porter, error_of(stmt_at(porter, id))));
    else if (porter->routine != 0)
        emit_row(porter, "%s.exit()", want(porter, "sys"));
    else if (!suite.is_last || porter->is_suite_empty)
        emit_row(porter, "return");
}

// Conditions

static const char *loop_variable(Porter *porter, StatementId opener) {
    return porter->symbols[usage_symbol(porter->usage, opener, stmt_at(porter, opener)->loop.variable)].name;
}

static Code last_pass_code(Suite suite, const Condition *condition) {
    Porter *porter = suite.porter;
    const LoopValues *loop = &porter->loops[condition->loop];
    const char *next = formatted(porter, "%s + %s", loop_variable(porter, condition->loop), loop->step);
    double step = g_ascii_strtod(loop->step, NULL);
    const char *beyond = step < 0 ? (condition->negated ? ">=" : "<") : condition->negated ? "<=" : ">";
    if (step != 0)
        return (Code){formatted(porter, "%s %s %s", next, beyond, loop->limit), BINDS_COMPARISON};
    return (Code){formatted(porter, "%s((%s - %s) * %s > 0 or %s == 0 and %s == %s)",
                            condition->negated ? "not " : "", next, loop->limit, loop->step, loop->step, next,
                            loop->limit),
                  BINDS_NOT};
}

static Code condition_code(Suite suite, const Condition *condition) {
    Porter *porter = suite.porter;
    if (condition->left) {
        Binding binding = condition->kind == CONDITION_AND ? BINDS_AND : BINDS_OR;
        Code right = condition_code(suite, condition->right);
        return infix(porter, condition_code(suite, condition->left), binding == BINDS_AND ? "and" : "or",
                     right, binding);
    }
    const Stmt *statement = stmt_at(porter, condition->statement);
    porter->statement = condition->statement;
    if (condition->kind == CONDITION_LAST_PASS)
        return last_pass_code(suite, condition);
    if (statement->kind == STMT_INVALID)
        return (Code){failure_code(porter, statement->invalid.error), BINDS_ATOM};
    return test_code(porter, statement->branch.condition, condition->negated);
}

static void start_tests(Porter *porter, const Condition *condition) {
    if (condition->left) {
        start_tests(porter, condition->left);
        start_tests(porter, condition->right);
    } else {
        start_statement(porter, condition->statement);
    }
}

static void emit_test(Suite suite, const char *keyword, const Condition *condition) {
    start_tests(suite.porter, condition);
    emit_row(suite.porter, "%s %s:", keyword, condition_code(suite, condition).text);
}

// Branches

static void emit_if(Suite suite, const Item *item) {
    for (const char *keyword = "if";; keyword = "elif") {
        emit_test(suite, keyword, item->condition);
        emit_arm(suite, item->body);
        if (!item->otherwise || item->otherwise->kind != ITEM_IF || item->otherwise->next)
            break;
        item = item->otherwise;
    }
    if (item->otherwise) {
        emit_row(suite.porter, "else:");
        emit_arm(suite, item->otherwise);
    }
}

static void emit_arms(Suite suite, const Item *item, const char *subject) {
    Porter *porter = suite.porter;
    for (const Arm *arm = item->arms; arm; arm = arm->next) {
        g_autoptr(GPtrArray) values = g_ptr_array_new();
        for (guint i = 0; i < arm->value_count; i++)
            g_ptr_array_add(values, (char *)(item->kind == ITEM_CASE ? formatted(porter, "%u", arm->values[i])
                                                                     : exit_value(porter, arm->values[i])));
        emit_row(porter,
                 values->len == 1 ? "%s %s == %s:" : "%s %s in (%s):", arm == item->arms ? "if" : "elif",
                 subject, joined(porter, values));
        emit_arm(suite, arm->body);
    }
    if (item->otherwise) {
        emit_row(porter, "else:");
        emit_arm(suite, item->otherwise);
    }
}

static void emit_case(Suite suite, const Item *item) {
    Porter *porter = suite.porter;
    const Expr *selector = stmt_at(porter, item->statement)->selector;
    const char *subject = whole_code(porter, selector, 0).text;
    if (selector->kind != EXPR_VARIABLE || strchr(subject, '(')) {
        emit_row(porter, "choice = %s", subject);
        subject = "choice";
    }
    if (item->arms)
        emit_arms(suite, item, subject);
    else
        emit_list(suite, item->otherwise);
}

static void emit_call(Suite suite, const Item *item) {
    Porter *porter = suite.porter;
    const char *call = formatted(porter, "%s(%s)", porter->usage->routine_names[item->routine],
                                 handed_over(porter, item->routine, USAGE_INPUTS));
    const char *results = handed_over(porter, item->routine, USAGE_OUTPUTS);
    bool has_choice =
        item->arms && (item->arms->next || !structure_routine(porter->structure, item->routine)->returns);
    if (!item->arms || has_choice)
        emit_row(porter, "%s%s%s", has_choice ? "where" : results, has_choice || *results ? " = " : "", call);
    if (item->arms)
        emit_arms(suite, item, has_choice ? "where" : call);
}

// FOR

typedef struct {
    Porter *porter;
    StatementId opener;
    SymbolId variable;
    bool is_changed, is_stepped;
} LoopSearch;

static void check_step(const Item *item, void *context) {
    LoopSearch *search = context;
    search->is_stepped |= item->kind == ITEM_STEP && item->partner == search->opener;
}

static void check_loop_item(const Item *item, void *context) {
    LoopSearch *search = context;
    const Usage *usage = search->porter->usage;

    search->is_changed |=
        item->kind == ITEM_CALL && usage_has(usage, item->routine, USAGE_OUTPUTS, search->variable);
    if (item->kind == ITEM_STATEMENT || item->kind == ITEM_FOR) {
        search->is_changed |= statement_writes(search->porter->variables, item->statement,
                                               symbol_at(usage, search->variable)->variable) ||
                              statement_forgets_variables(stmt_at(search->porter, item->statement));
    }
}

static bool surely_has_a_pass(Porter *porter, const Stmt *statement, double step) {
    const Expr *low = step > 0 ? statement->loop.start : statement->loop.limit;
    const Expr *high = step > 0 ? statement->loop.limit : statement->loop.start;
    double low_offset = 0;
    double high_offset = 0;
    if (step == 0 || (porter->dialect->for_assigns_first &&
                      expr_mentions(porter->variables, statement->loop.limit,
                                    variable_of(porter->variables, statement->loop.variable))))
        return false;
    if (same_expression(split_offset(porter, low, &low_offset), split_offset(porter, high, &high_offset)) &&
        !uses_chance(porter, low))
        return low_offset <= high_offset;
    return range_high(range_of(porter, low)) <= range_low(range_of(porter, high));
}

// A value that the loop's later rows need is worked out once, as on the machine.
static const char *keep(Porter *porter, const Expr *expr, Code code, const char *variable, const char *role) {
    if (!expr || is_constant(porter->dialect, expr))
        return bracketed(porter, code, BINDS_SIGN);
    const char *wish = formatted(porter, "%s_%s", variable, role);
    const char *name = g_hash_table_lookup(porter->kept_names, expr) ?: unique_name(porter, wish);
    g_hash_table_insert(porter->kept_names, (Expr *)expr, (char *)name);
    emit_row(porter, "%s = %s", name, code.text);
    return name;
}

static const char *range_code(Porter *porter, const Stmt *statement, const char *start, int step) {
    const char *stop = whole_code(porter, statement->loop.limit, step > 0 ? 1 : -1).text;
    if (step != 1)
        return formatted(porter, "range(%s, %s, %d)", start, stop, step);
    return g_str_equal(start, "0") ? formatted(porter, "range(%s)", stop)
                                   : formatted(porter, "range(%s, %s)", start, stop);
}

static void emit_step(Porter *porter, StatementId opener) {
    const LoopValues *loop = &porter->loops[opener];
    bool is_down = *loop->step == '-';
    emit_row(porter, "%s %c= %s", loop_variable(porter, opener), is_down ? '-' : '+', loop->step + is_down);
}

static bool is_read_after(const Porter *porter, const Item *item) {
    return bit_test(
        bit_row(porter->usage->read_after, item->statement),
        usage_symbol(porter->usage, item->statement, stmt_at(porter, item->statement)->loop.variable));
}

static void emit_for_row(Porter *porter, const Item *item) {
    LoopValues *loop = &porter->loops[item->statement];
    const Stmt *statement = stmt_at(porter, item->statement);
    const Expr *variable = statement->loop.variable;
    LoopSearch search = {porter, item->statement, symbol_in(porter, variable)};
    items_visit(item->body, check_loop_item, &search);
    items_visit(structure_routine(porter->structure, porter->routine)->items, check_step, &search);
    double step = 1;
    if (statement->loop.step && !constant_value(porter->dialect, statement->loop.step, &step))
        step = 0;
    bool has_pass = surely_has_a_pass(porter, statement, step);
    bool skips = porter->dialect->for_skips_empty_loop;
    bool is_read = is_read_after(porter, item);
    bool keeps_values = search.is_stepped || (is_read && ((skips && !has_pass) || step == 0));
    bool is_range = step != 0 && step == floor(step) && fabs(step) < 1e6 && !search.is_changed &&
                    (has_pass || skips) && !keeps_values && is_int(porter, statement->loop.start) &&
                    is_int(porter, statement->loop.limit);

    const char *name = target_code(porter, variable);
    const char *start = stored_code(porter, variable, statement->loop.start).text;
    VariableId id = variable_of(porter->variables, variable);
    if (porter->dialect->for_assigns_first && (expr_mentions(porter->variables, statement->loop.limit, id) ||
                                               expr_mentions(porter->variables, statement->loop.step, id))) {
        emit_row(porter, "%s = %s", name, start);
        start = name;
    } else if (keeps_values) {
        start = keep(porter, statement->loop.start, stored_code(porter, variable, statement->loop.start),
                     name, "start");
    }
    bool rounded = porter->rounds;
    porter->rounds |= statement->loop.step && !is_int(porter, statement->loop.step) &&
                      !is_double(porter, variable) && step * 1024 != floor(step * 1024);
    if (porter->rounds && statement->loop.step && !is_int(porter, statement->loop.step))
        want(porter, "fractional_steps");
    Code limit = stored_code(porter, variable, statement->loop.limit);
    Code increment =
        statement->loop.step ? stored_code(porter, variable, statement->loop.step) : (Code){"1", BINDS_ATOM};
    porter->rounds = rounded;
    loop->limit = keeps_values ? keep(porter, statement->loop.limit, limit, name, "limit") : limit.text;
    loop->step = keeps_values ? keep(porter, statement->loop.step, increment, name, "step") : increment.text;
    if (is_read && skips && !has_pass)
        emit_row(porter, "%s = %s - %s", name, start, loop->step);
    if (is_range) {
        emit_row(porter, "for %s in %s:", name, range_code(porter, statement, start, (int)step));
        return;
    }
    porter->quirk = has_pass || skips ? porter->quirk : "runs at least once";
    emit_row(porter, "for %s in %s(%s, %s%s%s):", name, want(porter, "steps"), start, loop->limit,
             statement->loop.step ? formatted(porter, ", %s", loop->step) : "",
             search.is_changed ? formatted(porter, ", current=lambda: %s", name) : "");
}

static void emit_last_step(Porter *porter, const Item *item) {
    porter->quirk = "NEXT leaves it one step on";
    emit_step(porter, item->statement);
}

// Loops

static void emit_loop(Suite suite, const Item *item, GPtrArray *entering) {
    Porter *porter = suite.porter;
    g_autoptr(GPtrArray) leaving = g_ptr_array_new();
    Loop loop = {item, suite.loop->depth + 1, leaving};
    porter->is_too_deep |= loop.depth > MOST_NESTED_LOOPS;
    Suite body = {porter, &loop, entering};
    if (item->kind == ITEM_FOR) {
        start_statement(porter, item->statement);
        emit_for_row(porter, item);
    } else if (item->kind == ITEM_WHILE) {
        emit_test(suite, "while", item->condition);
    } else {
        porter->statement = item->label ? item->label->statement : NO_STATEMENT;
        emit_row(porter, "while True:");
    }
    indent(porter);
    emit_list(body, item->body);
    if (item->kind == ITEM_REPEAT) {
        emit_test(body, "if", item->condition);
        emit_nested(porter, "break", NULL);
    }
    outdent(porter);
    porter->statement = NO_STATEMENT;
    bool steps = item->kind == ITEM_FOR && is_read_after(porter, item);
    if (item->otherwise || (steps && (item->has_break || leaving->len))) {
        emit_row(porter, "else:");
        indent(porter);
        if (steps)
            emit_last_step(porter, item);
        emit_list((Suite){porter, suite.loop, suite.skipping}, item->otherwise);
        outdent(porter);
    } else if (steps) {
        emit_last_step(porter, item);
    }
    porter->statement = NO_STATEMENT;
    pass_jumps_on(suite, leaving, item->next);
}

// Lists

// Returns the last item that it has dealt with.
static const Item *emit_item(Suite suite, const Item *item) {
    if (item->kind != ITEM_IF)
        start_statement(suite.porter, item->statement);
    switch (item->kind) {
    case ITEM_STATEMENT:
        return emit_result(suite.porter, item) ? item->next : emit_statement(suite.porter, item);
    case ITEM_STEP: emit_step(suite.porter, item->partner); break;
    case ITEM_IF: emit_if(suite, item); break;
    case ITEM_CASE: emit_case(suite, item); break;
    case ITEM_CALL: emit_call(suite, item); break;
    case ITEM_RETURN: emit_return(suite); break;
    case ITEM_LEAVE: emit_row(suite.porter, "return %s", exit_value(suite.porter, item->partner)); break;
    case ITEM_STOP: emit_stop(suite, item->statement); break;
    default: emit_jump(suite, item);
    }
    return item;
}

static bool arm_ends_in_goto(const Item *item) {
    const Item *last = item->kind == ITEM_IF && !item->otherwise ? item->body : NULL;
    while (last && last->next)
        last = last->next;
    return last && last->kind == ITEM_GOTO;
}

// Moves the jumps that end at this label, or inside this loop, from one set to the other.
static void take_arrivals(const Item *item, GPtrArray *skipping, GPtrArray *arriving) {
    for (guint i = 0; i < skipping->len;) {
        const Item *jump = skipping->pdata[i];
        if (item->kind == ITEM_LABEL ? jump->label == item->label
                                     : item_is_loop(item) && holds_label(item, jump))
            g_ptr_array_add(arriving, g_ptr_array_remove_index(skipping, i));
        else
            i++;
    }
}

static void emit_list(Suite suite, const Item *items) {
    Porter *porter = suite.porter;
    bool is_guarded = false;   // the rows in hand are under `if goto is None`
    bool follows_goto = false; // and nothing else can be on its way
    for (const Item *item = items; item; item = item->next) {
        g_autoptr(GPtrArray) arriving = g_ptr_array_new();
        g_autoptr(GPtrArray) starting = g_ptr_array_new();
        take_arrivals(item, suite.skipping, arriving);
        if (is_guarded && arriving->len) {
            outdent(porter);
            is_guarded = false;
        }
        porter->statement = NO_STATEMENT;
        if (!is_guarded && suite.skipping->len) {
            emit_row(porter, "%s:",
                     arriving->len  ? formatted(porter, "if %s", goto_test(porter, arriving, true))
                     : follows_goto ? "else"
                                    : "if goto is None");
            indent(porter);
            is_guarded = true;
        }
        Suite own = {porter, suite.loop, starting, suite.is_last && !item->next};
        if (item->kind == ITEM_LABEL) {
            porter->statement = item->statement;
            porter->line = NULL;
            emit_row(porter, "goto = None");
        } else if (item->kind == ITEM_LOOP && !item->body) {
            porter->statement = item->partner;
            porter->quirk = "the original stays here until it is stopped";
            emit_row(porter, "%s.exit()", want(porter, "sys"));
        } else if (item_is_loop(item)) {
            emit_loop(own, item, arriving);
        } else {
            item = emit_item(own, item);
        }
        follows_goto = !is_guarded && arm_ends_in_goto(item);
        for (guint i = 0; i < starting->len; i++)
            add_jump(suite.skipping, starting->pdata[i]);
        if (is_guarded && (starting->len || !item->next)) {
            outdent(porter);
            is_guarded = false;
        }
    }
}

static void check_jump(const Item *item, void *found) {
    *(bool *)found |= item->label != NULL;
}

void emit_body(Porter *porter, const Item *items) {
    bool has_jumps = false;
    items_visit(items, check_jump, &has_jumps);
    if (has_jumps)
        emit_row(porter, "goto = None  # the line that a jump is on its way to");
    g_autoptr(GPtrArray) skipping = g_ptr_array_new();
    emit_list((Suite){porter, &(Loop){0}, skipping, true}, items);
    if (porter->is_suite_empty)
        emit_row(porter, "pass");
}
