/* The register of result types and of the kinds of part that assets are made from. */
#include <string.h>

#include "base/error.h"
#include "steer/assets/asset.h"

const char *burgh_role_name(burgh_role role) {
    static const char *const names[] = {"behaviour",       "merger",    "mover",
                                        "neighbour group", "ray group", "component"};
    return (uint32_t)role < BURGH_COUNT(names) ? names[role] : "part";
}

static int plain_letter(char letter) {
    return letter == '-' ? '_' : (unsigned char)letter;
}

static int compare_to_kind(burgh_role role, const char *name, const burgh_kind_def *kind) {
    if (role != kind->role) {
        return role < kind->role ? -1 : 1;
    }
    size_t at = 0;
    while (name[at] != 0 && plain_letter(name[at]) == plain_letter(kind->name[at])) {
        at++;
    }
    return plain_letter(name[at]) - plain_letter(kind->name[at]);
}

const burgh_result_def *burgh_result_find(const burgh_world *world, const char *name) {
    const burgh_steer_setup *setup = burgh_steer_setup_get(world);
    for (uint32_t type = 0; setup != NULL && name != NULL && type < setup->result_count; type++) {
        if (strcmp(setup->results[type].name, name) == 0) {
            return &setup->results[type];
        }
    }
    return NULL;
}

burgh_status burgh_result_register(burgh_world *world, const burgh_result_def *def,
                                   burgh_error *error) {
    burgh_steer_setup *setup;
    BURGH_TRY(burgh_steer_setup_edit(world, __func__, &setup, error));
    burgh_result_def type = {0};
    BURGH_TRY(burgh_def_read(&type, sizeof type, def, "burgh_result_def", error));
    BURGH_TRY(burgh_steer_check_name("a result type", type.name, error));
    bool named = type.channels != NULL && type.channel_count - 1 < BURGH_MAX_CHANNELS;
    for (uint32_t channel = 0; named && channel < type.channel_count; channel++) {
        named = type.channels[channel] != NULL;
    }
    if (!named) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "the result type \"%s\" needs 1 to %d channels, each with a name.",
                          type.name, BURGH_MAX_CHANNELS);
    }
    if (burgh_result_find(world, type.name) != NULL) {
        return BURGH_FAIL(error, BURGH_ERROR_ALREADY_EXISTS,
                          "there is already a result type \"%s\".", type.name);
    }
    if (setup->result_count == BURGH_MAX_RESULT_TYPES) {
        return BURGH_FAIL(error, BURGH_ERROR_LIMIT, "a world holds at most %d result types.",
                          BURGH_MAX_RESULT_TYPES);
    }
    setup->results[setup->result_count++] = type;
    return BURGH_OK;
}

const burgh_kind_def *burgh_kind_at(const burgh_world *world, uint32_t index) {
    const burgh_steer_setup *setup = burgh_steer_setup_get(world);
    return setup != NULL && index < setup->kind_count ? &setup->kinds[setup->kind_order[index]]
                                                      : NULL;
}

const burgh_kind_def *burgh_kind_find(const burgh_world *world, burgh_role role, const char *name) {
    const burgh_steer_setup *setup = burgh_steer_setup_get(world);
    for (uint32_t kind = 0; setup != NULL && name != NULL && kind < setup->kind_count; kind++) {
        if (compare_to_kind(role, name, &setup->kinds[kind]) == 0) {
            return &setup->kinds[kind];
        }
    }
    return NULL;
}

const burgh_kind_def *burgh_kind_compatible(const burgh_world *world, const char *merger,
                                            uint32_t index) {
    const burgh_kind_def *accepting = burgh_kind_find(world, BURGH_ROLE_MERGER, merger);
    if (accepting == NULL || accepting->result == NULL) {
        return NULL;
    }
    const burgh_kind_def *kind;
    for (uint32_t place = 0; (kind = burgh_kind_at(world, place)) != NULL; place++) {
        if (kind->role == BURGH_ROLE_BEHAVIOUR && strcmp(kind->result, accepting->result) == 0 &&
            index-- == 0) {
            return kind;
        }
    }
    return NULL;
}

