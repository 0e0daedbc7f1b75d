/** @file
 * What every layer shares: errors, memory, vectors, and maths that gives the same bits anywhere.
 *
 * The whole API follows these conventions.
 *
 * **Names** are `burgh_<thing>_<verb>`.
 * - `_create` and `_destroy`, or `_read` from a file, make and free an object that you own.
 *   `_release` frees plain memory. Both ignore NULL.
 * - `_install` adds a layer to a world, and is harmless to repeat. Repeat it after you load or
 *   restore a state from before the layer was there, to make its prefabs and defaults again.
 * - `_register` adds a part of the program, for the world's life. `_add`, `_remove` and `_define`
 *   change the state.
 * - `_find` looks up by name or by your own id, and `_describe` by what Burgh gave you.
 * - `_at` counts from 0, and gives NULL or false past the last. `_summarise` fills a `_summary`.
 *
 * **Arguments** come in this order: the object, inputs, outputs, the error. An array is followed by
 * its count. A callback takes its context last, and a hook in a struct of hooks takes it first.
 *
 * **Errors.** A call that can fail returns a burgh_status and takes a burgh_error last. The error
 * may be NULL, and is written only on failure. A failed call changes nothing unless it says
 * otherwise. Besides the statuses that it names, any such call may fail with INVALID_ARGUMENT for
 * a missing pointer or a wrong `struct_size`, with OUT_OF_MEMORY, and with ACCESS from a job that
 * may not make it. A call with no status, given a NULL object, does nothing and gives 0, false or
 * NULL, and one that is to fill a struct with a wrong `struct_size` gives false. A call that runs
 * out of memory may have used up entity ids, which changes the world's hash. The library never
 * prints, exits or aborts.
 *
 * **Ownership.** Inputs are copied, so they need not outlive the call unless it says otherwise. A
 * pointer to const that a call gives you belongs to the object that it came from.
 *
 * **Structs** whose names end in `_def`, `_settings` or `_summary` start with `struct_size`, so
 * that later releases can add to their ends. Set it to the struct's size, also in one that a call
 * is to fill. In a def, a zero member takes its default. Settings get theirs from their `_init`
 * call; to change some, `_get` them and `_configure`. Leave members whose names start with
 * `reserved` zero. Every other struct that you allocate is fixed.
 *
 * **Later releases.** These rules keep a program working with a library newer than its headers.
 * - A struct that Burgh shows you by pointer may have grown. If you copy a def from one, set the
 *   copy's `struct_size` to your own.
 * - The `_layout` of some settings may have fields past the end of your struct. Skip those, and
 *   leave the checking to the call that takes the settings.
 * - An enum or a set of flags that Burgh gives you may have new values.
 * - There may be more built-in components, resources, systems, prefabs, counters and kinds. Give
 *   the names of your own a prefix.
 *
 * **Other languages.** An enum is 4 bytes and a bool is 1. A binding may declare only the first
 * members of a def and give their size as `struct_size`: the rest take their defaults.
 *
 * **Threads.** There is no global state. One thread at a time uses an object, and ecs.h says what
 * the jobs of a stepping world may call. Calls that take no object work on any thread.
 *
 * **Units** are metres, seconds and radians unless named. Axes are x east, y north and z up. */
#ifndef BURGH_BASE_H
#define BURGH_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/** @def BURGH_API
 * Marks what the shared libraries export. */
#if defined(_WIN32) && defined(BURGH_EXPORT)
#define BURGH_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define BURGH_API __attribute__((visibility("default")))
#else
#define BURGH_API
#endif

/** The number of items in an array whose size the compiler knows. */
#define BURGH_COUNT(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

/** A pointer to a definition with its size filled in: `BURGH_DEF(burgh_world_def, .seed = 7)`.
 * This is for C. In C++, start with `burgh_world_def def = {sizeof def};`. */
