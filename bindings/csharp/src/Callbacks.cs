#nullable enable
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Burgh.Native;

namespace Burgh
{
    /// <summary>A behaviour, or an edit of a town, as C calls it.</summary>
    internal unsafe delegate void RawFunction(World world, Entity entity, void* argument);

    /// <summary>
    /// All that C calls back. Each entry point is static, as IL2CPP needs, and lets no exception
    /// out. C's context is a number in the world's list of functions and no GC handle, so a
    /// function that captures its world does not keep it alive, and a fork needs only a copy of the
    /// list.
    /// </summary>
    internal sealed unsafe class Callbacks
    {
        // The delegates are fields so that they outlive their pointers.
        private static readonly burgh_job_function JobDelegate = RunJob;
        private static readonly burgh_kind_def_function BehaviourDelegate = RunBehaviour;
        private static readonly burgh_town_edit_function EditDelegate = RunEdit;
        private static readonly burgh_log_write LogDelegate = QueueNotice;

        public static readonly IntPtr Job = Marshal.GetFunctionPointerForDelegate(JobDelegate);
        public static readonly IntPtr Behaviour =
            Marshal.GetFunctionPointerForDelegate(BehaviourDelegate);
        public static readonly IntPtr Edit = Marshal.GetFunctionPointerForDelegate(EditDelegate);

        private static readonly ConcurrentDictionary<IntPtr, WeakReference<World>> Worlds =
            new(new PointerComparer());

        [ThreadStatic]
        private static World? inside;

        private readonly List<Delegate> functions;
        private readonly List<Handle> kept = new();
        private readonly List<Exception> thrown = new();
        private readonly Queue<string> notices = new();
        private readonly Action<string>? log;
        private GCHandle noticesHandle;
        private volatile Exception? firstThrown;

        public Callbacks(Action<string>? log, Callbacks? original)
        {
            this.log = log;
            noticesHandle = GCHandle.Alloc(notices);
            functions = new List<Delegate>(original?.functions ?? new List<Delegate>());
            original?.kept.ForEach(Keep);
        }

        public burgh_log Log => new()
        {
            write = Marshal.GetFunctionPointerForDelegate(LogDelegate),
            context = (void*)GCHandle.ToIntPtr(noticesHandle),
        };

        public bool AnyThrew => firstThrown != null;

        public static bool IsInside(World world) => inside == world;

        /// <summary>
        /// Lets callbacks find the world, until the handle that this gives frees it.
        /// </summary>
        public Handle Adopt(World world, burgh_world* pointer)
        {
            Worlds[(IntPtr)pointer] = new WeakReference<World>(world, trackResurrection: true);
            return new Handle((IntPtr)pointer, nameof(World), Free);
        }

        /// <summary>
        /// Frees a world, or null for one that could not be made, and all that it used.
        /// </summary>
        public void Free(IntPtr world)
        {
            Worlds.TryRemove(world, out _);
            Core.burgh_world_destroy((burgh_world*)world);
            noticesHandle.Free();
            kept.ForEach(memory => memory.DangerousRelease());
        }

        /// <summary>Gives the context under which C calls the function.</summary>
        public void* Add(Delegate function)
        {
            functions.Add(function ?? throw new ArgumentNullException(nameof(function)));
            return (void*)(functions.Count - 1);
        }

        public void RemoveLast() => functions.RemoveAt(functions.Count - 1);

        /// <summary>Holds memory that must outlive the world.</summary>
        public void Keep(Handle memory)
        {
            bool added = false;
            memory.DangerousAddRef(ref added);
            kept.Add(memory);
        }

        /// <summary>The host's log is called once C has returned, so it may do anything.</summary>
        public void DeliverNotices()
        {
            while (notices.Count > 0)
            {
                string notice = notices.Dequeue();
                log?.Invoke(notice);
            }
        }

        /// <summary>A behaviour cannot fail a step, so this system does that for it.</summary>
        public static void FailIfAnyThrew(Job job)
        {
            if (job.World.Callbacks.firstThrown is Exception exception)
            {
                Fail(job.Native, exception);
            }
        }

