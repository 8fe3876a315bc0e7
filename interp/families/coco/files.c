// Numbered devices: 0 is the screen and the keyboard, -1 the tape, -2 the printer, and 1 to 15 files on the
// disk.
//
// Every drive is the run's disk, and so is the tape, where each name is a file. Lines in a file end in CR.
#include "interp/builtins/files/files.h"
#include "grammars/listing/cassette.h"
#include "interp/families/coco/state.h"

enum {
    TAPE = -1,
    PRINTER = -2,
    TAPE_CHANNEL = CHANNEL_LIMIT + 1,
    PRINTER_CHANNEL,
    USUAL_RECORD_LENGTH = 256,
    GRANULE_BYTES = 2304,
    GRANULES = 68,
    LAST_BLOCK = 0xFF, // of a file of machine code, where the others start with 0
    BLOCK_HEAD_BYTES = 5,
};

// [drive:]name[/extension][:drive], where a dot serves as the slash does. The name may have any characters.
char *coco_dos_name(Text spelling) {
    if (spelling.length >= 2 && spelling.bytes[1] == ':' && g_ascii_isdigit(spelling.bytes[0]))
        spelling = (Text){spelling.bytes + 2, spelling.length - 2};
    char *name = g_strndup(spelling.bytes, spelling.length);
    name[strcspn(name, ":")] = '\0';
    char *extension = name + strcspn(name, "./");
    g_autofree char *whole = name;
    g_autofree char *stem = g_strstrip(g_strndup(name, extension - name));
    const char *allowed = G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-!#$%&'()@";
    return g_strconcat(g_strcanon(stem, allowed, '_'), *extension ? "." : NULL,
                       *extension ? g_strcanon(g_strstrip(extension + 1), allowed, '_') : NULL, NULL);
}

// The channel's number, or 0 for the screen.
static BasicError take_device(Call *call, guint position, guint *channel) {
    int number = take_integer(call, position);
    TRY(call->error);
    if (!within(number, PRINTER, CHANNEL_LIMIT))
        return call_fail(call, ERR_ILLEGAL_DEVICE, "a device's number is from %d to %d", PRINTER,
                         CHANNEL_LIMIT);
    *channel = number == TAPE ? TAPE_CHANNEL : number == PRINTER ? PRINTER_CHANNEL : number;
    return ERR_NONE;
}

static BasicError find_open(Call *call, guint number, FileMode modes, Channel **channel) {
    if (number == PRINTER_CHANNEL) {
        Channel *printer = channels_at(&call->machine->channels, number);
        printer->mode = MODE_OUTPUT;
        printer->device = DEVICE_PRINTER;
        printer->width = settings_of(call->machine)[PRINTER_COLUMNS] ?: UNLIMITED_WIDTH;
    }
    *channel = channels_find(&call->machine->channels, number);
    if (number <= CHANNEL_LIMIT || (*channel && (*channel)->mode & modes))
        return find_channel(call, number, modes, ERR_BAD_FILE_NUMBER, channel);
    call_fail(call, ERR_BAD_FILE_MODE, "that device is not open for this");
    return *channel ? ERR_BAD_FILE_MODE : ERR_BAD_FILE_NUMBER;
}

// OPEN and CLOSE

static FileMode mode_for(Text letter) {
    switch (letter.length > 0 ? *letter.bytes : 0) {
    case 'I': return MODE_INPUT;
    case 'O': return MODE_OUTPUT;
    case 'D':
    case 'R': return MODE_RANDOM;
    default: return MODE_CLOSED;
    }
}

// The tape's file may have no name.
static BasicError take_tape_path(Call *call, guint position, const char *extension, DiskPath *path) {
    if (is_given(call, position) && take_text(call, position).length > 0)
        return take_path(call, position, PATH_PLAIN, extension, path);
    g_snprintf(path->text, sizeof path->text, "\\TAPE.%s", extension);
    return call->error ?: require_disk(call) ?: check_not_refused(call, path);
}

