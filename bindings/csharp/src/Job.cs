#nullable enable
using System;
using Burgh.Native;

namespace Burgh
{
    /// <summary>The work of a system, or of <see cref="Query.Each"/>.</summary>
    public delegate void JobFunction(Job job);

    /// <summary>
    /// A run of entities with the same components. Its spans are the world's own memory. Neither
    /// they nor the job can be stored, so they cannot outlive the call.
    /// </summary>
    public readonly unsafe ref struct Job
    {
        internal Job(World world, burgh_job* native)
        {
            World = world;
            Native = native;
            Count = (int)Core.burgh_job_count(native);
        }

        /// <summary>
        /// The world that is running, which may be a fork. Use this, and capture none.
        /// </summary>
        public World World { get; }

        /// <summary>
        /// How many rows there are. How work is cut into jobs must not affect results.
        /// </summary>
        public int Count { get; }

        /// <summary>The job as C knows it, for calls through Burgh.Native.</summary>
        public burgh_job* Native { get; }

        /// <summary>The entity of a row.</summary>
        public Entity EntityAt(int row) => Core.burgh_job_entity(Native, (uint)row);

        /// <summary>
        /// Whether these rows have a component, such as a tag or an optional one.
        /// </summary>
        public bool Has<T>() where T : unmanaged =>
            Core.burgh_job_read(Native, World.IdOf<T>()) != null;

        /// <summary>A column, which is empty if these rows lack the component.</summary>
        public ReadOnlySpan<T> Read<T>() where T : unmanaged =>
            Layout<T>.Column(Core.burgh_job_read(Native, World.IdOf<T>()), Count);

        /// <summary>The same for writing. The system must have declared that.</summary>
        public Span<T> Write<T>() where T : unmanaged =>
            Layout<T>.Column(Core.burgh_job_write(Native, World.IdOf<T>()), Count);

        /// <summary>A singleton for writing, in a serial system that declares it.</summary>
        public ref T WriteSingleton<T>() where T : unmanaged
        {
            Span<T> value =
                Layout<T>.Column(Core.burgh_job_write_singleton(Native, World.IdOf<T>()), 1);
            if (value.IsEmpty)
            {
                throw new BurghException(
                    Status.NotFound, $"There is no singleton {Layout<T>.Name} to write.");
            }
            return ref value[0];
        }

        /// <summary>
        /// Records the changes of structure that a row wants. Ask again for each row.
        /// </summary>
        public Commands Commands(int row) => new(World, Core.burgh_job_commands(Native, (uint)row));
    }

    /// <summary>
    /// Changes that take effect at the next barrier, in the same order on any number of threads.
    /// </summary>
    public readonly unsafe ref struct Commands
    {
        private readonly World world;
        private readonly burgh_commands* native;

        internal Commands(World world, burgh_commands* native)
        {
            this.world = world;
            this.native = native;
        }

        /// <summary>
        /// Makes an entity. Its handle is good only in this job's later commands.
        /// </summary>
        public Entity Create(Entity prefab = default) =>
            Core.burgh_commands_create(native, prefab, null, 0);

        /// <summary>Makes an event with this component, for subscribers and for systems.</summary>
        public void Raise<T>(T value) where T : unmanaged
        {
            burgh_value* values = stackalloc burgh_value[2];
            values[0] = new burgh_value { component = Core.BURGH_EVENT };
            values[1] = new burgh_value { component = world.IdOf<T>(), data = &value };
            Core.burgh_commands_create(native, default, values, 2);
        }

        /// <summary>Destroys an entity and its dependants.</summary>
        public void Destroy(Entity entity) => Core.burgh_commands_destroy(native, entity);

        /// <summary>Sets a component, and adds it if the entity lacks it.</summary>
        public void Set<T>(Entity entity, T value) where T : unmanaged =>
            Core.burgh_commands_set(native, entity, world.IdOf<T>(), &value);

        /// <summary>Removes a component.</summary>
        public void Remove<T>(Entity entity) where T : unmanaged =>
            Core.burgh_commands_remove(native, entity, world.IdOf<T>());

        /// <summary>Switches a switchable component on or off.</summary>
        public void Switch<T>(Entity entity, bool on) where T : unmanaged =>
            Core.burgh_commands_switch(native, entity, world.IdOf<T>(), on);
    }
}