#define BURGH_DEF(type, ...) (&(type){.struct_size = sizeof(type), __VA_ARGS__})

/** The library's version, such as "1.1.0". */
BURGH_API const char *burgh_version(void);

/** @name Errors
 * @{ */

/** What became of a call. Later releases may add to these, so treat any other as a failure. */
typedef enum burgh_status {
    BURGH_OK = 0,                     /**< It succeeded. */
    BURGH_ERROR_INVALID_ARGUMENT = 1, /**< A value is missing, out of range or of the wrong kind. */
    BURGH_ERROR_OUT_OF_MEMORY = 2,    /**< The allocator gave NULL. */
    BURGH_ERROR_STALE_HANDLE = 3,     /**< The entity has been destroyed, or never existed. */
    BURGH_ERROR_NOT_FOUND = 4,        /**< Nothing has that name, or the entity lacks the part. */
    BURGH_ERROR_ALREADY_EXISTS = 5,   /**< The name is taken. */
    BURGH_ERROR_LIMIT = 6,            /**< A documented limit would be passed. */
    BURGH_ERROR_ACCESS = 7,           /**< Not allowed from here, or not declared by the system. */
    BURGH_ERROR_BAD_DATA = 8,         /**< A file or a save is malformed. */
    BURGH_ERROR_SYSTEM = 9,       /**< The operating system refused: a file, thread or socket. */
    BURGH_ERROR_UNSUPPORTED = 10, /**< A newer format, or a back end that this machine lacks. */
    BURGH_ERROR_MISMATCH = 11     /**< Two things that should agree do not. */
} burgh_status;

/** Why a call failed, in UTF-8, for people to read. Programs branch on the status. */
typedef struct burgh_error {
    char message[512];
} burgh_error;

/** A few words for a status, such as "out of memory". */
BURGH_API const char *burgh_status_name(burgh_status status);

/** Writes a message as printf would, cut to fit. The arguments may include the error's own. */
BURGH_API void burgh_error_format(burgh_error *error, const char *format, ...)
#if defined(__GNUC__) && !defined(_WIN32)
    __attribute__((format(printf, 2, 3)))
#endif
    ;

/** Where warnings and notices go. The library itself never prints. */
typedef struct burgh_log {
    void (*write)(void *context, const char *message); /**< NULL drops them. */
    void *context;
} burgh_log;

/** @} */
/** @name Memory
 * @{ */

/** The host's memory. Both functions may be called from several threads at once. */
typedef struct burgh_allocator {
    /** Returns `size` bytes aligned to `alignment`, a power of two up to 64, or NULL. */
    void *(*allocate)(void *context, size_t size, size_t alignment);
    /** Takes back what `allocate` returned. `memory` is never NULL. */
    void (*release)(void *context, void *memory);
    void *context;
} burgh_allocator;

/** Room for `count` items, aligned to 64 bytes and not cleared, or NULL if there is none. A NULL or
 * zeroed allocator means the C library's. Free it with burgh_release and the same allocator. */
BURGH_API void *burgh_allocate(const burgh_allocator *allocator, size_t count, size_t item_size);

/** Gives memory back. NULL is ignored. */
BURGH_API void burgh_release(const burgh_allocator *allocator, void *memory);

/** @} */
/** @name Vectors
 * Directions, velocities and short offsets are floats. Places are doubles, because a float is too
 * coarse a few kilometres from the origin.
 * @{ */

/** A vector along the ground. */
typedef struct burgh_vector2 {
    float x, y;
} burgh_vector2;

/** A vector in space. */
typedef struct burgh_vector3 {
    float x, y, z;
} burgh_vector3;

/** A place on the map, in metres from its centre. */
typedef struct burgh_point2 {
    double x, y;
} burgh_point2;

/** A place in space, in metres. */
typedef struct burgh_point3 {
    double x, y, z;
} burgh_point3;

