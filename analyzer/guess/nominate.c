// Where the slip behind a symptom may be. It is often at the symptom, but a variable that lacks a value was
// misspelt where it should have got one, and a dead line is dead because of a jump somewhere else.
#include <math.h>

#include "analyzer/core/likeness.h"
#include "analyzer/guess/symptoms.h"

typedef struct {
    const Program *own, *program;
    const Survey *survey;
    const Symptom *symptom;
    const Variables *variables;
    GArray *corrections;
} Nomination;

static const Line *own_line(const Nomination *nomination, StatementId id) {
    return program_find_line(nomination->own, program_line_of(nomination->program, id)->number);
}

static void nominate_in(const Nomination *nomination, StatementId id, Span span) {
    if (own_line(nomination, id))
        correct_quiet_slips(nomination->own, own_line(nomination, id), span, nomination->corrections);
}

// The parser stops at a slip or after it. A quote that is lost or extra turns the rest of its line inside
// out.
static void nominate_broken(const Nomination *nomination, StatementId id) {
    enum {
        BEYOND_FAULT = 3
    };
    const Stmt *statement = &nomination->program->statements[id];
    const Line *line = own_line(nomination, id);
    if (!line || span_length(line->span) > LINE_MAX_BYTES)
        return;
    Span region = statement->span;
    if (statement->kind == STMT_INVALID && statement->invalid.fault.kind == FAULT_UNEXPECTED)
        region.end = MIN(region.end, statement->invalid.fault.at + BEYOND_FAULT);
    region.end += region.end == statement->span.end;
    if (id > program_line_of(nomination->program, id)->first)
        region.start = statement[-1].span.end;
    guint quotes = 0;
    for (guint32 at = line->span.start; at < line->span.end; at++)
        quotes += nomination->own->text[at] == '"';
    if (quotes % 2 &&
        memchr(nomination->own->text + line->span.start, '"', statement->span.end - line->span.start))
        region.start = line->span.start;
    correct_broken_text(nomination->own, line, region, nomination->corrections);
}

static void nominate_jump(const Nomination *nomination, StatementId id) {
    const Stmt *statement = &nomination->program->statements[id];
    correct_call(nomination->survey->numbering, id, nomination->corrections);
    for (guint i = 0; i < statement->targets.count && statement->kind != STMT_INVALID; i++)
        correct_target(nomination->survey->numbering, id, &statement->targets.items[i],
                       nomination->corrections);
}

static void nominate_doubtful_calls(const Nomination *nomination) {
    for (StatementId id = 0; id < nomination->program->statement_count; id++) {
        if (odds_of_other_word(nomination->survey->numbering, id) > 0)
            correct_call(nomination->survey->numbering, id, nomination->corrections);
    }
}

static void nominate_missing_line(const Nomination *nomination, StatementId id) {
    TargetList targets = nomination->program->statements[id].targets;
    for (const Target *target = targets.items; target < targets.items + targets.count; target++) {
        if (target->span.start != nomination->symptom->oddity.span.start ||
            absent_lines_include(nomination->variables->absent_lines, target))
            continue;
        correct_target(nomination->survey->numbering, id, target, nomination->corrections);
        correct_line_numbers_to(nomination->survey->numbering, target->number, nomination->corrections);
    }
    nominate_in(nomination, id, nomination->program->statements[id].span);
}

// Variables

static char *spelling_of(const Nomination *nomination, const Variable *variable) {
    return program_spelling(nomination->program, variable->accesses[0]->expr->named.span);
}

static void nominate_name(const Nomination *nomination, StatementId id, Span span, const char *meant,
                          double cost) {
    g_autofree char *text = g_strdup(meant);
    if (own_line(nomination, id)) {
        match_case(nomination->own, own_line(nomination, id), text);
        corrections_add(nomination->corrections, TYPO_WRONG, span, text, cost + 0.2);
    }
}

typedef struct {
    const Nomination *nomination;
    StatementId id;
    const char *meant;
} NumberSearch;

