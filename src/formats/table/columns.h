/* Matching the names of columns, or of a feature's properties, to what they mean. */
#ifndef BURGH_FORMATS_TABLE_COLUMNS_H
#define BURGH_FORMATS_TABLE_COLUMNS_H

#include <burgh/base.h>

#define BURGH_NO_COLUMN (-1)
#define BURGH_MAX_MEANINGS 48

/* A row of a reader's table of meanings. Lists are such as "lon|long", and any may be NULL. */
typedef struct burgh_meaning {
    const char *names;       /* Whole names, but for what stands in brackets. */
    const char *units;       /* Words that may follow one of those. */
    const char *names_after; /* These count only next to the column of the meaning before. */
    bool is_ranked;          /* The earlier name wins, and not the earlier column. */
    bool may_share;          /* Its column may have an earlier meaning too. */
    double height;           /* Metres, where a name gives none. 0 if heights do not matter. */

    /* How well any other name fits, from 0 for not at all. The words are for it to use. */
    int (*fit)(const struct burgh_meaning *meaning, const char *name);
    const char *specific_words, *general_words;

    /* Whether a name that lost still leaves a doubt. Without this, only a tie does. */
    bool (*is_rival)(const char *name);

    const char *setting; /* It names the column, in place of all of the above. */
    size_t setting_offset;
} burgh_meaning;

#define BURGH_NAMED_BY(type, member) .setting = #member, .setting_offset = offsetof(type, member)

typedef struct burgh_column_names {
    const char *const *items;
    uint32_t count;
    bool is_numbered; /* A setting may give a column's number, from 1. */
} burgh_column_names;

typedef struct burgh_columns {
    const burgh_meaning *meanings;
    const void *settings; /* Or NULL. */
    burgh_column_names names;
    double height;                 /* Metres. The column nearest to it wins. */
    int at[BURGH_MAX_MEANINGS];    /* From 0, or BURGH_NO_COLUMN. */
    int rival[BURGH_MAX_MEANINGS]; /* Another column that could be meant, or BURGH_NO_COLUMN. */
} burgh_columns;

/* Starts with the columns that the settings name. */
burgh_columns burgh_columns_start(const burgh_meaning *meanings, int count, const void *settings,
                                  burgh_column_names names);

/* Gives each of these meanings that lacks a column the best of those that have no meaning. */
void burgh_columns_choose(burgh_columns *columns, int first, int last);

/* The value of the setting that names a meaning's column, or "". */
const char *burgh_columns_wanted(const burgh_columns *columns, int meaning);

static inline bool burgh_columns_have(const burgh_columns *columns, int meaning) {
    return columns->at[meaning] != BURGH_NO_COLUMN;
}

/* Whether they have a meaning and the one after it, such as x and y. */
static inline bool burgh_columns_have_pair(const burgh_columns *columns, int first) {
    return burgh_columns_have(columns, first) && burgh_columns_have(columns, first + 1);
}

/* Whether any meaning has this column. */
bool burgh_column_is_taken(const burgh_columns *columns, int column);

/* The name of a meaning's column, or "". */
const char *burgh_columns_name(const burgh_columns *columns, int meaning);

/* The column that a setting names, by its name in any spelling or by its number, or
 * BURGH_NO_COLUMN. */
int burgh_column_named(burgh_column_names names, const char *wanted);

/* The metres above the ground that a name such as "ws_10m" gives, or 0. */
double burgh_column_height(const char *name);

#endif
