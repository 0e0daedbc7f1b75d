#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using Burgh.Native;

namespace Burgh
{
    /// <summary>How to make a world. Only the seed and the tick's length affect results.</summary>
    public sealed class WorldOptions
    {
        /// <summary>Of all its random streams. A scenario has its own.</summary>
        public ulong Seed { get; set; }

        /// <summary>1e-6 to 86400, or 0 for 262,144 ticks a day. A scenario has its own.</summary>
        public double TickSeconds { get; set; }

        /// <summary>With the one that steps: 1 to 256.</summary>
        public int Threads { get; set; } = 1;

        /// <summary>
        /// Fails a step in which a system touches what it did not declare. It is slower.
        /// </summary>
        public bool Checked { get; set; }

        /// <summary>Gets warnings, as the call that made them ends. Null drops them.</summary>
        public Action<string>? Log { get; set; } = message => Console.Error.WriteLine(message);

        internal WorldOptions Copy() => (WorldOptions)MemberwiseClone();
    }

    /// <summary>
    /// One simulation. Any thread may call it, and waits until no other is doing so.
    /// </summary>
    public sealed unsafe partial class World : IDisposable
    {
        private readonly Handle handle;
        private readonly WorldOptions options;
        private readonly Dictionary<uint, Subscription> subscriptions = new();
        private burgh_driver driver;

        /// <summary>Makes an empty world.</summary>
        public World(WorldOptions? options = null)
            : this(options, null, (def, world, error) => Core.burgh_world_create(def, world, error))
        {
        }

        internal World(WorldOptions? given, World? original, Maker make)
        {
            options = given?.Copy() ?? new WorldOptions();
            Callbacks = new Callbacks(options.Log, original?.Callbacks);
            burgh_world* pointer = null;
            try
            {
                var def = new burgh_world_def
                {
                    struct_size = (uint)sizeof(burgh_world_def),
                    thread_count = (uint)options.Threads,
                    seed = options.Seed,
                    tick_seconds = options.TickSeconds,
                    flags = options.Checked ? Core.BURGH_WORLD_CHECKED : 0u,
                    log = Callbacks.Log,
                };
                burgh_error error;
                burgh_status status = make(&def, &pointer, &error);
                Callbacks.DeliverNotices();
                BurghException.Check(status, &error);
            }
            catch
            {
                Callbacks.Free((IntPtr)pointer);
                throw;
            }
            handle = Callbacks.Adopt(this, pointer);
            driver = original?.driver ?? new burgh_driver { max_ticks = 8 };
            Town = new Town(this);
            Air = new Air(this);
            Traffic = new Traffic(this);
            Steering = new Steering(this);
        }

        internal delegate burgh_status Maker(
            burgh_world_def* def, burgh_world** world, burgh_error* error);

        /// <summary>Its streets, buildings and residents.</summary>
        public Town Town { get; }

        /// <summary>Its wind and air.</summary>
        public Air Air { get; }

        /// <summary>Its vehicles.</summary>
        public Traffic Traffic { get; }

        /// <summary>How its agents move.</summary>
        public Steering Steering { get; }

        /// <summary>
        /// The number of finished ticks, which in a job is that of the running tick.
        /// </summary>
        public long Tick
        {
            get
            {
                using NativeCall call = EnterFromAnywhere();
                return (long)Core.burgh_world_tick(call.World);
            }
        }

        /// <summary>
        /// The most ticks that one Advance runs, at first 8. Time beyond that is dropped.
        /// </summary>
        public int MaxTicksPerAdvance
        {
            get => (int)driver.max_ticks;
            set => driver.max_ticks = value > 0
                ? (uint)value
                : throw new ArgumentOutOfRangeException(nameof(value));
        }

        internal Callbacks Callbacks { get; }

        /// <summary>How far through the last tick poses are drawn.</summary>
        internal double Fraction { get; private set; } = 1;

