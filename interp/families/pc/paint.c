// PAINT: a flood that spreads from span to span, a span being a row's pixels between two borders.
//
// As in the original, it does not pass through a span that already looks painted. A tile's background names
// the one row of pixels that is passed through all the same.
#include <string.h>

#include "interp/families/pc/state.h"

enum {
    TILE_WIDTH = 8, // pixels; a narrower tile is repeated
    MAX_TILE_ROWS = 255,
};

typedef struct {
    guint8 pixels[TILE_WIDTH];
} TileRow;

// It is aligned with the screen, not with the seed.
typedef struct {
    TileRow rows[MAX_TILE_ROWS];
    int height;
    bool has_background;
    TileRow background;
} Tile;

typedef struct {
    int left, right, y;
} PixelSpan;

typedef struct {
    PcVideo *video;
    guint8 *pixels;
    const Tile *tile;
    int border;
    guint8 *reached; // a bit a pixel, since a background lets the flood come back to a painted span
    GArray *pending; // painted Spans whose neighbours are still to be looked at
} Flood;

static int index_of(const Flood *flood, int x, int y) {
    return y * flood->video->mode->width + x;
}

static bool is_open(const Flood *flood, int x, int y) {
    int index = index_of(flood, x, y);
    return flood->pixels[index] != flood->border && !(flood->reached[index / 8] >> index % 8 & 1);
}

static PixelSpan span_through(const Flood *flood, int x, int y) {
    Rectangle clip = flood->video->drawing.viewport;
    PixelSpan span = {x, x, y};
    while (span.left > clip.left && is_open(flood, span.left - 1, y))
        span.left--;
    while (span.right < clip.right && is_open(flood, span.right + 1, y))
        span.right++;
    return span;
}

static bool is_background(const Tile *tile, const TileRow *row) {
    return tile->has_background && memcmp(row, &tile->background, sizeof *row) == 0;
}

static bool looks_painted(const Flood *flood, PixelSpan span) {
    const TileRow *row = &flood->tile->rows[span.y % flood->tile->height];
    for (int x = span.left; x <= span.right; x++)
        if (flood->pixels[index_of(flood, x, span.y)] != row->pixels[x % TILE_WIDTH])
            return false;
    return !is_background(flood->tile, row);
}

static void paint_span(Flood *flood, PixelSpan span) {
    const TileRow *row = &flood->tile->rows[span.y % flood->tile->height];
    for (int x = span.left; x <= span.right; x++) {
        int index = index_of(flood, x, span.y);
        flood->pixels[index] = row->pixels[x % TILE_WIDTH];
        flood->reached[index / 8] |= 1 << index % 8;
    }
    flood->video->pixel_count += span.right - span.left + 1;
    g_array_append_val(flood->pending, span);
}

static void spread(Flood *flood, PixelSpan from, int y) {
    Rectangle clip = flood->video->drawing.viewport;
    if (!within(y, clip.top, clip.bottom))
        return;
    for (int x = from.left; x <= from.right; x++) {
        if (!is_open(flood, x, y))
            continue;
        PixelSpan span = span_through(flood, x, y);
        if (!looks_painted(flood, span))
            paint_span(flood, span);
        x = span.right;
    }
}

static void flood_with(PcVideo *video, Pixel seed, const Tile *tile, int border) {
    int under_seed = pc_raster_read(video, seed);
    if (under_seed < 0 || under_seed == border)
        return;
    guint8 *reached = g_malloc0(video->mode->width * video->mode->height / 8);
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(PixelSpan));
    Flood flood = {video, pc_active_bytes(video), tile, border, reached, pending};
    paint_span(&flood, span_through(&flood, seed.x, seed.y));
    for (guint next = 0; next < pending->len; next++) {
        PixelSpan span = g_array_index(pending, PixelSpan, next);
        spread(&flood, span, span.y - 1);
        spread(&flood, span, span.y + 1);
    }
    g_free(reached);
}

void pc_raster_flood(PcVideo *video, Pixel seed, int colour, int border) {
    Tile tile = {.height = 1};
    memset(tile.rows[0].pixels, colour, TILE_WIDTH);
    flood_with(video, seed, &tile, border);
}

// A row has a byte for each plane. Missing ones are zero.
static TileRow read_row(const PcMode *mode, const char *bytes, size_t length) {
    int planes = pc_mode_planes(mode), bits = mode->bits / planes;
    TileRow row = {0};
    for (size_t plane = 0; plane < MIN((size_t)planes, length); plane++)
        for (int x = 0; x < TILE_WIDTH; x++)
            row.pixels[x] |= ((guint8)bytes[plane] >> (8 - bits - x * bits % 8) & ((1 << bits) - 1)) << plane;
    return row;
}

// The original could not get through three rows of background together, so it refuses them. A shorter tile
// repeats.
static bool has_three_background_rows(const Tile *tile) {
    int run = 0;
    for (int y = 0; y < MAX(tile->height, 3); y++) {
        run = is_background(tile, &tile->rows[y % tile->height]) ? run + 1 : 0;
        if (run == 3)
            return true;
    }
    return false;
}

static BasicError read_tile(const PcMode *mode, const PcPaint *paint, Tile *tile) {
    if (paint->tile_length == 0 || paint->tile_length > MAX_TILE_ROWS)
        return ERR_ILLEGAL_FUNCTION_CALL;
    for (size_t i = 0; i < paint->tile_length; i += pc_mode_planes(mode))
        tile->rows[tile->height++] = read_row(mode, paint->tile + i, paint->tile_length - i);
    tile->has_background = true;
    if (paint->background_length == 0)
        return ERR_NONE;
    tile->background = read_row(mode, paint->background, paint->background_length);
    return has_three_background_rows(tile) ? ERR_ILLEGAL_FUNCTION_CALL : ERR_NONE;
}

BasicError pc_paint(PcVideo *video, PcPaint paint) {
    Pixel seed;
    int colour;
    Tile tile = {0};
    BasicError error = pc_visit(video, paint.seed, &seed);
    if (!error)
        error = pc_choose_colour(video, paint.colour, video->text.attribute, &colour);
    if (!error && !omitted_or_within(paint.border, 0, 255))
        error = ERR_ILLEGAL_FUNCTION_CALL;
    if (!error && paint.tile)
        error = read_tile(video->mode, &paint, &tile);
    if (error)
        return error;
    int border = pc_raster_colour(video, optional_or(paint.border, colour));
    if (paint.tile)
        flood_with(video, seed, &tile, border);
    else
        pc_raster_flood(video, seed, colour, border);
    return ERR_NONE;
}
