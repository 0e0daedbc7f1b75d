// Drives a town from C#: a family walks to work, past a chimney and into its smoke.
using System;
using Burgh;

const ulong HomeId = 1, OfficeId = 2;

using var world = new World(new WorldOptions { Seed = 7 });
Town town = world.Town;
town.Install();

// The wind is from the west, so the office is downwind of the chimney.
town.AddStreet(new StreetDef { Id = 1, Points = new Point2[] { new(-20, 0), new(320, 0) } });
Entity home = town.AddBuilding(Plot(HomeId, BuildingUse.Home, 0));
Entity office = town.AddBuilding(Plot(OfficeId, BuildingUse.Work, 300));
town.AddChimney(
    new ChimneyDef { Id = 1, Position = new(150, 10), Height = 10, GramsPerSecond = 2 });
town.StartAir();

var family = new HouseholdDef { Id = 1, Home = HomeId, ResidentCount = 4 };
foreach (Entity resident in town.AddHousehold(family))
{
    town.RequestTrip(resident, office);
}

int arrivals = 0;
world.Subscribe<TripEvent>(trip => arrivals += trip.Outcome == TripOutcome.Arrived ? 1 : 0);
Query walkers = world.Query(Term.Read<Person>(), Term.Without<Unspawned>());

// A frame here is a second of the town's time.
for (int frame = 1; frame <= 600; frame++)
{
    world.Advance(1);
    if (frame % 120 == 0)
    {
        ReadOnlySpan<EntityPose> poses = walkers.ReadPoses();
        string where = poses.IsEmpty ? "" : $" about {MeanX(poses):F0} m from home";
        Console.WriteLine(
            $"Minute {frame / 60}: {poses.Length} walking{where}, {arrivals} arrived.");
    }
}
Console.WriteLine($"Mean exposure: {town.GetExposure(home).Mean:F0} ug/m3 at home, " +
                  $"{town.GetExposure(office).Mean:F0} at the office.");

try
{
    town.AddBuilding(Plot(OfficeId, BuildingUse.Shop, 100));
}
catch (BurghException refusal)
{
    Console.WriteLine($"{refusal.Status}: {refusal.Message}");
}

static BuildingDef Plot(ulong id, BuildingUse use, double x) => new()
{
    Id = id,
    Use = use,
    Points = new Point2[] { new(x - 5, 5), new(x + 5, 5), new(x + 5, 15), new(x - 5, 15) },
};

static float MeanX(ReadOnlySpan<EntityPose> poses)
{
    float sum = 0;
    foreach (EntityPose pose in poses)
    {
        sum += pose.Position.X;
    }
    return sum / poses.Length;
}
