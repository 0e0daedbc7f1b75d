/* Coordinate reference systems, through PROJ. */
#include "formats/gis/gdal/gdal_module.h"

#include <math.h>
#include <string.h>

enum { BATCH = 1024 };

/* GDAL would take any other text for the name of a file or an address. */
static bool is_code(const char *crs) {
    static const char *const starts[] = {
        "EPSG:", "ESRI:", "IGNF:", "OGC:", "urn:ogc:def:crs", "http://www.opengis.net/def/crs/"};
    for (size_t index = 0; index < BURGH_COUNT(starts); index++) {
        if (STARTS_WITH_CI(crs, starts[index])) {
            return true;
        }
    }
    return false;
}

static OGRErr import(OGRSpatialReferenceH system, const char *crs) {
    if (is_code(crs)) {
        return OSRSetFromUserInput(system, crs);
    }
    if (CPLGetValueType(crs) == CPL_VALUE_INTEGER && strlen(crs) < 10) {
        return OSRImportFromEPSG(system, (int)strtol(crs, NULL, 10));
    }
    if (crs[0] == '+') {
        return OSRImportFromProj4(system, crs);
    }
    char **lines = CSLTokenizeString2(crs, "\n", 0);
    OGRErr result = strchr(crs, '[') != NULL ? OSRImportFromWkt(system, &(char *){(char *)crs})
                                             : OSRImportFromESRI(system, lines);
    CSLDestroy(lines);
    return result;
}

static bool is_on_earth(OGRSpatialReferenceH system) {
    const char *name = system != NULL ? OSRGetName(system) : NULL;
    return name != NULL && !STARTS_WITH_CI(name, "Undefined") &&
           (OSRIsProjected(system) || OSRIsGeographic(system));
}

/* By a code such as "EPSG:27700", as a PROJ string, or as a .prj file has it. */
static burgh_status find_system(const char *crs, OGRSpatialReferenceH *system, burgh_error *error) {
    *system = OSRNewSpatialReference(NULL);
    if (import(*system, crs) != OGRERR_NONE || !is_on_earth(*system)) {
        OSRRelease(*system);
        *system = NULL;
        return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                          "the coordinate system \"%.80s\" is not known. Set \"crs\" to a code "
                          "such as EPSG:25832.",
                          crs);
    }
    /* The easting or longitude comes first, whatever the system's own definition says. */
    OSRSetAxisMappingStrategy(*system, OAMS_TRADITIONAL_GIS_ORDER);
    return BURGH_OK;
}

burgh_status burgh_gdal_system_text(const char *crs, OGRSpatialReferenceH own, char **text,
                                    burgh_error *error) {
    OGRSpatialReferenceH named = NULL;
    BURGH_TRY(crs[0] != '\0' ? find_system(crs, &named, error) : BURGH_OK);
    *text = NULL;
    if (named != NULL || is_on_earth(own)) {
        OSRExportToWktEx(named != NULL ? named : own, text,
                         (const char *const[]){"FORMAT=WKT2", "MULTILINE=NO", NULL});
    }
    *text = *text != NULL ? *text : CPLStrdup("");
    if (named != NULL) {
        OSRRelease(named);
    }
    return BURGH_OK;
}

static OGRCoordinateTransformationH way_between(OGRSpatialReferenceH from, OGRSpatialReferenceH to,
                                                bool may_be_rough) {
    OGRCoordinateTransformationOptionsH options = OCTNewCoordinateTransformationOptions();
    OCTCoordinateTransformationOptionsSetBallparkAllowed(options, may_be_rough);
    OGRCoordinateTransformationH way = OCTNewCoordinateTransformationEx(from, to, options);
    OCTDestroyCoordinateTransformationOptions(options);
    return way;
}

static burgh_status transform(OGRCoordinateTransformationH way, burgh_point2 *points,
                              uint32_t count, burgh_error *error) {
    double x[BATCH], y[BATCH];
    int done[BATCH];
    for (uint32_t index = 0; index < count; index++) {
        x[index] = points[index].x;
        y[index] = points[index].y;
    }
    (void)OCTTransformEx(way, (int)count, x, y, NULL, done);
    for (uint32_t index = 0; index < count; index++) {
        if (!done[index] || !(fabs(x[index]) <= 360 && fabs(y[index]) <= 90)) {
            return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                              "(%.0f, %.0f) is nowhere on Earth in its coordinate system. Check "
                              "\"crs\", and that the easting comes first.",
                              points[index].x, points[index].y);
        }
        points[index] = (burgh_point2){x[index], y[index]};
    }
    return BURGH_OK;
}

burgh_status burgh_gdal_to_degrees(const char *crs, burgh_point2 *points, uint32_t count,
                                   bool *is_rough, burgh_error *error) {
    OGRSpatialReferenceH from, to;
    BURGH_TRY(find_system(crs, &from, error));
    burgh_status status = find_system("EPSG:4326", &to, error);
    OGRCoordinateTransformationH way = to != NULL ? way_between(from, to, false) : NULL;
    *is_rough = way == NULL;
    if (to != NULL && way == NULL && (way = way_between(from, to, true)) == NULL) {
        status = burgh_gdal_fail("its places cannot be turned into degrees.", error);
    }
    for (uint32_t first = 0; status == BURGH_OK && first < count; first += BATCH) {
        status = transform(way, points + first, BURGH_MIN(BATCH, count - first), error);
    }
    OCTDestroyCoordinateTransformation(way);
    OSRDestroySpatialReference(from);
    OSRDestroySpatialReference(to);
    return status;
}
