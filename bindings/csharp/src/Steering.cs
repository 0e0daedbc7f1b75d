#nullable enable
using System;
using System.Numerics;
using Burgh.Native;

namespace Burgh
{
    /// <summary>Makes a wish for each agent of a batch. It is called on any thread.</summary>
    public delegate void BehaviourFunction<T>(Batch batch, T parameters) where T : unmanaged;

    /// <summary>
    /// How a world's agents move: behaviours make wishes, which are merged and carried out.
    /// </summary>
    public sealed unsafe partial class Steering
    {
        private const string Watcher = "csharp.behaviours";

        private readonly World world;

        internal Steering(World world) => this.world = world;

        /// <summary>
        /// Adds a kind of behaviour, which assets can then name beside the built-in ones.
        /// </summary>
        /// <param name="name">1 to 63 bytes.</param>
        /// <param name="defaults">Its parameters, which an asset sets by the names of their
        /// fields.</param>
        /// <param name="function">Its work.</param>
        /// <param name="neighbours">Whether it looks at the agents' neighbours.</param>
        /// <param name="terms">Up to 8 components, which agents are given, and lookups.</param>
        public void RegisterBehaviour<T>(string name, T defaults, BehaviourFunction<T> function,
            bool neighbours = false, params Term[] terms) where T : unmanaged
        {
            if (terms.Length > Core.BURGH_MAX_KIND_TERMS)
            {
                throw new ArgumentException(
                    $"A behaviour has at most {Core.BURGH_MAX_KIND_TERMS} terms.", nameof(terms));
            }
            using NativeCall call = world.Enter();
            Install();
            RawFunction run = (running, _, argument) =>
            {
                var batch = (burgh_batch*)argument;
                function(new Batch(running, batch), Layout<T>.Read(batch->parameters));
            };
            var def = new burgh_kind_def
            {
                struct_size = (uint)sizeof(burgh_kind_def),
                name = call.Text(name),
                result = call.Text("VelocityResult"),
                function = Callbacks.Behaviour,
                context = world.Callbacks.Add(run),
                parameters = Layout<T>.Write(defaults),
                flags = neighbours ? Core.BURGH_KIND_NEIGHBOURS : 0u,
            };
            new Span<burgh_term>(Term.Write(call.World, terms), terms.Length)
                .CopyTo(new Span<burgh_term>(&def.terms, terms.Length));
            world.Callbacks.Keep(call.KeepScratch());
            burgh_error error;
            call.Check(Core.burgh_kind_register(call.World, &def, &error), &error);

            if (Core.burgh_system_find(call.World, call.Text(Watcher)) == 0)
            {
                var options = new SystemOptions
                {
                    Phase = Phase.Steer,
                    Flags = SystemFlags.Once,
                    After = "steer.decide",
                };
                world.RegisterSystem(Watcher, options, Callbacks.FailIfAnyThrew,
                    new Term(Core.BURGH_STEERING_COMPONENT));
            }
        }
    }

    /// <summary>A body near an agent.</summary>
    public struct Neighbour
    {
        /// <summary>Which one it is.</summary>
        public Entity Entity;

        /// <summary>Metres from the agent.</summary>
        public Vector3 Offset;

        /// <summary>Metres a second.</summary>
        public Vector3 Velocity;

        /// <summary>Metres between the centres.</summary>
        public float Distance;

        /// <summary>Metres.</summary>
        public float Radius;
    }

