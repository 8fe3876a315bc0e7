#include "app/gui/inspect/viewers.h"

#include <math.h>

#include "app/gui/widgets/widgets.h"
#include "grammars/dialect/lexicon.h"
#include "interp/debug/breakpoints.h"

enum {
    MARGIN = 8,
    CHOSEN_RGB = 0x3584E4,
    CHANGED_RGB = 0xFF7800,
    NEXT_RGB = 0xF5C211,
    BREAKPOINT_RGB = 0xE01B24,
};

static const Machine *machine_of(const ViewerState *state) {
    return debugger_machine(state->debugger);
}

static graphene_rect_t box_at(double x, double y, double width, double height) {
    return GRAPHENE_RECT_INIT(x, y, width, height);
}

static void fill(const Canvas *canvas, graphene_rect_t box, Rgb rgb, double alpha) {
    paint_set_rgb(canvas->cr, rgb, alpha);
    cairo_rectangle(canvas->cr, box.origin.x, box.origin.y, box.size.width, box.size.height);
    cairo_fill(canvas->cr);
}

static void outline(const Canvas *canvas, graphene_rect_t box, Rgb rgb) {
    paint_set_rgb(canvas->cr, rgb, 1);
    cairo_set_line_width(canvas->cr, 2);
    cairo_rectangle(canvas->cr, roundf(box.origin.x), roundf(box.origin.y), roundf(box.size.width),
                    roundf(box.size.height));
    cairo_stroke(canvas->cr);
}

static void write_text(const Canvas *canvas, const char *text, double x, double top, bool is_dim) {
    paint_set_foreground(canvas->cr, canvas->widget, is_dim ? 0.6 : 1);
    paint_text(canvas->cr, canvas->layout, text, x, top + VIEWER_ROW_HEIGHT / 2.0, 0);
}

// Up to the right edge.
static void write_note(const Canvas *canvas, const char *text, double x, double top) {
    pango_layout_set_width(canvas->layout, (int)MAX(canvas->width - x - 2, 1) * PANGO_SCALE);
    pango_layout_set_ellipsize(canvas->layout, PANGO_ELLIPSIZE_END);
    write_text(canvas, text, x, top, true);
    pango_layout_set_width(canvas->layout, -1);
}

static double character_width(const Canvas *canvas) {
    int width = 0;
    pango_layout_set_text(canvas->layout, "0", -1);
    pango_layout_get_size(canvas->layout, &width, NULL);
    return (double)width / PANGO_SCALE;
}

static bool has_changed(const ViewerState *state, MemoryAddress address) {
    return state->before && address_read(state->before, address) != address_read(machine_of(state), address);
}

static void list_box(const Canvas *canvas, graphene_rect_t box, MemoryAddress address) {
    g_array_append_vals(canvas->boxes, &(AddressBox){box, address}, 1);
}

// Lists it, and marks it if it is chosen or has changed.
static void place_byte(const ViewerState *state, const Canvas *canvas, graphene_rect_t box,
                       MemoryAddress address) {
    list_box(canvas, box, address);
    if (has_changed(state, address))
        fill(canvas, box, CHANGED_RGB, 0.35);
    if (address_equal(address, state->chosen))
        outline(canvas, box, CHOSEN_RGB);
}

// Memory

enum {
    ROW_BYTES = 8
};

static bool has_memory_map(const Machine *machine) {
    return dialect_has_memory_map(machine_hardware(machine)->dialect);
}

static guint16 move_in_memory(G_GNUC_UNUSED const Machine *machine, guint16 address, int rows) {
    return address + rows * ROW_BYTES;
}

// A row is named after the chosen byte, or else after the first that has a name.
static char *name_row(const ViewerState *state, MemoryAddress start) {
    bool has_chosen = (guint16)(state->chosen.offset - start.offset) < ROW_BYTES;
    char *name = has_chosen ? address_name(machine_of(state), state->chosen) : NULL;
    for (int i = 0; i < ROW_BYTES && !name; i++)
        name = address_name(machine_of(state), address_plus(start, i));
    return name;
}