/** A unit quaternion. The identity (0, 0, 0, 1) faces +x with +z up. */
typedef struct burgh_quaternion {
    float x, y, z, w;
} burgh_quaternion;

/** @} */
/** @name Reproducible maths
 * The C library's versions differ between platforms in their last bits. These do not, and are
 * within a few units in the last place. sqrt, floor, ceil, fabs and fmod are exact everywhere.
 * They need the processor's default rounding, which Burgh sets for every job.
 * @{ */

/** The sine. Accurate up to 1e6 radians. */
BURGH_API double burgh_sine(double radians);

/** The cosine. Accurate up to 1e6 radians. */
BURGH_API double burgh_cosine(double radians);

/** The angle of (x, y) anticlockwise from +x, from -pi to pi radians. 0 for (0, 0). */
BURGH_API double burgh_arctangent(double y, double x);

/** e to the power of `x`. */
BURGH_API double burgh_exponential(double x);

/** The natural logarithm. Minus infinity for 0 or less. */
BURGH_API double burgh_logarithm(double x);

/** Negative if `left` goes first, positive if `right` does. */
typedef int burgh_compare_function(const void *left, const void *right, void *context);

/** Sorts in place without allocating. Not stable, but ties fall alike on every platform. */
BURGH_API void burgh_sort(void *items, size_t count, size_t item_size,
                          burgh_compare_function *compare, void *context);

/** @} */
/** @name Hashing and random numbers
 * @{ */

/** XXH64 of the bytes, or of none for NULL. Not cryptographic. */
BURGH_API uint64_t burgh_hash_bytes(const void *bytes, size_t size, uint64_t seed);

/** XXH64 of a string, with seed 0, or 0 for NULL. Handy for the purpose of a random stream. */
BURGH_API uint64_t burgh_hash_text(const char *text);

/** A counter-based stream: draw n depends on the key and n alone. Set `counter` to jump. */
typedef struct burgh_random {
    uint64_t key, counter;
} burgh_random;

/** The stream for one purpose and one key, such as an entity's seed, under a world's seed. */
BURGH_API burgh_random burgh_random_stream(uint64_t seed, uint64_t purpose, uint64_t key);

/** 64 random bits. One draw. */
BURGH_API uint64_t burgh_random_bits(burgh_random *random);

/** A number in [0, 1). One draw. */
BURGH_API double burgh_random_unit(burgh_random *random);

/** A whole number in [0, limit), or 0 if `limit` is 0. One draw. */
BURGH_API uint32_t burgh_random_below(burgh_random *random, uint32_t limit);

/** A normal deviate, with mean 0 and standard deviation 1. Two draws. */
BURGH_API double burgh_random_normal(burgh_random *random);

/** @} */
/** @name Vector instructions
 * @{ */

/** The back ends of the vector kernels. All give the same bits. */
typedef enum burgh_simd {
    BURGH_SIMD_AUTOMATIC = 0, /**< The environment's BURGH_SIMD, or else the fastest here. */
    BURGH_SIMD_SCALAR = 1,    /**< Plain C, on any machine. */
    BURGH_SIMD_AVX2 = 2,      /**< x86-64. */
    BURGH_SIMD_NEON = 3,      /**< AArch64. */
    BURGH_SIMD_AVX512 = 4,    /**< x86-64 with AVX-512 F, VL, BW and DQ. */
    BURGH_SIMD_SIMD128 = 5    /**< WebAssembly. */
} burgh_simd;

/** "scalar", "avx2", "neon", "avx512", "simd128" or "automatic". */
BURGH_API const char *burgh_simd_name(burgh_simd simd);

/** Turns a wish into a back end. Fails with UNSUPPORTED if this machine lacks it, or with
 * INVALID_ARGUMENT if the environment's BURGH_SIMD names none. */
BURGH_API burgh_status burgh_simd_choose(burgh_simd wish, burgh_simd *chosen, burgh_error *error);

/** @} */

#ifdef __cplusplus
}
#endif
#endif