        /// <summary>What to throw for a call in which functions threw.</summary>
        public BurghException TakeFailure(burgh_status status, burgh_error* error)
        {
            Exception first = firstThrown!;
            bool failed = status != burgh_status.BURGH_OK;
            string message = failed ? Scratch.ReadText(error->message)! : Describe(first);
            // C reports the first by system and row, which may not be the first in time.
            Exception cause = thrown.Find(
                other => message.EndsWith(Describe(other), StringComparison.Ordinal)) ?? first;
            thrown.Clear();
            firstThrown = null;
            return new BurghException((Status)(failed ? status : StatusOf(cause)), message, cause);
        }

        [MonoPInvokeCallback(typeof(burgh_job_function))]
        private static void RunJob(burgh_job* job, void* context)
        {
            using var visit = new Visit(Core.burgh_job_world(job));
            try
            {
                visit.Function<JobFunction>(context)(new Job(visit.World, job));
            }
            catch (Exception exception)
            {
                visit.Note(exception);
                Fail(job, exception);
            }
        }

        [MonoPInvokeCallback(typeof(burgh_kind_def_function))]
        private static void RunBehaviour(burgh_batch* batch)
        {
            using var visit = new Visit(batch->world);
            try
            {
                visit.Function<RawFunction>(batch->context)(visit.World, default, batch);
            }
            catch (Exception exception)
            {
                visit.Note(exception);
                *(burgh_velocity_results*)batch->result = default;
            }
        }

        [MonoPInvokeCallback(typeof(burgh_town_edit_function))]
        private static burgh_status RunEdit(burgh_world* world, burgh_entity entity,
            void* request, void* context, burgh_error* error)
        {
            using var visit = new Visit(world);
            try
            {
                visit.Function<RawFunction>(context)(visit.World, entity, request);
                return burgh_status.BURGH_OK;
            }
            catch (Exception exception)
            {
                visit.Note(exception);
                using var lease = new Lease(null);
                Core.burgh_error_format(
                    error, Scratch.Text(Describe(exception).Replace("%", "%%")));
                return StatusOf(exception);
            }
        }

        [MonoPInvokeCallback(typeof(burgh_log_write))]
        private static void QueueNotice(void* context, byte* message)
        {
            var notices = (Queue<string>)GCHandle.FromIntPtr((IntPtr)context).Target!;
            notices.Enqueue(Scratch.ReadText(message)!);
        }

        private static void Fail(burgh_job* job, Exception exception)
        {
            using var lease = new Lease(null);
            Core.burgh_job_fail(job, StatusOf(exception), Scratch.Text(Describe(exception)));
        }

        private static burgh_status StatusOf(Exception exception) =>
            (burgh_status)((exception as BurghException)?.Status ?? Status.InvalidArgument);

        private static string Describe(Exception exception) =>
            $"{exception.GetType().Name}: {exception.Message}".Replace('\0', ' ');

        /// <summary>The default comparer boxes its keys when Mono compiles ahead of time.</summary>
        private sealed class PointerComparer : IEqualityComparer<IntPtr>
        {
            public bool Equals(IntPtr left, IntPtr right) => left == right;

            public int GetHashCode(IntPtr pointer) => pointer.GetHashCode();
        }

        /// <summary>The time that this thread spends in one callback of a world.</summary>
        private readonly ref struct Visit
        {
            private readonly World? outer;
            private readonly World? world;

            public Visit(burgh_world* pointer)
            {
                outer = inside;
                world = null;
                if (Worlds.TryGetValue((IntPtr)pointer, out WeakReference<World>? reference))
                {
                    reference.TryGetTarget(out world);
                }
                inside = world;
            }

            public World World => world ?? throw new InvalidOperationException(
                "A world that has C# functions must be forked with World.Fork.");

            public T Function<T>(void* context) where T : Delegate =>
                (T)World.Callbacks.functions[(int)context];

            public void Note(Exception exception)
            {
                if (world?.Callbacks is Callbacks callbacks)
                {
                    lock (callbacks.thrown)
                    {
                        callbacks.thrown.Add(exception);
                        callbacks.firstThrown ??= exception;
                    }
                }
            }

            public void Dispose() => inside = outer;
        }
    }

    /// <summary>
    /// Marks a method that C calls. Mono and IL2CPP know the attribute by its name.
    /// </summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }
}