static void draw_memory_row(const ViewerState *state, const Canvas *canvas, MemoryAddress start, double top) {
    const Machine *machine = machine_of(state);
    g_autofree char *hex = address_in_hex(machine, start), *name = name_row(state, start);
    double unit = character_width(canvas), pitch = 2.75 * unit;
    double left = MARGIN + (double)(strlen(hex) + 1) * unit, characters = left + ROW_BYTES * pitch + unit;
    write_text(canvas, hex, MARGIN, top, true);
    for (int i = 0; i < ROW_BYTES; i++) {
        MemoryAddress address = address_plus(start, i);
        guint8 byte = address_read(machine, address);
        g_autoptr(GString) text = g_string_new(NULL);
        place_byte(state, canvas, box_at(left + i * pitch, top, pitch, VIEWER_ROW_HEIGHT), address);
        place_byte(state, canvas, box_at(characters + i * unit, top, unit, VIEWER_ROW_HEIGHT), address);
        append_dump_character(text, machine, byte);
        write_text(canvas, text->str, characters + i * unit, top, false);
        g_string_printf(text, "%02X", byte);
        write_text(canvas, text->str, left + i * pitch + (pitch - 2 * unit) / 2, top, byte == 0);
    }
    write_note(canvas, name ?: "", characters + (ROW_BYTES + 1) * unit, top);
}

static void draw_memory(const ViewerState *state, const Canvas *canvas) {
    MemoryAddress start = {state->chosen.origin, state->top - state->top % ROW_BYTES};
    for (int row = 0; (row + 1) * VIEWER_ROW_HEIGHT < canvas->height; row++)
        draw_memory_row(state, canvas, address_plus(start, row * ROW_BYTES), row * VIEWER_ROW_HEIGHT + 1);
}

// Machine code

enum {
    NOTE_COLUMN = 29
};

static bool has_processor(const Machine *machine) {
    return machine_cpu(machine) != NULL;
}

static guint16 move_in_code(const Machine *machine, guint16 address, int rows) {
    if (rows < 0) {
        guint16 start = disassembly_start_before(machine, address, -rows);
        return start == address ? address - 1 : start;
    }
    while (rows-- > 0) {
        g_auto(DisassemblyRow) row = disassembly_row(machine, address);
        address += row.length;
    }
    return address;
}

static void draw_code(const ViewerState *state, const Canvas *canvas) {
    const Machine *machine = machine_of(state);
    bool is_running = machine_in_machine_code(machine);
    double left = 2 * MARGIN + 2, notes = left + NOTE_COLUMN * character_width(canvas);
    MemoryAddress address = address_in(machine, state->top);
    for (int top = 1; top + VIEWER_ROW_HEIGHT <= canvas->height; top += VIEWER_ROW_HEIGHT) {
        g_auto(DisassemblyRow) row = disassembly_row(machine, address.offset);
        graphene_rect_t box = box_at(1, top, canvas->width - 2, VIEWER_ROW_HEIGHT);
        const Breakpoint *breakpoint = debugger_breakpoint_at_address(state->debugger, address.offset);
        if (is_running && address.offset == machine_cpu(machine)->pc)
            fill(canvas, box, NEXT_RGB, 0.35);
        place_byte(state, canvas, box, address);
        if (breakpoint) {
            paint_set_rgb(canvas->cr, BREAKPOINT_RGB, breakpoint->is_disabled ? 0.3 : 1);
            cairo_arc(canvas->cr, MARGIN + 1, top + VIEWER_ROW_HEIGHT / 2.0, 4.5, 0, 2 * G_PI);
            cairo_fill(canvas->cr);
        }
        write_text(canvas, row.text, left, top, false);
        write_note(canvas, row.note ?: "", notes, top);
        address = address_plus(address, row.length);
    }
}

// Sprites and fonts

// Stretches a part of a picture over a box.
static void paint_part(const Canvas *canvas, cairo_surface_t *picture, GdkRectangle part,
                       graphene_rect_t box) {
    cairo_t *cr = canvas->cr;
    cairo_save(cr);
    cairo_translate(cr, box.origin.x, box.origin.y);
    cairo_scale(cr, box.size.width / (double)part.width, box.size.height / (double)part.height);
    cairo_set_source_surface(cr, picture, -part.x, -part.y);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_NEAREST);
    cairo_rectangle(cr, 0, 0, part.width, part.height);
    cairo_fill(cr);
    cairo_restore(cr);
}

// The bytes of a shape that fills the box, row by row.
static void place_shape(const ViewerState *state, const Canvas *canvas, graphene_rect_t box, int address,
                        int columns, int rows) {
    double width = box.size.width / (double)columns, height = box.size.height / (double)rows;
    for (int y = 0; y < rows; y++) {
        for (int x = 0; x < columns; x++)
            place_byte(state, canvas,
                       box_at(box.origin.x + x * width, box.origin.y + y * height, width, height),
                       address_in(machine_of(state), address + y * columns + x));
    }
}

