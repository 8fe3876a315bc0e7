// RUN of a file, LOAD, MERGE, CHAIN and SAVE.
//
// Whatever can go wrong does so before the machine is touched, so an error is the old program's to trap.
#include "interp/builtins/files/files.h"

#define PROGRAM_EXTENSION "BAS"

// A file with nothing in it is a program of no lines.
static BasicError read_listing(Call *call, Text file, Listing **listing) {
    g_autoptr(GError) error = NULL;
    *listing = listing_from_bytes(file.bytes, file.length, &error);
    if (*listing)
        return ERR_NONE;
    if (error->code == LISTING_ERROR_TOO_LARGE)
        return call_fail(call, ERR_OUT_OF_MEMORY, "%s", error->message);
    if (error->code == LISTING_ERROR_ENCODING)
        return call_fail(call, ERR_BAD_FILE_MODE, "the file is saved as UTF-16");
    if (listing_format_of(file.bytes, file.length) != FORMAT_TEXT &&
        error->code != LISTING_ERROR_NOT_A_PROGRAM)
        return call_fail(call, ERR_BAD_FILE_MODE, "%s", error->message);
    *listing = listing_from_text(file.bytes, file.bytes[0] == '\xff' ? 0 : file.length);
    return (*listing)->events->len == 0 ? ERR_NONE
                                        : call_fail(call, ERR_DIRECT_STATEMENT_IN_FILE, "%s", error->message);
}

static BasicError check_may_load(Call *call) {
    if (call->machine->has_guest)
        return ERR_ILLEGAL_DIRECT;
    if (call->machine->disk_use == DISK_FOR_EVERYTHING)
        return ERR_NONE;
    call->machine->failure.unsupported = UNSUPPORTED_CHAIN;
    return call_fail(call, ERR_ADVANCED_FEATURE, "this run does not follow into another program");
}

// The program in the file that the first argument names. With `deleted`, it is merged into the one that runs.
static BasicError take_program(Call *call, const LineRange *deleted, Program **program) {
    Machine *machine = call->machine;
    const DiskEntry *file = NULL;
    g_autoptr(Listing) listing = NULL;
    TRY(check_may_load(call) ?: take_file(call, 0, PROGRAM_EXTENSION, &file));
    TRY(read_listing(call, disk_entry_text(file), &listing));
    if (deleted && listing->format != FORMAT_TEXT)
        return call_fail(call, ERR_BAD_FILE_MODE,
                         "only a file of text, as SAVE with ,A writes, can be merged");
    g_autoptr(Listing) merged =
        deleted ? listing_merge(machine_program(machine)->listing, *deleted, listing) : NULL;
    if (!merged || merged->text->len <= LISTING_MAX_BYTES)
        *program = shelf_parse(disk_source_shelf(machine->disk.source), merged ?: listing, machine->dialect,
                               &file->path, deleted != NULL);
    if (*program)
        return ERR_NONE;
    return call_fail(call, ERR_OUT_OF_MEMORY, "a run can load 4,096 different programs, of 8 MB in all");
}

// The statement is counted first, since its code may not outlive the swap.
static BasicError start_afresh(Call *call, const LineRange *deleted, bool keeps_files, bool runs) {
    Machine *machine = call->machine;
    Program *program = NULL;
    BasicError error = take_program(call, deleted, &program);
    if (!program)
        return error;
    if (!keeps_files)
        machine_close_files(machine);
    call_jump(call, runs ? 0 : program->statement_count);
    machine_clear(machine);
    machine_swap_program(machine, program);
    return ERR_DIVERTED;
}

// With R, files stay open and LOAD runs the program too. Otherwise LOAD goes back to the prompt.
static BasicError load(Call *call) {
    const Stmt *statement = call->site->statement;
    bool has_r = statement->command.word == KW_R;
    return start_afresh(call, NULL, has_r, has_r || statement->command.id == COMMAND_RUN_FILE);
}

static BasicError merge(Call *call) {
    return start_afresh(call, &NO_LINES, false, false);
}

// DELETE first, DELETE first-last, DELETE -last or DELETE first-
static BasicError take_deleted_lines(Call *call, LineRange *range) {
    *range = NO_LINES;
    if (!is_given(call, 3) && !is_given(call, 4))
        return ERR_NONE;
    guint end = MIN(call->site->count - 1, 4);
    *range = (LineRange){is_given(call, 3) ? take_word(call, 3) : 0,
                         is_given(call, end) ? take_word(call, end) : G_MAXUINT16};
    TRY(call->error);
    if (range->first > range->last)
        return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "the lines to delete are the wrong way round");
    if (is_given(call, end) && !program_find_line(machine_program(call->machine), range->last))
        return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "there is no line %u to delete", range->last);
    return ERR_NONE;
}

// The original finds out only when the old program and its ON ERROR are gone.
static BasicError take_start(Call *call, const Program *program, StatementId *start) {
    if (!is_given(call, 1))
        return ERR_NONE;
    LineNumber number = take_word(call, 1);
    TRY(call->error);
    const Line *line = program_find_line(program, number);
    *start = line ? line->first : 0;
    if (line || number == 0)
        return ERR_NONE;
    call->machine->trap.handler = NO_STATEMENT;
    return call_fail(call, ERR_UNDEFINED_LINE, "that program has no line %u", number);
}

static BasicError chain(Call *call) {
    const Stmt *statement = call->site->statement;
    Bequest bequest = {statement->command.word == KW_ALL, statement->keyword == KW_CHAIN_MERGE};
    LineRange deleted;
    Program *program = NULL;
    StatementId start = 0;
    TRY(take_deleted_lines(call, &deleted));
    TRY(take_program(call, bequest.is_merge ? &deleted : NULL, &program));
    TRY(bequest.is_all ? ERR_NONE : check_commons(call));
    TRY(take_start(call, program, &start));
    call_jump(call, start);
    hand_over(call->machine, program, bequest);
    return ERR_DIVERTED;
}

static GString *spell_program(const Program *program) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < program->line_count; i++) {
        Span span = program->lines[i].span;
        g_string_append(g_string_append_len(text, program->text + span.start, span_length(span)), "\r\n");
    }
    return g_string_append_c(text, END_OF_FILE_MARK);
}

// There is no tokeniser, so a program that came as text is saved as text.
static BasicError save(Call *call) {
    const Program *program = machine_program(call->machine);
    GBytes *original = program->listing->file;
    if (original && call->site->statement->command.word != KW_A)
        return save_file(call, 0, PROGRAM_EXTENSION,
                         (Text){g_bytes_get_data(original, NULL), g_bytes_get_size(original)});
    g_autoptr(GString) text = spell_program(program);
    return save_file(call, 0, PROGRAM_EXTENSION, (Text){text->str, text->len});
}

const Builtin program_builtins[] = {
    {COMMAND(CHAIN) = chain, .work = DISK_WORK}, {COMMAND(LOAD) = load, .work = DISK_WORK},
    {COMMAND(MERGE) = merge, .work = DISK_WORK}, {COMMAND(RUN_FILE) = load, .work = DISK_WORK},
    {COMMAND(SAVE) = save, .work = DISK_WORK},   {0},
};