static BasicError open_file(Call *call) {
    FileMode mode = mode_for(take_text(call, 0));
    guint number = 0;
    TRY(take_device(call, 1, &number));
    int length = is_given(call, 3) ? take_ranged(call, 3, 1, G_MAXINT16) : USUAL_RECORD_LENGTH;
    TRY(call->error);
    if (mode == MODE_CLOSED || (mode == MODE_RANDOM && !within(number, 1, CHANNEL_LIMIT)) ||
        (mode == MODE_INPUT && number == PRINTER_CHANNEL))
        return call_fail(call, ERR_BAD_FILE_MODE, "the mode is \"I\", \"O\" or, on the disk, \"D\"");
    if (number == 0 || number == PRINTER_CHANNEL)
        return ERR_NONE;
    Channel *channel = channels_at(&call->machine->channels, number);
    if (channel->mode != MODE_CLOSED)
        return call_fail(call, ERR_FILE_ALREADY_OPEN, "that device has not been closed");
    DiskPath path;
    TRY(number == TAPE_CHANNEL ? take_tape_path(call, 2, "DAT", &path)
        : is_given(call, 2)    ? take_path(call, 2, PATH_PLAIN, "DAT", &path)
                               : ERR_SYNTAX);
    TRY(mode == MODE_INPUT ? ERR_NONE : check_not_open(call, &path));
    return channel_connect(call, channel, mode, &path, length);
}

// A file has no mark at its end.
static BasicError close_files(Call *call) {
    Channels *channels = &call->machine->channels;
    for (guint i = 0; i < (call->site->count ?: channels_count(channels)); i++) {
        guint number = i + 1;
        TRY(call->site->count ? take_device(call, i, &number) : ERR_NONE);
        if (channels_find(channels, number))
            channels_find(channels, number)->mode = MODE_CLOSED;
    }
    return ERR_NONE;
}

static BasicError unload(Call *call) {
    for (guint number = 1; number <= MIN(channels_count(&call->machine->channels), CHANNEL_LIMIT); number++)
        channels_at(&call->machine->channels, number)->mode = MODE_CLOSED;
    return ERR_NONE;
}

static BasicError set_buffers(Call *call) {
    if (is_given(call, 0))
        take_ranged(call, 0, 0, CHANNEL_LIMIT);
    TRY(call->error ?: unload(call));
    machine_clear(call->machine);
    return call_jump(call, call->machine->statement + 1);
}

// PRINT and INPUT. On tape each item is a line, and commas and TAB add nothing.

static bool is_selected(const Call *call, guint number) {
    const Stmt *statement = call->site->statement;
    return (statement->kind == STMT_PRINT ? statement->print.file : statement->input.file) &&
           call->machine->channels.selected == number;
}

static BasicError select_file(Call *call) {
    guint *selected = &call->machine->channels.selected;
    Channel *channel = NULL;
    TRY(take_device(call, 0, selected));
    if (*selected == 0 && call->site->detail & MODE_INPUT)
        machine_write(call->machine, text_of("? "));
    return *selected ? find_open(call, *selected, call->site->detail, &channel) : ERR_NONE;
}

static BasicError print_newline(Call *call) {
    const Stmt *statement = call->site->statement;
    if (!statement->print.file || is_selected(call, 0))
        return run_print_newline(call);
    guint count = statement->print.item_count;
    if (!is_selected(call, TAPE_CHANNEL) || count == 0)
        print_text(call, text_of("\r"));
    return call->error;
}

static BasicError print_value(Call *call) {
    TRY(run_print_value(call));
    if (is_selected(call, TAPE_CHANNEL))
        print_text(call, text_of("\r"));
    return call->error;
}

static BasicError print_comma(Call *call) {
    return is_selected(call, TAPE_CHANNEL) ? ERR_NONE : run_print_comma(call);
}

static BasicError print_tab(Call *call) {
    return is_selected(call, TAPE_CHANNEL) ? ERR_NONE : run_print_tab(call);
}

