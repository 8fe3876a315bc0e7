// The rules for addresses: a slip in one, a POKE that leaves the screen or lands in the program, and a call
// of code that is not there. They know only what the dialect's regions and named addresses say.
#include "analyzer/core/likeness.h"
#include "analyzer/flow/addresses.h"
#include "analyzer/flow/printed_commands.h"
#include "analyzer/rules/checks.h"
#include "grammars/families/families.h"
#include "grammars/listing/image.h"

enum {
    NEARBY_BYTES = 256,
    MOST_GUESSES = 100,
    LAST_ADDRESS = 0xFFFF,
    LINE_HEAD_BYTES = 4,
};

typedef struct {
    const MemoryAccess *access;
    Range range;
} AddressUse;

typedef struct {
    Analysis *analysis;
    const Dialect *dialect;
    GArray *uses;         // AddressUse
    GHashTable *misspelt; // the literals that have been reported
    double lines_end;     // the address after the last line
    double program_end;   // and after any code that is stored with it
    bool may_load_memory; // from a file
} MemoryCheck;

#define FOR_EACH_USE(use, check)                                                                             \
    for (const AddressUse *use = (const AddressUse *)(check)->uses->data; /* NOLINT */                       \
         (use) < (const AddressUse *)(check)->uses->data + (check)->uses->len; (use)++)

static bool overlaps(Range range, double first, double last) {
    return range_low(range) <= last && range_high(range) >= first;
}

static bool is_bounded(Range range) {
    return isfinite(range_low(range)) && isfinite(range_high(range));
}

static bool is_in(const Dialect *dialect, double address, RegionKind kind) {
    const MemoryRegion *region = dialect_region(dialect, address);
    return region && region->kind == kind;
}

static double base_of(const MemoryAccess *access) {
    return access->base ? number_to_double(access->base->number.value) : NAN;
}

// A slip in an address

// Whether something that is not counted from the same number uses an address from `first` to `last`.
static bool is_used_otherwise(const MemoryCheck *check, double base, double first, double last) {
    FOR_EACH_USE(use, check) {
        bool is_near = is_bounded(use->range) && range_high(use->range) - range_low(use->range) < 0x4000
                           ? overlaps(use->range, first, last)
                           : base_of(use->access) >= first && base_of(use->access) <= last;
        if (is_near && base_of(use->access) != base)
            return true;
    }
    return false;
}

static bool is_read_back(const MemoryCheck *check, const AddressUse *suspect) {
    FOR_EACH_USE(use, check) {
        if (use->access->use != suspect->access->use && base_of(use->access) == base_of(suspect->access))
            return true;
    }
    return false;
}

// In RAM, an address may be a place of the program's own, and then something else uses it or its neighbours.
static bool is_stray(const MemoryCheck *check, const AddressUse *use) {
    double base = base_of(use->access);
    const MemoryRegion *region = dialect_region(check->dialect, range_low(use->range));
    if (base > LAST_ADDRESS)
        return true;
    if (!region || !is_bounded(use->range) || range_high(use->range) > region->last)
        return false;
    if (region->kind == REGION_UNUSED)
        return !is_in(check->dialect, base, REGION_CHIP) && !is_in(check->dialect, base, REGION_SCREEN) &&
               !dialect_address(check->dialect, range_low(use->range));
    bool is_plain = region->kind == REGION_RAM || region->kind == REGION_PROGRAM ||
                    (region->kind == REGION_ROM && use->access->use == MEMORY_WRITE);
    return is_plain && !check->may_load_memory && !is_read_back(check, use) &&
           analysis_variables(check->analysis)->machine_code == NO_STATEMENT &&
           !is_used_otherwise(check, base, base - NEARBY_BYTES, base + NEARBY_BYTES);
}

