// Systems and behaviours that are written in C#.
using System;
using System.Collections.Generic;
using System.Numerics;
using System.Threading;
using Burgh;

static class SystemTests
{
    struct Hen
    {
        public float Egg;
    }

    struct Egg { }

    struct Laid
    {
        public Entity Mother;
    }

    struct Tally
    {
        public int Eggs;
    }

    struct Pull
    {
        public float Pace;
    }

    struct Company
    {
        public Entity Nearest;
        public float Distance;
    }

    static void Lay(Job job)
    {
        Span<Hen> hens = job.Write<Hen>();
        for (int row = 0; row < job.Count; row++)
        {
            if ((hens[row].Egg += 0.125f) >= 1)
            {
                hens[row].Egg = 0;
                Commands commands = job.Commands(row);
                Entity egg = commands.Create();
                commands.Set(egg, new Egg());
                commands.Set(egg, new Owner { Entity = job.EntityAt(row) });
                commands.Raise(new Laid { Mother = job.EntityAt(row) });
            }
        }
    }

    static World Farm(Entity[] hens, WorldOptions? options = null)
    {
        var world = new World(options);
        world.RegisterComponent<Hen>();
        world.RegisterComponent<Egg>();
        world.RegisterComponent<Laid>();
        world.RegisterSystem("farm.lay", Lay, Term.Write<Hen>());
        Entity prefab = world.CreatePrefab("hen");
        world.Set(prefab, new Hen());
        world.CreateMany(hens, prefab);
        return world;
    }

    static World Walkers(BehaviourFunction<Pull> function, out Entity[] agents, params Term[] terms)
    {
        var world = new World(new WorldOptions { TickSeconds = 0.1, Threads = 2 });
        world.RegisterComponent<Company>();
        world.Steering.RegisterBehaviour(
            "pull", new Pull { Pace = 1 }, function, neighbours: true, terms);
        var slowly = new[] { new SteeringParameter { Name = "Pace", Number = 0.5 } };
        world.Steering.Define(new SteeringDef
        {
            Name = "pulled",
            Parts = new[] { new SteeringPart { Kind = "pull", Parameters = slowly } },
        });
        agents = new Entity[2];
        world.CreateMany(agents);
        for (int index = 0; index < agents.Length; index++)
        {
            world.Set(agents[index], new EntityTransform(new Point3(0, 1.5 * index, 0)));
            world.Set(agents[index], new Body(0.25f, 2));
            world.Steering.Attach(agents[index], "pulled");
        }
        return world;
    }

    static void GoEast(Batch batch, Pull pull)
    {
        for (int agent = 0; agent < batch.Count; agent++)
        {
            batch.Wish(agent, Vector3.UnitX, pull.Pace * batch.Speeds[agent]);
        }
    }

    public static void ASystemGivesTheSameWorldOnAnyNumberOfThreads()
    {
        using World alone = Farm(new Entity[10000], new WorldOptions { Checked = true });
        using World together = Farm(new Entity[10000], new WorldOptions { Threads = 4 });
        alone.Step(24);
        together.Step(24);
        Expect.Equal(30000, together.Query(Term.Read<Egg>()).Count); // One in every 8 ticks.
        Expect.Equal(alone.Hash, together.Hash);
    }

    public static void CallbacksSurviveCollectionsOnBurghsOwnThreads()
    {
        using World world = Farm(new Entity[10000], new WorldOptions { Threads = 3 });
        int host = Environment.CurrentManagedThreadId;
        using var elsewhere = new ManualResetEventSlim();
        world.RegisterSystem("collect", job =>
        {
            ReadOnlySpan<Hen> hens = job.Read<Hen>();
            if (Environment.CurrentManagedThreadId != host)
            {
                GC.Collect();
                elsewhere.Set();
            }
            Expect.True(elsewhere.Wait(60000), "a job on another thread");
            Expect.Equal(hens[0].Egg, job.World.Get<Hen>(job.EntityAt(0)).Egg);
        }, Term.Read<Hen>());
        GC.Collect();
        world.Step(3);
    }

    public static void SubscribersGetEachEventOnceAndMayChangeTheWorld()
    {
        var hens = new Entity[3];
        using World world = Farm(hens);
        var mothers = new List<Entity>();
        void Cull(Laid laid)
        {
            mothers.Add(laid.Mother);
            world.Destroy(laid.Mother);
        }
        world.Subscribe<Laid>(Cull);
        world.Step(8);
        Expect.Equal(string.Join(",", hens), string.Join(",", mothers));
        Expect.Equal(0, world.Query(Term.Read<Egg>()).Count); // They went with their owners.

        world.Unsubscribe<Laid>(Cull);
        world.Create(world.FindPrefab("hen"));
        world.Step(8);
        Expect.Equal(3, mothers.Count);
    }

    public static void ASerialSystemReadsEventsAndWritesASingleton()
    {
        using World world = Farm(new Entity[5]);
        world.RegisterComponent<Tally>();
        Expect.Fails(Status.NotFound, "Tally", () => world.GetSingleton<Tally>());
        world.SetSingleton(new Tally());
        world.RegisterSystem(
            "farm.count", new SystemOptions { Flags = SystemFlags.Serial, Interval = 4 },
            job => job.WriteSingleton<Tally>().Eggs += job.Count,
            new Term("Event"), Term.Read<Laid>(), Term.Write<Tally>(Access.Singleton));
        world.Step(21);
        Expect.Equal(10, world.GetSingleton<Tally>().Eggs);
    }

