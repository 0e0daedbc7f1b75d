#nullable enable
using System;
using System.IO;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using Burgh.Native;

namespace Burgh
{
    // Saves and snapshots.
    public sealed unsafe partial class World
    {
        /// <summary>
        /// Writes the state, uncompressed, as bytes that any platform and later release reads.
        /// </summary>
        public void Save(Stream stream)
        {
            // The stream is the host's code, and could otherwise change the world while C reads it.
            using var snapshot = new Snapshot();
            snapshot.Take(this);
            snapshot.Save(stream);
        }

        /// <summary>
        /// Replaces the state with a save's. Register and install everything first.
        /// </summary>
        public void Load(ReadOnlySpan<byte> save)
        {
            using NativeCall call = Enter();
            burgh_error error;
            fixed (byte* bytes = save)
            {
                call.Check(
                    Core.burgh_world_load(call.World, bytes, (nuint)save.Length, &error), &error);
            }
        }
    }

    /// <summary>
    /// A copy of a world's state, for a rollback or an autosave. It may outlive the world.
    /// </summary>
    public sealed unsafe class Snapshot : IDisposable
    {
        private static readonly burgh_write_function WriteDelegate = WritePiece;

        private readonly Handle handle = new(IntPtr.Zero, nameof(Snapshot),
            snapshot => Core.burgh_snapshot_destroy((burgh_snapshot*)snapshot));

        private Stream? target;
        private ExceptionDispatchInfo? thrown;

        private burgh_snapshot* Taken => handle.IsInvalid
            ? throw new InvalidOperationException("The snapshot has not been taken.")
            : (burgh_snapshot*)handle.Pointer;

        /// <summary>
        /// Copies the state. Taking it again uses the same memory, and skips what is unchanged.
        /// </summary>
        public void Take(World world)
        {
            using NativeCall call = world.Enter();
            using Lease lease = Enter();
            var snapshot = (burgh_snapshot*)handle.Pointer;
            burgh_error error;
            burgh_status status = Core.burgh_snapshot_take(call.World, &snapshot, &error);
            handle.Pointer = (IntPtr)snapshot;
            call.Check(status, &error);
        }

        /// <summary>
        /// Puts the state back into that world, or one with the same registrations.
        /// </summary>
        public void Restore(World world)
        {
            using NativeCall call = world.Enter();
            using Lease lease = Enter();
            burgh_error error;
            call.Check(Core.burgh_snapshot_restore(call.World, Taken, &error), &error);
        }

        /// <summary>
        /// Writes it as World.Save does. Another thread may do this while the world runs.
        /// </summary>
        public void Save(Stream stream)
        {
            using Lease lease = Enter();
            burgh_snapshot* snapshot = Taken;
            (target, thrown) = (stream ?? throw new ArgumentNullException(nameof(stream)), null);
            GCHandle self = GCHandle.Alloc(this);
            burgh_error error;
            IntPtr write = Marshal.GetFunctionPointerForDelegate(WriteDelegate);
            burgh_status status = Core.burgh_snapshot_save_to(
                snapshot, write, (void*)GCHandle.ToIntPtr(self), &error);
            self.Free();
            target = null;
            thrown?.Throw();
            BurghException.Check(status, &error);
        }

        /// <summary>Frees it, once any call that is under way has ended.</summary>
        public void Dispose() => handle.Dispose();

        [MonoPInvokeCallback(typeof(burgh_write_function))]
        private static burgh_status WritePiece(
            void* bytes, nuint size, void* context, burgh_error* error)
        {
            const int Most = 1 << 30;
            var snapshot = (Snapshot)GCHandle.FromIntPtr((IntPtr)context).Target!;
            try
            {
                for (ulong done = 0; done < size; done += Most)
                {
                    snapshot.target!.Write(new ReadOnlySpan<byte>(
                        (byte*)bytes + done, (int)Math.Min(size - done, Most)));
                }
                return burgh_status.BURGH_OK;
            }
            catch (Exception exception)
            {
                snapshot.thrown = ExceptionDispatchInfo.Capture(exception);
                return burgh_status.BURGH_ERROR_SYSTEM;
            }
        }

        private Lease Enter()
        {
            Lease lease = handle.Lease();
            if (target != null)
            {
                lease.Dispose();
                throw new InvalidOperationException(
                    "The stream of a save may not use its snapshot.");
            }
            return lease;
        }
    }
}
