"""Which C functions become methods, and what the headers do not say about their types.

All that these tables name is public for good. C names are given without their `burgh_`.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Method:
    function: str
    name: str
    is_property: bool = False
    in_jobs: bool = False
    missing: str = ""  # If C gives false, it throws with this message in place of giving null.
    private: bool = False  # A hand-written method calls it.
    comment: str = ""  # In place of the header's, where that leans on its neighbours.


SETTINGS = "Gives a copy of the settings in force, to change and hand back."
CLOCK = (
    "Hours since the town's first midnight: 31.5 is 07:30 on the second day. "
    'Also in jobs that declare the resource "town.settings".'
)
NO_TOWN = "This world has no town."
NO_AIR = "This world has no air, or no such layer of it."

CLASSES = {
    "World": [
        Method("world_seed", "Seed", is_property=True, in_jobs=True, comment="For a RandomStream."),
        Method("world_tick_seconds", "TickSeconds", is_property=True, in_jobs=True),
        Method("world_hash", "Hash", is_property=True),
        Method("world_entity_count", "EntityCount", is_property=True),
        Method("entity_alive", "IsAlive", in_jobs=True),
        Method("entity_destroy", "Destroy"),
        Method("prefab_find", "FindPrefab"),
        Method("assets_load", "LoadAssets"),
        Method("entity_to_json", "ToJson"),
        Method(
            "save_file_write",
            "SaveFile",
            comment="Saves to a compressed file, whole or not at all.",
        ),
        Method("save_file_load", "LoadFile", comment="As Load, from a file, compressed or not."),
    ],
    "Town": [
        Method("town_install", "Install"),
        Method("town_generate", "Generate"),
        Method("town_commit", "Commit"),
        Method("town_populate", "Populate"),
        Method("town_start_at", "StartAt"),
        Method("town_start_air", "StartAir"),
        Method("town_start_traffic", "StartTraffic"),
        Method("town_hour", "Hour", is_property=True, in_jobs=True, comment=CLOCK),
        Method("town_summarise", "Summarise"),
        Method("daily_life_settings_get", "GetDailyLife", missing=NO_TOWN, comment=SETTINGS),
        Method("daily_life_configure", "ConfigureDailyLife"),
        Method("routine_define", "DefineRoutine"),
        Method("town_set_focus", "SetFocus"),
        Method(
            "town_events_switch",
            "SwitchEvents",
            comment="Switches TownEvents on or off. They start off.",
        ),
        Method("town_street_add", "AddStreet"),
        Method("town_street_change", "ChangeStreet"),
        Method("town_street_set_closed", "SetStreetClosed"),
        Method("town_street_remove", "RemoveStreet"),
        Method("town_street_at", "Streets"),
        Method("town_street_find", "FindStreet", comment="The street with that id, or null."),
        Method("town_street_pick", "PickStreet"),
        Method("building_add", "AddBuilding"),
        Method("building_change", "ChangeBuilding"),
        Method("building_remove", "RemoveBuilding"),
        Method("building_at", "Buildings"),
        Method("building_find", "FindBuilding"),
        Method("building_pick", "PickBuilding"),
        Method(
            "building_describe",
            "DescribeBuilding",
            missing="That entity is no building.",
            comment="Gives a building or a park, as Buildings does.",
        ),
        Method("building_people", "ReadPeople"),
        Method("building_limit", "GetLimit"),
        Method("chimney_add", "AddChimney"),
        Method("chimney_remove", "RemoveChimney"),
        Method("chimney_at", "Chimneys"),
        Method("household_add", "AddHouseholdAlone", private=True),
        Method("household_move", "MoveHousehold"),
        Method("household_remove", "RemoveHousehold"),
        Method("household_members", "ReadMembers"),
        Method("household_member_add", "AddMember"),
        Method("household_member_remove", "RemoveMember"),
        Method(
            "resident_settings_get",
            "GetResident",
            missing="That is no resident or pet.",
            comment=SETTINGS,
        ),
        Method("resident_configure", "ConfigureResident"),
        Method("trip_request", "RequestTrip"),
        Method("trip_plan", "PlanTrip"),
        Method("trip_pause", "PauseTrip"),
        Method("exposure_get", "GetExposure", in_jobs=True),
        Method(
            "exposure_summarise",
            "SummariseExposure",
            comment="Sums up the exposure of the residents.",
        ),
    ],
    "Air": [
        Method("air_install", "Install"),
        Method(
            "air_size", "Size", is_property=True, comment="Metres along a side of the air's square."
        ),
        Method("air_set_size", "SetSize"),
        Method("air_settings_get", "GetSettings", missing=NO_AIR, comment=SETTINGS),
        Method("air_configure", "Configure"),
        Method("wind_settings_get", "GetWind", missing=NO_AIR, comment=SETTINGS),
        Method("wind_configure", "ConfigureWind"),
        Method("air_source_add", "AddSource"),
        Method("air_source_set_rate", "SetSourceRate"),
        Method("air_source_move", "MoveSource"),
        Method("air_source_remove", "RemoveSource"),
    ],
    "Traffic": [
        Method("town_traffic_install", "Install"),
        Method(
            "traffic_settings_get",
            "GetSettings",
            missing="This world has no traffic.",
            comment=SETTINGS,
        ),
        Method("traffic_configure", "Configure"),
        Method("traffic_summarise", "Summarise", comment="Gives the totals so far."),
        Method("vehicle_send", "SendVehicle"),
        Method("bus_line_add", "AddBusLine"),
        Method("bus_line_remove", "RemoveBusLine"),
    ],
    "Steering": [
        Method("steer_install", "Install"),
        Method("avoidance_install", "InstallAvoidance"),
        Method("steering_define", "Define"),
        Method("steering_attach", "Attach"),
    ],
}

# Outputs that are arrays of a length that no parameter gives. They are passed as null.
UNSIZED_OUTPUTS = {"household_add.records"}

# Texts that may be null, and are unless they are given.
OPTIONAL_TEXTS = {"household_member_add.pet_type"}

# Structs that are components, each with the macro that names it, or with its name.
COMPONENTS = {
    "transform": "Transform",
    "body": "BURGH_BODY_COMPONENT",
    "goal": "BURGH_GOAL_COMPONENT",
    "avoidance": "BURGH_AVOIDANCE_COMPONENT",
    "vehicle": "BURGH_VEHICLE_COMPONENT",
    "trip_event": "BURGH_TRIP_EVENT_COMPONENT",
    "town_event": "BURGH_TOWN_EVENT_COMPONENT",
    "vehicle_event": "BURGH_VEHICLE_EVENT_COMPONENT",
}

# What only the hand-written classes use.
OTHER_TYPES = ["status", "axes", "pose", "Access", "Phase", "SystemFlags"]

# Structs with a constructor that takes every member.
CONSTRUCTED = {"point2", "point3", "focus_circle", "body"}

# Other names than C's, mostly since Unity or Godot has a type called that.
TYPE_NAMES = {
    "pose": "EntityPose",
    "transform": "EntityTransform",
    "town_street_def": "StreetDef",
    "parameter": "SteeringParameter",
    "role": "SteeringRole",
}

# Sets of constants that have no name in C, each by its first member.
UNNAMED_ENUMS = {
    "Access": "BURGH_READ",
    "Phase": "BURGH_PHASE_INPUT",
    "SystemFlags": "BURGH_SYSTEM_SERIAL",
    "Modes": "BURGH_MODE_WALK",
    "StreetFlags": "BURGH_STREET_CLOSED",
    "LegFlags": "BURGH_LEG_OUTSIDE",
    "Days": "BURGH_ON_MONDAY",
}

# Integers that hold those. A member whose comment begins "A burgh_" and an enum needs no entry.
ENUM_OF = {
    "town_street_set_closed.modes": "Modes",
    "town_street_def.barred": "Modes",
    "town_street_def.closed": "Modes",
    "town_street_def.flags": "StreetFlags",
    "street_rule.modes": "Modes",
    "trip_leg.flags": "LegFlags",
    "activity.days": "Days",
}

# Enums that a component holds in one byte.
BYTE_ENUMS = {"avoidance_model"}

# What the enumerators start with, where that is not the words that all of them share.
PREFIXES = {
    "status": ["BURGH_ERROR_", "BURGH_"],
    "vehicle_outcome": ["BURGH_VEHICLE_", "BURGH_"],
}

# The length of the array that a member points to, where no member `<singular>_count` gives it.
# With 1 it is an optional value.
LENGTHS: dict[str, str | int] = {
    "ring_sizes": "ring_count",
    "activities": "activity_count",
    "door": 1,
    "hourly": 24,
    "weekdays": 7,
    "monthly": 12,
}
