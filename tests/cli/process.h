/* Running the real burgh command, in the working folder. */
#ifndef BURGH_TESTS_PROCESS_H
#define BURGH_TESTS_PROCESS_H

#include "support/check.h"
#include "support/quoted.h"
#include "support/scratch_folder.h"

#include <jansson.h>
#include <sys/types.h>

/* The command's arguments: BURGH("run", "--json"). */
#define BURGH(...) ((const char *const[]){"burgh", __VA_ARGS__, NULL})

/* Its output goes to the files "stdout" and "stderr". */
pid_t burgh_test_start(const char *const *words);

/* The same with standard error on a terminal, from whose other end `*terminal` reads. */
pid_t burgh_test_start_on_terminal(const char *const *words, int *terminal);

/* The exit status, or minus the signal that ended it. */
int burgh_test_wait(pid_t process);

/* Runs it, and checks its exit status and a part of what it wrote: to standard output if it is
 * meant to succeed, or else to standard error. */
void burgh_test_expect(const char *const *words, int exit_status, const char *text);

void burgh_test_expect_file(const char *path, const char *text);

/* Runs it, which must succeed, and parses all of its standard output. */
json_t *burgh_test_json(const char *const *words);

/* The number at a path such as "trips.stuck", which must be there. */
double burgh_test_figure(const json_t *summary, const char *path);

/* The "state_hash" of a run. */
uint64_t burgh_test_hash(const char *const *words);

#endif
