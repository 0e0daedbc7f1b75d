// The C# side of burgh-bench's csharp-frame. bench/frame.cpp says what it reads and prints.
using System;
using System.Diagnostics;
using Burgh;

using Scenario scenario = Scenario.Read(args[0]);
using World world = scenario.Build();
Query bodies = world.Query(Term.Read<EntityTransform>(), Term.Read<Body>());
while (Console.ReadLine() is string line)
{
    int frames = int.Parse(line), count = 0;
    long start = Stopwatch.GetTimestamp();
    for (int frame = 0; frame < frames; frame++)
    {
        world.Step();
        count = bodies.ReadPoses(fraction: 0.5).Length;
    }
    double nanoseconds = (Stopwatch.GetTimestamp() - start) * 1e9 / Stopwatch.Frequency;
    Console.WriteLine($"{nanoseconds:F0} {count} {world.Hash:x16}");
}
