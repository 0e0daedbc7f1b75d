/* Systems that rest. Such a system is due in every tick, but between its events it only counts time
 * off. The world leaves it unrun until something could see or change what it works on, and then has
 * it make up all the ticks in one run. Nobody can tell, except by the timings. */
#ifndef BURGH_ECS_REST_H
#define BURGH_ECS_REST_H

#include <burgh/ecs.h>

/* For how many ticks, from this one on, the system would record no command for a call's rows. It
 * may only read. */
typedef uint32_t burgh_rest_function(burgh_job *job, void *context);

/* The system must have a query, and give the same bits for one run of n ticks as for n runs of one.
 * Two systems that rest must have no row in common, and look up nothing that the other writes. */
void burgh_system_let_rest(burgh_world *world, const char *name,
                           burgh_rest_function *ticks_of_rest);

/* The ticks that this run of such a system stands for. Only the last can have an event. */
uint32_t burgh_job_ticks(const burgh_job *job);

#endif
