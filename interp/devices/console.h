// The screen that PRINT writes to, whichever machine it belongs to.
//
// Like every device, a console is a value: it has no globals, does no I/O, and can be copied and compared.
// Statements that only one machine has go to console_mc10() or console_pc(). Front ends draw a console
// through render/framebuffer.h and render/cells.h.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    CONSOLE_TELETYPE, // 72 columns of paper
    CONSOLE_MC10,     // 32x16 cells with semigraphics
    CONSOLE_EGA,      // a PC with SCREEN 0, 1, 2, 7, 8 and 9
    CONSOLE_PCJR,     // SCREEN 0 to 6
} ConsoleKind;

typedef struct Console Console;
typedef struct Teletype Teletype;
typedef struct Mc10Screen Mc10Screen;
typedef struct PcVideo PcVideo;

Console *console_new(ConsoleKind kind);
Console *console_copy(const Console *console);
void console_free(Console *console);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Console, console_free)

// The memory that it keeps alive, with the pages that it shares.
size_t console_size(const Console *console);

// Whether the two show the same and will go on doing so. The transcript is output, and is not compared.
bool console_equal(const Console *left, const Console *right);

// The device inside, or NULL on a console of another kind. It lives as long as the console.
Teletype *console_teletype(const Console *console);
Mc10Screen *console_mc10(const Console *console);
PcVideo *console_pc(const Console *console);

// Obeys control characters, wraps and scrolls. Print zones, TAB and moving a whole item to the next line
// are PRINT's business.
void console_write(Console *console, const char *bytes, size_t length);
void console_newline(Console *console);

// Counts from 0. After a full line it is the width on the teletype, which wraps late, and 0 on the screens.
int console_column(const Console *console);
int console_width(const Console *console);

// What a teletype would have shown since the last call, in the machine's character set, with LF line ends.
GBytes *console_take_transcript(Console *console);

// The bytes waiting to be taken. Past TRANSCRIPT_LIMIT (transcript.h) the older half is dropped.
size_t console_transcript_size(const Console *console);

// The visible screen as its machine stores it: 512 bytes on the MC-10, a page of video memory on a PC (plane
// after plane in the EGA's modes), and the last page of a teletype's paper.
GBytes *console_video_memory(const Console *console);
