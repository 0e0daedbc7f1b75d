/* Resizing the lists that a world owns. */
#include "ecs/world.h"

burgh_status burgh_list_resize(const burgh_world *world, burgh_list *list, size_t item_size,
                               uint32_t count, burgh_error *error) {
    BURGH_TRY(burgh_require_argument(world != NULL, __func__, "world", error));
    BURGH_TRY(burgh_require_argument(list != NULL, __func__, "list", error));
    burgh_list_pool *pool = (burgh_list_pool *)&world->lists;
    if (count == 0) {
        burgh_list_pool_free(pool, list);
        return BURGH_OK;
    }
    if (item_size == 0) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT, "a list's items need a size.");
    }
    if (!burgh_list_pool_reserve(pool, list, item_size, count)) {
        return BURGH_FAIL_MEMORY(error);
    }
    if (count > list->count) {
        memset((char *)list->items + list->count * item_size, 0, (count - list->count) * item_size);
    }
    list->count = count;
    return BURGH_OK;
}
