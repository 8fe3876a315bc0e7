// Extended Color BASIC 1.1 on a 32K Color Computer, with the file statements of Disk BASIC.
#pragma once

#include "grammars/dialect/lexicon.h"
#include "grammars/listing/checksums.h"
#include "grammars/listing/container.h"
#include "grammars/listing/format.h"

// The addresses that both lint and the hardware know. A word is stored high byte first.
enum {
    COCO_PROGRAM_START_POINTER = 25,
    COCO_PROGRAM_END_POINTER = 27,
    COCO_DATA_POINTER = 51,
    COCO_CURRENT_LINE = 104,
    COCO_SCREEN = 1024,
    COCO_FIRST_PAGE = 1536,
    COCO_PAGE_BYTES = 1536,
    COCO_USUAL_PAGES = 4,
    COCO_PROGRAM_START = COCO_FIRST_PAGE + COCO_USUAL_PAGES * COCO_PAGE_BYTES + 1,
    COCO_ROM_START = 32768,
};

extern const Dialect dialect_coco;
extern const Manual coco_manual;
extern const Proofreader coco_proofreaders[];
extern const NamedAddress coco_addresses[];

extern const Format format_coco, format_coco_cassette, format_coco_disk;
extern const ContainerFormat container_coco_disk, container_coco_text_cassette;

// A new disk image with one tokenised program.
GBytes *coco_disk_wrap(GBytes *file, const char *name, GError **error);

DialectGuess coco_guess(const Listing *listing);
