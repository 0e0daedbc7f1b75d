#nullable enable
using System;
using System.Collections.Concurrent;
using Burgh.Native;

namespace Burgh
{
    // Components, entities and systems.
    public sealed unsafe partial class World
    {
        private readonly ConcurrentDictionary<Type, uint> ids = new();

        /// <summary>
        /// Makes a struct a component, under its own name or that of its
        /// <see cref="ComponentNameAttribute"/>. Its fields are state, which is hashed and saved by
        /// their names. With none it is a tag.
        /// </summary>
        /// <param name="defaults">What a field has when a save or an asset does not give
        /// it.</param>
        /// <param name="switchable">Whether it can be switched off for an entity.</param>
        public void RegisterComponent<T>(T defaults = default, bool switchable = false)
            where T : unmanaged
        {
            using NativeCall call = Enter();
            var def = new burgh_component_def
            {
                struct_size = (uint)sizeof(burgh_component_def),
                flags = switchable ? Core.BURGH_COMPONENT_SWITCHABLE : 0u,
                name = call.Text(Layout<T>.Name),
                layout = Layout<T>.Write(defaults),
            };
            burgh_error error;
            call.Check(Core.burgh_component_register(call.World, &def, null, &error), &error);
        }

        /// <summary>
        /// Adds work that the world does as it steps. The terms are its query, and all else that it
        /// touches. Calls may come on several threads at once.
        /// </summary>
        public void RegisterSystem(string name, JobFunction function, params Term[] terms) =>
            RegisterSystem(name, new SystemOptions(), function, terms);

        /// <summary>The same, at another time or in another way than the usual.</summary>
        public void RegisterSystem(
            string name, SystemOptions options, JobFunction function, params Term[] terms)
        {
            using NativeCall call = Enter();
            var def = new burgh_system_def
            {
                struct_size = (uint)sizeof(burgh_system_def),
                flags = (uint)options.Flags,
                name = call.Text(name),
                function = Callbacks.Job,
                context = Callbacks.Add(function),
                terms = Term.Write(call.World, terms),
                term_count = (uint)terms.Length,
                phase = (int)options.Phase,
                interval = (uint)options.Interval,
                offset = (uint)options.Offset,
                before = call.Text(options.Before),
                after = call.Text(options.After),
            };
            burgh_error error;
            call.Check(Core.burgh_system_register(call.World, &def, null, &error), &error);
        }

        /// <summary>
        /// Makes a query of the entities that meet the terms. Keep it between frames.
        /// </summary>
        public Query Query(params Term[] terms)
        {
            using NativeCall call = Enter();
            uint id;
            burgh_error error;
            burgh_term* written = Term.Write(call.World, terms);
            call.Check(Core.burgh_query_register(
                call.World, written, (uint)terms.Length, &id, &error), &error);
            return new Query(this, id);
        }

        /// <summary>Makes an entity: an empty one, or a copy of a prefab.</summary>
        public Entity Create(Entity prefab = default)
        {
            Entity entity;
            CreateMany(new Span<Entity>(&entity, 1), prefab);
            return entity;
        }

        /// <summary>The same for each item of the span, which gets the entities.</summary>
        public void CreateMany(Span<Entity> entities, Entity prefab = default)
        {
            using NativeCall call = Enter();
            burgh_error error;
            fixed (Entity* made = entities)
            {
                call.Check(Core.burgh_entity_create_many(call.World, prefab, null, 0,
                    (uint)entities.Length, (burgh_entity*)made, &error), &error);
            }
        }

        /// <summary>
        /// Makes a template with a name of up to 63 bytes. Give it components with Set.
        /// </summary>
        public Entity CreatePrefab(string name)
        {
            using NativeCall call = Enter();
            burgh_entity prefab;
            burgh_error error;
            call.Check(Core.burgh_prefab_create(
                call.World, call.Text(name), null, 0, &prefab, &error), &error);
            return prefab;
        }

        /// <summary>Sets a component, and adds it if the entity lacks it.</summary>
        public void Set<T>(Entity entity, T value) where T : unmanaged
        {
            using NativeCall call = Enter();
            burgh_error error;
            call.Check(
                Core.burgh_entity_set(call.World, entity, IdOf<T>(), &value, &error), &error);
        }