        /// <summary>Runs ticks, and then hands their events to those who subscribed.</summary>
        public void Step(long ticks = 1)
        {
            if (ticks < 0)
            {
                throw new ArgumentOutOfRangeException(nameof(ticks));
            }
            using NativeCall call = Enter();
            burgh_error error;
            call.Check(Core.burgh_world_step(call.World, (ulong)ticks, &error), &error);
            Fraction = 1;
            DeliverEvents(call.World);
        }

        /// <summary>
        /// Runs the ticks that so many more simulated seconds call for, as Step does, and gives
        /// their number. Poses are then drawn between the last two ticks, by the time that is left
        /// over.
        /// </summary>
        public int Advance(double seconds)
        {
            using NativeCall call = Enter();
            burgh_error error;
            fixed (burgh_driver* pinned = &driver)
            {
                call.Check(Core.burgh_world_advance(call.World, pinned, seconds, &error), &error);
            }
            int ticks = (int)driver.ticks;
            Fraction = driver.fraction;
            DeliverEvents(call.World);
            return ticks;
        }

        /// <summary>
        /// Calls the handler for each new event that has this component, in order, as a Step or an
        /// Advance ends. It may change the world.
        /// </summary>
        public void Subscribe<T>(Action<T> handler) where T : unmanaged
        {
            using NativeCall call = Enter();
            uint id = IdOf<T>();
            burgh_error error;
            call.Check(Core.burgh_events_subscribe(call.World, id, &error), &error);
            if (!subscriptions.TryGetValue(id, out Subscription? subscription))
            {
                subscriptions[id] = subscription = new Subscription<T>();
            }
            ((Subscription<T>)subscription).Handlers += handler;
        }

        /// <summary>Undoes a Subscribe.</summary>
        public void Unsubscribe<T>(Action<T> handler) where T : unmanaged
        {
            using NativeCall call = Enter();
            if (subscriptions.TryGetValue(IdOf<T>(), out Subscription? subscription))
            {
                ((Subscription<T>)subscription).Handlers -= handler;
            }
        }

        /// <summary>
        /// Makes a world with the same state, components, systems and behaviours, but no
        /// subscribers. With no options it has this one's. Their seed and tick's length are not
        /// used.
        /// </summary>
        public World Fork(WorldOptions? options = null)
        {
            using NativeCall call = Enter();
            burgh_world* original = call.World;
            return new World(options ?? this.options, this,
                (def, fork, error) => Core.burgh_world_fork(original, def, fork, error));
        }

        /// <summary>
        /// Writes the map, the report and the tables that `burgh run --out` does.
        /// </summary>
        public void WriteOutputs(string folder)
        {
            using NativeCall call = Enter();
            burgh_error error;
            call.Check(Io.burgh_outputs_write(call.World, null, call.Text(folder), &error), &error);
        }

        /// <summary>Holds the world for calls through Burgh.Native. A job is refused.</summary>
        /// <param name="caller">What a refusal names.</param>
        public NativeCall Enter([CallerMemberName] string caller = "")
        {
            if (Callbacks.IsInside(this))
            {
                using var lease = new Lease(null);
                burgh_error error;
                var world = (burgh_world*)handle.Pointer;
                BurghException.Check(
                    Core.burgh_world_require_idle(world, Scratch.Text(caller), &error), &error);
            }
            return EnterFromAnywhere();
        }

        /// <summary>
        /// Frees the world and its threads, once any call that is under way has ended.
        /// </summary>
        public void Dispose() => handle.Dispose();

        internal NativeCall EnterFromAnywhere() => new(this, handle);

        private void DeliverEvents(burgh_world* world)
        {
            burgh_event_copy copy;
            while (Core.burgh_events_next(world, &copy))
            {
                if (subscriptions.TryGetValue(copy.component, out Subscription? subscription))
                {
                    subscription.Deliver(copy.data);
                }
            }
        }

        private abstract class Subscription
        {
            public abstract void Deliver(void* data);
        }

        private sealed class Subscription<T> : Subscription where T : unmanaged
        {
            public Action<T>? Handlers;

            public override void Deliver(void* data) => Handlers?.Invoke(Layout<T>.Read(data));
        }
    }
}
