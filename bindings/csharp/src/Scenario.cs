#nullable enable
using System;
using Burgh.Native;

namespace Burgh
{
    /// <summary>A checked description of a world, as `burgh run` reads it.</summary>
    public sealed unsafe class Scenario : IDisposable
    {
        private readonly Handle handle;

        private Scenario(burgh_scenario* scenario) =>
            handle = new Handle((IntPtr)scenario, nameof(Scenario),
                pointer => Io.burgh_scenario_destroy((burgh_scenario*)pointer));

        private burgh_scenario* Native => (burgh_scenario*)handle.Pointer;

        /// <summary>
        /// Reads and checks a file. The files that it names are read when it is built.
        /// </summary>
        public static Scenario Read(string path)
        {
            using var lease = new Lease(null);
            burgh_scenario* scenario;
            burgh_error error;
            BurghException.Check(
                Io.burgh_scenario_read(Scratch.Text(path), &scenario, &error), &error);
            return new Scenario(scenario);
        }

        /// <summary>
        /// The same from JSON. Its paths are relative to the folder, or else to the working one.
        /// </summary>
        public static Scenario Parse(string json, string? folder = null)
        {
            using var lease = new Lease(null);
            burgh_scenario* scenario;
            burgh_error error;
            BurghException.Check(Io.burgh_scenario_parse(
                Scratch.Json(json), Scratch.Text(folder), &scenario, &error), &error);
            return new Scenario(scenario);
        }

        /// <summary>
        /// Installs every layer that a scenario can use, as a world needs before it loads the save
        /// of one.
        /// </summary>
        public static void Install(World world)
        {
            using NativeCall call = world.Enter();
            burgh_error error;
            call.Check(Io.burgh_scenario_install(call.World, &error), &error);
        }

        /// <summary>
        /// Sets one key, such as "wind.speed", to JSON or plain text, as `burgh run --set` does.
        /// </summary>
        public void Set(string key, string value)
        {
            using Lease lease = handle.Lease();
            burgh_error error;
            BurghException.Check(Io.burgh_scenario_set(
                Native, Scratch.Text(key), Scratch.Text(value), &error), &error);
        }

        /// <summary>Makes its world, at tick 0.</summary>
        public World Build(WorldOptions? options = null)
        {
            using Lease lease = handle.Lease();
            return new World(options, null, (def, world, error) =>
                Io.burgh_scenario_build(Native, def, world, error));
        }

        /// <summary>
        /// Changes a world that exists by the keys that this sets. They may name your own
        /// components.
        /// </summary>
        public void Apply(World world)
        {
            using NativeCall call = world.Enter();
            using Lease lease = handle.Lease();
            burgh_error error;
            call.Check(Io.burgh_scenario_apply(Native, call.World, &error), &error);
        }

        /// <summary>How many ticks of that world it asks for.</summary>
        public long Ticks(World world)
        {
            using NativeCall call = world.Enter();
            using Lease lease = handle.Lease();
            return (long)Io.burgh_scenario_ticks(Native, call.World);
        }

        /// <summary>Frees it. The worlds that it built do not need it.</summary>
        public void Dispose() => handle.Dispose();
    }
}
