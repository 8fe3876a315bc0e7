#include "analyzer/edit/fixes.h"

#include <string.h>

#include "grammars/families/families.h"

enum {
    ROUND_LIMIT = 8
};

static Program *parse_edited(const Program *program, const GArray *edits) {
    g_autoptr(GString) text = edits_apply(edits, program->listing->text);
    g_autoptr(Listing) listing = listing_from_text(text->str, text->len);
    Program *edited = program_parse(listing, program->dialect);
    edited->dialect_reason = g_strdup(program->dialect_reason);
    return edited;
}

// Statements that don't parse or are cut short, and jumps to nowhere. A broken statement hides its jumps.
typedef struct {
    guint broken, lost;
} Faults;

static Faults faults_of(const Program *program, const Line *line) {
    Faults faults = {0};
    for (StatementId id = line->first; id < line->end; id++) {
        const Stmt *statement = &program->statements[id];
        faults.broken += statement->kind == STMT_INVALID || span_length(statement->skipped) > 0;
        for (guint i = 0; i < statement->targets.count; i++)
            faults.lost += statement->targets.items[i].statement == NO_STATEMENT;
    }
    return faults;
}

static bool is_worse(const Program *before, const Program *after, const Line *line) {
    const Line *old_line = program_find_line(before, line->number);
    Faults old = old_line ? faults_of(before, old_line) : (Faults){0};
    Faults new = faults_of(after, line);
    guint32 room = line_length_limit(before, old_line ? old_line->span : (Span){0});
    return new.broken > old.broken || (new.broken == old.broken &&new.lost > old.lost) ||
           span_length(line->span) > room;
}

// Returns whether there were any.
static bool drop_edits_within(GArray *edits, Span span) {
    guint before = edits->len;
    for (guint i = edits->len; i-- > 0;) {
        Span edited = g_array_index(edits, Fix, i).span;
        if (edited.start <= span.end && edited.end >= span.start)
            g_array_remove_index(edits, i);
    }
    return edits->len < before;
}

// Harm to a line that no edit touches can't be traced to one, so then all of them go.
static void drop_harmful_edits(const Program *program, GArray *edits) {
    for (guint before = 0; edits->len > 0 && edits->len != before;) {
        before = edits->len;
        g_autoptr(Program) edited = parse_edited(program, edits);
        for (const Line *line = edited->lines; line < edited->lines + edited->line_count; line++) {
            const Line *old = program_find_line(program, line->number);
            if (is_worse(program, edited, line) && !(old && drop_edits_within(edits, old->span)))
                g_array_set_size(edits, 0);
        }
    }
}

bool fix_is_sound(const Program *program, const Fix *fix) {
    if (fix->title)
        return true;
    g_autoptr(GArray) edits = edits_new();
    edits_add(edits, fix);
    drop_harmful_edits(program, edits);
    return edits->len > 0;
}

// A guess is surer once the lines are in order, and again once the errors are gone.
static int precedence_of(const Finding *finding) {
    if (finding->fix.keeps_behaviour || finding->rule == RULE_LINE_ORDER)
        return 0;
    return finding->severity == SEVERITY_ERROR ? 1 : 2;
}

// The edits to the text of `fixed->program` that leave the earlier ones alone.
static GArray *choose_edits(const AppliedFixes *fixed, const GPtrArray *findings, FixOptions options) {
    enum {
        PRECEDENCES = 3
    };
    GArray *edits = edits_new();
    for (int precedence = 0; precedence < PRECEDENCES && edits->len == 0; precedence++) {
        for (guint i = 0; i < findings->len; i++) {
            const Finding *finding = findings->pdata[i];
            Span original = finding->fix.span;
            if (finding->fix.text && !finding->fix.title && precedence_of(finding) == precedence &&
                (finding->fix.keeps_behaviour || options.takes_guesses) &&
                edits_map_back(fixed->edits, &original))
                edits_add(edits, &finding->fix);
        }
        drop_harmful_edits(fixed->program, edits);
    }
    return edits;
}

// `first` are the findings of `program`.
static AppliedFixes apply_rounds(Program *program, GPtrArray *first, FixOptions options) {
    AppliedFixes fixed = {edits_new(), program_ref(program)};
    for (guint round = 0; round < ROUND_LIMIT; round++) {
        g_autoptr(GPtrArray) findings =
            round ? options.lint(fixed.program, options.context) : g_ptr_array_ref(first);
        g_autoptr(GArray) edits = choose_edits(&fixed, findings, options);
        if (edits->len == 0)
            break;
        for (guint i = 0; i < edits->len; i++)
            edits_map_back(fixed.edits, &g_array_index(edits, Fix, i).span);
        for (guint i = 0; i < edits->len; i++)
            edits_add(fixed.edits, &g_array_index(edits, Fix, i));
        program_unref(fixed.program);
        fixed.program = parse_edited(program, fixed.edits);
    }
    return fixed;
}

static const Fix *find_rewriting(const Program *program, const GPtrArray *findings) {
    const Fix *fix = findings_repair(program, findings);
    for (guint i = 0; i < findings->len && !(fix && fix->title); i++)
        fix = &((const Finding *)findings->pdata[i])->fix;
    return fix && fix->title ? fix : NULL;
}

AppliedFixes apply_fixes(Program *program, FixOptions options) {
    g_autoptr(GPtrArray) findings = options.lint(program, options.context);
    const Fix *rewriting = options.takes_guesses ? find_rewriting(program, findings) : NULL;
    if (!rewriting || strlen(program->text) < program->listing->text->len)
        return apply_rounds(program, findings, options);
    g_autoptr(GArray) edits = edits_new();
    edits_add(edits, rewriting);
    g_autoptr(Program) rewritten = parse_edited(program, edits);
    g_autoptr(GPtrArray) left = options.lint(rewritten, options.context);
    AppliedFixes fixed = apply_rounds(rewritten, left, options);
    g_array_set_size(fixed.edits, 0);
    edits_add(fixed.edits, &(Fix){{0, program->listing->text->len},
                                  fixed.program->listing->text->str,
                                  .title = rewriting->title});
    return fixed;
}

void applied_fixes_clear(AppliedFixes *fixed) {
    g_clear_pointer(&fixed->edits, g_array_unref);
    g_clear_pointer(&fixed->program, program_unref);
}
