/* Warnings: printed as they arrive, and kept for the summary. */
#include "cli/warnings.h"

#include "cli/wording.h"

#include <stdlib.h>
#include <string.h>

void burgh_warning_print(const char *message) {
    fputs("burgh: warning: ", stderr);
    burgh_print_plain(stderr, message);
    fputc('\n', stderr);
}

static void take_warning(void *context, const char *message) {
    burgh_warnings *warnings = context;
    burgh_error tally;
    if (warnings->count == BURGH_MAX_WARNINGS) {
        /* The last place goes to the count of those that are left out. */
        free(warnings->messages[--warnings->count]);
        warnings->dropped++;
        burgh_error_format(&tally, "%u more warnings are not listed.", warnings->dropped + 1);
        message = tally.message;
    }
    if (!warnings->is_quiet && warnings->dropped == 0) {
        burgh_warning_print(message);
    }
    warnings->messages[warnings->count] = strdup(message);
    warnings->count += warnings->messages[warnings->count] != NULL;
}

burgh_log burgh_warnings_log(burgh_warnings *warnings) {
    return (burgh_log){take_warning, warnings};
}

void burgh_warnings_release(burgh_warnings *warnings) {
    while (warnings->count > 0) {
        free(warnings->messages[--warnings->count]);
    }
    warnings->dropped = 0;
}

void burgh_warnings_print_rest(const burgh_warnings *warnings, const json_t *summary) {
    const json_t *all = json_object_get(summary, "warnings");
    size_t printed = warnings->count - (warnings->dropped > 0);
    for (size_t index = printed; index < json_array_size(all); index++) {
        burgh_warning_print(json_string_value(json_array_get(all, index)));
    }
}