enum {
    SPRITES_ACROSS = 4,
    SPRITE_ROW_BYTES = 3,
    LARGEST_SHAPE_DOT = 12,
};

// Whether or not the program has made its table yet.
static bool has_shapes(const Machine *machine) {
    return dialect_has_keyword(machine_hardware(machine)->dialect, KW_XDRAW);
}

static bool has_sprites(const Machine *machine) {
    return hardware_sprite_count(machine_hardware(machine)) > 0 && !has_shapes(machine);
}

static guint16 move_in_sprite(G_GNUC_UNUSED const Machine *machine, guint16 address, int rows) {
    return address + rows * SPRITE_ROW_BYTES;
}

// Whatever its size on the screen, each is drawn with square pixels.
static void draw_sprite(const ViewerState *state, const Canvas *canvas, int index, graphene_rect_t cell) {
    const Hardware *hardware = machine_hardware(machine_of(state));
    SpriteInfo sprite = hardware_sprite(hardware, index);
    int rows = sprite.size / SPRITE_ROW_BYTES, columns = 8 * SPRITE_ROW_BYTES;
    double scale = MAX(floor(MIN((cell.size.width - MARGIN) / (double)columns,
                                 (cell.size.height - VIEWER_ROW_HEIGHT - 2) / (double)rows)),
                       1);
    graphene_rect_t box =
        box_at(cell.origin.x, cell.origin.y + VIEWER_ROW_HEIGHT, columns * scale, rows * scale);
    g_autofree Framebuffer *frame = hardware_draw_sprite(hardware, index);
    cairo_surface_t *picture = paint_surface_of(frame, 1);
    paint_part(canvas, picture, (GdkRectangle){0, 0, frame->width, frame->height}, box);
    cairo_surface_destroy(picture);
    if (!sprite.is_shown)
        fill(canvas, box, 0x808080, 0.6);
    place_shape(state, canvas, box, sprite.address, SPRITE_ROW_BYTES, rows);
    g_autofree char *caption = sprite.is_shown ? g_strdup_printf("%d at %d,%d", index, sprite.x, sprite.y)
                                               : g_strdup_printf("%d off", index);
    write_text(canvas, caption, cell.origin.x, cell.origin.y, !sprite.is_shown);
}

static void draw_sprites(const ViewerState *state, const Canvas *canvas) {
    int count = hardware_sprite_count(machine_hardware(machine_of(state)));
    int rows = (count + SPRITES_ACROSS - 1) / SPRITES_ACROSS;
    double width = floor((canvas->width - MARGIN) / SPRITES_ACROSS), height = floor(canvas->height / rows);
    for (int i = 0; i < count; i++) {
        int row = i / SPRITES_ACROSS;
        draw_sprite(state, canvas, i,
                    box_at(MARGIN + i % SPRITES_ACROSS * width, row * height, width, height));
    }
}

static guint16 move_in_shape(G_GNUC_UNUSED const Machine *machine, guint16 address, int rows) {
    return address + rows;
}

// A shape's bytes are steps, not rows, so all of its picture stands for the first. A red dot marks its start.
static void draw_shape(const ViewerState *state, const Canvas *canvas, int index, graphene_rect_t cell) {
    const Hardware *hardware = machine_hardware(machine_of(state));
    SpriteInfo shape = hardware_sprite(hardware, index);
    double scale = MIN((cell.size.width - MARGIN) / (double)shape.width,
                       (cell.size.height - VIEWER_ROW_HEIGHT - 2) / (double)shape.height);
    scale = scale > 1 ? MIN(floor(scale), LARGEST_SHAPE_DOT) : MAX(scale, 0.05);
    graphene_rect_t box =
        box_at(cell.origin.x, cell.origin.y + VIEWER_ROW_HEIGHT, shape.width * scale, shape.height * scale);
    g_autofree Framebuffer *frame = hardware_draw_sprite(hardware, index);
    cairo_surface_t *picture = paint_surface_of(frame, 1);
    fill(canvas, box_at(box.origin.x - 2, box.origin.y - 2, box.size.width + 4, box.size.height + 4), 0, 1);
    paint_part(canvas, picture, (GdkRectangle){0, 0, frame->width, frame->height}, box);
    cairo_surface_destroy(picture);
    fill(canvas, box_at(box.origin.x + shape.x * scale, box.origin.y + shape.y * scale, scale, scale),
         0xE01B24, 0.7);
    place_shape(state, canvas, box, shape.address, 1, 1);
    g_autofree char *caption = g_strdup_printf("%d", index + 1);
    write_text(canvas, caption, cell.origin.x, cell.origin.y, false);
}