static BasicError read_item(Call *call) {
    if (is_selected(call, 0))
        return run_input_item(call);
    return is_selected(call, TAPE_CHANNEL) && call->site->result.type == TYPE_STRING ? run_file_line(call)
                                                                                     : run_file_item(call);
}

const Console coco_console = {
    .select_file = select_file,
    .print_value = print_value,
    .print_tab = print_tab,
    .print_comma = print_comma,
    .print_newline = print_newline,
    .input_prompt = run_input_prompt,
    .input_item = run_input_item,
    .file_item = read_item,
    .input_finish = run_input_finish,
};

// What can be asked of a device

static Text contents_of(const Call *call, const Channel *channel) {
    return disk_entry_text(disk_find(&call->machine->disk, &channel->path));
}

static BasicError at_end(Call *call) {
    guint number = 0;
    Channel *channel = NULL;
    TRY(take_device(call, 0, &number));
    if (number == 0)
        return give_integer(call, 0);
    TRY(find_open(call, number, MODES_READ, &channel));
    Text text = channel->mode == MODE_RANDOM ? (Text){channel->record->str, channel->record_length}
                                             : contents_of(call, channel);
    return give_integer(
        call, -(channel->position >= text.length ||
                (channel->mode == MODE_INPUT && text.bytes[channel->position] == END_OF_FILE_MARK)));
}

static BasicError column(Call *call) {
    guint number = 0;
    Channel *channel = NULL;
    TRY(take_device(call, 0, &number));
    if (number == 0)
        return give_integer(call, hardware_screen(call->machine->hardware).cursor_column);
    TRY(find_open(call, number, MODES_WRITE, &channel));
    return give_integer(call, number == PRINTER_CHANNEL ? call->machine->printer.column
                              : number == TAPE_CHANNEL  ? 0
                                                        : (int)channel->column);
}

// The detail says whether it is LOF rather than LOC.
static BasicError count_records(Call *call) {
    Channel *channel = NULL;
    TRY(take_channel(call, 0, MODE_RANDOM, ERR_BAD_FILE_NUMBER, &channel));
    return give_integer(call,
                        (int)(call->site->detail ? contents_of(call, channel).length / channel->record_length
                                                 : channel->record_number));
}

// The disk

static int granules_of(size_t bytes) {
    return (int)MAX((bytes + GRANULE_BYTES - 1) / GRANULE_BYTES, 1);
}

static BasicError free_granules(Call *call) {
    take_ranged(call, 0, 0, 3);
    TRY(call->error ?: require_disk(call));
    return give_integer(call, MAX(GRANULES - (int)(call->machine->disk.used / GRANULE_BYTES), 0));
}

// NULL for a name that is no file's.
static const DiskEntry *file_named(const Call *call, const char *name) {
    DiskPath path = {0};
    const DiskEntry *file = !g_str_has_suffix(name, "\\") && disk_path_append(&path, name)
                                ? disk_find(&call->machine->disk, &path)
                                : NULL;
    return file && file->kind == ENTRY_FILE ? file : NULL;
}

// A file's type and whether it is text are not kept, so they are told from its name and its first byte.
static BasicError list_directory(Call *call) {
    TRY(require_disk(call) ?: check_not_refused(call, &(DiskPath){0}));
    g_auto(GStrv) names = disk_list(&call->machine->disk, &(DiskPath){0});
    hardware_newline(call->machine->hardware);
    for (char **name = names; *name; name++) {
        const DiskEntry *file = file_named(call, *name);
        if (!file)
            continue;
        int stem = (int)strcspn(*name, ".");
        const char *extension = *name + stem + ((*name)[stem] == '.');
        int type = g_str_equal(extension, "BAS") ? 0 : g_str_equal(extension, "BIN") ? 2 : 1;
        g_autofree char *row = g_strdup_printf("%-8.*s %-3s  %d %c %d", stem, *name, extension, type,
                                               type == 2 || file->bytes->str[0] == '\xff' ? 'B' : 'A',
                                               granules_of(file->bytes->len));
        machine_write_line(call->machine, text_of(row));
    }
    return ERR_NONE;
}

