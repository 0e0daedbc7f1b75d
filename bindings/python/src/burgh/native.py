"""Every public function, struct and constant of the C API, by its C name, in ctypes.

A call that can fail takes no error argument, and raises burgh.Error. A struct fills in its own
struct_size. Nothing here guards against a bad pointer, or against another thread.

Made by scripts/describe-api from the headers. Do not edit.
"""

import ctypes as c
import enum

from burgh._library import Struct, bind, bind_checked

BURGH_MAX_THREADS = 256
BURGH_TICKS_PER_DAY = 262144
BURGH_MAX_COMPONENTS = 1024
BURGH_MAX_RESOURCES = 256
BURGH_MAX_COUNTERS = 256
BURGH_MAX_ENTITY_BYTES = 4096
BURGH_NAME_SIZE = 64
BURGH_SAVE_FORMAT = 1
BURGH_POLLUTION_PARAMETERS_COMPONENT = 'PollutionParameters'
BURGH_MAX_CELLS = 8192
BURGH_WIND_CELLS = 64
BURGH_MAX_AIR_LAYERS = 16
BURGH_HOURS_PER_DAY = 24
BURGH_DAYS_PER_WEEK = 7
BURGH_MONTHS_PER_YEAR = 12
BURGH_MAX_SOURCE_GROUPS = 16
BURGH_AIR_HIGHEST_KEPT = 36
BURGH_BREATHING_HEIGHT = 1.5
BURGH_WEATHER_RESOURCE = 'wind.weather'
BURGH_CONDITIONS_RESOURCE = 'wind.conditions'
BURGH_AIR_RESOURCE = 'air.layers'
BURGH_AIR_SOURCES_RESOURCE = 'air.sources'
BURGH_AIR_MONITORS_RESOURCE = 'air.monitors'
BURGH_WALKER_COMPONENT = 'Walker'
BURGH_STREETS_RESOURCE = 'nav.streets'
BURGH_MAX_STREETS = 16777215
BURGH_MAX_STREET_LENGTH = 100000
BURGH_MAX_STREET_REACH = 1000000
BURGH_FLOW_FIELDS_RESOURCE = 'nav.flow_fields'
BURGH_MAX_FLOW_FIELD_SIDE = 4096
BURGH_LEVEL_COMPONENT = 'Level'
BURGH_BODY_COMPONENT = 'Body'
BURGH_WALLS_RESOURCE = 'spatial.walls'
BURGH_GROUND_RESOURCE = 'spatial.ground'
BURGH_WALLS_EXTENT = 1000000.0
BURGH_BATCH_SIZE = 64
BURGH_MAX_NEIGHBOURS = 32
BURGH_VELOCITY_COMPONENT = 'Velocity'
BURGH_DESIRED_VELOCITY_COMPONENT = 'DesiredVelocity'
BURGH_STEERING_COMPONENT = 'Steering'
BURGH_STEERING_OVERRIDES_COMPONENT = 'SteeringOverrides'
BURGH_GOAL_COMPONENT = 'Goal'
BURGH_PATH_COMPONENT = 'Path'
BURGH_HOME_POINT_COMPONENT = 'HomePoint'
BURGH_LEADER_COMPONENT = 'Leader'
BURGH_UNSPAWNED_COMPONENT = 'Unspawned'
BURGH_AVOIDANCE_COMPONENT = 'Avoidance'
BURGH_AVOIDANCE_RULES_COMPONENT = 'AvoidanceRules'
BURGH_STEERING_RESOURCE = 'steer.assets'
BURGH_MAX_BEHAVIOURS = 16
BURGH_MAX_GROUPS = 4
BURGH_MAX_RAYS = 16
BURGH_MAX_CHANNELS = 64
BURGH_MAX_KIND_TERMS = 8
BURGH_MAX_PARAMETER_BYTES = 256
BURGH_CONTEXT_SLOTS = 16
BURGH_PHASE_AVOID = 250
BURGH_TOWN_MAX_METRES = 100000.0
BURGH_EXPOSURE_COMPONENT = 'Exposure'
BURGH_FURTHER_EXPOSURE_COMPONENT = 'FurtherExposure'
BURGH_TOWN_MAX_RESIDENTS = 20000000
BURGH_TRIP_DELAY = 512
BURGH_MAX_TRIP_LEGS = 1024
BURGH_TRIP_FOREVER = 1000000000.0
BURGH_MAX_FOCUS_CIRCLES = 256
BURGH_TOWN_EVENT_COMPONENT = 'TownEvent'
BURGH_TAKEN_OVER_COMPONENT = 'TownTakenOver'
BURGH_NO_WORK_COMPONENT = 'TownNoWork'
BURGH_NO_SCHOOL_COMPONENT = 'TownNoSchool'
BURGH_MAX_ROUTINES = 1024
BURGH_MAX_ACTIVITIES = 64
BURGH_RESIDENT_PREFAB = 'town.resident'
BURGH_PET_PREFAB = 'town.pet'
BURGH_HOUSEHOLD_PREFAB = 'town.household'
BURGH_BUILDING_PREFAB = 'town.building'
BURGH_BUILDING_COMPONENT = 'Building'
BURGH_HOUSEHOLD_COMPONENT = 'Household'
BURGH_HOUSEHOLD_PET_COMPONENT = 'HouseholdPet'
BURGH_HOUSEHOLD_MEMBER_COMPONENT = 'HouseholdMember'
BURGH_TARGET_COMPONENT = 'Target'
BURGH_CURRENT_BUILDING_COMPONENT = 'CurrentBuilding'
BURGH_CURRENT_TRANSPORT_COMPONENT = 'CurrentTransport'
BURGH_PET_COMPONENT = 'Pet'
BURGH_PERSON_COMPONENT = 'Person'
BURGH_HOUSEHOLD_PET_DATA_COMPONENT = 'HouseholdPetData'
BURGH_ANIMAL_DATA_COMPONENT = 'AnimalData'
BURGH_PET_DATA_COMPONENT = 'PetData'
BURGH_OBJECT_DATA_COMPONENT = 'ObjectData'
BURGH_ANIMAL_CURRENT_LANE_COMPONENT = 'AnimalCurrentLane'
BURGH_TRIP_SOURCE_COMPONENT = 'TripSource'
BURGH_RESET_TRIP_COMPONENT = 'ResetTrip'
BURGH_TRIP_EVENT_COMPONENT = 'TripEvent'
BURGH_VEHICLE_COMPONENT = 'TrafficVehicle'
BURGH_PARKED_COMPONENT = 'TrafficParked'
BURGH_VEHICLE_EVENT_COMPONENT = 'TrafficEvent'
BURGH_CRS_SIZE = 256
BURGH_SCENARIO_VERSION = 1
BURGH_AGENT_NUMBER = 'AgentNumber'
BURGH_STUDIO_PORT = 8750
BURGH_OK = 0
BURGH_ERROR_INVALID_ARGUMENT = 1
BURGH_ERROR_OUT_OF_MEMORY = 2
BURGH_ERROR_STALE_HANDLE = 3
BURGH_ERROR_NOT_FOUND = 4
BURGH_ERROR_ALREADY_EXISTS = 5
BURGH_ERROR_LIMIT = 6
BURGH_ERROR_ACCESS = 7
BURGH_ERROR_BAD_DATA = 8
BURGH_ERROR_SYSTEM = 9
BURGH_ERROR_UNSUPPORTED = 10
BURGH_ERROR_MISMATCH = 11
class burgh_status(enum.IntEnum):
    BURGH_OK = 0
    BURGH_ERROR_INVALID_ARGUMENT = 1
    BURGH_ERROR_OUT_OF_MEMORY = 2
    BURGH_ERROR_STALE_HANDLE = 3
    BURGH_ERROR_NOT_FOUND = 4
    BURGH_ERROR_ALREADY_EXISTS = 5
    BURGH_ERROR_LIMIT = 6
    BURGH_ERROR_ACCESS = 7
    BURGH_ERROR_BAD_DATA = 8
    BURGH_ERROR_SYSTEM = 9
    BURGH_ERROR_UNSUPPORTED = 10
    BURGH_ERROR_MISMATCH = 11
BURGH_SIMD_AUTOMATIC = 0
BURGH_SIMD_SCALAR = 1
BURGH_SIMD_AVX2 = 2
BURGH_SIMD_NEON = 3
BURGH_SIMD_AVX512 = 4
BURGH_SIMD_SIMD128 = 5
class burgh_simd(enum.IntEnum):
    BURGH_SIMD_AUTOMATIC = 0
    BURGH_SIMD_SCALAR = 1
    BURGH_SIMD_AVX2 = 2
    BURGH_SIMD_NEON = 3
    BURGH_SIMD_AVX512 = 4
    BURGH_SIMD_SIMD128 = 5
BURGH_WORLD_CHECKED = 1
BURGH_WORLD_STRICT = 2
BURGH_TYPE_BOOL = 1
BURGH_TYPE_INT8 = 2
BURGH_TYPE_UINT8 = 3
BURGH_TYPE_INT16 = 4
BURGH_TYPE_UINT16 = 5
BURGH_TYPE_INT32 = 6
BURGH_TYPE_UINT32 = 7
BURGH_TYPE_INT64 = 8
BURGH_TYPE_UINT64 = 9
BURGH_TYPE_FLOAT = 10
BURGH_TYPE_DOUBLE = 11
BURGH_TYPE_ENTITY = 12
BURGH_TYPE_TEXT = 13
BURGH_TYPE_RECORD = 14
class burgh_type(enum.IntEnum):
    BURGH_TYPE_BOOL = 1
    BURGH_TYPE_INT8 = 2
    BURGH_TYPE_UINT8 = 3
    BURGH_TYPE_INT16 = 4
    BURGH_TYPE_UINT16 = 5
    BURGH_TYPE_INT32 = 6
    BURGH_TYPE_UINT32 = 7
    BURGH_TYPE_INT64 = 8
    BURGH_TYPE_UINT64 = 9
    BURGH_TYPE_FLOAT = 10
    BURGH_TYPE_DOUBLE = 11
    BURGH_TYPE_ENTITY = 12
    BURGH_TYPE_TEXT = 13
    BURGH_TYPE_RECORD = 14
BURGH_FIELD_LIST = 1
BURGH_FIELD_ADDED = 4
BURGH_COMPONENT_SWITCHABLE = 1
BURGH_COMPONENT_FROM_DATA = 2
BURGH_DELETED = 1
BURGH_TEMP = 2
BURGH_EVENT = 3
BURGH_OWNER = 4
BURGH_PREFAB = 5
BURGH_PREFAB_REF = 6
BURGH_TRANSFORM = 7
BURGH_PSEUDO_RANDOM_SEED = 8
BURGH_RESOURCE_SETUP = 1
BURGH_READ = 0
BURGH_WRITE = 1
BURGH_OPTIONAL = 2
BURGH_WITHOUT = 4
BURGH_ANY = 8
BURGH_CHANGED = 16
BURGH_LOOKUP = 32
BURGH_SINGLETON = 64
BURGH_RESOURCE = 128
BURGH_PHASE_INPUT = -100
BURGH_PHASE_UPDATE = 0
BURGH_PHASE_ROUTE = 100
BURGH_PHASE_STEER = 200
BURGH_PHASE_MOVE = 300
BURGH_PHASE_ENVIRONMENT = 400
BURGH_PHASE_OBSERVE = 500
BURGH_SYSTEM_SERIAL = 1
BURGH_SYSTEM_ONCE = 2
BURGH_SYSTEM_STAGGERED = 4
BURGH_SYSTEM_BETWEEN_TICKS = 16
BURGH_AXES_Z_UP_RIGHT_HANDED = 0
BURGH_AXES_Z_UP_LEFT_HANDED = 1
BURGH_AXES_Y_UP_RIGHT_HANDED = 2
BURGH_AXES_Y_UP_LEFT_HANDED = 3
class burgh_axes(enum.IntEnum):
    BURGH_AXES_Z_UP_RIGHT_HANDED = 0
    BURGH_AXES_Z_UP_LEFT_HANDED = 1
    BURGH_AXES_Y_UP_RIGHT_HANDED = 2
    BURGH_AXES_Y_UP_LEFT_HANDED = 3
BURGH_PART_NONE = 0
BURGH_PART_CLOCK = 1
BURGH_PART_ENTITIES = 2
BURGH_PART_COMPONENT = 3
BURGH_PART_SINGLETON = 4
BURGH_PART_RESOURCE = 5
BURGH_PART_COUNTER = 6
class burgh_part_kind(enum.IntEnum):
    BURGH_PART_NONE = 0
    BURGH_PART_CLOCK = 1
    BURGH_PART_ENTITIES = 2
    BURGH_PART_COMPONENT = 3
    BURGH_PART_SINGLETON = 4
    BURGH_PART_RESOURCE = 5
    BURGH_PART_COUNTER = 6
BURGH_CALMS_MODEL = 0
BURGH_CALMS_SKIP = 1
class burgh_calms(enum.IntEnum):
    BURGH_CALMS_MODEL = 0
    BURGH_CALMS_SKIP = 1
BURGH_WEATHER_CALM = 1
BURGH_WEATHER_MISSING = 2
BURGH_WEATHER_VARIABLE = 4
BURGH_WEATHER_SKIPPED = 8
BURGH_WEATHER_URBAN = 16
BURGH_WEATHER_DERIVED = 32
BURGH_WEATHER_ASSUMED_TEMPERATURE = 64
BURGH_WEATHER_ASSUMED_CLOUD = 128
BURGH_WEATHER_ASSUMED_ROUGHNESS = 256
BURGH_WEATHER_ASSUMED_PLACE = 512
BURGH_WEATHER_ASSUMED_DATE = 1024
BURGH_WEATHER_ASSUMED_POPULATION = 2048
BURGH_AIR_CELLS = 0
BURGH_AIR_PLUME = 1
class burgh_air_model(enum.IntEnum):
    BURGH_AIR_CELLS = 0
    BURGH_AIR_PLUME = 1
BURGH_EDGE_CLEAN = 0
BURGH_EDGE_CLAMPED = 1
class burgh_air_edge(enum.IntEnum):
    BURGH_EDGE_CLEAN = 0
    BURGH_EDGE_CLAMPED = 1
BURGH_ROUNDING_DITHERED = 0
BURGH_ROUNDING_NEAREST = 1
class burgh_air_rounding(enum.IntEnum):
    BURGH_ROUNDING_DITHERED = 0
    BURGH_ROUNDING_NEAREST = 1
BURGH_SOURCE_POINT = 0
BURGH_SOURCE_LINE = 1
BURGH_SOURCE_AREA = 2
class burgh_source_shape(enum.IntEnum):
    BURGH_SOURCE_POINT = 0
    BURGH_SOURCE_LINE = 1
    BURGH_SOURCE_AREA = 2
BURGH_STREET_RESIDENTIAL = 0
BURGH_STREET_PATH = 1
BURGH_STREET_SERVICE = 2
BURGH_STREET_SECONDARY = 3
BURGH_STREET_MAIN = 4
BURGH_STREET_MOTORWAY = 5
class burgh_street_class(enum.IntEnum):
    BURGH_STREET_RESIDENTIAL = 0
    BURGH_STREET_PATH = 1
    BURGH_STREET_SERVICE = 2
    BURGH_STREET_SECONDARY = 3
    BURGH_STREET_MAIN = 4
    BURGH_STREET_MOTORWAY = 5
BURGH_STREET_CLOSED = 1
BURGH_WEIGHTING_SHORTEST = 0
BURGH_WEIGHTING_CLEANEST = 1
BURGH_MAX_WEIGHTINGS = 4
BURGH_WALL_CLOSED = 1
BURGH_HIT_WALL = 1
BURGH_HIT_OBSTACLE = 2
BURGH_HIT_GROUND = 4
BURGH_HIT_ANY = 7
BURGH_PATH_LOOP = 1
BURGH_PATH_OPEN_ENDED = 2
BURGH_ROLE_BEHAVIOUR = 0
BURGH_ROLE_MERGER = 1
BURGH_ROLE_MOVER = 2
BURGH_ROLE_NEIGHBOURS = 3
BURGH_ROLE_RAYS = 4
BURGH_ROLE_COMPONENT = 5
class burgh_role(enum.IntEnum):
    BURGH_ROLE_BEHAVIOUR = 0
    BURGH_ROLE_MERGER = 1
    BURGH_ROLE_MOVER = 2
    BURGH_ROLE_NEIGHBOURS = 3
    BURGH_ROLE_RAYS = 4
    BURGH_ROLE_COMPONENT = 5
BURGH_KIND_NEIGHBOURS = 1
BURGH_KIND_RAYS = 2
BURGH_KIND_GROUP_OPTIONAL = 4
BURGH_AVOIDANCE_PEDESTRIAN = 0
BURGH_AVOIDANCE_ORCA = 1
class burgh_avoidance_model(enum.IntEnum):
    BURGH_AVOIDANCE_PEDESTRIAN = 0
    BURGH_AVOIDANCE_ORCA = 1
BURGH_MODE_WALK = 1
BURGH_MODE_BICYCLE = 2
BURGH_MODE_MOTOR = 4
BURGH_MODE_BUS = 8
BURGH_MODE_VEHICLES = 14
BURGH_MODE_ALL = 15
BURGH_DIRECTION_FORWARD = 0
BURGH_DIRECTION_BACKWARD = 1
BURGH_RULE_SIGNAL = 0
BURGH_RULE_GIVE_WAY = 1
BURGH_RULE_NO_ENTRY = 2
BURGH_RULE_NO_TURN = 3
class burgh_street_rule_kind(enum.IntEnum):
    BURGH_RULE_SIGNAL = 0
    BURGH_RULE_GIVE_WAY = 1
    BURGH_RULE_NO_ENTRY = 2
    BURGH_RULE_NO_TURN = 3
