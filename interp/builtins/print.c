// PRINT, LPRINT and WRITE: zones, tabs, and what moves whole to the next line.
#include "interp/builtins/files/files.h"

enum {
    NUMBER_WORK = 20
};

// NULL unless the statement prints to a file that is open for it.
static Channel *channel_of(const Call *call) {
    const Channels *channels = &call->machine->channels;
    Channel *channel = call->site->statement->print.file ? channels_find(channels, channels->selected) : NULL;
    return channel && channel->mode & MODES_WRITE ? channel : NULL;
}

static Device device_of(const Call *call) {
    const Channel *channel = channel_of(call);
    if (channel)
        return channel->device;
    return call->site->statement->keyword == KW_LPRINT ? DEVICE_PRINTER : DEVICE_SCREEN;
}

// A file on the screen stays past the end of a full row, where the cursor would wrap.
static int screen_column(const Call *call) {
    ScreenInfo screen = hardware_screen(call->machine->hardware);
    const Channel *channel = channel_of(call);
    bool is_past_end = channel && screen.cursor_column == 0 && (int)channel->column == screen.columns;
    return is_past_end ? screen.columns : screen.cursor_column;
}

static int column_of(const Call *call) {
    switch (device_of(call)) {
    case DEVICE_SCREEN: return screen_column(call);
    case DEVICE_PRINTER: return call->machine->printer.column;
    default: return channel_of(call)->column;
    }
}

static int width_of(const Call *call) {
    const Channel *channel = channel_of(call);
    if (!channel && device_of(call) == DEVICE_SCREEN)
        return hardware_screen(call->machine->hardware).columns;
    return channel ? (int)channel->width : call->machine->printer.width;
}

static void feed_paper(Printer *printer) {
    transcript_newline(&printer->paper);
    printer->column = 0;
}

void printer_write(Printer *printer, int width, guint8 byte) {
    if (byte == '\r' || byte == '\n') {
        feed_paper(printer);
    } else if (byte < ' ') {
        transcript_control(&printer->paper, byte);
    } else {
        if (printer->column >= width && width != UNLIMITED_WIDTH)
            feed_paper(printer);
        transcript_print(&printer->paper, printer->paper.column, byte);
        printer->column = MIN(printer->column + 1, UNLIMITED_WIDTH);
    }
}

// A file on the screen wraps at its own width. If that is wider than the screen, what overhangs is lost.
static void print_on_screen(Call *call, Channel *channel, Text text) {
    guint columns = hardware_screen(call->machine->hardware).columns;
    for (size_t i = 0; i < text.length; i++) {
        guint column = screen_column(call);
        bool is_control = (guint8)text.bytes[i] < ' ';
        if (column >= channel->width && !is_control)
            machine_write(call->machine, text_of("\r"));
        else if (column == columns && !is_control)
            continue;
        machine_write(call->machine, (Text){text.bytes + i, 1});
        channel->column = is_control ? 0 : (column >= channel->width ? 0 : column) + 1;
    }
}

void print_text(Call *call, Text text) {
    switch (device_of(call)) {
    case DEVICE_SCREEN:
        if (channel_of(call))
            print_on_screen(call, channel_of(call), text);
        else
            machine_write(call->machine, text);
        break;
    case DEVICE_PRINTER:
        for (size_t i = 0; i < text.length; i++)
            printer_write(&call->machine->printer, width_of(call), text.bytes[i]);
        break;
    default: channel_print(call, channel_of(call), text);
    }
}

BasicError run_print_newline(Call *call) {
    switch (device_of(call)) {
    case DEVICE_SCREEN:
        if (channel_of(call))
            print_text(call, text_of("\r"));
        else
            hardware_newline(call->machine->hardware);
        break;
    case DEVICE_PRINTER: feed_paper(&call->machine->printer); break;
    default: print_text(call, text_of("\r\n"));
    }
    return call->error;
}

static BasicError print_blanks(Call *call, int count) {
    char blanks[STRING_LIMIT];
    TRY(call->error);
    if (count > 0)
        print_text(call, (Text){memset(blanks, ' ', count), count});
    return call->error;
}