    /// <summary>
    /// Up to 64 agents of one asset. An agent's wish must not depend on the rest of its batch.
    /// </summary>
    public readonly unsafe ref struct Batch
    {
        internal Batch(World world, burgh_batch* native)
        {
            World = world;
            Native = native;
        }

        /// <summary>
        /// The world that is running, which may be a fork. Use this, and capture none.
        /// </summary>
        public World World { get; }

        /// <summary>The batch as C knows it, for calls through Burgh.Native.</summary>
        public burgh_batch* Native { get; }

        /// <summary>How many agents there are.</summary>
        public int Count => (int)Native->count;

        /// <summary>Their places, in metres.</summary>
        public ReadOnlySpan<Point3> Positions => new(Core.burgh_batch_positions(Native), Count);

        /// <summary>The speeds at which they like to travel, in metres a second.</summary>
        public ReadOnlySpan<float> Speeds => new(Native->speed, Count);

        /// <summary>The entity of an agent.</summary>
        public Entity EntityAt(int agent) => Core.burgh_batch_entity(Native, (uint)Checked(agent));

        /// <summary>An agent's velocity, in metres a second.</summary>
        public Vector3 VelocityOf(int agent) => Gather(Native->velocity, Checked(agent));

        /// <summary>Metres from an agent to a place, with no height unless it flies.</summary>
        public Vector3 OffsetTo(int agent, Point3 place) =>
            Scratch.As<burgh_vector3, Vector3>(
                Core.burgh_batch_offset(Native, (uint)Checked(agent), place));

        /// <summary>
        /// Gives an agent's nearest neighbour for rank 0, and so on. False past the last.
        /// </summary>
        public bool TryGetNeighbour(int agent, int rank, out Neighbour neighbour)
        {
            neighbour = default;
            burgh_neighbour_rank* found = Native->neighbours + rank;
            if ((uint)rank >= Native->rank_count || found->present[Checked(agent)] == 0)
            {
                return false;
            }
            neighbour.Entity = Core.burgh_batch_neighbour(Native, found->id[agent]);
            neighbour.Offset = Gather(&found->offset, agent);
            neighbour.Velocity = Gather(&found->velocity, agent);
            neighbour.Distance = found->distance[agent];
            neighbour.Radius = found->radius[agent];
            return true;
        }

        /// <summary>
        /// The agents' values of a component that is one of the behaviour's terms.
        /// </summary>
        public ReadOnlySpan<T> Read<T>() where T : unmanaged => Column<T>(Access.Read);

        /// <summary>The same for writing. The term must say so.</summary>
        public Span<T> Write<T>() where T : unmanaged => Column<T>(Access.Write);

        /// <summary>
        /// Says where an agent would go. One for which this is not called has no wish.
        /// </summary>
        /// <param name="agent">From 0.</param>
        /// <param name="direction">A unit vector, or zero.</param>
        /// <param name="speed">Metres a second.</param>
        /// <param name="desire">For that direction, 0 to 1.</param>
        /// <param name="speedDesire">For that speed, 0 to 1.</param>
        /// <param name="priority">0 to 255. The highest is served first.</param>
        public void Wish(int agent, Vector3 direction, float speed, float desire = 1,
            float speedDesire = 1, float priority = 0)
        {
            var result = (burgh_velocity_results*)Native->result;
            result->direction.x[Checked(agent)] = direction.X;
            result->direction.y[agent] = direction.Y;
            result->direction.z[agent] = direction.Z;
            result->direction_desire[agent] = desire;
            result->speed[agent] = speed;
            result->speed_desire[agent] = speedDesire;
            result->priority[agent] = priority;
        }

        private static Vector3 Gather(burgh_vectors* vectors, int agent) =>
            new(vectors->x[agent], vectors->y[agent], vectors->z[agent]);

        private int Checked(int agent) =>
            (uint)agent < Native->count
                ? agent
                : throw new ArgumentOutOfRangeException(nameof(agent));

        private Span<T> Column<T>(Access access) where T : unmanaged
        {
            uint id = World.IdOf<T>();
            burgh_term* terms = &Native->kind->terms;
            for (int index = 0; index < Core.BURGH_MAX_KIND_TERMS; index++)
            {
                void* column = (&Native->columns)[index];
                if (terms[index].id == id && ((Access)terms[index].flags & access) == access &&
                    column != null)
                {
                    return Layout<T>.Column(column, Count);
                }
            }
            throw new BurghException(
                Status.Access, $"The behaviour has no term to {access} {Layout<T>.Name}.");
        }
    }
}
