/* The files of web/, which the build embeds so that nothing is served from disk. */
#ifndef BURGH_STUDIO_PAGE_H
#define BURGH_STUDIO_PAGE_H

#include <stddef.h>

typedef struct burgh_page_file {
    const char *path; /* Such as "/index.html". NULL ends the table. */
    const unsigned char *bytes;
    size_t size;
} burgh_page_file;

extern const burgh_page_file burgh_page_files[];

#endif