// Whether a PC would start a new line for this text. It never does for one that holds a line end, or on the
// key row.
static bool overhangs(const Call *call, Text text) {
    int column = column_of(call);
    int end = column;
    for (size_t i = 0; i < text.length; i++) {
        if (text.bytes[i] == '\r' || text.bytes[i] == '\n')
            return false;
        end += (guint8)text.bytes[i] >= ' ';
    }
    if (column == 0 || end <= width_of(call))
        return false;
    ScreenInfo screen = hardware_screen(call->machine->hardware);
    return width_of(call) != UNLIMITED_WIDTH &&
           (device_of(call) != DEVICE_SCREEN || screen.cursor_row != screen.rows - 1);
}

static bool needs_new_line(const Call *call, Text text, bool is_number) {
    switch (call_traits(call)->keep_whole) {
    case KEEP_ITEMS_WHOLE: return overhangs(call, text);
    case KEEP_NUMBERS_WHOLE: return is_number && column_of(call) + (int)text.length > width_of(call);
    default: return false;
    }
}

static void print_item(Call *call, Text text, bool is_number) {
    if (needs_new_line(call, text, is_number))
        run_print_newline(call);
    print_text(call, text);
}

static bool comma_follows(const Call *call) {
    const Stmt *statement = call->site->statement;
    guint next = call->site->detail + 1;
    return next < statement->print.item_count && statement->print.items[next].kind == PRINT_COMMA;
}

BasicError run_print_value(Call *call) {
    Value value = take_value(call, 0);
    if (value.is_text) {
        print_item(call, value.text, false);
        return call->error;
    }
    char digits[NUMBER_TEXT_SIZE + 1];
    number_print(call_system(call), value.number, digits);
    if (!call_traits(call)->comma_replaces_space || !comma_follows(call))
        g_strlcat(digits, " ", sizeof digits);
    print_item(call, text_of(digits), true);
    machine_advance(call->machine, NUMBER_WORK);
    return call->error;
}

BasicError run_write_comma(Call *call) {
    print_text(call, text_of(","));
    return call->error;
}

BasicError run_write_value(Call *call) {
    Value value = take_value(call, 0);
    if (value.is_text) {
        print_text(call, text_of("\""));
        print_text(call, value.text);
        print_text(call, text_of("\""));
        return call->error;
    }
    char digits[NUMBER_TEXT_SIZE];
    number_print(call_system(call), value.number, digits);
    print_text(call, text_of(g_strchug(digits)));
    return call->error;
}

// A zone must fit whole on the line, if the line has room for one.
BasicError run_print_comma(Call *call) {
    int zone = call_traits(call)->zone_width;
    int column = column_of(call);
    int zones = width_of(call) / zone;
    if (width_of(call) != UNLIMITED_WIDTH && zones > 0 && column >= (zones - 1) * zone)
        return run_print_newline(call);
    return print_blanks(call, zone - column % zone);
}

// Where TAB and SPC wrap, a negative count is 0.
static int take_wrapping_count(Call *call) {
    return take_single(call, 0) < 0 ? MAX(take_integer(call, 0), 0) : take_word(call, 0);
}

BasicError run_print_tab(Call *call) {
    if (!call_traits(call)->tab_wraps)
        return print_blanks(call, take_byte(call, 0) - column_of(call));
    int position = take_wrapping_count(call);
    int column = position > 0 ? (position - 1) % width_of(call) : 0;
    TRY(call->error);
    if (column < column_of(call))
        run_print_newline(call);
    return print_blanks(call, column - column_of(call));
}

BasicError run_print_spaces(Call *call) {
    return print_blanks(call, call_traits(call)->tab_wraps ? take_wrapping_count(call) % width_of(call)
                                                           : take_byte(call, 0));
}

BasicError run_print_at(Call *call) {
    int position = take_ranged(call, 0, 0, call->machine->dialect->print_positions - 1);
    if (!call->error)
        call->machine->hardware->klass->print_at(call->machine->hardware, position);
    return call->error;
}

static BasicError cursor_column(Call *call) {
    return give_integer(call, hardware_screen(call->machine->hardware).cursor_column);
}

static BasicError printer_column(Call *call) {
    return give_integer(call, call->machine->printer.column + 1);
}

const Builtin print_builtins[] = {
    {FUNCTION(LPOS) = printer_column},
    {FUNCTION(POS) = cursor_column},

    {0},
};