static void nominate_number(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                            void *context) {
    const NumberSearch *search = context;
    if (expr->kind != EXPR_NUMBER || span_length(expr->span) != strlen(search->meant))
        return;
    g_autofree char *typed = program_spelling(search->nomination->program, expr->span);
    double cost = likely_slip_cost(typed, search->meant);
    if (isfinite(cost))
        nominate_name(search->nomination, search->id, expr->span, search->meant, cost);
}

// The names and numbers in statements `first` to `end` that may be a lost read or a lost write of a variable.
static void nominate_lost_access(const Nomination *nomination, VariableId id, bool is_write,
                                 StatementId first, StatementId end) {
    const Variables *variables = nomination->variables;
    g_autofree char *meant = spelling_of(nomination, &variables->items[id]);
    for (const Variable *other = variables->items; other < variables->items + variables->count; other++) {
        g_autofree char *typed =
            other->kind == variables->items[id].kind ? spelling_of(nomination, other) : NULL;
        double cost = typed ? likely_slip_cost(typed, meant) : INFINITY;
        for (guint i = 0; isfinite(cost) && i < other->access_count; i++) {
            const Access *access = other->accesses[i];
            if (access->statement >= first && access->statement < end &&
                (access->use != USE_READ) == is_write)
                nominate_name(nomination, access->statement, access->expr->named.span, meant, cost);
        }
    }
    bool looks_like_number =
        g_ascii_isdigit(look_alike(meant[0])) && variables->items[id].kind == VARIABLE_SCALAR;
    for (NumberSearch search = {nomination, first, meant}; looks_like_number && !is_write && search.id < end;
         search.id++)
        stmt_visit_all(&nomination->program->statements[search.id], nominate_number, &search);
}

static bool overlaps(Span one, Span other) {
    return one.start < other.end && other.start < one.end;
}

// With the characters on both sides, which may have been part of it.
static void nominate_at_name(const Nomination *nomination, const Access *access) {
    Span name = access->expr->named.span;
    nominate_in(nomination, access->statement, (Span){name.start - 1, name.end + 1});
}

static void nominate_for_variable(const Nomination *nomination, const Access *suspect, Rule rule) {
    enum {
        FEW_ACCESSES = 3,
        LIFETIME = 30 // in statements, of most values
    };
    const Variable *variable = &nomination->variables->items[suspect->variable];
    StatementId count = nomination->program->statement_count;
    bool has_others = rule == RULE_UNUSED_VARIABLE
                          ? variable->write_count > 1
                          : variable_is_never_set(variable) && variable->read_count > 1;
    if (!has_others)
        nominate_at_name(nomination, suspect);
    for (guint i = 0; i < variable->access_count && variable->access_count <= FEW_ACCESSES && !has_others;
         i++)
        nominate_at_name(nomination, variable->accesses[i]);
    if (rule == RULE_DEAD_STORE)
        nominate_lost_access(nomination, suspect->variable, false, suspect->statement,
                             MIN(suspect->statement + LIFETIME, count));
    else
        nominate_lost_access(nomination, suspect->variable, rule != RULE_UNUSED_VARIABLE, 0, count);
}

static void nominate_for_variables(const Nomination *nomination, StatementId id, Rule rule) {
    bool is_about_write = rule == RULE_DEAD_STORE || rule == RULE_UNUSED_VARIABLE;
    FOR_EACH_ACCESS(access, nomination->variables, id) {
        if (overlaps(access->expr->named.span, nomination->symptom->oddity.span) &&
            (!is_about_write || access->use != USE_READ))
            nominate_for_variable(nomination, access, rule);
    }
}

// Findings

// NO_STATEMENT if the place is in none.
static StatementId statement_at_place(const Program *program, Place place) {
    const Line *line = program_find_line(program, place.line);
    for (StatementId id = line ? line->first : 0; line && id < line->end; id++) {
        if (overlaps(program->statements[id].span, place.span))
            return id;
    }
    return NO_STATEMENT;
}

