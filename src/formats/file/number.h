/* Numbers to and from text, whatever the process's locale. */
#ifndef BURGH_FORMATS_FILE_NUMBER_H
#define BURGH_FORMATS_FILE_NUMBER_H

#include <burgh/base.h>

#define BURGH_NUMBER_SIZE 40 /* Bytes that any formatted number fits in. */

/* Reads the decimal number at the start of the text, correctly rounded, and returns how many bytes
 * it took: 0 if there is none, or if it is too big for a double. `decimal` is '.' or ','. */
size_t burgh_number_scan(const char *text, size_t length, char decimal, double *number);

/* True if the whole text, but for spaces around it, is one finite number with a decimal point. */
bool burgh_number_parse(const char *text, double *number);

/* The shortest text that reads back as the same double, with no exponent from 1e-4 to below 1e17,
 * and never "-0". Each of these returns `text`. */
char *burgh_number_format(char text[BURGH_NUMBER_SIZE], double number);

/* At most `digits` significant digits, 1 to 17. Whole numbers below 1e15 are written in full. */
char *burgh_number_format_digits(char text[BURGH_NUMBER_SIZE], double number, int digits);

/* Exactly `decimals` places, 0 to 15, and never "-0.0". From 1e15 up, as burgh_number_format. */
char *burgh_number_format_fixed(char text[BURGH_NUMBER_SIZE], double number, int decimals);

#endif