static BasicError copy_file(Call *call) {
    const DiskEntry *file = NULL;
    DiskPath to;
    TRY(take_file(call, 0, NULL, &file));
    if (!is_given(call, 1))
        return ERR_NONE; // to another disk in the same drive
    TRY(take_path(call, 1, PATH_PLAIN, NULL, &to));
    if (disk_path_equal(&file->path, &to))
        return ERR_NONE; // to another drive
    if (disk_find(&call->machine->disk, &to)->kind != ENTRY_ABSENT)
        return call_fail(call, ERR_FILE_ALREADY_EXISTS, "the new name is taken");
    g_autoptr(DiskEntry) kept = disk_entry_ref(file);
    return explain_disk(call, disk_put(&call->machine->disk, &to, ENTRY_FILE, disk_entry_text(kept)));
}

static BasicError choose_drive(Call *call) {
    take_listed(call, 0);
    return call->error;
}

// Machine code. A disk's file is blocks of a 0, a length, an address and the bytes; the last has $FF, no
// bytes, and the address for EXEC.

static void store_bytes(Machine *machine, guint16 address, const guint8 *bytes, size_t length) {
    for (size_t i = 0; i < MIN(length, G_MAXUINT16); i++)
        memory_poke(machine, address + i, bytes[i]);
}

static BasicError load_blocks(Call *call, Text file, guint16 offset) {
    const guint8 *bytes = (const guint8 *)file.bytes;
    for (size_t at = 0; at + BLOCK_HEAD_BYTES <= file.length;) {
        size_t length = bytes[at + 1] << 8 | bytes[at + 2];
        guint16 address = (bytes[at + 3] << 8 | bytes[at + 4]) + offset;
        if (bytes[at] != 0) {
            set_setting_word(call->machine, EXEC_WORD, address);
            return at == 0 ? call_fail(call, ERR_BAD_FILE_MODE, "the file is not machine code") : ERR_NONE;
        }
        at += BLOCK_HEAD_BYTES;
        store_bytes(call->machine, address, bytes + at, MIN(length, file.length - at));
        at += length;
    }
    return call_fail(call, ERR_INPUT_PAST_END, "the file is cut short");
}

static bool is_code_tape(const DiskEntry *file, CassetteLabel *label) {
    const guint8 *bytes = (const guint8 *)file->bytes->str;
    return cassette_recognise(bytes, file->bytes->len) && cassette_label(bytes, file->bytes->len, label) &&
           label->kind == CASSETTE_MACHINE_CODE;
}

static BasicError load_tape(Call *call, const DiskEntry *file, CassetteLabel label, guint16 offset) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GByteArray) code =
        cassette_read((const guint8 *)file->bytes->str, file->bytes->len, label.kind, &error);
    if (!code)
        return call_fail(call, ERR_DEVICE_IO, "%s", error->message);
    store_bytes(call->machine, label.address + offset, code->data, code->len);
    set_setting_word(call->machine, EXEC_WORD, label.entry + offset);
    return ERR_NONE;
}

// The code may have hooked the interrupt, which the fast loop would not take.
static BasicError finish_loading(Call *call, BasicError error) {
    return error ?: call_jump(call, call->machine->statement + 1);
}

static BasicError load_code(Call *call) {
    const DiskEntry *file = NULL;
    guint16 offset = is_given(call, 1) ? take_word(call, 1) : 0;
    return take_file(call, 0, "BIN", &file)
               ?: finish_loading(call, load_blocks(call, disk_entry_text(file), offset));
}