static void nominate_at_place(const Nomination *nomination, Rule rule, Place place) {
    const RuleSet about_flow =
        RULE_BIT(UNREACHABLE) | RULE_BIT(NO_EXIT) | RULE_BIT(STACK_LEAK) | RULE_BIT(RETURN_WITHOUT_GOSUB);
    const RuleSet about_variable = RULE_BIT(UNINITIALIZED) | RULE_BIT(UNUSED_VARIABLE) | RULE_BIT(DEAD_STORE);
    StatementId id = statement_at_place(nomination->program, place);
    if (rule == RULE_LINE_ORDER || rule == RULE_STRAY_TEXT) {
        correct_line_number(nomination->survey->numbering, place.span.start, nomination->corrections);
    } else if (id != NO_STATEMENT) {
        nominate_jump(nomination, id);
        if (!(rule_bit(rule) & (about_flow | about_variable)))
            nominate_in(nomination, id, nomination->program->statements[id].span);
        else if (rule == RULE_DEAD_STORE && nomination->program->statements[id].kind == STMT_LET)
            nominate_in(nomination, id, nomination->program->statements[id].let.target->span);
    }
}

bool passes_line_test(const Program *own, const Finding *finding, const Correction *correction) {
    const Line *line = program_find_line(own, finding->place.line);
    if (!line || correction->span.start < line->span.start || correction->span.end > line->span.end)
        return false;
    g_autoptr(GString) edited = correction_apply(own, correction, line->span);
    return finding->line_test(own, (Text){edited->str, edited->len}, finding->wanted);
}

static void nominate_for_test(const Nomination *nomination, const Finding *finding) {
    const Program *own = nomination->own;
    const Line *line = program_find_line(own, finding->place.line);
    if (!line || span_length(line->span) > LINE_MAX_BYTES)
        return;
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(Correction));
    correct_any_character(own, line, line->span, all);
    correct_broken_text(own, line, line->span, all);
    correct_line_number(nomination->survey->numbering, line->span.start, all);
    for (StatementId id = line->first; id < line->end; id++)
        correct_call(nomination->survey->numbering, program_counterpart(own, id, nomination->program), all);
    for (guint i = 0; i < all->len; i++) {
        if (passes_line_test(own, finding, &g_array_index(all, Correction, i)))
            g_array_append_vals(nomination->corrections, &g_array_index(all, Correction, i), 1);
    }
}

static void nominate_for_finding(const Nomination *nomination, const Finding *finding) {
    StatementId id = finding->statement;
    nominate_at_place(nomination, finding->rule, finding->place);
    for (guint i = 0; i < finding->details->len; i++) {
        const Detail *detail = &g_array_index(finding->details, Detail, i);
        if (detail->has_place)
            nominate_at_place(nomination, finding->rule, detail->place);
    }
    if (id == NO_STATEMENT)
        return;
    switch (finding->rule) {
    case RULE_UNREACHABLE:
        correct_targets_to(nomination->survey->numbering, id, nomination->corrections);
        break;
    case RULE_STACK_LEAK:
    case RULE_RETURN_WITHOUT_GOSUB: nominate_doubtful_calls(nomination); break;
    case RULE_NO_EXIT:
    case RULE_TYPE_MISMATCH: break;
    default: nominate_for_variables(nomination, id, finding->rule); break;
    }
}

void nominate_corrections(const Program *own, const Survey *survey, const Symptom *symptom,
                          GArray *corrections) {
    Nomination nomination = {
        own, survey->analysis->program, survey, symptom, analysis_variables(survey->analysis), corrections};
    const Finding *finding = symptom->finding;
    StatementId id = symptom->oddity.statement;
    if (!finding && symptom->oddity.kind == ODD_CALL_RUN_INTO) {
        correct_call(survey->numbering, id, corrections);
    } else if (!finding) {
        nominate_in(&nomination, id, symptom->oddity.span);
    } else if (finding->line_test) {
        nominate_for_test(&nomination, finding);
    } else if (finding->rule == RULE_UNDEFINED_LINE) {
        nominate_missing_line(&nomination, id);
    } else if (finding->rule == RULE_SYNTAX_ERROR || symptom_is_invalid(survey, symptom)) {
        nominate_broken(&nomination, id);
        if (nomination.program->statements[id].span.start ==
            program_source_line(nomination.program, program_line_of(nomination.program, id))->body)
            correct_line_number(survey->numbering, program_line_of(nomination.program, id)->span.start,
                                corrections);
    } else {
        nominate_for_finding(&nomination, finding);
    }
}
