// What an empty window offers: the samples, and the files that were opened last.
//
// Those are kept in the desktop's own list of recent files, so they obey its privacy settings.
#pragma once

#include <adwaita.h>

#define TYPEIN_TYPE_START_PAGE (typein_start_page_get_type())
G_DECLARE_FINAL_TYPE(TypeinStartPage, typein_start_page, TYPEIN, START_PAGE, AdwBin)

void recent_files_add(const char *path);

// The folder that holds `path`, for display, with ~ for the home folder.
char *recent_files_describe_folder(const char *path);
