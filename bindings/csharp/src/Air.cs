#nullable enable
using System;
using System.Numerics;
using Burgh.Native;

namespace Burgh
{
    /// <summary>
    /// A world's wind, and its layers of air, which count from 0. Values are in µg/m³.
    /// </summary>
    public sealed unsafe partial class Air
    {
        private readonly World world;

        internal Air(World world) => this.world = world;

        /// <summary>The wind over open ground now, in metres a second east and north.</summary>
        public Vector2 WindVelocity
        {
            get
            {
                using NativeCall call = world.Enter();
                double seconds = world.Tick * world.TickSeconds;
                burgh_vector2 velocity = Core.burgh_wind_velocity(call.World, seconds);
                return new Vector2(velocity.x, velocity.y);
            }
        }

        /// <summary>
        /// The concentration at breathing height. Also in jobs that declare the resource
        /// "air.layers".
        /// </summary>
        public float Sample(Point2 place, int layer = 0)
        {
            float value;
            Sample(new ReadOnlySpan<Point2>(&place, 1), new Span<float>(&value, 1), layer);
            return value;
        }

        /// <summary>The same for many places, which is quicker than one by one.</summary>
        public void Sample(ReadOnlySpan<Point2> places, Span<float> values, int layer = 0)
        {
            Scratch.RequireLength(values.Length, places.Length, nameof(values));
            using NativeCall call = world.EnterFromAnywhere();
            burgh_error error;
            fixed (Point2* first = places)
            fixed (float* written = values)
            {
                call.Check(Core.burgh_air_sample(call.World, (uint)layer, first, 0,
                    (uint)places.Length, written, &error), &error);
            }
        }

        /// <summary>
        /// Gives how many cells a layer has along each side. If the span has room for them all, it
        /// gets them row by row from the south, as for a texture. They cover Size, round the
        /// origin. Under AirModel.Cells they are as emitted, with no background or turn to NO₂.
        /// </summary>
        public int ReadCells(Span<float> values, int layer = 0)
        {
            using NativeCall call = world.Enter();
            byte* name = Core.burgh_air_layer_name(call.World, (uint)layer);
            if (name == null)
            {
                throw new BurghException(
                    Status.NotFound, $"This world has no layer {layer} of air.");
            }
            burgh_cell_map map;
            burgh_error error;
            call.Check(Core.burgh_cell_map_find(call.World, name, &map, &error), &error);
            var cells = new ReadOnlySpan<short>(map.values, (int)(map.cells * map.cells));
            for (int cell = 0; values.Length >= cells.Length && cell < cells.Length; cell++)
            {
                values[cell] = (float)(cells[cell] * map.scale);
            }
            return (int)map.cells;
        }

        /// <summary>
        /// All that is assumed, passed over or in doubt in the air, each with the setting to
        /// change.
        /// </summary>
        public string[] Warnings()
        {
            using NativeCall call = world.Enter();
            var warnings = new string[Core.burgh_town_air_warnings(call.World, null, 0)];
            burgh_error* written = Scratch.Allocate<burgh_error>(warnings.Length);
            Core.burgh_town_air_warnings(call.World, written, (uint)warnings.Length);
            for (int index = 0; index < warnings.Length; index++)
            {
                warnings[index] = Scratch.ReadText(written[index].message)!;
            }
            return warnings;
        }
    }
}
