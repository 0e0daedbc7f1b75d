/* The plain search, which needs no index and so defines every route. */
#ifndef BURGH_NAV_ROUTES_SEARCH_H
#define BURGH_NAV_ROUTES_SEARCH_H

#include "nav/heap.h"
#include "nav/routes/request.h"

typedef struct burgh_route_search_label {
    uint64_t key;
    int32_t leg;    /* By which it is reached. 0 at the start. */
    uint32_t visit; /* The label is blank unless this is the search's own. */
} burgh_route_search_label;

typedef struct burgh_route_search {
    burgh_route_search_label *labels;
    burgh_heap heap;
    uint32_t visit;
} burgh_route_search;

/* Room for junctions below `capacity`. On failure the search still has to be released. */
bool burgh_route_search_create(const burgh_allocator *allocator, uint32_t capacity,
                               burgh_route_search *search);
void burgh_route_search_release(const burgh_allocator *allocator, burgh_route_search *search);

/* Returns the number of junctions that it settled, as a measure of its work. */
uint32_t burgh_route_search_run(burgh_route_search *search, const burgh_route_request *request,
                                burgh_route_answer *answer);

#endif
