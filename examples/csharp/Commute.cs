// Drives a town from C#: a family walks to work, past a chimney and into its smoke.
using System;
using System.Linq;
using Burgh;

static class Commute
{
    const ulong HomeId = 1, OfficeId = 2;

    static Point2[] Plot(double x)
    {
        return new[]
        {
            new Point2(x - 5, 5), new Point2(x + 5, 5), new Point2(x + 5, 15), new Point2(x - 5, 15)
        };
    }

    // A frame here is a second of the town's time.
    static void Watch(Town town, int frames)
    {
        int arrivals = 0;
        for (int frame = 1; frame <= frames; frame++)
        {
            town.Advance(1);
            for (TripEvent trip; town.NextTripEvent(out trip);)
            {
                arrivals += trip.Outcome == TripOutcome.Arrived ? 1 : 0;
            }
            if (frame % 120 == 0)
            {
                Pose[] walkers = town.Walkers();
                string where = walkers.Length == 0
                    ? "" : $" about {walkers.Average(pose => pose.X):F0} m from home";
                Console.WriteLine(
                    $"Minute {frame / 60}: {walkers.Length} walking{where}, {arrivals} arrived.");
            }
        }
    }

    static void Main()
    {
        using (var town = new Town(seed: 7))
        {
            // The wind is from the west, so the office is downwind of the chimney.
            town.AddStreet(1, new Point2(-20, 0), new Point2(320, 0));
            Entity home = town.AddBuilding(HomeId, Use.Home, Plot(0));
            Entity office = town.AddBuilding(OfficeId, Use.Work, Plot(300));
            town.AddChimney(1, new Point2(150, 10), height: 10, gramsPerSecond: 2);
            town.StartAir();

            foreach (Entity resident in town.AddHousehold(1, HomeId, residentCount: 4))
            {
                town.Send(resident, office);
            }
            Watch(town, frames: 600);
            Console.WriteLine($"Mean exposure: {town.ExposureOf(home).Mean:F0} ug/m3 at home, " +
                              $"{town.ExposureOf(office).Mean:F0} at the office.");

            try
            {
                town.AddBuilding(OfficeId, Use.Shop, Plot(100));
            }
            catch (BurghException refusal)
            {
                Console.WriteLine($"{refusal.Status}: {refusal.Message}");
            }
        }
    }
}
