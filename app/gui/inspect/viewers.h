// The drawings of a machine's memory, machine code, sprites, shapes and font. Each is a way to choose a byte.
//
// A viewer keeps no state. As it draws, it lists where each address is, and that list serves the pointer.
#pragma once

#include <gtk/gtk.h>

#include "interp/debug/debugger.h"

typedef struct {
    graphene_rect_t box;
    MemoryAddress address;
} AddressBox;

// What the viewers share.
typedef struct {
    const Debugger *debugger;
    const Machine *before; // at the last moment that was shown, or NULL
    MemoryAddress chosen;
    guint16 top; // the first address of a viewer that scrolls
} ViewerState;

typedef struct {
    GtkWidget *widget;
    cairo_t *cr;
    PangoLayout *layout;
    double width, height;
    GArray *boxes; // AddressBox
} Canvas;

typedef struct {
    const char *name, *title;
    bool (*applies_to)(const Machine *machine);
    void (*draw)(const ViewerState *state, const Canvas *canvas);
    guint16 (*move)(const Machine *machine, guint16 address, int rows); // down, or up if it is negative
    bool scrolls;
} Viewer;

typedef enum {
    VIEWER_MEMORY,
    VIEWER_CODE,
    VIEWER_SPRITES,
    VIEWER_SHAPES,
    VIEWER_FONT,
    VIEWER_COUNT,
} ViewerId;

extern const Viewer viewers[VIEWER_COUNT];

enum {
    VIEWER_ROW_HEIGHT = 16
};
