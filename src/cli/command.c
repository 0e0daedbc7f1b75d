/* Parsing a subcommand's arguments by its tables of options, and printing its help. */
#include "cli/command.h"

#include "assets/suggest.h"
#include "base/error.h"
#include "formats/file/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { HELP_COLUMN = 28 };

/* The command's options from 0, across its tables. NULL past the last. */
static const burgh_option *option_at(const burgh_command *command, uint32_t number) {
    for (uint32_t table = 0; table < BURGH_COUNT(command->options); table++) {
        const burgh_option *option = command->options[table];
        for (; option != NULL && option->name != NULL; option++) {
            if (number-- == 0) {
                return option;
            }
        }
    }
    return NULL;
}

static void print_help(const burgh_command *command) {
    printf("Usage: burgh %s%s%s [OPTION]...\n\n%s\n\n", command->name,
           command->operands[0] != '\0' ? " " : "", command->operands, command->summary);
    const burgh_option *option;
    for (uint32_t index = 0; (option = option_at(command, index)) != NULL; index++) {
        int width = printf("  --%s %s", option->name, option->value != NULL ? option->value : "");
        printf("%*s%s\n", width + 2 < HELP_COLUMN ? HELP_COLUMN - width : 2, "", option->help);
    }
    printf("%-*s%s\n", HELP_COLUMN, "  --help", "Print this help.");
    if (command->examples != NULL) {
        printf("\nExamples:\n%s", command->examples);
    }
}

static burgh_status find_option(const burgh_command *command, const char *word,
                                const burgh_option **option, burgh_error *error) {
    size_t dashes = strspn(word, "-");
    char name[BURGH_NAME_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word + dashes, "="), word + dashes);
    burgh_suggestion suggestion = {.typed = name};
    for (uint32_t index = 0; (*option = option_at(command, index)) != NULL; index++) {
        if (strcmp((*option)->name, name) == 0) {
            return dashes == 2 ? BURGH_OK
                               : BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                                            "write --%s with two dashes.", name);
        }
        burgh_suggestion_offer(&suggestion, (*option)->name);
    }
    burgh_suggestion_write(&suggestion, "option", error);
    return BURGH_ERROR_INVALID_ARGUMENT;
}

/* Moves `*index` on to the option's value if that is a word of its own. */
static burgh_status parse_option(const burgh_command *command, int word_count, char **words,
                                 int *index, burgh_argument *argument, burgh_error *error) {
    const burgh_option *option;
    BURGH_TRY(find_option(command, words[*index], &option, error));
    const char *value = strchr(words[*index], '=');
    if (option->value == NULL) {
        *argument = (burgh_argument){option->name, ""};
        return value == NULL ? BURGH_OK
                             : BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                                          "--%s takes no value.", option->name);
    }
    if (value != NULL) {
        value++;
    } else if (*index + 1 < word_count && strncmp(words[*index + 1], "--", 2) != 0) {
        value = words[++*index];
    }
    if (value == NULL || value[0] == '\0') {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT, "--%s needs a value: --%s %s.",
                          option->name, option->name, option->value);
    }
    *argument = (burgh_argument){option->name, value};
    return BURGH_OK;
}

static burgh_status parse(int word_count, char **words, burgh_arguments *arguments,
                          burgh_error *error) {
    const burgh_command *command = arguments->command;
    bool takes_options = true;
    for (int index = 0; index < word_count; index++) {
        burgh_argument argument = {.value = words[index]};
        if (takes_options && strcmp(words[index], "--") == 0) {
            takes_options = false;
            continue;
        }
        if (takes_options && words[index][0] == '-' && words[index][1] != '\0') {
            BURGH_TRY(parse_option(command, word_count, words, &index, &argument, error));
        }
        arguments->items[arguments->count++] = argument;
    }
    const char *extra = burgh_operand(arguments, command->most_operands);
    if (extra != NULL) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "\"%.200s\" is one argument too many.", extra);
    }
    const char *operand = command->operands;
    for (uint32_t number = 0; number < command->least_operands; number++) {
        int length = (int)strcspn(operand, " ");
        if (burgh_operand(arguments, number) == NULL) {
            return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT, "%.*s is missing.", length,
                              operand);
        }
        operand += length + (operand[length] == ' ');
    }
    const char *misuse = command->misuse != NULL ? command->misuse(arguments) : NULL;
    return misuse == NULL ? BURGH_OK
                          : BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT, "%s", misuse);
}