static void draw_shapes(const ViewerState *state, const Canvas *canvas) {
    int count = hardware_sprite_count(machine_hardware(machine_of(state)));
    if (count == 0)
        write_note(canvas, "The program has no shape table yet", MARGIN, 0);
    int across = CLAMP((int)ceil(sqrt(count * canvas->width / MAX(canvas->height, 1.0))), 1, MAX(count, 1));
    int rows = MAX((count + across - 1) / across, 1);
    double width = floor((canvas->width - MARGIN) / across), height = floor(canvas->height / rows);
    for (int i = 0; i < count; i++) {
        int row = i / across;
        draw_shape(state, canvas, i, box_at(MARGIN + i % across * width, row * height, width, height));
    }
}

enum {
    GLYPHS_ACROSS = 32,
    ENLARGEMENT = 8,
};

static bool has_font(const Machine *machine) {
    return hardware_font(machine_hardware(machine), &(FontInfo){0});
}

static guint16 move_in_glyph(G_GNUC_UNUSED const Machine *machine, guint16 address, int rows) {
    return address + rows;
}

static GdkRectangle glyph_in_sheet(FontInfo font, int code) {
    return (GdkRectangle){code % FONT_SHEET_COLUMNS * GLYPH_WIDTH, code / FONT_SHEET_COLUMNS * font.height,
                          GLYPH_WIDTH, font.height};
}

// The chosen glyph is also shown large, where each of its rows can be chosen.
static void draw_font(const ViewerState *state, const Canvas *canvas) {
    const Hardware *hardware = machine_hardware(machine_of(state));
    FontInfo font;
    if (!hardware_font(hardware, &font))
        return;
    g_autofree Framebuffer *frame = hardware_draw_font(hardware);
    cairo_surface_t *sheet = paint_surface_of(frame, 1);
    double large = GLYPH_WIDTH * ENLARGEMENT;
    double width = MAX(floor((canvas->width - large - 3 * MARGIN) / GLYPHS_ACROSS), GLYPH_WIDTH);
    double scale = width > 2 * GLYPH_WIDTH ? 2 : 1, height = font.height * scale + 3;
    int chosen =
        state->chosen.offset >= font.address ? (state->chosen.offset - font.address) / font.height : -1;
    for (int code = 0; code < font.count; code++) {
        int row = code / GLYPHS_ACROSS;
        graphene_rect_t box =
            box_at(MARGIN + code % GLYPHS_ACROSS * width, VIEWER_ROW_HEIGHT + 4 + row * height,
                   GLYPH_WIDTH * scale, font.height * scale);
        paint_part(canvas, sheet, glyph_in_sheet(font, code), box);
        graphene_rect_inset(&box, -1, -1);
        list_box(canvas, box, address_in(machine_of(state), font.address + code * font.height));
        if (code == chosen)
            outline(canvas, box, CHOSEN_RGB);
    }
    g_autoptr(GString) caption = g_string_new(NULL);
    g_string_printf(caption, "%s at %d", font.is_built_in ? "The built-in font" : "The program’s own font",
                    font.address);
    if (chosen >= 0 && chosen < font.count) {
        graphene_rect_t box = box_at(2 * MARGIN + GLYPHS_ACROSS * width, VIEWER_ROW_HEIGHT + 4, large,
                                     font.height * ENLARGEMENT);
        paint_part(canvas, sheet, glyph_in_sheet(font, chosen), box);
        place_shape(state, canvas, box, font.address + chosen * font.height, 1, font.height);
        g_string_append_printf(caption, "; screen code %d", chosen);
    }
    write_note(canvas, caption->str, MARGIN, 1);
    cairo_surface_destroy(sheet);
}

const Viewer viewers[VIEWER_COUNT] = {
    [VIEWER_MEMORY] = {"memory", "Memory", has_memory_map, draw_memory, move_in_memory, .scrolls = true},
    [VIEWER_CODE] = {"code", "Code", has_processor, draw_code, move_in_code, .scrolls = true},
    [VIEWER_SPRITES] = {"sprites", "Sprites", has_sprites, draw_sprites, move_in_sprite},
    [VIEWER_SHAPES] = {"shapes", "Shapes", has_shapes, draw_shapes, move_in_shape},
    [VIEWER_FONT] = {"font", "Font", has_font, draw_font, move_in_glyph},
};
