/* Sorts whose every step is fixed, so that ties fall alike on every platform. */
#include "base/sort.h"

#include "base/bits.h"

typedef struct sorter {
    unsigned char *items;
    size_t item_size;
    burgh_compare_function *compare;
    void *context;
} sorter;

static bool goes_before(const sorter *sort, size_t left, size_t right) {
    return sort->compare(sort->items + left * sort->item_size,
                         sort->items + right * sort->item_size, sort->context) < 0;
}

static void swap_items(const sorter *sort, size_t left, size_t right) {
    unsigned char *first = sort->items + left * sort->item_size;
    unsigned char *second = sort->items + right * sort->item_size;
    size_t done = 0;
    for (; done + 4 <= sort->item_size; done += 4) {
        unsigned char kept[4];
        memcpy(kept, first + done, 4);
        memmove(first + done, second + done, 4);
        memcpy(second + done, kept, 4);
    }
    for (; done < sort->item_size; done++) {
        unsigned char kept = first[done];
        first[done] = second[done];
        second[done] = kept;
    }
}

static void sift_down(const sorter *sort, size_t first, size_t count, size_t parent) {
    for (size_t child = 2 * parent + 1; child < count; parent = child, child = 2 * child + 1) {
        if (child + 1 < count && goes_before(sort, first + child, first + child + 1)) {
            child++;
        }
        if (!goes_before(sort, first + parent, first + child)) {
            return;
        }
        swap_items(sort, first + parent, first + child);
    }
}

static void heap_sort(const sorter *sort, size_t first, size_t count) {
    for (size_t parent = count / 2; parent-- > 0;) {
        sift_down(sort, first, count, parent);
    }
    while (count-- > 1) {
        swap_items(sort, first, first + count);
        sift_down(sort, first, count, 0);
    }
}

static void insertion_sort(const sorter *sort, size_t first, size_t end) {
    for (size_t next = first + 1; next < end; next++) {
        for (size_t place = next; place > first && goes_before(sort, place, place - 1); place--) {
            swap_items(sort, place, place - 1);
        }
    }
}

/* Splits round the median of three items, and returns where that one ends up. */
static size_t partition(const sorter *sort, size_t first, size_t end) {
    size_t middle = first + (end - first) / 2;
    swap_items(sort, first + 1, middle);
    swap_items(sort, first + 2, end - 1);
    insertion_sort(sort, first, first + 3);
    swap_items(sort, first, first + 1);
    size_t low = first;
    size_t high = end;
    for (;;) {
        do {
            low++;
        } while (low < end && goes_before(sort, low, first));
        do {
            high--;
        } while (high > first && goes_before(sort, first, high));
        if (low >= high) {
            swap_items(sort, first, high);
            return high;
        }
        swap_items(sort, low, high);
    }
}

static void quick_sort(const sorter *sort, size_t first, size_t end, uint32_t splits_left) {
    for (; end - first > 12; splits_left--) {
        if (splits_left == 0) {
            heap_sort(sort, first, end - first);
            return;
        }
        size_t pivot = partition(sort, first, end);
        quick_sort(sort, first, pivot, splits_left - 1);
        first = pivot + 1;
    }
    insertion_sort(sort, first, end);
}

void burgh_sort(void *items, size_t count, size_t item_size, burgh_compare_function *compare,
                void *context) {
    if (count > 1 && items != NULL && compare != NULL) {
        sorter sort = {items, item_size, compare, context};
        quick_sort(&sort, 0, count, 2 * burgh_highest_bit(count));
    }
}

static void insert_keys(uint64_t *keys, size_t count) {
    for (size_t next = 1; next < count; next++) {
        uint64_t key = keys[next];
        size_t place = next;
        for (; place > 0 && keys[place - 1] > key; place--) {
            keys[place] = keys[place - 1];
        }
        keys[place] = key;
    }
}

static void sort_by_byte(const uint64_t *from, uint64_t *to, size_t count, uint32_t shift) {
    size_t starts[257] = {0};
    for (size_t index = 0; index < count; index++) {
        starts[(from[index] >> shift & 255) + 1]++;
    }
    for (size_t digit = 1; digit < 256; digit++) {
        starts[digit] += starts[digit - 1];
    }
    for (size_t index = 0; index < count; index++) {
        to[starts[from[index] >> shift & 255]++] = from[index];
    }
}

void burgh_sort_keys(uint64_t *keys, uint64_t *scratch, size_t count) {
    if (count <= 64) {
        insert_keys(keys, count);
        return;
    }
    uint64_t varying = 0;
    bool sorted = true;
    for (size_t index = 1; index < count; index++) {
        varying |= keys[index] ^ keys[0];
        sorted &= keys[index - 1] <= keys[index];
    }
    uint64_t *from = keys;
    while (!sorted && varying != 0) {
        uint32_t shift = burgh_lowest_bit(varying);
        uint64_t *to = from == keys ? scratch : keys;
        sort_by_byte(from, to, count, shift);
        varying &= ~((uint64_t)255 << shift);
        from = to;
    }
    if (from != keys) {
        memcpy(keys, from, count * sizeof *keys);
    }
}