BURGH_USE_HOME = 0
BURGH_USE_SHOP = 1
BURGH_USE_WORK = 2
BURGH_USE_SCHOOL = 3
BURGH_USE_INDUSTRY = 4
BURGH_USE_PARK = 5
BURGH_USE_OTHER = 6
BURGH_USE_MIXED = 7
class burgh_building_use(enum.IntEnum):
    BURGH_USE_HOME = 0
    BURGH_USE_SHOP = 1
    BURGH_USE_WORK = 2
    BURGH_USE_SCHOOL = 3
    BURGH_USE_INDUSTRY = 4
    BURGH_USE_PARK = 5
    BURGH_USE_OTHER = 6
    BURGH_USE_MIXED = 7
BURGH_MOVEMENT_STEERED = 0
BURGH_MOVEMENT_ROUTED = 1
class burgh_movement(enum.IntEnum):
    BURGH_MOVEMENT_STEERED = 0
    BURGH_MOVEMENT_ROUTED = 1
BURGH_PET_STAYS_HOME = 0
BURGH_PET_IS_WALKED = 1
BURGH_PET_ROAMS = 2
class burgh_pet_habit(enum.IntEnum):
    BURGH_PET_STAYS_HOME = 0
    BURGH_PET_IS_WALKED = 1
    BURGH_PET_ROAMS = 2
BURGH_TRIP_BEGAN = 0
BURGH_TRIP_ARRIVED = 1
BURGH_TRIP_UNREACHABLE = 2
BURGH_TRIP_ABANDONED = 3
BURGH_TRIP_WAITING = 4
class burgh_trip_outcome(enum.IntEnum):
    BURGH_TRIP_BEGAN = 0
    BURGH_TRIP_ARRIVED = 1
    BURGH_TRIP_UNREACHABLE = 2
    BURGH_TRIP_ABANDONED = 3
    BURGH_TRIP_WAITING = 4
BURGH_LEG_OUTSIDE = 1
BURGH_OCCUPATION_NONE = 0
BURGH_OCCUPATION_WORKER = 1
BURGH_OCCUPATION_PUPIL = 2
BURGH_OCCUPATION_RETIRED = 3
BURGH_OCCUPATION_PET = 4
class burgh_occupation(enum.IntEnum):
    BURGH_OCCUPATION_NONE = 0
    BURGH_OCCUPATION_WORKER = 1
    BURGH_OCCUPATION_PUPIL = 2
    BURGH_OCCUPATION_RETIRED = 3
    BURGH_OCCUPATION_PET = 4
BURGH_TIE_LIVES = 0
BURGH_TIE_WORKS = 1
BURGH_TIE_LEARNS = 2
BURGH_TIE_INSIDE = 3
class burgh_tie(enum.IntEnum):
    BURGH_TIE_LIVES = 0
    BURGH_TIE_WORKS = 1
    BURGH_TIE_LEARNS = 2
    BURGH_TIE_INSIDE = 3
BURGH_ACTIVITY_HOME = 0
BURGH_ACTIVITY_WORK = 1
BURGH_ACTIVITY_SCHOOL = 2
BURGH_ACTIVITY_SHOP = 3
BURGH_ACTIVITY_PARK = 4
BURGH_ACTIVITY_VISIT = 5
BURGH_ACTIVITY_WALK_DOG = 6
class burgh_activity_place(enum.IntEnum):
    BURGH_ACTIVITY_HOME = 0
    BURGH_ACTIVITY_WORK = 1
    BURGH_ACTIVITY_SCHOOL = 2
    BURGH_ACTIVITY_SHOP = 3
    BURGH_ACTIVITY_PARK = 4
    BURGH_ACTIVITY_VISIT = 5
    BURGH_ACTIVITY_WALK_DOG = 6
BURGH_ON_MONDAY = 1
BURGH_ON_TUESDAY = 2
BURGH_ON_WEDNESDAY = 4
BURGH_ON_THURSDAY = 8
BURGH_ON_FRIDAY = 16
BURGH_ON_SATURDAY = 32
BURGH_ON_SUNDAY = 64
BURGH_ON_WORKDAYS = 31
BURGH_ON_WEEKENDS = 96
BURGH_TOWN_RESIDENT = 0
BURGH_TOWN_PET = 1
BURGH_TOWN_HOUSEHOLD = 2
BURGH_TOWN_BUILDING = 3
class burgh_town_thing(enum.IntEnum):
    BURGH_TOWN_RESIDENT = 0
    BURGH_TOWN_PET = 1
    BURGH_TOWN_HOUSEHOLD = 2
    BURGH_TOWN_BUILDING = 3
BURGH_TOWN_CAME = 0
BURGH_TOWN_WENT = 1
BURGH_TOWN_MOVED = 2
class burgh_town_change(enum.IntEnum):
    BURGH_TOWN_CAME = 0
    BURGH_TOWN_WENT = 1
    BURGH_TOWN_MOVED = 2
BURGH_TOWN_DAILY_LIFE = 1
BURGH_TOWN_ROUTING = 2
BURGH_TOWN_MOVEMENT = 4
BURGH_VEHICLE_CAR = 0
BURGH_VEHICLE_VAN = 1
BURGH_VEHICLE_LORRY = 2
BURGH_VEHICLE_BUS = 3
BURGH_VEHICLE_BICYCLE = 4
class burgh_vehicle_kind(enum.IntEnum):
    BURGH_VEHICLE_CAR = 0
    BURGH_VEHICLE_VAN = 1
    BURGH_VEHICLE_LORRY = 2
    BURGH_VEHICLE_BUS = 3
    BURGH_VEHICLE_BICYCLE = 4
BURGH_ROAD_SIGNAL = 1
BURGH_ROAD_GIVE_WAY = 2
BURGH_ROAD_ROUNDABOUT = 4
BURGH_ROAD_NO_STOPPING = 8
BURGH_ROAD_TWO_WAY = 16
BURGH_ROAD_BACKWARD = 32
BURGH_ROAD_MAY_BE_SLIP = 64
BURGH_ROAD_REMOVED = 65536
BURGH_VEHICLE_ARRIVED = 0
BURGH_VEHICLE_NO_ROUTE = 1
BURGH_PASSENGER_BOARDED = 2
BURGH_PASSENGER_ALIGHTED = 3
BURGH_PASSENGER_NO_BUS = 4
class burgh_vehicle_outcome(enum.IntEnum):
    BURGH_VEHICLE_ARRIVED = 0
    BURGH_VEHICLE_NO_ROUTE = 1
    BURGH_PASSENGER_BOARDED = 2
    BURGH_PASSENGER_ALIGHTED = 3
    BURGH_PASSENGER_NO_BUS = 4
BURGH_TRAVEL_WALK = 0
BURGH_TRAVEL_BICYCLE = 1
BURGH_TRAVEL_CAR = 2
BURGH_TRAVEL_BUS = 3
class burgh_travel_mode(enum.IntEnum):
    BURGH_TRAVEL_WALK = 0
    BURGH_TRAVEL_BICYCLE = 1
    BURGH_TRAVEL_CAR = 2
    BURGH_TRAVEL_BUS = 3
BURGH_SEPARATOR_AUTOMATIC = 0
BURGH_SEPARATOR_COMMA = 1
BURGH_SEPARATOR_SEMICOLON = 2
BURGH_SEPARATOR_TAB = 3
BURGH_SEPARATOR_SPACE = 4
BURGH_SEPARATOR_BAR = 5
class burgh_separator(enum.IntEnum):
    BURGH_SEPARATOR_AUTOMATIC = 0
    BURGH_SEPARATOR_COMMA = 1
    BURGH_SEPARATOR_SEMICOLON = 2
    BURGH_SEPARATOR_TAB = 3
    BURGH_SEPARATOR_SPACE = 4
    BURGH_SEPARATOR_BAR = 5
BURGH_DECIMAL_AUTOMATIC = 0
BURGH_DECIMAL_POINT = 1
BURGH_DECIMAL_COMMA = 2
class burgh_decimal_mark(enum.IntEnum):
    BURGH_DECIMAL_AUTOMATIC = 0
    BURGH_DECIMAL_POINT = 1
    BURGH_DECIMAL_COMMA = 2
BURGH_DATE_ORDER_AUTOMATIC = 0
BURGH_DATE_ORDER_YMD = 1
BURGH_DATE_ORDER_DMY = 2
BURGH_DATE_ORDER_MDY = 3
class burgh_date_order(enum.IntEnum):
    BURGH_DATE_ORDER_AUTOMATIC = 0
    BURGH_DATE_ORDER_YMD = 1
    BURGH_DATE_ORDER_DMY = 2
    BURGH_DATE_ORDER_MDY = 3
BURGH_SPEED_UNIT_AUTOMATIC = 0
BURGH_SPEED_UNIT_METRES_PER_SECOND = 1
BURGH_SPEED_UNIT_KILOMETRES_PER_HOUR = 2
BURGH_SPEED_UNIT_KNOTS = 3
BURGH_SPEED_UNIT_MILES_PER_HOUR = 4
BURGH_SPEED_UNIT_DECIMETRES_PER_SECOND = 5
class burgh_speed_unit(enum.IntEnum):
    BURGH_SPEED_UNIT_AUTOMATIC = 0
    BURGH_SPEED_UNIT_METRES_PER_SECOND = 1
    BURGH_SPEED_UNIT_KILOMETRES_PER_HOUR = 2
    BURGH_SPEED_UNIT_KNOTS = 3
    BURGH_SPEED_UNIT_MILES_PER_HOUR = 4
    BURGH_SPEED_UNIT_DECIMETRES_PER_SECOND = 5
BURGH_TIME_UNIT_AUTOMATIC = 0
BURGH_TIME_UNIT_SECONDS = 1
BURGH_TIME_UNIT_MINUTES = 2
BURGH_TIME_UNIT_HOURS = 3
BURGH_TIME_UNIT_DAYS = 4
BURGH_TIME_UNIT_CLOCK = 5
class burgh_time_unit(enum.IntEnum):
    BURGH_TIME_UNIT_AUTOMATIC = 0
    BURGH_TIME_UNIT_SECONDS = 1
    BURGH_TIME_UNIT_MINUTES = 2
    BURGH_TIME_UNIT_HOURS = 3
    BURGH_TIME_UNIT_DAYS = 4
    BURGH_TIME_UNIT_CLOCK = 5
BURGH_TEMPERATURE_UNIT_AUTOMATIC = 0
BURGH_TEMPERATURE_UNIT_KELVIN = 1
BURGH_TEMPERATURE_UNIT_CELSIUS = 2
BURGH_TEMPERATURE_UNIT_FAHRENHEIT = 3
class burgh_temperature_unit(enum.IntEnum):
    BURGH_TEMPERATURE_UNIT_AUTOMATIC = 0
    BURGH_TEMPERATURE_UNIT_KELVIN = 1
    BURGH_TEMPERATURE_UNIT_CELSIUS = 2
    BURGH_TEMPERATURE_UNIT_FAHRENHEIT = 3
BURGH_CLOUD_UNIT_AUTOMATIC = 0
BURGH_CLOUD_UNIT_FRACTION = 1
BURGH_CLOUD_UNIT_OKTAS = 2
BURGH_CLOUD_UNIT_TENTHS = 3
BURGH_CLOUD_UNIT_PERCENT = 4
class burgh_cloud_unit(enum.IntEnum):
    BURGH_CLOUD_UNIT_AUTOMATIC = 0
    BURGH_CLOUD_UNIT_FRACTION = 1
    BURGH_CLOUD_UNIT_OKTAS = 2
    BURGH_CLOUD_UNIT_TENTHS = 3
    BURGH_CLOUD_UNIT_PERCENT = 4
BURGH_COORDINATES_AUTOMATIC = 0
BURGH_COORDINATES_DEGREES = 1
BURGH_COORDINATES_METRES = 2
class burgh_coordinates(enum.IntEnum):
    BURGH_COORDINATES_AUTOMATIC = 0
    BURGH_COORDINATES_DEGREES = 1
    BURGH_COORDINATES_METRES = 2