// A cassette beside the program, or one of the files of its own, is found by the name on its label.
static BasicError load_from_tape(Call *call) {
    if (call->site->statement->keyword != KW_CLOADM)
        return run_unsupported(call);
    Text wanted = is_given(call, 0) ? take_text(call, 0) : text_of("");
    guint16 offset = is_given(call, 1) ? take_word(call, 1) : 0;
    TRY(call->error ?: require_disk(call) ?: check_not_refused(call, &(DiskPath){0}));
    g_autofree char *name = g_strchomp(g_strndup(wanted.bytes, MIN(wanted.length, DOS_STEM_LENGTH)));
    g_auto(GStrv) names = disk_list(&call->machine->disk, &(DiskPath){0});
    for (char **listed = names; *listed; listed++) {
        const DiskEntry *file =
            !strchr(*listed, '.') || g_str_has_suffix(*listed, ".CAS") ? file_named(call, *listed) : NULL;
        CassetteLabel label;
        if (file && is_code_tape(file, &label) && (!*name || g_str_equal(label.name, name)))
            return finish_loading(call, load_tape(call, file, label, offset));
    }
    DiskPath path;
    TRY(take_tape_path(call, 0, "BIN", &path));
    const DiskEntry *file = disk_find(&call->machine->disk, &path);
    if (file->kind != ENTRY_FILE)
        return call_fail(call, ERR_DEVICE_IO,
                         "the disk has no cassette with that machine code, and no file %s",
                         disk_path_name(&path));
    return finish_loading(call, load_blocks(call, disk_entry_text(file), offset));
}

static void append_block_head(GString *file, guint8 kind, guint16 length, guint16 address) {
    g_string_append_len(file, (const char *)(guint8[]){kind, length >> 8, length, address >> 8, address},
                        BLOCK_HEAD_BYTES);
}

static BasicError save_code(Call *call) {
    int first = take_word(call, 1);
    int last = take_word(call, 2);
    guint16 entry = take_word(call, 3);
    DiskPath path;
    TRY(take_tape_path(call, 0, "BIN", &path) ?: check_not_open(call, &path));
    if (last < first || disk_has_folder(&call->machine->disk, &path))
        return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL,
                         last < first ? "the last address is below the first" : "that is a folder");
    g_autoptr(GString) file = g_string_new(NULL);
    append_block_head(file, 0, last - first + 1, first);
    for (int address = first; address <= last; address++)
        g_string_append_c(file, (char)memory_inspect(call->machine, address));
    append_block_head(file, LAST_BLOCK, 0, entry);
    return explain_disk(call,
                        disk_put(&call->machine->disk, &path, ENTRY_FILE, (Text){file->str, file->len}));
}

const Builtin coco_file_builtins[] = {
    {COMMAND(BLOAD) = load_code, .work = DISK_WORK},
    {COMMAND(CLOAD) = load_from_tape, .work = DISK_WORK, .detail = UNSUPPORTED_CASSETTE},
    {COMMAND(CLOSE) = close_files},
    {COMMAND(COPY_FILE) = copy_file, .work = DISK_WORK},
    {COMMAND(DIR) = list_directory, .work = DISK_WORK},
    {COMMAND(DISK) = run_unsupported, .detail = UNSUPPORTED_DRIVE},
    {COMMAND(DRIVE) = choose_drive},
    {FUNCTION(END_OF_FILE) = at_end},
    {COMMAND(FILE_BUFFERS) = set_buffers},
    {FUNCTION(FREE_GRANULES) = free_granules},
    {FUNCTION(LOC) = count_records, .detail = false},
    {FUNCTION(LOF) = count_records, .detail = true},
    {COMMAND(OPEN_BY_MODE) = open_file, .work = DISK_WORK},
    {FUNCTION(POS) = column},
    {COMMAND(READ_SECTOR) = run_unsupported, .detail = UNSUPPORTED_DRIVE},
    {COMMAND(SAVE_MEMORY) = save_code, .work = DISK_WORK},
    {COMMAND(SAVE_TAPE) = run_unsupported, .detail = UNSUPPORTED_CASSETTE},
    {COMMAND(SWITCH) = run_nothing},
    {COMMAND(UNLOAD) = unload},
    {COMMAND(WRITE_SECTOR) = run_unsupported, .detail = UNSUPPORTED_DRIVE},
    {0},
};
