// Disposal, finalizers and threads: nothing that safe C# can do may reach freed memory.
using System;
using System.IO;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Burgh;

static class LifetimeTests
{
    sealed class FullDisk : MemoryStream
    {
        public override void Write(ReadOnlySpan<byte> bytes) =>
            throw new IOException("The disk is full.");
    }

    static World OneEntity()
    {
        var world = new World();
        world.Set(world.Create(), new EntityTransform(new Point3(1, 2, 3)));
        return world;
    }

    static int BurghsThreads() => Directory.GetDirectories("/proc/self/task").Length;

    public static void WhatIsDisposedThrowsAndItsPosesStayReadable()
    {
        World world = OneEntity();
        Query query = world.Query(Term.Read<EntityTransform>());
        ReadOnlySpan<EntityPose> poses = query.ReadPoses();
        var snapshot = new Snapshot();
        Scenario scenario = Scenario.Parse("{\"burgh\": 1}");
        foreach (IDisposable thing in new IDisposable[] { world, snapshot, scenario, world })
        {
            thing.Dispose();
        }
        Expect.Equal(3f, poses[0].Position.Z);
        Expect.Throws<ObjectDisposedException>(() => world.Step(), "World");
        Expect.Throws<ObjectDisposedException>(() => world.Town.Install());
        Expect.Throws<ObjectDisposedException>(() => query.ReadPoses());
        Expect.Throws<ObjectDisposedException>(() => snapshot.Save(Stream.Null), "Snapshot");
        Expect.Throws<ObjectDisposedException>(() => scenario.Build(), "Scenario");
    }

    public static void AWorldThatIsDisposedInAStepLastsUntilItEnds()
    {
        World world = OneEntity();
        double total = 0;
        world.RegisterSystem("quit", job =>
        {
            job.World.Dispose();
            total += job.Read<EntityTransform>()[0].Position.Z;
        }, Term.Read<EntityTransform>());
        world.Step(5);
        Expect.Equal(15, total);
        Expect.Throws<ObjectDisposedException>(() => world.Step());
    }

    public static void AForgottenWorldIsFreedAlthoughItsSystemsCaptureIt()
    {
        const int Workers = 40;
        int during = 0;
        // Mono takes any word on a stack for a reference, so the world lives on a thread that ends.
        var owner = new Thread(() =>
        {
            var world = new World(new WorldOptions { Threads = Workers + 1 });
            world.RegisterSystem("capture", job => Expect.True(job.World == world));
            world.Step();
            during = BurghsThreads();
        });
        owner.Start();
        owner.Join();
        for (int tries = 0; tries < 100 && BurghsThreads() > during - Workers; tries++)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
            Thread.Sleep(10);
        }
        Expect.True(BurghsThreads() <= during - Workers, "its threads to have ended");
    }

    public static void CallsFromSeveralThreadsTakeTurns()
    {
        using var world = new World();
        Task.WaitAll(Enumerable.Range(0, 4).Select(_ => Task.Run(() =>
        {
            for (int count = 0; count < 2000; count++)
            {
                world.Set(world.Create(), new EntityTransform());
                world.Step();
            }
        })).ToArray());
        Expect.Equal((8000, 8000L), (world.EntityCount, world.Tick));
    }

    public static void ASnapshotOutlivesItsWorldAndSavesOnAnotherThread()
    {
        using var snapshot = new Snapshot();
        Expect.Throws<InvalidOperationException>(
            () => snapshot.Save(Stream.Null), "not been taken");
        ulong hash;
        using (World world = OneEntity())
        {
            snapshot.Take(world);
            hash = world.Hash;
        }
        var save = new MemoryStream();
        Task.Run(() => snapshot.Save(save)).Wait();
        using var loaded = new World();
        loaded.Load(save.ToArray());
        Expect.Equal(hash, loaded.Hash);
        Expect.Fails(Status.BadData, "", () => loaded.Load(save.ToArray().AsSpan(0, 40)));
    }

    public static void AStreamsExceptionComesOutOfASaveAsItIs()
    {
        using World world = OneEntity();
        Expect.Throws<IOException>(() => world.Save(new FullDisk()), "full");
    }

    public static void AWorldThatCannotBeMadeSaysWhy()
    {
        Expect.Fails(
            Status.InvalidArgument, "thread", () => new World(new WorldOptions { Threads = 999 }));
        Expect.Fails(Status.BadData, "hours", () => Scenario.Parse("{\"burgh\": 1, \"huors\": 1}"));
        Expect.Fails(Status.System, "nöwhere.json", () => Scenario.Read("nöwhere.json"));
    }
}
