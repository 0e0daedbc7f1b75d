// The part of Burgh's C API that this example uses, declared for P/Invoke.
//
// Members keep the order of the C headers. A struct that starts with its size may stop early: Burgh
// gives the rest their defaults, and fills no more than that size. A C bool is one byte.
using System;
using System.Runtime.InteropServices;

namespace Burgh
{
    public enum Status
    {
        Ok, InvalidArgument, OutOfMemory, StaleHandle, NotFound, AlreadyExists, Limit, Access,
        BadData, System, Unsupported, Mismatch
    }

    public enum Use { Home, Shop, Work, School, Industry, Park, Other, Mixed }

    public enum TripOutcome { Began, Arrived, Unreachable, Abandoned }

    public enum Axes { ZUpRightHanded, ZUpLeftHanded, YUpRightHanded, YUpLeftHanded }

    public struct Entity { public uint Index, Generation; }

    public struct Point2
    {
        public double X, Y;
        public Point2(double x, double y) { X = x; Y = y; }
    }

    public struct Pose
    {
        public Entity Entity, Prefab;
        public float X, Y, Z;
        public float RotationX, RotationY, RotationZ, RotationW;
    }

    public struct TripEvent
    {
        public Entity Record, Creature, Building;
        public TripOutcome Outcome;
    }

    public struct Exposure { public double Mean, HoursAbove, Hours; }

    public struct WorldDef
    {
        public int StructSize, ThreadCount;
        public ulong Seed;
    }

    public struct StreetDef
    {
        public int StructSize, StreetClass;
        public ulong Id;
        public IntPtr Points, Name;
        public int PointCount, Level;
    }

    public struct BuildingDef
    {
        public int StructSize;
        public Use Use;
        public ulong Id;
        public IntPtr Points, RingSizes, Name, Door;
        public int PointCount, RingCount;
    }

    public struct ChimneyDef
    {
        public int StructSize;
        public float Height;
        public ulong Id;
        public Point2 Position;
        public double GramsPerSecond;
    }

    public struct HouseholdDef
    {
        public int StructSize, ResidentCount;
        public ulong Id, Home;
    }

    public struct PosesDef
    {
        public int StructSize;
        public uint Query;
        public double Fraction, OriginX, OriginY, OriginZ;
        public Axes Axes;
        public int Stride;
    }

    public struct Term { public uint Id, Flags; }

    public struct Driver
    {
        public uint MaxTicks, Ticks;
        public double Fraction;
    }

    public struct EventCopy
    {
        public ulong Tick;
        public IntPtr Data;
        public uint Component, Size;
    }

    // Each `error` is a burgh_error: ErrorSize bytes, for a message in UTF-8.
    static class Native
    {
        const string Library = "burgh_core";
        public const int ErrorSize = 512;
        public const uint Without = 4;

        [DllImport(Library)]
        public static extern Status burgh_world_create(
            ref WorldDef def, out IntPtr world, [Out] byte[] error);

        [DllImport(Library)]
        public static extern void burgh_world_destroy(IntPtr world);

        [DllImport(Library)]
        public static extern Status burgh_world_advance(
            IntPtr world, ref Driver driver, double seconds, [Out] byte[] error);

        [DllImport(Library)]
        public static extern uint burgh_component_find(IntPtr world, string name);

        [DllImport(Library)]
        public static extern Status burgh_query_register(
            IntPtr world, Term[] terms, int termCount, out uint query, [Out] byte[] error);

        [DllImport(Library)]
        public static extern int burgh_query_count(IntPtr world, uint query);

        [DllImport(Library)]
        public static extern Status burgh_poses_read(
            IntPtr world, ref PosesDef def, [Out] Pose[] poses, int capacity, out int count,
            [Out] byte[] error);

        [DllImport(Library)]
        public static extern Status burgh_events_subscribe(
            IntPtr world, uint component, [Out] byte[] error);

        [DllImport(Library)]
        [return: MarshalAs(UnmanagedType.I1)]
        public static extern bool burgh_events_next(IntPtr world, out EventCopy copy);

        [DllImport(Library)]
        public static extern Status burgh_town_install(IntPtr world, [Out] byte[] error);

        [DllImport(Library)]
        public static extern Status burgh_town_street_add(
            IntPtr world, ref StreetDef def, [Out] byte[] error);

        [DllImport(Library)]
        public static extern Status burgh_building_add(
            IntPtr world, ref BuildingDef def, out Entity building, [Out] byte[] error);

        [DllImport(Library)]
        public static extern Status burgh_chimney_add(
            IntPtr world, ref ChimneyDef def, [Out] byte[] error);

        [DllImport(Library)]
        public static extern Status burgh_town_start_air(IntPtr world, [Out] byte[] error);

        [DllImport(Library)]
        public static extern Status burgh_household_add(
            IntPtr world, ref HouseholdDef def, [Out] Entity[] records, [Out] byte[] error);

        [DllImport(Library)]
        public static extern Status burgh_trip_request(
            IntPtr world, Entity record, Entity building, [Out] byte[] error);

        [DllImport(Library)]
        public static extern Status burgh_exposure_get(
            IntPtr world, Entity entity, uint layer, out Exposure exposure, [Out] byte[] error);
    }
}
