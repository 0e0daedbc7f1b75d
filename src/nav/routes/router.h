/* The caches behind routes: each thread's scratch, and the index. Nothing here is state. */
#ifndef BURGH_NAV_ROUTES_ROUTER_H
#define BURGH_NAV_ROUTES_ROUTER_H

#include "nav/streets/graph.h"

/* NULL if memory ran out. The calls below ignore a NULL router. */
burgh_router *burgh_router_create(const burgh_world *world);
void burgh_router_destroy(const burgh_allocator *allocator, burgh_router *router);

/* Drop what an edit has made stale. */
void burgh_router_forget_streets(const burgh_allocator *allocator, burgh_router *router);
void burgh_router_forget_weighting(burgh_router *router, uint32_t weighting);

/* Adds the system that builds the index when it would pay. Harmless to repeat. */
burgh_status burgh_router_install(burgh_world *world, burgh_resource streets, burgh_error *error);

#endif
