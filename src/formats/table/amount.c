/* Numbers as a spreadsheet shows them, with either decimal mark and with grouped digits. */
#include "formats/table/amount.h"

#include "formats/file/number.h"
#include "formats/table/words.h"

#include <math.h>
#include <string.h>

/* The length of a mark between groups: `other`, an apostrophe or some kind of space. */
static size_t group_mark(const char *text, char other) {
    static const char *const marks[] = {
        " ", "'", "\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x89", "\xE2\x80\x99"};
    for (size_t index = 0; index < BURGH_COUNT(marks); index++) {
        if (strncmp(text, marks[index], strlen(marks[index])) == 0) {
            return strlen(marks[index]);
        }
    }
    return text[0] == other;
}

/* Returns how much of the text the number takes. */
static size_t read_with(const char *text, char decimal, double *value) {
    char plain[96];
    size_t sign = strncmp(text, "\xE2\x88\x92", 3) == 0 ? 3 : (text[0] == '-' || text[0] == '+');
    size_t lead = strspn(text + sign, BURGH_DIGITS), read = sign + lead;
    if (strlen(text) >= sizeof plain) {
        return 0;
    }
    size_t written = read;
    memcpy(plain, text, read);
    for (size_t mark = 0; lead >= 1 && lead <= 3 && text[sign] != '0' &&
                          (mark = group_mark(text + read, decimal == '.' ? ',' : '.')) > 0 &&
                          strspn(text + read + mark, BURGH_DIGITS) == 3;
         read += mark + 3, written += 3) {
        memcpy(plain + written, text + read + mark, 3);
    }
    memcpy(plain + written, text + read, strlen(text + read) + 1);
    size_t taken = burgh_number_scan(plain, strlen(plain), decimal, value);
    return taken > 0 ? taken + (read - written) : 0;
}

burgh_amount burgh_amount_read(const char *text) {
    text += text[0] == '\'';
    double by_point = 0, by_comma = 0;
    size_t point = read_with(text, '.', &by_point), comma = read_with(text, ',', &by_comma);
    size_t taken = point > comma ? point : comma;
    return (burgh_amount){taken > 0 && point == taken ? by_point : NAN,
                          taken > 0 && comma == taken ? by_comma : NAN,
                          text + taken + strspn(text + taken, " ")};
}

burgh_decimal_mark burgh_amount_mark(burgh_amount amount) {
    if (isnan(amount.by_point) == isnan(amount.by_comma)) {
        return BURGH_DECIMAL_AUTOMATIC;
    }
    return isnan(amount.by_comma) ? BURGH_DECIMAL_POINT : BURGH_DECIMAL_COMMA;
}

double burgh_amount_value(burgh_amount amount, burgh_decimal_mark mark) {
    burgh_decimal_mark shown = burgh_amount_mark(amount);
    mark = shown != BURGH_DECIMAL_AUTOMATIC ? shown : mark;
    if (mark == BURGH_DECIMAL_POINT || amount.by_point == amount.by_comma) {
        return amount.by_point;
    }
    return mark == BURGH_DECIMAL_COMMA ? amount.by_comma : NAN;
}

const char *burgh_amount_scan(const char *cell, burgh_decimal_mark mark, double *number) {
    cell += cell[0] == '\'';
    bool by_comma = mark == BURGH_DECIMAL_COMMA ||
                    (mark == BURGH_DECIMAL_AUTOMATIC && strchr(cell, ',') != NULL);
    size_t taken = burgh_number_scan(cell, strlen(cell), by_comma ? ',' : '.', number);
    return taken > 0 ? cell + taken + strspn(cell + taken, " ") : NULL;
}

bool burgh_amount_is_plain(const char *cell, double *number) {
    const char *rest = burgh_amount_scan(cell, BURGH_DECIMAL_AUTOMATIC, number);
    return rest != NULL && rest[0] == '\0' && cell[0] != '\'';
}