int burgh_command_run(const burgh_command *command, int word_count, char **words) {
    for (int index = 0; index < word_count && strcmp(words[index], "--") != 0; index++) {
        if (strcmp(words[index], "--help") == 0 || strcmp(words[index], "-h") == 0) {
            print_help(command);
            return BURGH_EXIT_DONE;
        }
    }
    burgh_error error;
    burgh_arguments arguments = {command, calloc((size_t)word_count + 1, sizeof(burgh_argument)),
                                 0};
    if (arguments.items == NULL) {
        return burgh_exit_with(BURGH_FAIL_MEMORY(&error), &error);
    }
    int exit_status = parse(word_count, words, &arguments, &error) == BURGH_OK
                          ? command->run(&arguments)
                          : burgh_exit_usage(command, error.message);
    free(arguments.items);
    return exit_status;
}

bool burgh_argument_is(const burgh_argument *argument, const char *name) {
    return argument->name != NULL && strcmp(argument->name, name) == 0;
}

const char *burgh_option_value(const burgh_arguments *arguments, const char *name) {
    for (uint32_t index = arguments->count; index-- > 0;) {
        if (burgh_argument_is(&arguments->items[index], name)) {
            return arguments->items[index].value;
        }
    }
    return NULL;
}

uint32_t burgh_option_uses(const burgh_arguments *arguments, const char *name) {
    uint32_t uses = 0;
    for (uint32_t index = 0; index < arguments->count; index++) {
        uses += burgh_argument_is(&arguments->items[index], name);
    }
    return uses;
}

burgh_status burgh_option_number(const burgh_arguments *arguments, const char *name, double least,
                                 double most, double *number, burgh_error *error) {
    const char *text = burgh_option_value(arguments, name);
    if (text != NULL && (!burgh_number_parse(text, number) || *number < least || *number > most)) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "--%s %.64s: expected a number from %.10g to %.10g.", name, text, least,
                          most);
    }
    return BURGH_OK;
}

burgh_status burgh_option_count(const burgh_arguments *arguments, const char *name, uint32_t least,
                                uint32_t most, uint32_t *count, burgh_error *error) {
    double number = *count;
    BURGH_TRY(burgh_option_number(arguments, name, least, most, &number, error));
    if (number != floor(number)) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT, "--%s %g: expected a whole number.",
                          name, number);
    }
    *count = (uint32_t)number;
    return BURGH_OK;
}

const char *burgh_operand(const burgh_arguments *arguments, uint32_t number) {
    for (uint32_t index = 0; index < arguments->count; index++) {
        if (arguments->items[index].name == NULL && number-- == 0) {
            return arguments->items[index].value;
        }
    }
    return NULL;
}

int burgh_exit_usage(const burgh_command *command, const char *message) {
    const char *space = command != NULL ? " " : "";
    const char *name = command != NULL ? command->name : "";
    fprintf(stderr, "burgh%s%s: ", space, name);
    burgh_print_plain(stderr, message);
    fprintf(stderr, "\nTry \"burgh%s%s --help\".\n", space, name);
    return BURGH_EXIT_USAGE;
}

int burgh_exit_with(burgh_status status, const burgh_error *error) {
    if (status == BURGH_OK) {
        return BURGH_EXIT_DONE;
    }
    burgh_failure_print(error->message);
    return BURGH_EXIT_FAILED;
}
