#nullable enable
using System;
using System.Collections.Generic;
using Burgh.Native;

namespace Burgh
{
    /// <summary>
    /// A world's streets, buildings and residents. Edits of the map wait for Commit.
    /// </summary>
    public sealed partial class Town
    {
        /// <summary>
        /// Every new resident gets the components of the prefab of this name, if there is one.
        /// </summary>
        public const string ResidentPrefab = Core.BURGH_RESIDENT_PREFAB;

        /// <summary>The same for buildings.</summary>
        public const string BuildingPrefab = Core.BURGH_BUILDING_PREFAB;

        private readonly World world;

        internal Town(World world) => this.world = world;

        /// <summary>Adds a household, at home, and gives its residents and then its pets.</summary>
        public Entity[] AddHousehold(HouseholdDef def)
        {
            using NativeCall call = world.Enter();
            ulong id = def.Id;
            AddHouseholdAlone(def);
            var records = new Entity[ReadMembers(id, default)];
            ReadMembers(id, records);
            return records;
        }

        /// <summary>
        /// A job cannot change the town, but can ask, by setting a component of yours by command.
        /// After each tick this calls `edit` for every entity that has it, takes it off, and
        /// commits once.
        /// </summary>
        public unsafe void RegisterEdit<TRequest>(Action<World, Entity, TRequest> edit)
            where TRequest : unmanaged
        {
            using NativeCall call = world.Enter();
            RawFunction run = (running, entity, request) =>
                edit(running, entity, Layout<TRequest>.Read(request));
            burgh_error error;
            call.Check(Core.burgh_town_edits_register(call.World, world.IdOf<TRequest>(),
                Callbacks.Edit, world.Callbacks.Add(run), &error), &error);
        }

        // All at once: a removal renumbers the rest, so a lazy list would skip some.
        private T[] ListAll<T>(Func<int, T?> at) where T : class
        {
            using NativeCall call = world.Enter();
            var items = new List<T>();
            while (at(items.Count) is T item)
            {
                items.Add(item);
            }
            return items.ToArray();
        }
    }

    /// <summary>
    /// A world's vehicles and bus lines. Town.StartTraffic makes the streets their roads.
    /// </summary>
    public sealed partial class Traffic
    {
        private readonly World world;

        internal Traffic(World world) => this.world = world;
    }
}