BURGH_OUTPUTS_GIS = 1
BURGH_OUTPUTS_ONLY_CSV = 2
BURGH_SWEEP_RESTART = 1
BURGH_SWEEP_GIS = 2
BURGH_STUDIO_PAUSED = 1
BURGH_STUDIO_HOST_CLOCK = 2
BURGH_STUDIO_ANY_PORT = 4
burgh_component = c.c_uint32
burgh_resource = c.c_uint32
burgh_counter = c.c_uint32
burgh_query = c.c_uint32
burgh_system = c.c_uint32
burgh_street = c.c_uint32
burgh_junction = c.c_uint32
class burgh_world(Struct): ...
class burgh_job(Struct): ...
class burgh_commands(Struct): ...
class burgh_snapshot(Struct): ...
class burgh_replay(Struct): ...
class burgh_walls(Struct): ...
class burgh_ground(Struct): ...
class burgh_map(Struct): ...
class burgh_wind_file(Struct): ...
class burgh_scenario(Struct): ...
class burgh_observer(Struct): ...
class burgh_studio(Struct): ...
class burgh_error(Struct): ...
class burgh_log(Struct): ...
class burgh_allocator(Struct): ...
class burgh_vector2(Struct): ...
class burgh_vector3(Struct): ...
class burgh_point2(Struct): ...
class burgh_point3(Struct): ...
class burgh_quaternion(Struct): ...
class burgh_random(Struct): ...
class burgh_task_system(Struct): ...
class burgh_entity(Struct): ...
class burgh_world_def(Struct): ...
class burgh_driver(Struct): ...
class burgh_list(Struct): ...
class burgh_field(Struct): ...
class burgh_layout(Struct): ...
class burgh_component_def(Struct): ...
class burgh_transform(Struct): ...
class burgh_prefab(Struct): ...
class burgh_event(Struct): ...
class burgh_value(Struct): ...
class burgh_resource_def(Struct): ...
class burgh_term(Struct): ...
class burgh_system_def(Struct): ...
class burgh_event_copy(Struct): ...
class burgh_pose(Struct): ...
class burgh_poses_def(Struct): ...
class burgh_timing(Struct): ...
class burgh_span(Struct): ...
class burgh_save_part(Struct): ...
class burgh_save_summary(Struct): ...
class burgh_difference(Struct): ...
class burgh_cell_map_def(Struct): ...
class burgh_cell_map(Struct): ...
class burgh_wind_settings(Struct): ...
class burgh_wind_sample(Struct): ...
class burgh_wind_summary(Struct): ...
class burgh_weather_settings(Struct): ...
class burgh_weather_sample(Struct): ...
class burgh_weather_summary(Struct): ...
class burgh_pollution_parameters(Struct): ...
class burgh_air_settings(Struct): ...
class burgh_air_summary(Struct): ...
class burgh_air_source_def(Struct): ...
class burgh_air_monitor_def(Struct): ...
class burgh_air_reading(Struct): ...
class burgh_air_place_summary(Struct): ...
class burgh_street_def(Struct): ...
class burgh_street_info(Struct): ...
class burgh_junction_info(Struct): ...
class burgh_place(Struct): ...
class burgh_streets_summary(Struct): ...
class burgh_nearest_def(Struct): ...
class burgh_route(Struct): ...
class burgh_walker(Struct): ...
class burgh_walker_def(Struct): ...
class burgh_flow_field_def(Struct): ...
class burgh_flow(Struct): ...
class burgh_level(Struct): ...
class burgh_wall_def(Struct): ...
class burgh_obstacle_def(Struct): ...
class burgh_segment(Struct): ...
class burgh_nearby_wall(Struct): ...
class burgh_slide(Struct): ...
class burgh_ground_def(Struct): ...
class burgh_ray(Struct): ...
class burgh_ray_hit(Struct): ...
class burgh_body(Struct): ...
class burgh_vectors(Struct): ...
class burgh_neighbour_rank(Struct): ...
class burgh_steering(Struct): ...
class burgh_goal(Struct): ...
class burgh_waypoint(Struct): ...
class burgh_path(Struct): ...
class burgh_parameter(Struct): ...
class burgh_steering_part(Struct): ...
class burgh_steering_def(Struct): ...
class burgh_override(Struct): ...
class burgh_result_def(Struct): ...
class burgh_velocity_results(Struct): ...
class burgh_context_results(Struct): ...
class burgh_weights(Struct): ...
class burgh_batch(Struct): ...
class burgh_kind_def(Struct): ...
class burgh_explained_behaviour(Struct): ...
class burgh_explained_neighbour(Struct): ...
class burgh_explained_ray(Struct): ...
class burgh_explanation(Struct): ...
class burgh_avoidance(Struct): ...
class burgh_avoidance_rules(Struct): ...
class burgh_street_rule(Struct): ...
class burgh_town_street_def(Struct): ...
class burgh_building_def(Struct): ...
class burgh_chimney_def(Struct): ...
class burgh_barrier_def(Struct): ...
class burgh_town_origin_def(Struct): ...
class burgh_footfall(Struct): ...
class burgh_indoor_shares(Struct): ...
class burgh_town_air_settings(Struct): ...
class burgh_exposure(Struct): ...
class burgh_exposure_summary(Struct): ...
class burgh_daily_life_settings(Struct): ...
class burgh_district(Struct): ...
class burgh_population_def(Struct): ...
class burgh_household_def(Struct): ...
class burgh_household_pet_data(Struct): ...
class burgh_animal_data(Struct): ...
class burgh_pet_data(Struct): ...
class burgh_object_data(Struct): ...
class burgh_trip_source(Struct): ...
class burgh_reset_trip(Struct): ...
class burgh_trip_event(Struct): ...
class burgh_trip_leg(Struct): ...
class burgh_focus_circle(Struct): ...
class burgh_inhabitant(Struct): ...
class burgh_resident_settings(Struct): ...
class burgh_activity(Struct): ...
class burgh_routine_def(Struct): ...
class burgh_town_event(Struct): ...
class burgh_town_summary(Struct): ...
class burgh_generator_settings(Struct): ...
class burgh_emission_table(Struct): ...
class burgh_traffic_settings(Struct): ...
class burgh_turn_ban(Struct): ...
class burgh_traffic_road_def(Struct): ...
class burgh_traffic_road_summary(Struct): ...
class burgh_vehicle(Struct): ...
class burgh_vehicle_trip_def(Struct): ...
class burgh_vehicle_event(Struct): ...
class burgh_bus_line_def(Struct): ...
class burgh_traffic_summary(Struct): ...
class burgh_town_traffic_settings(Struct): ...
class burgh_travel_summary(Struct): ...
class burgh_json(Struct): ...
class burgh_geographic(Struct): ...
class burgh_map_def(Struct): ...
class burgh_map_info(Struct): ...
class burgh_wind_file_def(Struct): ...
class burgh_wind_file_info(Struct): ...
class burgh_source_file_def(Struct): ...
class burgh_population_file_def(Struct): ...
class burgh_run_def(Struct): ...
class burgh_observer_def(Struct): ...
class burgh_outputs_def(Struct): ...
class burgh_world_run_def(Struct): ...
class burgh_sweep_def(Struct): ...
class burgh_studio_def(Struct): ...
burgh_error._fields_ = [
    ("message", c.c_char * 512),
]
burgh_log_write = c.CFUNCTYPE(None, c.c_void_p, c.c_char_p)
burgh_log._fields_ = [
    ("write", burgh_log_write),
    ("context", c.c_void_p),
]
burgh_allocator_allocate = c.CFUNCTYPE(c.c_void_p, c.c_void_p, c.c_size_t, c.c_size_t)
burgh_allocator_release = c.CFUNCTYPE(None, c.c_void_p, c.c_void_p)
burgh_allocator._fields_ = [
    ("allocate", burgh_allocator_allocate),
    ("release", burgh_allocator_release),
    ("context", c.c_void_p),
]
burgh_vector2._fields_ = [
    ("x", c.c_float),
    ("y", c.c_float),
]
burgh_vector3._fields_ = [
    ("x", c.c_float),
    ("y", c.c_float),
    ("z", c.c_float),
]
burgh_point2._fields_ = [
    ("x", c.c_double),
    ("y", c.c_double),
]
burgh_point3._fields_ = [
    ("x", c.c_double),
    ("y", c.c_double),
    ("z", c.c_double),
]
burgh_quaternion._fields_ = [
    ("x", c.c_float),
    ("y", c.c_float),
    ("z", c.c_float),
    ("w", c.c_float),
]
burgh_random._fields_ = [
    ("key", c.c_uint64),
    ("counter", c.c_uint64),
]
burgh_task_system_submit_task = c.CFUNCTYPE(None, c.c_void_p)
burgh_task_system_submit = c.CFUNCTYPE(None, c.c_void_p, burgh_task_system_submit_task, c.c_void_p)
burgh_task_system._fields_ = [
    ("submit", burgh_task_system_submit),
    ("context", c.c_void_p),
]
burgh_entity._fields_ = [
    ("index", c.c_uint32),
    ("generation", c.c_uint32),
]
burgh_world_def._fields_ = [
    ("struct_size", c.c_uint32),
    ("thread_count", c.c_uint32),
    ("seed", c.c_uint64),
    ("tick_seconds", c.c_double),
    ("flags", c.c_uint32),
    ("simd", c.c_int),
    ("max_chunk_rows", c.c_uint32),
    ("reserved", c.c_uint32),
    ("allocator", burgh_allocator),
    ("tasks", burgh_task_system),
    ("log", burgh_log),
]
burgh_driver._fields_ = [
    ("max_ticks", c.c_uint32),
    ("ticks", c.c_uint32),
    ("fraction", c.c_double),
]
burgh_list._fields_ = [
    ("items", c.c_void_p),
    ("count", c.c_uint32),
    ("capacity", c.c_uint32),
]
burgh_field._fields_ = [
    ("name", c.c_char_p),
    ("type", c.c_int),
    ("offset", c.c_uint32),
    ("size", c.c_uint32),
    ("flags", c.c_uint32),
    ("minimum", c.c_double),
    ("maximum", c.c_double),
    ("unit", c.c_char_p),
    ("description", c.c_char_p),
    ("alias", c.c_char_p),
    ("choices", c.c_char_p),
    ("layout", c.POINTER(burgh_layout)),
    ("reserved", c.c_void_p),
]
burgh_layout._fields_ = [
    ("size", c.c_uint32),
    ("field_count", c.c_uint32),
    ("fields", c.POINTER(burgh_field)),
    ("defaults", c.c_void_p),
]
burgh_component_def._fields_ = [
    ("struct_size", c.c_uint32),
    ("flags", c.c_uint32),
    ("name", c.c_char_p),
    ("layout", burgh_layout),
    ("description", c.c_char_p),
    ("alias", c.c_char_p),
]
burgh_transform._fields_ = [
    ("position", burgh_point3),
    ("rotation", burgh_quaternion),
]
burgh_prefab._fields_ = [
    ("name", c.c_char * 64),
]
burgh_event._fields_ = [
    ("tick", c.c_uint64),
]
burgh_value._fields_ = [
    ("component", burgh_component),
    ("data", c.c_void_p),
]
burgh_resource_def_rebuild = c.CFUNCTYPE(c.c_int, c.POINTER(burgh_world), c.c_void_p, c.POINTER(burgh_error))
burgh_resource_def_release = c.CFUNCTYPE(None, c.POINTER(burgh_allocator), c.c_void_p)
burgh_resource_def._fields_ = [
    ("struct_size", c.c_uint32),
    ("flags", c.c_uint32),
    ("name", c.c_char_p),
    ("layout", burgh_layout),
    ("rebuild", burgh_resource_def_rebuild),
    ("release", burgh_resource_def_release),
    ("alias", c.c_char_p),
]
burgh_term._fields_ = [
    ("id", c.c_uint32),
    ("flags", c.c_uint32),
]
burgh_job_function = c.CFUNCTYPE(None, c.POINTER(burgh_job), c.c_void_p)
burgh_system_def._fields_ = [
    ("struct_size", c.c_uint32),
    ("flags", c.c_uint32),
    ("name", c.c_char_p),
    ("function", burgh_job_function),
    ("context", c.c_void_p),
    ("terms", c.POINTER(burgh_term)),
    ("term_count", c.c_uint32),
    ("context_size", c.c_uint32),
    ("phase", c.c_int32),
    ("interval", c.c_uint32),
    ("offset", c.c_uint32),
    ("rows_per_job", c.c_uint32),
    ("before", c.c_char_p),
    ("after", c.c_char_p),
    ("barrier", c.c_char_p),
]
burgh_event_copy._fields_ = [
    ("tick", c.c_uint64),
    ("data", c.c_void_p),
    ("component", burgh_component),
    ("size", c.c_uint32),
]
burgh_pose._fields_ = [
    ("entity", burgh_entity),
    ("prefab", burgh_entity),
    ("position", burgh_vector3),
    ("rotation", burgh_quaternion),
]
burgh_poses_def._fields_ = [
    ("struct_size", c.c_uint32),
    ("query", burgh_query),
    ("fraction", c.c_double),
    ("origin", burgh_point3),
    ("axes", c.c_int),
    ("stride", c.c_uint32),
]
burgh_timing._fields_ = [
    ("name", c.c_char_p),
    ("runs", c.c_uint64),
    ("nanoseconds", c.c_uint64),
]
burgh_span._fields_ = [
    ("name", c.c_char_p),
    ("tick", c.c_uint64),
    ("start", c.c_uint64),
    ("end", c.c_uint64),
    ("thread", c.c_uint32),
]
burgh_save_part._fields_ = [
    ("name", c.c_char_p),
    ("count", c.c_uint64),
    ("bytes", c.c_uint64),
    ("kind", c.c_int),
]
burgh_save_summary._fields_ = [
    ("struct_size", c.c_uint32),
    ("format", c.c_uint32),
    ("entity_count", c.c_uint32),
    ("reserved", c.c_uint32),
    ("seed", c.c_uint64),
    ("tick", c.c_uint64),
    ("tick_seconds", c.c_double),
    ("state_hash", c.c_uint64),
]
burgh_difference._fields_ = [
    ("kind", c.c_int),
    ("entity", burgh_entity),
    ("name", c.c_char * 64),
    ("field", c.c_char * 256),
    ("left", c.c_char * 128),
    ("right", c.c_char * 128),
    ("message", c.c_char * 1024),
]
burgh_cell_map_def._fields_ = [
    ("struct_size", c.c_uint32),
    ("type", c.c_int),
    ("name", c.c_char_p),
    ("unit", c.c_char_p),
    ("layout", c.POINTER(burgh_layout)),
    ("channels", c.c_uint32),
    ("cells", c.c_uint32),
    ("size", c.c_double),
    ("spread", c.c_uint32),
    ("interval", c.c_uint32),
    ("half_life", c.c_double),
    ("follows_air", c.c_bool),
    ("reserved", c.c_uint8 * 7),
]
burgh_cell_map._fields_ = [
    ("values", c.c_void_p),
    ("layout", c.POINTER(burgh_layout)),
    ("size", c.c_double),
    ("scale", c.c_double),
    ("cells", c.c_uint32),
    ("channels", c.c_uint32),
    ("type", c.c_int),
    ("resource", burgh_resource),
]
burgh_wind_settings._fields_ = [
    ("struct_size", c.c_uint32),
    ("reserved", c.c_uint32),
    ("speed", c.c_double),
    ("from", c.c_double),
    ("start_seconds", c.c_double),
    ("shelter", c.c_double),
    ("height", c.c_double),
]
burgh_wind_sample._fields_ = [
    ("seconds", c.c_double),
    ("speed", c.c_float),
    ("from", c.c_float),
]
burgh_wind_summary._fields_ = [
    ("struct_size", c.c_uint32),
    ("records", c.c_uint32),
    ("missing", c.c_uint32),
    ("calms", c.c_uint32),
    ("mean_speed", c.c_double),
    ("mean_from", c.c_double),
    ("seconds", c.c_double),
    ("longest_gap", c.c_double),
]
burgh_weather_settings._fields_ = [
    ("struct_size", c.c_uint32),
    ("calms", c.c_int),
    ("temperature", c.c_double),
    ("cloud", c.c_double),
    ("friction_velocity", c.c_double),
    ("obukhov_length", c.c_double),
    ("convective_velocity", c.c_double),
    ("mixing_height", c.c_double),
    ("lid_gradient", c.c_double),
    ("roughness", c.c_double),
    ("site_roughness", c.c_double),
    ("population", c.c_double),
    ("latitude", c.c_double),
    ("longitude", c.c_double),
    ("time_zone", c.c_double),
    ("year", c.c_uint32),
    ("month", c.c_uint32),
    ("day", c.c_uint32),
    ("weekday", c.c_uint32),
    ("urban", c.c_int32),
    ("reserved", c.c_uint32),
]
burgh_weather_sample._fields_ = [
    ("seconds", c.c_double),
    ("speed", c.c_float),
    ("from", c.c_float),
    ("wind_height", c.c_float),
    ("temperature", c.c_float),
    ("cloud", c.c_float),
    ("radiation", c.c_float),
    ("friction_velocity", c.c_float),
    ("obukhov_length", c.c_float),
    ("convective_velocity", c.c_float),
    ("convective_height", c.c_float),
    ("mechanical_height", c.c_float),
    ("lid_gradient", c.c_float),
    ("roughness", c.c_float),
    ("albedo", c.c_float),
    ("bowen_ratio", c.c_float),
    ("reserved", c.c_float),
]
burgh_weather_summary._fields_ = [
    ("struct_size", c.c_uint32),
    ("flags", c.c_uint32),
    ("speed", c.c_double),
    ("from", c.c_double),
    ("wind_height", c.c_double),
    ("temperature", c.c_double),
    ("friction_velocity", c.c_double),
    ("obukhov_length", c.c_double),
    ("convective_velocity", c.c_double),
    ("mixing_height", c.c_double),
    ("lid_gradient", c.c_double),
    ("roughness", c.c_double),
    ("month", c.c_uint32),
    ("weekday", c.c_uint32),
]
burgh_pollution_parameters._fields_ = [
    ("emission_scale", c.c_float),
]
burgh_air_settings._fields_ = [
    ("struct_size", c.c_uint32),
    ("cells", c.c_uint32),
    ("name", c.c_char * 64),
    ("spread", c.c_uint32),
    ("updates_per_day", c.c_uint32),
    ("diffusivity", c.c_double),
    ("advection", c.c_double),
    ("fade", c.c_double),
    ("half_life", c.c_double),
    ("mixing_height", c.c_double),
    ("unit", c.c_double),
    ("statistics", c.c_bool),
    ("reserved", c.c_uint8 * 7),
    ("model", c.c_int),
    ("edge", c.c_int),
    ("rounding", c.c_int),
    ("no2", c.c_bool),
    ("reserved_2", c.c_uint8 * 3),
    ("ozone", c.c_double),
    ("background", c.c_double),
    ("hour_limit", c.c_double),
    ("day_limit", c.c_double),
]
burgh_air_summary._fields_ = [
    ("struct_size", c.c_uint32),
    ("reserved", c.c_uint32),
    ("updates", c.c_uint64),
    ("total", c.c_uint64),
    ("peak", c.c_uint32),
    ("saturated_cells", c.c_uint32),
    ("spread", c.c_uint32),
    ("interval", c.c_uint32),
    ("advection", c.c_double),
    ("diffusivity", c.c_double),
    ("hours", c.c_uint32),
    ("calm_hours", c.c_uint32),
    ("missing_hours", c.c_uint32),
    ("skipped_hours", c.c_uint32),
]
burgh_air_source_def._fields_ = [
    ("struct_size", c.c_uint32),
    ("shape", c.c_int),
    ("id", c.c_uint64),
    ("name", c.c_char_p),
    ("points", c.POINTER(burgh_point2)),
    ("point_count", c.c_uint32),
    ("layer", c.c_uint32),
    ("grams_per_second", c.c_double),
    ("height", c.c_double),
    ("hourly", c.POINTER(c.c_float)),
    ("weekdays", c.POINTER(c.c_float)),
    ("monthly", c.POINTER(c.c_float)),
    ("group", c.c_char_p),
    ("diameter", c.c_double),
    ("exit_temperature", c.c_double),
    ("exit_velocity", c.c_double),
    ("width", c.c_double),
    ("initial_depth", c.c_double),
    ("assumed", c.c_bool),
    ("reserved", c.c_uint8 * 7),
]
burgh_air_monitor_def._fields_ = [
    ("struct_size", c.c_uint32),
    ("layer", c.c_uint32),
    ("name", c.c_char_p),
    ("place", burgh_point2),
    ("period", c.c_double),
    ("capacity", c.c_uint32),
    ("reserved", c.c_uint32),
    ("height", c.c_double),
]
burgh_air_reading._fields_ = [
    ("seconds", c.c_double),
    ("concentration", c.c_double),
]
burgh_air_place_summary._fields_ = [
    ("struct_size", c.c_uint32),
    ("reserved", c.c_uint32),
    ("hours", c.c_uint32),
    ("days", c.c_uint32),
    ("mean", c.c_double),
    ("peak", c.c_double),
    ("p99_8", c.c_double),
    ("daily_peak", c.c_double),
    ("daily_p90_4", c.c_double),
    ("hours_over", c.c_uint32),
    ("days_over", c.c_uint32),
    ("groups", c.c_double * 16),
    ("highest_hours", c.c_float * 36),
    ("highest_days", c.c_float * 36),
]
burgh_street_def._fields_ = [
    ("struct_size", c.c_uint32),
    ("point_count", c.c_uint32),
    ("points", c.POINTER(burgh_point2)),
    ("host_id", c.c_uint64),
    ("start_id", c.c_uint64),
    ("end_id", c.c_uint64),
    ("street_class", c.c_int),
    ("flags", c.c_uint32),
    ("width", c.c_float),
    ("level", c.c_int32),
]
burgh_street_info._fields_ = [
    ("host_id", c.c_uint64),
    ("start", burgh_junction),
    ("end", burgh_junction),
    ("street_class", c.c_int),
    ("flags", c.c_uint32),
    ("width", c.c_float),
    ("length", c.c_float),
    ("level", c.c_int32),
    ("point_count", c.c_uint32),
]
burgh_junction_info._fields_ = [
    ("host_id", c.c_uint64),
    ("position", burgh_point2),
]
burgh_place._fields_ = [
    ("street", burgh_street),
    ("offset", c.c_float),
]
burgh_streets_summary._fields_ = [
    ("struct_size", c.c_uint32),
    ("reserved", c.c_uint32),
    ("revision", c.c_uint64),
    ("length", c.c_double),
    ("minimum", burgh_point2),
    ("maximum", burgh_point2),
    ("last_street", burgh_street),
    ("last_junction", burgh_junction),
    ("street_count", c.c_uint32),
    ("main_part", c.c_uint32),
]
burgh_place_filter_function = c.CFUNCTYPE(c.c_bool, burgh_place, burgh_point2, c.c_void_p)
burgh_nearest_def._fields_ = [
    ("struct_size", c.c_uint32),
    ("part", c.c_uint32),
    ("position", burgh_point2),
    ("max_distance", c.c_double),
    ("filter", burgh_place_filter_function),
    ("context", c.c_void_p),
]
burgh_route._fields_ = [
    ("from", burgh_place),
    ("to", burgh_place),
    ("legs", c.POINTER(c.c_int32)),
    ("leg_count", c.c_uint32),
    ("length", c.c_float),
    ("cost", c.c_uint64),
]
burgh_walker._fields_ = [
    ("goal", burgh_point2),
    ("speed", c.c_float),
    ("radius", c.c_float),
    ("leave", c.c_bool),
    ("reserved", c.c_uint8 * 7),
]
burgh_walker_def._fields_ = [
    ("struct_size", c.c_uint32),
    ("leave", c.c_bool),
    ("reserved", c.c_uint8 * 3),
    ("position", burgh_point2),
    ("goal", burgh_point2),
    ("speed", c.c_float),
    ("radius", c.c_float),
]
burgh_flow_field_def._fields_ = [
    ("struct_size", c.c_uint32),
    ("goal_count", c.c_uint32),
    ("goals", c.POINTER(burgh_point2)),
    ("name", c.c_char_p),
    ("costs", c.POINTER(c.c_float)),
    ("origin", burgh_point2),
    ("columns", c.c_uint32),
    ("rows", c.c_uint32),
    ("cell_size", c.c_float),
    ("radius", c.c_float),
    ("level", c.c_int32),
    ("reserved", c.c_uint32),
]
burgh_flow._fields_ = [
    ("direction", burgh_vector2),
    ("cost", c.c_float),
]
burgh_level._fields_ = [
    ("level", c.c_int32),
]
burgh_wall_def._fields_ = [
    ("struct_size", c.c_uint32),
    ("flags", c.c_uint32),
    ("id", c.c_uint64),
    ("level", c.c_int32),
    ("top", c.c_float),
    ("point_count", c.c_uint32),
    ("reserved", c.c_uint32),
    ("points", c.POINTER(burgh_point2)),
]
burgh_obstacle_def._fields_ = [
    ("struct_size", c.c_uint32),
    ("radius", c.c_float),
    ("id", c.c_uint64),
    ("level", c.c_int32),
    ("top", c.c_float),
    ("centre", burgh_point2),
]
burgh_segment._fields_ = [
    ("from", burgh_point2),
    ("to", burgh_point2),
    ("id", c.c_uint64),
    ("radius", c.c_float),
    ("top", c.c_float),
    ("level", c.c_int32),
    ("reserved", c.c_uint32),
]
burgh_nearby_wall._fields_ = [
    ("from", burgh_vector2),
    ("to", burgh_vector2),
    ("closest", burgh_vector2),
    ("radius", c.c_float),
    ("distance", c.c_float),
]
burgh_slide._fields_ = [
    ("position", burgh_point3),
    ("step", burgh_vector2),
    ("radius", c.c_float),
    ("level", c.c_int32),
]
burgh_ground_def._fields_ = [
    ("struct_size", c.c_uint32),
    ("spacing", c.c_float),
    ("columns", c.c_uint32),
    ("rows", c.c_uint32),
    ("origin", burgh_point2),
    ("heights", c.POINTER(c.c_float)),
]
burgh_ray._fields_ = [
    ("origin", burgh_point3),
    ("direction", burgh_vector3),
    ("length", c.c_float),
    ("level", c.c_int32),
    ("targets", c.c_uint32),
]
burgh_ray_hit._fields_ = [
    ("id", c.c_uint64),
    ("normal", burgh_vector3),
    ("distance", c.c_float),
    ("kind", c.c_uint32),
    ("reserved", c.c_uint32),
]
burgh_body._fields_ = [
    ("radius", c.c_float),
    ("speed", c.c_float),
]
burgh_vectors._fields_ = [
    ("x", c.c_float * 64),
    ("y", c.c_float * 64),
    ("z", c.c_float * 64),
]
burgh_neighbour_rank._fields_ = [
    ("offset", burgh_vectors),
    ("velocity", burgh_vectors),
    ("distance", c.c_float * 64),
    ("radius", c.c_float * 64),
    ("present", c.c_float * 64),
    ("id", c.c_uint32 * 64),
]
burgh_steering._fields_ = [
    ("asset", c.c_uint32),
]
burgh_goal._fields_ = [
    ("position", burgh_point3),
    ("entity", burgh_entity),
]
burgh_waypoint._fields_ = [
    ("x", c.c_float),
    ("y", c.c_float),
    ("z", c.c_float),
    ("radius", c.c_float),
]
burgh_path._fields_ = [
    ("waypoints", burgh_list),
    ("next", c.c_uint32),
    ("flags", c.c_uint32),
]
burgh_parameter._fields_ = [
    ("name", c.c_char_p),
    ("number", c.c_double),
    ("text", c.c_char_p),
    ("item", c.c_uint32),
    ("reserved", c.c_uint32),
]
burgh_steering_part._fields_ = [
    ("role", c.c_int),
    ("parameter_count", c.c_uint32),
    ("parameters", c.POINTER(burgh_parameter)),
    ("kind", c.c_char_p),
    ("name", c.c_char_p),
    ("group", c.c_char_p),
]
burgh_steering_def._fields_ = [
    ("struct_size", c.c_uint32),
    ("part_count", c.c_uint32),
    ("parts", c.POINTER(burgh_steering_part)),
    ("name", c.c_char_p),
]
burgh_override._fields_ = [
    ("part", c.c_char * 64),
    ("parameter", c.c_char * 64),
    ("number", c.c_double),
    ("item", c.c_uint32),
    ("reserved", c.c_uint32),
]
burgh_result_def._fields_ = [
    ("struct_size", c.c_uint32),
    ("channel_count", c.c_uint32),
    ("channels", c.POINTER(c.c_char_p)),
    ("name", c.c_char_p),
]
burgh_velocity_results._fields_ = [
    ("direction", burgh_vectors),
    ("direction_desire", c.c_float * 64),
    ("speed", c.c_float * 64),
    ("speed_desire", c.c_float * 64),
    ("priority", c.c_float * 64),
]
burgh_context_results._fields_ = [
    ("interest", c.c_float * 64 * 16),
    ("danger", c.c_float * 64 * 16),
    ("speed", c.c_float * 64),
]
burgh_weights._fields_ = [
    ("direction", c.c_float * 64),
    ("speed", c.c_float * 64),
]
burgh_batch._fields_ = [
    ("world", c.POINTER(burgh_world)),
    ("parameters", c.c_void_p),
    ("kind", c.POINTER(burgh_kind_def)),
    ("context", c.c_void_p),
    ("count", c.c_uint32),
    ("dimensions", c.c_uint32),
    ("seconds", c.c_float),
    ("result_count", c.c_uint32),
    ("velocity", c.POINTER(burgh_vectors)),
    ("radius", c.POINTER(c.c_float)),
    ("speed", c.POINTER(c.c_float)),
    ("columns", c.c_void_p * 8),
    ("neighbours", c.POINTER(burgh_neighbour_rank)),
    ("rays", c.POINTER(burgh_ray)),
    ("hits", c.POINTER(burgh_ray_hit)),
    ("rank_count", c.c_uint32),
    ("ray_count", c.c_uint32),
    ("range", c.c_float),
    ("reserved", c.c_uint32),
    ("result", c.c_void_p),
    ("results", c.POINTER(c.c_void_p)),
    ("weights", c.POINTER(burgh_weights)),
]
burgh_kind_def_function = c.CFUNCTYPE(None, c.POINTER(burgh_batch))
burgh_kind_def_prepare = c.CFUNCTYPE(c.c_int, c.POINTER(burgh_world), c.c_void_p, burgh_system, c.POINTER(burgh_error))
burgh_kind_def._fields_ = [
    ("struct_size", c.c_uint32),
    ("role", c.c_int),
    ("name", c.c_char_p),
    ("description", c.c_char_p),
    ("result", c.c_char_p),
    ("function", burgh_kind_def_function),
    ("prepare", burgh_kind_def_prepare),
    ("context", c.c_void_p),
    ("parameters", burgh_layout),
    ("terms", burgh_term * 8),
    ("flags", c.c_uint32),
    ("reserved", c.c_uint32),
]
burgh_explained_behaviour._fields_ = [
    ("name", c.c_char * 64),
    ("channels", c.c_float * 64),
    ("direction_weight", c.c_float),
    ("speed_weight", c.c_float),
]
burgh_explained_neighbour._fields_ = [
    ("group", c.c_char * 64),
    ("entity", burgh_entity),
    ("offset", burgh_vector3),
    ("distance", c.c_float),
]
burgh_explained_ray._fields_ = [
    ("group", c.c_char * 64),
    ("ray", burgh_ray),
    ("hit", burgh_ray_hit),
]
burgh_explanation._fields_ = [
    ("result", c.POINTER(burgh_result_def)),
    ("behaviours", c.POINTER(burgh_explained_behaviour)),
    ("neighbours", c.POINTER(burgh_explained_neighbour)),
    ("rays", c.POINTER(burgh_explained_ray)),
    ("outcomes", c.POINTER(burgh_value)),
    ("behaviour_count", c.c_uint32),
    ("neighbour_count", c.c_uint32),
    ("ray_count", c.c_uint32),
    ("outcome_count", c.c_uint32),
]
burgh_avoidance._fields_ = [
    ("distance", c.c_float),
    ("time_gap", c.c_float),
    ("horizon", c.c_float),
    ("stalled", c.c_float),
    ("opposed", c.c_float),
    ("model", c.c_uint8),
    ("resting", c.c_bool),
    ("giving_way", c.c_uint8),
    ("reserved", c.c_uint8 * 1),
]
burgh_avoidance_rules._fields_ = [
    ("priority", c.c_uint8),
    ("layer", c.c_uint8),
    ("reserved", c.c_uint8 * 2),
    ("ignores", c.c_uint32),
]
burgh_street_rule._fields_ = [
    ("point", c.c_uint32),
    ("kind", c.c_uint8),
    ("modes", c.c_uint8 * 2),
    ("reserved", c.c_uint8),
    ("to", c.c_uint64),
    ("via", c.c_uint64),
]
burgh_town_street_def._fields_ = [
    ("struct_size", c.c_uint32),
    ("street_class", c.c_int),
    ("id", c.c_uint64),
    ("points", c.POINTER(burgh_point2)),
    ("name", c.c_char_p),
    ("point_count", c.c_uint32),
    ("level", c.c_int32),
    ("width", c.c_float),
    ("flags", c.c_uint32),
    ("way", c.c_uint64),
    ("rules", c.POINTER(burgh_street_rule)),
    ("rule_count", c.c_uint32),
    ("speed_limit", c.c_float),
    ("lanes", c.c_uint8 * 2),
    ("barred", c.c_uint8 * 2),
    ("closed", c.c_uint8),
    ("roundabout", c.c_bool),
    ("joins_at_points", c.c_bool),
    ("no_doors", c.c_bool),
    ("traffic_known", c.c_bool),
    ("reserved", c.c_uint8 * 3),
    ("vehicles_per_day", c.c_float),
    ("lorry_share", c.c_float),
    ("grams_per_km_second", c.c_float),
]
burgh_building_def._fields_ = [
    ("struct_size", c.c_uint32),
    ("use", c.c_int),
    ("id", c.c_uint64),
    ("points", c.POINTER(burgh_point2)),
    ("ring_sizes", c.POINTER(c.c_uint32)),
    ("name", c.c_char_p),
    ("door", c.POINTER(burgh_point2)),
    ("point_count", c.c_uint32),
    ("ring_count", c.c_uint32),
    ("levels", c.c_float),
    ("height", c.c_float),
    ("residents", c.c_uint32),
    ("jobs", c.c_uint32),
    ("pupils", c.c_uint32),
    ("no_walls", c.c_bool),
    ("reserved", c.c_uint8 * 3),
]
burgh_chimney_def._fields_ = [
    ("struct_size", c.c_uint32),
    ("height", c.c_float),
    ("id", c.c_uint64),
    ("position", burgh_point2),
    ("grams_per_second", c.c_double),
    ("name", c.c_char_p),
    ("diameter", c.c_float),
    ("exit_temperature", c.c_float),
    ("exit_velocity", c.c_float),
    ("assumed", c.c_bool),
    ("reserved", c.c_uint8 * 3),
]
burgh_barrier_def._fields_ = [
    ("struct_size", c.c_uint32),
    ("point_count", c.c_uint32),
    ("id", c.c_uint64),
    ("points", c.POINTER(burgh_point2)),
    ("has_gates", c.c_bool),
    ("reserved", c.c_uint8 * 7),
]
burgh_town_origin_def._fields_ = [
    ("struct_size", c.c_uint32),
    ("on_earth", c.c_bool),
    ("reserved", c.c_uint8 * 3),
    ("longitude", c.c_double),
    ("latitude", c.c_double),
    ("name", c.c_char_p),
    ("credit", c.c_char_p),
]
burgh_footfall._fields_ = [
    ("from", burgh_point2),
    ("to", burgh_point2),
    ("trips", c.c_uint32),
    ("level", c.c_int32),
]
burgh_indoor_shares._fields_ = [
    ("home", c.c_double),
    ("shop", c.c_double),
    ("work", c.c_double),
    ("school", c.c_double),
    ("industry", c.c_double),
    ("other", c.c_double),
    ("mixed", c.c_double),
]
burgh_town_air_settings._fields_ = [
    ("struct_size", c.c_uint32),
    ("roads", c.c_bool),
    ("industry", c.c_bool),
    ("chimneys", c.c_bool),
    ("reserved", c.c_uint8),
    ("indoor", burgh_indoor_shares),
]
burgh_exposure._fields_ = [
    ("mean", c.c_double),
    ("hours_above", c.c_double),
    ("hours", c.c_double),
]
burgh_exposure_summary._fields_ = [
    ("struct_size", c.c_uint32),
    ("reserved", c.c_uint32),
    ("mean", c.c_double),
    ("percentile_95", c.c_double),
]
burgh_daily_life_settings._fields_ = [
    ("struct_size", c.c_uint32),
    ("worker_share", c.c_float),
    ("pupil_share", c.c_float),
    ("retired_share", c.c_float),
    ("household_size", c.c_float),
    ("floor_area", c.c_float),
    ("pet_share", c.c_float),
    ("work_start", c.c_float),
    ("work_hours", c.c_float),
    ("school_start", c.c_float),
    ("school_hours", c.c_float),
    ("start_spread", c.c_float),
    ("errand_share", c.c_float),
    ("errand_hours", c.c_float),
    ("commute_metres", c.c_float),
    ("walking_speed", c.c_float),
    ("clean_way_share", c.c_float),
    ("moves_per_year", c.c_float),
    ("resident_area", c.c_float),
    ("job_area", c.c_float),
    ("pupil_area", c.c_float),
    ("movement", c.c_int),
]
burgh_district._fields_ = [
    ("points", c.POINTER(burgh_point2)),
    ("ring_sizes", c.POINTER(c.c_uint32)),
    ("point_count", c.c_uint32),
    ("ring_count", c.c_uint32),
    ("residents", c.c_uint32),
    ("reserved", c.c_uint32),
]
burgh_population_def._fields_ = [
    ("struct_size", c.c_uint32),
    ("residents", c.c_uint32),
    ("districts", c.POINTER(burgh_district)),
    ("district_count", c.c_uint32),
    ("reserved", c.c_uint32),
]
burgh_household_def._fields_ = [
    ("struct_size", c.c_uint32),
    ("resident_count", c.c_uint32),
    ("id", c.c_uint64),
    ("home", c.c_uint64),
    ("pets", c.POINTER(c.c_char_p)),
    ("pet_count", c.c_uint32),
    ("reserved", c.c_uint32),
]
burgh_household_pet_data._fields_ = [
    ("type", c.c_char * 32),
    ("weight", c.c_float),
    ("habit", c.c_uint32),
]
burgh_animal_data._fields_ = [
    ("radius", c.c_float),
    ("pace", c.c_float),
]
burgh_pet_data._fields_ = [
    ("type", c.c_char * 32),
    ("weight", c.c_float),
]
burgh_object_data._fields_ = [
    ("archetype", c.c_char * 64),
]
burgh_trip_source._fields_ = [
    ("building", burgh_entity),
    ("delay", c.c_uint32),
]
burgh_reset_trip._fields_ = [
    ("creature", burgh_entity),
    ("source", burgh_entity),
    ("target", burgh_entity),
    ("delay", c.c_uint32),
]
burgh_trip_event._fields_ = [
    ("record", burgh_entity),
    ("creature", burgh_entity),
    ("building", burgh_entity),
    ("outcome", c.c_uint32),
]
burgh_trip_leg._fields_ = [
    ("target", burgh_entity),
    ("stay", c.c_float),
    ("flags", c.c_uint32),
    ("reserved", c.c_uint64),
]
burgh_focus_circle._fields_ = [
    ("centre", burgh_point2),
    ("radius", c.c_double),
]
burgh_inhabitant._fields_ = [
    ("record", burgh_entity),
    ("home", burgh_entity),
    ("building", burgh_entity),
    ("creature", burgh_entity),
    ("household_id", c.c_uint64),
    ("home_id", c.c_uint64),
    ("position", burgh_point2),
    ("occupation", c.c_int),
    ("member", c.c_uint32),
]
burgh_resident_settings._fields_ = [
    ("struct_size", c.c_uint32),
    ("occupation", c.c_int),
    ("household", c.c_uint64),
    ("home", burgh_entity),
    ("workplace", burgh_entity),
    ("school", burgh_entity),
    ("routine", c.c_char * 64),
    ("taken_over", c.c_bool),
    ("reserved", c.c_uint8 * 7),
]
burgh_activity._fields_ = [
    ("place", c.c_uint32),
    ("days", c.c_uint32),
    ("start", c.c_float),
    ("hours", c.c_float),
    ("spread", c.c_float),
    ("chance", c.c_float),
    ("reserved", c.c_uint32 * 2),
]
burgh_routine_def._fields_ = [
    ("struct_size", c.c_uint32),
    ("activity_count", c.c_uint32),
    ("activities", c.POINTER(burgh_activity)),
    ("name", c.c_char_p),
    ("occupations", c.c_uint32),
    ("share", c.c_float),
]
burgh_town_event._fields_ = [
    ("entity", burgh_entity),
    ("from", burgh_entity),
    ("to", burgh_entity),
    ("id", c.c_uint64),
    ("thing", c.c_uint32),
    ("change", c.c_uint32),
]
burgh_town_summary._fields_ = [
    ("struct_size", c.c_uint32),
    ("buildings", c.c_uint32),
    ("parks", c.c_uint32),
    ("streets", c.c_uint32),
    ("chimneys", c.c_uint32),
    ("unreachable_buildings", c.c_uint32),
    ("households", c.c_uint32),
    ("residents", c.c_uint32),
    ("pets", c.c_uint32),
    ("residents_walking", c.c_uint32),
    ("minimum", burgh_point2),
    ("maximum", burgh_point2),
    ("street_metres", c.c_double),
    ("hour", c.c_double),
    ("creatures_spawned", c.c_uint64),
    ("trips_started", c.c_uint64),
    ("trips_finished", c.c_uint64),
    ("trips_under_way", c.c_uint64),
    ("trips_unreachable", c.c_uint64),
    ("trips_abandoned", c.c_uint64),
    ("trips_stuck", c.c_uint64),
    ("without_work", c.c_uint32),
    ("without_school", c.c_uint32),
]
burgh_generator_settings._fields_ = [
    ("struct_size", c.c_uint32),
    ("residents", c.c_uint32),
    ("seed", c.c_uint32),
    ("floor_area", c.c_float),
    ("block_size", c.c_float),
    ("curvature", c.c_float),
    ("park_share", c.c_float),
    ("industry_share", c.c_float),
    ("industry_bearing", c.c_float),
    ("chimney_height", c.c_float),
    ("chimney_grams_per_second", c.c_float),
]
burgh_emission_table._fields_ = [
    ("car", c.c_float * 8),
    ("van", c.c_float * 8),
    ("lorry", c.c_float * 8),
    ("bus", c.c_float * 8),
]
burgh_traffic_settings._fields_ = [
    ("struct_size", c.c_uint32),
    ("headway", c.c_float),
    ("signal_cycle", c.c_float),
    ("through_share", c.c_float),
    ("drives_on_left", c.c_bool),
    ("reserved", c.c_uint8 * 3),
    ("emissions", burgh_emission_table),
]
burgh_turn_ban._fields_ = [
    ("roads", c.c_uint64 * 6),
    ("count", c.c_uint32),
    ("exempt", c.c_uint32),
]
burgh_traffic_road_def._fields_ = [
    ("struct_size", c.c_uint32),
    ("flags", c.c_uint32),
    ("id", c.c_uint64),
    ("from", c.c_uint64),
    ("to", c.c_uint64),
    ("street", c.c_uint64),
    ("points", c.POINTER(burgh_point2)),
    ("bans", c.POINTER(burgh_turn_ban)),
    ("point_count", c.c_uint32),
    ("ban_count", c.c_uint32),
    ("lanes", c.c_uint32),
    ("priority", c.c_uint32),
    ("barred", c.c_uint32),
    ("closed", c.c_uint32),
    ("speed_limit", c.c_float),
    ("inflow", c.c_float),
    ("outflow", c.c_float),
    ("lorry_share", c.c_float),
    ("level", c.c_int32),
    ("reserved", c.c_uint32),
]
burgh_traffic_road_summary._fields_ = [
    ("struct_size", c.c_uint32),
    ("present", c.c_uint32),
    ("vehicles", c.c_uint64),
    ("bicycles", c.c_uint64),
    ("metres", c.c_double),
    ("seconds", c.c_double),
    ("grams", c.c_double),
    ("length", c.c_double),
]
burgh_vehicle._fields_ = [
    ("kind", c.c_uint32),
    ("trip", c.c_uint32),
]
burgh_vehicle_trip_def._fields_ = [
    ("struct_size", c.c_uint32),
    ("kind", c.c_int),
    ("vehicle", burgh_entity),
    ("rider", burgh_entity),
    ("from", burgh_point2),
    ("to", burgh_point2),
    ("from_road", c.c_uint64),
    ("to_road", c.c_uint64),
    ("delay", c.c_double),
    ("route", c.POINTER(c.c_uint64)),
    ("route_count", c.c_uint32),
    ("reserved", c.c_uint32),
]
burgh_vehicle_event._fields_ = [
    ("vehicle", burgh_entity),
    ("rider", burgh_entity),
    ("place", burgh_point2),
    ("outcome", c.c_uint32),
    ("seconds", c.c_float),
]
burgh_bus_line_def._fields_ = [
    ("struct_size", c.c_uint32),
    ("stop_count", c.c_uint32),
    ("id", c.c_uint64),
    ("stops", c.POINTER(burgh_point2)),
    ("headway", c.c_float),
    ("seats", c.c_uint32),
    ("first_hour", c.c_float),
    ("last_hour", c.c_float),
]
burgh_traffic_summary._fields_ = [
    ("struct_size", c.c_uint32),
    ("under_way", c.c_uint32),
    ("sent", c.c_uint64),
    ("arrived", c.c_uint64),
    ("no_route", c.c_uint64),
    ("stuck", c.c_uint64),
    ("turned_away", c.c_uint64),
    ("vehicle_km", c.c_double),
    ("grams", c.c_double),
]
burgh_town_traffic_settings._fields_ = [
    ("struct_size", c.c_uint32),
    ("car_share", c.c_float),
    ("bicycle_share", c.c_float),
    ("walking_distance", c.c_float),
    ("cycling_distance", c.c_float),
    ("outside_scale", c.c_float),
]
burgh_travel_summary._fields_ = [
    ("struct_size", c.c_uint32),
    ("reserved", c.c_uint32),
    ("trips", c.c_uint64 * 4),
    ("hours", c.c_double * 4),
    ("exposure", c.c_double * 4),
]
burgh_json._fields_ = [
    ("name", c.c_char_p),
    ("text", c.c_char_p),
    ("size", c.c_size_t),
]
burgh_geographic._fields_ = [
    ("longitude", c.c_double),
    ("latitude", c.c_double),
]
burgh_map_def._fields_ = [
    ("struct_size", c.c_uint32),
    ("reserved", c.c_uint32),
    ("bbox", c.c_double * 4),
]
burgh_map_info._fields_ = [
    ("origin", burgh_geographic),
    ("width", c.c_double),
    ("height", c.c_double),
    ("street_metres", c.c_double),
    ("buildings", c.c_uint32),
    ("homes", c.c_uint32),
    ("streets", c.c_uint32),
    ("parks", c.c_uint32),
    ("chimneys", c.c_uint32),
    ("incomplete_buildings", c.c_uint32),
]
burgh_wind_file_def._fields_ = [
    ("struct_size", c.c_uint32),
    ("header_line", c.c_uint32),
    ("separator", c.c_int),
    ("decimal", c.c_int),
    ("date_order", c.c_int),
    ("unit", c.c_int),
    ("time_unit", c.c_int),
    ("reserved", c.c_uint32),
    ("time_shift", c.c_double),
    ("height", c.c_double),
    ("time_column", c.c_char * 64),
    ("speed_column", c.c_char * 64),
    ("direction_column", c.c_char * 64),
    ("u_column", c.c_char * 64),
    ("v_column", c.c_char * 64),
    ("missing", c.c_char * 64),
    ("start", c.c_char * 32),
    ("rows", c.c_char * 256),
    ("temperature_column", c.c_char * 64),
    ("cloud_column", c.c_char * 64),
    ("radiation_column", c.c_char * 64),
    ("friction_velocity_column", c.c_char * 64),
    ("obukhov_length_column", c.c_char * 64),
    ("convective_velocity_column", c.c_char * 64),
    ("mixing_height_column", c.c_char * 64),
    ("temperature_unit", c.c_int),
    ("cloud_unit", c.c_int),
    ("utc_shift", c.c_double),
    ("derive_stability", c.c_bool),
    ("reserved_2", c.c_uint8 * 7),
]
burgh_wind_file_info._fields_ = [
    ("records", c.c_uint32),
    ("missing", c.c_uint32),
    ("calms", c.c_uint32),
    ("days", c.c_uint32),
    ("mean_speed", c.c_double),
    ("mean_from", c.c_double),
    ("format", c.c_char * 32),
    ("first", c.c_char * 32),
    ("last", c.c_char * 32),
    ("choices", c.c_char * 1024),
    ("time_shift", c.c_double),
    ("height", c.c_double),
    ("variable", c.c_uint32),
    ("reserved", c.c_uint32),
]
burgh_source_file_def._fields_ = [
    ("struct_size", c.c_uint32),
    ("coordinates", c.c_int),
    ("decimal", c.c_int),
    ("reserved", c.c_uint32),
    ("rate_column", c.c_char * 64),
    ("layer", c.c_char * 64),
    ("crs", c.c_char * 256),
    ("table", c.c_char * 64),
    ("rows", c.c_char * 256),
]
burgh_population_file_def._fields_ = [
    ("struct_size", c.c_uint32),
    ("coordinates", c.c_int),
    ("property", c.c_char * 64),
    ("residents", c.c_uint32),
    ("reserved", c.c_uint32),
    ("crs", c.c_char * 256),
    ("table", c.c_char * 64),
    ("rows", c.c_char * 256),
    ("decimal", c.c_int),
    ("x_column", c.c_char * 64),
    ("y_column", c.c_char * 64),
    ("by_area", c.c_bool),
    ("reserved_2", c.c_uint8 * 3),
]
burgh_run_def._fields_ = [
    ("struct_size", c.c_uint32),
    ("warning_count", c.c_uint32),
    ("warnings", c.POINTER(c.c_char_p)),
    ("scenario", c.POINTER(burgh_scenario)),
    ("loaded", c.c_char_p),
    ("first_tick", c.c_uint64),
    ("wall_seconds", c.c_double),
]
burgh_observer_def._fields_ = [
    ("struct_size", c.c_uint32),
    ("frames", c.c_uint32),
    ("ticks", c.c_uint64),
    ("trace", c.c_char_p),
    ("animation", c.c_char_p),
    ("title", c.c_char_p),
    ("width", c.c_uint32),
    ("reserved", c.c_uint32),
]
burgh_outputs_def._fields_ = [
    ("struct_size", c.c_uint32),
    ("width", c.c_uint32),
    ("title", c.c_char_p),
    ("summary", c.c_char_p),
    ("observer", c.POINTER(burgh_observer)),
    ("flags", c.c_uint32),
    ("reserved", c.c_uint32),
]
burgh_world_run_def_progress = c.CFUNCTYPE(c.c_bool, c.c_void_p, c.c_double)
burgh_world_run_def_message_at = c.CFUNCTYPE(c.c_void_p, c.c_void_p, c.c_uint32)
burgh_world_run_def._fields_ = [
    ("struct_size", c.c_uint32),
    ("flags", c.c_uint32),
    ("ticks", c.c_uint64),
    ("scenario", c.POINTER(burgh_scenario)),
    ("loaded", c.c_char_p),
    ("folder", c.c_char_p),
    ("save", c.c_char_p),
    ("trace", c.c_char_p),
    ("animation", c.c_char_p),
    ("progress", burgh_world_run_def_progress),
    ("message_at", burgh_world_run_def_message_at),
    ("context", c.c_void_p),
]
burgh_sweep_def_progress = c.CFUNCTYPE(c.c_bool, c.c_void_p, c.c_double)
burgh_sweep_def._fields_ = [
    ("struct_size", c.c_uint32),
    ("flags", c.c_uint32),
    ("scenario", c.POINTER(burgh_scenario)),
    ("folder", c.c_char_p),
    ("cases", c.c_char_p),
    ("varied", c.POINTER(c.c_char_p)),
    ("varied_count", c.c_uint32),
    ("seed_count", c.c_uint32),
    ("day_count", c.c_uint32),
    ("thread_count", c.c_uint32),
    ("baseline", c.c_char_p),
    ("compared", c.c_char_p),
    ("progress", burgh_sweep_def_progress),
    ("context", c.c_void_p),
    ("log", burgh_log),
]
burgh_studio_def_should_stop = c.CFUNCTYPE(c.c_bool, c.c_void_p)
burgh_studio_def_message_at = c.CFUNCTYPE(c.c_void_p, c.c_void_p, c.c_uint32)
burgh_studio_def._fields_ = [
    ("struct_size", c.c_uint32),
    ("flags", c.c_uint32),
    ("port", c.c_uint32),
    ("reserved", c.c_uint32),
    ("speed", c.c_double),
    ("hurry_until", c.c_uint64),
    ("pause_at", c.c_uint64),
    ("address", c.c_char_p),
    ("token", c.c_char_p),
    ("folder", c.c_char_p),
    ("title", c.c_char_p),
    ("scenario", c.POINTER(burgh_scenario)),
    ("should_stop", burgh_studio_def_should_stop),
    ("context", c.c_void_p),
    ("message_at", burgh_studio_def_message_at),
]
burgh_compare_function = c.CFUNCTYPE(c.c_int, c.c_void_p, c.c_void_p, c.c_void_p)
burgh_span_function = c.CFUNCTYPE(None, c.POINTER(burgh_span), c.c_void_p)
burgh_write_function = c.CFUNCTYPE(c.c_int, c.c_void_p, c.c_size_t, c.c_void_p, c.POINTER(burgh_error))
burgh_save_part_function = c.CFUNCTYPE(None, c.POINTER(burgh_save_part), c.c_void_p)
burgh_street_factor_function = c.CFUNCTYPE(c.c_float, burgh_street, c.c_void_p)
burgh_ray_function = c.CFUNCTYPE(None, c.POINTER(burgh_ray), c.c_uint32, c.POINTER(burgh_ray_hit), c.c_void_p)
burgh_inhabitant_function = c.CFUNCTYPE(None, c.POINTER(burgh_inhabitant), c.c_void_p)
burgh_town_edit_function = c.CFUNCTYPE(c.c_int, c.POINTER(burgh_world), burgh_entity, c.c_void_p, c.c_void_p, c.POINTER(burgh_error))
burgh_version = bind("burgh_version", c.c_char_p)
burgh_status_name = bind("burgh_status_name", c.c_char_p, c.c_int)
burgh_error_format = bind("burgh_error_format", None, c.POINTER(burgh_error), c.c_char_p)
burgh_allocate = bind("burgh_allocate", c.c_void_p, c.POINTER(burgh_allocator), c.c_size_t, c.c_size_t)
burgh_release = bind("burgh_release", None, c.POINTER(burgh_allocator), c.c_void_p)
burgh_sine = bind("burgh_sine", c.c_double, c.c_double)
burgh_cosine = bind("burgh_cosine", c.c_double, c.c_double)
burgh_arctangent = bind("burgh_arctangent", c.c_double, c.c_double, c.c_double)
burgh_exponential = bind("burgh_exponential", c.c_double, c.c_double)
burgh_logarithm = bind("burgh_logarithm", c.c_double, c.c_double)
burgh_sort = bind("burgh_sort", None, c.c_void_p, c.c_size_t, c.c_size_t, burgh_compare_function, c.c_void_p)
burgh_hash_bytes = bind("burgh_hash_bytes", c.c_uint64, c.c_void_p, c.c_size_t, c.c_uint64)
burgh_hash_text = bind("burgh_hash_text", c.c_uint64, c.c_char_p)
burgh_random_stream = bind("burgh_random_stream", burgh_random, c.c_uint64, c.c_uint64, c.c_uint64)
burgh_random_bits = bind("burgh_random_bits", c.c_uint64, c.POINTER(burgh_random))
burgh_random_unit = bind("burgh_random_unit", c.c_double, c.POINTER(burgh_random))
burgh_random_below = bind("burgh_random_below", c.c_uint32, c.POINTER(burgh_random), c.c_uint32)
burgh_random_normal = bind("burgh_random_normal", c.c_double, c.POINTER(burgh_random))
burgh_simd_name = bind("burgh_simd_name", c.c_char_p, c.c_int)
burgh_simd_choose = bind_checked("burgh_simd_choose", c.c_int, c.POINTER(c.c_int))
burgh_processor_count = bind("burgh_processor_count", c.c_uint32)
burgh_clock_nanoseconds = bind("burgh_clock_nanoseconds", c.c_uint64)
burgh_world_create = bind_checked("burgh_world_create", c.POINTER(burgh_world_def), c.POINTER(c.POINTER(burgh_world)))
burgh_world_destroy = bind("burgh_world_destroy", None, c.POINTER(burgh_world))
burgh_world_step = bind_checked("burgh_world_step", c.POINTER(burgh_world), c.c_uint64)
burgh_world_advance = bind_checked("burgh_world_advance", c.POINTER(burgh_world), c.POINTER(burgh_driver), c.c_double)
burgh_world_tick = bind("burgh_world_tick", c.c_uint64, c.POINTER(burgh_world))
burgh_world_tick_seconds = bind("burgh_world_tick_seconds", c.c_double, c.POINTER(burgh_world))
burgh_world_seed = bind("burgh_world_seed", c.c_uint64, c.POINTER(burgh_world))
burgh_world_reseed = bind_checked("burgh_world_reseed", c.POINTER(burgh_world), c.c_uint64)
burgh_world_thread_count = bind("burgh_world_thread_count", c.c_uint32, c.POINTER(burgh_world))
burgh_world_simd = bind("burgh_world_simd", c.c_int, c.POINTER(burgh_world))
burgh_world_allocator = bind("burgh_world_allocator", c.POINTER(burgh_allocator), c.POINTER(burgh_world))
burgh_world_entity_count = bind("burgh_world_entity_count", c.c_uint32, c.POINTER(burgh_world))
burgh_world_require_idle = bind_checked("burgh_world_require_idle", c.POINTER(burgh_world), c.c_char_p)
burgh_world_notice = bind("burgh_world_notice", None, c.POINTER(burgh_world), c.c_char_p)
burgh_world_hash = bind("burgh_world_hash", c.c_uint64, c.POINTER(burgh_world))
burgh_field_item_size = bind("burgh_field_item_size", c.c_uint32, c.POINTER(burgh_field))
burgh_field_items = bind("burgh_field_items", c.c_void_p, c.POINTER(burgh_field), c.c_void_p, c.POINTER(c.c_uint32))
burgh_field_get_number = bind("burgh_field_get_number", c.c_double, c.POINTER(burgh_field), c.c_void_p)
burgh_field_set_number = bind_checked("burgh_field_set_number", c.POINTER(burgh_field), c.c_void_p, c.c_double)
burgh_layout_find = bind("burgh_layout_find", c.POINTER(burgh_field), c.POINTER(burgh_layout), c.c_char_p)
burgh_layout_check = bind_checked("burgh_layout_check", c.POINTER(burgh_layout), c.c_void_p)
burgh_list_resize = bind_checked("burgh_list_resize", c.POINTER(burgh_world), c.POINTER(burgh_list), c.c_size_t, c.c_uint32)
burgh_component_register = bind_checked("burgh_component_register", c.POINTER(burgh_world), c.POINTER(burgh_component_def), c.POINTER(burgh_component))
burgh_component_find = bind("burgh_component_find", burgh_component, c.POINTER(burgh_world), c.c_char_p)
burgh_component_describe = bind("burgh_component_describe", c.POINTER(burgh_component_def), c.POINTER(burgh_world), burgh_component)
burgh_entity_create = bind_checked("burgh_entity_create", c.POINTER(burgh_world), burgh_entity, c.POINTER(burgh_value), c.c_uint32, c.POINTER(burgh_entity))
burgh_entity_create_many = bind_checked("burgh_entity_create_many", c.POINTER(burgh_world), burgh_entity, c.POINTER(burgh_value), c.c_uint32, c.c_uint32, c.POINTER(burgh_entity))
burgh_entity_destroy = bind_checked("burgh_entity_destroy", c.POINTER(burgh_world), burgh_entity)
burgh_entity_destroy_many = bind_checked("burgh_entity_destroy_many", c.POINTER(burgh_world), c.POINTER(burgh_entity), c.c_uint32)
burgh_entity_set = bind_checked("burgh_entity_set", c.POINTER(burgh_world), burgh_entity, burgh_component, c.c_void_p)
burgh_entity_remove = bind_checked("burgh_entity_remove", c.POINTER(burgh_world), burgh_entity, burgh_component)
burgh_entity_switch = bind_checked("burgh_entity_switch", c.POINTER(burgh_world), burgh_entity, burgh_component, c.c_bool)
burgh_entity_alive = bind("burgh_entity_alive", c.c_bool, c.POINTER(burgh_world), burgh_entity)
burgh_entity_has = bind("burgh_entity_has", c.c_bool, c.POINTER(burgh_world), burgh_entity, burgh_component)
burgh_entity_get = bind("burgh_entity_get", c.c_void_p, c.POINTER(burgh_world), burgh_entity, burgh_component)
burgh_entity_get_many = bind_checked("burgh_entity_get_many", c.POINTER(burgh_world), c.POINTER(burgh_entity), c.c_uint32, burgh_component, c.c_void_p)
burgh_entity_components = bind("burgh_entity_components", c.POINTER(burgh_component), c.POINTER(burgh_world), burgh_entity, c.POINTER(c.c_uint32))
burgh_prefab_create = bind_checked("burgh_prefab_create", c.POINTER(burgh_world), c.c_char_p, c.POINTER(burgh_value), c.c_uint32, c.POINTER(burgh_entity))
burgh_prefab_find = bind("burgh_prefab_find", burgh_entity, c.POINTER(burgh_world), c.c_char_p)
burgh_singleton_set = bind_checked("burgh_singleton_set", c.POINTER(burgh_world), burgh_component, c.c_void_p)
burgh_singleton_remove = bind_checked("burgh_singleton_remove", c.POINTER(burgh_world), burgh_component)
burgh_singleton_get = bind("burgh_singleton_get", c.c_void_p, c.POINTER(burgh_world), burgh_component)
burgh_resource_register = bind_checked("burgh_resource_register", c.POINTER(burgh_world), c.POINTER(burgh_resource_def), c.POINTER(burgh_resource))
burgh_resource_find = bind("burgh_resource_find", burgh_resource, c.POINTER(burgh_world), c.c_char_p)
burgh_resource_describe = bind("burgh_resource_describe", c.POINTER(burgh_resource_def), c.POINTER(burgh_world), burgh_resource)
burgh_resource_get = bind("burgh_resource_get", c.c_void_p, c.POINTER(burgh_world), burgh_resource)
burgh_resource_edit = bind("burgh_resource_edit", c.c_void_p, c.POINTER(burgh_world), burgh_resource)
burgh_resource_lock = bind("burgh_resource_lock", c.c_void_p, c.POINTER(burgh_world), burgh_resource)
burgh_resource_unlock = bind("burgh_resource_unlock", None, c.POINTER(burgh_world), burgh_resource)
burgh_counter_register = bind_checked("burgh_counter_register", c.POINTER(burgh_world), c.c_char_p, c.POINTER(burgh_counter))
burgh_counter_find = bind("burgh_counter_find", burgh_counter, c.POINTER(burgh_world), c.c_char_p)
burgh_counter_name = bind("burgh_counter_name", c.c_char_p, c.POINTER(burgh_world), burgh_counter)
burgh_counter_add = bind("burgh_counter_add", None, c.POINTER(burgh_world), burgh_counter, c.c_uint64)
burgh_counter_get = bind("burgh_counter_get", c.c_uint64, c.POINTER(burgh_world), burgh_counter)
burgh_query_register = bind_checked("burgh_query_register", c.POINTER(burgh_world), c.POINTER(burgh_term), c.c_uint32, c.POINTER(burgh_query))
burgh_query_count = bind("burgh_query_count", c.c_uint32, c.POINTER(burgh_world), burgh_query)
burgh_query_each = bind_checked("burgh_query_each", c.POINTER(burgh_world), burgh_query, burgh_job_function, c.c_void_p)
burgh_system_register = bind_checked("burgh_system_register", c.POINTER(burgh_world), c.POINTER(burgh_system_def), c.POINTER(burgh_system))
burgh_system_find = bind("burgh_system_find", burgh_system, c.POINTER(burgh_world), c.c_char_p)
burgh_system_declare = bind_checked("burgh_system_declare", c.POINTER(burgh_world), burgh_system, burgh_term)
burgh_system_schedule = bind_checked("burgh_system_schedule", c.POINTER(burgh_world), burgh_system, c.c_uint32, c.c_uint32)
burgh_barrier_register = bind_checked("burgh_barrier_register", c.POINTER(burgh_world), c.c_char_p, c.c_int32)
burgh_job_world = bind("burgh_job_world", c.POINTER(burgh_world), c.POINTER(burgh_job))
burgh_job_count = bind("burgh_job_count", c.c_uint32, c.POINTER(burgh_job))
burgh_job_first = bind("burgh_job_first", c.c_uint32, c.POINTER(burgh_job))
burgh_job_thread = bind("burgh_job_thread", c.c_uint32, c.POINTER(burgh_job))
burgh_job_entity = bind("burgh_job_entity", burgh_entity, c.POINTER(burgh_job), c.c_uint32)
burgh_job_entities = bind("burgh_job_entities", None, c.POINTER(burgh_job), c.POINTER(burgh_entity))
burgh_job_turn = bind("burgh_job_turn", c.POINTER(c.c_uint32), c.POINTER(burgh_job), c.c_uint32, c.POINTER(c.c_uint32))
burgh_job_read = bind("burgh_job_read", c.c_void_p, c.POINTER(burgh_job), burgh_component)
burgh_job_write = bind("burgh_job_write", c.c_void_p, c.POINTER(burgh_job), burgh_component)
burgh_job_write_entity = bind("burgh_job_write_entity", c.c_void_p, c.POINTER(burgh_job), burgh_entity, burgh_component)
burgh_job_write_singleton = bind("burgh_job_write_singleton", c.c_void_p, c.POINTER(burgh_job), burgh_component)
burgh_job_scratch = bind("burgh_job_scratch", c.c_void_p, c.POINTER(burgh_job), c.c_size_t, c.c_size_t)
burgh_job_fail = bind("burgh_job_fail", None, c.POINTER(burgh_job), c.c_int, c.c_char_p)
burgh_job_for = bind("burgh_job_for", None, c.POINTER(burgh_job), c.c_uint32, c.c_uint32, burgh_job_function, c.c_void_p)
burgh_job_each = bind("burgh_job_each", None, c.POINTER(burgh_job), burgh_query, c.c_uint32, burgh_job_function, c.c_void_p)
burgh_job_commands = bind("burgh_job_commands", c.POINTER(burgh_commands), c.POINTER(burgh_job), c.c_uint32)
burgh_commands_create = bind("burgh_commands_create", burgh_entity, c.POINTER(burgh_commands), burgh_entity, c.POINTER(burgh_value), c.c_uint32)
burgh_commands_destroy = bind("burgh_commands_destroy", None, c.POINTER(burgh_commands), burgh_entity)
burgh_commands_set = bind("burgh_commands_set", None, c.POINTER(burgh_commands), burgh_entity, burgh_component, c.c_void_p)
burgh_commands_remove = bind("burgh_commands_remove", None, c.POINTER(burgh_commands), burgh_entity, burgh_component)
burgh_commands_switch = bind("burgh_commands_switch", None, c.POINTER(burgh_commands), burgh_entity, burgh_component, c.c_bool)
burgh_commands_create_many = bind("burgh_commands_create_many", None, c.POINTER(burgh_commands), burgh_entity, c.POINTER(burgh_value), c.c_uint32, c.c_uint32, c.POINTER(burgh_entity))
burgh_commands_set_many = bind("burgh_commands_set_many", None, c.POINTER(burgh_commands), c.POINTER(burgh_entity), c.c_uint32, burgh_component, c.c_void_p)
burgh_commands_remove_many = bind("burgh_commands_remove_many", None, c.POINTER(burgh_commands), c.POINTER(burgh_entity), c.c_uint32, burgh_component)
burgh_events_subscribe = bind_checked("burgh_events_subscribe", c.POINTER(burgh_world), burgh_component)
burgh_events_next = bind("burgh_events_next", c.c_bool, c.POINTER(burgh_world), c.POINTER(burgh_event_copy))
burgh_poses_read = bind_checked("burgh_poses_read", c.POINTER(burgh_world), c.POINTER(burgh_poses_def), c.c_void_p, c.c_uint32, c.POINTER(c.c_uint32))
burgh_timing_at = bind("burgh_timing_at", c.c_bool, c.POINTER(burgh_world), c.c_uint32, c.POINTER(burgh_timing))
burgh_world_trace = bind("burgh_world_trace", None, c.POINTER(burgh_world), burgh_span_function, c.c_void_p)
burgh_world_save = bind_checked("burgh_world_save", c.POINTER(burgh_world), c.c_void_p, c.c_size_t, c.POINTER(c.c_size_t))
burgh_world_save_to = bind_checked("burgh_world_save_to", c.POINTER(burgh_world), burgh_write_function, c.c_void_p)
burgh_world_load = bind_checked("burgh_world_load", c.POINTER(burgh_world), c.c_void_p, c.c_size_t)
burgh_save_summarise = bind_checked("burgh_save_summarise", c.POINTER(burgh_allocator), c.c_void_p, c.c_size_t, burgh_save_part_function, c.c_void_p, c.POINTER(burgh_save_summary))
burgh_world_diff = bind("burgh_world_diff", c.c_bool, c.POINTER(burgh_world), c.POINTER(burgh_world), c.POINTER(burgh_difference))
burgh_snapshot_take = bind_checked("burgh_snapshot_take", c.POINTER(burgh_world), c.POINTER(c.POINTER(burgh_snapshot)))
burgh_snapshot_restore = bind_checked("burgh_snapshot_restore", c.POINTER(burgh_world), c.POINTER(burgh_snapshot))
burgh_snapshot_save_to = bind_checked("burgh_snapshot_save_to", c.POINTER(burgh_snapshot), burgh_write_function, c.c_void_p)
burgh_snapshot_destroy = bind("burgh_snapshot_destroy", None, c.POINTER(burgh_snapshot))
burgh_world_fork = bind_checked("burgh_world_fork", c.POINTER(burgh_world), c.POINTER(burgh_world_def), c.POINTER(c.POINTER(burgh_world)))
burgh_recording_start = bind_checked("burgh_recording_start", c.POINTER(burgh_world), c.c_uint32)
burgh_recording_write = bind_checked("burgh_recording_write", c.POINTER(burgh_world), c.c_void_p, c.c_size_t, c.POINTER(c.c_size_t))
burgh_recording_stop = bind("burgh_recording_stop", None, c.POINTER(burgh_world))
burgh_replay_create = bind_checked("burgh_replay_create", c.POINTER(burgh_world), c.c_void_p, c.c_size_t, c.POINTER(c.POINTER(burgh_replay)))
burgh_replay_step = bind_checked("burgh_replay_step", c.POINTER(burgh_replay), c.c_uint64)
burgh_replay_finished = bind("burgh_replay_finished", c.c_bool, c.POINTER(burgh_replay))
burgh_replay_destroy = bind("burgh_replay_destroy", None, c.POINTER(burgh_replay))
burgh_cell_map_register = bind_checked("burgh_cell_map_register", c.POINTER(burgh_world), c.POINTER(burgh_cell_map_def), c.POINTER(burgh_resource))
burgh_cell_map_configure = bind_checked("burgh_cell_map_configure", c.POINTER(burgh_world), c.POINTER(burgh_cell_map_def))
burgh_cell_map_find = bind_checked("burgh_cell_map_find", c.POINTER(burgh_world), c.c_char_p, c.POINTER(burgh_cell_map))
burgh_cell_map_edit = bind("burgh_cell_map_edit", c.c_void_p, c.POINTER(burgh_world), c.c_char_p)
burgh_cell_map_centre = bind("burgh_cell_map_centre", burgh_point2, c.POINTER(burgh_cell_map), c.c_uint32)
burgh_cell_map_sample = bind("burgh_cell_map_sample", None, c.POINTER(burgh_cell_map), c.c_uint32, c.c_void_p, c.c_size_t, c.c_uint32, c.POINTER(c.c_float), c.POINTER(burgh_vector2))
burgh_air_install = bind_checked("burgh_air_install", c.POINTER(burgh_world))
burgh_air_set_size = bind_checked("burgh_air_set_size", c.POINTER(burgh_world), c.c_double)
burgh_air_size = bind("burgh_air_size", c.c_double, c.POINTER(burgh_world))
burgh_air_set_start_hour = bind_checked("burgh_air_set_start_hour", c.POINTER(burgh_world), c.c_double)
burgh_air_start_hour = bind("burgh_air_start_hour", c.c_double, c.POINTER(burgh_world))
burgh_wind_settings_init = bind("burgh_wind_settings_init", None, c.POINTER(burgh_wind_settings), c.c_size_t)
burgh_wind_settings_layout = bind("burgh_wind_settings_layout", c.POINTER(burgh_layout))
burgh_wind_configure = bind_checked("burgh_wind_configure", c.POINTER(burgh_world), c.POINTER(burgh_wind_settings))
burgh_wind_settings_get = bind("burgh_wind_settings_get", c.c_bool, c.POINTER(burgh_world), c.POINTER(burgh_wind_settings))
burgh_wind_set_record = bind_checked("burgh_wind_set_record", c.POINTER(burgh_world), c.POINTER(burgh_wind_sample), c.c_uint32)
burgh_wind_set_density = bind_checked("burgh_wind_set_density", c.POINTER(burgh_world), c.POINTER(c.c_float))
burgh_wind_velocity = bind("burgh_wind_velocity", burgh_vector2, c.POINTER(burgh_world), c.c_double)
burgh_wind_summarise = bind_checked("burgh_wind_summarise", c.POINTER(burgh_world), c.POINTER(burgh_wind_summary))
burgh_weather_settings_init = bind("burgh_weather_settings_init", None, c.POINTER(burgh_weather_settings), c.c_size_t)
burgh_weather_settings_layout = bind("burgh_weather_settings_layout", c.POINTER(burgh_layout))
burgh_weather_configure = bind_checked("burgh_weather_configure", c.POINTER(burgh_world), c.POINTER(burgh_weather_settings))
burgh_weather_settings_get = bind("burgh_weather_settings_get", c.c_bool, c.POINTER(burgh_world), c.POINTER(burgh_weather_settings))
burgh_weather_sample_init = bind("burgh_weather_sample_init", None, c.POINTER(burgh_weather_sample))
burgh_weather_set_record = bind_checked("burgh_weather_set_record", c.POINTER(burgh_world), c.POINTER(burgh_weather_sample), c.c_uint32)
burgh_weather_summarise = bind_checked("burgh_weather_summarise", c.POINTER(burgh_world), c.c_double, c.POINTER(burgh_weather_summary))
burgh_air_settings_init = bind("burgh_air_settings_init", None, c.POINTER(burgh_air_settings), c.c_size_t)
burgh_air_settings_layout = bind("burgh_air_settings_layout", c.POINTER(burgh_layout))
burgh_air_settings_suit_town = bind("burgh_air_settings_suit_town", None, c.POINTER(burgh_air_settings), c.c_double)
burgh_air_configure = bind_checked("burgh_air_configure", c.POINTER(burgh_world), c.c_uint32, c.POINTER(burgh_air_settings))
burgh_air_settings_get = bind("burgh_air_settings_get", c.c_bool, c.POINTER(burgh_world), c.c_uint32, c.POINTER(burgh_air_settings))
burgh_air_layer_name = bind("burgh_air_layer_name", c.c_char_p, c.POINTER(burgh_world), c.c_uint32)
burgh_air_layer_count = bind("burgh_air_layer_count", c.c_uint32, c.POINTER(burgh_world))
burgh_air_set_background = bind_checked("burgh_air_set_background", c.POINTER(burgh_world), c.c_uint32, c.POINTER(c.c_float), c.c_uint32)
burgh_air_sample_at = bind_checked("burgh_air_sample_at", c.POINTER(burgh_world), c.c_uint32, c.c_void_p, c.c_size_t, c.c_uint32, c.c_double, c.POINTER(c.c_float))
burgh_air_sample = bind_checked("burgh_air_sample", c.POINTER(burgh_world), c.c_uint32, c.c_void_p, c.c_size_t, c.c_uint32, c.POINTER(c.c_float))
burgh_air_set_cells = bind_checked("burgh_air_set_cells", c.POINTER(burgh_world), c.c_uint32, c.POINTER(c.c_int16), c.c_uint32)
burgh_air_summarise = bind_checked("burgh_air_summarise", c.POINTER(burgh_world), c.c_uint32, c.POINTER(burgh_air_summary))
burgh_air_warning = bind("burgh_air_warning", c.c_bool, c.POINTER(burgh_world), c.c_uint32, c.POINTER(burgh_error))
burgh_air_warnings = bind("burgh_air_warnings", c.c_uint32, c.POINTER(burgh_world), c.POINTER(burgh_error), c.c_uint32)
burgh_air_statistics_read = bind_checked("burgh_air_statistics_read", c.POINTER(burgh_world), c.c_uint32, c.c_uint32, c.POINTER(c.c_float), c.POINTER(c.c_float))
burgh_air_statistics_restart = bind_checked("burgh_air_statistics_restart", c.POINTER(burgh_world), c.c_uint32)
burgh_air_source_add = bind_checked("burgh_air_source_add", c.POINTER(burgh_world), c.POINTER(burgh_air_source_def))
burgh_air_source_change = bind_checked("burgh_air_source_change", c.POINTER(burgh_world), c.POINTER(burgh_air_source_def))
burgh_air_source_set_rate = bind_checked("burgh_air_source_set_rate", c.POINTER(burgh_world), c.c_uint64, c.c_double)
burgh_air_source_move = bind_checked("burgh_air_source_move", c.POINTER(burgh_world), c.c_uint64, burgh_point2)
burgh_air_source_remove = bind_checked("burgh_air_source_remove", c.POINTER(burgh_world), c.c_uint64)
burgh_air_source_find = bind("burgh_air_source_find", c.c_bool, c.POINTER(burgh_world), c.c_uint64, c.POINTER(burgh_air_source_def))
burgh_air_source_at = bind("burgh_air_source_at", c.c_bool, c.POINTER(burgh_world), c.c_uint32, c.POINTER(burgh_air_source_def))
burgh_air_group_name = bind("burgh_air_group_name", c.c_char_p, c.POINTER(burgh_world), c.c_uint32)
burgh_air_monitor_add = bind_checked("burgh_air_monitor_add", c.POINTER(burgh_world), c.POINTER(burgh_air_monitor_def))
burgh_air_monitor_remove = bind_checked("burgh_air_monitor_remove", c.POINTER(burgh_world), c.c_uint32)
burgh_air_monitor_at = bind("burgh_air_monitor_at", c.c_bool, c.POINTER(burgh_world), c.c_uint32, c.POINTER(burgh_air_monitor_def))
burgh_air_monitor_read = bind("burgh_air_monitor_read", c.c_uint32, c.POINTER(burgh_world), c.c_uint32, c.POINTER(burgh_air_reading), c.c_uint32)
burgh_air_monitor_summarise = bind_checked("burgh_air_monitor_summarise", c.POINTER(burgh_world), c.c_uint32, c.POINTER(burgh_air_place_summary))
burgh_streets_install = bind_checked("burgh_streets_install", c.POINTER(burgh_world))
burgh_street_add = bind_checked("burgh_street_add", c.POINTER(burgh_world), c.POINTER(burgh_street_def), c.POINTER(burgh_street))
burgh_street_remove = bind_checked("burgh_street_remove", c.POINTER(burgh_world), burgh_street)
burgh_street_set_closed = bind_checked("burgh_street_set_closed", c.POINTER(burgh_world), burgh_street, c.c_bool)
burgh_streets_summarise = bind_checked("burgh_streets_summarise", c.POINTER(burgh_world), c.POINTER(burgh_streets_summary))
burgh_street_describe = bind("burgh_street_describe", c.c_bool, c.POINTER(burgh_world), burgh_street, c.POINTER(burgh_street_info))
burgh_junction_describe = bind("burgh_junction_describe", c.c_bool, c.POINTER(burgh_world), burgh_junction, c.POINTER(burgh_junction_info))
burgh_street_points = bind("burgh_street_points", c.c_uint32, c.POINTER(burgh_world), burgh_street, c.POINTER(burgh_point2), c.c_uint32)
burgh_place_locate = bind("burgh_place_locate", c.c_bool, c.POINTER(burgh_world), burgh_place, c.POINTER(burgh_point2), c.POINTER(burgh_vector2))
burgh_street_part = bind("burgh_street_part", c.c_uint32, c.POINTER(burgh_world), burgh_street)
burgh_street_nearest = bind("burgh_street_nearest", c.c_bool, c.POINTER(burgh_world), c.POINTER(burgh_nearest_def), c.POINTER(burgh_place))
burgh_streets_weigh = bind_checked("burgh_streets_weigh", c.POINTER(burgh_world), c.c_uint32, burgh_street_factor_function, c.c_void_p)
burgh_streets_prepare = bind_checked("burgh_streets_prepare", c.POINTER(burgh_world))
burgh_route_find = bind_checked("burgh_route_find", c.POINTER(burgh_world), c.POINTER(burgh_job), burgh_place, burgh_place, c.c_uint32, c.POINTER(burgh_route))
burgh_route_points = bind("burgh_route_points", c.c_uint32, c.POINTER(burgh_world), c.POINTER(burgh_route), c.c_uint32, c.c_uint32, c.c_float, c.POINTER(burgh_point2), c.c_uint32)
burgh_walker_install = bind_checked("burgh_walker_install", c.POINTER(burgh_world))
burgh_walker_create = bind_checked("burgh_walker_create", c.POINTER(burgh_world), c.POINTER(burgh_walker_def), c.POINTER(burgh_entity))
burgh_flow_fields_install = bind_checked("burgh_flow_fields_install", c.POINTER(burgh_world))
burgh_flow_field_define = bind_checked("burgh_flow_field_define", c.POINTER(burgh_world), c.POINTER(burgh_flow_field_def))
burgh_flow_field_remove = bind_checked("burgh_flow_field_remove", c.POINTER(burgh_world), c.c_char_p)
burgh_flow_field_sample = bind("burgh_flow_field_sample", c.c_bool, c.POINTER(burgh_world), c.c_char_p, burgh_point2, c.POINTER(burgh_flow))
burgh_spatial_install = bind_checked("burgh_spatial_install", c.POINTER(burgh_world))
burgh_wall_add = bind_checked("burgh_wall_add", c.POINTER(burgh_world), c.POINTER(burgh_wall_def))
burgh_obstacle_add = bind_checked("burgh_obstacle_add", c.POINTER(burgh_world), c.POINTER(burgh_obstacle_def))
burgh_wall_remove = bind_checked("burgh_wall_remove", c.POINTER(burgh_world), c.c_uint64)
burgh_walls_get = bind("burgh_walls_get", c.POINTER(burgh_walls), c.POINTER(burgh_world))
burgh_walls_revision = bind("burgh_walls_revision", c.c_uint64, c.POINTER(burgh_walls))
burgh_walls_next = bind("burgh_walls_next", c.c_bool, c.POINTER(burgh_walls), c.POINTER(c.c_uint64), c.POINTER(burgh_segment))
burgh_walls_near = bind("burgh_walls_near", c.c_uint32, c.POINTER(burgh_walls), burgh_point3, c.c_int32, c.c_float, c.POINTER(burgh_nearby_wall), c.c_uint32)
burgh_walls_line_of_sight = bind("burgh_walls_line_of_sight", c.c_bool, c.POINTER(burgh_walls), burgh_point2, burgh_point2, c.c_int32, c.c_float)
burgh_walls_slide = bind("burgh_walls_slide", None, c.POINTER(burgh_walls), c.POINTER(burgh_slide), c.c_uint32)
burgh_ground_set = bind_checked("burgh_ground_set", c.POINTER(burgh_world), c.POINTER(burgh_ground_def))
burgh_ground_get = bind("burgh_ground_get", c.POINTER(burgh_ground), c.POINTER(burgh_world))
burgh_ground_sample = bind("burgh_ground_sample", None, c.POINTER(burgh_ground), c.POINTER(burgh_point3), c.c_uint32, c.POINTER(c.c_float), c.POINTER(burgh_vector3))
burgh_rays_cast = bind("burgh_rays_cast", None, c.POINTER(burgh_walls), c.POINTER(burgh_ground), c.POINTER(burgh_ray), c.c_uint32, c.POINTER(burgh_ray_hit))
burgh_steer_install = bind_checked("burgh_steer_install", c.POINTER(burgh_world))
burgh_steering_define = bind_checked("burgh_steering_define", c.POINTER(burgh_world), c.POINTER(burgh_steering_def))
burgh_steering_at = bind("burgh_steering_at", c.POINTER(burgh_steering_def), c.POINTER(burgh_world), c.c_uint32)
burgh_steering_describe = bind("burgh_steering_describe", c.POINTER(burgh_steering_def), c.POINTER(burgh_world), c.c_uint32)
burgh_steering_id = bind("burgh_steering_id", c.c_uint32, c.c_char_p)
burgh_steering_components = bind("burgh_steering_components", c.POINTER(burgh_component), c.POINTER(burgh_world), c.c_uint32, c.POINTER(c.c_uint32))
burgh_steering_attach = bind_checked("burgh_steering_attach", c.POINTER(burgh_world), burgh_entity, c.c_char_p)
burgh_steering_override = bind_checked("burgh_steering_override", c.POINTER(burgh_world), burgh_entity, c.c_char_p, c.POINTER(burgh_parameter))
burgh_result_register = bind_checked("burgh_result_register", c.POINTER(burgh_world), c.POINTER(burgh_result_def))
burgh_batch_entity = bind("burgh_batch_entity", burgh_entity, c.POINTER(burgh_batch), c.c_uint32)
burgh_batch_neighbour = bind("burgh_batch_neighbour", burgh_entity, c.POINTER(burgh_batch), c.c_uint32)
burgh_batch_headings = bind("burgh_batch_headings", c.POINTER(burgh_vectors), c.POINTER(burgh_batch))
burgh_batch_positions = bind("burgh_batch_positions", c.POINTER(burgh_point3), c.POINTER(burgh_batch))
burgh_batch_offset = bind("burgh_batch_offset", burgh_vector3, c.POINTER(burgh_batch), c.c_uint32, burgh_point3)
burgh_batch_random = bind("burgh_batch_random", burgh_random, c.POINTER(burgh_batch), c.c_uint32, c.c_uint64)
burgh_batch_warn = bind("burgh_batch_warn", None, c.POINTER(burgh_batch), c.c_uint32)
burgh_kind_register = bind_checked("burgh_kind_register", c.POINTER(burgh_world), c.POINTER(burgh_kind_def))
burgh_kind_at = bind("burgh_kind_at", c.POINTER(burgh_kind_def), c.POINTER(burgh_world), c.c_uint32)
burgh_kind_find = bind("burgh_kind_find", c.POINTER(burgh_kind_def), c.POINTER(burgh_world), c.c_int, c.c_char_p)
burgh_kind_compatible = bind("burgh_kind_compatible", c.POINTER(burgh_kind_def), c.POINTER(burgh_world), c.c_char_p, c.c_uint32)
burgh_steering_cast_with = bind_checked("burgh_steering_cast_with", c.POINTER(burgh_world), burgh_ray_function, c.c_void_p)
burgh_steering_explain = bind_checked("burgh_steering_explain", c.POINTER(burgh_world), burgh_entity, c.POINTER(c.POINTER(burgh_explanation)))
burgh_explanation_destroy = bind("burgh_explanation_destroy", None, c.POINTER(burgh_explanation))
burgh_avoidance_install = bind_checked("burgh_avoidance_install", c.POINTER(burgh_world))
burgh_town_street_add = bind_checked("burgh_town_street_add", c.POINTER(burgh_world), c.POINTER(burgh_town_street_def))
burgh_town_street_change = bind_checked("burgh_town_street_change", c.POINTER(burgh_world), c.POINTER(burgh_town_street_def))
burgh_town_street_set_closed = bind_checked("burgh_town_street_set_closed", c.POINTER(burgh_world), c.c_uint64, c.c_uint32)
burgh_town_street_remove = bind_checked("burgh_town_street_remove", c.POINTER(burgh_world), c.c_uint64)
burgh_building_add = bind_checked("burgh_building_add", c.POINTER(burgh_world), c.POINTER(burgh_building_def), c.POINTER(burgh_entity))
burgh_building_change = bind_checked("burgh_building_change", c.POINTER(burgh_world), c.POINTER(burgh_building_def))
burgh_building_remove = bind_checked("burgh_building_remove", c.POINTER(burgh_world), c.c_uint64)
burgh_chimney_add = bind_checked("burgh_chimney_add", c.POINTER(burgh_world), c.POINTER(burgh_chimney_def))
burgh_chimney_remove = bind_checked("burgh_chimney_remove", c.POINTER(burgh_world), c.c_uint64)
burgh_barrier_add = bind_checked("burgh_barrier_add", c.POINTER(burgh_world), c.POINTER(burgh_barrier_def))
burgh_barrier_remove = bind_checked("burgh_barrier_remove", c.POINTER(burgh_world), c.c_uint64)
burgh_town_commit = bind_checked("burgh_town_commit", c.POINTER(burgh_world))
burgh_town_set_origin = bind_checked("burgh_town_set_origin", c.POINTER(burgh_world), c.POINTER(burgh_town_origin_def))
burgh_town_get_origin = bind("burgh_town_get_origin", c.c_bool, c.POINTER(burgh_world), c.POINTER(burgh_town_origin_def))
burgh_town_street_at = bind("burgh_town_street_at", c.c_bool, c.POINTER(burgh_world), c.c_uint32, c.POINTER(burgh_town_street_def))
burgh_town_street_find = bind("burgh_town_street_find", c.c_bool, c.POINTER(burgh_world), c.c_uint64, c.POINTER(burgh_town_street_def))
burgh_town_street_pick = bind("burgh_town_street_pick", c.c_bool, c.POINTER(burgh_world), burgh_point2, c.c_double, c.POINTER(c.c_uint64))
burgh_building_at = bind("burgh_building_at", c.c_bool, c.POINTER(burgh_world), c.c_uint32, c.POINTER(burgh_building_def), c.POINTER(burgh_entity))
burgh_building_describe = bind("burgh_building_describe", c.c_bool, c.POINTER(burgh_world), burgh_entity, c.POINTER(burgh_building_def))
burgh_building_find = bind("burgh_building_find", burgh_entity, c.POINTER(burgh_world), c.c_uint64)
burgh_building_pick = bind("burgh_building_pick", burgh_entity, c.POINTER(burgh_world), burgh_point2)
burgh_chimney_at = bind("burgh_chimney_at", c.c_bool, c.POINTER(burgh_world), c.c_uint32, c.POINTER(burgh_chimney_def))
burgh_chimney_find = bind("burgh_chimney_find", c.c_bool, c.POINTER(burgh_world), c.c_uint64, c.POINTER(burgh_chimney_def))
burgh_barrier_at = bind("burgh_barrier_at", c.c_bool, c.POINTER(burgh_world), c.c_uint32, c.POINTER(burgh_barrier_def))
burgh_footfall_at = bind("burgh_footfall_at", c.c_bool, c.POINTER(burgh_world), c.c_uint32, c.POINTER(burgh_footfall))
burgh_town_start_air = bind_checked("burgh_town_start_air", c.POINTER(burgh_world))
burgh_town_air_settings_init = bind("burgh_town_air_settings_init", None, c.POINTER(burgh_town_air_settings), c.c_size_t)
burgh_town_air_settings_layout = bind("burgh_town_air_settings_layout", c.POINTER(burgh_layout))
burgh_town_air_configure = bind_checked("burgh_town_air_configure", c.POINTER(burgh_world), c.POINTER(burgh_town_air_settings))
burgh_town_air_settings_get = bind("burgh_town_air_settings_get", c.c_bool, c.POINTER(burgh_world), c.POINTER(burgh_town_air_settings))
burgh_town_air_warnings = bind("burgh_town_air_warnings", c.c_uint32, c.POINTER(burgh_world), c.POINTER(burgh_error), c.c_uint32)
burgh_building_air_summarise = bind_checked("burgh_building_air_summarise", c.POINTER(burgh_world), burgh_entity, c.c_uint32, c.POINTER(burgh_air_place_summary))
burgh_exposure_get = bind_checked("burgh_exposure_get", c.POINTER(burgh_world), burgh_entity, c.c_uint32, c.POINTER(burgh_exposure))
burgh_exposure_set_threshold = bind_checked("burgh_exposure_set_threshold", c.POINTER(burgh_world), c.c_uint32, c.c_double)
burgh_exposure_threshold = bind("burgh_exposure_threshold", c.c_double, c.POINTER(burgh_world), c.c_uint32)
burgh_exposure_summarise = bind_checked("burgh_exposure_summarise", c.POINTER(burgh_world), c.c_uint32, c.POINTER(burgh_exposure_summary))
burgh_daily_life_settings_init = bind("burgh_daily_life_settings_init", None, c.POINTER(burgh_daily_life_settings), c.c_size_t)
burgh_daily_life_settings_layout = bind("burgh_daily_life_settings_layout", c.POINTER(burgh_layout))
burgh_daily_life_settings_get = bind("burgh_daily_life_settings_get", c.c_bool, c.POINTER(burgh_world), c.POINTER(burgh_daily_life_settings))
burgh_daily_life_configure = bind_checked("burgh_daily_life_configure", c.POINTER(burgh_world), c.POINTER(burgh_daily_life_settings))
burgh_town_populate = bind_checked("burgh_town_populate", c.POINTER(burgh_world), c.POINTER(burgh_population_def))
burgh_household_add = bind_checked("burgh_household_add", c.POINTER(burgh_world), c.POINTER(burgh_household_def), c.POINTER(burgh_entity))
burgh_household_remove = bind_checked("burgh_household_remove", c.POINTER(burgh_world), c.c_uint64)
burgh_household_move = bind_checked("burgh_household_move", c.POINTER(burgh_world), c.c_uint64, c.c_uint64)
burgh_town_start_at = bind_checked("burgh_town_start_at", c.POINTER(burgh_world), c.c_double)
burgh_town_hour = bind("burgh_town_hour", c.c_double, c.POINTER(burgh_world))
burgh_trip_request = bind_checked("burgh_trip_request", c.POINTER(burgh_world), burgh_entity, burgh_entity)
burgh_trip_plan = bind_checked("burgh_trip_plan", c.POINTER(burgh_world), burgh_entity, c.POINTER(burgh_trip_leg), c.c_uint32)
burgh_trip_pause = bind_checked("burgh_trip_pause", c.POINTER(burgh_world), burgh_entity, c.c_float)
burgh_town_set_focus = bind_checked("burgh_town_set_focus", c.POINTER(burgh_world), c.POINTER(burgh_focus_circle), c.c_uint32)
burgh_town_focus = bind("burgh_town_focus", c.c_uint32, c.POINTER(burgh_world), c.POINTER(burgh_focus_circle), c.c_uint32)
burgh_trip_set_path = bind_checked("burgh_trip_set_path", c.POINTER(burgh_world), burgh_entity, c.POINTER(burgh_point2), c.c_uint32)
burgh_trip_end = bind_checked("burgh_trip_end", c.POINTER(burgh_world), burgh_entity, c.c_int)
burgh_building_households = bind("burgh_building_households", c.c_uint32, c.POINTER(burgh_world), c.c_uint64, c.POINTER(c.c_uint64), c.c_uint32)
burgh_inhabitants_each = bind_checked("burgh_inhabitants_each", c.POINTER(burgh_world), burgh_inhabitant_function, c.c_void_p)
burgh_resident_settings_get = bind("burgh_resident_settings_get", c.c_bool, c.POINTER(burgh_world), burgh_entity, c.POINTER(burgh_resident_settings))
burgh_resident_configure = bind_checked("burgh_resident_configure", c.POINTER(burgh_world), burgh_entity, c.POINTER(burgh_resident_settings))
burgh_household_member_add = bind_checked("burgh_household_member_add", c.POINTER(burgh_world), c.c_uint64, c.c_char_p, c.POINTER(burgh_entity))
burgh_household_member_remove = bind_checked("burgh_household_member_remove", c.POINTER(burgh_world), burgh_entity)
burgh_household_members = bind("burgh_household_members", c.c_uint32, c.POINTER(burgh_world), c.c_uint64, c.POINTER(burgh_entity), c.c_uint32)
burgh_building_people = bind("burgh_building_people", c.c_uint32, c.POINTER(burgh_world), burgh_entity, c.c_int, c.POINTER(burgh_entity), c.c_uint32)
burgh_building_limit = bind("burgh_building_limit", c.c_uint32, c.POINTER(burgh_world), burgh_entity, c.c_int)
burgh_routine_define = bind_checked("burgh_routine_define", c.POINTER(burgh_world), c.POINTER(burgh_routine_def))
burgh_routine_at = bind("burgh_routine_at", c.c_bool, c.POINTER(burgh_world), c.c_uint32, c.POINTER(burgh_routine_def))
burgh_town_events_switch = bind_checked("burgh_town_events_switch", c.POINTER(burgh_world), c.c_bool)
burgh_town_edits_register = bind_checked("burgh_town_edits_register", c.POINTER(burgh_world), burgh_component, burgh_town_edit_function, c.c_void_p)
burgh_town_install = bind_checked("burgh_town_install", c.POINTER(burgh_world))
burgh_pets_install = bind_checked("burgh_pets_install", c.POINTER(burgh_world))
burgh_town_leave_to_host = bind_checked("burgh_town_leave_to_host", c.POINTER(burgh_world), c.c_uint32)
burgh_town_summarise = bind_checked("burgh_town_summarise", c.POINTER(burgh_world), c.POINTER(burgh_town_summary))
burgh_generator_settings_init = bind("burgh_generator_settings_init", None, c.POINTER(burgh_generator_settings), c.c_size_t)
burgh_generator_settings_layout = bind("burgh_generator_settings_layout", c.POINTER(burgh_layout))
burgh_town_generate = bind_checked("burgh_town_generate", c.POINTER(burgh_world), c.POINTER(burgh_generator_settings))
burgh_traffic_install = bind_checked("burgh_traffic_install", c.POINTER(burgh_world))
burgh_traffic_settings_init = bind("burgh_traffic_settings_init", None, c.POINTER(burgh_traffic_settings), c.c_size_t)
burgh_traffic_settings_layout = bind("burgh_traffic_settings_layout", c.POINTER(burgh_layout))
burgh_traffic_settings_get = bind("burgh_traffic_settings_get", c.c_bool, c.POINTER(burgh_world), c.POINTER(burgh_traffic_settings))
burgh_traffic_configure = bind_checked("burgh_traffic_configure", c.POINTER(burgh_world), c.POINTER(burgh_traffic_settings))
burgh_traffic_road_define = bind_checked("burgh_traffic_road_define", c.POINTER(burgh_world), c.POINTER(burgh_traffic_road_def))
burgh_traffic_road_remove = bind_checked("burgh_traffic_road_remove", c.POINTER(burgh_world), c.c_uint64)
burgh_traffic_road_at = bind("burgh_traffic_road_at", c.c_bool, c.POINTER(burgh_world), c.c_uint32, c.POINTER(burgh_traffic_road_def), c.POINTER(burgh_traffic_road_summary))
burgh_traffic_road_find = bind("burgh_traffic_road_find", c.c_bool, c.POINTER(burgh_world), c.c_uint64, c.POINTER(burgh_traffic_road_def), c.POINTER(burgh_traffic_road_summary))
burgh_vehicle_send = bind_checked("burgh_vehicle_send", c.POINTER(burgh_world), c.POINTER(burgh_vehicle_trip_def), c.POINTER(burgh_entity))
burgh_vehicle_road = bind("burgh_vehicle_road", c.c_uint64, c.POINTER(burgh_world), burgh_entity)
burgh_bus_line_add = bind_checked("burgh_bus_line_add", c.POINTER(burgh_world), c.POINTER(burgh_bus_line_def))
burgh_bus_line_remove = bind_checked("burgh_bus_line_remove", c.POINTER(burgh_world), c.c_uint64)
burgh_bus_wait = bind_checked("burgh_bus_wait", c.POINTER(burgh_world), burgh_entity, c.c_uint64, c.c_uint32, c.c_uint32)
burgh_traffic_summarise = bind_checked("burgh_traffic_summarise", c.POINTER(burgh_world), c.POINTER(burgh_traffic_summary))
burgh_town_traffic_install = bind_checked("burgh_town_traffic_install", c.POINTER(burgh_world))
burgh_town_traffic_settings_init = bind("burgh_town_traffic_settings_init", None, c.POINTER(burgh_town_traffic_settings), c.c_size_t)
burgh_town_traffic_settings_layout = bind("burgh_town_traffic_settings_layout", c.POINTER(burgh_layout))
burgh_town_traffic_settings_get = bind("burgh_town_traffic_settings_get", c.c_bool, c.POINTER(burgh_world), c.POINTER(burgh_town_traffic_settings))
burgh_town_start_traffic = bind_checked("burgh_town_start_traffic", c.POINTER(burgh_world), c.POINTER(burgh_town_traffic_settings))
burgh_travel_summarise = bind_checked("burgh_travel_summarise", c.POINTER(burgh_world), c.POINTER(burgh_travel_summary))
burgh_json_release = bind("burgh_json_release", None, c.c_char_p)
burgh_assets_load = bind_checked("burgh_assets_load", c.POINTER(burgh_world), c.POINTER(burgh_json))
burgh_assets_schema = bind_checked("burgh_assets_schema", c.POINTER(burgh_world), c.POINTER(c.c_char_p))
burgh_entity_to_json = bind_checked("burgh_entity_to_json", c.POINTER(burgh_world), burgh_entity, c.POINTER(c.c_char_p))
burgh_entity_from_json = bind_checked("burgh_entity_from_json", c.POINTER(burgh_world), burgh_entity, c.POINTER(burgh_json))
burgh_steering_from_json = bind_checked("burgh_steering_from_json", c.POINTER(burgh_world), c.POINTER(burgh_json))
burgh_steering_to_json = bind_checked("burgh_steering_to_json", c.POINTER(burgh_world), c.c_char_p, c.POINTER(c.c_char_p))
burgh_project = bind("burgh_project", burgh_point2, burgh_geographic, burgh_geographic)
burgh_unproject = bind("burgh_unproject", burgh_geographic, burgh_geographic, burgh_point2)
burgh_projection_find = bind("burgh_projection_find", c.c_bool, c.POINTER(burgh_world), c.POINTER(burgh_geographic))
burgh_map_read = bind_checked("burgh_map_read", c.c_char_p, c.POINTER(burgh_map_def), c.POINTER(burgh_log), c.POINTER(c.POINTER(burgh_map)))
burgh_map_destroy = bind("burgh_map_destroy", None, c.POINTER(burgh_map))
burgh_map_describe = bind("burgh_map_describe", c.POINTER(burgh_map_info), c.POINTER(burgh_map))
burgh_map_build = bind_checked("burgh_map_build", c.POINTER(burgh_map), c.POINTER(burgh_world))
burgh_save_file_write = bind_checked("burgh_save_file_write", c.POINTER(burgh_world), c.c_char_p)
burgh_save_file_load = bind_checked("burgh_save_file_load", c.POINTER(burgh_world), c.c_char_p)
burgh_save_file_autosave = bind_checked("burgh_save_file_autosave", c.POINTER(burgh_world), c.c_char_p, c.c_uint32, c.c_char_p, c.c_size_t)
burgh_snapshot_file_write = bind_checked("burgh_snapshot_file_write", c.POINTER(burgh_snapshot), c.c_char_p)
burgh_snapshot_file_autosave = bind_checked("burgh_snapshot_file_autosave", c.POINTER(burgh_snapshot), c.c_char_p, c.c_uint32, c.c_char_p, c.c_size_t)
burgh_save_file_summarise = bind_checked("burgh_save_file_summarise", c.c_char_p, burgh_save_part_function, c.c_void_p, c.POINTER(burgh_save_summary))
burgh_recording_file_write = bind_checked("burgh_recording_file_write", c.POINTER(burgh_world), c.c_char_p)
burgh_replay_file_read = bind_checked("burgh_replay_file_read", c.POINTER(burgh_world), c.c_char_p, c.POINTER(c.POINTER(burgh_replay)))
burgh_wind_file_read = bind_checked("burgh_wind_file_read", c.c_char_p, c.POINTER(burgh_wind_file_def), c.POINTER(burgh_log), c.POINTER(c.POINTER(burgh_wind_file)))
burgh_wind_file_destroy = bind("burgh_wind_file_destroy", None, c.POINTER(burgh_wind_file))
burgh_wind_file_describe = bind("burgh_wind_file_describe", c.POINTER(burgh_wind_file_info), c.POINTER(burgh_wind_file))
burgh_wind_file_apply = bind_checked("burgh_wind_file_apply", c.POINTER(burgh_wind_file), c.POINTER(burgh_world))
burgh_sources_import = bind_checked("burgh_sources_import", c.POINTER(burgh_world), c.c_char_p, c.POINTER(burgh_source_file_def))
burgh_population_import = bind_checked("burgh_population_import", c.POINTER(burgh_world), c.c_char_p, c.POINTER(burgh_population_file_def))
burgh_scenario_read = bind_checked("burgh_scenario_read", c.c_char_p, c.POINTER(c.POINTER(burgh_scenario)))
burgh_scenario_parse = bind_checked("burgh_scenario_parse", c.POINTER(burgh_json), c.c_char_p, c.POINTER(c.POINTER(burgh_scenario)))
burgh_scenario_copy = bind_checked("burgh_scenario_copy", c.POINTER(burgh_scenario), c.POINTER(c.POINTER(burgh_scenario)))
burgh_scenario_destroy = bind("burgh_scenario_destroy", None, c.POINTER(burgh_scenario))
burgh_scenario_set = bind_checked("burgh_scenario_set", c.POINTER(burgh_scenario), c.c_char_p, c.c_char_p)
burgh_scenario_get = bind_checked("burgh_scenario_get", c.POINTER(burgh_scenario), c.c_char_p, c.POINTER(c.c_char_p))
burgh_scenario_install = bind_checked("burgh_scenario_install", c.POINTER(burgh_world))
burgh_scenario_build = bind_checked("burgh_scenario_build", c.POINTER(burgh_scenario), c.POINTER(burgh_world_def), c.POINTER(c.POINTER(burgh_world)))
burgh_scenario_apply = bind_checked("burgh_scenario_apply", c.POINTER(burgh_scenario), c.POINTER(burgh_world))
burgh_scenario_ticks = bind("burgh_scenario_ticks", c.c_uint64, c.POINTER(burgh_scenario), c.POINTER(burgh_world))
burgh_run_summarise = bind_checked("burgh_run_summarise", c.POINTER(burgh_world), c.POINTER(burgh_run_def), c.POINTER(c.c_char_p))
burgh_observer_create = bind_checked("burgh_observer_create", c.POINTER(burgh_world), c.POINTER(burgh_observer_def), c.POINTER(c.POINTER(burgh_observer)))
burgh_observer_step = bind_checked("burgh_observer_step", c.POINTER(burgh_observer), c.c_uint64)
burgh_observer_finish = bind_checked("burgh_observer_finish", c.POINTER(burgh_observer))
burgh_observer_destroy = bind("burgh_observer_destroy", None, c.POINTER(burgh_observer))
burgh_outputs_write = bind_checked("burgh_outputs_write", c.POINTER(burgh_world), c.POINTER(burgh_outputs_def), c.c_char_p)
burgh_picture_write = bind_checked("burgh_picture_write", c.POINTER(burgh_world), c.POINTER(burgh_outputs_def), c.c_uint32, c.c_char_p)
burgh_world_run = bind_checked("burgh_world_run", c.POINTER(burgh_world), c.POINTER(burgh_world_run_def), c.POINTER(c.c_char_p))
burgh_sweep_run = bind_checked("burgh_sweep_run", c.POINTER(burgh_sweep_def))
burgh_studio_attach = bind_checked("burgh_studio_attach", c.POINTER(burgh_world), c.POINTER(burgh_studio_def), c.POINTER(c.POINTER(burgh_studio)))
burgh_studio_url = bind("burgh_studio_url", c.c_char_p, c.POINTER(burgh_studio))
burgh_studio_update = bind("burgh_studio_update", None, c.POINTER(burgh_studio))
burgh_studio_detach = bind("burgh_studio_detach", None, c.POINTER(burgh_studio))
burgh_studio_run = bind_checked("burgh_studio_run", c.POINTER(burgh_world), c.POINTER(burgh_studio_def))
