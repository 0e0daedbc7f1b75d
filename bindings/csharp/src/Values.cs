#nullable enable
using System;
using System.Numerics;
using Burgh.Native;

namespace Burgh
{
    public partial struct Entity : IEquatable<Entity>
    {
        /// <summary>No entity.</summary>
        public static Entity None => default;

        /// <summary>For calls through Burgh.Native.</summary>
        public static implicit operator burgh_entity(Entity entity) =>
            Scratch.As<Entity, burgh_entity>(entity);

        /// <summary>For calls through Burgh.Native.</summary>
        public static implicit operator Entity(burgh_entity entity) =>
            Scratch.As<burgh_entity, Entity>(entity);

        /// <summary>Whether two handles are the same.</summary>
        public static bool operator ==(Entity left, Entity right) => left.Equals(right);

        /// <summary>Whether two handles differ.</summary>
        public static bool operator !=(Entity left, Entity right) => !left.Equals(right);

        /// <inheritdoc/>
        public readonly bool Equals(Entity other) =>
            Index == other.Index && Generation == other.Generation;

        /// <inheritdoc/>
        public override readonly bool Equals(object? other) =>
            other is Entity entity && Equals(entity);

        /// <inheritdoc/>
        public override readonly int GetHashCode() => Index ^ (Generation << 24);

        /// <inheritdoc/>
        public override readonly string ToString() => $"Entity {Index}.{Generation}";
    }

    public partial struct Point2
    {
        /// <summary>For calls through Burgh.Native.</summary>
        public static implicit operator burgh_point2(Point2 point) =>
            Scratch.As<Point2, burgh_point2>(point);
    }

    public partial struct Point3
    {
        /// <summary>For calls through Burgh.Native.</summary>
        public static implicit operator burgh_point3(Point3 point) =>
            Scratch.As<Point3, burgh_point3>(point);
    }

    public partial struct EntityTransform
    {
        /// <summary>At that place, facing east.</summary>
        public EntityTransform(Point3 position) =>
            (Position, Rotation) = (position, Quaternion.Identity);
    }

    /// <summary>
    /// Random numbers that are the same on every platform. Draw n depends on the stream and n
    /// alone.
    /// </summary>
    public unsafe struct RandomStream
    {
        private burgh_random stream;

        /// <summary>
        /// The stream for a purpose and a key, such as an entity's index, under a world's seed.
        /// </summary>
        public RandomStream(ulong seed, ulong purpose, ulong key) =>
            stream = Core.burgh_random_stream(seed, purpose, key);

        /// <summary>How many draws have been made. Set it to jump, as to the tick.</summary>
        public long Counter
        {
            readonly get => (long)stream.counter;
            set => stream.counter = (ulong)value;
        }

        /// <summary>A number from 0 up to 1.</summary>
        public double NextUnit()
        {
            fixed (burgh_random* pinned = &stream)
            {
                return Core.burgh_random_unit(pinned);
            }
        }

        /// <summary>A whole number from 0 up to the limit, or 0 if that is not positive.</summary>
        public int NextBelow(int limit)
        {
            fixed (burgh_random* pinned = &stream)
            {
                return (int)Core.burgh_random_below(pinned, (uint)Math.Max(limit, 0));
            }
        }
    }
}