static burgh_status check_parameters(const burgh_kind_def *kind, burgh_error *error) {
    const burgh_layout *layout = &kind->parameters;
    if (layout->size > BURGH_MAX_PARAMETER_BYTES) {
        return BURGH_FAIL(error, BURGH_ERROR_LIMIT,
                          "the parameters of \"%s\" take %u bytes, and the limit is %d.",
                          kind->name, layout->size, BURGH_MAX_PARAMETER_BYTES);
    }
    for (uint32_t place = 0; place < layout->field_count; place++) {
        const burgh_field *field = layout->fields != NULL ? &layout->fields[place] : NULL;
        if (field == NULL || field->name == NULL || strlen(field->name) >= BURGH_NAME_SIZE ||
            !burgh_field_is_parameter(field) || field->size == 0 ||
            field->size % burgh_field_item_size(field) != 0 ||
            (uint64_t)field->offset + field->size > layout->size) {
            return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                              "parameter %u of \"%s\" must be a named number, bool, array or text "
                              "inside the layout's %u bytes.",
                              place, kind->name, layout->size);
        }
    }
    return BURGH_OK;
}

/* Other agents read the Transform, Velocity and Body while this one is being steered. */
static bool may_write(const burgh_steer_setup *setup, burgh_term term) {
    return burgh_term_is_column(term) && term.id != BURGH_TRANSFORM && term.id != setup->velocity &&
           term.id != setup->body && term.id != setup->level && term.id != setup->steering;
}

/* A component that one kind writes and the other looks up, or 0. What the look-up found would
   depend on which agent was steered first. */
static burgh_component contested(const burgh_kind_def *writer, const burgh_kind_def *reader) {
    const burgh_term *written = writer->terms;
    const burgh_term *read = reader->terms;
    for (uint32_t write = 0; write < BURGH_MAX_KIND_TERMS && written[write].id != 0; write++) {
        for (uint32_t place = 0; place < BURGH_MAX_KIND_TERMS && read[place].id != 0; place++) {
            if (written[write].flags == BURGH_WRITE && read[place].flags == BURGH_LOOKUP &&
                written[write].id == read[place].id) {
                return written[write].id;
            }
        }
    }
    return 0;
}

static burgh_status check_contest(const burgh_world *world, const burgh_kind_def *writer,
                                  const burgh_kind_def *reader, burgh_error *error) {
    burgh_component component = contested(writer, reader);
    if (component != 0) {
        return BURGH_FAIL(
            error, BURGH_ERROR_INVALID_ARGUMENT,
            "\"%s\" looks up %s while \"%s\" writes it, so the result would depend on "
            "the threads. Look up a copy that a system of your own keeps.",
            reader->name, burgh_component_describe(world, component)->name, writer->name);
    }
    return BURGH_OK;
}

static burgh_status check_terms(const burgh_world *world, const burgh_steer_setup *setup,
                                const burgh_kind_def *kind, burgh_error *error) {
    const uint32_t allowed = BURGH_WRITE | BURGH_LOOKUP | BURGH_SINGLETON | BURGH_RESOURCE;
    for (uint32_t place = 0; place < BURGH_MAX_KIND_TERMS && kind->terms[place].id != 0; place++) {
        burgh_term term = kind->terms[place];
        bool known = (term.flags & BURGH_RESOURCE) != 0
                         ? burgh_resource_describe(world, term.id) != NULL
                         : burgh_component_describe(world, term.id) != NULL;
        if (!known || (term.flags & ~allowed) != 0) {
            return BURGH_FAIL(
                error, BURGH_ERROR_INVALID_ARGUMENT,
                "term %u of \"%s\" has an unknown id, or a flag that kinds cannot use.", place,
                kind->name);
        }
        if ((term.flags & BURGH_WRITE) != 0 && !may_write(setup, term)) {
            return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                              "term %u of \"%s\" writes what other agents may be reading. Write a "
                              "component of your own, and apply it in a later system.",
                              place, kind->name);
        }
    }
    for (uint32_t other = 0; other < setup->kind_count; other++) {
        BURGH_TRY(check_contest(world, kind, &setup->kinds[other], error));
        BURGH_TRY(check_contest(world, &setup->kinds[other], kind, error));
    }
    return check_contest(world, kind, kind, error);
}

