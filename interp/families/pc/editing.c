// The statements that list, save or edit the program. All but a tokenised SAVE go back to the prompt, which
// ends the run, so a change to the program could never show: DELETE and RENUM only check their arguments.
#include "grammars/families/families.h"
#include "grammars/families/pc/pc.h"
#include "interp/builtins/files/files.h"
#include "interp/families/pc/hardware.h"

#define PROGRAM_EXTENSION "BAS"

static const LineRange all_lines = {0, G_MAXUINT16};

static GBytes *write_as(const Program *program, const Format *format) {
    const Listing *listing = program->listing;
    return listing->format == format && listing->file ? g_bytes_ref(listing->file)
                                                      : format->write(listing, program->dialect, NULL);
}

static Text text_in(GBytes *bytes) {
    return (Text){g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)};
}

// As the machine lists what it has tokenised: in capitals, and with PRINT for `?`.
static GString *list_lines(const Program *program, LineRange range) {
    g_autoptr(GBytes) file = write_as(program, &format_tokenised);
    g_autoptr(Listing) read_back = listing_from_bytes(text_in(file).bytes, text_in(file).length, NULL);
    const Listing *listing = read_back ?: program->listing;
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < listing->lines->len; i++) {
        const SourceLine *line = &g_array_index(listing->lines, SourceLine, i);
        if (line->number < range.first || line->number > range.last)
            continue;
        g_string_append_len(text, listing->text->str + line->span.start, span_length(line->span));
        g_string_append(text, "\r\n");
    }
    return text;
}

static void show_lines(Machine *machine, Device device, const GString *text) {
    for (size_t i = 0; i < text->len; i++) {
        bool ends_line = i > 0 && text->str[i] == '\n' && text->str[i - 1] == '\r';
        if (!ends_line && device == DEVICE_PRINTER)
            printer_write(&machine->printer, machine->printer.width, text->str[i]);
        else if (!ends_line)
            machine_write(machine, (Text){text->str + i, 1});
    }
}

// To the file or the device that the argument names.
static BasicError send_lines(Call *call, guint position, GString *text) {
    Device device = device_named(take_text(call, position));
    TRY(call->error);
    switch (device) {
    case DEVICE_DISK:
        g_string_append_c(text, END_OF_FILE_MARK);
        return save_file(call, position, PROGRAM_EXTENSION, (Text){text->str, text->len});
    case DEVICE_ABSENT: return explain_disk(call, ERR_DEVICE_UNAVAILABLE);
    case DEVICE_KEYBOARD: return call_fail(call, ERR_BAD_FILE_MODE, "this device can only be read");
    case DEVICE_NULL: return ERR_NONE;
    default: show_lines(call->machine, device, text); return ERR_NONE;
    }
}

static BasicError return_to_prompt(Call *call) {
    return call->machine->is_direct ? ERR_NONE : call_end(call);
}

static BasicError save(Call *call) {
    const Program *program = machine_program(call->machine);
    Keyword option = call->site->statement->command.word;
    if (option == KW_A) {
        g_autoptr(GString) text = list_lines(program, all_lines);
        return send_lines(call, 0, text) ?: return_to_prompt(call);
    }
    g_autoptr(GBytes) file = write_as(program, option == KW_P ? &format_protected : &format_tokenised);
    return save_file(call, 0, PROGRAM_EXTENSION, text_in(file));
}

// A dot stands for the line that was entered last.
static LineNumber take_line(Call *call, guint position, LineNumber usual) {
    if (!is_given(call, position))
        return usual;
    const Program *program = machine_program(call->machine);
    Span span = call->site->statement->command.arguments.items[position]->span;
    bool is_dot = !call->machine->is_direct && program->text[span.start] == '.';
    return is_dot ? program->lines[program->line_count - 1].number : take_word(call, position);
}

// first, first-, -last or first-last, in the first `count` arguments.
static LineRange take_lines(Call *call, guint count) {
    return count == 0 ? all_lines
                      : (LineRange){take_line(call, 0, 0), take_line(call, count - 1, G_MAXUINT16)};
}

static bool follows_comma(const Call *call, guint position) {
    const Expr *argument = call->site->statement->command.arguments.items[position];
    if (!argument || call->machine->is_direct)
        return false;
    const char *before = machine_program(call->machine)->text + argument->span.start - 1;
    while (*before == ' ')
        before--;
    return *before == ',';
}

static BasicError list(Call *call, Device device) {
    guint count = call->site->count;
    bool names_file = count > 0 && (is_text(call, count - 1) || follows_comma(call, count - 1));
    g_autoptr(GString) text =
        list_lines(machine_program(call->machine), take_lines(call, count - names_file));
    TRY(call->error);
    if (names_file)
        return send_lines(call, count - 1, text);
    show_lines(call->machine, device, text);
    return ERR_NONE;
}

static guint count_lines(const Program *program, LineRange range) {
    guint count = 0;
    for (guint i = 0; i < program->line_count; i++)
        count += program->lines[i].number >= range.first && program->lines[i].number <= range.last;
    return count;
}

static BasicError check_delete(Call *call) {
    if (count_lines(machine_program(call->machine), take_lines(call, call->site->count)) > 0)
        return call->error;
    return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "there are no such lines");
}

static BasicError check_edit(Call *call) {
    LineNumber number = take_line(call, 0, 0);
    if (program_find_line(machine_program(call->machine), number))
        return call->error;
    return call_fail(call, ERR_UNDEFINED_LINE, "there is no line %u", number);
}

static BasicError check_step(Call *call, guint position) {
    return take_line(call, position, 1) ? call->error
                                        : call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "the step is 0");
}

// RENUM new, old, step
static BasicError check_renumbering(Call *call) {
    const Program *program = machine_program(call->machine);
    LineNumber first = take_line(call, 0, 10);
    LineNumber old = take_line(call, 1, 0);
    guint64 moved = count_lines(program, (LineRange){old, G_MAXUINT16});
    TRY(check_step(call, 2));
    if (old > 0 && count_lines(program, (LineRange){first, old - 1}) > 0)
        return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "the lines would change their order");
    if (moved > 0 && first + (moved - 1) * take_line(call, 2, 10) > program->dialect->last_line_number)
        return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "the numbers would be too large");
    return ERR_NONE;
}

static BasicError edit(Call *call) {
    Keyword keyword = call->site->statement->keyword;
    if (call->machine->is_direct && keyword != KW_LIST && keyword != KW_LLIST)
        return ERR_ILLEGAL_DIRECT;
    switch (keyword) {
    case KW_LIST: TRY(list(call, DEVICE_SCREEN)); break;
    case KW_LLIST: TRY(list(call, DEVICE_PRINTER)); break;
    case KW_DELETE: TRY(check_delete(call)); break;
    case KW_EDIT: TRY(check_edit(call)); break;
    case KW_RENUM: TRY(check_renumbering(call)); break;
    default: TRY(check_step(call, 1)); break;
    }
    return return_to_prompt(call);
}

const Builtin pc_editing_builtins[] = {
    {COMMAND(EDITING) = edit},
    {COMMAND(SAVE) = save, .work = DISK_WORK},
    {0},
};