        /// <summary>Removes a component. It is no error if the entity lacks it.</summary>
        public void Remove<T>(Entity entity) where T : unmanaged
        {
            using NativeCall call = Enter();
            burgh_error error;
            call.Check(Core.burgh_entity_remove(call.World, entity, IdOf<T>(), &error), &error);
        }

        /// <summary>
        /// Switches a switchable component on or off. Queries take one that is off as absent.
        /// </summary>
        public void Switch<T>(Entity entity, bool on) where T : unmanaged
        {
            using NativeCall call = Enter();
            burgh_error error;
            call.Check(Core.burgh_entity_switch(call.World, entity, IdOf<T>(), on, &error), &error);
        }

        /// <summary>
        /// Whether the entity is alive, and has the component switched on. Also in jobs.
        /// </summary>
        public bool Has<T>(Entity entity) where T : unmanaged
        {
            using NativeCall call = EnterFromAnywhere();
            return Core.burgh_entity_has(call.World, entity, IdOf<T>());
        }

        /// <summary>
        /// A copy of a component. Throws if the entity is dead or lacks it. Also in jobs.
        /// </summary>
        public T Get<T>(Entity entity) where T : unmanaged
        {
            using NativeCall call = EnterFromAnywhere();
            T value = default;
            burgh_error error;
            call.Check(Core.burgh_entity_get_many(
                call.World, (burgh_entity*)&entity, 1, IdOf<T>(), &value, &error), &error);
            return value;
        }

        /// <summary>The same, but gives false in place of throwing.</summary>
        public bool TryGet<T>(Entity entity, out T value) where T : unmanaged
        {
            using NativeCall call = EnterFromAnywhere();
            void* found = Core.burgh_entity_get(call.World, entity, IdOf<T>());
            value = Layout<T>.Read(found);
            return found != null;
        }

        /// <summary>
        /// Sets the world's one value of a component, which belongs to no entity.
        /// </summary>
        public void SetSingleton<T>(T value) where T : unmanaged
        {
            using NativeCall call = Enter();
            burgh_error error;
            call.Check(Core.burgh_singleton_set(call.World, IdOf<T>(), &value, &error), &error);
        }

        /// <summary>A copy of that value. Throws if it has not been set. Also in jobs.</summary>
        public T GetSingleton<T>() where T : unmanaged
        {
            using NativeCall call = EnterFromAnywhere();
            void* found = Core.burgh_singleton_get(call.World, IdOf<T>());
            return found != null
                ? Layout<T>.Read(found)
                : throw new BurghException(
                    Status.NotFound, $"The singleton {Layout<T>.Name} has not been set.");
        }

        /// <summary>
        /// The component of a struct's name, once its layout is known to be the struct's.
        /// </summary>
        internal uint IdOf<T>() where T : unmanaged
        {
            if (!ids.TryGetValue(typeof(T), out uint id))
            {
                using NativeCall call = EnterFromAnywhere();
                id = Term.Find(call.World, Layout<T>.Name, isResource: false);
                Layout<T>.RequireSame(&Core.burgh_component_describe(call.World, id)->layout);
                ids[typeof(T)] = id;
            }
            return id;
        }
    }

    /// <summary>When and how a system runs.</summary>
    public sealed class SystemOptions
    {
        /// <summary>Phases run from low to high, and any number will do.</summary>
        public Phase Phase { get; set; } = Phase.Update;

        /// <summary>How its calls are made.</summary>
        public SystemFlags Flags { get; set; }

        /// <summary>It runs when the tick, divided by this, leaves the offset.</summary>
        public int Interval { get; set; } = 1;

        /// <summary>Ticks, below the interval.</summary>
        public int Offset { get; set; }

        /// <summary>
        /// Names of systems in the same phase that must wait for it, parted by commas.
        /// </summary>
        public string? Before { get; set; }

        /// <summary>Names of those that it waits for.</summary>
        public string? After { get; set; }
    }
}
