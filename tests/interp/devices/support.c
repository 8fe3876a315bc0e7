#include "tests/interp/devices/support.h"

#include <string.h>

#include "interp/state/hardware.h"

void print(Hardware *hardware, const char *text) {
    hardware_write(hardware, text, strlen(text));
}

void print_repeated(Hardware *hardware, char byte, int count) {
    for (int i = 0; i < count; i++)
        hardware_write(hardware, &byte, 1);
}

char *take_transcript(Hardware *hardware) {
    g_autoptr(GBytes) bytes = hardware_take_transcript(hardware);
    return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

char *row_text(const Hardware *hardware, int row) {
    g_autofree CellGrid *grid = hardware_cells(hardware);
    GString *text = g_string_new(NULL);
    for (int column = 0; column < grid->columns; column++)
        g_string_append_unichar(text, grid->cells[(row - 1) * grid->columns + column].character);
    return g_strchomp(g_string_free(text, FALSE));
}

Hardware *hardware_in_mode(int mode) {
    Hardware *hardware = hardware_for(pc_mode_find(PC_ADAPTER_EGA, mode, 80) ? "gw" : "pcjr");
    assert_ok(pc_reserve_memory(as_pc(hardware), 32768));
    assert_ok(set_mode(as_pc(hardware), mode));
    return hardware;
}

BasicError set_mode(PcVideo *video, int mode) {
    return pc_screen(video, (PcScreenArguments){GIVEN(mode)});
}

BasicError locate(PcVideo *video, int row, int column) {
    return pc_locate(video, (PcLocateArguments){GIVEN(row), GIVEN(column)});
}

void draw_box(PcVideo *video, PcPoint from, PcPoint to, int colour, PcLineShape shape) {
    assert_ok(pc_line(video, (PcLine){from, to, GIVEN(colour), shape}));
}

int pixel(const PcVideo *video, double x, double y) {
    int colour;
    assert_ok(pc_point(video, x, y, &colour));
    return colour;
}

int peek(const PcVideo *video, int address) {
    guint8 byte;
    return pc_peek(video, address, &byte) ? byte : -1;
}

void assert_last_point(const PcVideo *video, int x, int y) {
    double last_x, last_y;
    assert_ok(pc_last_point(video, 0, &last_x));
    assert_ok(pc_last_point(video, 1, &last_y));
    g_assert_cmpfloat(last_x, ==, x);
    g_assert_cmpfloat(last_y, ==, y);
}

char *picture(const PcVideo *video, int left, int top, int width, int height) {
    GString *text = g_string_new(NULL);
    for (int y = top; y < top + height; y++) {
        for (int x = left; x < left + width; x++)
            g_string_append_c(text, "?.123456789abcdef"[pixel(video, x, y) + 1]);
        g_string_append_c(text, ' ');
    }
    return g_strchomp(g_string_free(text, FALSE));
}

static bool is_string(MacroVariable variable) {
    return variable.is_pointer ? variable.bytes[0] == 3 : variable.bytes[variable.length - 1] == '$';
}

static bool is_named(MacroVariable variable, const char *name) {
    return variable.length == strlen(name) && memcmp(variable.bytes, name, variable.length) == 0;
}

static BasicError read_number(G_GNUC_UNUSED void *context, MacroVariable variable, double *number) {
    *number = variable.is_pointer || is_named(variable, "N") ? 3 : 0;
    return is_string(variable) ? ERR_TYPE_MISMATCH : ERR_NONE;
}

static BasicError read_string(G_GNUC_UNUSED void *context, MacroVariable variable, MacroString *string) {
    static const char *const values[][2] = {
        {"SIDE$", "R2"},
        {"TUNE$", "CD"},
        {"SELF$", "XSELF$;"},
        {"FAN$", "XB$;XB$;XB$;XB$;XB$;XB$;XB$;XB$;XB$;XB$;XB$;XB$;XB$;XB$;XB$;XB$;XB$;XB$;XB$;XB$;"},
        {"B$", "XC$;XC$;XC$;XC$;XC$;XC$;XC$;XC$;XC$;XC$;XC$;XC$;XC$;XC$;XC$;XC$;XC$;XC$;XC$;XC$;"},
        {"C$", "XD$;XD$;XD$;XD$;XD$;XD$;XD$;XD$;XD$;XD$;XD$;XD$;XD$;XD$;XD$;XD$;XD$;XD$;XD$;XD$;"},
        {"D$", "XE$;XE$;XE$;XE$;XE$;XE$;XE$;XE$;XE$;XE$;XE$;XE$;XE$;XE$;XE$;XE$;XE$;XE$;XE$;XE$;"},
    };
    string->length = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        if (variable.is_pointer ? i == 0 : is_named(variable, values[i][0]))
            string->length = g_strlcpy(string->bytes, values[i][1], sizeof string->bytes);
    return is_string(variable) ? ERR_NONE : ERR_TYPE_MISMATCH;
}

const MacroHost test_variables = {read_number, read_string};

Hardware *hardware_for(const char *dialect) {
    return hardware_new(hardware_class_of(dialect_named(dialect)), dialect_named(dialect));
}

PcVideo *as_pc(const Hardware *hardware) {
    return hardware->klass == hardware_class_of(dialect_named("gw")) ? (PcVideo *)hardware : NULL;
}

Mc6847Console *as_mc10(const Hardware *hardware) {
    return hardware->klass == &mc10_hardware ? (Mc6847Console *)hardware : NULL;
}
