// A town as a C# object: it owns the world, pins arrays for each call, and throws on failure.
using System;
using System.Runtime.InteropServices;
using System.Text;
using static Burgh.Native;

namespace Burgh
{
    public sealed class BurghException : Exception
    {
        public readonly Status Status;
        public BurghException(Status status, string message) : base(message) { Status = status; }
    }

    public sealed class Town : IDisposable
    {
        readonly byte[] error = new byte[ErrorSize];
        readonly uint outOfDoors;
        IntPtr world;
        Driver driver = new Driver { MaxTicks = 64 };

        public Town(ulong seed)
        {
            var def = new WorldDef { StructSize = Marshal.SizeOf<WorldDef>(), Seed = seed };
            Check(burgh_world_create(ref def, out world, error));
            try
            {
                Check(burgh_town_install(world, error));
                Check(burgh_events_subscribe(world, Component("TripEvent"), error));
                Term[] terms =
                {
                    new Term { Id = Component("Person") },
                    new Term { Id = Component("Unspawned"), Flags = Without }
                };
                Check(burgh_query_register(world, terms, terms.Length, out outOfDoors, error));
            }
            catch
            {
                Dispose();
                throw;
            }
        }

        public void Dispose()
        {
            burgh_world_destroy(world);
            world = IntPtr.Zero;
        }

        // Burgh copies its inputs, so the points need to stay put only during the call.
        public unsafe void AddStreet(ulong id, params Point2[] line)
        {
            fixed (Point2* points = line)
            {
                var def = new StreetDef
                {
                    StructSize = sizeof(StreetDef), Id = id,
                    Points = (IntPtr)points, PointCount = line.Length
                };
                Check(burgh_town_street_add(world, ref def, error));
            }
        }

        public unsafe Entity AddBuilding(ulong id, Use use, params Point2[] outline)
        {
            fixed (Point2* points = outline)
            {
                var def = new BuildingDef
                {
                    StructSize = sizeof(BuildingDef), Id = id, Use = use,
                    Points = (IntPtr)points, PointCount = outline.Length
                };
                Entity building;
                Check(burgh_building_add(world, ref def, out building, error));
                return building;
            }
        }

        public void AddChimney(ulong id, Point2 position, float height, double gramsPerSecond)
        {
            var def = new ChimneyDef
            {
                StructSize = Marshal.SizeOf<ChimneyDef>(), Id = id,
                Position = position, Height = height, GramsPerSecond = gramsPerSecond
            };
            Check(burgh_chimney_add(world, ref def, error));
        }

        // Commits what has been added, too.
        public void StartAir()
        {
            Check(burgh_town_start_air(world, error));
        }

        public Entity[] AddHousehold(ulong id, ulong home, int residentCount)
        {
            // Burgh would take 0 for its default of 1, and write past the array.
            if (residentCount < 1)
            {
                throw new ArgumentOutOfRangeException(nameof(residentCount));
            }
            var def = new HouseholdDef
            {
                StructSize = Marshal.SizeOf<HouseholdDef>(), Id = id,
                Home = home, ResidentCount = residentCount
            };
            var records = new Entity[residentCount];
            Check(burgh_household_add(world, ref def, records, error));
            return records;
        }

        public void Send(Entity resident, Entity building)
        {
            Check(burgh_trip_request(world, resident, building, error));
        }

        public void Advance(double seconds)
        {
            Check(burgh_world_advance(world, ref driver, seconds, error));
        }

        // Those who are on the street, with y up and z north, as Unity has its axes.
        public Pose[] Walkers()
        {
            var def = new PosesDef
            {
                StructSize = Marshal.SizeOf<PosesDef>(), Query = outOfDoors,
                Fraction = driver.Fraction, Axes = Axes.YUpLeftHanded
            };
            var poses = new Pose[burgh_query_count(world, outOfDoors)];
            int count;
            Check(burgh_poses_read(world, ref def, poses, poses.Length, out count, error));
            return poses;
        }

        public bool NextTripEvent(out TripEvent trip)
        {
            EventCopy copy;
            bool found = burgh_events_next(world, out copy);
            trip = found ? Marshal.PtrToStructure<TripEvent>(copy.Data) : new TripEvent();
            return found;
        }

        public Exposure ExposureOf(Entity entity)
        {
            Exposure exposure;
            Check(burgh_exposure_get(world, entity, 0, out exposure, error));
            return exposure;
        }

        uint Component(string name)
        {
            return burgh_component_find(world, name);
        }

        void Check(Status status)
        {
            if (status != Status.Ok)
            {
                int length = Array.IndexOf(error, (byte)0);
                throw new BurghException(status, Encoding.UTF8.GetString(error, 0, length));
            }
        }
    }
}
