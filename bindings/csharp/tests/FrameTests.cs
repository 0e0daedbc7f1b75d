// A game's frame: its timing, and that it makes no garbage.
using System;
using System.Numerics;
using System.Threading;
using Burgh;

static class FrameTests
{
    struct Thirst
    {
        public float Level;
    }

    struct Drank
    {
        public Entity Who;
    }

    struct Nothing { }

    public static void AdvanceRunsWholeTicksAndDrawsBetweenTheLastTwo()
    {
        using var world = new World(new WorldOptions { TickSeconds = 1 });
        world.Set(world.Create(), new EntityTransform(default));
        world.RegisterSystem("slide", job =>
            job.Write<EntityTransform>()[0].Position.X += 4, Term.Write<EntityTransform>());
        Query query = world.Query(Term.Read<EntityTransform>());
        query.ReadPoses();
        Expect.Equal(2, world.Advance(2.25));
        Expect.Equal(5f, query.ReadPoses()[0].Position.X);
        Expect.Equal(8f, query.ReadPoses(fraction: 1)[0].Position.X);
        Expect.Equal(8, world.Advance(100));
        world.MaxTicksPerAdvance = 20;
        Expect.Equal(20, world.Advance(100));
        using World fork = world.Fork();
        Expect.Equal(20, fork.Advance(100));
        world.Step();
        Expect.Equal(4f * 31, query.ReadPoses()[0].Position.X);
    }

    public static void AFrameAllocatesNothing()
    {
        using var world = new World();
        Town town = world.Town;
        town.Install();
        world.RegisterComponent<Thirst>();
        world.RegisterComponent<Drank>();
        world.Set(world.CreatePrefab(Town.ResidentPrefab), new Thirst());
        town.Generate(new GeneratorSettings { Residents = 400 });
        town.ConfigureDailyLife(new DailyLifeSettings { Movement = Movement.Routed });
        town.Populate();
        town.StartAir();
        town.StartTraffic();
        town.StartAt(7.5);

        int wishes = 0, drinks = 0, trips = 0, drawn = 0, rows = 0;
        world.RegisterSystem("drink", new SystemOptions { Interval = 16 }, job =>
        {
            job.Write<Thirst>()[0].Level += (float)job.World.Town.GetExposure(job.EntityAt(0)).Mean;
            job.Commands(0).Raise(new Drank { Who = job.EntityAt(0) });
        }, Term.Write<Thirst>(), new Term("Exposure", Access.Lookup));
        world.Steering.RegisterBehaviour("drift", new Nothing(), (batch, _) =>
        {
            batch.Wish(0, Vector3.UnitX, batch.Speeds[0]);
            wishes++;
        });
        var parts = new[] { new SteeringPart { Kind = "drift" } };
        world.Steering.Define(new SteeringDef { Name = "balloon", Parts = parts });
        Entity balloon = world.Create();
        world.Steering.Attach(balloon, "balloon");
        Entity drinker = default;
        world.Subscribe<Drank>(drank => (drinker, drinks) = (drank.Who, drinks + 1));
        world.Subscribe<TripEvent>(_ => trips++);

        Query moving = world.Query(
            Term.Any<Person>(), Term.Any<Pet>(), Term.Any<Vehicle>(), Term.Without<Unspawned>());
        moving.PoseCapacity = 2000;
        Query thirsty = world.Query(Term.Read<Thirst>());
        JobFunction countRows = job => rows += job.Read<Thirst>().Length;
        var cells = new float[512 * 512];
        using var snapshot = new Snapshot();
        void Frame(int number)
        {
            town.SetFocus(stackalloc[] { new FocusCircle(new Point2(number % 100, 0), 80) });
            world.Advance(2);
            drawn += moving.ReadPoses(Axes.YUpLeftHanded).Length;
            thirsty.Each(countRows);
            world.Set(balloon, world.Get<Body>(balloon));
            world.Destroy(world.Create());
            town.ConfigureResident(drinker, town.GetResident(drinker));
            _ = (town.Hour, town.Summarise(), world.Traffic.Summarise(), world.Air.Sample(default));
            _ = town.ReadPeople(town.FindBuilding(1), Tie.Inside, stackalloc Entity[8]);
            world.Air.ReadCells(cells);
            snapshot.Take(world);
        }

        world.Step(600);
        for (int number = 0; number < 10; number++)
        {
            Frame(number);
        }
        wishes = drinks = trips = drawn = rows = 0;
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int number = 0; number < 300; number++)
        {
            Frame(number);
        }
        Expect.Equal(0, GC.GetAllocatedBytesForCurrentThread() - before, "bytes");
        Expect.True(wishes > 0 && drinks > 0 && trips > 0 && drawn > 0 && rows > 0, "each to run");

        // The counter sees even one small object.
        Volatile.Write(ref cells, new float[1]);
        Expect.True(GC.GetAllocatedBytesForCurrentThread() > before);
    }
}
