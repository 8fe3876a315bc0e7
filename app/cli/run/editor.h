// Lines typed on the terminal, with libedit's editing and history.
#pragma once

typedef struct Editor Editor;

// Tab completes a line's first word from `words`, which may be NULL and must outlive the editor.
Editor *editor_new(const char *const *words);
void editor_free(Editor *editor);

// Draws the prompt over the cursor's row. Gives the line without its end, or NULL for Ctrl-D and Ctrl-C.
char *editor_read(Editor *editor, const char *prompt);