    public static void AForkRunsTheSystemsOnItselfAndOutlivesItsOriginal()
    {
        World original = Walkers(GoEast, out Entity[] agents);
        var seen = new HashSet<World>();
        original.RegisterSystem("look", job => seen.Add(job.World));
        using World fork = original.Fork();
        original.Step(10);
        ulong hash = original.Hash;
        original.Dispose();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        seen.Clear();
        fork.Step(10);
        Expect.Equal(hash, fork.Hash);
        Expect.True(seen.SetEquals(new[] { fork }));
        // This reads the behaviour's name and layout, which the original had allocated.
        var parts = new[] { new SteeringPart { Kind = "pull" } };
        fork.Steering.Define(new SteeringDef { Name = "again", Parts = parts });
    }

    public static void AnExceptionInASystemEndsTheStepAndIsItsCause()
    {
        using World world = Farm(new Entity[10000], new WorldOptions { Threads = 3 });
        world.RegisterSystem("farm.fox", job =>
        {
            if (job.World.Tick == 2)
            {
                throw new TimeoutException($"100% of {job.EntityAt(0)}");
            }
        }, Term.Read<Hen>());
        BurghException failure = Expect.Throws<BurghException>(() => world.Step(100), "farm.fox");
        Expect.True(failure.InnerException is TimeoutException);
        Expect.True(failure.Message.EndsWith(failure.InnerException!.Message),
            "the reported one as the cause");
        Expect.Equal(3L, world.Tick);
        world.Step(2);
    }

    public static void AJobMayNotChangeTheWorldOrWriteWhatItDidNotDeclare()
    {
        using World world = Farm(new Entity[1]);
        Query hens = world.Query(Term.Read<Hen>());
        Expect.Fails(Status.Access, "Hash", () => hens.Each(job => _ = job.World.Hash));
        Expect.Fails(
            Status.Access, "Destroy", () => hens.Each(job => world.Destroy(job.EntityAt(0))));
        Expect.Fails(Status.Access, "", () => hens.Each(job => job.Write<Hen>()));
        world.RegisterSystem("again", job => job.World.Step());
        Expect.Fails(Status.Access, "Step", () => world.Step());
    }

    public static void ASystemBetweenTicksMayChangeTheWorld()
    {
        using var world = new World();
        world.RegisterSystem("make", new SystemOptions { Flags = SystemFlags.BetweenTicks }, job =>
            job.World.Create());
        world.Step(5);
        Expect.Equal(5, world.EntityCount);
    }

    public static void AQueryShowsItsColumnsAsSpans()
    {
        using World world = Farm(new Entity[5000]);
        world.Step(3);
        float total = 0;
        world.Query(Term.Read<Hen>(), Term.Read<Owner>(Access.Optional)).Each(job =>
        {
            Expect.True(job.Read<Owner>().IsEmpty && !job.Has<Owner>());
            foreach (Hen hen in job.Read<Hen>())
            {
                total += hen.Egg;
            }
        });
        Expect.Equal(5000 * 0.375f, total);
    }

    public static void ABehaviourSteersWithTheAssetsParameters()
    {
        using World world = Walkers(GoEast, out Entity[] agents);
        world.Step(100);
        Expect.Near(1, world.Get<Velocity>(agents[0]).Value.X, 1e-3); // Half of 2 m/s.
        Expect.Near(10, world.Get<EntityTransform>(agents[0]).Position.X, 0.5);
    }

    public static void ABehaviourSeesNeighboursAndWritesItsOwnComponent()
    {
        using World world = Walkers((batch, _) =>
        {
            for (int agent = 0; agent < batch.Count; agent++)
            {
                Expect.True(batch.TryGetNeighbour(agent, 0, out Neighbour near) &&
                    !batch.TryGetNeighbour(agent, 1, out Neighbour _));
                Point3 there = batch.World.Get<EntityTransform>(near.Entity).Position;
                Expect.Equal(near.Offset, batch.OffsetTo(agent, there));
                Expect.Near(1.5, Math.Abs(there.Y - batch.Positions[agent].Y), 1e-9);
                batch.Write<Company>()[agent] =
                    new Company { Nearest = near.Entity, Distance = near.Distance };
            }
        }, out Entity[] agents, Term.Write<Company>());
        world.Step();
        Company company = world.Get<Company>(agents[0]);
        Expect.Equal((agents[1], 1.5f), (company.Nearest, company.Distance));
    }

    public static void AnExceptionInABehaviourEndsTheStepInThatTick()
    {
        using World world = Walkers((batch, pull) =>
        {
            GoEast(batch, pull);
            batch.Wish(batch.World.Tick == 4 ? batch.Count : 0, Vector3.UnitX, 1);
        }, out _);
        BurghException failure = Expect.Throws<BurghException>(() => world.Step(1000), "agent");
        Expect.True(failure.InnerException is ArgumentOutOfRangeException);
        Expect.Equal(5L, world.Tick);
        world.Step();
    }

    public static void ARandomStreamCanJumpToAnyDraw()
    {
        var stream = new RandomStream(1, 2, 3);
        var jumped = new RandomStream(1, 2, 3) { Counter = 1 };
        Expect.True(stream.NextBelow(10) < 10);
        Expect.Equal(stream.NextUnit(), jumped.NextUnit());
        Expect.True(stream.NextUnit() != new RandomStream(1, 2, 4) { Counter = 2 }.NextUnit());
    }
}
