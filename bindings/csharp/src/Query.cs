#nullable enable
using System;
using Burgh.Native;

namespace Burgh
{
    /// <summary>One thing that a query asks for, or that a system or a behaviour touches.</summary>
    public readonly unsafe struct Term
    {
        private readonly string name;
        private readonly Access access;

        /// <summary>
        /// A term for the component, or with Access.Resource the resource, of that name.
        /// </summary>
        public Term(string name, Access access = Access.Read) =>
            (this.name, this.access) = (name, access);

        /// <summary>Entities must have the component, unless `also` says otherwise.</summary>
        public static Term Read<T>(Access also = Access.Read) where T : unmanaged =>
            new(Layout<T>.Name, also);

        /// <summary>The same, and it is written.</summary>
        public static Term Write<T>(Access also = Access.Read) where T : unmanaged =>
            Read<T>(Access.Write | also);

        /// <summary>Entities must lack the component.</summary>
        public static Term Without<T>() where T : unmanaged => Read<T>(Access.Without);

        /// <summary>
        /// Entities must have at least one of the components that are asked for so.
        /// </summary>
        public static Term Any<T>() where T : unmanaged => Read<T>(Access.Any);

        internal static burgh_term* Write(burgh_world* world, Term[] terms)
        {
            burgh_term* written = Scratch.Allocate<burgh_term>(terms.Length);
            for (int index = 0; index < terms.Length; index++)
            {
                Term term = terms[index];
                written[index].flags = (uint)term.access;
                written[index].id = Find(world, term.name, (term.access & Access.Resource) != 0);
            }
            return written;
        }

        internal static uint Find(burgh_world* world, string name, bool isResource)
        {
            uint id = isResource
                ? Core.burgh_resource_find(world, Scratch.Text(name))
                : Core.burgh_component_find(world, Scratch.Text(name));
            string kind = isResource ? "resource" : "component";
            return id != 0 ? id : throw new BurghException(Status.NotFound,
                $"This world has no {kind} \"{name}\". Register it, or install its layer.");
        }
    }

    /// <summary>The entities of one world that meet some terms.</summary>
    public sealed unsafe class Query
    {
        private readonly World world;
        private readonly uint id;
        private EntityPose[] poses = Array.Empty<EntityPose>();

        internal Query(World world, uint id) => (this.world, this.id) = (world, id);

        /// <summary>How many entities match.</summary>
        public int Count
        {
            get
            {
                using NativeCall call = world.Enter();
                return (int)Core.burgh_query_count(call.World, id);
            }
        }

        /// <summary>
        /// How many poses it has room for. It allocates only to grow, so set this up front.
        /// </summary>
        public int PoseCapacity
        {
            get => poses.Length;
            set => poses = new EntityPose[value];
        }

        /// <summary>
        /// Where to draw each entity that has a transform, drives or rides. The span is of the
        /// query's own array, so it stays safe to read whatever becomes of the world. The next call
        /// writes over it.
        /// </summary>
        /// <param name="axes">The renderer's.</param>
        /// <param name="origin">In Burgh's axes. Put it near the camera to keep floats
        /// precise.</param>
        /// <param name="fraction">From 0, before the last tick, to 1. Default: as Advance left it,
        /// or 1.</param>
        public ReadOnlySpan<EntityPose> ReadPoses(
            Axes axes = Axes.ZUpRightHanded, Point3 origin = default, double? fraction = null)
        {
            using NativeCall call = world.Enter();
            var def = new burgh_poses_def
            {
                struct_size = (uint)sizeof(burgh_poses_def),
                query = id,
                fraction = fraction ?? world.Fraction,
                origin = origin,
                axes = (burgh_axes)axes,
            };
            while (true)
            {
                EntityPose[] room = poses;
                uint count;
                burgh_error error;
                fixed (EntityPose* pinned = room)
                {
                    call.Check(Core.burgh_poses_read(
                        call.World, &def, pinned, (uint)room.Length, &count, &error), &error);
                }
                if (count <= room.Length)
                {
                    return room.AsSpan(0, (int)count);
                }
                PoseCapacity = Math.Max((int)count, 2 * room.Length);
            }
        }

        /// <summary>
        /// Calls the function on this thread for each run of entities. It may only read.
        /// </summary>
        public void Each(JobFunction function)
        {
            using NativeCall call = world.Enter();
            burgh_error error;
            burgh_status status = Core.burgh_query_each(
                call.World, id, Callbacks.Job, world.Callbacks.Add(function), &error);
            world.Callbacks.RemoveLast();
            call.Check(status, &error);
        }
    }
}
