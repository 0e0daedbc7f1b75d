/* Numbers as a spreadsheet shows them, with either decimal mark and with grouped digits. */
#ifndef BURGH_FORMATS_TABLE_AMOUNT_H
#define BURGH_FORMATS_TABLE_AMOUNT_H

#include <burgh/io.h>

#define BURGH_FOOT 0.3048     /* Metres. */
#define BURGH_FREEZING 273.15 /* Kelvin. */

typedef struct burgh_amount {
    double by_point, by_comma; /* Its value with each as the decimal mark, or NaN. */
    const char *rest;          /* What follows it, such as a unit. */
} burgh_amount;

/* "1,500" has two values, "2,5" and "1,500.5" have one, and "7" has the same one twice. */
burgh_amount burgh_amount_read(const char *text);

/* The mark that this amount shows its file to use, if it shows that. */
burgh_decimal_mark burgh_amount_mark(burgh_amount amount);

/* Its value. `mark` settles a doubt, and if it cannot, this is NaN. */
double burgh_amount_value(burgh_amount amount, burgh_decimal_mark mark);

/* For a number too small for grouped digits, in which either mark can only be the decimal one,
 * unless `mark` says which it is. Returns what follows the number, or NULL if there is none. */
const char *burgh_amount_scan(const char *cell, burgh_decimal_mark mark, double *number);

/* Whether the whole cell is such a number, and not kept as text by an apostrophe. */
bool burgh_amount_is_plain(const char *cell, double *number);

#endif