static burgh_status check_kind(const burgh_world *world, const burgh_steer_setup *setup,
                               const burgh_kind_def *kind, burgh_error *error) {
    BURGH_TRY(burgh_steer_check_name("a kind", kind->name, error));
    if (kind->role != BURGH_ROLE_BEHAVIOUR && kind->role != BURGH_ROLE_MERGER) {
        return BURGH_FAIL(
            error, BURGH_ERROR_INVALID_ARGUMENT,
            "\"%s\" must be a behaviour or a merger. To move agents yourself, use the "
            "mover \"none\" and a system of your own.",
            kind->name);
    }
    const uint32_t both_groups = BURGH_KIND_NEIGHBOURS | BURGH_KIND_RAYS;
    const uint32_t known = both_groups | BURGH_KIND_GROUP_OPTIONAL;
    if (kind->function == NULL || (kind->flags & ~known) != 0 ||
        (kind->flags & both_groups) == both_groups ||
        (kind->role == BURGH_ROLE_MERGER && kind->flags != 0)) {
        return BURGH_FAIL(
            error, BURGH_ERROR_INVALID_ARGUMENT,
            "\"%s\" needs a function, and known flags. A behaviour reads at most one group, and a "
            "merger none.",
            kind->name);
    }
    if (burgh_result_find(world, kind->result) == NULL) {
        return BURGH_FAIL(error, BURGH_ERROR_NOT_FOUND,
                          "\"%s\" names the result type \"%s\", which is not registered.",
                          kind->name, kind->result != NULL ? kind->result : "");
    }
    BURGH_TRY(check_parameters(kind, error));
    return check_terms(world, setup, kind, error);
}

static burgh_status add_kind(const burgh_world *world, burgh_steer_setup *setup,
                             const burgh_kind_def *kind, burgh_error *error) {
    if (burgh_kind_find(world, kind->role, kind->name) != NULL) {
        return BURGH_FAIL(error, BURGH_ERROR_ALREADY_EXISTS, "there is already a %s \"%s\".",
                          burgh_role_name(kind->role), kind->name);
    }
    if (setup->kind_count == BURGH_MAX_KINDS) {
        return BURGH_FAIL(error, BURGH_ERROR_LIMIT, "a world holds at most %d kinds of part.",
                          BURGH_MAX_KINDS);
    }
    uint32_t place = setup->kind_count;
    for (; place > 0 &&
           compare_to_kind(kind->role, kind->name, &setup->kinds[setup->kind_order[place - 1]]) < 0;
         place--) {
        setup->kind_order[place] = setup->kind_order[place - 1];
    }
    setup->kind_order[place] = (uint8_t)setup->kind_count;
    setup->kinds[setup->kind_count++] = *kind;
    return BURGH_OK;
}

burgh_status burgh_kind_register(burgh_world *world, const burgh_kind_def *def,
                                 burgh_error *error) {
    burgh_steer_setup *setup;
    BURGH_TRY(burgh_steer_setup_edit(world, __func__, &setup, error));
    burgh_kind_def kind = {0};
    BURGH_TRY(burgh_def_read(&kind, sizeof kind, def, "burgh_kind_def", error));
    BURGH_TRY(check_kind(world, setup, &kind, error));
    BURGH_TRY(add_kind(world, setup, &kind, error));
    return burgh_assets_wake(world, setup, error);
}

burgh_status burgh_kinds_install(burgh_world *world, const burgh_kind_def *kinds, uint32_t count,
                                 burgh_error *error) {
    burgh_steer_setup *setup;
    BURGH_TRY(burgh_steer_setup_edit(world, __func__, &setup, error));
    for (uint32_t place = 0; place < count; place++) {
        burgh_kind_def kind = kinds[place];
        kind.struct_size = sizeof kind;
        if (burgh_kind_find(world, kind.role, kind.name) == NULL) {
            BURGH_TRY(kind.function != NULL ? burgh_kind_register(world, &kind, error)
                                            : add_kind(world, setup, &kind, error));
        }
    }
    return BURGH_OK;
}
