// Shades, box lines and blocks, computed so that they join up in a cell of any height.
//
// A double line is a broad stroke with a channel cut along its middle. Cutting the channels of all arms after
// drawing their strokes makes every corner and junction come out right.
#include "interp/devices/font/art.h"

enum {
    FIRST_SHADE = 0xB0,
    FIRST_LINE = 0xB3,
    FULL_BLOCK = 0xDB,
    LOWER_HALF,
    LEFT_HALF,
    RIGHT_HALF,
    UPPER_HALF,
};

enum {
    UP,
    DOWN,
    LEFT,
    RIGHT
};

// The number of lines in the arm that goes up, down, left and right.
static const char arms[FULL_BLOCK - FIRST_LINE][5] = {
    "1100", "1110", "1120", "2210", "0210", "0120", "2220", "2200", "0220", "2020", // │┤╡╢╖╕╣║╗╝
    "2010", "1020", "0110", "1001", "1011", "0111", "1101", "0011", "1111", "1102", // ╜╛┐└┴┬├─┼╞
    "2201", "2002", "0202", "2022", "0222", "2202", "0022", "2222", "1022", "2011", // ╟╚╔╩╦╠═╬╧╨
    "0122", "0211", "2001", "1002", "0102", "0201", "2211", "1122", "1010", "0101", // ╤╥╙╘╒╓╫╪┘┌
};

// A pixel's place relative to one arm: `along` grows outwards from the centre, where both are 0.
typedef struct {
    int along, across;
} Offset;

// Upright strokes are two pixels wide, so the centre is columns 3 and 4, and the steps outwards are 2,
// then 1.
static int column_offset(int x) {
    static const int offsets[GLYPH_WIDTH] = {-2, -1, -1, 0, 0, 1, 1, 2};
    return offsets[x];
}

static Offset offset_for_arm(int arm, int x, int y) {
    switch (arm) {
    case UP: return (Offset){-y, x};
    case DOWN: return (Offset){y, x};
    case LEFT: return (Offset){-x, y};
    default: return (Offset){x, y};
    }
}

static bool is_ink(const char *lines, int x, int y) {
    bool broad = false, channel = false, thin = false;
    for (int arm = UP; arm <= RIGHT; arm++) {
        Offset at = offset_for_arm(arm, x, y);
        const char *crossing = lines + (arm < LEFT ? LEFT : UP);
        bool meets_double = crossing[0] == '2' || crossing[1] == '2';
        // A single line stops at the near side of a double one that runs past, unless it crosses it.
        bool stops_short = crossing[0] == '2' && crossing[1] == '2' && lines[arm ^ 1] == '0';
        int start = meets_double ? -1 : 0;
        if (lines[arm] == '1')
            thin |= at.across == 0 && at.along >= (stops_short ? 1 : start);
        if (lines[arm] == '2') {
            broad |= ABS(at.across) <= 1 && at.along >= start;
            channel |= at.across == 0 && at.along >= 0;
        }
    }
    return thin || (broad && !channel);
}

static guint8 line_row(const char *lines, int y) {
    guint8 row = 0;
    for (int x = 0; x < GLYPH_WIDTH; x++)
        row = row << 1 | is_ink(lines, column_offset(x), y);
    return row;
}

static guint8 box_row(guint8 byte, int y, int height) {
    static const guint8 shades[][2] = {{0x88, 0x22}, {0xAA, 0x55}, {0x77, 0xDD}};
    if (byte < FIRST_LINE)
        return shades[byte - FIRST_SHADE][y % 2];
    switch (byte) {
    case FULL_BLOCK: return 0xFF;
    case LOWER_HALF: return y >= height / 2 ? 0xFF : 0;
    case LEFT_HALF: return 0xF0;
    case RIGHT_HALF: return 0x0F;
    case UPPER_HALF: return y < height / 2 ? 0xFF : 0;
    default: return line_row(arms[byte - FIRST_LINE], y - (height - 1) / 2);
    }
}

bool art_box(guint8 byte, int height, Glyph *glyph) {
    if (byte < FIRST_SHADE || byte > UPPER_HALF)
        return false;
    *glyph = (Glyph){0};
    for (int y = 0; y < height; y++)
        glyph->rows[y] = box_row(byte, y, height);
    return true;
}
