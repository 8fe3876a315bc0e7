// Gives each input the settings of its folder, and their baseline. Every such file is read once.
#pragma once

#include "app/cli/lint/inputs.h"

typedef struct {
    Settings given; // on the command line
    bool reads_settings, reads_baselines;
    GHashTable *settings;  // by folder
    GHashTable *baselines; // by path
} Folders;

// The inputs borrow the baselines. At a bad file it names it and the cause on stderr, and returns false.
bool folders_configure(Folders *folders, GArray *inputs);

void folders_clear(Folders *folders);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Folders, folders_clear)