static int likelihood(const MemoryCheck *check, const AddressUse *use, const char *typed, guint address,
                      const MemoryRegion *region) {
    char meant[16];
    g_snprintf(meant, sizeof meant, "%u", address);
    Slip slip = slip_between(typed, meant);
    double base = base_of(use->access);
    bool is_start = address == region->first;
    // Tables and pictures lie anywhere in RAM, and many such places differ in one digit from a chip's.
    bool is_offset = range_low(use->range) != base || range_high(use->range) != base;
    if (slip == SLIP_NONE || !dialect_address(check->dialect, address) || (is_offset && !is_start) ||
        (!range_is_single(use->range) && slip == SLIP_CHANGED && !is_in(check->dialect, base, REGION_UNUSED)))
        return 0;
    return (int)slip + (dialect_address(check->dialect, address)->address == address) +
           2 * g_str_has_prefix(meant, typed) +
           4 * (is_used_otherwise(check, base, address - 1, address + 1) &&
                !is_used_otherwise(check, base, address, address));
}

// The register, or the start of a screen, that the base is one slip from; or 0.
static guint guess_address(const MemoryCheck *check, const AddressUse *use) {
    char typed[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(typed, sizeof typed, "%.9g", base_of(use->access));
    guint guess = 0;
    int best = 0;
    for (const MemoryRegion *region = check->dialect->regions; region->kind; region++) {
        // One slip from a short address is too much of the RAM.
        if (region->kind != REGION_CHIP && (region->kind != REGION_SCREEN || region->first < 10000))
            continue;
        for (guint at = region->first; at <= (region->kind == REGION_CHIP ? region->last : region->first);
             at++) {
            int score = likelihood(check, use, typed, at, region);
            guess = score > best ? at : guess;
            best = MAX(best, score);
        }
    }
    return guess;
}

// An address that is too large is an illegal-argument already.
static Finding *finding_at(const Analysis *analysis, Rule rule, Span span) {
    for (guint i = 0; i < analysis->findings->len; i++) {
        Finding *finding = analysis->findings->pdata[i];
        if (finding->rule == rule && finding->place.span.start == span.start)
            return finding;
    }
    return NULL;
}

static void report_slip(const MemoryCheck *check, const MemoryAccess *access, guint guess) {
    Analysis *analysis = check->analysis;
    const char *name = dialect_address(check->dialect, guess)->name;
    Finding *finding = finding_at(analysis, RULE_ILLEGAL_ARGUMENT, access->address->span);
    if (finding) {
        finding_explain(finding, "Did you mean %u, %s?", guess, name);
    } else {
        finding =
            report(analysis, RULE_WRONG_ADDRESS, SEVERITY_WARNING, access->base_statement, access->base->span,
                   "%.9g is probably a slip for %u, %s", base_of(access), guess, name);
        finding_explain(finding,
                        is_in(check->dialect, base_of(access), REGION_UNUSED)
                            ? "%s has nothing of its own at this address."
                            : "%s has only memory at this address, and nothing else in the listing uses it.",
                        check->dialect->machine);
    }
    if (finding->statement != access->statement)
        relate_line(analysis, finding, access->statement, "Line %u uses it as an address: `%s`.",
                    phrase_quote(analysis, statement_at(analysis, access->statement)->span));
    if (finding->statement == access->base_statement)
        finding_offer(finding, (Fix){access->base->span, g_strdup_printf("%u", guess)});
}

static void check_slips(const MemoryCheck *check) {
    guint tries = 0;
    FOR_EACH_USE(use, check) {
        const MemoryAccess *access = use->access;
        if (!access->base || access->use == MEMORY_CALL ||
            g_hash_table_contains(check->misspelt, access->base) ||
            is_in(check->dialect, base_of(access), REGION_CHIP) ||
            is_in(check->dialect, base_of(access), REGION_SCREEN) || tries++ >= MOST_GUESSES ||
            !is_stray(check, use))
            continue;
        guint guess = guess_address(check, use);
        if (guess) {
            g_hash_table_add(check->misspelt, (gpointer)access->base);
            report_slip(check, access, guess);
        }
    }
}

// POKEs that go astray

// A screen is followed by a few spare bytes, which listings often clear with it.
static void check_screen(const MemoryCheck *check, const AddressUse *use) {
    Analysis *analysis = check->analysis;
    double start = use->access->base ? base_of(use->access) : range_low(use->range);
    const MemoryRegion *screen = dialect_region(check->dialect, start);
    if (!screen || screen->kind != REGION_SCREEN || range_is_single(use->range) ||
        !overlaps(use->range, screen->first, screen->last))
        return;
    RangeViolation violation = find_violation(use->range, -INFINITY, screen->last);
    const NamedAddress *named = dialect_address(check->dialect, screen->first);
    if (!named || !is_new_cause(analysis, violation))
        return;
    Finding *finding =
        report(analysis, RULE_OFF_SCREEN, SEVERITY_WARNING, use->access->statement,
               use->access->address->span, "this address %s, and %s ends at %u",
               phrase_violation(analysis, violation), named->name, named->address + named->size - 1);
    explain_violation(analysis, finding, violation, ERR_NONE);
    const NamedAddress *next = dialect_address(check->dialect, screen->last + 1);
    if (overlaps(use->range, check->dialect->program_start, check->program_end - 1) &&
        screen->last < check->dialect->program_start)
        finding_explain(finding, "The POKE then overwrites the program, which starts at %u.",
                        check->dialect->program_start);
    else if (next)
        finding_explain(finding, "The POKE then changes %s.", next->name);
}

// A listing that changes itself on purpose does so a byte at a time, or keeps code in its first line.
static bool check_overwrite(const MemoryCheck *check, const AddressUse *use) {
    Analysis *analysis = check->analysis;
    const Program *program = analysis->program;
    double low = range_low(use->range);
    if (!is_bounded(use->range) || range_is_single(use->range) || low >= check->lines_end ||
        !is_in(check->dialect, low, REGION_PROGRAM) || use->range.ends[LOW].evidence == EVIDENCE_NONE)
        return false;
    for (StatementId id = 0; id < program->statement_count; id++) {
        if (stmt_is_command(&program->statements[id], COMMAND_PCLEAR)) // which moves the program
            return false;
    }
    double body = check->dialect->program_start + LINE_HEAD_BYTES;
    if (low >= body && low < body + span_length(program->lines[0].span))
        return false;
    // One that is too large for the machine was written for a changed one.
    if (check->lines_end - check->dialect->program_start >
        MAX(check->dialect->memories[0].free_bytes, check->dialect->memories[1].free_bytes))
        return false;
    Finding *finding = report(analysis, RULE_WRONG_ADDRESS, SEVERITY_WARNING, use->access->statement,
                              use->access->address->span,
                              "this POKEs from %.0f on, and the program itself lies from %u to %.0f", low,
                              check->dialect->program_start, check->lines_end - 1);
    finding_explain(finding, "It overwrites its own lines, unless it is loaded at another address first.");
    return true;
}

static void check_pokes(const MemoryCheck *check) {
    bool has_overwritten = false;
    FOR_EACH_USE(use, check) {
        if (use->access->use != MEMORY_WRITE || g_hash_table_contains(check->misspelt, use->access->base) ||
            !is_judged_by_ranges(check->analysis, use->access->statement))
            continue;
        check_screen(check, use);
        has_overwritten = has_overwritten || check_overwrite(check, use);
    }
}

// missing-code

static bool is_loaded(const MemoryCheck *check, double address) {
    if (!is_in(check->dialect, address, REGION_RAM) &&
        !(is_in(check->dialect, address, REGION_PROGRAM) && address >= check->program_end))
        return true;
    FOR_EACH_USE(use, check) {
        if (use->access->use == MEMORY_WRITE && overlaps(use->range, address, address) &&
            // What is counted from a screen or a chip is not code.
            !is_in(check->dialect, base_of(use->access), REGION_SCREEN) &&
            !is_in(check->dialect, base_of(use->access), REGION_CHIP))
            return true;
    }
    return false;
}

static void suggest_entry(const MemoryCheck *check, const MemoryAccess *call, Finding *finding) {
    g_autofree char *typed = g_strdup_printf("%.0f", call->value);
    FOR_EACH_USE(use, check) {
        g_autofree char *start = g_strdup_printf("%.0f", range_low(use->range));
        if (use->access->use != MEMORY_WRITE || range_is_single(use->range) || !slip_between(typed, start))
            continue;
        relate_line(check->analysis, finding, use->access->statement,
                    "Line %u POKEs from %s on. Did you mean that?", start);
        if (call->address->kind == EXPR_NUMBER)
            finding_offer(finding, (Fix){call->address->span, g_steal_pointer(&start)});
        return;
    }
    finding_explain(finding, "Unless another program has left its code there, %s runs whatever it finds.",
                    check->dialect->machine);
}

// Code that is there may load more, so a call of any such leaves the others unjudged, unless they are a slip.
static void check_calls(const MemoryCheck *check) {
    const MemoryAccess *missing = NULL;
    guint tries = 0;
    FOR_EACH_USE(use, check) {
        if (!calls_own_code(check->dialect, use->access) || tries++ >= MOST_GUESSES)
            continue;
        if (!use->access->is_fixed || is_loaded(check, use->access->value))
            return;
        missing = missing ?: use->access;
    }
    if (missing)
        suggest_entry(check, missing,
                      report(check->analysis, RULE_MISSING_CODE, SEVERITY_WARNING, missing->statement,
                             missing->address->span, "nothing in the listing puts machine code at %.0f",
                             missing->value));
}

static bool may_load_memory(const Variables *variables) {
    const Program *program = variables->program;
    if (find_printed_command(variables, PRINTED_LOADS_MEMORY) != NO_STATEMENT ||
        find_printed_command(variables, PRINTED_RUNS_CODE) != NO_STATEMENT ||
        find_printed_command(variables, PRINTED_RUNS_ANY) != NO_STATEMENT)
        return true;
    for (const Stmt *statement = program->statements;
         statement < program->statements + program->statement_count; statement++) {
        if (statement->kind == STMT_INVALID || stmt_is_command(statement, COMMAND_LOAD_DEVICE) ||
            stmt_is_command(statement, COMMAND_DISK) || stmt_is_command(statement, COMMAND_CLOAD) ||
            stmt_is_command(statement, COMMAND_CLOAD_ARRAY) || stmt_is_command(statement, COMMAND_BLOAD))
            return true;
    }
    return false;
}

static void add_use(MemoryCheck *check, const MemoryAccess *access) {
    Analysis *analysis = check->analysis;
    if (!graph_reaches(analysis_graph(analysis), access->statement))
        return;
    Range range = access->is_fixed ? range_single(access->value)
                  : is_judged_by_ranges(analysis, access->statement)
                      ? ranges_evaluate_whole(analysis_ranges(analysis), access->statement, access->address)
                      : range_unknown(TYPE_SINGLE);
    g_array_append_vals(check->uses, &(AddressUse){access, range}, 1);
    const NamedAddress *named = memory_access_name(check->dialect, access);
    check->may_load_memory |= access->use == MEMORY_CALL &&
                              is_in(check->dialect, range_low(range), REGION_ROM) &&
                              (!named || named->kind == ADDRESS_LOADER);
}

void check_addresses(Analysis *analysis) {
    if (!analysis->dialect->regions || analysis_variables(analysis)->memory->len == 0)
        return;
    const Variables *variables = analysis_variables(analysis);
    g_autoptr(GArray) uses = g_array_sized_new(FALSE, FALSE, sizeof(AddressUse), 1);
    g_autoptr(GHashTable) misspelt = g_hash_table_new(NULL, NULL);
    ProgramImage *image =
        program_image_new(analysis->program->listing, analysis->dialect, analysis->dialect->program_start);
    double lines_end = analysis->dialect->program_start + (double)image->bytes->len;
    program_image_unref(image);
    // Only a binary file can have code after its last line.
    double end = analysis->program->listing->file
                     ? analysis->dialect->program_start + (double)program_stored_size(analysis->program)
                     : lines_end;
    MemoryCheck check = {analysis,
                         analysis->dialect,
                         uses,
                         misspelt,
                         lines_end,
                         end,
                         variables->is_partial || may_load_memory(variables)};
    FOR_EACH_MEMORY_ACCESS(access, variables->memory) {
        add_use(&check, access);
    }
    check_slips(&check);
    check_pokes(&check);
    if (!check.may_load_memory)
        check_calls(&check);
}
